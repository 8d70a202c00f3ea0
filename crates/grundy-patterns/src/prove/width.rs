//! Bit-vectors wrap, so they are made wider than any term can get. The bounds here are exact integers.

use grundy_lang::rules::{Program, Step};
use grundy_lang::syntax::{Builtin, Operator};
use grundy_lang::term::Term;
use itertools::Itertools;

use super::statement::Statement;

const MOST_BITS: u32 = 120;
/// One for the sign, and one for the step inside a division.
const SPARE_BITS: u32 = 2;
/// The obligations have small numbers of their own.
const LARGEST_OWN: u128 = 256;

/// The least power of two above `bound`. Every sum and product here stops at `u128::MAX`, which is too wide.
fn power_above(bound: u128) -> u128 {
    bound
        .saturating_add(1)
        .checked_next_power_of_two()
        .unwrap_or(u128::MAX)
}

fn power(base: u128, exponent: u128) -> u128 {
    base.saturating_pow(exponent.try_into().unwrap_or(u32::MAX))
}

/// A bound on the size of a term, given one for each variable. It also raises `largest` to a bound on all of its parts.
fn magnitude(term: &Term, variables: &[u128], largest: &mut u128) -> u128 {
    let parts = term
        .children()
        .iter()
        .map(|child| magnitude(child, variables, largest))
        .collect_vec();
    let most = parts.iter().copied().fold(1, u128::max);
    let own = match term {
        Term::Int(number) => number.unsigned_abs().into(),
        Term::Variable(place) => variables[*place],
        Term::Binary(Operator::Add | Operator::Subtract, ..) => parts[0].saturating_add(parts[1]),
        Term::Binary(Operator::Multiply, ..) => parts[0].saturating_mul(parts[1]),
        // A binomial is written as a falling product.
        Term::Binary(Operator::Power, ..) | Term::Call(Builtin::Binomial, ..) => {
            power(parts[0].saturating_add(parts[1]), parts[1])
        }
        Term::Binary(Operator::ShiftLeft, ..) => parts[0].saturating_mul(power(2, parts[1])),
        Term::Binary(Operator::And | Operator::Or | Operator::Xor, ..) => power_above(most),
        Term::Compare(..) | Term::All(_) | Term::Any(_) | Term::Call(Builtin::Bit, ..) => 1,
        Term::Pick(_, items) => items
            .iter()
            .map(|item| item.unsigned_abs().into())
            .fold(items.len() as u128, u128::max),
        Term::Call(Builtin::Fib, ..) => power(2, most),
        Term::Call(Builtin::FloorPhi, ..) => most.saturating_mul(2),
        Term::Binary(Operator::Divide | Operator::Remainder | Operator::ShiftRight, ..)
        | Term::If(..)
        | Term::Ranked(..)
        | Term::Call(..) => most,
    };
    *largest = own.max(*largest);
    own
}

/// A width in which no term overflows while the cells are below 2^bits. None if that is too wide to be of use.
pub(super) fn wide_enough(program: &Program, statement: &Statement, bits: u32) -> Option<u32> {
    let cells = vec![1 << bits; program.bounds.len()];
    let mut largest = cells.iter().sum::<u128>().max(LARGEST_OWN);
    for term in [&statement.formula, &statement.excused] {
        magnitude(term, &cells, &mut largest);
    }
    for template in &program.templates {
        let mut variables = cells.clone();
        for step in &template.steps {
            match step {
                Step::Choose { start, stop } => {
                    let ends = [start, stop].map(|end| magnitude(end, &variables, &mut largest));
                    variables.push(ends[0].max(ends[1]));
                }
                Step::Require(condition) => _ = magnitude(condition, &variables, &mut largest),
            }
        }
        for cell in &template.cells {
            magnitude(cell, &variables, &mut largest);
        }
    }
    Some(largest.ilog2() + 1 + SPARE_BITS).filter(|&width| width <= MOST_BITS)
}

#[cfg(test)]
mod tests {
    use grundy_lang::term::{self, Shared};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn any_term() -> impl Strategy<Value = Shared> {
        use Operator::{
            Add, And, Divide, Multiply, Or, Power, Remainder, ShiftLeft, ShiftRight, Subtract, Xor,
        };
        let near_a_power = (0..62, -1..=1i64, any::<bool>()).prop_map(|(power, off, negative)| {
            term::int(((1i64 << power) + off) * if negative { -1i64 } else { 1 })
        });
        let leaves = prop_oneof![
            Just(term::variable(0)),
            (-3..4i64).prop_map(term::int),
            near_a_power
        ];
        leaves.prop_recursive(5, 24, 2, |inner| {
            let operators = vec![Add, Subtract, Multiply, Divide, Remainder, Power, ShiftLeft, ShiftRight, And, Or, Or, Xor];
            let functions = vec![Builtin::Abs, Builtin::Bit, Builtin::Binomial, Builtin::Popcount, Builtin::V2];
            prop_oneof![
                4 => (prop::sample::select(operators), inner.clone(), inner.clone()).prop_map(|(operator, a, b)| Term::Binary(operator, a, b).into()),
                1 => (prop::sample::select(functions), inner.clone(), inner).prop_map(|(function, a, b)| Term::Call(function, a, b).into()),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

        #[test]
        fn no_value_passes_its_bound(term in any_term(), variable in -256..=256i64) {
            let bound = magnitude(&term, &[256], &mut 0);
            prop_assert!(term.value(&[variable]).is_none_or(|value| u128::from(value.unsigned_abs()) <= bound));
        }
    }

    #[test]
    fn a_bound_grows_with_each_carry_past_53_bits() {
        let mut ones = term::binary(Operator::Or, term::variable(0), term::int((1 << 56) - 1));
        for bits in 57..=62 {
            ones = term::binary(
                Operator::Or,
                term::binary(Operator::Add, ones.clone(), term::int(1)),
                ones,
            );
            assert_eq!(ones.value(&[0]), Some((1 << bits) - 1));
            assert!(magnitude(&ones, &[256], &mut 0) >= 1 << bits);
        }
    }
}
