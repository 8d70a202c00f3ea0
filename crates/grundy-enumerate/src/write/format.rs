//! Rows as the bytes of each format.

use std::path::Path;
use std::str::FromStr;

use grundy_core::{Error, Result, reject};
use grundy_lang::{Column, Value};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::cells::{csv_cell, csv_header, latex_cell, latex_text};
use super::quick::quick_csv;
use crate::json_value;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Csv,
    Jsonl,
    Bfile,
    Latex,
}

impl Format {
    /// The format that a file's name suggests.
    pub fn of(path: &Path) -> Self {
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("jsonl" | "ndjson") => Self::Jsonl,
            Some("tex") => Self::Latex,
            _ => Self::Csv,
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        serde_json::from_value(text.into()).map_err(|_| {
            Error::input(format!(
                "there is no format `{text}`; the formats are csv, jsonl, bfile and latex"
            ))
        })
    }
}

/// Text being built. Its buffer stays initialised, so that cells can be stored as whole words.
#[derive(Default)]
pub(super) struct Text {
    buffer: Vec<u8>,
    len: usize,
    checksum: crc32fast::Hasher,
}

impl Text {
    pub(super) fn room(&mut self, bytes: usize) -> &mut [u8] {
        if self.buffer.len() < self.len + bytes {
            self.buffer.resize(self.len + 2 * bytes, 0);
        }
        &mut self.buffer[self.len..]
    }

    fn push(&mut self, text: &str) {
        self.room(text.len())[..text.len()].copy_from_slice(text.as_bytes());
        self.len += text.len();
    }

    pub(super) fn drain(&mut self) -> (&[u8], crc32fast::Hasher) {
        (
            &self.buffer[..std::mem::take(&mut self.len)],
            std::mem::take(&mut self.checksum),
        )
    }
}

pub(super) struct Encoder {
    format: Format,
    names: Vec<String>,
    /// What stands before each cell of a row, and after the last.
    joints: Vec<String>,
}

impl Encoder {
    pub(super) fn new(format: Format, names: &[String]) -> Self {
        let (open, between, close) = match format {
            Format::Csv => ("", ",", "\n"),
            Format::Jsonl => ("{", ",", "}\n"),
            Format::Bfile => ("", " ", "\n"),
            Format::Latex => ("", " & ", " \\\\\n"),
        };
        let cells = if format == Format::Bfile {
            2
        } else {
            names.len()
        };
        let key = |cell: usize| {
            if format == Format::Jsonl {
                format!("{}:", serde_json::Value::from(&*names[cell]))
            } else {
                String::new()
            }
        };
        let joints = (0..cells)
            .map(|cell| format!("{}{}", if cell == 0 { open } else { between }, key(cell)));
        Self {
            format,
            names: names.to_vec(),
            joints: joints.chain([close.to_owned()]).collect(),
        }
    }

    pub(super) fn head(&self) -> String {
        match self.format {
            Format::Csv => csv_header(&self.names) + "\n",
            Format::Latex => {
                let header = self.names.iter().map(|name| latex_text(name)).join(" & ");
                format!(
                    "\\begin{{tabular}}{{{}}}\n\\hline\n{header} \\\\\n\\hline\n",
                    "r".repeat(self.names.len())
                )
            }
            Format::Jsonl | Format::Bfile => String::new(),
        }
    }

    pub(super) fn foot(&self) -> &'static str {
        if self.format == Format::Latex {
            "\\hline\n\\end{tabular}\n"
        } else {
            ""
        }
    }

    pub(super) fn rows(&self, columns: &[Column], text: &mut Text) -> Result<()> {
        let start = text.len;
        match (self.format == Format::Csv)
            .then(|| quick_csv(columns, text))
            .flatten()
        {
            Some(written) => text.len += written,
            None => (0..columns[0].len()).try_for_each(|row| self.row(columns, row, text))?,
        }
        text.checksum.update(&text.buffer[start..text.len]);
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
                // An empty line would be no row at all.
                (Format::Csv, Value::None) if columns.len() == 1 => text.push("\"\""),
                (Format::Csv, value) => text.push(&csv_cell(&value)),
                (Format::Jsonl, value) => text.push(&json_value(&value).to_string()),
                (Format::Latex, value) => text.push(&latex_cell(&value)),
                (Format::Bfile, value) => match value.number() {
                    Some(number) => text.push(&number.to_string()),
                    None => reject!(
                        "a b-file holds whole numbers, not {}; choose some with --select, such as --select win",
                        value.described()
                    ),
                },
            }
        }
        text.push(&self.joints[columns.len()]);
        Ok(())
    }
}
