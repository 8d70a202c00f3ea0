//! Shards, joined into the folder that one run would have made.

use std::path::{Path, PathBuf};

use grundy_core::{Context, Message, Result, Setting, message, reject, words};
use itertools::Itertools;

use crate::label::Label;
use crate::ledger::Ledger;
use crate::plan::Plan;
use crate::shard::Shard;
use crate::study::Study;
use crate::sweep::Sweep;
use crate::totals::Totals;

/// Joins the `folders` of all the shards of a sweep, in any order, into the folder `output`.
///
/// Nothing is written if a shard is missing, repeated, unfinished or of another sweep.
pub fn merge(folders: &[PathBuf], output: &Path, context: &Context) -> Result<Totals> {
    let parts = folders.iter().map(|folder| Part::read(folder));
    let parts: Vec<Part> = parts.try_collect()?;
    let Some(first) = parts.first() else {
        reject!("give the shards' folders")
    };
    for (place, part) in parts.iter().enumerate() {
        part.refuse_if_foreign(first)?;
        part.refuse_if_repeated(&parts[..place])?;
    }
    refuse_if_any_missing(first.shard, &parts)?;

    let plan = Plan::new(first.study.clone(), context)?;
    for part in &parts {
        part.refuse_if_unfinished(&plan, context)?;
    }
    let mut sweep = Sweep::open(plan, None, output, context)?;
    for part in &parts {
        part.add_to(&mut sweep, context)?;
    }
    sweep.finish(context)
}

/// The folder of one shard.
struct Part<'a> {
    folder: &'a Path,
    shard: Shard,
    study: Study,
}

impl<'a> Part<'a> {
    fn read(folder: &'a Path) -> Result<Self> {
        let label = Label::read(folder)?;
        Ok(Self {
            folder,
            shard: label.shard.unwrap_or(Shard::WHOLE),
            study: label.study,
        })
    }

    /// The first way in which it does not belong with `first`.
    fn difference(&self, first: &Self) -> Option<Message> {
        if let Some(why) = first.study.difference(&self.study) {
            return Some(why);
        }
        for (own, its) in std::iter::zip(&self.study.jobs, &first.study.jobs) {
            if own.budget.max != its.budget.max {
                return Some(message!["it has another ", Setting::Max]);
            }
            if own.budget.work != its.budget.work {
                return Some(message!["it has another ", Setting::Work]);
            }
        }
        let count = first.shard.count();
        if self.shard.count() != count {
            return Some(message!["it is shard ", self.shard, ", not one of {count}"]);
        }
        None
    }

    fn refuse_if_foreign(&self, first: &Self) -> Result<()> {
        if let Some(why) = self.difference(first) {
            reject!([
                self.folder.display(),
                " is foreign to the sweep of ",
                first.folder.display(),
                ": ",
                why
            ]);
        }
        Ok(())
    }

    fn refuse_if_repeated(&self, earlier: &[Self]) -> Result<()> {
        if let Some(twin) = earlier.iter().find(|part| part.shard == self.shard) {
            reject!(
                "shard {} is repeated: in {} and in {}",
                self.shard,
                twin.folder.display(),
                self.folder.display()
            );
        }
        Ok(())
    }

    fn refuse_if_unfinished(&self, plan: &Plan, context: &Context) -> Result<()> {
        let ledger = Ledger::read(self.folder, plan, context)?;
        let unfinished = ledger.unfinished(plan, Some(self.shard));
        if unfinished > 0 {
            reject!(
                "shard {} in {} is unfinished, with {} to go; run its command again",
                self.shard,
                self.folder.display(),
                words::counted(unfinished, "game")
            );
        }
        Ok(())
    }

    fn add_to(&self, sweep: &mut Sweep, context: &Context) -> Result<()> {
        // A ledger is large, so it is read again and not kept. Its warnings have been given.
        let ledger = Ledger::read(self.folder, sweep.plan(), &context.unwatched())?;
        let units = sweep.plan().units_of_shard(Some(self.shard)).collect_vec();
        for record in units.into_iter().filter_map(|unit| ledger.get(unit)) {
            sweep.adopt(record, self.folder, context)?;
        }
        Ok(())
    }
}

/// Fails unless `parts` has every sibling of `shard`.
fn refuse_if_any_missing(shard: Shard, parts: &[Part]) -> Result<()> {
    let is_missing = |sibling: &Shard| parts.iter().all(|part| part.shard != *sibling);
    let missing = shard.siblings().filter(is_missing).join(", ");
    if !missing.is_empty() {
        reject!("missing shards: {}", words::shortened(&missing));
    }
    Ok(())
}
