//! The limits on the work and the memory of one evaluation.

use grundy_core::{Context, Error, Holding, words};

use crate::source::{Blame, Fault, Faulty, Span};
use crate::value::Value;

/// The most items that one evaluation may loop over or list.
pub(crate) const MAX_STEPS: u64 = 10_000_000;

/// A shorter list is not worth counting against the memory limit.
pub(super) const LONG_LIST: u64 = 1024;

/// A list is built in a vector and then copied, so for a moment each item is held twice.
const BYTES_PER_ITEM: u64 = 2 * size_of::<Value>() as u64;

/// What one evaluation has used so far.
pub(crate) struct Budget<'a> {
    steps: u64,
    /// The memory of the long lists that may still be alive.
    pub lists: Holding<'a>,
    context: &'a Context,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(context: &'a Context) -> Self {
        Self {
            steps: 0,
            lists: Holding::new(context),
            context,
        }
    }

    /// Starts on another row.
    #[inline]
    pub(super) fn reset(&mut self) {
        self.steps = 0;
        self.lists.shrink_to(0);
    }

    /// Counts steps toward the limit for one position, and charges the run for them.
    #[inline]
    pub(super) fn spend(&mut self, steps: u64, span: Span) -> Faulty<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS {
            return Err(too_many_items(span));
        }
        self.charge(steps, span)
    }

    /// Charges the run for steps that do not count toward the limit for one position.
    #[inline]
    pub(crate) fn charge(&self, steps: u64, span: Span) -> Faulty<()> {
        self.context.spend(steps).blame(span)
    }

    /// Makes sure that this many more items fit in memory.
    #[inline]
    pub(super) fn make_room(&mut self, items: u64, span: Span) -> Faulty<()> {
        if items < LONG_LIST {
            return Ok(());
        }
        let bytes = items * BYTES_PER_ITEM;
        self.lists
            .grow(bytes, "holding such long lists")
            .blame(span)
    }
}

/// The items within `value` that were too few to be counted against the memory limit.
pub(super) fn uncounted_items(value: &Value) -> u64 {
    match value {
        Value::List(items) | Value::Set(items) if (items.len() as u64) < LONG_LIST => {
            items.iter().map(|item| 1 + uncounted_items(item)).sum()
        }
        _ => 0,
    }
}

#[cold]
pub(super) fn too_many_items(span: Span) -> Fault {
    let limit = words::grouped(MAX_STEPS);
    span.blame(Error::limit(format!(
        "this goes through more than {limit} items, the limit for one position"
    )))
}
