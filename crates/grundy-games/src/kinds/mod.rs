//! The kinds of position. Each implements [`Shape`](crate::Shape) and [`Space`](crate::Space).

mod grid;
mod piles;
mod sifted;
mod strings;

pub(crate) use grid::{Grid, numbers_of, signed, unsigned};
pub use piles::{PileCount, PileShape};
pub(crate) use sifted::{Sifted, grid_around};
pub(crate) use strings::{StringShape, Strings};
