//! Which positions a table has.

use std::ops::RangeInclusive;

use grundy_core::{MAX_PILE, Mention, Result, Setting, given, reject, words};
use grundy_games::{Bounds, ColumnRange, Span};

/// A finite set of positions, given by bounds that make sense for a game.
///
/// A game whose piles are unordered lists each position once, with its piles ascending.
///
/// ```
/// use grundy::{Game, Settings, Space};
///
/// let settings = Settings::new();
/// let size = |game: &str, space: Space| {
///     let table = game.parse::<Game>()?.table(&space, &settings)?;
///     table.rows(&settings).map(|rows| rows.len())
/// };
/// assert_eq!(size("kayles", Space::up_to(100))?, 101);
/// assert_eq!(size("nim", Space::up_to(2).piles(2).min(1))?, 3);
/// assert_eq!(size("wythoff", Space::up_to(9).range("p1", 3..=3))?, 7);
/// assert_eq!(size("flip", Space::new().length(2..=3))?, 12);
/// assert_eq!(size("lctr", Space::new().sum(5..=5))?, 7);
/// assert_eq!(size("cram", Space::new().graphs("grid:2x1..4"))?, 4);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Space {
    pub(crate) bounds: Bounds,
}

impl Space {
    /// A space that has no bounds yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The positions whose piles are at most `max`.
    pub fn up_to(max: u64) -> Self {
        Self::new().max(max)
    }

    /// Sets the number of piles, for a game that is played on any number of them.
    pub fn piles(mut self, piles: u64) -> Self {
        self.bounds.piles = Some(piles);
        self
    }

    /// Sets the smallest pile. The default is 0.
    pub fn min(mut self, min: u64) -> Self {
        self.bounds.min = Some(min);
        self
    }

    /// Sets the largest pile, which must be below 2⁶³.
    pub fn max(mut self, max: u64) -> Self {
        self.bounds.max = Some(max);
        self
    }

    /// Sets the lengths of the strings, for a game that is played on one.
    pub fn length(mut self, lengths: RangeInclusive<u64>) -> Self {
        self.bounds.length = Some(lengths.into_inner().into());
        self
    }

    /// Sets the totals of the piles, and lists the rows by total.
    ///
    /// For a game on any number of piles, and with no [`piles`](Self::piles), they are all the
    /// partitions of those totals.
    pub fn sum(mut self, totals: RangeInclusive<u64>) -> Self {
        self.bounds.sum = Some(totals.into_inner().into());
        self
    }

    /// Sets the graphs, for a game that is played on them.
    ///
    /// They are a range of a family such as `grid:3x1..12`, or the path of a file with a graph on
    /// each line, or several such lines themselves. The path `-` is standard input.
    pub fn graphs(mut self, graphs: impl Into<String>) -> Self {
        self.bounds.graphs = Some(graphs.into());
        self
    }

    /// Narrows one column, such as `p1`.
    pub fn range(mut self, column: &str, numbers: RangeInclusive<u64>) -> Self {
        self.bounds.ranges.push(ColumnRange {
            column: column.trim().to_lowercase(),
            span: numbers.into_inner().into(),
        });
        self
    }

    /// Its bounds. Fails if they make no sense for any game.
    pub(crate) fn admitted(&self) -> Result<&Bounds> {
        let bounds = &self.bounds;
        admit_size(Setting::Min, bounds.min)?;
        admit_size(Setting::Max, bounds.max)?;
        if let Some(lengths) = bounds.length {
            admit_span(lengths, given(Setting::Length, lengths))?;
        }
        if let Some(totals) = bounds.sum {
            admit_span(totals, given(Setting::Sum, totals))?;
        }
        for range in &bounds.ranges {
            admit_span(range.span, given(Setting::Range, range))?;
        }
        Ok(bounds)
    }
}

/// Fails if `size` is given, and too large for a pile.
pub(super) fn admit_size(setting: Setting, size: Option<u64>) -> Result<()> {
    match size {
        Some(size) if size > MAX_PILE => too_large(given(setting, size)),
        _ => Ok(()),
    }
}

fn admit_span(span: Span, mention: Mention) -> Result<()> {
    if span.low > span.high {
        reject!([mention, " runs backwards"]);
    }
    if span.high > MAX_PILE {
        return too_large(mention);
    }
    Ok(())
}

fn too_large(mention: Mention) -> Result<()> {
    let limit = words::grouped(MAX_PILE);
    reject!([mention, " is too large: the limit is {limit}"])
}
