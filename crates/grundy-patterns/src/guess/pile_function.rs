//! The functions of the list of piles that formulas most often use.

use grundy_lang::syntax::{Builtin, Node};
use itertools::Itertools;
use num_integer::Integer;

/// The list `p`.
pub(super) fn piles() -> Node {
    Node::name("p")
}

/// A number that does not depend on the order of the piles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PileFunction {
    Sum,
    Xor,
    Min,
    Max,
    Product,
    Gcd,
    /// That of two piles.
    NimProduct,
    /// How many piles are the largest.
    CountOfMax,
    /// How many piles are the smallest.
    CountOfMin,
}

impl PileFunction {
    /// Where two agree on a table, a guess uses the earlier.
    pub const COMMON: [Self; 6] = [
        Self::Sum,
        Self::Min,
        Self::Max,
        Self::Xor,
        Self::CountOfMax,
        Self::CountOfMin,
    ];

    /// With those that few formulas have.
    pub const RARE: [Self; 7] = [
        Self::Sum,
        Self::Min,
        Self::Max,
        Self::Xor,
        Self::Product,
        Self::Gcd,
        Self::NimProduct,
    ];

    /// Its value, unless that overflows or it has none.
    pub fn value(self, piles: &[i64]) -> Option<i64> {
        let mut sizes = piles.iter().copied();
        let count = |size| piles.iter().filter(|&&pile| pile == size).count() as i64;
        match self {
            Self::Sum => sizes.try_fold(0, i64::checked_add),
            Self::Xor => Some(sizes.fold(0, |sum, pile| sum ^ pile)),
            Self::Min => sizes.min(),
            Self::Max => sizes.max(),
            Self::Product => sizes.try_fold(1, i64::checked_mul),
            Self::Gcd => Some(sizes.fold(0, |shared, pile| pile.gcd(&shared))),
            Self::NimProduct => {
                let (first, second) = sizes.map(i128::from).collect_tuple()?;
                Builtin::NimProduct
                    .on_numbers(first, second)
                    .ok()?
                    .try_into()
                    .ok()
            }
            Self::CountOfMax => sizes.max().map(count),
            Self::CountOfMin => sizes.min().map(count),
        }
    }

    pub fn tree(self) -> Node {
        self.tree_on(piles())
    }

    /// The same for another list.
    pub fn tree_on(self, list: Node) -> Node {
        let item = |place: i64| Node::index(list.clone(), Node::integer(place));
        let count = |function: Self| [list.clone(), function.tree_on(list.clone())];
        match self {
            Self::Sum => Node::call(Builtin::Sum, [list]),
            Self::Xor => Node::call(Builtin::Xor, [list]),
            Self::Min => Node::call(Builtin::Min, [list]),
            Self::Max => Node::call(Builtin::Max, [list]),
            Self::Product => Node::call(Builtin::Prod, [list]),
            Self::Gcd => Node::call(Builtin::Gcd, [list]),
            Self::NimProduct => Node::call(Builtin::NimProduct, [item(0), item(1)]),
            Self::CountOfMax => Node::call(Builtin::Count, count(Self::Max)),
            Self::CountOfMin => Node::call(Builtin::Count, count(Self::Min)),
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
        assert_agree(&PileFunction::COMMON, &[7, 2, 7, 2, 7, 4]);
        assert_agree(&PileFunction::RARE, &[12, 18]);
    }

    fn assert_agree(functions: &[PileFunction], piles: &[i64]) {
        let columns = piles
            .iter()
            .map(|&pile| Column::Ints(vec![pile]))
            .collect_vec();
        let mut scope = Scope::default();
        scope.define_list("p", &(0..piles.len()).collect_vec());
        for function in functions {
            let formula = Formula::from_tree(&function.tree(), &scope).unwrap();
            let expected = formula.on_row(&columns, 0, &Context::default()).unwrap();
            let value = function.value(piles).unwrap();
            assert_eq!(Value::Int(value.into()), expected, "{function:?}");
        }
    }
}
