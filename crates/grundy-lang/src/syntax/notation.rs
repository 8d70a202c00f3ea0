//! Notations that have no kind of node of their own.
//!
//! The parser reads `-a` as `0 - a`, and `a..b` as `range(a, b + 1)`. The printer finds them again.

use super::precedence::Precedence;
use super::tree::{Kind, Node};
use crate::builtins::Builtin;
use crate::operator::Operator;
use crate::value::Value;

fn is_integer(node: &Node, number: i128) -> bool {
    node.kind == Kind::Constant(Value::Int(number))
}

/// The sign and the operand, if `node` is written as `-a` or `~a`.
pub(super) fn as_signed(node: &Node) -> Option<(&'static str, &Node)> {
    let Kind::Binary(Operator::Subtract, left, operand) = &node.kind else {
        return None;
    };
    if is_integer(left, -1) {
        return Some(("~", operand));
    }
    // `0 - a * b` needs no parentheses, whereas `-(a * b)` does.
    let is_negation = is_integer(left, 0) && precedence(operand) >= Precedence::Sign;
    is_negation.then_some(("-", operand))
}

/// The two ends, if `node` is written as `low..high`.
pub(super) fn as_inclusive_range(node: &Node) -> Option<(&Node, &Node)> {
    if let Kind::Call(Builtin::Range, ends) = &node.kind
        && let [low, stop] = ends.as_slice()
        && let Kind::Binary(Operator::Add, high, one) = &stop.kind
        && is_integer(one, 1)
    {
        return Some((low, high));
    }
    None
}

/// Whether it is a whole number, with or without a sign.
pub(super) fn is_numeral(node: &Node) -> bool {
    let unsigned = as_signed(node).map_or(node, |(_, operand)| operand);
    matches!(unsigned.kind, Kind::Constant(Value::Int(_)))
}

/// How tightly `node` binds, in the notation that it is written in.
pub(super) fn precedence(node: &Node) -> Precedence {
    match &node.kind {
        Kind::If(_) => Precedence::Conditional,
        Kind::Or(_) => Precedence::Or,
        Kind::And(_) => Precedence::And,
        Kind::Not(_) => Precedence::Not,
        Kind::Compare(..) => Precedence::Comparison,
        Kind::Call(..) if as_inclusive_range(node).is_some() => Precedence::Range,
        Kind::Constant(Value::Int(..0)) => Precedence::Sign,
        Kind::Binary(..) if as_signed(node).is_some() => Precedence::Sign,
        Kind::Binary(operator, ..) => Precedence::of(*operator),
        _ => Precedence::Atom,
    }
}
