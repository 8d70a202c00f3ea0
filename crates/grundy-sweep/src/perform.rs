//! Doing a task, on whichever thread or machine it has been given to.

use std::path::Path;
use std::time::{Duration, Instant};

use grundy_core::heap::{Run, Values};
use grundy_core::{Context, Error, ErrorKind, Result};
use grundy_enumerate::{RuleFiles, as_flag, count};
use grundy_games::Game;
use grundy_games::period::Row;
use grundy_games::quotient;
use grundy_patterns::check::check;

use crate::examine::Examination;
use crate::job::{Budget, Job};
use crate::record::{Record, Stop};
use crate::sought::Sought;
use crate::task::{Brief, Member, Task, Work};

/// Does a task, and returns a record for each member. Its files go in `folder`.
///
/// A game that fails or outgrows its budget has a record that says so. Only a failed write and
/// the end of the whole `run` are errors.
pub(crate) fn perform(
    task: &Task,
    brief: &Brief,
    folder: &Path,
    run: &Context,
) -> Result<Vec<Record>> {
    let job = brief.job(task);
    let mut performance = Performance {
        work: &task.work,
        job,
        rules: &brief.rules,
        folder,
        context: within_budget(job, run),
        values: Values::default(),
        work_left: job.run(0).work,
    };
    let mut records = Vec::with_capacity(task.members.len());
    for member in &task.members {
        let started = Instant::now();
        let mut record = task.blank_record(member);
        if let Err(error) = performance.attempt(member, &mut record) {
            run.poll()?;
            performance.note_failure(error, &mut record)?;
        }
        record.micros = started.elapsed().as_micros() as u64;
        records.push(record);
    }
    Ok(records)
}

/// Does the work of a task's leader, and keeps nothing of it. It is only to be timed.
pub(crate) fn rehearse(task: &Task, brief: &Brief, context: &Context) -> Result<()> {
    let job = brief.job(task);
    let mut context = context.clone();
    context.memory = job.budget.memory.unwrap_or(context.memory);
    let game = Game::parse(&task.members[0].game, &brief.rules, &context)?;
    match &task.work {
        Work::Period { bound, row } => {
            let row = Row::within(&game, row, &context)?;
            let mut values = Values::default();
            row.attempt(&mut values, job.run(*bound), &context).ended
        }
        Work::Quotient { bound } => {
            quotient::seek(&game, job.quotient_limits(*bound), &context).map(drop)
        }
        Work::Table { space, .. } => {
            let rows = job.rows(&game, space, &brief.rules, &context)?;
            for claim in &job.claims {
                check(&rows, claim, 0)?;
            }
            count::count(&rows, None).map(drop)
        }
    }
}

/// The context for one task of `job`. The task's time starts now.
fn within_budget(job: &Job, run: &Context) -> Context {
    let mut context = run.unwatched();
    context.memory = job.budget.memory.unwrap_or(run.memory);
    // An estimate must not refuse a search for a period, which may succeed at any heap.
    // Nor must it refuse a task that has a time of its own, which will end it anyway.
    if job.seeks_periods() || job.budget.seconds.is_some() {
        context = context.without_foresight();
    }
    // The search for a quotient keeps its own time, so that what it has found can still be verified.
    match job
        .budget
        .seconds
        .filter(|_| job.sought != Sought::Quotients)
    {
        Some(seconds) => context.within(Duration::from_secs_f64(seconds)),
        None => context,
    }
}

/// A task that is being done, one member after another.
struct Performance<'a> {
    work: &'a Work,
    job: &'a Job,
    rules: &'a RuleFiles,
    folder: &'a Path,
    context: Context,
    /// Those of the leader, as far as any member has needed them.
    values: Values,
    /// The members share one budget, since they share their values.
    work_left: Option<Duration>,
}

impl Performance<'_> {
    /// Fills `record` with what is found, even if the work then fails.
    fn attempt(&mut self, member: &Member, record: &mut Record) -> Result<()> {
        let game = Game::parse(&member.game, self.rules, &self.context)?;
        match self.work {
            Work::Period { row, .. } => {
                let row = Row::within(&game, row, &self.context)?;
                self.values.shift(member.shift as usize);
                let ended = self.seek_period(&row, record);
                self.values.unshift(member.shift as usize);
                ended
            }
            Work::Quotient { .. } => self.seek_quotient(&game, record),
            Work::Table { space, stem } => {
                let examination = Examination {
                    rows: &self.job.rows(&game, space, self.rules, &self.context)?,
                    job: self.job,
                    folder: self.folder,
                    stem,
                };
                examination.tabulate(record)
            }
        }
    }

    fn seek_period(&mut self, row: &Row, record: &mut Record) -> Result<()> {
        let run = Run {
            work: self.work_left,
            ..self.job.run(record.bound)
        };
        let attempt = row.attempt(&mut self.values, run, &self.context);
        if let Some(findings) = attempt.findings {
            record.period = findings.period;
            record.computed = Some(findings.computed);
            record.max_value = findings.has_values().then_some(findings.max_value);
            if let Some(rare) = findings.rare {
                record.more_mut().rare_heaps = Some(rare.heaps);
                record.more_mut().last_rare = rare.last.map(|last| last as u64);
            }
            // A proof stands, even if a budget ran out after the heaps that it needs.
            if findings.proof.is_some() {
                record.stop = Stop::Proof;
                return Ok(());
            }
        }
        attempt.ended?;
        if run.work.is_some() && record.computed < Some(run.max) {
            self.work_left = Some(Duration::ZERO);
            record.stop = Stop::Work;
            record.more_mut().budget = self.budget();
        }
        Ok(())
    }

    fn seek_quotient(&self, game: &Game, record: &mut Record) -> Result<()> {
        let limits = self.job.quotient_limits(record.bound);
        let found = quotient::seek(game, limits, &self.context)?;
        record.period = found.proof.map(|proof| proof.period);
        record.computed = Some(found.computed());
        record.stop = match found.stop {
            quotient::Stop::Proof => Stop::Proof,
            quotient::Stop::Max => Stop::Max,
            quotient::Stop::Order => Stop::Order,
            quotient::Stop::Time => Stop::Time,
            quotient::Stop::Memory => Stop::Memory,
        };
        let more = record.more_mut();
        more.order = Some(found.quotient.monoid.order() as u64);
        more.p_portion = Some(found.quotient.p_portion() as u64);
        more.budget = Budget {
            max_order: Some(limits.order),
            ..self.budget()
        };
        Ok(())
    }

    /// The limits that are in force.
    fn budget(&self) -> Budget {
        Budget {
            memory: Some(self.context.memory),
            ..self.job.budget
        }
    }

    /// Puts an error in the record, unless it is one that must end the whole sweep.
    fn note_failure(&self, error: Error, record: &mut Record) -> Result<()> {
        record.stop = match error.kind() {
            ErrorKind::Interrupted | ErrorKind::Io => return Err(error),
            ErrorKind::OutOfTime => Stop::Time,
            ErrorKind::Memory => Stop::Memory,
            _ => Stop::Error,
        };
        if record.stop == Stop::Error {
            // The summary must have the same bytes, whichever front end has run the sweep.
            let text = error.worded(as_flag);
            let first_line = text.lines().next().unwrap_or_default();
            record.more_mut().error = Some(first_line.to_owned());
        }
        record.more_mut().budget = self.budget();
        Ok(())
    }
}
