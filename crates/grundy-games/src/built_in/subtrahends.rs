//! Subtraction sets: listed, named, or the values of a formula.

use std::fmt;
use std::sync::Arc;

use grundy_core::heap::{HeapRule, Subtrahends};
use grundy_core::{Context, Error, Result, reject, words};
use grundy_lang::syntax::Kind;
use grundy_lang::{Column, Formula, Scope};
use itertools::Itertools;

use crate::spelling::unwrapped;

/// Each set's name, and its k-th member.
const NAMED: &[(&str, &str)] = &[
    ("squares", "k**2"),
    ("cubes", "k**3"),
    ("triangular", "k*(k+1)//2"),
    ("fibonacci", "fib(k)"),
    ("factorials", "prod(1..k)"),
];

/// This many terms past the last one needed must also rise, and no more in a row may be equal.
const LOOKAHEAD: usize = 1000;
/// Looking ahead ends at a term this large, before a fast formula can overflow.
const VAST_TERM: i128 = 1 << 40;
/// The game's name lists each of them.
const MOST_IN_RANGES: u64 = 100_000;
const MOST_MEMBERS: usize = 100_000_000;

/// Reads a set such as `1,3,4` or `1..3,7`.
pub(crate) fn finite(text: &str) -> Result<Vec<u64>> {
    let mut set = Vec::new();
    for word in unwrapped(text)
        .split([',', ' '])
        .filter(|word| !word.is_empty())
    {
        let (low, high) =
            words::parse_span(word).map_err(|error| error.at("bad member of the set"))?;
        if high > low && set.len() as u64 + (high - low) >= MOST_IN_RANGES {
            let most = words::grouped(MOST_IN_RANGES);
            reject!("the ranges of a set may have {most} members; for more, write a rule file");
        }
        set.extend(low..=high);
    }
    if set.is_empty() || set.contains(&0) {
        reject!("`{text}` is not a set of positive numbers such as 1,3,4");
    }
    set.sort_unstable();
    set.dedup();
    Ok(set)
}

/// Reads what follows the colon in `subtraction:SET`.
pub(crate) fn parse(text: &str, context: &Context) -> Result<HeapRule> {
    let word = text.to_lowercase();
    // The `e` of `1e3` does not make it a formula.
    if !word.contains(|symbol: char| symbol.is_alphabetic() && symbol != 'e') {
        return finite(text).map(HeapRule::Subtraction);
    }
    if word == "primes" {
        return Ok(HeapRule::Infinite(Arc::new(Primes)));
    }
    let terms = match NAMED.iter().find(|(name, _)| *name == word) {
        Some((_, formula)) => Terms::new(word, formula)?,
        None if word.len() > 2 && word.chars().all(char::is_alphabetic) => {
            let names = NAMED.iter().map(|(name, _)| name).join(", ");
            reject!("there is no subtraction set `{text}`; the named ones are primes, {names}");
        }
        None => Terms::new(text.split_whitespace().join(" "), text)?,
    };
    // A formula that fails or falls at once is refused with the name.
    terms.up_to(0, context)?;
    Ok(HeapRule::Infinite(Arc::new(terms)))
}

#[derive(Debug)]
struct Primes;

impl Subtrahends for Primes {
    fn name(&self) -> String {
        "primes".to_owned()
    }

    fn up_to(&self, max: u64, context: &Context) -> Result<Vec<u64>> {
        if max > u32::MAX.into() {
            reject!("primes are listed only up to 2^32");
        }
        let mut primes = Vec::new();
        for prime in primal::Primes::all().take_while(|&prime| prime as u64 <= max) {
            context.spend(1)?;
            primes.push(prime as u64);
        }
        Ok(primes)
    }
}

/// The positive values of a formula at k = 1, 2, …, which must not fall.
struct Terms {
    name: String,
    formula: Formula,
}

impl Terms {
    fn new(name: String, formula: &str) -> Result<Self> {
        let mut scope = Scope::default();
        scope.define("k", Kind::Column(0));
        scope.define("n", Kind::Column(0));
        let formula = Formula::parse(formula, &scope)?;
        Ok(Self { name, formula })
    }

    fn term(&self, k: i64, context: &Context) -> Result<i128> {
        let term = self.formula.on_row(&[Column::Ints(vec![k])], 0, context);
        term.and_then(|term| term.int())
            .map_err(|error| error.at(format!("the subtraction set at k = {k}")))
    }

    fn does_not_rise(&self, k: i64, term: i128, last: i128) -> Error {
        let name = &self.name;
        let hint = if name.contains('^') {
            " (`^` is xor; a power is `**`)"
        } else {
            ""
        };
        Error::input(format!(
            "the formula of a subtraction set must rise from 0 or more, \
             but `{name}` is {term} at k = {k}, after {last}{hint}"
        ))
    }
}

impl fmt::Debug for Terms {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name)
    }
}

impl Subtrahends for Terms {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn up_to(&self, max: u64, context: &Context) -> Result<Vec<u64>> {
        let mut members = Vec::new();
        let mut last = 0;
        let mut repeats = 0;
        let mut terms_past_max = 0;
        for k in 1.. {
            let term = self.term(k, context)?;
            repeats = if term == last { repeats + 1 } else { 0 };
            if term < last || repeats > LOOKAHEAD || members.len() > MOST_MEMBERS {
                return Err(self.does_not_rise(k, term, last));
            }
            if term > max.into() {
                terms_past_max += 1;
            } else if term > last {
                members.push(term as u64);
            }
            if terms_past_max >= LOOKAHEAD || term > VAST_TERM.max(max.into()) {
                break;
            }
            last = term;
        }
        Ok(members)
    }
}
