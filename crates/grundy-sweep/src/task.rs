//! One piece of a sweep's work. It needs no folder or plan, so it can run on another machine.

use std::path::Path;
use std::time::{Duration, Instant};

use grundy_core::heap::Values;
use grundy_core::{Context, Error, ErrorKind, Result};
use grundy_enumerate::files::write_whole;
use grundy_enumerate::{Rows, RuleFiles, count};
use grundy_enumerate::{write::Export, write::ExportOptions};
use grundy_games::{Bounds, Game, period};
use grundy_lang::Value;
use grundy_patterns::check::check;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use crate::record::{More, Record, Ruling, Stop};
use crate::study::{Budget, Job};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Member {
    pub unit: usize,
    pub game: String,
    /// Its heap n + shift has the value of the first member's heap n.
    pub shift: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    pub(crate) job: usize,
    pub(crate) members: Vec<Member>,
    /// The last heap of this round.
    pub(crate) bound: u64,
    /// A space, and the name for its files.
    pub(crate) table: Option<(Bounds, String)>,
}

/// What every task of a sweep shares.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Brief {
    pub(crate) jobs: Vec<Job>,
    pub(crate) rules: RuleFiles,
}

impl Brief {
    /// Lowers the memory that the jobs ask for to what a machine has.
    pub fn limit_memory(&mut self, bytes: u64) {
        self.jobs
            .iter_mut()
            .filter_map(|job| job.budget.memory.as_mut())
            .for_each(|memory| *memory = bytes.min(*memory));
    }
}

impl Task {
    /// A record for each member, which says that it failed.
    pub fn failed(&self, cause: &str) -> Vec<Record> {
        let record = |member: &Member| {
            let more = More {
                error: Some(cause.to_owned()),
                ..More::default()
            };
            Record {
                unit: member.unit,
                bound: self.bound,
                stop: Stop::Error,
                more: Some(more.into()),
                ..Record::default()
            }
        };
        self.members.iter().map(record).collect()
    }

    /// Does the work of the first member, and keeps nothing of it. It is only to be timed.
    pub(crate) fn rehearse(&self, brief: &Brief, context: &Context) -> Result<()> {
        let job = &brief.jobs[self.job];
        let mut context = context.clone();
        context.memory = job.budget.memory.unwrap_or(context.memory);
        let game = Game::parse(&self.members[0].game, &brief.rules, &context)?;
        let Some((space, _)) = &self.table else {
            return period::attempt(
                &game,
                &mut Values::default(),
                self.bound,
                if job.outcomes {
                    grundy_core::Goal::Outcomes
                } else {
                    grundy_core::Goal::Values
                },
                &context,
            )
            .ended;
        };
        let rows = job.rows(&game, space, &brief.rules, &context)?;
        job.claims
            .iter()
            .try_for_each(|claim| check(&rows, claim, 0).map(drop))?;
        count::count(&rows, None).map(drop)
    }

    /// A record for each member. Files go in `folder`. Only the end of the whole run or a failed write is an error.
    pub fn perform(&self, brief: &Brief, folder: &Path, run: &Context) -> Result<Vec<Record>> {
        let (job, mut context) = (&brief.jobs[self.job], run.unwatched());
        context.memory = job.budget.memory.unwrap_or(context.memory);
        // A search for a period may end at any heap, and work with its own budget ends with that.
        if self.table.is_none() || job.budget.seconds.is_some() {
            context = context.without_foresight();
        }
        if let Some(seconds) = job.budget.seconds {
            context = context.within(Duration::from_secs_f64(seconds));
        }
        let mut first_values = None;
        let attempt = |member: &Member| {
            let (started, mut record) = (
                Instant::now(),
                Record {
                    unit: member.unit,
                    bound: self.bound,
                    ..Record::default()
                },
            );
            let done =
                Game::parse(&member.game, &brief.rules, &context).and_then(|game| {
                    match &self.table {
                        Some((space, stem)) => job
                            .rows(&game, space, &brief.rules, &context)
                            .and_then(|rows| tabulate(&rows, job, (folder, stem), &mut record)),
                        None => {
                            let shifted = |values: &Values| values.shifted(member.shift as usize);
                            let mut values = first_values.as_ref().map(shifted).unwrap_or_default();
                            let done = seek_period(&game, job, &mut values, &mut record, &context);
                            first_values.get_or_insert(values);
                            done
                        }
                    }
                });
            if let Err(error) = done {
                run.poll()?;
                record.stop = match error.kind() {
                    ErrorKind::Interrupted | ErrorKind::Io => return Err(error),
                    ErrorKind::OutOfTime => Stop::Time,
                    ErrorKind::Memory => Stop::Memory,
                    _ => Stop::Error,
                };
                let more = record.more.get_or_insert_default();
                more.error = (record.stop == Stop::Error).then(|| {
                    error
                        .worded(context.wording)
                        .lines()
                        .next()
                        .unwrap_or_default()
                        .to_owned()
                });
                more.budget = Budget {
                    memory: Some(context.memory),
                    ..job.budget
                };
            }
            Ok(Record {
                micros: started.elapsed().as_micros() as u64,
                ..record
            })
        };
        self.members.iter().map(attempt).collect()
    }
}

/// Fills `record` with what the values show, even if a budget ends the search.
fn seek_period(
    game: &Game,
    job: &Job,
    values: &mut Values,
    record: &mut Record,
    context: &Context,
) -> Result<()> {
    let period::Attempt { findings, ended } = period::attempt(
        game,
        values,
        record.bound,
        if job.outcomes {
            grundy_core::Goal::Outcomes
        } else {
            grundy_core::Goal::Values
        },
        context,
    );
    let Some(findings) = findings else {
        return ended;
    };
    record.period = findings
        .period
        .map(|period| [period.preperiod, period.period, period.saltus]);
    (record.computed, record.max_value) = (Some(findings.computed), Some(findings.max_value));
    if findings.proof.is_none() {
        return ended;
    }
    record.stop = Stop::Proof;
    Ok(())
}

/// Makes a folder for a file of a sweep, and returns the file's path.
pub fn place(folder: &Path, file: &str) -> Result<std::path::PathBuf> {
    let path = folder.join(file);
    let parent = path.parent().unwrap_or(folder);
    std::fs::create_dir_all(parent)
        .map_err(|cause| Error::io(format!("create {}", parent.display()), &cause))?;
    Ok(path)
}

/// Tests a job's claims on `rows`, and draws its charts.
pub(crate) fn examine(
    rows: &Rows,
    job: &Job,
    (folder, stem): (&Path, &str),
    more: &mut More,
) -> Result<()> {
    for claim in &job.claims {
        more.verdicts.push(Ruling::of(check(rows, claim, 1)?));
    }
    for (chart, number) in job.charts.iter().zip(1..) {
        let file = format!("charts/{stem}-{number}.svg");
        write_whole(
            &place(folder, &file)?,
            grundy_plot::chart(rows, &chart.options()?)?
                .svg()?
                .as_bytes(),
            rows.context(),
        )?;
        more.files.push(file);
    }
    Ok(())
}

fn tabulate(
    rows: &Rows,
    job: &Job,
    (folder, stem): (&Path, &str),
    record: &mut Record,
) -> Result<()> {
    let tables = job.tables.clone().unwrap_or_default();
    let more = record.more.get_or_insert_default();
    if let Some(format) = tables.format {
        let ending = format.ending();
        let file = format!("tables/{stem}.{ending}");
        Export::new(
            rows,
            &ExportOptions {
                select: tables.select,
                format,
                offset: None,
            },
        )?
        .save(&place(folder, &file)?, None)?;
        more.files.extend([format!("{file}.json"), file]);
    }
    let counts = count::count(rows, None)?.groups;
    let loses = |key: &[Value]| key[0] == Value::Int(0) || key[0] == Value::text("P");
    let total = |losing_only: bool| {
        counts
            .iter()
            .filter(|(key, _)| !losing_only || loses(key))
            .map(|(_, count)| count)
            .sum::<num_bigint::BigUint>()
    };
    (more.rows, more.losing) = (total(false).to_u64(), total(true).to_u64());
    record.max_value = counts
        .keys()
        .filter_map(|key| key[0].number()?.to_u64())
        .max();
    examine(rows, job, (folder, stem), more)?;
    record.stop = Stop::End;
    Ok(())
}
