//! Proofs of claims for positions of every size.
//!
//! [`prove`] first looks for a counterexample among the small positions. Then its provers take
//! turns, until one decides:
//!
//! - `by_period` follows a claim about one heap through the game's proved period.
//! - `by_automata` finds automata for the game's values, proves them, and decides the claim.
//! - `by_induction` derives obligations from the game's rules, and z3 discharges them.
//!
//! A claim is called false only when the game's own solver or a proved automaton contradicts it.
//!
//! To add one, implement `Prover` in a module of its own, and give it a `Turn` in `hearing`.
//! A page of `docs/methods/` gives the argument for each.
//!
//! [`prove_families`] stands apart: its claim is a table, and it is only for MatchNim.

mod by_automata;
mod by_induction;
mod by_listing;
mod by_period;
mod course;
mod hearing;
mod method;
mod options;
mod proof;
mod prover;
mod referee;
mod setback;
mod smt;
mod trial;

pub use by_listing::prove_families;
pub use course::prove;
pub use method::ProofMethod;
pub(crate) use options::LONGEST_TIMEOUT;
pub use options::ProveOptions;
pub use proof::{Certificate, Obstacle, Proof, Refutation};
pub(crate) use referee::Referee;
