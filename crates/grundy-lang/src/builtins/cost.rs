//! What a call will cost, so that it can be refused before it is made.

use grundy_core::Result;

use super::builtin::Builtin;
use super::range::Range;
use crate::arithmetic::binomial;
use crate::value::Value;

/// The subsets of this many items are past every limit, so a longer list counts as this long.
const LONGEST_FOR_SUBSETS: usize = 64;

impl Builtin {
    /// How many values it would list, where that can be far more than it is given. Otherwise 0.
    #[inline]
    pub(crate) fn listed_values(self, arguments: &[Value]) -> Result<i128> {
        Ok(match self {
            Self::Range => Range::new(arguments)?.len,
            Self::Divisors => Self::DivisorCount.on_numbers(arguments[0].int()?, 0)?,
            Self::Recurrence => {
                let terms = arguments[2].int()?;
                let weights = arguments[0].items()?.len() as i128;
                terms.saturating_mul(weights + 1).max(0)
            }
            Self::Subsets => {
                let items = arguments[0].items()?.len().min(LONGEST_FOR_SUBSETS);
                let subsets = 1i128 << items;
                // Each item is in half of the subsets.
                subsets + items as i128 * subsets / 2
            }
            Self::Combinations => {
                let size = arguments[1].int()?;
                let combinations = binomial(arguments[0].items()?.len() as i128, size)?;
                combinations.saturating_mul(size.saturating_add(1))
            }
            _ => 0,
        })
    }

    /// About how many values it makes for each item of its first argument.
    pub(crate) fn copies(self, arguments: usize) -> usize {
        match self {
            Self::Zip => arguments,
            Self::Enumerate | Self::Sorted => 2,
            Self::Set | Self::Reversed => 1,
            _ => 0,
        }
    }

    /// Whether its result holds each item that it is given many times over.
    pub(crate) fn repeats_items(self) -> bool {
        matches!(self, Self::Subsets | Self::Combinations)
    }
}
