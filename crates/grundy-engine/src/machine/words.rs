//! Operations on words and on memory. They wrap, and check nothing.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value, types};
use cranelift_frontend::Variable;

use super::code::Code;
use crate::table::Width;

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
