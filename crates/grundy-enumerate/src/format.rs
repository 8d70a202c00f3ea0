//! The formats that a table can be written in.

use std::fmt::{self, Display};
use std::path::Path;
use std::str::FromStr;

use grundy_core::{UnknownName, choose};
use serde::{Deserialize, Serialize};

/// How a table is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Comma-separated values, with a header.
    #[default]
    Csv,
    /// One JSON object on each line.
    Jsonl,
    /// An OEIS b-file: an index and a number on each line.
    Bfile,
    /// A LaTeX `tabular`.
    Latex,
}

impl Format {
    const ALL: [Self; 4] = [Self::Csv, Self::Jsonl, Self::Bfile, Self::Latex];

    /// The format that a file's name suggests.
    #[doc(hidden)]
    pub fn of(path: &Path) -> Self {
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("jsonl" | "ndjson") => Self::Jsonl,
            Some("tex") => Self::Latex,
            _ => Self::Csv,
        }
    }

    /// The customary ending of a file's name, without its dot.
    #[doc(hidden)]
    pub fn ending(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
            Self::Bfile => "txt",
            Self::Latex => "tex",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
            Self::Bfile => "bfile",
            Self::Latex => "latex",
        }
    }
}

impl Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("format", name, &Self::ALL)
    }
}
