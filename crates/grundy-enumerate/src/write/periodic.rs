//! The period that one heap's matrix is folded by.

use grundy_core::heap::Values;
use grundy_core::heap::period::{Period, Terms};
use grundy_core::{Goal, Outcome, Result};
use grundy_games::Bounds;
use grundy_games::period::Row;
use grundy_lang::Value;
use itertools::Itertools;

use crate::rows::Rows;

/// A short table of a heap game is folded by the period that shows in this many heaps.
const HEAPS_FOR_A_PERIOD: u64 = 2000;

/// A sequence that shows a period. Its terms are counted from 0.
pub(super) struct Periodic {
    pub period: Period,
    values: Values,
}

impl Periodic {
    /// `cells` are those of the heaps of `rows` from `first_heap` on, in order.
    pub fn find(rows: &Rows, first_heap: i128, cells: &[Value]) -> Result<Option<Self>> {
        let Some(terms) = cells.iter().map(term_of).collect::<Option<Vec<usize>>>() else {
            return Ok(None);
        };
        let mut values = Values::default();
        for term in continued(rows, first_heap, &terms)?.unwrap_or(terms) {
            values.push(term);
        }
        let terms = Terms {
            values: &values,
            len: values.len(),
            goal: rows.schema().goal(),
        };
        Ok(terms.observed(None).map(|period| Self { period, values }))
    }

    /// Whether a term differs from what the period would have in its place.
    pub fn is_exception(&self, term: usize) -> bool {
        let Period {
            preperiod,
            period,
            saltus,
        } = self.period;
        let turns = (preperiod as usize)
            .saturating_sub(term)
            .div_ceil(period as usize);
        let later = self.values.get(term + turns * period as usize);
        self.values.get(term) + turns * saltus as usize != later
    }
}

fn term_of(cell: &Value) -> Option<usize> {
    match cell {
        Value::Text(text) if **text == *Outcome::P.letter() => Some(0),
        Value::Text(text) if **text == *Outcome::N.letter() => Some(1),
        other => u32::try_from(other.number()?)
            .ok()
            .map(|term| term as usize),
    }
}

/// More of these terms, if they are the first few values of a heap game.
fn continued(rows: &Rows, first_heap: i128, terms: &[usize]) -> Result<Option<Vec<usize>>> {
    let recipe = rows
        .recipe()
        .filter(|recipe| recipe.game.heap_rule().is_some());
    let is_short = first_heap.saturating_add(terms.len() as i128) < HEAPS_FOR_A_PERIOD.into();
    let Some(recipe) = recipe.filter(|_| is_short) else {
        return Ok(None);
    };
    let mut values = Values::default();
    let heaps = Row::within(&recipe.game, &Bounds::default(), rows.context())?;
    heaps.extend(&mut values, HEAPS_FOR_A_PERIOD, rows.context())?;
    let term = |value: usize| match recipe.goal {
        Goal::Values => value,
        Goal::Outcomes => value.min(1),
    };
    let longer = values
        .iter()
        .skip(first_heap as usize)
        .map(term)
        .collect_vec();
    Ok(longer.starts_with(terms).then_some(longer))
}
