//! One HTML file that needs no server or network.
//!
//! All data travels as JSON, and the script puts it in the page as text, never as markup.
//! Rows are turned into JSON as they come, since that is their smallest form.

use std::io::{self, Write};

use grundy_core::{Context, Result, words};
use grundy_enumerate::{Rows, json_value};
use grundy_lang::Value;
use serde_json::json;

use crate::PlotOptions;

/// More rows than this make a page too slow to open.
pub const MOST_ROWS: usize = 250_000;

/// Without a `<`, no text can end the element that holds it.
fn embedded(json: &serde_json::Value) -> String {
    json.to_string().replace('<', "\\u003c")
}

/// The items of a JSON array.
#[derive(Default)]
struct Items {
    text: String,
    len: usize,
}

impl Items {
    fn push(&mut self, item: &serde_json::Value) {
        if self.len > 0 {
            self.text.push(',');
        }
        self.text += &embedded(item);
        self.len += 1;
    }
}

#[derive(Default)]
pub struct Listing {
    columns: Vec<String>,
    rows: Items,
}

impl Listing {
    pub fn new(columns: Vec<String>) -> Self {
        Self {
            columns,
            rows: Items::default(),
        }
    }

    pub fn push(&mut self, row: &[Value]) {
        // JavaScript would round a larger number.
        let cell = |value: &Value| match value {
            Value::Int(number) if number.unsigned_abs() >= 1 << 53 => number.to_string().into(),
            other => json_value(other),
        };
        self.rows.push(&row.iter().map(cell).collect());
    }

    /// The first rows, and how many there are in all.
    pub fn read(rows: &Rows) -> Result<(Self, usize)> {
        let (mut listing, mut total) = (Self::new(rows.schema().names.clone()), 0);
        let keep = |blocks: &mut Vec<_>, block: grundy_enumerate::Block| {
            blocks.push(block);
            Ok(())
        };
        rows.scan_owned(&[], keep, |blocks| {
            for block in blocks.drain(..) {
                (0..block.rows.min(MOST_ROWS - listing.rows.len))
                    .for_each(|row| listing.push(&block.row(row)));
                total += block.rows;
            }
            rows.context()
                .hold_memory(listing.rows.text.len() as f64, "this page")
        })?;
        Ok((listing, total))
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(
            out,
            "{{\"columns\":{},\"rows\":[{}]}}",
            embedded(&json!(self.columns)),
            self.rows.text
        )
    }
}

/// What opens under a row.
#[derive(Default)]
pub struct Detail {
    pub command: String,
    /// Of heaps 0, 1, 2, …, which the page charts.
    pub values: Vec<usize>,
    /// As SVG.
    pub pictures: Vec<String>,
}

#[derive(Default)]
pub struct Page {
    title: String,
    command: String,
    pub notes: Vec<String>,
    /// The name and text of each file that the command reads.
    pub sources: Vec<(String, String)>,
    pub pictures: Vec<String>,
    pub verdicts: Listing,
    pub table: Listing,
    /// None, or one for each row of the table.
    details: Items,
}

impl Page {
    pub fn new(title: &str, command: &str) -> Self {
        Self {
            title: title.to_owned(),
            command: command.to_owned(),
            ..Self::default()
        }
    }

    /// A table file, with its chart.
    pub fn of_table(rows: &Rows) -> Result<Self> {
        let command = rows
            .label()
            .and_then(|label| label.command())
            .unwrap_or_default();
        let mut page = Self::new(&rows.describe(), &command);
        let total;
        (page.table, total) = Listing::read(rows)?;
        page.note_omissions(total);
        match crate::chart(rows, &PlotOptions::default()).and_then(|chart| chart.svg()) {
            Ok(svg) => page.pictures.push(svg),
            Err(error) => {
                rows.context().poll()?;
                page.notes.push(format!("There is no chart: {error}"));
            }
        }
        Ok(page)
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

    /// Adds a row that opens.
    pub fn push(&mut self, row: &[Value], detail: &Detail) {
        self.table.push(row);
        self.details
            .push(&json!([detail.command, detail.values, detail.pictures]));
    }

    /// Fails once the rows so far outgrow the memory beside `other` bytes, with what all `total` of them would need.
    pub fn need_memory(&self, total: usize, other: usize, context: &Context) -> Result<()> {
        let held = self.table.rows.text.len() + self.details.text.len();
        if (other + held) as u64 <= context.memory {
            return Ok(());
        }
        context.need_memory(
            other as f64 + held as f64 * total as f64 / self.table.rows.len as f64,
            "this page",
        )
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let page = include_str!("page.html").replace("/* script */", include_str!("page.js"));
        let (before, after) = page
            .split_once("/* data */")
            .expect("the page has a place for its data");
        let head = json!({"title": self.title, "command": self.command, "notes": self.notes, "sources": self.sources, "pictures": self.pictures});
        write!(out, "{before}{{\"head\":{},\"verdicts\":", embedded(&head))?;
        self.verdicts.write(out)?;
        write!(out, ",\"table\":")?;
        self.table.write(out)?;
        write!(out, ",\"details\":[{}]}}{after}", self.details.text)
    }
}
