//! The search along a row of a game that has no kernel: position by position, with tries at a proof.

use std::sync::Arc;

use grundy_core::heap::period::{Period, Proof, Terms};
use grundy_core::heap::{HeapRule, Run, Values};
use grundy_core::pace::{Pace, Trend};
use grundy_core::{Context, Goal, Result, Setting, message, reject, words};
use rustc_hash::FxHashMap;

use super::by_rule::{Derivation, RegularRows};
use super::row::{Line, Row};
use super::verdict::Verdict;
use crate::outcomes_only::WHY_NO_VALUES;
use crate::solver::Solver;

/// So many positions are computed before the rest is foreseen, since a proof may spare the rest.
const TRIAL: u64 = 2000;
/// The number of values at which a proof is first tried. Each later try has half as many more.
const FIRST_TRY: usize = 32;

/// One search, which may be for several rows of a game.
pub(super) struct Walk<'a> {
    solver: Arc<dyn Solver>,
    run: Run,
    context: &'a Context,
}

/// How a row's period can be proved.
enum Means {
    /// A subtraction game has its theorem in misère play too.
    Subtraction(HeapRule),
    ByRule(Box<ByRule>),
    /// It cannot, and perhaps there is a reason to give.
    Hopeless(Verdict),
}

/// Regular rows, and their values from the size `start` on.
struct ByRule {
    regular: RegularRows,
    start: u64,
    values: Vec<Values>,
    /// What must repeat. Outcomes decide each other only if no move splits.
    goal: Goal,
}

impl<'a> Walk<'a> {
    pub fn new(row: &Row, run: Run, context: &'a Context) -> Result<Self> {
        if run.goal == Goal::Values && !row.game.has_values() {
            reject!(["{WHY_NO_VALUES}; add ", Setting::Outcomes]);
        }
        Ok(Self {
            solver: row.game.solver(context)?,
            run,
            context,
        })
    }

    /// Adds to `values`, which begin at the row's first position.
    pub fn seek(
        &self,
        row: &Row,
        values: &mut Values,
        pause: &mut dyn FnMut(&Values) -> Result<()>,
    ) -> Result<Verdict> {
        let Self { run, context, .. } = *self;
        let mut means = self.means(row)?;
        let may_end_early = !run.exhaust && !matches!(means, Means::Hopeless(_));
        let mut unforeseen = if may_end_early { TRIAL } else { 0 };
        let mut pace = None;
        let progress = context.watcher.stage("heaps", Some(run.max));
        let work = format!("computing {} to heap {}", row.game, words::grouped(run.max));
        let mut next_try = FIRST_TRY;
        for size in row.first + values.len() as u64..=run.max {
            if may_end_early && values.len() >= next_try {
                next_try = values.len() + values.len() / 2;
                if let proved @ Verdict::Proved(_) = self.try_proof(row, values, &mut means)? {
                    return Ok(proved);
                }
            }
            match (&mut pace, unforeseen) {
                (None, 0) => {
                    context
                        .need_memory(size_of::<u16>() as f64 * run.max as f64, "so many heaps")?;
                    self.solver.expect(&row.line.position(run.max))?;
                    pace = Some(Pace::new(context, &work, run.max, Trend::Rising));
                }
                (None, _) => unforeseen -= 1,
                (Some(pace), _) => pace.reach(size)?,
            }
            values.push(self.value(&row.line, size)?);
            progress.reach(size);
            pause(values)?;
        }
        self.try_proof(row, values, &mut means)
    }

    fn value(&self, line: &Line, size: u64) -> Result<usize> {
        let goal = match self.solver.has_values() {
            true => Goal::Values,
            false => Goal::Outcomes,
        };
        self.context.spend(1)?;
        Ok(self.solver.entry(&line.position(size), goal)? as usize)
    }

    fn means(&self, row: &Row) -> Result<Means> {
        if let Some(rule @ HeapRule::Subtraction(_)) = row.game.heap_moves()
            && row.is_whole_game()
        {
            return Ok(Means::Subtraction(rule.clone()));
        }
        Ok(
            match RegularRows::derive(&row.game, &row.line, self.context)? {
                Derivation::Inapplicable => Means::Hopeless(Verdict::Open),
                Derivation::Blocked(obstacle) => {
                    Means::Hopeless(Verdict::Blocked(obstacle.as_str().into()))
                }
                Derivation::Regular(regular) => Means::ByRule(Box::new(ByRule {
                    start: regular.threshold.max(row.first),
                    values: vec![Values::default(); regular.lines.len()],
                    goal: if row.game.splits() {
                        Goal::Values
                    } else {
                        self.run.goal
                    },
                    regular,
                })),
            },
        )
    }

    fn try_proof(&self, row: &Row, values: &Values, means: &mut Means) -> Result<Verdict> {
        // A checkpoint may have more values than are asked for.
        let asked_for = (self.run.max + 1).saturating_sub(row.first);
        let own = Terms {
            values,
            len: values.len().min(asked_for.try_into().unwrap_or(usize::MAX)),
            goal: self.run.goal,
        };
        match means {
            Means::Subtraction(rule) => Ok(own.prove(rule).map_or(Verdict::Open, Verdict::Proved)),
            Means::ByRule(by_rule) => by_rule.try_proof(self, row.first, own),
            Means::Hopeless(verdict) => Ok(verdict.clone()),
        }
    }
}

impl ByRule {
    /// `own` are the terms of the row itself, from the size `first` on.
    fn try_proof(&mut self, walk: &Walk, first: u64, own: Terms) -> Result<Verdict> {
        let end = first + own.len as u64;
        if end <= self.start {
            let start = words::grouped(self.start);
            return Ok(Verdict::Blocked(message![
                "the moves change up to the size {start}, and a proof needs a ",
                Setting::Max,
                " well past that"
            ]));
        }
        // The other lines are not worth computing before the row's own period could do.
        let alone = Terms {
            goal: self.goal,
            ..own
        };
        if self.regular.sufficient(alone, first, self.start).is_none() {
            return Ok(self.too_short(alone));
        }
        let together = self.together(walk, end)?;
        let terms = Terms {
            values: &together,
            len: together.len(),
            goal: Goal::Values,
        };
        let Some((common, last_size)) = self.regular.sufficient(terms, self.start, self.start)
        else {
            return Ok(self.too_short(terms));
        };
        let least = own.least_period(Period {
            preperiod: common.preperiod - first,
            ..common
        });
        Ok(Verdict::Proved(Proof {
            period: least,
            theorem: self.regular.theorem(),
            last_heap: last_size - first,
        }))
    }

    /// What to say if no period is shown for long enough.
    fn too_short(&self, terms: Terms) -> Verdict {
        match terms.observed(None) {
            Some(period) if period.saltus == 0 => {
                Verdict::Blocked(message!["a proof needs a larger ", Setting::Max])
            }
            _ => Verdict::Blocked(
                "a proof needs values that repeat without a saltus, on each row that play reaches"
                    .into(),
            ),
        }
    }

    /// For each size from `start` to below `end`, a number that stands for the terms of all lines.
    fn together(&mut self, walk: &Walk, end: u64) -> Result<Values> {
        let len = (end - self.start) as usize;
        let bytes = size_of::<u32>() as f64 * len as f64 * self.values.len() as f64;
        walk.context
            .need_memory(bytes, "the rows that a proof compares")?;
        let mut numbers = vec![0; len];
        for (line, values) in self.regular.lines.iter().zip(&mut self.values) {
            for size in self.start + values.len() as u64..end {
                values.push(walk.value(line, size)?);
            }
            let mut known = FxHashMap::default();
            for (number, value) in numbers.iter_mut().zip(values.iter()) {
                let term = if self.goal == Goal::Outcomes {
                    value.min(1)
                } else {
                    value
                };
                let unused = known.len();
                *number = *known.entry((*number, term)).or_insert(unused);
            }
            walk.context.spend(len as u64)?;
        }
        let mut together = Values::default();
        numbers.into_iter().for_each(|number| together.push(number));
        Ok(together)
    }
}
