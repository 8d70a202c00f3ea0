//! What a run may use, and how it is stopped.
//!
//! [`Context`] is defined in [`resources`]. Its methods for each kind of limit are in
//! [`memory`], [`time`] and [`foresight`].

mod clock;
mod estimate;
mod foresight;
mod memory;
mod resources;
mod time;

pub use estimate::Estimate;
pub use memory::Holding;
pub use resources::{Context, STACK};
pub use time::GRACE;
