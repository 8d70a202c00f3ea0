//! Source text as tokens.

use crate::source::{Faulty, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Number(i128),
    Text(String),
    Word(String),
    Symbol(&'static str),
    End,
}

/// Longer symbols come before their prefixes.
const SYMBOLS: &[&str] = &[
    "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "..", "+=", "-=", "+", "-", "*", "%", "&", "|",
    "^", "~", "<", ">", "=", "(", ")", "[", "]", "{", "}", ",", ":", ";", ".",
];

/// What people paste from papers.
const TYPOGRAPHIC: &[(&str, &str)] = &[
    ("−", "-"),
    ("–", "-"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("⊕", "^"),
    ("×", "*"),
];

const OTHER_LANGUAGES: &[(&str, &str)] = &[
    ("&&", "write `and`"),
    ("||", "write `or`"),
    (
        "/",
        "there are only whole numbers here: write `//`, which rounds down",
    ),
    ("!", "write `not`"),
];

/// The tokens of `text[within]`, ending with [`Token::End`].
pub(crate) fn tokens(text: &str, within: Span) -> Faulty<Vec<(Token, Span)>> {
    let mut tokens = Vec::new();
    let mut at = within.start;
    let mut last_end = at;
    while let Some(first) = text[at..within.end].chars().next() {
        let rest = &text[at..within.end];
        if first.is_whitespace() || first == '#' {
            at += if first == '#' {
                rest.find('\n').unwrap_or(rest.len())
            } else {
                first.len_utf8()
            };
            continue;
        }
        let span = |length: usize| Span {
            start: at,
            end: at + length,
        };
        let (token, length) =
            token(rest, first).map_err(|(message, length)| span(length).fault(message))?;
        tokens.push((token, span(length)));
        at += length;
        last_end = at;
    }
    tokens.push((
        Token::End,
        Span {
            start: last_end,
            end: last_end,
        },
    ));
    Ok(tokens)
}

/// The texts in quotes within a formula; none if it cannot be read.
pub fn quoted_texts(formula: &str) -> Vec<String> {
    let tokens = tokens(
        formula,
        Span {
            start: 0,
            end: formula.len(),
        },
    )
    .unwrap_or_default();
    tokens
        .into_iter()
        .filter_map(|(token, _)| {
            if let Token::Text(text) = token {
                Some(text)
            } else {
                None
            }
        })
        .collect()
}

/// The first token of `rest` and its length, or else a message and the length that it is about.
fn token(rest: &str, first: char) -> Result<(Token, usize), (String, usize)> {
    let word = &rest[..rest
        .find(|symbol: char| !symbol.is_alphanumeric() && symbol != '_')
        .unwrap_or(rest.len())];
    if first.is_ascii_digit() {
        if matches!(rest.as_bytes()[word.len()..], [b'.', b'0'..=b'9', ..]) {
            return Err((
                "there are only whole numbers here; a game's name needs quotes".to_owned(),
                word.len() + 2,
            ));
        }
        return number(word)
            .map(|number| (Token::Number(number), word.len()))
            .map_err(|message| (message, word.len()));
    }
    if !word.is_empty() {
        return Ok((Token::Word(word.to_owned()), word.len()));
    }
    if first == '"' || first == '\'' {
        let length = rest[1..]
            .find(first)
            .ok_or(("this text has no closing quote".to_owned(), rest.len()))?;
        return Ok((Token::Text(rest[1..=length].to_owned()), length + 2));
    }
    let ours = SYMBOLS
        .iter()
        .map(|symbol| (*symbol, *symbol))
        .chain(TYPOGRAPHIC.iter().copied());
    let ours = ours
        .into_iter()
        .find(|(written, _)| rest.starts_with(written));
    match (
        ours,
        OTHER_LANGUAGES
            .iter()
            .find(|(written, _)| rest.starts_with(written)),
    ) {
        (Some((written, symbol)), foreign)
            if foreign.is_none_or(|(other, _)| other.len() <= written.len()) =>
        {
            Ok((Token::Symbol(symbol), written.len()))
        }
        (_, Some((written, advice))) => Err((
            format!("`{written}` is not an operator; {advice}"),
            written.len(),
        )),
        _ => Err((
            format!("`{}` has no meaning here", first.escape_debug()),
            first.len_utf8(),
        )),
    }
}

fn number(word: &str) -> Result<i128, String> {
    let digits = word.replace('_', "").to_lowercase();
    let (digits, base, power) = match (digits.get(..2), digits.split_once('e')) {
        (Some("0x"), _) => (&digits[2..], 16, "0"),
        (Some("0o"), _) => (&digits[2..], 8, "0"),
        (Some("0b"), _) => (&digits[2..], 2, "0"),
        (_, Some((mantissa, power))) => (mantissa, 10, power),
        _ => (digits.as_str(), 10, "0"),
    };
    let is_number = |digits: &str, base: u32| {
        !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(base))
    };
    if !is_number(digits, base) || !is_number(power, 10) {
        return Err(format!("`{word}` is not a number; a product needs its `*`"));
    }
    let scaled = || {
        i128::from_str_radix(digits, base)
            .ok()?
            .checked_mul(10i128.checked_pow(power.parse().ok()?)?)
    };
    scaled().ok_or_else(|| "overflow: this number does not fit in 128 bits".to_owned())
}
