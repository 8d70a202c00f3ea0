//! What stands between the cells of a row.

use super::furniture::is_rule;
use super::lines::Line;

/// The separators that are one character, from the least likely to be part of a cell.
pub(super) const CHARACTERS: &[u8] = b"\t;,|";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// As in CSV, with its quotes.
    Character(u8),
    /// Any run of spaces, with the quotes of CSV.
    Spaces,
    /// As in Markdown, or in a table that a console draws.
    Bars,
    /// As in a list of lists.
    Brackets,
}

impl Separator {
    /// The first separator that a lone line has.
    pub fn first_in(line: &str) -> Self {
        let found = CHARACTERS
            .iter()
            .find(|&&character| line.contains(char::from(character)));
        found.map_or(Self::Spaces, |&character| Self::Character(character))
    }

    /// Whether a line between the rows is a rule that this separator goes with.
    pub fn is_ruled_by(self, line: &Line) -> bool {
        matches!(self, Self::Bars | Self::Spaces) && is_rule(line.text)
    }
}
