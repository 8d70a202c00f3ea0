//! What a sweep is asked to do. A folder stores this, so it must need no other file.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use grundy_core::{Context, Error, Result, reject, words};
use grundy_enumerate::read::Input;
use grundy_enumerate::write::Format;
use grundy_enumerate::{Game, Rows, RuleFiles, SpaceSpec};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::manifest;

/// The last heap of a search for periods, if none is given.
pub(crate) const DEFAULT_MAX: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    pub title: String,
    /// What `sweep` was given: a family, or the name of a list or a manifest.
    pub source: String,
    /// The text of the manifest, if there was one.
    pub manifest: Option<String>,
    pub jobs: Vec<Job>,
    pub rules: RuleFiles,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Games {
    Family(String),
    List(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub name: String,
    pub games: Games,
    pub misere: bool,
    pub outcomes: bool,
    /// Without this, the job seeks periods.
    pub tables: Option<Tables>,
    pub budget: Budget,
    /// About each table, or else about the job's rows of the summary. Likewise the charts.
    pub claims: Vec<String>,
    pub charts: Vec<ChartSpec>,
}

impl Job {
    /// The rows that it wants of one game and space.
    pub(crate) fn rows(
        &self,
        game: &Game,
        space: &SpaceSpec,
        rules: &RuleFiles,
        context: &Context,
    ) -> Result<Rows> {
        let filter = self
            .tables
            .as_ref()
            .and_then(|tables| tables.filter.as_deref());
        Rows::computed(game, space, self.outcomes, context)?
            .with_rules(rules)
            .filtered(filter)
    }

    /// Every formula of the user's in it.
    pub(crate) fn formulas(&self) -> impl Iterator<Item = &str> {
        let of_tables = self
            .tables
            .iter()
            .flat_map(|tables| tables.filter.iter().chain(&tables.select));
        let of_charts = self
            .charts
            .iter()
            .flat_map(|chart| chart.x.iter().chain(&chart.y));
        self.claims
            .iter()
            .chain(of_tables)
            .chain(of_charts)
            .map(String::as_str)
    }
}

/// The limits for one game. They can change between runs on a folder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    /// The last heap of a search for a period.
    pub max: Option<u64>,
    pub seconds: Option<f64>,
    pub memory: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tables {
    pub spaces: Vec<SpaceSpec>,
    /// If the tables are to be written.
    pub format: Option<Format>,
    pub filter: Option<String>,
    pub select: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChartSpec {
    pub x: Option<String>,
    pub y: Option<String>,
    pub kind: Option<String>,
    pub title: Option<String>,
}

impl ChartSpec {
    pub(crate) fn options(&self) -> Result<grundy_plot::PlotOptions> {
        let kind = self
            .kind
            .as_deref()
            .map_or(Ok(grundy_plot::Kind::Auto), str::parse)?;
        let mut options = grundy_plot::PlotOptions::new().kind(kind);
        if let Some(x) = &self.x {
            options = options.x(x);
        }
        if let Some(y) = &self.y {
            options = options.y(y);
        }
        if let Some(title) = &self.title {
            options = options.title(title);
        }
        Ok(options)
    }
}

impl Games {
    /// A family, or the path of a file with a game on each line.
    pub(crate) fn read(source: &str, folder: &Path, context: &Context) -> Result<Self> {
        let path = folder.join(source);
        if source != "-"
            && !source.ends_with(".txt")
            && (!path.is_file() || source.ends_with(".game"))
        {
            return Ok(Self::Family(source.to_owned()));
        }
        let input = Input::once(if source == "-" { Path::new("-") } else { &path }, context)?;
        let (mut lines, mut names) = (input.lines()?, Vec::new());
        while let Some(line) = lines.next_line()? {
            let name = line
                .text
                .split('#')
                .next()
                .unwrap_or_default()
                .trim()
                .trim_matches('"');
            names.extend(
                (!name.is_empty() && !name.eq_ignore_ascii_case("game")).then(|| name.to_owned()),
            );
        }
        if names.is_empty() {
            reject!("{} names no game", input.name());
        }
        Ok(Self::List(names))
    }
}

impl Study {
    /// `source` is a family, a list of games or a manifest. `flags` has what the command line adds.
    pub fn read(source: &str, flags: Job, context: &Context) -> Result<Self> {
        let mut study = Self {
            title: source.to_owned(),
            source: source.to_owned(),
            manifest: None,
            jobs: Vec::new(),
            rules: RuleFiles::default(),
        };
        if !source.ends_with(".toml") {
            let mut job = Job {
                games: Games::read(source, Path::new(""), context)?,
                ..flags
            };
            if let Some(tables) = &mut job.tables {
                let max = job.budget.max.take();
                tables.spaces.iter_mut().for_each(|space| space.max = max);
            }
            study.jobs.push(job);
            return Ok(study);
        }
        if flags.tables.is_some() || flags.misere || flags.outcomes || !flags.claims.is_empty() {
            reject!(
                "with a manifest, only the budgets (--max, --seconds) can be given as flags; put the rest in {source}"
            );
        }
        manifest::read(&mut study, context)?;
        for Job { budget, tables, .. } in &mut study.jobs {
            budget.max = flags.budget.max.filter(|_| tables.is_none()).or(budget.max);
            budget.seconds = flags.budget.seconds.or(budget.seconds);
        }
        Ok(study)
    }

    /// The folder that its paths are relative to: that of its manifest or list, or else the current one.
    pub(crate) fn home(&self) -> &Path {
        let source = Path::new(&self.source);
        let is_listing =
            source.is_file() && source.extension().is_none_or(|ending| ending != "game");
        source
            .parent()
            .filter(|_| is_listing)
            .unwrap_or(Path::new(""))
    }

    /// Where the files that it was made from would be.
    pub(crate) fn sources(&self) -> impl Iterator<Item = PathBuf> {
        let listing = Some(PathBuf::from(&self.source)).filter(|source| source.is_file());
        listing
            .into_iter()
            .chain(self.rules.texts().map(|(path, _)| self.home().join(path)))
    }

    /// The first way in which `other` is not the same sweep. Budgets and names of files do not count.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        let work = |job: &Job| Job {
            budget: Budget::default(),
            ..job.clone()
        };
        if self.jobs.iter().map(work).ne(other.jobs.iter().map(work)) {
            return Some(format!("its jobs are those of `{}`", other.command(None)));
        }
        // A folder of format 1 may lack the files that only `G` names.
        self.rules
            .contradicts(&other.rules)
            .then(|| "it was made with a different text of a rule file".to_owned())
    }

    /// The command that makes this sweep.
    pub(crate) fn command(&self, folder: Option<&str>) -> String {
        let mut parts = vec![format!("grundy sweep {}", words::shell_word(&self.source))];
        if let Some(job) = self
            .jobs
            .iter()
            .find(|job| job.tables.is_none() || self.manifest.is_none())
        {
            let shared = self
                .jobs
                .iter()
                .filter(|job| job.tables.is_none())
                .map(|job| (job.budget.max, job.budget.seconds))
                .all_equal();
            parts.extend(
                job.budget
                    .max
                    .filter(|_| shared)
                    .map(|max| format!("--max {max}")),
            );
            parts.extend(
                job.budget
                    .seconds
                    .filter(|_| shared)
                    .map(|seconds| format!("--seconds {seconds}")),
            );
        }
        if let ([job], None) = (&self.jobs[..], &self.manifest) {
            parts.extend(
                job.tables
                    .iter()
                    .flat_map(|tables| &tables.spaces)
                    .map(SpaceSpec::to_string),
            );
            parts.extend(
                [("--outcomes", job.outcomes), ("--misere", job.misere)]
                    .iter()
                    .filter(|flag| flag.1)
                    .map(|flag| flag.0.to_owned()),
            );
            parts.extend(
                job.claims
                    .iter()
                    .map(|claim| format!("--claim {}", words::shell_word(claim))),
            );
        }
        parts.extend(folder.map(|folder| format!("-o {}", words::shell_word(folder))));
        parts.join(" ")
    }
}

/// One of several parts of a sweep, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    /// Neighbouring games cost alike, so a scrambled number deals them out evenly.
    pub(crate) fn owns(self, unit: usize) -> bool {
        let (round, seat) = (unit as u64 / self.count, unit as u64 % self.count);
        ((round.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) + seat) % self.count + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        match numbers {
            Some((index, count @ ..=1_000_000)) if (1..=count).contains(&index) => {
                Ok(Self { index, count })
            }
            _ => reject!("expected I/N with I from 1 to N, as in 1/4"),
        }
    }
}

impl Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}
