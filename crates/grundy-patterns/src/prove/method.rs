//! The ways in which a claim can be decided.

use std::fmt::{self, Display};
use std::str::FromStr;

use grundy_core::{UnknownName, choose};
use serde::Serialize;

/// A way to decide a claim. It is parsed from, and displayed as, its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ProofMethod {
    /// The search for a counterexample among small positions. It always comes first.
    Search,
    /// For one heap: following the claim through the game's proved period.
    Period,
    /// Induction over the moves, with obligations that z3 discharges.
    Induction,
    /// Automata for the game's values, which are proved right and then decide the claim.
    Automata,
    /// For families of MatchNim's exceptions: induction on the value, with the listing run on symbols.
    Listing,
}

impl Display for ProofMethod {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Search => "search",
            Self::Period => "period",
            Self::Induction => "induction",
            Self::Automata => "automata",
            Self::Listing => "listing",
        })
    }
}

impl FromStr for ProofMethod {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let all = [
            Self::Search,
            Self::Period,
            Self::Induction,
            Self::Automata,
            Self::Listing,
        ];
        choose("prover", name, &all)
    }
}
