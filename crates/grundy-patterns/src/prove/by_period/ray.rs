//! The value of a term on every turn at once, where it grows evenly.

use grundy_lang::syntax::{Builtin, Comparison, Operator};
use grundy_lang::term::{Shared, Term};

/// A longer shift leaves nothing of a heap.
const MOST_SHIFT: i128 = 63;
/// A larger mask would need more residues than can be gone through.
const MOST_MASK: i128 = u32::MAX as i128;

/// The number `start + slope·k` on each turn k ≥ 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ray {
    pub start: i128,
    pub slope: i128,
}

impl Ray {
    pub fn fixed(number: impl Into<i128>) -> Self {
        let start = number.into();
        Self { start, slope: 0 }
    }

    fn constant(self) -> Option<i128> {
        (self.slope == 0).then_some(self.start)
    }

    /// `operator` on the two starts, and on the two slopes.
    fn partwise(self, operator: Operator, other: Self) -> Option<Self> {
        Some(Self {
            start: operator.apply(self.start, other.start).ok()?,
            slope: operator.apply(self.slope, other.slope).ok()?,
        })
    }

    /// `operator` with `number`, on the start and on the slope.
    fn partwise_by(self, operator: Operator, number: i128) -> Option<Self> {
        let both = Self {
            start: number,
            slope: number,
        };
        self.partwise(operator, both)
    }

    /// A quotient or a remainder is a ray only if the divisor divides the slope.
    fn divided(self, operator: Operator, divisor: i128) -> Option<Self> {
        match self.slope.checked_rem(divisor)? {
            0 => self.partwise_by(operator, divisor),
            _ => None,
        }
    }

    /// `operator` on each turn, if the result is a ray.
    fn apply(self, operator: Operator, other: Self) -> Option<Self> {
        match (operator, self.constant(), other.constant()) {
            (_, Some(left), Some(right)) => operator.apply(left, right).ok().map(Self::fixed),
            (Operator::Add | Operator::Subtract, _, _) => self.partwise(operator, other),
            (Operator::Multiply, Some(factor), _) => other.partwise_by(operator, factor),
            (Operator::Multiply, _, Some(factor)) => self.partwise_by(operator, factor),
            (Operator::Divide | Operator::Remainder, _, Some(by)) => self.divided(operator, by),
            (Operator::ShiftRight, _, Some(by @ 0..=MOST_SHIFT)) => {
                self.divided(Operator::Divide, 1 << by)
            }
            // A mask of the lowest bits takes a remainder.
            (Operator::And, _, Some(mask @ 0..=MOST_MASK)) if (mask + 1).count_ones() == 1 => {
                self.divided(Operator::Remainder, mask + 1)
            }
            _ => None,
        }
    }

    /// The comparison's truth, if it is the same on every turn.
    fn compare(self, comparison: Comparison, other: Self) -> Option<bool> {
        let gap = self.partwise(Operator::Subtract, other)?;
        let at_first = gap.start.cmp(&0);
        let in_the_end = gap.slope.cmp(&0).then(at_first);
        let truth = comparison.admits(at_first);
        // A gap that starts at 0 has its final sign from the next turn on.
        let is_steady =
            at_first == in_the_end || (at_first.is_eq() && truth == comparison.admits(in_the_end));
        is_steady.then_some(truth)
    }
}

/// What each variable of a claim is on each turn.
#[derive(Clone, Copy)]
pub(super) struct Turns<'a>(pub &'a [Ray]);

impl Turns<'_> {
    /// The truth of `term`, if it is seen to be defined and the same on every turn.
    pub fn truth(self, term: &Term) -> Option<bool> {
        self.value(term)?
            .compare(Comparison::NotEqual, Ray::fixed(0))
    }

    /// None unless `term` is seen to be a ray.
    fn value(self, term: &Term) -> Option<Ray> {
        match term {
            Term::Int(number) => Some(Ray::fixed(*number)),
            Term::Variable(place) => Some(self.0[*place]),
            Term::Binary(operator, left, right) => {
                self.value(left)?.apply(*operator, self.value(right)?)
            }
            Term::Compare(comparison, left, right) => {
                let truth = self.value(left)?.compare(*comparison, self.value(right)?)?;
                Some(Ray::fixed(truth))
            }
            Term::All(items) => Some(Ray::fixed(!self.meets(false, items)?)),
            Term::Any(items) => Some(Ray::fixed(self.meets(true, items)?)),
            Term::If(condition, chosen, otherwise) => self.value(if self.truth(condition)? {
                chosen
            } else {
                otherwise
            }),
            Term::Ranked(rank, items) => self.ranked(*rank, items),
            Term::Call(Builtin::Int, number, _) => self.value(number),
            Term::Call(builtin, first, second) => {
                let result = builtin.on_numbers(self.constant(first)?, self.constant(second)?);
                result.ok().map(Ray::fixed)
            }
            Term::Pick(index, items) => {
                let index = usize::try_from(self.constant(index)?).ok()?;
                items.get(index).copied().map(Ray::fixed)
            }
        }
    }

    fn constant(self, term: &Term) -> Option<i128> {
        self.value(term)?.constant()
    }

    /// Whether some item has this truth. As in evaluation, those after it are not looked at.
    fn meets(self, truth: bool, items: &[Shared]) -> Option<bool> {
        for item in items {
            if self.truth(item)? == truth {
                return Some(true);
            }
        }
        Some(false)
    }

    fn ranked(self, rank: usize, items: &[Shared]) -> Option<Ray> {
        let rays = items.iter().map(|item| self.value(item));
        let mut rays: Vec<Ray> = rays.collect::<Option<_>>()?;
        rays.sort_by_key(|ray| (ray.start, ray.slope));
        // They stay in this order unless a lower one is steeper.
        rays.is_sorted_by_key(|ray| ray.slope).then(|| rays[rank])
    }
}
