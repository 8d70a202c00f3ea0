//! A streak of blocks that are guessed and verified, until a heap is rare.
//!
//! It is a pipeline. While one thread guesses a block, the others verify the block before it,
//! and try the distant parts for the block after it.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::{
    IndexedParallelIterator, IntoParallelIterator, ParallelIterator, ParallelSliceMut,
};

use super::super::census::Census;
use super::super::splits::Splits;
use super::super::workers::{Threads, Workers};
use super::guess::{Guesser, Start};
use super::planes::{PLANES_PER_WORD, Parts, Row, Word, Words};
use super::rhythm::Rhythm;
use super::space::{MOST_PLANES, Space};
use super::tape::{ROW, Tape};
use super::verify::{RareHeap, Verdict, Verifier};
use super::witnesses::Witnesses;
use crate::heap::Values;

/// The pieces of a block for each thread, so that one that is done early finds more to do.
const PIECES_PER_THREAD: usize = 4;

/// All that is kept from one streak to the next.
#[derive(Default)]
pub(in super::super) struct Sparse {
    /// What the rest is for.
    space: Option<Space>,
    tape: Tape,
    witnesses: Vec<Witnesses>,
    /// The planes that an earlier guess has called for.
    least_planes: usize,
}

/// Why a streak has ended early.
enum Break {
    Rare(RareHeap),
    /// The rank of the next heap is past the planes.
    Overflow,
}

impl Sparse {
    /// The memory that it needs, beside a bounded working set.
    pub(in super::super) fn bytes(census: &Census) -> f64 {
        (census.rare_heaps.last().unwrap_or(&0) * Tape::BYTES_PER_HEAP) as f64
    }

    /// Whether a guess has called for more planes than there can be.
    pub(in super::super) fn is_outgrown(&self, census: &Census) -> bool {
        self.space == census.space && self.least_planes > MOST_PLANES
    }

    /// Takes note that the recent heaps have moved up, since so many before them were `dropped`.
    pub(in super::super) fn renumber(&mut self, dropped: usize) {
        self.tape.renumber(dropped);
    }

    /// Appends the values of one streak in this `rhythm`. The census must have a space with planes for its values.
    pub(in super::super) fn append(
        &mut self,
        values: &mut Values,
        rhythm: Rhythm,
        splits: &Splits,
        census: &Census,
        level: Level,
    ) {
        if self.space != census.space {
            *self = Self {
                space: census.space,
                ..Self::default()
            };
        }
        let space = census.space.expect("the census has a space");
        let planes = census.planes().expect("the values have planes");
        let planes = planes.max(self.least_planes);
        let words = planes.div_ceil(PLANES_PER_WORD);
        self.witnesses.resize_with(words, Witnesses::default);

        let Rhythm {
            block,
            end,
            threads,
        } = rhythm;
        let last_rare = census.rare_heaps.last().copied().unwrap_or(0);
        let witness_reach = self
            .witnesses
            .iter()
            .map(Witnesses::reach)
            .fold(0, usize::max);
        let reach = last_rare.max(witness_reach) + splits.most_taken() + 2 * block;
        dispatch!(level, _ => self.tape.cover(values, reach, space));

        // The partners of a distant part are known two blocks ahead.
        let is_close = |&part: &usize| part + splits.least_taken() < 2 * block;
        let start = Start {
            values,
            splits,
            space,
            rare_heaps: &census.rare_heaps,
            close: census.rare_heaps.partition_point(is_close),
            tape: &self.tape,
            planes,
        };
        let distant = Parts::new(&census.rare_heaps[start.close..], values, space);
        let guesser = Guesser::new(&start);
        let mut streak = Streak {
            end,
            words: guesser.words(),
            kept: self,
            values,
            splits,
            space,
            planes,
            distant,
            block,
            reach,
            witness_reach,
            workers: Workers { level, threads },
        };
        match streak.run(guesser) {
            Ok(()) => {}
            Err(Break::Overflow) => self.least_planes = planes + 1,
            Err(Break::Rare(RareHeap { heap, value })) => {
                self.tape.truncate(heap);
                values.truncate(heap);
                values.push(value.into());
            }
        }
    }
}

struct Streak<'a> {
    kept: &'a mut Sparse,
    values: &'a mut Values,
    splits: &'a Splits,
    space: Space,
    planes: usize,
    /// The words of a set, as the guesser has them.
    words: usize,
    distant: Parts,
    /// The heaps in a block, which are whole rows.
    block: usize,
    /// How far back the tape must reach.
    reach: usize,
    /// The parts below this can be witnesses.
    witness_reach: usize,
    end: usize,
    workers: Workers,
}

impl Streak<'_> {
    /// On [`Break::Rare`], the values from that heap on are wrong.
    fn run(&mut self, mut guesser: Guesser) -> Result<(), Break> {
        let level = self.workers.level;
        let mut heaps = self.block_from(self.values.len());
        let mut sets = Vec::new();
        let mut next_sets = Vec::new();
        let mut own_ranks = Vec::new();
        let mut ranks = Vec::new();
        let mut last_ranks = Vec::new();
        self.try_distant_parts(heaps.clone(), &mut sets);
        while !heaps.is_empty() {
            let next_heaps = self.block_from(heaps.end);
            let threads = self.workers.threads;
            let mut guess = || {
                // Another core has read `ranks`. Taking its memory back is far quicker all at once.
                guesser.guess(level, &mut sets, &mut own_ranks);
                ranks.clone_from(&own_ranks);
            };
            let prepare =
                |streak: &Self| streak.try_distant_parts(next_heaps.clone(), &mut next_sets);
            match threads {
                Threads::One => self.take(&last_ranks, prepare).map(|()| guess())?,
                Threads::Pool => rayon::join(guess, || self.take(&last_ranks, prepare)).1?,
            }
            ranks.truncate(heaps.len());
            if ranks.len() < heaps.len() {
                return self.take(&ranks, |_| ()).and(Err(Break::Overflow));
            }
            std::mem::swap(&mut ranks, &mut last_ranks);
            std::mem::swap(&mut sets, &mut next_sets);
            heaps = next_heaps;
        }
        self.take(&last_ranks, |_| ())
    }

    fn block_from(&self, first: usize) -> Range<usize> {
        first..self.end.min(first + self.block)
    }

    /// Fills `sets`, which are empty, with what the distant parts give to the rows of `heaps`.
    fn try_distant_parts(&self, heaps: Range<usize>, sets: &mut Vec<Words>) {
        sets.resize(heaps.len().div_ceil(ROW) * self.words, [0; ROW]);
        if self.distant.is_empty() {
            return;
        }
        let try_row = |(row, sets): (usize, &mut [Words])| {
            let row = Row {
                tape: &self.kept.tape,
                parts: &self.distant,
                first_sum: heaps.start + row * ROW - self.splits.least_taken(),
            };
            for word in Word::all(self.planes) {
                dispatch!(self.workers.level, simd => row.add_to(simd, word, &mut sets[word.index]));
            }
        };
        match self.workers.threads {
            Threads::One => sets.chunks_mut(self.words).enumerate().for_each(try_row),
            Threads::Pool => sets
                .par_chunks_mut(self.words)
                .enumerate()
                .for_each(try_row),
        }
    }

    /// Appends the guessed `ranks` to the values, and verifies them.
    ///
    /// `prepare` is work that needs them on the tape. It is wasted if one of them is wrong.
    fn take(&mut self, ranks: &[u16], prepare: impl FnOnce(&Self) + Send) -> Result<(), Break> {
        if ranks.is_empty() {
            prepare(self);
            return Ok(());
        }
        let heaps = self.values.len()..self.values.len() + ranks.len();
        let (space, tape) = (self.space, &mut self.kept.tape);
        tape.shorten(self.reach);
        dispatch!(self.workers.level, simd => {
            self.values.extend(&space.common_values(heaps.start, ranks));
            let (rows, rest) = ranks.as_chunks();
            for row in rows {
                tape.push_row(simd, row);
            }
            // A short last row is tried whole, and its extra heaps are ignored.
            let mut last_row = [0; ROW];
            last_row[..rest.len()].copy_from_slice(rest);
            tape.push_row(simd, &last_row);
        });
        let verdict = match self.workers.threads {
            Threads::One => {
                let verdict = self.verify(heaps.clone());
                if verdict.first_rare.is_none() {
                    prepare(self);
                }
                verdict
            }
            Threads::Pool => rayon::join(|| self.verify(heaps.clone()), || prepare(self)).0,
        };
        self.kept.tape.truncate(heaps.end);

        // No witness may be a guess that is dropped.
        let end = self
            .witness_reach
            .min(self.splits.parts_of_all_later_sums(heaps.start));
        for (witnesses, tally) in self.kept.witnesses.iter_mut().zip(verdict.tallies) {
            witnesses.learn(tally, end, self.values, space);
        }
        verdict
            .first_rare
            .map_or(Ok(()), |rare| Err(Break::Rare(rare)))
    }

    fn verify(&self, heaps: Range<usize>) -> Verdict {
        let verifier = Verifier {
            values: self.values,
            tape: &self.kept.tape,
            splits: self.splits,
            space: self.space,
            planes: self.planes,
            witnesses: &self.kept.witnesses,
        };
        let verify = |heaps| dispatch!(self.workers.level, simd => verifier.verify(simd, heaps));
        if self.workers.threads == Threads::One {
            return verify(heaps);
        }
        let pieces = PIECES_PER_THREAD * rayon::current_num_threads();
        let piece = heaps.len().div_ceil(pieces).next_multiple_of(ROW);
        let starts = heaps.clone().into_par_iter().step_by(piece);
        let verdicts = starts.map(|start| verify(start..heaps.end.min(start + piece)));
        verdicts.reduce(Verdict::default, Verdict::merged)
    }
}
