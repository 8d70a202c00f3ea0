//! The genus of a position.

use std::fmt::{self, Display};

use itertools::Itertools;

use crate::mex::mex;

/// A Grundy value, and the misère values of the position beside 0, 1, 2… Nim heaps of size 2.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genus {
    /// The value in normal play.
    pub grundy: u64,
    /// The shortest run whose last two alternate for ever.
    superscripts: Vec<u64>,
}

impl Genus {
    /// That of a position with these options.
    pub(super) fn of(options: &[&Self]) -> Self {
        let values = options.iter().map(|option| option.grundy).collect_vec();
        let longest = options.iter().map(|option| option.superscripts.len()).max();
        let mut superscripts: Vec<u64> = Vec::new();
        // Once the options' values alternate, so do these from the first that recurs.
        while superscripts.len() <= longest.unwrap_or(0) || !ends_in_a_repeat(&superscripts) {
            let twos = superscripts.len();
            let mut reached = options
                .iter()
                .map(|option| option.superscript(twos))
                .collect_vec();
            // A heap of 2 becomes 0 or 1, and a heap of 1 flips the last bit of any misère value.
            reached.extend(
                superscripts
                    .last()
                    .into_iter()
                    .flat_map(|&last| [last, last ^ 1]),
            );
            superscripts.push(if reached.is_empty() { 1 } else { mex(&reached) });
        }
        while ends_in_a_repeat(&superscripts) {
            superscripts.pop();
        }
        Self {
            grundy: mex(&values),
            superscripts,
        }
    }

    /// The value in misère play.
    pub fn misere(&self) -> u64 {
        self.superscripts[0]
    }

    /// The same beside so many heaps of size 2.
    fn superscript(&self, twos: usize) -> u64 {
        let settled = self.superscripts.len() - 2;
        match twos.checked_sub(settled) {
            Some(excess) => self.superscripts[settled + excess % 2],
            None => self.superscripts[twos],
        }
    }
}

fn ends_in_a_repeat(values: &[u64]) -> bool {
    matches!(values, [.., earlier, _, last] if earlier == last)
}

/// As `4^146`, or `10^10 8` if a superscript has two digits.
impl Display for Genus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let are_digits = self.superscripts.iter().all(|&value| value <= 9);
        let superscripts = self
            .superscripts
            .iter()
            .format(if are_digits { "" } else { " " });
        write!(out, "{}^{superscripts}", self.grundy)
    }
}
