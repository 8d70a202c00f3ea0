//! The rules of one-heap games, and their names.

use std::fmt::{self, Display};
use std::sync::Arc;

use itertools::Itertools;

use crate::{Context, Result, reject, words};

/// The most digits in a code.
const MAX_DIGITS: usize = 100_000;

/// An octal or hexadecimal code. A move may take i counters and leave k heaps if bit k of digit i is set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Code {
    /// From the digit before the point to the last that is not 0.
    digits: Vec<u8>,
}

impl Code {
    pub fn new(mut digits: Vec<u8>) -> Self {
        digits.resize(
            digits
                .iter()
                .rposition(|&digit| digit > 0)
                .map_or(1, |last| last + 1),
            0,
        );
        Self { digits }
    }

    /// The game of flipping `width` in a row.
    pub fn flip(width: u64) -> Result<Self> {
        if width == 0 || width > MAX_DIGITS as u64 {
            reject!(
                "a move must flip from 1 to {} characters, not {width}",
                words::grouped(MAX_DIGITS)
            );
        }
        Ok(Self::new(
            std::iter::repeat_n(0, width as usize).chain([7]).collect(),
        ))
    }

    /// Reads `0.07`, `.07` or `4.3` in base 8 or 16.
    pub fn parse(text: &str, base: u32) -> Result<Self> {
        let (whole, places) = text.split_once('.').unwrap_or((text, ""));
        let kind = if base == 8 {
            "an octal"
        } else {
            "a hexadecimal"
        };
        let shown = words::shortened(text);
        if whole.chars().count() > 1 || (whole.is_empty() && places.is_empty()) {
            reject!("`{shown}` is not {kind} code: write one such as 0.07 or 4.3");
        }
        if places.len() > MAX_DIGITS {
            reject!(
                "`{shown}` is too long: a code has at most {} digits",
                words::grouped(MAX_DIGITS)
            );
        }
        let mut digits = Vec::new();
        for symbol in whole
            .chars()
            .next()
            .or(Some('0'))
            .into_iter()
            .chain(places.chars())
        {
            match symbol.to_digit(base) {
                Some(digit) => digits.push(digit as u8),
                None if symbol.is_ascii_hexdigit() => {
                    reject!(
                        "`{symbol}` in `{shown}` is not an octal digit (0 to 7); for a hexadecimal game write hex:{shown}"
                    )
                }
                None => reject!("`{symbol}` in `{shown}` is not {kind} digit"),
            }
        }
        if digits[0] & 3 != 0 {
            let allowed = if base == 8 { "0 or 4" } else { "0, 4, 8 or C" };
            reject!(
                "the digit `{whole}` before the point in `{shown}` must be {allowed}: a move that takes nothing has to split the heap"
            );
        }
        Ok(Self::new(digits))
    }

    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The most that a move takes: the t of the period theorems.
    pub fn last_place(&self) -> usize {
        self.digits.len() - 1
    }

    /// What a move can take if it leaves `heaps` heaps, ascending.
    pub fn takes(&self, heaps: u32) -> Vec<usize> {
        self.digits
            .iter()
            .positions(|digit| digit >> heaps & 1 == 1)
            .collect()
    }

    /// The standard form of an octal code, and the k for which its heap n is this game's heap n + k.
    ///
    /// While a heap of 1 has no move, it can be read as an empty heap of a game with one counter less in every heap.
    pub fn standard_form(&self) -> (Self, u64) {
        let (mut code, mut shift) = (self.clone(), 0);
        while code.is_octal()
            && code.digits != [0]
            && code.digits.get(1).is_none_or(|digit| digit % 2 == 0)
            && shift < 256
        {
            let mut digits = vec![0; code.digits.len() + 1];
            for (place, digit) in code.digits.iter().enumerate() {
                digits[place.saturating_sub(1)] |= digit & 1;
                digits[place] |= if digit & 2 != 0 { 3 } else { 0 };
                digits[place + 1] |= if digit & 4 != 0 { 7 } else { 0 };
            }
            (code, shift) = (Self::new(digits), shift + 1);
        }
        (code, shift)
    }

    pub fn is_octal(&self) -> bool {
        self.digits.iter().all(|&digit| digit < 8)
    }
}

impl Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places: String = self.digits[1..]
            .iter()
            .map(|digit| format!("{digit:X}"))
            .collect();
        let family = if self.is_octal() { "octal" } else { "hex" };
        write!(out, "{family}:{:X}.{places:0<1}", self.digits[0])
    }
}

/// An infinite subtraction set.
pub trait Subtrahends: Send + Sync + fmt::Debug {
    fn name(&self) -> String;
    /// The positive members up to `max`, ascending.
    fn up_to(&self, max: u64, context: &Context) -> Result<Vec<u64>>;
}

#[derive(Clone, Debug)]
pub enum HeapRule {
    Code(Code),
    /// Take a member of a set: positive, ascending and not empty.
    Subtraction(Vec<u64>),
    /// Take any number but a member of such a set.
    AllBut(Vec<u64>),
    Infinite(Arc<dyn Subtrahends>),
    /// Split a heap into two of different sizes.
    Grundy,
    /// Take any number, or split a heap in two.
    Lasker,
}

impl HeapRule {
    pub fn splits(&self) -> bool {
        match self {
            Self::Code(code) => code.digits.iter().any(|&digit| digit >= 4),
            Self::Subtraction(_) | Self::AllBut(_) | Self::Infinite(_) => false,
            Self::Grundy | Self::Lasker => true,
        }
    }
}

impl Display for HeapRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code(code) => code.fmt(out),
            Self::Subtraction(set) => write!(out, "subtraction:{}", set.iter().format(",")),
            Self::AllBut(set) => write!(out, "allbut:{}", set.iter().format(",")),
            Self::Infinite(set) => write!(out, "subtraction:{}", set.name()),
            Self::Grundy => out.write_str("grundys-game"),
            Self::Lasker => out.write_str("laskers-nim"),
        }
    }
}
