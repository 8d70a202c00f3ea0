//! Positions that are graphs or boards.

use std::sync::{Arc, Mutex};

use grundy_core::{Context, Error, Goal, Message, Result, Setting, given, message, reject, words};
use grundy_graphs::{GraphList, GraphPosition};
use grundy_lang::rules::RuleFile;
use grundy_lang::{Column, Value};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::bounds::Bounds;
use crate::position::Position;
use crate::rule_source::RuleSource;
use crate::shape::Shape;
use crate::space::{BLOCK_ROWS, Cursor, Space, ramp};

/// The standard name of the column of graphs.
pub const GRAPH: &str = "graph";

/// Those that a rule file is played on.
pub(crate) struct GraphShape(pub Arc<RuleFile>);

/// The graph in a cell of a table.
pub(crate) fn graph_in(cell: &Value) -> Result<GraphPosition> {
    match cell {
        Value::Text(text) => GraphPosition::parse(text),
        other => reject!(
            "expected a graph such as path:5, found {}",
            other.described()
        ),
    }
}

fn no_graphs(game: &str) -> Error {
    Error::input(message![
        "{game} is played on graphs: its space is given by ",
        Setting::Graphs,
        " alone, as in ",
        given(Setting::Graphs, "grid:3x1..8"),
        " or a file of graph6 lines"
    ])
}

impl GraphShape {
    fn admitted(&self, graph: GraphPosition) -> Result<Position> {
        grundy_graphs::admit(&self.0, &graph)?;
        Ok(Position::Graph(graph))
    }

    /// The graphs that `bounds` name. `game` is the name for messages.
    pub fn graphs(
        &self,
        game: &str,
        bounds: &Bounds,
        files: &dyn RuleSource,
        context: &Context,
    ) -> Result<Graphs> {
        let only_graphs = Bounds {
            graphs: bounds.graphs.clone(),
            ..Bounds::default()
        };
        let Some(given) = bounds.graphs.as_ref().filter(|_| *bounds == only_graphs) else {
            return Err(no_graphs(game));
        };
        let list = match bounds.graph_file() {
            Some(path) => {
                let name = if path == "-" { "standard input" } else { path };
                let text = files
                    .graphs(path, context)
                    .map_err(|error| with_hint(error, path))?;
                GraphList::read(&text, context).map_err(|error| error.at(name))?
            }
            None if given.contains('\n') => GraphList::read(given, context)?,
            None => GraphList::of_one_name(given)?,
        };
        self.parse(list.name(0))?;
        Ok(Graphs {
            list,
            hard_rows: Arc::default(),
        })
    }
}

/// A name with a colon is more likely a slip for a family than a file that is not there.
fn with_hint(unreadable: Error, path: &str) -> Error {
    match GraphPosition::parse(path) {
        Err(error) if path.contains(':') => error,
        _ => unreadable,
    }
}

impl Shape for GraphShape {
    fn parse(&self, text: &str) -> Result<Position> {
        self.admitted(GraphPosition::parse(text)?)
    }

    fn position(&self, cells: &[Value]) -> Result<Position> {
        match cells {
            [only] => self.admitted(graph_in(only)?),
            _ => reject!("this game is played on one graph, such as \"path:5\""),
        }
    }

    fn admit(&self, position: &Position) -> Result<()> {
        match position {
            Position::Graph(graph) => grundy_graphs::admit(&self.0, graph),
            _ => reject!(
                "this game is played on a graph, and {} is none",
                words::shortened(&position.to_string())
            ),
        }
    }

    fn space(&self, game: &str, _bounds: &Bounds) -> Result<Arc<dyn Space>> {
        Err(no_graphs(game))
    }

    fn up_to(&self, bounds: &Bounds, _size: u64) -> Bounds {
        bounds.clone()
    }

    fn columns_among(&self, names: &[String], _piles: &[usize]) -> Option<Vec<usize>> {
        let is_of_graphs = |name: &String| {
            [GRAPH, "graph6", "g6", "board"].contains(&name.to_lowercase().as_str())
        };
        Some(vec![names.iter().position(is_of_graphs)?])
    }

    /// A graph has no smaller form, so its search cannot be estimated.
    fn size(&self, _position: &Position) -> u64 {
        0
    }

    fn scaled(&self, position: &Position, _factor: f64) -> Position {
        position.clone()
    }

    fn has_blank_position(&self) -> bool {
        false
    }

    fn picture(&self, position: &Position, after: Option<&Position>) -> Option<Vec<String>> {
        position.graph().picture(after.map(Position::graph))
    }
}

/// What was found of graphs that took long, by goal and name. A space serves one game in one play.
pub(crate) type HardRows = Mutex<FxHashMap<(Goal, Value), i64>>;

/// Some graphs, in the order that they were given.
pub(crate) struct Graphs {
    list: GraphList,
    /// A guess or a sweep goes through its rows many times, and must not search them again.
    pub hard_rows: Arc<HardRows>,
}

impl Space for Graphs {
    fn names(&self) -> Vec<String> {
        vec![GRAPH.to_owned()]
    }

    fn count(&self) -> BigUint {
        self.list.len().into()
    }

    fn cursors(&self) -> Box<dyn Iterator<Item = Cursor> + Send + '_> {
        let mut done = 0;
        Box::new(std::iter::from_fn(move || {
            let rows = ramp(done as u64, BLOCK_ROWS).min(self.list.len() - done);
            let first = vec![done as u64];
            done += rows;
            (rows > 0).then_some(Cursor { first, rows })
        }))
    }

    fn columns(&self, Cursor { first, rows }: Cursor) -> Vec<Column> {
        let places = (first[0] as usize..).take(rows);
        vec![Column::Values(
            places
                .map(|place| Value::text(self.list.name(place)))
                .collect(),
        )]
    }

    fn first_turns(&self) -> Option<Vec<u64>> {
        None
    }

    fn least_characters(&self) -> f64 {
        self.list.name(0).len() as f64
    }

    fn narrowing(&self) -> Message {
        message!["give fewer ", Setting::Graphs]
    }
}
