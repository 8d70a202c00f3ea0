//! Which column of a table is to be guessed, and from what.

use grundy_core::{Goal, Result, Setting, given, reject};
use grundy_enumerate::{COUNT, Rows, Schema};
use grundy_lang::syntax::{Builtin, Node};
use itertools::Itertools;

use super::claim::Claim;
use super::shorthand::equal;

/// The name that claims have for the player to move losing. A file may have a column of it.
const LOSE: &str = "lose";

/// What a formula is sought for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Target {
    /// The Grundy value.
    Grundy,
    /// Whether the player to move loses.
    Lose,
    /// Some other column of numbers.
    Column(String),
    /// Whether one of those numbers is this one.
    Level(Box<Target>, u64),
}

impl Target {
    /// The left side of a claim about it.
    pub fn tree(&self) -> Node {
        match self {
            Self::Grundy => Node::name("g"),
            Self::Lose => Node::name(LOSE),
            Self::Column(name) => Node::name(name),
            Self::Level(number, value) => equal(number.tree(), Node::integer(*value)),
        }
    }

    /// That `formula` gives it.
    pub fn claim(&self, formula: Node) -> Claim {
        Claim(equal(self.tree(), formula))
    }

    /// Whether its formula is a number or a condition.
    pub fn goal(&self) -> Goal {
        match self {
            Self::Grundy | Self::Column(_) => Goal::Values,
            Self::Lose | Self::Level(..) => Goal::Outcomes,
        }
    }

    /// Whether it has this value.
    fn at_level(self, value: u64) -> Result<Self> {
        match (self, value) {
            (Self::Grundy | Self::Lose, 0) => Ok(Self::Lose),
            (Self::Lose, _) => reject!([
                given(Setting::Value, value),
                " needs Grundy values, and these rows have only outcomes"
            ]),
            (number, _) => Ok(Self::Level(number.into(), value)),
        }
    }
}

/// A target, and the numbers that its formula may use.
pub(super) struct Roles {
    pub target: Target,
    pub inputs: Vec<Node>,
    /// How many of the first inputs make up the list `p`. It is 0 unless there are several.
    pub piles: usize,
    /// The lists of sizes that a position has, if it is not piles.
    pub lists: Vec<Node>,
}

impl Roles {
    /// With a `value`, the target is whether a row has it.
    pub fn of(rows: &Rows, value: Option<u64>) -> Result<Self> {
        let schema = rows.schema();
        let mut roles = match (schema.place(COUNT), schema.grundy, schema.outcome) {
            (None, Some(_), _) => Self::of_positions(Target::Grundy, rows)?,
            (None, None, Some(_)) => Self::of_positions(Target::Lose, rows)?,
            _ => Self::of_last_column(schema),
        };
        if roles.inputs.is_empty() {
            let names = schema.names.join(", ");
            reject!([
                "the columns {names} have no position to guess from; name them with ",
                Setting::Columns
            ]);
        }
        if let Some(value) = value {
            roles.target = roles.target.at_level(value)?;
        }
        Ok(roles)
    }

    fn of_positions(target: Target, rows: &Rows) -> Result<Self> {
        let schema = rows.schema();
        if let Some(inputs) = measures(rows)? {
            return Ok(Self {
                target,
                inputs,
                piles: 0,
                lists: lists_of_sizes(schema),
            });
        }
        let mut position = [schema.piles.as_slice(), &schema.state].concat();
        if position.is_empty() {
            position.clone_from(&schema.coordinates);
        }
        Ok(Self::of_columns(target, &position, schema))
    }

    /// For a table of counts, or one whose columns have no known meaning.
    fn of_last_column(schema: &Schema) -> Self {
        let last = schema.names.len() - 1;
        let target = if schema.place(LOSE) == Some(last) {
            Target::Lose
        } else {
            Target::Column(schema.names[last].clone())
        };
        let others = (0..last).filter(|&column| Some(column) != schema.outcome);
        Self::of_columns(target, &others.collect_vec(), schema)
    }

    fn of_columns(target: Target, columns: &[usize], schema: &Schema) -> Self {
        let input = |&column: &usize| Node::name(&schema.names[column]);
        let has_piles = schema.piles.len() > 1 && columns.starts_with(&schema.piles);
        Self {
            target,
            inputs: columns.iter().map(input).collect(),
            piles: if has_piles { schema.piles.len() } else { 0 },
            lists: Vec::new(),
        }
    }
}

/// The numbers that stand in for a position which is no numbers itself, if the rows have such.
fn measures(rows: &Rows) -> Result<Option<Vec<Node>>> {
    let schema = rows.schema();
    if schema.string.is_some() {
        return Ok(Some(measures_of_a_string()));
    }
    if let Some(column) = schema.partition() {
        return Ok(Some(measures_of_a_partition(schema, column)));
    }
    schema
        .graph()
        .map(|_| measures_of_a_graph(rows))
        .transpose()
}

fn lists_of_sizes(schema: &Schema) -> Vec<Node> {
    let names: &[&str] = match (schema.string, schema.partition()) {
        (Some(_), _) => &["runs"],
        (None, Some(_)) => &["p", "hooks"],
        (None, None) => &[],
    };
    names.iter().copied().map(Node::name).collect()
}

fn measures_of_a_string() -> Vec<Node> {
    let runs = || Node::name("runs");
    vec![
        Node::name("length"),
        Node::call(Builtin::Sum, [runs()]),
        Node::call(Builtin::Len, [runs()]),
        Node::call(Builtin::MaxOr, [runs(), Node::integer(0)]),
        Node::call(Builtin::Xor, [runs()]),
    ]
}

/// With them is any state, which stands between the partition's `column` and the value.
fn measures_of_a_partition(schema: &Schema, column: usize) -> Vec<Node> {
    let parts = || Node::name("p");
    let mut measures = vec![
        Node::call(Builtin::Sum, [parts()]),
        Node::call(Builtin::Len, [parts()]),
        Node::call(Builtin::MaxOr, [parts(), Node::integer(0)]),
        Node::call(Builtin::MinOr, [parts(), Node::integer(0)]),
        Node::call(Builtin::Xor, [parts()]),
    ];
    let value_columns = schema.grundy.into_iter().chain(schema.outcome);
    let before_values = &schema.names[..value_columns.min().unwrap_or(0)];
    let state = before_values.iter().skip(column + 1);
    measures.extend(state.map(|name| Node::name(name)));
    measures
}

/// For the graphs of a family, they are its sizes.
fn measures_of_a_graph(rows: &Rows) -> Result<Vec<Node>> {
    let sizes = rows.family_sizes()?;
    if !sizes.is_empty() {
        return Ok(sizes.into_iter().map(Node::name).collect());
    }
    let degrees = || Node::name("degrees");
    Ok(vec![
        Node::name("vertices"),
        Node::name("edges"),
        Node::call(Builtin::MaxOr, [degrees(), Node::integer(0)]),
        Node::call(Builtin::MinOr, [degrees(), Node::integer(0)]),
    ])
}
