//! Simple graphs, some of whose vertices may be marked.

use grundy_core::{Error, Result, words};
use grundy_lang::rules::GraphMove;
use itertools::Itertools;

/// The search holds a set of vertices in at most 16 words.
pub(crate) const MOST_VERTICES: usize = 1024;

/// Its vertices are numbered from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Graph {
    /// Those of each vertex, ascending.
    pub neighbours: Vec<Vec<usize>>,
    /// The marked vertices, ascending.
    pub marked: Vec<usize>,
}

/// The number of vertices, unless they are too many.
pub(crate) fn admit_order(vertices: u128) -> Result<usize> {
    if vertices <= MOST_VERTICES as u128 {
        return Ok(vertices as usize);
    }
    let [vertices, most] = [vertices, MOST_VERTICES as u128].map(words::grouped);
    Err(Error::limit(format!(
        "this has {vertices} vertices or cells, and the limit is {most}"
    )))
}

impl Graph {
    /// Loops and repeats among the `edges` are dropped.
    pub fn new(order: usize, edges: impl IntoIterator<Item = [usize; 2]>) -> Self {
        let mut neighbours = vec![Vec::new(); order];
        for [one, other] in edges.into_iter().filter(|[one, other]| one != other) {
            neighbours[one].push(other);
            neighbours[other].push(one);
        }
        for around in &mut neighbours {
            around.sort_unstable();
            around.dedup();
        }
        Self {
            neighbours,
            marked: Vec::new(),
        }
    }

    /// The number of its vertices.
    pub fn order(&self) -> usize {
        self.neighbours.len()
    }

    /// Each edge, with its lesser end first, in ascending order.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        self.neighbours
            .iter()
            .enumerate()
            .flat_map(|(one, around)| {
                let later = around.iter().filter(move |&&other| other > one);
                later.map(move |&other| [one, other])
            })
    }

    pub fn has_edge(&self, one: usize, other: usize) -> bool {
        self.neighbours[one].binary_search(&other).is_ok()
    }

    pub fn is_marked(&self, vertex: usize) -> bool {
        self.marked.binary_search(&vertex).is_ok()
    }

    /// The graph on these `vertices`, which ascend and are numbered anew.
    pub fn induced(&self, vertices: &[usize]) -> Self {
        let renumbered = |old: &[usize]| {
            let kept = old
                .iter()
                .filter_map(|one| vertices.binary_search(one).ok());
            kept.collect_vec()
        };
        Self {
            neighbours: vertices
                .iter()
                .map(|&one| renumbered(&self.neighbours[one]))
                .collect(),
            marked: renumbered(&self.marked),
        }
    }

    /// The vertices that a move leaves.
    pub fn left_by(&self, played: &GraphMove) -> Vec<usize> {
        let is_left = |vertex: &usize| played.removed.binary_search(vertex).is_err();
        (0..self.order()).filter(is_left).collect()
    }

    pub fn after(&self, played: &GraphMove) -> Self {
        let left = self.left_by(played);
        if played.cut.is_empty() && played.marked.is_empty() {
            return self.induced(&left);
        }
        let mut changed = self.clone();
        for &[one, other] in &played.cut {
            changed.neighbours[one].retain(|&end| end != other);
            changed.neighbours[other].retain(|&end| end != one);
        }
        changed.marked.extend(&played.marked);
        changed.marked.sort_unstable();
        changed.induced(&left)
    }

    /// The vertices of each component, ascending.
    pub fn components(&self) -> Vec<Vec<usize>> {
        let mut is_reached = vec![false; self.order()];
        let mut components = Vec::new();
        for first in 0..self.order() {
            let mut component = Vec::new();
            let mut waiting = vec![first];
            while let Some(vertex) = waiting.pop() {
                if !std::mem::replace(&mut is_reached[vertex], true) {
                    component.push(vertex);
                    waiting.extend(&self.neighbours[vertex]);
                }
            }
            if !component.is_empty() {
                component.sort_unstable();
                components.push(component);
            }
        }
        components
    }

    /// About how much memory it holds beside itself.
    pub fn bytes(&self) -> usize {
        /// A list, and what the allocator keeps for it.
        const LIST_BYTES: usize = 48;
        let lists = self.neighbours.iter().chain([&self.marked]);
        lists
            .map(|list| LIST_BYTES + size_of_val(list.as_slice()))
            .sum()
    }
}
