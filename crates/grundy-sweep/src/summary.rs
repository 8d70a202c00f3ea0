//! `summary.csv`, `claims.csv` and `timings.csv`, derived from a sweep's records.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use grundy_core::{Context, Result, words};
use grundy_enumerate::Rows;
use grundy_enumerate::files::AtomicFile;
use grundy_enumerate::read::Reading;
use grundy_enumerate::write::csv_cell;
use grundy_lang::Value;
use itertools::Itertools;
use serde_json::json;

use crate::folder::Ledger;
use crate::plan::Plan;
use crate::record::{More, Record, Ruling, Stop};
use crate::study::Shard;
use crate::task;

const LEADING: [&str; 7] = [
    "game",
    "status",
    "preperiod",
    "period",
    "saltus",
    "computed",
    "max_value",
];
const TRAILING: [&str; 7] = ["stop", "same_as", "shift", "job", "rows", "losing", "error"];
pub(crate) const CLAIM_COLUMNS: [&str; 7] = [
    "job",
    "subject",
    "claim",
    "verdict",
    "checked",
    "failed",
    "counterexample",
];

/// Names that a summary, or whoever reads it as a table, uses for something else.
pub(crate) fn is_reserved(name: &str) -> bool {
    let others = [
        "piles", "min", "max", "length", "g", "grundy", "outcome", "string", "value", "index",
    ];
    LEADING
        .iter()
        .chain(&TRAILING)
        .chain(&others)
        .any(|reserved| *reserved == name)
}

pub(crate) fn columns(plan: &Plan) -> Vec<String> {
    LEADING
        .map(String::from)
        .into_iter()
        .chain(plan.parameter_names())
        .chain(TRAILING.map(String::from))
        .collect()
}

fn number(number: Option<impl Into<i128>>) -> Value {
    number.map_or(Value::None, |number| Value::Int(number.into()))
}

pub(crate) fn row(plan: &Plan, parameter_names: &[String], record: &Record) -> Vec<Value> {
    let (unit, more, leader) = (
        plan.unit(record.unit),
        record.more.as_deref(),
        plan.leader(record.unit),
    );
    let mut row = vec![
        Value::text(&plan.name(record.unit)),
        Value::text(record.status()),
    ];
    row.extend((0..3).map(|place| number(record.period.map(|period| period[place]))));
    row.extend([number(record.computed), number(record.max_value)]);
    let own = unit.parameters();
    row.extend(parameter_names.iter().map(|name| {
        number(
            own.iter()
                .find(|(own, _)| own == name)
                .map(|(_, value)| *value),
        )
    }));
    row.extend([
        Value::text(&format!("{:?}", record.stop).to_lowercase()),
        leader.map_or(Value::None, |(leader, _)| Value::text(&plan.name(leader))),
        number(leader.map(|(_, shift)| shift)),
        Value::text(&unit.job.name),
        number(more.and_then(|more| more.rows)),
        number(more.and_then(|more| more.losing)),
        more.and_then(|more| more.error.as_deref())
            .map_or(Value::None, Value::text),
    ]);
    row
}

fn claim_row(job: &str, subject: &str, ruling: &Ruling) -> Vec<Value> {
    let mut row = [job, subject, &ruling.claim, ruling.word()]
        .map(Value::text)
        .to_vec();
    row.extend([
        number(Some(ruling.checked)),
        number(Some(ruling.failed)),
        ruling
            .counterexample
            .as_deref()
            .map_or(Value::None, Value::text),
    ]);
    row
}

/// A file that is replaced whole, and only if all of it can be written.
fn write_csv(
    path: &Path,
    header: &str,
    rows: impl Iterator<Item = Vec<Value>>,
    context: &Context,
) -> Result<()> {
    let mut file = AtomicFile::create(path, context)?;
    file.write(format!("{header}\n").as_bytes())?;
    for some in &rows.chunks(4096) {
        file.write(
            some.map(|row| row.iter().map(csv_cell).join(",") + "\n")
                .collect::<String>()
                .as_bytes(),
        )?;
        context.poll()?;
    }
    file.commit()
}

/// How a sweep ended.
pub struct Totals {
    folder: PathBuf,
    statuses: BTreeMap<&'static str, u64>,
    /// By verdict.
    claims: BTreeMap<&'static str, u64>,
    cut_short: u64,
    /// The first few, each with its game.
    errors: Vec<String>,
}

impl Totals {
    /// Why the sweep counts as failed, if it does.
    pub fn failure(&self) -> Option<String> {
        let failed = words::counted(*self.statuses.get("failed")?, "game");
        Some(format!(
            "{failed} failed; the rest is done, and the `error` column has every cause\n  {}",
            self.errors.join("\n  ")
        ))
    }

    pub fn has_false_claim(&self) -> bool {
        self.claims.contains_key("false")
    }

    pub fn json(&self) -> serde_json::Value {
        let games: u64 = self.statuses.values().sum();
        json!({"folder": self.folder.to_string_lossy(), "games": games, "statuses": self.statuses, "claims": self.claims, "cut_short": self.cut_short})
    }
}

impl Display for Totals {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed = |counts: &BTreeMap<&str, u64>| {
            counts
                .iter()
                .map(|(word, count)| format!("{} {word}", words::grouped(count)))
                .join(", ")
        };
        let rows = words::counted(self.statuses.values().sum(), "row");
        write!(
            out,
            "{}: {rows} ({})",
            self.folder.join("summary.csv").display(),
            listed(&self.statuses)
        )?;
        if self.cut_short > 0 {
            write!(
                out,
                "\n{} cut short by time or memory; see the `stop` column",
                words::counted(self.cut_short, "row")
            )?;
        }
        if !self.claims.is_empty() {
            write!(
                out,
                "\n{}: {}",
                self.folder.join("claims.csv").display(),
                listed(&self.claims)
            )?;
        }
        Ok(())
    }
}

pub(crate) fn write(
    plan: &Plan,
    ledger: &Ledger,
    shard: Option<Shard>,
    folder: &Path,
    context: &Context,
) -> Result<Totals> {
    let records = || plan.owned(shard).filter_map(|unit| ledger.get(unit));
    let (path, names) = (folder.join("summary.csv"), plan.parameter_names());
    write_csv(
        &path,
        &columns(plan).join(","),
        records().map(|record| row(plan, &names, record)),
        context,
    )?;
    let timing = |record: &Record| {
        vec![
            Value::text(&plan.name(record.unit)),
            number(Some(record.micros)),
        ]
    };
    write_csv(
        &folder.join("timings.csv"),
        "game,microseconds",
        records().map(timing),
        context,
    )?;

    let mut totals = Totals {
        folder: folder.to_owned(),
        statuses: BTreeMap::new(),
        claims: BTreeMap::new(),
        cut_short: 0,
        errors: Vec::new(),
    };
    let mut claims = Vec::new();
    let mut rule = |job: &str, subject: &str, more: &More| {
        for ruling in &more.verdicts {
            *totals.claims.entry(ruling.word()).or_default() += 1;
            claims.push(claim_row(job, subject, ruling));
        }
    };
    for record in records() {
        *totals.statuses.entry(record.status()).or_default() += 1;
        totals.cut_short += u64::from(matches!(record.stop, Stop::Time | Stop::Memory));
        let Some(more) = &record.more else { continue };
        let unit = plan.unit(record.unit);
        let subject = plan.name(record.unit)
            + &unit.space.map_or(String::new(), |space| {
                format!(
                    " {space}",
                    space = space.message().worded(grundy_enumerate::as_flag)
                )
            });
        rule(&unit.job.name, &subject, more);
        totals.errors.extend(
            more.error
                .iter()
                .filter(|_| totals.errors.len() < 5)
                .map(|error| format!("{subject}: {error}"))
                .collect_vec(),
        );
    }
    // A claim across games waits for all of them.
    for job in plan.study.jobs.iter().filter(|job| {
        shard.is_none() && job.tables.is_none() && job.claims.len() + job.charts.len() > 0
    }) {
        let rows = Rows::from_file(&path.clone(), &Reading::default(), context)?;
        let own = (plan.study.jobs.len() > 1).then(|| format!("job == '{}'", job.name));
        let mut more = More::default();
        task::examine(
            &rows
                .with_rules(&plan.study.rules)
                .filtered(own.as_deref())?,
            job,
            (folder, &job.name),
            &mut more,
        )
        .map_err(|error| error.at("the games are done, but a claim or chart about them fails"))?;
        rule(&job.name, "summary.csv", &more);
    }
    if plan.study.jobs.iter().any(|job| !job.claims.is_empty()) {
        write_csv(
            &folder.join("claims.csv"),
            &CLAIM_COLUMNS.join(","),
            claims.into_iter(),
            context,
        )?;
    }
    Ok(totals)
}
