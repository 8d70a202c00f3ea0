//! Subtraction sets: listed, named, or the values of a formula.

use std::fmt;
use std::sync::Arc;

use grundy_core::heap::{HeapRule, Subtrahends};
use grundy_core::{Context, Result, reject, words};
use grundy_lang::syntax::Kind;
use grundy_lang::{Column, Formula, Scope};
use itertools::Itertools;

use crate::position::unwrapped;

const NAMED: &[(&str, &str)] = &[
    ("squares", "k**2"),
    ("cubes", "k**3"),
    ("triangular", "k*(k+1)//2"),
    ("fibonacci", "fib(k)"),
    ("factorials", "prod(1..k)"),
];

/// How many terms past the last one needed must also rise, and how many in a row may be equal.
const LOOKAHEAD: usize = 1000;

pub(super) fn finite(text: &str) -> Result<Vec<u64>> {
    let members = unwrapped(text)
        .split([',', ' '])
        .filter(|word| !word.is_empty())
        .map(words::parse_size);
    let set: Vec<u64> = members
        .collect::<Result<_>>()
        .map_err(|error| error.at("bad member of the set"))?;
    if set.is_empty() || set.contains(&0) {
        reject!("`{text}` is not a set of positive numbers such as 1,3,4");
    }
    Ok(set.into_iter().sorted().dedup().collect())
}

pub(super) fn parse(text: &str, context: &Context) -> Result<HeapRule> {
    let word = text.to_lowercase();
    if word == "primes" {
        return Ok(HeapRule::Infinite(Arc::new(Primes)));
    }
    if !word.contains(|symbol: char| symbol.is_alphabetic() && symbol != 'e') {
        return finite(text).map(HeapRule::Subtraction);
    }
    let mut scope = Scope::default();
    scope.define("k", Kind::Column(0));
    scope.define("n", Kind::Column(0));
    let named = NAMED.iter().find(|(name, _)| *name == word);
    if named.is_none() && word.len() > 2 && word.chars().all(char::is_alphabetic) {
        let names = NAMED.iter().map(|(name, _)| name).join(", ");
        reject!("there is no subtraction set `{text}`; the named ones are primes, {names}");
    }
    let formula = Formula::parse(named.map_or(text, |(_, formula)| formula), &scope)?;
    let terms = Terms {
        name: if named.is_some() {
            word
        } else {
            text.split_whitespace().join(" ")
        },
        formula,
    };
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
        let primes = primal::Primes::all()
            .map(|prime| prime as u64)
            .take_while(|&prime| prime <= max);
        primes
            .map(|prime| context.spend(1).map(|()| prime))
            .collect()
    }
}

/// The positive values of a formula at k = 1, 2, …, which must not fall.
struct Terms {
    name: String,
    formula: Formula,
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
        let (mut members, mut last, mut level, mut past) = (Vec::new(), 0, 0, 0);
        for k in 1.. {
            let term = self
                .formula
                .on_row(&[Column::Ints(vec![k])], 0, context)
                .and_then(|term| term.int());
            let term = term.map_err(|error| error.at(format!("the subtraction set at k = {k}")))?;
            level = if term == last { level + 1 } else { 0 };
            if term < last || level > LOOKAHEAD || members.len() > 100_000_000 {
                let hint = if self.name.contains('^') {
                    " (`^` is xor; a power is `**`)"
                } else {
                    ""
                };
                reject!(
                    "the formula of a subtraction set must rise from 0 or more, but `{}` is {term} at k = {k}, after {last}{hint}",
                    self.name
                );
            }
            if term > max.into() {
                past += 1;
            } else if term > last {
                members.push(term as u64);
            }
            if past >= LOOKAHEAD || term > (1 << 40).max(max.into()) {
                break;
            }
            last = term;
        }
        Ok(members)
    }
}
