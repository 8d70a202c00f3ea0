//! Flip Game II: a move turns k adjacent `+` into `-`.
//!
//! Runs of `+` are independent, and a run of n is a heap of n in the octal game 0.0…07.
//! So the value of a string is the xor of the values of its runs.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::Result;
use crate::search::{Options, Rules};

/// The places of the maximal runs of `+`.
pub fn runs(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].iter().position(|&sign| sign == b'+')?;
        let pluses = text[start..].iter().take_while(|&&sign| sign == b'+');
        end = start + pluses.count();
        Some(start..end)
    })
}

/// The lengths of run that occur an odd number of times, ascending. Equal runs cancel.
pub fn unpaired_runs(text: &[u8]) -> Vec<u64> {
    // Lengths below 64 are the bits of a word. The rare longer ones go in a set.
    let mut short = 0u64;
    let mut long = BTreeSet::new();
    let mut run = 0u64;
    let mut read = |sign: u8| {
        // The signs of a long string are as good as random, so a branch on them would be slow.
        let ends = u64::from(sign != b'+');
        if run < 64 {
            short ^= ends << run;
        } else if ends == 1 && !long.remove(&run) {
            long.insert(run);
        }
        let all_ones_unless_ended = ends.wrapping_sub(1);
        run = (run + 1) & all_ones_unless_ended;
    };
    for &sign in text {
        read(sign);
    }
    read(b'-');
    let short = (1..64).filter(|length| short >> length & 1 == 1);
    short.chain(long).collect()
}

/// Values many short strings quickly.
///
/// A string is given by its *code*: a number whose binary digits are its characters,
/// with 0 for `+` and 1 for `-`. Neighbours in a table share all but their last byte.
/// So the head of a string is seldom valued anew, and its last byte is looked up.
pub struct StringValues {
    /// The value of a run of each length.
    heaps: Vec<u64>,
    /// Each possible last byte, open toward the head.
    tails: Vec<Piece>,
}

/// A piece of a string, whose run at one end may go on in the next piece.
#[derive(Clone, Copy, Default)]
struct Piece {
    /// The length of that run.
    open_run: usize,
    /// The value of the other runs.
    value: u64,
}

impl Piece {
    /// The piece with `length` characters that is open at the low end of `code`.
    fn new(code: u64, length: u32, heaps: &[u64]) -> Self {
        // One more `-` ends the last run, and shows where the piece ends.
        let mut rest = code | 1 << length;
        let open_run = rest.trailing_zeros() as usize;
        rest >>= open_run;
        let mut value = 0;
        while rest > 1 {
            let run = (rest >> 1).trailing_zeros();
            value ^= heaps[run as usize];
            rest >>= run + 1;
        }
        Self { open_run, value }
    }
}

impl StringValues {
    /// `heaps` holds the value of a run of each length up to 64.
    pub fn new(heaps: Vec<u64>) -> Self {
        let tail = |byte: u8| Piece::new(byte.reverse_bits().into(), 8, &heaps);
        let tails = (0..=u8::MAX).map(tail).collect();
        Self { heaps, tails }
    }

    /// The values of the strings of `length` characters that have these codes.
    pub fn values(&self, length: u32, codes: &[u64]) -> Vec<i64> {
        let Some(head_length) = length.checked_sub(8) else {
            let whole = |&code: &u64| Piece::new(code, length, &self.heaps);
            let value = |piece| self.joined(piece, Piece::default());
            return codes.iter().map(whole).map(value).collect();
        };
        let mut head_code = None;
        let mut head = Piece::default();
        let value = |&code: &u64| {
            if head_code != Some(code >> 8) {
                head_code = Some(code >> 8);
                head = Piece::new(code >> 8, head_length, &self.heaps);
            }
            self.joined(head, self.tails[usize::from(code as u8)])
        };
        codes.iter().map(value).collect()
    }

    /// The value of two pieces that meet at their open ends.
    #[inline]
    fn joined(&self, head: Piece, tail: Piece) -> i64 {
        (head.value ^ tail.value ^ self.heaps[head.open_run + tail.open_run]) as i64
    }
}

/// The rule word for word, on whole strings with one character to a cell.
pub struct Flip {
    /// How many characters a move flips.
    pub width: usize,
}

impl Flip {
    /// The places where a move can begin.
    pub fn starts<'a, T: Copy + Into<u64>>(
        &self,
        text: &'a [T],
    ) -> impl Iterator<Item = usize> + use<'a, T> {
        let is_plus = |&sign: &T| sign.into() == u64::from(b'+');
        text.windows(self.width)
            .enumerate()
            .filter(move |(_, signs)| signs.iter().all(is_plus))
            .map(|(start, _)| start)
    }
}

impl Rules for Flip {
    fn options(&self, state: &[u64], out: &mut Options) -> Result<()> {
        for start in self.starts(state) {
            let mut after = state.to_vec();
            after[start..start + self.width].fill(b'-'.into());
            out.push(&after)?;
        }
        Ok(())
    }
}
