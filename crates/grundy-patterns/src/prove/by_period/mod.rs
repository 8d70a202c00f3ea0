//! Proofs of claims about one heap of a game with a proved period.
//!
//! Take a heap past the preperiod, and add a multiple of the period to it again
//! and again. The heap and its value then both grow evenly with each turn. If the
//! multiple suits the claim's divisors, so does every part of the claim, and its
//! truth on all turns can be read off. That is done for each residue, and the
//! heaps before them are checked one by one. None of this needs z3.

mod argument;
mod ray;
mod referee;
mod scale;

pub(super) use argument::ByPeriod;
