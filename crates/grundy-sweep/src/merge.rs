//! Shards, joined into the folder that one run would have made.

use std::path::{Path, PathBuf};

use grundy_core::{Context, Result, reject, words};
use itertools::Itertools;

use crate::folder::{Label, Ledger};
use crate::plan::Plan;
use crate::study::Shard;
use crate::summary::Totals;
use crate::sweep::Sweep;

pub fn merge(folders: &[PathBuf], output: &Path, context: &Context) -> Result<Totals> {
    let labels: Vec<Label> = folders
        .iter()
        .map(|folder| Label::read(folder))
        .collect::<Result<_>>()?;
    let shards = labels
        .iter()
        .map(|label| label.shard.unwrap_or(Shard { index: 1, count: 1 }))
        .collect_vec();
    let (Some(first), Some(Shard { count, .. })) = (labels.first(), shards.first()) else {
        reject!("give the shards' folders")
    };
    for (place, (folder, label)) in folders.iter().zip(&labels).enumerate() {
        let bounds = |label: &Label| {
            label
                .study
                .jobs
                .iter()
                .map(|job| job.budget.max)
                .collect_vec()
        };
        let why = first.study.difference(&label.study);
        let why = why.or_else(|| {
            (bounds(first) != bounds(label)).then(|| "it has another --max".to_owned())
        });
        if let Some(why) = why.or_else(|| {
            (shards[place].count != *count)
                .then(|| format!("it is shard {}, not one of {count}", shards[place]))
        }) {
            reject!(
                "{} is foreign to the sweep of {}: {why}",
                folder.display(),
                folders[0].display()
            );
        }
        if let Some(twin) = shards[..place]
            .iter()
            .position(|shard| *shard == shards[place])
        {
            reject!(
                "shard {} is repeated: in {} and in {}",
                shards[place],
                folders[twin].display(),
                folder.display()
            );
        }
    }
    let missing = (1..=*count)
        .filter(|&index| shards.iter().all(|shard| shard.index != index))
        .collect_vec();
    if !missing.is_empty() {
        reject!(
            "missing shards: {}",
            words::shortened(
                &missing
                    .iter()
                    .map(|index| format!("{index}/{count}"))
                    .join(", ")
            )
        );
    }
    let plan = Plan::stored(first.study.clone(), context)?;
    for (folder, shard) in folders.iter().zip(&shards) {
        let (ledger, _) = Ledger::read(folder, &plan, context)?;
        let open = plan
            .owned(Some(*shard))
            .filter(|&unit| !ledger.is_over(&plan, unit))
            .count();
        if open > 0 {
            reject!(
                "shard {shard} in {} is unfinished, with {} to go; run its command again",
                folder.display(),
                words::counted(open as u64, "game")
            );
        }
    }
    let mut sweep = Sweep::open(plan, None, output, context)?;
    for (folder, shard) in folders.iter().zip(shards) {
        let (ledger, _) = Ledger::read(folder, sweep.plan(), &context.unwatched())?;
        let units = sweep.plan().owned(Some(shard)).collect_vec();
        units
            .into_iter()
            .filter_map(|unit| ledger.get(unit))
            .try_for_each(|record| sweep.adopt(record, folder, context))?;
    }
    sweep.finish(context)
}
