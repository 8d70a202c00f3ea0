//! What the expressions of one search are made of.
//!
//! Each leaf and operation multiplies the work, so several small searches reach further than a
//! large one.

use super::operation::*;
use crate::guess::pile_function::PileFunction;

/// Where two of a list give the same values, a guess uses the earlier.
pub(super) struct Vocabulary {
    pub of_piles: &'static [PileFunction],
    pub unary: &'static [Unary],
    pub binary: &'static [Binary],
    /// More operations, whose second operand must be a constant.
    pub by_constants: &'static [Binary],
    /// What is added to each input, and to each pile, before anything else.
    pub shift: i32,
}

pub(super) const COMMON: Vocabulary = Vocabulary {
    of_piles: &PileFunction::COMMON,
    unary: &[V2, POPCOUNT],
    binary: &[
        ADD,
        SUBTRACT,
        XOR,
        OR,
        AND,
        MIN,
        MAX,
        DISTANCE,
        REMAINDER,
        DIVIDE,
        MULTIPLY,
        SHIFT_RIGHT,
    ],
    by_constants: &[],
    shift: 0,
};

/// It has nothing that a reader would take for a trick.
pub(super) const PLAIN: Vocabulary = Vocabulary {
    unary: &[],
    binary: &[ADD, SUBTRACT, XOR, MIN, MAX, DISTANCE, MULTIPLY],
    by_constants: &[REMAINDER, DIVIDE],
    ..COMMON
};

pub(super) const RARE: Vocabulary = Vocabulary {
    of_piles: &PileFunction::RARE,
    unary: &[
        V2,
        ODD_PART,
        EVEN_PART,
        LEAST_ZECKENDORF_TERM,
        BIT_LENGTH,
        SQUARE_ROOT,
    ],
    ..COMMON
};

/// For games whose piles count from 1.
pub(super) const LOWERED: Vocabulary = Vocabulary {
    of_piles: &[PileFunction::Xor],
    unary: &[V2, POPCOUNT, ODD_PART],
    shift: -1,
    ..COMMON
};

pub(super) const RAISED: Vocabulary = Vocabulary {
    shift: 1,
    ..LOWERED
};
