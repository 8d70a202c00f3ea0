//! Functions of whole numbers, exact in 128 bits.

use grundy_core::{Error, Result, reject};
use num_integer::Integer;

/// The result of checked arithmetic, or else the error for an overflow.
#[inline]
pub(crate) fn exact(result: Option<i128>) -> Result<i128> {
    result.ok_or_else(|| Error::input("overflow: the result does not fit in 128 bits"))
}

pub(crate) fn gcd(left: i128, right: i128) -> Result<i128> {
    // Nearly all numbers fit 64 bits, where this is several times quicker.
    if let (Ok(left), Ok(right)) = (u64::try_from(left), u64::try_from(right)) {
        return Ok(left.gcd(&right).into());
    }
    let divisor = left.unsigned_abs().gcd(&right.unsigned_abs());
    exact(divisor.try_into().ok())
}

pub(crate) fn binomial(n: i128, k: i128) -> Result<i128> {
    if n < 0 || k < 0 {
        reject!("binomial({n}, {k}) has a negative argument");
    }
    if k > n {
        return Ok(0);
    }
    let mut product: i128 = 1;
    for place in 1..=k.min(n - k) {
        // Dividing first keeps each step no larger than the result.
        let shared = product.gcd(&place);
        let factor = (n - place + 1) / (place / shared);
        product = exact((product / shared).checked_mul(factor))?;
    }
    Ok(product)
}

pub(crate) fn fibonacci(n: i128) -> Result<i128> {
    let mut previous: i128 = 1;
    let mut current = 0;
    for _ in 0..n {
        let next = exact(previous.checked_add(current))?;
        previous = current;
        current = next;
    }
    Ok(current)
}

/// The Fibonacci numbers that make up `n` when the largest is always taken first. They ascend.
pub fn zeckendorf(n: i128) -> Result<Vec<i128>> {
    if n < 0 {
        reject!("zeckendorf({n}) has a negative argument");
    }
    let mut fibonacci: Vec<i128> = vec![1, 2];
    while let [.., earlier, last] = fibonacci[..]
        && let Some(next) = earlier.checked_add(last).filter(|&next| next <= n)
    {
        fibonacci.push(next);
    }
    let mut rest = n;
    let mut terms = Vec::new();
    for term in fibonacci.into_iter().rev() {
        if term <= rest {
            rest -= term;
            terms.push(term);
        }
    }
    terms.reverse();
    Ok(terms)
}

/// ⌊nφ⌋, which is (n + ⌊n√5⌋) // 2.
pub(crate) fn floor_phi(n: i128) -> Result<i128> {
    Ok((n + floor_sqrt(n, 5)?) >> 1)
}

/// ⌊n√d⌋
pub(crate) fn floor_sqrt(n: i128, d: i128) -> Result<i128> {
    let Ok(radicand) = u128::try_from(d) else {
        reject!("floor_sqrt({n}, {d}) has the root of a negative number");
    };
    let square = n.unsigned_abs().checked_pow(2);
    let product = square.and_then(|square| square.checked_mul(radicand));
    let root = exact(product.map(|product| product.isqrt() as i128))?;
    let is_exact = product == Some(root.unsigned_abs().pow(2));
    // Rounding a negative number down adds to its size.
    Ok(if n < 0 {
        -root - i128::from(!is_exact)
    } else {
        root
    })
}

/// Conway's product of nimbers.
pub(crate) fn nim_product(left: i128, right: i128) -> Result<i128> {
    if left < 0 || right < 0 {
        reject!("nim_product({left}, {right}) has a negative argument");
    }
    exact(nimber_product(left as u128, right as u128).try_into().ok())
}

/// Parts each factor at a Fermat power F = 2^(2^k). F times a smaller nimber is their ordinary
/// product, and F times F is F xor F/2 (Conway, On Numbers and Games, chapter 6).
fn nimber_product(left: u128, right: u128) -> u128 {
    if left < 2 || right < 2 {
        return left * right;
    }
    let half = (left.max(right).ilog2() + 1).next_power_of_two() / 2;
    let high = |number: u128| number >> half;
    let low = |number: u128| number & ((1 << half) - 1);
    let highs = nimber_product(high(left), high(right));
    let lows = nimber_product(low(left), low(right));
    let sums = nimber_product(high(left) ^ low(left), high(right) ^ low(right));
    ((sums ^ lows) << half) ^ lows ^ nimber_product(highs, 1 << (half - 1))
}

/// Term `index` of a linear recurrence that begins with `terms`.
///
/// The first of the `weights` belongs to the latest term.
pub(crate) fn recurrence(weights: &[i128], mut terms: Vec<i128>, index: i128) -> Result<i128> {
    if index < 0 || terms.len() < weights.len() {
        reject!("a recurrence needs a first term for each weight, and an index from 0");
    }
    while terms.len() as i128 <= index {
        let mut next: i128 = 0;
        for (weight, &term) in weights.iter().zip(terms.iter().rev()) {
            next = exact(next.checked_add(exact(weight.checked_mul(term))?))?;
        }
        terms.push(next);
    }
    Ok(terms[index as usize])
}
