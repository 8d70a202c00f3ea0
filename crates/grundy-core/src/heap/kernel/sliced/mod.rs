//! Games that split a heap in two, about 250 heaps at a time.
//!
//! A block is valued in two steps. The *far* splits, whose parts are both known already,
//! are tried for all its heaps at once on bitmaps of where each value occurs ([`far`]),
//! or one by one if the game has no sparse space to speak of.
//! The heaps are then finished in order with the *near* splits, which have a part inside
//! the block ([`near`]). A value is given to a heap only once it is known to be no option:
//! by the sparse-space argument, or by a [`scan`] of every split. Nothing is speculated.

mod far;
mod history;
mod near;
mod scan;
mod tactics;

use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::{Level, dispatch};
use rayon::prelude::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use self::far::{Far, Lanes};
use self::history::History;
use self::near::Near;
use self::scan::Scanner;
use self::tactics::Tactics;
use super::Kernel;
use crate::awake::Awake;
use crate::heap::{Code, Values};
use crate::{Context, Result};

/// The bits in one vector of a bitmap.
const LANES: usize = 256;
/// Below this, the general kernel is as fast, and a block's splits could meet in the middle.
const FIRST_HEAP: usize = 2 * LANES + 8;
/// Work, in vector loads a block, below which a second thread costs more than it gives.
const WORTH_SHARING: usize = 80_000;

/// The moves of a game that this kernel suits.
pub(super) struct Splits {
    /// What a move that leaves one heap can take, ascending.
    singles: Vec<usize>,
    /// The same for two heaps; not empty.
    takes: Vec<usize>,
    unequal: bool,
    last_place: usize,
}

impl Splits {
    pub(super) fn of(code: &Code) -> Option<Self> {
        let splits = Self {
            singles: code.takes(1),
            takes: code.takes(2),
            unequal: false,
            last_place: code.last_place(),
        };
        // The digits share one vector of sums, so they must lie close together, and near the heaps.
        (code.is_octal()
            && !splits.takes.is_empty()
            && splits.spread() <= 56
            && splits.most_taken() < LANES)
            .then_some(splits)
    }

    pub(super) fn unequal() -> Self {
        Self {
            singles: Vec::new(),
            takes: vec![0],
            unequal: true,
            last_place: 0,
        }
    }

    fn most_taken(&self) -> usize {
        self.takes[self.takes.len() - 1]
    }

    fn spread(&self) -> usize {
        self.most_taken() - self.takes[0]
    }

    /// The heaps in a block. Shifting into line costs 8 lanes.
    fn block(&self) -> usize {
        LANES - 8 - self.spread()
    }

    /// The greatest smaller part of a split of `sum`.
    fn half(&self, sum: usize) -> usize {
        (sum - usize::from(self.unequal)) / 2
    }
}

pub(super) struct Sliced<General> {
    splits: Splits,
    general: General,
    level: Level,
    state: Option<State>,
}

struct State {
    history: History,
    tactics: Tactics,
    near: Near,
    scanner: Scanner,
    /// For each value below the block's limit, the heaps that have it as a far option.
    reached: Vec<Lanes>,
    /// The vector loads that the last block took.
    work: usize,
}

impl<General: Kernel> Sliced<General> {
    pub(super) fn new(splits: Splits, general: General, level: Level) -> Self {
        Self {
            splits,
            general,
            level,
            state: None,
        }
    }

    /// Values one block. Returns false, having done nothing, if a value may no longer fit 16 bits.
    fn block(&mut self, values: &mut Vec<u16>, shared: bool) -> bool {
        let (splits, level, first) = (&self.splits, self.level, values.len());
        let state = self.state.get_or_insert_with(|| State {
            history: History::new(splits.most_taken()),
            tactics: Tactics::default(),
            near: Near::new(values, splits),
            scanner: Scanner::default(),
            reached: Vec::new(),
            work: 0,
        });
        if !dispatch!(level, _ => state.history.record(values, state.tactics.reach())) {
            return false;
        }
        dispatch!(level, _ => state.tactics.update(values, splits, &state.history));
        state.scanner.update(values, state.tactics.rare().is_some());
        let State {
            history,
            tactics,
            near,
            scanner,
            reached,
            work,
        } = state;
        near.begin(values, splits, history.rows());
        if let Some(rare) = tactics.rare() {
            let far = Far {
                splits,
                history,
                tactics,
                rare,
                first,
            };
            reached.clear();
            reached.resize(tactics.limit, Lanes::default());
            *work = if shared {
                // Threads share out the rare heaps, not the values, so that each keeps its own pages in its cache.
                let (shares, next) = (
                    rayon::current_num_threads().min(rare.within.len() / 400 + 2),
                    AtomicUsize::new(0),
                );
                let share = |share: usize| {
                    let mut rows = vec![Lanes::default(); tactics.limit];
                    let mut loads = dispatch!(level, simd => far.try_rare_heaps(simd, (share, shares), &mut rows));
                    for start in std::iter::repeat_with(|| next.fetch_add(8, Ordering::Relaxed))
                        .take_while(|&start| start < tactics.limit)
                    {
                        loads += dispatch!(level, simd => far.try_witnesses(simd, start, &mut rows[start..tactics.limit.min(start + 8)]));
                    }
                    (rows, loads)
                };
                let found: Vec<_> = (0..shares)
                    .into_par_iter()
                    .with_max_len(1)
                    .map(share)
                    .collect();
                found.iter().for_each(|(rows, _)| {
                    crate::mex::unite(reached.as_flattened_mut(), rows.as_flattened())
                });
                found.iter().map(|(_, loads)| loads).sum()
            } else {
                dispatch!(level, simd => far.try_rare_heaps(simd, (0, 1), reached) + far.try_witnesses(simd, 0, reached))
            };
            far.reach_distant(values, reached);
            dispatch!(level, _ => near.add_by_values(reached));
        } else {
            let sums = first - splits.most_taken()..first + splits.block() - splits.takes[0];
            *work = sums.len() * first / 2;
            let table = || Box::new([0; 1 << 16]);
            let scatter = |present: &mut Box<_>, sum| {
                scanner.scatter(values, splits, sum, history.rows(), present)
            };
            let sets: Vec<_> = match shared {
                true => sums
                    .into_par_iter()
                    .with_min_len(8)
                    .map_init(table, scatter)
                    .collect(),
                false => sums
                    .scan(table(), |present, sum| Some(scatter(present, sum)))
                    .collect(),
            };
            near.add_by_sums(splits, &sets);
        }
        dispatch!(level, simd => near.finish(simd, values, splits, tactics, scanner));
        true
    }

    fn blocks(
        &mut self,
        values: &mut Values,
        len: usize,
        shared: bool,
        context: &Context,
    ) -> Result<()> {
        let start = FIRST_HEAP + self.splits.last_place;
        self.general.extend(values, start.min(len), context)?;
        let mut awake = None;
        while values.len() < len {
            context.spend(self.steps(values) * LANES as u64)?;
            let shared = shared
                && self
                    .state
                    .as_ref()
                    .is_some_and(|state| state.work > WORTH_SHARING);
            if shared {
                awake.get_or_insert_with(Awake::start);
            }
            let Values::Narrow(narrow) = values else {
                break;
            };
            if !self.block(narrow, shared) {
                break;
            }
        }
        self.general.extend(values, len, context)
    }
}

impl<General: Kernel> Kernel for Sliced<General> {
    fn extend(&mut self, values: &mut Values, len: usize, context: &Context) -> Result<()> {
        if context.threads() > 1 && len > 8192 {
            context
                .pool()?
                .install(|| self.blocks(values, len, true, context))
        } else {
            self.blocks(values, len, false, context)
        }
    }

    fn cost(&self, values: &Values) -> f64 {
        match &self.state {
            Some(state) if state.history.fits() && matches!(values, Values::Narrow(_)) => {
                state.tactics.cost()
            }
            _ => self.general.cost(values),
        }
    }
}
