//! Proofs of a period from a rule file. `docs/methods/periods.md` has the theorem and its proof.
//!
//! The moves are run on a row whose size n is unknown. That gives the options of all large n as a
//! few [families](family), in each of which the sizes are linear in some free numbers. Rows that
//! those lead to are run too. If that ends, they are [`RegularRows`], which know how long a period
//! must be seen.

mod cone;
mod evaluate;
mod family;
mod regular;

pub(crate) use regular::{Derivation, RegularRows};

/// Why no theorem here is about a rule, as a clause.
pub(crate) type Obstacle = String;
