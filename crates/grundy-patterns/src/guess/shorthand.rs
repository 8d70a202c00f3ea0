//! The pieces that guesses are built from, without the `1*` and `+ 0` that no one would write.

use grundy_lang::syntax::{Comparison, Node, Operator};

/// `left == right`
pub(super) fn equal(left: Node, right: Node) -> Node {
    Node::compare(Comparison::Equal, left, right)
}

/// `[1, 2, 3]`
pub(super) fn integers(numbers: impl IntoIterator<Item: Into<i128>>) -> Node {
    Node::list(numbers.into_iter().map(Node::integer))
}

/// `item in [1, 2, 3]`
pub(super) fn one_of(item: Node, numbers: impl IntoIterator<Item = i64>) -> Node {
    Node::compare(Comparison::In, item, integers(numbers))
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

/// `a if b else c if d else otherwise`
pub(super) fn cascade(cases: impl DoubleEndedIterator<Item = Case>, otherwise: Node) -> Node {
    cases.rfold(otherwise, |rest, case| {
        Node::conditional(case.condition, case.value, rest)
    })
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
