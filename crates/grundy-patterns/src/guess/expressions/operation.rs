//! The operations that expressions are built with.
//!
//! Each has a quick form on 32-bit numbers, and the tree that says the same in the language. The
//! quick form gives no value where it would overflow, or where a guess should not rely on one.

use grundy_lang::syntax::{Builtin, Node, Operator};
use grundy_lang::zeckendorf;

use crate::guess::shorthand::{quotient, remainder};

/// An operation on one number.
pub(super) struct Unary {
    pub apply: fn(i32) -> Option<i32>,
    pub tree: fn(Node) -> Node,
}

/// An operation on two numbers.
pub(super) struct Binary {
    pub apply: fn(i32, i32) -> Option<i32>,
    pub tree: fn(Node, Node) -> Node,
    /// If so, only one order of its operands is tried.
    pub commutes: bool,
}

pub(super) const V2: Unary = Unary {
    apply: |a| (a != 0).then(|| a.trailing_zeros() as i32),
    tree: v2,
};
pub(super) const POPCOUNT: Unary = Unary {
    apply: |a| (a >= 0).then(|| a.count_ones() as i32),
    tree: |a| Node::call(Builtin::Popcount, [a]),
};
pub(super) const ODD_PART: Unary = Unary {
    apply: |a| (a > 0).then(|| a >> a.trailing_zeros()),
    tree: |a| Node::binary(Operator::ShiftRight, a.clone(), v2(a)),
};
/// The highest power of two that divides it.
pub(super) const EVEN_PART: Unary = Unary {
    apply: |a| (a > 0).then(|| 1 << a.trailing_zeros()),
    tree: |a| Node::binary(Operator::Power, Node::integer(2), v2(a)),
};
pub(super) const LEAST_ZECKENDORF_TERM: Unary = Unary {
    apply: |a| {
        Some(
            zeckendorf(a.into())
                .ok()?
                .first()
                .map_or(0, |&least| least as i32),
        )
    },
    tree: |a| {
        Node::call(
            Builtin::MinOr,
            [Node::call(Builtin::Zeckendorf, [a]), Node::integer(0)],
        )
    },
};
pub(super) const BIT_LENGTH: Unary = Unary {
    apply: |a| (a >= 0).then(|| (i32::BITS - a.leading_zeros()) as i32),
    tree: |a| Node::call(Builtin::Len, [Node::call(Builtin::Bits, [a])]),
};
pub(super) const SQUARE_ROOT: Unary = Unary {
    apply: i32::checked_isqrt,
    tree: |a| Node::call(Builtin::Isqrt, [a]),
};

fn v2(number: Node) -> Node {
    Node::call(Builtin::V2, [number])
}

pub(super) const ADD: Binary = Binary {
    apply: i32::checked_add,
    tree: |a, b| Node::binary(Operator::Add, a, b),
    commutes: true,
};
pub(super) const SUBTRACT: Binary = Binary {
    apply: i32::checked_sub,
    tree: |a, b| Node::binary(Operator::Subtract, a, b),
    commutes: false,
};
pub(super) const XOR: Binary = Binary {
    apply: |a, b| Some(a ^ b),
    tree: |a, b| Node::binary(Operator::Xor, a, b),
    commutes: true,
};
pub(super) const OR: Binary = Binary {
    apply: |a, b| Some(a | b),
    tree: |a, b| Node::binary(Operator::Or, a, b),
    commutes: true,
};
pub(super) const AND: Binary = Binary {
    apply: |a, b| Some(a & b),
    // A remainder is plainer than a mask, and easier to prove things of.
    tree: |a, b| match [2, 4]
        .into_iter()
        .find(|modulus| b == Node::integer(modulus - 1))
    {
        Some(modulus) => remainder(a, modulus),
        None => Node::binary(Operator::And, a, b),
    },
    commutes: true,
};
pub(super) const MIN: Binary = Binary {
    apply: |a, b| Some(a.min(b)),
    tree: |a, b| Node::call(Builtin::Min, [a, b]),
    commutes: true,
};
pub(super) const MAX: Binary = Binary {
    apply: |a, b| Some(a.max(b)),
    tree: |a, b| Node::call(Builtin::Max, [a, b]),
    commutes: true,
};
pub(super) const DISTANCE: Binary = Binary {
    apply: |a, b| a.checked_sub(b)?.checked_abs(),
    tree: |a, b| Node::call(Builtin::Abs, [Node::binary(Operator::Subtract, a, b)]),
    commutes: true,
};
pub(super) const REMAINDER: Binary = Binary {
    apply: |a, b| (b > 0).then(|| a.rem_euclid(b)),
    tree: |a, b| Node::binary(Operator::Remainder, a, b),
    commutes: false,
};
pub(super) const DIVIDE: Binary = Binary {
    apply: |a, b| (b > 0).then(|| a.div_euclid(b)),
    tree: |a, b| Node::binary(Operator::Divide, a, b),
    commutes: false,
};
pub(super) const MULTIPLY: Binary = Binary {
    apply: i32::checked_mul,
    tree: |a, b| Node::binary(Operator::Multiply, a, b),
    commutes: true,
};
pub(super) const SHIFT_RIGHT: Binary = Binary {
    apply: |a, b| (b >= 0).then(|| a >> b.min(i32::BITS as i32 - 1)),
    tree: |a, b| match (1..=4).find(|&places| b == Node::integer(places)) {
        Some(places) => quotient(a, 1 << places),
        None => Node::binary(Operator::ShiftRight, a, b),
    },
    commutes: false,
};

#[cfg(test)]
mod tests {
    use grundy_core::Context;
    use grundy_lang::{Formula, Scope, Value};
    use itertools::iproduct;

    use super::super::vocabulary::{COMMON, RARE};
    use super::*;

    const OPERANDS: [i32; 9] = [i32::MIN, -7, -1, 0, 1, 2, 12, 40, i32::MAX];

    fn assert_gives(tree: &Node, quick: Option<i32>, context: &Context) {
        let Some(quick) = quick else { return };
        let formula = Formula::from_tree(tree, &Scope::default()).unwrap();
        let value = formula.on_row(&[], 0, context).unwrap();
        assert_eq!(value, Value::Int(quick.into()), "{tree}");
    }

    #[test]
    fn each_has_the_value_of_its_tree() {
        let context = Context::default();
        for (operation, a) in iproduct!(COMMON.unary.iter().chain(RARE.unary), OPERANDS) {
            let tree = (operation.tree)(Node::integer(a));
            assert_gives(&tree, (operation.apply)(a), &context);
        }
        for (operation, a, b) in iproduct!(COMMON.binary, OPERANDS, OPERANDS) {
            let tree = (operation.tree)(Node::integer(a), Node::integer(b));
            assert_gives(&tree, (operation.apply)(a, b), &context);
            if operation.commutes {
                assert_gives(&tree, (operation.apply)(b, a), &context);
            }
        }
    }
}
