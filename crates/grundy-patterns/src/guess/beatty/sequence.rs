//! The sequences that are tried, and which of them go through some terms.

use std::ops::RangeInclusive;

use grundy_lang::syntax::{Builtin, Node, Operator};
use itertools::{Itertools, iproduct};
use num_integer::Integer;

use crate::guess::shorthand::{quotient, shifted, times};

/// Fewer terms than this fit many surds by chance.
const FEWEST_TERMS: usize = 4;
/// Each point of [complexity](Beatty::complexity) is a choice, so this many need one more term.
const COMPLEXITY_PER_TERM: i64 = 6;

// The surds that are tried. Wythoff's game with a gap of a has (2 - a + √(a² + 4)) / 2, and that
// plus a, so these ranges reach a = 8.
const ROOTS: RangeInclusive<i64> = 2..=68;
const DIVISORS: RangeInclusive<i64> = 1..=6;
const WHOLES: RangeInclusive<i64> = -8..=12;
/// What may be added to n.
const LEADS: RangeInclusive<i64> = -3..=3;

/// What the sequence must be for one n.
pub(super) struct Term {
    pub n: i64,
    pub value: i64,
}

/// The sequence ⌊((n + lead)·(whole + √root) + offset) / (divisor·scale)⌋.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Beatty {
    surd: Surd,
    /// The surd is divided by this too.
    scale: i64,
    lead: i64,
    offset: i64,
}

impl Beatty {
    /// Those that give all of `terms`, and are simple enough for so few to tell.
    pub fn through(terms: &[Term], scale: i64) -> Vec<Self> {
        let Some(spare_terms) = terms.len().checked_sub(FEWEST_TERMS) else {
            return Vec::new();
        };
        iproduct!(Surd::all(), LEADS)
            .filter_map(|(surd, lead)| Self::with_best_offset(surd, scale, lead, terms))
            .filter(|fit| fit.complexity() <= COMPLEXITY_PER_TERM * (spare_terms as i64 + 1))
            .collect_vec()
    }

    /// Each term leaves a few offsets open. A whole shift is the plainest of them.
    fn with_best_offset(surd: Surd, scale: i64, lead: i64, terms: &[Term]) -> Option<Self> {
        let divisor = surd.divisor.checked_mul(scale)?;
        let mut least = i64::MIN;
        let mut most = i64::MAX;
        for term in terms {
            let numerator = surd.numerator(term.n + lead)?;
            let lowest = term.value.checked_mul(divisor)?.checked_sub(numerator)?;
            least = least.max(lowest);
            most = most.min(lowest.checked_add(divisor - 1)?);
            if least > most {
                return None;
            }
        }
        let whole_shift = Integer::next_multiple_of(&least, &divisor);
        let offset = if whole_shift <= most {
            whole_shift
        } else {
            least
        };
        Some(Self {
            surd,
            scale,
            lead,
            offset,
        })
    }

    fn divisor(self) -> i64 {
        self.surd.divisor * self.scale
    }

    /// A rough measure of how much was chosen.
    pub fn complexity(self) -> i64 {
        let of_offset = match self.offset {
            0 => 0,
            offset if offset % self.divisor() == 0 => 6,
            _ => 10,
        };
        let of_scale = if self.scale > 1 { 4 } else { 0 };
        self.surd.complexity() + 8 * self.lead.abs() + of_offset + of_scale
    }

    /// Term `n`, unless that overflows.
    pub fn term(self, n: i64) -> Option<i64> {
        let numerator = self.surd.numerator(n + self.lead)?;
        Some(
            numerator
                .checked_add(self.offset)?
                .div_euclid(self.divisor()),
        )
    }

    /// The same as a formula: `(isqrt(root*n**2) + whole*n) // divisor + shift`.
    pub fn tree(self, n: Node) -> Node {
        let Self {
            surd, lead, offset, ..
        } = self;
        let n = shifted(n, lead);
        let (shift, fraction) = offset.div_mod_floor(&self.divisor());
        if surd == Surd::GOLDEN_RATIO && self.scale == 1 && fraction == 0 {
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
        shifted(quotient(shifted(sum, fraction), self.divisor()), shift)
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

    /// The parts with the narrower ranges weigh more. The surds of Wythoff's games weigh least,
    /// since on a few terms many others pass for them.
    fn complexity(self) -> i64 {
        match self.wythoff_gap() {
            Some(gap) => gap.min(COMPLEXITY_PER_TERM),
            None => 8 + self.root + 3 * self.divisor + 2 * self.whole.abs(),
        }
    }

    /// The a for which it is (2 ± a + √(a² + 4)) / 2.
    fn wythoff_gap(self) -> Option<i64> {
        let doubling = (self.divisor <= 2).then(|| 2 / self.divisor)?;
        let gap = (doubling * self.whole - 2).abs();
        (doubling.pow(2) * self.root == gap.pow(2) + 4).then_some(gap)
    }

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
