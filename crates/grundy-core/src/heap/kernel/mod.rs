//! The ways to compute the next values of a one-heap game.
//!
//! Each is a [`Kernel`], and [`choose`] picks one for a rule. The tests compare them
//! all with [`plain`].

mod any_amount;
mod bitsets;
mod choice;
mod interface;
mod plain;
mod splitting;
mod subtraction;

pub(super) use choice::{can_settle, choose, settled};
pub(super) use interface::Kernel;
pub(super) use splitting::{Replay, Settled, Undecided};
