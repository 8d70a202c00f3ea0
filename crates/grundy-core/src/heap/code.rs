//! Octal and hexadecimal codes, which name take-and-break games.

use std::fmt::{self, Display};

use itertools::Itertools;

use crate::{Result, reject, words};

/// The most digits in a code.
const MAX_DIGITS: usize = 100_000;
/// The most steps toward a standard form.
const MAX_SHIFT: u64 = 256;

/// The bit of a digit that allows a move to take a whole heap.
pub(super) const LEAVES_NONE: u8 = 1;
/// The bit that allows a move to leave one heap.
pub(super) const LEAVES_ONE: u8 = 2;
/// The bit that allows a move to leave two heaps.
pub(super) const LEAVES_TWO: u8 = 4;
/// The bit that allows a move to leave three heaps. No octal digit has it.
pub(super) const LEAVES_THREE: u8 = 8;

/// An octal or hexadecimal code.
///
/// A move may take i counters and leave k non-empty heaps if bit k of digit i is set.
/// Digit 0 is the one before the point. So in Kayles, 0.77, a move takes one or two
/// counters and leaves at most two heaps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Code {
    /// From the digit before the point to the last that is not 0.
    digits: Vec<u8>,
}

impl Code {
    /// The code with these digits, from the one before the point on.
    pub fn new(mut digits: Vec<u8>) -> Self {
        let last_place = digits.iter().rposition(|&digit| digit > 0).unwrap_or(0);
        digits.resize(last_place + 1, 0);
        Self { digits }
    }

    /// The game of flipping `width` adjacent characters, which is 0.0…07.
    pub fn flip(width: u64) -> Result<Self> {
        if width == 0 || width > MAX_DIGITS as u64 {
            let most = words::grouped(MAX_DIGITS);
            reject!("a move must flip from 1 to {most} characters, not {width}");
        }
        let mut digits = vec![0; width as usize];
        digits.push(LEAVES_NONE | LEAVES_ONE | LEAVES_TWO);
        Ok(Self::new(digits))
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
            let most = words::grouped(MAX_DIGITS);
            reject!("`{shown}` is too long: a code has at most {most} digits");
        }
        let first = whole.chars().next().unwrap_or('0');
        let mut digits = Vec::new();
        for symbol in std::iter::once(first).chain(places.chars()) {
            match symbol.to_digit(base) {
                Some(digit) => digits.push(digit as u8),
                None if symbol.is_ascii_hexdigit() => reject!(
                    "`{symbol}` in `{shown}` is not an octal digit (0 to 7); \
                     for a hexadecimal game write hex:{shown}"
                ),
                None => reject!("`{symbol}` in `{shown}` is not {kind} digit"),
            }
        }
        if digits[0] & (LEAVES_NONE | LEAVES_ONE) != 0 {
            let allowed = if base == 8 { "0 or 4" } else { "0, 4, 8 or C" };
            reject!(
                "the digit `{whole}` before the point in `{shown}` must be {allowed}: \
                 a move that takes nothing has to split the heap"
            );
        }
        Ok(Self::new(digits))
    }

    /// The digits, from the one before the point to the last that is not 0.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The most that a move takes. The period theorems call it t.
    pub fn last_place(&self) -> usize {
        self.digits.len() - 1
    }

    /// What a move can take if it leaves `heaps` heaps, ascending.
    pub fn takes(&self, heaps: u32) -> Vec<usize> {
        let allows = |digit: &u8| digit >> heaps & 1 == 1;
        self.digits.iter().positions(allows).collect()
    }

    /// Whether no move leaves three heaps.
    pub fn is_octal(&self) -> bool {
        self.digits.iter().all(|&digit| digit < LEAVES_THREE)
    }

    /// Whether some move leaves more than one heap.
    pub(super) fn splits(&self) -> bool {
        self.digits.iter().any(|&digit| digit >= LEAVES_TWO)
    }

    /// The standard form of an octal code, and its shift k: heap n of that form has the
    /// value of heap n + k of this game.
    ///
    /// A heap of 1 that has no move might as well be empty. Such a game is another game
    /// with one idle counter in every heap. The standard form has no idle counters.
    pub fn standard_form(&self) -> (Self, u64) {
        let mut code = self.clone();
        let mut shift = 0;
        while code.has_idle_counter() && shift < MAX_SHIFT {
            code = code.without_idle_counter();
            shift += 1;
        }
        (code, shift)
    }

    fn has_idle_counter(&self) -> bool {
        let has_moves = self.digits != [0];
        let takes_heap_of_one = self
            .digits
            .get(1)
            .is_some_and(|digit| digit & LEAVES_NONE != 0);
        self.is_octal() && has_moves && !takes_heap_of_one
    }

    /// The same game with one counter less in every heap, so that any part may be empty.
    fn without_idle_counter(&self) -> Self {
        let mut digits = vec![0; self.digits.len() + 1];
        for (taken, digit) in self.digits.iter().enumerate() {
            // A whole heap included its idle counter.
            if digit & LEAVES_NONE != 0 {
                digits[taken.saturating_sub(1)] |= LEAVES_NONE;
            }
            if digit & LEAVES_ONE != 0 {
                digits[taken] |= LEAVES_NONE | LEAVES_ONE;
            }
            // A second heap needs an idle counter of its own.
            if digit & LEAVES_TWO != 0 {
                digits[taken + 1] |= LEAVES_NONE | LEAVES_ONE | LEAVES_TWO;
            }
        }
        Self::new(digits)
    }
}

/// The name of the game, such as `octal:0.77`.
impl Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let family = if self.is_octal() { "octal" } else { "hex" };
        let whole = self.digits[0];
        match &self.digits[1..] {
            [] => write!(out, "{family}:{whole:X}.0"),
            places => write!(out, "{family}:{whole:X}.{:X}", places.iter().format("")),
        }
    }
}
