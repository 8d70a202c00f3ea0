//! Comparisons between two expressions of a pool.

use grundy_lang::syntax::{Comparison, Node};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::pool::{Entry, Pool};
use super::sample::{RowSet, rows_where};

/// The size of the largest expression that is compared with a leaf.
pub(super) const LARGEST_SIDE: usize = 5;
/// Expressions up to this size are few enough to be compared with each other too.
const LARGEST_PAIRED_SIDE: usize = 3;

/// The comparisons that are tried: two, and their negations.
#[derive(Clone, Copy)]
enum Relation {
    Equal,
    AtMost,
    Unequal,
    Above,
}

#[derive(Clone, Copy)]
pub(super) struct Condition {
    left: Entry,
    relation: Relation,
    right: Entry,
    /// The rows of the sample on which it holds.
    pub rows: RowSet,
}

impl Condition {
    /// One for each set of rows that any holds on, smallest first.
    pub fn all(pool: &Pool) -> Vec<Self> {
        let with_leaves = iproduct!(pool.up_to(LARGEST_SIDE), pool.up_to(1));
        let paired = pool.up_to(LARGEST_PAIRED_SIDE);
        let with_others = iproduct!(paired.clone(), paired).filter(|(left, right)| left > right);
        let mut known = FxHashSet::default();
        with_leaves
            .chain(with_others)
            .sorted_by_cached_key(|&(left, right)| (pool.size(left) + pool.size(right), right))
            .flat_map(|(left, right)| Self::between(pool, left, right))
            .filter(|condition| known.insert(condition.rows))
            .collect()
    }

    fn between(pool: &Pool, left: Entry, right: Entry) -> [Self; 4] {
        let equal = rows_where(pool.cells(left), pool.cells(right), |a, b| a == b);
        let at_most = rows_where(pool.cells(left), pool.cells(right), |a, b| a <= b);
        let condition = |relation, rows| Self {
            left,
            relation,
            right,
            rows,
        };
        [
            condition(Relation::Equal, equal),
            condition(Relation::AtMost, at_most),
            condition(Relation::Unequal, !equal),
            condition(Relation::Above, !at_most),
        ]
    }

    /// Whether it holds on the inputs of any row, if both sides have a value there.
    pub fn holds(&self, pool: &Pool, row: &[i64]) -> Option<bool> {
        let left = pool.value(self.left, row)?;
        let right = pool.value(self.right, row)?;
        Some(match self.relation {
            Relation::Equal => left == right,
            Relation::AtMost => left <= right,
            Relation::Unequal => left != right,
            Relation::Above => left > right,
        })
    }

    pub fn tree(&self, pool: &Pool) -> Node {
        let comparison = match self.relation {
            Relation::Equal => Comparison::Equal,
            Relation::AtMost => Comparison::LessOrEqual,
            Relation::Unequal => Comparison::NotEqual,
            Relation::Above => Comparison::Greater,
        };
        Node::compare(comparison, pool.tree(self.left), pool.tree(self.right))
    }
}
