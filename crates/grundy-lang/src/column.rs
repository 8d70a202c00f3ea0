//! A column of a block of rows.

use std::sync::Arc;

use crate::value::Value;

/// The characters of a string game, in table order. A string is a number in that base.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet(Arc<[u8]>);

impl Alphabet {
    /// `symbols` are two or more ASCII characters.
    pub fn new(symbols: &str) -> Self {
        Self(symbols.as_bytes().into())
    }

    /// Its characters, in table order.
    pub fn symbols(&self) -> &[u8] {
        &self.0
    }

    /// The string of this length whose digits are those of `code`.
    pub fn spell(&self, length: u32, mut code: u64) -> String {
        let base = self.0.len() as u64;
        let mut text = vec![0; length as usize];
        for symbol in text.iter_mut().rev() {
            *symbol = self.0[(code % base) as usize];
            code /= base;
        }
        text.into_iter().map(char::from).collect()
    }
}

/// The cells of one column in a block of rows, in the most compact form that holds them.
#[derive(Clone, Debug)]
pub enum Column {
    /// Whole numbers of 64 bits.
    Ints(Vec<i64>),
    /// Truths, where 0 is false.
    Bools(Vec<i64>),
    /// Outcomes, where 0 is `P` and anything else `N`.
    Outcomes(Vec<i64>),
    /// Strings of one length.
    Strings {
        /// Their characters.
        alphabet: Alphabet,
        /// The length of each.
        length: u32,
        /// Each string as a number, for [`Alphabet::spell`].
        codes: Vec<u64>,
    },
    /// Any values.
    Values(Vec<Value>),
}

impl Column {
    /// The number of rows.
    pub fn len(&self) -> usize {
        match self {
            Self::Ints(cells) | Self::Bools(cells) | Self::Outcomes(cells) => cells.len(),
            Self::Strings { codes, .. } => codes.len(),
            Self::Values(cells) => cells.len(),
        }
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The cell of one row.
    #[inline]
    pub fn get(&self, row: usize) -> Value {
        match self {
            Self::Ints(cells) => Value::Int(cells[row].into()),
            Self::Bools(cells) => Value::Bool(cells[row] != 0),
            Self::Outcomes(cells) => Value::text(if cells[row] == 0 { "P" } else { "N" }),
            Self::Strings {
                alphabet,
                length,
                codes,
            } => Value::text(&alphabet.spell(*length, codes[row])),
            Self::Values(cells) => cells[row].clone(),
        }
    }

    /// Adds a cell, keeping the compact form as long as every cell is a small integer.
    pub fn push(&mut self, value: Value) {
        match (&mut *self, value) {
            (Self::Ints(cells), Value::Int(number)) if i64::try_from(number).is_ok() => {
                cells.push(number as i64)
            }
            (Self::Values(cells), value) => cells.push(value),
            (_, value) => {
                let earlier = (0..self.len()).map(|row| self.get(row));
                *self = Self::Values(earlier.chain([value]).collect());
            }
        }
    }

    /// The cells of these rows, in this order.
    pub fn pick(&self, rows: &[usize]) -> Self {
        fn picked<T: Clone>(cells: &[T], rows: &[usize]) -> Vec<T> {
            rows.iter().map(|&row| cells[row].clone()).collect()
        }
        match self {
            Self::Ints(cells) => Self::Ints(picked(cells, rows)),
            Self::Bools(cells) => Self::Bools(picked(cells, rows)),
            Self::Outcomes(cells) => Self::Outcomes(picked(cells, rows)),
            Self::Strings {
                alphabet,
                length,
                codes,
            } => Self::Strings {
                alphabet: alphabet.clone(),
                length: *length,
                codes: picked(codes, rows),
            },
            Self::Values(cells) => Self::Values(picked(cells, rows)),
        }
    }
}
