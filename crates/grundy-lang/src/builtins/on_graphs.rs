//! The functions of a game on graphs.
//!
//! A vertex is its number, and an edge is the list of its ends in ascending order. The graph is a
//! list of each vertex's set of neighbours, which the reader of a move gives as a first argument.

use grundy_core::{Result, reject};
use itertools::Itertools;

use crate::value::Value;

/// A function about the graph that a move is made on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum GraphFunction {
    /// `neighbours(v)`, or those of any of some vertices.
    Neighbours,
    /// `degree(v)`
    Degree,
    /// `edges(v)`: the edges that meet a vertex, or any of some vertices.
    EdgesAt,
    /// `edge(u, v)`
    Edge,
    /// `ends(e)`: the two ends of an edge, or all ends of some edges.
    Ends,
    /// The ends of an edge or the items of a set, in every order. A `choose` that unpacks has it.
    Orders,
}

/// More items than this have too many orders to choose from.
const MOST_ORDERED: usize = 8;

/// Adds the numbers in `value`, at any depth, to `vertices`.
pub(crate) fn gather_vertices(value: &Value, vertices: &mut Vec<usize>) {
    match value {
        Value::Int(vertex) => vertices.push(*vertex as usize),
        Value::List(items) | Value::Set(items) => {
            for item in items.iter() {
                gather_vertices(item, vertices);
            }
        }
        _ => {}
    }
}

pub(crate) fn vertex(number: usize) -> Value {
    Value::Int(number as i128)
}

pub(crate) fn edge(one: Value, other: Value) -> Value {
    let mut ends = [one, other];
    ends.sort();
    Value::List(ends.into())
}

impl GraphFunction {
    /// The reader of the move has made sure that the `arguments` are of the right kinds.
    pub(super) fn apply(self, graph: &[Value], arguments: &[Value]) -> Result<Value> {
        let given = || {
            let mut vertices = Vec::new();
            gather_vertices(&arguments[0], &mut vertices);
            vertices
        };
        let mut found = Vec::new();
        match (self, arguments) {
            (Self::Neighbours, &[Value::Int(one)]) => return Ok(graph[one as usize].clone()),
            (Self::Neighbours, _) => {
                for one in given() {
                    found.extend_from_slice(&graph[one].items()?);
                }
            }
            (Self::Degree, _) => {
                let neighbours = graph[arguments[0].int()? as usize].items()?;
                return Ok(Value::Int(neighbours.len() as i128));
            }
            (Self::EdgesAt, _) => {
                for one in given() {
                    let others = graph[one].items()?;
                    found.extend(others.iter().map(|other| edge(vertex(one), other.clone())));
                }
            }
            (Self::Edge, _) => return Ok(edge(arguments[0].clone(), arguments[1].clone())),
            (Self::Ends, _) => found.extend(given().into_iter().map(vertex)),
            (Self::Orders, _) => return orders(&arguments[0]),
        }
        Ok(Value::set(&found))
    }
}

fn orders(unordered: &Value) -> Result<Value> {
    let items = unordered.items()?;
    if items.len() > MOST_ORDERED {
        reject!("at most {MOST_ORDERED} vertices can be given names at once");
    }
    let orders = items.iter().cloned().permutations(items.len());
    Ok(Value::List(
        orders.map(|order| Value::List(order.into())).collect(),
    ))
}
