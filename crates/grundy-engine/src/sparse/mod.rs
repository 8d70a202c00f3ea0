//! The positions of small value, at a cost that follows their number and not the size of the box.
//!
//! A *row* is a line of positions along the last axis. In each row in turn, the first position
//! that is not known to win is a losing one. From it, the positions that can move to it are marked:
//! single ones, and whole *rays* by one bit each. The search for the next unmarked position skips
//! the runs of marks.
//!
//! The positions of value v are the losing ones once those of smaller values are taken out. So
//! each value takes one more pass.

mod bits;
mod grid;
mod pass;
mod plan;
mod rays;

pub use plan::Sparse;
