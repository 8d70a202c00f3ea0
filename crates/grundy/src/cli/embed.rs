//! Commands called from another language: the same words and messages, but nothing is printed.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::Parser;
use grundy_core::{Context, reject};
pub use grundy_core::{Error, ErrorKind, GRACE, Progress, Result, STACK, Unwatched, Watcher};
use grundy_enumerate::files::write_whole;
pub use grundy_enumerate::json_value;
use grundy_enumerate::write::Selection;
pub use grundy_enumerate::{Label, write::Sink};
pub use grundy_lang::{Column, Value};
use grundy_sweep::task::{Brief, Task, place};
use grundy_sweep::{Record, Reviews, Sweep};
use serde::{Deserialize, Serialize};

use super::answer::Form;
use super::{Answer, Cli, Command};

/// Files by their paths within a sweep's folder.
pub type Files = Vec<(String, Vec<u8>)>;

pub struct Reply {
    pub text: String,
    pub json: String,
    pub failure: Option<String>,
}

impl Reply {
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
    pub fn sweep(self) -> Result<Scheduled> {
        let Command::Sweep(command) = &self.cli.command else {
            reject!("only `sweep` has tasks")
        };
        Ok(Scheduled {
            sweep: command.open(&self.cli.settings, &self.context)?,
            reviews: Reviews::start(),
            context: self.context,
        })
    }
}

/// A sweep whose tasks and records travel as JSON.
pub struct Scheduled {
    pub sweep: Sweep,
    reviews: Reviews,
    context: Context,
}

/// What a worker needs for any task of one sweep.
#[derive(Serialize, Deserialize)]
struct Orders {
    brief: Brief,
    memory: u64,
    force: bool,
}

impl Scheduled {
    pub fn brief(&self) -> Result<String> {
        let orders = Orders {
            brief: self.sweep.brief(),
            memory: self.context.memory,
            force: self.context.force,
        };
        serde_json::to_string(&orders).map_err(Error::input)
    }

    pub fn review_is_due(&self) -> bool {
        self.reviews.is_due()
    }

    /// Fails if `threads` as fast as this one would not finish the sweep within the time limit.
    pub fn review(&mut self, threads: usize, stop: Arc<AtomicBool>) -> Result<()> {
        let mut context = self.context.clone().with_threads(1);
        context.stop = stop;
        self.sweep.sample()?.judge(threads, &context)?;
        self.reviews.postpone();
        Ok(())
    }

    /// Up to `most` tasks, and how many they are.
    pub fn take(&mut self, most: usize) -> Result<(String, usize)> {
        let tasks = self.sweep.take(most)?;
        Ok((
            serde_json::to_string(&tasks).map_err(Error::input)?,
            tasks.len(),
        ))
    }

    pub fn accept(&mut self, records: &str, files: &Files) -> Result<()> {
        files.iter().try_for_each(|(file, bytes)| {
            write_whole(&place(self.sweep.folder(), file)?, bytes, &self.context)
        })?;
        self.sweep
            .accept(serde_json::from_str(records).map_err(Error::input)?)
    }

    /// Gives up on tasks, whose rows then fail for `cause`.
    pub fn fail(&mut self, tasks: &str, cause: &str) -> Result<()> {
        let tasks: Vec<Task> = serde_json::from_str(tasks).map_err(Error::input)?;
        self.sweep
            .accept(tasks.iter().flat_map(|task| task.failed(cause)).collect())
    }

    pub fn finish(self, stop: Arc<AtomicBool>) -> Result<Reply> {
        let mut context = self.context;
        context.stop = stop;
        Reply::new(
            super::sweep::answer(&self.sweep.finish(&context)?),
            &context,
        )
    }
}

/// Does tasks on one thread, and returns their records and files.
///
/// `scratch` is an empty folder, and `memory` what this machine can spare for one thread, if that is known.
pub fn perform(
    brief: &str,
    tasks: &str,
    scratch: &Path,
    memory: Option<u64>,
    stop: Arc<AtomicBool>,
) -> Result<(String, Files)> {
    let mut orders: Orders = serde_json::from_str(brief).map_err(Error::input)?;
    let spare = memory.unwrap_or(u64::MAX);
    orders.brief.limit_memory(spare);
    // The time is kept by whoever hands out the tasks.
    let mut context = Context::default().with_threads(1).with_time_lifted();
    context.memory = orders.memory.min(spare);
    context.force = orders.force;
    context.stop = stop;
    let mut records: Vec<Record> = Vec::new();
    for task in serde_json::from_str::<Vec<Task>>(tasks).map_err(Error::input)? {
        records.extend(task.perform(&orders.brief, scratch, &context)?);
    }
    let read = |file: &String| {
        std::fs::read(scratch.join(file))
            .map(|bytes| (file.clone(), bytes))
            .map_err(|cause| Error::io(format!("read {file}"), &cause))
    };
    Ok((
        serde_json::to_string(&records).map_err(Error::input)?,
        records
            .iter()
            .flat_map(Record::files)
            .map(read)
            .collect::<Result<_>>()?,
    ))
}
