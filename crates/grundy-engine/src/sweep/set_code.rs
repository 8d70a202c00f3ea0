//! Machine code for one running set, as its [`Record`] has it laid out in a slot.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value, types};

use super::record::Record;
use crate::machine::Code;
use crate::table::Width;

/// A value's word of a set is the value shifted by this much.
pub(super) const WORD_SHIFT: u32 = 6;
/// A word that has all its values.
const FULL: i64 = -1;
/// The words that a search through long sets takes at a time.
pub(super) const OVERREAD: i64 = 8;
/// Shorter sets are quicker to search a word at a time.
const FEWEST_FOR_VECTORS: i64 = 96;

/// A running set in memory.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub address: Value,
    pub record: Record,
    pub is_window: bool,
}

impl Record {
    /// What an option of this value adds to a word: its bit, or 1 if it is a loss to be counted.
    pub(super) fn share(self, code: &mut Code, value: Value) -> Value {
        let one = code.word(1);
        match self {
            Self::Losses { .. } => code.ins().bxor(value, one),
            // A shift takes only the low bits of its amount.
            _ => code.ins().ishl(one, value),
        }
    }

    /// The word for the options of two words together.
    pub(super) fn join(self, code: &mut Code, word: Value, other: Value) -> Value {
        match self {
            Self::Losses { .. } => code.ins().iadd(word, other),
            _ => code.ins().bor(word, other),
        }
    }
}

impl Slot {
    /// The address of its first word of bits, or of its number.
    pub fn words(self, code: &mut Code) -> Value {
        code.plus(
            self.address,
            i64::from(self.record.has_mark()) * Width::Eight.bytes(),
        )
    }

    /// The place of the word that has the bit of `value`, and its address.
    fn word_of(self, code: &mut Code, value: Value) -> (Value, Value) {
        let place = match self.record {
            Record::Words { .. } => code.shifted_right(value, WORD_SHIFT),
            _ => code.word(0),
        };
        let words = self.words(code);
        (place, code.item(words, place, Width::Eight))
    }

    /// Adds `change` to how often a window has `value`, and gives the result.
    fn recount(self, code: &mut Code, value: Value, change: i64) -> Value {
        let counts = code.plus(
            self.address,
            self.record.slot_words(false) * Width::Eight.bytes(),
        );
        let count = code.item(counts, value, Width::Four);
        let change = code.word(change);
        code.add_to(Width::Four, count, change)
    }

    pub fn clear(self, code: &mut Code) {
        code.clear(self.address, self.record.slot_words(self.is_window));
    }

    pub fn copy(self, code: &mut Code, from: Self) {
        code.for_each_word(self.record.slot_words(self.is_window), |code, offset| {
            let source = code.ins().iadd(from.address, offset);
            let word = code.load(Width::Eight, source);
            let target = code.ins().iadd(self.address, offset);
            code.store(Width::Eight, target, word);
        });
    }

    pub fn insert(self, code: &mut Code, value: Value) {
        if self.is_window && !matches!(self.record, Record::Losses { .. }) {
            self.recount(code, value, 1);
        }
        let (_, address) = self.word_of(code, value);
        let old = code.load(Width::Eight, address);
        let share = self.record.share(code, value);
        let new = self.record.join(code, old, share);
        code.store(Width::Eight, address, new);
        if self.record.has_mark() {
            let is_full = code.test(IntCC::Equal, new, FULL);
            code.rarely(is_full, |code| self.advance_mark(code));
        }
    }

    /// Takes out one option of a window.
    pub fn remove(self, code: &mut Code, value: Value) {
        let (place, address) = self.word_of(code, value);
        let mut share = self.record.share(code, value);
        if !matches!(self.record, Record::Losses { .. }) {
            let others = self.recount(code, value, -1);
            let nothing = code.word(0);
            share = code.ins().select(others, nothing, share);
        }
        let old = code.load(Width::Eight, address);
        let new = code.ins().isub(old, share);
        code.store(Width::Eight, address, new);
        if self.record.has_mark() {
            let mark = code.load(Width::Eight, self.address);
            let lowered = code.ins().umin(mark, place);
            let mark = code.ins().select(share, lowered, mark);
            code.store(Width::Eight, self.address, mark);
        }
    }

    /// Adds all the options of `other`. This one is no window.
    pub fn include(self, code: &mut Code, other: Self) {
        let own_words = self.words(code);
        let other_words = other.words(code);
        let join_at = |code: &mut Code, offset: Value| {
            let address = code.ins().iadd(own_words, offset);
            let own = code.load(Width::Eight, address);
            let source = code.ins().iadd(other_words, offset);
            let theirs = code.load(Width::Eight, source);
            let joined = self.record.join(code, own, theirs);
            code.store(Width::Eight, address, joined);
        };
        if !self.record.has_mark() {
            return code.for_each_word(self.record.words(), join_at);
        }
        let mark = code.load(Width::Eight, self.address);
        let end = code.word(self.record.words());
        code.count_up(mark, end, |code, place| {
            let offset = code.times(place, Width::Eight.bytes());
            join_at(code, offset);
        });
        self.advance_mark(code);
    }

    fn advance_mark(self, code: &mut Code) {
        let first = code.load(Width::Eight, self.address);
        let words = self.words(code);
        let place = first_with_room(code, &[words], first, self.record);
        code.store(Width::Eight, self.address, place);
    }
}

/// The word at `place` of the union of some sets, each given by the address of its first word.
pub(super) fn union_at(code: &mut Code, sets: &[Value], place: Value) -> Value {
    let mut union = code.word(0);
    for &words in sets {
        let address = code.item(words, place, Width::Eight);
        let word = code.load(Width::Eight, address);
        union = code.ins().bor(union, word);
    }
    union
}

/// The place of the first word from `start` on that is not full in the union of `sets`.
///
/// It may read up to [`OVERREAD`] words past the end of a set.
pub(super) fn first_with_room(
    code: &mut Code,
    sets: &[Value],
    start: Value,
    record: Record,
) -> Value {
    if record.words() < FEWEST_FOR_VECTORS {
        return code.first_from(start, 1, |code, place| {
            let union = union_at(code, sets, place);
            code.test(IntCC::Equal, union, FULL)
        });
    }
    let mut full_words = start;
    let group = code.first_from(start, OVERREAD, |code, place| {
        full_words = code.word(0);
        for pair in (0..OVERREAD).step_by(2) {
            let bits = full_in_pair(code, sets, place, pair);
            let shifted = code.times(bits, 1 << pair);
            full_words = code.ins().bor(full_words, shifted);
        }
        code.test(IntCC::Equal, full_words, (1 << OVERREAD) - 1)
    });
    let with_room = code.ins().bnot(full_words);
    let within_group = code.ins().ctz(with_room);
    code.ins().iadd(group, within_group)
}

/// A bit for each of the two words from `place` + `offset` on, which is set if that is full.
fn full_in_pair(code: &mut Code, sets: &[Value], place: Value, offset: i64) -> Value {
    let mut pairs = Vec::new();
    for &words in sets {
        let address = code.item(words, place, Width::Eight);
        let bytes = (offset * Width::Eight.bytes()) as i32;
        pairs.push(code.ins().load(
            types::I64X2,
            MemFlagsData::new().with_notrap(),
            address,
            bytes,
        ));
    }
    let union = pairs.into_iter().reduce(|a, b| code.ins().bor(a, b));
    let full = code.word(FULL);
    let full = code.ins().splat(types::I64X2, full);
    let is_full = code
        .ins()
        .icmp(IntCC::Equal, union.expect("there is a set"), full);
    let bits = code.ins().vhigh_bits(types::I32, is_full);
    code.widened(bits)
}
