//! The kernel for games that split a heap in two. It values about 250 heaps at a time.
//!
//! A heap of n has about n / 2 splits, so trying each makes a run quadratic. Three ideas
//! cut that down.
//!
//! **Bitmaps.** For each value, [`history`] keeps a bitmap of the heaps that have it. A split
//! of the sum s into a small *part* a and its *partner* s − a has the value t exactly if bit
//! s − a is set in the bitmap of t ^ G(a). Consecutive sums read consecutive bits. So one
//! vector load tries one part, for one value, for a whole *block* of heaps. Each heap of the
//! block has one bit of the vector, its *lane*.
//!
//! **Rare heaps.** In most games there is a [mask](crate::heap::rare) under which few heaps
//! have a rare value. A split has a common value only if exactly one of its heaps is rare.
//! So the [`rare_heaps`] are the only parts to try for a common value: they *decide* it.
//!
//! **Witnesses.** A rare value is nearly always an option, and one split is enough to show
//! that. So a short list of likely parts, the [`witnesses`], is tried for it. If none of them
//! works, a [`scan`] goes through all splits of that one heap.
//!
//! A [`block`] is valued in two steps. The [`far`] splits have both their heaps before the
//! block, and are tried for all lanes at once. The heaps are then finished in order with the
//! [`near`] splits, whose larger heap lies inside the block. If no mask pays, the
//! [`tactics`] drop the bitmaps, and every far split is tried on its own.
//!
//! Nothing is speculated: a heap gets a value only once that is known to be no option.
//! A poor mask or poor witnesses cost time, but never give a wrong value.

mod block;
mod driver;
mod far;
mod history;
mod lanes;
mod near;
mod rare_heaps;
mod scan;
mod splits;
mod tactics;
mod witnesses;

pub(super) use driver::Sliced;
pub(super) use splits::Splits;
