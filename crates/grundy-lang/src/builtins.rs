//! The functions of the language.

use std::cmp::Ordering;
use std::sync::Arc;

use grundy_core::{Error, Result, flip, mex, reject};
use itertools::Itertools;

use crate::arithmetic::{self, Operator, exact};
use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Builtin {
    Abs,
    All,
    Any,
    Binomial,
    Bit,
    Combinations,
    Count,
    Enumerate,
    Fib,
    FloorPhi,
    Gcd,
    Grundy,
    Index,
    Int,
    /// `int(text, base)`
    IntInBase,
    Isqrt,
    Len,
    List,
    Max,
    /// `max(items, default=…)`
    MaxOr,
    Mex,
    Min,
    MinOr,
    Popcount,
    Prod,
    Range,
    Recurrence,
    Reversed,
    Runs,
    Set,
    Slice,
    Sorted,
    Subsets,
    Sum,
    V2,
    Xor,
    Zip,
}

const ANY: usize = usize::MAX;

/// Each name, with the fewest and most arguments.
pub(crate) const FUNCTIONS: &[(&str, Builtin, usize, usize)] = &[
    ("sum", Builtin::Sum, 1, ANY),
    ("min", Builtin::Min, 1, ANY),
    ("max", Builtin::Max, 1, ANY),
    ("len", Builtin::Len, 1, 1),
    ("any", Builtin::Any, 1, 1),
    ("all", Builtin::All, 1, 1),
    ("sorted", Builtin::Sorted, 1, 1),
    ("range", Builtin::Range, 1, 3),
    ("abs", Builtin::Abs, 1, 1),
    ("xor", Builtin::Xor, 1, ANY),
    ("mex", Builtin::Mex, 1, ANY),
    ("gcd", Builtin::Gcd, 1, ANY),
    ("binomial", Builtin::Binomial, 2, 2),
    ("isqrt", Builtin::Isqrt, 1, 1),
    ("popcount", Builtin::Popcount, 1, 1),
    ("v2", Builtin::V2, 1, 1),
    ("bit", Builtin::Bit, 2, 2),
    ("fib", Builtin::Fib, 1, 1),
    ("floor_phi", Builtin::FloorPhi, 1, 1),
    ("G", Builtin::Grundy, 2, ANY),
    ("prod", Builtin::Prod, 1, ANY),
    ("int", Builtin::Int, 1, 2),
    ("list", Builtin::List, 1, 1),
    ("tuple", Builtin::List, 1, 1),
    ("set", Builtin::Set, 1, 1),
    ("reversed", Builtin::Reversed, 1, 1),
    ("enumerate", Builtin::Enumerate, 1, 2),
    ("zip", Builtin::Zip, 1, ANY),
    ("combinations", Builtin::Combinations, 2, 2),
    ("subsets", Builtin::Subsets, 1, 1),
    ("recurrence", Builtin::Recurrence, 3, 3),
    ("runs", Builtin::Runs, 1, 1),
];

/// `range(start, stop, step)`, which need not be listed to be counted or searched.
#[derive(Clone, Copy)]
pub(crate) struct Range {
    start: i128,
    step: i128,
    pub len: i128,
}

impl Range {
    pub(crate) fn new(arguments: &[Value]) -> Result<Self> {
        let number =
            |place: usize, absent: i128| arguments.get(place).map_or(Ok(absent), Value::int);
        match arguments {
            [stop] => Self::between(0, stop.int()?, 1),
            _ => Self::between(number(0, 0)?, number(1, 0)?, number(2, 1)?),
        }
    }

    fn between(start: i128, stop: i128, step: i128) -> Result<Self> {
        if step == 0 {
            reject!("the step is 0");
        }
        let steps_back = Operator::Divide.apply(exact(start.checked_sub(stop))?, step)?;
        Ok(Self {
            start,
            step,
            len: exact(steps_back.checked_neg())?.max(0),
        })
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = i128> {
        (0..self.len).map(move |place| self.start + place * self.step)
    }

    pub(crate) fn contains(self, number: i128) -> Result<bool> {
        let offset = exact(number.checked_sub(self.start))?;
        let place = Operator::Divide.apply(offset, self.step)?;
        Ok(Operator::Remainder.apply(offset, self.step)? == 0 && (0..self.len).contains(&place))
    }
}

/// The place that Python's `items[index]` means.
pub(crate) fn place(index: i128, len: usize) -> Result<usize> {
    let from_start = if index < 0 {
        index + len as i128
    } else {
        index
    };
    let inside = usize::try_from(from_start)
        .ok()
        .filter(|&place| place < len);
    inside.ok_or_else(|| {
        Error::input(format!(
            "index {index} is outside a list of {len}; indices start at 0"
        ))
    })
}

/// The places that Python's `items[start:stop:step]` means.
pub(crate) fn slice_places(
    bounds: &[Value],
    len: usize,
) -> Result<impl Iterator<Item = usize> + use<>> {
    let given = |place: usize| {
        (bounds[place] != Value::None)
            .then(|| bounds[place].int())
            .transpose()
    };
    let (step, len) = (given(2)?.unwrap_or(1), len as i128);
    let (first, last) = if step < 0 { (len - 1, -1) } else { (0, len) };
    let clamp = |bound: i128| {
        (if bound < 0 { bound + len } else { bound }).clamp(first.min(last), first.max(last))
    };
    let range = Range::between(
        given(0)?.map_or(first, clamp),
        given(1)?.map_or(last, clamp),
        step,
    )?;
    Ok(range.iter().map(|place| place as usize))
}

impl Builtin {
    pub fn name(self) -> &'static str {
        let listed = FUNCTIONS.iter().find(|(_, builtin, ..)| *builtin == self);
        listed.map_or_else(
            || match self {
                Self::MaxOr => "max",
                Self::MinOr => "min",
                Self::IntInBase => "int",
                Self::Count => "count",
                Self::Slice => "a slice",
                _ => "an index",
            },
            |(name, ..)| name,
        )
    }

    /// Whether it takes either one list or several values.
    pub fn folds(self) -> bool {
        matches!(
            self,
            Self::Sum | Self::Prod | Self::Min | Self::Max | Self::Xor | Self::Gcd | Self::Mex
        )
    }

    /// A function of one or two numbers.
    pub fn on_numbers(self, number: i128, other: i128) -> Result<i128> {
        match self {
            Self::Abs => exact(number.checked_abs()),
            Self::Binomial => arithmetic::binomial(number, other),
            Self::Bit => Ok(Operator::ShiftRight.apply(number, other)? & 1),
            Self::FloorPhi => arithmetic::floor_phi(number),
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

    pub fn takes_numbers(self) -> bool {
        use Builtin::{Abs, Binomial, Bit, Fib, FloorPhi, Int, Isqrt, Popcount, V2};
        matches!(
            self,
            Abs | Binomial | Bit | Fib | FloorPhi | Int | Isqrt | Popcount | V2
        )
    }

    fn fold(self, items: &[Value]) -> Result<Value> {
        let by = |start: i128, operator: Operator| {
            items
                .iter()
                .try_fold(start, |so_far, item| operator.apply(so_far, item.int()?))
        };
        Ok(Value::Int(match self {
            Self::Sum => by(0, Operator::Add)?,
            Self::Prod => by(1, Operator::Multiply)?,
            Self::Xor => by(0, Operator::Xor)?,
            Self::Gcd => items
                .iter()
                .try_fold(0, |so_far, item| arithmetic::gcd(so_far, item.int()?))?,
            Self::Mex => {
                let naturals = items
                    .iter()
                    .map(|item| Ok(item.int()?.try_into().unwrap_or(u64::MAX)));
                mex::mex(&naturals.collect::<Result<Vec<u64>>>()?).into()
            }
            _ => {
                let better = if matches!(self, Self::Min | Self::MinOr) {
                    Ordering::Less
                } else {
                    Ordering::Greater
                };
                let Some((first, rest)) = items.split_first() else {
                    reject!("{0} of an empty list; write {0}(…, default=0)", self.name());
                };
                return rest
                    .iter()
                    .try_fold(first, |best, item| {
                        Ok(if item.compare(best)? == better {
                            item
                        } else {
                            best
                        })
                    })
                    .cloned();
            }
        }))
    }

    /// How many values it would list, where that can be far more than it is given.
    pub(crate) fn size(self, arguments: &[Value]) -> Result<i128> {
        Ok(match self {
            Self::Range => Range::new(arguments)?.len,
            Self::Recurrence => arguments[2]
                .int()?
                .saturating_mul(arguments[0].items()?.len() as i128 + 1)
                .max(0),
            Self::Subsets => {
                let count = arguments[0].items()?.len().min(64);
                (count as i128 + 2) << count >> 1
            }
            Self::Combinations => {
                let size = arguments[1].int()?;
                arithmetic::binomial(arguments[0].items()?.len() as i128, size)?
                    .saturating_mul(size.saturating_add(1))
            }
            _ => 0,
        })
    }

    /// About how many values it makes for each item of its first argument.
    pub(crate) fn copies(self, arguments: usize) -> usize {
        match self {
            Self::Zip => arguments,
            Self::Enumerate | Self::Sorted => 2,
            Self::Set | Self::Reversed => 1,
            _ => 0,
        }
    }

    /// Whether its result holds each item that it is given many times over.
    pub(crate) fn repeats_items(self) -> bool {
        matches!(self, Self::Subsets | Self::Combinations)
    }

    /// Any function but `G`, on as many arguments as it takes.
    pub(crate) fn apply(self, arguments: &[Value]) -> Result<Value> {
        let first = &arguments[0];
        match (self, arguments) {
            (Self::Int, [Value::Text(text)]) => return parse_int(text, 10),
            (Self::IntInBase, [Value::Text(text), base]) => return parse_int(text, base.int()?),
            (Self::IntInBase, _) => {
                reject!("int with a base takes a text, not {}", first.described())
            }
            (Self::Sum, [Value::List(items) | Value::Set(items), start]) => {
                return sum_from(start, items);
            }
            _ => {}
        }
        if self.takes_numbers() {
            return Ok(Value::Int(self.on_numbers(
                first.int()?,
                arguments.get(1).map_or(Ok(0), Value::int)?,
            )?));
        }
        if self.folds() {
            return if arguments.len() > 1 {
                self.fold(arguments)
            } else {
                self.fold(&first.items()?)
            };
        }
        match (self, first, arguments.get(1)) {
            (Self::Range, ..) => {
                return Ok(Value::List(
                    Range::new(arguments)?.iter().map(Value::Int).collect(),
                ));
            }
            (Self::Len, Value::Text(text), _) => {
                return Ok(Value::Int(text.chars().count() as i128));
            }
            (Self::Count, Value::Text(text), Some(Value::Text(part))) => {
                return Ok(Value::Int(text.matches(&**part).count() as i128));
            }
            (Self::Runs, Value::Text(text), _) => {
                return Ok(Value::List(
                    flip::runs(text.as_bytes())
                        .map(|run| Value::Int(run.len() as i128))
                        .collect(),
                ));
            }
            (Self::Runs, ..) => reject!("expected a string, found {}", first.described()),
            _ => {}
        }
        let items = first.items()?;
        Ok(match self {
            Self::Len => Value::Int(items.len() as i128),
            Self::All => Value::Bool(items.iter().all(Value::truth)),
            Self::Any => Value::Bool(items.iter().any(Value::truth)),
            Self::MinOr | Self::MaxOr if items.is_empty() => arguments[1].clone(),
            Self::MinOr | Self::MaxOr => self.fold(&items)?,
            Self::Count => Value::Int(
                items
                    .iter()
                    .map(|item| item.equals(&arguments[1]).map(i128::from))
                    .sum::<Result<_>>()?,
            ),
            Self::Index => items[place(arguments[1].int()?, items.len())?].clone(),
            Self::Slice => {
                let places = slice_places(&arguments[1..], items.len())?;
                match first {
                    Value::Text(text) => {
                        let symbols = text.chars().collect_vec();
                        Value::text(&places.map(|place| symbols[place]).collect::<String>())
                    }
                    _ => Value::List(places.map(|place| items[place].clone()).collect()),
                }
            }
            Self::Recurrence => {
                let numbers =
                    |items: &[Value]| items.iter().map(Value::int).collect::<Result<Vec<_>>>();
                Value::Int(arithmetic::recurrence(
                    &numbers(&items)?,
                    numbers(&arguments[1].items()?)?,
                    arguments[2].int()?,
                )?)
            }
            Self::Set => Value::set(items.to_vec()),
            Self::Reversed => Value::List(items.iter().rev().cloned().collect()),
            Self::Sorted => {
                let sorted = items
                    .iter()
                    .cloned()
                    .sorted_by_cached_key(Value::sort_key)
                    .collect_vec();
                sorted
                    .windows(2)
                    .try_for_each(|pair| pair[0].compare(&pair[1]).map(drop))?;
                Value::List(sorted.into())
            }
            Self::Enumerate => {
                let start = arguments.get(1).map_or(Ok(0), Value::int)?;
                let numbered = |(place, item): (i128, &Value)| {
                    Ok(Value::List(Arc::new([
                        Value::Int(Operator::Add.apply(start, place)?),
                        item.clone(),
                    ])))
                };
                Value::List(
                    (0..)
                        .zip(items.iter())
                        .map(numbered)
                        .collect::<Result<_>>()?,
                )
            }
            Self::Zip => {
                let lists: Vec<_> = arguments.iter().map(Value::items).try_collect()?;
                let shortest = lists.iter().map(|list| list.len()).min().unwrap_or(0);
                let across = |place: usize| {
                    Value::List(lists.iter().map(|list| list[place].clone()).collect())
                };
                Value::List((0..shortest).map(across).collect())
            }
            Self::Combinations if arguments[1].int()? > items.len() as i128 => {
                Value::List(Arc::new([]))
            }
            Self::Combinations => {
                let chosen = items
                    .iter()
                    .cloned()
                    .combinations(arguments[1].int()? as usize);
                Value::List(chosen.map(|items| Value::List(items.into())).collect())
            }
            Self::Subsets => Value::List(
                items
                    .iter()
                    .cloned()
                    .powerset()
                    .map(|items| Value::List(items.into()))
                    .collect(),
            ),
            _ => Value::List(items),
        })
    }
}

/// Python's `sum(items, start)`, which joins lists if `start` is one.
fn sum_from(start: &Value, items: &[Value]) -> Result<Value> {
    let Value::List(first) = start else {
        return items
            .iter()
            .try_fold(start.int()?, |sum, item| {
                Operator::Add.apply(sum, item.int()?)
            })
            .map(Value::Int);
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

fn parse_int(text: &str, base: i128) -> Result<Value> {
    if !(2..=36).contains(&base) {
        reject!("the base of int must be from 2 to 36, not {base}");
    }
    match i128::from_str_radix(text.trim(), base as u32) {
        Ok(number) => Ok(Value::Int(number)),
        Err(cause) => reject!(
            "int cannot read {} in base {base}: {cause}",
            Value::text(text).described()
        ),
    }
}
