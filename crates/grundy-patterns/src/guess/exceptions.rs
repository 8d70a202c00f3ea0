//! A simple formula that is right but for some linear families of exceptions, as in MatchNim.

use grundy_core::{Context, Goal, Result};
use grundy_lang::syntax::{Comparison, Kind, Node};
use itertools::Itertools;

use super::data::Data;
use super::pile_function::PileFunction;
use super::search::Search;
use super::shorthand::{Case, cascade, equal, linear, quotient, tuple};
use crate::lines::{self, Line, Region};

/// Each case nests the claim one level deeper, and the language allows 200 levels.
const MOST_CASES: usize = 180;
/// A formula with fewer rows than this for each case only repeats the table.
const ROWS_PER_CASE: usize = 8;
/// More exceptions would take too long to sort into families.
const MOST_EXCEPTIONS: usize = 20_000;
/// The formulas for values that are tried.
const BASES: [PileFunction; 2] = [PileFunction::Sum, PileFunction::Xor];

pub(super) fn guess(search: &mut Search) -> Result<()> {
    let data = search.data;
    match data.goal {
        Goal::Values => {
            for base in BASES {
                let value = |row: &[i64]| data.of_piles(base, row);
                propose_with_exceptions(search, base.tree(), value)?;
            }
        }
        // The exceptions to "no position loses" are the losing positions.
        Goal::Outcomes => {
            propose_with_exceptions(search, Node::boolean(false), |_| Some(0))?;
        }
    }
    Ok(())
}

/// Proposes `base` with a case for each family of rows on which it is wrong, if those are few.
///
/// `value` gives what `base` is on the inputs of a row. The result says whether it was accepted.
pub(super) fn propose_with_exceptions(
    search: &mut Search,
    base: Node,
    value: impl Fn(&[i64]) -> Option<i64>,
) -> Result<bool> {
    let data = search.data;
    let Some(lines) = lines_of_exceptions(data, &value, search.context)? else {
        return Ok(false);
    };
    let cases = lines.iter().map(|line| case(data, line));
    let is_constant = matches!(base.kind, Kind::Constant(_));
    let formula = cascade(cases, base);
    if is_constant && lines.iter().all(Line::is_sporadic) {
        let last_listed = data
            .examples()
            .rposition(|(row, target)| value(row) != Some(target));
        return search.propose_list(formula, last_listed.map_or(0, |last| last + 1));
    }
    search.propose(formula)
}

/// Lines through the rows on which `value` is wrong. Each row is its inputs and then its target.
fn lines_of_exceptions(
    data: &Data,
    value: impl Fn(&[i64]) -> Option<i64>,
    context: &Context,
) -> Result<Option<Vec<Line>>> {
    context.poll()?;
    let most_exceptions = MOST_EXCEPTIONS.min(data.rows.len() / 2);
    let exceptions = data
        .examples()
        .filter(|&(row, target)| value(row) != Some(target))
        .map(|(row, target)| [row, &[target]].concat())
        .take(most_exceptions + 1)
        .collect_vec();
    if exceptions.len() > most_exceptions {
        return Ok(None);
    }
    let seen = Region {
        piles: data.inputs.len(),
        max: data.max,
    };
    let most_cases = MOST_CASES.min(data.rows.len() / ROWS_PER_CASE);
    lines::cover(&exceptions, seen, most_cases, context)
}

/// The target on a line, and the condition for being on it.
///
/// Both are written in terms of the *pivot*, the input that grows most slowly along the line.
fn case(data: &Data, Line { start, step }: &Line) -> Case {
    let width = data.inputs.len();
    let growing = (0..width).filter(|&input| step[input] > 0);
    let Some(pivot) = growing.min_by_key(|&input| step[input]) else {
        let position = start[..width].iter().copied().map(Node::integer);
        return Case {
            value: data.constant(start[width]),
            condition: inputs_are(data, position.collect()),
        };
    };

    // This quotient grows by one with each step along the line.
    let steps = quotient(data.inputs[pivot].clone(), step[pivot]);
    let steps_at_start = start[pivot].div_euclid(step[pivot]);
    let cell = |column: usize| {
        // An overflow gives a wrong formula, which is then not accepted.
        let offset = start[column].wrapping_sub(step[column].wrapping_mul(steps_at_start));
        linear(step[column], steps.clone(), offset)
    };
    let mut conditions = Vec::new();
    if start[pivot] > 0 {
        let input = data.inputs[pivot].clone();
        let least = Node::integer(start[pivot]);
        conditions.push(Node::compare(Comparison::GreaterOrEqual, input, least));
    }
    conditions.push(inputs_are(data, (0..width).map(cell).collect()));
    Case {
        value: match data.goal {
            Goal::Values => cell(width),
            Goal::Outcomes => data.constant(start[width]),
        },
        condition: Node::and(conditions),
    }
}

/// `n == a`, `p == (a, b)` or `(n, limit) == (a, b)`
fn inputs_are(data: &Data, values: Vec<Node>) -> Node {
    equal(data.position(), tuple(values))
}
