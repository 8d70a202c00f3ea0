//! Commands called from another language: the same words and messages, but nothing is printed.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::Parser;
use grundy_core::{Context, reject};
pub use grundy_core::{Error, ErrorKind, GRACE, Progress, Result, STACK, Unwatched, Watcher};
pub use grundy_enumerate::json_value;
use grundy_enumerate::write::Selection;
pub use grundy_enumerate::{Label, write::Sink};
pub use grundy_lang::{Column, Value};
pub use grundy_sweep::{Totals, cluster};

use super::answer::Form;
use super::{Answer, Cli, Command};

pub struct Reply {
    pub text: String,
    pub json: String,
    pub failure: Option<String>,
}

impl Reply {
    /// What `sweep` says when it ends with these totals.
    pub fn of_sweep(totals: Totals) -> Result<Self> {
        Self::new(super::sweep::answer(totals), &Context::default())
    }

    fn new(answer: Answer, context: &Context) -> Result<Self> {
        let written = |form: Form| {
            let mut bytes = Vec::new();
            answer.write(form, &mut bytes, "the answer", &context.with_time_lifted())?;
            bytes.pop_if(|last| *last == b'\n');
            String::from_utf8(bytes).map_err(Error::input)
        };
        Ok(Self {
            text: written(Form::Text)?,
            json: written(Form::Json)?,
            failure: answer.failure,
        })
    }
}

pub struct Call {
    cli: Cli,
    context: Context,
}

impl Call {
    /// `rules` has the path and text of rule files that need not be on disk.
    pub fn new(
        words: &[String],
        rules: &[(String, String)],
        watcher: Arc<dyn Watcher>,
        stop: Arc<AtomicBool>,
    ) -> Result<Self> {
        let mut cli = Cli::try_parse_from(
            ["grundy"]
                .into_iter()
                .chain(words.iter().map(String::as_str)),
        )
        .map_err(|usage| {
            let message = usage.to_string();
            Error::input(
                message
                    .trim_start_matches("error: ")
                    .split("\n\n")
                    .next()
                    .unwrap_or_default(),
            )
        })?;
        cli.settings.embedded = true;
        rules
            .iter()
            .for_each(|(path, text)| cli.settings.rules.insert(path, text));
        let mut context = cli.settings.context();
        (context.watcher, context.stop) = (watcher, stop);
        Ok(Self { cli, context })
    }

    /// Whether it has work to save when it is stopped, however long that takes.
    pub fn saves_on_interrupt(&self) -> bool {
        self.cli.saves_on_interrupt()
    }

    pub fn reply(&self) -> Result<Reply> {
        Reply::new(self.cli.run(&self.context)?, &self.context)
    }

    /// The rows of a `table` command.
    pub fn table(&self, sink: &mut dyn Sink) -> Result<()> {
        let Command::Table(command) = &self.cli.command else {
            reject!("only `table` has rows")
        };
        let (rows, select) = command.open(&self.cli.settings, &self.context)?;
        Selection::new(&rows, select.as_deref())?.gather(sink)
    }

    /// Opens the folder of a `sweep` command, for someone else to schedule its tasks.
    pub fn sweep(self) -> Result<cluster::Coordinator> {
        let Command::Sweep(command) = &self.cli.command else {
            reject!("only `sweep` has tasks")
        };
        let request = command.request(&self.cli.settings);
        cluster::Coordinator::open(&request, command.folder()?, &self.context)
    }
}
