//! Messages that name settings, without spelling them.
//!
//! One setting is `--max 20` on the command line and `max=20` in Python. So a
//! message keeps its mentions of settings as data, and a front end words them.

use std::fmt::Display;

/// Something that the user chooses, and that a message may name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// The number of threads.
    Threads,
    /// The memory limit.
    Memory,
    /// The lifting of the limits on time and rows.
    Force,
    /// Outcomes in place of Grundy values.
    Outcomes,
    /// The Grundy value of a position, however long it takes.
    GrundyValue,
    /// The number of piles.
    Piles,
    /// The smallest pile.
    Min,
    /// The largest pile, or the last heap.
    Max,
    /// The lengths of the strings of a space.
    Length,
    /// The bounds of one column of a space.
    Range,
    /// The claim that picks the rows of a table.
    Filter,
    /// Only MatchNim's exceptions.
    Exceptions,
    /// Names for the columns of a file.
    Columns,
    /// The first index of a sequence.
    Offset,
    /// The formulas to write as columns.
    Select,
    /// The format of a table that is written.
    Format,
    /// The formulas to count by.
    CountBy,
    /// The number of counterexamples to keep.
    Counterexamples,
    /// The horizontal axis of a chart.
    X,
    /// The vertical axis of a chart.
    Y,
    /// The period that a chart is folded by.
    Period,
    /// The width of the numbers in a bounded proof.
    Bits,
    /// The z3 program.
    Z3,
    /// The time for each obligation of a proof.
    Timeout,
    /// The file for the obligations of a proof.
    Emit,
    /// The time for a search, or for each game of a sweep.
    Seconds,
    /// A claim that a sweep tests.
    Claim,
    /// Misère play.
    Misere,
    /// How the values of a file are arranged.
    Layout,
    /// The colours of a chart.
    Colours,
    /// The totals of the piles of a space.
    Sum,
    /// The graphs of a space.
    Graphs,
    /// The one Grundy value whose positions are wanted.
    Value,
    /// That guesses are to be proved.
    Prove,
    /// That a sweep seeks periods along rows.
    Periods,
    /// That a sweep seeks misère quotients.
    Quotients,
    /// The most elements of a candidate for a misère quotient.
    MaxOrder,
    /// The work that a sweep spends on each game.
    Work,
}

impl Setting {
    /// The name of Python's keyword. The command line's flag has a hyphen for each underscore.
    pub fn name(self) -> &'static str {
        match self {
            Self::Threads => "threads",
            Self::Memory => "memory",
            Self::Force => "force",
            Self::Outcomes => "outcomes",
            Self::GrundyValue => "grundy",
            Self::Piles => "piles",
            Self::Min => "min",
            Self::Max => "max",
            Self::Length => "length",
            Self::Range => "range",
            Self::Filter => "where",
            Self::Exceptions => "exceptions",
            Self::Columns => "columns",
            Self::Offset => "offset",
            Self::Select => "select",
            Self::Format => "format",
            Self::CountBy => "by",
            Self::Counterexamples => "show",
            Self::X => "x",
            Self::Y => "y",
            Self::Period => "period",
            Self::Bits => "bits",
            Self::Z3 => "solver",
            Self::Timeout => "timeout",
            Self::Emit => "emit",
            Self::Seconds => "seconds",
            Self::Claim => "claim",
            Self::Misere => "misere",
            Self::Layout => "layout",
            Self::Colours => "colours",
            Self::Sum => "sum",
            Self::Graphs => "graphs",
            Self::Value => "value",
            Self::Prove => "prove",
            Self::Periods => "periods",
            Self::Quotients => "quotients",
            Self::MaxOrder => "max_order",
            Self::Work => "work",
        }
    }
}

/// A part of a message that each front end spells in its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mention {
    /// A setting by its name, as in "raise `--memory`".
    Setting(Setting),
    /// A setting with a value, as in "`--max 20`".
    Value(Setting, String),
    /// The way to list the games.
    Catalogue,
    /// The way to print the rule file of this game.
    RuleFile(String),
    /// The way to seek a period.
    PeriodSearch,
}

impl From<Setting> for Mention {
    fn from(setting: Setting) -> Self {
        Self::Setting(setting)
    }
}

impl Mention {
    /// The setting that it names, if it names one.
    pub fn setting(&self) -> Option<Setting> {
        match self {
            Self::Setting(setting) | Self::Value(setting, _) => Some(*setting),
            Self::Catalogue | Self::RuleFile(_) | Self::PeriodSearch => None,
        }
    }
}

/// The mention of `setting` with a value.
pub fn given(setting: Setting, value: impl Display) -> Mention {
    Mention::Value(setting, value.to_string())
}

/// How a front end spells a mention.
pub type Wording = fn(&Mention) -> String;

/// The wording for when no front end has given its own.
pub fn neutral(mention: &Mention) -> String {
    match mention {
        Mention::Setting(setting) => format!("`{}`", setting.name()),
        Mention::Value(setting, value) => format!("`{}` {value}", setting.name()),
        Mention::Catalogue => "the catalogue".to_owned(),
        Mention::RuleFile(game) => format!("the catalogue's `{game}`"),
        Mention::PeriodSearch => "the search for a period".to_owned(),
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Text(String),
    Mention(Mention),
}

/// Text with mentions in it. [`message!`](crate::message!) makes one.
///
/// It has no `Display`, so that it cannot become text without a [`Wording`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    pieces: Vec<Piece>,
}

impl Message {
    /// This message, and then `more`.
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.pieces.extend(more.into().pieces);
        self
    }

    /// Its mentions, in order.
    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Mention(mention) => Some(mention),
            Piece::Text(_) => None,
        })
    }

    /// The text, with each mention as `wording` spells it.
    pub fn worded(&self, wording: impl Fn(&Mention) -> String) -> String {
        let mut text = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(part) => text.push_str(part),
                Piece::Mention(mention) => text.push_str(&wording(mention)),
            }
        }
        text
    }
}

impl<T: Display> From<T> for Message {
    fn from(text: T) -> Self {
        let pieces = vec![Piece::Text(text.to_string())];
        Self { pieces }
    }
}

impl From<Mention> for Message {
    fn from(mention: Mention) -> Self {
        let pieces = vec![Piece::Mention(mention)];
        Self { pieces }
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Mention::Setting(setting).into()
    }
}

/// Joins pieces into a [`Message`]. A literal is a format string; any other
/// piece is a setting, a mention, a message, or something that displays.
///
/// ```
/// use grundy_core::{Setting, given, message, neutral};
///
/// let game = "nim";
/// let advice = message!["{game} needs a bound, as in ", given(Setting::Max, 20)];
/// assert_eq!(advice.worded(neutral), "nim needs a bound, as in `max` 20");
/// ```
#[macro_export]
macro_rules! message {
    (@after $message:expr;) => { $message };
    (@after $message:expr; $text:literal $(, $($rest:tt)*)?) => {
        $crate::message!(@after $message.then(format_args!($text)); $($($rest)*)?)
    };
    (@after $message:expr; $piece:expr $(, $($rest:tt)*)?) => {
        $crate::message!(@after $message.then($piece); $($($rest)*)?)
    };
    ($($pieces:tt)*) => {
        $crate::message!(@after $crate::Message::default(); $($pieces)*)
    };
}
