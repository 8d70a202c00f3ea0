//! Sets whose members are just the solutions of some linear equations, and perhaps quadratic ones.
//!
//! Write each member as the values of some monomials. The equations that all members meet are the
//! null space of that matrix.

use std::ops::RangeInclusive;

use grundy_core::{Context, Result};
use grundy_lang::syntax::{Comparison, Node};
use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use num_integer::Integer;

use super::amend::propose_amended;
use super::condition::{Condition, Test};
use super::data::Data;
use super::forms::{Form, Monomial, Multiple, compared, square};
use super::search::Search;

/// How many of the first members may be exceptions. Each number is a try.
const OPENINGS: [usize; 6] = [0, 1, 2, 4, 8, 16];
/// The members that equations are derived from. More would hardly refute another one.
const MOST_MEMBERS: usize = 400;
/// Some equation holds of any few members, but its coefficients are seldom smaller than this.
const LARGEST_COEFFICIENT: i64 = 100;
/// The forms and the moduli of a condition that the equations may need beside them.
const MOST_FORMS: usize = 40;
const MODULI: RangeInclusive<i64> = 2..=12;
/// So few solutions that are not members are better listed.
const FEW_STRAYS: usize = 2;

pub(super) fn guess(search: &mut Search) -> Result<()> {
    let data = search.data;
    let members = data.members().collect_vec();
    let forms = Form::lightest(data.inputs.len(), MOST_FORMS);
    let mut tried = Vec::new();
    for opening in OPENINGS
        .into_iter()
        .filter(|opening| 2 * opening < members.len())
    {
        let later = &members[opening..];
        let spread = later.iter().step_by(later.len().div_ceil(MOST_MEMBERS));
        let sample = Members {
            data,
            rows: spread.copied().collect(),
            context: search.context,
        };
        let linear = sample.linear_equations()?;
        let all = [linear.clone(), sample.quadratic_equations()?].concat();
        for equations in [linear, all] {
            if equations.is_empty() || tried.contains(&equations) {
                continue;
            }
            let solves = |row: &[i64]| equations.iter().all(|one| one.holds(data, row));
            let strays = data
                .examples()
                .filter(|&(row, target)| target == 0 && solves(row));
            let further = sample.further_condition(&forms, strays.map(|(row, _)| row).collect());
            let parts = equations.iter().map(|equation| equation.tree(data));
            let formula = Node::and(parts.chain(further.map(|one| one.tree(&data.inputs))));
            let has = |row: &[i64]| solves(row) && further.is_none_or(|one| one.holds(data, row));
            if propose_amended(search, formula, |row| Some(has(row).into()))? {
                return Ok(());
            }
            tried.push(equations);
        }
    }
    Ok(())
}

struct Members<'a> {
    data: &'a Data,
    rows: Vec<&'a [i64]>,
    context: &'a Context,
}

impl Members<'_> {
    fn linear_equations(&self) -> Result<Vec<Equation>> {
        let inputs = (0..self.data.inputs.len()).map(Monomial::Input);
        self.equations(&inputs.collect_vec())
    }

    /// A congruence or a sign that the members share, if it rules out most of `strays`.
    fn further_condition<'f>(
        &self,
        forms: &'f [Form],
        strays: Vec<&[i64]>,
    ) -> Option<Condition<'f>> {
        let data = self.data;
        let tests = |form: &'f Form| {
            let congruences = MODULI.map(|modulus| Test {
                modulus: Some(modulus),
                comparison: Comparison::Equal,
                constant: form.value(data, self.rows[0]).rem_euclid(modulus),
            });
            let signs =
                [Comparison::GreaterOrEqual, Comparison::LessOrEqual].map(|comparison| Test {
                    modulus: None,
                    comparison,
                    constant: 0,
                });
            signs
                .into_iter()
                .chain(congruences)
                .map(move |test| Condition { form, test })
        };
        let is_shared = |one: &Condition| self.rows.iter().all(|row| one.holds(data, row));
        let left = |one: &Condition| strays.iter().filter(|row| one.holds(data, row)).count();
        let best = forms
            .iter()
            .flat_map(tests)
            .filter(is_shared)
            .min_by_key(left)?;
        (strays.len() > FEW_STRAYS && 2 * left(&best) < strays.len()).then_some(best)
    }

    /// Those among the inputs that no linear equation gives from the earlier ones.
    fn quadratic_equations(&self) -> Result<Vec<Equation>> {
        let mut free = Vec::new();
        let mut linear = Vec::new();
        for input in 0..self.data.inputs.len() {
            linear.push(Monomial::Input(input));
            if self.null_space(&linear)?.is_empty() {
                free.push(input);
            } else {
                linear.pop();
            }
        }
        let pairs = free.iter().combinations_with_replacement(2);
        let products = pairs.map(|pair| Monomial::Product(*pair[0], *pair[1]));
        self.equations(&products.chain(linear).collect_vec())
    }

    /// A short basis of the equations in these monomials. It is empty unless all are short.
    fn equations(&self, monomials: &[Monomial]) -> Result<Vec<Equation>> {
        let narrow = |vector: Vec<BigInt>| {
            vector
                .iter()
                .map(|one| i32::try_from(one).ok().map(i64::from))
                .collect()
        };
        let basis: Option<Vec<Vec<i64>>> = self
            .null_space(monomials)?
            .into_iter()
            .map(narrow)
            .collect();
        let mut basis = basis.unwrap_or_default();
        shorten(&mut basis);
        if basis
            .iter()
            .flatten()
            .any(|one| one.abs() > LARGEST_COEFFICIENT)
        {
            return Ok(Vec::new());
        }
        let equation = |vector: &Vec<i64>| Equation {
            form: Form::new(vector, monomials.iter().copied()),
            constant: -vector[monomials.len()],
        };
        Ok(basis.iter().map(equation).collect())
    }

    /// Each vector has a coefficient for each of `monomials`, and then one for the number 1.
    fn null_space(&self, monomials: &[Monomial]) -> Result<Vec<Vec<BigInt>>> {
        let width = monomials.len() + 1;
        let unit = |place| {
            (0..width)
                .map(|other| i64::from(other == place).into())
                .collect()
        };
        let mut basis: Vec<Vec<BigInt>> = (0..width).map(unit).collect();
        for row in &self.rows {
            self.context.spend((basis.len() * width) as u64)?;
            let values = monomials
                .iter()
                .map(|monomial| monomial.value(self.data, row));
            let values = values.chain([1]).collect_vec();
            let miss = |vector: &Vec<BigInt>| -> BigInt {
                vector
                    .iter()
                    .zip(&values)
                    .map(|(one, value)| one * value)
                    .sum()
            };
            let mut misses = basis.iter().map(miss).collect_vec();
            // One vector that misses is used up in making the others hold.
            let Some(place) = misses.iter().rposition(|miss| *miss != BigInt::ZERO) else {
                continue;
            };
            let pivot = basis.remove(place);
            let pivot_miss = misses.remove(place);
            for (vector, miss) in basis.iter_mut().zip(misses) {
                *vector = combined(vector, &pivot_miss, &pivot, &miss);
            }
        }
        Ok(basis)
    }
}

/// `factor·vector - other_factor·other` in lowest terms, and with a positive first number.
fn combined<T: Integer + Clone>(vector: &[T], factor: &T, other: &[T], other_factor: &T) -> Vec<T> {
    let difference = |(own, theirs): (&T, &T)| {
        own.clone() * factor.clone() - theirs.clone() * other_factor.clone()
    };
    let sum = vector.iter().zip(other).map(difference).collect_vec();
    let mut divisor = sum.iter().fold(T::zero(), |shared, one| shared.gcd(one));
    if sum.iter().find(|one| !one.is_zero()) < Some(&T::zero()) {
        divisor = T::zero() - divisor;
    }
    sum.into_iter().map(|one| one / divisor.clone()).collect()
}

/// Cancels a coefficient of one vector against another's, as long as that makes one shorter.
fn shorten(basis: &mut [Vec<i64>]) {
    // Of two equally long ones, people write the one whose inputs lie closer together.
    let length = |vector: &[i64]| {
        let squares: i128 = vector.iter().map(|&one| i128::from(one).pow(2)).sum();
        let first = vector.iter().position(|&one| one != 0);
        let last = vector.iter().rposition(|&one| one != 0);
        (squares, last.zip(first).map(|(last, first)| last - first))
    };
    let width = basis.first().map_or(0, Vec::len);
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for (own, other, place) in iproduct!(0..basis.len(), 0..basis.len(), 0..width) {
            let [factor, other_factor] = [basis[other][place], basis[own][place]];
            if own != other && factor != 0 && other_factor != 0 {
                let candidate = combined(&basis[own], &factor, &basis[other], &other_factor);
                if length(&candidate) < length(&basis[own]) {
                    basis[own] = candidate;
                    has_changed = true;
                }
            }
        }
    }
    basis.sort_by(|first, second| second.cmp(first));
}

#[derive(Clone, PartialEq, Eq)]
struct Equation {
    form: Form,
    constant: i64,
}

impl Equation {
    fn holds(&self, data: &Data, row: &[i64]) -> bool {
        self.form.value(data, row) == self.constant
    }

    /// Its quadratic terms are written as one square, if they are that.
    fn tree(&self, data: &Data) -> Node {
        let is_product = |term: &Multiple<Monomial>| term.of.is_product();
        let (quadratic, linear): (Vec<_>, _) =
            self.form.terms.iter().copied().partition(is_product);
        let terms = match square_root(&quadratic, data.inputs.len()) {
            Some(root) => {
                let mut terms = Form { terms: linear }.written(&data.inputs);
                let of = square(root.of.tree(&data.inputs));
                let coefficient = root.coefficient;
                terms.insert(0, Multiple { coefficient, of });
                terms
            }
            None => self.form.written(&data.inputs),
        };
        compared(terms, Comparison::Equal, self.constant)
    }
}

/// The linear form whose square has `products` as a multiple, if there is one.
fn square_root(products: &[Multiple<Monomial>], inputs: usize) -> Option<Multiple<Form>> {
    let coefficient = |first: usize, second: usize| {
        let wanted = Monomial::Product(first.min(second), first.max(second));
        let term = products.iter().find(|term| term.of == wanted);
        term.map_or(0, |term| term.coefficient)
    };
    // Twice the symmetric matrix of the products. Each row is a multiple of the root.
    let entry = |row, column| coefficient(row, column) * if row == column { 2 } else { 1 };
    let last = (0..inputs).rfind(|&input| entry(input, input) != 0)?;
    let row = (0..inputs).map(|column| entry(last, column)).collect_vec();
    let divisor = row.iter().fold(0, |shared, one| one.gcd(&shared)) * row[last].signum();
    let root = row.iter().map(|one| one / divisor).collect_vec();
    let factor = coefficient(last, last) / root[last].pow(2);
    let agrees = |(row, column)| entry(row, column) == 2 * factor * root[row] * root[column];
    iproduct!(0..inputs, 0..inputs)
        .all(agrees)
        .then(|| Multiple {
            coefficient: factor,
            of: Form::linear(&root),
        })
}
