//! A claim, tested on every row.

use std::fmt::{self, Display};
use std::slice;

use grundy_core::{Context, Error, ErrorKind, Result, words};
use grundy_enumerate::{Block, Rows, Schema, Streamed, json_row};
use grundy_lang::{Column, Formula, Value};
use itertools::Itertools;
use serde::ser::{Serialize, SerializeStruct, Serializer};

#[derive(Clone, Debug)]
pub struct Counterexample {
    size: i128,
    pub row: Vec<Value>,
    /// The text and the value of each side of the comparison that failed.
    pub sides: Vec<(String, Value)>,
}

impl Counterexample {
    /// What it takes in memory, with room for the list that holds it to grow and to be sorted.
    fn bytes(&self) -> usize {
        let row: usize = self.row.iter().map(Value::bytes).sum();
        let sides: usize = self
            .sides
            .iter()
            .map(|(text, side)| 2 * (Value::ALLOCATION + side.bytes()) + text.len())
            .sum();
        3 * size_of::<Self>() + 2 * Value::ALLOCATION + row + sides
    }
}

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    pub claim: String,
    /// What the rows are.
    pub subject: String,
    pub names: Vec<String>,
    pub checked: u64,
    pub failed: u64,
    /// The smallest, by sum or length and then in table order.
    pub counterexamples: Vec<Counterexample>,
    /// The memory that they take.
    held: usize,
}

fn size(schema: &Schema, block: &Block, row: usize) -> i128 {
    let measure = |&column: &usize| match &block.columns[column] {
        Column::Strings { length, .. } => (*length).into(),
        cells => match cells.get(row) {
            Value::Text(text) => text.chars().count() as i128,
            other => other.number().unwrap_or(0),
        },
    };
    schema
        .piles
        .iter()
        .chain(&schema.string)
        .map(measure)
        .fold(0, i128::saturating_add)
}

impl Verdict {
    /// Tests every block. `failing` picks a block's rows that fail by `formulas`, and `sides` explains one.
    pub(crate) fn reach(
        rows: &Rows,
        claim: String,
        formulas: &[Formula],
        shown: usize,
        failing: impl Fn(&Block) -> Result<Vec<usize>> + Sync,
        sides: impl Fn(&Block, usize) -> Vec<(String, Value)> + Sync,
    ) -> Result<Self> {
        let mut verdict = Self {
            claim,
            subject: rows.describe(),
            names: rows.schema().names.clone(),
            ..Self::default()
        };
        let test = |part: &mut Self, block: &Block| {
            let failing = failing(block)?;
            let smallest = failing
                .iter()
                .map(|&row| (size(rows.schema(), block, row), row))
                .k_smallest(shown.min(failing.len()));
            let explained = smallest.map(|(size, row)| Counterexample {
                size,
                row: block.row(row),
                sides: sides(block, row),
            });
            part.add(
                block.rows as u64,
                failing.len() as u64,
                explained.collect(),
                shown,
            );
            Ok(())
        };
        let total = rows.admit()?;
        rows.scan(formulas, test, |part| {
            let part = std::mem::take(part);
            verdict.add(part.checked, part.failed, part.counterexamples, shown);
            verdict.need_memory(shown, total, rows.context())
        })?;
        verdict.keep_smallest(shown);
        Ok(verdict)
    }

    fn add(&mut self, checked: u64, failed: u64, later: Vec<Counterexample>, shown: usize) {
        self.checked += checked;
        self.failed += failed;
        self.held += later.iter().map(Counterexample::bytes).sum::<usize>();
        self.counterexamples.extend(later);
        // A few too many are let be, or a long list would be sorted again for every block.
        if self.counterexamples.len() > shown.saturating_add(shown / 8) {
            self.keep_smallest(shown);
        }
    }

    fn keep_smallest(&mut self, shown: usize) {
        self.counterexamples
            .sort_by_key(|counterexample| counterexample.size);
        self.counterexamples.truncate(shown);
        self.held = self.counterexamples.iter().map(Counterexample::bytes).sum();
    }

    /// Fails once the counterexamples outgrow the memory, with what they would need if the other rows fail as often.
    fn need_memory(&self, shown: usize, total: Option<u64>, context: &Context) -> Result<()> {
        if self.held as u64 <= context.memory {
            return Ok(());
        }
        let failing =
            self.failed as f64 * total.map_or(1.0, |total| total as f64 / self.checked as f64);
        let more = failing.min(shown as f64) / self.counterexamples.len() as f64;
        context.need_memory(
            self.held as f64 * more.max(1.0),
            "keeping as many counterexamples as --show asks for",
        )
    }

    /// None if no row was tested.
    pub fn holds(&self) -> Option<bool> {
        (self.checked > 0).then_some(self.failed == 0)
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let rows = || {
            self.counterexamples
                .iter()
                .map(|counterexample| json_row(&self.names, &counterexample.row))
        };
        let mut object = serializer.serialize_struct("Verdict", 5)?;
        object.serialize_field("claim", &self.claim)?;
        object.serialize_field("holds", &self.holds())?;
        object.serialize_field("checked", &self.checked)?;
        object.serialize_field("failed", &self.failed)?;
        object.serialize_field("counterexamples", &Streamed(rows))?;
        object.end()
    }
}

impl Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (claim, subject, rows) = (
            &self.claim,
            &self.subject,
            words::counted(self.checked, "row"),
        );
        match self.holds() {
            None => {
                return write!(
                    out,
                    "Undecided: {claim}\nThere is no row to test in {subject}."
                );
            }
            Some(true) => {
                return write!(
                    out,
                    "Holds: {claim}\nChecked on {rows} of {subject}; not proved beyond them."
                );
            }
            Some(false) => write!(
                out,
                "False: {claim}\nIt fails on {} of {rows} of {subject}.",
                words::grouped(self.failed)
            )?,
        }
        if !self.counterexamples.is_empty() {
            write!(out, " The smallest:")?;
        }
        for Counterexample { row, sides, .. } in &self.counterexamples {
            let cell = |value: &Value| words::shortened(&value.to_string());
            write!(
                out,
                "\n  {} = {}",
                self.names.join(","),
                row.iter().map(cell).join(",")
            )?;
            let telling = sides
                .iter()
                .map(|(text, value)| (words::shortened(text), cell(value)));
            let telling = telling.map(|(text, value)| {
                if text == value {
                    format!("against {value}")
                } else {
                    format!("{text} is {value}")
                }
            });
            if !sides.is_empty() {
                write!(out, ":  {}", telling.format(", "))?;
            }
        }
        Ok(())
    }
}

/// Tests `claim`, keeping the `shown` smallest counterexamples.
pub fn check(rows: &Rows, claim: &str, shown: usize) -> Result<Verdict> {
    let formula = rows.formula(claim)?;
    let failing = |block: &Block| rows.rows_where(&formula, false, block);
    let sides = |block: &Block, row: usize| formula.sides(&block.columns, row, rows.context());
    Verdict::reach(
        rows,
        claim.trim().to_owned(),
        slice::from_ref(&formula),
        shown,
        failing,
        sides,
    )
}

/// Whether `claim` is true of every row. It looks no further than the first on which it is false, or an error.
pub(crate) fn holds_throughout(rows: &Rows, claim: &Formula) -> Result<bool> {
    let test = |(): &mut (), block: &Block| match rows.rows_where(claim, false, block)?[..] {
        [] => Ok(()),
        _ => Err(Error::input("the claim is false")),
    };
    match rows.scan(slice::from_ref(claim), test, |()| Ok(())) {
        Err(error) if error.kind() == ErrorKind::Input => Ok(false),
        ended => ended.map(|()| true),
    }
}
