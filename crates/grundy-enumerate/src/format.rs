//! The formats that a table can be written in.

use std::fmt::{self, Display};
use std::path::Path;
use std::str::FromStr;

use grundy_core::{Error, Result, reject};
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
    pub fn of(path: &Path) -> Self {
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("jsonl" | "ndjson") => Self::Jsonl,
            Some("tex") => Self::Latex,
            _ => Self::Csv,
        }
    }

    /// The customary ending of a file's name, without its dot.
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
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Self::ALL.into_iter().find(|format| format.name() == text) {
            Some(format) => Ok(format),
            None => {
                reject!("there is no format `{text}`; the formats are csv, jsonl, bfile and latex")
            }
        }
    }
}
