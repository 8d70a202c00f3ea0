//! Games on one heap: every kernel against the plain one, and every proof against a long run.

mod kernels;
mod moves;
mod proofs;
mod support;
