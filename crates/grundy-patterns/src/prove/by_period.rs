//! Claims about one heap of a game with a proved period.
//!
//! Past some heap, along each residue of a long enough modulus, every part of the claim is
//! an affine function of the number of turns. Its truth for all turns can then be read off.

use grundy_core::heap::period::{Period, Proof};
use grundy_core::words;
use grundy_enumerate::Rows;
use grundy_games::period;
use grundy_games::{Bounds, Position};
use grundy_lang::syntax::{Builtin, Comparison, Operator};
use grundy_lang::term::Term;
use num_integer::Integer;

use super::smt::{Theory, needs_bits};
use super::{Attempt, Prover, Setback, comment, hurried, unknown};
use crate::check::check;

const MOST_HEAPS: i128 = 5_000_000;
/// The most residues along which a counterexample is sought.
const MOST_DOUBTFUL: usize = 16;
/// The most values that are written out for a referee.
const MOST_WRITTEN: u64 = 200_000;

/// `start + slope·k` for every k ≥ 0.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ray {
    start: i128,
    slope: i128,
}

fn fixed(start: i128) -> Ray {
    Ray { start, slope: 0 }
}

impl Ray {
    fn constant(self) -> Option<i128> {
        (self.slope == 0).then_some(self.start)
    }

    fn each(self, other: Self, operator: Operator) -> Option<Self> {
        Some(Self {
            start: operator.apply(self.start, other.start).ok()?,
            slope: operator.apply(self.slope, other.slope).ok()?,
        })
    }

    fn scaled(self, by: i128, operator: Operator) -> Option<Self> {
        (operator == Operator::Multiply || self.slope.checked_rem(by)? == 0).then(|| {
            self.each(
                Self {
                    start: by,
                    slope: by,
                },
                operator,
            )
        })?
    }

    /// The comparison's truth, if it is the same for every k.
    fn compare(self, comparison: Comparison, other: Self) -> Option<bool> {
        let gap = self.each(other, Operator::Subtract)?;
        let (now, finally) = (
            gap.start.cmp(&0),
            if gap.slope == 0 { gap.start } else { gap.slope }.cmp(&0),
        );
        let steady =
            now == finally || (now.is_eq() && comparison.admits(now) == comparison.admits(finally));
        steady.then(|| comparison.admits(now))
    }
}

fn along(term: &Term, variables: &[Ray; 2]) -> Option<Ray> {
    let value = |term: &Term| along(term, variables);
    let truth = |term: &Term| value(term)?.compare(Comparison::NotEqual, fixed(0));
    Some(match term {
        Term::Int(number) => fixed((*number).into()),
        Term::Variable(place) => variables[*place],
        Term::Binary(operator, left, right) => {
            let (left, right) = (value(left)?, value(right)?);
            match (operator, left.constant(), right.constant()) {
                (_, Some(left), Some(right)) => fixed(operator.apply(left, right).ok()?),
                (Operator::Add | Operator::Subtract, ..) => left.each(right, *operator)?,
                (Operator::Multiply, Some(by), _) => right.scaled(by, *operator)?,
                (Operator::Multiply | Operator::Divide | Operator::Remainder, _, Some(by)) => {
                    left.scaled(by, *operator)?
                }
                (Operator::ShiftRight, _, Some(by @ 0..64)) => {
                    left.scaled(1 << by, Operator::Divide)?
                }
                (Operator::And, _, Some(mask @ 0..0x1_0000_0000))
                    if (mask + 1).count_ones() == 1 =>
                {
                    left.scaled(mask + 1, Operator::Remainder)?
                }
                _ => return None,
            }
        }
        Term::Compare(comparison, left, right) => {
            fixed(value(left)?.compare(*comparison, value(right)?)?.into())
        }
        Term::All(items) => fixed(
            items
                .iter()
                .try_fold(true, |so_far, item| Some(so_far && truth(item)?))?
                .into(),
        ),
        Term::Any(items) => fixed(
            items
                .iter()
                .try_fold(false, |so_far, item| Some(so_far || truth(item)?))?
                .into(),
        ),
        Term::If(condition, chosen, otherwise) => {
            value(if truth(condition)? { chosen } else { otherwise })?
        }
        Term::Ranked(rank, items) => {
            let mut rays: Vec<Ray> = items
                .iter()
                .map(|item| value(item))
                .collect::<Option<_>>()?;
            rays.sort_by_key(|ray| (ray.start, ray.slope));
            rays.is_sorted_by_key(|ray| ray.slope)
                .then(|| rays[*rank])?
        }
        Term::Call(Builtin::Int, number, _) => value(number)?,
        Term::Call(builtin, first, second) => fixed(
            builtin
                .on_numbers(value(first)?.constant()?, value(second)?.constant()?)
                .ok()?,
        ),
        Term::Pick(index, items) => {
            fixed((*items.get(usize::try_from(value(index)?.constant()?).ok()?)?).into())
        }
    })
}

/// The largest constant, and a common multiple of the divisors.
fn scale(term: &Term) -> (i128, i128) {
    let own = match term {
        Term::Int(number) => (i128::from(*number).abs(), 1),
        Term::Binary(operator, _, right) if let Term::Int(by @ 1..) = **right => match operator {
            Operator::Divide | Operator::Remainder => (0, by.into()),
            Operator::ShiftRight => (0, 1 << by.min(40)),
            Operator::And => (0, i128::from(by) + 1),
            _ => (0, 1),
        },
        _ => (0, 1),
    };
    let join = |(largest, multiple): (i128, i128), (other, divisor): (i128, i128)| {
        (largest.max(other), multiple.lcm(&divisor).min(1 << 50))
    };
    let (largest, multiple) = term
        .children()
        .iter()
        .map(|child| scale(child))
        .fold((own.0, 1), join);
    // Nested divisions multiply.
    (largest, multiple.saturating_mul(own.1).min(1 << 50))
}

/// That the claim follows from the period, as a problem that must have no solution.
fn obligation(prover: &Prover, claim: &Term, period: Period) -> Attempt<String> {
    if needs_bits(claim) {
        return unknown("z3 has no bit operations on all integers");
    }
    if period.end() > MOST_WRITTEN {
        return unknown("the period has too many values to write out");
    }
    let solver = prover.game.solver(prover.context)?;
    let values = (0..period.end())
        .map(|heap| solver.value(&Position::Piles(vec![heap])))
        .collect::<Result<Vec<_>, _>>()?;
    let integers = Theory { width: None };
    let names = ["n".to_owned(), "g".to_owned()];
    let Period {
        preperiod,
        period,
        saltus,
    } = period;
    let lines = [
        integers.prelude(),
        format!(
            "(define-fun table ((n Int)) Int {})\n",
            integers.lookup("n", 0, &values)
        ),
        "(declare-const n Int)\n".to_owned(),
        format!(
            "(define-fun turns () Int (ite (< n {preperiod}) 0 (div (- n {preperiod}) {period})))\n"
        ),
        format!("(define-fun g () Int (+ (table (- n (* {period} turns))) (* {saltus} turns)))\n"),
        format!("(assert (>= n {}))\n", prover.options.min.unwrap_or(0)),
        format!(
            "(assert (not (and {} {})))\n",
            integers.defined(claim, &names)?,
            integers.truth(claim, &names)?
        ),
        "(check-sat)\n".to_owned(),
    ];
    Ok(lines.concat())
}

/// The period and its window, and where z3 can check it, the step from there to the claim.
fn script(prover: &Prover, claim: &Term, proof: Proof) -> Attempt<String> {
    let Proof {
        period: Period {
            preperiod,
            period,
            saltus,
        },
        theorem,
        last_heap,
    } = proof;
    let command = format!(
        "grundy period {}",
        words::shell_word(&prover.game.to_string())
    );
    let premise = comment(&format!(
        "G(n + {period}) = G(n) + {saltus} for all n from {preperiod} on, by {theorem} and the heaps up to {last_heap}. `{command}` shows that again."
    ));
    match obligation(prover, claim, proof.period) {
        Ok(obligation) => Ok(format!(
            "{premise}; Run this with z3. Given that period, the claim holds for heaps of every size if the answer is unsat.\n\n{obligation}"
        )),
        Err(Setback::Unknown(why)) => {
            prover.context.watcher.warn(&format!(
                "the file of --emit states the period, but has no obligation to run, since {why}"
            ));
            Ok(premise + &comment(&format!("There is no obligation to run, since {why}.")))
        }
        Err(other) => Err(other),
    }
}

/// The reason that the claim is proved; None if the game has no proved period.
pub(super) fn decide(prover: &Prover) -> Attempt<Option<String>> {
    let Prover {
        game,
        claim,
        options,
        context,
        ..
    } = prover;
    let findings = game
        .heap_rule()
        .and_then(|_| period::find(game, &hurried(context)).ok());
    context.poll()?;
    let Some(proof) = findings.and_then(|findings| findings.proof) else {
        return Ok(None);
    };
    let term = claim
        .unroll(2, context)
        .map_err(|error| error.at("the claim is not supported"))?;
    if options.emit.is_some() {
        prover.script.replace(Some(script(prover, &term, proof)?));
    }
    let (largest, multiple) = scale(&term);
    let (period, min) = (i128::from(proof.period.period), options.min.unwrap_or(0));
    // With a saltus, the value must reach a multiple of the divisors too.
    let modulus = if proof.period.saltus == 0 {
        period.lcm(&multiple)
    } else {
        period * multiple
    };
    let first = (2 * largest + 2)
        .min(MOST_HEAPS)
        .max(proof.period.preperiod.max(min).into());
    if modulus > MOST_HEAPS {
        return unknown("the claim's divisors are too large to be followed through the period");
    }
    let opening = Bounds {
        min: Some(min),
        max: Some((first + modulus).min(i64::MAX.into()) as u64),
        ..Bounds::default()
    };
    if let Some(wrong) = check(
        &Rows::computed(game, &opening, grundy_core::Goal::Values, context)?,
        claim.text(),
        1,
    )?
    .counterexamples
    .pop()
    {
        return Err(Setback::Refuted(wrong.row.into()));
    }
    let solver = game.solver(context)?;
    let steps = term.size(usize::MAX) as u64;
    let mut doubtful = 0;
    for heap in first..first + modulus {
        context.spend(steps)?;
        let value = Ray {
            start: solver.value(&Position::Piles(vec![heap as u64]))?.into(),
            slope: modulus / period * i128::from(proof.period.saltus),
        };
        let truth = along(
            &term,
            &[
                Ray {
                    start: heap,
                    slope: modulus,
                },
                value,
            ],
        );
        if truth.and_then(|truth| truth.compare(Comparison::NotEqual, fixed(0))) == Some(true) {
            continue;
        }
        // A claim that does not repeat mostly fails soon, far out, or near its largest constant.
        let near_largest = (-1..3).map(|more| 0.max((largest - heap) / modulus + more));
        let turns = (0..64)
            .chain(near_largest)
            .chain((6..62).map(|power| 1 << power));
        prover.refute(
            turns
                .filter_map(|turns| i64::try_from(heap + modulus * turns).ok())
                .map(|heap| vec![heap as u64]),
        )?;
        doubtful += 1;
        if doubtful == MOST_DOUBTFUL {
            break;
        }
    }
    if doubtful > 0 {
        let last = words::grouped(first + modulus);
        return unknown(format!(
            "it holds up to heap {last}, but it does not repeat with the game's period"
        ));
    }
    Ok(Some(format!(
        "it holds for all such heaps. The values have period {period} and saltus {} from heap {} by {}; the claim was checked on heaps {min} to {}, and shown from there on for each residue modulo {modulus}.",
        proof.period.saltus,
        proof.period.preperiod,
        proof.theorem,
        first + modulus
    )))
}
