//! A space as the user gives it, before any game has made sense of it.

use std::fmt::{self, Display};
use std::str::FromStr;

use grundy_core::{Error, Message, Result, Setting, given, message, reject, words};
use grundy_graphs::FamilyRange;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Whole numbers from `low` to `high`, both included. It is stored as `[low, high]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(u64, u64)", into = "(u64, u64)")]
pub struct Span {
    /// The first.
    pub low: u64,
    /// The last.
    pub high: u64,
}

impl From<(u64, u64)> for Span {
    fn from((low, high): (u64, u64)) -> Self {
        Self { low, high }
    }
}

impl From<Span> for (u64, u64) {
    fn from(span: Span) -> Self {
        (span.low, span.high)
    }
}

/// Reads `A` or `A..B`.
impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        words::parse_span(text).map(Self::from)
    }
}

impl Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.low == self.high {
            write!(out, "{}", self.low)
        } else {
            write!(out, "{}..{}", self.low, self.high)
        }
    }
}

/// The bounds of one column. It is stored as `[column, span]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(String, Span)", into = "(String, Span)")]
pub struct ColumnRange {
    /// The column's name, in lower case.
    pub column: String,
    /// The numbers that it may hold.
    pub span: Span,
}

impl From<(String, Span)> for ColumnRange {
    fn from((column, span): (String, Span)) -> Self {
        Self { column, span }
    }
}

impl From<ColumnRange> for (String, Span) {
    fn from(range: ColumnRange) -> Self {
        (range.column, range.span)
    }
}

/// Reads `p2=0..1e6` or `p1=10`.
impl FromStr for ColumnRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((column, span)) = text.split_once('=') else {
            reject!("`{text}` is not a range such as p1=10 or p2=0..1e6")
        };
        Ok(Self {
            column: column.trim().to_lowercase(),
            span: span.parse()?,
        })
    }
}

impl Display for ColumnRange {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}={}", self.column, self.span)
    }
}

/// Which positions a table is to have. Side files and sweep folders store it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bounds {
    /// The number of piles.
    pub piles: Option<u64>,
    /// The smallest pile.
    pub min: Option<u64>,
    /// The largest pile.
    pub max: Option<u64>,
    /// The lengths of the strings.
    pub length: Option<Span>,
    /// Narrower bounds for single columns.
    pub ranges: Vec<ColumnRange>,
    /// The totals of the piles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sum: Option<Span>,
    /// A range of a family, the path of a file, or else the lines of such a file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub graphs: Option<String>,
}

impl Bounds {
    /// The settings that give these bounds, with spaces between them.
    pub fn message(&self) -> Message {
        let own = [
            self.piles.map(|piles| given(Setting::Piles, piles)),
            self.min.map(|min| given(Setting::Min, min)),
            self.max.map(|max| given(Setting::Max, max)),
            self.length.map(|length| given(Setting::Length, length)),
            self.sum.map(|sum| given(Setting::Sum, sum)),
            self.graphs
                .as_deref()
                .map(|graphs| match graphs.lines().count() {
                    lines if graphs.contains('\n') => {
                        given(Setting::Graphs, format!("a list of {lines}"))
                    }
                    _ => given(Setting::Graphs, graphs),
                }),
        ];
        let ranges = self.ranges.iter().map(|range| given(Setting::Range, range));
        let mut message = Message::default();
        for (place, mention) in own.into_iter().flatten().chain(ranges).enumerate() {
            message = message
                .then(if place == 0 { "" } else { " " })
                .then(mention);
        }
        message
    }

    /// The sizes that a pile may have. There may be no upper end.
    pub(crate) fn sizes(&self) -> Result<Span> {
        let low = self.min.unwrap_or(0);
        let high = self.max.unwrap_or(u64::MAX);
        if low > high {
            reject!([
                given(Setting::Min, low),
                " is above ",
                given(Setting::Max, high)
            ]);
        }
        let high = self
            .sum
            .map_or(high, |totals| high.min(totals.high).max(low));
        Ok(Span { low, high })
    }

    /// The least size of its graphs, if they are a family in which just one size runs.
    pub fn first_size(&self) -> Option<u64> {
        let family = FamilyRange::parse(self.graphs.as_ref()?)?.ok()?;
        Some(*family.free_size()?.start())
    }

    /// The path of the file that has its graphs, if one has.
    pub fn graph_file(&self) -> Option<&str> {
        let is_path = |graphs: &&str| !graphs.contains('\n') && !grundy_graphs::is_notation(graphs);
        self.graphs.as_deref().filter(is_path)
    }

    /// Narrows the `spans` of the columns `names` by the ranges.
    ///
    /// The first columns may have `own_names` too.
    pub(crate) fn narrow(
        &self,
        names: &[String],
        own_names: &[String],
        spans: &mut [Span],
    ) -> Result<()> {
        for range in &self.ranges {
            let ColumnRange { column, span } = range;
            let by_own_name = own_names
                .iter()
                .positions(|name| name.to_lowercase() == *column);
            // As in a claim, an own name hides none of a table's.
            let place = by_own_name.exactly_one().ok();
            let by_column = names.iter().position(|name| name == column);
            let Some(place) = by_column.or(place) else {
                return Err(unknown_column(column, &[names, own_names].concat()));
            };
            let Span { low, high } = spans[place];
            if span.low > high || span.high < low {
                reject!([
                    given(Setting::Range, range),
                    " lies outside the space, where {column} is {low}..{high}"
                ]);
            }
            spans[place] = Span {
                low: span.low.max(low),
                high: span.high.min(high),
            };
        }
        Ok(())
    }
}

fn unknown_column(column: &str, names: &[String]) -> Error {
    let hint = match grundy_lang::nearest(column, names.iter().map(String::as_str)) {
        Some(near) => format!(" (did you mean `{near}`?)"),
        None => String::new(),
    };
    let names = names.join(", ");
    Error::input(message![
        Setting::Range,
        " names `{column}`{hint}, but it can narrow only {names}; ",
        Setting::Filter,
        " filters by anything"
    ])
}
