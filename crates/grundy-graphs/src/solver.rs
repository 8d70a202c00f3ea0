//! The choice of an arena for each position.

use std::sync::Arc;

use grundy_core::{Context, Error, Outcome, Play, Result, words};
use grundy_lang::rules::{Board, Dependence, GraphMove, Reach, RuleFile};
use itertools::Itertools;

use crate::arenas::{Dominoes, Interpreted, Kayles, Misere, Packing, Placement, Start, Variant};
use crate::graph::Graph;
use crate::position::GraphPosition;
use crate::rules::moves;
use crate::search::{Options, Portion, Shared, Task};

/// The search holds values in 16 bits, and no value exceeds the length of a play.
const LONGEST_PLAY: usize = 30_000;

/// Solves positions of one game, with one memo for all. Threads may share it.
pub struct Solver {
    rules: Arc<RuleFile>,
    play: Play,
    shared: Shared,
    context: Context,
}

/// A task, and the positions that it is about.
#[derive(Clone, Copy)]
struct Request<'a> {
    task: Task,
    position: &'a GraphPosition,
    /// The task is about the position after each of these.
    after: &'a [GraphMove],
}

/// Calls a method with the least number of words that holds so many bits.
macro_rules! with_words {
    ($bits:expr, $solver:ident.$method:ident($($argument:expr),*)) => {
        match $bits {
            0..=64 => $solver.$method::<1>($($argument),*),
            65..=128 => $solver.$method::<2>($($argument),*),
            129..=256 => $solver.$method::<4>($($argument),*),
            _ => $solver.$method::<16>($($argument),*),
        }
    };
}

/// The arena that the moves of a position allow.
enum Kind<'a> {
    Dominoes(&'a crate::board::Board),
    Kayles(Graph, Variant),
    Packing(Vec<Placement<&'a [usize]>>),
}

impl Solver {
    /// The rules must be those of a game on graphs or boards.
    pub fn new(rules: Arc<RuleFile>, play: Play, context: &Context) -> Self {
        Self {
            rules,
            play,
            shared: Shared::new(context),
            context: context.clone(),
        }
    }

    /// The Grundy value.
    pub fn value(&self, position: &GraphPosition) -> Result<u64> {
        let value = self.solve(Request {
            task: Task::Value,
            position,
            after: &[GraphMove::default()],
        })?;
        Ok(value.expect("the value was asked for") as u64)
    }

    /// Who wins, which is often far quicker to find.
    pub fn outcome(&self, position: &GraphPosition) -> Result<Outcome> {
        let losing = self.solve(Request {
            task: Task::FindLosing,
            position,
            after: &[GraphMove::default()],
        })?;
        Ok(losing.map_or(Outcome::N, |_| Outcome::P))
    }

    /// A move to a losing position, if there is one.
    pub fn winning_move(&self, position: &GraphPosition) -> Result<Option<GraphMove>> {
        let mut moves = moves(&self.rules, position, &self.context)?;
        let losing = self.solve(Request {
            task: Task::FindLosing,
            position,
            after: &moves,
        })?;
        Ok(losing.map(|place| moves.swap_remove(place)))
    }

    /// How the game is searched, in sentences.
    pub fn explanation(&self) -> Vec<&'static str> {
        let moves = match self.dependence() {
            Dependence::General => {
                "The moves depend on more than which vertices are left or marked, so they are interpreted in each position."
            }
            _ => {
                "The moves are listed once for each graph, and positions are sets of its vertices."
            }
        };
        let sums = match (self.play, self.reach()) {
            (Play::Misere, _) => {
                "In misère play the components of a position are searched together."
            }
            (_, Reach::Graph) if self.dependence() == Dependence::General => {
                "A move looks at the whole graph, so its components are searched together."
            }
            _ => "Components are solved apart, and isomorphic ones once.",
        };
        vec![moves, sums]
    }

    fn dependence(&self) -> Dependence {
        match self.rules.board {
            Board::Graph(traits) => traits.dependence(),
            _ => Dependence::Removing,
        }
    }

    fn reach(&self) -> Reach {
        match self.rules.board {
            Board::Graph(traits) => traits.reach,
            _ => Reach::Component,
        }
    }

    fn solve(&self, request: Request) -> Result<Option<usize>> {
        let position = request.position;
        if self.dependence() == Dependence::General {
            return self.interpret(request);
        }
        let moves = moves(&self.rules, position, &self.context)?;
        let placements = moves.iter().map(|found| match self.dependence() {
            Dependence::Marking => Placement {
                needs: &found.chosen_unmarked[..],
                takes: &found.marked,
            },
            _ => Placement {
                needs: &found.chosen[..],
                takes: &found.removed,
            },
        });
        let kind = Kind::of(placements.sorted().dedup().collect(), position);
        let bits = match &kind {
            Kind::Dominoes(board) => Dominoes::bits_for(board).expect("the board suits"),
            Kind::Packing(placements) if placements.len() > Packing::MOST_PLACEMENTS => {
                let [found, most] =
                    [placements.len(), Packing::MOST_PLACEMENTS].map(words::grouped);
                return Err(Error::limit(format!(
                    "this position has {found} moves, and the limit is {most}"
                )));
            }
            _ => position.order(),
        };
        with_words!(bits, self.solve_on_sets(&kind, request))
    }

    fn solve_on_sets<const WORDS: usize>(
        &self,
        kind: &Kind,
        request: Request,
    ) -> Result<Option<usize>> {
        let order = request.position.order();
        let arena: &dyn Start<_> = match kind {
            Kind::Dominoes(board) => {
                &Dominoes::<WORDS>::new(board, self.context.instruction_set.level())
            }
            Kind::Kayles(graph, variant) => &Kayles::new(graph, *variant),
            Kind::Packing(placements) => &Packing::new(placements, order, &self.context),
        };
        self.in_its_play(arena, request, order)
    }

    fn interpret(&self, request: Request) -> Result<Option<usize>> {
        let graph = request.position.graph();
        let longest_play = Interpreted::longest_play(graph);
        if longest_play > LONGEST_PLAY {
            let [found, most] = [longest_play, LONGEST_PLAY].map(words::grouped);
            return Err(Error::limit(format!(
                "a play on this graph may have {found} moves, and the limit is {most}"
            )));
        }
        let arena = Interpreted::new(&self.rules, self.reach(), graph, &self.context);
        self.in_its_play(&arena, request, longest_play)
    }

    fn in_its_play<Part: Portion>(
        &self,
        normal: &dyn Start<Part>,
        request: Request,
        longest_play: usize,
    ) -> Result<Option<usize>> {
        let misere = Misere {
            normal,
            most_parts: request.position.order(),
            context: &self.context,
        };
        match self.play {
            Play::Normal => self.search(normal, request, longest_play),
            Play::Misere => self.search(&misere, request, longest_play),
        }
    }

    fn search<Part: Portion>(
        &self,
        arena: &dyn Start<Part>,
        request: Request,
        longest_play: usize,
    ) -> Result<Option<usize>> {
        let mut options = Options::default();
        for played in request.after {
            self.context.poll()?;
            arena.add_after(played, &mut options);
            options.check_memory(arena.part_bytes(), &self.context)?;
        }
        self.shared
            .search(arena, &options, request.task, longest_play)
    }
}

impl<'a> Kind<'a> {
    /// It goes by what the moves do, so a game gets the same arena however its rules are written.
    fn of(placements: Vec<Placement<&'a [usize]>>, position: &'a GraphPosition) -> Self {
        let order = position.order();
        let as_edge = |placement: &Placement<&[usize]>| {
            <[usize; 2]>::try_from(placement.takes)
                .ok()
                .filter(|ends| ends == placement.needs)
        };
        if let Some(edges) = placements.iter().map(as_edge).collect::<Option<Vec<_>>>() {
            let graph = Graph::new(order, edges);
            return match position.board() {
                Some(board)
                    if Dominoes::bits_for(board).is_some()
                        && graph.neighbours == position.graph().neighbours =>
                {
                    Self::Dominoes(board)
                }
                _ => Self::Kayles(graph, Variant::Arc),
            };
        }
        let takes = |one: usize, other: usize| placements[one].takes.binary_search(&other).is_ok();
        let is_node_kayles = placements
            .iter()
            .map(|placement| placement.needs)
            .eq((0..order).collect_vec().chunks(1))
            && (0..order).all(|one| {
                takes(one, one) && placements[one].takes.iter().all(|&other| takes(other, one))
            });
        if is_node_kayles {
            let edges = (0..order)
                .flat_map(|one| placements[one].takes.iter().map(move |&other| [one, other]));
            return Self::Kayles(Graph::new(order, edges), Variant::Node);
        }
        Self::Packing(placements)
    }
}
