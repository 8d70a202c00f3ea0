//! A normal form of terms, which shows when rearranging the piles changes nothing.
//!
//! A term is symmetric if it keeps its normal form when its variables are renamed.

use std::sync::Arc;

use grundy_core::symmetry::Symmetry;

use super::tree::Term;
use crate::syntax::{Builtin, Comparison, Operator};

/// What a normal form calls a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Name {
    /// A cell of the position.
    Cell(usize),
    /// A number that a move chooses. It is named by its range, so that the order of the loops does
    /// not matter. `copy` tells apart the loops that have one range.
    Chosen { range: usize, copy: usize },
}

impl Name {
    /// The names of the cells of a position, in their own order.
    pub(crate) fn cells(count: usize) -> Vec<Self> {
        (0..count).map(Self::Cell).collect()
    }
}

/// Equal for terms that differ only in the order of operands that commute.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Form {
    Int(i64),
    Variable(Name),
    Compound(Head, Vec<Form>),
}

/// A compound [`Term`] without its parts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Head {
    Binary(Operator),
    Compare(Comparison),
    All,
    Any,
    If,
    Ranked(usize),
    Pick(Arc<[i64]>),
    Call(Builtin),
}

impl Head {
    /// Whether the order of its parts makes no difference.
    fn commutes(&self) -> bool {
        use Operator::{Add, And, Multiply, Or, Xor};
        matches!(
            self,
            Self::Binary(Add | Multiply | And | Or | Xor)
                | Self::Compare(Comparison::Equal | Comparison::NotEqual)
                | Self::All
                | Self::Any
                | Self::Ranked(_)
                | Self::Call(Builtin::Gcd)
        )
    }
}

impl Term {
    /// Whether its shape shows that it has `symmetry`, as a term over `cells` variables.
    pub fn has_symmetry(&self, symmetry: Symmetry, cells: usize) -> bool {
        let names = Name::cells(cells);
        let own = self.form(&names);
        let images = symmetry.generators(&names);
        images.iter().all(|image| self.form(image) == own)
    }

    /// Its normal form, given the name of each variable.
    pub(crate) fn form(&self, names: &[Name]) -> Form {
        let head = match self {
            Self::Int(number) => return Form::Int(*number),
            Self::Variable(place) => return Form::Variable(names[*place]),
            Self::Binary(operator, ..) => Head::Binary(*operator),
            Self::Compare(comparison, ..) => Head::Compare(*comparison),
            Self::All(_) => Head::All,
            Self::Any(_) => Head::Any,
            Self::If(..) => Head::If,
            Self::Ranked(rank, _) => Head::Ranked(*rank),
            Self::Pick(_, items) => Head::Pick(items.clone()),
            Self::Call(builtin, ..) => Head::Call(*builtin),
        };
        // Each binary operator that commutes is associative too.
        let operands = match head {
            Head::Binary(operator) if head.commutes() => self.operands_of(operator),
            _ => self.children().into_iter().map(Arc::as_ref).collect(),
        };
        let mut parts: Vec<Form> = operands.iter().map(|part| part.form(names)).collect();
        if head.commutes() {
            parts.sort_unstable();
        }
        Form::Compound(head, parts)
    }

    /// The operands of a chain such as `a + (b + c)`, in any order.
    fn operands_of(&self, operator: Operator) -> Vec<&Self> {
        let mut operands = Vec::new();
        let mut unopened = vec![self];
        while let Some(term) = unopened.pop() {
            match term {
                Self::Binary(own, left, right) if *own == operator => {
                    unopened.extend([&**left, &**right]);
                }
                operand => operands.push(operand),
            }
        }
        operands
    }
}
