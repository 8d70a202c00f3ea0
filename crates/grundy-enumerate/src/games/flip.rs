//! Flip: the runs of `+` are heaps.

use std::sync::Arc;

use grundy_core::counting::strings_by_value;
use grundy_core::flip::{self, StringValues};
use grundy_core::heap::{Code, HeapRule};
use grundy_core::search::{Rules, Search};
use grundy_core::{Context, Method, Result};
use grundy_lang::{Alphabet, Column};
use num_traits::ToPrimitive;

use super::heap::SharedHeaps;
use super::plain::first_winning;
use super::{Family, Game, Move, Shape, Solver, Tabulator, Tally};
use crate::{Position, Space};

#[derive(Clone)]
pub(super) struct Flip {
    width: usize,
    runs: HeapRule,
}

impl Flip {
    pub(super) fn new(width: u64) -> Result<Self> {
        Ok(Self {
            runs: HeapRule::Code(Code::flip(width)?),
            width: width as usize,
        })
    }

    fn flipped(&self, text: &str, start: usize) -> Move {
        let mut after = text.to_owned();
        after.replace_range(start..start + self.width, &"-".repeat(self.width));
        let words = match self.width {
            1 => format!("flip character {}", start + 1),
            2 => format!("flip characters {} and {}", start + 1, start + 2),
            width => format!("flip characters {} to {}", start + 1, start + width),
        };
        Move {
            to: Position::Text(after),
            words,
        }
    }
}

impl Family for Flip {
    fn name(&self) -> String {
        if self.width == 2 {
            "flip".to_owned()
        } else {
            format!("flip:{}", self.width)
        }
    }

    fn shape(&self) -> Shape {
        Shape::Strings(Alphabet::new("+-"))
    }

    fn moves(
        &self,
        position: &Position,
        _: &Context,
        visit: &mut dyn FnMut(Position, Move) -> Result<()>,
    ) -> Result<()> {
        let text = position.text();
        let mut moves = flip::Flip { width: self.width }
            .starts(text.as_bytes())
            .map(|start| self.flipped(text, start));
        moves.try_for_each(|step| visit(step.to.clone(), step))
    }

    fn rules(&self) -> Arc<dyn Rules> {
        Arc::new(flip::Flip { width: self.width })
    }

    fn states(&self, position: &Position) -> Vec<Vec<u64>> {
        vec![position.text().bytes().map(u64::from).collect()]
    }

    fn searched_states(&self, space: &Space) -> f64 {
        space.count().to_f64().unwrap_or(f64::MAX)
    }

    fn methods(&self) -> &'static [Method] {
        &[Method::Portable]
    }

    fn solver(&self, misere: bool, context: &Context) -> Option<Arc<dyn Solver>> {
        match misere {
            _ if context.method == Method::Plain => None,
            true => Some(Arc::new(MisereRuns {
                game: self.clone(),
                search: Search::new(
                    Arc::new(self.runs.clone()),
                    grundy_core::Play::Misere,
                    context,
                ),
                whole: Game::of(self.clone(), true),
                context: context.clone(),
            })),
            false => Some(Arc::new(Runs {
                game: self.clone(),
                heaps: SharedHeaps::new(&self.runs, context),
            })),
        }
    }

    fn tabulator(
        &self,
        _space: &Space,
        _outcomes: bool,
        misere: bool,
        context: &Context,
    ) -> Result<Option<Tabulator>> {
        if misere || context.method == Method::Plain {
            return Ok(None);
        }
        let runs = SharedHeaps::new(&self.runs, context).with(&[64], |heaps| {
            (0..=64).map(|run| heaps.value(run)).collect()
        })?;
        let strings = StringValues::new(runs);
        Ok(Some(Box::new(move |block| match &block.columns[0] {
            Column::Strings { length, codes, .. } => Ok(strings.values(*length, codes)),
            _ => unreachable!("a space of strings has a column of strings"),
        })))
    }

    fn tallies(
        &self,
        space: &Space,
        _outcomes: bool,
        context: &Context,
    ) -> Option<Result<Vec<Tally>>> {
        let Space::Strings { lengths, .. } = space else {
            return None;
        };
        let (first, last) = (*lengths.start() as usize, *lengths.end() as usize);
        let counts = SharedHeaps::new(&self.runs, context).with(&[last as u64], |heaps| {
            strings_by_value(heaps, first..=last, context)
        });
        Some(counts.flatten().map(|all| {
            all.into_iter()
                .map(|counts| (0..).zip(counts).collect())
                .collect()
        }))
    }

    fn heap_rule(&self) -> Option<HeapRule> {
        Some(self.runs.clone())
    }
}

struct Runs {
    game: Flip,
    heaps: SharedHeaps,
}

impl Solver for Runs {
    fn value(&self, position: &Position) -> Result<u64> {
        self.heaps.value(&Position::Piles(flip::unpaired_runs(
            position.text().as_bytes(),
        )))
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Move>> {
        let text = position.text();
        let runs = flip::unpaired_runs(text.as_bytes());
        let Some((_, step)) = self.heaps.winning_step(&runs)? else {
            return Ok(None);
        };
        let before = if step.left.len() == 2 {
            step.left[0] as usize
        } else {
            0
        };
        let run = flip::runs(text.as_bytes()).find(|run| run.len() as u64 == step.heap);
        Ok(run.map(|run| self.game.flipped(text, run.start + before)))
    }
}

/// In misère play the runs' values do not xor, but their order still does not matter.
struct MisereRuns {
    game: Flip,
    search: Search,
    /// The same game in misère play.
    whole: Game,
    context: Context,
}

impl Solver for MisereRuns {
    fn value(&self, position: &Position) -> Result<u64> {
        let runs =
            flip::runs(position.text().as_bytes()).filter(|run| run.len() >= self.game.width);
        let heaps: Vec<_> = runs.map(|run| vec![run.len() as u64]).collect();
        self.whole.watch_search(position, &self.context, |lookout| {
            self.search.value(&heaps, lookout)
        })
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Move>> {
        let text = position.text();
        first_winning(
            self,
            flip::Flip {
                width: self.game.width,
            }
            .starts(text.as_bytes())
            .map(|start| self.game.flipped(text, start)),
        )
    }
}
