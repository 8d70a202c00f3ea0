//! How the search for a period has ended.

use grundy_core::Message;
use grundy_core::heap::period::Proof;

/// How a search has ended. Its heaps are counted from the row's first position.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// A theorem proves a period.
    Proved(Proof),
    /// None does.
    Open,
    /// None does, for this reason.
    Blocked(Message),
}

impl Verdict {
    /// The proof, if there is one.
    pub fn proof(&self) -> Option<Proof> {
        match self {
            Self::Proved(proof) => Some(*proof),
            _ => None,
        }
    }
}

impl From<Option<Proof>> for Verdict {
    fn from(proof: Option<Proof>) -> Self {
        proof.map_or(Self::Open, Self::Proved)
    }
}
