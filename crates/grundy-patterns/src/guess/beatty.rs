//! Beatty sequences: the numbers ⌊n·α⌋ for an irrational α, as in Wythoff's game.

use std::ops::RangeInclusive;

use grundy_core::{Goal, Result};
use grundy_lang::syntax::{Builtin, Node, Operator};
use itertools::{Itertools, iproduct};

use super::data::{Data, Sequence};
use super::pile_function::PileFunction;
use super::search::Search;
use super::shorthand::{equal, is_multiple, quotient, times};

/// Fewer terms than this fit many surds by chance.
const FEWEST_TERMS: usize = 4;

// The surds that are tried. Wythoff's game with a gap of a has (2 - a + √(a² + 4)) / 2, and that
// plus a, so these ranges reach a = 8.
const ROOTS: RangeInclusive<i64> = 2..=68;
const DIVISORS: RangeInclusive<i64> = 1..=6;
const WHOLES: RangeInclusive<i64> = -8..=12;

pub(super) fn guess(search: &mut Search) -> Result<()> {
    if let Some(formula) = formula(search.data) {
        search.propose(formula)?;
    }
    Ok(())
}

fn formula(data: &Data) -> Option<Node> {
    let sequence = data.as_sequence().filter(|sequence| sequence.first >= 0);
    match (data.goal, sequence) {
        (Goal::Values, Some(sequence)) => of_values(data, sequence),
        (Goal::Outcomes, Some(sequence)) => of_losing_heaps(data, sequence),
        (Goal::Outcomes, None) if data.piles == 2 && data.has_only_piles() => of_losing_pairs(data),
        _ => None,
    }
}

/// `⌊n·α⌋`
fn of_values(data: &Data, sequence: Sequence) -> Option<Node> {
    let terms = data
        .examples()
        .map(|(row, value)| Term { n: row[0], value });
    let surd = Surd::through(&terms.collect_vec())?;
    Some(surd.floor_tree(sequence.index.clone()))
}

/// `any(n == ⌊k·α⌋ for k in 0..n)`
fn of_losing_heaps(data: &Data, sequence: Sequence) -> Option<Node> {
    let heaps = losing_rows(data).map(|row| row[0]).collect_vec();
    let first = if heaps.first() == Some(&0) { 0 } else { 1 };
    let terms = (first..).zip(heaps).map(|(n, value)| Term { n, value });
    let surd = Surd::through(&terms.collect_vec())?;

    let heap = sequence.index;
    let is_term = equal(heap.clone(), surd.floor_tree(Node::name("k")));
    let indices = Node::inclusive_range(Node::integer(first), heap.clone());
    let tests = Node::generator(is_term, "k", indices);
    Some(Node::call(Builtin::Any, [tests]))
}

/// `min(p) == ⌊k·α⌋`, where the gap between the piles is k times some spacing.
fn of_losing_pairs(data: &Data) -> Option<Node> {
    let gap = |row: &[i64]| (row[0] - row[1]).abs();
    let gaps = losing_rows(data).map(gap);
    let spacing = gaps.filter(|&gap| gap > 0).min().unwrap_or(1);
    let terms = losing_rows(data).map(|row| Term {
        n: gap(row) / spacing,
        value: row[0].min(row[1]),
    });
    let surd = Surd::through(&terms.collect_vec())?;

    let pile = |place: usize| data.inputs[place].clone();
    let difference = Node::binary(Operator::Subtract, pile(0), pile(1));
    let index = quotient(Node::call(Builtin::Abs, [difference.clone()]), spacing);
    let is_term = equal(PileFunction::Min.tree(), surd.floor_tree(index));
    Some(match spacing {
        1 => is_term,
        _ => Node::and([is_multiple(difference, spacing), is_term]),
    })
}

fn losing_rows(data: &Data) -> impl Iterator<Item = &[i64]> {
    let examples = data.examples();
    examples.filter_map(|(row, loses)| (loses != 0).then_some(row))
}

/// What ⌊n·α⌋ must be for one n.
struct Term {
    n: i64,
    value: i64,
}

/// The quadratic irrational (whole + √root) / divisor.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Surd {
    whole: i64,
    root: i64,
    divisor: i64,
}

impl Surd {
    const GOLDEN_RATIO: Self = Self {
        whole: 1,
        root: 5,
        divisor: 2,
    };

    /// The simplest that gives all of `terms`. On few terms, a complicated one can pass for it.
    fn through(terms: &[Term]) -> Option<Self> {
        if terms.len() < FEWEST_TERMS {
            return None;
        }
        let surds = iproduct!(ROOTS, DIVISORS, WHOLES).map(|(root, divisor, whole)| Self {
            whole,
            root,
            divisor,
        });
        surds
            .filter(|surd| surd.root.isqrt().pow(2) != surd.root)
            .filter(|surd| terms.iter().all(|term| surd.gives(term)))
            .min_by_key(|surd| surd.complexity())
    }

    /// A rough measure. The parts with the narrower ranges weigh more.
    fn complexity(self) -> i64 {
        self.root + 3 * self.divisor + 2 * self.whole.abs()
    }

    fn gives(self, term: &Term) -> bool {
        self.floor(term.n) == Some(term.value)
    }

    /// ⌊n·self⌋, unless that overflows.
    fn floor(self, n: i64) -> Option<i64> {
        let irrational = n.checked_mul(n)?.checked_mul(self.root)?.isqrt();
        let sum = self.whole.checked_mul(n)? + irrational;
        Some(sum.div_euclid(self.divisor))
    }

    /// The same as a formula: `(isqrt(root*n**2) + whole*n) // divisor`.
    fn floor_tree(self, n: Node) -> Node {
        if self == Self::GOLDEN_RATIO {
            return Node::call(Builtin::FloorPhi, [n]);
        }
        let square = Node::binary(Operator::Power, n.clone(), Node::integer(2));
        let irrational = Node::call(Builtin::Isqrt, [times(self.root, square)]);
        let sum = match self.whole {
            0 => irrational,
            whole => Node::binary(Operator::Add, irrational, times(whole, n)),
        };
        quotient(sum, self.divisor)
    }
}
