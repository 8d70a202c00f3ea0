//! Spaces whose rows are sums of independent heaps, from the values of single heaps.

use grundy_core::counting::sums_by_value;
use grundy_core::{Context, Goal, Result};
use itertools::Itertools;

use crate::kinds::{Grid, numbers_of};
use crate::solver::{Tally, Valuer};

/// `value` gives that of one heap.
pub(crate) fn valuer(value: impl Fn(u64) -> u64 + Send + Sync + 'static) -> Valuer {
    Box::new(move |block, _pace| {
        let mut values = vec![0; block[0].len()];
        for column in numbers_of(block) {
            for (sum, &heap) in values.iter_mut().zip(column) {
                *sum ^= value(heap as u64) as i64;
            }
        }
        Ok(values)
    })
}

/// Whether the rows of `grid` are all the multisets of several heaps from one range.
pub(crate) fn can_count(grid: &Grid) -> bool {
    /// Each heap is visited, even where a period gives its value.
    const MOST_SIZES: u64 = 10_000_000_000;
    grid.width() > 1
        && grid.high[0] - grid.low[0] < MOST_SIZES
        && grid.low.iter().all_equal()
        && grid.high.iter().all_equal()
}

/// The tallies of a grid that [can be counted](can_count).
pub(crate) fn tallies(
    grid: &Grid,
    goal: Goal,
    value: impl Fn(u64) -> u64,
    context: &Context,
) -> Result<Vec<Tally>> {
    let mut histogram = Vec::new();
    for heap in grid.low[0]..=grid.high[0] {
        context.spend(1)?;
        let value = value(heap) as usize;
        histogram.resize(histogram.len().max(value + 1), 0);
        histogram[value] += 1;
    }
    let counts = sums_by_value(histogram, grid.width(), context)?;
    Ok(Tally::of_each_value(counts, goal))
}
