//! The ways to write a graph or a board.

mod drawing;
mod edge_list;
mod family;
mod figure;
pub(crate) mod graph6;
mod read;

pub(crate) use drawing::spell as spell_board;
pub use family::FamilyRange;
pub(crate) use family::Member;
pub(crate) use figure::{Figure, Layout};
pub use read::is_notation;
pub(crate) use read::{MARKED, is_one_to_a_line, lines_of, read, refuse_gap};
