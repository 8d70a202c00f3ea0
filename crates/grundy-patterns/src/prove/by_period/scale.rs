//! How far out a claim settles down, and how long it takes to repeat.
//!
//! These are only guesses at where to look. A wrong one can lose a proof, but not make one.

use grundy_lang::syntax::Operator;
use grundy_lang::term::Term;
use num_integer::Integer;

/// Multiples stop here, so that they cannot overflow. This is far more than can be used.
const MOST_MULTIPLE: i128 = 1 << 50;
/// The same for the length of a shift.
const MOST_SHIFT: i64 = 40;

/// The sizes that matter to a term.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The largest size of any of its constants.
    pub largest: i128,
    /// A common multiple of its divisors.
    pub multiple: i128,
}

impl Scale {
    pub fn of(term: &Term) -> Self {
        let mut largest = match term {
            Term::Int(number) => i128::from(*number).abs(),
            _ => 0,
        };
        let mut multiple: i128 = 1;
        for child in term.children() {
            let inner = Self::of(child);
            largest = largest.max(inner.largest);
            multiple = multiple.lcm(&inner.multiple).min(MOST_MULTIPLE);
        }
        // The divisors of nested divisions multiply.
        let multiple = multiple.saturating_mul(divisor(term)).min(MOST_MULTIPLE);
        Self { largest, multiple }
    }
}

/// The constant that the outermost operation of `term` divides by, or else 1.
fn divisor(term: &Term) -> i128 {
    let Term::Binary(operator, _, right) = term else {
        return 1;
    };
    match (operator, &**right) {
        (Operator::Divide | Operator::Remainder, &Term::Int(by @ 1..)) => by.into(),
        (Operator::ShiftRight, &Term::Int(by @ 1..)) => 1 << by.min(MOST_SHIFT),
        (Operator::And, &Term::Int(mask @ 1..)) => i128::from(mask) + 1,
        _ => 1,
    }
}
