//! How far a sweep has come.
//!
//! A journal may have several records of a unit, from its rounds and from runs with other budgets.
//! The ledger has the one that counts now.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use grundy_core::{Context, Result, words};

use crate::plan::Plan;
use crate::record::{Record, Stop};
use crate::shard::Shard;
use crate::{folder, journal};

/// A unit's place in the queue, and in the copy that is made to sort it.
const QUEUE_BYTES_PER_UNIT: usize = 48;

/// The record that counts for each unit of a plan.
pub(crate) struct Ledger {
    records: Vec<Option<Record>>,
    /// The length of the journal's whole lines when it was read.
    pub journal_length: u64,
}

impl Ledger {
    /// Reads a folder's journal. A record is left out if one of its files is not whole.
    pub(crate) fn read(folder: &Path, plan: &Plan, context: &Context) -> Result<Self> {
        let games = words::counted(plan.len() as u64, "game");
        let work = format!("keeping track of {games}");
        context.need_memory(Self::bytes(plan) as f64, work)?;
        let mut ledger = Self {
            records: vec![None; plan.len()],
            journal_length: 0,
        };
        let mut damaged = BTreeSet::new();
        ledger.journal_length = journal::read(folder, context, |record| {
            for file in record.files() {
                if !folder::is_whole(folder, file, context)? {
                    damaged.insert(folder.join(file));
                    return Ok(());
                }
            }
            ledger.enter(plan, record);
            Ok(())
        })?;
        warn_of_damage(&damaged, context);
        Ok(ledger)
    }

    /// The memory that a plan takes, with its ledger and its queue.
    pub(crate) fn bytes(plan: &Plan) -> usize {
        plan.bytes() + plan.len() * (size_of::<Option<Record>>() + QUEUE_BYTES_PER_UNIT)
    }

    /// Keeps a record, unless it goes past its unit's last heap or the unit is settled.
    ///
    /// A proof replaces even a record that settles the unit.
    pub(crate) fn enter(&mut self, plan: &Plan, record: Record) {
        let unit = record.unit;
        let applies = unit < plan.len() && record.is_within(plan.unit(unit).job);
        if applies && (record.stop == Stop::Proof || !self.is_settled(plan, unit)) {
            self.records[unit] = Some(record);
        }
    }

    pub(crate) fn get(&self, unit: usize) -> Option<&Record> {
        self.records[unit].as_ref()
    }

    /// The records of a shard, or else all, in the order of their units.
    pub(crate) fn records(
        &self,
        plan: &Plan,
        shard: Option<Shard>,
    ) -> impl Iterator<Item = &Record> {
        plan.units_of_shard(shard).filter_map(|unit| self.get(unit))
    }

    /// Whether a new run can leave the unit alone, since it would give the same row.
    pub(crate) fn is_settled(&self, plan: &Plan, unit: usize) -> bool {
        self.get(unit)
            .is_some_and(|record| record.settles(plan.unit(unit).job))
    }

    /// Whether the unit has its row: it is settled, or it has failed or run out of budget.
    pub(crate) fn is_finished(&self, plan: &Plan, unit: usize) -> bool {
        self.get(unit)
            .is_some_and(|record| record.stop != Stop::Max || record.bound == plan.last_heap(unit))
    }

    /// How many units of a shard, or else of all, are not finished.
    pub(crate) fn unfinished(&self, plan: &Plan, shard: Option<Shard>) -> u64 {
        let units = plan.units_of_shard(shard);
        units.filter(|&unit| !self.is_finished(plan, unit)).count() as u64
    }

    /// The bound of the unit's last round, if that round went all the way to it.
    pub(crate) fn reached(&self, unit: usize) -> Option<u64> {
        let record = self.get(unit)?;
        (record.stop == Stop::Max).then_some(record.bound)
    }
}

fn warn_of_damage(files: &BTreeSet<PathBuf>, context: &Context) {
    let Some(first) = files.first() else {
        return;
    };
    let others = match files.len() as u64 - 1 {
        0 => String::new(),
        more => format!(", like {}", words::counted(more, "other file")),
    };
    context.warn(format!(
        "{} is missing or not as it was written{others}, so that work counts as not done",
        first.display()
    ));
}
