//! The divisors of a number, by a sieve of prime factors.

use std::cell::RefCell;

use grundy_core::{Result, reject};

/// The largest number whose divisors are listed. Trial division takes milliseconds there.
pub const LARGEST_FOR_DIVISORS: i64 = 1_000_000_000_000;
/// The sieve stays below this, so that its factors fit 16 bits and it takes at most 32 MiB.
const LONGEST_SIEVE: u64 = 1 << 24;
/// A table asks for the same piles again and again, so each thread keeps this many lists.
const KEPT_LISTS: usize = 1 << 10;

#[derive(Default)]
struct Sieve {
    /// A prime factor of each number, or 0 if it is prime itself.
    factors: Vec<u16>,
}

impl Sieve {
    /// Some prime factor of a number from 2 up.
    fn prime_factor(&mut self, number: u64) -> u64 {
        if number >= LONGEST_SIEVE {
            if primal::is_prime(number) {
                return number;
            }
            let mut candidates = (2..number).filter(|&factor| number.is_multiple_of(factor));
            return candidates.next().unwrap_or(number);
        }
        if number as usize >= self.factors.len() {
            self.extend_to((number as usize + 1).next_power_of_two());
        }
        match self.factors[number as usize] {
            0 => number,
            factor => factor.into(),
        }
    }

    fn extend_to(&mut self, length: usize) {
        self.factors.resize(length, 0);
        for prime in 2..=length.isqrt() {
            if self.factors[prime] == 0 {
                let multiples = self.factors.iter_mut().skip(prime * prime).step_by(prime);
                multiples.for_each(|factor| *factor = prime as u16);
            }
        }
    }
}

#[derive(Clone, Default)]
struct List {
    number: u64,
    divisors: Vec<u64>,
}

impl List {
    fn remake(&mut self, number: u64, sieve: &mut Sieve) {
        self.number = number;
        self.divisors.clear();
        if number > 0 {
            self.divisors.push(1);
        }
        let mut rest = number;
        while rest > 1 {
            let prime = sieve.prime_factor(rest);
            let without_prime = self.divisors.len();
            while rest.is_multiple_of(prime) {
                rest /= prime;
                let with_one_less = self.divisors.len() - without_prime..self.divisors.len();
                for place in with_one_less {
                    self.divisors.push(self.divisors[place] * prime);
                }
            }
        }
    }
}

/// Runs `read` on the divisors of `number`, in a fixed order that need not ascend. 0 has none.
#[inline]
pub(crate) fn with_divisors<T>(number: i128, read: impl FnOnce(&[u64]) -> T) -> Result<T> {
    thread_local! {
        static SIEVE: RefCell<Sieve> = RefCell::default();
        static LISTS: RefCell<Vec<List>> = RefCell::new(vec![List::default(); KEPT_LISTS]);
    }
    if !(0..=LARGEST_FOR_DIVISORS.into()).contains(&number) {
        reject!("divisors takes a number from 0 to 10^12, not {number}");
    }
    let number = number as u64;
    Ok(LISTS.with_borrow_mut(|lists| {
        let list = &mut lists[number as usize % KEPT_LISTS];
        if list.number != number {
            SIEVE.with_borrow_mut(|sieve| list.remake(number, sieve));
        }
        read(&list.divisors)
    }))
}
