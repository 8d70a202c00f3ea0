//! The tables that one solver keeps for positions of one number of cells.
//!
//! A table that is filled on demand visits only what a position can reach. A sweep visits all of
//! the box below it, but far faster. Which is quicker cannot be known, so the first is tried until
//! it has taken a fair part of the time of the second.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::time::{Duration, Instant};

use grundy_core::pace::Lookout;
use grundy_core::{Context, ErrorKind, Estimate, Goal, Result};
use grundy_engine::demand::OnDemand;
use grundy_engine::sweep::{Plan, Request, Sweep, Tuning};
use grundy_engine::{Halt, Moves, Obstacle, Planned, Table};

use super::compiled::Compiled;
use crate::kinds::unsigned;
use crate::ruleset::Performance;

/// The seconds of work before a sweep is thought of, since planning one takes about as long.
const FIRST_PATIENCE: f64 = 0.003;
/// The part of a sweep's time that is spent without it, but no more than so many seconds.
const SHARE_OF_A_SWEEP: f64 = 1.0 / 8.0;
const MOST_PATIENCE: f64 = 0.25;
/// That bound is only for a sweep that seems to take less than this part of the time limit.
const SHARE_OF_THE_LIMIT: f64 = 1.0 / 2.0;

/// A sweep that seems to take this many times the limit is not even timed.
const HOPELESS: f64 = 16.0;
/// A sweep that has taken this many seconds shows what a larger one will take.
const TELLING_SECONDS: f64 = 0.01;
/// What it shows is taken to be too long by at most this factor.
const MOST_OVERESTIMATE: f64 = 3.0;

/// Solves a position, whose piles are in their normal order, without a table.
pub(super) type Fallback<'a> = &'a dyn Fn(&Context, &mut Lookout) -> Result<u64>;

pub(super) struct Engine {
    pub moves: Arc<Moves>,
    compiled: Arc<Compiled>,
    /// Why it is not used, once it is not.
    on_demand: RwLock<Planned<Arc<OnDemand>>>,
    /// That of the latest sweep.
    swept: RwLock<Option<Arc<Table>>>,
    ledger: Mutex<Ledger>,
}

/// The seconds that have been spent since the latest sweep, and when to think of the next.
struct Ledger {
    spent: f64,
    patience: f64,
    /// The corner of a box whose every position will be asked for.
    expected: Option<Vec<i64>>,
}

impl Engine {
    pub fn new(compiled: &Arc<Compiled>, moves: Arc<Moves>, performance: Performance) -> Self {
        let (patience, tuning) = match performance {
            Performance::InEarnest => (FIRST_PATIENCE, Tuning::Quick),
            // A long search runs as machine code, so the short ones that stand for it must too.
            Performance::Rehearsed => (f64::INFINITY, Tuning::Eager),
        };
        Self {
            on_demand: OnDemand::new(&moves, tuning).map(Arc::new).into(),
            moves,
            compiled: compiled.clone(),
            swept: RwLock::default(),
            ledger: Mutex::new(Ledger {
                spent: 0.0,
                patience,
                expected: None,
            }),
        }
    }

    /// Every position up to `corner` will be asked for.
    pub fn expect(&self, corner: Vec<i64>, context: &Context) -> Result<()> {
        if let Ok(on_demand) = self.on_demand() {
            self.or_give_up(on_demand.expect(&corner, context), context)?;
        }
        self.ledger().expected = Some(corner);
        Ok(())
    }

    /// The positions that will be asked for are too small a part of any box for a sweep to pay.
    pub fn forgo_sweeps(&self) {
        self.ledger().patience = f64::INFINITY;
    }

    pub fn on_demand(&self) -> Planned<Arc<OnDemand>> {
        self.on_demand
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    /// The result of work on the table that is filled on demand. None if that has to be given up.
    pub fn or_give_up<T>(&self, result: Result<T, Halt>, context: &Context) -> Result<Option<T>> {
        let obstacle = match result {
            Ok(done) => return Ok(Some(done)),
            Err(Halt::Failed(error)) => return Err(error),
            Err(Halt::Unfit(obstacle)) => obstacle,
            Err(Halt::Irregular(state)) => {
                self.compiled.find_fault(&state, context)?;
                Obstacle::Irregular
            }
        };
        *self
            .on_demand
            .write()
            .unwrap_or_else(PoisonError::into_inner) = Err(obstacle);
        Ok(None)
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn known(&self, position: &[i64]) -> Option<u64> {
        let swept = self.swept.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = swept.as_ref().filter(|table| table.covers(position)) {
            return table.value(position);
        }
        let on_demand = self
            .on_demand
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        on_demand.as_ref().ok()?.known(position)
    }

    /// The value of a position of the game, whose piles are in their normal order.
    ///
    /// `search` gets a context with a deadline, or else this one.
    pub fn value(
        &self,
        position: &[i64],
        search: Fallback,
        lookout: &mut Lookout,
        context: &Context,
    ) -> Result<u64> {
        loop {
            if let Some(value) = self.known(position) {
                return Ok(value);
            }
            let mut ledger = self.ledger();
            let left = ledger.patience - ledger.spent;
            if left <= 0.0 {
                // Other threads wait for the sweep, since it is likely to have their positions too.
                if self.known(position).is_none() {
                    self.consider_sweep(position, &mut ledger, context)?;
                }
                continue;
            }
            drop(ledger);
            let Ok(left) = Duration::try_from_secs_f64(left) else {
                return self.lazily(position, search, lookout, context);
            };
            let started = Instant::now();
            let found = self.lazily(position, search, lookout, &context.clone().within(left));
            self.ledger().spent += started.elapsed().as_secs_f64();
            match found {
                Err(error) if error.kind() == ErrorKind::OutOfTime => context.poll()?,
                // What is past a limit without a sweep may not be with one.
                Err(error) if matches!(error.kind(), ErrorKind::Limit | ErrorKind::Memory) => {
                    let mut ledger = self.ledger();
                    ledger.spent = f64::INFINITY;
                    self.consider_sweep(position, &mut ledger, context)?;
                    ledger.spent = 0.0;
                    return self.known(position).ok_or(error);
                }
                found => return found,
            }
        }
    }

    fn lazily(
        &self,
        position: &[i64],
        search: Fallback,
        lookout: &mut Lookout,
        context: &Context,
    ) -> Result<u64> {
        if let Ok(on_demand) = self.on_demand() {
            let value = on_demand.values(position, lookout, context);
            if let Some(value) = self.or_give_up(value, context)? {
                return Ok(value);
            }
        }
        search(context, lookout)
    }

    /// Sweeps the box below `position`, or else puts that off.
    fn consider_sweep(
        &self,
        position: &[i64],
        ledger: &mut Ledger,
        context: &Context,
    ) -> Result<()> {
        let plan = match self.next_plan(position, ledger.expected.as_deref(), context) {
            Ok(plan) => plan,
            Err(Halt::Failed(error)) => return Err(error),
            Err(_) => {
                ledger.patience = f64::INFINITY;
                return Ok(());
            }
        };
        let limit = context.allowed_seconds().unwrap_or(f64::INFINITY);
        if plan.seconds() > HOPELESS * limit {
            ledger.patience = f64::INFINITY;
            return Ok(());
        }
        let mut patience = SHARE_OF_A_SWEEP * plan.seconds();
        if plan.seconds() < SHARE_OF_THE_LIMIT * limit {
            patience = patience.min(MOST_PATIENCE);
        }
        if ledger.spent < patience {
            ledger.patience = patience;
            return Ok(());
        }
        let timed = |mut sweep: Sweep| {
            let started = Instant::now();
            sweep.finish(context).map(|()| (sweep, started.elapsed()))
        };
        let swept = Sweep::new(plan).and_then(timed);
        match swept {
            Ok((sweep, time)) => {
                *self.swept.write().unwrap_or_else(PoisonError::into_inner) =
                    Some(sweep.table().clone());
                ledger.spent = 0.0;
                ledger.patience = FIRST_PATIENCE;
                if let Some(corner) = &ledger.expected {
                    self.foresee(corner, sweep.plan(), time.as_secs_f64(), context)?;
                }
            }
            Err(Halt::Failed(error)) => return Err(error),
            Err(Halt::Irregular(state)) if state == unsigned(position) => {
                self.compiled.find_fault(&state, context)?;
                ledger.patience = f64::INFINITY;
            }
            // The fault may be at a position that cannot be reached.
            Err(_) => ledger.patience = f64::INFINITY,
        }
        Ok(())
    }

    /// Refuses the work up to `corner` if it would take too long, given that `done` took `seconds`.
    fn foresee(&self, corner: &[i64], done: &Plan, seconds: f64, context: &Context) -> Result<()> {
        if seconds >= TELLING_SECONDS
            && let Ok(whole) = self.plan(corner, context)
        {
            let likely = seconds * whole.seconds() / done.seconds();
            let least = likely / MOST_OVERESTIMATE;
            context.judge(
                Estimate { likely, least },
                "going through every move up to the last position",
            )?;
        }
        Ok(())
    }

    /// For a box that has `position`, and all that the latest sweep was asked for.
    fn next_plan(
        &self,
        position: &[i64],
        expected: Option<&[i64]>,
        context: &Context,
    ) -> Result<Plan, Halt> {
        let swept = self
            .swept
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        let Some(mut corner) = swept.map(|table| table.grown_to(position)) else {
            return self.plan(position, context);
        };
        for ((high, &needed), &most) in corner
            .iter_mut()
            .zip(position)
            .zip(expected.unwrap_or_default())
        {
            *high = most.min(*high).max(needed);
        }
        match self.plan(&corner, context) {
            Err(Halt::Unfit(_)) => self.plan(position, context),
            planned => planned,
        }
    }

    /// For the box below `corner`.
    pub fn plan(&self, corner: &[i64], context: &Context) -> Result<Plan, Halt> {
        let request = Request::new(self.moves.below(corner.to_vec()), Goal::Values);
        Plan::new(&self.moves, request, context)
    }
}
