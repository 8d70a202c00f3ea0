//! What opens under a game's row in a report: its command, and its values or its charts.

use std::path::Path;

use grundy_core::heap::Values;
use grundy_core::{Context, Goal, Result};
use grundy_games::{Bounds, Game, period};
use grundy_plot::PlotOptions;
use grundy_plot::report::Detail;

use crate::job::Job;
use crate::plan::Plan;
use crate::record::{Record, Status};
use crate::{command, folder};

/// The values that a page holds for all its games together. They make some ten megabytes.
const VALUES_PER_PAGE: usize = 5_000_000;
/// A chart has no room for more heaps than this.
const MOST_HEAPS: usize = 2000;
/// However short its period, a game's chart goes this far.
const FEWEST_HEAPS: u64 = 40;
/// A table without a chart is computed again to get one, so it must not be larger than this.
const MOST_ROWS_CHARTED: u64 = 20_000_000;
/// For the same reason, the study must not have more spaces than this.
const MOST_SPACES_CHARTED: usize = 100;

/// Makes the details of one page.
pub(crate) struct Details<'a> {
    plan: &'a Plan,
    folder: &'a Path,
    /// The last heap that the page has room for, in each game.
    last_heap: u64,
    /// Whether a table that has no chart gets one.
    adds_charts: bool,
    /// That of one thread, since the games are shared among them.
    context: Context,
}

impl<'a> Details<'a> {
    /// For a page that lists this many `games`.
    pub(crate) fn new(plan: &'a Plan, folder: &'a Path, games: usize, context: &Context) -> Self {
        let spaces: usize = plan.study.jobs.iter().map(|job| job.spaces().len()).sum();
        let mut own = context.unwatched().with_threads(1);
        own.memory /= context.threads() as u64;
        Self {
            plan,
            folder,
            last_heap: (VALUES_PER_PAGE / games.max(1)).min(MOST_HEAPS) as u64,
            adds_charts: spaces <= MOST_SPACES_CHARTED,
            context: own,
        }
    }

    pub(crate) fn of(&self, record: &Record) -> Result<Detail> {
        let unit = self.plan.unit(record.unit);
        let Ok(game) = unit.game() else {
            return Ok(Detail::default());
        };
        Ok(match unit.space {
            Some(space) => Detail {
                command: command::table(unit.job, &game, space),
                values: Vec::new(),
                pictures: self.pictures(unit.job, &game, space, record)?,
            },
            None => Detail {
                command: command::period(unit.job, &game, record.computed.unwrap_or(record.bound)),
                values: self.values(unit.job, &game, record)?,
                pictures: Vec::new(),
            },
        })
    }

    /// The first values of a game, which the journal does not keep. An outcome is 0 or 1.
    fn values(&self, job: &Job, game: &Game, record: &Record) -> Result<Vec<usize>> {
        let Some(last) = last_worth_showing(record) else {
            return Ok(Vec::new());
        };
        let last = last.min(self.last_heap);
        let mut values = Values::default();
        period::extend(game, &mut values, last, &self.context)?;
        let shown = values.iter().take(last as usize + 1);
        Ok(match job.goal {
            Goal::Values => shown.collect(),
            Goal::Outcomes => shown.map(|value| value.min(1)).collect(),
        })
    }

    /// The charts that the sweep drew of a table, or else the one that suits it best.
    fn pictures(
        &self,
        job: &Job,
        game: &Game,
        space: &Bounds,
        record: &Record,
    ) -> Result<Vec<String>> {
        let charts = record.files().iter().filter(|file| folder::is_chart(file));
        let mut pictures = charts
            .map(|file| folder::read_chart(self.folder, file))
            .collect::<Result<Vec<_>>>()?;
        let size = record.more.as_ref().and_then(|more| more.rows);
        let can_be_charted = size.is_some_and(|size| (1..=MOST_ROWS_CHARTED).contains(&size));
        if pictures.is_empty() && self.adds_charts && can_be_charted {
            let rows = job.rows(game, space, &self.plan.study.rules, &self.context)?;
            pictures.push(grundy_plot::chart(&rows, &PlotOptions::default())?.svg()?);
        }
        Ok(pictures)
    }
}

/// The last heap to chart, given room. None if no heap was computed.
fn last_worth_showing(record: &Record) -> Option<u64> {
    let computed = record.computed?;
    let Some(found) = record.period else {
        return Some(computed);
    };
    // A few turns of a period say more than a long run of them.
    let enough = (2 * (found.preperiod + 2 * found.period)).max(FEWEST_HEAPS);
    Some(match record.status() {
        Status::Proved => enough,
        _ => enough.min(computed),
    })
}
