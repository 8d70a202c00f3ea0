//! What a run may use, and how it is stopped.
//!
//! A run has one budget of time, which every loop draws on: a loop of slow turns calls [`Context::poll`],
//! and one of quick turns [`Context::spend`]. Both fail once the budget is used up or the user asks to stop.
//! Work that can foresee its length also reports that, so that it is refused early: see [`crate::pace`].

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::clock::Clock;
use crate::watcher::Unwatched;
use crate::{
    Error, ErrorKind, InstructionSet, Message, Method, Need, Result, Setting, Watcher, Wording,
    message, neutral, words,
};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(3600);
/// The bytes of stack that a working thread needs. Formulas are evaluated recursively, to a bounded depth.
pub const STACK: usize = 16 << 20;
/// How long a stopped run has to end by itself. It may be waiting for input that never comes, or freeing gigabytes.
pub const GRACE: Duration = Duration::from_millis(600);
/// How long work is timed before it may be refused.
const SAMPLE_SECONDS: f64 = 1.5;
/// Enough that reading the clock costs nothing beside them.
const STEPS_PER_POLL: u64 = 4096;

/// The seconds that some work takes in all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// What the user is told.
    pub likely: f64,
    /// With every doubt decided in the work's favour. This is what refuses it.
    pub least: f64,
}

impl Estimate {
    pub fn exactly(seconds: f64) -> Self {
        Self {
            likely: seconds,
            least: seconds,
        }
    }
}

/// What becomes of an estimate.
#[derive(Clone)]
enum Foresight {
    /// Work that would pass the time limit is refused.
    Refuse,
    /// Work goes on until it reaches a limit.
    Ignore,
    /// Work goes on to a near deadline, and all that is wanted of it is its gravest estimate.
    Sample {
        seconds: f64,
        found: Arc<Mutex<Option<Estimate>>>,
    },
}

/// The resources and settings of a run, handed to everything that can take long.
#[derive(Clone)]
pub struct Context {
    pub method: Method,
    pub instruction_set: InstructionSet,
    /// In bytes.
    pub memory: u64,
    /// Lifts the limits on time, on rows, on a position's moves and on the search for a period.
    pub force: bool,
    /// For the whole run.
    pub time_limit: Option<Duration>,
    /// For one part of the run, whose caller goes on with what it has by then.
    pub deadline: Option<Instant>,
    pub watcher: Arc<dyn Watcher>,
    /// How the front end spells settings, in warnings and in the text of results.
    pub wording: Wording,
    /// Set from anywhere to end the run.
    pub stop: Arc<AtomicBool>,
    /// The same for one part of the run.
    pub called_off: Option<Arc<AtomicBool>>,
    foresight: Foresight,
    clock: Arc<Clock>,
    /// The bytes that all [`Holding`]s have now.
    held: Arc<AtomicU64>,
    /// The files that the run has read, which it must not write.
    inputs: Arc<Mutex<BTreeSet<PathBuf>>>,
    threads: usize,
    pool: Arc<OnceLock<Result<ThreadPool>>>,
}

impl Default for Context {
    fn default() -> Self {
        Self {
            method: Method::Auto,
            instruction_set: InstructionSet::best(),
            memory: 4 << 30,
            force: false,
            time_limit: Some(DEFAULT_TIME_LIMIT),
            deadline: None,
            watcher: Arc::new(Unwatched),
            wording: neutral,
            stop: Arc::default(),
            called_off: None,
            foresight: Foresight::Refuse,
            clock: Arc::new(Clock::new()),
            held: Arc::default(),
            inputs: Arc::default(),
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            pool: Arc::default(),
        }
    }
}

impl Context {
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            threads: threads.max(1),
            pool: Arc::default(),
            ..self
        }
    }

    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// For work that must end within `time`, and within any earlier deadline.
    pub fn within(self, time: Duration) -> Self {
        let deadline = Instant::now() + time;
        Self {
            deadline: Some(
                self.deadline
                    .map_or(deadline, |earlier| earlier.min(deadline)),
            ),
            ..self
        }
    }

    /// For work that must not be cut off by the time limit, such as saving what has been found.
    pub fn with_time_lifted(&self) -> Self {
        Self {
            time_limit: None,
            ..self.clone()
        }
    }

    /// For work whose length someone else judges.
    pub fn without_foresight(self) -> Self {
        Self {
            foresight: Foresight::Ignore,
            ..self
        }
    }

    /// The same run, for a step that should show no progress of its own.
    pub fn unwatched(&self) -> Self {
        Self {
            watcher: Arc::new(Unwatched),
            ..self.clone()
        }
    }

    /// A new run with these settings. It shares the threads, but has its own clock and no inputs yet.
    pub fn afresh(&self) -> Self {
        Self {
            clock: Arc::new(Clock::new()),
            held: Arc::default(),
            inputs: Arc::default(),
            ..self.clone()
        }
    }

    /// The text of `message`, as the front end words it.
    pub fn word(&self, message: &Message) -> String {
        message.worded(self.wording)
    }

    /// Tells the user something, though the run goes on.
    pub fn warn(&self, message: impl Into<Message>) {
        self.watcher.warn(&self.word(&message.into()));
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn pool(&self) -> Result<&ThreadPool> {
        let threads = self.threads;
        let build = || {
            let builder = ThreadPoolBuilder::new()
                .num_threads(threads)
                .stack_size(STACK);
            builder.build().map_err(|cause| {
                Error::limit(message![
                    "cannot start {threads} threads ({cause}); lower ",
                    Setting::Threads
                ])
            })
        };
        self.pool.get_or_init(build).as_ref().map_err(Error::clone)
    }

    pub fn note_input(&self, path: &Path) {
        self.inputs
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(path.to_owned());
    }

    pub fn inputs(&self) -> BTreeSet<PathBuf> {
        self.inputs
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    /// Refuses `work` if it needs more memory than allowed.
    pub fn need_memory(&self, bytes: f64, work: impl Into<Message>) -> Result<()> {
        if bytes <= self.memory as f64 {
            return Ok(());
        }
        let (needed, allowed) = (words::bytes(bytes), words::bytes(self.memory as f64));
        let message = message![
            work,
            " needs about {needed} of memory, and the limit is {allowed}; ",
            "ask for less, or raise ",
            Setting::Memory
        ];
        Err(Error::new(ErrorKind::Memory, message).needing(Need::Memory(bytes)))
    }

    /// Stops `work` that has grown to `bytes`, if that is more than allowed. What it needs in all is not known.
    pub fn hold_memory(&self, bytes: f64, work: impl Display) -> Result<()> {
        if bytes <= self.memory as f64 {
            return Ok(());
        }
        let allowed = words::bytes(self.memory as f64);
        let message = message![
            "{work} needs more memory than the limit of {allowed}; ask for less, or raise ",
            Setting::Memory
        ];
        Err(Error::new(ErrorKind::Memory, message))
    }
}

/// Memory that one thread has for a while, and that counts against the limit with what the others have.
pub struct Holding<'a> {
    context: &'a Context,
    bytes: u64,
}

impl<'a> Holding<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, bytes: 0 }
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn grow(&mut self, bytes: u64, work: impl Display) -> Result<()> {
        self.bytes += bytes;
        let all = self.context.held.fetch_add(bytes, Ordering::Relaxed) + bytes;
        self.context.hold_memory(all as f64, work)
    }

    #[inline]
    pub fn shrink_to(&mut self, bytes: u64) {
        if bytes < self.bytes {
            self.context
                .held
                .fetch_sub(self.bytes - bytes, Ordering::Relaxed);
            self.bytes = bytes;
        }
    }
}

impl Drop for Holding<'_> {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

/// The budget of time.
impl Context {
    /// The time limit in seconds, unless it is lifted.
    pub fn allowed_seconds(&self) -> Option<f64> {
        self.time_limit
            .filter(|_| !self.force)
            .map(|limit| limit.as_secs_f64())
    }

    /// The seconds that the run has worked, as of its last poll.
    #[inline]
    pub fn spent_seconds(&self) -> f64 {
        self.clock.seconds()
    }

    /// Fails once the run has been asked to stop, or its time is up.
    pub fn poll(&self) -> Result<()> {
        let is_called_off = self
            .called_off
            .as_ref()
            .is_some_and(|flag| flag.load(Ordering::Relaxed));
        if self.stop.load(Ordering::Relaxed) || is_called_off {
            return Err(Error::new(ErrorKind::Interrupted, "interrupted"));
        }
        let now = Instant::now();
        self.clock.tick(now);
        if let Some(limit) = self
            .allowed_seconds()
            .filter(|&limit| self.spent_seconds() > limit)
        {
            let limit = words::duration(limit);
            return Err(Error::limit(message![
                "the time limit of {limit} is used up; ask for less, or add ",
                Setting::Force
            ]));
        }
        if self.deadline.is_some_and(|deadline| now > deadline) {
            return Err(Error::new(ErrorKind::OutOfTime, "out of time"));
        }
        Ok(())
    }

    /// Counts `steps` of work, each of some 5 to 500 ns, and polls once enough have gathered.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<()> {
        thread_local!(static UNPOLLED: Cell<u64> = const { Cell::new(0) });
        UNPOLLED.set(UNPOLLED.get().saturating_add(steps));
        if UNPOLLED.get() >= STEPS_PER_POLL {
            // After a failure the count stays, so that a caller which drops the error meets it again at once.
            self.poll()?;
            UNPOLLED.set(0);
        }
        Ok(())
    }

    /// Waits for another program, such as the reader of a pipe. That time is not the run's.
    pub fn wait<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.clock.pause(wait)
    }

    /// How long work should be timed before its estimate is [judged](Self::judge). None if no estimate is wanted.
    #[inline]
    pub fn sample_seconds(&self) -> Option<f64> {
        match self.foresight {
            Foresight::Refuse => self.allowed_seconds().map(|_| SAMPLE_SECONDS),
            Foresight::Ignore => None,
            Foresight::Sample { seconds, .. } => Some(seconds),
        }
    }

    /// Refuses `work` if it would pass the time limit.
    pub fn judge(&self, estimate: Estimate, work: impl Display) -> Result<()> {
        match (&self.foresight, self.allowed_seconds()) {
            (Foresight::Refuse, Some(limit)) if estimate.least > limit => {
                let seconds = estimate.likely.max(estimate.least);
                let needed = words::duration(seconds);
                let limit = words::duration(limit);
                let message = message![
                    "{work} would take about {needed}, and the limit is {limit}; ",
                    "ask for less, or add ",
                    Setting::Force
                ];
                Err(Error::limit(message).needing(Need::Seconds(seconds)))
            }
            (Foresight::Sample { found, .. }, _) => {
                let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
                *found = found
                    .filter(|earlier| earlier.least > estimate.least)
                    .or(Some(estimate));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// How long `work` would take, from `seconds` of it. None if it neither ends nor tells by then.
    pub fn sample(
        &self,
        seconds: f64,
        work: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<Option<Estimate>> {
        let found = Arc::new(Mutex::new(None));
        let foresight = Foresight::Sample {
            seconds: seconds / 3.0,
            found: found.clone(),
        };
        // Its own clock keeps the run's time so far out of the estimate.
        let context = Self {
            foresight,
            clock: Arc::new(Clock::new()),
            ..self.unwatched()
        };
        let context = context.within(Duration::from_secs_f64(seconds));
        let started = Instant::now();
        let ended = work(&context);
        self.poll()?;
        Ok(match ended {
            Err(error) if error.kind() == ErrorKind::OutOfTime => {
                *found.lock().unwrap_or_else(PoisonError::into_inner)
            }
            // Work that fails takes as long as it takes to fail.
            _ => Some(Estimate::exactly(started.elapsed().as_secs_f64())),
        })
    }
}
