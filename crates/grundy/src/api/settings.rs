//! What a call may use, who watches it, and how it is stopped.

use std::collections::BTreeSet;
use std::fmt::{self, Debug};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use grundy_core::{Context, Mention, Method, Watcher};
use grundy_enumerate::RuleFiles;

use super::wording::as_method;

const DEFAULT_COUNTEREXAMPLES: usize = 10;

/// The files that something was made from. No call writes over them.
pub(crate) type Inputs = BTreeSet<PathBuf>;

/// The threads, limits and progress of a call, and a way to stop it.
///
/// By default a call uses every core, and shows nothing. It is refused, with an estimate, if it
/// would take more than an hour, 4 GiB or 10¹⁰ rows. Each call has those limits afresh, so one
/// `Settings` serves a whole program, and its calls share their threads.
///
/// ```
/// use std::time::Duration;
/// use grundy::{Game, Settings};
///
/// let settings = Settings::new()
///     .threads(2)
///     .memory(1 << 30)
///     .time_limit(Duration::from_secs(60));
///
/// let game: Game = "kayles".parse()?;
/// assert_eq!(game.solve([5], &settings)?.grundy, Some(4));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Settings {
    context: Context,
    budget: Budget,
    pub(crate) rules: RuleFiles,
    pub(crate) counterexamples: usize,
}

/// What the limits apply to.
#[derive(Clone, Copy)]
enum Budget {
    EachCall,
    AllCalls,
}

impl Default for Settings {
    fn default() -> Self {
        let mut context = Context::default();
        context.wording = as_method;
        Self {
            context,
            budget: Budget::EachCall,
            rules: RuleFiles::default(),
            counterexamples: DEFAULT_COUNTEREXAMPLES,
        }
    }
}

impl Settings {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this many threads, and at least one.
    pub fn threads(mut self, threads: usize) -> Self {
        self.context = self.context.with_threads(threads);
        self
    }

    /// Sets the most memory to use, in bytes.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.context.memory = bytes;
        self
    }

    /// Sets the most time to use. Work that would take longer is refused once that is foreseen.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.context.time_limit = Some(limit);
        self
    }

    /// Lifts the limits on rows and on time, even a time limit that was set. That on memory stays.
    pub fn force(mut self) -> Self {
        self.context.force = true;
        self
    }

    /// Chooses how values are computed. A second method is a check on the first.
    pub fn method(mut self, method: Method) -> Self {
        self.context.method = method;
        self
    }

    /// Sets how many counterexamples a [`Verdict`](crate::Verdict) keeps. The default is ten.
    pub fn counterexamples(mut self, most: usize) -> Self {
        self.counterexamples = most;
        self
    }

    /// Tells `watcher` of progress and warnings. Without one, warnings are dropped.
    pub fn watcher(mut self, watcher: impl Watcher + 'static) -> Self {
        self.context.watcher = Arc::new(watcher);
        self
    }

    /// Lets `stop` end the calls.
    pub fn stop(mut self, stop: &Stop) -> Self {
        self.context.stop = stop.flag.clone();
        self
    }

    /// Lets `path`, which ends in `.game`, stand for a rule file with this text.
    ///
    /// It can then be used in a game's name, in a sweep, and in a claim's `G(…)`, though it is
    /// on no disk.
    pub fn rule_file(mut self, path: &str, text: &str) -> Self {
        self.rules.insert(path, text);
        self
    }

    /// Spells the settings that warnings and results name, as [`Error::worded`] does for errors.
    ///
    /// [`Error::worded`]: crate::Error::worded
    pub fn wording(mut self, wording: fn(&Mention) -> String) -> Self {
        self.context.wording = wording;
        self
    }

    /// For a front end, one of whose commands is several calls. They share the limits, and none
    /// writes over a file that another has read.
    pub(crate) fn for_one_command(mut self) -> Self {
        self.budget = Budget::AllCalls;
        self
    }

    /// The context of a call.
    pub(crate) fn start(&self) -> Context {
        match self.budget {
            Budget::EachCall => self.context.afresh(),
            Budget::AllCalls => self.context.clone(),
        }
    }

    /// The context of a call on something that was made from `inputs`.
    pub(crate) fn start_from(&self, inputs: &Inputs) -> Context {
        let context = self.start();
        for input in inputs {
            context.note_input(input);
        }
        context
    }
}

impl Debug for Settings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Settings")
            .field("threads", &self.context.threads())
            .field("memory", &self.context.memory)
            .field("time_limit", &self.context.time_limit)
            .field("force", &self.context.force)
            .field("method", &self.context.method)
            .finish_non_exhaustive()
    }
}

/// A way to end calls from another thread. Its clones are the same switch.
///
/// A call that is stopped soon fails as [`Interrupted`](crate::ErrorKind::Interrupted), and
/// leaves no file half written. A stop cannot be taken back: make a new one for later calls.
///
/// ```
/// use grundy::{ErrorKind, Game, PeriodOptions, Settings, Stop};
///
/// let stop = Stop::new();
/// let settings = Settings::new().stop(&stop);
/// std::thread::spawn(move || stop.request());
///
/// let game: Game = "octal:0.007".parse()?;
/// let long_run = game.period(&PeriodOptions::new().max(10_000_000), &settings);
/// assert_eq!(long_run.unwrap_err().kind(), ErrorKind::Interrupted);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop {
    pub(crate) flag: Arc<AtomicBool>,
}

impl Stop {
    /// A stop that has not been requested.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every call that has this stop to end.
    pub fn request(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether that has been asked.
    pub fn is_requested(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
    }
}
