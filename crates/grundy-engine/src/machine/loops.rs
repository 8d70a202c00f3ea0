//! The loops and conditions of a template.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use grundy_lang::rules::{Step, Template};
use grundy_lang::term::Shared;

use super::arithmetic::Number;
use super::code::Code;
use crate::algebra::Extent;

/// A loop that may be longer runs in stretches of this length, so that it reports in between.
const LONGEST_STRETCH: i64 = 1 << 16;

/// Writes what is done with the cells that a template leaves.
pub(crate) type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Code<'a>, &[Number]);

impl<'a> Code<'a> {
    /// Visits all that `template` leaves. A turn of its last loop counts as `weight` turns.
    pub fn for_each(
        &mut self,
        template: &Template,
        variables: &[Number],
        weight: i64,
        visit: Visit<'_, 'a>,
    ) {
        self.steps(template, 0, variables.to_vec(), weight, visit);
    }

    fn steps(
        &mut self,
        template: &Template,
        first: usize,
        mut variables: Vec<Number>,
        weight: i64,
        visit: Visit<'_, 'a>,
    ) {
        let after = self.new_block();
        for (place, step) in template.steps.iter().enumerate().skip(first) {
            let (start, stop) = match step {
                Step::Require(condition) => {
                    self.require(condition, &mut variables, after);
                    continue;
                }
                Step::Choose { start, stop } => (start, stop),
            };
            let start = self.value(start, &variables);
            let stop = self.value(stop, &variables);
            let has_turns = self
                .ins()
                .icmp(IntCC::SignedLessThan, start.word, stop.word);
            self.leave_unless(has_turns, after);
            let is_last = !template.steps[place + 1..].iter().any(Step::is_loop);
            let extent = Extent::of_counter(start.extent, stop.extent);
            self.count_in_stretches(
                start.word,
                stop.word,
                extent,
                if is_last { weight } else { 1 },
                |code, counter| {
                    variables.push(Number::new(counter, extent));
                    code.steps(template, place + 1, variables, weight, visit);
                },
            );
            return self.enter(after);
        }
        let value = |cell: &Shared| self.value(cell, &variables);
        let cells: Vec<Number> = template.cells.iter().map(value).collect();
        visit(self, &cells);
        self.enter(after);
    }

    /// A loop of at least one turn, which pays for its turns before it takes them.
    fn count_in_stretches(
        &mut self,
        start: Value,
        stop: Value,
        counter: Extent,
        weight: i64,
        body: impl FnOnce(&mut Self, Value),
    ) {
        let stretch = |code: &mut Self, start: Value, stop: Value| {
            let turns = code.ins().isub(stop, start);
            let cost = code.times(turns, weight);
            code.spend(cost);
            code.count_up(start, stop, body);
        };
        if counter.high.saturating_sub(counter.low) < LONGEST_STRETCH {
            return stretch(self, start, stop);
        }
        let next = self.variable(start);
        let again = self.new_block();
        self.enter(again);
        let first = self.get(next);
        let left = self.ins().isub(stop, first);
        let longest = self.word(LONGEST_STRETCH);
        let length = self.ins().umin(left, longest);
        let end = self.ins().iadd(first, length);
        stretch(self, first, end);
        self.set(next, end);
        let goes_on = self.ins().icmp(IntCC::SignedLessThan, end, stop);
        self.leave_if(goes_on, again);
    }
}
