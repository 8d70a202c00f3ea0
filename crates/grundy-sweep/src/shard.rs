//! A sweep dealt out in parts, for machines that share nothing but the request.

use std::fmt::{self, Display};
use std::str::FromStr;

use grundy_core::{Error, Result};
use serde::{Deserialize, Serialize};

/// More than any cluster has machines, and few enough for a merge to list the missing ones.
const MAX_SHARDS: u64 = 1_000_000;
/// 2⁶⁴ over the golden ratio, whose multiples spread evenly. Shards on disk depend on it.
const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

/// One of several parts of a sweep, such as `2/4`, the second of four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Shard {
    index: u64,
    count: u64,
}

/// A shard as a file has it.
#[derive(Deserialize)]
struct Unchecked {
    index: u64,
    count: u64,
}

fn not_a_shard() -> Error {
    Error::input("expected I/N with I from 1 to N, as in 1/4")
}

impl Shard {
    /// The only part of a sweep that is not divided.
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    /// Part `index` of `count`, counted from 1. There can be up to a million parts.
    pub fn new(index: u64, count: u64) -> Result<Self> {
        if count > MAX_SHARDS || !(1..=count).contains(&index) {
            return Err(not_a_shard());
        }
        Ok(Self { index, count })
    }

    /// Which part it is, counted from 1.
    pub fn index(self) -> u64 {
        self.index
    }

    /// How many parts there are.
    pub fn count(self) -> u64 {
        self.count
    }

    /// Every part of the same sweep, in order.
    pub(crate) fn siblings(self) -> impl Iterator<Item = Self> {
        (1..=self.count).map(move |index| Self { index, ..self })
    }

    /// Units are dealt like cards, one to each shard in turn. The costs of a family's games often
    /// repeat with a short period, so each deal starts at a scrambled place.
    pub(crate) fn owns(self, unit: usize) -> bool {
        let deal = unit as u64 / self.count;
        let seat = unit as u64 % self.count;
        let start = deal.wrapping_mul(SCRAMBLER) >> 32;
        (start + seat) % self.count + 1 == self.index
    }
}

impl TryFrom<Unchecked> for Shard {
    type Error = Error;

    fn try_from(shard: Unchecked) -> Result<Self> {
        Self::new(shard.index, shard.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (index, count) = text.split_once('/').ok_or_else(not_a_shard)?;
        let number = |digits: &str| digits.parse().map_err(|_| not_a_shard());
        Self::new(number(index)?, number(count)?)
    }
}

impl Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}
