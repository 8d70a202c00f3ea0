//! Spaces of positions: what a table has a row for.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use grundy_core::{Context, Error, MAX_PILE, Result, reject, words};
use grundy_lang::{Alphabet, Column, nearest};
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use crate::grid::Grid;
use crate::{Game, Shape};

/// More rows than this are refused unless forced.
const MAX_ROWS: u64 = 10_000_000_000;
const MAX_PILES: u64 = 1000;
const MAX_LENGTH: u64 = 1_000_000;
/// The rows of a block: its columns stay in the processor's cache.
pub(crate) const BLOCK_ROWS: usize = 2048;

/// The rows of the next unit of work, after `done` rows and up to `most`.
///
/// The first units are small, so that slow rows are timed early, and are shared among threads however few they are.
pub(crate) fn ramp(done: u64, most: usize) -> usize {
    const FEWEST: u64 = 16;
    (done / 8).clamp(FEWEST, most as u64) as usize
}

/// A space as the user gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SpaceSpec {
    pub piles: Option<u64>,
    pub min: Option<u64>,
    pub max: Option<u64>,
    pub length: Option<(u64, u64)>,
    /// A column's name and its bounds.
    pub ranges: Vec<(String, (u64, u64))>,
}

impl SpaceSpec {
    /// Reads `p2=0..1e6` or `p1=10`.
    pub fn parse_range(text: &str) -> Result<(String, (u64, u64))> {
        let Some((name, span)) = text.split_once('=') else {
            reject!("`{text}` is not a range such as p1=10 or p2=0..1e6")
        };
        Ok((name.trim().to_lowercase(), words::parse_span(span)?))
    }
}

/// As flags of the command line.
impl Display for SpaceSpec {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let span = |(low, high): (u64, u64)| {
            if low == high {
                low.to_string()
            } else {
                format!("{low}..{high}")
            }
        };
        let numbers = [("piles", self.piles), ("min", self.min), ("max", self.max)];
        let numbers = numbers
            .into_iter()
            .filter_map(|(flag, number)| Some(format!("--{flag} {}", number?)));
        let length = self
            .length
            .map(|length| format!("--length {}", span(length)));
        let ranges = self
            .ranges
            .iter()
            .map(|(name, bounds)| format!("--range {name}={}", span(*bounds)));
        numbers.chain(length).chain(ranges).format(" ").fmt(out)
    }
}

#[derive(Clone, Debug)]
pub enum Space {
    /// The first `piles` columns are piles or heaps, the rest state.
    Numbers {
        grid: Grid,
        names: Vec<String>,
        piles: usize,
    },
    Strings {
        alphabet: Alphabet,
        lengths: RangeInclusive<u32>,
    },
}

impl Space {
    pub fn new(game: &Game, spec: &SpaceSpec) -> Result<Self> {
        match game.shape() {
            Shape::Strings(alphabet) => strings(game, alphabet, spec),
            _ if spec.length.is_some() => {
                reject!("{game} is not played on strings: use --max, not --length")
            }
            Shape::Heaps if spec.piles.is_none_or(|piles| piles == 1) => {
                numbers(vec!["n".to_owned()], true, &[], spec)
            }
            Shape::Heaps => numbers(pile_names(game, None, spec)?, true, &[], spec),
            Shape::Piles {
                count: Some(1),
                state,
                ..
            } if spec.piles.is_none_or(|piles| piles == 1) => {
                numbers(vec!["n".to_owned()], true, &state, spec)
            }
            Shape::Piles {
                count,
                unordered,
                state,
                ..
            } => numbers(pile_names(game, count, spec)?, unordered, &state, spec),
        }
    }

    pub fn count(&self) -> BigUint {
        match self {
            Self::Numbers { grid, .. } => grid.count(),
            Self::Strings { alphabet, lengths } => {
                let base = BigUint::from(alphabet.symbols().len());
                (base.pow(lengths.end() + 1) - base.pow(*lengths.start())) / (base - 1u32)
            }
        }
    }

    /// The number of rows, if they can be listed.
    pub fn admit(&self, context: &Context) -> Result<u64> {
        let count = self.count();
        let limit = if context.force { 1 << 62 } else { MAX_ROWS };
        count.to_u64().filter(|&rows| rows <= limit).ok_or_else(|| {
            let digits = count.to_string();
            let rounded = count
                .to_f64()
                .filter(|rows| rows.is_finite())
                .map(|rows| format!("{rows:.1e}"));
            let rounded = rounded.unwrap_or_else(|| {
                format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1)
            });
            let size = if digits.len() <= 40 {
                format!("{} rows (about {rounded})", words::grouped(digits))
            } else {
                format!("about {rounded} rows")
            };
            let smaller = if matches!(self, Self::Strings { .. }) {
                "lower --length"
            } else {
                "lower --max or --piles, or narrow a column with --range"
            };
            let force = if count < BigUint::from(1u64 << 62) {
                ", or add --force"
            } else {
                ""
            };
            Error::limit(format!(
                "this space has {size}, and the limit is {}; {smaller}{force}",
                words::grouped(limit)
            ))
        })
    }

    /// The starts of the blocks of an [admitted](Self::admit) space, in order.
    pub(crate) fn cursors(&self) -> Box<dyn Iterator<Item = Cursor> + Send + '_> {
        match self {
            Self::Numbers { grid, .. } => {
                let mut next = Some(grid.low.clone());
                let mut done = 0;
                Box::new(std::iter::from_fn(move || {
                    let first = next.take()?;
                    let mut row = first.clone();
                    let (rows, more) = grid.advance(&mut row, ramp(done, BLOCK_ROWS), |_, _| {});
                    done += rows as u64;
                    next = more.then_some(row);
                    Some(Cursor { first, rows })
                }))
            }
            Self::Strings { alphabet, lengths } => Box::new(lengths.clone().flat_map(|length| {
                let end = (alphabet.symbols().len() as u64).pow(length);
                let mut code = 0;
                std::iter::from_fn(move || {
                    let rows = (end - code).min(ramp(code, BLOCK_ROWS) as u64);
                    let cursor = Cursor {
                        first: vec![length.into(), code],
                        rows: rows as usize,
                    };
                    code += rows;
                    (rows > 0).then_some(cursor)
                })
            })),
        }
    }

    pub(crate) fn columns(&self, Cursor { mut first, rows }: Cursor) -> Vec<Column> {
        match self {
            Self::Numbers { grid, .. } => grid
                .columns(&mut first, rows)
                .into_iter()
                .map(Column::Ints)
                .collect(),
            Self::Strings { alphabet, .. } => {
                let codes = (first[1]..first[1] + rows as u64).collect();
                vec![Column::Strings {
                    alphabet: alphabet.clone(),
                    length: first[0] as u32,
                    codes,
                }]
            }
        }
    }

    /// The smallest of each column of numbers.
    pub(crate) fn floor(&self) -> &[u64] {
        match self {
            Self::Numbers { grid, .. } => &grid.low,
            Self::Strings { .. } => &[],
        }
    }

    /// The largest of each column of numbers.
    pub fn ceiling(&self) -> &[u64] {
        match self {
            Self::Numbers { grid, .. } => &grid.high,
            Self::Strings { .. } => &[],
        }
    }
}

/// A block of rows not yet listed.
pub(crate) struct Cursor {
    /// Its first row; for strings, the length and the code.
    first: Vec<u64>,
    pub rows: usize,
}

impl Cursor {
    pub fn first_row(self) -> Self {
        Self { rows: 1, ..self }
    }
}

fn pile_names(game: &Game, fixed: Option<usize>, spec: &SpaceSpec) -> Result<Vec<String>> {
    let count = match (fixed, spec.piles) {
        (Some(fixed), Some(asked)) if fixed as u64 != asked => {
            reject!(
                "{game} has {}, not {asked}",
                words::counted(fixed as u64, "pile")
            )
        }
        (Some(fixed), _) => fixed as u64,
        (None, Some(asked @ 1..=MAX_PILES)) => asked,
        (None, Some(asked)) => reject!(
            "--piles must be from 1 to {}, not {asked}",
            words::grouped(MAX_PILES)
        ),
        (None, None) => {
            reject!("{game} takes any number of piles: say how many, as in --piles 3 --max 20")
        }
    };
    Ok((1..=count).map(|place| format!("p{place}")).collect())
}

fn narrow(names: &[String], bounds: &mut [(u64, u64)], spec: &SpaceSpec) -> Result<()> {
    for (name, (low, high)) in &spec.ranges {
        let Some(column) = names.iter().position(|known| known == name) else {
            let near = nearest(name, names.iter().map(String::as_str))
                .map_or(String::new(), |near| format!(" (did you mean `{near}`?)"));
            reject!(
                "--range names `{name}`{near}, but it can narrow only {}; --where filters by anything",
                names.join(", ")
            );
        };
        let (least, most) = &mut bounds[column];
        if low > most || high < least {
            reject!(
                "--range {name}={low}..{high} lies outside the space, where {name} is {least}..{most}"
            );
        }
        (*least, *most) = (*low.max(least), *high.min(most));
    }
    Ok(())
}

fn numbers(
    mut names: Vec<String>,
    unordered: bool,
    state: &[(String, Option<(u64, u64)>)],
    spec: &SpaceSpec,
) -> Result<Space> {
    let (min, max) = (spec.min.unwrap_or(0), spec.max.unwrap_or(u64::MAX));
    if min > max {
        reject!("--min {min} is above --max {max}");
    }
    let piles = names.len();
    let mut bounds = vec![(min, max); piles];
    for (name, own) in state {
        names.push(name.clone());
        bounds.push(own.unwrap_or((0, max)));
    }
    narrow(&names, &mut bounds, spec)?;
    let (mut low, mut high): (Vec<u64>, Vec<u64>) = bounds.into_iter().unzip();
    let ascending = if unordered { piles } else { 0 };
    for column in 1..ascending {
        low[column] = low[column].max(low[column - 1]);
        high[ascending - 1 - column] = high[ascending - 1 - column].min(high[ascending - column]);
    }
    if high.iter().any(|&high| high > MAX_PILE) {
        reject!("the space has no upper end: give one, as in --max 20");
    }
    if let Some(column) = (0..ascending).find(|&column| low[column] > high[column]) {
        let (name, low, high) = (&names[column], low[column], high[column]);
        reject!(
            "the ranges leave no row: piles are listed in ascending order, so {name} must be at least {low} and at most {high}"
        );
    }
    Ok(Space::Numbers {
        grid: Grid {
            low,
            high,
            ascending,
        },
        names,
        piles,
    })
}

fn strings(game: &Game, alphabet: Alphabet, spec: &SpaceSpec) -> Result<Space> {
    let mut bounds = [spec.length.unwrap_or((0, u64::MAX))];
    narrow(&["length".to_owned()], &mut bounds, spec)?;
    let [(low, high)] = bounds;
    if spec.piles.or(spec.min).or(spec.max).is_some() || high == u64::MAX {
        reject!(
            "{game} is played on strings: its space is given by --length alone, as in --length 12 or --length 0..12"
        );
    }
    if high > MAX_LENGTH {
        return Err(Error::limit(format!(
            "--length is at most {}; `solve` takes one string of any length",
            words::grouped(MAX_LENGTH)
        )));
    }
    Ok(Space::Strings {
        alphabet,
        lengths: low as u32..=high as u32,
    })
}
