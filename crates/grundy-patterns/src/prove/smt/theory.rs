//! The two kinds of number that a problem can be about, and the arithmetic of each.
//!
//! The arithmetic is the claim language's, not SMT-LIB's: division rounds down,
//! and a remainder has the sign of its divisor.

use super::expr::{
    BELOW, Boolean, Expr, Function, LEAST, MINUS, MOST, Number, Numeric, PLUS, POPCOUNT, QUOTIENT,
    REMAINDER, TIMES, Truth, V2,
};
use super::integers::{ADD, DIV, GREATER, LESS, MOD, MULTIPLY, SUBTRACT};
use super::script::{Command, Script};
use super::tree::{Atom, Tree, Variable};

/// The parameters of each function of a prelude.
const OPERANDS: [Variable; 2] = [Variable::Letter('a'), Variable::Letter('b')];

/// What the numbers of a problem are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theory {
    /// All of the integers. They have no bit operations.
    Integers,
    /// Signed numbers of `width` bits. They wrap, so they must be wider than any term can get.
    BitVectors { width: u32 },
}

/// What a function can return.
pub(crate) trait Sort {
    const IS_NUMERIC: bool;
}

impl Sort for Numeric {
    const IS_NUMERIC: bool = true;
}

impl Sort for Boolean {
    const IS_NUMERIC: bool = false;
}

impl Theory {
    pub fn has_bits(self) -> bool {
        matches!(self, Self::BitVectors { .. })
    }

    pub fn number(self, number: impl Into<i128>) -> Number {
        let number = number.into();
        let value = number.unsigned_abs();
        let size = Number::new(Tree::Atom(match self {
            Self::Integers => Atom::Numeral(value),
            Self::BitVectors { width } => Atom::BitVector { value, width },
        }));
        // SMT-LIB has no negative literals.
        if number < 0 {
            self.number(0).minus(&size)
        } else {
            size
        }
    }

    pub fn sum<'a>(self, numbers: impl IntoIterator<Item = &'a Number>) -> Number {
        let add = |sum: Number, number| sum.plus(number);
        numbers.into_iter().fold(self.number(0), add)
    }

    pub(super) fn product(self, factors: impl IntoIterator<Item = Number>) -> Number {
        let multiply = |product: Number, factor| product.times(&factor);
        factors.into_iter().fold(self.number(1), multiply)
    }

    /// 1 where `truth` holds, and 0 elsewhere.
    pub(super) fn indicator(self, truth: &Truth) -> Number {
        truth.select(&self.number(1), &self.number(0))
    }

    /// That `truth` holds for all values of `variables`.
    pub fn for_all(self, variables: &[Variable], truth: Truth) -> Truth {
        match variables {
            [] => truth,
            _ => truth.for_all(self.parameters(variables)),
        }
    }

    /// Makes `variable` one of the unknowns of a problem.
    pub fn declare(self, variable: Variable) -> Command {
        let parts = [variable.into(), self.number_sort()];
        Command(Tree::form("declare-const", parts))
    }

    pub fn define<S: Sort>(
        self,
        function: Function<S>,
        parameters: &[Variable],
        body: &Expr<S>,
    ) -> Command {
        let name = Tree::word(function.name);
        let sort = if S::IS_NUMERIC {
            self.number_sort()
        } else {
            Tree::word("Bool")
        };
        let parts = [name, self.parameters(parameters), sort, body.tree()];
        Command(Tree::form("define-fun", parts))
    }

    fn number_sort(self) -> Tree {
        match self {
            Self::Integers => Tree::word("Int"),
            Self::BitVectors { width } => {
                Tree::form("_", [Tree::word("BitVec"), Tree::numeral(width)])
            }
        }
    }

    fn parameters(self, variables: &[Variable]) -> Tree {
        let with_sort = |&variable: &Variable| Tree::list([variable.into(), self.number_sort()]);
        Tree::list(variables.iter().map(with_sort))
    }

    /// The definitions that every problem starts with.
    pub fn prelude(self) -> Script {
        match self {
            Self::Integers => self.integer_prelude(),
            Self::BitVectors { width } => self.bit_vector_prelude(width),
        }
    }

    fn integer_prelude(self) -> Script {
        let operands = OPERANDS.map(Number::from);
        let [a, b] = &operands;
        let less = LESS.of([a, b]);

        // `div` and `mod` are right for a positive divisor. For another, both signs are changed.
        let positive = GREATER.of([b, &self.number(0)]);
        let negated = [SUBTRACT.of([a]), SUBTRACT.of([b])];
        let quotient = positive.select(&DIV.of([a, b]), &DIV.of(&negated));
        let remainder = positive.select(&MOD.of([a, b]), &SUBTRACT.of([&MOD.of(&negated)]));

        Script::from_iter([
            self.define(BELOW, &OPERANDS, &less),
            self.define(PLUS, &OPERANDS, &ADD.of([a, b])),
            self.define(MINUS, &OPERANDS, &SUBTRACT.of([a, b])),
            self.define(TIMES, &OPERANDS, &MULTIPLY.of([a, b])),
            self.define(QUOTIENT, &OPERANDS, &quotient),
            self.define(REMAINDER, &OPERANDS, &remainder),
            self.define(LEAST, &OPERANDS, &less.select(a, b)),
            self.define(MOST, &OPERANDS, &less.select(b, a)),
        ])
    }

    fn bit_vector_prelude(self, width: u32) -> Script {
        let add = Function::<Numeric>::named("bvadd");
        let subtract = Function::<Numeric>::named("bvsub");
        let multiply = Function::<Numeric>::named("bvmul");
        let divide = Function::<Numeric>::named("bvsdiv");

        let operands = OPERANDS.map(Number::from);
        let [a, b] = &operands;
        let less = Function::<Boolean>::named("bvslt").of([a, b]);

        // `bvsdiv` rounds toward zero, so the remainder is taken off first.
        let remainder = Function::<Numeric>::named("bvsmod").of([a, b]);
        let quotient = divide.of([&subtract.of([a, &remainder]), b]);

        let bit = |place| self.indicator(&a.has_bit(place));
        let bits: Vec<Number> = (0..width).map(bit).collect();
        let lowest_set_bit = (0..width).rev().fold(self.number(0), |higher, place| {
            a.has_bit(place).select(&self.number(place), &higher)
        });

        Script::from_iter([
            self.define(BELOW, &OPERANDS, &less),
            self.define(PLUS, &OPERANDS, &add.of([a, b])),
            self.define(MINUS, &OPERANDS, &subtract.of([a, b])),
            self.define(TIMES, &OPERANDS, &multiply.of([a, b])),
            self.define(REMAINDER, &OPERANDS, &remainder),
            self.define(QUOTIENT, &OPERANDS, &quotient),
            self.define(LEAST, &OPERANDS, &less.select(a, b)),
            self.define(MOST, &OPERANDS, &less.select(b, a)),
            // These two ignore `b`.
            self.define(POPCOUNT, &OPERANDS, &add.of(&bits)),
            self.define(V2, &OPERANDS, &lowest_set_bit),
        ])
    }
}
