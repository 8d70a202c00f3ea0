//! The choice of how values are computed.

use std::fmt::{self, Display};
use std::str::FromStr;

use fearless_simd::Level;
use itertools::Itertools;

use crate::{Error, Result};

/// How values are computed. Every method gives the same values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    #[default]
    Auto,
    /// Follow the rule word for word.
    Plain,
    /// MatchNim: list the positions whose value is not their sum.
    Exceptions,
    /// MatchNim: the recurrence on sets of values.
    Bitset,
    /// One-heap games: the usual method, on the vector instructions that every processor of this kind has.
    Portable,
}

impl Method {
    const NAMES: [(Self, &'static str); 5] = [
        (Self::Auto, "auto"),
        (Self::Plain, "plain"),
        (Self::Exceptions, "exceptions"),
        (Self::Bitset, "bitset"),
        (Self::Portable, "portable"),
    ];
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::NAMES.iter().find(|(_, name)| *name == text);
        found.map(|(method, _)| *method).ok_or_else(|| {
            let names = Self::NAMES.iter().map(|(_, name)| name).join(", ");
            Error::input(format!(
                "there is no method `{text}`; the methods are {names}"
            ))
        })
    }
}

impl Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = Self::NAMES.iter().find(|(method, _)| method == self);
        out.write_str(named.map_or("", |(_, name)| name))
    }
}

/// Vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(pub(crate) Level);

impl InstructionSet {
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// Every set that the kernels can use here, so that tests can run each.
    pub fn all() -> Vec<Self> {
        let best = Level::new();
        let mut levels = vec![best, Level::baseline()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            levels.extend(best.as_avx2().map(Level::Avx2));
            levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        }
        levels
            .into_iter()
            .unique_by(std::mem::discriminant)
            .map(Self)
            .collect()
    }
}
