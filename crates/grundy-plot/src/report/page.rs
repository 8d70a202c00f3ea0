//! What a report holds, and its HTML.

use std::collections::BTreeMap;
use std::io::{self, Write};

use grundy_core::{Context, Goal, Result, words};
use grundy_enumerate::{Rows, as_flag};
use grundy_games::catalogue;
use grundy_lang::Value;
use serde::Serialize;

use super::json::{JsonArray, embedded};
use super::listing::{Listing, MOST_ROWS, WORK};
use crate::chart::chart;
use crate::options::PlotOptions;
use crate::provenance;

/// It has a comment in the place of each of its style, its data and its script.
const TEMPLATE: &str = include_str!("web/page.html");
const STYLE: &str = include_str!("web/page.css");
/// Each part uses only those before it.
const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("web/elements.js"),
    include_str!("web/address.js"),
    include_str!("web/cells.js"),
    include_str!("web/glossary.js"),
    include_str!("web/query.js"),
    include_str!("web/rows.js"),
    include_str!("web/export.js"),
    include_str!("web/listing.js"),
    include_str!("web/sequence.js"),
    include_str!("web/detail.js"),
    include_str!("web/page.js"),
);

/// What opens under a row of a page's table.
#[derive(Default)]
pub struct Detail {
    /// The command that computes this row alone.
    pub command: String,
    /// The command that lists its values, but for the bounds of a stretch.
    pub values_command: String,
    /// Values of one heap, which the page charts itself.
    pub stretches: Vec<Stretch>,
    /// Whether those are outcomes, of which 0 loses and 1 wins.
    pub goal: Goal,
    /// Charts, as SVG.
    pub pictures: Vec<String>,
    /// A table as CSV, if it is short enough to be on the page.
    pub table: Option<String>,
    /// What the command prints, if no chart shows it.
    pub text: Option<String>,
}

/// The values of some consecutive heaps.
#[derive(Serialize)]
pub struct Stretch {
    /// The first of them.
    pub first: u64,
    /// One for each.
    pub values: Vec<usize>,
}

/// A report on a table or on a sweep.
#[derive(Default)]
pub struct Page {
    title: String,
    commands: Vec<String>,
    /// Sentences for under the title.
    pub notes: Vec<String>,
    /// The name and text of each file that the commands read.
    pub sources: Vec<(String, String)>,
    /// Charts, as SVG.
    pub pictures: Vec<String>,
    /// The verdicts on a sweep's claims, which are shown if there are any.
    pub verdicts: Listing,
    /// The rows of the table, or the games of the sweep.
    pub table: Listing,
    /// None, or one for each row of the table.
    details: JsonArray,
}

/// All that comes before a page's tables.
#[derive(Serialize)]
struct Head<'a> {
    title: &'a str,
    commands: &'a [String],
    aliases: BTreeMap<String, &'a str>,
    notes: &'a [String],
    sources: &'a [(String, String)],
    pictures: &'a [String],
}

/// A [`Detail`] as an array. Keys would add megabytes to the page of a large sweep.
#[derive(Serialize)]
struct PackedDetail<'a>(
    &'a str,
    &'a str,
    &'a [Stretch],
    u8,
    &'a [String],
    Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")] Option<&'a str>,
);

impl Page {
    /// An empty page. `commands` make it again, and may be none.
    pub fn new(title: &str, commands: Vec<String>) -> Self {
        Self {
            title: title.to_owned(),
            commands,
            ..Self::default()
        }
    }

    /// A table with its chart, or with the reason why it has none.
    pub fn of_table(rows: &Rows) -> Result<Self> {
        let title = provenance::name(rows).unwrap_or_else(|| rows.source_name());
        let mut page = Self::new(&title, provenance::commands(rows));
        page.sources.extend(provenance::rule_file(rows));
        page.note_choices(rows);
        let (table, total) = Listing::read(rows)?;
        page.table = table;
        page.note_omissions(total);
        match chart(rows, &PlotOptions::default()).and_then(|chart| chart.svg()) {
            Ok(svg) => page.pictures.push(svg),
            Err(error) => {
                let context = rows.context();
                // A run that was stopped must not go on to write the page.
                context.poll()?;
                let reason = error.worded(context.wording);
                page.notes
                    .push(format!("There is no chart. `grundy plot` says: {reason}"));
            }
        }
        Ok(page)
    }

    /// Says which rows these are, and what they leave out.
    fn note_choices(&mut self, rows: &Rows) {
        let label = rows.label().unwrap_or_default();
        if let Some(space) = label.space {
            self.notes
                .push(format!("The space is {}.", space.message().worded(as_flag)));
        }
        if label.exceptions {
            let note = "Only the positions whose value is not their sum are listed (--exceptions).";
            self.notes.push(note.to_owned());
        }
        for filter in provenance::filters(rows) {
            self.notes
                .push(format!("Only the rows where {filter} are listed."));
        }
        if rows.schema().grundy.is_none() && rows.schema().outcome.is_some() {
            self.notes
                .push("These are outcomes, not Grundy values (--outcomes).".to_owned());
        }
    }

    /// Says so if `total` rows are more than a page lists.
    pub fn note_omissions(&mut self, total: usize) {
        if total > MOST_ROWS {
            self.notes.push(format!(
                "Only the first {} of {} rows are listed.",
                words::grouped(MOST_ROWS),
                words::grouped(total)
            ));
        }
    }

    /// Adds a row that opens to show `detail`.
    pub fn push(&mut self, row: &[Value], detail: &Detail) {
        let detail = PackedDetail(
            &detail.command,
            &detail.values_command,
            &detail.stretches,
            (detail.goal == Goal::Outcomes).into(),
            &detail.pictures,
            detail.table.as_deref(),
            detail.text.as_deref(),
        );
        self.table.push(row);
        self.details.push(&detail);
    }

    /// Fails once the rows so far, and `other` bytes beside them, outgrow the memory.
    ///
    /// The error tells what all `total` rows would need.
    pub fn need_memory(&self, total: usize, other: usize, context: &Context) -> Result<()> {
        let held = self.table.rows.bytes() + self.details.bytes();
        if (other + held) as u64 <= context.memory {
            return Ok(());
        }
        let all_rows = held as f64 * total as f64 / self.table.rows.len() as f64;
        context.need_memory(other as f64 + all_rows, WORK)
    }

    /// Writes the whole HTML file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let html = TEMPLATE
            .replace("/* style */", STYLE)
            .replace("/* script */", SCRIPT);
        let (before, after) = html
            .split_once("/* data */")
            .expect("the template has a place for the data");
        out.write_all(before.as_bytes())?;
        self.write_data(out)?;
        out.write_all(after.as_bytes())
    }

    /// The rows are JSON already, so the object around them is written in pieces.
    fn write_data(&self, out: &mut dyn Write) -> io::Result<()> {
        let head = embedded(&Head {
            title: &self.title,
            commands: &self.commands,
            aliases: catalogue::aliases().collect(),
            notes: &self.notes,
            sources: &self.sources,
            pictures: &self.pictures,
        });
        write!(out, r#"{{"head":{head},"verdicts":"#)?;
        self.verdicts.write(out)?;
        write!(out, r#","table":"#)?;
        self.table.write(out)?;
        write!(out, r#","details":{}}}"#, self.details)
    }
}
