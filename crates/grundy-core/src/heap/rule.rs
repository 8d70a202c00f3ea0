//! The rules of one-heap games, and their names.

use std::fmt::{self, Display};
use std::sync::Arc;

use itertools::Itertools;

use super::code::Code;
use crate::{Context, Result};

/// An infinite subtraction set, such as the squares.
pub trait Subtrahends: Send + Sync + fmt::Debug {
    /// What follows `subtraction:` in the name of the game.
    fn name(&self) -> String;

    /// The positive members up to `max`, ascending.
    fn up_to(&self, max: u64, context: &Context) -> Result<Vec<u64>>;
}

/// What a move may do to a heap. It displays as the name of the game.
#[derive(Clone, Debug)]
pub enum HeapRule {
    /// Take and split as an octal or hexadecimal code allows.
    Code(Code),
    /// Take a member of a set, which is positive, ascending and not empty.
    Subtraction(Vec<u64>),
    /// Take any number but a member of such a set.
    AllBut(Vec<u64>),
    /// Take a member of an infinite set.
    Infinite(Arc<dyn Subtrahends>),
    /// Grundy's game: split a heap into two of different sizes.
    Grundy,
    /// Lasker's Nim: take any number, or split a heap in two.
    Lasker,
}

impl HeapRule {
    /// Whether some move leaves more than one heap.
    pub fn splits(&self) -> bool {
        match self {
            Self::Code(code) => code.splits(),
            Self::Subtraction(_) | Self::AllBut(_) | Self::Infinite(_) => false,
            Self::Grundy | Self::Lasker => true,
        }
    }

    /// Whether the theory of [rare values](super::RareValues) applies to it.
    pub fn can_be_sparse(&self) -> bool {
        match self {
            Self::Grundy => true,
            Self::Code(code) => code.is_octal() && code.splits(),
            _ => false,
        }
    }
}

impl Display for HeapRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code(code) => code.fmt(out),
            Self::Subtraction(set) => write!(out, "subtraction:{}", set.iter().format(",")),
            Self::AllBut(set) => write!(out, "allbut:{}", set.iter().format(",")),
            Self::Infinite(set) => write!(out, "subtraction:{}", set.name()),
            Self::Grundy => out.write_str("grundys-game"),
            Self::Lasker => out.write_str("laskers-nim"),
        }
    }
}
