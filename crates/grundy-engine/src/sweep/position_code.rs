//! Machine code that values each position of a tile.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use grundy_core::Play;
use grundy_lang::rules::Template;
use itertools::Itertools;

use super::method::{Listing, Restart, RunningSet};
use super::plan::Plan;
use super::record::Record;
use super::set_code::{Slot, WORD_SHIFT};
use crate::machine::{Code, Exit, Lookup, Number};
use crate::table::{Layout, Table, Width};

const WORD: i64 = Width::Eight as i64;

/// The offsets of what the code leaves in a workspace.
#[derive(Clone, Copy)]
pub(super) struct Results {
    /// The cells of the position at which it stopped.
    pub position: i64,
    /// The number of positions of each value, if they are counted.
    pub counts: i64,
}

/// Where the slots of a running set are.
enum Home {
    /// At this address.
    Shared(i64),
    /// At this offset in each thread's workspace.
    Private(i64),
}

/// Writes the code of a plan.
pub(super) struct Writer<'p> {
    plan: &'p Plan,
    lookup: Lookup,
    /// For each running set, where its slots are and how they are numbered.
    homes: Vec<(Home, Arc<Layout>)>,
    /// The offset of a slot that stays empty.
    empty_slot: i64,
    /// The offset of four bytes for each value. They have the number of the latest position that
    /// listed an option of that value, so they need no clearing.
    stamps: i64,
    results: Results,
}

impl<'p> Writer<'p> {
    /// The code takes the least and the greatest value of the first axis, and then of the second.
    pub fn write(plan: &'p Plan, table: &Arc<Table>, code: &mut Code) -> Results {
        let width = plan.task.region.width() as i64;
        let values = plan.record.values() as i64;
        let writer = Self {
            plan,
            lookup: Lookup::new(table, &plan.task.moves, code),
            results: Results {
                position: code.reserve(width * WORD),
                counts: code.reserve(i64::from(plan.task.request.counts) * values * WORD),
            },
            stamps: code.reserve(Self::stamp_words(plan) * WORD),
            empty_slot: code.reserve(plan.record.slot_words(true) * WORD),
            homes: (0..plan.slots.len())
                .map(|set| Self::home(plan, set, code))
                .collect(),
        };
        let tile = code.arguments();
        let extents = plan.task.region.extents();
        code.for_each(&plan.task.loops, &tile, plan.weight, &mut |code, cells| {
            // The loops have every condition of the region.
            let bounded = cells.iter().zip(&extents);
            let position = bounded
                .map(|(cell, own)| cell.narrowed(own.low, own.high))
                .collect_vec();
            let irregular = code.aside(|code| writer.stop_at(code, &position, Exit::Irregular));
            code.failing_to(irregular, |code| writer.value(code, &position));
        });
        writer.results
    }

    fn stamp_words(plan: &Plan) -> i64 {
        plan.record.values() as i64 / 2 + 1
    }

    fn home(plan: &Plan, set: usize, code: &mut Code) -> (Home, Arc<Layout>) {
        let layout = Arc::new(plan.slots[set].layout.clone());
        code.keep(layout.clone());
        let words = layout.length as i64 * plan.slot_words(set);
        if !plan.slots[set].is_shared() {
            return (Home::Private(code.reserve(words * WORD)), layout);
        }
        let memory: Vec<AtomicU64> = bytemuck::zeroed_vec(words as usize);
        let address = memory.as_ptr() as i64;
        code.keep(memory);
        (Home::Shared(address), layout)
    }

    fn stop_at(&self, code: &mut Code, position: &[Number], exit: Exit) {
        for (place, cell) in (0..).zip(position) {
            let address = code.in_workspace(self.results.position + place * WORD);
            code.store(Width::Eight, address, cell.word);
        }
        code.exit(exit);
    }

    fn value(&self, code: &mut Code, position: &[Number]) {
        let Plan {
            method,
            record,
            task,
            ..
        } = self.plan;
        let visited = code.begin_position();
        let mut slots = Vec::new();
        for place in 0..method.sets.len() {
            slots.push(self.update(code, place, position, &slots));
        }
        let sets = method
            .options
            .sets
            .iter()
            .map(|&set| slots[set])
            .collect_vec();
        let mut value = match record {
            Record::Words { .. } => self.mex_of_many_words(code, position, &sets, visited),
            _ => self.value_from_one_word(code, position, &sets),
        };
        if task.moves.play == Play::Misere {
            value = self.with_misere_end(code, position, value);
        }
        if matches!(record, Record::Word { .. } | Record::Words { .. }) {
            let crowded = code.aside(|code| self.stop_at(code, position, Exit::Crowded));
            let is_too_large = code.test(
                IntCC::UnsignedGreaterThanOrEqual,
                value,
                record.values() as i64,
            );
            code.leave_if(is_too_large, crowded);
        }
        let index = self.lookup.index(code, position);
        self.lookup.store(code, index, value);
        if task.request.counts {
            self.count(code, position, value);
        }
    }

    fn for_each_value<'a>(
        &self,
        code: &mut Code<'a>,
        listings: &[Listing],
        position: &[Number],
        mut visit: impl FnMut(&mut Code<'a>, Value),
    ) {
        let read = |code: &mut Code<'a>, index| self.lookup.load(code, index);
        for Listing { template, .. } in listings {
            self.lookup
                .for_each_value(code, template, position, &read, &mut visit);
        }
    }

    /// Brings the running set at `place` up to this position. `earlier` are the sets before it.
    fn update(&self, code: &mut Code, place: usize, position: &[Number], earlier: &[Slot]) -> Slot {
        let set = &self.plan.method.sets[place];
        let slot_at = |address| Slot {
            address,
            record: self.plan.record,
            is_window: set.is_window(),
        };
        let empty = code.in_workspace(self.empty_slot);
        let address = code.variable(empty);
        let after = code.new_block();
        let mut position = position.to_vec();
        for condition in &set.gate {
            code.require(condition, &mut position, after);
        }
        let slot = slot_at(self.address_of_slot(code, place, &position));
        code.set(address, slot.address);

        let restarts = set.faces.iter().map(|face| face.restart).dedup();
        let restarts = restarts
            .map(|restart| (restart, code.new_block()))
            .collect_vec();
        let mut along_line = position.clone();
        for face in &set.faces {
            for (_, block) in restarts
                .iter()
                .filter(|(restart, _)| *restart == face.restart)
            {
                code.require(&face.is_passed, &mut along_line, *block);
            }
        }
        self.step(code, set, slot, &along_line, earlier);
        for (restart, block) in restarts {
            code.set_aside(block);
            code.jump(after, block);
            match restart {
                Restart::Empty => slot.clear(code),
                Restart::Twin(twin) => slot.copy(code, earlier[twin]),
                Restart::Listed => {
                    slot.clear(code);
                    let whole = std::slice::from_ref(&set.whole);
                    self.for_each_value(code, whole, &position, |code, value| {
                        slot.insert(code, value)
                    });
                }
            }
        }
        code.enter(after);
        slot_at(code.get(address))
    }

    fn address_of_slot(&self, code: &mut Code, set: usize, position: &[Number]) -> Value {
        let (home, layout) = &self.homes[set];
        let key = self.plan.slots[set]
            .key
            .iter()
            .map(|term| code.value(term, position))
            .collect_vec();
        let index = code.index(layout, &key);
        let offset = code.times(index, self.plan.slot_words(set) * WORD);
        let first = match *home {
            Home::Shared(address) => code.word(address),
            Home::Private(offset) => code.in_workspace(offset),
        };
        code.ins().iadd(first, offset)
    }

    /// Changes the set of the position one step back into that of this one.
    fn step(
        &self,
        code: &mut Code,
        set: &RunningSet,
        slot: Slot,
        position: &[Number],
        earlier: &[Slot],
    ) {
        self.for_each_value(code, &set.entering.listings, position, |code, value| {
            slot.insert(code, value)
        });
        for &rim in &set.entering.sets {
            slot.include(code, earlier[rim]);
        }
        self.for_each_value(code, &set.leaving, position, |code, value| {
            slot.remove(code, value)
        });
    }

    fn value_from_one_word(&self, code: &mut Code, position: &[Number], sets: &[Slot]) -> Value {
        let record = self.plan.record;
        let mut word = code.word(0);
        for set in sets {
            let own = code.load(Width::Eight, set.address);
            word = record.join(code, word, own);
        }
        let seen = code.variable(word);
        self.for_each_value(
            code,
            &self.plan.method.options.listings,
            position,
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

    fn mex_of_many_words(
        &self,
        code: &mut Code,
        position: &[Number],
        sets: &[Slot],
        visited: Value,
    ) -> Value {
        let listings = &self.plan.method.options.listings;
        if listings.is_empty() {
            return self.least_absent(code, sets, None);
        }
        let stamp = self.new_stamp(code, visited);
        let stamps = code.in_workspace(self.stamps);
        self.for_each_value(code, listings, position, |code, value| {
            let address = code.item(stamps, value, Width::Four);
            code.store(Width::Four, address, stamp);
        });
        let is_stamped = |code: &mut Code, value: Value| {
            let address = code.item(stamps, value, Width::Four);
            let latest = code.load(Width::Four, address);
            code.ins().icmp(IntCC::Equal, latest, stamp)
        };
        if !sets.is_empty() {
            return self.least_absent(code, sets, Some(&is_stamped));
        }
        let zero = code.word(0);
        let next = code.variable(zero);
        let again = code.new_block();
        code.enter(again);
        let value = code.get(next);
        let greater = code.plus(value, 1);
        code.set(next, greater);
        let is_taken = is_stamped(code, value);
        code.leave_if(is_taken, again);
        value
    }

    /// An odd number that no stamp has yet.
    fn new_stamp(&self, code: &mut Code, visited: Value) -> Value {
        let doubled = code.times(visited, 2);
        let low_bits = code.masked(doubled, u32::MAX.into());
        let has_wrapped = code.test(IntCC::Equal, low_bits, 0);
        code.rarely(has_wrapped, |code| {
            let stamps = code.in_workspace(self.stamps);
            code.clear(stamps, Self::stamp_words(self.plan));
        });
        code.plus(low_bits, 1)
    }

    /// The least value that is in none of `sets`, and is not stamped.
    fn least_absent<'a>(
        &self,
        code: &mut Code<'a>,
        sets: &[Slot],
        is_stamped: Option<&dyn Fn(&mut Code<'a>, Value) -> Value>,
    ) -> Value {
        let mut first = code.word(0);
        if self.plan.record.has_mark() {
            for set in sets {
                let mark = code.load(Width::Eight, set.address);
                first = code.ins().umax(first, mark);
            }
        }
        let words = sets.iter().map(|set| set.words(code)).collect_vec();
        let next = code.variable(first);
        let next_word = code.new_block();
        code.enter(next_word);
        let place = code.get(next);
        let following = code.plus(place, 1);
        code.set(next, following);
        let mut seen = code.word(0);
        for &array in &words {
            let address = code.item(array, place, Width::Eight);
            let word = code.load(Width::Eight, address);
            seen = code.ins().bor(seen, word);
        }
        let unseen = code.ins().bnot(seen);
        let candidates = code.variable(unseen);
        let next_bit = code.new_block();
        code.enter(next_bit);
        let bits = code.get(candidates);
        code.leave_unless(bits, next_word);
        let bit = code.ins().ctz(bits);
        let start = code.times(place, 1 << WORD_SHIFT);
        let value = code.ins().iadd(start, bit);
        if let Some(is_stamped) = is_stamped {
            let below = code.plus(bits, -1);
            let others = code.ins().band(bits, below);
            code.set(candidates, others);
            let is_taken = is_stamped(code, value);
            code.leave_if(is_taken, next_bit);
        }
        value
    }

    /// In misère play, a player who cannot move has won.
    fn with_misere_end(&self, code: &mut Code, position: &[Number], value: Value) -> Value {
        let result = code.variable(value);
        let can_move = code.new_block();
        code.leave_if(value, can_move);
        for template in &self.plan.task.moves.program.templates {
            let only_steps = Template {
                cells: Vec::new(),
                ..template.clone()
            };
            code.for_each(&only_steps, position, 0, &mut |code, _| {
                let unreached = code.new_block();
                code.jump(can_move, unreached);
            });
        }
        let won = code.word(1);
        code.set(result, won);
        code.enter(can_move);
        code.get(result)
    }

    fn count(&self, code: &mut Code, position: &[Number], value: Value) {
        let task = &self.plan.task;
        let after = code.new_block();
        for margin in task.request.space.conditions().constraints {
            if !task.region.facts.imply(&margin) {
                code.require(&margin.condition(), &mut position.to_vec(), after);
            }
        }
        let counts = code.in_workspace(self.results.counts);
        let count = code.item(counts, value, Width::Eight);
        let one = code.word(1);
        code.add_to(Width::Eight, count, one);
        code.enter(after);
    }
}
