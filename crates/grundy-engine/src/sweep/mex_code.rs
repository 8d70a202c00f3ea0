//! Machine code that finds a position's value from its running sets and its listed options.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use grundy_lang::rules::Step;
use itertools::Itertools;

use super::method::Listing;
use super::record::Record;
use super::set_code::{Slot, WORD_SHIFT, first_with_room, union_at};
use crate::machine::{Code, Lookup, Number};
use crate::table::Width;

/// So many single options are compared with the mex one by one, which beats stamping them.
const MOST_IN_REGISTERS: usize = 4;

/// The options of one position.
pub(super) struct Options<'o> {
    pub record: Record,
    pub position: &'o [Number],
    pub sets: &'o [Slot],
    pub listings: &'o [Listing],
    pub lookup: &'o Lookup,
}

/// Four bytes for each value. They have the number of the latest position that listed an option of
/// that value, so they need no clearing.
#[derive(Clone, Copy)]
pub(super) struct Stamps {
    offset: i64,
    words: i64,
}

impl Stamps {
    pub fn reserve(record: Record, code: &mut Code) -> Self {
        let words = record.values() as i64 / 2 + 1;
        Self {
            offset: code.reserve(words * Width::Eight.bytes()),
            words,
        }
    }

    /// An odd number that no value has yet. `visited` counts the positions.
    fn fresh(self, code: &mut Code, visited: Value) -> Value {
        let doubled = code.times(visited, 2);
        let low_bits = code.masked(doubled, u32::MAX.into());
        let has_wrapped = code.test(IntCC::Equal, low_bits, 0);
        code.rarely(has_wrapped, |code| {
            let stamps = code.in_workspace(self.offset);
            code.clear(stamps, self.words);
        });
        code.plus(low_bits, 1)
    }

    fn address(self, code: &mut Code, value: Value) -> Value {
        let stamps = code.in_workspace(self.offset);
        code.item(stamps, value, Width::Four)
    }

    fn has(self, code: &mut Code, value: Value, stamp: Value) -> Value {
        let address = self.address(code, value);
        let latest = code.load(Width::Four, address);
        code.ins().icmp(IntCC::Equal, latest, stamp)
    }
}

/// Visits the value of each option that `listings` give `position`.
pub(super) fn for_each_listed<'a>(
    code: &mut Code<'a>,
    lookup: &Lookup,
    listings: &[Listing],
    position: &[Number],
    mut visit: impl FnMut(&mut Code<'a>, Value),
) {
    let read = |code: &mut Code<'a>, index| lookup.load(code, index);
    for Listing { template, .. } in listings {
        lookup.for_each_value(code, template, position, &read, &mut visit);
    }
}

impl Options<'_> {
    /// `visited` counts the positions.
    pub fn value(&self, code: &mut Code, stamps: Stamps, visited: Value) -> Value {
        match self.record {
            Record::Words { .. } => self.mex_of_many_words(code, stamps, visited),
            _ => self.value_from_one_word(code),
        }
    }

    fn value_from_one_word(&self, code: &mut Code) -> Value {
        let record = self.record;
        let mut word = code.word(0);
        for set in self.sets {
            let own = code.load(Width::Eight, set.address);
            word = record.join(code, word, own);
        }
        let seen = code.variable(word);
        for_each_listed(
            code,
            self.lookup,
            self.listings,
            self.position,
            |code, value| {
                let share = record.share(code, value);
                let so_far = code.get(seen);
                let joined = record.join(code, so_far, share);
                code.set(seen, joined);
            },
        );
        let seen = code.get(seen);
        match record {
            Record::Outcomes => code.masked(seen, 1),
            Record::Losses { needed } => {
                let wins = code.test(IntCC::UnsignedGreaterThanOrEqual, seen, needed as i64);
                code.widened(wins)
            }
            _ => {
                let unseen = code.ins().bnot(seen);
                code.ins().ctz(unseen)
            }
        }
    }

    fn mex_of_many_words(&self, code: &mut Code, stamps: Stamps, visited: Value) -> Value {
        let has_loops = |listing: &Listing| listing.template.steps.iter().any(Step::is_loop);
        let are_few =
            self.listings.len() <= MOST_IN_REGISTERS && !self.listings.iter().any(has_loops);
        if are_few && !self.sets.is_empty() {
            let values = self
                .listings
                .chunks(1)
                .map(|one| self.only_value(code, one))
                .collect_vec();
            return self.least_absent(code, |code, value, taken| {
                for &listed in &values {
                    let is_listed = code.ins().icmp(IntCC::Equal, value, listed);
                    code.leave_if(is_listed, taken);
                }
            });
        }
        let stamp = stamps.fresh(code, visited);
        for_each_listed(
            code,
            self.lookup,
            self.listings,
            self.position,
            |code, value| {
                let address = stamps.address(code, value);
                code.store(Width::Four, address, stamp);
            },
        );
        if self.sets.is_empty() {
            let zero = code.word(0);
            return code.first_from(zero, 1, |code, value| stamps.has(code, value, stamp));
        }
        self.least_absent(code, |code, value, taken| {
            let is_listed = stamps.has(code, value, stamp);
            code.leave_if(is_listed, taken);
        })
    }

    /// The value of the one option of a listing without loops, or −1 where it has none.
    fn only_value(&self, code: &mut Code, listing: &[Listing]) -> Value {
        let none = code.word(-1);
        let only = code.variable(none);
        for_each_listed(code, self.lookup, listing, self.position, |code, value| {
            code.set(only, value)
        });
        code.get(only)
    }

    /// The least value that is in no running set, and is not listed. `leave_if_listed` goes to
    /// its block for a value that is.
    fn least_absent<'a>(
        &self,
        code: &mut Code<'a>,
        leave_if_listed: impl FnOnce(&mut Code<'a>, Value, Block),
    ) -> Value {
        let mut first = code.word(0);
        if self.record.has_mark() {
            for set in self.sets {
                let mark = code.load(Width::Eight, set.address);
                first = code.ins().umax(first, mark);
            }
        }
        let sets = self.sets.iter().map(|set| set.words(code)).collect_vec();
        let start = code.variable(first);
        let next_word = code.new_block();
        code.enter(next_word);
        let from = code.get(start);
        let place = first_with_room(code, &sets, from, self.record);
        let seen = union_at(code, &sets, place);
        let unseen = code.ins().bnot(seen);
        let candidates = code.variable(unseen);
        let next_bit = code.new_block();
        code.enter(next_bit);
        let bits = code.get(candidates);
        let bit = code.ins().ctz(bits);
        let word_start = code.times(place, 1 << WORD_SHIFT);
        let value = code.ins().iadd(word_start, bit);
        if self.listings.is_empty() {
            return value;
        }

        let taken = code.new_block();
        let found = code.new_block();
        leave_if_listed(code, value, taken);
        code.jump(found, taken);
        let below = code.plus(bits, -1);
        let others = code.ins().band(bits, below);
        code.set(candidates, others);
        code.leave_if(others, next_bit);
        // This is worked out from the value, so that the search need not keep its counter.
        let own_word = code.shifted_right(value, WORD_SHIFT);
        let following = code.plus(own_word, 1);
        code.set(start, following);
        code.jump(next_word, found);
        value
    }
}
