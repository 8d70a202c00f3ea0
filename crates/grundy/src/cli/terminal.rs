//! Progress bars and warnings.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use grundy_core::{Context, Progress, Watcher};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

/// A stage that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(150);

struct Terminal {
    quiet: bool,
}

struct Bar {
    unit: &'static str,
    total: Option<u64>,
    started: Instant,
    shown: Option<OnceLock<ProgressBar>>,
}

impl Bar {
    fn show(&self) -> ProgressBar {
        let layout = match self.total {
            Some(_) => "{wide_bar} {human_pos}/{human_len} {msg}, {rate}/s, {eta} left",
            None => "{human_pos} {msg}, {rate}/s",
        };
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = write!(out, "{}", indicatif::HumanCount(state.per_sec() as u64));
        };
        let style =
            ProgressStyle::with_template(layout).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = self
            .total
            .map_or_else(ProgressBar::no_length, ProgressBar::new);
        bar.with_style(style.with_key("rate", rate))
            .with_message(self.unit)
            .with_finish(ProgressFinish::AndClear)
    }
}

impl Progress for Bar {
    fn expect(&self, total: u64) {
        self.shown
            .iter()
            .filter_map(OnceLock::get)
            .for_each(|bar| bar.set_length(total));
    }

    fn reach(&self, done: u64) {
        if let Some(shown) = self
            .shown
            .as_ref()
            .filter(|_| self.started.elapsed() > PATIENCE)
        {
            shown
                .get_or_init(|| self.show().with_position(done))
                .set_position(done);
        }
    }
}

impl Watcher for Terminal {
    fn stage(&self, unit: &'static str, total: Option<u64>) -> Box<dyn Progress> {
        let shown = (!self.quiet && io::stderr().is_terminal()).then(OnceLock::new);
        Box::new(Bar {
            unit,
            total,
            started: Instant::now(),
            shown,
        })
    }

    fn warn(&self, message: &str) {
        let _ = writeln!(io::stderr(), "warning: {message}");
    }
}

pub(super) fn attach(mut context: Context, quiet: bool) -> Context {
    context.watcher = Arc::new(Terminal { quiet });
    context
}
