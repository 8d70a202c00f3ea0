//! Counting without listing.
//!
//! A game's counter says how many positions have each value, and for strings each length. That
//! answers any count whose formulas read no more of a row: each tally is taken as one row, which
//! stands for many.

use std::collections::BTreeMap;

use grundy_core::{Error, Goal, Outcome, Result};
use grundy_games::{Tally, ThinSet};
use grundy_lang::{Column, Formula, Value};
use num_bigint::BigUint;

use crate::block::Block;
use crate::recipe::Recipe;
use crate::rows::Rows;
use crate::schema::Schema;

/// The number of rows that have each key.
pub(crate) type Groups = BTreeMap<Vec<Value>, BigUint>;

/// Counts `rows` by the formulas `by` and by value. None if the rows must be listed for that.
pub(crate) fn count_by_tallies(rows: &Rows, by: &[Formula]) -> Result<Option<Groups>> {
    let Some(recipe) = rows.recipe().filter(|recipe| !recipe.exceptions) else {
        return Ok(None);
    };
    let Some(question) = Question::new(rows, by) else {
        return Ok(None);
    };
    let Some(tallies) = tallies_of(recipe, rows)? else {
        return Ok(None);
    };
    match question.answer(tallies, recipe.goal, rows) {
        Ok(groups) => Ok(Some(groups)),
        // A formula has failed. A listing can name a row on which it does, if there is time.
        Err(_) if rows.admit().is_ok() => rows.context().poll().map(|()| None),
        Err(error) => Err(error),
    }
}

/// The game's tallies, without those that are empty or that the filter surely drops.
fn tallies_of(recipe: &Recipe, rows: &Rows) -> Result<Option<Vec<Tally>>> {
    let Some(counter) = recipe.game.counter(rows.context())? else {
        return Ok(None);
    };
    let set = recipe.thin_set(rows.filter());
    if let Some(small @ ThinSet::UpTo(1..)) = set
        && recipe.lister_for(small, rows.context())?.is_some()
    {
        return Ok(None);
    }
    let goal = recipe.goal_for(rows.filter());
    let Some(mut tallies) = counter.count(&*recipe.space, goal)? else {
        return Ok(None);
    };
    tallies.retain(|tally| tally.count != BigUint::ZERO);
    if set == Some(ThinSet::UpTo(0)) {
        tallies.retain(|tally| tally.value == 0);
    }
    Ok(Some(tallies))
}

/// The formulas of a count, made to read tallies.
struct Question {
    filter: Option<Formula>,
    by: Vec<Formula>,
}

impl Question {
    /// None if a formula reads more than a tally has.
    fn new(rows: &Rows, by: &[Formula]) -> Option<Self> {
        let convert = |formula| on_tallies(formula, rows.schema());
        let filter = match rows.filter() {
            Some(filter) => Some(convert(filter)?),
            None => None,
        };
        let by = by.iter().map(convert).collect::<Option<_>>()?;
        Some(Self { filter, by })
    }

    fn answer(&self, mut tallies: Vec<Tally>, goal: Goal, rows: &Rows) -> Result<Groups> {
        let mut block = block_of(&tallies, goal, rows.schema());
        let mut pace = block.pace(rows.context());
        let kept = match &self.filter {
            Some(filter) => filter
                .rows_passing(&block.columns, block.rows, &mut pace)
                .map_err(|fault| blame(&tallies[fault.row], goal, fault.error))?,
            None => (0..block.rows).collect(),
        };
        block = block.pick(&kept);

        let mut keys = Vec::new();
        for formula in &self.by {
            let key = formula.on_block(&block.columns, block.rows, &mut pace);
            keys.push(key.map_err(|fault| blame(&tallies[kept[fault.row]], goal, fault.error))?);
        }
        keys.extend(block.columns.pop());

        let mut groups = Groups::new();
        for (row, tally) in kept.into_iter().enumerate() {
            let key = keys.iter().map(|column| column.get(row)).collect();
            *groups.entry(key).or_default() += std::mem::take(&mut tallies[tally].count);
        }
        Ok(groups)
    }
}

/// Names the rows that an error is about.
fn blame(tally: &Tally, goal: Goal, error: Error) -> Error {
    let mut rows = match goal {
        Goal::Values => format!("at the rows of value {}", tally.value),
        Goal::Outcomes => format!("at the rows of outcome {}", Outcome::of(tally.value)),
    };
    if let Some(length) = tally.length {
        rows += &format!(" and length {length}");
    }
    error.at(rows)
}

/// `formula` for the rows of [`block_of`]. None if it reads more than they have.
fn on_tallies(formula: &Formula, schema: &Schema) -> Option<Formula> {
    let mut position = 0..schema.names.len() - 1;
    if position.any(|column| Some(column) != schema.string && formula.reads_column(column)) {
        return None;
    }
    match schema.string {
        Some(column) => formula.on_lengths(column),
        None => Some(formula.clone()),
    }
}

/// A row for each tally: its length in every column of the position, and then its value.
fn block_of(tallies: &[Tally], goal: Goal, schema: &Schema) -> Block {
    let lengths = tallies.iter().map(|tally| tally.length.unwrap_or(0) as i64);
    let mut columns = vec![Column::Ints(lengths.collect()); schema.names.len() - 1];
    let values = tallies.iter().map(|tally| tally.value as i64).collect();
    columns.push(match goal {
        Goal::Values => Column::Ints(values),
        Goal::Outcomes => Column::Outcomes(values),
    });
    Block::new(columns, tallies.len() as u64)
}
