//! What must be shown for a formula to be the Grundy function.
//!
//! Each obligation is one function here. It gives the obligation's meaning, and
//! assertions that describe a position where that is not so.

use grundy_core::{Context, Goal, Play, Result};
use grundy_lang::term::Term;

use super::encoding::Encoding;
use super::moves::MoveForm;
use super::problem::Problem;
use crate::prove::setback::Attempt;
use crate::prove::smt::{Number, Obligation, Preamble, Truth, written_size};

/// The forms of move in one obligation that no move keeps the value. Several can run at once.
const FORMS_PER_OBLIGATION: usize = 8;
/// The work, as a refusal for want of memory names it.
const WRITING: &str = "writing out the obligations";

/// All that an induction has to show.
pub(super) struct Obligations {
    pub preamble: Preamble,
    /// Together they show the statement, if play always ends.
    pub induction: Vec<Obligation>,
    /// Ways to show that play ends. One is enough, and the last holds if any does.
    pub descents: Vec<Descent>,
    /// Set if the proof covers only small positions.
    pub bound: Option<Bound>,
}

/// That every move lowers some measure of the position.
pub(super) struct Descent {
    /// It completes "every move lowers …".
    pub measure: &'static str,
    pub obligation: Obligation,
}

/// The positions that a proof in bit-vectors covers.
pub(super) struct Bound {
    /// They have every cell below 2 to this power.
    pub bits: u32,
    /// That the claim speaks of none of them. This one must be false, or the others show nothing.
    pub vacuity: Obligation,
}

impl Obligations {
    pub fn derive(problem: &Problem, context: &Context) -> Attempt<Self> {
        let size = problem.terms().map(|term| written_size(term)).sum();
        context.need_memory(size, WRITING)?;
        let encoding = &Encoding::new(problem, context)?;
        let preamble = encoding.preamble()?;

        let mut induction = vec![
            conditions_are_defined(encoding)?,
            formula_is_natural(encoding)?,
            rules_are_defined(encoding),
            no_move_leaves(encoding),
        ];
        let groups = encoding.moves.chunks(FORMS_PER_OBLIGATION);
        induction.extend(groups.map(|forms| no_move_keeps_value(encoding, forms)));
        if problem.play == Play::Misere {
            induction.push(end_has_value_one(encoding));
        }
        induction.extend(smaller_values_are_reached(encoding, context)?);

        let mut descents = vec![piles_shrink(encoding)];
        if problem.piles < problem.cell_count() {
            descents.push(piles_or_state_shrink(encoding));
        }
        let bound = encoding.bound.map(|bits| Bound {
            bits,
            vacuity: vacuity(encoding),
        });
        Ok(Self {
            preamble,
            induction,
            descents,
            bound,
        })
    }
}

/// An obligation about the positions that the claim does not excuse.
fn unless_excused(
    encoding: &Encoding,
    meaning: &str,
    failure: impl IntoIterator<Item = Truth>,
) -> Obligation {
    let is_claimed = encoding.excused.not();
    Obligation {
        meaning: meaning.to_owned(),
        failure: [is_claimed].into_iter().chain(failure).collect(),
    }
}

/// That some move of one of `forms` meets `condition`. The choices are left for z3 to find.
fn some_move(forms: &[MoveForm], condition: impl Fn(&MoveForm) -> Truth) -> Truth {
    Truth::any(forms.iter().map(|form| form.legal.and(&condition(form))))
}

/// This is the only one that is about the excused positions too.
fn conditions_are_defined(encoding: &Encoding) -> Result<Obligation> {
    let excused = &encoding.problem.statement.excused;
    Ok(Obligation {
        meaning: "the claim's conditions are always defined".to_owned(),
        failure: vec![encoding.translator().defined(excused)?.not()],
    })
}

fn formula_is_natural(encoding: &Encoding) -> Result<Obligation> {
    let formula = &encoding.problem.statement.formula;
    let is_natural = Truth::all([
        encoding.translator().defined(formula)?,
        encoding.value().at_least(&encoding.theory.number(0)),
    ]);
    let meaning = "the formula is always defined and never negative";
    Ok(unless_excused(encoding, meaning, [is_natural.not()]))
}

fn rules_are_defined(encoding: &Encoding) -> Obligation {
    let some_error = Truth::any(encoding.moves.iter().map(|form| form.defined.not()));
    let meaning = "every expression in the rules is defined";
    unless_excused(encoding, meaning, [some_error])
}

/// The induction knows the value of an option only if it covers that option.
fn no_move_leaves(encoding: &Encoding) -> Obligation {
    let leaves = some_move(&encoding.moves, |form| {
        Truth::any(form.parts.iter().map(|part| encoding.covers(part).not()))
    });
    let meaning = "no move leaves the positions that the claim is about";
    unless_excused(encoding, meaning, [leaves])
}

/// The first half of the mex rule, for the moves of `forms`.
fn no_move_keeps_value(encoding: &Encoding, forms: &[MoveForm]) -> Obligation {
    let value = encoding.value();
    let keeps = some_move(forms, |form| encoding.value_after(form).equals(&value));
    match encoding.problem.statement.goal {
        Goal::Values => unless_excused(encoding, "no move keeps the formula's value", [keeps]),
        Goal::Outcomes => {
            let loses = value.equals(&encoding.theory.number(0));
            let meaning = "no move leads from a losing position to another";
            unless_excused(encoding, meaning, [loses, keeps])
        }
    }
}

/// In misère play, this takes the place of the mex rule where there is no move.
fn end_has_value_one(encoding: &Encoding) -> Obligation {
    let is_stuck = encoding.moves.iter().map(|form| form.never(&true.into()));
    let is_wrong = encoding.value().equals(&encoding.theory.number(1)).not();
    let meaning = "a position without moves has the value 1";
    unless_excused(encoding, meaning, is_stuck.chain([is_wrong]))
}

/// The second half of the mex rule. It is the hardest for z3, so each case of the formula gets one.
fn smaller_values_are_reached(encoding: &Encoding, context: &Context) -> Result<Vec<Obligation>> {
    let meaning = match encoding.problem.statement.goal {
        Goal::Values => "every smaller value is reached by some move",
        Goal::Outcomes => "every winning position has a move to a losing one",
    };
    let target = encoding.target();
    let is_natural = target.at_least(&encoding.theory.number(0));
    let mut is_missed = vec![is_natural.and(&target.below(&encoding.value()))];
    if encoding.problem.play == Play::Misere {
        is_missed.push(some_move(&encoding.moves, |_| true.into()));
    }
    let unreached = no_move_reaches(encoding, &target);
    let cases = cases(encoding)?;

    // As text, each case repeats all of this, and a text takes up to twice its size as it grows.
    let size: usize = unreached.iter().map(Truth::printed_size).sum();
    context.need_memory((2 * cases.len() * size) as f64, WRITING)?;
    is_missed.extend(unreached);

    let mut obligations = Vec::new();
    for case in cases {
        context.poll()?;
        let failure = [case].into_iter().chain(is_missed.iter().cloned());
        obligations.push(unless_excused(encoding, meaning, failure));
    }
    Ok(obligations)
}

fn no_move_reaches(encoding: &Encoding, target: &Number) -> Vec<Truth> {
    let mut assertions = Vec::new();
    for form in &encoding.moves {
        let reaches = encoding.value_after(form).equals(target);
        assertions.extend(form.hints(&reaches, target));
        assertions.push(form.never(&reaches));
    }
    assertions
}

/// The conditions of the cases of `a if x else b if y else c`. Every position meets one.
fn cases(encoding: &Encoding) -> Result<Vec<Truth>> {
    let mut cases = Vec::new();
    let mut none_earlier = Vec::new();
    let mut rest = &*encoding.problem.statement.formula;
    while let Term::If(condition, _, otherwise) = rest {
        let condition = encoding.translator().truth(condition)?;
        let case = none_earlier.iter().chain([&condition]).cloned();
        cases.push(Truth::all(case));
        none_earlier.push(condition.not());
        rest = otherwise;
    }
    cases.push(Truth::all(none_earlier));
    Ok(cases)
}

fn piles_shrink(encoding: &Encoding) -> Descent {
    descent(encoding, "the sum of the piles", 0)
}

fn piles_or_state_shrink(encoding: &Encoding) -> Descent {
    let state = encoding.cells.len() - encoding.problem.piles;
    let measure = "the sum of the piles, or else that of the state";
    descent(encoding, measure, state)
}

/// That each part that a move leaves has a lower sum of piles, or the same and a lower sum of its
/// last `tie_breakers` cells.
fn descent(encoding: &Encoding, measure: &'static str, tie_breakers: usize) -> Descent {
    let theory = encoding.theory;
    let piles = |cells: &[Number]| theory.sum(&cells[..encoding.problem.piles]);
    let tie_break = |cells: &[Number]| theory.sum(&cells[cells.len() - tie_breakers..]);
    let piles_before = piles(&encoding.cells);
    let tie_break_before = tie_break(&encoding.cells);

    let is_lower = |part: &Vec<Number>| {
        let piles_after = piles(part);
        let is_tied = piles_after.equals(&piles_before);
        let wins_tie = is_tied.and(&tie_break(part).below(&tie_break_before));
        piles_after.below(&piles_before).or(&wins_tie)
    };
    let stalls = some_move(&encoding.moves, |form| {
        Truth::all(form.parts.iter().map(is_lower)).not()
    });
    let obligation = unless_excused(encoding, &format!("every move lowers {measure}"), [stalls]);
    Descent {
        measure,
        obligation,
    }
}

/// A solution of this one is a position that both the bound and the claim take in.
fn vacuity(encoding: &Encoding) -> Obligation {
    let min = encoding.theory.number(encoding.problem.min);
    let piles = &encoding.cells[..encoding.problem.piles];
    let meaning = "the claim excuses every position that is covered";
    unless_excused(
        encoding,
        meaning,
        piles.iter().map(|pile| pile.at_least(&min)),
    )
}
