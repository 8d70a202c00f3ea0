//! Proofs of claims for positions of every size.
//!
//! [`prove`] first looks for a counterexample among the small positions. Then it
//! goes through its provers, and the first that applies decides:
//!
//! - `by_period` follows a claim about one heap through the game's proved period.
//! - `by_induction` derives obligations from the game's rules, and z3 discharges them.
//!
//! A claim is called false only when the game's own solver contradicts it.
//!
//! To add one, implement `Prover` in a module of its own, and list it in
//! `course::PROVERS`. A page of `docs/methods/` gives the argument for each.

mod by_induction;
mod by_period;
mod course;
mod options;
mod proof;
mod prover;
mod setback;
mod smt;
mod trial;

pub use course::prove;
pub use options::ProveOptions;
pub use proof::{Certificate, Obstacle, Proof, Refutation};
