//! Beatty sequences: the numbers ⌊n·α⌋ for an irrational α, as in Wythoff's game, perhaps shifted.

use std::ops::RangeInclusive;

use grundy_core::{Goal, Result};
use grundy_lang::syntax::{Builtin, Node, Operator};
use itertools::{Itertools, iproduct};
use num_integer::Integer;

use super::amend::propose_amended;
use super::data::{Data, Sequence};
use super::pile_function::PileFunction;
use super::search::Search;
use super::shorthand::{equal, quotient, remainder, shifted, times};

/// Fewer terms than this fit many surds by chance.
const FEWEST_TERMS: usize = 4;
/// The same for a sequence with a shift.
const FEWEST_SHIFTED_TERMS: usize = 6;
/// The sequences through the same terms that are proposed.
const MOST_FITS: usize = 4;
/// How many of the first losing pairs may be exceptions. Each number is a try.
const OPENINGS: [usize; 5] = [0, 1, 2, 4, 8];

// The surds that are tried. Wythoff's game with a gap of a has (2 - a + √(a² + 4)) / 2, and that
// plus a, so these ranges reach a = 8.
const ROOTS: RangeInclusive<i64> = 2..=68;
const DIVISORS: RangeInclusive<i64> = 1..=6;
const WHOLES: RangeInclusive<i64> = -8..=12;
/// What may be added to n.
const LEADS: RangeInclusive<i64> = -3..=3;

pub(super) fn suits(data: &Data) -> bool {
    sequence(data).is_some() || has_losing_pairs(data)
}

fn sequence(data: &Data) -> Option<Sequence<'_>> {
    data.as_sequence().filter(|sequence| sequence.first >= 0)
}

fn has_losing_pairs(data: &Data) -> bool {
    data.goal == Goal::Outcomes && data.piles == 2 && data.has_only_piles()
}

pub(super) fn guess(search: &mut Search) -> Result<()> {
    let data = search.data;
    let formulas = match (data.goal, sequence(data)) {
        (Goal::Values, Some(sequence)) => of_values(data, sequence),
        (Goal::Outcomes, Some(sequence)) => of_losing_heaps(data, sequence),
        _ => return guess_losing_pairs(search),
    };
    for formula in formulas {
        if search.propose(formula)? {
            break;
        }
    }
    Ok(())
}

/// `⌊n·α⌋`
fn of_values(data: &Data, sequence: Sequence) -> Vec<Node> {
    let terms = data
        .examples()
        .map(|(row, value)| Term { n: row[0], value });
    let fits = Beatty::through(&terms.collect_vec());
    fits.map(|fit| fit.tree(sequence.index.clone())).collect()
}

/// `any(n == ⌊k·α⌋ for k in 0..n)`
fn of_losing_heaps(data: &Data, sequence: Sequence) -> Vec<Node> {
    let heaps = data.members().map(|row| row[0]).collect_vec();
    let first = if heaps.first() == Some(&0) { 0 } else { 1 };
    let terms = (first..).zip(heaps).map(|(n, value)| Term { n, value });
    let heap = sequence.index;
    let formula = |fit: Beatty| {
        let is_term = equal(heap.clone(), fit.tree(Node::name("k")));
        let indices = Node::inclusive_range(Node::integer(first), heap.clone());
        Node::call(Builtin::Any, [Node::generator(is_term, "k", indices)])
    };
    Beatty::through(&terms.collect_vec()).map(formula).collect()
}

fn guess_losing_pairs(search: &mut Search) -> Result<()> {
    let data = search.data;
    let pairs = data.members().map(Pair::of).unique().collect_vec();
    let later_pairs = OPENINGS.iter().filter_map(|&opening| pairs.get(opening..));
    for fit in later_pairs.flat_map(Pairs::through).unique() {
        let loses = |row: &[i64]| Some(fit.has(Pair::of(row)).into());
        if propose_amended(search, fit.tree(data), loses)? {
            break;
        }
    }
    Ok(())
}

/// Two piles, in either order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pair {
    lesser: i64,
    gap: i64,
}

impl Pair {
    fn of(row: &[i64]) -> Self {
        Self {
            lesser: row[0].min(row[1]),
            gap: (row[0] - row[1]).abs(),
        }
    }
}

/// The pairs whose gap is `k*spacing + residue`, and whose lesser pile is term k of a sequence.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pairs {
    spacing: i64,
    residue: i64,
    lesser: Beatty,
}

impl Pairs {
    fn through(pairs: &[Pair]) -> impl Iterator<Item = Self> + use<> {
        let first = pairs.first().map_or(0, |pair| pair.gap);
        let steps = pairs.iter().map(|pair| pair.gap - first);
        let spacing = steps.fold(0, |shared, step| step.gcd(&shared)).max(1);
        let terms = pairs.iter().map(|pair| Term {
            n: pair.gap / spacing,
            value: pair.lesser,
        });
        Beatty::through(&terms.collect_vec()).map(move |lesser| Self {
            spacing,
            residue: first % spacing,
            lesser,
        })
    }

    fn has(self, pair: Pair) -> bool {
        pair.gap % self.spacing == self.residue
            && self.lesser.term(pair.gap / self.spacing) == Some(pair.lesser)
    }

    fn tree(self, data: &Data) -> Node {
        let pile = |place: usize| data.inputs[place].clone();
        let difference = Node::binary(Operator::Subtract, pile(0), pile(1));
        let gap = Node::call(Builtin::Abs, [difference.clone()]);
        let index = quotient(gap.clone(), self.spacing);
        let is_term = equal(PileFunction::Min.tree(), self.lesser.tree(index));
        if self.spacing == 1 {
            return is_term;
        }
        let dividend = if self.residue == 0 { difference } else { gap };
        let residue = Node::integer(self.residue);
        Node::and([equal(remainder(dividend, self.spacing), residue), is_term])
    }
}

/// What the sequence must be for one n.
struct Term {
    n: i64,
    value: i64,
}

/// The sequence ⌊(n + lead)·surd + offset / divisor⌋, with the surd's own divisor.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Beatty {
    surd: Surd,
    lead: i64,
    offset: i64,
}

impl Beatty {
    /// The simplest few that give all of `terms`. On few terms, one can pass for another.
    fn through(terms: &[Term]) -> impl Iterator<Item = Self> + use<> {
        let fewest_terms = |fit: &Self| match (fit.lead, fit.offset) {
            (0, 0) => FEWEST_TERMS,
            _ => FEWEST_SHIFTED_TERMS,
        };
        iproduct!(Surd::all(), LEADS)
            .filter(|_| terms.len() >= FEWEST_TERMS)
            .filter_map(|(surd, lead)| Self::with_best_offset(surd, lead, terms))
            .filter(|fit| terms.len() >= fewest_terms(fit))
            .sorted_by_key(|fit| fit.complexity())
            .take(MOST_FITS)
    }

    /// Each term leaves a few offsets open. A whole shift is the plainest of them.
    fn with_best_offset(surd: Surd, lead: i64, terms: &[Term]) -> Option<Self> {
        let mut least = i64::MIN;
        let mut most = i64::MAX;
        for term in terms {
            let numerator = surd.numerator(term.n + lead)?;
            let lowest = term
                .value
                .checked_mul(surd.divisor)?
                .checked_sub(numerator)?;
            least = least.max(lowest);
            most = most.min(lowest.checked_add(surd.divisor - 1)?);
            if least > most {
                return None;
            }
        }
        let whole_shift = (least..=most).find(|offset| offset % surd.divisor == 0);
        let offset = whole_shift.unwrap_or(least);
        Some(Self { surd, lead, offset })
    }

    /// A rough measure. The parts with the narrower ranges weigh more.
    fn complexity(self) -> i64 {
        let Surd {
            whole,
            root,
            divisor,
        } = self.surd;
        let of_offset = match self.offset {
            0 => 0,
            offset if offset % divisor == 0 => 8,
            _ => 16,
        };
        root + 3 * divisor + 2 * whole.abs() + 8 * self.lead.abs() + of_offset
    }

    /// Term `n`, unless that overflows.
    fn term(self, n: i64) -> Option<i64> {
        let numerator = self.surd.numerator(n + self.lead)?;
        Some(
            numerator
                .checked_add(self.offset)?
                .div_euclid(self.surd.divisor),
        )
    }

    /// The same as a formula: `(isqrt(root*n**2) + whole*n) // divisor + shift`.
    fn tree(self, n: Node) -> Node {
        let Self { surd, lead, offset } = self;
        let n = shifted(n, lead);
        let (shift, fraction) = offset.div_mod_floor(&surd.divisor);
        if surd == Surd::GOLDEN_RATIO && fraction == 0 {
            return shifted(Node::call(Builtin::FloorPhi, [n]), shift);
        }
        let irrational = if lead < 0 {
            // A square would lose the sign.
            Node::call(Builtin::FloorSqrt, [n.clone(), Node::integer(surd.root)])
        } else {
            let square = Node::binary(Operator::Power, n.clone(), Node::integer(2));
            Node::call(Builtin::Isqrt, [times(surd.root, square)])
        };
        let sum = match surd.whole {
            0 => irrational,
            whole @ ..0 => Node::binary(Operator::Subtract, irrational, times(-whole, n)),
            whole => Node::binary(Operator::Add, irrational, times(whole, n)),
        };
        shifted(quotient(shifted(sum, fraction), surd.divisor), shift)
    }
}

/// The quadratic irrational (whole + √root) / divisor.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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

    fn all() -> impl Iterator<Item = Self> {
        let roots = ROOTS.filter(|root| root.isqrt().pow(2) != *root);
        iproduct!(roots, DIVISORS, WHOLES).map(|(root, divisor, whole)| Self {
            whole,
            root,
            divisor,
        })
    }

    /// ⌊n·(whole + √root)⌋, unless that overflows.
    fn numerator(self, n: i64) -> Option<i64> {
        let size = n.checked_mul(n)?.checked_mul(self.root)?.isqrt();
        let irrational = if n < 0 { -size - 1 } else { size };
        Some(self.whole.checked_mul(n)? + irrational)
    }
}
