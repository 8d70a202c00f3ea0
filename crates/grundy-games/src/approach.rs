//! Which method a space gets, and why.

use std::fmt::{self, Display};

use serde::Serialize;

/// A way to solve a space, from the quickest to the slowest. It prints as it is serialised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Technique {
    /// The game is built in, and has a method of its own.
    BuiltIn,
    /// Only the positions of small value are visited.
    Sparse,
    /// Every position is valued in order, in machine code, and some moves have running sets.
    RunningSets,
    /// Every position is valued in order, by compiled moves, and every option is looked up.
    Sweep,
    /// A table is filled on demand, in whatever order the moves call for.
    OnDemand,
    /// The positions are searched, and remembered in a hash table.
    Search,
}

impl Display for Technique {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::BuiltIn => "built-in",
            Self::Sparse => "sparse",
            Self::RunningSets => "running-sets",
            Self::Sweep => "sweep",
            Self::OnDemand => "on-demand",
            Self::Search => "search",
        })
    }
}

/// How a space is solved.
#[derive(Clone, Debug)]
pub struct Approach {
    /// The method.
    pub technique: Technique,
    /// Sentences on what it does with this game, and on why no quicker one applies.
    pub reasons: Vec<String>,
    /// About how much memory it takes, if that is known.
    pub bytes: Option<f64>,
}

impl Approach {
    pub(crate) fn new(technique: Technique, reason: impl Into<String>) -> Self {
        Self {
            technique,
            reasons: vec![reason.into()],
            bytes: None,
        }
    }
}
