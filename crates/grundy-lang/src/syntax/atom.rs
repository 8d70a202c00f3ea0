//! The grammar of operands: constants, names, brackets and generators, and the indices after them.

use super::lex::Token;
use super::parser::{Parser, check_depth, constant};
use super::tree::{Clause, Kind, Node};
use crate::builtins::Builtin;
use crate::source::Faulty;
use crate::value::Value;

/// The evaluator recurses once for each clause of a generator, so this guards the stack.
const MOST_CLAUSES: usize = 16;

impl Parser {
    /// An atom, with any indices, slices and `.count(…)` after it.
    pub(crate) fn postfix(&mut self) -> Faulty<Node> {
        let start = self.span();
        let mut node = self.atom()?;
        loop {
            let kind = if self.eat("[") {
                self.subscript(node)?
            } else if self.eat(".") {
                self.method(node)?
            } else {
                return Ok(node);
            };
            node = check_depth(self.node(kind, start))?;
        }
    }

    /// What follows `list.`
    fn method(&mut self, list: Node) -> Faulty<Kind> {
        if !self.eat("count") {
            return Err(self.expected("`count`, which is the only method that a list has here"));
        }
        self.expect("(")?;
        let item = self.expression()?;
        self.expect(")")?;
        Ok(Kind::Call(Builtin::Count, vec![list, item]))
    }

    /// What follows `list[`
    fn subscript(&mut self, list: Node) -> Faulty<Kind> {
        let first = if self.sees(":") {
            self.omitted_bound()
        } else {
            self.expression()?
        };
        let kind = if self.sees(":") {
            let stop = self.later_bound()?;
            let step = self.later_bound()?;
            Kind::Call(Builtin::Slice, vec![list, first, stop, step])
        } else {
            Kind::Call(Builtin::Index, vec![list, first])
        };
        self.expect("]")?;
        Ok(kind)
    }

    /// The stop or the step of a slice, with its colon. Either may be left out.
    fn later_bound(&mut self) -> Faulty<Node> {
        if self.eat(":") && !self.sees(":") && !self.sees("]") {
            self.expression()
        } else {
            Ok(self.omitted_bound())
        }
    }

    fn omitted_bound(&self) -> Node {
        constant(Value::None, self.span())
    }

    fn atom(&mut self) -> Faulty<Node> {
        let start = self.span();
        let kind = if let Some(value) = self.eat_literal() {
            Kind::Constant(value)
        } else if let Some(name) = self.eat_name() {
            if self.eat("(") {
                self.call(&name, start)?
            } else {
                Kind::Name(name)
            }
        } else if self.eat("(") {
            self.bracketed(")")?
        } else if self.eat("[") {
            self.bracketed("]")?
        } else if self.eat("{") {
            let items = self.bracketed("}")?;
            Kind::Call(Builtin::Set, vec![self.node(items, start)])
        } else {
            return Err(self.expected("a number, a name or a bracket"));
        };
        Ok(self.node(kind, start))
    }

    fn eat_literal(&mut self) -> Option<Value> {
        let value = match self.token() {
            Token::Number(number) => Value::Int(*number),
            Token::Text(text) => Value::text(text),
            Token::Word(word) if word == "True" => Value::Bool(true),
            Token::Word(word) if word == "False" => Value::Bool(false),
            Token::Word(word) if word == "None" => Value::None,
            _ => return None,
        };
        self.advance();
        Some(value)
    }

    /// What follows an opening bracket: a list, a generator, or one expression in parentheses.
    fn bracketed(&mut self, close: &str) -> Faulty<Kind> {
        let mut items = Vec::new();
        while !self.eat(close) {
            let item = self.expression()?;
            let only_groups = close == ")" && self.sees(close);
            if items.is_empty() && (self.sees("for") || only_groups) {
                let whole = self.generator(item)?;
                self.expect(close)?;
                return Ok(whole.kind);
            }
            items.push(item);
            if !self.sees(close) && !self.eat(",") {
                return Err(self.expected(&format!("`{close}`")));
            }
        }
        Ok(Kind::List(items))
    }

    /// `element`, with any `for` clauses that follow it.
    pub(super) fn generator(&mut self, element: Node) -> Faulty<Node> {
        let mut clauses = Vec::new();
        while self.eat("for") {
            if clauses.len() == MOST_CLAUSES {
                let message = format!("a generator has at most {MOST_CLAUSES} `for` clauses");
                return Err(self.span().fault(message));
            }
            clauses.push(self.clause()?);
        }
        if clauses.is_empty() {
            return Ok(element);
        }
        let start = element.span;
        Ok(self.node(Kind::Generator(element.into(), clauses), start))
    }

    /// What follows `for`.
    fn clause(&mut self) -> Faulty<Clause> {
        let has_parentheses = self.eat("(");
        let names = self.separated(",", Self::name)?;
        if has_parentheses {
            self.expect(")")?;
        }
        self.expect("in")?;
        let items = self.nested(Self::disjunction)?;
        let mut conditions = Vec::new();
        while self.eat("if") {
            conditions.push(self.nested(Self::disjunction)?);
        }
        Ok(Clause {
            names,
            slot: 0,
            items,
            conditions,
        })
    }
}
