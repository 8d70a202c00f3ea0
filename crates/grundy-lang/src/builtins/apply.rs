//! The value of each function.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::sync::Arc;

use grundy_core::{Result, flip, mex, reject};
use itertools::Itertools;

use super::builtin::Builtin;
use super::range::{Range, index_place};
use crate::arithmetic::{self, exact};
use crate::divisors::with_divisors;
use crate::operator::Operator;
use crate::value::Value;

/// The bases that `int` reads. Its digits are 0 to 9 and then the letters.
const BASES: RangeInclusive<i128> = 2..=36;

impl Builtin {
    /// The value of a function of one or two numbers. A function of one ignores `other`.
    pub fn on_numbers(self, number: i128, other: i128) -> Result<i128> {
        match self {
            Self::Abs => exact(number.checked_abs()),
            Self::Binomial => arithmetic::binomial(number, other),
            Self::Bit => Ok(Operator::ShiftRight.apply(number, other)? & 1),
            Self::Divisor => {
                let place = usize::try_from(other).unwrap_or(usize::MAX);
                exact(with_divisors(number, |all| all.get(place).copied())?.map(i128::from))
            }
            Self::DivisorCount => with_divisors(number, |all| all.len() as i128),
            Self::NimProduct => arithmetic::nim_product(number, other),
            Self::FloorPhi => arithmetic::floor_phi(number),
            Self::FloorSqrt => arithmetic::floor_sqrt(number, other),
            Self::Gcd => arithmetic::gcd(number, other),
            Self::Fib | Self::Isqrt | Self::Popcount if number < 0 => {
                reject!("{}({number}) has a negative argument", self.name())
            }
            Self::Fib => arithmetic::fibonacci(number),
            Self::Isqrt => Ok(number.isqrt()),
            Self::Popcount => Ok(number.count_ones().into()),
            Self::V2 if number == 0 => reject!("v2(0) is undefined"),
            Self::V2 => Ok(number.trailing_zeros().into()),
            _ => Ok(number),
        }
    }

    /// The value of any function but `G` and a feature, on as many arguments as it takes.
    pub(crate) fn apply(self, arguments: &[Value]) -> Result<Value> {
        let first = &arguments[0];
        match (self, arguments) {
            (Self::Graph(function), _) => function.apply(&first.items()?, &arguments[1..]),
            (Self::Int, [Value::Text(text)]) => parse_int(text, 10),
            (Self::IntInBase, [Value::Text(text), base]) => parse_int(text, base.int()?),
            (Self::IntInBase, _) => {
                reject!("int with a base takes a text, not {}", first.described())
            }
            (Self::Sum, [Value::List(items) | Value::Set(items), start]) => sum_from(start, items),
            _ if self.takes_numbers() => {
                let number = first.int()?;
                let other = arguments.get(1).map_or(Ok(0), Value::int)?;
                self.on_numbers(number, other).map(Value::Int)
            }
            (_, [list]) if self.folds() => self.fold(&list.items()?),
            _ if self.folds() => self.fold(arguments),
            (Self::Range, _) => Ok(list(Range::new(arguments)?.iter().map(Value::Int))),
            (Self::Bits, [Value::List(items) | Value::Set(items)]) => bit_places(items),
            (Self::Bits, _) => bit_places(arguments),
            (Self::Divisors, _) => with_divisors(first.int()?, |all| {
                list(all.iter().sorted().map(|&one| Value::Int(one.into())))
            }),
            (Self::Zeckendorf, _) => {
                let terms = arithmetic::zeckendorf(first.int()?)?;
                Ok(list(terms.into_iter().map(Value::Int)))
            }
            (Self::Len, [Value::Text(text)]) => Ok(count(text.chars().count())),
            (Self::Count, [Value::Text(text), Value::Text(part)]) => {
                Ok(count(text.matches(&**part).count()))
            }
            (Self::Runs, [Value::Text(text)]) => {
                let runs = flip::runs(text.as_bytes());
                Ok(list(runs.map(|run| count(run.len()))))
            }
            (Self::Runs, _) => reject!("expected a string, found {}", first.described()),
            _ => self.on_items(first.items()?, arguments),
        }
    }

    /// The value of a function that goes through the `items` of its first argument.
    fn on_items(self, items: Arc<[Value]>, arguments: &[Value]) -> Result<Value> {
        Ok(match self {
            Self::Len => count(items.len()),
            Self::All => Value::Bool(items.iter().all(Value::truth)),
            Self::Any => Value::Bool(items.iter().any(Value::truth)),
            Self::MinOr | Self::MaxOr if items.is_empty() => arguments[1].clone(),
            Self::MinOr | Self::MaxOr => self.fold(&items)?,
            Self::Count => occurrences(&items, &arguments[1])?,
            Self::Index => items[index_place(arguments[1].int()?, items.len())?].clone(),
            Self::Slice => slice(&items, arguments)?,
            Self::Recurrence => recurrence(&items, &arguments[1], &arguments[2])?,
            Self::Set => Value::set(&items),
            Self::Reversed => list(items.iter().rev().cloned()),
            Self::Sorted => sorted(&items)?,
            Self::Enumerate => enumerate(&items, arguments.get(1).map_or(Ok(0), Value::int)?)?,
            Self::Zip => zip(arguments)?,
            Self::Combinations => combinations(&items, arguments[1].int()?),
            Self::Subsets => list(items.iter().cloned().powerset().map(list)),
            _ => Value::List(items),
        })
    }

    /// The value of a function that makes one value of many.
    fn fold(self, items: &[Value]) -> Result<Value> {
        match self {
            Self::Sum => combine(0, Operator::Add, items),
            Self::Prod => combine(1, Operator::Multiply, items),
            Self::Xor => combine(0, Operator::Xor, items),
            Self::Gcd => gcd(items),
            Self::Mex => least_absent(items),
            Self::Min | Self::MinOr => self.extreme(Ordering::Less, items),
            _ => self.extreme(Ordering::Greater, items),
        }
    }

    /// The least or the greatest item, as `better` says. Of equal items it takes the first.
    fn extreme(self, better: Ordering, items: &[Value]) -> Result<Value> {
        let Some((mut best, rest)) = items.split_first() else {
            reject!("{0} of an empty list; write {0}(…, default=0)", self.name());
        };
        for item in rest {
            if item.compare(best)? == better {
                best = item;
            }
        }
        Ok(best.clone())
    }
}

fn list(items: impl IntoIterator<Item = Value>) -> Value {
    Value::List(items.into_iter().collect())
}

fn count(number: usize) -> Value {
    Value::Int(number as i128)
}

#[inline]
fn combine(start: i128, operator: Operator, items: &[Value]) -> Result<Value> {
    let mut result = start;
    for item in items {
        result = operator.apply(result, item.int()?)?;
    }
    Ok(Value::Int(result))
}

/// Python's `sum(items, start)`, which joins lists if `start` is one.
fn sum_from(start: &Value, items: &[Value]) -> Result<Value> {
    let Value::List(first) = start else {
        return combine(start.int()?, Operator::Add, items);
    };
    let mut joined = first.to_vec();
    for item in items {
        let Value::List(more) = item else {
            reject!("cannot add {} to a list", item.described())
        };
        joined.extend_from_slice(more);
    }
    Ok(Value::List(joined.into()))
}

fn gcd(items: &[Value]) -> Result<Value> {
    let mut divisor = 0;
    for item in items {
        divisor = arithmetic::gcd(divisor, item.int()?)?;
    }
    Ok(Value::Int(divisor))
}

fn bit_places(items: &[Value]) -> Result<Value> {
    let mut all_bits = 0;
    for item in items {
        match item.int()? {
            negative @ ..0 => reject!("bits({negative}) has a negative argument"),
            number => all_bits |= number,
        }
    }
    let length = i128::BITS - all_bits.leading_zeros();
    Ok(list((0..length).map(|place| Value::Int(place.into()))))
}

fn least_absent(items: &[Value]) -> Result<Value> {
    let mut naturals = Vec::with_capacity(items.len());
    for item in items {
        // A number that is negative or past 64 bits cannot change the answer.
        naturals.push(item.int()?.try_into().unwrap_or(u64::MAX));
    }
    Ok(Value::Int(mex::mex(&naturals).into()))
}

fn occurrences(items: &[Value], wanted: &Value) -> Result<Value> {
    let mut found = 0;
    for item in items {
        found += usize::from(item.equals(wanted)?);
    }
    Ok(count(found))
}

/// `arguments` are the list or text that has these `items`, and then the three bounds.
fn slice(items: &[Value], arguments: &[Value]) -> Result<Value> {
    let places = Range::of_slice(&arguments[1], &arguments[2], &arguments[3], items.len())?;
    let places = places.iter().map(|place| place as usize);
    if let Value::Text(text) = &arguments[0] {
        let symbols = text.chars().collect_vec();
        let part: String = places.map(|place| symbols[place]).collect();
        return Ok(Value::text(&part));
    }
    Ok(list(places.map(|place| items[place].clone())))
}

fn recurrence(weights: &[Value], first_terms: &Value, index: &Value) -> Result<Value> {
    let numbers = |items: &[Value]| items.iter().map(Value::int).collect::<Result<Vec<_>>>();
    let weights = numbers(weights)?;
    let first_terms = numbers(&first_terms.items()?)?;
    arithmetic::recurrence(&weights, first_terms, index.int()?).map(Value::Int)
}

fn sorted(items: &[Value]) -> Result<Value> {
    let mut sorted = items.to_vec();
    sorted.sort_by_cached_key(Value::sort_key);
    // The keys give an order to values of different kinds, which Python refuses to compare.
    for pair in sorted.windows(2) {
        pair[0].compare(&pair[1])?;
    }
    Ok(Value::List(sorted.into()))
}

fn enumerate(items: &[Value], start: i128) -> Result<Value> {
    let mut pairs = Vec::with_capacity(items.len());
    for (place, item) in (0..).zip(items) {
        let number = Value::Int(Operator::Add.apply(start, place)?);
        pairs.push(Value::List([number, item.clone()].into()));
    }
    Ok(Value::List(pairs.into()))
}

fn zip(arguments: &[Value]) -> Result<Value> {
    let lists: Vec<_> = arguments.iter().map(Value::items).try_collect()?;
    let shortest = lists.iter().map(|items| items.len()).min().unwrap_or(0);
    let across = |place: usize| list(lists.iter().map(|items| items[place].clone()));
    Ok(list((0..shortest).map(across)))
}

/// A negative `size` has been refused already, by [`Builtin::listed_values`].
fn combinations(items: &[Value], size: i128) -> Value {
    if size > items.len() as i128 {
        return list([]);
    }
    list(items.iter().cloned().combinations(size as usize).map(list))
}

fn parse_int(text: &str, base: i128) -> Result<Value> {
    if !BASES.contains(&base) {
        let (least, greatest) = BASES.into_inner();
        reject!("the base of int must be from {least} to {greatest}, not {base}");
    }
    match i128::from_str_radix(text.trim(), base as u32) {
        Ok(number) => Ok(Value::Int(number)),
        Err(cause) => reject!(
            "int cannot read {} in base {base}: {cause}",
            Value::text(text).described()
        ),
    }
}
