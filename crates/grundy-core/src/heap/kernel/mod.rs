//! The ways to compute the next values of a one-heap game, and the choice among them.

mod bitsets;
mod plain;
mod sliced;
mod taking;

use fearless_simd::Level;

use super::{HeapRule, Values};
use crate::{Context, Method, Result};

/// The [`Kernel::cost`] that counts as one step of the run's budget.
const COST_PER_STEP: f64 = 8.0;

pub(super) trait Kernel: Send + Sync {
    /// Computes values until there are at least `len`. On an error, the values so far are right.
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<()>;

    /// The work of the next heap, in operations weighted to take about a nanosecond each.
    ///
    /// It follows from the values alone, never from the clock or the threads.
    fn cost(&self, values: &Values) -> f64;

    /// The steps that the next heap takes from the run's budget.
    fn steps(&self, values: &Values) -> u64 {
        (self.cost(values) / COST_PER_STEP).ceil() as u64
    }

    /// The bytes that it needs beside `len` values, not counting a bounded working set.
    fn memory(&self, _values: &Values, _len: usize) -> f64 {
        0.0
    }
}

pub(super) fn choose(rule: &HeapRule, context: &Context) -> Box<dyn Kernel> {
    let level = if context.method == Method::Portable {
        Level::baseline()
    } else {
        context.instruction_set.0
    };
    match rule {
        _ if context.method == Method::Plain => Box::new(plain::Plain::new(rule)),
        HeapRule::Subtraction(_) | HeapRule::Infinite(_) => {
            Box::new(taking::Subtraction::new(rule))
        }
        HeapRule::AllBut(excluded) => Box::new(taking::AnyAmount::new(excluded, false)),
        HeapRule::Lasker => Box::new(taking::AnyAmount::new(&[], true)),
        HeapRule::Grundy => Box::new(sliced::Sliced::new(
            sliced::Splits::unequal(),
            plain::Plain::new(rule),
            level,
        )),
        HeapRule::Code(code) => {
            let general = bitsets::Bitsets::new(code);
            match sliced::Splits::of(code) {
                Some(splits) => Box::new(sliced::Sliced::new(splits, general, level)),
                None => Box::new(general),
            }
        }
    }
}
