//! Linear recurrences with constant coefficients, which counts of positions often obey.
//!
//! Berlekamp and Massey's method finds the shortest recurrence modulo a large prime. If its
//! coefficients come out small, they are most likely the true ones.

use grundy_core::Result;
use grundy_lang::syntax::{Builtin, Node};

use super::data::Data;
use super::search::Search;
use super::shorthand::{integers, shifted};

/// The product of two residues of this prime fits in 128 bits.
const PRIME: i128 = (1 << 61) - 1;
/// A coefficient that is an arbitrary residue is below this only once in a million times.
const COEFFICIENT_BOUND: i128 = 1 << 40;
/// The method takes quadratic time, and these are enough for any recurrence that can be read.
const MOST_TERMS: usize = 400;

pub(super) fn guess(search: &mut Search) -> Result<()> {
    if let Some(formula) = formula(search.data) {
        search.propose(formula)?;
    }
    Ok(())
}

/// `recurrence(coefficients, first terms, n)`
fn formula(data: &Data) -> Option<Node> {
    let sequence = data.as_sequence()?;
    let terms = &data.exact_targets[..data.exact_targets.len().min(MOST_TERMS)];
    let coefficients = shortest_recurrence(terms);
    let order = coefficients.len();
    let is_determined = order > 0 && 2 * order <= terms.len();
    let is_small = |coefficient: &i128| coefficient.abs() < COEFFICIENT_BOUND;
    if !is_determined || !coefficients.iter().all(is_small) {
        return None;
    }
    let arguments = [
        integers(coefficients),
        integers(terms[..order].iter().copied()),
        shifted(sequence.index.clone(), -sequence.first),
    ];
    Some(Node::call(Builtin::Recurrence, arguments))
}

/// The fewest c₁, c₂, … for which each term is c₁ times the one before it, plus c₂ times the one
/// before that, and so on, modulo the prime.
fn shortest_recurrence(terms: &[i128]) -> Vec<i128> {
    // A polynomial is a list of weights that make the latest terms add up to 0.
    let mut polynomial = vec![1];
    let mut order = 0;
    // The polynomial from before the order last grew, by how much it missed, and how long ago.
    let mut earlier = vec![1];
    let mut earlier_miss = 1;
    let mut age = 1;
    for n in 0..terms.len() {
        let miss = weighted_sum(&polynomial, &terms[..=n]);
        if miss != 0 {
            let before = polynomial.clone();
            let scale = miss * inverse(earlier_miss) % PRIME;
            polynomial.resize(polynomial.len().max(earlier.len() + age), 0);
            for (weight, correction) in polynomial[age..].iter_mut().zip(&earlier) {
                *weight = (*weight - scale * correction).rem_euclid(PRIME);
            }
            if 2 * order <= n {
                order = n + 1 - order;
                earlier = before;
                earlier_miss = miss;
                age = 0;
            }
        }
        age += 1;
    }
    polynomial.resize(order + 1, 0);
    let coefficient = |&weight: &i128| -nearest_to_zero(weight);
    polynomial[1..].iter().map(coefficient).collect()
}

/// The first weight goes with the last term.
fn weighted_sum(weights: &[i128], terms: &[i128]) -> i128 {
    let pairs = weights.iter().zip(terms.iter().rev());
    pairs.fold(0, |sum, (weight, term)| {
        (sum + weight * term.rem_euclid(PRIME)) % PRIME
    })
}

/// By Fermat's little theorem, the inverse is the power `PRIME - 2`.
fn inverse(residue: i128) -> i128 {
    let mut product = 1;
    let mut square = residue;
    let mut exponent = PRIME - 2;
    while exponent > 0 {
        if exponent % 2 == 1 {
            product = product * square % PRIME;
        }
        square = square * square % PRIME;
        exponent /= 2;
    }
    product
}

/// The number of least magnitude that has this residue.
fn nearest_to_zero(residue: i128) -> i128 {
    if residue > PRIME / 2 {
        residue - PRIME
    } else {
        residue
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_sequences_get_their_recurrences() {
        assert_eq!(shortest_recurrence(&[0, 1, 1, 2, 3, 5, 8, 13]), [1, 1]);
        assert_eq!(shortest_recurrence(&[0, 1, 4, 9, 16, 25, 36]), [3, -3, 1]);
        assert_eq!(shortest_recurrence(&[1, -2, 4, -8]), [-2]);
        assert!(shortest_recurrence(&[0, 0, 0]).is_empty());
    }
}
