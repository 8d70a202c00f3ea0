//! The values of positions of few piles, from families that are proved for piles of every size.
//!
//! `scripts/findings` writes `families.csv` and proves it, and so does the test below.

use std::sync::LazyLock;

use grundy_core::matchnim::{Family, value_by};
use itertools::Itertools;

/// The families are all the exceptions with at most this many piles.
const PILES: usize = 9;

static FAMILIES: LazyLock<Vec<Family>> = LazyLock::new(|| {
    let rows = include_str!("families.csv").lines().skip(1);
    rows.map(family).collect()
});

fn family(row: &str) -> Family {
    let number = |cell: &str| cell.parse().expect("the shipped file holds numbers");
    Family::from_row(&row.split(',').map(number).collect_vec())
}

/// The value of the non-empty, descending `piles`, unless they are too many or it is past 2^63.
pub(super) fn value(piles: &[u64]) -> Option<u64> {
    (piles.len() <= PILES).then(|| value_by(&FAMILIES, piles))?
}

#[cfg(test)]
mod tests {
    use grundy_core::matchnim::Exceptions;
    use grundy_core::matchnim::proof::{Finding, decide};
    use grundy_core::{Context, Goal, Method};

    use super::*;

    #[test]
    fn the_shipped_families_are_proved() {
        let finding = decide(&FAMILIES, PILES, &Context::default()).unwrap();
        assert!(matches!(finding, Finding::Proved(_)), "{finding:?}");
    }

    /// The recurrence shares no reasoning with the listing, on which the proof rests.
    #[test]
    fn they_give_the_values_of_the_recurrence() {
        const MAX: u64 = 9;
        let context = Context::default().with_method(Method::Bitset);
        let exceptions = Exceptions::below(&[MAX; PILES], Goal::Values, &context).unwrap();
        for mut piles in (0..=MAX).rev().combinations_with_replacement(PILES) {
            piles.retain(|&pile| pile > 0);
            assert_eq!(value(&piles), Some(exceptions.value(&piles)), "{piles:?}");
        }
    }
}
