//! The pieces that guesses are built from, without the `1*` and `+ 0` that no one would write.

use grundy_lang::Value;
use grundy_lang::syntax::{Clause, Comparison, Kind, Node, Operator};

/// `left == right`
pub(super) fn equal(left: Node, right: Node) -> Node {
    Node::compare(Comparison::Equal, left, right)
}

/// `[1, 2, 3]`
pub(super) fn integers(numbers: impl IntoIterator<Item: Into<i128>>) -> Node {
    Node::list(numbers.into_iter().map(Node::integer))
}

/// `(a, b)`, or a lone item as it is.
pub(super) fn tuple(mut items: Vec<Node>) -> Node {
    match items.len() {
        1 => items.remove(0),
        _ => Node::list(items),
    }
}

/// `(1, 2)`, or a lone number.
pub(super) fn tuple_of(numbers: &[i64]) -> Node {
    tuple(numbers.iter().copied().map(Node::integer).collect())
}

/// `item in [a, b, c]`, `item == a` or `False`
pub(super) fn one_of(item: Node, choices: impl IntoIterator<Item = Node>) -> Node {
    let mut choices: Vec<Node> = choices.into_iter().collect();
    match choices.len() {
        0 => Node::boolean(false),
        1 => equal(item, choices.remove(0)),
        _ => Node::compare(Comparison::In, item, Node::list(choices)),
    }
}

/// A part that is the same in every formula.
pub(super) fn written(text: &str) -> Node {
    text.parse().expect("it is an expression")
}

/// `for names in items`
pub(super) fn clause(names: &[&str], items: Node) -> Clause {
    Clause {
        names: names.iter().map(|&name| name.to_owned()).collect(),
        slot: 0,
        items,
        conditions: Vec::new(),
    }
}

/// `element for … for …`
pub(super) fn generator(element: Node, clauses: Vec<Clause>) -> Node {
    Kind::Generator(element.into(), clauses).into()
}

/// `dividend // divisor`
pub(super) fn quotient(dividend: Node, divisor: i64) -> Node {
    match divisor {
        1 => dividend,
        _ => Node::binary(Operator::Divide, dividend, Node::integer(divisor)),
    }
}

/// `dividend % modulus`
pub(super) fn remainder(dividend: Node, modulus: i64) -> Node {
    Node::binary(Operator::Remainder, dividend, Node::integer(modulus))
}

/// `dividend % modulus == 0`
pub(super) fn is_multiple(dividend: Node, modulus: i64) -> Node {
    equal(remainder(dividend, modulus), Node::integer(0))
}

/// `a + b + c`. None if there are no terms.
pub(super) fn sum(terms: Vec<Node>) -> Option<Node> {
    let add = |earlier, term| Node::binary(Operator::Add, earlier, term);
    terms.into_iter().reduce(add)
}

/// `factor*term`
pub(super) fn times(factor: i64, term: Node) -> Node {
    match factor {
        1 => term,
        _ => Node::binary(Operator::Multiply, Node::integer(factor), term),
    }
}

/// `term + offset` or `term - offset`
pub(super) fn shifted(term: Node, offset: i64) -> Node {
    let distance = Node::integer(offset.unsigned_abs());
    match offset {
        0 => term,
        ..0 => Node::binary(Operator::Subtract, term, distance),
        _ => Node::binary(Operator::Add, term, distance),
    }
}

/// `slope*variable + offset`
pub(super) fn linear(slope: i64, variable: Node, offset: i64) -> Node {
    match slope {
        0 => Node::integer(offset),
        _ => shifted(times(slope, variable), offset),
    }
}

/// A value under a condition.
pub(super) struct Case {
    pub value: Node,
    pub condition: Node,
}

/// `a if b else c if d else otherwise`. Conditions are joined by `and` and `or` where they can be.
pub(super) fn cascade(cases: impl DoubleEndedIterator<Item = Case>, otherwise: Node) -> Node {
    cases.rfold(otherwise, |rest, Case { value, condition }| {
        match (truth(&value), truth(&rest), negated(&condition)) {
            (Some(true), Some(false), _) => condition,
            (Some(true), ..) => Node::or([condition].into_iter().chain(alternatives(rest))),
            (Some(false), Some(true), Some(negation)) => negation,
            (Some(false), _, Some(negation)) => Node::and([negation, rest]),
            (None, Some(false), _) => Node::and([condition, value]),
            _ => Node::conditional(condition, value, rest),
        }
    })
}

fn truth(node: &Node) -> Option<bool> {
    match node.kind {
        Kind::Constant(Value::Bool(truth)) => Some(truth),
        _ => None,
    }
}

/// The opposite of a single comparison.
fn negated(condition: &Node) -> Option<Node> {
    match &condition.kind {
        Kind::Compare(sides, comparisons) if comparisons.len() == 1 => {
            Some(Kind::Compare(sides.clone(), vec![comparisons[0].opposite()]).into())
        }
        _ => None,
    }
}

fn alternatives(condition: Node) -> Vec<Node> {
    match condition.kind {
        Kind::Or(operands) => operands,
        _ => vec![condition],
    }
}

#[cfg(test)]
mod tests {
    use grundy_lang::syntax::Style;

    use super::*;

    #[test]
    fn linear_forms_are_as_people_write_them() {
        let forms = [
            (0, -2, "-2"),
            (1, 0, "n"),
            (1, -1, "n - 1"),
            (2, 1, "2*n + 1"),
            (-3, 0, "-3*n"),
        ];
        for (slope, offset, text) in forms {
            let tree = linear(slope, Node::name("n"), offset);
            assert_eq!(tree.printed(Style::Readable).to_string(), text);
        }
    }
}
