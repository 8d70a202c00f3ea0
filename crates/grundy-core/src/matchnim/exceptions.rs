//! The positions whose value is below their sum.

use super::algorithm::Algorithm;
use super::ceiling::{Ceiling, Found};
use super::rule::{Move, move_between};
use crate::{Context, Error, Goal, Result, words};

/// Every exception at or below a ceiling. For [`Goal::Outcomes`], only those of value 0.
///
/// A position is below the ceiling if its i-th largest pile is at most the ceiling's, for
/// each i. Moves never leave that set.
#[derive(Debug)]
pub struct Exceptions {
    ceiling: Ceiling,
    goal: Goal,
    values: Found,
}

impl Exceptions {
    /// Finds the exceptions below `ceiling`, whose piles may come in any order.
    pub fn below(ceiling: &[u64], goal: Goal, context: &Context) -> Result<Self> {
        let ceiling = Ceiling::new(ceiling);
        let piles = words::counted(ceiling.count() as u64, "pile");
        let largest = words::grouped(ceiling.largest());
        let work = format!("solving MatchNim on {piles} of up to {largest}");
        if goal == Goal::Values && !ceiling.sum_fits() {
            let refusal = format!("{work} gives values past 2^63; ask for outcomes only");
            return Err(Error::limit(refusal));
        }
        let mut values = match ceiling.worth_searching(goal) {
            Some(part) => {
                Algorithm::choose(&part, goal, context).run(&part, goal, &work, context)?
            }
            None => Found::default(),
        };
        values
            .retain(|piles, value| ceiling.covers(piles) && (goal == Goal::Values || *value == 0));
        Ok(Self {
            ceiling,
            goal,
            values,
        })
    }

    /// A guess at the seconds that [`Self::below`] takes.
    ///
    /// It is good enough to choose between two ways, but not to refuse a task.
    pub fn seconds(ceiling: &[u64], goal: Goal, context: &Context) -> f64 {
        match Ceiling::new(ceiling).worth_searching(goal) {
            Some(part) => Algorithm::choose(&part, goal, context).seconds(&part, goal),
            None => 0.0,
        }
    }

    /// Whether these answer `goal` for the non-empty, descending `piles`.
    pub fn covers(&self, piles: &[u64], goal: Goal) -> bool {
        let knows_enough = self.goal == Goal::Values || goal == Goal::Outcomes;
        knows_enough && self.ceiling.covers(piles)
    }

    /// The value of the non-empty, descending `piles`, which must be [covered](Self::covers).
    ///
    /// If only outcomes were sought, it tells no more than whether the value is 0.
    pub fn value(&self, piles: &[u64]) -> u64 {
        match self.values.get(piles) {
            Some(&value) => value,
            None => piles.iter().copied().fold(0, u64::saturating_add),
        }
    }

    /// The non-empty, descending piles of each exception, with its value, in no set order.
    pub fn iter(&self) -> impl Iterator<Item = (&[u64], u64)> {
        let entries = self.values.iter();
        entries.map(|(piles, &value)| (piles.as_slice(), value))
    }

    /// A move to the least losing position that can be reached: the one with the fewest
    /// piles, and of those the first in lexicographic order.
    pub fn winning_move(&self, piles: &[u64]) -> Option<Move> {
        let losing = self.iter().filter(|&(_, value)| value == 0);
        // The empty position loses too, though it is ordinary.
        let targets = losing.map(|(target, _)| target).chain([[].as_slice()]);
        let moves = targets.filter_map(|target| Some((target, move_between(piles, target)?)));
        let (_, step) = moves.min_by_key(|&(target, _)| (target.len(), target))?;
        Some(step)
    }
}
