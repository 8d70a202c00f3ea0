//! The losing positions of many piles, from one byte for each multiset of fewer piles.
//!
//! For piles q, the byte holds the largest pile x beside them that cannot win by being cut.
//! Burning a pile e of q costs a match, so it follows from the bytes of each q − e, and from
//! the one x, if any, for which q + x loses. A position loses if no pile can win.

use rayon::prelude::{IndexedParallelIterator, ParallelIterator, ParallelSliceMut};
use rustc_hash::FxHashMap;

use super::exceptions::multisets;
use crate::pace::{Pace, Trend};
use crate::{Context, Result};

/// Set if that largest pile makes a losing position, which can then be reached with a match less.
const LOSES: u8 = 128;
const CHUNK: usize = 1 << 16;

fn largest_level(ceiling: &[u64]) -> f64 {
    if ceiling[0] < 120 {
        multisets(ceiling.len() - 1, ceiling[0] - 1)
    } else {
        f64::INFINITY
    }
}

pub(super) fn memory(ceiling: &[u64]) -> f64 {
    1.8 * largest_level(ceiling)
}

pub(super) fn seconds(ceiling: &[u64]) -> f64 {
    largest_level(ceiling) * ceiling.len() as f64 * 6e-9
}

/// Colexicographic ranks of ascending piles, each from 1 to a bound.
struct Ranks {
    /// What each size adds at each place.
    terms: Vec<Vec<usize>>,
}

impl Ranks {
    fn new(count: usize, max: usize) -> Self {
        let mut terms = vec![
            (0..=max + 1)
                .map(|size| size.saturating_sub(1))
                .collect::<Vec<usize>>(),
        ];
        for place in 1..count {
            terms.push(
                (0..=max + 1)
                    .map(|size| terms[place - 1][..=size].iter().sum())
                    .collect(),
            );
        }
        Self { terms }
    }

    /// The number of multisets of `count` piles below `size`.
    fn below(&self, count: usize, size: usize) -> usize {
        self.terms[count - 1][size]
    }

    fn unrank(&self, mut rank: usize, piles: &mut [usize]) {
        for (pile, terms) in piles.iter_mut().zip(&self.terms).rev() {
            *pile = terms.partition_point(|&term| term <= rank) - 1;
            rank -= terms[*pile];
        }
    }

    /// For each pile from the largest down, its size and the rank of the others.
    #[inline]
    fn without_each(&self, piles: &[usize]) -> impl Iterator<Item = (usize, usize)> {
        let last = piles.len() - 1;
        let mut rank: usize = piles[..last]
            .iter()
            .zip(&self.terms)
            .map(|(&pile, terms)| terms[pile])
            .sum();
        (0..=last).rev().map(move |place| {
            if place < last {
                rank += self.terms[place][piles[place + 1]] - self.terms[place][piles[place]];
            }
            (piles[place], rank)
        })
    }
}

/// The losing positions of up to as many piles as `ceiling`, each up to its largest, with the value 0.
pub(super) fn exceptions(
    ceiling: &[u64],
    work: &str,
    context: &Context,
) -> Result<FxHashMap<Vec<u64>, u64>> {
    let max = ceiling[0] as usize;
    let ranks = Ranks::new(ceiling.len(), max);
    let total = (1..ceiling.len())
        .map(|count| ranks.below(count, max + 1) as u64)
        .sum();
    let progress = context.watcher.stage("multisets", Some(total));
    let mut pace = Pace::new(context, &work, total, Trend::Steady);
    let (mut found, mut losing, mut done) = (FxHashMap::default(), Vec::<usize>::new(), 0);
    // No piles lose, so any one pile wins.
    let mut bytes = vec![LOSES];
    for count in 1..ceiling.len() {
        let fewer = std::mem::replace(&mut bytes, vec![0; ranks.below(count, max + 1)]);
        let fill = |(chunk, bytes): (usize, &mut [u8])| {
            let mut piles = vec![0; count];
            ranks.unrank(chunk * CHUNK, &mut piles);
            for byte in bytes {
                let reach = |rank: usize| {
                    if fewer[rank] >= LOSES {
                        fewer[rank] - LOSES
                    } else {
                        fewer[rank] + 1
                    }
                };
                *byte = ranks
                    .without_each(&piles)
                    .fold(LOSES - 2, |least, (_, rank)| least.min(reach(rank)));
                let rises = (0..count - 1)
                    .find(|&place| piles[place] < piles[place + 1])
                    .unwrap_or(count - 1);
                piles[rises] += 1;
                piles[..rises].fill(1);
            }
            context.poll()
        };
        context
            .pool()?
            .install(|| bytes.par_chunks_mut(CHUNK).enumerate().try_for_each(fill))?;
        drop(fewer);
        losing.drain(..).for_each(|rank| bytes[rank] = LOSES);
        // In this order, a position comes after all that cutting one pile leads to.
        let mut piles = vec![0; count + 1];
        for largest in 1..=max {
            for rank in ranks.below(count, largest)..ranks.below(count, largest + 1) {
                if rank % CHUNK == 0 {
                    context.poll()?;
                }
                if usize::from(bytes[rank] & !LOSES) < largest {
                    continue;
                }
                ranks.unrank(rank, &mut piles[..count]);
                for added in largest..=usize::from(bytes[rank] & !LOSES).min(max) {
                    piles[count] = added;
                    if ranks
                        .without_each(&piles)
                        .all(|(pile, others)| pile <= usize::from(bytes[others] & !LOSES))
                    {
                        ranks
                            .without_each(&piles)
                            .for_each(|(pile, others)| bytes[others] = pile as u8 | LOSES);
                        losing.push(rank + ranks.below(count + 1, added));
                        found.insert(piles.iter().rev().map(|&pile| pile as u64).collect(), 0);
                    }
                }
            }
            context.need_memory(
                (bytes.len() + found.len() * (80 + 8 * count)) as f64,
                "holding MatchNim's losing positions",
            )?;
            progress.reach(done + ranks.below(count, largest + 1) as u64);
        }
        done += bytes.len() as u64;
        pace.reach(done)?;
    }
    Ok(found)
}
