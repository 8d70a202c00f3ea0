//! Games on independent heaps: a move shrinks one heap, and may split it.
//!
//! The value of a position is the xor of the values of its heaps, so all there is to know
//! is the sequence G(0), G(1), G(2), …. A [`HeapRule`] says what the moves are. [`Heaps`]
//! computes the sequence, and stops once a [theorem](period) proves that it is periodic.
//!
//! ```
//! use grundy_core::Context;
//! use grundy_core::heap::{Code, HeapRule, Heaps};
//!
//! let context = Context::default();
//! let kayles = HeapRule::Code(Code::parse("0.77", 8)?);
//! let mut heaps = Heaps::new(&kayles, &context);
//! heaps.reach(1_000_000_000_000, &context)?;
//! assert_eq!(heaps.proof().unwrap().period.period, 12);
//! assert_eq!(heaps.value(1_000_000_000_000), 1);
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod abridged;
mod code;
mod heaps;
mod kernel;
mod moves;
pub mod period;
mod rare;
mod rule;
mod run;
mod values;
mod winning;

pub use abridged::Summary;
pub use code::Code;
pub use heaps::{Ending, Heaps, Pause};
pub use moves::HeapMove;
pub use rare::RareValues;
pub use rule::{HeapRule, Subtrahends};
pub use run::Run;
pub use values::Values;
