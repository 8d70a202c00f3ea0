//! Times formulas on a few rows of a space before its values are made, which may take minutes.

use std::time::{Duration, Instant};

use grundy_core::pace::{Pace, Trend};
use grundy_core::{Context, ErrorKind, Estimate, Result};
use grundy_games::space::Cursor;
use grundy_lang::Column;
use itertools::Itertools;

use crate::block::WORK;
use crate::recipe::Recipe;
use crate::source::Demand;

const SAMPLED_ROWS: usize = 5;
/// The blocks from one sampled row to the next. The first blocks are short, so
/// the whole sample lies in the first few thousand rows.
const SPACING: usize = 8;
/// A quicker row is mostly overhead, and says little of what rows cost in a block.
const LEAST_ROW_TIME: Duration = Duration::from_micros(100);
/// A slower row is cut off, and counts as this slow.
const MOST_ROW_TIME: Duration = Duration::from_millis(400);
/// This time is lost to every space whose first positions are hard.
const MOST_SOLVING_TIME: Duration = Duration::from_millis(20);

/// Refuses `total` rows if even the quickest of a sample is too slow for them.
pub(super) fn judge(recipe: &Recipe, total: u64, demand: Demand) -> Result<()> {
    let context = demand.context;
    let has_formulas = demand.filter.is_some() || !demand.formulas.is_empty();
    let is_wanted = has_formulas && context.sample_seconds().is_some();
    let Some(limit) = context.allowed_seconds().filter(|_| is_wanted) else {
        return Ok(());
    };
    let rows_per_thread = total as f64 / context.threads() as f64;
    let too_slow = (limit / rows_per_thread).max(LEAST_ROW_TIME.as_secs_f64());
    if too_slow >= MOST_ROW_TIME.as_secs_f64() {
        return Ok(());
    }

    let quiet = context.unwatched().without_foresight();
    // The first row is passed over, since it is often a special case.
    let sample = recipe.space.cursors().skip(1).step_by(SPACING);
    let mut quickest = f64::INFINITY;
    for cursor in sample.take(SAMPLED_ROWS) {
        let seconds = seconds_of_first_row(
            recipe,
            cursor,
            Demand {
                context: &quiet,
                ..demand
            },
        );
        context.poll()?;
        match seconds {
            Some(seconds) if seconds > too_slow => quickest = quickest.min(seconds),
            _ => return Ok(()),
        }
    }
    if quickest.is_infinite() {
        return Ok(());
    }
    context.judge(Estimate::exactly(quickest * rows_per_thread), WORK)
}

/// None if the row fails. That is left for the scan to report.
fn seconds_of_first_row(recipe: &Recipe, cursor: Cursor, demand: Demand) -> Option<f64> {
    let solving = demand.context.clone().within(MOST_SOLVING_TIME);
    let row = first_row(recipe, cursor, &solving).ok()?;
    let context = &demand.context.clone().within(MOST_ROW_TIME);
    let started = Instant::now();
    match evaluate(&row, Demand { context, ..demand }) {
        Err(error) if error.kind() != ErrorKind::OutOfTime => None,
        _ => Some(started.elapsed().as_secs_f64()),
    }
}

fn first_row(recipe: &Recipe, cursor: Cursor, context: &Context) -> Result<Vec<Column>> {
    let mut columns = recipe.space.columns(cursor.first_row());
    let cells = columns.iter().map(|column| column.get(0)).collect_vec();
    let position = recipe.game.shape().position(&cells)?;
    let solver = recipe.game.solver(context)?;
    let value = solver.entry(&position, recipe.goal)? as i64;
    columns.push(recipe.last_column(vec![value]));
    Ok(columns)
}

fn evaluate(row: &[Column], demand: Demand) -> Result<()> {
    let mut pace = Pace::new(demand.context, &WORK, 1, Trend::Steady);
    if let Some(filter) = demand.filter {
        let kept = filter.rows_passing(row, 1, &mut pace);
        if kept.map_err(|fault| fault.error)?.is_empty() {
            return Ok(());
        }
    }
    for formula in demand.formulas {
        formula
            .on_block(row, 1, &mut pace)
            .map_err(|fault| fault.error)?;
    }
    Ok(())
}
