//! Flip Game II: turn k adjacent `+` into `-`.
//!
//! Runs of `+` are independent, and a run of n is a heap of n in the octal game 0.0…07.

use std::ops::Range;

use crate::Result;
use crate::search::{Options, Rules};

/// The maximal runs of `+`.
pub fn runs(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].iter().position(|&sign| sign == b'+')?;
        at = start
            + text[start..]
                .iter()
                .take_while(|&&sign| sign == b'+')
                .count();
        Some(start..at)
    })
}

/// The lengths of run that occur an odd number of times, ascending: equal runs cancel.
pub fn unpaired_runs(text: &[u8]) -> Vec<u64> {
    let mut long = std::collections::BTreeSet::new();
    let (mut short, mut run) = (0u64, 0u64);
    let mut step = |sign: u8| {
        // No branch on the sign, which is as good as random in a long string.
        let ends = u64::from(sign != b'+');
        if run < 64 {
            short ^= ends << run;
        } else if ends == 1 && !long.remove(&run) {
            long.insert(run);
        }
        run = (run + 1) & ends.wrapping_sub(1);
    };
    text.iter().copied().for_each(&mut step);
    step(b'-');
    (1..64)
        .filter(|length| short >> length & 1 == 1)
        .chain(long)
        .collect()
}

/// The values of all strings of one length, each given as a number with 0 for `+` and 1 for `-`.
pub struct StringValues {
    heaps: Vec<u64>,
    /// For each last byte: its leading run, and the value of its other runs.
    tails: Vec<(usize, u64)>,
}

impl StringValues {
    /// `heaps` holds the value of a run of each length up to 64.
    pub fn new(heaps: Vec<u64>) -> Self {
        let mut values = Self {
            heaps,
            tails: Vec::new(),
        };
        values.tails = (0..=u8::MAX)
            .map(|byte| values.open_ended(byte.reverse_bits().into(), 8))
            .collect();
        values
    }

    /// The run at the low end of `code`, and the value of the rest.
    fn open_ended(&self, code: u64, length: u32) -> (usize, u64) {
        let mut rest = code | 1 << length;
        let (open, mut value) = (rest.trailing_zeros(), 0);
        rest >>= open;
        while rest > 1 {
            let run = (rest >> 1).trailing_zeros();
            value ^= self.heaps[run as usize];
            rest >>= run + 1;
        }
        (open as usize, value)
    }

    pub fn values(&self, length: u32, codes: &[u64]) -> Vec<i64> {
        // Neighbours in a table share all but their last byte.
        let mut head = (u64::MAX, (0, 0));
        let value = |&code: &u64| {
            if length < 8 {
                let (open, value) = self.open_ended(code, length);
                return (value ^ self.heaps[open]) as i64;
            }
            if head.0 != code >> 8 {
                head = (code >> 8, self.open_ended(code >> 8, length - 8));
            }
            let ((before, left), (after, right)) = (head.1, self.tails[code as usize & 255]);
            (left ^ right ^ self.heaps[before + after]) as i64
        };
        codes.iter().map(value).collect()
    }
}

/// The rule word for word, on whole strings with one character to a cell.
pub struct Flip {
    pub width: usize,
}

impl Flip {
    /// Where a move can begin.
    pub fn starts<'a, T: Copy + Into<u64>>(
        &self,
        text: &'a [T],
    ) -> impl Iterator<Item = usize> + use<'a, T> {
        let windows = text.windows(self.width).enumerate();
        windows
            .filter(|(_, signs)| signs.iter().all(|&sign| sign.into() == u64::from(b'+')))
            .map(|(start, _)| start)
    }
}

impl Rules for Flip {
    fn options(&self, state: &[u64], out: &mut Options) -> Result<()> {
        self.starts(state).try_for_each(|start| {
            let mut after = state.to_vec();
            after[start..start + self.width].fill(b'-'.into());
            out.push(&after)
        })
    }
}
