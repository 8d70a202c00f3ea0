//! Times formulas on a few rows of a space before all its values are made, which may itself take minutes.

use std::time::{Duration, Instant};

use grundy_core::pace::{Pace, Trend};
use grundy_core::{Context, ErrorKind, Estimate, Result};
use grundy_lang::{Column, Formula};
use itertools::Itertools;

use crate::rows::WORK;
use crate::schema::ValueColumn;
use crate::space::Cursor;
use crate::{Block, Game, Solver, Space};

const SAMPLED_ROWS: usize = 5;
/// The blocks from one sampled row to the next. The first blocks are short, so all lie in the first few thousand rows.
const SPACING: usize = 8;
/// A quicker row is mostly overhead, and says little of what rows cost in a block.
const LEAST_ROW_TIME: Duration = Duration::from_micros(100);
/// A slower row is cut off, and counts as this slow.
const MOST_ROW_TIME: Duration = Duration::from_millis(400);
/// This time is lost to every space whose first positions are hard.
const MOST_SOLVING_TIME: Duration = Duration::from_millis(20);

/// The formulas that each row of a space is about to go through.
pub(crate) struct Preview<'a> {
    pub game: &'a Game,
    pub space: &'a Space,
    pub value_column: ValueColumn,
    pub filter: Option<&'a Formula>,
    /// Those for the rows that pass the filter.
    pub formulas: &'a [Formula],
}

impl Preview<'_> {
    /// Refuses `total` rows if even the quickest of a sample is too slow for them.
    pub fn judge(&self, total: u64, context: &Context) -> Result<()> {
        let rows_per_thread = total as f64 / context.threads() as f64;
        let has_formulas = self.filter.is_some() || !self.formulas.is_empty();
        let Some(limit) = context
            .sample_seconds()
            .and(context.allowed_seconds())
            .filter(|_| has_formulas)
        else {
            return Ok(());
        };
        let too_slow = (limit / rows_per_thread).max(LEAST_ROW_TIME.as_secs_f64());
        if too_slow >= MOST_ROW_TIME.as_secs_f64() {
            return Ok(());
        }

        let quiet = context.unwatched().without_foresight();
        let mut quickest = f64::INFINITY;
        // The first row is passed over, since it is often a special case.
        for cursor in self
            .space
            .cursors()
            .skip(1)
            .step_by(SPACING)
            .take(SAMPLED_ROWS)
        {
            let seconds = self.seconds(cursor, &quiet);
            context.poll()?;
            match seconds {
                Some(seconds) if seconds > too_slow => quickest = quickest.min(seconds),
                _ => return Ok(()),
            }
        }
        match quickest.is_finite() {
            true => context.judge(Estimate::exactly(quickest * rows_per_thread), WORK),
            false => Ok(()),
        }
    }

    /// The time of the first row of a block. None if it fails, which is left for the rows themselves to report.
    fn seconds(&self, cursor: Cursor, context: &Context) -> Option<f64> {
        let row = self
            .first_row(cursor, &context.clone().within(MOST_SOLVING_TIME))
            .ok()?;
        let started = Instant::now();
        match self.evaluate(&row, &context.clone().within(MOST_ROW_TIME)) {
            Err(error) if error.kind() != ErrorKind::OutOfTime => None,
            _ => Some(started.elapsed().as_secs_f64()),
        }
    }

    fn first_row(&self, cursor: Cursor, context: &Context) -> Result<Vec<Column>> {
        let mut block = Block::computed(self.space.columns(cursor.first_row()), 1);
        let position = block.position(
            0,
            &(0..block.columns.len()).collect_vec(),
            &self.game.shape(),
        )?;
        let solver: &dyn Solver = &*self.game.solver(context)?;
        let value = match self.value_column {
            ValueColumn::Grundy => solver.value(&position)? as i64,
            ValueColumn::Outcome => i64::from(!solver.loses(&position)?),
        };
        block.columns.push(self.value_column.of(vec![value]));
        Ok(block.columns)
    }

    fn evaluate(&self, row: &[Column], context: &Context) -> Result<()> {
        let mut pace = Pace::new(context, &WORK, 1, Trend::Steady);
        if let Some(filter) = self.filter
            && filter
                .rows_where(true, row, 1, &mut pace)
                .map_err(|fault| fault.error)?
                .is_empty()
        {
            return Ok(());
        }
        for formula in self.formulas {
            formula
                .on_block(row, 1, &mut pace)
                .map_err(|fault| fault.error)?;
        }
        Ok(())
    }
}
