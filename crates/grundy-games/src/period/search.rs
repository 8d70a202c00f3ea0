//! Computing position after position, until a theorem proves a period.

use grundy_core::heap::period::{Proof, Terms};
use grundy_core::heap::{Ending, HeapRule, Heaps, Pause, Run, Values};
use grundy_core::{Context, ErrorKind, Goal, Method, Play, Result, Setting, given, reject};

use super::along_row::Walk;
use super::by_quotient::wins;
use super::by_rule::{Derivation, RegularRows};
use super::findings::Findings;
use super::row::Row;
use super::verdict::Verdict;

/// A rule file's period is sought this far, if it is only to help with something else.
const GLANCE: u64 = 3000;

impl Row {
    /// The one-heap game that it is, if a kernel computes that.
    pub(super) fn heap_rule(&self) -> Option<&HeapRule> {
        self.game.heap_rule().filter(|_| self.is_whole_game())
    }

    /// A last size that takes seconds to reach, not hours.
    pub fn default_max(&self, context: &Context) -> Result<u64> {
        /// Every sum of heaps is searched.
        const MISERE_SPLITS: u64 = 40;
        /// Play may reach ever more rows, and they are searched position by position.
        const SEARCHED_ROWS: u64 = 300;
        /// The user's code may be slow, or play may reach ever more rows.
        const SLOW: u64 = 1000;
        /// Every move is visited, and values may grow with the heap.
        const EVERY_MOVE: u64 = 10_000;
        /// A kernel serves, but no theorem can end the search early.
        const WITHOUT_THEOREM: u64 = 100_000;
        const WITH_THEOREM: u64 = 1_000_000;

        let game = &self.game;
        let reach = match self.heap_rule() {
            None if game.play() == Play::Misere && game.splits() => MISERE_SPLITS,
            None if !self.is_whole_game() => {
                match RegularRows::derive(game, &self.line, context)? {
                    Derivation::Regular(_) => EVERY_MOVE,
                    Derivation::Blocked(_) => SLOW,
                    Derivation::Inapplicable => SEARCHED_ROWS,
                }
            }
            None if game.is_custom() => SLOW,
            None | Some(HeapRule::Lasker) => EVERY_MOVE,
            Some(HeapRule::Code(code)) if !code.is_octal() => EVERY_MOVE,
            Some(HeapRule::Infinite(_) | HeapRule::Grundy) => WITHOUT_THEOREM,
            Some(_) => WITH_THEOREM,
        };
        Ok(if self.first < reach {
            reach
        } else {
            self.first.saturating_add(reach)
        })
    }

    /// Adds to `values` as `run` says, and calls `pause` now and then.
    ///
    /// They begin at its first position. On an error, they hold what was reached.
    pub fn seek(
        &self,
        values: &mut Values,
        run: Run,
        context: &Context,
        pause: &mut Pause,
    ) -> Result<Verdict> {
        self.admit(run, context)?;
        let Some(rule) = self.heap_rule() else {
            return Walk::new(self, run, context)?.seek(self, values, pause);
        };
        let mut heaps = Heaps::resume(rule, std::mem::take(values), context);
        let proof = heaps.run(run, context, pause);
        *values = heaps.into_values();
        proof.map(Verdict::from)
    }

    /// What `run` finds. Nobody gets its values, so it need not keep them all.
    pub fn find(&self, run: Run, context: &Context) -> Result<Findings> {
        let Some(rule) = self.heap_rule() else {
            let mut values = Values::default();
            let verdict = self.seek(&mut values, run, context, &mut |_| Ok(()))?;
            return Ok(Findings::of_run(self, &values, run, verdict, context));
        };
        self.admit(run, context)?;
        let mut heaps = Heaps::new(rule, context);
        Ok(match heaps.summarise(run, context)? {
            Ending::Whole(proof) => {
                Findings::of_run(self, heaps.values(), run, proof.into(), context)
            }
            Ending::Abridged(summary) => Findings::of_summary(&self.game, summary, context),
        })
    }

    /// Fails unless its work can be counted.
    pub fn admit_work(&self, context: &Context) -> Result<()> {
        if self.heap_rule().is_none() {
            let game = &self.game;
            reject!([
                Setting::Work,
                " is counted only for finite codes, Grundy's game and sets of subtrahends, \
                 in normal play; for {game} leave it out, and give ",
                Setting::Max,
                " or ",
                Setting::Seconds
            ]);
        }
        // It would end at another heap, and a sweep's folder does not record the method.
        if context.method == Method::Plain {
            reject!([Setting::Work, " is not counted for the plain method"]);
        }
        Ok(())
    }

    fn admit(&self, run: Run, context: &Context) -> Result<()> {
        if run.work.is_some() {
            self.admit_work(context)?;
        }
        if let Some(rules) = self
            .game
            .rule_file(context)
            .filter(|_| !self.is_whole_game())
            && let Some(domain) =
                rules.unmet_domain(&self.cells(run.max.max(self.first)), context)?
        {
            let (along, max) = (self.along(), run.max);
            reject!(
                "this row leaves the domain {domain} by {along} = {max}; a period needs a row that goes on"
            );
        }
        if run.max < self.first {
            let (along, first) = (self.along(), self.first);
            reject!([
                given(Setting::Max, run.max),
                " ends before the row begins, at {along} = {first}"
            ]);
        }
        Ok(())
    }

    /// Brings `values` up to the size `max`, even past a proof.
    pub fn extend(&self, values: &mut Values, max: u64, context: &Context) -> Result<()> {
        let run = Run {
            max,
            exhaust: true,
            goal: if self.game.has_values() {
                Goal::Values
            } else {
                Goal::Outcomes
            },
            ..Run::default()
        };
        self.seek(values, run, context, &mut |_| Ok(())).map(drop)
    }

    /// The proof of the period of its values, if one is soon found. Its heaps are sizes.
    pub fn proof(&self, context: &Context) -> Result<Option<Proof>> {
        let max = match self.heap_rule() {
            Some(_) => self.default_max(context)?,
            None => match RegularRows::derive(&self.game, &self.line, context)? {
                Derivation::Regular(rows) if rows.threshold < GLANCE => self.first + GLANCE,
                _ => return Ok(None),
            },
        };
        let run = Run {
            max,
            ..Run::default()
        };
        let mut values = Values::default();
        let verdict = self.seek(&mut values, run, context, &mut |_| Ok(()))?;
        Ok(verdict.proof().map(|proof| proof.counted_from(self.first)))
    }

    /// Its values up to the size `max`, after an [attempt](Self::attempt) that has `computed` so far.
    ///
    /// If a quotient gives its outcomes, any value but 0 is a win.
    pub fn terms(&self, max: u64, computed: u64, goal: Goal, context: &Context) -> Result<Values> {
        if let Some(found) = self.whole_quotient(Some(computed), goal, context)? {
            return Ok(wins(&found, max));
        }
        let mut values = Values::default();
        self.extend(&mut values, max, context)?;
        Ok(values)
    }

    /// Goes on from `values` as `run` says, and reports what it has however it ends.
    pub fn attempt(&self, values: &mut Values, run: Run, context: &Context) -> Reached {
        let Run { max, goal, .. } = run;
        if run.work.is_none()
            && let Ok(findings @ Some(_)) = self.by_quotient(Some(max), goal, context)
        {
            return Reached {
                findings,
                ended: Ok(()),
            };
        }
        let sought = self.seek(values, run, context, &mut |_| Ok(()));
        let len = (values.len() as u64).min(max.saturating_add(1).saturating_sub(self.first));
        let verdict = match &sought {
            Ok(verdict) => verdict.clone(),
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                return Reached {
                    findings: None,
                    ended: sought.map(drop),
                };
            }
            // The last heaps before the error have not been looked at.
            Err(_) => {
                let terms = Terms {
                    values,
                    len: len as usize,
                    goal,
                };
                self.heap_rule()
                    .and_then(|rule| terms.prove(rule).ok())
                    .into()
            }
        };
        let last = verdict
            .proof()
            .map(|proof| proof.last_heap)
            .or(len.checked_sub(1));
        Reached {
            findings: last.map(|last| Findings::of_row(self, values, last, goal, verdict, context)),
            ended: sought.map(drop),
        }
    }
}

/// What a search has reached. It may have been cut short.
pub struct Reached {
    /// What the heaps that were reached show. None if there are none, or the user has stopped it.
    pub findings: Option<Findings>,
    /// The error that cut it short.
    pub ended: Result<()>,
}

/// Seeks the period of each of `rows`, which are of one game and have fixed columns.
pub fn seek_each(rows: &[Row], run: Run, context: &Context) -> Result<Vec<Findings>> {
    let progress = context.watcher.stage("rows", Some(rows.len() as u64));
    let quiet = context.unwatched();
    let walk = Walk::new(&rows[0], run, &quiet)?;
    let mut all = Vec::new();
    // The last row mostly needs the values of all others, which the solver then has.
    for row in rows.iter().rev() {
        row.admit(run, context)?;
        let mut values = Values::default();
        let verdict = walk.seek(row, &mut values, &mut |_| Ok(()))?;
        all.push(Findings::of_run(row, &values, run, verdict, context));
        progress.reach(all.len() as u64);
    }
    all.reverse();
    Ok(all)
}
