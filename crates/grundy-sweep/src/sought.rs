//! What a sweep seeks, if not tables.

/// What a job without tables seeks of each game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sought {
    /// The period of its values or outcomes.
    #[default]
    Periods,
    /// Its misère quotient, with the period of the heaps' images.
    Quotients,
}

impl Sought {
    pub(crate) fn is_usual(&self) -> bool {
        *self == Self::default()
    }
}
