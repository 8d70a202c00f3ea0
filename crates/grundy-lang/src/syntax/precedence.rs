//! How tightly each kind of expression binds. The parser and the printer share this.

use crate::operator::Operator;

/// Python's levels, loosest first, with one more for `a..b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Conditional,
    Or,
    And,
    Not,
    Comparison,
    Range,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
    /// Names, constants, calls, and anything in brackets.
    Atom,
}

impl Precedence {
    pub(super) fn of(operator: Operator) -> Self {
        match operator {
            Operator::Or => Self::BitOr,
            Operator::Xor => Self::BitXor,
            Operator::And => Self::BitAnd,
            Operator::ShiftLeft | Operator::ShiftRight => Self::Shift,
            Operator::Add | Operator::Subtract => Self::Sum,
            Operator::Multiply | Operator::Divide | Operator::Remainder => Self::Product,
            Operator::Power => Self::Power,
        }
    }

    /// Whether it is the level of `|`, `^`, `&` or a shift.
    pub(super) fn is_bitwise(self) -> bool {
        (Self::BitOr..=Self::Shift).contains(&self)
    }
}
