//! The grammar of expressions, by recursive descent from the loosest level to the tightest.

use std::str::FromStr;

use grundy_core::{Error, Result};

use super::lex::Token;
use super::parser::{Parser, too_deep};
use super::precedence::Precedence;
use super::tree::{Clause, Kind, MAX_DEPTH, Node};
use crate::builtins::Builtin;
use crate::operator::{Comparison, Operator};
use crate::source::{Faulty, Source, Span};
use crate::value::Value;

/// The evaluator recurses once for each clause of a generator.
const MOST_CLAUSES: usize = 16;

/// The operators that group to the left, which are all but `**`.
const LEFT_OPERATORS: [Operator; 10] = [
    Operator::Or,
    Operator::Xor,
    Operator::And,
    Operator::ShiftLeft,
    Operator::ShiftRight,
    Operator::Add,
    Operator::Subtract,
    Operator::Multiply,
    Operator::Divide,
    Operator::Remainder,
];

/// The comparisons that are one token.
const SHORT_COMPARISONS: [Comparison; 7] = [
    Comparison::Equal,
    Comparison::NotEqual,
    Comparison::Less,
    Comparison::LessOrEqual,
    Comparison::Greater,
    Comparison::GreaterOrEqual,
    Comparison::In,
];

/// Each sign, with the left operand and the operator that it stands for.
const SIGNS: [(&str, (i128, Operator)); 3] = [
    ("-", (0, Operator::Subtract)),
    ("+", (0, Operator::Add)),
    ("~", (-1, Operator::Subtract)),
];

impl FromStr for Node {
    type Err = Error;

    /// Parses an expression, and leaves its names unbound.
    fn from_str(text: &str) -> Result<Self> {
        Parser::new(text, Span::new(0, text.len()))
            .and_then(Parser::whole_expression)
            .map_err(|fault| Source::unnamed(text).explain(fault))
    }
}

fn constant(value: Value, span: Span) -> Node {
    let kind = Kind::Constant(value);
    Node { kind, span }
}

fn binary(operator: Operator, left: Node, right: Node) -> Faulty<Node> {
    let span = left.span.to(right.span);
    let kind = Kind::Binary(operator, left.into(), right.into());
    check_depth(Node { kind, span })
}

/// A chain such as `1 + 1 + …` is read by a loop, so [`Parser::nested`] does not see its depth.
fn check_depth(node: Node) -> Faulty<Node> {
    if node.depth() > MAX_DEPTH {
        Err(too_deep(node.span))
    } else {
        Ok(node)
    }
}

impl Parser {
    /// An expression that nothing follows.
    pub(crate) fn whole_expression(mut self) -> Faulty<Node> {
        let node = self.expression()?;
        self.finish()?;
        Ok(node)
    }

    pub(crate) fn expression(&mut self) -> Faulty<Node> {
        self.nested(Self::conditional)
    }

    /// `a if c else b`
    fn conditional(&mut self) -> Faulty<Node> {
        let start = self.span();
        let chosen = self.disjunction()?;
        if !self.eat("if") {
            return Ok(chosen);
        }
        let condition = self.disjunction()?;
        self.expect("else")?;
        let otherwise = self.expression()?;
        Ok(self.node(Kind::If([condition, chosen, otherwise].into()), start))
    }

    /// `a or b`. This is the loosest level that leaves a following `if` unread.
    pub(crate) fn disjunction(&mut self) -> Faulty<Node> {
        self.joined("or", Kind::Or, Self::conjunction)
    }

    /// `a and b`
    fn conjunction(&mut self) -> Faulty<Node> {
        self.joined("and", Kind::And, Self::negation)
    }

    fn joined(
        &mut self,
        word: &str,
        join: fn(Vec<Node>) -> Kind,
        operand: fn(&mut Self) -> Faulty<Node>,
    ) -> Faulty<Node> {
        let start = self.span();
        let mut operands = self.separated(word, operand)?;
        if operands.len() == 1 {
            return Ok(operands.remove(0));
        }
        Ok(self.node(join(operands), start))
    }

    /// `not a`
    fn negation(&mut self) -> Faulty<Node> {
        let start = self.span();
        if !self.eat("not") {
            return self.chain();
        }
        let operand = self.nested(Self::negation)?;
        Ok(self.node(Kind::Not(operand.into()), start))
    }

    /// `a < b <= c`
    fn chain(&mut self) -> Faulty<Node> {
        let start = self.span();
        let mut operands = vec![self.inclusive_range()?];
        let mut comparisons = Vec::new();
        while let Some(comparison) = self.eat_comparison() {
            comparisons.push(comparison);
            operands.push(self.inclusive_range()?);
        }
        if comparisons.is_empty() {
            return Ok(operands.remove(0));
        }
        Ok(self.node(Kind::Compare(operands, comparisons), start))
    }

    fn eat_comparison(&mut self) -> Option<Comparison> {
        if self.sees("not") && self.sees_second("in") {
            self.advance();
            self.advance();
            return Some(Comparison::NotIn);
        }
        if self.eat("is") {
            if self.eat("not") {
                return Some(Comparison::NotEqual);
            }
            return Some(Comparison::Equal);
        }
        self.eat_one_of(&SHORT_COMPARISONS.map(|comparison| (comparison.symbol(), comparison)))
    }

    /// `a..b`, which is `range(a, b + 1)`.
    fn inclusive_range(&mut self) -> Faulty<Node> {
        let start = self.span();
        let low = self.operators_above(Precedence::Range)?;
        if !self.eat("..") {
            return Ok(low);
        }
        let high = self.operators_above(Precedence::Range)?;
        let one = constant(Value::Int(1), high.span);
        let stop = binary(Operator::Add, high, one)?;
        Ok(self.node(Kind::Call(Builtin::Range, vec![low, stop]), start))
    }

    /// Operands that are joined by operators which bind more tightly than `level`.
    fn operators_above(&mut self, level: Precedence) -> Faulty<Node> {
        let mut left = self.signed()?;
        while let Some(operator) = self.next_operator()
            && Precedence::of(operator) > level
        {
            self.advance();
            let right = self.operators_above(Precedence::of(operator))?;
            left = binary(operator, left, right)?;
        }
        Ok(left)
    }

    fn next_operator(&self) -> Option<Operator> {
        let is_next = |operator: &Operator| self.sees(operator.symbol());
        LEFT_OPERATORS.into_iter().find(is_next)
    }

    /// `-a` or `a ** b`.
    fn signed(&mut self) -> Faulty<Node> {
        let start = self.span();
        if let Some((left, operator)) = self.eat_one_of(&SIGNS) {
            let operand = self.nested(Self::signed)?;
            return binary(operator, constant(Value::Int(left), start), operand);
        }
        let base = self.postfix()?;
        if !self.eat("**") {
            return Ok(base);
        }
        binary(Operator::Power, base, self.nested(Self::signed)?)
    }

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
