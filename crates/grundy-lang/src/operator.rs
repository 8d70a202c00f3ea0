//! Python's operators and comparisons, on integers that are exact in 128 bits.

use std::cmp::Ordering;

use grundy_core::{Result, reject};
use num_integer::Integer;

use crate::arithmetic::exact;

/// An operator between two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operator {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `//`, which rounds down.
    Divide,
    /// `%`, whose result has the sign of the divisor.
    Remainder,
    /// `**`
    Power,
    /// `<<`
    ShiftLeft,
    /// `>>`
    ShiftRight,
    /// `&`
    And,
    /// `|`
    Or,
    /// `^`
    Xor,
}

impl Operator {
    /// How it is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "//",
            Self::Remainder => "%",
            Self::Power => "**",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::And => "&",
            Self::Or => "|",
            Self::Xor => "^",
        }
    }

    /// Its value on two numbers. It fails where Python does, and past 128 bits.
    #[inline]
    pub fn apply(self, left: i128, right: i128) -> Result<i128> {
        let narrow_right = || u32::try_from(right).ok();
        exact(match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide | Self::Remainder if right == 0 => reject!("division by zero"),
            // Division of the least number by -1 would panic.
            Self::Divide if right == -1 => left.checked_neg(),
            Self::Remainder if right == -1 => Some(0),
            Self::Divide => Some(Integer::div_floor(&left, &right)),
            Self::Remainder => Some(left.mod_floor(&right)),
            Self::Power if right < 0 => reject!("the negative power {right} is not a whole number"),
            // These powers stay small, however large the exponent.
            Self::Power if (-1..=1).contains(&left) && right > 0 => {
                Some(if right % 2 == 0 { left * left } else { left })
            }
            Self::Power => narrow_right().and_then(|power| left.checked_pow(power)),
            Self::ShiftLeft | Self::ShiftRight if right < 0 => {
                reject!("cannot shift by the negative number {right}")
            }
            Self::ShiftLeft if left == 0 => Some(0),
            Self::ShiftLeft => narrow_right()
                .and_then(|by| left.checked_shl(by))
                .filter(|shifted| shifted >> right == left),
            Self::ShiftRight => Some(left >> right.min((i128::BITS - 1).into())),
            Self::And => Some(left & right),
            Self::Or => Some(left | right),
            Self::Xor => Some(left ^ right),
        })
    }
}

/// A test of two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Comparison {
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
    /// `in`
    In,
    /// `not in`
    NotIn,
}

impl Comparison {
    /// How it is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::In => "in",
            Self::NotIn => "not in",
        }
    }

    /// The comparison that holds of two numbers just when this one does not.
    pub fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
            Self::In => Self::NotIn,
            Self::NotIn => Self::In,
        }
    }

    /// Whether it holds of two values in this order. `in` holds where an item is equal.
    #[inline]
    pub fn admits(self, order: Ordering) -> bool {
        match self {
            Self::Equal | Self::In => order.is_eq(),
            Self::NotEqual | Self::NotIn => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
        }
    }
}
