//! The mex of every move's value.

use super::Kernel;
use crate::heap::{HeapRule, Values};
use crate::{Context, Result};

pub(super) struct Plain {
    rule: HeapRule,
    /// For each value, 1 + the last heap that had it as an option.
    seen: Vec<usize>,
    /// The moves of the last heap.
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
        let rule = match &self.rule {
            HeapRule::Infinite(set) => &HeapRule::Subtraction(set.up_to(len as u64, context)?),
            rule => rule,
        };
        for heap in values.len()..len {
            self.moves = 0;
            rule.for_each_move(heap as u64, context, &mut |left| {
                self.moves += 1;
                let value = left
                    .iter()
                    .fold(0, |sum, &part| sum ^ values.get(part as usize));
                if value >= self.seen.len() {
                    self.seen.resize(2 * value + 1, 0);
                }
                self.seen[value] = heap + 1;
                context.spend(1)
            })?;
            context.spend(1)?;
            values.push(
                self.seen
                    .iter()
                    .take_while(|&&last| last == heap + 1)
                    .count(),
            );
        }
        Ok(())
    }

    fn cost(&self, _values: &Values) -> f64 {
        10.0 + 4.0 * self.moves as f64
    }
}
