//! Machine code that values each position of a tile.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use grundy_core::Play;
use grundy_lang::rules::Template;
use itertools::Itertools;

use super::method::{Restart, RunningSet};
use super::mex_code::{Options, Stamps, for_each_listed};
use super::plan::Plan;
use super::record::Record;
use super::set_code::{OVERREAD, Slot};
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
    stamps: Stamps,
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
            stamps: Stamps::reserve(plan.record, code),
            empty_slot: code.reserve((plan.record.slot_words(true) + OVERREAD) * WORD),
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

    fn home(plan: &Plan, set: usize, code: &mut Code) -> (Home, Arc<Layout>) {
        let layout = Arc::new(plan.slots[set].layout.clone());
        code.keep(layout.clone());
        let words = layout.length as i64 * plan.slot_words(set) + OVERREAD;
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
        let options = Options {
            record: *record,
            position,
            sets: &sets,
            listings: &method.options.listings,
            lookup: &self.lookup,
        };
        let mut value = options.value(code, self.stamps, visited);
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
        self.pass_on(code, value, &slots);
        if task.request.counts {
            self.count(code, position, value);
        }
    }

    /// Adds a position's value to the running sets of which it is the next option.
    fn pass_on(&self, code: &mut Code, value: Value, slots: &[Slot]) {
        let sets = self.plan.method.sets.iter().zip(slots);
        for (set, slot) in sets.filter(|(set, _)| set.takes_own_value) {
            let after = code.new_block();
            if !set.gate.is_empty() {
                let empty = code.in_workspace(self.empty_slot);
                let is_closed = code.ins().icmp(IntCC::Equal, slot.address, empty);
                code.leave_if(is_closed, after);
            }
            slot.insert(code, value);
            code.enter(after);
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
            code.jump(after, block);
            code.seldom(|code| match restart {
                Restart::Empty => slot.clear(code),
                Restart::Twin(twin) => slot.copy(code, earlier[twin]),
                Restart::Listed => {
                    slot.clear(code);
                    let whole = std::slice::from_ref(&set.whole);
                    for_each_listed(code, &self.lookup, whole, &position, |code, value| {
                        slot.insert(code, value)
                    });
                }
            });
        }
        code.enter(after);
        slot_at(code.get(address))
    }

    fn address_of_slot(&self, code: &mut Code, set: usize, position: &[Number]) -> Value {
        let (home, layout) = &self.homes[set];
        let mut key = Vec::new();
        for (term, &high) in self.plan.slots[set].key.iter().zip(&layout.high) {
            let number = code.value(term, position);
            key.push(code.within(number, 0, high));
        }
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
        for_each_listed(
            code,
            &self.lookup,
            &set.entering.listings,
            position,
            |code, value| slot.insert(code, value),
        );
        for &rim in &set.entering.sets {
            slot.include(code, earlier[rim]);
        }
        for_each_listed(code, &self.lookup, &set.leaving, position, |code, value| {
            slot.remove(code, value)
        });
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
