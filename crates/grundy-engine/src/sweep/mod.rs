//! Valuing every position of a region in order, in machine code.
//!
//! The options of a move often differ little from one position to the next along some direction.
//! Then their values are kept in a *running set*, one for each line in that direction, and only
//! the difference is visited. Other moves are *listed*: each option is looked up in the table.
//!
//! A [`Plan`] makes these choices, and a [`Sweep`] carries it out.

mod method;
mod mex_code;
mod plan;
mod planner;
mod position_code;
mod record;
mod request;
mod run;
mod schedule;
mod set_code;
mod slots;
mod summary;
mod tiling;

pub use plan::Plan;
pub use request::{Keep, Request, Tuning};
pub use run::Sweep;
pub use summary::{Visit, Way};
