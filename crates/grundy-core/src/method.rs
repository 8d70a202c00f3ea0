//! The choice of how values are computed.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::choice::{UnknownName, choose};

/// How values are computed.
///
/// Every method gives the same values, so a second method is a check on the first.
/// A method is parsed from, and displayed as, its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The method that is expected to be the quickest.
    #[default]
    Auto,
    /// Follow the rules word for word, with no shortcut. It is slow, but suits every game.
    Plain,
    /// For MatchNim: list only the positions whose value is not their sum.
    /// It suits large piles, up to 16 of them.
    Exceptions,
    /// For MatchNim: go through every position, by a recurrence on sets of values.
    /// It suits many small piles.
    Bitset,
    /// For games on one heap: the usual method, but only with the vector instructions
    /// that every processor of this architecture has.
    Portable,
}

impl Method {
    const ALL: [Self; 5] = [
        Self::Auto,
        Self::Plain,
        Self::Exceptions,
        Self::Bitset,
        Self::Portable,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Plain => "plain",
            Self::Exceptions => "exceptions",
            Self::Bitset => "bitset",
            Self::Portable => "portable",
        }
    }
}

impl FromStr for Method {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("method", name, &Self::ALL)
    }
}

impl Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
