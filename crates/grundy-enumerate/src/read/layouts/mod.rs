//! The layouts that a table file can have. Each is a module, and a line in [`LAYOUTS`].

mod columns;
mod json_lines;
mod latex;
mod separator;

use grundy_core::{Context, Result, reject};

use super::layout::Layout;
use super::lines::Input;
use super::sample::{SAMPLED_LINES, Sample};

/// Gives None unless the sample has its layout. It also takes the user's names for the columns.
type Detect = fn(&Sample, Option<&[String]>) -> Result<Option<Layout>>;

/// The first that knows a file reads it, so the least particular comes last.
const LAYOUTS: &[Detect] = &[latex::refuse, json_lines::detect, columns::detect];

/// Finds how to read `input`. `names` are the user's for its columns.
pub(crate) fn detect_layout(
    input: &Input,
    names: Option<&[String]>,
    context: &Context,
) -> Result<Layout> {
    let sample = Sample::take(input, context)?;
    for detect in LAYOUTS {
        if let Some(layout) = detect(&sample, names)? {
            return Ok(layout);
        }
    }
    reject!("no header or row of numbers was found in the first {SAMPLED_LINES} lines")
}
