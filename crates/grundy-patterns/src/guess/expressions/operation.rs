//! The operations that expressions are built with.
//!
//! Each has a quick form on 32-bit numbers, and the tree that says the same in the language. The
//! quick form gives no value where it would overflow, or where a guess should not rely on one.

use grundy_lang::syntax::{Builtin, Node, Operator};

/// An operation on one number.
pub(super) struct Unary {
    pub apply: fn(i32) -> Option<i32>,
    pub builtin: Builtin,
}

/// An operation on two numbers.
pub(super) struct Binary {
    pub apply: fn(i32, i32) -> Option<i32>,
    pub tree: fn(Node, Node) -> Node,
    /// If so, only one order of its operands is tried.
    pub commutes: bool,
}

pub(super) static UNARY: [Unary; 2] = [
    Unary {
        apply: |a| (a != 0).then(|| a.trailing_zeros() as i32),
        builtin: Builtin::V2,
    },
    Unary {
        apply: |a| (a >= 0).then(|| a.count_ones() as i32),
        builtin: Builtin::Popcount,
    },
];

/// Where two give the same values, a guess uses the earlier.
pub(super) static BINARY: [Binary; 12] = [
    Binary {
        apply: i32::checked_add,
        tree: |a, b| Node::binary(Operator::Add, a, b),
        commutes: true,
    },
    Binary {
        apply: i32::checked_sub,
        tree: |a, b| Node::binary(Operator::Subtract, a, b),
        commutes: false,
    },
    Binary {
        apply: |a, b| Some(a ^ b),
        tree: |a, b| Node::binary(Operator::Xor, a, b),
        commutes: true,
    },
    Binary {
        apply: |a, b| Some(a | b),
        tree: |a, b| Node::binary(Operator::Or, a, b),
        commutes: true,
    },
    Binary {
        apply: |a, b| Some(a & b),
        tree: |a, b| Node::binary(Operator::And, a, b),
        commutes: true,
    },
    Binary {
        apply: |a, b| Some(a.min(b)),
        tree: |a, b| Node::call(Builtin::Min, [a, b]),
        commutes: true,
    },
    Binary {
        apply: |a, b| Some(a.max(b)),
        tree: |a, b| Node::call(Builtin::Max, [a, b]),
        commutes: true,
    },
    Binary {
        apply: |a, b| a.checked_sub(b)?.checked_abs(),
        tree: |a, b| Node::call(Builtin::Abs, [Node::binary(Operator::Subtract, a, b)]),
        commutes: true,
    },
    Binary {
        apply: |a, b| (b > 0).then(|| a.rem_euclid(b)),
        tree: |a, b| Node::binary(Operator::Remainder, a, b),
        commutes: false,
    },
    Binary {
        apply: |a, b| (b > 0).then(|| a.div_euclid(b)),
        tree: |a, b| Node::binary(Operator::Divide, a, b),
        commutes: false,
    },
    Binary {
        apply: i32::checked_mul,
        tree: |a, b| Node::binary(Operator::Multiply, a, b),
        commutes: true,
    },
    Binary {
        apply: |a, b| (b >= 0).then(|| a >> b.min(i32::BITS as i32 - 1)),
        tree: |a, b| Node::binary(Operator::ShiftRight, a, b),
        commutes: false,
    },
];

#[cfg(test)]
mod tests {
    use grundy_core::Context;
    use grundy_lang::{Formula, Scope, Value};
    use itertools::iproduct;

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
        for (operation, a) in iproduct!(&UNARY, OPERANDS) {
            let tree = Node::call(operation.builtin, [Node::integer(a)]);
            assert_gives(&tree, (operation.apply)(a), &context);
        }
        for (operation, a, b) in iproduct!(&BINARY, OPERANDS, OPERANDS) {
            let tree = (operation.tree)(Node::integer(a), Node::integer(b));
            assert_gives(&tree, (operation.apply)(a, b), &context);
            if operation.commutes {
                assert_gives(&tree, (operation.apply)(b, a), &context);
            }
        }
    }
}
