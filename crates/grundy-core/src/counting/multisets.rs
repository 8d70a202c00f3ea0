//! Counting unordered piles by their sum.

use num_bigint::{BigInt, BigUint};

use crate::{Context, Result};

/// The bytes allowed for a count beside its digits, since the caller keeps it in a map.
const BYTES_PER_COUNT: f64 = 200.0;
/// The bits of a count for each byte that is allowed: enough for two copies.
const BITS_PER_BYTE_ALLOWED: f64 = 4.0;

/// For each sum from 0, the number of multisets of `piles` sizes from 0 to `max`.
///
/// These are the coefficients of a Gaussian binomial: the product, over k from 1 to
/// `piles`, of (1 − q^(max + k)) / (1 − q^k).
pub fn multisets_by_sum(piles: usize, max: usize, context: &Context) -> Result<Vec<BigUint>> {
    let most_bits = piles as f64 * (max as f64 + 1.0).log2();
    let bytes_each = BYTES_PER_COUNT + most_bits / BITS_PER_BYTE_ALLOWED;
    context.need_memory((piles * max) as f64 * bytes_each, "counting so many sums")?;

    let mut counts = vec![BigInt::ZERO; piles * max + 1];
    counts[0] = 1.into();
    for k in 1..=piles {
        context.poll()?;
        multiply(&mut counts, max + k);
        divide(&mut counts, k);
    }
    Ok(counts
        .into_iter()
        .map(|count| count.into_parts().1)
        .collect())
}

/// Multiplies a power series by 1 − q^`power`.
fn multiply(series: &mut [BigInt], power: usize) {
    for place in (power..series.len()).rev() {
        let (lower, upper) = series.split_at_mut(place);
        upper[0] -= &lower[place - power];
    }
}

/// Divides a power series by 1 − q^`power`.
fn divide(series: &mut [BigInt], power: usize) {
    for place in power..series.len() {
        let (lower, upper) = series.split_at_mut(place);
        upper[0] += &lower[place - power];
    }
}
