//! A sweep's folder as a page to browse.

use std::fs;
use std::path::Path;

use grundy_core::heap::Values;
use grundy_core::pace::{Pace, Trend};
use grundy_core::{Context, Error, Result, words};
use grundy_enumerate::Rows;
use grundy_enumerate::read::Reading;
use grundy_games::period;
use grundy_plot::report::{Detail, Listing, MOST_ROWS, Page};
use itertools::Itertools;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use crate::folder::{self, Label, Ledger};
use crate::plan::Plan;
use crate::record::Record;
use crate::summary;

/// The values that a page holds for all its games' charts together.
const VALUES: usize = 5_000_000;
const MOST_VALUES_A_GAME: usize = 2000;
/// Tables without a chart of their own get one, if they are this small and this few.
const MOST_ROWS_CHARTED: u64 = 20_000_000;
const MOST_TABLES_CHARTED: usize = 100;
/// The rows whose details are made at a time.
const BATCH: usize = 256;

fn picture(folder: &Path, file: &str) -> Result<String> {
    fs::read_to_string(folder.join(file))
        .map_err(|cause| Error::io(format!("read {}", folder.join(file).display()), &cause))
}

fn detail(
    plan: &Plan,
    record: &Record,
    folder: &Path,
    shown: usize,
    context: &Context,
) -> Result<Detail> {
    let (unit, Ok(game)) = (plan.unit(record.unit), plan.game(record.unit)) else {
        return Ok(Detail::default());
    };
    let (name, outcomes) = (
        words::shell_word(&game.to_string()),
        if unit.job.outcomes { " --outcomes" } else { "" },
    );
    let Some(space) = unit.space else {
        let mut values = Values::default();
        // A few turns of a period say more than a long run of them.
        let enough = record.period.map_or(u64::MAX, |[preperiod, period, _]| {
            (2 * (preperiod + 2 * period)).max(40)
        });
        let last = record.computed.map(|computed| {
            if record.status() == "proved" {
                enough
            } else {
                computed.min(enough)
            }
            .min(shown as u64)
        });
        last.map(|last| period::extend(&game, &mut values, last, context))
            .transpose()?;
        let values = values
            .iter()
            .take(last.unwrap_or(0) as usize + 1)
            .map(|value| {
                if unit.job.outcomes {
                    value.min(1)
                } else {
                    value
                }
            });
        let command = format!(
            "grundy period {name} --max {}{outcomes}",
            record.computed.unwrap_or(record.bound)
        );
        return Ok(Detail {
            command,
            values: values.collect(),
            pictures: Vec::new(),
        });
    };
    let filter = unit
        .job
        .tables
        .as_ref()
        .and_then(|tables| tables.filter.as_deref());
    let mut pictures: Vec<String> = record
        .files()
        .iter()
        .filter(|file| file.ends_with(".svg"))
        .map(|file| picture(folder, file))
        .collect::<Result<_>>()?;
    let size = record.more.as_ref().and_then(|more| more.rows).unwrap_or(0);
    if pictures.is_empty()
        && (1..=MOST_ROWS_CHARTED).contains(&size)
        && plan
            .study
            .jobs
            .iter()
            .flat_map(|job| &job.tables)
            .map(|tables| tables.spaces.len())
            .sum::<usize>()
            <= MOST_TABLES_CHARTED
    {
        let rows = unit.job.rows(&game, space, &plan.study.rules, context)?;
        pictures.push(grundy_plot::chart(&rows, &grundy_plot::PlotOptions::default())?.svg()?);
    }
    let filter = filter.map_or(String::new(), |filter| {
        format!(" --where {}", words::shell_word(filter))
    });
    Ok(Detail {
        command: format!(
            "grundy table {name} {space}{outcomes}{filter}",
            space = space.message().worded(grundy_enumerate::as_flag)
        ),
        values: Vec::new(),
        pictures,
    })
}

pub fn report(folder: &Path, context: &Context) -> Result<Page> {
    let Label { study, shard, .. } = Label::read(folder)?;
    let plan = Plan::stored(study, context)?;
    let (ledger, _) = Ledger::read(folder, &plan, context)?;
    folder::note_as_input(folder, &ledger, context);
    // The folder has copies of these, but they are what the user would sweep again.
    plan.study
        .sources()
        .for_each(|path| context.note_input(&path));
    let records = plan
        .owned(shard)
        .filter_map(|unit| ledger.get(unit))
        .collect_vec();
    let (study, names) = (&plan.study, plan.parameter_names());
    let name = folder
        .file_name()
        .map_or("sweep".into(), |name| name.to_string_lossy());
    let mut page = Page::new(
        &study.title,
        &(study.command(Some(&name))
            + &shard.map_or(String::new(), |shard| format!(" --shard {shard}"))),
    );
    page.sources.extend(
        study
            .manifest
            .iter()
            .map(|text| (study.source.clone(), text.clone())),
    );
    page.sources.extend(study.rules.texts());
    let open = plan
        .owned(shard)
        .filter(|&unit| !ledger.is_over(&plan, unit))
        .count();
    page.notes.extend((open > 0).then(|| {
        format!(
            "The sweep is unfinished, with {} to go.",
            words::counted(open as u64, "game")
        )
    }));
    page.note_omissions(records.len());
    let records = &records[..records.len().min(MOST_ROWS)];
    page.table = Listing::new(summary::columns(&plan));
    let shown = (VALUES / records.len().max(1)).min(MOST_VALUES_A_GAME);
    let mut alone = context.unwatched().with_threads(1);
    alone.memory /= context.threads() as u64;
    let mut pace = Pace::new(
        context,
        &"making this page",
        records.len() as u64,
        Trend::Steady,
    );
    for (number, batch) in records.chunks(BATCH).enumerate() {
        pace.reach((number * BATCH) as u64)?;
        let row = |record: &&Record| {
            Ok((
                summary::row(&plan, &names, record),
                detail(&plan, record, folder, shown, &alone)?,
            ))
        };
        let rows: Vec<_> = context
            .pool()?
            .install(|| batch.par_iter().map(row).collect::<Result<_>>())?;
        context.poll()?;
        rows.iter().for_each(|(row, detail)| page.push(row, detail));
        page.need_memory(records.len(), Ledger::bytes(&plan), context)?;
    }
    if folder.join("claims.csv").is_file() {
        page.verdicts = Listing::read(&Rows::from_file(
            &folder.join("claims.csv"),
            &Reading::default(),
            context,
        )?)?
        .0;
    }
    for job in study.jobs.iter().filter(|job| job.tables.is_none()) {
        let files =
            (1..=job.charts.len()).map(|number| format!("charts/{}-{number}.svg", job.name));
        page.pictures
            .extend(files.filter_map(|file| picture(folder, &file).ok()));
    }
    Ok(page)
}
