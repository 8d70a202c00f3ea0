//! The values of heaps 0, 1, 2, …, in as few bytes as they need.

/// Two bytes a heap, widened when a value no longer fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    Narrow(Vec<u16>),
    Wide(Vec<u32>),
}

impl Default for Values {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl Values {
    pub fn len(&self) -> usize {
        match self {
            Self::Narrow(values) => values.len(),
            Self::Wide(values) => values.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn bytes_each(&self) -> usize {
        if matches!(self, Self::Narrow(_)) {
            2
        } else {
            4
        }
    }

    #[inline]
    pub fn get(&self, heap: usize) -> usize {
        match self {
            Self::Narrow(values) => values[heap].into(),
            Self::Wide(values) => values[heap] as usize,
        }
    }

    /// Values past 32 bits would need billions of distinct options at each of billions of heaps.
    #[inline]
    pub fn push(&mut self, value: usize) {
        let wide = u32::try_from(value).expect("a Grundy value fits 32 bits");
        match (&mut *self, u16::try_from(value)) {
            (Self::Narrow(values), Ok(narrow)) => values.push(narrow),
            (Self::Narrow(values), Err(_)) => {
                *self = Self::Wide(values.iter().map(|&old| old.into()).chain([wide]).collect())
            }
            (Self::Wide(values), _) => values.push(wide),
        }
    }

    /// The largest of the first `len` values.
    pub fn max(&self, len: usize) -> usize {
        match self {
            Self::Narrow(values) => values[..len]
                .iter()
                .fold(0, |most, &value| value.max(most))
                .into(),
            Self::Wide(values) => {
                values[..len].iter().fold(0, |most, &value| value.max(most)) as usize
            }
        }
    }

    /// The first `len` values, widened, a piece at a time.
    pub fn pieces(&self, len: usize) -> impl Iterator<Item = Vec<u32>> {
        const PIECE: usize = 4096;
        (0..len).step_by(PIECE).map(move |start| match self {
            Self::Narrow(values) => values[start..len.min(start + PIECE)]
                .iter()
                .map(|&value| value.into())
                .collect(),
            Self::Wide(values) => values[start..len.min(start + PIECE)].to_vec(),
        })
    }

    /// The same values after `zeros` heaps without a move.
    pub fn shifted(&self, zeros: usize) -> Self {
        match self {
            Self::Narrow(values) => Self::Narrow([&vec![0; zeros], &values[..]].concat()),
            Self::Wide(values) => Self::Wide([&vec![0; zeros], &values[..]].concat()),
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        (0..self.len()).map(|heap| self.get(heap))
    }
}
