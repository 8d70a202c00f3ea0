//! Doing a sweep on this machine's threads.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use grundy_core::{Context, Error, Progress, Result, STACK};

use crate::forecast::Reviews;
use crate::journal;
use crate::sweep::Sweep;
use crate::task::Brief;

/// Tiny games go in batches, or the journal would take longer than they do. A batch that is quicker than this grows.
const QUICK_BATCH: Duration = Duration::from_millis(2);
const LARGEST_BATCH: usize = 256;
/// How often the reviewer looks whether a review is due.
const TICK: Duration = Duration::from_millis(50);

struct Shared<'a> {
    sweep: &'a mut Sweep,
    /// The threads that have tasks.
    busy: usize,
    /// The first failure, which ends the run.
    failure: Option<Error>,
}

struct Run<'a> {
    shared: Mutex<Shared<'a>>,
    brief: Brief,
    folder: PathBuf,
    bar: Box<dyn Progress>,
    /// Set when the work is done or refused. That ends whichever of the tasks and the sampling still goes on.
    over: Arc<AtomicBool>,
    context: Context,
}

impl<'a> Run<'a> {
    fn shared(&self) -> MutexGuard<'_, Shared<'a>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The context of a task that has `share` of the threads.
    fn share(&self, share: usize) -> Context {
        let mut own = self.context.clone().with_threads(share);
        own.memory = self.context.memory / self.context.threads() as u64 * share as u64;
        own
    }

    /// Does up to `batch` tasks, and adjusts that number. Returns false if there were none.
    fn turn(&self, batch: &mut usize) -> Result<bool> {
        self.context.poll()?;
        let threads = self.context.threads();
        let mut shared = self.shared();
        let fair = shared.sweep.waiting() / (4 * threads) + 1;
        let tasks = shared.sweep.take(fair.min(*batch))?;
        if tasks.is_empty() {
            return Ok(false);
        }
        shared.busy += 1;
        // The last few games share the cores that would otherwise idle.
        let context = self.share((threads / (shared.busy + shared.sweep.waiting())).max(1));
        drop(shared);

        let started = Instant::now();
        let mut records = Vec::new();
        let done = tasks.iter().try_for_each(|task| {
            task.perform(&self.brief, &self.folder, &context)
                .map(|more| records.extend(more))
        });
        *batch = if started.elapsed() < QUICK_BATCH {
            LARGEST_BATCH.min(2 * *batch)
        } else {
            1.max(*batch / 4)
        };
        let lines = journal::encode(&records)?;
        let mut shared = self.shared();
        shared.busy -= 1;
        shared.sweep.store(&lines, records)?;
        let (finished, total) = shared.sweep.progress();
        self.bar.expect(total);
        self.bar.reach(finished);
        done.map(|()| true)
    }

    fn work(&self) -> Result<()> {
        let mut batch = 1;
        while self.turn(&mut batch)? {}
        Ok(())
    }

    /// Samples the open games now and then, beside the threads that work on them.
    fn review(&self) -> Result<()> {
        let mut reviews = Reviews::start();
        while !self.over.load(Ordering::Relaxed) {
            std::thread::park_timeout(TICK);
            if reviews.is_due() {
                let sample = self.shared().sweep.sample()?;
                sample.judge(self.context.threads(), &self.share(1))?;
                reviews.postpone();
            }
        }
        Ok(())
    }

    /// A failure after the end is only the news of that end.
    fn note(&self, ended: Result<()>) {
        if let Err(error) = ended
            && !self.over.swap(true, Ordering::Relaxed)
        {
            self.shared().failure = Some(error);
        }
    }
}

impl Sweep {
    /// Does all that is left, on the context's threads.
    pub fn run(&mut self, context: &Context) -> Result<()> {
        let over = Arc::new(AtomicBool::new(false));
        let mut context = context.clone();
        context.called_off = Some(over.clone());
        let run = Run {
            brief: self.brief(),
            folder: self.folder().to_owned(),
            bar: context
                .watcher
                .stage("heaps or tables", Some(self.progress().1)),
            shared: Mutex::new(Shared {
                sweep: self,
                busy: 0,
                failure: None,
            }),
            over,
            context,
        };
        let pool = run.context.pool()?;
        std::thread::scope(|scope| {
            let reviewer = std::thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, || run.note(run.review()));
            let reviewer = reviewer
                .map_err(|cause| Error::limit(format!("cannot start a thread ({cause})")))?;
            let _ending = Ending {
                over: &run.over,
                reviewer: reviewer.thread(),
            };
            pool.broadcast(|_| run.note(run.work()));
            Ok(())
        })?;
        let failure = run.shared().failure.take();
        drop(run);
        let synced = self.sync();
        failure.map_or(synced, Err)
    }
}

/// Ends the reviewer with the workers, even if one of them panics.
struct Ending<'a> {
    over: &'a AtomicBool,
    reviewer: &'a std::thread::Thread,
}

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.over.store(true, Ordering::Relaxed);
        self.reviewer.unpark();
    }
}
