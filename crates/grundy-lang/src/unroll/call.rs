//! Functions on values that are only partly known.

use std::sync::Arc;

use itertools::Itertools;

use super::limits::{LONGEST_FOLD, LONGEST_LIST, too_large};
use super::operators::compare;
use super::partial::{Guarded, Partial};
use crate::source::{Blame, Fault, Faulty, Span};
use crate::syntax::{Builtin, Comparison, Operator};
use crate::term::{self, Shared, Term};
use crate::value::Value;

/// A function, and where it is called.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub builtin: Builtin,
    pub span: Span,
}

impl Call {
    fn declined(self) -> Fault {
        let name = self.builtin.name();
        self.span.fault(format!("{name} cannot be unrolled here"))
    }

    /// Whether it makes one value of the items of a list.
    pub(super) fn reduces(self) -> bool {
        self.builtin.folds() || matches!(self.builtin, Builtin::Any | Builtin::All | Builtin::Len)
    }

    /// Whether its result can leave out an argument that is a number, as `[].count(n)` does.
    pub(super) fn may_drop_a_number(self) -> bool {
        matches!(self.builtin, Builtin::Count | Builtin::Enumerate)
    }

    pub(super) fn apply(self, arguments: &[Partial]) -> Faulty<Partial> {
        let Self { builtin, span } = self;
        if matches!(builtin, Builtin::Grundy | Builtin::Feature(_)) {
            return Err(self.declined());
        }
        let known = arguments.iter().map(|given| given.as_known().cloned());
        if let Some(known) = known.collect::<Option<Vec<_>>>() {
            return self.on_known(&known).map(Partial::Known);
        }
        if builtin.takes_numbers() {
            let first = arguments[0].number(span)?;
            let last = arguments[arguments.len() - 1].number(span)?;
            return Ok(Term::Call(builtin, first, last).into());
        }
        let items = match (builtin, arguments) {
            (
                Builtin::Range
                | Builtin::Bits
                | Builtin::Divisors
                | Builtin::IntInBase
                | Builtin::Zeckendorf,
                _,
            ) => return Err(self.declined()),
            (Builtin::Sum, [list, start]) if list.is_list() => {
                [vec![start.clone()], list.items(span)?].concat()
            }
            (_, [_, _, ..]) if builtin.folds() => arguments.to_vec(),
            _ => arguments[0].items(span)?,
        };
        self.on_items(items, arguments)
    }

    fn on_known(self, arguments: &[Value]) -> Faulty<Value> {
        if self.builtin.listed_values(arguments).blame(self.span)? > LONGEST_LIST {
            return Err(self.declined());
        }
        self.builtin.apply(arguments).blame(self.span)
    }

    /// The value of a function that goes through `items`.
    fn on_items(self, items: Vec<Partial>, arguments: &[Partial]) -> Faulty<Partial> {
        match self.builtin {
            // Each sorted item quotes all the others, and a gcd nests as deep as its list is long.
            Builtin::Sorted | Builtin::Gcd if items.len() > LONGEST_FOLD => {
                Err(too_large(self.span))
            }
            Builtin::Min => Ok(Term::Ranked(0, self.numbers(&items)?).into()),
            Builtin::Max => Ok(Term::Ranked(items.len() - 1, self.numbers(&items)?).into()),
            Builtin::Sorted => Ok(sorted(&self.numbers(&items)?)),
            Builtin::Gcd => Ok(gcd(self.numbers(&items)?)),
            Builtin::Count => self.count(&items, &arguments[1]),
            Builtin::Index if let Partial::Number(index) = &arguments[1] => {
                self.pick(&items, index)
            }
            Builtin::Index
            | Builtin::Slice
            | Builtin::Reversed
            | Builtin::List
            | Builtin::Combinations
            | Builtin::Subsets => self.rearrange(&items, &arguments[1..]),
            Builtin::Enumerate => self.enumerate(items, arguments.get(1)),
            Builtin::Zip => self.zip(arguments),
            Builtin::Len => Ok(Partial::Known(Value::Int(items.len() as i128))),
            _ => self.reduce(items.into_iter().map(Guarded::always).collect()),
        }
    }

    fn numbers(self, items: &[Partial]) -> Faulty<Vec<Shared>> {
        items.iter().map(|item| item.number(self.span)).collect()
    }

    fn count(self, items: &[Partial], wanted: &Partial) -> Faulty<Partial> {
        let is_wanted = |item| compare(Comparison::Equal, item, wanted, self.span);
        let tests: Vec<Shared> = items.iter().map(is_wanted).try_collect()?;
        if tests.len() > LONGEST_FOLD {
            return Err(self.declined());
        }
        Ok(fold(0, Operator::Add, tests))
    }

    /// `len(set(items))`, for numbers: those count that differ from all earlier ones.
    pub(super) fn count_distinct(self, items: &[Partial]) -> Faulty<Partial> {
        if items.len() > LONGEST_FOLD {
            return Err(too_large(self.span));
        }
        let numbers = self.numbers(items)?;
        let is_new = |(place, number): (usize, &Shared)| {
            let differs = |earlier: &Shared| {
                Term::Compare(Comparison::NotEqual, earlier.clone(), number.clone())
            };
            Term::All(
                numbers[..place]
                    .iter()
                    .map(|earlier| differs(earlier).into())
                    .collect(),
            )
            .into()
        };
        Ok(fold(
            0,
            Operator::Add,
            numbers.iter().enumerate().map(is_new).collect(),
        ))
    }

    /// `items[index]` for an index that depends on the position.
    ///
    /// The items must be constants, or the rows of a table of constants, or one such row.
    fn pick(self, items: &[Partial], index: &Shared) -> Faulty<Partial> {
        if items.iter().all(Partial::is_list) && !items.is_empty() {
            return self.pick_row(items, index);
        }
        let numbers = self.numbers(items)?;
        if let Some(constants) = numbers.iter().map(|number| number.as_int()).collect() {
            return Ok(Term::Pick(index.clone(), constants).into());
        }
        let cell = pick_in_row(&numbers, index);
        cell.map(Partial::from).ok_or_else(|| self.declined())
    }

    /// Each item of the row is picked from its column.
    fn pick_row(self, rows: &[Partial], index: &Shared) -> Faulty<Partial> {
        let rows: Vec<Vec<Partial>> = rows.iter().map(|row| row.items(self.span)).try_collect()?;
        let Ok(width @ 1..) = rows.iter().map(Vec::len).all_equal_value() else {
            return Err(self.declined());
        };
        let column = |place: usize| rows.iter().map(|row| row[place].clone()).collect_vec();
        let cells = (0..width).map(|place| self.pick(&column(place), index));
        Ok(Partial::list(cells.try_collect()?))
    }

    /// A function that only moves items about is run on their places, which are known.
    fn rearrange(self, items: &[Partial], other_arguments: &[Partial]) -> Faulty<Partial> {
        let places = (0..items.len() as i128).map(Value::Int);
        let mut arguments = vec![Value::List(places.collect())];
        for argument in other_arguments {
            arguments.push(argument.known(self.span)?.clone());
        }
        Ok(at_places(&self.on_known(&arguments)?, items))
    }

    fn enumerate(self, items: Vec<Partial>, start: Option<&Partial>) -> Faulty<Partial> {
        let start = match start {
            Some(start) => start.number(self.span)?,
            None => term::int(0),
        };
        let mut pairs = Vec::new();
        for (place, item) in (0..).zip(items) {
            let number = term::binary(Operator::Add, start.clone(), term::int(place));
            // A number that stays known can be used as an index.
            let number = match number.as_int() {
                Some(known) => Partial::Known(Value::Int(known.into())),
                None => Partial::Number(number),
            };
            pairs.push(Partial::list(vec![number, item]));
        }
        Ok(Partial::list(pairs))
    }

    fn zip(self, arguments: &[Partial]) -> Faulty<Partial> {
        let items = |list: &Partial| list.items(self.span);
        let lists: Vec<_> = arguments.iter().map(items).try_collect()?;
        let shortest = lists.iter().map(Vec::len).min().unwrap_or(0);
        let across =
            |place: usize| Partial::list(lists.iter().map(|list| list[place].clone()).collect());
        Ok(Partial::list((0..shortest).map(across).collect()))
    }

    /// Reduces items that may be absent, by putting a neutral number in the place of each that is.
    pub(super) fn reduce(self, items: Vec<Guarded>) -> Faulty<Partial> {
        let neutral = match self.builtin {
            _ if items.len() > LONGEST_FOLD => return Err(self.declined()),
            Builtin::Sum | Builtin::Len | Builtin::Xor | Builtin::Any => 0,
            Builtin::Prod | Builtin::All => 1,
            _ => return Err(self.declined()),
        };
        let mut terms = Vec::new();
        for Guarded { guards, item } in items {
            let mut number = match self.builtin {
                Builtin::Len => term::int(1),
                _ => item.number(self.span)?,
            };
            if !guards.is_empty() {
                let is_there = Arc::new(Term::All(guards));
                number = Arc::new(Term::If(is_there, number, term::int(neutral)));
            }
            terms.push(number);
        }
        Ok(match self.builtin {
            Builtin::Any => Term::Any(terms).into(),
            Builtin::All => Term::All(terms).into(),
            Builtin::Xor => fold(neutral, Operator::Xor, terms),
            Builtin::Prod => fold(neutral, Operator::Multiply, terms),
            _ => fold(neutral, Operator::Add, terms),
        })
    }
}

fn fold(start: i64, operator: Operator, terms: Vec<Shared>) -> Partial {
    let combine = |so_far, next| term::binary(operator, so_far, next);
    Partial::Number(terms.into_iter().fold(term::int(start), combine))
}

fn gcd(numbers: Vec<Shared>) -> Partial {
    let combine = |so_far, next| Arc::new(Term::Call(Builtin::Gcd, so_far, next));
    Partial::Number(numbers.into_iter().fold(term::int(0), combine))
}

fn sorted(numbers: &[Shared]) -> Partial {
    let ranked = |rank| Term::Ranked(rank, numbers.to_vec()).into();
    Partial::list((0..numbers.len()).map(ranked).collect())
}

/// Replaces each number in `places`, at any depth, by the item at that place.
fn at_places(places: &Value, items: &[Partial]) -> Partial {
    match places {
        Value::List(places) => {
            Partial::list(places.iter().map(|place| at_places(place, items)).collect())
        }
        place => items[place.number().unwrap_or(0) as usize].clone(),
    }
}

/// `table[row][column]` as one pick from all cells, if `items` are those of `table[row]`.
fn pick_in_row(items: &[Shared], column: &Shared) -> Option<Term> {
    let as_pick = |item: &Shared| match &**item {
        Term::Pick(row, cells) => Some((row.clone(), cells.clone())),
        _ => None,
    };
    let (rows, columns): (Vec<_>, Vec<_>) = items.iter().map(as_pick).collect::<Option<_>>()?;
    let row = rows.into_iter().all_equal_value().ok()?;
    let height = columns
        .iter()
        .map(|cells| cells.len())
        .all_equal_value()
        .ok()?;
    let cells = (0..height).flat_map(|row| columns.iter().map(move |cells| cells[row]));

    let width = items.len() as i64;
    // This fails past the end of the row, where the sum alone would run into the next.
    let column = Term::Pick(column.clone(), (0..width).collect());
    let row_start = term::binary(Operator::Multiply, term::int(width), row);
    let place = term::binary(Operator::Add, row_start, column.into());
    Some(Term::Pick(place, cells.collect()))
}
