//! The grammar of operators, by recursive descent from the loosest level to the tightest.

use std::str::FromStr;

use grundy_core::{Error, Result};

use super::parser::{Parser, check_depth, constant};
use super::precedence::Precedence;
use super::tree::{Kind, Node};
use crate::builtins::Builtin;
use crate::operator::{Comparison, Operator};
use crate::source::{Faulty, Source, Span};
use crate::value::Value;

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

fn binary(operator: Operator, left: Node, right: Node) -> Faulty<Node> {
    let span = left.span.to(right.span);
    let kind = Kind::Binary(operator, left.into(), right.into());
    check_depth(Node { kind, span })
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
}
