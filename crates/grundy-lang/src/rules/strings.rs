//! Games on strings, whose moves are rewrites: how they are read, and how they are made.

use grundy_core::{Context, Result, reject};
use itertools::Itertools;

use super::board::Board;
use crate::column::Alphabet;
use crate::source::{Faulty, Span};

/// The characters that a string may have beside letters and digits.
const PUNCTUATION: &str = "+-._*";
/// Quotes around characters are allowed, and mean nothing.
const QUOTES: [char; 2] = ['"', '\''];
/// Rewrites may lengthen a string without end, so play is refused past this length.
const LONGEST_STRING: usize = 1 << 20;
/// Searching this many characters costs about one step.
const CHARACTERS_PER_STEP: u64 = 4;

/// Reads what follows `string`, as in `+- ring`.
pub(super) fn read_board(text: &str, body: Span) -> Faulty<Board> {
    let written = body.of(text).trim();
    let before_ring = written.strip_suffix(" ring");
    let mut symbols = before_ring.unwrap_or(written).to_owned();
    symbols.retain(|symbol| symbol != ' ' && !QUOTES.contains(&symbol));
    let is_allowed = |symbol: char| symbol.is_ascii_alphanumeric() || PUNCTUATION.contains(symbol);
    if symbols.len() < 2 || !symbols.chars().all_unique() || !symbols.chars().all(is_allowed) {
        return Err(body.fault(
            "expected two or more different characters, as in `string +-`, \
             from letters, digits and + - . _ *; then `ring` if wished",
        ));
    }
    Ok(Board::Strings {
        alphabet: Alphabet::new(&symbols),
        ring: before_ring.is_some(),
        rewrites: Vec::new(),
    })
}

/// Reads what follows `move`, as in `++ -> --`, and gives the two sides.
pub(super) fn read_rewrite(
    text: &str,
    body: Span,
    alphabet: &Alphabet,
) -> Faulty<(String, String)> {
    let unquoted = |side: &str| side.trim().trim_matches(QUOTES).to_owned();
    let is_spelt = |side: &str| side.bytes().all(|byte| alphabet.symbols().contains(&byte));
    if let Some((from, to)) = body.of(text).rsplit_once("->") {
        let from = unquoted(from);
        let to = unquoted(to);
        if !from.is_empty() && is_spelt(&from) && is_spelt(&to) {
            return Ok((from, to));
        }
    }
    Err(body.fault(
        "expected one rewrite in the characters of the `string` line, as in `move ++ -> --`",
    ))
}

/// One move rule of a string game.
pub(super) struct Rewrite<'a> {
    pub from: &'a str,
    pub to: &'a str,
    /// Whether a match may run off the end of the string and on at its start.
    pub wraps: bool,
}

impl Rewrite<'_> {
    /// The places in `string` at which the rewrite can start.
    pub(super) fn starts(
        &self,
        string: &[u64],
        context: &Context,
    ) -> Result<impl Iterator<Item = usize>> {
        context.spend(1 + string.len() as u64 / CHARACTERS_PER_STEP)?;
        if string.len() > LONGEST_STRING {
            reject!("a string has grown past {LONGEST_STRING} characters, so play may never end");
        }
        let candidates = if self.wraps && string.len() >= self.from.len() {
            string.len()
        } else {
            (string.len() + 1).saturating_sub(self.from.len())
        };
        Ok((0..candidates).filter(move |&start| self.matches(string, start)))
    }

    fn matches(&self, string: &[u64], start: usize) -> bool {
        let mut wanted = self.from.bytes().zip(start..);
        wanted.all(|(symbol, place)| string[place % string.len()] == u64::from(symbol))
    }

    /// The string after the rewrite at `start`.
    pub(super) fn apply(&self, string: &[u64], start: usize) -> Vec<u64> {
        // If the match wraps, the ring is turned until it does not, and turned back afterwards.
        let wrapped = (start + self.from.len()).saturating_sub(string.len());
        let turned_start = start - wrapped;
        let matched = turned_start..turned_start + self.from.len();
        let mut after = string.to_vec();
        after.rotate_left(wrapped);
        after.splice(matched, self.to.bytes().map(u64::from));
        after.rotate_right(wrapped.min(self.to.len()));
        after
    }

    pub(super) fn describe(&self, start: usize) -> String {
        let Self { from, to, .. } = self;
        format!("rewrite {from} as {to} at character {}", start + 1)
    }
}
