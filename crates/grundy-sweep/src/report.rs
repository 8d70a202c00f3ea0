//! A sweep's folder, or one table, as a page to browse.

use std::path::Path;

use grundy_core::pace::{Pace, Trend};
use grundy_core::{Context, Goal, Play, Result, words};
use grundy_enumerate::Rows;
use grundy_enumerate::files::AtomicFile;
use grundy_enumerate::read::Reading;
use grundy_plot::report::{Listing, MOST_ROWS, Page, report_command};
use itertools::Itertools;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use crate::detail::Details;
use crate::job::Job;
use crate::label::Label;
use crate::ledger::Ledger;
use crate::plan::Plan;
use crate::record::Record;
use crate::shard::Shard;
use crate::sought::Sought;
use crate::summary::Summary;
use crate::{command, folder};

/// The rows whose details are made at a time, between looks at the time and the memory.
const BATCH: usize = 256;

/// Writes the sweep in `folder` as one HTML file, `output`. The sweep need not be finished.
pub fn report(folder: &Path, output: &Path, context: &Context) -> Result<()> {
    let page = Results::read(folder, context)?.page(context)?;
    save(&page, output, context)
}

/// Writes a table and its chart as one HTML file, `output`.
pub fn report_table(rows: &Rows, output: &Path) -> Result<()> {
    save(&Page::of_table(rows)?, output, rows.context())
}

fn save(page: &Page, output: &Path, context: &Context) -> Result<()> {
    let mut file = AtomicFile::create(output, context)?;
    page.write(file.writer())
        .map_err(|cause| file.failed(&cause))?;
    file.commit()
}

/// A sentence on each choice of `job` that changes what its numbers mean.
fn choices(job: &Job) -> impl Iterator<Item = String> {
    let outcomes = match job.seeks_periods() {
        true => "The periods are those of the outcomes, not of the Grundy values (--outcomes).",
        false => "The tables have outcomes, not Grundy values (--outcomes).",
    };
    let misere = "The last player to move loses (--misere).";
    let quotients = "The periods are those of the heaps' images in the quotient (--quotients).";
    let choices = [
        (job.goal == Goal::Outcomes).then(|| outcomes.to_owned()),
        (job.play == Play::Misere).then(|| misere.to_owned()),
        (job.sought == Sought::Quotients).then(|| quotients.to_owned()),
        job.filter()
            .map(|filter| format!("The tables have only the rows where {filter}.")),
    ];
    choices.into_iter().flatten()
}

/// A sweep's folder, opened only to be read.
struct Results<'a> {
    folder: &'a Path,
    plan: Plan,
    shard: Option<Shard>,
    ledger: Ledger,
}

impl<'a> Results<'a> {
    fn read(folder: &'a Path, context: &Context) -> Result<Self> {
        let label = Label::read(folder)?;
        let plan = Plan::new(label.study, context)?;
        let results = Self {
            folder,
            ledger: Ledger::read(folder, &plan, context)?,
            plan,
            shard: label.shard,
        };
        results.note_inputs(context);
        Ok(results)
    }

    /// Keeps the run from writing its page over any file of the sweep.
    fn note_inputs(&self, context: &Context) {
        for file in folder::CONTENTS.into_iter().chain([folder::LABEL]) {
            context.note_input(&self.folder.join(file));
        }
        let records = self.ledger.records(&self.plan, None);
        for file in records.flat_map(Record::files) {
            context.note_input(&self.folder.join(file));
        }
        // The folder has copies of these, but they are what the user would sweep again.
        for path in self.plan.study.source_files() {
            context.note_input(&path);
        }
    }

    fn page(&self, context: &Context) -> Result<Page> {
        let mut page = self.heading();
        self.list_games(&mut page, context)?;
        let claims = self.folder.join(folder::CLAIMS);
        if claims.is_file() {
            let rows = Rows::from_file(&claims, &Reading::default(), context)?;
            (page.verdicts, _) = Listing::read(&rows)?;
        }
        page.pictures.extend(self.charts_of_summary());
        Ok(page)
    }

    /// A page that so far says only what the sweep is, and whether it is finished.
    fn heading(&self) -> Page {
        let study = &self.plan.study;
        let name = self.folder.file_name().unwrap_or("sweep".as_ref());
        let name = name.to_string_lossy();
        let command = command::sweep(study, self.shard, &name);
        let mut page = Page::new(&study.title, vec![command, report_command(&name, &[])]);
        page.sources
            .extend(study.source_text().map(|text| (study.source.clone(), text)));
        page.sources.extend(study.rules.texts());
        if let Some(shard) = self.shard {
            page.notes.push(format!(
                "This is shard {shard} of a sweep: it has only its own games, and claims across \
                 games wait for the merge."
            ));
        }
        for job in &study.jobs {
            let whose = match study.jobs.len() {
                1 => String::new(),
                _ => format!("Job {}: ", job.name),
            };
            page.notes
                .extend(choices(job).map(|choice| format!("{whose}{choice}")));
        }
        let unfinished = self.ledger.unfinished(&self.plan, self.shard);
        if unfinished > 0 {
            let games = words::counted(unfinished, "game");
            let note = format!("The sweep is unfinished, with {games} to go.");
            page.notes.push(note);
        }
        page
    }

    /// Adds the rows of the summary, each with its detail.
    fn list_games(&self, page: &mut Page, context: &Context) -> Result<()> {
        let mut records = self.ledger.records(&self.plan, self.shard).collect_vec();
        page.note_omissions(records.len());
        records.truncate(MOST_ROWS);
        let total = records.len();

        let summary = Summary::new(&self.plan, &self.ledger, self.shard);
        let details = Details::new(&self.plan, self.folder, total, context);
        let entry = |record: &&Record| Ok((summary.row(record), details.of(record)?));
        page.table = Listing::new(summary.columns());

        let mut pace = Pace::new(context, &"making this page", total as u64, Trend::Steady);
        for (number, batch) in records.chunks(BATCH).enumerate() {
            pace.reach((number * BATCH) as u64)?;
            let make_entries = || batch.par_iter().map(entry).collect::<Result<Vec<_>>>();
            let entries = context.pool()?.install(make_entries)?;
            context.poll()?;
            for (row, detail) in &entries {
                page.push(row, detail);
            }
            page.need_memory(total, Ledger::bytes(&self.plan), context)?;
        }
        Ok(())
    }

    /// The charts across games. A shard or an unfinished sweep has none yet.
    fn charts_of_summary(&self) -> Vec<String> {
        let jobs = &self.plan.study.jobs;
        let mut pictures = Vec::new();
        for job in jobs.iter().filter(|job| job.seeks_periods()) {
            for number in 1..=job.charts.len() {
                let file = folder::chart_file(&job.name, number);
                pictures.extend(folder::read_chart(self.folder, &file).ok());
            }
        }
        pictures
    }
}
