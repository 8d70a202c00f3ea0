//! Rows as the bytes of each format.

use grundy_core::{Error, Result, Setting, given, reject};
use grundy_lang::{Column, Value};
use itertools::Itertools;

use super::cells::{csv_cell, csv_header, latex_cell, latex_text, markdown_cell, markdown_text};
use super::quick::quick_csv;
use super::text::Text;
use crate::cell::Cell;
use crate::format::Format;

/// The punctuation of one table in one format.
pub(super) struct Encoder {
    format: Format,
    /// What stands before the first row.
    pub head: String,
    /// What stands before each cell of a row.
    joints: Vec<String>,
    /// What stands after the last cell of a row.
    row_end: &'static str,
    /// What stands after the last row.
    pub foot: &'static str,
}

impl Encoder {
    pub fn new(format: Format, names: &[String]) -> Self {
        let joints = |open: &str, between: &str, cells: usize| {
            let joint = |cell: usize| if cell == 0 { open } else { between }.to_owned();
            (0..cells).map(joint).collect_vec()
        };
        let plain = Self {
            format,
            head: String::new(),
            joints: Vec::new(),
            row_end: "\n",
            foot: "",
        };
        match format {
            Format::Csv => Self {
                head: csv_header(names) + "\n",
                joints: joints("", ",", names.len()),
                ..plain
            },
            Format::Bfile => Self {
                joints: joints("", " ", 2),
                ..plain
            },
            Format::Jsonl => {
                let keyed = |(joint, name): (String, &String)| {
                    format!("{joint}{}:", serde_json::Value::from(&**name))
                };
                let joints = joints("{", ",", names.len())
                    .into_iter()
                    .zip(names)
                    .map(keyed);
                Self {
                    joints: joints.collect(),
                    row_end: "}\n",
                    ..plain
                }
            }
            Format::Latex => Self {
                head: latex_head(names),
                joints: joints("", " & ", names.len()),
                row_end: " \\\\\n",
                foot: "\\hline\n\\end{tabular}\n",
                ..plain
            },
            Format::Markdown => Self {
                head: markdown_head(names),
                joints: joints("| ", " | ", names.len()),
                row_end: " |\n",
                ..plain
            },
            // A matrix is written whole, once all its rows are there.
            Format::Matrix | Format::LatexMatrix | Format::MarkdownMatrix => plain,
        }
    }

    /// Adds the rows that `columns` hold to `text`.
    pub fn rows(&self, columns: &[Column], text: &mut Text) -> Result<()> {
        if self.format == Format::Csv
            && let Some(bytes) = quick_csv(columns, text)
        {
            text.advance(bytes);
        } else {
            for row in 0..columns[0].len() {
                self.row(columns, row, text)?;
            }
        }
        text.sum();
        Ok(())
    }

    fn row(&self, columns: &[Column], row: usize, text: &mut Text) -> Result<()> {
        for (column, joint) in columns.iter().zip(&self.joints) {
            text.push(joint);
            match (self.format, column.get(row)) {
                (_, Value::Int(number @ 0..)) => text.push(itoa::Buffer::new().format(number)),
                (Format::Csv, Value::Text(string)) if matches!(column, Column::Strings { .. }) => {
                    text.push(&format!("[{string}]"))
                }
                (Format::Markdown, Value::Text(string))
                    if matches!(column, Column::Strings { .. }) =>
                {
                    text.push(&markdown_text(&format!("[{string}]")))
                }
                // An empty line would be no row at all.
                (Format::Csv, Value::None) if columns.len() == 1 => text.push("\"\""),
                (Format::Csv | Format::Matrix, value) => text.push(&csv_cell(&value)),
                (Format::Jsonl, value) => {
                    text.push(&serde_json::to_string(&Cell::of(&value)).map_err(Error::input)?)
                }
                (Format::Latex | Format::LatexMatrix, value) => text.push(&latex_cell(&value)),
                (Format::Markdown | Format::MarkdownMatrix, value) => {
                    text.push(&markdown_cell(&value))
                }
                (Format::Bfile, value) => text.push(&bfile_cell(&value)?),
            }
        }
        text.push(self.row_end);
        Ok(())
    }
}

fn latex_head(names: &[String]) -> String {
    let alignment = "r".repeat(names.len());
    let header = names.iter().map(|name| latex_text(name)).join(" & ");
    format!("\\begin{{tabular}}{{{alignment}}}\n\\hline\n{header} \\\\\n\\hline\n")
}

fn markdown_head(names: &[String]) -> String {
    let header = names.iter().map(|name| markdown_text(name)).join(" | ");
    format!("| {header} |\n|{}\n", "--:|".repeat(names.len()))
}

fn bfile_cell(value: &Value) -> Result<String> {
    let Some(number) = value.number() else {
        reject!([
            "a b-file holds whole numbers, not ",
            value.described(),
            "; choose some with ",
            Setting::Select,
            ", such as ",
            given(Setting::Select, "win")
        ])
    };
    Ok(number.to_string())
}
