//! The partitions of a number whose parts are within bounds, from the greatest to the least.

use grundy_core::{Error, Result, Setting, message};
use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::bounds::Span;

/// Counting takes no more additions than this, which is about a second.
const MOST_COUNTING_STEPS: u128 = 10_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Partitions {
    /// The sizes of a part, from 1 on.
    sizes: Span,
    /// The numbers of parts.
    parts: Span,
}

impl Partitions {
    /// As the bounds of piles say: with so many `piles`, of which some may be empty if `sizes` allows.
    pub fn new(sizes: Span, piles: Option<u64>) -> Self {
        Self {
            sizes: Span {
                low: sizes.low.max(1),
                high: sizes.high,
            },
            parts: Span {
                low: piles.filter(|_| sizes.low > 0).unwrap_or(0),
                high: piles.unwrap_or(u64::MAX),
            },
        }
    }

    pub fn least_total(self) -> u64 {
        self.sizes.low.saturating_mul(self.parts.low)
    }

    pub fn greatest_total(self) -> u64 {
        self.sizes.high.saturating_mul(self.parts.high)
    }

    /// Whether it has every partition of each total up to `total`.
    pub fn has_all_up_to(self, total: u64) -> bool {
        self.sizes.low == 1 && self.parts.low == 0 && self.sizes.high.min(self.parts.high) >= total
    }

    /// Whether `rest` can be made of further parts of at most `largest`, after so many `earlier` ones.
    fn can_finish(self, rest: u64, largest: u64, earlier: usize) -> bool {
        let Some(most) = self.parts.high.checked_sub(earlier as u64) else {
            return false;
        };
        let fewest = self.parts.low.saturating_sub(earlier as u64);
        fewest.max(rest.div_ceil(largest)) <= most.min(rest / self.sizes.low)
    }

    /// The greatest next part, of at most `largest`, from which the partition can be finished.
    fn next_part(self, rest: u64, largest: u64, earlier: usize) -> Option<u64> {
        let room = self
            .parts
            .high
            .checked_sub(earlier as u64)
            .filter(|&room| room > 0)?;
        let least = self.sizes.low.max(rest.div_ceil(room));
        (least..=largest.min(rest)).rfind(|&part| self.can_finish(rest - part, part, earlier + 1))
    }

    /// Adds the greatest parts that make up `rest`, which must be possible.
    fn finish(self, rows: &mut Vec<u64>, mut rest: u64) {
        while let Some(part) =
            self.next_part(rest, *rows.last().unwrap_or(&self.sizes.high), rows.len())
        {
            rows.push(part);
            rest -= part;
        }
    }

    pub fn first(self, total: u64) -> Option<Vec<u64>> {
        let mut rows = Vec::new();
        self.finish(&mut rows, total);
        (rows.iter().sum::<u64>() == total && rows.len() as u64 >= self.parts.low).then_some(rows)
    }

    /// Moves on to the next partition of the same total. Says false if there is none.
    pub fn advance(self, rows: &mut Vec<u64>) -> bool {
        let mut rest = 0;
        while let Some(last) = rows.pop() {
            rest += last;
            if last > self.sizes.low
                && let Some(part) = self.next_part(rest, last - 1, rows.len())
            {
                rows.push(part);
                self.finish(rows, rest - part);
                return true;
            }
        }
        false
    }

    /// How many it has of all these `totals`.
    pub fn count(self, totals: Span) -> Result<BigUint> {
        let Span { low, high } = self.sizes;
        let counts = if self.parts.high == u64::MAX {
            let sizes = low..=high.min(totals.high);
            let mut counts = series(totals.high, high.min(totals.high).saturating_sub(low) + 1)?;
            sizes.for_each(|size| allow_any_number(&mut counts, size as usize));
            counts
        } else {
            // With the least size taken off each part, they are any that fit in a box.
            let least = if self.parts.low > 0 { low } else { 0 };
            let taken = least.saturating_mul(self.parts.high);
            let Some(rest) = totals.high.checked_sub(taken) else {
                return Ok(BigUint::zero());
            };
            let counts = in_a_box(self.parts.high, high - least, rest)?;
            return Ok(counts[totals.low.saturating_sub(taken) as usize..]
                .iter()
                .sum());
        };
        Ok(counts[totals.low as usize..].iter().sum())
    }
}

/// The power series 1, up to the power `last`. Fails if so many `passes` over it would take long.
pub(super) fn series(last: u64, passes: u64) -> Result<Vec<BigUint>> {
    if u128::from(last) * u128::from(passes.max(1)) > MOST_COUNTING_STEPS {
        return Err(Error::limit(message![
            "these totals are too large even to count their rows; lower ",
            Setting::Sum,
            " or ",
            Setting::Max
        ]));
    }
    let mut counts = vec![BigUint::zero(); last as usize + 1];
    counts[0] = BigUint::one();
    Ok(counts)
}

/// Divides a power series by 1 − x^`size`.
pub(super) fn allow_any_number(counts: &mut [BigUint], size: usize) {
    for total in size..counts.len() {
        let (lower, upper) = counts.split_at_mut(total);
        upper[0] += &lower[total - size];
    }
}

/// Multiplies a power series by 1 − x^`size`. No term may become negative.
pub(super) fn take_away(counts: &mut [BigUint], size: u64) {
    let size = usize::try_from(size).unwrap_or(usize::MAX);
    for total in (size..counts.len()).rev() {
        let (lower, upper) = counts.split_at_mut(total);
        upper[0] -= &lower[total - size];
    }
}

/// By total, up to `last`, the partitions with at most so many rows and columns: a Gaussian binomial.
pub(super) fn in_a_box(rows: u64, columns: u64, last: u64) -> Result<Vec<BigUint>> {
    let shorter = rows.min(columns).min(last);
    let longer = rows.max(columns);
    let mut counts = series(last, 2 * shorter)?;
    for side in 1..=shorter {
        allow_any_number(&mut counts, side as usize);
        take_away(&mut counts, longer.saturating_add(side));
    }
    Ok(counts)
}
