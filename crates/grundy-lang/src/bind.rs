//! What the names in an expression stand for.

use std::sync::Arc;

use grundy_core::{Error, Message, Result, message};
use itertools::Itertools;

use crate::builtins::FUNCTIONS;
use crate::source::{Fault, Faulty, Span, nearest};
use crate::syntax::{Builtin, Kind, Node};
use crate::value::Value;

/// Answers `G("game", position…)`.
pub trait Resolver: Send + Sync {
    /// Fails if there is no such game.
    fn check(&self, game: &str) -> Result<()>;
    fn value(&self, game: &str, position: &[Value]) -> Result<u64>;
}

/// The names that a formula may use. The first meaning given to a name stands.
#[derive(Clone, Default)]
pub struct Scope {
    names: Vec<(String, Kind)>,
    /// Names that other tables have, and why this one does not.
    absent: Vec<(String, Message)>,
    /// The columns that are known to hold whole numbers.
    pub(crate) number_columns: Vec<usize>,
    pub resolver: Option<Arc<dyn Resolver>>,
}

fn node(kind: Kind) -> Node {
    Node {
        kind,
        span: Span::default(),
    }
}

impl Scope {
    pub fn define(&mut self, name: &str, meaning: Kind) {
        self.names.push((name.to_owned(), meaning));
    }

    /// Names a list of columns of whole numbers, such as the piles.
    pub fn define_list(&mut self, name: &str, columns: &[usize]) {
        self.number_columns.extend(columns);
        self.define(
            name,
            Kind::List(
                columns
                    .iter()
                    .map(|&column| node(Kind::Column(column)))
                    .collect(),
            ),
        );
    }

    pub fn define_call(&mut self, name: &str, builtin: Builtin, column: usize) {
        self.define(name, Kind::Call(builtin, vec![node(Kind::Column(column))]));
    }

    pub fn define_test(
        &mut self,
        name: &str,
        column: usize,
        comparison: crate::syntax::Comparison,
        value: Value,
    ) {
        self.define(
            name,
            Kind::Compare(
                vec![node(Kind::Column(column)), node(Kind::Constant(value))],
                vec![comparison],
            ),
        );
    }

    pub fn explain_absence(&mut self, name: &str, reason: impl Into<Message>) {
        self.absent.push((name.to_owned(), reason.into()));
    }

    /// Replaces every name in `node`. `locals` are the loop variables in force, by slot.
    pub(crate) fn bind(&self, node: &mut Node, locals: &mut Vec<String>) -> Faulty<()> {
        match &mut node.kind {
            Kind::Name(name) => {
                let local = locals
                    .iter()
                    .rposition(|local| local == name)
                    .map(Kind::Local);
                node.kind = local
                    .or_else(|| self.meaning(name))
                    .ok_or_else(|| self.unknown(name, node.span, locals))?;
                let span = node.span;
                node.children_mut()
                    .into_iter()
                    .for_each(|child| child.span = span);
                return Ok(());
            }
            Kind::Generator(element, clauses) => {
                let outer = locals.len();
                for clause in clauses {
                    self.bind(&mut clause.items, locals)?;
                    clause.slot = locals.len();
                    locals.extend(clause.names.iter().cloned());
                    clause
                        .conditions
                        .iter_mut()
                        .try_for_each(|condition| self.bind(condition, locals))?;
                }
                self.bind(element, locals)?;
                locals.truncate(outer);
                return Ok(());
            }
            Kind::Call(Builtin::Grundy, arguments) => {
                let resolver = self
                    .resolver
                    .as_ref()
                    .ok_or_else(|| node.span.fault("G() cannot be used here"))?;
                if let Kind::Constant(Value::Text(game)) = &arguments[0].kind {
                    resolver
                        .check(game)
                        .map_err(|error| arguments[0].span.blame(error))?;
                }
            }
            _ => {}
        }
        node.children_mut()
            .into_iter()
            .try_for_each(|child| self.bind(child, locals))
    }

    fn meaning(&self, name: &str) -> Option<Kind> {
        self.names
            .iter()
            .find(|(known, _)| known == name)
            .map(|(_, kind)| kind.clone())
    }

    fn unknown(&self, name: &str, span: Span, locals: &[String]) -> Fault {
        if let Some((_, reason)) = self.absent.iter().find(|(absent, _)| absent == name) {
            return span.blame(Error::input(message![
                "there is no `{name}` here: ",
                reason.clone()
            ]));
        }
        if FUNCTIONS.iter().any(|(function, ..)| *function == name) && name != "G" {
            return span.fault(format!("`{name}` is a function: write {name}(…)"));
        }
        let names = self
            .names
            .iter()
            .map(|(name, _)| name)
            .chain(locals)
            .map(String::as_str)
            .filter(|name| !name.is_empty())
            .unique()
            .collect_vec();
        let advice = match nearest(name, names.iter().copied().chain(["True", "False", "None"])) {
            Some(near) => format!("did you mean `{near}`? The"),
            None => "the".to_owned(),
        };
        span.fault(format!(
            "there is no name `{name}`; {advice} names here are {}",
            names.join(", ")
        ))
    }
}
