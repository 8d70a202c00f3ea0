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
    /// For three or more piles: boards of the last two, at several sizes of the first.
    Slices,
    /// For three or more piles: one board of the last two, whatever the others are.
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
    pub(crate) x_label: Option<String>,
    pub(crate) y_label: Option<String>,
    pub(crate) colours: Option<String>,
    pub(crate) size: Option<Size>,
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

    /// Charts this formula, in place of the value. A board shows it as colour.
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
    ///
    /// An empty one leaves the picture without a title.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// Replaces the label of the horizontal axis.
    pub fn x_label(mut self, label: impl Into<String>) -> Self {
        self.x_label = Some(label.into());
        self
    }

    /// Replaces the label of the vertical axis.
    pub fn y_label(mut self, label: impl Into<String>) -> Self {
        self.y_label = Some(label.into());
        self
    }

    /// Sets the colours: `grey`, a scale such as `magma`, or a list such as `black,#eeeeee`.
    ///
    /// The first of a list is for the losing positions, and the others are for the values in order.
    pub fn colours(mut self, colours: impl Into<String>) -> Self {
        self.colours = Some(colours.into());
        self
    }

    /// Sets the size of the picture in pixels, from 240 by 160 to 4,000 by 4,000.
    ///
    /// The default is 960 by 640, but a board is as high as its square cells make it. Type grows
    /// with the picture. A PNG has twice as many pixels each way, for print.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.size = Some(Size { width, height });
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
