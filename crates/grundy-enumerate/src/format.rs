//! The formats that a table can be written in.

use std::fmt::{self, Display};
use std::path::Path;
use std::str::FromStr;

use grundy_core::{UnknownName, choose};
use serde::{Deserialize, Serialize};

/// How a table is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    /// A Markdown table.
    Markdown,
    /// CSV with a grid of values: that of two piles, or that of one heap in rows of its period.
    Matrix,
    /// The same grid as a LaTeX `tabular`.
    LatexMatrix,
    /// The same grid as a Markdown table.
    MarkdownMatrix,
}

impl Format {
    const ALL: [Self; 8] = [
        Self::Csv,
        Self::Jsonl,
        Self::Bfile,
        Self::Latex,
        Self::Markdown,
        Self::Matrix,
        Self::LatexMatrix,
        Self::MarkdownMatrix,
    ];

    /// Whether it has a grid of values, and not a line for each position.
    #[doc(hidden)]
    pub fn is_matrix(self) -> bool {
        matches!(
            self,
            Self::Matrix | Self::LatexMatrix | Self::MarkdownMatrix
        )
    }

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
            Self::Csv | Self::Matrix => "csv",
            Self::Jsonl => "jsonl",
            Self::Bfile => "txt",
            Self::Latex | Self::LatexMatrix => "tex",
            Self::Markdown | Self::MarkdownMatrix => "md",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
            Self::Bfile => "bfile",
            Self::Latex => "latex",
            Self::Markdown => "markdown",
            Self::Matrix => "matrix",
            Self::LatexMatrix => "latex-matrix",
            Self::MarkdownMatrix => "markdown-matrix",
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
