//! Typed terms of SMT-LIB, so that a number cannot stand where a truth value belongs.

use std::iter;
use std::marker::PhantomData;

use super::tree::{Atom, Tree, Variable};

/// The sort of numbers: integers or bit-vectors, as the theory has it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Numeric {}

/// The sort of truth values.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Boolean {}

/// A term of one sort. It is cheap to clone.
#[derive(Clone, PartialEq)]
pub(crate) struct Expr<Sort> {
    tree: Tree,
    sort: PhantomData<Sort>,
}

/// A term whose value is a number.
pub(crate) type Number = Expr<Numeric>;
/// A term that is true or false.
pub(crate) type Truth = Expr<Boolean>;

/// A function from numbers to a value of one sort.
#[derive(Clone, Copy)]
pub(crate) struct Function<Sort> {
    pub(super) name: &'static str,
    sort: PhantomData<Sort>,
}

// Each theory defines these in its prelude, so that they mean the same in both.
pub(super) const BELOW: Function<Boolean> = Function::named("below");
pub(super) const PLUS: Function<Numeric> = Function::named("plus");
pub(super) const MINUS: Function<Numeric> = Function::named("minus");
pub(super) const TIMES: Function<Numeric> = Function::named("times");
pub(super) const QUOTIENT: Function<Numeric> = Function::named("quotient");
pub(super) const REMAINDER: Function<Numeric> = Function::named("remainder");
pub(super) const LEAST: Function<Numeric> = Function::named("least");
pub(super) const MOST: Function<Numeric> = Function::named("most");

// Only bit-vectors have these.
pub(super) const BIT_AND: Function<Numeric> = Function::named("bvand");
pub(super) const BIT_OR: Function<Numeric> = Function::named("bvor");
pub(super) const BIT_XOR: Function<Numeric> = Function::named("bvxor");
pub(super) const SHIFT_RIGHT: Function<Numeric> = Function::named("bvashr");
pub(super) const POPCOUNT: Function<Numeric> = Function::named("popcount");
pub(super) const V2: Function<Numeric> = Function::named("v2");

const FORALL: &str = "forall";

impl<Sort> Function<Sort> {
    pub const fn named(name: &'static str) -> Self {
        let sort = PhantomData;
        Self { name, sort }
    }

    /// Its value at `arguments`.
    pub fn of<'a>(self, arguments: impl IntoIterator<Item = &'a Number>) -> Expr<Sort> {
        Expr::form(self.name, arguments.into_iter().map(Expr::tree))
    }

    /// The value of a function that has no parameters.
    pub fn constant(self) -> Expr<Sort> {
        Expr::new(Tree::word(self.name))
    }
}

impl<Sort> Expr<Sort> {
    pub(super) fn new(tree: Tree) -> Self {
        let sort = PhantomData;
        Self { tree, sort }
    }

    fn form(head: &'static str, rest: impl IntoIterator<Item = Tree>) -> Self {
        Self::new(Tree::form(head, rest))
    }

    pub(super) fn tree(&self) -> Tree {
        self.tree.clone()
    }

    /// This term, where each variable stands for its number. No number sees another's variable.
    pub fn with(&self, bindings: impl IntoIterator<Item = (Variable, Number)>) -> Self {
        let bindings = bindings
            .into_iter()
            .map(|(variable, number)| Tree::list([variable.into(), number.tree]));
        Self::form("let", [Tree::list(bindings), self.tree()])
    }

    /// This term, once the values of `variables` have been put in ascending order.
    pub fn with_sorted(self, variables: &[Variable]) -> Self {
        let insertion_sort = (1..variables.len()).flat_map(|end| (0..end).rev());
        // The last exchange is the innermost, so it is wrapped around the term first.
        insertion_sort.rev().fold(self, |inner, place| {
            let left = variables[place];
            let right = variables[place + 1];
            let pair = [left, right].map(Number::from);
            inner.with([(left, LEAST.of(&pair)), (right, MOST.of(&pair))])
        })
    }

    /// Whether `variable` occurs in it, free or bound.
    pub fn mentions(&self, variable: Variable) -> bool {
        self.tree.contains(Atom::Variable(variable))
    }

    /// The bytes that it takes as text.
    pub fn printed_size(&self) -> usize {
        self.tree.printed_size()
    }
}

impl From<Variable> for Number {
    fn from(variable: Variable) -> Self {
        Self::new(variable.into())
    }
}

impl Number {
    pub fn plus(&self, other: &Self) -> Self {
        PLUS.of([self, other])
    }

    pub fn minus(&self, other: &Self) -> Self {
        MINUS.of([self, other])
    }

    pub fn times(&self, other: &Self) -> Self {
        TIMES.of([self, other])
    }

    /// Only for bit-vectors.
    pub fn xor(&self, other: &Self) -> Self {
        BIT_XOR.of([self, other])
    }

    pub fn equals(&self, other: &Self) -> Truth {
        Truth::form("=", [self.tree(), other.tree()])
    }

    pub fn below(&self, other: &Self) -> Truth {
        BELOW.of([self, other])
    }

    pub fn at_least(&self, other: &Self) -> Truth {
        self.below(other).not()
    }

    pub fn at_most(&self, other: &Self) -> Truth {
        other.at_least(self)
    }

    /// That the bit at `place` is set. Only for bit-vectors.
    pub(super) fn has_bit(&self, place: u32) -> Truth {
        let place = Tree::numeral(place);
        let extract = Tree::form("_", [Tree::word("extract"), place.clone(), place]);
        Truth::form("=", [Tree::list([extract, self.tree()]), Tree::word("#b1")])
    }
}

impl From<bool> for Truth {
    fn from(truth: bool) -> Self {
        Self::new(Tree::word(if truth { "true" } else { "false" }))
    }
}

impl Truth {
    /// That every item holds. If each is plainly true, then so is this.
    pub fn all(items: impl IntoIterator<Item = Self>) -> Self {
        let items = items.into_iter().filter(|item| !item.is_plainly_true());
        let mut items = items.peekable();
        match items.peek() {
            None => true.into(),
            Some(_) => Self::joined("and", true, items),
        }
    }

    /// That some item holds.
    pub fn any(items: impl IntoIterator<Item = Self>) -> Self {
        Self::joined("or", false, items)
    }

    /// The neutral operand comes first, since SMT-LIB's connectives need more than one.
    fn joined(
        connective: &'static str,
        neutral: bool,
        items: impl IntoIterator<Item = Self>,
    ) -> Self {
        let operands = iter::once(neutral.into()).chain(items);
        Self::form(connective, operands.map(|operand| operand.tree))
    }

    pub fn not(&self) -> Self {
        Self::form("not", [self.tree()])
    }

    pub fn and(&self, other: &Self) -> Self {
        Self::form("and", [self.tree(), other.tree()])
    }

    pub fn or(&self, other: &Self) -> Self {
        Self::form("or", [self.tree(), other.tree()])
    }

    pub fn implies(&self, other: &Self) -> Self {
        Self::form("=>", [self.tree(), other.tree()])
    }

    /// `chosen` where this holds, and `otherwise` elsewhere.
    pub fn select<Sort>(&self, chosen: &Expr<Sort>, otherwise: &Expr<Sort>) -> Expr<Sort> {
        Expr::form("ite", [self.tree(), chosen.tree(), otherwise.tree()])
    }

    /// That this holds for all values of `variables`, a list of names with their sorts.
    pub(super) fn for_all(&self, variables: Tree) -> Self {
        Self::form(FORALL, [variables, self.tree()])
    }

    /// Whether it is the constant `true` itself.
    pub fn is_plainly_true(&self) -> bool {
        *self == Self::from(true)
    }

    pub(super) fn has_quantifier(&self) -> bool {
        self.tree.contains(Atom::Word(FORALL))
    }
}
