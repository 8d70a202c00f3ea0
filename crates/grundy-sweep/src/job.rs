//! One part of a study: some games, and what is wanted of each.
//!
//! A folder's label stores these types, so their fields and their order are part of its format.

use std::path::Path;

use grundy_core::{Context, Goal, Play, Result, reject};
use grundy_enumerate::read::Input;
use grundy_enumerate::{Format, Rows, RuleFiles};
use grundy_games::{Bounds, Game};
use grundy_plot::{Kind, PlotOptions};
use serde::{Deserialize, Serialize};

use crate::stored;

/// The last heap of a search for periods, if none is given. A thousand games reach it in seconds.
const DEFAULT_MAX: u64 = 10_000;
/// A game's time must be less than this, some thirty years, so that its deadline cannot overflow.
pub(crate) const MAX_SECONDS: f64 = 1e9;
/// The path that stands for standard input.
const STANDARD_INPUT: &str = "-";

/// Some games, and what is wanted of each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Job {
    /// The names of its files begin with this.
    pub name: String,
    pub games: Games,
    #[serde(rename = "misere", with = "stored::misere")]
    pub play: Play,
    #[serde(rename = "outcomes", with = "stored::outcomes")]
    pub goal: Goal,
    /// Without this, the job seeks periods.
    pub tables: Option<Tables>,
    pub budget: Budget,
    /// About each table, or else about the job's rows of the summary.
    pub claims: Vec<String>,
    /// Of each table, or else of the job's rows of the summary.
    pub charts: Vec<ChartSpec>,
}

impl Job {
    /// Whether it seeks each game's period, and does not go through spaces.
    pub(crate) fn seeks_periods(&self) -> bool {
        self.tables.is_none()
    }

    /// The spaces that each game is tabulated on. A job that seeks periods has none.
    pub(crate) fn spaces(&self) -> &[Bounds] {
        self.tables.as_ref().map_or(&[], |tables| &tables.spaces)
    }

    /// The claim that picks the rows of its tables.
    pub(crate) fn filter(&self) -> Option<&str> {
        self.tables.as_ref()?.filter.as_deref()
    }

    /// The formulas that its tables have as columns.
    pub(crate) fn select(&self) -> Option<&str> {
        self.tables.as_ref()?.select.as_deref()
    }

    /// The last heap that its games are to be taken to; 0 for tables.
    pub(crate) fn last_heap(&self) -> u64 {
        if self.seeks_periods() {
            self.budget.max.unwrap_or(DEFAULT_MAX)
        } else {
            0
        }
    }

    /// The rows that it wants of one game and space.
    pub(crate) fn rows(
        &self,
        game: &Game,
        space: &Bounds,
        rules: &RuleFiles,
        context: &Context,
    ) -> Result<Rows> {
        Rows::computed(game, space, self.goal, context)?
            .with_rules(rules)
            .filtered(self.filter())
    }

    /// Its claims, and the axes of its charts.
    pub(crate) fn claims_and_axes(&self) -> impl Iterator<Item = &str> {
        let axes = self.charts.iter().flat_map(ChartSpec::axes);
        self.claims.iter().chain(axes).map(String::as_str)
    }

    /// Every formula of the user's in it.
    pub(crate) fn formulas(&self) -> impl Iterator<Item = &str> {
        self.claims_and_axes()
            .chain(self.filter())
            .chain(self.select())
    }

    /// Whether `other` asks for the same results, whatever its budget.
    pub(crate) fn is_same_work(&self, other: &Self) -> bool {
        let rebudgeted = Self {
            budget: self.budget,
            ..other.clone()
        };
        *self == rebudgeted
    }
}

/// The games of a job, as the user has written them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Games {
    /// A pattern such as `octal:0.???`. One game's name is a pattern too.
    Family(String),
    /// The name of each game.
    List(Vec<String>),
}

impl Games {
    /// `source` is a family, or the path from `folder` of a file with a game on each line.
    pub(crate) fn read(source: &str, folder: &Path, context: &Context) -> Result<Self> {
        if source == STANDARD_INPUT {
            return Self::read_list(Path::new(STANDARD_INPUT), context);
        }
        let path = folder.join(source);
        // A missing `.txt` file is reported as that, and not as an unknown game.
        if source.ends_with(".txt") || (path.is_file() && !source.ends_with(".game")) {
            return Self::read_list(&path, context);
        }
        Ok(Self::Family(source.to_owned()))
    }

    fn read_list(path: &Path, context: &Context) -> Result<Self> {
        let input = Input::once(path, context)?;
        let mut lines = input.lines(context)?;
        let mut names = Vec::new();
        while let Some(line) = lines.next_line()? {
            names.extend(listed_name(line.text).map(str::to_owned));
        }
        if names.is_empty() {
            reject!("{} names no game", input.name());
        }
        Ok(Self::List(names))
    }

    /// The pattern, or else each name.
    pub(crate) fn texts(&self) -> &[String] {
        match self {
            Self::Family(pattern) => std::slice::from_ref(pattern),
            Self::List(names) => names,
        }
    }
}

/// The game on a line of a list. The list may be a column of a CSV file, with quotes and a header.
fn listed_name(line: &str) -> Option<&str> {
    let uncommented = line.split_once('#').map_or(line, |(before, _)| before);
    let name = uncommented.trim().trim_matches('"');
    let is_header = name.eq_ignore_ascii_case("game");
    (!name.is_empty() && !is_header).then_some(name)
}

/// The limits for one game. They can change between runs on a folder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Budget {
    /// The last heap of a search for a period.
    pub max: Option<u64>,
    /// For each round.
    pub seconds: Option<f64>,
    /// In bytes. Without this, a game has its share of the run's memory.
    pub memory: Option<u64>,
}

/// The tables that a job makes of each game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tables {
    pub spaces: Vec<Bounds>,
    /// Without this, the tables are counted and examined, but not written.
    pub format: Option<Format>,
    pub filter: Option<String>,
    pub select: Option<String>,
}

/// A chart, as a manifest asks for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChartSpec {
    x: Option<String>,
    y: Option<String>,
    /// The label keeps the user's own spelling of it.
    kind: Option<String>,
    title: Option<String>,
}

impl ChartSpec {
    fn axes(&self) -> impl Iterator<Item = &String> {
        self.x.iter().chain(&self.y)
    }

    /// Fails if there is no such kind of chart.
    pub(crate) fn options(&self) -> Result<PlotOptions> {
        let kind = match &self.kind {
            Some(name) => name.parse()?,
            None => Kind::Auto,
        };
        let mut options = PlotOptions::new().kind(kind);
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
