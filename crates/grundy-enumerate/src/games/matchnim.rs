//! MatchNim: a value is the sum, unless the position is among the exceptions.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use grundy_core::counting::multisets_by_sum;
use grundy_core::matchnim::{self, Exceptions, nonempty_descending};
use grundy_core::search::Rules;
use grundy_core::{Context, Goal, Method, Result};
use itertools::Itertools;

use super::{Family, Move, Shape, Solver, Tabulator, Tally, ThinSet, int_columns};
use crate::{Position, Space};

/// The judge's largest position. A value estimated to take longer is left out unless asked for.
const LARGEST_JUDGED: [u64; 9] = [1000; 9];

pub(super) struct MatchNim;

fn worded(step: &matchnim::Move, piles: &[u64]) -> Move {
    Move {
        to: Position::Piles(step.apply(piles)),
        words: step.describe(piles),
    }
}

/// The exceptions within a space, in table order.
fn rows(space: &Space, goal: Goal, context: &Context) -> Result<Vec<(Vec<i64>, i64)>> {
    let (floor, ceiling) = (space.floor(), space.ceiling());
    let found = Exceptions::below(ceiling, goal, context)?;
    let inside = found.iter().filter(|(piles, _)| {
        floor
            .iter()
            .rev()
            .zip(piles.iter().chain(std::iter::repeat(&0)))
            .all(|(low, pile)| low <= pile)
    });
    let row = |piles: &[u64]| {
        (0..ceiling.len())
            .rev()
            .map(|place| *piles.get(place).unwrap_or(&0) as i64)
            .collect_vec()
    };
    Ok(inside
        .map(|(piles, value)| (row(piles), value as i64))
        .sorted_unstable()
        .collect())
}

impl Family for MatchNim {
    fn thin_rows(
        &self,
        space: &Space,
        set: ThinSet,
        context: &Context,
    ) -> Option<Result<Vec<Vec<i64>>>> {
        let losing = set == ThinSet::Losing;
        let empty = (losing && space.floor().iter().all(|&low| low == 0))
            .then(|| (vec![0; space.floor().len()], 0));
        let found = rows(
            space,
            if losing { Goal::Outcomes } else { Goal::Values },
            context,
        );
        Some(found.map(|found| {
            empty
                .into_iter()
                .chain(found)
                .map(|(piles, value)| [piles, vec![value]].concat())
                .collect()
        }))
    }

    fn tallies(
        &self,
        space: &Space,
        outcomes: bool,
        context: &Context,
    ) -> Option<Result<Vec<Tally>>> {
        if outcomes {
            let losing = self.thin_rows(space, ThinSet::Losing, context)?;
            return Some(losing.map(|losing| {
                vec![vec![
                    (0, losing.len().into()),
                    (1, space.count() - losing.len()),
                ]]
            }));
        }
        let (piles, low, high) = (
            space.floor().len(),
            *space.floor().iter().all_equal_value().ok()?,
            *space.ceiling().iter().all_equal_value().ok()?,
        );
        (high - low)
            .checked_mul((piles * piles) as u64)
            .filter(|&steps| steps < 50_000_000)?;
        Some(rows(space, Goal::Values, context).and_then(|exceptions| {
            let by_sum = multisets_by_sum(piles, (high - low) as usize, context)?;
            let mut tally: BTreeMap<u64, _> = (piles as u64 * low..).zip(by_sum).collect();
            for (piles, value) in exceptions {
                *tally.entry(piles.iter().sum::<i64>() as u64).or_default() -= 1u32;
                *tally.entry(value as u64).or_default() += 1u32;
            }
            Ok(vec![tally.into_iter().collect()])
        }))
    }

    fn name(&self) -> String {
        "matchnim".to_owned()
    }

    fn shape(&self) -> Shape {
        Shape::Piles {
            count: None,
            unordered: true,
            state: Vec::new(),
            splits: false,
        }
    }

    fn moves(
        &self,
        position: &Position,
        _: &Context,
        visit: &mut dyn FnMut(Position, Move) -> Result<()>,
    ) -> Result<()> {
        matchnim::for_each_move(position.piles(), &mut |step| {
            let step = worded(step, position.piles());
            visit(Position::Piles(nonempty_descending(step.to.piles())), step)
        })
    }

    fn rules(&self) -> Arc<dyn Rules> {
        Arc::new(matchnim::MatchNim)
    }

    fn states(&self, position: &Position) -> Vec<Vec<u64>> {
        vec![nonempty_descending(position.piles())]
    }

    fn methods(&self) -> &'static [Method] {
        &[Method::Exceptions, Method::Bitset]
    }

    fn solver(&self, misere: bool, context: &Context) -> Option<Arc<dyn Solver>> {
        let fast = !misere && context.method != Method::Plain;
        fast.then(|| {
            Arc::new(Lists {
                known: Mutex::default(),
                context: context.clone(),
            }) as _
        })
    }

    fn tabulator(
        &self,
        space: &Space,
        outcomes: bool,
        misere: bool,
        context: &Context,
    ) -> Result<Option<Tabulator>> {
        if misere || context.method == Method::Plain {
            return Ok(None);
        }
        let exceptions = rows(
            space,
            if outcomes {
                Goal::Outcomes
            } else {
                Goal::Values
            },
            context,
        )?;
        Ok(Some(Box::new(move |block| {
            let columns = int_columns(block);
            let mut values = vec![0; block.rows];
            for column in &columns {
                // A sum may overflow where only its being 0 matters.
                let cells = values.iter_mut().zip(*column);
                if outcomes {
                    cells.for_each(|(any, pile)| *any |= pile)
                } else {
                    cells.for_each(|(sum, pile)| *sum += pile)
                }
            }
            let order =
                |row: usize, piles: &[i64]| columns.iter().map(|column| &column[row]).cmp(piles);
            let first = exceptions.partition_point(|(piles, _)| order(0, piles).is_gt());
            for (piles, value) in exceptions[first..]
                .iter()
                .take_while(|(piles, _)| order(block.rows - 1, piles).is_ge())
            {
                let (mut low, mut high) = (0, block.rows - 1);
                while low < high {
                    let middle = low.midpoint(high);
                    if order(middle, piles).is_lt() {
                        low = middle + 1
                    } else {
                        high = middle
                    }
                }
                if order(low, piles).is_eq() {
                    values[low] = *value;
                }
            }
            Ok(values)
        })))
    }
}

/// Lists of exceptions, grown as positions ask for them.
struct Lists {
    known: Mutex<Vec<Arc<Exceptions>>>,
    context: Context,
}

impl Lists {
    fn covering(&self, piles: &[u64], goal: Goal) -> Result<Arc<Exceptions>> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = known.iter().rfind(|list| list.covers(piles, goal)) {
            return Ok(found.clone());
        }
        // After a few positions, more are likely: list for all that are about as large, if that costs little more.
        let roomy = vec![
            piles.first().map_or(0, |pile| pile
                .saturating_add(pile / 4 + 8)
                .min(grundy_core::MAX_PILE));
            piles.len()
        ];
        let seconds = |ceiling| Exceptions::seconds(ceiling, goal, &self.context);
        let worthwhile =
            known.len() >= 2 && seconds(&roomy) < 0.05 + known.len() as f64 * seconds(piles);
        let list = worthwhile
            .then(|| Exceptions::below(&roomy, goal, &self.context).ok())
            .flatten();
        let list =
            Arc::new(list.map_or_else(|| Exceptions::below(piles, goal, &self.context), Ok)?);
        known.push(list.clone());
        Ok(list)
    }
}

/// A pile of n − 1 or more burns all the others.
fn clears_the_table(piles: &[u64]) -> Option<matchnim::Move> {
    matchnim::move_between(piles, &[])
}

impl Solver for Lists {
    fn value(&self, position: &Position) -> Result<u64> {
        let piles = nonempty_descending(position.piles());
        Ok(self.covering(&piles, Goal::Values)?.value(&piles))
    }

    fn loses(&self, position: &Position) -> Result<bool> {
        let piles = nonempty_descending(position.piles());
        Ok(clears_the_table(&piles).is_none()
            && self.covering(&piles, Goal::Outcomes)?.value(&piles) == 0)
    }

    fn value_is_slow(&self, position: &Position) -> bool {
        let seconds = |piles| Exceptions::seconds(piles, Goal::Values, &self.context);
        seconds(position.piles()) > seconds(&LARGEST_JUDGED).min(60.0)
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Move>> {
        let piles = position.piles();
        let step = match clears_the_table(piles) {
            None => self
                .covering(&nonempty_descending(piles), Goal::Outcomes)?
                .winning_move(piles),
            at_once => at_once,
        };
        Ok(step.map(|step| worded(&step, piles)))
    }
}
