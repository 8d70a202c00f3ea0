//! Every position in turn, by a recurrence on sets of values.
//!
//! For a pile x beside the piles q, the *line* of q holds G(q + y) for the y met so far,
//! and the *reach* of (q, x) holds the values of q + x and of all that cutting x leads to.
//! Burning one more pile costs one more match, so cutting x reaches the line of q and the
//! reach of (q − e, x − 1) for each pile e. No set of burned piles is ever listed.

use rustc_hash::FxHashMap;

use super::exceptions::multisets;
use super::rule::nonempty_descending;
use crate::mex::{insert, mex_of_bits, unite};
use crate::pace::{Pace, Trend};
use crate::{Context, Result};

fn words(ceiling: &[u64]) -> f64 {
    (ceiling.len() as f64 * ceiling[0] as f64 / 64.0).floor() + 1.0
}

pub(super) fn memory(ceiling: &[u64]) -> f64 {
    let (count, max) = (ceiling.len(), ceiling[0]);
    let sets = multisets(count - 1, max) + multisets(count - 2, max) * (max as f64 + 1.0);
    8.0 * words(ceiling) * sets
}

pub(super) fn seconds(ceiling: &[u64]) -> f64 {
    let (count, max) = (ceiling.len() as f64, ceiling[0] as f64);
    let distinct = count * (max + 1.0) / (count + max);
    multisets(ceiling.len(), ceiling[0])
        * (distinct * distinct * (4.0 + words(ceiling)) + 3.0 * count)
        * 3e-9
}

/// The colexicographic ranks of an ascending position with one or two piles left out.
struct Ranks {
    /// What a pile of each size adds at each place: C(size + place, place + 1).
    terms: Vec<Vec<usize>>,
    /// `sums[s][i]`: the terms of the first i piles, each moved down by s places.
    sums: [Vec<usize>; 3],
}

impl Ranks {
    fn new(count: usize, max: usize) -> Self {
        let mut terms = vec![(0..=max + 1).collect::<Vec<usize>>()];
        for place in 1..count {
            let running = terms[place - 1].iter().scan(0, |sum, term| {
                *sum += term;
                Some(*sum)
            });
            terms.push(running.collect());
        }
        Self {
            terms,
            sums: std::array::from_fn(|_| vec![0; count + 1]),
        }
    }

    fn load(&mut self, piles: &[usize]) {
        for (shift, sums) in self.sums.iter_mut().enumerate() {
            for place in shift..piles.len() {
                sums[place + 1] = sums[place] + self.terms[place - shift][piles[place]];
            }
        }
    }

    fn without(&self, place: usize) -> usize {
        let [whole, once, _] = &self.sums;
        whole[place] + once[once.len() - 1] - once[place + 1]
    }

    fn without_both(&self, one: usize, other: usize) -> usize {
        let (low, high) = (one.min(other), one.max(other));
        let [whole, once, twice] = &self.sums;
        whole[low] + once[high] - once[low + 1] + twice[twice.len() - 1] - twice[high + 1]
    }
}

/// The exceptions among three or more piles, each up to the largest of `ceiling`.
pub(super) fn exceptions(
    ceiling: &[u64],
    work: &str,
    context: &Context,
) -> Result<FxHashMap<Vec<u64>, u64>> {
    let (count, max, width) = (ceiling.len(), ceiling[0] as usize, words(ceiling) as usize);
    let mut ranks = Ranks::new(count, max);
    let mut lines = vec![0u64; ranks.terms[count - 2][max + 1] * width];
    // Only a q with an empty pile is ever the result of burning.
    let mut reaches = vec![0u64; ranks.terms[count - 3][max + 1] * (max + 1) * width];
    let reach_at = |rank: usize, pile: usize| (rank * (max + 1) + pile) * width;
    let total = ranks.terms[count - 1][max + 1] as u64;
    let progress = context.watcher.stage("positions", Some(total));
    let mut pace = Pace::new(context, &work, total, Trend::Steady);
    let mut found = FxHashMap::default();
    let mut piles = vec![0; count];
    let mut distinct = Vec::new();
    let (mut all, mut cuts) = (vec![0; width], vec![0; width * count]);
    for visited in 0u64.. {
        context.spend((count + width) as u64)?;
        if visited % 4096 == 0 {
            pace.reach(visited)?;
            progress.reach(visited);
        }
        ranks.load(&piles);
        distinct.clear();
        distinct.extend((0..count).filter(|&place| piles.get(place + 1) != Some(&piles[place])));
        all.fill(0);
        for (&place, cut) in distinct.iter().zip(cuts.chunks_mut(width)) {
            cut.copy_from_slice(&lines[ranks.without(place) * width..][..width]);
            if piles[place] == 0 {
                continue;
            }
            for &last in distinct.iter().filter(|&&last| piles[last] > 0) {
                let twin = place
                    .checked_sub(1)
                    .filter(|&before| piles[before] == piles[place]);
                if let Some(burned) = if last == place { twin } else { Some(last) } {
                    unite(
                        cut,
                        &reaches[reach_at(ranks.without_both(place, burned), piles[place] - 1)..],
                    );
                }
            }
            unite(&mut all, cut);
        }
        let value = mex_of_bits(&all);
        for (&place, cut) in distinct.iter().zip(cuts.chunks_mut(width)) {
            insert(&mut lines[ranks.without(place) * width..], value);
            if piles[0] == 0 && place > 0 {
                insert(cut, value);
                reaches[reach_at(ranks.without_both(0, place), piles[place])..][..width]
                    .copy_from_slice(cut);
            }
        }
        if value < piles.iter().sum() {
            let sizes: Vec<u64> = piles.iter().map(|&pile| pile as u64).collect();
            found.insert(nonempty_descending(&sizes), value as u64);
        }
        let Some(&place) = distinct.iter().find(|&&place| piles[place] < max) else {
            break;
        };
        piles[place] += 1;
        piles[..place].fill(0);
    }
    Ok(found)
}
