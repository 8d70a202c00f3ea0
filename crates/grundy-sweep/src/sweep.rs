//! A sweep in progress. It hands out tasks and takes in their records, but does none itself.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use grundy_core::{Context, Error, Result, Setting, given, message, reject};
use grundy_enumerate::files::AtomicFile;

use crate::folder;
use crate::forecast::Sample;
use crate::journal::{Entries, Journal};
use crate::label::Label;
use crate::ledger::Ledger;
use crate::plan::Plan;
use crate::queue::{Queue, Round, Standing};
use crate::record::Record;
use crate::shard::Shard;
use crate::study::Study;
use crate::summary::Summary;
use crate::task::{Brief, Task};
use crate::totals::Totals;

/// The cost of taking in another folder's record, in the steps of [`Context::spend`].
const STEPS_PER_ADOPTION: u64 = 16;

/// A folder that is being swept. It is locked until this is dropped.
pub(crate) struct Sweep {
    plan: Plan,
    shard: Option<Shard>,
    folder: PathBuf,
    ledger: Ledger,
    journal: Journal,
    queue: Queue,
    _lock: File,
}

impl Sweep {
    /// Starts a sweep in a folder, or resumes the same one there.
    pub(crate) fn open(
        mut plan: Plan,
        shard: Option<Shard>,
        folder: &Path,
        context: &Context,
    ) -> Result<Self> {
        let lock = folder::lock(folder, context)?;
        if let Some(earlier) = Label::find(folder)? {
            if let Some(why) = earlier.objection(&plan.study, shard) {
                reject!([
                    folder.display(),
                    " belongs to a different sweep: ",
                    why,
                    "; it is left as it is, so choose another folder"
                ]);
            }
            inherit_last_heaps(&mut plan.study, &earlier.study, context);
        }
        Label::new(plan.study.clone(), shard).write(folder, context)?;
        let ledger = Ledger::read(folder, &plan, context)?;
        Ok(Self {
            journal: Journal::open(folder, ledger.journal_length)?,
            queue: Queue::new(&plan, shard, &ledger),
            plan,
            shard,
            folder: folder.to_owned(),
            ledger,
            _lock: lock,
        })
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn brief(&self) -> Brief {
        Brief::of(&self.plan.study)
    }

    pub(crate) fn standing(&self) -> Standing {
        self.queue.standing()
    }

    pub(crate) fn sample(&self) -> Result<Sample> {
        Sample::new(&self.plan, &self.queue)
    }

    /// Hands out up to `most` tasks, all of one depth.
    pub(crate) fn take(&mut self, most: usize) -> Result<Vec<Task>> {
        let task = |round: Round| Task::new(&self.plan, round.leader, round.bound);
        self.queue.take(most).into_iter().map(task).collect()
    }

    /// Stores the records of whole tasks, and queues the games that are still open.
    pub(crate) fn accept(&mut self, entries: Entries) -> Result<()> {
        self.journal.append(&entries)?;
        let mut rounds = Vec::new();
        for record in entries.records {
            if self.plan.classes.is_leader(record.unit) {
                rounds.push(Round {
                    leader: record.unit,
                    bound: record.bound,
                });
            }
            self.ledger.enter(&self.plan, record);
        }
        // Whether a class is still open depends on its followers too, so they are entered first.
        for round in rounds {
            self.queue.complete(round, &self.plan, &self.ledger);
        }
        Ok(())
    }

    /// Takes in a record and its files from another folder, unless its unit is settled here.
    pub(crate) fn adopt(&mut self, record: &Record, from: &Path, context: &Context) -> Result<()> {
        context.spend(STEPS_PER_ADOPTION)?;
        if self.ledger.is_settled(&self.plan, record.unit) {
            return Ok(());
        }
        for file in record.files() {
            let mut copy = AtomicFile::create(&folder::make_way(&self.folder, file)?, context)?;
            File::open(from.join(file))
                .and_then(|mut original| io::copy(&mut original, copy.writer()))
                .map_err(|cause| Error::io(format!("copy {file}"), &cause))?;
            copy.commit()?;
        }
        self.journal.append(&Entries::new(vec![record.clone()])?)?;
        self.ledger.enter(&self.plan, record.clone());
        Ok(())
    }

    /// Waits until all that is done so far is on the disk.
    pub(crate) fn sync(&self) -> Result<()> {
        self.journal.sync()
    }

    /// Writes the summary and what follows from it.
    pub(crate) fn finish(self, context: &Context) -> Result<Totals> {
        self.sync()?;
        Summary::new(&self.plan, &self.ledger, self.shard).write(&self.folder, context)
    }
}

/// A job that names no last heap keeps the one that its folder had, and its budget of work too.
fn inherit_last_heaps(study: &mut Study, earlier: &Study, context: &Context) {
    for (job, earlier) in study.jobs.iter_mut().zip(&earlier.jobs) {
        match (job.budget.max, earlier.budget.max) {
            (None, before) => {
                job.budget.max = before;
                job.budget.work = job.budget.work.or(earlier.budget.work);
            }
            (Some(max), Some(before)) if max < before => context.warn(message![
                "the summary will stop at heap {max}; the work up to {before} is kept, and ",
                given(Setting::Max, before),
                " brings it back"
            ]),
            _ => {}
        }
        // Records do not show where less work would have ended.
        if let (Some(work), Some(before)) = (job.budget.work, earlier.budget.work)
            && work < before
        {
            job.budget.work = Some(before);
            context.warn(message![
                "the folder keeps its larger ",
                given(Setting::Work, before)
            ]);
        }
    }
}
