//! Finding the options of a position in a table.

use std::sync::Arc;

use cranelift_codegen::ir::{InstBuilder, Value};
use grundy_lang::rules::Template;
use grundy_lang::term::{Shared, Term};

use super::arithmetic::Number;
use super::code::Code;
use crate::moves::Moves;
use crate::table::{Layout, Spacing, Table};

impl Code<'_> {
    /// The index of a row that `layout` has. The layout must be kept alive.
    pub fn index(&mut self, layout: &Layout, row: &[Number]) -> Value {
        let mut index = self.word(0);
        for (spacing, cell) in layout.spacings.iter().zip(row) {
            let offset = match spacing {
                Spacing::Stride(stride) => self.times(cell.word, *stride),
                Spacing::Ranks(ranks) => self.look_up(ranks, cell.word),
            };
            index = self.ins().iadd(index, offset);
        }
        index
    }
}

/// A table, and what its positions must meet.
pub(crate) struct Lookup {
    table: Arc<Table>,
    /// The least value of each cell.
    low: Vec<i64>,
    domain: Option<Shared>,
}

impl Lookup {
    /// The table must be within the bounds of the game's cells.
    pub fn new(table: &Arc<Table>, moves: &Moves, code: &mut Code) -> Self {
        code.keep(table.clone());
        Self {
            table: table.clone(),
            low: moves.everywhere(0).low,
            domain: moves.domain(table.ascending).cloned(),
        }
    }

    /// The index of a position that the table has.
    pub fn index(&self, code: &mut Code, position: &[Number]) -> Value {
        let mut row = position.to_vec();
        row[0].word = code.masked(row[0].word, self.table.ring_mask());
        code.index(&self.table.layout, &row)
    }

    pub fn load(&self, code: &mut Code, index: Value) -> Value {
        let address = self.address(code, index);
        code.load(self.table.cells.width(), address)
    }

    pub fn store(&self, code: &mut Code, index: Value, word: Value) {
        let address = self.address(code, index);
        code.store(self.table.cells.width(), address, word);
    }

    fn address(&self, code: &mut Code, index: Value) -> Value {
        let cells = code.word(self.table.cells.address() as i64);
        code.item(cells, index, self.table.cells.width())
    }

    /// Visits the value of each option that `template` gives `position`, whose piles are as the
    /// table has them. `read` gives the value at an index.
    ///
    /// The code fails at an option that the table lacks.
    pub fn for_each_value<'a>(
        &self,
        code: &mut Code<'a>,
        template: &Template,
        position: &[Number],
        read: &dyn Fn(&mut Code<'a>, Value) -> Value,
        visit: &mut dyn FnMut(&mut Code<'a>, Value),
    ) {
        let width = position.len();
        code.for_each(template, position, 1, &mut |code, cells| {
            let mut sum = code.word(0);
            for (part, terms) in cells.chunks(width).zip(template.cells.chunks(width)) {
                let option = self.admitted(code, part, terms, position);
                let index = self.index(code, &option);
                let value = read(code, index);
                sum = code.ins().bxor(sum, value);
            }
            visit(code, sum);
        });
    }

    /// An option as the table has it. `terms` are those of its `cells`.
    fn admitted(
        &self,
        code: &mut Code,
        cells: &[Number],
        terms: &[Shared],
        position: &[Number],
    ) -> Vec<Number> {
        let ascending = self.table.ascending;
        // The piles that the move leaves alone are in order already.
        let is_kept = |cell: usize| *terms[cell] == Term::Variable(cell);
        let kept = (0..ascending).filter(|&cell| is_kept(cell));
        let mut option: Vec<Number> = kept.map(|cell| position[cell]).collect();
        for cell in (0..ascending).filter(|&cell| !is_kept(cell)) {
            code.insert_sorted(&mut option, cells[cell]);
        }
        option.extend(&cells[ascending..]);
        for (cell, number) in option.iter_mut().enumerate() {
            *number = code.within(*number, self.low[cell], self.table.high[cell]);
        }
        if let Some(domain) = &self.domain {
            code.require(domain, &mut option, code.irregular);
        }
        option
    }
}
