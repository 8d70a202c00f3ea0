//! How long work will take, foreseen by timing the work itself.
//!
//! Work that is counted in units, such as rows or heaps, reports them to a [`Pace`].
//! A search has no such count, so a [`Lookout`] times it on smaller positions.
//!
//! Both refuse work only on their least estimate, since a wrong refusal costs the
//! user more than a late one.

mod counted;
mod lookout;
mod marks;
mod noise;
mod overhead;
mod rungs;

pub use counted::Pace;
pub use lookout::{Lookout, ScaledSearch};
pub use marks::Trend;
pub use overhead::as_overhead;
