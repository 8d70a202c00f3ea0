//! The course of a proof by the period.

use std::ops::Range;

use grundy_core::heap::period::{Period, Proof as PeriodProof};
use grundy_core::{Goal, MAX_PILE, words};
use grundy_enumerate::Rows;
use grundy_games::period::{self, Row};
use grundy_games::{Bounds, Position};
use grundy_lang::term::Term;
use itertools::Itertools;
use num_integer::Integer;

use super::ray::{Ray, Turns};
use super::referee;
use super::scale::Scale;
use crate::prove::prover::{Argument, Prover, Termination};
use crate::prove::referee::Referee;
use crate::prove::setback::{Attempt, unknown};
use crate::prove::trial::{Trial, hurried};

/// The most heaps that a claim's constants or divisors may add to the work, which is then seconds.
const MOST_HEAPS: i128 = 5_000_000;
/// The most residues along which a counterexample is sought.
const MOST_DOUBTFUL: usize = 16;
/// Along each, it is sought on all of these turns,
const EARLY_TURNS: Range<i128> = 0..64;
/// on these turns from the one that reaches the claim's largest constant,
const NEARBY_TURNS: Range<i128> = -1..3;
/// and on the turns that are these powers of two.
const FAR_POWERS: Range<u32> = 6..62;

/// More rows than this take too long to follow one by one.
const MOST_ROWS: usize = 64;

/// Applies to a game of which the claim is about a few rows, each with a period that is soon proved.
pub(crate) struct ByPeriod;

/// A row, with its proved period.
struct Periodic {
    row: Row,
    proof: PeriodProof,
}

impl Prover for ByPeriod {
    fn prove(&self, trial: &Trial, script: &mut Option<String>) -> Attempt<Option<Argument>> {
        let periodic = periodic_rows(trial);
        trial.context.poll()?;
        let Some(periodic) = periodic else {
            return Ok(None);
        };
        let claim = trial.unrolled_claim()?;
        if trial.referee() == Some(Referee::Z3) {
            *script = Some(referee::script(trial, &claim, periodic[0].proof)?.to_string());
        }
        let min = trial.options.smallest_pile();
        let choose = |one: &Periodic| Residues::choose(&claim, one.proof.period, min);
        let residues: Vec<Residues> = periodic.iter().map(choose).try_collect()?;
        test_heaps_up_to(trial, residues.iter().map(Residues::end).fold(0, i128::max))?;
        for (one, residues) in periodic.iter().zip(&residues) {
            residues.follow(trial, &one.row, &claim)?;
        }
        Ok(Some(Argument {
            reason: reason(&periodic, min, &residues),
            bits: None,
            // Each period theorem shows that too.
            termination: Termination::Shown,
        }))
    }
}

/// The bounds that pick the rows.
fn bounds(trial: &Trial) -> Bounds {
    Bounds {
        piles: trial.options.piles,
        ranges: trial.options.ranges.clone(),
        ..Bounds::default()
    }
}

/// None unless they have all the positions that the claim is about.
fn periodic_rows(trial: &Trial) -> Option<Vec<Periodic>> {
    let context = hurried(trial.context);
    let has_domain = trial
        .game
        .rule_file(&context)
        .is_some_and(|rules| rules.has_domain());
    // A referee's file speaks of one heap.
    let suits_referee = trial.referee().is_none() || trial.cell_count() == 1;
    if trial.schema().piles.is_empty() || has_domain || !suits_referee {
        return None;
    }
    let rows = period::Rows::within(trial.game, &bounds(trial), &context).ok()?;
    if rows.last.is_some() || rows.all.len() > MOST_ROWS {
        return None;
    }
    let with_proof = |row: Row| {
        let proof = row.proof(&context).ok()??;
        Some(Periodic { row, proof })
    };
    rows.all.into_iter().map(with_proof).collect()
}

fn test_heaps_up_to(trial: &Trial, last: i128) -> Attempt<()> {
    let fixed = trial.options.ranges.iter().map(|range| range.span.high);
    let heaps = Bounds {
        min: Some(trial.options.smallest_pile()),
        max: Some(fixed.fold(last.min(MAX_PILE.into()) as u64, u64::max)),
        ..bounds(trial)
    };
    trial.test_rows(&Rows::computed(
        trial.game,
        &heaps,
        Goal::Values,
        trial.context,
    )?)
}

fn reason(periodic: &[Periodic], min: u64, residues: &[Residues]) -> String {
    let Periodic { row, proof } = &periodic[0];
    let Period {
        preperiod,
        period,
        saltus,
    } = proof.period;
    let theorem = proof.theorem;
    let last = residues.iter().map(Residues::end).fold(0, i128::max);
    if !row.is_whole_game() {
        let rows = words::counted(periodic.len() as u64, "row");
        let along = row.along();
        let periods = periodic
            .iter()
            .map(|one| one.proof.period.period)
            .unique()
            .collect_vec();
        let periods = words::listed(&periods);
        return format!(
            "it holds for positions of every size. It is about {rows} along {along}, where the \
             values repeat after {periods} by {theorem}; the claim was checked up to {along} = {last}, \
             and shown from there on for each residue."
        );
    }
    let modulus = residues[0].modulus;
    format!(
        "it holds for heaps of every size. The values have period {period} and saltus {saltus} \
         from heap {preperiod} by {theorem}; the claim was checked on heaps {min} to {last}, \
         and shown from there on for each residue modulo {modulus}."
    )
}

/// All heaps from `first` on, split up by their residues.
struct Residues {
    /// It is not below the preperiod.
    first: i128,
    /// It is a multiple of the period.
    modulus: i128,
    /// What adding the modulus to a heap adds to its value.
    rise: i128,
    /// The largest constant of the claim.
    largest: i128,
}

impl Residues {
    fn choose(claim: &Term, period: Period, min: u64) -> Attempt<Self> {
        let Scale { largest, multiple } = Scale::of(claim);
        let length = i128::from(period.period);
        // With a saltus, the value must rise by a multiple of the divisors too.
        let modulus = match period.saltus {
            0 => length.lcm(&multiple),
            _ => length * multiple,
        };
        if modulus > MOST_HEAPS {
            return unknown("the claim's divisors are too large to be followed through the period");
        }
        // Most comparisons have settled once the heap is past the sum of any two constants.
        let settled = (2 * largest + 2).min(MOST_HEAPS);
        Ok(Self {
            first: settled.max(period.preperiod.max(min).into()),
            modulus,
            rise: modulus / length * i128::from(period.saltus),
            largest,
        })
    }

    /// The heap after the first one of each residue.
    fn end(&self) -> i128 {
        self.first + self.modulus
    }

    /// Fails unless `claim` is seen to hold on every turn of every residue.
    fn follow(&self, trial: &Trial, row: &Row, claim: &Term) -> Attempt<()> {
        let solver = trial.game.solver(trial.context)?;
        let steps = claim.size(usize::MAX) as u64;
        let mut doubtful = 0;
        for heap in self.first..self.end() {
            trial.context.spend(steps)?;
            let value = solver.value(&Position::Piles(row.cells(heap as u64)))?;
            if Turns(&self.rays_from(row, heap, value)).truth(claim) == Some(true) {
                continue;
            }
            trial.test_suspects(self.suspects_from(heap).map(|heap| row.cells(heap)))?;
            doubtful += 1;
            if doubtful == MOST_DOUBTFUL {
                break;
            }
        }
        if doubtful > 0 {
            let last = words::grouped(self.end());
            return unknown(format!(
                "it holds up to heap {last}, but cannot be followed through the game's period: \
                 some part of it does not grow evenly with the heap, or a comparison changes \
                 its truth further out"
            ));
        }
        Ok(())
    }

    /// The cells of the row, and then their value.
    fn rays_from(&self, row: &Row, heap: i128, value: u64) -> Vec<Ray> {
        let mut rays = row.fixed().map(|(_, cell)| Ray::fixed(cell)).collect_vec();
        let growing = Ray {
            start: heap,
            slope: self.modulus,
        };
        rays.insert(row.place(), growing);
        rays.push(Ray {
            start: value.into(),
            slope: self.rise,
        });
        rays
    }

    /// A claim that does not repeat mostly fails soon, near its largest constant, or far out.
    fn suspects_from(&self, heap: i128) -> impl Iterator<Item = u64> {
        let at_largest = (self.largest - heap) / self.modulus;
        let nearby = NEARBY_TURNS.map(move |more| (at_largest + more).max(0));
        let far = FAR_POWERS.map(|power| 1 << power);
        let turns = EARLY_TURNS.chain(nearby).chain(far);
        turns
            .map(move |turns| heap + self.modulus * turns)
            .filter(|&heap| heap <= MAX_PILE.into())
            .map(|heap| heap as u64)
    }
}
