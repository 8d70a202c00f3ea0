//! Positions that are strings, such as `++-+`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use grundy_core::{Error, Message, Result, Setting, given, message, reject, words};
use grundy_lang::{Alphabet, Column, Value};
use itertools::Itertools;
use num_bigint::BigUint;

use crate::bounds::{Bounds, Span};
use crate::position::Position;
use crate::shape::{Shape, scale};
use crate::space::{BLOCK_ROWS, Cursor, Space, ramp};
use crate::spelling::{plain_string, unwrapped};

pub(crate) const COLUMN: &str = "string";
const LONGEST_IN_A_SPACE: u64 = 1_000_000;
const NOT_A_STRING: &str = "this game is played on a string, not on piles";

/// Strings over an alphabet.
pub(crate) struct StringShape(pub Alphabet);

impl StringShape {
    /// The first character of `text` that is not in the alphabet, and its place.
    fn stranger(&self, text: &str) -> Option<(usize, char)> {
        let mut is_known = [false; 256];
        for &symbol in self.0.symbols() {
            is_known[usize::from(symbol)] = true;
        }
        // All before it are ASCII, so its place among the bytes is that among the characters.
        let place = text.bytes().position(|byte| !is_known[usize::from(byte)])?;
        Some((place, text[place..].chars().next()?))
    }

    fn admit_text(&self, text: &str) -> Result<()> {
        let Some((place, stranger)) = self.stranger(text) else {
            return Ok(());
        };
        let symbols = self.0.symbols().iter();
        reject!(
            "character {} of the string is `{}`, but a position has only {}",
            place + 1,
            stranger.escape_debug(),
            symbols
                .map(|&symbol| format!("`{}`", char::from(symbol)))
                .join(" and ")
        )
    }
}

impl Shape for StringShape {
    fn parse(&self, text: &str) -> Result<Position> {
        let text = unwrapped(text);
        if self.stranger(text).is_none() {
            return Ok(Position::Text(text.to_owned()));
        }
        let mut clean = plain_string(text);
        // `+ + -` is one string, and so are wrapped lines. `++ ++` might be two.
        let is_spelled_out = clean.split_whitespace().all(|word| word.len() == 1);
        let is_padding = |symbol: char| {
            matches!(symbol, '\n' | '\r') || (is_spelled_out && symbol.is_whitespace())
        };
        clean.retain(|symbol| !is_padding(symbol));
        self.admit_text(&clean)?;
        Ok(Position::Text(clean))
    }

    fn position(&self, cells: &[Value]) -> Result<Position> {
        match cells {
            [Value::Text(text)] => self.parse(text),
            _ => reject!("{NOT_A_STRING}"),
        }
    }

    fn admit(&self, position: &Position) -> Result<()> {
        match position {
            Position::Text(text) => self.admit_text(text),
            _ => reject!("{NOT_A_STRING}"),
        }
    }

    fn space(&self, game: &str, bounds: &Bounds) -> Result<Arc<dyn Space>> {
        let mut spans = [bounds.length.unwrap_or(Span {
            low: 0,
            high: u64::MAX,
        })];
        bounds.narrow(&["length".to_owned()], &[], &mut spans)?;
        let [Span { low, high }] = spans;
        if bounds.piles.or(bounds.min).or(bounds.max).is_some()
            || bounds.sum.is_some()
            || high == u64::MAX
        {
            reject!([
                "{game} is played on strings: its space is given by ",
                Setting::Length,
                " alone, as in ",
                given(Setting::Length, 12),
                " or ",
                given(Setting::Length, "0..12")
            ]);
        }
        if high > LONGEST_IN_A_SPACE {
            let longest = words::grouped(LONGEST_IN_A_SPACE);
            return Err(Error::limit(message![
                Setting::Length,
                " is at most {longest}; `solve` takes one string of any length"
            ]));
        }
        Ok(Arc::new(Strings {
            alphabet: self.0.clone(),
            lengths: low as u32..=high as u32,
        }))
    }

    fn up_to(&self, bounds: &Bounds, size: u64) -> Bounds {
        let length = Some(Span { low: 0, high: size });
        Bounds {
            length,
            ..bounds.clone()
        }
    }

    fn columns_among(&self, names: &[String], _piles: &[usize]) -> Option<Vec<usize>> {
        Some(vec![names.iter().position(|name| name == COLUMN)?])
    }

    fn size(&self, position: &Position) -> u64 {
        position.string().len() as u64
    }

    fn scaled(&self, position: &Position, factor: f64) -> Position {
        let length = scale(self.size(position), factor) as usize;
        Position::Text(position.string()[..length].to_owned())
    }

    fn has_blank_position(&self) -> bool {
        true
    }
}

/// All strings of some lengths. Within one length, a string is a number in the alphabet's base.
pub(crate) struct Strings {
    alphabet: Alphabet,
    pub lengths: RangeInclusive<u32>,
}

impl Strings {
    fn cursors_of_length(&self, length: u32) -> impl Iterator<Item = Cursor> + use<> {
        let end = (self.alphabet.symbols().len() as u64).pow(length);
        let mut code = 0;
        std::iter::from_fn(move || {
            let rows = (end - code).min(ramp(code, BLOCK_ROWS) as u64);
            let cursor = Cursor {
                first: vec![length.into(), code],
                rows: rows as usize,
            };
            code += rows;
            (rows > 0).then_some(cursor)
        })
    }
}

impl Space for Strings {
    fn names(&self) -> Vec<String> {
        vec![COLUMN.to_owned()]
    }

    fn count(&self) -> BigUint {
        let base = BigUint::from(self.alphabet.symbols().len());
        (base.pow(self.lengths.end() + 1) - base.pow(*self.lengths.start())) / (base - 1u32)
    }

    fn cursors(&self) -> Box<dyn Iterator<Item = Cursor> + Send + '_> {
        let lengths = self.lengths.clone();
        Box::new(lengths.flat_map(|length| self.cursors_of_length(length)))
    }

    fn columns(&self, cursor: Cursor) -> Vec<Column> {
        let first_code = cursor.first[1];
        vec![Column::Strings {
            alphabet: self.alphabet.clone(),
            length: cursor.first[0] as u32,
            codes: (first_code..first_code + cursor.rows as u64).collect(),
        }]
    }

    fn first_turns(&self) -> Option<Vec<u64>> {
        None
    }

    fn least_characters(&self) -> f64 {
        // Most rows have the greatest length, or one less, and two brackets.
        f64::from(*self.lengths.end()) + 2.0
    }

    fn narrowing(&self) -> Message {
        message!["lower ", Setting::Length]
    }
}
