//! The values of heaps 0, 1, 2, …, in as few bytes as they need.

use std::hash::Hash;
use std::ops::Range;

use crc32fast::Hasher;

/// The values in one of [`Values::pieces`], and in one step of a search.
const PIECE: usize = 4096;

/// The values of the first heaps of a game.
///
/// Memory is what limits a long run, so a value takes one byte until one no longer fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    /// One byte a heap.
    Tiny(Vec<u8>),
    /// Two bytes a heap.
    Narrow(Vec<u16>),
    /// Four bytes a heap.
    Wide(Vec<u32>),
}

/// Evaluates an expression on the vector inside some [`Values`], whatever its width.
macro_rules! with_values {
    ($values:expr, $vector:ident => $expression:expr) => {
        match $values {
            $crate::heap::Values::Tiny($vector) => $expression,
            $crate::heap::Values::Narrow($vector) => $expression,
            $crate::heap::Values::Wide($vector) => $expression,
        }
    };
}
pub(super) use with_values;

/// A value as it is stored.
pub(super) trait Stored: Copy + Ord + Hash + Default + Into<u32> {
    /// The value must fit.
    fn from_fitting(value: u32) -> Self;

    #[inline(always)]
    fn widened(self) -> u32 {
        self.into()
    }
}

impl Stored for u8 {
    #[inline(always)]
    fn from_fitting(value: u32) -> Self {
        value as Self
    }
}

impl Stored for u16 {
    #[inline(always)]
    fn from_fitting(value: u32) -> Self {
        value as Self
    }
}

impl Stored for u32 {
    #[inline(always)]
    fn from_fitting(value: u32) -> Self {
        value
    }
}

impl Default for Values {
    fn default() -> Self {
        Self::Tiny(Vec::new())
    }
}

impl Values {
    /// The number of heaps that have a value, which is also the next heap.
    pub fn len(&self) -> usize {
        with_values!(self, values => values.len())
    }

    /// Whether not even heap 0 has a value.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The bytes that one value takes.
    pub fn bytes_each(&self) -> usize {
        match self {
            Self::Tiny(_) => size_of::<u8>(),
            Self::Narrow(_) => size_of::<u16>(),
            Self::Wide(_) => size_of::<u32>(),
        }
    }

    /// The value of a heap below [`Self::len`].
    #[inline]
    pub fn get(&self, heap: usize) -> usize {
        with_values!(self, values => values[heap].widened() as usize)
    }

    /// Appends the value of the next heap, and widens all values if it needs that.
    ///
    /// # Panics
    ///
    /// If the value is past 32 bits. That would take billions of distinct options at
    /// each of billions of heaps.
    #[inline]
    pub fn push(&mut self, value: usize) {
        let value = u32::try_from(value).expect("a Grundy value fits 32 bits");
        self.widen_for(value);
        with_values!(self, values => values.push(Stored::from_fitting(value)));
    }

    /// Like [`Self::push`], for several heaps.
    #[inline(always)]
    pub fn extend<T: Copy + Ord + Default + Into<u32>>(&mut self, new: &[T]) {
        self.widen_for(new.iter().copied().fold(T::default(), T::max).into());
        with_values!(self, values => append(values, new));
    }

    /// Drops the values from the heap `len` on.
    pub(super) fn truncate(&mut self, len: usize) {
        with_values!(self, values => values.truncate(len));
    }

    /// Drops the values at these `places`, so that the later ones move up.
    pub(super) fn remove(&mut self, places: Range<usize>) {
        with_values!(self, values => drop(values.drain(places)));
    }

    #[inline]
    fn widen_for(&mut self, value: u32) {
        let fits = match self {
            Self::Tiny(_) => u8::try_from(value).is_ok(),
            Self::Narrow(_) => u16::try_from(value).is_ok(),
            Self::Wide(_) => true,
        };
        if !fits {
            *self = self.widened_for(value);
        }
    }

    #[cold]
    fn widened_for(&self, value: u32) -> Self {
        let mut wider = match u16::try_from(value) {
            Ok(_) => Self::Narrow(Vec::new()),
            Err(_) => Self::Wide(Vec::new()),
        };
        with_values!(self, old => with_values!(&mut wider, new => append(new, old)));
        wider
    }

    /// The largest of the first `len` values.
    pub fn max(&self, len: usize) -> usize {
        with_values!(self, values => values[..len].iter().copied().fold(0, Ord::max).widened() as usize)
    }

    /// The first of the first `len` heaps that has `value`.
    pub fn first_with(&self, value: usize, len: usize) -> Option<usize> {
        let mut starts = (0..len).step_by(PIECE);
        let start = starts.find(|&start| self.piece_has(start, len, value))?;
        (start..len).find(|&heap| self.get(heap) == value)
    }

    /// The last of the first `len` heaps that has `value`.
    pub fn last_with(&self, value: usize, len: usize) -> Option<usize> {
        let mut starts = (0..len).step_by(PIECE);
        let start = starts.rfind(|&start| self.piece_has(start, len, value))?;
        (start..len.min(start + PIECE)).rfind(|&heap| self.get(heap) == value)
    }

    fn piece_has(&self, start: usize, len: usize, value: usize) -> bool {
        let heaps = start..len.min(start + PIECE);
        with_values!(self, values => value.try_into().is_ok_and(|value| values[heaps].contains(&value)))
    }

    /// The first `len` values, widened. They come a piece at a time, to spare memory.
    pub fn pieces(&self, len: usize) -> impl Iterator<Item = Vec<u32>> {
        (0..len).step_by(PIECE).map(move |start| {
            let mut piece = Vec::new();
            with_values!(self, values => append(&mut piece, &values[start..len.min(start + PIECE)]));
            piece
        })
    }

    /// The CRC-32 of the first `len` values as 32-bit little-endian numbers, for comparing runs.
    pub fn checksum(&self, len: usize) -> u32 {
        let mut hasher = Hasher::new();
        self.add_to_checksum(0..len, &mut hasher);
        hasher.finalize()
    }

    pub(super) fn add_to_checksum(&self, places: Range<usize>, hasher: &mut Hasher) {
        let mut bytes = Vec::new();
        with_values!(self, values => for piece in values[places].chunks(PIECE) {
            bytes.clear();
            bytes.extend(piece.iter().map(|value| value.widened().to_le_bytes()));
            hasher.update(bytes.as_flattened());
        });
    }

    /// Puts `zeros` heaps without a move before the others.
    pub fn shift(&mut self, zeros: usize) {
        with_values!(self, values => drop(values.splice(..0, std::iter::repeat_n(0, zeros))));
    }

    /// Undoes [`Self::shift`].
    pub fn unshift(&mut self, zeros: usize) {
        self.remove(0..zeros);
    }

    /// The values, from heap 0 on.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        (0..self.len()).map(|heap| self.get(heap))
    }
}

#[inline(always)]
fn append<T: Stored>(values: &mut Vec<T>, new: &[impl Copy + Into<u32>]) {
    let start = values.len();
    values.resize(start + new.len(), T::default());
    for (value, &new) in values[start..].iter_mut().zip(new) {
        *value = T::from_fitting(new.into());
    }
}
