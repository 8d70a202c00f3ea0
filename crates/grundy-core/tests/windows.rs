//! Each period theorem asks for all that `docs/methods/periods.md` says it needs, and for no more.
//!
//! A window that is too short seldom gives a false proof for a real game. So the conditions
//! are stated here a second time, and proofs are held against them on made-up sequences,
//! which meet some conditions and not others.

use std::collections::HashMap;

use grundy_core::Goal;
use grundy_core::heap::period::{Period, Proof, Terms, Theorem};
use grundy_core::heap::{Code, HeapRule, Values};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

/// The length of a made-up sequence.
const LENGTH: usize = 300;
/// The sequences that are tried.
const CASES: usize = 6000;
/// The number of theorems.
const THEOREMS: usize = 5;

/// A theorem that applies, and how many values it needs.
#[derive(Debug, PartialEq)]
struct Window {
    theorem: Theorem,
    len: u64,
}

/// The window that proves `found`. `None` if no theorem applies within `values`.
fn window(rule: &HeapRule, found: Period, values: &[u64]) -> Option<Window> {
    let end = found.preperiod + found.period;
    let is_bounded = found.saltus == 0;
    let window = |theorem, len| Some(Window { theorem, len });
    match rule {
        HeapRule::Subtraction(set) if is_bounded => window(Theorem::Subtraction, end + set.last()?),
        HeapRule::AllBut(set) => window(Theorem::AllBut, end + 2 * set.last()?),
        HeapRule::Code(code) if is_bounded => {
            let last_place = code.last_place() as u64;
            if code.is_octal() {
                let end = found.preperiod.max(1) + found.period;
                window(Theorem::GuySmith, 2 * end + last_place)
            } else {
                window(Theorem::BoundedSplits, 3 * (end + 1) + last_place)
            }
        }
        HeapRule::Code(code) if !code.is_octal() => austins_window(code, found, values),
        _ => None,
    }
}

/// The window of the first doubling of `found` that meets Austin's conditions.
fn austins_window(code: &Code, found: Period, values: &[u64]) -> Option<Window> {
    (0..8).find_map(|doublings| {
        let doubled = Period {
            preperiod: found.preperiod.max(1),
            period: found.period << doublings,
            saltus: found.saltus << doublings,
        };
        let last_exception = doubled.preperiod - 1;
        let len = last_exception + 8 * doubled.period + code.last_place() as u64;
        let theorem = Theorem::Austin;
        let applies = meets_austins_conditions(code, doubled, values.get(..len as usize)?);
        applies.then_some(Window { theorem, len })
    })
}

/// `values` go up to the end of the window.
fn meets_austins_conditions(code: &Code, claim: Period, values: &[u64]) -> bool {
    let occurs_at = |parity: usize, value: u64| {
        (1..values.len()).any(|heap| heap % 2 == parity && values[heap] == value)
    };
    let splits_in_three_at = |parity: usize| {
        let mut digits = code.digits().iter().skip(parity).step_by(2);
        digits.any(|&digit| digit >= 8)
    };
    let is_reached = |value: u64| match (occurs_at(0, value), occurs_at(1, value)) {
        (true, true) => true,
        (false, false) => false,
        _ => splits_in_three_at(0) && splits_in_three_at(1),
    };
    let stay_below = |bound: u64, len: u64| values[..len as usize].iter().all(|&v| v < bound);

    code.digits()[0] == 0
        && claim.saltus.is_power_of_two()
        && claim.period >= code.last_place() as u64 + 2
        && stay_below(claim.saltus, claim.preperiod)
        && stay_below(2 * claim.saltus, claim.preperiod + claim.period)
        && (0..2 * claim.saltus).all(is_reached)
}

fn any_rule() -> impl Strategy<Value = HeapRule> {
    let set = || btree_set(1..9u64, 1..3).prop_map(Vec::from_iter);
    let codes = vec![
        "0.7", "0.07", "4.007", "0.8", "0.88", "0.808", "0.08F", "0.00088", "4.88",
    ];
    let parse = |code| HeapRule::Code(Code::parse(code, 16).unwrap());
    prop_oneof![
        1 => set().prop_map(HeapRule::Subtraction),
        1 => set().prop_map(HeapRule::AllBut),
        8 => select(codes).prop_map(parse),
    ]
}

/// Any opening, and then a pattern that repeats with a saltus.
fn any_sequence() -> impl Strategy<Value = Vec<u64>> {
    let opening = vec(prop_oneof![4 => 0..2u64, 1 => 0..9u64], 0..5);
    let pattern = vec(prop_oneof![6 => 0..2u64, 1 => 0..7u64], 1..6);
    (opening, pattern, 0..4u64).prop_map(|(opening, pattern, saltus)| {
        let turns = (0..).flat_map(|turn| pattern.iter().map(move |value| value + turn * saltus));
        opening.into_iter().chain(turns).take(LENGTH).collect()
    })
}

fn prove(rule: &HeapRule, sequence: &[u64], len: u64) -> Option<Proof> {
    let mut values = Values::default();
    for &value in sequence {
        values.push(value as usize);
    }
    let terms = Terms {
        values: &values,
        len: len as usize,
        goal: Goal::Values,
    };
    terms.prove(rule).ok()
}

fn assert_window_is_exact(rule: &HeapRule, sequence: &[u64], proof: Proof) {
    let case = format!("{rule} on {:?}", &sequence[..20]);
    let len = proof.last_heap + 1;
    let theorem = proof.theorem;
    let expected = window(rule, proof.period, sequence);
    assert_eq!(Some(Window { theorem, len }), expected, "{case}");
    assert!(prove(rule, sequence, len).is_some(), "{case}");

    // With one value less, this period has no proof. Another period may have one, since
    // these are not the game's own values.
    if let Some(earlier) = prove(rule, sequence, len - 1) {
        assert_ne!(earlier.period, proof.period, "{case}");
        assert!(earlier.last_heap < proof.last_heap, "{case}");
    }
}

#[test]
fn a_proof_comes_with_the_last_value_of_its_window_and_not_before() {
    let mut runner = TestRunner::deterministic();
    let cases = (any_rule(), any_sequence());
    let mut uses: HashMap<String, usize> = HashMap::new();
    for _ in 0..CASES {
        let (rule, sequence) = cases.new_tree(&mut runner).unwrap().current();
        if let Some(proof) = prove(&rule, &sequence, LENGTH as u64) {
            assert_window_is_exact(&rule, &sequence, proof);
            *uses.entry(proof.theorem.to_string()).or_default() += 1;
        }
    }
    assert_eq!(uses.len(), THEOREMS, "{uses:?}");
    assert!(uses.values().all(|&count| count > 50), "{uses:?}");
}
