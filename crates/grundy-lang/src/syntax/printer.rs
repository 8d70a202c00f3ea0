//! The walk that writes a tree as text, with parentheses where the parser needs them.

use std::fmt::{self, Formatter};

use super::notation::{as_inclusive_range, as_signed, is_numeral, precedence};
use super::precedence::Precedence;
use super::tree::{Clause, Kind, Node};
use crate::builtins::Builtin;
use crate::operator::{Comparison, Operator};
use crate::value::Value;

/// A choice between texts that have the same tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// No parenthesis that the parser can do without, and a space on each side of an operator.
    #[default]
    Plain,
    /// As people write formulas: `2*n + 1`, `n**2` and `p == (1, 2)`. Few readers know how the
    /// bit operators bind, so those get parentheses: `g == ((p1 + 1) ^ p2)`.
    Readable,
}

pub(super) struct Printer<'a, 'f> {
    pub out: &'a mut Formatter<'f>,
    pub style: Style,
    /// The names of the columns, by place.
    pub columns: &'a [String],
    /// The names of the locals in force, by slot.
    pub locals: Vec<String>,
}

impl Printer<'_, '_> {
    fn write(&mut self, text: &str) -> fmt::Result {
        self.out.write_str(text)
    }

    pub(super) fn expression(&mut self, node: &Node) -> fmt::Result {
        if let Some((sign, operand)) = as_signed(node) {
            self.write(sign)?;
            return self.at_least(Precedence::Sign, operand);
        }
        if let Some((low, high)) = as_inclusive_range(node) {
            self.above(Precedence::Range, low)?;
            self.write("..")?;
            return self.above(Precedence::Range, high);
        }
        match &node.kind {
            Kind::Constant(Value::Text(text)) if text.contains('"') => write!(self.out, "'{text}'"),
            Kind::Constant(Value::Text(text)) => write!(self.out, "\"{text}\""),
            Kind::Constant(value) => write!(self.out, "{value}"),
            Kind::Name(name) => self.write(name),
            Kind::Column(column) => match self.columns.get(*column) {
                Some(name) => self.write(name),
                None => write!(self.out, "<column {column}>"),
            },
            Kind::Local(slot) => match self.locals.get(*slot) {
                Some(name) => self.out.write_str(name),
                None => write!(self.out, "<local {slot}>"),
            },
            Kind::Not(operand) => {
                self.write("not ")?;
                self.at_least(Precedence::Not, operand)
            }
            Kind::Binary(operator, left, right) => self.binary(*operator, left, right),
            Kind::Compare(operands, comparisons) => self.chain(operands, comparisons),
            Kind::And(operands) => self.joined(operands, " and ", Precedence::And),
            Kind::Or(operands) => self.joined(operands, " or ", Precedence::Or),
            Kind::If(parts) => self.conditional(parts),
            Kind::List(_) | Kind::Generator(..) => self.enclosed("[", node, "]"),
            Kind::Call(builtin, arguments) => self.call(*builtin, arguments),
        }
    }

    fn parenthesised(&mut self, node: &Node) -> fmt::Result {
        self.write("(")?;
        self.expression(node)?;
        self.write(")")
    }

    /// Writes `node` where it must bind at least as tightly as `level`.
    fn at_least(&mut self, level: Precedence, node: &Node) -> fmt::Result {
        if precedence(node) >= level {
            self.expression(node)
        } else {
            self.parenthesised(node)
        }
    }

    /// Writes `node` where it must bind more tightly than `level`.
    fn above(&mut self, level: Precedence, node: &Node) -> fmt::Result {
        if precedence(node) > level {
            self.expression(node)
        } else {
            self.parenthesised(node)
        }
    }

    fn binary(&mut self, operator: Operator, left: &Node, right: &Node) -> fmt::Result {
        let level = Precedence::of(operator);
        let readable = self.style == Style::Readable;
        if operator == Operator::Power {
            // A power groups to the right, and its exponent may have a sign.
            self.above(level, left)?;
            self.write(if readable { "**" } else { " ** " })?;
            return self.at_least(Precedence::Sign, right);
        }
        let symbol = operator.symbol();
        if readable && level.is_bitwise() {
            self.above(Precedence::Product, left)?;
            write!(self.out, " {symbol} ")?;
            return self.above(Precedence::Product, right);
        }
        self.at_least(level, left)?;
        let has_coefficient =
            operator == Operator::Multiply && is_numeral(left) && !is_numeral(right);
        if readable && has_coefficient {
            self.write(symbol)?;
        } else {
            write!(self.out, " {symbol} ")?;
        }
        self.above(level, right)
    }

    fn chain(&mut self, operands: &[Node], comparisons: &[Comparison]) -> fmt::Result {
        let readable = self.style == Style::Readable;
        let is_about_choices = matches!(comparisons, [Comparison::In | Comparison::NotIn]);
        let has_tuples = readable
            && (is_about_choices
                || matches!(comparisons, [Comparison::Equal | Comparison::NotEqual]));
        for (place, operand) in operands.iter().enumerate() {
            if has_tuples && let Kind::List(items) = &operand.kind {
                match is_about_choices && place == 1 {
                    true => self.choices(items)?,
                    false => self.as_tuple(operand)?,
                }
            } else if readable && precedence(operand).is_bitwise() {
                self.parenthesised(operand)?;
            } else {
                self.above(Precedence::Comparison, operand)?;
            }
            if let Some(comparison) = comparisons.get(place) {
                write!(self.out, " {} ", comparison.symbol())?;
            }
        }
        Ok(())
    }

    fn joined(&mut self, operands: &[Node], word: &str, level: Precedence) -> fmt::Result {
        for (place, operand) in operands.iter().enumerate() {
            if place > 0 {
                self.write(word)?;
            }
            self.above(level, operand)?;
        }
        Ok(())
    }

    fn conditional(&mut self, [condition, chosen, otherwise]: &[Node; 3]) -> fmt::Result {
        self.above(Precedence::Conditional, chosen)?;
        self.write(" if ")?;
        self.above(Precedence::Conditional, condition)?;
        self.write(" else ")?;
        self.expression(otherwise)
    }

    /// Writes the items of a list, or a generator, or any other expression between two brackets.
    fn enclosed(&mut self, open: &str, node: &Node, close: &str) -> fmt::Result {
        self.write(open)?;
        match &node.kind {
            Kind::List(items) => self.separated(items)?,
            Kind::Generator(element, clauses) => self.generator(element, clauses)?,
            _ => self.expression(node)?,
        }
        self.write(close)
    }

    /// `(a, b)`, if it is a list of several items.
    fn as_tuple(&mut self, node: &Node) -> fmt::Result {
        match &node.kind {
            Kind::List(items) if items.len() > 1 => self.enclosed("(", node, ")"),
            _ => self.expression(node),
        }
    }

    /// `[(a, b), (c, d)]`
    fn choices(&mut self, items: &[Node]) -> fmt::Result {
        self.write("[")?;
        for (place, item) in items.iter().enumerate() {
            if place > 0 {
                self.write(", ")?;
            }
            self.as_tuple(item)?;
        }
        self.write("]")
    }

    fn separated(&mut self, items: &[Node]) -> fmt::Result {
        for (place, item) in items.iter().enumerate() {
            if place > 0 {
                self.write(", ")?;
            }
            self.expression(item)?;
        }
        Ok(())
    }

    fn generator(&mut self, element: &Node, clauses: &[Clause]) -> fmt::Result {
        // The element is written first, but it sees the names of all the clauses.
        let outer = self.locals.clone();
        for clause in clauses {
            self.enter(clause);
        }
        self.expression(element)?;
        self.locals.clone_from(&outer);
        for clause in clauses {
            write!(self.out, " for {} in ", clause.names.join(", "))?;
            self.above(Precedence::Conditional, &clause.items)?;
            self.enter(clause);
            for condition in &clause.conditions {
                self.write(" if ")?;
                self.above(Precedence::Conditional, condition)?;
            }
        }
        self.locals = outer;
        Ok(())
    }

    /// Brings the names of `clause` into force.
    fn enter(&mut self, clause: &Clause) {
        self.locals.resize(clause.slot, String::new());
        self.locals.extend_from_slice(&clause.names);
    }

    fn call(&mut self, builtin: Builtin, arguments: &[Node]) -> fmt::Result {
        let name = builtin.name();
        match (builtin, arguments) {
            (Builtin::Index, [list, index]) => self.suffixed(list, "[", index, "]"),
            (Builtin::Count, [list, item]) => self.suffixed(list, ".count(", item, ")"),
            (Builtin::Slice, [list, start, stop, step]) => self.slice(list, start, stop, step),
            (Builtin::MinOr | Builtin::MaxOr, [items, default]) => {
                write!(self.out, "{name}(")?;
                self.expression(items)?;
                self.write(", default=")?;
                self.expression(default)?;
                self.write(")")
            }
            (Builtin::Set, [items]) if items.kind == Kind::List(Vec::new()) => self.write("set()"),
            (Builtin::Set, [items])
                if matches!(items.kind, Kind::List(_) | Kind::Generator(..)) =>
            {
                self.enclosed("{", items, "}")
            }
            (_, [only]) if matches!(only.kind, Kind::Generator(..)) => {
                self.write(name)?;
                self.enclosed("(", only, ")")
            }
            _ => {
                write!(self.out, "{name}(")?;
                self.separated(arguments)?;
                self.write(")")
            }
        }
    }

    fn suffixed(&mut self, list: &Node, open: &str, inner: &Node, close: &str) -> fmt::Result {
        self.at_least(Precedence::Atom, list)?;
        self.write(open)?;
        self.expression(inner)?;
        self.write(close)
    }

    fn slice(&mut self, list: &Node, start: &Node, stop: &Node, step: &Node) -> fmt::Result {
        let is_given = |bound: &Node| bound.kind != Kind::Constant(Value::None);
        self.at_least(Precedence::Atom, list)?;
        self.write("[")?;
        if is_given(start) {
            self.expression(start)?;
        }
        self.write(":")?;
        if is_given(stop) {
            self.expression(stop)?;
        }
        if is_given(step) {
            self.write(":")?;
            self.expression(step)?;
        }
        self.write("]")
    }
}
