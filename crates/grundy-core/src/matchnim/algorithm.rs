//! The choice among the algorithms that find exceptions.

use super::ceiling::{Ceiling, Found};
use super::{bitset, listing, losing};
use crate::{Context, Goal, Method, Result};

#[derive(Clone, Copy)]
pub(super) enum Algorithm {
    Listing,
    Bitset,
    /// It finds only the losing positions.
    Losing,
}

impl Algorithm {
    /// The one that the run's method names, or else the one that should be the quickest.
    pub(super) fn choose(ceiling: &Ceiling, goal: Goal, context: &Context) -> Self {
        let bitset_is_better = || {
            let fits = bitset::memory(ceiling) <= context.memory as f64;
            fits && bitset::seconds(ceiling) < listing::seconds(ceiling, goal)
        };
        match context.method {
            Method::Bitset => Self::Bitset,
            Method::Exceptions => Self::Listing,
            _ if goal == Goal::Outcomes => Self::Losing,
            _ if ceiling.count() > listing::MAX_PILES || bitset_is_better() => Self::Bitset,
            _ => Self::Listing,
        }
    }

    /// A guess at the seconds that it takes.
    pub(super) fn seconds(self, ceiling: &Ceiling, goal: Goal) -> f64 {
        match self {
            Self::Listing => listing::seconds(ceiling, goal),
            Self::Bitset => bitset::seconds(ceiling),
            Self::Losing => losing::seconds(ceiling),
        }
    }

    /// Finds at least the exceptions below `ceiling` that `goal` asks for.
    /// `work` names the task in a refusal.
    pub(super) fn run(
        self,
        ceiling: &Ceiling,
        goal: Goal,
        work: &str,
        context: &Context,
    ) -> Result<Found> {
        match self {
            Self::Listing => {
                listing::check_size(ceiling)?;
                context.need_memory(listing::memory(ceiling, goal), work)?;
                listing::exceptions(ceiling, goal, work, context)
            }
            Self::Bitset => {
                context.need_memory(bitset::memory(ceiling), work)?;
                bitset::exceptions(ceiling, work, context)
            }
            Self::Losing => {
                context.need_memory(losing::memory(ceiling), work)?;
                losing::positions(ceiling, work, context)
            }
        }
    }
}
