//! The functions of the list of piles that formulas most often use.

use grundy_lang::syntax::{Builtin, Node};

/// The list `p`.
pub(super) fn piles() -> Node {
    Node::name("p")
}

/// A number that does not depend on the order of the piles.
#[derive(Clone, Copy, Debug)]
pub(super) enum PileFunction {
    Sum,
    Xor,
    Min,
    Max,
    /// How many piles are the largest.
    CountOfMax,
    /// How many piles are the smallest.
    CountOfMin,
}

impl PileFunction {
    /// Where two agree on a table, a guess uses the earlier.
    pub const ALL: [Self; 6] = [
        Self::Sum,
        Self::Xor,
        Self::Min,
        Self::Max,
        Self::CountOfMax,
        Self::CountOfMin,
    ];

    /// Its value, unless that overflows.
    pub fn value(self, piles: &[i64]) -> Option<i64> {
        let mut sizes = piles.iter().copied();
        let count = |size| piles.iter().filter(|&&pile| pile == size).count() as i64;
        match self {
            Self::Sum => sizes.try_fold(0, i64::checked_add),
            Self::Xor => Some(sizes.fold(0, |sum, pile| sum ^ pile)),
            Self::Min => sizes.min(),
            Self::Max => sizes.max(),
            Self::CountOfMax => sizes.max().map(count),
            Self::CountOfMin => sizes.min().map(count),
        }
    }

    pub fn tree(self) -> Node {
        match self {
            Self::Sum => Node::call(Builtin::Sum, [piles()]),
            Self::Xor => Node::call(Builtin::Xor, [piles()]),
            Self::Min => Node::call(Builtin::Min, [piles()]),
            Self::Max => Node::call(Builtin::Max, [piles()]),
            Self::CountOfMax => Node::call(Builtin::Count, [piles(), Self::Max.tree()]),
            Self::CountOfMin => Node::call(Builtin::Count, [piles(), Self::Min.tree()]),
        }
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::Context;
    use grundy_lang::{Column, Formula, Scope, Value};

    use super::*;

    #[test]
    fn each_has_the_value_of_its_tree() {
        let piles = [7, 2, 7, 2, 7, 4];
        let columns = piles.map(|pile| Column::Ints(vec![pile]));
        let mut scope = Scope::default();
        scope.define_list("p", &[0, 1, 2, 3, 4, 5]);
        for function in PileFunction::ALL {
            let formula = Formula::from_tree(&function.tree(), &scope).unwrap();
            let expected = formula.on_row(&columns, 0, &Context::default()).unwrap();
            let value = function.value(&piles).unwrap();
            assert_eq!(Value::Int(value.into()), expected, "{function:?}");
        }
    }
}
