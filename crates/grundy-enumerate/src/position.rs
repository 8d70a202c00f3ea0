//! Positions, and reading them as people type them.

use std::fmt::{self, Display};

use grundy_core::{Result, reject, words};
use grundy_lang::Alphabet;
use itertools::Itertools;

use crate::Shape;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    /// The piles, then any state beside them.
    Piles(Vec<u64>),
    Text(String),
}

impl Position {
    pub fn parse(text: &str, shape: &Shape) -> Result<Self> {
        let position = match shape {
            Shape::Strings(alphabet) => Self::Text(parse_string(text, alphabet)?),
            _ => Self::Piles(parse_piles(text)?),
        };
        shape.admit(&position)?;
        Ok(position)
    }

    pub fn piles(&self) -> &[u64] {
        match self {
            Self::Piles(piles) => piles,
            Self::Text(_) => &[],
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Piles(_) => "",
            Self::Text(text) => text,
        }
    }

    /// Its largest number, or its length.
    pub(crate) fn size(&self) -> u64 {
        self.piles()
            .iter()
            .copied()
            .max()
            .unwrap_or(self.text().len() as u64)
    }

    /// A position like it, but smaller by a factor from 0 to 1. State that has bounds stays as it is.
    pub(crate) fn scaled(&self, factor: f64, shape: &Shape) -> Self {
        let scaled = |number: u64| number.min((number as f64 * factor).ceil() as u64);
        let Self::Piles(cells) = self else {
            return Self::Text(self.text()[..scaled(self.size()) as usize].to_owned());
        };
        let mut smaller = cells.iter().map(|&cell| scaled(cell)).collect_vec();
        if let Shape::Piles { count, state, .. } = shape {
            let width = count.map_or(cells.len(), |count| count + state.len());
            for (place, cell) in smaller.iter_mut().enumerate() {
                let own = (place % width + state.len())
                    .checked_sub(width)
                    .map(|own| &state[own]);
                if own.is_some_and(|(_, bounds)| bounds.is_some()) {
                    *cell = cells[place];
                }
            }
        }
        Self::Piles(smaller)
    }

    pub fn json(&self) -> serde_json::Value {
        match self {
            Self::Piles(piles) => piles.as_slice().into(),
            Self::Text(text) => text.as_str().into(),
        }
    }
}

/// In a form that [`Position::parse`] reads, and that a spreadsheet keeps as text.
impl Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Piles(piles) if piles.is_empty() => out.write_str("[]"),
            Self::Piles(piles) => piles.iter().format(" ").fmt(out),
            Self::Text(text) => write!(out, "[{text}]"),
        }
    }
}

/// `text` without the brackets and quotes around it.
pub(crate) fn unwrapped(text: &str) -> &str {
    const PAIRS: [(char, char); 7] = [
        ('[', ']'),
        ('{', '}'),
        ('(', ')'),
        ('"', '"'),
        ('\'', '\''),
        ('“', '”'),
        ('‘', '’'),
    ];
    let mut text = text.trim();
    while let Some(inner) = PAIRS
        .iter()
        .find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close))
    {
        text = inner.trim();
    }
    text
}

/// Undoes what word processors do to `-`.
pub(crate) fn plain_minus(text: &str) -> String {
    text.replace(['−', '‐', '‑', '﹣', '－'], "-")
        .replace('＋', "+")
}

fn parse_piles(text: &str) -> Result<Vec<u64>> {
    let text = unwrapped(text);
    if text
        .split(',')
        .rev()
        .skip(1)
        .any(|piece| piece.trim().is_empty())
    {
        reject!(
            "`{}` has a comma with no pile before it",
            words::shortened(text)
        );
    }
    let pile = |word: &str| {
        if word.len() == 3 && word.starts_with('0') && text.contains(&format!(",{word}")) {
            reject!(
                "`{}` could be one number or several piles; write numbers without commas inside",
                words::shortened(text)
            );
        }
        words::parse_size(word).map_err(|error| error.at("bad pile"))
    };
    text.split(|symbol: char| symbol.is_whitespace() || symbol == ',' || symbol == ';')
        .filter(|word| !word.is_empty())
        .map(pile)
        .collect()
}

fn parse_string(text: &str, alphabet: &Alphabet) -> Result<String> {
    let text = unwrapped(text);
    let mut allowed = [false; 256];
    alphabet
        .symbols()
        .iter()
        .for_each(|&symbol| allowed[usize::from(symbol)] = true);
    if text.bytes().all(|byte| allowed[usize::from(byte)]) {
        return Ok(text.to_owned());
    }
    let mut clean = plain_minus(text);
    // An en dash is a typeset minus. An em dash may stand for two or three, so it stays an error.
    clean = clean.replace('–', "-");
    // `+ + -` is one string, as are wrapped lines; `++ ++` might be two.
    let spelled_out = clean.split_whitespace().all(|word| word.len() == 1);
    clean
        .retain(|symbol| !(matches!(symbol, '\n' | '\r') || spelled_out && symbol.is_whitespace()));
    match clean
        .chars()
        .find_position(|&symbol| !u8::try_from(symbol).is_ok_and(|byte| allowed[usize::from(byte)]))
    {
        None => Ok(clean),
        Some((place, symbol)) => {
            let symbols = alphabet
                .symbols()
                .iter()
                .map(|&symbol| format!("`{}`", char::from(symbol)))
                .join(" and ");
            reject!(
                "character {} of the string is `{}`, but a position has only {symbols}",
                place + 1,
                symbol.escape_debug()
            )
        }
    }
}
