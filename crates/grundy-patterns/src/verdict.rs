//! What a check or a comparison finds.

use std::fmt::{self, Display};
use std::sync::Arc;

use grundy_core::words::{counted, grouped, shortened};
use grundy_enumerate::Cell;
use grundy_lang::Value;
use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::decision::Decision;

/// How a claim fared on the rows of a table.
///
/// A claim that [holds](Self::holds) has been checked on those rows, and is not proved beyond
/// them. A claim that does not hold has [failures](Self::failures), unless there was no row to
/// test. The verdict displays as a few sentences, and serialises as the JSON of `grundy check`.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    pub(crate) claim: String,
    #[serde(rename = "holds")]
    pub(crate) decision: Decision,
    #[serde(rename = "checked")]
    pub(crate) rows: u64,
    #[serde(rename = "failed")]
    pub(crate) failures: u64,
    pub(crate) counterexamples: Vec<Counterexample>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hint: Option<String>,
    /// What the rows are, for a sentence.
    #[serde(skip)]
    pub(crate) subject: String,
}

impl Verdict {
    /// The claim that was tested.
    pub fn claim(&self) -> &str {
        &self.claim
    }

    /// Whether the claim is true of every row, and there was at least one.
    pub fn holds(&self) -> bool {
        self.decision == Decision::Checked
    }

    /// Whether the claim holds, fails, or had no row to be tested on.
    pub fn decision(&self) -> Decision {
        self.decision
    }

    /// The number of rows that were tested.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// The number of rows of which the claim is false.
    pub fn failures(&self) -> u64 {
        self.failures
    }

    /// The smallest of those rows, as many as were asked for.
    ///
    /// They are ordered by the sum of the piles or the length of the string, and then as in the
    /// table.
    pub fn counterexamples(&self) -> &[Counterexample] {
        &self.counterexamples
    }

    /// If a comparison fails, but would hold with the table read in another way, a sentence on how.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }
}

impl Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { claim, subject, .. } = self;
        let rows = counted(self.rows, "row");
        match self.decision {
            Decision::Undecided => {
                writeln!(out, "Undecided: {claim}")?;
                write!(out, "There is no row to test in {subject}.")?;
            }
            Decision::Checked => {
                writeln!(out, "Holds: {claim}")?;
                write!(out, "Checked on {rows} of {subject}; ")?;
                write!(out, "not proved beyond them.")?;
            }
            Decision::False => {
                let failures = grouped(self.failures);
                writeln!(out, "False: {claim}")?;
                write!(out, "It fails on {failures} of {rows} of {subject}.")?;
            }
        }
        if !self.counterexamples.is_empty() {
            write!(out, " The smallest:")?;
        }
        for counterexample in &self.counterexamples {
            write!(out, "\n  {counterexample}")?;
        }
        if let Some(hint) = &self.hint {
            write!(out, "\n{hint}")?;
        }
        Ok(())
    }
}

/// A row of which a claim is false.
///
/// It displays as one line, and serialises as an object with a key for each column.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub(crate) columns: Arc<[String]>,
    pub(crate) row: Box<[Value]>,
    pub(crate) sides: Box<[Side]>,
    /// The sum of the piles, or the length of the string.
    pub(crate) size: i128,
}

impl Counterexample {
    /// The cell in the column of this name, such as `p1` or `grundy`.
    pub fn get(&self, column: &str) -> Option<Cell> {
        let place = self.columns.iter().position(|name| name == column)?;
        Some(Cell::of(&self.row[place]))
    }

    /// The name and the cell of each column, in the order of the table.
    pub fn cells(&self) -> impl Iterator<Item = (&str, Cell)> {
        let names = self.columns.iter().map(String::as_str);
        names.zip(self.row.iter().map(Cell::of))
    }

    /// The text and the value of each side of the comparison that failed, if one did.
    pub fn sides(&self) -> impl Iterator<Item = (&str, Cell)> {
        let sides = self.sides.iter();
        sides.map(|side| (side.text.as_str(), Cell::of(&side.value)))
    }
}

impl Display for Counterexample {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = self.columns.iter().format(",");
        let cells = self.row.iter().map(brief).format(",");
        write!(out, "{columns} = {cells}")?;
        if !self.sides.is_empty() {
            write!(out, ":  {}", self.sides.iter().format(", "))?;
        }
        Ok(())
    }
}

impl Serialize for Counterexample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.cells())
    }
}

/// One side of a comparison, and its value on one row.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub text: String,
    pub value: Value,
}

impl Display for Side {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = shortened(&self.text);
        let value = brief(&self.value);
        // "3 is 3" would tell the reader nothing.
        if text == value {
            write!(out, "against {value}")
        } else {
            write!(out, "{text} is {value}")
        }
    }
}

fn brief(value: &Value) -> String {
    shortened(&value.to_string())
}
