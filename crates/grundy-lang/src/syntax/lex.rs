//! Source text as tokens.

use crate::source::{Faulty, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number(i128),
    Text(String),
    /// A name or a keyword.
    Word(String),
    Symbol(&'static str),
    End,
}

/// A token and where it was written.
#[derive(Clone, Debug)]
pub(super) struct Lexeme {
    pub token: Token,
    pub span: Span,
}

/// Longer symbols come before their prefixes.
const SYMBOLS: &[&str] = &[
    "//=", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "..", "+=", "-=", "*=", "%=", "+", "-",
    "*", "%", "&", "|", "^", "~", "<", ">", "=", "(", ")", "[", "]", "{", "}", ",", ":", ";", ".",
];

/// What people paste from papers, and the symbol that each stands for.
const TYPOGRAPHIC: &[(&str, &str)] = &[
    ("−", "-"),
    ("–", "-"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("⊕", "^"),
    ("×", "*"),
];

/// Operators of other languages, and the advice for each.
const FOREIGN: &[(&str, &str)] = &[
    ("&&", "write `and`"),
    ("||", "write `or`"),
    (
        "/",
        "there are only whole numbers here: write `//`, which rounds down",
    ),
    ("!", "write `not`"),
];

/// The tokens of one part of `text`, ending with [`Token::End`].
pub(super) fn lexemes(text: &str, within: Span) -> Faulty<Vec<Lexeme>> {
    let mut lexemes: Vec<Lexeme> = Vec::new();
    let mut start = within.start;
    while let Some(first) = text[start..within.end].chars().next() {
        let rest = &text[start..within.end];
        if first == '#' {
            start += rest.find('\n').unwrap_or(rest.len());
        } else if first.is_whitespace() {
            start += first.len_utf8();
        } else {
            let lexeme = Unread { rest, start }.lexeme(first)?;
            start = lexeme.span.end;
            lexemes.push(lexeme);
        }
    }
    // An error at the end should point just past the last token, and not into a comment.
    let end = lexemes.last().map_or(within.start, |last| last.span.end);
    lexemes.push(Lexeme {
        token: Token::End,
        span: Span::new(end, end),
    });
    Ok(lexemes)
}

/// The texts in quotes within a formula; none if it cannot be read.
pub fn quoted_texts(formula: &str) -> Vec<String> {
    let lexemes = lexemes(formula, Span::new(0, formula.len())).unwrap_or_default();
    let as_text = |lexeme: Lexeme| match lexeme.token {
        Token::Text(text) => Some(text),
        _ => None,
    };
    lexemes.into_iter().filter_map(as_text).collect()
}

/// The text from the next token on.
struct Unread<'a> {
    rest: &'a str,
    /// The offset of `rest` in the whole source.
    start: usize,
}

impl Unread<'_> {
    fn span(&self, length: usize) -> Span {
        Span::new(self.start, self.start + length)
    }

    fn found(&self, token: Token, length: usize) -> Faulty<Lexeme> {
        let span = self.span(length);
        Ok(Lexeme { token, span })
    }

    /// The next token, whose first character is `first`.
    fn lexeme(&self, first: char) -> Faulty<Lexeme> {
        let ends_word = |symbol: char| !symbol.is_alphanumeric() && symbol != '_';
        let word = self.rest.split(ends_word).next().unwrap_or_default();
        match first {
            '0'..='9' => self.number(word),
            '"' | '\'' => self.text(first),
            _ if word.is_empty() => self.symbol(first),
            _ => self.found(Token::Word(word.to_owned()), word.len()),
        }
    }

    fn number(&self, word: &str) -> Faulty<Lexeme> {
        if let [b'.', b'0'..=b'9', ..] = self.rest.as_bytes()[word.len()..] {
            let message = "there are only whole numbers here; a game's name needs quotes";
            return Err(self.span(word.len() + ".0".len()).fault(message));
        }
        let span = self.span(word.len());
        let plain = word.replace('_', "").to_lowercase();
        let Some(numeral) = Numeral::new(&plain) else {
            return Err(span.fault(format!("`{word}` is not a number; a product needs its `*`")));
        };
        match numeral.value() {
            Some(number) => self.found(Token::Number(number), word.len()),
            None => Err(span.fault("overflow: this number does not fit in 128 bits")),
        }
    }

    fn text(&self, quote: char) -> Faulty<Lexeme> {
        let Some((text, _)) = self.rest[1..].split_once(quote) else {
            let span = self.span(self.rest.len());
            return Err(span.fault("this text has no closing quote"));
        };
        let length_with_quotes = text.len() + 2;
        self.found(Token::Text(text.to_owned()), length_with_quotes)
    }

    fn symbol(&self, first: char) -> Faulty<Lexeme> {
        let is_next = |(written, _): &(&str, &str)| self.rest.starts_with(written);
        let plain = SYMBOLS.iter().map(|&symbol| (symbol, symbol));
        let ours = plain.chain(TYPOGRAPHIC.iter().copied()).find(is_next);
        let foreign = FOREIGN.iter().copied().find(is_next);
        // The longer one wins: `//` is ours and `&&` is not.
        if let Some((written, symbol)) = ours
            && foreign.is_none_or(|(other, _)| other.len() <= written.len())
        {
            return self.found(Token::Symbol(symbol), written.len());
        }
        if let Some((written, advice)) = foreign {
            let message = format!("`{written}` is not an operator; {advice}");
            return Err(self.span(written.len()).fault(message));
        }
        let message = format!("`{}` has no meaning here", first.escape_debug());
        Err(self.span(first.len_utf8()).fault(message))
    }
}

/// A number as it is written, such as `12`, `0xff` or `5e6`.
struct Numeral<'a> {
    digits: &'a str,
    base: u32,
    /// The digits after `e`.
    exponent: &'a str,
}

impl<'a> Numeral<'a> {
    /// `word` is in lower case, without underscores.
    fn new(word: &'a str) -> Option<Self> {
        let base = match word.get(..2) {
            Some("0x") => 16,
            Some("0o") => 8,
            Some("0b") => 2,
            _ => 10,
        };
        let (digits, exponent) = match base {
            10 => word.split_once('e').unwrap_or((word, "0")),
            _ => (&word[2..], "0"),
        };
        let is_number = |digits: &str, base: u32| {
            !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(base))
        };
        (is_number(digits, base) && is_number(exponent, 10)).then_some(Self {
            digits,
            base,
            exponent,
        })
    }

    /// None past 128 bits.
    fn value(&self) -> Option<i128> {
        let mantissa = i128::from_str_radix(self.digits, self.base).ok()?;
        mantissa.checked_mul(10i128.checked_pow(self.exponent.parse().ok()?)?)
    }
}
