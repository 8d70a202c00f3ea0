//! One-heap games: octal and hexadecimal codes, subtraction games, Grundy's and Lasker's.

use std::sync::Arc;

use grundy_core::heap::{HeapMove, HeapRule, Heaps};
use grundy_core::{Context, Goal, Method, Outcome, Play, Result};
use itertools::Itertools;

use super::shared_heaps::SharedHeaps;
use crate::heap_sums;
use crate::kinds::{Grid, PileShape};
use crate::plain::Searcher;
use crate::position::{Move, Position};
use crate::quotient::{MisereSums, suggesting_outcomes};
use crate::ruleset::{
    FastPaths, Origin, Performance, Profile, Ruleset, Searchable, Setup, VisitMove,
};
use crate::solver::{Counter, Solver, Tabulator, Tally, Valuer};
use crate::space::Space;

/// A position is a sum of heaps, and a move changes one of them.
pub(crate) struct HeapGame(pub HeapRule);

/// The move `step`, made in the heap at `place`.
fn move_in(heaps: &[u64], place: usize, step: &HeapMove) -> Move {
    let left: &[u64] = if step.left.is_empty() {
        &[0]
    } else {
        &step.left
    };
    Move {
        to: Position::Piles([&heaps[..place], left, &heaps[place + 1..]].concat()),
        description: step.describe(),
    }
}

fn nonempty(position: &Position) -> impl Iterator<Item = u64> {
    position.cells().iter().copied().filter(|&heap| heap > 0)
}

impl Ruleset for HeapGame {
    fn profile(&self) -> Profile {
        let catalogue_name = matches!(self.0, HeapRule::Lasker).then_some("laskers-nim");
        Profile {
            methods: &[Method::Portable],
            heap_rule: Some(self.0.clone()),
            splits: self.0.splits(),
            ..Profile::new(
                self.0.to_string(),
                PileShape::HEAPS,
                Origin::BuiltIn { catalogue_name },
            )
        }
    }

    fn moves(&self, position: &Position, context: &Context, visit: VisitMove) -> Result<()> {
        let heaps = position.cells();
        for (place, &heap) in heaps.iter().enumerate().unique_by(|&(_, heap)| heap) {
            self.0.for_each_move(heap, context, &mut |left| {
                let found = move_in(
                    heaps,
                    place,
                    &HeapMove {
                        heap,
                        left: left.to_vec(),
                    },
                );
                let key = Position::Piles(nonempty(&found.to).sorted().collect());
                visit(found, key)
            })?;
        }
        Ok(())
    }

    fn searchable(&self) -> Arc<dyn Searchable> {
        Arc::new(self.0.clone())
    }

    fn fast_paths(self: Arc<Self>, setup: Setup) -> FastPaths {
        // Misère values do not xor. For the plain method, `Heaps` has a plain kernel.
        if setup.play == Play::Misere {
            return self.misere_paths(setup);
        }
        let context = setup.context;
        let solver = Arc::new(Sums(SharedHeaps::new(&self.0, &context)));
        let sequence = Arc::new(Sequence {
            game: self,
            context,
        });
        FastPaths {
            solver: Some(solver),
            tabulator: Some(sequence.clone()),
            counter: Some(sequence),
            ..FastPaths::default()
        }
    }
}

impl HeapGame {
    fn misere_paths(self: Arc<Self>, setup: Setup) -> FastPaths {
        if setup.is_plain() || setup.performance == Performance::Rehearsed {
            return FastPaths::default();
        }
        let outcomes = Arc::new(MisereOutcomes {
            sums: MisereSums::new(&self.0, &setup.context),
            search: Searcher::new(self, setup),
        });
        FastPaths {
            solver: Some(outcomes.clone()),
            tabulator: Some(outcomes),
            ..FastPaths::default()
        }
    }
}

/// In misère play the quotient tells who wins. Values are searched.
struct MisereOutcomes {
    sums: MisereSums,
    search: Searcher,
}

impl Solver for MisereOutcomes {
    fn value(&self, position: &Position) -> Result<u64> {
        self.search.value(position).map_err(suggesting_outcomes)
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        match self.sums.deciding(position.cells())? {
            Some(found) => Ok(found.outcome(position.cells())),
            None => self.search.outcome(position),
        }
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Move>> {
        let heaps = position.cells();
        let Some(found) = self.sums.deciding(heaps)? else {
            return self.search.winning_move(position);
        };
        let winning = self.sums.winning_move(&found, heaps)?;
        Ok(winning.map(|(place, step)| move_in(heaps, place, &step)))
    }

    /// A search of a whole space is foreseen by the plain solver.
    fn suits(&self, _space: &dyn Space) -> bool {
        false
    }
}

impl Tabulator for MisereOutcomes {
    fn tabulate(&self, space: &dyn Space, goal: Goal) -> Result<Option<Valuer>> {
        let Some(grid) = space.of_kind::<Grid>().filter(|_| goal == Goal::Outcomes) else {
            return Ok(None);
        };
        let Some(found) = self
            .sums
            .deciding(&vec![grid.largest(); space.names().len()])?
        else {
            return Ok(None);
        };
        Ok(Some(Box::new(move |block, _pace| {
            let wins = |row: usize| {
                let heaps: Vec<u64> = block
                    .iter()
                    .map(|column| Ok(column.get(row).int()? as u64))
                    .collect::<Result<_>>()?;
                Ok(i64::from(found.outcome(&heaps) == Outcome::N))
            };
            (0..block[0].len()).map(wins).collect()
        })))
    }
}

impl Searchable for HeapRule {
    fn states(&self, position: &Position) -> Result<Vec<Vec<u64>>> {
        Ok(nonempty(position).map(|heap| vec![heap]).collect())
    }
}

/// Solves a sum by the xor of its heaps' values.
struct Sums(SharedHeaps);

impl Solver for Sums {
    fn value(&self, position: &Position) -> Result<u64> {
        self.0.value(position.cells())
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Move>> {
        let found = self.0.winning_move(position.cells())?;
        Ok(found.map(|(place, step)| move_in(position.cells(), place, &step)))
    }
}

/// Computes all heaps of a space first, so that its blocks need no lock.
struct Sequence {
    game: Arc<HeapGame>,
    context: Context,
}

impl Sequence {
    fn heaps(&self, grid: &Grid) -> Result<Heaps> {
        let mut heaps = Heaps::new(&self.game.0, &self.context);
        heaps.reach(grid.largest(), &self.context)?;
        Ok(heaps)
    }
}

impl Tabulator for Sequence {
    fn tabulate(&self, space: &dyn Space, _goal: Goal) -> Result<Option<Valuer>> {
        let Some(grid) = space.of_kind::<Grid>() else {
            return Ok(None);
        };
        let heaps = self.heaps(grid)?;
        Ok(Some(heap_sums::valuer(move |heap| heaps.value(heap))))
    }
}

impl Counter for Sequence {
    fn count(&self, space: &dyn Space, goal: Goal) -> Result<Option<Vec<Tally>>> {
        let is_plain = self.context.method == Method::Plain;
        let Some(grid) = space
            .of_kind()
            .filter(|grid| !is_plain && heap_sums::can_count(grid))
        else {
            return Ok(None);
        };
        let heaps = self.heaps(grid)?;
        heap_sums::tallies(grid, goal, |heap| heaps.value(heap), &self.context).map(Some)
    }
}
