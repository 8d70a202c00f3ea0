//! Operators and comparisons on values of every kind.

use std::cmp::Ordering;

use grundy_core::Result;
use itertools::{EitherOrBoth, Itertools};

use super::budget::{Budget, MAX_STEPS};
use crate::source::{Blame, Faulty, Span};
use crate::syntax::{Comparison, Operator};
use crate::value::Value;

/// `left + right` and the like.
#[inline]
pub(crate) fn binary(
    operator: Operator,
    left: &Value,
    right: &Value,
    span: Span,
    budget: &mut Budget,
) -> Faulty<Value> {
    use Operator::{Add, And, Multiply, Or, Subtract, Xor};

    let on_numbers = || -> Result<i128> { operator.apply(left.int()?, right.int()?) };
    Ok(match (operator, left, right) {
        (Add, Value::List(left), Value::List(right)) => {
            budget.make_room((left.len() + right.len()) as u64, span)?;
            Value::List(left.iter().chain(right.iter()).cloned().collect())
        }
        (Add, Value::Text(left), Value::Text(right)) => Value::text(&format!("{left}{right}")),
        (Multiply, repeated @ (Value::List(_) | Value::Text(_)), times)
        | (Multiply, times, repeated @ (Value::List(_) | Value::Text(_))) => {
            repeat(repeated, times.int().blame(span)?, span, budget)?
        }
        (And | Or | Xor | Subtract, Value::Set(left), Value::Set(right)) => {
            budget.charge((left.len() + right.len()) as u64, span)?;
            Value::Set(combine_sets(operator, left, right).collect())
        }
        (And | Or | Xor, Value::Bool(_), Value::Bool(_)) => {
            Value::Bool(on_numbers().blame(span)? != 0)
        }
        _ => Value::Int(on_numbers().blame(span)?),
    })
}

/// A list or a text, times a number.
fn repeat(repeated: &Value, times: i128, span: Span, budget: &mut Budget) -> Faulty<Value> {
    let times = u64::try_from(times.max(0)).unwrap_or(u64::MAX);
    budget.spend(times.saturating_mul(repeated.weight(MAX_STEPS)), span)?;
    if let Value::Text(text) = repeated {
        return Ok(Value::text(&text.repeat(times as usize)));
    }
    let items = repeated.items().blame(span)?;
    budget.make_room(times * items.len() as u64, span)?;
    let copies = (0..times).flat_map(|_| items.iter().cloned());
    Ok(Value::List(copies.collect()))
}

/// `&`, `|`, `^` or `-` on the ascending items of two sets.
fn combine_sets<'v>(
    operator: Operator,
    left: &'v [Value],
    right: &'v [Value],
) -> impl Iterator<Item = Value> {
    let is_kept = move |item: &EitherOrBoth<&Value>| match item {
        EitherOrBoth::Left(_) => operator != Operator::And,
        EitherOrBoth::Right(_) => matches!(operator, Operator::Or | Operator::Xor),
        EitherOrBoth::Both(..) => matches!(operator, Operator::And | Operator::Or),
    };
    let merged = left.iter().merge_join_by(right, Ord::cmp);
    merged.filter(is_kept).map(|item| item.into_left().clone())
}

/// `left == right` and the like.
#[inline]
pub(crate) fn holds(comparison: Comparison, left: &Value, right: &Value) -> Result<bool> {
    Ok(match comparison {
        Comparison::Equal => left.equals(right)?,
        Comparison::NotEqual => !left.equals(right)?,
        Comparison::In => is_in(left, right)?,
        Comparison::NotIn => !is_in(left, right)?,
        _ if let (Value::Set(left), Value::Set(right)) = (left, right) => {
            inclusion(left, right).is_some_and(|order| comparison.admits(order))
        }
        _ => comparison.admits(left.compare(right)?),
    })
}

fn is_in(part: &Value, whole: &Value) -> Result<bool> {
    if let (Value::Text(part), Value::Text(whole)) = (part, whole) {
        return Ok(whole.contains(&**part));
    }
    for item in whole.items()?.iter() {
        if part.equals(item)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Sets are ordered by inclusion, so two may have no order.
fn inclusion(left: &[Value], right: &[Value]) -> Option<Ordering> {
    let shared = combine_sets(Operator::And, left, right).count();
    (shared == left.len().min(right.len())).then(|| left.len().cmp(&right.len()))
}
