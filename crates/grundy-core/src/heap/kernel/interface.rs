//! What every kernel provides.

use crate::heap::Values;
use crate::{Context, Result};

/// The [`Kernel::cost`] that counts as one [step](Context::spend).
const COST_PER_STEP: f64 = 8.0;

/// One way to compute the values of one game. It may keep whatever speeds up later heaps.
pub(in crate::heap) trait Kernel: Send + Sync {
    /// Computes values until there are at least `len`. On an error, the values so far are right.
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<()>;

    /// The work of the next heap, in operations weighted to take about a nanosecond each.
    ///
    /// It follows from the values alone, never from the clock or the threads. The search
    /// for a period has a fixed amount of this work. So a change to any kernel's `…_COST`
    /// constants moves the heap at which that search gives up.
    fn cost(&self, values: &Values) -> f64;

    /// The [steps](Context::spend) that the next heap takes.
    fn steps(&self, values: &Values) -> u64 {
        (self.cost(values) / COST_PER_STEP).ceil() as u64
    }

    /// How many values in a row decide the next unless it is rare, if it knows of rare heaps.
    fn span(&self) -> Option<usize> {
        None
    }

    /// The bytes that it needs beside `len` values, not counting a bounded working set.
    fn memory(&self, _values: &Values, _len: usize) -> f64 {
        0.0
    }
}
