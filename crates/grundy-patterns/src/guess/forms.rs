//! Forms: sums of small multiples of the inputs, which conditions compare with a constant.

use grundy_lang::syntax::{Builtin, Comparison, Node, Operator};
use itertools::Itertools;
use num_integer::Integer;

use super::data::Data;
use super::pile_function::PileFunction;
use super::shorthand::{shifted, sum, times};

/// No linear form has a greater [weight](Form::weight). That allows 5x + 2y.
const GREATEST_WEIGHT: i64 = 29;

/// What a form has multiples of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Monomial {
    Input(usize),
    Product(usize, usize),
    /// The nim-sum of three inputs.
    Xor([usize; 3]),
    /// How often 2 divides the difference of two inputs. It is 0 if they are equal.
    TwosInGap([usize; 2]),
    OfPiles(PileFunction),
}

impl Monomial {
    /// The inputs must be [small](Data::has_several_small_inputs).
    pub fn value(self, data: &Data, row: &[i64]) -> i64 {
        match self {
            Self::Input(input) => row[input],
            Self::Product(first, second) => row[first] * row[second],
            Self::Xor(inputs) => inputs.iter().fold(0, |sum, &input| sum ^ row[input]),
            Self::TwosInGap([a, b]) => (row[a] - row[b]).abs().max(1).trailing_zeros().into(),
            Self::OfPiles(function) => data.of_piles(function, row).unwrap_or(0),
        }
    }

    /// What it adds to the weight of a form, beside its coefficient.
    fn rarity(self) -> i64 {
        match self {
            Self::Xor(_) | Self::TwosInGap(_) => 4,
            Self::OfPiles(PileFunction::Xor | PileFunction::CountOfMax) => 2,
            _ => 0,
        }
    }

    pub fn is_product(self) -> bool {
        matches!(self, Self::Product(..))
    }

    fn tree(self, names: &[Node]) -> Node {
        match self {
            Self::Input(input) => names[input].clone(),
            Self::Product(first, second) if first == second => square(names[first].clone()),
            Self::Product(first, second) => Node::binary(
                Operator::Multiply,
                names[first].clone(),
                names[second].clone(),
            ),
            Self::Xor(inputs) => Node::call(Builtin::Xor, inputs.map(|input| names[input].clone())),
            Self::TwosInGap([a, b]) => {
                let difference =
                    Node::binary(Operator::Subtract, names[a].clone(), names[b].clone());
                let gap = Node::call(Builtin::Abs, [difference]);
                Node::call(
                    Builtin::V2,
                    [Node::call(Builtin::Max, [gap, Node::integer(1)])],
                )
            }
            Self::OfPiles(function) => function.tree(),
        }
    }
}

pub(super) fn square(base: Node) -> Node {
    Node::binary(Operator::Power, base, Node::integer(2))
}

/// A sum of multiples of monomials.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Form {
    /// No coefficient is 0.
    pub terms: Vec<Multiple<Monomial>>,
}

/// One term of a sum.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Multiple<T> {
    pub coefficient: i64,
    pub of: T,
}

impl Form {
    pub fn new(coefficients: &[i64], monomials: impl IntoIterator<Item = Monomial>) -> Self {
        let terms = coefficients.iter().zip(monomials);
        let terms = terms.map(|(&coefficient, of)| Multiple { coefficient, of });
        Self {
            terms: terms.filter(|term| term.coefficient != 0).collect(),
        }
    }

    /// With a coefficient for each input.
    pub fn linear(coefficients: &[i64]) -> Self {
        Self::new(coefficients, (0..).map(Monomial::Input))
    }

    /// The lightest linear forms, without multiples of one another. There are at most `most`.
    pub fn lightest(inputs: usize, most: usize) -> Vec<Self> {
        let mut forms = Vec::new();
        for weight in 1..=GREATEST_WEIGHT {
            let mut vectors = vectors_of_weight(inputs, weight);
            vectors.retain(|vector| is_primitive(vector));
            vectors.sort_by_key(|vector| vector.iter().map(|one| one.abs()).max());
            forms.extend(vectors.iter().map(|vector| Self::linear(vector)));
            if forms.len() >= most {
                break;
            }
        }
        forms.truncate(most);
        forms
    }

    /// Mostly the sum of the squares of its coefficients. It is low for the forms that people write.
    pub fn weight(&self) -> i64 {
        self.terms
            .iter()
            .map(|term| term.coefficient.pow(2) + term.of.rarity())
            .sum()
    }

    /// Whether it has a product of inputs.
    pub fn is_quadratic(&self) -> bool {
        self.terms.iter().any(|term| term.of.is_product())
    }

    pub fn value(&self, data: &Data, row: &[i64]) -> i64 {
        let terms = self.terms.iter();
        terms
            .map(|term| term.coefficient * term.of.value(data, row))
            .sum()
    }

    /// Its terms as formulas, where the inputs have these `names`.
    pub fn written(&self, names: &[Node]) -> Vec<Multiple<Node>> {
        let written = |term: &Multiple<Monomial>| Multiple {
            coefficient: term.coefficient,
            of: term.of.tree(names),
        };
        self.terms.iter().map(written).collect()
    }

    /// `a + b - 2*c`
    pub fn tree(&self, names: &[Node]) -> Node {
        let [added, taken] = sides(self.written(names));
        let subtract = |rest, term| Node::binary(Operator::Subtract, rest, term);
        let first = sum(added).unwrap_or_else(|| Node::integer(0));
        taken.into_iter().fold(first, subtract)
    }
}

/// Whether it has no common divisor, and its first number that is not 0 is positive.
fn is_primitive(vector: &[i64]) -> bool {
    let divisor = vector.iter().fold(0, |shared, one| one.gcd(&shared));
    divisor == 1 && vector.iter().find(|&&one| one != 0) > Some(&0)
}

/// The vectors whose squares add up to `weight`.
fn vectors_of_weight(length: usize, weight: i64) -> Vec<Vec<i64>> {
    if length == 0 {
        return if weight == 0 {
            vec![Vec::new()]
        } else {
            Vec::new()
        };
    }
    let largest = weight.isqrt();
    let with_first = |first: i64| {
        let rests = vectors_of_weight(length - 1, weight - first * first);
        rests
            .into_iter()
            .map(move |rest| [vec![first], rest].concat())
    };
    (-largest..=largest)
        .rev()
        .flat_map(with_first)
        .collect_vec()
}

/// The sum of `terms` compared with `constant`, as in `a + b == c + 1`, with nothing negative.
///
/// Some term must be positive.
pub(super) fn compared(terms: Vec<Multiple<Node>>, comparison: Comparison, constant: i64) -> Node {
    let [added, taken] = sides(terms);
    let left = sum(added).unwrap_or_else(|| Node::integer(0));
    let Some(right) = sum(taken) else {
        return Node::compare(comparison, left, Node::integer(constant));
    };
    match (comparison, constant) {
        (Comparison::LessOrEqual, -1) => Node::compare(Comparison::Less, left, right),
        (Comparison::GreaterOrEqual, 1) => Node::compare(Comparison::Greater, left, right),
        _ if constant < 0 => Node::compare(comparison, shifted(left, -constant), right),
        _ => Node::compare(comparison, left, shifted(right, constant)),
    }
}

/// The terms that are added, and those that are taken away.
fn sides(terms: Vec<Multiple<Node>>) -> [Vec<Node>; 2] {
    let mut sides = [Vec::new(), Vec::new()];
    for Multiple { coefficient, of } in terms {
        sides[usize::from(coefficient < 0)].push(times(coefficient.abs(), of));
    }
    sides
}
