//! Counting sums of heaps by their value.
//!
//! Fix a mask, and give a value the sign −1 if it has an odd number of the mask's bits. The sign of
//! a sum is then the product of those of its heaps. If a heaps have the sign 1 and b have −1, the
//! signs of all multisets of k heaps add up to the coefficient of z^k in (1 − z)^−a (1 + z)^−b.
//! A Walsh–Hadamard transform turns these sums for all masks into the counts for all values.

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use crate::mex::walsh_hadamard;
use crate::{Context, Result};

/// The bytes allowed for a count beside its digits, since the caller keeps it in a map.
const BYTES_PER_COUNT: f64 = 200.0;

/// For each value, the number of multisets of `heaps` heaps that have it.
///
/// `histogram` has the number of single heaps of each value.
pub fn sums_by_value(
    mut histogram: Vec<i64>,
    heaps: usize,
    context: &Context,
) -> Result<Vec<BigUint>> {
    let masks = histogram.len().next_power_of_two();
    let sizes: i64 = histogram.iter().sum();
    let digit_bytes = heaps as f64 * (sizes as f64).log2() / 4.0;
    context.need_memory(
        masks as f64 * (BYTES_PER_COUNT + digit_bytes),
        "counting so many sums",
    )?;

    histogram.resize(masks, 0);
    walsh_hadamard(&mut histogram);
    let mut known = FxHashMap::default();
    let mut signed = Vec::with_capacity(masks);
    for excess in histogram {
        context.spend(heaps as u64)?;
        let count = known
            .entry(excess)
            .or_insert_with(|| signed_count(sizes, excess, heaps));
        signed.push(count.clone());
    }
    walsh_hadamard(&mut signed);
    let count = |multiple: BigInt| multiple.into_parts().1 >> masks.ilog2();
    Ok(signed.into_iter().map(count).collect())
}

/// The coefficient of z^`heaps`, where a + b is `sizes` and a − b is `excess`.
///
/// The derivative of the series gives (k + 1) c(k + 1) = (a − b) c(k) + (a + b + k − 1) c(k − 1).
fn signed_count(sizes: i64, excess: i64, heaps: usize) -> BigInt {
    let mut previous = BigInt::ZERO;
    let mut current = BigInt::from(1);
    for k in 0..heaps as i64 {
        let next = (&current * excess + previous * (sizes + k - 1)) / (k + 1);
        previous = std::mem::replace(&mut current, next);
    }
    current
}
