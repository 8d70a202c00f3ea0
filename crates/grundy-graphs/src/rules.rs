//! The moves that a rule file allows, word for word.

use grundy_core::{Context, Holding, Result, reject, words};
use grundy_lang::rules::{Board, GraphMove, RuleFile};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::graph::Graph;
use crate::notation::graph6;
use crate::position::GraphPosition;

/// Fails unless the game is played on such positions.
pub fn admit(rules: &RuleFile, position: &GraphPosition) -> Result<()> {
    let is_plain_board = position.board().is_some() && position.graph().marked.is_empty();
    if matches!(rules.board, Board::Squares { .. }) && !is_plain_board {
        reject!(
            "this game is played on a board, such as grid:3x4, torus:3x4 or board:..#/..., and {} is none",
            words::shortened(&position.to_string())
        );
    }
    Ok(())
}

/// The moves from a position that has been [admitted](admit).
pub fn moves(
    rules: &RuleFile,
    position: &GraphPosition,
    context: &Context,
) -> Result<Vec<GraphMove>> {
    let (Board::Squares { tiles }, Some(board)) = (&rules.board, position.board()) else {
        return moves_on_graph(rules, position.graph(), context);
    };
    let mut moves = Moves::new(context);
    for placement in tiles.iter().flat_map(|tile| board.placements(tile)) {
        moves.add(placement)?;
    }
    Ok(moves.found.into_iter().collect())
}

pub(crate) fn moves_on_graph(
    rules: &RuleFile,
    graph: &Graph,
    context: &Context,
) -> Result<Vec<GraphMove>> {
    let mut moves = Moves::new(context);
    rules.for_each_move_on_graph(
        &graph.neighbours,
        &|vertex| graph.is_marked(vertex),
        &|| words::shortened(&format!("g6:{}", graph6::spell(graph))),
        context,
        &mut |found| moves.add(found),
    )?;
    Ok(moves.found.into_iter().collect())
}

/// Moves without repeats, in the order that they come.
struct Moves<'a> {
    found: IndexSet<GraphMove, FxBuildHasher>,
    held: Holding<'a>,
    /// The memory of those that are not yet held.
    unheld: usize,
    context: &'a Context,
}

impl<'a> Moves<'a> {
    fn new(context: &'a Context) -> Self {
        Self {
            found: IndexSet::default(),
            held: Holding::new(context),
            unheld: 0,
            context,
        }
    }

    fn add(&mut self, found: GraphMove) -> Result<()> {
        /// Threads contend for the count of what is held, so it is not told of less than this.
        const LEAST_HELD: usize = 1 << 16;
        /// A move is in a list that may be half empty, and has some allocations of its own.
        const BYTES_PER_MOVE: usize = 3 * size_of::<GraphMove>();

        let numbers =
            found.chosen.len() + found.removed.len() + found.marked.len() + 2 * found.cut.len();
        if self.found.insert(found) {
            self.unheld += BYTES_PER_MOVE + numbers * size_of::<usize>();
        }
        if self.unheld >= LEAST_HELD {
            let bytes = std::mem::take(&mut self.unheld);
            self.held
                .grow(bytes as u64, "listing the moves of one position")?;
        }
        self.context.spend(numbers as u64)
    }
}
