//! MatchNim's fast paths, which all answer from lists of its exceptions.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use grundy_core::counting::multisets_by_sum;
use grundy_core::matchnim::{self, Exceptions, nonempty_descending};
use grundy_core::{Context, Goal, MAX_PILE, Method, Outcome, Result};
use itertools::Itertools;
use num_bigint::BigUint;

use super::proved;
use crate::kinds::{Grid, PARTITION, numbers_of};
use crate::position::{Move, Position};
use crate::solver::{Counter, Lister, Solver, Tabulator, Tally, ThinSet, Valuer};
use crate::space::Space;

/// The largest position of the original problem. A value that takes longer to list counts as slow.
const LARGEST_JUDGED: [u64; 9] = [1000; 9];
/// So does one that takes this long by the method asked for.
const SLOW_SECONDS: f64 = 60.0;
/// A list that takes less than this is as good as free.
const TRIFLING_SECONDS: f64 = 0.05;
/// Counting by sums takes about the range of sizes times the square of the piles in steps.
const MOST_COUNTING_STEPS: u64 = 50_000_000;
/// This many lists are made for just one position each, before any is made with room to spare.
const EXACT_LISTS: usize = 2;
/// A roomy list reaches past the largest pile by one part in this many,
const ROOM_PARTS: u64 = 4;
/// and by this much more.
const LEAST_ROOM: u64 = 8;

pub(super) fn move_from(piles: &[u64], step: &matchnim::Move) -> Move {
    Move {
        to: Position::Piles(step.apply(piles)),
        description: step.describe(piles),
    }
}

/// Answers everything from lists of exceptions.
pub(super) struct Lists {
    /// Those that single positions have called for so far.
    known: Mutex<Vec<Arc<Exceptions>>>,
    context: Context,
}

/// A row of a table. Rows sort in table order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    /// Ascending, with the empty ones.
    piles: Vec<i64>,
    value: i64,
}

impl Lists {
    pub fn new(context: Context) -> Self {
        let known = Mutex::default();
        Self { known, context }
    }

    /// The value of the descending `piles` by the proved families, unless a method is asked for.
    fn proved_value(&self, piles: &[u64]) -> Option<u64> {
        (self.context.method == Method::Auto).then(|| proved::value(piles))?
    }

    /// A list that says all about the descending `piles`.
    fn covering(&self, piles: &[u64], goal: Goal) -> Result<Arc<Exceptions>> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = known.iter().rfind(|list| list.covers(piles, goal)) {
            return Ok(found.clone());
        }
        let list = match self.roomier_list(piles, goal, known.len()) {
            Some(list) => Arc::new(list),
            None => Arc::new(Exceptions::below(piles, goal, &self.context)?),
        };
        known.push(list.clone());
        Ok(list)
    }

    /// After a few `earlier` lists, more positions are likely to come. So this lists
    /// for all that are about as large, if that costs no more than those lists have.
    fn roomier_list(&self, piles: &[u64], goal: Goal, earlier: usize) -> Option<Exceptions> {
        if earlier < EXACT_LISTS {
            return None;
        }
        let largest = piles.first().copied().unwrap_or(0);
        let room = largest / ROOM_PARTS + LEAST_ROOM;
        let ceiling = vec![largest.saturating_add(room).min(MAX_PILE); piles.len()];
        let seconds = |ceiling| Exceptions::seconds(ceiling, goal, &self.context);
        let is_worthwhile = seconds(&ceiling) < TRIFLING_SECONDS + earlier as f64 * seconds(piles);
        is_worthwhile.then(|| Exceptions::below(&ceiling, goal, &self.context).ok())?
    }

    /// The exceptions within `grid`, in table order.
    fn exceptions(&self, grid: &Grid, goal: Goal) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for (descending, value) in Exceptions::below(&grid.high, goal, &self.context)?.iter() {
            let mut piles = vec![0; grid.width() - descending.len()];
            piles.extend(descending.iter().rev().map(|&pile| pile as i64));
            if grid
                .low
                .iter()
                .zip(&piles)
                .all(|(&low, &pile)| low as i64 <= pile)
            {
                rows.push(Row {
                    piles,
                    value: value as i64,
                });
            }
        }
        rows.sort_unstable();
        Ok(rows)
    }

    /// The losing positions within `grid`, in table order.
    fn losing(&self, grid: &Grid) -> Result<Vec<Row>> {
        let mut rows = self.exceptions(grid, Goal::Outcomes)?;
        // The empty table loses too, but its value is its sum.
        if grid.low.iter().all(|&low| low == 0) {
            rows.insert(
                0,
                Row {
                    piles: vec![0; grid.width()],
                    value: 0,
                },
            );
        }
        Ok(rows)
    }

    /// Counts the positions by their sums, and then moves the exceptions to their values.
    fn count_values(&self, grid: &Grid) -> Result<Option<BTreeMap<u64, BigUint>>> {
        let (Ok(&low), Ok(&high)) = (
            grid.low.iter().all_equal_value(),
            grid.high.iter().all_equal_value(),
        ) else {
            return Ok(None);
        };
        let piles = grid.width() as u64;
        if (high - low).saturating_mul(piles * piles) >= MOST_COUNTING_STEPS {
            return Ok(None);
        }
        let exceptions = self.exceptions(grid, Goal::Values)?;
        let by_sum = multisets_by_sum(grid.width(), (high - low) as usize, &self.context)?;
        let mut counts: BTreeMap<u64, BigUint> = (piles * low..).zip(by_sum).collect();
        for Row { piles, value } in exceptions {
            *counts.entry(piles.iter().sum::<i64>() as u64).or_default() -= 1u32;
            *counts.entry(value as u64).or_default() += 1u32;
        }
        Ok(Some(counts))
    }
}

/// With n piles, one of n − 1 or more burns all the others.
fn clearing_move(piles: &[u64]) -> Option<matchnim::Move> {
    matchnim::move_between(piles, &[])
}

impl Solver for Lists {
    fn value(&self, position: &Position) -> Result<u64> {
        let piles = nonempty_descending(position.cells());
        match self.proved_value(&piles) {
            Some(value) => Ok(value),
            None => Ok(self.covering(&piles, Goal::Values)?.value(&piles)),
        }
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        let piles = nonempty_descending(position.cells());
        if clearing_move(&piles).is_some() {
            return Ok(Outcome::N);
        }
        Ok(Outcome::of(
            self.covering(&piles, Goal::Outcomes)?.value(&piles),
        ))
    }

    /// A list is for a box of positions, and partitions have only a corner of theirs.
    fn suits(&self, space: &dyn Space) -> bool {
        space.names()[0] != PARTITION
    }

    fn is_value_slow(&self, position: &Position) -> bool {
        let seconds = |piles: &[u64]| Exceptions::seconds(piles, Goal::Values, &self.context);
        let piles = nonempty_descending(position.cells());
        self.proved_value(&piles).is_none()
            && seconds(&piles) > seconds(&LARGEST_JUDGED).min(SLOW_SECONDS)
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Move>> {
        let piles = position.cells();
        let step = match clearing_move(piles) {
            Some(step) => Some(step),
            None => self
                .covering(&nonempty_descending(piles), Goal::Outcomes)?
                .winning_move(piles),
        };
        Ok(step.map(|step| move_from(piles, &step)))
    }
}

impl Tabulator for Lists {
    fn tabulate(&self, space: &dyn Space, goal: Goal) -> Result<Option<Valuer>> {
        let Some(grid) = space.of_kind() else {
            return Ok(None);
        };
        let exceptions = self.exceptions(grid, goal)?;
        Ok(Some(Box::new(move |block, _pace| {
            let columns = numbers_of(block);
            let mut values = sums(&columns, goal);
            patch(&mut values, &columns, &exceptions);
            Ok(values)
        })))
    }
}

impl Counter for Lists {
    fn count(&self, space: &dyn Space, goal: Goal) -> Result<Option<Vec<Tally>>> {
        let Some(grid) = space.of_kind() else {
            return Ok(None);
        };
        let counts = match goal {
            Goal::Values => self.count_values(grid)?,
            Goal::Outcomes => {
                let losing = self.losing(grid)?.len();
                Some([(0, losing.into()), (1, grid.count() - losing)].into())
            }
        };
        let tally = |(value, count)| Tally {
            length: None,
            value,
            count,
        };
        Ok(counts.map(|counts| counts.into_iter().map(tally).collect()))
    }
}

impl Lister for Lists {
    fn offers(&self, space: &dyn Space, set: ThinSet) -> Result<bool> {
        let is_listed = matches!(set, ThinSet::Exceptions | ThinSet::UpTo(0));
        Ok(is_listed && space.of_kind::<Grid>().is_some())
    }

    fn list(&self, space: &dyn Space, set: ThinSet) -> Result<Vec<Vec<i64>>> {
        let grid: &Grid = space.of_kind().expect("it offers lists only of grids");
        let rows = match set {
            ThinSet::Exceptions => self.exceptions(grid, Goal::Values)?,
            ThinSet::UpTo(_) => self.losing(grid)?,
        };
        let piles = |place: usize| rows.iter().map(|row| row.piles[place]).collect();
        let values = rows.iter().map(|row| row.value).collect();
        Ok((0..grid.width()).map(piles).chain([values]).collect())
    }
}

/// The value of each row of a block, were none of them an exception.
fn sums(columns: &[&[i64]], goal: Goal) -> Vec<i64> {
    let mut values = vec![0; columns[0].len()];
    for column in columns {
        let cells = values.iter_mut().zip(*column);
        match goal {
            Goal::Values => cells.for_each(|(sum, pile)| *sum += pile),
            // Here the sum might overflow, and only its being 0 matters.
            Goal::Outcomes => cells.for_each(|(any, pile)| *any |= pile),
        }
    }
    values
}

/// Gives the exceptions in a block their values. Both are in table order.
fn patch(values: &mut [i64], columns: &[&[i64]], exceptions: &[Row]) {
    let compare = |row: usize, exception: &Row| {
        columns
            .iter()
            .map(|column| &column[row])
            .cmp(&exception.piles)
    };
    let first = exceptions.partition_point(|exception| compare(0, exception).is_gt());
    for exception in &exceptions[first..] {
        if compare(values.len() - 1, exception).is_lt() {
            break;
        }
        if let Some(row) = binary_search(values.len(), |row| compare(row, exception)) {
            values[row] = exception.value;
        }
    }
}

/// The one of `rows` ascending rows that `compare` finds equal to its target.
fn binary_search(rows: usize, compare: impl Fn(usize) -> Ordering) -> Option<usize> {
    let mut left = 0..rows;
    while !left.is_empty() {
        let middle = left.start.midpoint(left.end);
        match compare(middle) {
            Ordering::Less => left.start = middle + 1,
            Ordering::Greater => left.end = middle,
            Ordering::Equal => return Some(middle),
        }
    }
    None
}
