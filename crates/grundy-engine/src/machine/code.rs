//! Writing one function: memory, plain operations on words, and control flow.

use std::any::Any;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlagsData, Signature, Value, types};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder, Variable};

use crate::algebra::Extent;
use crate::table::Width;

// The words at the head of a workspace. The arguments follow them.
/// The turns of loops that are left before the next report.
pub(super) const FUEL: usize = 0;
/// The positions that have been begun.
pub(super) const VISITED: usize = 1;
/// Not 0 if the last report was answered with an error.
pub(super) const MUST_STOP: usize = 2;
/// Whom a report is for.
pub(super) const WATCH: usize = 3;
pub(super) const HEAD: usize = 4;

/// The turns between two reports, which take about a millisecond.
pub(super) const FULL_TANK: i64 = 1 << 19;
/// What is reserved starts on a line of the cache, if the workspace does.
const ALIGNMENT: i64 = 64;

/// How a run of the code has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Done,
    /// A check has failed, or a report was answered with an error.
    Irregular,
    /// A value was too large for its cell.
    Crowded,
}

impl Exit {
    /// By the number that the code returns.
    pub(super) const ALL: [Self; 3] = [Self::Done, Self::Irregular, Self::Crowded];
}

/// A function that is being written. It takes the address of a workspace.
pub(crate) struct Code<'a> {
    pub(super) builder: FunctionBuilder<'a>,
    workspace: Value,
    reserved_bytes: i64,
    pub(super) arguments: Vec<Extent>,
    /// Where the code goes when a check fails.
    pub(super) irregular: Block,
    /// Whether what is being written is seldom run.
    is_cold: bool,
    reporter: usize,
    kept: Vec<Box<dyn Any + Send + Sync>>,
}

impl<'a> Code<'a> {
    /// `reporter` is the address of the function that takes reports.
    pub(super) fn new(
        mut builder: FunctionBuilder<'a>,
        arguments: &[Extent],
        reporter: usize,
    ) -> Self {
        let entry = builder.create_block();
        builder.append_block_params_for_function_params(entry);
        builder.switch_to_block(entry);
        let mut code = Self {
            workspace: builder.block_params(entry)[0],
            irregular: entry,
            builder,
            reserved_bytes: 0,
            arguments: arguments.to_vec(),
            is_cold: false,
            reporter,
            kept: Vec::new(),
        };
        code.reserve(((HEAD + arguments.len()) * size_of::<i64>()) as i64);
        code.irregular = code.aside(|code| code.exit(Exit::Irregular));
        code
    }

    /// Ends the function. Gives the words of its workspace, and what must live as long as it does.
    pub(super) fn finish(
        mut self,
        target: TargetFrontendConfig,
    ) -> (usize, Vec<Box<dyn Any + Send + Sync>>) {
        self.exit(Exit::Done);
        self.builder.seal_all_blocks();
        self.builder.finalize(target);
        (self.reserved_bytes as usize / size_of::<i64>(), self.kept)
    }

    pub fn ins(&mut self) -> FuncInstBuilder<'_, 'a> {
        self.builder.ins()
    }

    /// Keeps something alive whose address the code has.
    pub fn keep(&mut self, owner: impl Any + Send + Sync) {
        self.kept.push(Box::new(owner));
    }

    /// Sets bytes of the workspace aside, and gives their offset.
    pub fn reserve(&mut self, bytes: i64) -> i64 {
        let offset = self.reserved_bytes;
        self.reserved_bytes += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        offset
    }

    /// The address of an offset in the workspace.
    pub fn in_workspace(&mut self, offset: i64) -> Value {
        self.plus(self.workspace, offset)
    }

    pub(super) fn head(&mut self, word: usize) -> Value {
        self.in_workspace((word * size_of::<i64>()) as i64)
    }

    /// Calls a Rust function that takes words. `returns` says whether it gives one.
    pub(super) fn call(
        &mut self,
        function: usize,
        arguments: &[Value],
        returns: bool,
    ) -> Option<Value> {
        let mut signature = Signature::new(self.builder.func.signature.call_conv);
        let word = AbiParam::new(types::I64);
        signature.params = vec![word; arguments.len()];
        signature.returns.extend(returns.then_some(word));
        let signature = self.builder.import_signature(signature);
        let function = self.word(function as i64);
        let call = self.ins().call_indirect(signature, function, arguments);
        self.builder.inst_results(call).first().copied()
    }

    /// Counts `turns` of work, and reports once enough have gathered.
    pub(super) fn spend(&mut self, turns: Value) {
        let tank = self.head(FUEL);
        let fuel = self.load(Width::Eight, tank);
        let fuel = self.ins().isub(fuel, turns);
        self.store(Width::Eight, tank, fuel);
        let is_empty = self.test(IntCC::SignedLessThan, fuel, 0);
        self.rarely(is_empty, |code| {
            code.call(code.reporter, &[code.workspace], false);
            let flag = code.head(MUST_STOP);
            let must_stop = code.load(Width::Eight, flag);
            code.fail_if(must_stop);
        });
    }

    /// Counts a position as begun, and gives how many have been.
    pub fn begin_position(&mut self) -> Value {
        let counter = self.head(VISITED);
        let one = self.word(1);
        self.add_to(Width::Eight, counter, one)
    }
}

/// Operations on words, which wrap.
impl Code<'_> {
    pub fn word(&mut self, number: i64) -> Value {
        self.ins().iconst(types::I64, number)
    }

    pub fn plus(&mut self, word: Value, number: i64) -> Value {
        let number = self.word(number);
        self.ins().iadd(word, number)
    }

    pub fn times(&mut self, word: Value, number: i64) -> Value {
        // These are one quick addition.
        if let 3 | 5 | 9 = number {
            let multiple = self.times(word, number - 1);
            return self.ins().iadd(multiple, word);
        }
        let number = self.word(number);
        self.ins().imul(word, number)
    }

    pub fn masked(&mut self, word: Value, mask: i64) -> Value {
        let mask = self.word(mask);
        self.ins().band(word, mask)
    }

    pub fn shifted_right(&mut self, word: Value, bits: u32) -> Value {
        let bits = self.word(bits.into());
        self.ins().ushr(word, bits)
    }

    /// A byte that is 1 if the comparison holds, and else 0.
    pub fn test(&mut self, comparison: IntCC, word: Value, number: i64) -> Value {
        let number = self.word(number);
        self.ins().icmp(comparison, word, number)
    }

    /// The word for the result of a test.
    pub fn widened(&mut self, test: Value) -> Value {
        self.ins().uextend(types::I64, test)
    }

    /// The address of an item of an array.
    pub fn item(&mut self, array: Value, index: Value, width: Width) -> Value {
        let offset = self.times(index, width.bytes());
        self.ins().iadd(array, offset)
    }

    pub fn load(&mut self, width: Width, address: Value) -> Value {
        let flags = MemFlagsData::trusted();
        match width {
            Width::One => self.ins().uload8(types::I64, flags, address, 0),
            Width::Two => self.ins().uload16(types::I64, flags, address, 0),
            Width::Four => self.ins().uload32(flags, address, 0),
            Width::Eight => self.ins().load(types::I64, flags, address, 0),
        }
    }

    /// The item at `index` of an array that never changes. It must be kept alive.
    pub(super) fn look_up(&mut self, items: &[i64], index: Value) -> Value {
        let array = self.word(items.as_ptr() as i64);
        let address = self.item(array, index, Width::Eight);
        self.ins().load(
            types::I64,
            MemFlagsData::trusted().with_readonly(),
            address,
            0,
        )
    }

    pub fn store(&mut self, width: Width, address: Value, word: Value) {
        let flags = MemFlagsData::trusted();
        match width {
            Width::One => self.ins().istore8(flags, word, address, 0),
            Width::Two => self.ins().istore16(flags, word, address, 0),
            Width::Four => self.ins().istore32(flags, word, address, 0),
            Width::Eight => self.ins().store(flags, word, address, 0),
        };
    }

    /// Adds to the number at `address`, and gives the sum.
    pub fn add_to(&mut self, width: Width, address: Value, amount: Value) -> Value {
        let old = self.load(width, address);
        let new = self.ins().iadd(old, amount);
        self.store(width, address, new);
        new
    }

    /// A word that can be set again.
    pub fn variable(&mut self, first: Value) -> Variable {
        let variable = self.builder.declare_var(types::I64);
        self.set(variable, first);
        variable
    }

    pub fn get(&mut self, variable: Variable) -> Value {
        self.builder.use_var(variable)
    }

    pub fn set(&mut self, variable: Variable, word: Value) {
        self.builder.def_var(variable, word);
    }
}

/// Control flow. A condition holds if it is not 0.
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
