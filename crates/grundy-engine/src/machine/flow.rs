//! Control flow. A condition holds if it is not 0.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};

use super::code::{Code, Exit};
use crate::table::Width;

impl Code<'_> {
    pub fn new_block(&mut self) -> Block {
        let block = self.builder.create_block();
        if self.is_cold {
            self.builder.set_cold_block(block);
        }
        block
    }

    /// Ends the present block with a jump to `block`, and goes on writing in `next`.
    pub fn jump(&mut self, block: Block, next: Block) {
        self.ins().jump(block, &[]);
        self.builder.switch_to_block(next);
    }

    /// Goes on in `block`.
    pub fn enter(&mut self, block: Block) {
        self.jump(block, block);
    }

    /// Goes to `block` if `condition` holds, and else goes on.
    pub fn leave_if(&mut self, condition: Value, block: Block) {
        let next = self.new_block();
        self.ins().brif(condition, block, &[], next, &[]);
        self.builder.switch_to_block(next);
    }

    /// Goes on if `condition` holds, and else goes to `block`.
    pub fn leave_unless(&mut self, condition: Value, block: Block) {
        let next = self.new_block();
        self.ins().brif(condition, next, &[], block, &[]);
        self.builder.switch_to_block(next);
    }

    pub fn fail_if(&mut self, condition: Value) {
        self.leave_if(condition, self.irregular);
    }

    /// Does `body` if `condition` holds, which it seldom does.
    pub fn rarely(&mut self, condition: Value, body: impl FnOnce(&mut Self)) {
        let seldom = self.new_block();
        let after = self.new_block();
        self.ins().brif(condition, seldom, &[], after, &[]);
        self.builder.switch_to_block(seldom);
        self.seldom(body);
        self.enter(after);
    }

    /// Writes `body` out of the way, and the present block with it.
    pub fn seldom(&mut self, body: impl FnOnce(&mut Self)) {
        if let Some(block) = self.builder.current_block() {
            self.builder.set_cold_block(block);
        }
        let was_cold = std::mem::replace(&mut self.is_cold, true);
        body(self);
        self.is_cold = was_cold;
    }

    /// A block that is seldom run, and out of the way. `body` must end it with [`Self::exit`].
    pub fn aside(&mut self, body: impl FnOnce(&mut Self)) -> Block {
        let aside = self.new_block();
        let next = self.new_block();
        self.jump(next, aside);
        self.seldom(body);
        self.builder.switch_to_block(next);
        aside
    }

    pub fn exit(&mut self, exit: Exit) {
        let status = self.word(exit as i64);
        self.ins().return_(&[status]);
    }

    /// While `body` is written, a check that fails goes to `block`.
    pub fn failing_to(&mut self, block: Block, body: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.irregular, block);
        body(self);
        self.irregular = outer;
    }

    /// Does `body` for each word from `start` to below `stop`, of which there is at least one.
    pub fn count_up(&mut self, start: Value, stop: Value, body: impl FnOnce(&mut Self, Value)) {
        let counter = self.variable(start);
        let turn = self.new_block();
        self.enter(turn);
        let present = self.get(counter);
        body(self, present);
        let next = self.plus(present, 1);
        self.set(counter, next);
        let goes_on = self.ins().icmp(IntCC::SignedLessThan, next, stop);
        self.leave_if(goes_on, turn);
    }

    /// The first word from `start` on, in steps of `step`, for which `goes_on` gives 0.
    pub fn first_from(
        &mut self,
        start: Value,
        step: i64,
        goes_on: impl FnOnce(&mut Self, Value) -> Value,
    ) -> Value {
        // With the step at the top, both ways out of a turn take the same word, and need no copy.
        let before = self.plus(start, -step);
        let counter = self.variable(before);
        let turn = self.new_block();
        self.enter(turn);
        let previous = self.get(counter);
        let present = self.plus(previous, step);
        self.set(counter, present);
        let again = goes_on(self, present);
        self.leave_if(again, turn);
        present
    }

    /// Does `body` for the offset of each of so many words.
    pub fn for_each_word(&mut self, words: i64, mut body: impl FnMut(&mut Self, Value)) {
        const MOST_UNROLLED: i64 = 6;
        if words <= MOST_UNROLLED {
            for word in 0..words {
                let offset = self.word(word * Width::Eight.bytes());
                body(self, offset);
            }
            return;
        }
        let start = self.word(0);
        let stop = self.word(words);
        self.count_up(start, stop, |code, word| {
            let offset = code.times(word, Width::Eight.bytes());
            body(code, offset);
        });
    }

    /// Sets so many words from `address` on to 0.
    pub fn clear(&mut self, address: Value, words: i64) {
        self.for_each_word(words, |code, offset| {
            let word = code.ins().iadd(address, offset);
            let zero = code.word(0);
            code.store(Width::Eight, word, zero);
        });
    }
}
