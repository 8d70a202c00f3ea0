//! The parameters of a rule file, and the constant expressions that may use them.

use grundy_core::{Context, Result, reject};
use itertools::Itertools;

use crate::bind::Scope;
use crate::eval::Evaluator;
use crate::source::{Faulty, Span};
use crate::syntax::{Kind, Node, Parser};
use crate::value::Value;

/// The parameters that a file has declared so far.
pub(super) struct Parameters<'a> {
    /// The name and the value of each, in the order of the file.
    pub values: Vec<(String, i64)>,
    /// The values that the game's name gives, each by name or else by place.
    given: &'a [(Option<String>, i64)],
    context: &'a Context,
}

impl<'a> Parameters<'a> {
    pub(super) fn new(given: &'a [(Option<String>, i64)], context: &'a Context) -> Self {
        Self {
            values: Vec::new(),
            given,
            context,
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.values.iter().map(|(name, _)| name)
    }

    /// The value of an expression that may use the parameters, and no other name.
    pub(super) fn evaluate(&self, mut node: Node) -> Faulty<Value> {
        let mut scope = Scope::default();
        for (name, value) in &self.values {
            scope.define(name, constant(*value));
        }
        scope.bind(&mut node, &mut Vec::new())?;
        Evaluator::without_table(self.context).value(&node)
    }

    /// Like [`Self::evaluate`], but None unless the value is a whole number of 64 bits.
    pub(super) fn number(&self, node: Node) -> Faulty<Option<i64>> {
        let number = self.evaluate(node)?.number();
        Ok(number.and_then(|number| number.try_into().ok()))
    }

    /// Reads any default that follows `name`, which is at `start`, and gives the name's meaning.
    pub(super) fn declare(&mut self, name: &str, start: Span, parser: &mut Parser) -> Faulty<Kind> {
        let mut default = None;
        if parser.eat("=") {
            let Some(number) = self.number(parser.expression()?)? else {
                let message = "a parameter is a whole number of 64 bits";
                return Err(parser.since(start).fault(message));
            };
            default = Some(number);
        }
        let Some(value) = self.given_value(name, self.values.len()).or(default) else {
            return Err(start.fault(format!(
                "`{name}` has no default, so the game's name must end in `:{name}=VALUE`"
            )));
        };
        self.values.push((name.to_owned(), value));
        Ok(constant(value))
    }

    /// The first value that is given for the parameter with this name and place.
    fn given_value(&self, name: &str, place: usize) -> Option<i64> {
        for (given_place, (given_name, value)) in self.given.iter().enumerate() {
            match given_name {
                Some(given_name) if given_name == name => return Some(*value),
                None if given_place == place => return Some(*value),
                _ => {}
            }
        }
        None
    }

    /// Fails unless each given value is for a parameter of its own. `path` names the file.
    pub(super) fn check_given(&self, path: &str) -> Result<()> {
        let mut places = Vec::new();
        for (place, (name, _)) in self.given.iter().enumerate() {
            places.push(match name {
                Some(name) => self.names().position(|known| known == name),
                None => (place < self.values.len()).then_some(place),
            });
        }
        if !places.contains(&None) && places.iter().all_unique() {
            return Ok(());
        }
        if self.values.is_empty() {
            reject!("{path} takes no parameters");
        }
        let names = self.names().join(", ");
        reject!("{path} takes the parameters {names}, each once")
    }
}

fn constant(number: i64) -> Kind {
    Kind::Constant(Value::Int(number.into()))
}
