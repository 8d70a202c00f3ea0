//! The first lines of a file, from which its layout is told.

use grundy_core::{Context, Result, reject};

use super::lines::Input;

/// Enough for the rows to outnumber any title above them.
pub(super) const SAMPLED_LINES: usize = 200;

pub(super) struct SampledLine {
    pub number: u64,
    pub text: String,
}

/// Lines that are neither blank nor comments. There is at least one.
pub(super) struct Sample {
    pub lines: Vec<SampledLine>,
    /// The last comment before them, where NumPy puts the header.
    pub comment: Option<String>,
}

impl Sample {
    pub fn take(input: &Input, context: &Context) -> Result<Self> {
        let mut lines = Vec::new();
        let mut comment = None;
        let mut reader = input.lines(context)?;
        while lines.len() < SAMPLED_LINES
            && let Some(line) = reader.next_record()?
        {
            // Excel is told the separator by a line such as `sep=;`.
            if line.is_blank() || line.text.starts_with("sep=") {
                continue;
            }
            if !line.is_comment() {
                lines.push(SampledLine {
                    number: line.number,
                    text: line.text.to_owned(),
                });
            } else if lines.is_empty() {
                comment = Some(line.text.trim_start_matches(['#', ' ']).to_owned());
            }
        }
        if lines.is_empty() {
            reject!("the file has no header and no rows");
        }
        Ok(Self { lines, comment })
    }

    /// The first line.
    pub fn opening(&self) -> &str {
        &self.lines[0].text
    }
}

/// The later half of a sample's lines, which are rows and not titles.
pub(super) fn later_half<Line>(lines: &[Line]) -> &[Line] {
    &lines[lines.len() / 2..]
}
