//! The values of all partitions up to some total, filled one total after another.

use grundy_core::mex::{insert, mex_of_bits};
use grundy_core::pace::{Pace, Trend};
use grundy_core::{Context, Play, Result};
use grundy_lang::rules::RuleFile;
use rayon::prelude::{IndexedParallelIterator, ParallelIterator, ParallelSliceMut};

use super::ranking::Ranking;
use super::stepper::{Programs, Stepper};

/// What a value is held in.
pub(super) type Entry = u16;

/// The partitions that a thread takes at a time.
const CHUNK: usize = 64;
/// Progress is reported after so many.
const BATCH: usize = 256 * CHUNK;

pub(super) struct Table {
    ranking: Ranking,
    values: Vec<Entry>,
}

/// Whether the values of some partitions were found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Filled {
    Whole,
    /// A move does not lower the total, or a value is too large for an entry.
    Declined,
}

/// The work on the partitions of one total.
struct Level<'a> {
    ranking: &'a Ranking,
    programs: &'a Programs<'a>,
    /// The values of all partitions of lesser totals.
    lower: &'a [Entry],
    total: u64,
    play: Play,
}

impl Table {
    /// None if the game does not suit a table.
    pub fn fill(
        rules: &RuleFile,
        greatest: u64,
        play: Play,
        context: &Context,
    ) -> Result<Option<Self>> {
        let ranking = Ranking::new(greatest);
        let programs = Programs::new(rules, greatest, context);
        let mut values = vec![0; ranking.len()];
        let progress = context
            .watcher
            .stage("partitions", Some(ranking.len() as u64));
        let mut pace = Pace::new(
            context,
            &"solving these partitions",
            ranking.len() as u64,
            Trend::Steady,
        );
        for total in 0..=greatest {
            let ranks = ranking.of_total(total);
            let (lower, own) = values[..ranks.end].split_at_mut(ranks.start);
            let level = Level {
                ranking: &ranking,
                programs: &programs,
                lower,
                total,
                play,
            };
            for (first, batch) in ranks.step_by(BATCH).zip(own.chunks_mut(BATCH)) {
                if level.fill_batch(first, batch, context)? == Filled::Declined {
                    return Ok(None);
                }
                let done = (first + batch.len()) as u64;
                progress.reach(done);
                pace.reach(done)?;
            }
        }
        Ok(Some(Self { ranking, values }))
    }

    pub fn value(&self, rows: &[u64]) -> Entry {
        self.values[self.ranking.rank(rows, rows.iter().sum())]
    }

    pub fn of_total(&self, total: u64) -> &[Entry] {
        &self.values[self.ranking.of_total(total)]
    }
}

impl Level<'_> {
    /// Fills the `values` from the rank `first` on. An error is that of the first partition to have one.
    fn fill_batch(&self, first: usize, values: &mut [Entry], context: &Context) -> Result<Filled> {
        if values.len() <= CHUNK {
            return self.fill(first, values);
        }
        let chunks = values.par_chunks_mut(CHUNK).enumerate();
        let fill = |(number, chunk)| self.fill(first + number * CHUNK, chunk);
        let ended = context.pool()?.install(|| {
            chunks
                .map(fill)
                .find_first(|filled| !matches!(filled, Ok(Filled::Whole)))
        });
        ended.unwrap_or(Ok(Filled::Whole))
    }

    fn fill(&self, first: usize, values: &mut [Entry]) -> Result<Filled> {
        let mut stepper = Stepper::default();
        let mut rows = Vec::new();
        let mut seen = Vec::new();
        for (rank, entry) in (first..).zip(values) {
            self.ranking.unrank(rank, self.total, &mut rows);
            let mut filled = Filled::Whole;
            seen.clear();
            stepper.for_each_option(self.programs, &rows, &mut |option| {
                let total = option
                    .iter()
                    .fold(0, |sum: u64, &row| sum.saturating_add(row));
                if total >= self.total {
                    filled = Filled::Declined;
                    return;
                }
                let value = usize::from(self.lower[self.ranking.rank(option, total)]);
                if seen.len() <= value / 64 {
                    seen.resize(value / 64 + 1, 0);
                }
                insert(&mut seen, value);
            })?;
            // In misère play, a player who cannot move has won.
            let value = if seen.is_empty() && self.play == Play::Misere {
                1
            } else {
                mex_of_bits(&seen)
            };
            match Entry::try_from(value) {
                Ok(value) if filled == Filled::Whole => *entry = value,
                _ => return Ok(Filled::Declined),
            }
        }
        Ok(Filled::Whole)
    }
}
