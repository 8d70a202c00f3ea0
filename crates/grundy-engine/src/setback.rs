//! Why a method does not apply, and why it stopped.

use std::fmt::{self, Display};

use grundy_core::{Error, words};

/// A plan, or why there is none.
pub type Planned<T> = Result<T, Obstacle>;

/// Why a method does not apply. It prints as a clause.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    /// The program is too large to reason about.
    TooLarge,
    /// Sums are not decided by their parts.
    MisereSums,
    /// No order was found in which each position comes after its options.
    NoOrder,
    /// Some position needs the interpreter.
    Irregular,
    /// No box was found that the moves stay in.
    NoBox,
    /// The domain may fail to have a value.
    FailingDomain,
    /// A blocking game's options would have to be told apart.
    RepeatedOptions,
    /// The move on this line may be an error somewhere.
    MayFail(usize),
    /// A position's options do not tell its value one at a time.
    NotOneByOne,
    /// Losing positions are not shown to be few.
    NotThin,
    /// Moves keep leaving a table that they hardly use.
    Scattered,
    /// It needs this many bytes.
    Memory(f64),
    /// This machine cannot run generated code, for this reason.
    NoMachineCode(String),
}

impl Display for Obstacle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => write!(out, "the game has too many piles or forms of move"),
            Self::MisereSums => write!(out, "misère values do not add up over a split"),
            Self::NoOrder => write!(out, "no order was found in which every move goes back"),
            Self::Irregular => write!(out, "some position has huge numbers or very long play"),
            Self::NoBox => write!(out, "no bound was found on how far moves can raise a pile"),
            Self::FailingDomain => write!(out, "the domain may be an error at some position"),
            Self::RepeatedOptions => write!(out, "two moves may lead to the same option"),
            Self::MayFail(line) => write!(out, "the move on line {line} may be an error somewhere"),
            Self::NotOneByOne => write!(out, "one losing option does not decide a position"),
            Self::NotThin => write!(out, "the moves are not all lines and single steps"),
            Self::Scattered => write!(out, "play reaches few of the positions in a box"),
            Self::Memory(bytes) => write!(out, "it needs about {}", words::bytes(*bytes)),
            Self::NoMachineCode(why) => write!(out, "machine code cannot be made here ({why})"),
        }
    }
}

/// Why a method stopped short.
#[derive(Debug)]
pub enum Halt {
    /// This position needs the interpreter: it meets an error, a huge number or very long play.
    Irregular(Vec<u64>),
    /// The method turns out not to apply.
    Unfit(Obstacle),
    /// The run has failed or was stopped.
    Failed(Error),
}

impl Halt {
    pub(crate) fn irregular(position: &[i64]) -> Self {
        Self::Irregular(position.iter().map(|&cell| cell as u64).collect())
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Obstacle> for Halt {
    fn from(obstacle: Obstacle) -> Self {
        Self::Unfit(obstacle)
    }
}
