//! What the user may choose about a chart.

use std::fmt::{self, Display};
use std::str::FromStr;

use grundy_core::{UnknownName, choose};

use crate::size::Size;

/// A kind of chart to ask for. It parses from, and displays as, its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Whichever chart suits the table's columns.
    #[default]
    Auto,
    /// For three or more piles: heat maps of the last two, at several sizes of the first.
    Slices,
    /// For three or more piles: one heat map of the last two, whatever the others are.
    Projection,
    /// For one heap: its values in rows of one period, with the exceptions coloured.
    Fold,
    /// For one heap: its rare values against its common ones.
    Rare,
}

impl Kind {
    const ALL: [Self; 5] = [
        Self::Auto,
        Self::Slices,
        Self::Projection,
        Self::Fold,
        Self::Rare,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Slices => "slices",
            Self::Projection => "projection",
            Self::Fold => "fold",
            Self::Rare => "rare",
        }
    }
}

impl Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Kind {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("chart", name, &Self::ALL)
    }
}

/// What a chart shows, and how.
///
/// The default charts the table's values in the way that suits its columns.
/// Formulas are in the language of claims. They, and every other choice, are
/// checked when the chart is made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct PlotOptions {
    pub(crate) x: Option<String>,
    pub(crate) y: Option<String>,
    kind: Kind,
    pub(crate) period: Option<u64>,
    pub(crate) title: Option<String>,
    pub(crate) size: Size,
}

impl PlotOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Charts points against this formula, in place of the position.
    pub fn x(mut self, formula: impl Into<String>) -> Self {
        self.x = Some(formula.into());
        self
    }

    /// Charts this formula, in place of the value. A heat map shows it as colour.
    pub fn y(mut self, formula: impl Into<String>) -> Self {
        self.y = Some(formula.into());
        self
    }

    /// Asks for one kind of chart. The default is [`Kind::Auto`].
    pub fn kind(mut self, kind: Kind) -> Self {
        self.kind = kind;
        self
    }

    /// Folds by this period, in place of the one that the table shows.
    ///
    /// This implies [`Kind::Fold`], whatever other kind is asked for.
    pub fn period(mut self, period: u64) -> Self {
        self.period = Some(period);
        self
    }

    /// Replaces the title, which otherwise names the game or file and what is charted.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// Sets the size of the picture in pixels, from 640 by 480 to 4,000 by 4,000.
    ///
    /// The default is 960 by 640. A PNG has twice as many pixels each way, for print.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.size = Size { width, height };
        self
    }

    /// The kind that is asked for, by name or by a period.
    pub(crate) fn wanted_kind(&self) -> Kind {
        match self.period {
            Some(_) => Kind::Fold,
            None => self.kind,
        }
    }
}
