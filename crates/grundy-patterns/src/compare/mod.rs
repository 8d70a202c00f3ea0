//! Someone's table, tested against our values.

mod rereading;

use std::sync::Arc;
use std::time::Instant;

use grundy_core::{Outcome, Result, Setting, given, reject};
use grundy_enumerate::{Block, Format, GRUNDY, HEAP, Layout, Rows};
use grundy_games::{Game, PileShape, Position, Solver};
use grundy_lang::{Formula, RowError, Value};

use crate::examine::{RowTest, examine};
use crate::verdict::{Side, Verdict};

/// Solves the position of every row, and keeps the `shown` smallest where the table differs.
pub fn compare(game: &Game, rows: &Rows, shown: usize) -> Result<Verdict> {
    require_positions(rows)?;
    require_values(rows)?;
    let started = Instant::now();
    let position_columns = rows.position_columns(game)?;
    require_piles(game, rows, &position_columns)?;
    let test = Agreement {
        game,
        rows,
        position_columns,
        truths: rows.truths().collect(),
        solver: game.solver(rows.context())?,
    };
    let mut verdict = examine(rows, &test, shown)?;
    if verdict.failures > 0 {
        let hint = rereading::hint(game, rows, &test.position_columns, started.elapsed())?;
        verdict.hint = hint.map(|hint| rows.context().word(&hint));
    }
    Ok(verdict)
}

/// A sequence is no table of a game on two piles, unless it is said to list an array.
fn require_piles(game: &Game, rows: &Rows, position_columns: &[usize]) -> Result<()> {
    let has_two_piles = game.piles().and_then(PileShape::fixed_count) == Some(2);
    let schema = rows.schema();
    if has_two_piles && position_columns == schema.piles && schema.is_one_heap() {
        let file = rows.source_name();
        if rereading::are_losing_pairs(game, rows)? {
            reject!(
                "{file} has no values to compare: each of its rows is a pair of piles that loses \
                 in {game}, which `solve` shows for a batch of positions"
            );
        }
        reject!([
            "{file} has one number for each position, but {game} has two piles; \
             if it lists an array, as the OEIS does, give ",
            given(Setting::Layout, Layout::Antidiagonals),
            " or ",
            given(Setting::Layout, Layout::Triangle)
        ]);
    }
    Ok(())
}

/// The first column of a b-file is a heap only if the file is a game's whole sequence of values.
fn require_positions(rows: &Rows) -> Result<()> {
    if let Some(label) = rows.label()
        && label.format == Format::Bfile
        && (label.filter.is_some() || label.columns != [HEAP, GRUNDY])
    {
        let file = rows.describe();
        reject!(
            "{file} is a b-file that numbers the rows of a table and does not hold their \
             positions; compare the CSV"
        );
    }
    let of_formula = rows
        .label()
        .filter(|label| label.format.is_matrix())
        .and_then(|label| label.select);
    if let Some(formula) = of_formula {
        let file = rows.describe();
        reject!("{file} is a matrix of `{formula}`; compare one of the values themselves");
    }
    Ok(())
}

fn require_values(rows: &Rows) -> Result<()> {
    let schema = rows.schema();
    if schema.grundy.is_none() && schema.outcome.is_none() {
        let names = schema.names.join(", ");
        reject!([
            "none of the columns {names} is known as a value or an outcome; name them with ",
            Setting::Columns
        ]);
    }
    Ok(())
}

/// The test that a row has the value and the outcome that the game gives its position.
struct Agreement<'a> {
    game: &'a Game,
    rows: &'a Rows,
    position_columns: Vec<usize>,
    /// Each column such as `win`, with the outcome of the rows where it is true.
    truths: Vec<(usize, Outcome)>,
    solver: Arc<dyn Solver>,
}

/// A cell of the table, and what it should be.
struct Difference {
    theirs: Value,
    ours: Value,
}

impl Agreement<'_> {
    /// The first cell of a row that is wrong.
    fn difference(&self, block: &Block, row: usize) -> Result<Option<Difference>> {
        let schema = self.rows.schema();
        let cell = |column: usize| block.columns[column].get(row);
        let position = block.position(row, &self.position_columns, self.game.shape())?;
        // A row may leave its value out if it gives its outcome.
        if let Some(theirs) = schema.grundy.map(cell)
            && (theirs != Value::None || schema.outcome.is_none())
            && let Some(difference) = self.in_value(&position, theirs)?
        {
            return Ok(Some(difference));
        }
        let stated = schema.outcome.map(cell);
        let by_truth = self.truths.iter().filter_map(|&(column, if_true)| {
            let is_true = cell(column)
                .number()
                .filter(|number| (0..=1).contains(number))?
                == 1;
            let loses = is_true == (if_true == Outcome::P);
            Some(Value::text(
                if loses { Outcome::P } else { Outcome::N }.letter(),
            ))
        });
        for theirs in stated.into_iter().chain(by_truth) {
            if let Some(difference) = self.in_outcome(&position, theirs)? {
                return Ok(Some(difference));
            }
        }
        Ok(None)
    }

    fn in_value(&self, position: &Position, theirs: Value) -> Result<Option<Difference>> {
        let value = i128::from(self.solver.value(position)?);
        let ours = Value::Int(value);
        Ok((theirs.int()? != value).then_some(Difference { theirs, ours }))
    }

    fn in_outcome(&self, position: &Position, theirs: Value) -> Result<Option<Difference>> {
        let ours = Value::text(self.solver.outcome(position)?.letter());
        Ok((theirs != ours).then_some(Difference { theirs, ours }))
    }
}

impl RowTest for Agreement<'_> {
    fn claim(&self) -> String {
        format!("the table agrees with {}", self.game)
    }

    fn formulas(&self) -> &[Formula] {
        &[]
    }

    fn failing(&self, block: &Block) -> Result<Vec<usize>> {
        let mut pace = block.pace(self.rows.context());
        let mut failing = Vec::new();
        for row in 0..block.rows {
            pace.reach(row as u64)?;
            let blame = |error| self.rows.blame(block, RowError { row, error });
            if self.difference(block, row).map_err(blame)?.is_some() {
                failing.push(row);
            }
        }
        Ok(failing)
    }

    fn sides(&self, block: &Block, row: usize) -> Vec<Side> {
        let Ok(Some(Difference { theirs, ours })) = self.difference(block, row) else {
            return Vec::new();
        };
        let side = |text: &str, value| Side {
            text: text.to_owned(),
            value,
        };
        vec![side("the table's", theirs), side("ours", ours)]
    }
}
