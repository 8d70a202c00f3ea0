//! Putting obligations to z3, several at a time.

use std::iter;
use std::slice;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Duration;

use grundy_core::{Context, Message, Result, Setting, message};
use rayon::prelude::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use super::expr::Number;
use super::obligation::{Obligation, Preamble};
use super::script::{Command, Script};
use super::z3::{Allowance, Reply, Z3};

const MEBIBYTE: u64 = 1 << 20;
/// Fewer runs go on at once than would leave each less memory than this.
const LEAST_SHARE: u64 = 512 * MEBIBYTE;
/// A game's solver can mostly value a position whose cells are below this.
const SMALL_CELL: u32 = 250;
/// The search for such a position gets this many times less time than its obligation.
const SMALL_SEARCH_DIVISOR: u32 = 10;

/// An obligation that was not discharged.
pub(crate) struct Failure<'a> {
    pub obligation: &'a Obligation,
    pub cause: Cause,
}

/// Why an obligation was not discharged.
pub(crate) enum Cause {
    /// It is false at the position with these cells.
    FalseAt(Vec<u64>),
    /// It is false, at a position that is too large to hold.
    FalseFarOut,
    /// z3 did not decide it, for this reason.
    Undecided(Message),
}

/// Discharges the obligations of one proof.
pub(crate) struct Discharger<'a> {
    pub z3: &'a Z3,
    pub preamble: &'a Preamble,
    /// The time for each obligation.
    pub timeout: Duration,
    pub context: &'a Context,
}

impl Discharger<'_> {
    /// None if `obligation` is discharged.
    pub fn cause_of_failure(&self, obligation: &Obligation) -> Result<Option<Cause>> {
        let failure = self.first_failure(slice::from_ref(obligation))?;
        Ok(failure.map(|failure| failure.cause))
    }

    /// Runs `obligations` in parallel until one fails. None if all are discharged.
    pub fn first_failure<'a>(&self, obligations: &'a [Obligation]) -> Result<Option<Failure<'a>>> {
        let context = self.context;
        let total = obligations.len() as u64;
        let progress = context.watcher.stage("obligations", Some(total));
        let runs = self.runs_at_once(obligations.len());
        let mebibytes = (context.memory / MEBIBYTE / runs as u64).clamp(1, u32::MAX.into());

        let taken = AtomicUsize::new(0);
        let done = AtomicU64::new(0);
        let has_failed = AtomicBool::new(false);
        let attempt = |obligation: &'a Obligation| {
            let allowance = Allowance {
                time: self.timeout,
                mebibytes,
                is_given_up: &|| has_failed.load(Relaxed) || context.poll().is_err(),
            };
            let cause = self.discharge(obligation, allowance).transpose();
            progress.reach(done.fetch_add(1, Relaxed) + 1);
            // Only the first to fail reports, since it is what made the others give up.
            let cause = cause.filter(|_| !has_failed.swap(true, Relaxed))?;
            Some(cause.map(|cause| Failure { obligation, cause }))
        };
        let work =
            |_| iter::from_fn(|| obligations.get(taken.fetch_add(1, Relaxed))).find_map(attempt);

        let workers = (0..runs).into_par_iter().with_max_len(1);
        let failure = context.pool()?.install(|| workers.find_map_any(work));
        context.poll()?;
        failure.transpose()
    }

    fn runs_at_once(&self, obligations: usize) -> usize {
        let shares = (self.context.memory / LEAST_SHARE) as usize;
        self.context.threads().min(obligations).min(shares).max(1)
    }

    /// Asks in each way until z3 decides. None if the obligation is discharged.
    fn discharge(&self, obligation: &Obligation, allowance: Allowance) -> Result<Option<Cause>> {
        let problem = self.preamble.problem(obligation);
        let questions = self.preamble.questions(obligation);
        let share = Allowance {
            time: allowance.time / questions.len() as u32,
            ..allowance
        };
        let seconds = allowance.time.as_secs();
        let mut why = message![
            "no answer in {seconds} s; ",
            Setting::Timeout,
            " allows more"
        ];
        for question in questions.iter().take_while(|_| !(allowance.is_given_up)()) {
            match self.ask(problem.clone(), question, share)? {
                Reply::Unsat => return Ok(None),
                Reply::Sat(values) => {
                    let small = self.small_solution(problem, question, allowance)?;
                    let position = small.or_else(|| self.position(values));
                    return Ok(Some(position.map_or(Cause::FalseFarOut, Cause::FalseAt)));
                }
                Reply::Silence => {}
                Reply::OutOfMemory => why = too_little_memory(allowance.mebibytes),
                Reply::Other(line) => why = message!["z3 says: {line}"],
            }
        }
        Ok(Some(Cause::Undecided(why)))
    }

    /// The game's solver has to confirm a counterexample, so a small one is worth more.
    fn small_solution(
        &self,
        mut problem: Script,
        question: &Command,
        allowance: Allowance,
    ) -> Result<Option<Vec<u64>>> {
        let limit = self.preamble.theory.number(SMALL_CELL);
        for &cell in &self.preamble.cells {
            problem.push(Command::assert(&Number::from(cell).below(&limit)));
        }
        let brief = Allowance {
            time: allowance.time / SMALL_SEARCH_DIVISOR,
            ..allowance
        };
        Ok(match self.ask(problem, question, brief)? {
            Reply::Sat(values) => self.position(values),
            _ => None,
        })
    }

    fn ask(&self, mut problem: Script, question: &Command, allowance: Allowance) -> Result<Reply> {
        problem.push(question.clone());
        problem.push(Command::get_values(&self.preamble.cells));
        self.z3.ask(&problem, allowance)
    }

    /// None if some cell was too large to be read.
    fn position(&self, values: Vec<u64>) -> Option<Vec<u64>> {
        (values.len() == self.preamble.cells.len()).then_some(values)
    }
}

fn too_little_memory(mebibytes: u64) -> Message {
    message![
        "z3 needs more than its {mebibytes} MiB; raise ",
        Setting::Memory,
        ", or lower ",
        Setting::Threads
    ]
}
