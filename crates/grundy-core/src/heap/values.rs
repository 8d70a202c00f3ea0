//! The values of heaps 0, 1, 2, …, in as few bytes as they need.

/// The values in one of [`Values::pieces`].
const PIECE: usize = 4096;

/// The values of the first heaps of a game.
///
/// Memory is what limits a long run, so a value takes two bytes until one no longer fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    /// Two bytes a heap.
    Narrow(Vec<u16>),
    /// Four bytes a heap.
    Wide(Vec<u32>),
}

impl Default for Values {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl Values {
    /// The number of heaps that have a value, which is also the next heap.
    pub fn len(&self) -> usize {
        match self {
            Self::Narrow(values) => values.len(),
            Self::Wide(values) => values.len(),
        }
    }

    /// Whether not even heap 0 has a value.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The bytes that one value takes.
    pub fn bytes_each(&self) -> usize {
        match self {
            Self::Narrow(_) => size_of::<u16>(),
            Self::Wide(_) => size_of::<u32>(),
        }
    }

    /// The value of a heap below [`Self::len`].
    #[inline]
    pub fn get(&self, heap: usize) -> usize {
        match self {
            Self::Narrow(values) => values[heap].into(),
            Self::Wide(values) => values[heap] as usize,
        }
    }

    /// Appends the value of the next heap, and widens all values if it needs that.
    ///
    /// # Panics
    ///
    /// If the value is past 32 bits. That would take billions of distinct options at
    /// each of billions of heaps.
    #[inline]
    pub fn push(&mut self, value: usize) {
        let wide = u32::try_from(value).expect("a Grundy value fits 32 bits");
        match (&mut *self, u16::try_from(value)) {
            (Self::Narrow(values), Ok(narrow)) => values.push(narrow),
            (Self::Narrow(values), Err(_)) => {
                *self = Self::Wide(widened(values).chain([wide]).collect());
            }
            (Self::Wide(values), _) => values.push(wide),
        }
    }

    /// The largest of the first `len` values.
    pub fn max(&self, len: usize) -> usize {
        match self {
            Self::Narrow(values) => values[..len].iter().copied().fold(0, u16::max).into(),
            Self::Wide(values) => values[..len].iter().copied().fold(0, u32::max) as usize,
        }
    }

    /// The first `len` values, widened. They come a piece at a time, to spare memory.
    pub fn pieces(&self, len: usize) -> impl Iterator<Item = Vec<u32>> {
        (0..len).step_by(PIECE).map(move |start| {
            let heaps = start..len.min(start + PIECE);
            match self {
                Self::Narrow(values) => widened(&values[heaps]).collect(),
                Self::Wide(values) => values[heaps].to_vec(),
            }
        })
    }

    /// The same values after `zeros` heaps without a move.
    pub fn shifted(&self, zeros: usize) -> Self {
        match self {
            Self::Narrow(values) => Self::Narrow([&vec![0; zeros], &values[..]].concat()),
            Self::Wide(values) => Self::Wide([&vec![0; zeros], &values[..]].concat()),
        }
    }

    /// The values, from heap 0 on.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        (0..self.len()).map(|heap| self.get(heap))
    }
}

fn widened(values: &[u16]) -> impl Iterator<Item = u32> {
    values.iter().map(|&value| value.into())
}
