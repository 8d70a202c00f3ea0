//! Misère play: the [`Genus`] of any position, and the quotients of games on heaps.
//! `docs/methods/quotients.md` has the theorems and their proofs.
//!
//! In misère play no one number stands for a heap in every sum. But within one game, many sums
//! behave alike: no added sum tells their outcomes apart. Their classes form a commutative monoid,
//! the [`Quotient`], and who wins a sum follows from the product of its heaps' classes.
//!
//! A [`Search`] finds the quotient heap by heap. Nothing rests on it: [`verify`] alone says whether
//! a quotient is right.

mod genus;
mod monoid;
mod moves;
mod nature;
mod presentation;
mod quotient;
mod search;
mod verify;

pub use genus::Genus;
pub use monoid::{Element, IDENTITY, Monoid};
pub use moves::{HeapMoves, VisitParts};
pub use nature::{CLASSES, MisereClass, Nature, Natures};
pub use presentation::{Presentation, Relation, Word};
pub use quotient::Quotient;
pub use search::{Growth, Search};
pub use verify::{Flaw, verify};
