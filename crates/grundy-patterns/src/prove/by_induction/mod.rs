//! Proofs by induction over the moves.
//!
//! If play always ends, a formula is the Grundy function as soon as no move keeps
//! its value and every smaller value is reached by some move. Those are statements
//! about one position and one move, which z3 can decide for all sizes at once.
//!
//! The claim is read as a `Statement`, and with the game's rules it makes a
//! `Problem`. Its `Encoding` has both in SMT-LIB, and the `Obligations` are built
//! from that. Each has a test in `grundy/tests/cli/soundness.rs` that fails without it.

mod argument;
mod encoding;
mod moves;
mod obligations;
mod problem;
mod statement;
mod width;

pub(super) use argument::ByInduction;
