//! A table as papers print it: two piles as a grid, and one heap in rows of its period.

use std::ops::RangeInclusive;

use grundy_core::{Result, Setting, given, message, reject, words};
use grundy_lang::{Column, Formula, Value};
use itertools::Itertools;

use super::periodic::Periodic;
use super::sheet::{Corner, Entry, Sheet};
use crate::block::Block;
use crate::format::Format;
use crate::rows::Rows;

const WORK: &str = "this matrix";
/// A cell is held as a value, and then as text.
const BYTES_PER_ENTRY: f64 = (size_of::<Entry>() + 16) as f64;
/// The width of a sequence that shows no period, or has the period 1.
const PLAIN_WIDTH: u64 = 10;

/// The rows of a table so far, as far as a matrix needs them.
#[derive(Default)]
pub(super) struct Gathered {
    /// The coordinates of each row, one row after another.
    places: Vec<i128>,
    cells: Vec<Value>,
}

impl Gathered {
    /// Fails unless `rows` have positions that a matrix can show, and one selected column.
    pub fn admit(rows: &Rows, selected: usize) -> Result<()> {
        if rows.schema().coordinates.is_empty() {
            reject!(
                "a matrix needs positions of one or two piles, but the columns are {}",
                rows.schema().names.join(", ")
            );
        }
        if selected > 1 {
            reject!([
                "a matrix has one value in each cell, and its piles around them; give ",
                Setting::Select,
                " one formula"
            ]);
        }
        let known = rows.admit()?.filter(|_| rows.filter().is_none());
        let bytes = Self::bytes(known.unwrap_or(0) as usize, rows);
        rows.context().need_memory(bytes, WORK)
    }

    fn bytes(count: usize, rows: &Rows) -> f64 {
        let place = rows.schema().coordinates.len() * size_of::<i128>();
        count as f64 * ((place + size_of::<Value>()) as f64 + BYTES_PER_ENTRY)
    }

    /// Adds the rows of `block`, which are to show `cells`.
    pub fn add(&mut self, rows: &Rows, block: &Block, cells: &Column) -> Result<()> {
        for row in 0..block.rows {
            for &column in &rows.schema().coordinates {
                // No sum or difference of two places may overflow.
                let place = block.columns[column].get(row).int().and_then(|place| {
                    match i64::try_from(place) {
                        Ok(_) => Ok(place),
                        Err(_) => reject!("{place} is too large for a pile"),
                    }
                });
                let name = &rows.schema().names[column];
                self.places
                    .push(place.map_err(|error| error.at(format!("column {name}")))?);
            }
            self.cells.push(cells.get(row));
        }
        Ok(())
    }

    pub fn append(&mut self, later: &mut Self, rows: &Rows) -> Result<()> {
        self.places.append(&mut later.places);
        self.cells.append(&mut later.cells);
        rows.context()
            .hold_memory(Self::bytes(self.cells.len(), rows), WORK)
    }

    /// The cells are the values of `formulas`, if there is one. `width` is the user's for folding one heap.
    pub fn sheet(
        &self,
        rows: &Rows,
        formulas: &[Formula],
        format: Format,
        width: Option<u64>,
    ) -> Result<Sheet> {
        if self.cells.is_empty() {
            reject!("{} has no rows to make a matrix of", rows.describe());
        }
        let matrix = Matrix {
            gathered: self,
            rows,
            format,
        };
        match matrix.axes()[..] {
            [heap] => matrix.folded(heap, width),
            [_, _] if width.is_some() => {
                reject!([
                    Setting::Period,
                    " folds one heap, but this matrix has two piles"
                ])
            }
            [down, across] => matrix.grid(down, across, formulas),
            ref axes => {
                let names = axes.iter().map(|&axis| matrix.name(axis)).collect_vec();
                reject!([
                    "a matrix has two sides, but ",
                    words::listed(&names),
                    " all vary; fix the others, as in ",
                    given(Setting::Filter, format!("{} == 1", names[0]))
                ])
            }
        }
    }
}

/// An axis is known by its place among the coordinates.
struct Matrix<'a> {
    gathered: &'a Gathered,
    rows: &'a Rows,
    format: Format,
}

impl Matrix<'_> {
    fn along(&self, axis: usize) -> impl Iterator<Item = i128> {
        let coordinates = self.rows.schema().coordinates.len();
        self.gathered.places[axis..]
            .iter()
            .step_by(coordinates)
            .copied()
    }

    fn extent(&self, axis: usize) -> RangeInclusive<i128> {
        let (low, high) = self
            .along(axis)
            .minmax()
            .into_option()
            .expect("there is a row");
        low..=high
    }

    fn is_pile(&self, axis: usize) -> bool {
        let schema = self.rows.schema();
        schema.piles.contains(&schema.coordinates[axis])
    }

    /// The coordinates that vary. One of two piles stays even if it does not.
    fn axes(&self) -> Vec<usize> {
        let all = 0..self.rows.schema().coordinates.len();
        let varying = all
            .clone()
            .filter(|&axis| !self.along(axis).all_equal())
            .collect_vec();
        let piles = all.clone().filter(|&axis| self.is_pile(axis)).collect_vec();
        if piles.len() == 2 && varying.iter().all(|axis| piles.contains(axis)) {
            return piles;
        }
        if varying.is_empty() { vec![0] } else { varying }
    }

    /// CSV keeps the standard names, as it does in rows.
    fn name(&self, axis: usize) -> String {
        let column = self.rows.schema().coordinates[axis];
        match self.format {
            Format::Matrix => self.rows.schema().names[column].clone(),
            _ => self.rows.own_name(column),
        }
    }

    /// Room for so many lines of so many cells.
    fn blank(&self, lines: f64, cells: f64) -> Result<Vec<Entry>> {
        self.rows
            .context()
            .need_memory(lines * cells * BYTES_PER_ENTRY, WORK)?;
        Ok(vec![Entry::EMPTY; (lines * cells) as usize])
    }

    fn grid(&self, down: usize, across: usize, formulas: &[Formula]) -> Result<Sheet> {
        let mut sides = [down, across].map(|axis| self.extent(axis));
        let is_mirrored = self.rows.can_exchange(
            [down, across].map(|axis| self.rows.schema().coordinates[axis]),
            formulas,
        )?;
        let varies = |side: &RangeInclusive<i128>| side.start() < side.end();
        if is_mirrored && self.rows.have_equal_bounds() && sides.iter().all(varies) {
            let [first, second] = &sides;
            let both = *first.start().min(second.start())..=*first.end().max(second.end());
            sides = [both.clone(), both];
        }
        let [lines, columns] = sides;
        let mut entries = self.blank(length(&lines), length(&columns))?;
        let width = length(&columns) as usize;
        let place = |line: i128, column: i128| {
            let is_within = lines.contains(&line) && columns.contains(&column);
            is_within.then(|| {
                (line - lines.start()) as usize * width + (column - columns.start()) as usize
            })
        };
        let positions = self.along(down).zip(self.along(across));
        for ((line, column), cell) in positions.zip(&self.gathered.cells) {
            let mirror_image = place(column, line).filter(|_| is_mirrored);
            for place in place(line, column).into_iter().chain(mirror_image) {
                fill(&mut entries[place], cell, &[line, column])?;
            }
        }
        Ok(Sheet {
            corner: Corner::Piles {
                down: self.name(down),
                across: self.name(across),
            },
            column_labels: columns.collect(),
            row_labels: lines.collect(),
            entries,
        })
    }

    fn folded(&self, heap: usize, width: Option<u64>) -> Result<Sheet> {
        let heaps = self.extent(heap);
        let first_heap = *heaps.start();
        let periodic = match self.along(heap).eq(heaps.clone()) {
            true => Periodic::find(self.rows, first_heap, &self.gathered.cells)?,
            false => None,
        };
        let own_width = periodic.as_ref().map(|periodic| periodic.period.period);
        if width.or(own_width).is_none() {
            self.rows.context().warn(message![
                "no period shows in these values, so a line has {PLAIN_WIDTH}; ",
                Setting::Period,
                " changes that"
            ]);
        }
        let width = match width
            .or(own_width.filter(|&period| period > 1))
            .unwrap_or(PLAIN_WIDTH)
        {
            0 | 1 => reject!([Setting::Period, " must be at least 2"]),
            width => i128::from(width),
        };
        let lines = heaps.start().div_euclid(width)..=heaps.end().div_euclid(width);
        let mut entries = self.blank(length(&lines), width as f64)?;
        for (size, cell) in self.along(heap).zip(&self.gathered.cells) {
            let entry = &mut entries[(size - lines.start() * width) as usize];
            fill(entry, cell, &[size])?;
            let term = (size - first_heap) as usize;
            entry.is_exception = periodic
                .as_ref()
                .is_some_and(|periodic| periodic.is_exception(term));
        }
        Ok(Sheet {
            corner: Corner::Heap(self.name(heap)),
            column_labels: (0..width).collect(),
            row_labels: lines.map(|line| line * width).collect(),
            entries,
        })
    }
}

fn length(side: &RangeInclusive<i128>) -> f64 {
    side.end().abs_diff(*side.start()) as f64 + 1.0
}

fn fill(entry: &mut Entry, cell: &Value, position: &[i128]) -> Result<()> {
    if entry.value != Value::None && entry.value != *cell {
        let position = position.iter().join(", ");
        reject!(
            "the position {position} has two rows that differ, and a matrix has one cell for it"
        );
    }
    entry.value = cell.clone();
    Ok(())
}
