//! Which column of a table is to be guessed, and from what.

use grundy_core::{Goal, Result, Setting, reject};
use grundy_enumerate::{COUNT, Rows, Schema};
use grundy_lang::syntax::{Builtin, Node};
use itertools::Itertools;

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
}

impl Target {
    /// The left side of a claim about it.
    pub fn tree(&self) -> Node {
        Node::name(match self {
            Self::Grundy => "g",
            Self::Lose => LOSE,
            Self::Column(name) => name,
        })
    }

    /// Whether its formula is a number or a condition.
    pub fn goal(&self) -> Goal {
        match self {
            Self::Grundy | Self::Column(_) => Goal::Values,
            Self::Lose => Goal::Outcomes,
        }
    }
}

/// A target, and the numbers that its formula may use.
pub(super) struct Roles {
    pub target: Target,
    pub inputs: Vec<Node>,
    /// How many of the first inputs make up the list `p`. It is 0 unless there are several.
    pub piles: usize,
}

impl Roles {
    pub fn of(rows: &Rows) -> Result<Self> {
        let schema = rows.schema();
        let roles = match (schema.place(COUNT), schema.grundy, schema.outcome) {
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
        Ok(roles)
    }

    fn of_positions(target: Target, rows: &Rows) -> Result<Self> {
        let schema = rows.schema();
        if let Some(inputs) = measures(rows)? {
            return Ok(Self {
                target,
                inputs,
                piles: 0,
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
        }
    }
}

/// The numbers that stand in for a position which is no numbers itself, if the rows have such.
fn measures(rows: &Rows) -> Result<Option<Vec<Node>>> {
    let schema = rows.schema();
    let of = |builtin, list| Node::call(builtin, [Node::name(list)]);
    let or_0 = |builtin, list| Node::call(builtin, [Node::name(list), Node::integer(0)]);
    let sizes = rows.family_sizes()?;
    Ok(Some(if schema.string.is_some() {
        vec![
            Node::name("length"),
            of(Builtin::Sum, "runs"),
            of(Builtin::Len, "runs"),
            or_0(Builtin::MaxOr, "runs"),
            of(Builtin::Xor, "runs"),
        ]
    } else if let Some(partition) = schema.partition() {
        let value = schema
            .grundy
            .into_iter()
            .chain(schema.outcome)
            .min()
            .unwrap_or(0);
        let state = schema.names[..value].iter().skip(partition + 1);
        let own = [
            of(Builtin::Sum, "p"),
            of(Builtin::Len, "p"),
            or_0(Builtin::MaxOr, "p"),
            or_0(Builtin::MinOr, "p"),
            of(Builtin::Xor, "p"),
        ];
        own.into_iter()
            .chain(state.map(|name| Node::name(name)))
            .collect()
    } else if !sizes.is_empty() {
        sizes.into_iter().map(Node::name).collect()
    } else if schema.graph().is_some() {
        vec![
            Node::name("vertices"),
            Node::name("edges"),
            or_0(Builtin::MaxOr, "degrees"),
            or_0(Builtin::MinOr, "degrees"),
        ]
    } else {
        return Ok(None);
    }))
}
