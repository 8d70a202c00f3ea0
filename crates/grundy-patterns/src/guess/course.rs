//! The course of a search: formulas, or else an automaton, and then proofs.

use std::time::{Duration, Instant};

use grundy_core::{Context, Goal, Result, Setting, given, message, words};
use grundy_enumerate::Rows;
use itertools::Itertools;

use super::automaton::{self, GuessedAutomaton};
use super::claim::Claim;
use super::guessers::{GUESSERS, Trial, Turnout};
use super::guesses::{Guess, Guesses};
use super::judge::Judge;
use super::options::GuessOptions;
use super::proving::Proving;
use super::roles::{Roles, Target};
use super::search::Search;
use super::split::Split;

const DEFAULT_TIME: Duration = Duration::from_secs(20);
/// The most of the time that is left which one guesser may take, so that the later ones get a turn.
const SHARE_OF_A_TURN: f64 = 0.6;
/// A formula that is fitted on fewer rows than this, or tested on fewer, says nothing.
const FEWEST_ROWS: usize = 4;
/// Longer guesses than the first few only say the same at more length.
const MOST_GUESSES: usize = 3;

/// Seeks formulas for the values, the outcomes or else the last column of `rows`.
pub fn guess(rows: &Rows, options: &GuessOptions) -> Result<Guesses> {
    let context = rows.context();
    let new_prover = |proving| Proving::new(rows, proving);
    let prover = options.prove.as_ref().map(new_prover).transpose()?;
    let time = options.time.or((!context.force).then_some(DEFAULT_TIME));

    let mut course = Course::new(rows, options.value, time)?;
    let claims = course.formulas()?;
    let mut automaton = None;
    if claims.is_empty() {
        automaton = course.automaton()?;
        if let Some(time) = time.filter(|_| course.is_cut_short()) {
            let time = words::duration(time.as_secs_f64());
            context.warn(message![
                "the search was cut short, to end within {time}; fewer rows are quicker, and ",
                Setting::Seconds,
                " allows more"
            ]);
        }
    }

    let Split { fitted, tested, .. } = course.split;
    let unseen = &course.split.unseen;
    let as_guess = |claim| Guess::new(claim, fitted, tested);
    let mut guesses = claims.into_iter().map(as_guess).collect_vec();
    if let Some(prover) = prover {
        prover.prove_each(&mut guesses)?;
    }
    Ok(Guesses {
        guesses,
        fitted,
        tested,
        automaton,
        tested_members: (unseen.goal == Goal::Outcomes).then(|| unseen.members().count() as u64),
        outcomes_setting: (course.target == Target::Grundy)
            .then(|| context.word(&Setting::Outcomes.into())),
        remark: course.remark(),
        tried: course.tried,
        subject: rows.describe(),
    })
}

/// The claims that are found in `time`, for all values or for the positions of one.
pub(crate) fn formulas_within(
    rows: &Rows,
    value: Option<u64>,
    time: Duration,
) -> Result<Vec<String>> {
    let claims = Course::new(rows, value, Some(time))?.formulas()?;
    Ok(claims.iter().map(Claim::to_string).collect())
}

struct Course<'a> {
    rows: &'a Rows,
    target: Target,
    split: Split,
    judge: Judge<'a>,
    tried: Vec<Trial>,
    /// When no more formulas are sought.
    deadline: Option<Instant>,
}

impl<'a> Course<'a> {
    fn new(rows: &'a Rows, value: Option<u64>, time: Option<Duration>) -> Result<Self> {
        let roles = Roles::of(rows, value)?;
        let target = roles.target.clone();
        let split = Split::read(rows, roles)?;
        Ok(Self {
            rows,
            judge: Judge::new(rows, &split),
            target,
            split,
            tried: Vec::new(),
            deadline: time.map(|time| Instant::now() + time),
        })
    }

    /// The context for a turn that may take this `share` of the time that is left.
    fn turn(&self, share: f64) -> Context {
        let context = self.rows.context().clone();
        match self.deadline {
            Some(deadline) => {
                let left = deadline.saturating_duration_since(Instant::now());
                context.within(left.mul_f64(share))
            }
            None => context,
        }
    }

    fn has_enough_rows(&self) -> bool {
        self.split.seen.rows.len().min(self.split.unseen.rows.len()) >= FEWEST_ROWS
    }

    /// The claims that the guessers find, the plainest first.
    fn formulas(&mut self) -> Result<Vec<Claim>> {
        if !self.has_enough_rows() {
            return Ok(Vec::new());
        }
        let claim_of = |formula| self.target.claim(formula);
        if let Some(only) = self.only_target() {
            return Ok(vec![claim_of(self.split.seen.constant(only))]);
        }
        let mut formulas = Vec::new();
        for guesser in GUESSERS {
            let context = self.turn(SHARE_OF_A_TURN);
            let seen = &self.split.seen;
            let mut search = Search::new(seen, &self.judge, &claim_of, formulas, &context);
            self.tried.extend(guesser.take_turn(&mut search)?);
            formulas = search.into_formulas();
        }
        let mut claims = formulas.into_iter().map(claim_of).collect_vec();
        claims.sort_by_cached_key(Claim::effort);
        if let Some(best) = claims.first().cloned() {
            claims.retain(|claim| claim.is_worth_reading_after(&best));
        }
        claims.truncate(MOST_GUESSES);
        Ok(claims)
    }

    fn automaton(&mut self) -> Result<Option<GuessedAutomaton>> {
        if !self.has_enough_rows() || !automaton::suits(&self.split) {
            return Ok(None);
        }
        let context = &self.turn(1.0);
        let mut learned = None;
        let turnout = Turnout::of_bold(&self.judge, || {
            learned = automaton::learn(&self.split, &self.target, &self.judge, context)?;
            Ok(learned.is_some())
        })?;
        self.tried.push(Trial {
            form: "automata",
            turnout,
        });
        Ok(learned)
    }

    fn is_cut_short(&self) -> bool {
        let mut tried = self.tried.iter();
        tried.any(|trial| trial.turnout == Turnout::OutOfTime)
    }

    /// The target, if all rows have the same.
    fn only_target(&self) -> Option<i64> {
        let Split { seen, unseen, .. } = &self.split;
        let mut targets = seen.exact_targets.iter().chain(&unseen.exact_targets);
        (*targets.all_equal_value().ok()?).try_into().ok()
    }

    /// A sentence on what else the user might ask of these rows, if they all have one target.
    fn remark(&self) -> Option<String> {
        let is_filtered = self.rows.filter().is_some();
        let remark = match (&self.target, self.only_target()?) {
            (Target::Grundy, value) if is_filtered => message![
                "The filter keeps rows of one value. In its place, ",
                given(Setting::Value, value),
                " asks which positions have it."
            ],
            (Target::Lose, 1) => {
                "Every row loses. To describe those positions, the table needs the others too."
                    .into()
            }
            (Target::Level(..), 0) => "No row has this value.".into(),
            _ => return None,
        };
        Some(self.rows.context().word(&remark))
    }
}
