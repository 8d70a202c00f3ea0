//! Proofs of a period from a rule file. `docs/methods/periods.md` has the theorem and its proof.
//!
//! The moves are run on a row whose size n is unknown. That gives the options of all large n as a
//! few [families](family), in each of which the sizes are linear in some free numbers. Rows that
//! those lead to are run too. If that ends, an [`Argument`] knows how long a period must be seen.

mod argument;
mod cone;
mod evaluate;
mod family;

pub(super) use argument::Argument;

/// Why no theorem here is about a rule, as a clause.
pub(super) type Obstacle = String;
