//! The things that can be computed of a game: one trait for each.

use std::iter::Sum;
use std::sync::Arc;

use grundy_core::pace::Pace;
use grundy_core::{Goal, Outcome, Result};
use grundy_lang::Column;
use num_bigint::BigUint;

use crate::approach::Approach;
use crate::position::{Move, Position};
use crate::shape::Shape;
use crate::space::Space;

/// Answers for single positions, and remembers its work.
pub trait Solver: Send + Sync {
    /// The Grundy value.
    fn value(&self, position: &Position) -> Result<u64>;

    /// A move to a losing position, if there is one.
    fn winning_move(&self, position: &Position) -> Result<Option<Move>>;

    /// Who wins.
    fn outcome(&self, position: &Position) -> Result<Outcome> {
        self.value(position).map(Outcome::of)
    }

    /// The number that a table has for `goal`: the value, or else 1 for a win and 0 for a loss.
    fn entry(&self, position: &Position, goal: Goal) -> Result<u64> {
        match goal {
            Goal::Values => self.value(position),
            Goal::Outcomes => Ok(u64::from(self.outcome(position)? == Outcome::N)),
        }
    }

    /// A hint that everything up to this position will be asked for.
    fn expect(&self, _largest: &Position) -> Result<()> {
        Ok(())
    }

    /// Whether positions have Grundy values, and not only outcomes.
    fn has_values(&self) -> bool {
        true
    }

    /// Whether it values the rows of `space` sooner than a search does.
    fn suits(&self, _space: &dyn Space) -> bool {
        true
    }

    /// Whether the value would keep a person waiting, though the outcome would not.
    fn is_value_slow(&self, _position: &Position) -> bool {
        false
    }
}

/// The first of `moves` that leads to a losing position.
pub(crate) fn first_winning(
    solver: &dyn Solver,
    moves: impl IntoIterator<Item = Move>,
) -> Result<Option<Move>> {
    for candidate in moves {
        if solver.outcome(&candidate.to)? == Outcome::P {
            return Ok(Some(candidate));
        }
    }
    Ok(None)
}

/// Gives the values of a block of a space. For outcomes, any value but 0 is a win.
///
/// One that takes its rows one at a time reports them to the [`Pace`].
pub type Valuer = Box<dyn Fn(&[Column], &mut Pace) -> Result<Vec<i64>> + Send + Sync>;

/// Asks `solver` for each row.
pub(crate) fn row_by_row(solver: Arc<dyn Solver>, shape: Arc<dyn Shape>) -> Valuer {
    Box::new(move |block, pace| {
        let mut values = Vec::with_capacity(block[0].len());
        let mut cells = Vec::new();
        for row in 0..block[0].len() {
            pace.reach(row as u64)?;
            cells.clear();
            cells.extend(block.iter().map(|column| column.get(row)));
            values.push(solver.value(&shape.position(&cells)?)? as i64);
        }
        Ok(values)
    })
}

/// Values whole spaces faster than a solver does row by row.
pub(crate) trait Tabulator: Send + Sync {
    /// Does the work that all blocks share. None if the method does not suit this space.
    fn tabulate(&self, space: &dyn Space, goal: Goal) -> Result<Option<Valuer>>;
}

/// The number of positions that have one value.
pub struct Tally {
    /// For strings, which are counted for each length apart.
    pub length: Option<u64>,
    /// For outcomes, any value but 0 is a win.
    pub value: u64,
    /// It may be 0.
    pub count: BigUint,
}

impl Tally {
    /// For positions that are not strings, from the count of each value from 0 on.
    /// For outcomes, all wins have the value 1.
    pub(crate) fn of_each_value<Count>(mut counts: Vec<Count>, goal: Goal) -> Vec<Self>
    where
        Count: Sum + Into<BigUint>,
    {
        if goal == Goal::Outcomes {
            let wins = counts.drain(1..).sum();
            counts.push(wins);
        }
        let tallies = (0..).zip(counts).map(|(value, count)| Self {
            length: None,
            value,
            count: count.into(),
        });
        tallies
            .filter(|tally| tally.count != BigUint::ZERO)
            .collect()
    }
}

/// Counts the positions of each value without listing them.
pub trait Counter: Send + Sync {
    /// None if the method does not suit this space.
    fn count(&self, space: &dyn Space, goal: Goal) -> Result<Option<Vec<Tally>>>;
}

/// A few of the positions of a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThinSet {
    /// Those whose value is not the sum of their piles.
    Exceptions,
    /// Those whose value is at most this. With 0, they are the losing ones.
    UpTo(u64),
}

/// Lists a thin set without visiting the rest of its space.
pub trait Lister: Send + Sync {
    /// Whether it can list this set, and that beats going through the space.
    fn offers(&self, space: &dyn Space, set: ThinSet) -> Result<bool>;

    /// The columns of its rows, in table order. The last has the values.
    fn list(&self, space: &dyn Space, set: ThinSet) -> Result<Vec<Vec<i64>>>;
}

/// Says how a game's spaces are solved.
pub(crate) trait Explainer: Send + Sync {
    /// For all rows of `space`, or for only those of a thin set.
    fn explain(&self, space: &dyn Space, goal: Goal, set: Option<ThinSet>) -> Result<Approach>;
}
