//! A LaTeX table, which is known only so that it can be refused clearly.

use grundy_core::{Result, reject};

use crate::read::grid::Grid;
use crate::read::reading::Reading;
use crate::read::structure::Structure;

pub(super) fn refuse(grid: &Grid, _reading: &Reading) -> Result<Option<Structure>> {
    let mut lines = grid.sample.lines.iter();
    if lines.any(|line| line.text.trim_start().starts_with("\\begin{")) {
        reject!("LaTeX is written for print and not read back; use the table as CSV");
    }
    Ok(None)
}
