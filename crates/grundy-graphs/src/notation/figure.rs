//! A graph as it has been read.

use crate::board::Board;
use crate::graph::Graph;

/// A graph, and what its vertices stand for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Figure {
    pub graph: Graph,
    pub layout: Layout,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Layout {
    /// They are just their numbers.
    Numbered,
    /// Each has a name.
    Named(Vec<String>),
    /// They are the free cells of a board.
    Board(Board),
}

impl From<Graph> for Figure {
    fn from(graph: Graph) -> Self {
        let layout = Layout::Numbered;
        Self { graph, layout }
    }
}

impl From<Board> for Figure {
    fn from(board: Board) -> Self {
        Self {
            graph: board.graph(),
            layout: Layout::Board(board),
        }
    }
}

/// A cell by its row and its column, which people count from 1.
pub(super) fn cell_name([row, column]: [usize; 2]) -> String {
    format!("({},{})", row + 1, column + 1)
}

impl Figure {
    pub fn vertex_name(&self, vertex: usize) -> String {
        match &self.layout {
            Layout::Numbered => vertex.to_string(),
            Layout::Named(names) => names[vertex].clone(),
            Layout::Board(board) => cell_name(board.free[vertex]),
        }
    }
}
