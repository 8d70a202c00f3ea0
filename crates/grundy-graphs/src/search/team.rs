//! The threads of a search.
//!
//! A search starts on its caller's thread. If it goes on while some of the run's threads have no
//! search of their own, helpers join it. They do the same task, share the memo, and keep out of
//! each other's way. The first answer ends them all.

use std::cell::OnceCell;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::thread::{self, Scope, ScopedJoinHandle};

use grundy_core::{Context, Error, Result, Setting, message};

use super::arena::{Arena, Portion};
use super::memo::Memo;
use super::options::Options;
use super::searcher::{Common, POSITIONS_PER_REPORT, Searcher, Task};

/// The memo has one part in this many of the memory. The threads' caches and stacks have the rest.
const MEMO_PARTS: u64 = 2;
/// A generous bound on the stack for one move of a play.
const STACK_PER_MOVE: usize = 8 << 10;
/// A search of no longer plays than this fits the stack of any thread.
const LONGEST_ON_ANY_STACK: usize = 128;
/// Slots for the parts that threads are working on. There are enough that two seldom collide.
const ANNOUNCEMENTS: usize = 4096;
/// A shorter search shows no progress, since a table may have thousands.
const POSITIONS_BEFORE_PROGRESS: u64 = 64 * POSITIONS_PER_REPORT;

/// What all searches of one game share.
pub(crate) struct Shared {
    memo: Memo,
    /// The threads that are searching.
    busy: AtomicUsize,
    announced: Vec<AtomicU64>,
    context: Context,
}

/// Counts a thread as busy, until it is dropped.
struct Seat<'a>(&'a AtomicUsize);

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

/// One task, and the threads on it.
struct Team<'a, Part> {
    shared: &'a Shared,
    common: Common<'a, Part>,
    options: &'a Options<Part>,
    task: Task,
    stack: usize,
    positions: AtomicU64,
    /// What the first thread to end has ended with.
    answer: OnceLock<Result<Option<usize>>>,
}

impl Shared {
    pub fn new(context: &Context) -> Self {
        let slots = if context.threads() > 1 {
            ANNOUNCEMENTS
        } else {
            0
        };
        Self {
            memo: Memo::new(context.memory / MEMO_PARTS),
            busy: AtomicUsize::new(0),
            announced: (0..slots).map(|_| AtomicU64::new(0)).collect(),
            context: context.clone(),
        }
    }

    /// Does `task` for these `options`. No play from them has more than `longest_play` moves.
    pub fn search<Part: Portion>(
        &self,
        arena: &dyn Arena<Part>,
        options: &Options<Part>,
        task: Task,
        longest_play: usize,
    ) -> Result<Option<usize>> {
        let context = &self.context;
        let for_threads = context.memory - context.memory / MEMO_PARTS;
        let team = Team {
            shared: self,
            common: Common {
                arena,
                memo: &self.memo,
                announced: &self.announced,
                bytes_per_thread: for_threads as usize / context.threads() / 2,
                context,
            },
            options,
            task,
            stack: STACK_PER_MOVE * longest_play.max(LONGEST_ON_ANY_STACK) + grundy_core::STACK,
            positions: AtomicU64::new(0),
            answer: OnceLock::new(),
        };
        self.busy.fetch_add(1, Relaxed);
        let _seat = Seat(&self.busy);
        thread::scope(|scope| {
            if longest_play <= LONGEST_ON_ANY_STACK {
                team.lead(scope);
                return Ok(());
            }
            team.spawn(scope, || team.lead(scope)).map(drop)
        })?;
        team.answer.into_inner().expect("the leader has ended")
    }

    fn free_seat(&self) -> Option<Seat<'_>> {
        let take = |busy: usize| (busy < self.context.threads()).then_some(busy + 1);
        self.busy.fetch_update(Relaxed, Relaxed, take).ok()?;
        Some(Seat(&self.busy))
    }
}

impl<Part: Portion> Team<'_, Part> {
    fn lead<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let progress = OnceCell::new();
        let ended = self.work(&|| {
            let positions = self.report()?;
            if positions >= POSITIONS_BEFORE_PROGRESS {
                let stage = || self.common.context.watcher.stage("positions", None);
                progress.get_or_init(stage).reach(positions);
            }
            while let Some(seat) = self.shared.free_seat() {
                self.spawn(scope, move || self.help(seat))?;
            }
            Ok(())
        });
        let _ = self.answer.set(ended);
    }

    /// A helper leaves when other searches have started, and need its place.
    fn help(&self, _seat: Seat) {
        let is_crowded = || self.shared.busy.load(Relaxed) > self.common.context.threads();
        let report = || match self.report()? {
            _ if is_crowded() => Err(Error::input("the helper leaves")),
            _ => Ok(()),
        };
        // A failure that matters is one that the leader meets too.
        if let Ok(answer) = self.work(&report) {
            let _ = self.answer.set(Ok(answer));
        }
    }

    fn work(&self, report: &dyn Fn() -> Result<()>) -> Result<Option<usize>> {
        Searcher::new(&self.common, self.options.clone(), report).run(self.task)
    }

    /// Gives the positions that all threads have gone through. It fails once there is an answer.
    fn report(&self) -> Result<u64> {
        if self.answer.get().is_some() {
            // This is never shown, since the answer stands.
            return Err(Error::input("the answer is found"));
        }
        Ok(self.positions.fetch_add(POSITIONS_PER_REPORT, Relaxed) + POSITIONS_PER_REPORT)
    }

    fn spawn<'scope>(
        &self,
        scope: &'scope Scope<'scope, '_>,
        work: impl FnOnce() + Send + 'scope,
    ) -> Result<ScopedJoinHandle<'scope, ()>> {
        let builder = thread::Builder::new().stack_size(self.stack);
        builder.spawn_scoped(scope, work).map_err(|cause| {
            Error::limit(message![
                "cannot start a thread ({cause}); lower ",
                Setting::Threads
            ])
        })
    }
}
