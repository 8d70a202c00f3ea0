//! What opens under a game's row in a report: its command, and its values or its charts.

use std::ops::RangeInclusive;
use std::path::Path;

use grundy_core::{Context, Goal, Result};
use grundy_enumerate::as_flag;
use grundy_enumerate::write::{Export, ExportOptions};
use grundy_games::quotient::{self, Limits};
use grundy_games::{Bounds, Game};
use grundy_plot::PlotOptions;
use grundy_plot::report::{Detail, Stretch};

use crate::job::Job;
use crate::plan::Plan;
use crate::record::{Record, Status};
use crate::sought::Sought;
use crate::unit::Unit;
use crate::{command, folder};

/// The values that a page holds for all its games together. They make some ten megabytes.
const VALUES_PER_PAGE: usize = 5_000_000;
/// A chart has no room for more heaps than this.
const MOST_HEAPS: u64 = 10_000;
/// Heaps that show no period say what they have to say in this many.
const MOST_UNSETTLED_HEAPS: u64 = 2000;
/// A row of a table takes about the room of this many values.
const VALUES_PER_ROW: u64 = 8;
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
    /// The values that the page has room for, in each game.
    room: u64,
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
            room: (VALUES_PER_PAGE / games.max(1)) as u64,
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
                pictures: self.pictures(unit.job, &game, space, record)?,
                table: self.table(unit.job, &game, space, record)?,
                ..Detail::default()
            },
            None if unit.job.sought == Sought::Quotients => Detail {
                command: command::quotient(
                    unit.job,
                    &game,
                    record.computed.unwrap_or(record.bound),
                ),
                text: self.quotient(unit.job, &game, record)?,
                ..Detail::default()
            },
            None => Detail {
                command: command::period(
                    unit.job,
                    &game,
                    unit.row,
                    record.computed.unwrap_or(record.bound),
                ),
                values_command: command::values(unit.job, &game, unit.row),
                stretches: self.stretches(&unit, &game, record)?,
                goal: unit.job.goal,
                ..Detail::default()
            },
        })
    }

    /// Some values of a game, which the journal does not keep. An outcome is 0 or 1.
    fn stretches(&self, unit: &Unit, game: &Game, record: &Record) -> Result<Vec<Stretch>> {
        let shown = heaps_worth_showing(record, self.room.min(MOST_HEAPS));
        let Some(last) = shown.iter().map(|heaps| *heaps.end()).max() else {
            return Ok(Vec::new());
        };
        let row = unit.row_of(game)?;
        let computed = record.computed.unwrap_or(record.bound);
        let values = row.terms(last.max(row.first), computed, unit.job.goal, &self.context)?;
        let term = |heap: u64| {
            let value = values.get((heap - row.first) as usize);
            match unit.job.goal {
                Goal::Values => value,
                Goal::Outcomes => value.min(1),
            }
        };
        let stretch = |heaps: RangeInclusive<u64>| {
            let first = row.first.max(*heaps.start());
            let values = (first..=*heaps.end()).map(term).collect();
            Stretch { first, values }
        };
        Ok(shown.into_iter().map(stretch).collect())
    }

    /// What the quotient's command prints, as far as the page has room.
    fn quotient(&self, job: &Job, game: &Game, record: &Record) -> Result<Option<String>> {
        let Some(computed) = record.computed else {
            return Ok(None);
        };
        // The record may be from a run that allowed larger candidates.
        let order = record.more.as_ref().and_then(|more| more.budget.max_order);
        let limits = job.quotient_limits(computed);
        let limits = Limits {
            order: order.unwrap_or(limits.order),
            time: None,
            ..limits
        };
        let found = quotient::seek(game, limits, &self.context)?;
        let mut text = quotient::Report::new(game, found, as_flag).to_string();
        if let Some((end, _)) = text.char_indices().nth(self.room.min(MOST_HEAPS) as usize) {
            text.replace_range(end.., " …");
        }
        Ok(Some(text))
    }

    /// A table as CSV, if the page has room for it and it is quick to compute again.
    fn table(
        &self,
        job: &Job,
        game: &Game,
        space: &Bounds,
        record: &Record,
    ) -> Result<Option<String>> {
        let size = record.more.as_ref().and_then(|more| more.rows);
        let has_room =
            size.is_some_and(|size| size <= (self.room / VALUES_PER_ROW).min(MOST_HEAPS));
        if !(has_room && self.adds_charts) {
            return Ok(None);
        }
        let rows = job.rows(game, space, &self.plan.study.rules, &self.context)?;
        let mut csv = Vec::new();
        Export::new(&rows, &ExportOptions::default())?.write(&mut csv, "the page")?;
        Ok(String::from_utf8(csv).ok())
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

/// The heaps to chart, in stretches of at most `room`. One of them has the start of the period.
fn heaps_worth_showing(record: &Record, room: u64) -> Vec<RangeInclusive<u64>> {
    let Some(computed) = record.computed else {
        return Vec::new();
    };
    let opening = 0..=computed.min(room).min(MOST_UNSETTLED_HEAPS);
    let Some(found) = record.period else {
        return vec![opening];
    };
    let known = match record.status() {
        Status::Proved => u64::MAX,
        _ => computed,
    };
    let settled = found.preperiod + 2 * found.period;
    if settled <= room {
        // A few turns of a period say more than a long run of them.
        let enough = (2 * settled)
            .min(MOST_UNSETTLED_HEAPS)
            .max(settled)
            .max(FEWEST_HEAPS);
        return vec![0..=enough.min(room).min(known)];
    }
    // The last exceptions come before the period, and a few turns after it.
    let length = (4 * found.period).max(2 * FEWEST_HEAPS).min(room);
    let first = found.preperiod.saturating_sub(length / 4);
    let around_start = first..=(first + length).min(known);
    match first {
        0 => vec![around_start],
        _ => vec![around_start, opening],
    }
}
