//! The losing positions of many piles, from one byte for each multiset of fewer piles.
//!
//! The *limit* of the piles q is the largest pile beside them that cannot win by being cut.
//! A position loses if each of its piles is within the limit of the others.
//!
//! A winning cut either burns nothing, and then leaves the one x for which q + x loses, or
//! it burns some pile e of q. So the limit of q follows from that x and from the limits of
//! each q − e. The limits are found for one pile, then for two, and so on.

use rayon::prelude::{IndexedParallelIterator, ParallelIterator, ParallelSliceMut};

use super::ceiling::{Ceiling, Found};
use super::colex::{Colex, Removal, multisets};
use crate::pace::{Pace, Trend};
use crate::{Context, Result};

/// The bit of a byte that is set if q and its limit together lose. The other bits are the limit.
const LOSES: u8 = 128;
/// Limits are capped here, so that one more than a limit still fits beside [`LOSES`].
const GREATEST_LIMIT: u8 = LOSES - 2;
/// The largest pile that is attempted. It must stay below [`GREATEST_LIMIT`].
const MAX_SIZE: u64 = 119;
/// The multisets that a thread takes at a time, and that pass between two polls.
const CHUNK: usize = 1 << 16;

/// The bytes for each multiset of the last round, since the round before is held too.
const BYTES_PER_MULTISET: f64 = 1.8;
/// The bytes for a losing position, beside its piles.
const BYTES_PER_POSITION: usize = 80;
/// The time for each pile of each multiset of the last round.
const SECONDS_PER_PILE: f64 = 6e-9;

pub(super) fn memory(ceiling: &Ceiling) -> f64 {
    BYTES_PER_MULTISET * last_round(ceiling)
}

pub(super) fn seconds(ceiling: &Ceiling) -> f64 {
    last_round(ceiling) * ceiling.count() as f64 * SECONDS_PER_PILE
}

/// The number of multisets in the last round, which is by far the largest.
fn last_round(ceiling: &Ceiling) -> f64 {
    if ceiling.largest() > MAX_SIZE {
        return f64::INFINITY;
    }
    // No pile is empty, so there is one size less.
    multisets(ceiling.count() - 1, ceiling.largest() - 1)
}

/// The losing positions with up to as many piles as `ceiling`, each up to its largest.
pub(super) fn positions(ceiling: &Ceiling, work: &str, context: &Context) -> Result<Found> {
    let colex = Colex::new(ceiling.count(), 1..=ceiling.largest() as usize);
    let counts = 1..ceiling.count();
    let total = counts.clone().map(|count| colex.total(count) as u64).sum();
    let progress = context.watcher.stage("multisets", Some(total));
    let mut pace = Pace::new(context, &work, total, Trend::Steady);

    let mut found = Found::default();
    let mut round = Round::first(&colex);
    let mut done = 0;
    for count in counts {
        round = round.next(context)?;
        for largest in 1..=colex.max() {
            round.find_losing(largest, &mut found, context)?;
            let for_positions = found.len() * (BYTES_PER_POSITION + size_of::<u64>() * count);
            let held = round.bytes.len() + for_positions;
            context.need_memory(held as f64, "holding MatchNim's losing positions")?;
            progress.reach(done + colex.below(count, largest + 1) as u64);
        }
        done += round.bytes.len() as u64;
        pace.reach(done)?;
    }
    Ok(found)
}

#[inline]
fn limit(byte: u8) -> usize {
    (byte & !LOSES).into()
}

/// The limit of q + e as far as burning e sets it, given the byte of q.
///
/// Burning one more pile takes one more match. But a cut straight to a losing position
/// takes a match and burns nothing, so it has a burning to spare.
#[inline]
fn limit_by_burning(byte: u8) -> u8 {
    if byte >= LOSES {
        byte - LOSES
    } else {
        byte + 1
    }
}

/// The limits of all multisets of one number of piles.
struct Round<'a> {
    colex: &'a Colex,
    count: usize,
    /// The byte of each multiset, by its rank.
    bytes: Vec<u8>,
    /// The ranks of the losing positions with one pile more, as far as they are found.
    losing: Vec<usize>,
}

impl<'a> Round<'a> {
    /// The round for no piles. They lose, so any pile beside them wins.
    fn first(colex: &'a Colex) -> Self {
        Self {
            colex,
            count: 0,
            bytes: vec![LOSES],
            losing: Vec::new(),
        }
    }

    /// The round for one pile more. [`Self::find_losing`] has yet to lower its limits
    /// by the cuts that burn nothing.
    fn next(self, context: &Context) -> Result<Self> {
        let count = self.count + 1;
        let mut bytes = vec![0; self.colex.total(count)];
        let chunks = bytes.par_chunks_mut(CHUNK).enumerate();
        let fill = |(index, chunk)| {
            self.fill_next(index * CHUNK, chunk);
            context.poll()
        };
        context.pool()?.install(|| chunks.try_for_each(fill))?;
        // Beside piles that lose, any pile wins by being emptied.
        for rank in self.losing {
            bytes[rank] = LOSES;
        }
        Ok(Self {
            colex: self.colex,
            count,
            bytes,
            losing: Vec::new(),
        })
    }

    /// Fills a chunk of the next round, from `first_rank` on, with the limits that burning sets.
    fn fill_next(&self, first_rank: usize, chunk: &mut [u8]) {
        let mut piles = vec![0; self.count + 1];
        self.colex.unrank(first_rank, &mut piles);
        for byte in chunk {
            let burnings = self.colex.without_each(&piles);
            let limits = burnings.map(|burned| limit_by_burning(self.bytes[burned.others]));
            *byte = limits.fold(GREATEST_LIMIT, u8::min);
            self.colex.advance(&mut piles);
        }
    }

    /// Finds the losing positions that add a largest pile to a multiset whose own largest
    /// is `largest`.
    ///
    /// With `largest` ascending, a position comes after all that cutting one pile leads to.
    fn find_losing(&mut self, largest: usize, found: &mut Found, context: &Context) -> Result<()> {
        let Self { colex, count, .. } = *self;
        let mut piles = vec![0; count + 1];
        for rank in colex.below(count, largest)..colex.below(count, largest + 1) {
            if rank % CHUNK == 0 {
                context.poll()?;
            }
            let most_added = limit(self.bytes[rank]);
            if most_added < largest {
                continue;
            }
            colex.unrank(rank, &mut piles[..count]);
            for added in largest..=most_added.min(colex.max()) {
                piles[count] = added;
                if self.loses(&piles) {
                    self.record(&piles, rank + colex.term(count, added));
                    found.insert(piles.iter().rev().map(|&pile| pile as u64).collect(), 0);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn loses(&self, piles: &[usize]) -> bool {
        let mut cuts = self.colex.without_each(piles);
        cuts.all(|cut| cut.pile <= limit(self.bytes[cut.others]))
    }

    /// Notes that `piles` lose. So each of them is the limit of the others.
    fn record(&mut self, piles: &[usize], rank: usize) {
        for Removal { pile, others } in self.colex.without_each(piles) {
            self.bytes[others] = pile as u8 | LOSES;
        }
        self.losing.push(rank);
    }
}
