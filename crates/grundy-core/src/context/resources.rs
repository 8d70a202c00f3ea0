//! The settings of a run, and what its parts share.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::clock::Clock;
use super::estimate::Foresight;
use crate::{
    Error, InstructionSet, Message, Method, Result, Setting, Unwatched, Watcher, Wording, message,
    neutral,
};

/// The bytes of stack that a working thread needs.
/// Formulas are evaluated recursively, to a bounded depth.
pub const STACK: usize = 16 << 20;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(3600);
const DEFAULT_MEMORY_LIMIT: u64 = 4 << 30;

/// The resources and settings of a run, handed to everything that can take long.
///
/// A clone belongs to the same run: it shares the clock, the threads and the stop flag.
///
/// A run has one budget of time, which every loop draws on. A loop of slow turns calls
/// [`poll`](Self::poll), and one of quick turns calls [`spend`](Self::spend). Both fail
/// once the time is used up or the user asks to stop. Work that can foresee its length
/// also reports that, so that it is refused early: see [`crate::pace`].
///
/// ```
/// use std::sync::atomic::Ordering;
/// use grundy_core::{Context, ErrorKind};
///
/// let context = Context::default().with_threads(1);
/// assert!(context.poll().is_ok());
///
/// context.stop.store(true, Ordering::Relaxed);
/// assert_eq!(context.poll().unwrap_err().kind(), ErrorKind::Interrupted);
/// ```
#[derive(Clone)]
pub struct Context {
    /// How values are computed.
    pub method: Method,
    /// The vector instructions that the heap kernels use.
    pub instruction_set: InstructionSet,
    /// The memory limit, in bytes.
    pub memory: u64,
    /// Lifts the limits on time, on rows, on a position's moves and on the search for a period.
    pub force: bool,
    /// The working time allowed to the whole run.
    pub time_limit: Option<Duration>,
    /// When this part of the run must end. Its caller goes on with what it has by then.
    pub deadline: Option<Instant>,
    /// Whoever is told of progress and warnings.
    pub watcher: Arc<dyn Watcher>,
    /// How the front end spells settings, in warnings and in the text of results.
    pub wording: Wording,
    /// Set this from any thread to end the run.
    pub stop: Arc<AtomicBool>,
    /// Set this from any thread to end only this part of the run.
    pub called_off: Option<Arc<AtomicBool>>,
    pub(super) foresight: Foresight,
    pub(super) clock: Arc<Clock>,
    /// The bytes that all [holdings](crate::Holding) have now.
    pub(super) held: Arc<AtomicU64>,
    /// The files that the run has read.
    pub(super) inputs: Arc<Mutex<BTreeSet<PathBuf>>>,
    pub(super) threads: usize,
    /// Started on first use, so that a quick run starts no thread.
    pub(super) pool: Arc<OnceLock<Result<ThreadPool>>>,
}

impl Default for Context {
    fn default() -> Self {
        Self {
            method: Method::Auto,
            instruction_set: InstructionSet::best(),
            memory: DEFAULT_MEMORY_LIMIT,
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
    /// The same run, on a new pool of this many threads. It has at least one.
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            threads: threads.max(1),
            pool: Arc::default(),
            ..self
        }
    }

    /// The same run, by another method.
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// The same run, for a step that should show no progress of its own.
    pub fn unwatched(&self) -> Self {
        Self {
            watcher: Arc::new(Unwatched),
            ..self.clone()
        }
    }

    /// A new run with these settings and threads. It has used no time, memory or file yet.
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

    /// How many threads the run may use.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The run's threads. The first call starts them, which can fail.
    pub fn pool(&self) -> Result<&ThreadPool> {
        let pool = self.pool.get_or_init(|| start_pool(self.threads));
        pool.as_ref().map_err(Error::clone)
    }

    /// Records that the run has read a file, so that it will not write over it.
    pub fn note_input(&self, path: &Path) {
        self.lock_inputs().insert(path.to_owned());
    }

    /// The files that the run has read.
    pub fn inputs(&self) -> BTreeSet<PathBuf> {
        self.lock_inputs().clone()
    }

    fn lock_inputs(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn start_pool(threads: usize) -> Result<ThreadPool> {
    let builder = ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(STACK);
    builder.build().map_err(|cause| {
        Error::limit(message![
            "cannot start {threads} threads ({cause}); lower ",
            Setting::Threads
        ])
    })
}
