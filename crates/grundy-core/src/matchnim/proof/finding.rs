//! What comes of a proof.

/// Whether the families are exactly the exceptions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// They are.
    Proved(Induction),
    /// They are not.
    Refuted(Fault),
}

/// The extent of a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Induction {
    /// The values below this one were listed one by one.
    pub listed_below: u64,
    /// How often the listing was run on symbols, for the larger values.
    pub cases: u64,
}

/// A position of which the families say something false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The non-empty ones, descending.
    pub piles: Vec<u64>,
    /// Its true value.
    pub value: u64,
    /// `None` if it is an exception, and no family has it.
    pub claim: Option<WrongClaim>,
}

/// A family gives a position a value that it does not have, or the position is no exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongClaim {
    /// The family's index.
    pub family: usize,
    /// The value that it gives.
    pub value: u64,
}
