//! The turns that the provers get, and which of their findings stands.

use std::time::Duration;

use grundy_core::{Context, Error, ErrorKind, Message, Setting, message};

use super::by_automata::ByAutomata;
use super::by_induction::ByInduction;
use super::by_period::ByPeriod;
use super::method::ProofMethod;
use super::prover::{Argument, Prover, Termination, warning};
use super::referee::Referee;
use super::setback::{Attempt, Setback, unknown};
use super::trial::Trial;

/// Most proofs by automata take far less, so z3 is seldom needed, and never kept waiting long.
const QUICK_TURN: Duration = Duration::from_secs(2);
/// The most of the time that is left which one turn may take, while another still waits.
const SHARE_OF_A_TURN: f64 = 2.0 / 3.0;
/// The most of the time that is left which the search for automata may take. Deciding the claim
/// may take as long again.
const SHARE_OF_THE_SEARCH: f64 = 0.25;
/// The search for automata also ends after one of this many parts of the time-out.
const PARTS_OF_THE_TIMEOUT: u32 = 3;

/// One prover's go at a claim.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    /// For a game that is built in on one heap.
    Period,
    /// For a rule file. Its period takes longer to find, and is less often of use.
    PeriodOfRule,
    QuickAutomata,
    Induction,
    Automata,
}

/// What one method has made of a claim.
pub(super) struct Finding {
    /// None if no method has decided anything.
    pub method: Option<ProofMethod>,
    pub attempted: Attempt<Argument>,
}

/// The obligations for a referee.
pub(super) struct Paper {
    pub method: ProofMethod,
    /// If the method has not finished its proof.
    pub warning: Option<&'static str>,
    pub obligations: String,
}

/// A trial in progress.
pub(super) struct Hearing<'a> {
    trial: &'a Trial<'a>,
    /// The latest of each method that applies.
    findings: Vec<(ProofMethod, Attempt<Argument>)>,
    paper: Option<Paper>,
}

impl Turn {
    /// A referee's file should hold the proof, so the methods that it can check go first.
    fn all(trial: &Trial) -> &'static [Self] {
        match (trial.options.method, trial.referee()) {
            (Some(ProofMethod::Search | ProofMethod::Listing), _) => &[],
            (Some(ProofMethod::Period), _) => &[Self::Period, Self::PeriodOfRule],
            (Some(ProofMethod::Induction), _) => &[Self::Induction],
            (Some(ProofMethod::Automata), _) => &[Self::Automata],
            (None, Some(Referee::Mona)) => &[
                Self::Automata,
                Self::Period,
                Self::PeriodOfRule,
                Self::Induction,
            ],
            (None, Some(Referee::Z3)) => &[
                Self::Period,
                Self::Induction,
                Self::PeriodOfRule,
                Self::Automata,
            ],
            (None, None) => &[
                Self::Period,
                Self::QuickAutomata,
                Self::PeriodOfRule,
                Self::Induction,
                Self::Automata,
            ],
        }
    }

    fn method(self) -> ProofMethod {
        match self {
            Self::Period | Self::PeriodOfRule => ProofMethod::Period,
            Self::Induction => ProofMethod::Induction,
            Self::QuickAutomata | Self::Automata => ProofMethod::Automata,
        }
    }

    fn prover(self, trial: &Trial) -> Box<dyn Prover> {
        let time = share_of_the_rest(trial.context, SHARE_OF_THE_SEARCH).unwrap_or(Duration::MAX);
        let time = time.min(trial.options.timeout / PARTS_OF_THE_TIMEOUT);
        match self {
            Self::Period | Self::PeriodOfRule => Box::new(ByPeriod),
            Self::Induction => Box::new(ByInduction),
            Self::QuickAutomata => Box::new(ByAutomata {
                time: time.min(QUICK_TURN),
            }),
            Self::Automata => Box::new(ByAutomata { time }),
        }
    }
}

/// That share of what the run's time limit leaves, if it has one.
fn share_of_the_rest(context: &Context, share: f64) -> Option<Duration> {
    let rest = context.allowed_seconds()? - context.spent_seconds();
    Duration::try_from_secs_f64(rest.max(0.0) * share).ok()
}

impl<'a> Hearing<'a> {
    /// The finding that stands, and what a referee can check, if the trial has one.
    pub fn hold(trial: &'a Trial<'a>) -> (Finding, Option<Paper>) {
        let mut hearing = Self {
            trial,
            findings: Vec::new(),
            paper: None,
        };
        let turns = Turn::all(trial);
        match trial.test_small_positions() {
            Ok(()) => {
                for &turn in turns {
                    hearing.offer(turn, Some(&turn) == turns.last());
                }
            }
            Err(setback) => {
                hearing.findings.push((ProofMethod::Search, Err(setback)));
                hearing.paper = hearing.paper_without_proof(turns);
            }
        }
        let paper = hearing.paper.take();
        (hearing.verdict(), paper)
    }

    fn paper_without_proof(&self, turns: &[Turn]) -> Option<Paper> {
        let warning = warning(self.trial.referee()?, &self.findings[0].1);
        turns.iter().find_map(|turn| {
            Some(Paper {
                obligations: turn.prover(self.trial).script_without_proof(self.trial)?,
                method: turn.method(),
                warning,
            })
        })
    }

    fn finding_of(&self, method: ProofMethod) -> Option<&Attempt<Argument>> {
        let found = self.findings.iter().find(|(own, _)| *own == method);
        found.map(|(_, attempted)| attempted)
    }

    /// Gives `turn` to its prover, if that can still add something.
    fn offer(&mut self, turn: Turn, is_last: bool) {
        let mut findings = self.findings.iter();
        if findings.any(|(method, attempted)| is_final(*method, attempted)) {
            return;
        }
        let is_refuted = self.findings.iter().any(|(_, found)| is_refutation(found));
        let is_built_in = self.trial.game.heap_rule().is_some();
        match (turn, self.finding_of(ProofMethod::Automata)) {
            (Turn::Period, _) if !is_built_in => {}
            (Turn::PeriodOfRule, _) if is_built_in => {}
            // Only automata are sure to find the least counterexample.
            (Turn::QuickAutomata | Turn::Automata, None) if is_refuted => {
                self.take(Turn::QuickAutomata, is_last);
            }
            _ if is_refuted => {}
            // The period tells more than an induction could.
            (Turn::Induction, _)
                if is_built_in && self.finding_of(ProofMethod::Period).is_some() => {}
            (Turn::Automata, Some(quick)) if !is_out_of_time(quick) => {}
            _ => self.take(turn, is_last),
        }
    }

    fn take(&mut self, turn: Turn, is_last: bool) {
        let mut context = self.trial.context.clone();
        if let Some(time) = share_of_the_rest(&context, SHARE_OF_A_TURN).filter(|_| !is_last) {
            context = context.within(time);
        }
        let mut script = None;
        let attempted = turn
            .prover(self.trial)
            .prove(&self.trial.within(&context), &mut script);
        let Some(attempted) = attempted.transpose() else {
            return;
        };
        let method = turn.method();
        if let (Some(referee), Some(obligations)) = (self.trial.referee(), script) {
            self.paper = Some(Paper {
                method,
                warning: warning(referee, &attempted),
                obligations,
            });
        }
        self.findings.retain(|(earlier, _)| *earlier != method);
        self.findings.push((method, attempted));
    }

    /// The weightiest finding. If all leave the claim open, each says why.
    fn verdict(mut self) -> Finding {
        let weight = |(method, attempted): &(ProofMethod, Attempt<Argument>)| match attempted {
            Err(Setback::Failed(error)) if error.kind() != ErrorKind::Input => Weight::Stop,
            Err(Setback::Refuted(_)) => Weight::Refutation,
            Ok(_) if is_final(*method, attempted) => Weight::Proof,
            Ok(_) => Weight::PartOfAProof,
            Err(Setback::Failed(_)) => Weight::MissingProgram,
            Err(Setback::Unknown(_)) => Weight::Nothing,
        };
        // Of equals, the last is taken.
        let weightiest =
            (0..self.findings.len()).max_by_key(|&place| weight(&self.findings[place]));
        match weightiest.filter(|&place| weight(&self.findings[place]) > Weight::Nothing) {
            Some(place) => {
                let (method, attempted) = self.findings.swap_remove(place);
                let method = Some(method);
                Finding { method, attempted }
            }
            None => Finding {
                method: None,
                attempted: unknown(self.obstacles()),
            },
        }
    }

    fn obstacles(&self) -> Message {
        let mut obstacles = Vec::new();
        for (method, attempted) in &self.findings {
            if let Err(Setback::Unknown(obstacle)) = attempted {
                obstacles.push((*method, in_words(obstacle)));
            }
        }
        obstacles.sort_by_key(|(method, _)| *method == ProofMethod::Automata);
        let by_method = |all, (method, obstacle)| message![all, "\nBy {method}: ", obstacle, "."];
        match obstacles.len() {
            0 => self.why_none_applies(),
            1 => obstacles.remove(0).1,
            _ => obstacles
                .into_iter()
                .fold("no method decides it.".into(), by_method),
        }
    }

    fn why_none_applies(&self) -> Message {
        match self.trial.options.method {
            _ if self.trial.game.piles().is_none() => {
                "no counterexample is among the small positions, \
                but proofs need a fixed number of piles; `check` tests larger ones"
                    .into()
            }
            Some(ProofMethod::Period) => "no counterexample is among the small positions, \
                but this is no game on one heap whose period is soon proved"
                .into(),
            Some(ProofMethod::Listing) => "no counterexample is among the small positions, \
                but the listing proves only families of MatchNim's exceptions"
                .into(),
            _ => "no counterexample is among the small positions".into(),
        }
    }
}

/// How much a finding says.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Nothing,
    /// That is the user's to mend, unless another method does without it.
    MissingProgram,
    PartOfAProof,
    Proof,
    Refutation,
    Stop,
}

/// Whether no other method could add to it.
fn is_final(method: ProofMethod, attempted: &Attempt<Argument>) -> bool {
    match attempted {
        Ok(_) | Err(Setback::Refuted(_)) if method == ProofMethod::Automata => true,
        Ok(argument) => argument.bits.is_none() && argument.termination == Termination::Shown,
        Err(Setback::Failed(error)) => error.kind() != ErrorKind::Input,
        Err(Setback::Refuted(_) | Setback::Unknown(_)) => false,
    }
}

fn is_refutation(attempted: &Attempt<Argument>) -> bool {
    matches!(attempted, Err(Setback::Refuted(_)))
}

fn is_out_of_time(attempted: &Attempt<Argument>) -> bool {
    matches!(attempted, Err(Setback::Unknown(error)) if error.kind() == ErrorKind::OutOfTime)
}

fn in_words(obstacle: &Error) -> Message {
    let has_way_out = obstacle.message().mentions().next().is_some();
    match obstacle.kind() {
        ErrorKind::OutOfTime if !has_way_out => message![
            obstacle.message().clone(),
            "; raise ",
            Setting::Timeout,
            ", or add ",
            Setting::Force
        ],
        _ => obstacle.message().clone(),
    }
}
