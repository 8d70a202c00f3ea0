//! What is known of a period.

use std::fmt::{self, Display};

/// A period counts as observed only if it has had this many full turns.
const OBSERVED_TURNS: u64 = 3;

/// G(n + period) = G(n) + saltus for all n ≥ preperiod. Each is the least possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The first heap from which the values repeat.
    pub preperiod: u64,
    /// The number of heaps after which they repeat.
    pub period: u64,
    /// How much the values rise with each period.
    pub saltus: u64,
}

impl Period {
    /// The first heap past one whole period.
    pub fn end(&self) -> u64 {
        self.preperiod + self.period
    }

    /// The same, for terms of which the first has the number `first` and not 0.
    pub fn counted_from(self, first: u64) -> Self {
        Self {
            preperiod: first + self.preperiod,
            ..self
        }
    }

    /// Whether it covers the last half of `len` terms, and has had enough turns in them.
    pub(in crate::heap) fn is_observed_in(&self, len: usize) -> bool {
        let covers_half = 2 * self.preperiod <= len as u64;
        let has_turns = self.preperiod + OBSERVED_TURNS * self.period <= len as u64;
        covers_half && has_turns
    }

    /// The heap below [`Self::end`] that stands for `heap`, and how much larger the
    /// value of `heap` is.
    pub fn reduce(&self, heap: u64) -> (u64, u64) {
        let turns = heap.saturating_sub(self.preperiod) / self.period;
        (heap - turns * self.period, turns * self.saltus)
    }
}

/// A theorem by which a period that fills a finite window goes on for ever.
/// It displays as its name in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theorem {
    /// For octal games.
    GuySmith,
    /// For hexadecimal games, without a saltus.
    BoundedSplits,
    /// For finite subtraction games.
    Subtraction,
    /// For games that take any number but those of a finite set.
    AllBut,
    /// For hexadecimal games, with a saltus that is a power of two.
    Austin,
    /// For a rule file whose moves take a bounded amount, and do not split.
    WindowOfRule,
    /// For a rule file whose moves choose a size, as a split does.
    GuySmithOfRule,
    /// For the images of the heaps in a misère quotient.
    Quotient,
}

impl Theorem {
    /// Whether a period of the outcomes can only come from one of the values.
    pub fn is_about_values_alone(self) -> bool {
        matches!(
            self,
            Self::GuySmith | Self::BoundedSplits | Self::AllBut | Self::Austin
        )
    }
}

impl Display for Theorem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::GuySmith => "the Guy-Smith periodicity theorem for octal games",
            Self::BoundedSplits => "the periodicity theorem for splits into three heaps",
            Self::Subtraction => "the window theorem for finite subtraction games",
            Self::AllBut => "the window theorem for all-but subtraction games",
            Self::Austin => "Austin's arithmetic periodicity theorem for hexadecimal games",
            Self::WindowOfRule => "the window theorem for rules with bounded moves",
            Self::GuySmithOfRule => "the Guy-Smith argument for rules with finite state",
            Self::Quotient => "the periodicity theorem for misère quotients",
        })
    }
}

/// A period that holds for heaps of every size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    /// What is proved.
    pub period: Period,
    /// What proves it.
    pub theorem: Theorem,
    /// The last heap whose value the proof needs: the end of the theorem's least window.
    pub last_heap: u64,
}

impl Proof {
    /// The same, for terms of which the first has the number `first` and not 0.
    pub fn counted_from(self, first: u64) -> Self {
        Self {
            period: self.period.counted_from(first),
            last_heap: first + self.last_heap,
            ..self
        }
    }
}
