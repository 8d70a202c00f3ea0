//! `summary.csv`, `timings.csv` and `claims.csv`, which are derived from a sweep's records.

use std::borrow::Borrow;
use std::path::Path;

use grundy_core::{Context, Result};
use grundy_enumerate::Rows;
use grundy_enumerate::files::AtomicFile;
use grundy_enumerate::read::Reading;
use grundy_enumerate::write::csv_cell;
use grundy_lang::Value;
use itertools::Itertools;

use crate::examine::Examination;
use crate::folder::{CLAIMS, SUMMARY, TIMINGS};
use crate::job::Job;
use crate::ledger::Ledger;
use crate::plan::Plan;
use crate::record::{More, Record, Ruling};
use crate::shard::Shard;
use crate::totals::Totals;
use crate::{columns, command};

/// The rows that are written at a time, between looks at whether to stop.
const ROWS_PER_WRITE: usize = 4096;

/// The records of a sweep, seen as rows.
pub(crate) struct Summary<'a> {
    plan: &'a Plan,
    ledger: &'a Ledger,
    shard: Option<Shard>,
    /// The names of all jobs' parameters.
    parameters: Vec<String>,
}

impl<'a> Summary<'a> {
    pub(crate) fn new(plan: &'a Plan, ledger: &'a Ledger, shard: Option<Shard>) -> Self {
        Self {
            plan,
            ledger,
            shard,
            parameters: plan.parameter_names(),
        }
    }

    pub(crate) fn columns(&self) -> Vec<String> {
        self.plan.columns()
    }

    /// A cell for each of the [`columns`](Self::columns).
    pub(crate) fn row(&self, record: &Record) -> Vec<Value> {
        let unit = self.plan.unit(record.unit);
        let mut row = vec![
            Value::text(&unit.name()),
            Value::text(record.status().word()),
            number(record.period.map(|found| found.preperiod)),
            number(record.period.map(|found| found.period)),
            number(record.period.map(|found| found.saltus)),
            number(record.computed),
            number(record.max_value),
        ];

        let own = unit.parameters();
        for name in &self.parameters {
            let parameter = own.iter().find(|parameter| parameter.name == name);
            row.push(number(parameter.map(|parameter| parameter.value)));
        }

        let same_as = self.plan.classes.same_as(record.unit);
        let leader = same_as.map(|same_as| self.plan.unit(same_as.leader).name());
        let more = record.more.as_deref();
        row.extend([
            Value::text(record.stop.word()),
            text(leader.as_deref()),
            number(same_as.map(|same_as| same_as.shift)),
            Value::text(&unit.job.name),
            number(more.and_then(|more| more.rows)),
            number(more.and_then(|more| more.losing)),
            text(more.and_then(|more| more.error.as_deref())),
        ]);
        if self.plan.study.seeks_quotients() {
            row.push(number(more.and_then(|more| more.order)));
            row.push(number(more.and_then(|more| more.p_portion)));
        }
        if self.plan.study.counts_work() {
            row.push(number(more.and_then(|more| more.rare_heaps)));
            row.push(number(more.and_then(|more| more.last_rare)));
        }
        row
    }

    /// Writes the three files, and the charts that are drawn from the summary.
    pub(crate) fn write(&self, folder: &Path, context: &Context) -> Result<Totals> {
        let rows = self.records().map(|record| self.row(record));
        write_csv(&folder.join(SUMMARY), &self.columns(), rows, context)?;
        let timings = self.records().map(|record| self.timing_row(record));
        write_csv(&folder.join(TIMINGS), &columns::TIMINGS, timings, context)?;

        let mut tally = Tally {
            totals: Totals::new(folder),
            claim_rows: Vec::new(),
        };
        for record in self.records() {
            tally.add_record(self.plan, record);
        }
        let jobs = &self.plan.study.jobs;
        for job in jobs.iter().filter(|job| self.is_examined_by(job)) {
            let rulings = self.examine(job, folder, context)?;
            tally.add_rulings(job, SUMMARY, &rulings);
        }
        if jobs.iter().any(|job| !job.claims.is_empty()) {
            let rows = tally.claim_rows.into_iter();
            write_csv(&folder.join(CLAIMS), &columns::CLAIMS, rows, context)?;
        }
        Ok(tally.totals)
    }

    fn records(&self) -> impl Iterator<Item = &Record> {
        self.ledger.records(self.plan, self.shard)
    }

    fn timing_row(&self, record: &Record) -> Vec<Value> {
        let game = self.plan.unit(record.unit).name();
        vec![Value::text(&game), Value::Int(record.micros.into())]
    }

    /// A claim or a chart across games needs them all, so a shard leaves it to the merge.
    fn is_examined_by(&self, job: &Job) -> bool {
        let has_questions = !job.claims.is_empty() || !job.charts.is_empty();
        self.shard.is_none() && job.seeks_periods() && has_questions
    }

    /// Tests a job's claims on its rows of the written summary, and draws its charts of them.
    fn examine(&self, job: &Job, folder: &Path, context: &Context) -> Result<Vec<Ruling>> {
        let study = &self.plan.study;
        let own_rows = (study.jobs.len() > 1).then(|| format!("job == '{}'", job.name));
        let rows = Rows::from_file(&folder.join(SUMMARY), &Reading::default(), context)?
            .with_rules(&study.rules)
            .filtered(own_rows.as_deref())?;
        let examination = Examination {
            rows: &rows,
            job,
            folder,
            stem: &job.name,
        };
        let mut found = More::default();
        examination.check_and_chart(&mut found).map_err(|error| {
            error.at("the games are done, but a claim or chart about them fails")
        })?;
        Ok(found.rulings)
    }
}

/// The totals and the rows of `claims.csv`, as they are gathered.
struct Tally {
    totals: Totals,
    claim_rows: Vec<Vec<Value>>,
}

impl Tally {
    fn add_record(&mut self, plan: &Plan, record: &Record) {
        self.totals.add_game(record);
        let Some(more) = &record.more else {
            return;
        };
        let unit = plan.unit(record.unit);
        let subject = command::subject(&unit.name(), unit.bounds());
        self.add_rulings(unit.job, &subject, &more.rulings);
        if let Some(cause) = &more.error {
            self.totals.add_error(&subject, cause);
        }
    }

    fn add_rulings(&mut self, job: &Job, subject: &str, rulings: &[Ruling]) {
        for ruling in rulings {
            self.totals.add_claim(ruling.decision);
            self.claim_rows.push(vec![
                Value::text(&job.name),
                Value::text(subject),
                Value::text(&ruling.claim),
                Value::text(&ruling.decision.to_string()),
                Value::Int(ruling.checked.into()),
                Value::Int(ruling.failed.into()),
                text(ruling.counterexample.as_deref()),
            ]);
        }
    }
}

fn number(cell: Option<impl Into<i128>>) -> Value {
    cell.map_or(Value::None, |number| Value::Int(number.into()))
}

fn text(cell: Option<&str>) -> Value {
    cell.map_or(Value::None, Value::text)
}

/// Replaces a file, but only if all of the new one can be written.
fn write_csv(
    path: &Path,
    columns: &[impl Borrow<str>],
    rows: impl Iterator<Item = Vec<Value>>,
    context: &Context,
) -> Result<()> {
    let mut file = AtomicFile::create(path, context)?;
    let header = columns.join(",") + "\n";
    file.write(header.as_bytes())?;
    let line = |row: Vec<Value>| row.iter().map(csv_cell).join(",") + "\n";
    for some in &rows.chunks(ROWS_PER_WRITE) {
        let lines: String = some.map(line).collect();
        file.write(lines.as_bytes())?;
        context.poll()?;
    }
    file.commit()
}
