//! The columns that are wanted of some rows.

use std::borrow::Cow;

use grundy_core::{Result, Setting, reject};
use grundy_lang::{Column, Formula};
use itertools::Itertools;

use crate::block::Block;
use crate::label::Label;
use crate::rows::Rows;

const HOLDING: &str = "holding this table";

/// Takes a table's columns, a block at a time.
pub trait Sink: Send {
    /// `rows` is their number, if that is known.
    fn begin(&mut self, names: &[String], rows: Option<u64>, label: Label);

    /// Returns the bytes that the whole table will take, as far as can be told.
    fn extend(&mut self, columns: &[Column]) -> f64;
}

/// Formulas that are to be the columns of a table, or else the rows' own columns.
pub struct Selection<'a> {
    rows: &'a Rows,
    text: Option<&'a str>,
    /// The name of each column.
    pub names: Vec<String>,
    formulas: Vec<Formula>,
}

impl<'a> Selection<'a> {
    /// `text` is a list such as `p1, gap = sum(p) - g`.
    pub fn new(rows: &'a Rows, text: Option<&'a str>) -> Result<Self> {
        let (names, formulas): (Vec<String>, Vec<Formula>) = match text {
            None => (rows.schema().names.clone(), Vec::new()),
            Some(text) => {
                let named = Formula::parse_list(text, rows.scope());
                named
                    .map_err(|error| error.at(Setting::Select))?
                    .into_iter()
                    .unzip()
            }
        };
        if let Some(twice) = names.iter().duplicates().next() {
            reject!([Setting::Select, " names the column `{twice}` twice"]);
        }
        Ok(Self {
            rows,
            text,
            names,
            formulas,
        })
    }

    /// What is evaluated on every row.
    pub fn formulas(&self) -> &[Formula] {
        &self.formulas
    }

    /// The columns for the rows of `block`.
    pub fn columns<'b>(&self, block: &'b Block) -> Result<Cow<'b, [Column]>> {
        if self.formulas.is_empty() {
            return Ok(Cow::Borrowed(&block.columns));
        }
        let evaluate = |formula| self.rows.evaluate(formula, block);
        self.formulas.iter().map(evaluate).collect()
    }

    /// Gives all of its columns to `sink`.
    pub fn gather(&self, sink: &mut dyn Sink) -> Result<()> {
        self.announce(sink)?;
        let select = |blocks: &mut Vec<Vec<Column>>, block: Block| {
            let columns = match self.columns(&block)? {
                Cow::Owned(selected) => selected,
                Cow::Borrowed(_) => block.columns,
            };
            blocks.push(columns);
            Ok(())
        };
        self.rows.scan_owned(&self.formulas, select, |blocks| {
            self.hand_over(blocks, sink)
        })
    }

    pub(super) fn label(&self) -> Label {
        Label {
            select: self.text.map(str::to_owned),
            columns: self.names.clone(),
            ..self.rows.label_of_copy()
        }
    }

    /// Tells `sink` what is coming, unless that is sure not to fit in memory.
    pub(super) fn announce(&self, sink: &mut dyn Sink) -> Result<()> {
        let rows = self.rows.admit()?.filter(|_| self.rows.filter().is_none());
        let cells = rows.unwrap_or(0) as f64 * self.names.len() as f64;
        self.rows
            .context()
            .need_memory(cells * size_of::<i64>() as f64, HOLDING)?;
        sink.begin(&self.names, rows, self.label());
        Ok(())
    }

    pub(super) fn hand_over(
        &self,
        blocks: &mut Vec<Vec<Column>>,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        for columns in blocks.drain(..) {
            self.rows
                .context()
                .hold_memory(sink.extend(&columns), HOLDING)?;
        }
        Ok(())
    }
}
