//! The course of a proof: the search for a counterexample, the provers, and the verdict.

use grundy_core::{Context, ErrorKind, Outcome, Result, Setting, message};
use grundy_enumerate::files::AtomicFile;
use grundy_games::Game;
use grundy_lang::Value;

use super::by_induction::ByInduction;
use super::by_period::ByPeriod;
use super::options::ProveOptions;
use super::proof::{Account, Certificate, Obstacle, Proof, Refutation, Row};
use super::prover::{Argument, Prover, Termination};
use super::setback::{Attempt, Setback, unknown};
use super::smt::Script;
use super::trial::Trial;

/// The first that applies decides.
const PROVERS: &[&dyn Prover] = &[&ByPeriod, &ByInduction];

/// Tries to prove `claim` for all the positions of `game` that `options` describe.
///
/// A limit that is reached gives [`Proof::Unknown`]. It is an error if the claim makes no sense,
/// z3 is needed but missing, a file cannot be written, or the run is stopped.
pub fn prove(game: &Game, claim: &str, options: &ProveOptions, context: &Context) -> Result<Proof> {
    let trial = Trial::new(game, claim, options, context)?;
    context.note_input(&options.z3);
    // The file is made first, so that a bad name is not found after a long proof.
    let create = |path| AtomicFile::create(path, context);
    let file = options.emit.as_deref().map(create).transpose()?;

    let mut script = None;
    let attempted = attempt(&trial, &mut script);

    if let Some(file) = file
        && !is_interrupted(&attempted)
    {
        let heading = heading(&trial, claim, &attempted);
        emit(file, heading, script, context)?;
    }
    conclude(&trial, claim, attempted)
}

fn attempt(trial: &Trial, script: &mut Option<Script>) -> Attempt<Argument> {
    if let Err(setback) = trial.test_small_positions() {
        if trial.has_referee() {
            *script = PROVERS
                .iter()
                .find_map(|prover| prover.script_without_proof(trial));
        }
        return Err(setback);
    }
    for prover in PROVERS {
        if let Some(argument) = prover.prove(trial, script)? {
            return Ok(argument);
        }
    }
    // Induction applies to every game on piles.
    unknown(
        "no counterexample is among the short strings, but proofs need a fixed number of piles; \
         `check` tests longer strings",
    )
}

fn is_interrupted(attempted: &Attempt<Argument>) -> bool {
    matches!(attempted, Err(Setback::Failed(error)) if error.kind() == ErrorKind::Interrupted)
}

/// The top of a referee's file: the claim, and a warning unless a finished proof follows.
fn heading(trial: &Trial, claim: &str, attempted: &Attempt<Argument>) -> Script {
    let mut heading = Script::default();
    heading.comment(&format!("{}: {claim}", trial.subject()));
    match attempted.as_ref().map(|argument| argument.termination) {
        Ok(Termination::Shown) => {}
        Ok(Termination::Assumed) => heading.comment(
            "Conditional: the last answer was not unsat. \
             The others show the claim if play always ends.",
        ),
        Err(Setback::Refuted(_)) => {
            heading.comment("Refuted: the claim is false, so this is no proof.");
        }
        Err(Setback::Unknown(_) | Setback::Failed(_)) => heading.comment(
            "Unknown: not every obligation was discharged, so this is no proof as it stands.",
        ),
    }
    heading
}

fn emit(
    mut file: AtomicFile,
    heading: Script,
    script: Option<Script>,
    context: &Context,
) -> Result<()> {
    let Some(script) = script else {
        context.warn(message![
            Setting::Emit,
            " writes nothing, since no obligations were derived"
        ]);
        return Ok(());
    };
    file.write(format!("{heading}{script}").as_bytes())?;
    file.commit()
}

fn conclude(trial: &Trial, claim: &str, attempted: Attempt<Argument>) -> Result<Proof> {
    let account = |reason: String| Account {
        claim: claim.trim().to_owned(),
        subject: trial.subject(),
        reason,
    };
    match attempted {
        Ok(argument) => {
            let certificate = Certificate {
                account: account(argument.reason),
                bits: argument.bits,
            };
            Ok(match (argument.termination, argument.bits) {
                (Termination::Shown, None) => Proof::Proved(certificate),
                (Termination::Shown, Some(_)) => Proof::Bounded(certificate),
                (Termination::Assumed, _) => Proof::Conditional(certificate),
            })
        }
        Err(Setback::Refuted(cells)) => {
            let account = account("the game's solver contradicts it at".to_owned());
            refutation(trial, account, cells).map(Proof::Refuted)
        }
        Err(Setback::Unknown(why)) => {
            let account = account(why.worded(trial.context.wording));
            Ok(Proof::Unknown(Obstacle { account }))
        }
        Err(Setback::Failed(error)) => Err(error),
    }
}

fn refutation(trial: &Trial, account: Account, cells: Vec<Value>) -> Result<Refutation> {
    let (position, value) = cells.split_at(trial.cell_count());
    let names = trial.schema().names.clone();
    Ok(Refutation {
        account,
        position: trial.game.shape().position(position)?,
        grundy: Some(value[0].int()? as u64),
        outcome: Outcome::of(value[0].int()? as u64),
        row: Row { names, cells },
    })
}
