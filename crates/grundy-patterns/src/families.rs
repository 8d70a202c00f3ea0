//! A set of rows as lines that go on for ever, and sporadic rows.

use std::collections::BTreeSet;

use grundy_core::{Context, Result, reject, words};
use grundy_enumerate::Rows;
use grundy_lang::Value;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// The fewest rows that make a family.
const FEWEST: usize = 3;
/// Larger rows tried as a row's successor.
const SUCCESSORS: usize = 3000;
const MOST_FAMILIES: usize = 20_000;
/// The rows that a fit may look up: some seconds' worth, and more for a long table. One that needs more finds no order.
const LOOKUPS: usize = 30_000_000;
const LOOKUPS_PER_ROW: usize = 30;

/// The rows `start + a·step` for a = 0, 1, 2, …; a sporadic row has a step of zeros.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Family {
    pub start: Vec<i64>,
    pub step: Vec<i64>,
}

impl Family {
    pub fn is_sporadic(&self) -> bool {
        self.step.iter().all(|&step| step == 0)
    }

    fn member(&self, a: i64) -> Vec<i64> {
        self.start
            .iter()
            .zip(&self.step)
            .map(|(start, step)| start.saturating_add(step.saturating_mul(a)))
            .collect()
    }

    /// Its rows whose first `piles` cells are at most `max`.
    fn members(&self, piles: usize, max: i64) -> impl Iterator<Item = Vec<i64>> {
        (0..if self.is_sporadic() { 1 } else { i64::MAX })
            .map(|a| self.member(a))
            .take_while(move |row| size(row, piles) <= max)
    }
}

fn size(row: &[i64], piles: usize) -> i64 {
    row[..piles].iter().copied().max().unwrap_or(0)
}

/// The rows to be covered.
struct Cover<'a> {
    all: FxHashSet<&'a [i64]>,
    piles: usize,
    /// All rows with piles up to this are there.
    max: i64,
    /// Room for the row being looked up.
    row: Vec<i64>,
    lookups: usize,
}

impl Cover<'_> {
    /// Whether the row `times` steps from `top` is there, a step being the way from `lower` to `top`.
    fn has(&mut self, top: &[i64], lower: &[i64], times: i64) -> bool {
        self.lookups += 1;
        self.row.clear();
        self.row.extend(
            top.iter()
                .zip(lower)
                .map(|(top, lower)| top.saturating_add((top - lower).saturating_mul(times))),
        );
        self.all.contains(&self.row[..])
    }

    /// The family in which `lower` comes just before `top`, if there is one.
    fn line_through(&mut self, top: &[i64], lower: &[i64]) -> Option<Family> {
        let piles = self.piles;
        let rises =
            (0..piles).all(|pile| lower[pile] <= top[pile]) && lower[..piles] != top[..piles];
        if !rises
            || top
                .iter()
                .zip(lower)
                .any(|(top, lower)| top.checked_sub(*lower).is_none())
        {
            return None;
        }
        let below = 1
            + (2..)
                .take_while(|&times: &i64| self.has(top, lower, -times))
                .count();
        if below + 1 < FEWEST {
            return None;
        }
        let line = Family {
            start: top.to_vec(),
            step: top
                .iter()
                .zip(lower)
                .map(|(top, lower)| top - lower)
                .collect(),
        };
        let start = line.member(-(below as i64));
        // A line that starts late is more likely a coincidence.
        let is_early = below >= 6 || size(&start, piles) <= size(top, piles) / 2;
        let goes_on = is_early
            && (0..)
                .zip(line.members(piles, self.max))
                .all(|(times, _)| self.has(top, lower, times));
        goes_on.then_some(Family {
            start,
            step: line.step,
        })
    }
}

/// Covers `rows`, which are all there are with piles up to `max`. Gives up past `most` families.
pub fn fit(
    rows: &[Vec<i64>],
    piles: usize,
    max: i64,
    most: usize,
    context: &Context,
) -> Result<Option<Vec<Family>>> {
    let mut cover = Cover {
        all: rows.iter().map(Vec::as_slice).collect(),
        piles,
        max,
        row: Vec::new(),
        lookups: 0,
    };
    context.poll()?;
    let mut open: BTreeSet<(i64, Vec<i64>)> = rows
        .iter()
        .map(|row| (size(row, piles), row.clone()))
        .collect();
    let mut families = Vec::new();
    // From the top, where only the families that go on are left.
    while let Some((_, top)) = open.pop_last() {
        let mut shortest: Option<Family> = None;
        for (_, lower) in open.iter().rev().take(SUCCESSORS) {
            context.spend(4)?;
            let step = (0..piles)
                .map(|pile| top[pile].saturating_sub(lower[pile]))
                .max()
                .unwrap_or(0);
            if shortest
                .as_ref()
                .is_none_or(|shortest| step < size(&shortest.step, piles))
            {
                shortest = cover.line_through(&top, lower).or(shortest);
            }
        }
        let family = shortest.unwrap_or_else(|| Family {
            step: vec![0; top.len()],
            start: top,
        });
        family
            .members(piles, max)
            .for_each(|row| _ = open.remove(&(size(&row, piles), row)));
        families.push(family);
        if families.len() > most || cover.lookups > LOOKUPS + LOOKUPS_PER_ROW * rows.len() {
            return Ok(None);
        }
    }
    Ok(Some(families.into_iter().sorted().collect()))
}

/// Families fitted on a table's smaller rows, and how they do on the rest.
pub struct Fit {
    pub families: Vec<Family>,
    pub fitted: usize,
    pub tested: usize,
    /// Rows that no family has, and members that the table lacks.
    pub wrong: usize,
    /// The column of outcomes, which the families hold as 0 for `P` and 1 for `N`.
    outcome: Option<usize>,
}

impl Fit {
    /// A family's first row, as the table has it.
    pub fn start(&self, family: &Family) -> Vec<Value> {
        let cell = |(column, &cell): (usize, &i64)| match self.outcome {
            Some(outcome) if outcome == column => Value::text(if cell == 0 { "P" } else { "N" }),
            _ => Value::Int(cell.into()),
        };
        family.start.iter().enumerate().map(cell).collect()
    }
}

#[derive(PartialEq, Eq)]
enum Seen {
    Row,
    Member,
    Both,
}

/// The table must have every row of its kind with piles up to its largest.
pub fn fit_and_test(rows: &Rows, fit_max: u64) -> Result<Fit> {
    let piles = rows.schema().piles.len();
    if piles == 0 || !rows.schema().piles.iter().copied().eq(0..piles) {
        reject!("families need a table that begins with the piles p1, p2, … or n");
    }
    let (context, outcome) = (rows.context(), rows.schema().outcome);
    let mut columns = rows.schema().names.clone();
    if let Some(outcome) = outcome {
        columns[outcome] = "outcome != 'P'".to_owned();
    }
    let all = crate::guess::numbers(rows, &columns)?
        .into_iter()
        .map(|row| row.into_iter().map(i64::try_from).try_collect())
        .try_collect();
    let all: Vec<Vec<i64>> =
        all.map_err(|_| grundy_core::Error::input("a cell is past 64 bits"))?;
    let small = all
        .iter()
        .filter(|row| size(row, piles) <= fit_max as i64)
        .cloned()
        .collect_vec();
    let Some(families) = fit(&small, piles, fit_max as i64, MOST_FAMILIES, context)? else {
        reject!(
            "these {} rows do not fall into a few lines; families suit a thin set of rows, such as --where lose picks",
            words::grouped(small.len())
        )
    };
    let max = all.iter().map(|row| size(row, piles)).max().unwrap_or(0);
    let (fitted, tested) = (small.len(), all.len() - small.len());
    let mut seen: FxHashMap<Vec<i64>, Seen> = all.into_iter().map(|row| (row, Seen::Row)).collect();
    for member in families
        .iter()
        .flat_map(|family| family.members(piles, max).take(fitted + tested + 1))
    {
        context.spend(4)?;
        context.hold_memory(
            (seen.len() * (120 + 8 * member.len())) as f64,
            "listing these families",
        )?;
        let seen = seen.entry(member).or_insert(Seen::Member);
        if *seen == Seen::Row {
            *seen = Seen::Both;
        }
    }
    let wrong = seen.values().filter(|seen| **seen != Seen::Both).count();
    Ok(Fit {
        families,
        fitted,
        tested,
        wrong,
        outcome,
    })
}
