//! Rows: the positions of a game in which one number grows, and all others are fixed.

use std::any::Any;

use grundy_core::{Context, Error, MAX_PILE, Result, Setting, given, message, reject, words};
use itertools::Itertools;

use crate::bounds::{Bounds, Span};
use crate::game::Game;
use crate::kinds::{PartitionShape, PileShape};
use crate::position::Position;

/// A table of more rows is better swept.
const MOST_ROWS: u64 = 100_000;
/// A row's first position is sought this far past its largest fixed number.
const FURTHEST_START: u64 = 1000;
/// What a column may hold until something narrows it.
const ANY_SIZE: Span = Span {
    low: 0,
    high: MAX_PILE,
};

/// The cells of a row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Line {
    /// All but the one that grows.
    pub fixed: Vec<u64>,
    /// Where that one stands among them.
    pub place: usize,
}

impl Line {
    fn cells(&self, size: u64) -> Vec<u64> {
        let mut cells = self.fixed.clone();
        cells.insert(self.place, size);
        cells
    }

    pub fn position(&self, size: u64) -> Position {
        Position::Piles(self.cells(size))
    }
}

/// A row of a game. A game on one heap has just one, with no fixed column.
#[derive(Clone)]
pub struct Row {
    /// The game.
    pub game: Game,
    /// The size of its first position.
    pub first: u64,
    pub(super) line: Line,
    /// That of each column.
    names: Vec<String>,
}

/// The rows that some bounds ask for.
pub struct Rows {
    /// There is at least one.
    pub all: Vec<Row>,
    /// Whether the bounds fix each column but one to a single number.
    pub is_single: bool,
    /// The end of the range of the column that grows, if it has one.
    pub last: Option<u64>,
}

impl Row {
    /// The heaps of a game that has one value for each, or for each run of a string.
    fn of_heaps(game: &Game) -> Self {
        Self {
            game: game.clone(),
            first: 0,
            line: Line::default(),
            names: vec!["n".to_owned()],
        }
    }

    /// The one that `bounds` fix. They may have only a number of piles, and ranges.
    pub fn within(game: &Game, bounds: &Bounds, context: &Context) -> Result<Self> {
        let mut rows = Rows::within(game, bounds, context)?;
        if !rows.is_single {
            let [first, second] = [&rows.all[0], &rows.all[rows.all.len() - 1]];
            let differing = first
                .fixed()
                .zip(second.fixed())
                .find(|(one, other)| one != other);
            let (name, value) = differing.map_or(("p1", 0), |(one, _)| one);
            reject!([
                "this takes one row of {game}; fix it, as in ",
                given(Setting::Range, format!("{name}={value}"))
            ]);
        }
        Ok(rows.all.remove(0))
    }

    /// The name of the column that grows.
    pub fn along(&self) -> &str {
        &self.names[self.line.place]
    }

    /// The place of that column.
    pub fn place(&self) -> usize {
        self.line.place
    }

    /// The cells of its position of this size.
    pub fn cells(&self, size: u64) -> Vec<u64> {
        self.line.cells(size)
    }

    /// The name and the number of each other column.
    pub fn fixed(&self) -> impl Iterator<Item = (&str, u64)> {
        let names = self.names.iter().map(String::as_str);
        let others = names.filter(|&name| name != self.along());
        others.zip(self.line.fixed.iter().copied())
    }

    /// Whether it is the whole of a game on one heap.
    pub fn is_whole_game(&self) -> bool {
        self.line.fixed.is_empty()
    }

    /// The same row from its first position on. None if it has none.
    fn within_domain(mut self, context: &Context) -> Result<Option<Self>> {
        let Some(rules) = self
            .game
            .rule_file(context)
            .filter(|rules| rules.has_domain())
        else {
            return Ok(Some(self));
        };
        let largest = self.line.fixed.iter().copied().fold(self.first, u64::max);
        for size in self.first..=largest.saturating_add(FURTHEST_START) {
            context.spend(1)?;
            if rules
                .unmet_domain(&self.line.cells(size), context)?
                .is_none()
            {
                self.first = size;
                return Ok(Some(self));
            }
        }
        Ok(None)
    }
}

impl Rows {
    /// The column without a range is the one that grows. If each has one, it is the widest.
    ///
    /// State that has bounds takes each of its values, unless a range narrows it.
    pub fn within(game: &Game, bounds: &Bounds, context: &Context) -> Result<Self> {
        let Some(columns) = Columns::of(game, bounds)? else {
            return Ok(Self {
                all: vec![Row::of_heaps(game)],
                is_single: true,
                last: None,
            });
        };
        let place = columns.growing(game)?;
        let mut spans = columns.spans.clone();
        let along = spans.remove(place);
        let count = spans
            .iter()
            .map(|&span| width(span))
            .fold(1, u64::saturating_mul);
        if count > MOST_ROWS {
            let [count, most] = [count, MOST_ROWS].map(words::grouped);
            return Err(Error::limit(message![
                "these are {count} rows, and the limit is {most}; narrow ",
                Setting::Range
            ]));
        }
        let mut all = Vec::new();
        let choices = spans
            .iter()
            .map(|span| span.low..=span.high)
            .multi_cartesian_product();
        for fixed in choices.unique_by(|fixed| columns.in_normal_order(fixed, place)) {
            let row = Row {
                game: game.clone(),
                first: along.low,
                line: Line { fixed, place },
                names: columns.names.clone(),
            };
            all.extend(row.within_domain(context)?);
        }
        if all.is_empty() {
            reject!("no position of such a row is in the domain of {game}");
        }
        Ok(Self {
            all,
            is_single: count == 1,
            last: (along.high < MAX_PILE).then_some(along.high),
        })
    }
}

fn width(span: Span) -> u64 {
    span.high - span.low + 1
}

/// The numbers of a position, as ranges have narrowed them.
struct Columns {
    names: Vec<String>,
    spans: Vec<Span>,
    /// How many of the first are piles.
    piles: usize,
    /// How many of the first can be exchanged.
    unordered: usize,
}

impl Columns {
    /// None for a game that is built in, and is asked for nothing but its heaps.
    fn of(game: &Game, bounds: &Bounds) -> Result<Option<Self>> {
        if game.is_on_graphs() {
            reject!([
                "{game} is played on graphs, so a period needs a family of them, as in ",
                given(Setting::Graphs, "path:0..100")
            ]);
        }
        if game.heap_rule().is_some() && bounds.piles.is_none_or(|piles| piles == 1) {
            if !bounds.ranges.is_empty() {
                reject!([
                    "{game} is one row of heaps; in place of ",
                    Setting::Range,
                    ", give ",
                    Setting::Max
                ]);
            }
            return Ok(None);
        }
        let is_on_partitions = (game.shape() as &dyn Any).is::<PartitionShape>();
        let rows_of_a_partition = is_on_partitions.then_some(PileShape::ROWS);
        let Some(shape) = game.piles().or(rows_of_a_partition.as_ref()) else {
            reject!(
                "a period needs a game on piles or heaps, which {game} is not; `guess` takes any game"
            );
        };
        if bounds.piles.is_none() && shape.fixed_count().is_none() && !shape.is_one_heap() {
            reject!([
                "{game} takes any number of piles, and a period needs all but one fixed, as in ",
                given(Setting::Piles, 2),
                " ",
                given(Setting::Range, "p1=3")
            ]);
        }
        let mut names = shape.pile_names(&game.to_string(), bounds.piles)?;
        let piles = names.len();
        let mut spans = vec![ANY_SIZE; piles];
        for own in &shape.state {
            names.push(own.name.clone());
            spans.push(
                own.bounds
                    .clone()
                    .map_or(ANY_SIZE, |ends| ends.into_inner().into()),
            );
        }
        bounds.narrow(&names, &shape.own_names, &mut spans)?;
        Ok(Some(Self {
            names,
            spans,
            piles,
            unordered: if shape.is_unordered() { piles } else { 0 },
        }))
    }

    /// The place of the column that grows.
    fn growing(&self, game: &Game) -> Result<usize> {
        let open = self
            .spans
            .iter()
            .positions(|span| span.high == MAX_PILE)
            .collect_vec();
        if let [.., _, last] = open[..] {
            let names = open.iter().map(|&place| &self.names[place]).collect_vec();
            let to_fix = open
                .iter()
                .find(|&&place| place >= self.piles && place == last);
            let example = &self.names[*to_fix.unwrap_or(&open[0])];
            reject!([
                "a period needs all columns of {game} but one fixed, and ",
                words::listed(&names),
                " are free; fix one, as in ",
                given(Setting::Range, format!("{example}=3"))
            ]);
        }
        let widest = self.spans.iter().position_max_by_key(|&&span| width(span));
        match widest.filter(|&place| width(self.spans[place]) > 1) {
            Some(place) => Ok(place),
            None => reject!(["every column is fixed; leave one out of ", Setting::Range]),
        }
    }

    /// The same for all rows that differ only in the order of unordered piles.
    fn in_normal_order(&self, fixed: &[u64], growing: usize) -> Vec<u64> {
        let mut sorted = fixed.to_vec();
        sorted[..self.unordered - usize::from(growing < self.unordered)].sort_unstable();
        sorted
    }
}
