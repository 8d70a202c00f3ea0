//! A study as people write it, in TOML.

use std::path::Path;

use grundy_core::{Context, Error, Result, reject, words};
use grundy_enumerate::Format;
use grundy_enumerate::read::read_text;
use grundy_games::Bounds;
use itertools::{Itertools, iproduct};
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::study::{Budget, ChartSpec, Games, Job, Study, Tables};

const VERSION: u32 = 1;
const MAX_SPACES: u64 = 10_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[allow(dead_code, reason = "read first, on its own")]
    format_version: Option<u32>,
    title: Option<String>,
    job: Vec<Spanned<JobText>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct JobText {
    name: Option<String>,
    family: Option<String>,
    game: Option<String>,
    piles: Option<Value>,
    min: Option<Value>,
    max: Option<Value>,
    length: Option<Value>,
    #[serde(default)]
    range: Vec<String>,
    #[serde(default)]
    misere: bool,
    #[serde(default)]
    outcomes: bool,
    seconds: Option<f64>,
    memory: Option<String>,
    table: Option<Format>,
    #[serde(rename = "where")]
    filter: Option<String>,
    select: Option<String>,
    #[serde(default)]
    claims: Vec<String>,
    #[serde(default)]
    charts: Vec<ChartSpec>,
}

/// A number, a span such as `"3..9"`, or an array of those, as the numbers one by one.
fn numbers(key: &str, value: Option<&Value>) -> Result<Vec<Option<u64>>> {
    let (low, high) = match value {
        None => return Ok(vec![None]),
        Some(Value::Array(items)) if !items.is_empty() => {
            return items
                .iter()
                .map(|item| numbers(key, Some(item)))
                .flatten_ok()
                .collect();
        }
        Some(Value::String(text)) => words::parse_span(text),
        Some(Value::Float(number)) => words::parse_span(&number.to_string()),
        Some(other) => words::parse_span(&other.to_string()),
    }
    .map_err(|error| error.at(key))?;
    if high - low >= MAX_SPACES {
        reject!(
            "{key} takes more than {} values",
            words::grouped(MAX_SPACES)
        );
    }
    Ok((low..=high).map(Some).collect())
}

impl JobText {
    fn job(self, number: usize, folder: &Path, context: &Context) -> Result<Job> {
        let name = self.name.clone().unwrap_or_else(|| format!("job{number}"));
        if name.is_empty()
            || name.starts_with('-')
            || !name
                .chars()
                .all(|symbol| symbol.is_ascii_alphanumeric() || "-_".contains(symbol))
        {
            reject!(
                "the name `{name}` is used for files, so it may have only letters, digits, `-` and `_`"
            );
        }
        if self
            .seconds
            .is_some_and(|seconds| !(seconds > 0.0 && seconds < 1e9))
        {
            reject!("seconds must be positive, and below 10^9");
        }
        let memory = self
            .memory
            .as_deref()
            .map(words::parse_bytes)
            .transpose()
            .map_err(|error| error.at("memory"))?;
        let mut budget = Budget {
            max: None,
            seconds: self.seconds,
            memory,
        };
        let maxes = numbers("max", self.max.as_ref())?;
        let (source, tables) = match (&self.family, &self.game) {
            (Some(family), None) => {
                let spatial = self.piles.is_some()
                    || self.min.is_some()
                    || self.length.is_some()
                    || !self.range.is_empty();
                if spatial
                    || maxes.len() > 1
                    || self.table.is_some()
                    || self.filter.is_some()
                    || self.select.is_some()
                {
                    reject!(
                        "a job with `family` seeks periods up to one `max`; for tables and spaces write `game` instead"
                    );
                }
                budget.max = maxes[0];
                (family, None)
            }
            (None, Some(game)) => (game, Some(self.tables(&maxes)?)),
            _ => reject!(
                "a job needs either `family`, to seek periods, or `game`, to go through spaces"
            ),
        };
        let games = Games::read(source, folder, context)?;
        Ok(Job {
            name,
            games,
            misere: self.misere,
            outcomes: self.outcomes,
            tables,
            budget,
            claims: self.claims,
            charts: self.charts,
        })
    }

    fn tables(&self, maxes: &[Option<u64>]) -> Result<Tables> {
        let ranges: Vec<_> = self
            .range
            .iter()
            .map(|text| text.parse())
            .collect::<Result<_>>()?;
        let (piles, mins) = (
            numbers("piles", self.piles.as_ref())?,
            numbers("min", self.min.as_ref())?,
        );
        let grid = iproduct!(
            piles,
            mins,
            maxes.iter().copied(),
            numbers("length", self.length.as_ref())?
        )
        .take(MAX_SPACES as usize + 1);
        let space = |(piles, min, max, length): (_, _, _, Option<u64>)| Bounds {
            piles,
            min,
            max,
            length: length.map(|length| (length, length).into()),
            ranges: ranges.clone(),
        };
        let spaces = grid.map(space).collect_vec();
        if spaces.len() > MAX_SPACES as usize || !spaces.iter().all_unique() {
            reject!(
                "the grid must have at most {} spaces, each once",
                words::grouped(MAX_SPACES)
            );
        }
        Ok(Tables {
            spaces,
            format: self.table,
            filter: self.filter.clone(),
            select: self.select.clone(),
        })
    }
}

/// Fills `study` from the manifest that its source names.
pub(crate) fn read(study: &mut Study, context: &Context) -> Result<()> {
    let path = Path::new(&study.source);
    let text = read_text(path, context)?;
    let unreadable =
        |cause: toml::de::Error| Error::input(cause.to_string().trim_end()).at(path.display());
    let version = toml::from_str::<toml::Table>(&text)
        .map_err(unreadable)?
        .get("format_version")
        .and_then(Value::as_integer);
    if let Some(version) = version.filter(|&version| version != i64::from(VERSION)) {
        reject!(
            "{} has format version {version}, and this grundy knows only {VERSION}",
            path.display()
        );
    }
    let manifest: Manifest = toml::from_str(&text).map_err(unreadable)?;
    for (job, number) in manifest.job.into_iter().zip(1..) {
        let place = format!(
            "{}, the job at line {}",
            path.display(),
            text[..job.span().start].matches('\n').count() + 1
        );
        let job = job
            .into_inner()
            .job(number, path.parent().unwrap_or(Path::new("")), context)
            .map_err(|error| error.at(&place))?;
        if study
            .jobs
            .iter()
            .any(|earlier| earlier.name.eq_ignore_ascii_case(&job.name))
        {
            reject!("{place}: an earlier job is also named `{}`", job.name);
        }
        study.jobs.push(job);
    }
    if study.jobs.is_empty() {
        reject!("{} has no [[job]]", path.display());
    }
    study.title = manifest.title.unwrap_or_else(|| study.source.clone());
    study.manifest = Some(text);
    Ok(())
}
