//! Python's integer operators, exact in 128 bits.

use std::cmp::Ordering;

use grundy_core::{Error, Result, reject};
use num_integer::Integer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
}

pub(crate) fn exact(result: Option<i128>) -> Result<i128> {
    result.ok_or_else(|| Error::input("overflow: the result does not fit in 128 bits"))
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

    #[inline]
    pub fn apply(self, left: i128, right: i128) -> Result<i128> {
        let small = || u32::try_from(right).ok();
        exact(match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide | Self::Remainder if right == 0 => reject!("division by zero"),
            Self::Divide if right == -1 => left.checked_neg(),
            Self::Remainder if right == -1 => Some(0),
            Self::Divide => Some(Integer::div_floor(&left, &right)),
            Self::Remainder => Some(left.mod_floor(&right)),
            Self::Power if right < 0 => reject!("the negative power {right} is not a whole number"),
            Self::Power if (-1..=1).contains(&left) && right > 0 => {
                Some(if right % 2 == 0 { left * left } else { left })
            }
            Self::Power => small().and_then(|power| left.checked_pow(power)),
            Self::ShiftLeft | Self::ShiftRight if right < 0 => {
                reject!("cannot shift by the negative number {right}")
            }
            Self::ShiftLeft if left == 0 => Some(0),
            Self::ShiftLeft => small()
                .and_then(|by| left.checked_shl(by))
                .filter(|shifted| shifted >> right == left),
            Self::ShiftRight => Some(left >> right.min(127)),
            Self::And => Some(left & right),
            Self::Or => Some(left | right),
            Self::Xor => Some(left ^ right),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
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

pub(crate) fn gcd(left: i128, right: i128) -> Result<i128> {
    exact(
        left.unsigned_abs()
            .gcd(&right.unsigned_abs())
            .try_into()
            .ok(),
    )
}

pub(crate) fn binomial(n: i128, k: i128) -> Result<i128> {
    if n < 0 || k < 0 {
        reject!("binomial({n}, {k}) has a negative argument");
    }
    if k > n {
        return Ok(0);
    }
    // Dividing first keeps each step no larger than the result.
    (1..=k.min(n - k)).try_fold(1, |product: i128, place| {
        let shared = product.gcd(&place);
        exact((product / shared).checked_mul((n - place + 1) / (place / shared)))
    })
}

pub(crate) fn fibonacci(n: i128) -> Result<i128> {
    let step = |(before, now): (i128, i128), _| Ok((now, exact(before.checked_add(now))?));
    Ok((0..n).try_fold((1, 0), step)?.1)
}

/// ⌊nφ⌋ = (n + ⌊n√5⌋) // 2.
pub(crate) fn floor_phi(n: i128) -> Result<i128> {
    let square = n
        .unsigned_abs()
        .checked_pow(2)
        .and_then(|square| square.checked_mul(5));
    let root = exact(square.map(|square| square.isqrt() as i128))?;
    Ok((n + if n < 0 { -root - 1 } else { root }) >> 1)
}

/// Term `index` of the sequence that begins with `terms`, in which each later term weighs those before it, latest first.
pub(crate) fn recurrence(weights: &[i128], mut terms: Vec<i128>, index: i128) -> Result<i128> {
    if index < 0 || terms.len() < weights.len() {
        reject!("a recurrence needs a first term for each weight, and an index from 0");
    }
    while terms.len() as i128 <= index {
        let mut weighted = weights.iter().zip(terms.iter().rev());
        terms.push(exact(weighted.try_fold(0i128, |sum, (weight, term)| {
            sum.checked_add(weight.checked_mul(*term)?)
        }))?);
    }
    Ok(terms[index as usize])
}
