//! Whether some families are exactly the exceptions, for piles of every size.
//!
//! The proof is by induction on the value v. Its `step` supposes that the families are right
//! below v, and runs the listing for all large v at once, on `affine` numbers. That shows from
//! which v on it holds, and the listing itself checks the values before. Families that start far
//! out, or take long steps, would make that too long. So they are left out, and then compared
//! with the others, once those are proved. `docs/methods/matchnim.md` has the argument.
//!
//! ```
//! use grundy_core::Context;
//! use grundy_core::matchnim::proof::{Finding, decide};
//! use grundy_core::matchnim::{Family, Progression};
//!
//! let from = |start| Progression { start, step: 1 };
//! let three_equal = Family::new([from(1); 3], from(0));
//! let finding = decide(&[three_equal], 3, &Context::default())?;
//! assert!(matches!(finding, Finding::Proved(_)));
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod affine;
mod class;
mod course;
mod finding;
mod inclusion;
mod large;
mod lines;
mod step;

pub use course::decide;
pub use finding::{Fault, Finding, Induction, WrongClaim};
