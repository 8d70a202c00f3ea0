//! Whatever is proved from the first values holds throughout a far longer run.

use grundy_core::heap::period::{Period, Terms};
use grundy_core::heap::{Code, HeapRule};
use grundy_core::{Goal, Method};
use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use crate::support::{short_octal_games, stored, values};

/// Asks for a proof at each of `lengths`, and returns whether one came.
///
/// Once a proof has come, it must come again at every later length, and it must be true
/// of all heaps up to `max`.
fn check_proofs(
    rule: &HeapRule,
    goal: Goal,
    lengths: impl Iterator<Item = usize>,
    max: u64,
) -> bool {
    let all = values(rule, max, Method::Auto);
    let values = &stored(&all);
    let mut first_proof = None;
    // The length at which the last failure said to try again.
    let mut next_try = 0;
    for len in lengths {
        let terms = Terms { values, len, goal };
        match terms.prove(rule) {
            Ok(proof) => {
                assert!(proof.last_heap < len as u64, "{rule} at {len}");
                assert!(next_try <= 2 * len + 8, "{rule} at {len}");
                let first = *first_proof.get_or_insert(proof);
                assert_eq!(proof, first, "{rule} at {len}");
            }
            Err(later) => {
                assert!(first_proof.is_none(), "{rule}: a proof is lost at {len}");
                next_try = later;
            }
        }
    }
    if let Some(proof) = first_proof {
        assert_true_and_least(rule, goal, proof.period, &all);
    }
    first_proof.is_some()
}

fn assert_true_and_least(rule: &HeapRule, goal: Goal, proved: Period, values: &[usize]) {
    let Period {
        preperiod,
        period,
        saltus,
    } = proved;
    let term = |heap: u64| match goal {
        Goal::Values => values[heap as usize] as u64,
        Goal::Outcomes => values[heap as usize].min(1) as u64,
    };
    // Whether the terms rise over `shift` heaps by that share of the saltus.
    let holds =
        |heap: u64, shift: u64| term(heap) * period + saltus * shift == term(heap + shift) * period;

    let end = values.len() as u64 - period;
    let is_true = (preperiod..end).all(|heap| holds(heap, period));
    assert!(is_true, "{rule}: a false proof of {proved:?}");

    let starts_earlier = preperiod > 0 && holds(preperiod - 1, period);
    assert!(!starts_earlier, "{rule}: the preperiod is not the least");

    let is_period = |shift: u64| (preperiod..proved.end()).all(|heap| holds(heap, shift));
    let has_shorter = (1..period).any(is_period);
    assert!(!has_shorter, "{rule}: the period is not the least");
}

#[test]
fn no_short_octal_code_gets_a_false_proof_at_any_bound() {
    let games = short_octal_games();
    let count_proved = |goal| {
        let is_proved = |rule: &&HeapRule| check_proofs(rule, goal, 1..400, 4000);
        games.par_iter().filter(is_proved).count()
    };
    let proved = count_proved(Goal::Values);
    assert!(proved > 600);
    assert_eq!(count_proved(Goal::Outcomes), proved);
}

#[test]
fn no_short_hexadecimal_code_gets_a_false_proof() {
    let always_taking = iproduct!(0..16, 0..16, 0..16).map(|(a, b, c)| vec![0, a, b, c]);
    let also_splitting = iproduct!([4, 8, 12], 0..16, 0..16).map(|(a, b, c)| vec![a, b, c]);
    let codes = always_taking.chain(also_splitting).map(Code::new);
    let hexadecimal = codes.filter(|code| !code.is_octal());
    let games = hexadecimal.map(HeapRule::Code).collect_vec();

    let is_proved = |rule: &&HeapRule| {
        let lengths = (1..100).chain((100..=400).step_by(20));
        check_proofs(rule, Goal::Values, lengths, 900)
    };
    assert!(games.par_iter().filter(is_proved).count() > 200);
}

#[test]
fn no_small_set_gets_a_false_proof_at_any_bound() {
    let nonempty_sets = (1..=9u64).powerset().skip(1);
    for (set, goal) in iproduct!(nonempty_sets, [Goal::Values, Goal::Outcomes]) {
        let subtraction = HeapRule::Subtraction(set.clone());
        assert!(check_proofs(&subtraction, goal, 1..150, 1500));
        // An all-but game need not have its proof this early.
        check_proofs(&HeapRule::AllBut(set), goal, 1..150, 1500);
    }
}
