//! A proof by the period, for a referee: the period, and the step from there to the claim.

use grundy_core::heap::period::{Period, Proof as PeriodProof};
use grundy_core::{Result, Setting, message, words};
use grundy_games::Position;
use grundy_lang::term::Term;
use itertools::Itertools;

use crate::prove::setback::{Attempt, Setback, unknown};
use crate::prove::smt::integers::{ADD, AT_LEAST, DIV, LESS, MULTIPLY, SUBTRACT};
use crate::prove::smt::{
    Command, Function, Number, Numeric, Script, Theory, Translator, Truth, Variable, needs_bits,
};
use crate::prove::trial::Trial;

/// The most values that are written out. So many make a file of some megabytes.
const MOST_WRITTEN: u64 = 200_000;

const THEORY: Theory = Theory::Integers;
const HEAP: Variable = Variable::Letter('n');
/// The values up to the end of the first period.
const TABLE: Function<Numeric> = Function::named("table");
/// How many whole periods lie between the preperiod and the heap.
const TURNS: Function<Numeric> = Function::named("turns");
/// The value of the heap.
const GRUNDY: Function<Numeric> = Function::named("g");

/// States the period, and adds an obligation if one can be written.
pub(super) fn script(trial: &Trial, claim: &Term, proof: PeriodProof) -> Attempt<Script> {
    let mut script = Script::default();
    script.comment(&premise(trial, proof));
    match obligation(trial, claim, proof.period) {
        Ok(obligation) => {
            script.comment(
                "Run this with z3. Given that period, \
                 the claim holds for heaps of every size if the answer is unsat.",
            );
            script.blank_line();
            script.append(obligation);
        }
        Err(Setback::Unknown(why)) => {
            let why = why.worded(trial.context.wording);
            trial.context.warn(message![
                "the file of ",
                Setting::Emit,
                " states the period, but has no obligation to run, since {why}"
            ]);
            script.comment(&format!("There is no obligation to run, since {why}."));
        }
        Err(other) => return Err(other),
    }
    Ok(script)
}

/// The file names a command whichever front end wrote it, since its reader is someone else.
fn premise(trial: &Trial, proof: PeriodProof) -> String {
    let Period {
        preperiod,
        period,
        saltus,
    } = proof.period;
    let theorem = proof.theorem;
    let last_heap = proof.last_heap;
    let game = words::shell_word(&trial.game.to_string());
    format!(
        "G(n + {period}) = G(n) + {saltus} for all n from {preperiod} on, by {theorem} \
         and the heaps up to {last_heap}. `grundy period {game}` shows that again."
    )
}

/// That the claim follows from the period, as a problem that must have no solution.
fn obligation(trial: &Trial, claim: &Term, period: Period) -> Attempt<Script> {
    if needs_bits(claim) {
        return unknown("z3 has no bit operations on all integers");
    }
    if period.end() > MOST_WRITTEN {
        return unknown("the period has too many values to write out");
    }
    let table = lookup(0, &first_values(trial, period)?);
    let translator = Translator {
        theory: THEORY,
        variables: &[HEAP.into(), GRUNDY.constant()],
    };
    let holds = translator.defined(claim)?.and(&translator.truth(claim)?);
    let min = THEORY.number(trial.options.smallest_pile());
    let is_claimed: Truth = AT_LEAST.of([&HEAP.into(), &min]);

    let mut script = THEORY.prelude();
    script.push(THEORY.define(TABLE, &[HEAP], &table));
    script.push(THEORY.declare(HEAP));
    script.push(THEORY.define(TURNS, &[], &turns(period)));
    script.push(THEORY.define(GRUNDY, &[], &grundy(period)));
    script.push(Command::assert(&is_claimed));
    script.push(Command::assert(&holds.not()));
    script.push(Command::check());
    Ok(script)
}

fn first_values(trial: &Trial, period: Period) -> Result<Vec<u64>> {
    let solver = trial.game.solver(trial.context)?;
    let value = |heap| solver.value(&Position::Piles(vec![heap]));
    (0..period.end()).map(value).collect()
}

/// The value of the heap by a binary search in `values`, which are those from heap `first` on.
fn lookup(first: u64, values: &[u64]) -> Number {
    if values.iter().all_equal() {
        return THEORY.number(values[0]);
    }
    let (lower, upper) = values.split_at(values.len() / 2);
    let middle = first + lower.len() as u64;
    let is_lower = Number::from(HEAP).below(&THEORY.number(middle));
    is_lower.select(&lookup(first, lower), &lookup(middle, upper))
}

fn turns(period: Period) -> Number {
    let heap = Number::from(HEAP);
    let preperiod = THEORY.number(period.preperiod);
    let past = SUBTRACT.of([&heap, &preperiod]);
    let turns = DIV.of([&past, &THEORY.number(period.period)]);
    LESS.of([&heap, &preperiod])
        .select(&THEORY.number(0), &turns)
}

fn grundy(period: Period) -> Number {
    let each_turn = |step: u64| MULTIPLY.of([&THEORY.number(step), &TURNS.constant()]);
    let reduced = SUBTRACT.of([&HEAP.into(), &each_turn(period.period)]);
    ADD.of([&TABLE.of([&reduced]), &each_turn(period.saltus)])
}
