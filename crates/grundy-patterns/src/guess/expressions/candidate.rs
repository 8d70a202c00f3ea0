//! A formula that fits the sample, put together from the expressions of a pool.

use grundy_lang::syntax::Node;

use super::condition::Condition;
use super::pool::{Entry, Pool};
use crate::guess::shorthand::{Case, cascade};

pub(super) enum Candidate {
    /// One expression.
    Single(Entry),
    /// The value of the first branch whose condition holds.
    Split {
        branches: Vec<Branch>,
        otherwise: Entry,
    },
    /// One condition.
    Condition(Condition),
    /// `a or b`
    Either(Condition, Condition),
    /// `a and b`
    Both(Condition, Condition),
}

pub(super) struct Branch {
    pub value: Entry,
    pub condition: Condition,
}

impl Candidate {
    pub fn is_junction(&self) -> bool {
        matches!(self, Self::Either(..) | Self::Both(..))
    }

    /// Its value on the inputs of any row. As in the language, a part that is not needed there
    /// need not have a value.
    pub fn value(&self, pool: &Pool, row: &[i64]) -> Option<i64> {
        let value = |entry: Entry| pool.value(entry, row).map(i64::from);
        let holds = |condition: &Condition| condition.holds(pool, row);
        match self {
            Self::Single(entry) => value(*entry),
            Self::Split {
                branches,
                otherwise,
            } => {
                for branch in branches {
                    if holds(&branch.condition)? {
                        return value(branch.value);
                    }
                }
                value(*otherwise)
            }
            Self::Condition(only) => Some(holds(only)?.into()),
            Self::Either(a, b) => Some((holds(a)? || holds(b)?).into()),
            Self::Both(a, b) => Some((holds(a)? && holds(b)?).into()),
        }
    }

    pub fn tree(&self, pool: &Pool) -> Node {
        match self {
            Self::Single(entry) => pool.tree(*entry),
            Self::Split {
                branches,
                otherwise,
            } => {
                let cases = branches.iter().map(|branch| Case {
                    value: pool.tree(branch.value),
                    condition: branch.condition.tree(pool),
                });
                cascade(cases, pool.tree(*otherwise))
            }
            Self::Condition(only) => only.tree(pool),
            Self::Either(a, b) => Node::or([a.tree(pool), b.tree(pool)]),
            Self::Both(a, b) => Node::and([a.tree(pool), b.tree(pool)]),
        }
    }
}

/// Every pair of `items`, with all pairs among the first few before any that needs a later one.
/// So if the items are smallest first, so roughly are the candidates that are made of them.
pub(super) fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().enumerate().flat_map(|(place, &later)| {
        let earlier = items[..place].iter();
        earlier.map(move |&earlier| (earlier, later))
    })
}
