//! For each value, the parts that are likely to make a split of that value.
//!
//! A part a makes the value t with any partner of the value t ^ G(a). So the best parts
//! for t are those for which that value is frequent among the recent heaps.

use std::cmp::Reverse;

use itertools::Itertools;

use super::history::{History, Part};
use super::rare_heaps::RareHeaps;
use super::splits::Splits;

/// The largest part that can be a witness.
pub(super) const LAST_WITNESS: usize = 60_000;
/// The most witnesses for one value.
const MOST_WITNESSES: usize = 512;
/// The most witnesses that have the same value. In a nearly periodic stretch, such parts
/// serve the same heaps, so a few of each value do best.
const PARTS_PER_VALUE: usize = 24;
/// The most heaps that count as recent.
const RECENT: usize = 1 << 15;

/// The witnesses for each value, best first.
pub(super) fn choose(
    values: &[u16],
    splits: &Splits,
    history: &History,
    rare: &RareHeaps,
) -> Vec<Vec<Part>> {
    let partner_values = by_recent_frequency(values, history);
    let parts = first_parts_by_value(values, splits, history);
    // If parity counts, a rare part only serves the heaps that are decided already.
    let is_useful = |part: &&Part| {
        !(rare.uses_parity() && rare.space.is_rare(part.heap as usize, part.value as usize))
    };
    let witnesses = |value: usize| {
        if rare.decides(value, 0) && rare.decides(value, 1) {
            return Vec::new();
        }
        let likely = partner_values
            .iter()
            .flat_map(|partner| &parts[value ^ partner]);
        likely
            .filter(is_useful)
            .take(MOST_WITNESSES)
            .copied()
            .collect()
    };
    // The values may grow somewhat before the witnesses are chosen again.
    let foreseen = history.largest() * 5 / 4 + 8;
    (0..history.rows().min(foreseen)).map(witnesses).collect()
}

/// The values of the recent heaps, the most frequent first.
fn by_recent_frequency(values: &[u16], history: &History) -> Vec<usize> {
    let recent = RECENT.min(values.len() / 2);
    let mut counts = vec![0usize; history.rows()];
    for &value in &values[values.len() - recent..] {
        counts[usize::from(value)] += 1;
    }
    let mut occurring = counts.iter().positions(|&count| count > 0).collect_vec();
    occurring.sort_by_key(|&value| Reverse(counts[value]));
    occurring
}

/// For each value, the first few parts that have it.
fn first_parts_by_value(values: &[u16], splits: &Splits, history: &History) -> Vec<Vec<Part>> {
    // A witness stays below half of every sum to come, so it never equals its partner.
    let below_half = (values.len() - splits.most_taken() - 1) / 2;
    let last_part = history.window().min(LAST_WITNESS).min(below_half);
    let mut by_value = vec![Vec::new(); history.rows()];
    for (heap, &value) in (1..).zip(&values[1..=last_part]) {
        let parts = &mut by_value[usize::from(value)];
        if parts.len() < PARTS_PER_VALUE {
            let value = value.into();
            parts.push(Part { heap, value });
        }
    }
    by_value
}
