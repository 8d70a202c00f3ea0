//! What the user says of a table, where the table itself does not.

use std::fmt::{self, Display};
use std::str::FromStr;

use grundy_core::{Goal, Mention, Setting, UnknownName, choose, given};

/// The user's choices about reading one table.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Names for the columns, in place of their own.
    pub columns: Option<Vec<String>>,
    /// Where the positions start, if the table has only values.
    pub offset: Option<i64>,
    /// How the values are arranged. Without it, the file must leave no doubt.
    pub layout: Option<Layout>,
    /// With [`Goal::Outcomes`], values are read as outcomes.
    pub goal: Goal,
}

impl Reading {
    /// The choices about positions, as the settings that make them.
    pub(crate) fn settings(&self) -> Vec<Mention> {
        let columns = self.columns.as_ref().map(|names| names.join(","));
        let settings = [
            self.layout.map(Layout::chosen),
            columns.map(|names| given(Setting::Columns, names)),
            self.offset.map(|offset| given(Setting::Offset, offset)),
            (self.goal == Goal::Outcomes).then_some(Setting::Outcomes.into()),
        ];
        settings.into_iter().flatten().collect()
    }
}

/// How the values of a file are arranged. It parses from, and displays as, its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Each row has a position and its value.
    Columns,
    /// The values of the heaps 0, 1, 2, …, on any number of lines.
    Sequence,
    /// A line for each size of the first pile, and a column for each size of the second.
    Matrix,
    /// A sequence of the values at (0, 0), (0, 1), (1, 0), (0, 2), (1, 1), …, as in the OEIS.
    Antidiagonals,
    /// A sequence of the values at (0, 0), (1, 0), (1, 1), (2, 0), (2, 1), …, as in the OEIS.
    Triangle,
}

impl Layout {
    const ALL: [Self; 5] = [
        Self::Columns,
        Self::Sequence,
        Self::Matrix,
        Self::Antidiagonals,
        Self::Triangle,
    ];

    /// The setting that chooses it.
    pub(crate) fn chosen(self) -> Mention {
        given(Setting::Layout, self)
    }
}

impl Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Columns => "columns",
            Self::Sequence => "sequence",
            Self::Matrix => "matrix",
            Self::Antidiagonals => "antidiagonals",
            Self::Triangle => "triangle",
        })
    }
}

impl FromStr for Layout {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("layout", name, &Self::ALL)
    }
}
