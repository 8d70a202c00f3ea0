//! Doing a sweep on this machine's threads.
//!
//! Each thread of the pool takes a batch of tasks, does them and stores their records, until none
//! is left. Beside them one more thread, the reviewer, refuses a sweep that would take too long.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use grundy_core::{Context, Error, Progress, Result, STACK};

use crate::forecast::Reviews;
use crate::journal::Entries;
use crate::perform::perform;
use crate::request::Request;
use crate::sweep::Sweep;
use crate::task::{Brief, Task};
use crate::totals::Totals;

/// Tiny games go in batches, or the journal would take longer than they do. A batch that is
/// quicker than this is followed by a larger one.
const QUICK_BATCH: Duration = Duration::from_millis(2);
/// The games of a batch may turn out slow, and none of them is stored before the last is done.
const LARGEST_BATCH: usize = 256;
/// The waiting tasks make at least this many batches for each thread, so that all end together.
const BATCHES_PER_THREAD: usize = 4;
/// How often the reviewer looks whether a review is due.
const TICK: Duration = Duration::from_millis(50);

/// Does a sweep on the context's threads, and writes its results in `folder`.
///
/// If the folder already has a part of the same sweep, only the rest is done. A game that fails is
/// a row of the summary, and not an error: see [`Totals::failure_message`].
pub fn sweep(request: &Request, folder: &Path, context: &Context) -> Result<Totals> {
    let mut sweep = Sweep::open(request.plan(context)?, request.shard, folder, context)?;
    let worked = Run::new(&mut sweep, context).work_to_the_end();
    // What was finished before a failure must reach the disk too.
    let synced = sweep.sync();
    worked.and(synced)?;
    sweep.finish(context)
}

/// The work on a sweep, as all threads see it.
struct Run<'a> {
    shared: Mutex<Shared<'a>>,
    brief: Brief,
    folder: PathBuf,
    bar: Box<dyn Progress>,
    /// Set when the work is done or has failed. That calls off whatever still goes on.
    over: Arc<AtomicBool>,
    context: Context,
}

/// What the threads take turns to use.
struct Shared<'a> {
    sweep: &'a mut Sweep,
    /// The number of threads that have tasks.
    busy: usize,
    /// The first failure, which ends the run.
    failure: Option<Error>,
}

/// Tasks that one thread has taken.
struct Batch {
    tasks: Vec<Task>,
    /// The threads that each may use.
    threads: usize,
}

impl<'a> Run<'a> {
    fn new(sweep: &'a mut Sweep, context: &Context) -> Self {
        let over = Arc::new(AtomicBool::new(false));
        let mut context = context.clone();
        context.called_off = Some(over.clone());
        let foreseen = sweep.standing().foreseen;
        Self {
            brief: sweep.brief(),
            folder: sweep.folder().to_owned(),
            bar: context.watcher.stage("heaps or tables", Some(foreseen)),
            shared: Mutex::new(Shared {
                sweep,
                busy: 0,
                failure: None,
            }),
            over,
            context,
        }
    }

    fn work_to_the_end(self) -> Result<()> {
        let pool = self.context.pool()?;
        thread::scope(|scope| {
            let reviewer = thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, || self.note_end(self.review()))
                .map_err(|cause| Error::limit(format!("cannot start a thread ({cause})")))?;
            let _dismissal = Dismissal {
                over: &self.over,
                reviewer: reviewer.thread(),
            };
            pool.broadcast(|_| self.note_end(self.work()));
            Ok(())
        })?;
        self.shared().failure.take().map_or(Ok(()), Err)
    }

    /// What each thread of the pool does.
    fn work(&self) -> Result<()> {
        let mut size = 1;
        while let Some(batch) = self.take(size)? {
            let context = self.context_for(batch.threads);
            let started = Instant::now();
            let mut records = Vec::new();
            let performed = batch.tasks.iter().try_for_each(|task| {
                records.extend(perform(task, &self.brief, &self.folder, &context)?);
                Ok(())
            });
            size = next_batch_size(size, started.elapsed());
            // The tasks before a failure are kept.
            self.store(Entries::new(records)?)?;
            performed?;
        }
        Ok(())
    }

    /// Up to `size` tasks, if any are waiting.
    fn take(&self, size: usize) -> Result<Option<Batch>> {
        self.context.poll()?;
        let threads = self.context.threads();
        let mut shared = self.shared();
        let fair_size = shared.sweep.standing().waiting / (BATCHES_PER_THREAD * threads) + 1;
        let tasks = shared.sweep.take(size.min(fair_size))?;
        if tasks.is_empty() {
            return Ok(None);
        }
        shared.busy += 1;
        // The last few games share the cores that would otherwise idle.
        let claimants = shared.busy + shared.sweep.standing().waiting;
        let threads = (threads / claimants).max(1);
        Ok(Some(Batch { tasks, threads }))
    }

    /// Ends a batch.
    fn store(&self, entries: Entries) -> Result<()> {
        let mut shared = self.shared();
        shared.busy -= 1;
        shared.sweep.accept(entries)?;
        let standing = shared.sweep.standing();
        self.bar.expect(standing.foreseen);
        self.bar.reach(standing.done);
        Ok(())
    }

    /// What the reviewer does: it samples the open games now and then.
    fn review(&self) -> Result<()> {
        let mut reviews = Reviews::start();
        while !self.over.load(Ordering::Relaxed) {
            thread::park_timeout(TICK);
            if reviews.is_due() {
                let sample = self.shared().sweep.sample()?;
                sample.judge(self.context.threads(), &self.context_for(1))?;
                reviews.postpone();
            }
        }
        Ok(())
    }

    /// Keeps a thread's failure if it is the first. A later one is only the news of that end.
    fn note_end(&self, ended: Result<()>) {
        if let Err(error) = ended
            && !self.over.swap(true, Ordering::Relaxed)
        {
            self.shared().failure = Some(error);
        }
    }

    /// The context of a task that has some of the threads, and their share of the memory.
    fn context_for(&self, threads: usize) -> Context {
        let mut own = self.context.clone().with_threads(threads);
        own.memory = self.context.memory / self.context.threads() as u64 * threads as u64;
        own
    }

    fn shared(&self) -> MutexGuard<'_, Shared<'a>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Batches shrink faster than they grow, since one that is too large keeps other threads idle.
fn next_batch_size(size: usize, took: Duration) -> usize {
    if took < QUICK_BATCH {
        (2 * size).min(LARGEST_BATCH)
    } else {
        (size / 4).max(1)
    }
}

/// Ends the reviewer when it is dropped, and so even if a working thread panics.
struct Dismissal<'a> {
    over: &'a AtomicBool,
    reviewer: &'a Thread,
}

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.over.store(true, Ordering::Relaxed);
        self.reviewer.unpark();
    }
}
