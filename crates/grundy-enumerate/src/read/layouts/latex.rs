//! A LaTeX table, which is known only so that it can be refused clearly.

use grundy_core::{Result, reject};

use crate::read::layout::Layout;
use crate::read::sample::Sample;

pub(super) fn refuse(sample: &Sample, _names: Option<&[String]>) -> Result<Option<Layout>> {
    if sample.opening().starts_with("\\begin{") {
        reject!("LaTeX is written for print and not read back; use the table as CSV");
    }
    Ok(None)
}
