//! Periods, and the theorems that prove them.
//!
//! A sequence of values has the *period* p from the *preperiod* v on, with the *saltus* s,
//! if G(n + p) = G(n) + s for all n ≥ v. Most often s is 0.
//!
//! No computation can see all n. But each [`Theorem`] says that if the equation holds
//! throughout a finite *window*, it holds for ever. The reason is simplest for a subtraction
//! game: if no move takes more than a, then a values in a row decide the next one, so once
//! they repeat, everything after them does. In a game that splits, the window is so long that
//! every later split has a part large enough to gain or lose a period.
//!
//! So a proof takes two steps. [`Terms`] finds where the end of the sequence has occurred
//! before, and then [checks](Terms::prove) that the repeat covers the theorem's window.
//! `docs/methods/periods.md` states each theorem, and `tests/windows.rs` tests each condition.

mod austin;
mod proof;
mod repeat;
mod terms;
mod theorems;

pub use proof::{Period, Proof, Theorem};
pub use terms::Terms;
pub(super) use theorems::{NEVER, guy_smith_proof};
