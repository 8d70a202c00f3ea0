//! A study as people write it, in TOML.

use std::path::Path;

use grundy_core::{Context, Error, Goal, Play, Result, reject, words};
use grundy_enumerate::read::read_text;
use grundy_enumerate::{Format, RuleFiles};
use grundy_games::{Bounds, ColumnRange};
use itertools::{Itertools, iproduct};
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::chart_spec::ChartSpec;
use crate::games::Games;
use crate::job::{Budget, Job, MAX_SECONDS, MAX_SPACES, Tables, each_row};
use crate::sought::Sought;
use crate::stored;
use crate::study::Study;

const FORMAT_VERSION: i64 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "format_version")]
    _format_version: Option<u32>,
    title: Option<String>,
    #[serde(rename = "job")]
    jobs: Vec<Spanned<JobText>>,
}

/// One `[[job]]`, before its keys have been held against each other.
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
    sum: Option<Value>,
    graphs: Option<String>,
    #[serde(default)]
    range: Vec<String>,
    #[serde(default, rename = "misere", with = "stored::misere")]
    play: Play,
    #[serde(default, rename = "outcomes", with = "stored::outcomes")]
    goal: Goal,
    #[serde(default, rename = "quotients", with = "stored::quotients")]
    sought: Sought,
    max_order: Option<usize>,
    seconds: Option<f64>,
    work: Option<f64>,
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

/// Whether a sweep's source is the path of a manifest.
pub(crate) fn is_named(source: &str) -> bool {
    source.to_ascii_lowercase().ends_with(".toml")
}

/// The study of the manifest at `source`, without its rule files.
pub(crate) fn read(source: &str, context: &Context) -> Result<Study> {
    let text = read_text(Path::new(source), context)?;
    let manifest = parse(&text, source)?;
    let folder = Path::new(source).parent().unwrap_or(Path::new(""));
    let mut jobs: Vec<Job> = Vec::new();
    for (written, number) in manifest.jobs.into_iter().zip(1..) {
        let line = text[..written.span().start].matches('\n').count() + 1;
        let place = format!("{source}, the job at line {line}");
        let job = written.into_inner().into_job(number, folder, context);
        let job = job.map_err(|error| error.at(&place))?;
        // Files are named after jobs, and some file systems ignore case.
        let is_namesake = |earlier: &Job| earlier.name.eq_ignore_ascii_case(&job.name);
        if jobs.iter().any(is_namesake) {
            reject!("{place}: an earlier job is also named `{}`", job.name);
        }
        jobs.push(job);
    }
    if jobs.is_empty() {
        reject!("{source} has no [[job]]");
    }
    Ok(Study {
        title: manifest.title.unwrap_or_else(|| source.to_owned()),
        source: source.to_owned(),
        manifest: Some(text),
        jobs,
        rules: RuleFiles::default(),
    })
}

/// The version is read first and on its own, since another version may have other keys.
fn parse(text: &str, source: &str) -> Result<Manifest> {
    let unreadable = |cause: toml::de::Error| Error::input(cause.to_string().trim_end()).at(source);
    let keys: toml::Table = toml::from_str(text).map_err(unreadable)?;
    if let Some(version) = keys.get("format_version").and_then(Value::as_integer)
        && version != FORMAT_VERSION
    {
        reject!(
            "{source} has format version {version}, and this grundy knows only {FORMAT_VERSION}"
        );
    }
    toml::from_str(text).map_err(unreadable)
}

impl JobText {
    /// `number` counts the manifest's jobs from 1, and `folder` is where the manifest is.
    fn into_job(self, number: usize, folder: &Path, context: &Context) -> Result<Job> {
        let name = self.name(number)?;
        let mut budget = self.budget()?;
        let maxes = choices("max", self.max.as_ref())?;
        let mut along_rows = Vec::new();
        let (source, tables) = match (&self.family, &self.game) {
            (Some(family), None) => {
                // A number of piles alone fixes no row.
                let has_only_piles = self.piles.is_some() && self.range.is_empty();
                if self.mentions_tables() || has_only_piles || maxes.len() > 1 {
                    reject!(
                        "a job with `family` seeks periods up to one `max`; \
                         for tables and spaces write `game` instead"
                    );
                }
                budget.max = maxes[0];
                for piles in choices("piles", self.piles.as_ref())? {
                    along_rows.extend(each_row(piles, &self.ranges()?)?);
                }
                (family, None)
            }
            (None, Some(game)) => (game, Some(self.tables(maxes)?)),
            _ => reject!(
                "a job needs either `family`, to seek periods, or `game`, to go through spaces"
            ),
        };
        let job = Job {
            name,
            games: Games::read(source, folder, context)?,
            play: self.play,
            goal: self.goal,
            tables,
            sought: Sought::Periods,
            along_rows,
            budget,
            claims: self.claims,
            charts: self.charts,
        };
        job.seeking(self.sought)
    }

    fn name(&self, number: usize) -> Result<String> {
        let Some(name) = &self.name else {
            return Ok(format!("job{number}"));
        };
        let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || "-_".contains(symbol);
        if name.is_empty() || name.starts_with('-') || !name.chars().all(is_plain) {
            reject!(
                "the name `{name}` is used for files, \
                 so it may have only letters, digits, `-` and `_`"
            );
        }
        Ok(name.clone())
    }

    /// Without a last heap, since what `max` means depends on the kind of job.
    fn budget(&self) -> Result<Budget> {
        let is_allowed = |seconds: f64| seconds > 0.0 && seconds < MAX_SECONDS;
        for (key, seconds) in [("seconds", self.seconds), ("work", self.work)] {
            if !seconds.is_none_or(is_allowed) {
                reject!("{key} must be positive, and below 10^9");
            }
        }
        let memory = self.memory.as_deref().map(words::parse_bytes).transpose();
        Ok(Budget {
            max: None,
            seconds: self.seconds,
            work: self.work,
            max_order: self.max_order,
            memory: memory.map_err(|error| error.at("memory"))?,
        })
    }

    /// Whether it has a key that makes sense only for tables.
    fn mentions_tables(&self) -> bool {
        self.min.is_some()
            || self.length.is_some()
            || self.sum.is_some()
            || self.graphs.is_some()
            || self.table.is_some()
            || self.filter.is_some()
            || self.select.is_some()
    }

    fn tables(&self, maxes: Vec<Option<u64>>) -> Result<Tables> {
        Ok(Tables {
            spaces: self.grid(maxes)?,
            format: self.table,
            filter: self.filter.clone(),
            select: self.select.clone(),
        })
    }

    fn ranges(&self) -> Result<Vec<ColumnRange>> {
        self.range.iter().map(|text| text.parse()).collect()
    }

    /// A space for each choice of the bounds. Units are numbered in this order.
    fn grid(&self, maxes: Vec<Option<u64>>) -> Result<Vec<Bounds>> {
        let ranges = self.ranges()?;
        let piles = choices("piles", self.piles.as_ref())?;
        let mins = choices("min", self.min.as_ref())?;
        let lengths = choices("length", self.length.as_ref())?;
        let sums = choices("sum", self.sum.as_ref())?;
        let spaces = iproduct!(piles, mins, maxes, lengths, sums)
            .take(MAX_SPACES + 1)
            .map(|(piles, min, max, length, sum)| Bounds {
                piles,
                min,
                max,
                length: length.map(|length| (length, length).into()),
                ranges: ranges.clone(),
                sum: sum.map(|sum| (sum, sum).into()),
                graphs: self.graphs.clone(),
            })
            .collect_vec();
        if spaces.len() > MAX_SPACES || !spaces.iter().all_unique() {
            let most = words::grouped(MAX_SPACES);
            reject!("the grid must have at most {most} spaces, each once");
        }
        Ok(spaces)
    }
}

/// The choices for one bound of a grid. If its key is absent, the one choice is to leave it out.
fn choices(key: &str, value: Option<&Value>) -> Result<Vec<Option<u64>>> {
    match value {
        Some(value) => Ok(numbers(key, value)?.into_iter().map(Some).collect()),
        None => Ok(vec![None]),
    }
}

/// A number, a span such as `"3..9"`, or an array of those, as the numbers one by one.
fn numbers(key: &str, value: &Value) -> Result<Vec<u64>> {
    let text = match value {
        Value::Array(items) if !items.is_empty() => {
            let of_items = items.iter().map(|item| numbers(key, item));
            return of_items.flatten_ok().collect();
        }
        Value::String(text) => text.clone(),
        Value::Float(number) => number.to_string(),
        other => other.to_string(),
    };
    let (low, high) = words::parse_span(&text).map_err(|error| error.at(key))?;
    if high - low >= MAX_SPACES as u64 {
        let most = words::grouped(MAX_SPACES);
        reject!("{key} takes more than {most} values");
    }
    Ok((low..=high).collect())
}
