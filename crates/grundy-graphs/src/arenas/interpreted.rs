//! Any game on graphs. Its rules are interpreted anew in each position.

use std::sync::Arc;

use grundy_core::{Context, Result};
use grundy_lang::rules::{GraphMove, Reach, RuleFile};
use itertools::Itertools;

use super::start::{COST_PER_VERTEX, Start, Tag};
use crate::graph::Graph;
use crate::rules::moves_on_graph;
use crate::search::{Arena, Options, Piece, Sketch, spell_sum};

/// A part is a component, or the whole graph if the moves can see all of it.
pub(crate) struct Interpreted<'a> {
    rules: &'a RuleFile,
    reach: Reach,
    start: &'a Graph,
    start_bytes: usize,
    context: &'a Context,
}

impl<'a> Interpreted<'a> {
    pub fn new(rules: &'a RuleFile, reach: Reach, start: &'a Graph, context: &'a Context) -> Self {
        Self {
            rules,
            reach,
            start,
            start_bytes: start.bytes(),
            context,
        }
    }

    /// Each move takes a vertex or an edge away, or marks a vertex.
    pub fn longest_play(graph: &Graph) -> usize {
        2 * graph.order() + graph.edges().count() - graph.marked.len()
    }

    fn add_option(&self, graph: Graph, out: &mut Options<Arc<Graph>>) {
        let components = match self.reach {
            Reach::Component => graph.components(),
            Reach::Graph => Vec::new(),
        };
        let parts = match components.len() {
            0 | 1 => vec![graph],
            _ => components
                .iter()
                .map(|vertices| graph.induced(vertices))
                .collect(),
        };
        for part in parts {
            let size = Self::longest_play(&part);
            out.add(Piece::new(Arc::new(part), size));
        }
        let cost = out.largest().map_or(0, |largest| largest.size as i32);
        out.end(cost * COST_PER_VERTEX);
    }
}

impl Arena<Arc<Graph>> for Interpreted<'_> {
    fn options(&self, part: &Arc<Graph>, out: &mut Options<Arc<Graph>>) -> Result<()> {
        let moves = moves_on_graph(self.rules, part, self.context)?;
        let distinct = moves
            .iter()
            .unique_by(|played| (&played.removed, &played.cut, &played.marked));
        for played in distinct {
            self.context.spend(part.order() as u64)?;
            self.add_option(part.after(played), out);
            out.check_memory(self.start_bytes, self.context)?;
        }
        Ok(())
    }

    fn spell(&self, part: &Arc<Graph>, sketch: &mut Sketch, out: &mut Vec<u8>) {
        out.push(Tag::Interpreted as u8);
        spell_sum(&part.components(), out, |vertices, key| {
            sketch.begin(0);
            for (place, &vertex) in vertices.iter().enumerate() {
                sketch.add_vertex(part.is_marked(vertex).into());
                for other in part.neighbours[vertex]
                    .iter()
                    .take_while(|&&other| other < vertex)
                {
                    sketch.join(vertices.partition_point(|earlier| earlier < other), place);
                }
            }
            sketch.spell(key);
        });
    }

    fn part_bytes(&self) -> usize {
        self.start_bytes
    }
}

impl Start<Arc<Graph>> for Interpreted<'_> {
    fn add_after(&self, played: &GraphMove, out: &mut Options<Arc<Graph>>) {
        self.add_option(self.start.after(played), out);
    }
}
