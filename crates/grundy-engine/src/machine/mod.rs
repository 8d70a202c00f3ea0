//! Machine code for terms and loops, made by Cranelift.
//!
//! The code never trusts a proof for its safety. Each option is checked against the bounds of its
//! table, and each operation for overflow, unless interval arithmetic shows that to be needless.
//! Where a check fails, the code returns, and the interpreter finds out why.

mod arithmetic;
mod code;
mod flow;
mod kernel;
mod lookup;
mod loops;
mod terms;
mod turn_limit;
mod words;

pub(crate) use arithmetic::Number;
pub(crate) use code::Code;
pub(crate) use kernel::{Exit, Kernel, Report, Workspace};
pub(crate) use lookup::Lookup;
pub(crate) use turn_limit::TurnLimit;
