//! The columns of a table, what they mean, and the names that formulas have for them.

use grundy_core::Context;
use grundy_lang::syntax::{Builtin, Comparison, Kind};
use grundy_lang::{Column, Scope, Value};

use crate::{RuleFiles, resolver};

/// What the last column of a computed table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueColumn {
    Grundy,
    Outcome,
}

impl ValueColumn {
    pub fn of(self, values: Vec<i64>) -> Column {
        match self {
            Self::Grundy => Column::Ints(values),
            Self::Outcome => Column::Outcomes(values),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub names: Vec<String>,
    /// The places of `p1`…`pK`, or of `n`.
    pub piles: Vec<usize>,
    /// The columns between the piles and the value.
    pub state: Vec<usize>,
    pub string: Option<usize>,
    pub grundy: Option<usize>,
    pub outcome: Option<usize>,
    /// Other spellings that a file gave its columns.
    pub aliases: Vec<(String, usize)>,
}

impl Schema {
    /// Finds the meaning of each column from its standard name.
    pub fn new(names: Vec<String>) -> Self {
        let place = |name: &str| names.iter().position(|known| known == name);
        let mut piles: Vec<usize> = (1..)
            .map_while(|number| place(&format!("p{number}")))
            .collect();
        if piles.is_empty() {
            piles.extend(place("n"));
        }
        let (string, grundy, outcome) = (place("string"), place("grundy"), place("outcome"));
        let after_piles = piles.iter().max().map_or(usize::MAX, |last| last + 1);
        let state = (after_piles..grundy.or(outcome).unwrap_or(0))
            .filter(|&column| Some(column) != outcome)
            .collect();
        Self {
            names,
            piles,
            state,
            string,
            grundy,
            outcome,
            aliases: Vec::new(),
        }
    }

    pub fn place(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    /// Whether the position is the one heap `n`.
    pub fn is_one_heap(&self) -> bool {
        matches!(self.piles[..], [only] if self.names[only] == "n")
    }

    /// `rules` are the files that `G` need not look for on the disk.
    pub fn scope(&self, rules: &RuleFiles, context: &Context) -> Scope {
        let mut scope = Scope::default();
        scope.resolver = Some(resolver::new(rules, context));
        let own = self
            .names
            .iter()
            .zip(0..)
            .chain(self.aliases.iter().map(|(name, place)| (name, *place)));
        own.for_each(|(name, place)| scope.define(name, Kind::Column(place)));
        if let Some(place) = self.grundy {
            scope.define("g", Kind::Column(place));
        }
        if let Some(place) = self.outcome {
            scope.define_test("lose", place, Comparison::Equal, Value::text("P"));
            scope.define_test("win", place, Comparison::Equal, Value::text("N"));
            scope.explain_absence(
                "g",
                "these rows have only outcomes; use `lose` and `win`, or drop --outcomes",
            );
        } else if let Some(place) = self.grundy {
            // Unlike `==`, an order fails on an empty cell, which is neither a win nor a loss.
            scope.define_test("lose", place, Comparison::LessOrEqual, Value::Int(0));
            scope.define_test("win", place, Comparison::Greater, Value::Int(0));
        } else {
            let reason = format!(
                "none of the columns {} is known as a value; name them with --columns",
                self.names.join(", ")
            );
            ["g", "lose", "win"]
                .iter()
                .for_each(|name| scope.explain_absence(name, &reason));
        }
        if let Some(&first) = self.piles.first() {
            scope.define_list("p", &self.piles);
            if self.piles.len() == 1 {
                scope.define("n", Kind::Column(first));
                scope.define("p1", Kind::Column(first));
            }
        }
        if let Some(place) = self.string {
            scope.define_call("length", Builtin::Len, place);
            scope.define_call("runs", Builtin::Runs, place);
        }
        scope
    }
}

/// A row as an object, with `names` as its keys.
pub fn json_row(names: &[String], row: &[Value]) -> serde_json::Map<String, serde_json::Value> {
    names
        .iter()
        .cloned()
        .zip(row.iter().map(json_value))
        .collect()
}

pub fn json_value(value: &Value) -> serde_json::Value {
    match value {
        Value::None => serde_json::Value::Null,
        Value::Bool(truth) => (*truth).into(),
        Value::Int(number) => (*number).into(),
        Value::Text(text) => (**text).into(),
        Value::List(items) | Value::Set(items) => items.iter().map(json_value).collect(),
    }
}
