//! Exact counts of positions that are too many to list.

use std::ops::RangeInclusive;

use num_bigint::{BigInt, BigUint};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use crate::heap::Heaps;
use crate::pace::{Pace, Trend};
use crate::{Context, Result};

/// For each sum from 0, the multisets of `piles` sizes from 0 to `max`: the coefficients of a Gaussian binomial.
pub fn multisets_by_sum(piles: usize, max: usize, context: &Context) -> Result<Vec<BigUint>> {
    // A count has at most a pile's bits for each pile, and its caller keeps it in a map.
    let bytes_each = 200.0 + piles as f64 * (max as f64 + 1.0).log2() / 4.0;
    context.need_memory((piles * max) as f64 * bytes_each, "counting so many sums")?;
    let mut counts = vec![BigInt::ZERO; piles * max + 1];
    counts[0] = 1.into();
    for factor in 1..=piles {
        context.poll()?;
        for sum in (max + factor..counts.len()).rev() {
            let (lower, upper) = counts.split_at_mut(sum);
            upper[0] -= &lower[sum - max - factor];
        }
        for sum in factor..counts.len() {
            let (lower, upper) = counts.split_at_mut(sum);
            upper[0] += &lower[sum - factor];
        }
    }
    Ok(counts
        .into_iter()
        .map(|count| count.into_parts().1)
        .collect())
}

/// For each length, the strings of `+` and `-` with each value, where a run of `+` is one of `heaps`.
///
/// With a `-` appended, a string is a list of runs that each end in one. Signing a run by a
/// character of the xor group makes the count multiplicative, so each character has its own
/// recurrence, and a period of the values makes that short.
pub fn strings_by_value(
    heaps: &Heaps,
    lengths: RangeInclusive<usize>,
    context: &Context,
) -> Result<Vec<Vec<BigUint>>> {
    let longest = *lengths.end();
    let period = heaps
        .proof()
        .map(|proof| proof.period)
        .filter(|period| period.end() <= longest as u64);
    let (runs, turn) = period.map_or((longest + 1, usize::MAX), |period| {
        (period.end() as usize, period.period as usize)
    });
    let values: Vec<u64> = (0..runs as u64).map(|run| heaps.value(run)).collect();
    let size = (values.iter().max().map_or(0, |&value| value as usize) + 1).next_power_of_two();
    let (work, words) = ("counting such long strings", longest as f64 / 128.0 + 4.0);
    context.need_memory(
        (4 * size * lengths.clone().count() + context.threads() * runs) as f64 * 16.0 * words,
        work,
    )?;
    let signed = |character: usize| {
        let sign = |run: usize| {
            if (values[run] & character as u64)
                .count_ones()
                .is_multiple_of(2)
            {
                1i32
            } else {
                -1
            }
        };
        let weights = (0..runs).map(|run| (run, sign(run) - run.checked_sub(turn).map_or(0, sign)));
        let weights: Vec<(usize, i32)> = weights.filter(|(_, weight)| *weight != 0).collect();
        // The latest first; the last of them all is the empty list of runs.
        let mut sums = std::collections::VecDeque::from([BigInt::from(1)]);
        let mut kept = Vec::new();
        let rounds = size.div_ceil(context.threads()) as f64;
        let mut pace = Pace::new(context, &work, longest as u64, Trend::Rising).repeated(rounds);
        for length in 0..=longest {
            context.poll()?;
            pace.reach(length as u64)?;
            // Plus and minus are kept apart, since unsigned sums need no comparing.
            let mut parts = [BigUint::ZERO, BigUint::ZERO];
            let echo = (length >= turn).then(|| (turn - 1, 1));
            for (earlier, weight) in weights
                .iter()
                .copied()
                .chain(echo)
                .filter_map(|(run, weight)| Some((sums.get(run)?, weight)))
            {
                let negative = (weight < 0) != (earlier.sign() == num_bigint::Sign::Minus);
                (0..weight.abs()).for_each(|_| parts[usize::from(negative)] += earlier.magnitude());
            }
            let [plus, minus] = parts.map(BigInt::from);
            sums.push_front(plus - minus);
            sums.truncate(runs);
            kept.extend(lengths.contains(&length).then(|| sums[0].clone()));
        }
        Ok(kept)
    };
    let mut by_character: Vec<Vec<BigInt>> = context
        .pool()?
        .install(|| (0..size).into_par_iter().map(signed).collect::<Result<_>>())?;
    let by_value = |place: usize| {
        context.poll()?;
        let mut sums: Vec<BigInt> = by_character
            .iter_mut()
            .map(|sums| std::mem::take(&mut sums[place]))
            .collect();
        crate::mex::walsh_hadamard(&mut sums);
        Ok(sums
            .into_iter()
            .map(|sum| sum.into_parts().1 >> size.ilog2())
            .collect())
    };
    (0..lengths.count()).map(by_value).collect()
}
