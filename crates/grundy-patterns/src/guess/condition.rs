//! Equations, inequalities and congruences on a form.

use grundy_lang::syntax::{Comparison, Node};

use super::data::Data;
use super::forms::{Form, compared};
use super::shorthand::remainder;

/// What is asked of the value of a form.
#[derive(Clone, Copy)]
pub(super) struct Test {
    /// With one, it is the residue that is compared.
    pub modulus: Option<i64>,
    pub comparison: Comparison,
    pub constant: i64,
}

impl Test {
    /// Whether it asks only for the sign.
    pub fn is_of_sign(self) -> bool {
        self.modulus.is_none() && self.constant == 0
    }

    pub fn passes(self, value: i64) -> bool {
        let compared = self
            .modulus
            .map_or(value, |modulus| value.rem_euclid(modulus));
        self.comparison.admits(compared.cmp(&self.constant))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Condition<'a> {
    pub form: &'a Form,
    pub test: Test,
}

impl Condition<'_> {
    pub fn holds(self, data: &Data, row: &[i64]) -> bool {
        self.test.passes(self.form.value(data, row))
    }

    /// The inputs have these `names`.
    pub fn tree(self, names: &[Node]) -> Node {
        let Test {
            modulus,
            comparison,
            constant,
        } = self.test;
        if let Some(modulus) = modulus {
            let residue = remainder(self.form.tree(names), modulus);
            return Node::compare(comparison, residue, Node::integer(constant));
        }
        compared(self.form.written(names), comparison, constant)
    }
}

/// The rows that meet all of some conditions.
pub(super) struct Piece<'a>(pub Vec<Condition<'a>>);

impl Piece<'_> {
    pub fn has(&self, data: &Data, row: &[i64]) -> bool {
        let mut conditions = self.0.iter();
        conditions.all(|one| one.holds(data, row))
    }

    /// It is low for the pieces that people write.
    pub fn weight(&self) -> i64 {
        let weight = |one: &Condition| 1 + one.form.weight() + one.test.constant.abs();
        self.0.iter().map(weight).sum()
    }

    /// The inputs have these `names`.
    pub fn tree(&self, names: &[Node]) -> Node {
        Node::and(self.0.iter().map(|condition| condition.tree(names)))
    }
}
