//! Where a period begins, once a mark has occurred again.
//!
//! That is after the start of the mark before it. From there two readers go through the values
//! once more, one period apart.

use std::collections::VecDeque;

use super::marks::{Mark, Recurrence};
use crate::heap::Values;
use crate::heap::kernel::{Replay, Settled};
use crate::heap::period::Period;
use crate::{Context, Result};

/// The values that are compared at a time.
const CHUNK: usize = 1 << 16;

/// What is left of the values of an abridged run.
#[derive(Clone, Copy)]
pub(super) struct Past<'a> {
    pub kernel: &'a Settled,
    /// No value has been dropped before the end of the first mark.
    pub values: &'a Values,
    pub marks: &'a [Mark],
}

impl Past<'_> {
    pub(super) fn period(self, recurrence: Recurrence, context: &Context) -> Result<Period> {
        let Recurrence { mark, period } = recurrence;
        let first = self.marks[..mark].last().map_or(0, Mark::start);
        let end = self.marks[mark].start();
        let mut earlier = self.read_from(first, context)?;
        let mut later = self.read_from(first + period, context)?;
        let progress = context.watcher.stage("heaps", Some((end - first) as u64));
        let mut preperiod = first;
        for start in (first..end).step_by(CHUNK) {
            let count = CHUNK.min(end - start);
            let (one, other) = context
                .pool()?
                .join(|| earlier.take(count), || later.take(count));
            // Unlike the search, this comparison is vectorised.
            if one != other {
                let last_mismatch = (0..count).rfind(|&place| one[place] != other[place]);
                preperiod = last_mismatch.map_or(preperiod, |place| start + place + 1);
            }
            progress.reach((start + count - first) as u64);
            context.poll()?;
        }
        Ok(Period {
            preperiod: preperiod as u64,
            period: period as u64,
            saltus: 0,
        })
    }

    fn read_from(self, heap: usize, context: &Context) -> Result<Reader> {
        let nearest = self.marks.iter().rfind(|mark| mark.start() <= heap);
        let mark = nearest.unwrap_or(&self.marks[0]);
        let before_it = (heap..mark.start()).map(|heap| self.values.get(heap) as u16);
        let mut reader = Reader {
            ready: before_it.chain(mark.values.iter().copied()).collect(),
            replay: self.kernel.replay(self.values, &mark.values, mark.end),
        };
        for start in (mark.start()..heap).step_by(CHUNK) {
            reader.take(CHUNK.min(heap - start));
            context.poll()?;
        }
        Ok(reader)
    }
}

struct Reader {
    ready: VecDeque<u16>,
    /// It gives the values after those that are ready.
    replay: Replay,
}

impl Reader {
    fn take(&mut self, count: usize) -> Vec<u16> {
        while self.ready.len() < count {
            self.ready.extend(self.replay.next_values());
        }
        self.ready.drain(..count).collect()
    }
}
