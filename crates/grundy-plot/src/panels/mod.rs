//! Ways to gather any number of rows into a panel with a bounded number of marks.

mod bars;
mod cells;
mod points;

pub(crate) use bars::{MOST_BARS, bars};
pub(crate) use cells::{Cell, Cells};
pub(crate) use points::{Layer, Points};
