//! The kernel that follows the definition: the mex of the values of all moves.

use super::interface::Kernel;
use crate::heap::{HeapRule, Values};
use crate::{Context, Result};

/// The [cost](Kernel::cost) of a heap, beside its moves.
const HEAP_COST: f64 = 10.0;
/// The cost of making one move and marking its value.
const MOVE_COST: f64 = 4.0;

pub(super) struct Plain {
    rule: HeapRule,
    /// For each value, 1 + the last heap that had it as an option. So it is never cleared.
    seen: Vec<usize>,
    /// How many moves the last heap had.
    moves: usize,
}

impl Plain {
    pub(super) fn new(rule: &HeapRule) -> Self {
        Self {
            rule: rule.clone(),
            seen: Vec::new(),
            moves: 0,
        }
    }
}

impl Kernel for Plain {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<()> {
        // An infinite set is listed once here, and not again for each heap.
        let rule = match &self.rule {
            HeapRule::Infinite(set) => &HeapRule::Subtraction(set.up_to(len as u64, context)?),
            rule => rule,
        };
        for heap in values.len()..len {
            let stamp = heap + 1;
            self.moves = 0;
            rule.for_each_move(heap as u64, context, &mut |left| {
                self.moves += 1;
                let value = left
                    .iter()
                    .fold(0, |sum, &part| sum ^ values.get(part as usize));
                if value >= self.seen.len() {
                    self.seen.resize(2 * value + 1, 0);
                }
                self.seen[value] = stamp;
                context.spend(1)
            })?;
            context.spend(1)?;
            let mex = self.seen.iter().take_while(|&&last| last == stamp).count();
            values.push(mex);
        }
        Ok(())
    }

    fn cost(&self, _values: &Values) -> f64 {
        HEAP_COST + MOVE_COST * self.moves as f64
    }
}
