//! Boards of square cells, which may have holes.

use grundy_lang::rules::{GraphMove, Tile};
use itertools::Itertools;

use crate::graph::Graph;

/// What lies past the rim of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Surface {
    /// Nothing.
    Plane,
    /// The opposite rim.
    Torus,
}

/// Its free cells, row by row, are the vertices of its graph.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub rows: usize,
    pub columns: usize,
    pub surface: Surface,
    /// The row and the column of each free cell, ascending.
    pub free: Vec<[usize; 2]>,
}

impl Board {
    pub fn without_holes(rows: usize, columns: usize, surface: Surface) -> Self {
        let cells = (0..rows * columns).map(|cell| [cell / columns, cell % columns]);
        Self {
            rows,
            columns,
            surface,
            free: cells.collect(),
        }
    }

    /// The vertex that lies so many rows and columns from another, if that cell is free.
    fn step(&self, from: usize, offset: [i64; 2]) -> Option<usize> {
        let along = |axis: usize, length: usize| {
            let place = self.free[from][axis] as i64 + offset[axis];
            match self.surface {
                Surface::Plane => usize::try_from(place).ok(),
                Surface::Torus => Some(place.rem_euclid(length as i64) as usize),
            }
        };
        let cell = [along(0, self.rows)?, along(1, self.columns)?];
        self.free.binary_search(&cell).ok()
    }

    /// Cells that share a side are neighbours.
    pub fn graph(&self) -> Graph {
        let steps = (0..self.free.len()).cartesian_product([[0, 1], [1, 0]]);
        let edges = steps.filter_map(|(from, offset)| Some([from, self.step(from, offset)?]));
        Graph::new(self.free.len(), edges)
    }

    /// Each way to place `tile`. The cells that it covers count as chosen.
    pub fn placements(&self, tile: &Tile) -> impl Iterator<Item = GraphMove> {
        (0..self.free.len()).filter_map(|first| {
            let cell = |&offset: &[i64; 2]| self.step(first, offset);
            let mut chosen: Vec<usize> = tile.covers.iter().map(cell).collect::<Option<_>>()?;
            chosen.sort_unstable();
            // On a small torus a tile can meet itself.
            chosen.iter().all_unique().then_some(())?;
            let blocked = tile.blocks.iter().filter_map(cell);
            let removed = blocked
                .chain(chosen.iter().copied())
                .sorted()
                .dedup()
                .collect();
            Some(GraphMove {
                chosen,
                removed,
                ..GraphMove::default()
            })
        })
    }

    /// The board on which only these vertices are free.
    pub fn keeping(&self, vertices: &[usize]) -> Self {
        Self {
            free: vertices.iter().map(|&vertex| self.free[vertex]).collect(),
            ..*self
        }
    }

    /// Its rows, with `symbol` of each vertex, and `#` for each hole.
    pub fn drawn(&self, symbol: impl Fn(usize) -> char) -> Vec<Vec<char>> {
        let mut rows = vec![vec!['#'; self.columns]; self.rows];
        for (vertex, &[row, column]) in self.free.iter().enumerate() {
            rows[row][column] = symbol(vertex);
        }
        rows
    }
}
