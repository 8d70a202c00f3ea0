//! Progress bars and warnings.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use grundy_core::Unwatched;
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::{Progress, Watcher};

/// A stage that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(150);

/// Standard error, which gets warnings in either case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Terminal {
    WithBars,
    Quiet,
}

impl Watcher for Terminal {
    fn stage(&self, unit: &'static str, total: Option<u64>) -> Box<dyn Progress> {
        if *self == Self::Quiet || !io::stderr().is_terminal() {
            return Box::new(Unwatched);
        }
        Box::new(Stage {
            unit,
            total,
            started: Instant::now(),
            bar: OnceLock::new(),
        })
    }

    fn warn(&self, message: &str) {
        let _ = writeln!(io::stderr(), "warning: {message}");
    }

    fn hint(&self, message: &str) {
        if *self == Self::WithBars && io::stderr().is_terminal() {
            // A bar may be on the line.
            let _ = writeln!(io::stderr(), "\r\x1b[Knote: {message}");
        }
    }
}

struct Stage {
    unit: &'static str,
    total: Option<u64>,
    started: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Stage {
    fn new_bar(&self) -> ProgressBar {
        let (bar, template) = match self.total {
            Some(total) => (
                ProgressBar::new(total),
                "{wide_bar} {human_pos}/{human_len} {msg}, {rate}/s, {eta} left",
            ),
            None => (ProgressBar::no_length(), "{human_pos} {msg}, {rate}/s"),
        };
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
        };
        let style = ProgressStyle::with_template(template).expect("both templates are well formed");
        bar.with_style(style.with_key("rate", rate))
            .with_message(self.unit)
            .with_finish(ProgressFinish::AndClear)
    }
}

impl Progress for Stage {
    fn expect(&self, total: u64) {
        if let Some(bar) = self.bar.get() {
            bar.set_length(total);
        }
    }

    fn reach(&self, done: u64) {
        if self.started.elapsed() > PATIENCE {
            let bar = self.bar.get_or_init(|| self.new_bar().with_position(done));
            bar.set_position(done);
        }
    }
}
