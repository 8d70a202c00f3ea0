//! Node Kayles and Arc Kayles on any graph.

use grundy_core::Result;
use grundy_lang::rules::GraphMove;

use super::cells::Cells;
use super::start::{COST_PER_VERTEX, GAIN_PER_RIM_VERTEX, Start, Tag};
use crate::graph::Graph;
use crate::search::{Arena, Candidates, Options, Piece, Sketch};

/// What a move costs for each edge that its vertex is from the others, on average.
///
/// Moves in the middle come first, since they soon cut a graph in two.
const COST_PER_DISTANCE: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variant {
    /// A move removes a vertex and its neighbours.
    Node,
    /// A move removes the ends of an edge.
    Arc,
}

/// A part is a connected set of vertices.
pub(crate) struct Kayles<const WORDS: usize> {
    variant: Variant,
    neighbours: Vec<Cells<WORDS>>,
    /// What a move at each vertex costs for its place in the graph.
    remoteness: Vec<i32>,
}

impl<const WORDS: usize> Kayles<WORDS> {
    pub fn new(graph: &Graph, variant: Variant) -> Self {
        let sets = graph
            .neighbours
            .iter()
            .map(|around| around.iter().copied().collect());
        let mut arena = Self {
            variant,
            neighbours: sets.collect(),
            remoteness: Vec::new(),
        };
        arena.remoteness = (0..graph.order())
            .map(|vertex| arena.remoteness_of(vertex))
            .collect();
        arena
    }

    fn remoteness_of(&self, vertex: usize) -> i32 {
        let mut reached = Cells::only(vertex);
        let mut ring = reached;
        let mut total = 0;
        for distance in 1.. {
            ring = self.around(ring) - reached;
            if ring.is_empty() {
                break;
            }
            reached |= ring;
            total += distance * ring.len();
        }
        (COST_PER_DISTANCE * total / reached.len()) as i32
    }

    #[inline]
    fn around(&self, vertices: Cells<WORDS>) -> Cells<WORDS> {
        let sets = vertices.iter().map(|vertex| self.neighbours[vertex]);
        sets.fold(Cells::NONE, |all, set| all | set)
    }

    /// Adds the components of `rest` as one option. Each has a vertex of `rim`.
    #[inline]
    fn add_option(
        &self,
        mut rest: Cells<WORDS>,
        rim: Cells<WORDS>,
        cost: i32,
        out: &mut Options<Cells<WORDS>>,
    ) {
        while let Some(first) = (rim & rest).first() {
            let mut component = Cells::only(first);
            let mut ring = component;
            while !ring.is_empty() {
                if (rim & rest).is_within(component) {
                    component = rest;
                    break;
                }
                ring = (self.around(ring) & rest) - component;
                component |= ring;
            }
            rest = rest - component;
            match (self.variant, component.len()) {
                (Variant::Arc, 1) => {}
                (Variant::Node, 1 | 2) | (Variant::Arc, 2 | 3) => out.add_single(),
                (_, size) => out.add(Piece::new(component, size)),
            }
        }
        let of_largest = out.largest().map_or(0, |largest| {
            COST_PER_VERTEX * largest.size as i32
                - GAIN_PER_RIM_VERTEX * (largest.part & rim).len() as i32
        });
        out.end(cost + of_largest);
    }

    /// The same game on fewer vertices. Of two leaves on one stem, only one can ever be taken in Arc
    /// Kayles. Of two neighbours that have the same others, either goes with the other in Node Kayles.
    fn without_twins(&self, part: Cells<WORDS>) -> Cells<WORDS> {
        let mut kept = Cells::NONE;
        let mut stems = Cells::NONE;
        for vertex in part.iter() {
            let around = self.neighbours[vertex] & part;
            let is_twin = match self.variant {
                Variant::Arc if around.is_single() => {
                    let has_leaf = stems.meets(around);
                    stems |= around;
                    has_leaf
                }
                Variant::Arc => false,
                Variant::Node => (around & kept).iter().any(|other| {
                    (self.neighbours[other] & part) - Cells::only(vertex)
                        == around - Cells::only(other)
                }),
            };
            if !is_twin {
                kept |= Cells::only(vertex);
            }
        }
        kept
    }

    /// Whether the second player can answer each move with its image, when the numbers are reversed.
    fn is_mirrored(&self, part: Cells<WORDS>) -> bool {
        let ends = part.first().unwrap_or(0) + part.last().unwrap_or(0);
        let image = |vertex: usize| ends - vertex;
        let is_apart =
            |vertex| image(vertex) != vertex && !self.neighbours[vertex].has(image(vertex));
        let keeps_edges = |vertex: usize| {
            let around = self.neighbours[vertex] & part;
            around
                .iter()
                .all(|other| self.neighbours[image(vertex)].has(image(other)))
        };
        part.iter()
            .all(|vertex| part.has(image(vertex)) && is_apart(vertex))
            && part.iter().all(keeps_edges)
    }
}

impl<const WORDS: usize> Arena<Cells<WORDS>> for Kayles<WORDS> {
    fn options(&self, &part: &Cells<WORDS>, out: &mut Options<Cells<WORDS>>) -> Result<()> {
        let part = self.without_twins(part);
        let mut take = |taken: Cells<WORDS>, cost| {
            self.add_option(part - taken, self.around(taken), cost, out)
        };
        let mut later = part;
        while let Some(vertex) = later.pop() {
            let own = Cells::only(vertex);
            match self.variant {
                Variant::Node => take(
                    own | self.neighbours[vertex] & part,
                    self.remoteness[vertex],
                ),
                Variant::Arc => {
                    for other in (self.neighbours[vertex] & later).iter() {
                        take(
                            own | Cells::only(other),
                            self.remoteness[vertex] + self.remoteness[other],
                        );
                    }
                }
            }
        }
        Ok(())
    }

    fn spell(&self, &part: &Cells<WORDS>, sketch: &mut Sketch, out: &mut Vec<u8>) {
        let part = self.without_twins(part);
        let mut places = [[0u16; 64]; WORDS];
        let places = places.as_flattened_mut();
        sketch.begin(part.len());
        let mut earlier = Cells::NONE;
        for (place, vertex) in part.iter().enumerate() {
            places[vertex] = place as u16;
            for other in (self.neighbours[vertex] & earlier).iter() {
                sketch.join(places[other].into(), place);
            }
            earlier |= Cells::only(vertex);
        }
        out.push(match self.variant {
            Variant::Node => Tag::NodeKayles,
            Variant::Arc => Tag::ArcKayles,
        } as u8);
        sketch.spell(out);
    }

    fn at_a_glance(&self, &part: &Cells<WORDS>) -> Candidates {
        // No value is greater than the length of the longest play.
        Candidates::ANY.up_to(match self.variant {
            _ if self.is_mirrored(part) => 0,
            Variant::Node => part.len() as u16,
            Variant::Arc => part.len() as u16 / 2,
        })
    }
}

impl<const WORDS: usize> Start<Cells<WORDS>> for Kayles<WORDS> {
    fn add_after(&self, played: &GraphMove, out: &mut Options<Cells<WORDS>>) {
        let all: Cells<WORDS> = (0..self.neighbours.len()).collect();
        let rest = all - played.taken().collect();
        let cost = played
            .chosen
            .iter()
            .map(|&vertex| self.remoteness[vertex])
            .sum();
        self.add_option(rest, rest, cost, out);
    }
}
