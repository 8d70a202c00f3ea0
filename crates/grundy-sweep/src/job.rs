//! One part of a study: some games, and what is wanted of each.
//!
//! A folder's label stores these types, so their fields and their order are part of its format.

use std::sync::Arc;
use std::time::Duration;

use grundy_core::heap::Run;
use grundy_core::{Context, Goal, Play, Result, Setting, reject, words};
use grundy_enumerate::{Format, Recipe, Rows, RuleFiles};
use grundy_games::quotient::Limits;
use grundy_games::{Bounds, ColumnRange, Game};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::chart_spec::ChartSpec;
use crate::games::Games;
use crate::sought::Sought;
use crate::stored;

/// The last heap of a search for periods, if none is given. A thousand games reach it in seconds.
const DEFAULT_MAX: u64 = 10_000;
/// The same for a search that a budget of work ends. No memory holds so many heaps.
const DEEPEST: u64 = 1_000_000_000_000;
/// A game's time must be less than this, some thirty years, so that its deadline cannot overflow.
pub(crate) const MAX_SECONDS: f64 = 1e9;

/// The most spaces or rows of a job. The folder's label lists every one.
pub(crate) const MAX_SPACES: usize = 10_000;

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
    /// What those are periods of.
    #[serde(
        default,
        rename = "quotients",
        with = "stored::quotients",
        skip_serializing_if = "Sought::is_usual"
    )]
    pub sought: Sought,
    /// If it seeks them along rows, the bounds that fix each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub along_rows: Vec<Bounds>,
    pub budget: Budget,
    /// About each table, or else about the job's rows of the summary.
    pub claims: Vec<String>,
    /// Of each table, or else of the job's rows of the summary.
    pub charts: Vec<ChartSpec>,
}

impl Job {
    /// The same job for `sought`. Fails if it has settings that do not go with that.
    pub(crate) fn seeking(self, sought: Sought) -> Result<Self> {
        if self.budget.work.is_some() && (self.tables.is_some() || sought != Sought::Periods) {
            reject!([
                Setting::Work,
                " limits a search for periods; for tables and quotients give ",
                Setting::Seconds
            ]);
        }
        match sought {
            Sought::Periods if self.budget.max_order.is_some() => {
                reject!([Setting::MaxOrder, " needs ", Setting::Quotients])
            }
            Sought::Periods => Ok(self),
            Sought::Quotients if self.tables.is_some() || !self.along_rows.is_empty() => {
                reject!([
                    Setting::Quotients,
                    " takes a family of games, and no bounds but ",
                    Setting::Max
                ])
            }
            Sought::Quotients => Ok(Self {
                sought,
                play: Play::Misere,
                goal: Goal::Values,
                ..self
            }),
        }
    }

    /// How its search for a period goes, in a round up to the heap `max`.
    pub(crate) fn run(&self, max: u64) -> Run {
        Run {
            max,
            goal: self.goal,
            exhaust: false,
            patient: true,
            work: self.budget.work.map(Duration::from_secs_f64),
        }
    }

    /// Where its search for a quotient ends, in a round up to the heap `max`.
    pub(crate) fn quotient_limits(&self, max: u64) -> Limits {
        Limits {
            max,
            order: self.budget.max_order.unwrap_or(Limits::brief().order),
            time: self.budget.seconds.map(Duration::from_secs_f64),
        }
    }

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
        match self.budget.work {
            _ if !self.seeks_periods() => 0,
            Some(_) => self.budget.max.unwrap_or(DEEPEST),
            None => self.budget.max.unwrap_or(DEFAULT_MAX),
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
        let recipe = Recipe::new(game, space, self.goal, rules, context)?;
        Rows::new(Arc::new(recipe), rules, context).filtered(self.filter())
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

/// The bounds of each row within `piles` and `ranges`. Units are numbered in this order.
pub(crate) fn each_row(piles: Option<u64>, ranges: &[ColumnRange]) -> Result<Vec<Bounds>> {
    if piles.is_none() && ranges.is_empty() {
        return Ok(Vec::new());
    }
    if let Some(twice) = ranges.iter().map(|range| &range.column).duplicates().next() {
        reject!([Setting::Range, " names {twice} twice"]);
    }
    let each_number = |range: &ColumnRange| {
        let column = range.column.clone();
        let single = move |number| ColumnRange {
            column: column.clone(),
            span: (number, number).into(),
        };
        (range.span.low..=range.span.high).map(single)
    };
    let rows = ranges.iter().map(each_number).multi_cartesian_product();
    let rows = rows.map(|ranges| Bounds {
        piles,
        ranges,
        ..Bounds::default()
    });
    let rows = rows.take(MAX_SPACES + 1).collect_vec();
    if rows.len() > MAX_SPACES {
        reject!(
            "a job may have at most {} rows of each game",
            words::grouped(MAX_SPACES)
        );
    }
    Ok(rows)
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
    /// The most elements of a candidate for a quotient.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_order: Option<usize>,
    /// The [work](Run::work) of a search for a period, in seconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub work: Option<f64>,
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
