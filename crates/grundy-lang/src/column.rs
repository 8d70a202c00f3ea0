//! A column of a block of rows.

use std::sync::Arc;

use crate::Value;

/// The characters of a string game, in table order. A string is a number in that base.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet(Arc<[u8]>);

impl Alphabet {
    /// `symbols` are two or more ASCII characters.
    pub fn new(symbols: &str) -> Self {
        Self(symbols.as_bytes().into())
    }

    pub fn symbols(&self) -> &[u8] {
        &self.0
    }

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

#[derive(Clone, Debug)]
pub enum Column {
    Ints(Vec<i64>),
    /// 0 is false.
    Bools(Vec<i64>),
    /// 0 is `P`, anything else `N`.
    Outcomes(Vec<i64>),
    Strings {
        alphabet: Alphabet,
        length: u32,
        codes: Vec<u64>,
    },
    Values(Vec<Value>),
}

impl Column {
    pub fn len(&self) -> usize {
        match self {
            Self::Ints(cells) | Self::Bools(cells) | Self::Outcomes(cells) => cells.len(),
            Self::Strings { codes, .. } => codes.len(),
            Self::Values(cells) => cells.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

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
                *self = Self::Values(
                    (0..self.len())
                        .map(|row| self.get(row))
                        .chain([value])
                        .collect(),
                )
            }
        }
    }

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
