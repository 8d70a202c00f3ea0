//! The numbers of a line of text, each with the words before it.

use crate::read::furniture::{after_prompt, is_ellipsis};
use crate::read::numbers::{is_value, outcome_named, truth_named};

/// What stands between a position and its value. Each is kept in a label as [`MARK`].
const MARKS: [&str; 7] = ["->", "=>", "==", "=", ":", "→", "↦"];
pub(super) const MARK: &str = "=";
/// These end as a mark does, and say something else.
const RELATIONS: [&str; 3] = ["!=", "<=", ">="];

/// A number or an outcome, and what leads up to it.
pub(super) struct Field<'a> {
    /// Its words and marks, without other punctuation.
    pub label: Vec<&'a str>,
    pub cell: &'a str,
}

impl Field<'_> {
    /// Whether its label ends in these words, in any letter case.
    pub fn follows(&self, words: &[impl AsRef<str>]) -> bool {
        let mut pairs = self.label.iter().rev().zip(words.iter().rev());
        self.label.len() >= words.len()
            && pairs.all(|(own, word)| own.eq_ignore_ascii_case(word.as_ref()))
    }

    /// Whether its label is just these words.
    pub fn has_label(&self, words: &[impl AsRef<str>]) -> bool {
        self.label.len() == words.len() && self.follows(words)
    }
}

/// The first piece of `text`, if it is a mark, a number or a word, and what follows that.
fn next_token(text: &str) -> Option<(&str, &str)> {
    if let Some(relation) = RELATIONS
        .iter()
        .find(|&relation| text.starts_with(relation))
    {
        return Some(text.split_at(relation.len()));
    }
    if let Some(rest) = MARKS.iter().find_map(|mark| text.strip_prefix(mark)) {
        return Some((MARK, rest));
    }
    // In `(1, 2) 0` the bracket is the only mark.
    if let Some(rest) = text.strip_prefix(')') {
        let mut words = rest
            .trim_start_matches([',', ' ', '\t'])
            .split([',', ')', ' ']);
        return Some((
            if words.next().is_some_and(is_value) {
                MARK
            } else {
                ""
            },
            rest,
        ));
    }
    let is_inner = |symbol: char| symbol.is_alphanumeric() || "_.*-…".contains(symbol);
    let end = text.find(|symbol| !is_inner(symbol)).unwrap_or(text.len());
    let ends_in_arrow = text[..end].ends_with('-') && text[end..].starts_with('>');
    Some(match text.split_at(end - usize::from(ends_in_arrow)) {
        ("", _) => ("", &text[text.chars().next()?.len_utf8()..]),
        ("is", rest) => (MARK, rest),
        (word, rest) if is_ellipsis(word) => (word, rest),
        (word, rest) => (word.trim_end_matches('.'), rest),
    })
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let line = line.split_once(" # ").map_or(line, |(before, _)| before);
    let pieces =
        std::iter::successors(next_token(after_prompt(line)), |(_, rest)| next_token(rest));
    pieces
        .map(|(token, _)| token)
        .filter(|token| !token.is_empty())
}

/// The fields of a line. Words after the last are a remark.
pub(super) fn fields(line: &str) -> impl Iterator<Item = Field<'_>> {
    let mut tokens = tokens(line).peekable();
    std::iter::from_fn(move || {
        let mut label = Vec::new();
        loop {
            let cell = tokens.next()?;
            let digits = cell.trim_start_matches(['*', '-']);
            let is_number = digits.starts_with(|first: char| first.is_ascii_digit());
            let is_assigned = label.last() == Some(&MARK) && tokens.peek() != Some(&MARK);
            let is_word_value =
                || cell == "*" || outcome_named(cell).is_some() || truth_named(cell).is_some();
            if is_number || is_ellipsis(cell) || is_assigned && is_word_value() {
                return Some(Field { label, cell });
            }
            // "is a P-position"
            if !(is_assigned && matches!(cell, "a" | "an")) {
                label.push(cell);
            }
        }
    })
}
