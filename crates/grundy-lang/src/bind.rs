//! Binding: what the names in an expression stand for.

use std::sync::Arc;

use grundy_core::{Message, Result, message};
use itertools::Itertools;

use crate::builtins::Function;
use crate::feature::Feature;
use crate::source::{Blame, Fault, Faulty, Span};
use crate::spelling::nearest;
use crate::syntax::{Builtin, Clause, Comparison, Kind, Node};
use crate::value::Value;

/// Answers `G("game", position…)`, and whatever else needs a knowledge of games.
pub trait Resolver: Send + Sync {
    /// Fails if there is no such game.
    fn check(&self, game: &str) -> Result<()>;

    /// The Grundy value of a position of that game.
    fn value(&self, game: &str, position: &[Value]) -> Result<u64>;

    /// A feature of the position that `cell` spells.
    fn feature(&self, feature: Feature, cell: &Value) -> Result<Value>;
}

/// The names that a formula may use. The first meaning given to a name stands.
#[derive(Clone, Default)]
pub struct Scope {
    definitions: Vec<Definition>,
    absences: Vec<Absence>,
    /// The columns that are known to hold whole numbers.
    pub(crate) number_columns: Vec<usize>,
    /// What answers `G`. Without one, a formula cannot call it.
    pub resolver: Option<Arc<dyn Resolver>>,
}

#[derive(Clone)]
struct Definition {
    name: String,
    meaning: Kind,
}

/// A name that other tables have, and why this one does not.
#[derive(Clone)]
struct Absence {
    name: String,
    reason: Message,
}

fn cell(column: usize) -> Node {
    Kind::Column(column).into()
}

impl Scope {
    /// Names a bound expression, such as a column or a constant.
    pub fn define(&mut self, name: &str, meaning: Kind) {
        let name = name.to_owned();
        self.definitions.push(Definition { name, meaning });
    }

    /// Names a list of columns of whole numbers, such as the piles.
    pub fn define_list(&mut self, name: &str, columns: &[usize]) {
        self.number_columns.extend(columns);
        self.define(name, Node::list(columns.iter().copied().map(cell)).kind);
    }

    /// Names a function of a column, as `length` is `len(string)`.
    pub fn define_call(&mut self, name: &str, builtin: Builtin, column: usize) {
        self.define(name, Node::call(builtin, [cell(column)]).kind);
    }

    /// Names a function of a list of columns.
    pub fn define_call_on_list(&mut self, name: &str, builtin: Builtin, columns: &[usize]) {
        let list = Node::list(columns.iter().copied().map(cell));
        self.define(name, Node::call(builtin, [list]).kind);
    }

    /// Names the comparison of a column with a constant, as `win` is `g > 0`.
    pub fn define_test(&mut self, name: &str, column: usize, comparison: Comparison, value: Value) {
        let test = Node::compare(comparison, cell(column), Kind::Constant(value).into());
        self.define(name, test.kind);
    }

    /// Says why a name that other tables have is missing here, in case a formula uses it.
    pub fn explain_absence(&mut self, name: &str, reason: impl Into<Message>) {
        self.absences.retain(|absence| absence.name != name);
        self.absences.push(Absence {
            name: name.to_owned(),
            reason: reason.into(),
        });
    }

    /// Replaces every name in `node`. `locals` are the loop variables in force, by slot.
    pub(crate) fn bind(&self, node: &mut Node, locals: &mut Vec<String>) -> Faulty<()> {
        let span = node.span;
        match &mut node.kind {
            Kind::Name(name) => {
                let meaning = self.meaning(name, locals);
                node.kind = meaning.ok_or_else(|| self.unknown(name, span, locals))?;
                // An error in a part of the meaning should underline the name.
                for child in node.children_mut() {
                    child.span = span;
                }
                return Ok(());
            }
            Kind::Generator(element, clauses) => {
                return self.bind_generator(element, clauses, locals);
            }
            Kind::Call(Builtin::Grundy, arguments) => self.check_game(&arguments[0], span)?,
            _ => {}
        }
        for child in node.children_mut() {
            self.bind(child, locals)?;
        }
        Ok(())
    }

    fn bind_generator(
        &self,
        element: &mut Node,
        clauses: &mut [Clause],
        locals: &mut Vec<String>,
    ) -> Faulty<()> {
        let outer_locals = locals.len();
        for clause in clauses {
            self.bind(&mut clause.items, locals)?;
            clause.slot = locals.len();
            locals.extend_from_slice(&clause.names);
            for condition in &mut clause.conditions {
                self.bind(condition, locals)?;
            }
        }
        self.bind(element, locals)?;
        locals.truncate(outer_locals);
        Ok(())
    }

    /// Finds a wrong game in `G(game, …)` now, before any row is computed.
    fn check_game(&self, game: &Node, call: Span) -> Faulty<()> {
        let Some(resolver) = &self.resolver else {
            return Err(call.fault("G() cannot be used here"));
        };
        match &game.kind {
            Kind::Constant(Value::Text(name)) => resolver.check(name).blame(game.span),
            _ => Ok(()),
        }
    }

    /// A loop variable hides any other meaning, and an inner one hides an outer one.
    fn meaning(&self, name: &str, locals: &[String]) -> Option<Kind> {
        if let Some(slot) = locals.iter().rposition(|local| local == name) {
            return Some(Kind::Local(slot));
        }
        let definition = self.definitions.iter().find(|known| known.name == name)?;
        Some(definition.meaning.clone())
    }

    fn unknown(&self, name: &str, span: Span, locals: &[String]) -> Fault {
        if let Some(absence) = self.absences.iter().find(|absent| absent.name == name) {
            let reason = absence.reason.clone();
            return span.fault(message!["there is no `{name}` here: ", reason]);
        }
        // A bare `G` is more likely a slip for `g`.
        if Function::named(name).is_some() && name != "G" {
            return span.fault(format!("`{name}` is a function: write {name}(…)"));
        }
        let defined = self.definitions.iter().map(|known| &known.name);
        // The unused slots of a move have empty names.
        let names = defined.chain(locals).filter(|name| !name.is_empty());
        let names = names.map(String::as_str).unique().collect_vec();
        let candidates = names.iter().copied().chain(["True", "False", "None"]);
        let advice = match nearest(name, candidates) {
            Some(near) => format!("did you mean `{near}`? The"),
            None => "the".to_owned(),
        };
        span.fault(format!(
            "there is no name `{name}`; {advice} names here are {}",
            names.join(", ")
        ))
    }
}
