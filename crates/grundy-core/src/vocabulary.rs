//! The field's words, as types.

use std::fmt::{self, Display};

use serde::Serialize;

/// The largest pile or heap: every size fits a signed 64-bit column.
pub const MAX_PILE: u64 = i64::MAX as u64;

/// Who wins when the moves run out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Play {
    /// The last player to move wins.
    #[default]
    Normal,
    /// The last player to move loses.
    Misere,
}

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Outcome {
    /// The next player, who is to move.
    N,
    /// The previous player: the player to move loses.
    P,
}

impl Outcome {
    /// The outcome of a position that has this Grundy value.
    pub fn of(grundy: u64) -> Self {
        if grundy == 0 { Self::P } else { Self::N }
    }

    /// `"N"` or `"P"`.
    pub fn letter(self) -> &'static str {
        match self {
            Self::N => "N",
            Self::P => "P",
        }
    }
}

impl Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.letter())
    }
}

/// What is wanted of each position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Its Grundy value.
    #[default]
    Values,
    /// Only who wins, which can be far quicker to find.
    Outcomes,
}

/// How well a result is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Evidence {
    /// A pattern that was seen in the values at hand.
    Observed,
    /// A claim that was tested on every position up to a bound.
    Checked,
    /// True for positions of every size.
    Proved,
}

impl Display for Evidence {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Observed => "observed",
            Self::Checked => "checked",
            Self::Proved => "proved",
        })
    }
}
