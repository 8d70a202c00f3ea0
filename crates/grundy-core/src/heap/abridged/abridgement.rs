//! The values that an abridged run holds, and all that it gathers from those that pass.

use rayon::ThreadPool;

use super::marks::Marks;
use super::preperiod::Past;
use super::survey::Survey;
use crate::heap::Values;
use crate::heap::kernel::{Settled, Undecided};
use crate::heap::period::Period;
use crate::{Context, Result};

pub(super) struct Abridgement<'a> {
    pub kernel: Settled,
    pub survey: Survey,
    /// The first `reach` heaps, and the last ones.
    values: &'a mut Values,
    reach: usize,
    /// The heaps between those.
    dropped: usize,
    marks: Marks,
}

impl<'a> Abridgement<'a> {
    /// From `values`, which are still whole.
    pub(super) fn new(
        kernel: Settled,
        values: &'a mut Values,
        reach: usize,
        pool: &ThreadPool,
    ) -> Self {
        let mut survey = Survey::default();
        survey.add(values, 0, pool);
        Self {
            marks: Marks::new(kernel.span(), reach),
            kernel,
            survey,
            values,
            reach,
            dropped: 0,
        }
    }

    /// The number of heaps that have been valued.
    pub(super) fn heaps(&self) -> usize {
        self.dropped + self.values.len()
    }

    /// Values up to `most` more heaps.
    pub(super) fn advance(&mut self, most: usize, pool: &ThreadPool) -> Result<(), Undecided> {
        // Abridging copies the last `reach` values, so it is put off until it frees as many.
        let needless = self.values.len() - 2 * self.reach;
        if needless >= self.reach {
            self.dropped += self.kernel.abridge(self.values);
        }
        let first = self.values.len();
        let len = first + most.min(self.reach);
        self.kernel.extend(self.values, len, pool)?;
        self.survey.add(self.values, first, pool);
        Ok(())
    }

    /// The period, if the new heaps show one. Until they do, this must follow each advance.
    pub(super) fn period(&mut self, context: &Context) -> Result<Option<Period>> {
        let Some(recurrence) = self.marks.watch(self.values, self.dropped) else {
            return Ok(None);
        };
        let past = Past {
            kernel: &self.kernel,
            values: self.values,
            marks: self.marks.all(),
        };
        past.period(recurrence, context).map(Some)
    }
}
