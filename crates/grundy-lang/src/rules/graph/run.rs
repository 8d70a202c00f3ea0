//! Running the moves of a game on one graph.

use grundy_core::{Context, Error, Result};
use itertools::Itertools;

use crate::builtins::{edge, gather_vertices, vertex};
use crate::column::Column;
use crate::rules::file::RuleFile;
use crate::rules::statement::{
    CHOSEN_SLOT, CHOSEN_UNMARKED_SLOT, CUT_SLOT, GRAPH_SLOTS, MARKED_SLOT, REMOVED_SLOT, SLOTS,
};
use crate::value::Value;

/// The graph is a table of one row. This column has each vertex's set of neighbours.
pub(super) const GRAPH: usize = 0;
pub(super) const VERTICES: usize = 1;
pub(super) const EDGES: usize = 2;
pub(super) const MARKED: usize = 3;
pub(super) const UNMARKED: usize = 4;

/// What one move does. Each list ascends, and has no repeats.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct GraphMove {
    /// The vertices that it chooses, alone or as the ends of edges or the items of sets.
    pub chosen: Vec<usize>,
    /// Those that it chooses from `unmarked`.
    pub chosen_unmarked: Vec<usize>,
    /// The vertices that it removes.
    pub removed: Vec<usize>,
    /// The edges that it removes without their ends.
    pub cut: Vec<[usize; 2]>,
    /// The vertices that it marks, which had no mark.
    pub marked: Vec<usize>,
}

impl GraphMove {
    /// The vertices that it removes or marks.
    pub fn taken(&self) -> impl Iterator<Item = usize> + Clone {
        self.removed.iter().chain(&self.marked).copied()
    }
}

/// The vertices in each list of a move that has ended, by slot.
pub(in crate::rules) fn gathered(slots: &[Value]) -> Vec<Vec<u64>> {
    let of_slot = |slot| {
        let mut vertices = Vec::new();
        gather_vertices(slot, &mut vertices);
        vertices.into_iter().map(|one| one as u64).collect()
    };
    slots[..GRAPH_SLOTS].iter().map(of_slot).collect()
}

fn set(items: impl Iterator<Item = Value>) -> Value {
    Value::Set(items.collect())
}

impl RuleFile {
    /// Visits every move that changes a graph. Several may do the same.
    ///
    /// `neighbours` has those of each vertex in ascending order. `name` gives the graph's for errors.
    pub fn for_each_move_on_graph(
        &self,
        neighbours: &[Vec<usize>],
        is_marked: &dyn Fn(usize) -> bool,
        name: &dyn Fn() -> String,
        context: &Context,
        visit: &mut dyn FnMut(GraphMove) -> Result<()>,
    ) -> Result<()> {
        let mut slots = vec![Value::List([].into()); GRAPH_SLOTS];
        slots.resize(SLOTS, Value::None);
        let columns = columns(neighbours, is_marked);
        let mut visit_lists = |lists: &mut [Vec<u64>], _: &dyn Fn() -> String| {
            let listed = |slot: usize| lists[slot].iter().map(|&one| one as usize);
            let vertices = |slot| listed(slot).sorted().dedup();
            let pairs = listed(CUT_SLOT).tuples().map(|(one, other)| [one, other]);
            let is_edge = |[one, other]: &[usize; 2]| neighbours[*one].binary_search(other).is_ok();
            let found = GraphMove {
                chosen: vertices(CHOSEN_SLOT).collect(),
                chosen_unmarked: vertices(CHOSEN_UNMARKED_SLOT).collect(),
                removed: vertices(REMOVED_SLOT).collect(),
                cut: pairs.filter(is_edge).sorted().dedup().collect(),
                marked: vertices(MARKED_SLOT)
                    .filter(|&one| !is_marked(one))
                    .collect(),
            };
            if found.removed.is_empty() && found.cut.is_empty() && found.marked.is_empty() {
                return Ok(());
            }
            visit(found)
        };
        let place = |error: Error| error.at(format!("at the position {}", name()));
        self.run_moves(&slots, &columns, context, &mut visit_lists, &place)
    }
}

fn columns(neighbours: &[Vec<usize>], is_marked: &dyn Fn(usize) -> bool) -> [Column; 5] {
    let all = || 0..neighbours.len();
    let around = |one: usize| neighbours[one].iter().copied();
    let edges_from = |one: usize| {
        let later = around(one).filter(move |&other| other > one);
        later.map(move |other| edge(vertex(one), vertex(other)))
    };
    [
        Value::List(all().map(|one| set(around(one).map(vertex))).collect()),
        set(all().map(vertex)),
        set(all().flat_map(edges_from)),
        set(all().filter(|&one| is_marked(one)).map(vertex)),
        set(all().filter(|&one| !is_marked(one)).map(vertex)),
    ]
    .map(|cell| Column::Values(vec![cell]))
}
