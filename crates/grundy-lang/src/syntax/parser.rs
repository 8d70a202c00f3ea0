//! A cursor over tokens. The grammars of expressions and of rule files are built on it.

use super::lex::{self, Lexeme, Token};
use super::tree::{Kind, MAX_DEPTH, Node};
use crate::builtins::Function;
use crate::source::{Fault, Faulty, Span};
use crate::value::Value;

/// The words that cannot be names.
const KEYWORDS: &[&str] = &[
    "and", "or", "not", "if", "else", "for", "in", "is", "True", "False", "None",
];

/// The tokens of a text, and how far they have been read.
pub(crate) struct Parser {
    lexemes: Vec<Lexeme>,
    /// The place of the first token that is not yet read.
    next: usize,
    /// The calls of [`Self::nested`] that are under way.
    depth: usize,
    /// The functions that this text may call beside the usual ones.
    pub extra_functions: &'static [Function],
}

pub(super) fn constant(value: Value, span: Span) -> Node {
    let kind = Kind::Constant(value);
    Node { kind, span }
}

/// A chain such as `1 + 1 + …` is read by a loop, so [`Parser::nested`] does not see its depth.
pub(super) fn check_depth(node: Node) -> Faulty<Node> {
    if node.depth() > MAX_DEPTH {
        Err(too_deep(node.span))
    } else {
        Ok(node)
    }
}

fn too_deep(span: Span) -> Fault {
    span.fault(format!(
        "this nests more than {MAX_DEPTH} levels deep, which is the limit; \
         a list with sum() or `in` does not nest"
    ))
}

impl Parser {
    /// A parser for one part of `text`.
    pub(crate) fn new(text: &str, within: Span) -> Faulty<Self> {
        Ok(Self {
            lexemes: lex::lexemes(text, within)?,
            next: 0,
            depth: 0,
            extra_functions: &[],
        })
    }

    pub(super) fn token(&self) -> &Token {
        &self.lexemes[self.next].token
    }

    pub(super) fn advance(&mut self) {
        self.next += 1;
    }

    /// The span of the next token.
    pub(crate) fn span(&self) -> Span {
        self.lexemes[self.next].span
    }

    /// From `start` to the last token read.
    pub(crate) fn since(&self, start: Span) -> Span {
        let last = self.lexemes[self.next.saturating_sub(1)].span;
        Span::new(start.start, last.end.max(start.start))
    }

    /// A node that reaches from `start` to the last token read.
    pub(crate) fn node(&self, kind: Kind, start: Span) -> Node {
        let span = self.since(start);
        Node { kind, span }
    }

    fn has_at(&self, place: usize, text: &str) -> bool {
        match self.lexemes.get(place).map(|lexeme| &lexeme.token) {
            Some(Token::Word(word)) => word == text,
            Some(Token::Symbol(symbol)) => *symbol == text,
            _ => false,
        }
    }

    /// Whether the next token is this word or symbol.
    pub(crate) fn sees(&self, text: &str) -> bool {
        self.has_at(self.next, text)
    }

    /// Whether the token after the next is this word or symbol.
    pub(crate) fn sees_second(&self, text: &str) -> bool {
        self.has_at(self.next + 1, text)
    }

    pub(crate) fn sees_word(&self) -> bool {
        matches!(self.token(), Token::Word(_))
    }

    pub(crate) fn at_end(&self) -> bool {
        *self.token() == Token::End
    }

    /// Reads the next token if it is this word or symbol, and says whether it was.
    pub(crate) fn eat(&mut self, text: &str) -> bool {
        let seen = self.sees(text);
        if seen {
            self.advance();
        }
        seen
    }

    /// Reads the next token if it is one of `choices`, and gives its meaning.
    pub(crate) fn eat_one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        let &(_, meaning) = choices.iter().find(|(text, _)| self.sees(text))?;
        self.advance();
        Some(meaning)
    }

    /// The fault that the next token is not `what`, with advice for the usual slips.
    pub(crate) fn expected(&self, what: &str) -> Fault {
        let advice = match self.token() {
            Token::End => ", but the text ends here",
            Token::Symbol("=") => "; to compare, write `==`",
            Token::Word(word) if word == "xor" => "; xor is written `^`",
            Token::Word(word) if word == "mod" => "; a remainder is written `%`",
            _ => "",
        };
        self.span().fault(format!("expected {what}{advice}"))
    }

    pub(crate) fn expect(&mut self, text: &str) -> Faulty<()> {
        if self.eat(text) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{text}`")))
        }
    }

    /// Fails unless every token has been read.
    pub(crate) fn finish(&self) -> Faulty<()> {
        if self.at_end() {
            Ok(())
        } else {
            Err(self.expected("an operator or the end"))
        }
    }

    /// Reads the next token if it is a word other than a keyword.
    pub(super) fn eat_name(&mut self) -> Option<String> {
        let name = match self.token() {
            Token::Word(word) if !KEYWORDS.contains(&word.as_str()) => word.clone(),
            _ => return None,
        };
        self.advance();
        Some(name)
    }

    pub(crate) fn name(&mut self) -> Faulty<String> {
        self.eat_name().ok_or_else(|| self.expected("a name"))
    }

    /// One or more items, with `separator` between them.
    pub(crate) fn separated<T>(
        &mut self,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> Faulty<T>,
    ) -> Faulty<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Runs `parse` one level deeper. Every recursion of the grammar passes here.
    pub(crate) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Faulty<T>) -> Faulty<T> {
        if self.depth >= MAX_DEPTH {
            return Err(too_deep(self.span()));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
