//! A grid of values with its labels, as the text of each format.

use grundy_core::{Context, Result};
use grundy_lang::Value;
use itertools::Itertools;

use super::cells::{csv_cell, csv_text, latex_cell, latex_text, markdown_cell, markdown_text};
use crate::format::Format;

/// What the labels of a sheet are.
pub(super) enum Corner {
    /// The names of the piles down the side and along the top.
    Piles { down: String, across: String },
    /// The name of one heap, which is the sum of the two labels.
    Heap(String),
}

#[derive(Clone)]
pub(super) struct Entry {
    pub value: Value,
    /// Whether it differs from what a period would have there.
    pub is_exception: bool,
}

impl Entry {
    pub const EMPTY: Self = Self {
        value: Value::None,
        is_exception: false,
    };
}

pub(super) struct Sheet {
    pub corner: Corner,
    pub column_labels: Vec<i128>,
    pub row_labels: Vec<i128>,
    /// Row after row.
    pub entries: Vec<Entry>,
}

/// How one format spells a sheet.
struct Style {
    corner: String,
    /// What goes before the label of a column.
    sign: &'static str,
    /// What stands before, between and after the cells of a line.
    joints: [&'static str; 3],
    entry: fn(&Entry) -> String,
    /// What stands above the labels, under them, and at the end.
    head: String,
    rule: String,
    foot: &'static str,
}

impl Sheet {
    pub fn text(&self, format: Format, context: &Context) -> Result<String> {
        let style = match format {
            Format::LatexMatrix => self.latex(),
            Format::MarkdownMatrix => self.markdown(),
            _ => self.csv(),
        };
        let [open, between, close] = style.joints;
        let labels = self.column_labels.iter();
        let labels = labels
            .map(|label| format!("{}{label}", style.sign))
            .join(between);
        let Style {
            corner, head, rule, ..
        } = &style;
        let mut text = format!("{head}{open}{corner}{between}{labels}{close}\n{rule}");
        let rows = self.entries.chunks(self.column_labels.len());
        for (label, entries) in self.row_labels.iter().zip(rows) {
            context.spend(entries.len() as u64)?;
            let entries = entries.iter().map(style.entry).join(between);
            text += &format!("{open}{label}{between}{entries}{close}\n");
        }
        Ok(text + style.foot)
    }

    fn plain_corner(&self) -> String {
        match &self.corner {
            Corner::Piles { down, across } => format!("{down}\\{across}"),
            Corner::Heap(name) => name.clone(),
        }
    }

    fn sign(&self) -> &'static str {
        match self.corner {
            Corner::Piles { .. } => "",
            Corner::Heap(_) => "+",
        }
    }

    fn csv(&self) -> Style {
        Style {
            corner: csv_text(&self.plain_corner()),
            // A spreadsheet would take `+1` for a formula.
            sign: "",
            joints: ["", ",", ""],
            entry: |entry| csv_cell(&entry.value),
            head: String::new(),
            rule: String::new(),
            foot: "",
        }
    }

    fn markdown(&self) -> Style {
        Style {
            corner: markdown_text(&self.plain_corner()),
            sign: self.sign(),
            joints: ["| ", " | ", " |"],
            entry: |entry| match markdown_cell(&entry.value) {
                cell if entry.is_exception => format!("**{cell}**"),
                cell => cell,
            },
            head: String::new(),
            rule: format!("|{}\n", "--:|".repeat(1 + self.column_labels.len())),
            foot: "",
        }
    }

    fn latex(&self) -> Style {
        let corner = match &self.corner {
            Corner::Piles { down, across } => {
                format!("{} $\\backslash$ {}", latex_name(down), latex_name(across))
            }
            Corner::Heap(name) => latex_name(name),
        };
        Style {
            corner,
            sign: self.sign(),
            joints: ["", " & ", " \\\\"],
            entry: |entry| match latex_cell(&entry.value) {
                cell if entry.is_exception => format!("\\textbf{{{cell}}}"),
                cell => cell,
            },
            head: format!(
                "\\begin{{tabular}}{{r|*{{{}}}{{r}}}}\n",
                self.column_labels.len()
            ),
            rule: "\\hline\n".to_owned(),
            foot: "\\end{tabular}\n",
        }
    }
}

/// A letter, perhaps with a number after it, is set as mathematics.
fn latex_name(name: &str) -> String {
    let letter = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    match (letter.as_bytes(), &name[letter.len()..]) {
        ([b'a'..=b'z' | b'A'..=b'Z'], "") => format!("${letter}$"),
        ([b'a'..=b'z' | b'A'..=b'Z'], number) => format!("${letter}_{{{number}}}$"),
        _ => latex_text(name),
    }
}
