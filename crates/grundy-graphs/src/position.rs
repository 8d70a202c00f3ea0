//! A position of a game on graphs or boards.

use std::cmp::Reverse;
use std::fmt::{self, Debug, Display};
use std::sync::Arc;

use grundy_core::{Result, words};
use grundy_lang::rules::GraphMove;
use grundy_lang::{GraphFeature, Value};
use itertools::Itertools;

use crate::board::Board;
use crate::graph::Graph;
use crate::notation::{self, Figure, Layout, MARKED, Member, graph6};

/// A graph or a board. It displays as a text that is read back as the same position.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GraphPosition {
    figure: Arc<Figure>,
    member: Option<Member>,
}

/// For the other crates of `grundy`.
#[doc(hidden)]
impl GraphPosition {
    /// Reads a name such as `grid:3x4`, or the text of a file with one graph.
    pub fn parse(text: &str) -> Result<Self> {
        let reading = notation::read(text)?;
        Ok(Self {
            figure: Arc::new(reading.figure),
            member: reading.member,
        })
    }

    pub(crate) fn graph(&self) -> &Graph {
        &self.figure.graph
    }

    pub(crate) fn board(&self) -> Option<&Board> {
        match &self.figure.layout {
            Layout::Board(board) => Some(board),
            _ => None,
        }
    }

    /// The number of its vertices.
    pub fn order(&self) -> usize {
        self.graph().order()
    }

    /// About how much memory it holds beside itself.
    pub fn bytes(&self) -> usize {
        self.graph().bytes()
    }

    /// The value of a name in a formula. A size that its family lacks is an empty cell.
    pub fn feature(&self, feature: GraphFeature) -> Value {
        let number = |count: usize| Value::Int(count as i128);
        let degrees = self.graph().neighbours.iter().map(Vec::len);
        match feature {
            GraphFeature::Vertices => number(self.order()),
            GraphFeature::Edges => number(degrees.sum::<usize>() / 2),
            GraphFeature::Degrees => Value::List(
                degrees
                    .sorted_by_key(|&degree| Reverse(degree))
                    .map(number)
                    .collect(),
            ),
            GraphFeature::Size(letter) => {
                let size = self.member.as_ref().and_then(|member| member.size(letter));
                size.map_or(Value::None, |size| Value::Int(size.into()))
            }
        }
    }

    /// The position after one of its moves. A board stays one unless it loses a lone edge.
    pub fn after(&self, played: &GraphMove) -> Self {
        let graph = self.graph().after(played);
        let keeps_its_vertices = played.removed.is_empty() && played.cut.is_empty();
        let layout = match self.board() {
            _ if keeps_its_vertices => self.figure.layout.clone(),
            Some(board) if played.cut.is_empty() => {
                Layout::Board(board.keeping(&self.graph().left_by(played)))
            }
            _ => Layout::Numbered,
        };
        Self {
            figure: Arc::new(Figure { graph, layout }),
            member: self.member.clone().filter(|_| keeps_its_vertices),
        }
    }

    /// One of its moves in words, as in `choose 3; remove 2, 3 and 4`.
    pub fn describe(&self, played: &GraphMove) -> String {
        let name = |&vertex: &usize| self.figure.vertex_name(vertex);
        let names = |vertices: &[usize]| vertices.iter().map(name).collect_vec();
        let edges = played
            .cut
            .iter()
            .map(|ends| format!("the edge {}", ends.iter().map(name).join("-")));
        let is_choice_plain = [&played.removed, &played.marked].contains(&&played.chosen)
            || played.chosen == played.cut.concat();
        let chosen: &[usize] = if is_choice_plain { &[] } else { &played.chosen };
        let clauses = [
            ("choose", names(chosen)),
            (
                "remove",
                names(&played.removed).into_iter().chain(edges).collect(),
            ),
            ("mark", names(&played.marked)),
        ];
        let clauses = clauses.iter().filter(|(_, items)| !items.is_empty());
        clauses
            .map(|(verb, items)| format!("{verb} {}", words::listed(items)))
            .join("; ")
    }

    /// The rows of its board, if it is one, with `X` on each cell that is filled in `after`.
    pub fn picture(&self, after: Option<&Self>) -> Option<Vec<String>> {
        let board = self.board().filter(|board| !board.free.is_empty())?;
        let later = after.unwrap_or(self);
        let later_board = later.board()?;
        let symbol = |vertex: usize| match later_board.free.binary_search(&board.free[vertex]) {
            _ if self.graph().is_marked(vertex) => 'm',
            Ok(same) if !later.graph().is_marked(same) => '.',
            _ => 'X',
        };
        Some(
            board
                .drawn(symbol)
                .iter()
                .map(|row| row.iter().join(" "))
                .collect(),
        )
    }
}

impl Display for GraphPosition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graph = self.graph();
        let mut marks = graph
            .marked
            .iter()
            .map(|&vertex| self.figure.vertex_name(vertex))
            .collect_vec();
        match (&self.member, self.board()) {
            (Some(member), _) => write!(out, "{member}")?,
            (None, Some(board)) => out.write_str(&notation::spell_board(board))?,
            (None, None) => {
                write!(out, "g6:{}", graph6::spell(graph))?;
                marks = graph.marked.iter().map(usize::to_string).collect();
            }
        }
        if !marks.is_empty() {
            write!(out, "{MARKED}{}", marks.join(" "))?;
        }
        Ok(())
    }
}

impl Debug for GraphPosition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, out)
    }
}
