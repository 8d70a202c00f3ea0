//! The first lines of a file, from which its layout is told.

use grundy_core::{Context, Message, Result, message, reject, words};

use super::furniture::is_description;
use super::lines::{Input, Line};

/// Enough for the rows to outnumber any title above them.
pub(super) const SAMPLED_LINES: usize = 200;
/// Of very long lines, a few are enough.
const SAMPLED_BYTES: usize = 4 << 20;
const FEWEST_SAMPLED_LINES: usize = 4;

pub(super) struct SampledLine {
    pub number: u64,
    pub text: String,
}

impl SampledLine {
    pub fn as_line(&self) -> Line<'_> {
        Line {
            number: self.number,
            text: &self.text,
        }
    }

    /// The warning that it is not read.
    pub fn taken_for_a_title(&self) -> Message {
        let number = self.number;
        let text = words::shortened(self.text.trim());
        message!["has `{text}` on line {number}, which is taken for a title and not read"]
    }
}

/// Lines that are not blank, comments or descriptions. There is at least one.
pub(super) struct Sample {
    pub lines: Vec<SampledLine>,
    /// The last comment before them, where NumPy puts the header.
    pub comment: Option<String>,
    /// The later comments, any of which may turn out to be the inside of a quoted cell.
    pub later_comments: Vec<SampledLine>,
    /// Whether the file has no more lines.
    pub is_whole: bool,
}

impl Sample {
    pub fn take(input: &Input, context: &Context) -> Result<Self> {
        let mut sample = Self {
            lines: Vec::new(),
            comment: None,
            later_comments: Vec::new(),
            is_whole: false,
        };
        let mut reader = input.lines(context)?;
        while !sample.is_enough(reader.consumed()) {
            let Some(line) = reader.next_line()? else {
                sample.is_whole = true;
                break;
            };
            sample.add(&line);
        }
        if sample.lines.is_empty() {
            reject!("the file has no header and no rows");
        }
        Ok(sample)
    }

    fn is_enough(&self, bytes: u64) -> bool {
        let is_long = bytes > SAMPLED_BYTES as u64 && self.lines.len() >= FEWEST_SAMPLED_LINES;
        is_long || self.lines.len() == SAMPLED_LINES
    }

    fn add(&mut self, line: &Line) {
        // Excel is told the separator by a line such as `sep=;`.
        if line.is_blank() || line.text.starts_with("sep=") || is_description(line.text) {
            return;
        }
        let sampled = SampledLine {
            number: line.number,
            text: line.text.to_owned(),
        };
        if !line.is_comment() {
            self.lines.push(sampled);
        } else if self.lines.is_empty() {
            self.comment = Some(line.text.trim_start_matches(['#', ' ']).to_owned());
        } else if line.text.contains('"') && self.later_comments.len() < SAMPLED_LINES {
            self.later_comments.push(sampled);
        }
    }

    /// The first line.
    pub fn opening(&self) -> &str {
        self.lines[0].text.trim_start()
    }
}

/// The later half of a sample's lines, which are rows and not titles.
pub(super) fn later_half<Line>(lines: &[Line]) -> &[Line] {
    &lines[lines.len() / 2..]
}
