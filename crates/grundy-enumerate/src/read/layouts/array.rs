//! The values of two piles as one sequence, by antidiagonals or by the rows of a triangle.
//!
//! The sequence itself may have any layout. Most often it is a b-file.

use grundy_core::{Result, reject};

use super::{columns, doubt, first_that_knows};
use crate::read::cells::Cells;
use crate::read::grid::Grid;
use crate::read::header::Header;
use crate::read::lines::Line;
use crate::read::look::Look;
use crate::read::numbers::whole_number;
use crate::read::reading::{Layout, Reading};
use crate::read::structure::{Reader, Structure};
use crate::schema::GRUNDY;

pub(super) fn detect(grid: &Grid, layout: Layout, reading: &Reading) -> Result<Structure> {
    let sequence = sequence(grid)?;
    let value = sequence
        .header
        .columns
        .last()
        .expect("a table has a column");
    let looks = [Look::Numbers, Look::Numbers, value.look];
    let header = Header::inferred(&["p1", "p2", GRUNDY], &looks, reading.columns.as_deref())?;
    let first_pile = reading.offset.unwrap_or(0);
    let first_line = sequence.first_line;
    let start = move || Array {
        sequence: sequence.reader(),
        width: sequence.header.columns.len(),
        layout,
        first_pile: first_pile.into(),
        next_index: None,
        line: 0,
        place: 0,
    };
    let mut structure =
        Structure::new(header, first_line, start).warning(doubt::about_start(reading));
    structure.first_index = Some(first_pile);
    Ok(structure)
}

/// The file as values, each with its index or without.
fn sequence(grid: &Grid) -> Result<Structure> {
    let reading = |layout| Reading {
        layout: Some(layout),
        ..Reading::default()
    };
    let rows = &grid.records[grid.first_of_data().unwrap_or(0)..];
    let is_b_file = grid.width == 2 && rows.first().is_some_and(|row| row.cells.len() == 2);
    let b_file = is_b_file.then(|| columns::detect(grid, &reading(Layout::Columns)));
    let sequence = match b_file.transpose()?.flatten() {
        Some(b_file) => b_file,
        None => first_that_knows(grid, &reading(Layout::Sequence))?,
    };
    if sequence.header.columns.len() > 2 {
        reject!("its rows have their positions already, so it is no sequence");
    }
    Ok(sequence)
}

struct Array {
    sequence: Box<dyn Reader>,
    /// The cells in a row of the sequence.
    width: usize,
    layout: Layout,
    first_pile: i128,
    /// What the next row of a b-file must begin with.
    next_index: Option<i128>,
    /// The antidiagonal or the row of the next value, and its place in that.
    line: i128,
    place: i128,
}

impl Array {
    fn place_all(&mut self, terms: &Cells, rows: &mut Cells) -> Result<()> {
        for (row, &line) in terms.lines().iter().enumerate() {
            if self.width == 2 {
                self.follow_index(terms.get(2 * row))?;
            }
            let piles = match self.layout {
                Layout::Antidiagonals => [self.place, self.line - self.place],
                _ => [self.line, self.place],
            };
            for pile in piles {
                rows.push_number(self.first_pile + pile);
            }
            rows.push(terms.get((row + 1) * self.width - 1));
            rows.end_row(line)?;
            self.place += 1;
            if self.place > self.line {
                self.line += 1;
                self.place = 0;
            }
        }
        Ok(())
    }

    /// One missing term would move all that follow.
    fn follow_index(&mut self, cell: &str) -> Result<()> {
        let index = whole_number(cell);
        match (self.next_index, index) {
            (None, Some(0 | 1)) => {}
            (None, _) => reject!("the first index is {cell}, but an array is listed from 0 or 1"),
            (Some(next), _) if index != Some(next) => {
                reject!("the index {next} should come here, not {cell}")
            }
            _ => {}
        }
        self.next_index = index.map(|index| index + 1);
        Ok(())
    }
}

impl Reader for Array {
    fn take(&mut self, line: &Line, rows: &mut Cells) -> Result<()> {
        let mut terms = rows.emptied();
        self.sequence.take(line, &mut terms)?;
        self.place_all(&terms, rows)
    }

    fn finish(&mut self, rows: &mut Cells) -> Result<()> {
        let mut terms = rows.emptied();
        self.sequence.finish(&mut terms)?;
        self.place_all(&terms, rows)
    }
}
