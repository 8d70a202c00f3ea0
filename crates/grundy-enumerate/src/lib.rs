//! Game names, spaces of positions, parallel tables and table files.
//!
//! This crate is internal to `grundy` and changes without notice.

mod checkpoint;
pub mod count;
pub mod files;
mod games;
mod grid;
pub mod period;
mod pipeline;
mod position;
mod preview;
pub mod read;
mod resolver;
mod rows;
mod schema;
pub mod solve;
mod space;
mod streamed;
pub mod write;

pub use games::{Game, Listing, Move, RuleFiles, Shape, Solver, listings, rule_text};
pub use position::Position;
pub use rows::{Block, Rows};
pub use schema::{Schema, json_row, json_value};
pub use space::{Space, SpaceSpec};
pub use streamed::Streamed;
