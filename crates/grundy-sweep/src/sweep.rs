//! A sweep in progress: what is done, and what is left to do.

use std::collections::{BTreeSet, VecDeque};
use std::fs::File;
use std::path::{Path, PathBuf};

use grundy_core::{Context, Result, reject};
use grundy_enumerate::files::AtomicFile;
use itertools::Itertools;

use crate::folder::{self, Label, Ledger};
use crate::forecast::{SAMPLE, Sample};
use crate::journal::{self, Journal};
use crate::plan::Plan;
use crate::record::{Record, Stop};
use crate::study::{Games, Shard};
use crate::summary::{self, Totals};
use crate::task::{Brief, Task};

/// Each round goes this much deeper than the last, so the rounds before it add little.
const DEEPER: u64 = 8;
const FIRST_BOUND: u64 = 200;

pub struct Sweep {
    plan: Plan,
    shard: Option<Shard>,
    folder: PathBuf,
    ledger: Ledger,
    journal: Journal,
    /// Units and their next bounds. Open games return to the back, so cheap work comes first.
    queue: VecDeque<(usize, u64)>,
    /// The units whose tasks are being done.
    taken: BTreeSet<usize>,
    progress: (u64, u64),
    _lock: File,
}

/// The bounds of the rounds past `done`, deepest first.
fn rounds(max: u64, done: Option<u64>) -> impl Iterator<Item = u64> {
    let shallower = std::iter::successors(Some(max), |bound| {
        Some(bound / DEEPER).filter(|&bound| bound >= FIRST_BOUND)
    });
    shallower.take_while(move |&bound| Some(bound) > done)
}

impl Sweep {
    pub fn open(
        mut plan: Plan,
        shard: Option<Shard>,
        folder: &Path,
        context: &Context,
    ) -> Result<Self> {
        let lock = folder::claim(folder, context)?;
        if let Some(earlier) = Label::find(folder)? {
            let part = |shard: Option<Shard>| {
                shard.map_or("the whole sweep".to_owned(), |shard| {
                    format!("shard {shard}")
                })
            };
            let other_part = || {
                (earlier.shard != shard)
                    .then(|| format!("it holds {}, not {}", part(earlier.shard), part(shard)))
            };
            if let Some(why) = plan.study.difference(&earlier.study).or_else(other_part) {
                reject!(
                    "{} belongs to a different sweep: {why}; it is left as it is, so choose another folder",
                    folder.display()
                );
            }
            for (job, earlier) in plan.study.jobs.iter_mut().zip(&earlier.study.jobs) {
                if let Some((max, before)) = job
                    .budget
                    .max
                    .zip(earlier.budget.max)
                    .filter(|(max, before)| max < before)
                {
                    context.watcher.warn(&format!("the summary will stop at heap {max}; the work up to {before} is kept, and --max {before} brings it back"));
                }
                job.budget.max = job.budget.max.or(earlier.budget.max);
            }
        }
        Label::write(folder, &plan.study, shard, context)?;
        let (ledger, length) = Ledger::read(folder, &plan, context)?;
        let journal = Journal::open(folder, length)?;
        let mut sweep = Self {
            plan,
            shard,
            folder: folder.to_owned(),
            ledger,
            journal,
            queue: VecDeque::new(),
            taken: BTreeSet::new(),
            progress: (0, 0),
            _lock: lock,
        };
        let leaders = sweep
            .plan
            .owned(shard)
            .filter(|&unit| sweep.plan.leader(unit).is_none());
        let queue = leaders.filter_map(|leader| {
            let open = sweep
                .plan
                .class(leader)
                .filter(|&unit| !sweep.ledger.is_settled(&sweep.plan, unit));
            let reached = |unit: usize| {
                sweep
                    .ledger
                    .get(unit)
                    .filter(|record| record.stop == Stop::Max)
                    .map(|record| record.bound)
            };
            Some((
                leader,
                rounds(sweep.plan.max(leader), open.map(reached).min()?).last()?,
            ))
        });
        sweep.queue = queue.sorted_by_key(|&(_, bound)| bound).collect();
        sweep.progress.1 = sweep
            .queue
            .iter()
            .map(|&(leader, bound)| sweep.weight(leader, bound))
            .sum();
        Ok(sweep)
    }

    /// The heaps of a unit's rounds from `bound` on, as a measure of the work left.
    fn weight(&self, leader: usize, bound: u64) -> u64 {
        rounds(self.plan.max(leader), bound.checked_sub(1))
            .map(|bound| bound.clamp(1, 1 << 36))
            .sum()
    }

    pub fn brief(&self) -> Brief {
        let jobs = self.plan.study.jobs.iter().map(|job| crate::Job {
            games: Games::List(Vec::new()),
            ..job.clone()
        });
        Brief {
            jobs: jobs.collect(),
            rules: self.plan.study.rules.clone(),
        }
    }

    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    /// The work done in this run and the work foreseen, in heaps.
    pub fn progress(&self) -> (u64, u64) {
        self.progress
    }

    /// The last heap of the next task; 0 for a table.
    pub fn depth(&self) -> Option<u64> {
        self.queue.front().map(|&(_, bound)| bound)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Up to `most` tasks, all of one depth.
    pub fn take(&mut self, most: usize) -> Result<Vec<Task>> {
        let depth = self.depth();
        let count = self
            .queue
            .iter()
            .take(most)
            .take_while(|&&(_, bound)| Some(bound) == depth)
            .count();
        self.taken
            .extend(self.queue.iter().take(count).map(|&(leader, _)| leader));
        self.queue
            .drain(..count)
            .map(|(leader, bound)| self.plan.task(leader, bound))
            .collect()
    }

    /// Open games, spread evenly over all that are waiting or being done.
    pub fn sample(&self) -> Result<Sample> {
        let open = self.taken.len() + self.queue.len();
        let unit = |place: usize| {
            self.taken
                .iter()
                .nth(place)
                .copied()
                .unwrap_or_else(|| self.queue[place - self.taken.len()].0)
        };
        let size = SAMPLE.min(open);
        let units = (0..size).map(|number| unit((2 * number + 1) * open / (2 * size)));
        let tasks = units
            .map(|leader| self.plan.task(leader, self.plan.max(leader)))
            .collect::<Result<_>>()?;
        Ok(Sample {
            tasks,
            open,
            brief: self.brief(),
        })
    }

    /// Stores the records of whole tasks, and queues the games that are still open.
    pub fn accept(&mut self, records: Vec<Record>) -> Result<()> {
        self.store(&journal::encode(&records)?, records)
    }

    pub(crate) fn store(&mut self, lines: &[u8], records: Vec<Record>) -> Result<()> {
        self.journal.append(lines)?;
        let leaders = records
            .iter()
            .filter(|record| self.plan.leader(record.unit).is_none())
            .map(|record| (record.unit, record.bound))
            .collect_vec();
        records
            .into_iter()
            .for_each(|record| self.ledger.enter(&self.plan, record));
        for (leader, bound) in leaders {
            self.taken.remove(&leader);
            let open = self
                .plan
                .class(leader)
                .any(|unit| !self.ledger.is_over(&self.plan, unit));
            let next = rounds(self.plan.max(leader), Some(bound))
                .last()
                .filter(|_| open);
            self.queue.extend(next.map(|next| (leader, next)));
            self.progress.0 += bound.clamp(1, 1 << 36);
            if next.is_none() {
                self.progress.1 = self
                    .progress
                    .1
                    .saturating_sub(self.weight(leader, bound + 1));
            }
        }
        Ok(())
    }

    /// Waits until all that is done so far is on the disk.
    pub fn sync(&self) -> Result<()> {
        self.journal.sync()
    }

    /// Writes the summary and what follows from it.
    pub fn finish(self, context: &Context) -> Result<Totals> {
        self.sync()?;
        summary::write(&self.plan, &self.ledger, self.shard, &self.folder, context)
    }

    /// Takes in a record that another folder holds, unless this one has settled that unit.
    pub(crate) fn adopt(&mut self, record: &Record, from: &Path, context: &Context) -> Result<()> {
        context.spend(16)?;
        if self.ledger.is_settled(&self.plan, record.unit) {
            return Ok(());
        }
        for file in record.files() {
            let mut copy = AtomicFile::create(&crate::task::place(&self.folder, file)?, context)?;
            let copied = File::open(from.join(file))
                .and_then(|mut original| std::io::copy(&mut original, copy.writer()));
            copied.map_err(|cause| grundy_core::Error::io(format!("copy {file}"), &cause))?;
            copy.commit()?;
        }
        self.journal
            .append(&journal::encode(std::slice::from_ref(record))?)?;
        self.ledger.enter(&self.plan, record.clone());
        Ok(())
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }
}
