//! Sums of heaps of a one-heap game.

use std::sync::{Arc, PoisonError, RwLock};

use grundy_core::heap::{HeapMove, HeapRule, Heaps};
use grundy_core::search::Rules;
use grundy_core::{Context, Method, Result};
use itertools::Itertools;

use super::{Family, Move, Shape, Solver, Tabulator, int_columns};
use crate::{Position, Space};

pub(super) struct HeapGame(pub HeapRule);

fn worded(heaps: &[u64], place: usize, step: &HeapMove) -> Move {
    let left: &[u64] = if step.left.is_empty() {
        &[0]
    } else {
        &step.left
    };
    Move {
        to: Position::Piles([&heaps[..place], left, &heaps[place + 1..]].concat()),
        words: step.describe(),
    }
}

impl Family for HeapGame {
    fn name(&self) -> String {
        self.0.to_string()
    }

    fn shape(&self) -> Shape {
        Shape::Heaps
    }

    fn moves(
        &self,
        position: &Position,
        context: &Context,
        visit: &mut dyn FnMut(Position, Move) -> Result<()>,
    ) -> Result<()> {
        let heaps = position.piles();
        heaps
            .iter()
            .enumerate()
            .unique_by(|(_, heap)| **heap)
            .try_for_each(|(place, &heap)| {
                self.0.for_each_move(heap, context, &mut |left| {
                    let step = worded(
                        heaps,
                        place,
                        &HeapMove {
                            heap,
                            left: left.to_vec(),
                        },
                    );
                    visit(
                        Position::Piles(
                            step.to
                                .piles()
                                .iter()
                                .copied()
                                .filter(|&heap| heap > 0)
                                .sorted()
                                .collect(),
                        ),
                        step,
                    )
                })
            })
    }

    fn rules(&self) -> Arc<dyn Rules> {
        Arc::new(self.0.clone())
    }

    fn states(&self, position: &Position) -> Vec<Vec<u64>> {
        position
            .piles()
            .iter()
            .filter(|&&heap| heap > 0)
            .map(|&heap| vec![heap])
            .collect()
    }

    fn methods(&self) -> &'static [Method] {
        &[Method::Portable]
    }

    fn solver(&self, misere: bool, context: &Context) -> Option<Arc<dyn Solver>> {
        (!misere).then(|| Arc::new(SharedHeaps::new(&self.0, context)) as _)
    }

    fn tabulator(
        &self,
        space: &Space,
        _outcomes: bool,
        misere: bool,
        context: &Context,
    ) -> Result<Option<Tabulator>> {
        if misere {
            return Ok(None);
        }
        let mut heaps = Heaps::new(&self.0, context);
        heaps.reach(space.ceiling().iter().copied().max().unwrap_or(0), context)?;
        Ok(Some(Box::new(move |block| {
            let mut values = vec![0; block.rows];
            for column in int_columns(block) {
                values
                    .iter_mut()
                    .zip(column)
                    .for_each(|(sum, &heap)| *sum ^= heaps.value(heap as u64) as i64);
            }
            Ok(values)
        })))
    }

    fn heap_rule(&self) -> Option<HeapRule> {
        Some(self.0.clone())
    }
}

/// One game's heaps, grown as any thread asks for them.
pub(super) struct SharedHeaps {
    heaps: RwLock<Heaps>,
    context: Context,
}

impl SharedHeaps {
    pub(super) fn new(rule: &HeapRule, context: &Context) -> Self {
        Self {
            heaps: RwLock::new(Heaps::new(rule, context)),
            context: context.clone(),
        }
    }

    /// Reads the heaps once all of `needed` are known.
    pub(super) fn with<T>(&self, needed: &[u64], read: impl FnOnce(&Heaps) -> T) -> Result<T> {
        let largest = needed.iter().copied().max().unwrap_or(0);
        let heaps = self.heaps.read().unwrap_or_else(PoisonError::into_inner);
        if heaps.knows(largest) {
            return Ok(read(&heaps));
        }
        // Rows ask for one heap more each time, and every run looks for a period.
        let ahead = heaps.values().len() as u64 * 9 / 8 + 64;
        drop(heaps);
        let mut heaps = self.heaps.write().unwrap_or_else(PoisonError::into_inner);
        heaps.reach(largest.max(ahead), &self.context)?;
        Ok(read(&heaps))
    }

    /// The place of a heap, and a move in it that wins the sum.
    pub(super) fn winning_step(&self, sum: &[u64]) -> Result<Option<(usize, HeapMove)>> {
        self.with(sum, |heaps| heaps.winning_move(sum, &self.context))?
    }
}

impl Solver for SharedHeaps {
    fn value(&self, position: &Position) -> Result<u64> {
        self.with(position.piles(), |heaps| heaps.sum(position.piles()))
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Move>> {
        let found = self.winning_step(position.piles())?;
        Ok(found.map(|(place, step)| worded(position.piles(), place, &step)))
    }
}
