//! The layouts that a table file can have. Each is a module, and a line in [`LAYOUTS`].

mod array;
mod columns;
mod doubt;
mod json_lines;
mod labelled;
mod latex;
mod matrix;
mod oeis;
mod sequence;
mod sideways;

use grundy_core::{Context, Result, reject};

use super::grid::Grid;
use super::lines::Input;
use super::reading::{Layout, Reading};
use super::sample::{SAMPLED_LINES, Sample};
use super::structure::Structure;

/// Gives None unless the sample has its layout.
type Detect = fn(&Grid, &Reading) -> Result<Option<Structure>>;

/// The first that knows a file reads it, so the least particular comes last. With each are the
/// names that the user may ask for it by.
const LAYOUTS: &[(Detect, &[Layout])] = &[
    (columns::detect_csv, &[Layout::Columns]),
    (latex::refuse, &[Layout::Columns, Layout::Matrix]),
    (oeis::detect, &[Layout::Sequence]),
    (json_lines::detect, &[Layout::Columns]),
    (labelled::detect, &[Layout::Columns, Layout::Sequence]),
    (sideways::detect, &[Layout::Sequence]),
    (matrix::detect, &[Layout::Matrix, Layout::Sequence]),
    (sequence::detect, &[Layout::Sequence]),
    (columns::detect, &[Layout::Columns]),
];

/// Finds how to read `input`.
pub(crate) fn detect_structure(
    input: &Input,
    reading: &Reading,
    context: &Context,
) -> Result<Structure> {
    let sample = Sample::take(input, context)?;
    let grid = Grid::new(&sample);
    match reading.layout {
        Some(layout @ (Layout::Antidiagonals | Layout::Triangle)) => {
            array::detect(&grid, layout, reading)
        }
        _ => first_that_knows(&grid, reading),
    }
}

fn first_that_knows(grid: &Grid, reading: &Reading) -> Result<Structure> {
    for (detect, names) in LAYOUTS {
        if reading.layout.is_none_or(|asked| names.contains(&asked))
            && let Some(structure) = detect(grid, reading)?
        {
            return Ok(structure);
        }
    }
    match reading.layout {
        Some(asked) => reject!(["it does not have the form that ", asked.chosen(), " reads"]),
        None => reject!("no header or row of numbers was found in the first {SAMPLED_LINES} lines"),
    }
}
