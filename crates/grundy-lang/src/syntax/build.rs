//! Building unbound trees in code. Each constructor gives what the parser gives for its text.

use super::tree::{Clause, Kind, Node};
use crate::builtins::Builtin;
use crate::operator::{Comparison, Operator};
use crate::source::Span;
use crate::value::Value;

impl From<Kind> for Node {
    fn from(kind: Kind) -> Self {
        let span = Span::default();
        Self { kind, span }
    }
}

/// `not operand`
impl std::ops::Not for Node {
    type Output = Self;

    fn not(self) -> Self {
        Kind::Not(self.into()).into()
    }
}

impl Node {
    /// A name, such as `p1`.
    pub fn name(name: &str) -> Self {
        Kind::Name(name.to_owned()).into()
    }

    /// A whole number. A negative one is a sign and a number, as it is in a text.
    pub fn integer(number: impl Into<i128>) -> Self {
        let number = number.into();
        match number.checked_neg() {
            Some(size @ 1..) => {
                Self::binary(Operator::Subtract, Self::integer(0), Self::integer(size))
            }
            _ => Kind::Constant(Value::Int(number)).into(),
        }
    }

    /// `True` or `False`.
    pub fn boolean(truth: bool) -> Self {
        Kind::Constant(Value::Bool(truth)).into()
    }

    /// A text in quotes. The language has no escapes, so it must not hold both kinds of quote.
    pub fn text(text: &str) -> Self {
        Kind::Constant(Value::text(text)).into()
    }

    /// `[a, b, …]`
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Kind::List(items.into_iter().collect()).into()
    }

    /// `builtin(a, b, …)`. For `list.count(item)`, the list is the first argument.
    pub fn call(builtin: Builtin, arguments: impl IntoIterator<Item = Self>) -> Self {
        Kind::Call(builtin, arguments.into_iter().collect()).into()
    }

    /// `list[index]`
    pub fn index(list: Self, index: Self) -> Self {
        Self::call(Builtin::Index, [list, index])
    }

    /// `low..high`, which includes both ends.
    pub fn inclusive_range(low: Self, high: Self) -> Self {
        let stop = Self::binary(Operator::Add, high, Self::integer(1));
        Self::call(Builtin::Range, [low, stop])
    }

    /// `left + right` and the like.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Kind::Binary(operator, left.into(), right.into()).into()
    }

    /// `left == right` and the like.
    pub fn compare(comparison: Comparison, left: Self, right: Self) -> Self {
        Kind::Compare(vec![left, right], vec![comparison]).into()
    }

    /// `chosen if condition else otherwise`
    pub fn conditional(condition: Self, chosen: Self, otherwise: Self) -> Self {
        Kind::If([condition, chosen, otherwise].into()).into()
    }

    /// `a and b and …`. One operand stands alone, and none gives `True`.
    pub fn and(operands: impl IntoIterator<Item = Self>) -> Self {
        joined(operands, Kind::And).unwrap_or_else(|| Self::boolean(true))
    }

    /// `a or b or …`. One operand stands alone, and none gives `False`.
    pub fn or(operands: impl IntoIterator<Item = Self>) -> Self {
        joined(operands, Kind::Or).unwrap_or_else(|| Self::boolean(false))
    }

    /// `element for name in items`
    pub fn generator(element: Self, name: &str, items: Self) -> Self {
        let clause = Clause {
            names: vec![name.to_owned()],
            slot: 0,
            items,
            conditions: Vec::new(),
        };
        Kind::Generator(element.into(), vec![clause]).into()
    }
}

fn joined(operands: impl IntoIterator<Item = Node>, join: fn(Vec<Node>) -> Kind) -> Option<Node> {
    let mut operands: Vec<Node> = operands.into_iter().collect();
    if operands.len() > 1 {
        Some(join(operands).into())
    } else {
        operands.pop()
    }
}
