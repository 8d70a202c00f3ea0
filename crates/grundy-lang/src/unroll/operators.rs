//! Operators and comparisons on values that are only partly known.

use std::sync::Arc;

use grundy_core::Context;

use super::limits::{LONGEST_FOLD, too_large};
use super::partial::Partial;
use crate::eval::{self, Budget};
use crate::source::{Faulty, Span};
use crate::syntax::{Comparison, Operator};
use crate::term::{self, Shared, Term};
use crate::value::Value;

/// `left + right` and the like.
pub(crate) fn binary(
    operator: Operator,
    left: &Partial,
    right: &Partial,
    span: Span,
    context: &Context,
) -> Faulty<Partial> {
    if let (Partial::Known(left), Partial::Known(right)) = (left, right) {
        let value = eval::binary(operator, left, right, span, &mut Budget::new(context))?;
        return Ok(Partial::Known(value));
    }
    if operator == Operator::Add && left.is_list() && right.is_list() {
        let joined = [left.items(span)?, right.items(span)?].concat();
        return Ok(Partial::list(joined));
    }
    let result = term::binary(operator, left.number(span)?, right.number(span)?);
    Ok(Partial::Number(result))
}

pub(super) fn negation(term: Shared) -> Term {
    Term::Compare(Comparison::Equal, term, term::int(0))
}

/// `left == right` and the like.
pub(super) fn compare(
    comparison: Comparison,
    left: &Partial,
    right: &Partial,
    span: Span,
) -> Faulty<Shared> {
    let equal = |left: &Partial, right: &Partial| compare(Comparison::Equal, left, right, span);
    Ok(Arc::new(match comparison {
        Comparison::In => {
            let items = right.items(span)?;
            let tests = items.iter().map(|item| equal(left, item));
            Term::Any(tests.collect::<Faulty<_>>()?)
        }
        Comparison::NotIn => negation(compare(Comparison::In, left, right, span)?),
        Comparison::NotEqual if left.is_list() => negation(equal(left, right)?),
        Comparison::Equal if left.is_list() && right.is_list() => {
            let left = left.items(span)?;
            let right = right.items(span)?;
            if left.len() != right.len() {
                return Ok(term::int(0));
            }
            let tests = left.iter().zip(&right).map(|(a, b)| equal(a, b));
            Term::All(tests.collect::<Faulty<_>>()?)
        }
        _ => Term::Compare(comparison, left.number(span)?, right.number(span)?),
    }))
}

/// `and` or `or`.
#[derive(Clone, Copy)]
pub(super) enum Junction {
    And,
    Or,
}

impl Junction {
    /// Whether an operand with this value is the result, whatever follows it.
    pub(super) fn is_decided_by(self, value: &Value) -> bool {
        match self {
            Self::And => !value.truth(),
            Self::Or => value.truth(),
        }
    }

    pub(super) fn join(self, operands: Vec<Shared>, span: Span) -> Faulty<Partial> {
        if operands.iter().all(|operand| operand.is_boolean()) {
            return Ok(match self {
                Self::And => Term::All(operands).into(),
                Self::Or => Term::Any(operands).into(),
            });
        }
        if operands.len() > LONGEST_FOLD {
            return Err(too_large(span));
        }
        // The result is one of the operands, and not just its truth.
        let choose = |later: Shared, first: Shared| match self {
            Self::And => Arc::new(Term::If(first.clone(), later, first)),
            Self::Or => Arc::new(Term::If(first.clone(), first, later)),
        };
        let chosen = operands.into_iter().rev().reduce(choose);
        Ok(Partial::Number(chosen.unwrap_or_else(|| term::int(0))))
    }
}
