//! A thin set of rows as a few linear families, fitted on its smaller rows and tested on the rest.

use std::fmt::{self, Display};

use grundy_core::{Context, Error, Outcome, Result, Setting, given, reject, words};
use grundy_enumerate::write::csv_cell;
use grundy_enumerate::{Cell, Rows, Schema};
use grundy_lang::syntax::{Comparison, Node};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::lines::{self, Line, ROW_STEPS, Region};
use crate::numbers;

/// More families than this describe the rows no better than the table does.
const MOST_FAMILIES: usize = 20_000;
/// The memory that a row takes in a hash map beside its cells, with room for the map to grow.
const MAP_ENTRY_BYTES: usize = 120;

/// Linear families that were fitted on the smaller rows of a table, and how they do on the rest.
///
/// They display as CSV, with a line for each family, and serialise as the JSON of
/// `grundy families`.
#[derive(Clone, Debug, Serialize)]
pub struct Families {
    families: Vec<Family>,
    fitted: u64,
    tested: u64,
    wrong: u64,
    #[serde(skip)]
    columns: Vec<String>,
}

impl Families {
    /// The families, in the order of their first rows.
    pub fn all(&self) -> &[Family] {
        &self.families
    }

    /// The names of the table's columns, to which the cells of each family belong.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Whether the families give exactly the larger rows too, and there was at least one.
    pub fn holds(&self) -> bool {
        self.tested > 0 && self.wrong == 0
    }

    /// The number of rows that the families were fitted on.
    pub fn fitted(&self) -> u64 {
        self.fitted
    }

    /// The number of larger rows that they were then tested on.
    pub fn tested(&self) -> u64 {
        self.tested
    }

    /// The number of rows that are in no family, plus that of members that the table lacks.
    pub fn failures(&self) -> u64 {
        self.wrong
    }
}

impl Display for Families {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step_columns = self.columns.iter().map(|name| step_column(name));
        write!(out, "{},", self.columns.join(","))?;
        write!(out, "{}", step_columns.format(","))?;
        for Family { start, step } in &self.families {
            let start = start.iter().map(|cell| csv_cell(&cell.to_value()));
            write!(out, "\n{},{}", start.format(","), step.iter().format(","))?;
        }
        Ok(())
    }
}

/// The name of the column that holds the steps of the column `name`.
pub(crate) fn step_column(name: &str) -> String {
    format!("{name}_step")
}

/// The rows `start + a·step` for a = 0, 1, 2, …
#[derive(Clone, Debug, Serialize)]
pub struct Family {
    start: Vec<Cell>,
    step: Vec<i64>,
}

impl Family {
    /// Its first row.
    pub fn start(&self) -> &[Cell] {
        &self.start
    }

    /// What each cell gains from one row to the next. For an outcome that is 0.
    pub fn step(&self) -> &[i64] {
        &self.step
    }

    /// Whether it is a single row, with a step of zeros.
    pub fn is_sporadic(&self) -> bool {
        self.step.iter().all(|&step| step == 0)
    }

    /// `line` has an outcome as [`read`] gives it.
    fn of(line: Line, schema: &Schema) -> Self {
        let cell = |(column, number): (usize, i64)| {
            if schema.outcome == Some(column) {
                Cell::Text(Outcome::of(number.unsigned_abs()).to_string())
            } else {
                Cell::Number(number.into())
            }
        };
        Self {
            start: line.start.into_iter().enumerate().map(cell).collect(),
            step: line.step,
        }
    }
}

/// Fits families on the rows with piles up to `fit_max`, and tests them on the others.
///
/// The table must have every row of its kind with piles up to its largest.
pub fn fit_and_test(rows: &Rows, fit_max: u64) -> Result<Families> {
    let schema = rows.schema();
    let piles = schema.piles.len();
    if piles == 0 || !schema.piles.iter().copied().eq(0..piles) {
        reject!("families need a table that begins with the piles p1, p2, … or n");
    }
    let table = read(rows)?;
    let max = i64::try_from(fit_max).unwrap_or(i64::MAX);
    let seen = Region { piles, max };
    let smaller = table.iter().filter(|row| seen.contains(row));
    let smaller = smaller.cloned().collect_vec();
    let Some(lines) = lines::cover(&smaller, seen, MOST_FAMILIES, rows.context())? else {
        let count = words::grouped(smaller.len());
        reject!([
            "these {count} rows do not fall into a few lines; ",
            "families suit a thin set of rows, such as ",
            given(Setting::Filter, "lose"),
            " picks"
        ]);
    };

    let fitted = smaller.len() as u64;
    let tested = table.len() as u64 - fitted;
    let max = table.iter().map(|row| seen.size(row)).max().unwrap_or(0);
    let wrong = count_mismatches(table, &lines, Region { piles, max }, rows.context())?;
    if tested == 0 || wrong > 0 {
        // They display as bare CSV, which has no place to say so.
        rows.context().warn(format!(
            "on {} past the fit, the families are wrong {}",
            words::counted(tested, "row"),
            words::counted(wrong, "time")
        ));
    }
    let family = |line| Family::of(line, schema);
    Ok(Families {
        families: lines.into_iter().map(family).collect(),
        fitted,
        tested,
        wrong,
        columns: schema.names.clone(),
    })
}

/// The table as numbers, with 0 for the outcome `P` and 1 for `N`.
fn read(rows: &Rows) -> Result<Vec<Vec<i64>>> {
    let schema = rows.schema();
    let as_number = |(column, name): (usize, &String)| {
        if schema.outcome == Some(column) {
            let losing = Node::text(Outcome::P.letter());
            Node::compare(Comparison::NotEqual, Node::name(name), losing)
        } else {
            Node::name(name)
        }
    };
    let formulas = schema.names.iter().enumerate().map(as_number).collect_vec();
    let narrow = |cell| i64::try_from(cell).map_err(|_| Error::input("a cell is past 64 bits"));
    let narrow_row = |row: Vec<i128>| row.into_iter().map(narrow).collect();
    let table = numbers::read(rows, &formulas)?;
    table.into_iter().map(narrow_row).collect()
}

/// Where a row has been met.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Met {
    InTable,
    OnLine,
    InBoth,
}

/// The number of rows within `region` that are in `table` or on one of `lines`, but not both.
fn count_mismatches(
    table: Vec<Vec<i64>>,
    lines: &[Line],
    region: Region,
    context: &Context,
) -> Result<u64> {
    // A line with more members than the table has rows is wrong, however far it goes on.
    let most_members = table.len() + 1;
    let mut met: FxHashMap<_, _> = table.into_iter().map(|row| (row, Met::InTable)).collect();
    for line in lines {
        for member in line.members(region).take(most_members) {
            context.spend(ROW_STEPS)?;
            let bytes = met.len() * (MAP_ENTRY_BYTES + size_of_val(member.as_slice()));
            context.hold_memory(bytes as f64, "listing these families")?;
            let place = met.entry(member).or_insert(Met::OnLine);
            if *place == Met::InTable {
                *place = Met::InBoth;
            }
        }
    }
    Ok(met.values().filter(|&&place| place != Met::InBoth).count() as u64)
}
