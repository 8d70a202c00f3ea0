//! The directions in which a family's options stay nearly the same.
//!
//! A *direction* is a step of the position, with a step of the choices that leaves the same option.
//! The best of them also keep most constraints as they are, so they are sought where as many
//! constraints as possible are level.

use grundy_lang::syntax::Operator;
use grundy_lang::term::{Shared, Term};
use num_integer::Integer;

use super::options::Family;
use crate::algebra::Linear;

/// The most subspaces that are looked into.
const MOST_VISITS: usize = 200;
/// No step is longer than this, before it is scaled. That also keeps the arithmetic from overflow.
const LONGEST_STEP: i64 = 1 << 10;
/// The longest period of remainders that a direction is scaled to.
const LONGEST_PERIOD: i64 = 64;

/// A number for each variable.
type Vector = Vec<i64>;

/// What a direction must leave as it is.
struct Invariants {
    /// It is orthogonal to each of these.
    normals: Vec<Vector>,
    /// Any step that is a multiple of this keeps all remainders. None if it is too long.
    period: Option<i64>,
    variables: usize,
}

impl Invariants {
    fn slopes(&self, linear: &Linear) -> Vector {
        (0..self.variables)
            .map(|place| linear.coefficient(place))
            .collect()
    }

    fn keep(&mut self, linear: &Linear) {
        self.normals.push(self.slopes(linear));
        linear.atoms().for_each(|atom| self.keep_atom(atom));
    }

    fn keep_atom(&mut self, atom: &Term) {
        if modulus(atom).is_none() {
            for child in atom.children() {
                self.keep(&Linear::of(child));
            }
        }
    }

    fn note_periods(&mut self, term: &Term) {
        if let Some(modulus) = modulus(term) {
            let period = self.period.map(|period| period.lcm(&modulus));
            self.period = period.filter(|&period| period <= LONGEST_PERIOD);
        }
        term.children()
            .iter()
            .for_each(|one| self.note_periods(one));
    }
}

fn modulus(term: &Term) -> Option<i64> {
    match term {
        Term::Binary(Operator::Remainder, _, divisor) => divisor
            .as_int()
            .filter(|one| (1..=LONGEST_PERIOD).contains(one)),
        _ => None,
    }
}

impl Family {
    /// The atoms and filters that read a choice. A direction must not change any.
    pub(super) fn opaque_terms(&self) -> impl Iterator<Item = &Shared> {
        let atoms = self.conditions.constraints.iter().flat_map(Linear::atoms);
        let all = atoms.chain(&self.conditions.filters);
        all.filter(|term| term.uses(self.width))
    }

    /// Likely directions, each in one of its two senses, and the shortest first.
    pub fn directions(&self) -> Vec<Vector> {
        let variables = self.width + self.choices;
        let mut invariants = Invariants {
            normals: Vec::new(),
            period: Some(1),
            variables,
        };
        self.leaves.iter().for_each(|leaf| invariants.keep(leaf));
        self.opaque_terms()
            .for_each(|term| invariants.keep_atom(term));
        for term in self
            .conditions
            .terms()
            .chain(self.leaves.iter().map(Linear::term))
        {
            invariants.note_periods(&term);
        }

        let unit = |place: usize| (0..variables).map(|own| i64::from(own == place)).collect();
        let mut basis: Vec<Vector> = (0..variables).map(unit).collect();
        for normal in &invariants.normals {
            basis = orthogonal_part(&basis, normal);
        }
        let constraints = self.conditions.constraints.iter();
        let levels = constraints.map(|one| invariants.slopes(one));
        // Lines that keep the difference of two piles never cross where those are equal.
        let difference = |cell: usize| &Linear::variable(cell) - &Linear::variable(cell - 1);
        let differences = (1..self.width).map(|cell| invariants.slopes(&difference(cell)));
        let normals: Vec<Vector> = (0..self.width)
            .map(unit)
            .chain(levels)
            .chain(differences)
            .collect();
        let mut found = Vec::new();
        let mut visits_left = MOST_VISITS;
        find_lines(&basis, &normals, &mut visits_left, &mut found);

        found.retain(|step| step[..self.width].iter().any(|&cell| cell != 0));
        if let Some(period @ 2..) = invariants.period {
            let scaled = |step: &Vector| step.iter().map(|one| one * period).collect();
            found.extend(found.iter().map(scaled).collect::<Vec<_>>());
        }
        let length = |step: &Vector| step[..self.width].iter().map(|one| one.abs()).sum::<i64>();
        found.sort_by(|a, b| length(a).cmp(&length(b)).then(b.cmp(a)));
        found.dedup();
        found
    }
}

/// Adds each line in the span of `basis` that is orthogonal to enough of `normals`.
fn find_lines(basis: &[Vector], normals: &[Vector], visits: &mut usize, found: &mut Vec<Vector>) {
    if let [line] = basis {
        let sign = line
            .iter()
            .find(|&&one| one != 0)
            .map_or(1, |one| one.signum());
        found.push(line.iter().map(|one| one * sign).collect());
        return;
    }
    for (place, normal) in normals.iter().enumerate() {
        let narrower = orthogonal_part(basis, normal);
        if narrower.len() < basis.len() && *visits > 0 {
            *visits -= 1;
            find_lines(&narrower, &normals[place + 1..], visits, found);
        }
    }
}

/// A basis of the vectors in the span of `basis` that are orthogonal to `normal`. Any that would
/// be too long are left out.
fn orthogonal_part(basis: &[Vector], normal: &[i64]) -> Vec<Vector> {
    let height = |vector: &Vector| -> i128 {
        let pairs = vector.iter().zip(normal);
        pairs.map(|(&a, &b)| i128::from(a) * i128::from(b)).sum()
    };
    let Some(pivot) = basis.iter().rfind(|vector| height(vector) != 0) else {
        return basis.to_vec();
    };
    let level = |vector: &Vector| -> Option<Vector> {
        let (own, pivots) = (height(vector), height(pivot));
        let pairs = vector.iter().zip(pivot);
        let sum: Vec<i128> = pairs
            .map(|(&a, &b)| i128::from(a) * pivots - i128::from(b) * own)
            .collect();
        let shared = sum.iter().fold(0, |gcd, one| one.gcd(&gcd));
        let reduced = sum
            .iter()
            .map(|one| i64::try_from(one.checked_div(shared)?).ok());
        reduced
            .map(|one| one.filter(|one| one.unsigned_abs() <= LONGEST_STEP as u64))
            .collect()
    };
    // The pivot itself levels to the zero vector, which is left out.
    basis.iter().filter_map(level).collect()
}
