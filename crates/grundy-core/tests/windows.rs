//! Each period theorem asks for all that `docs/heap-games.md` says it needs, and for no more.
//!
//! A short window seldom gives a false proof for a real game. So the conditions are stated here a second time,
//! and every proof is held against them, also on made-up sequences that meet some conditions and not others.

use std::collections::HashMap;

use grundy_core::Goal;
use grundy_core::heap::period::{Period, Proof, Terms, Theorem};
use grundy_core::heap::{Code, HeapRule, Values};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

const LONGEST: usize = 300;

/// Austin's conditions for one multiple of the period, given the values up to the end of its window.
fn meets_austins_conditions(
    code: &Code,
    values: &[u64],
    exception: u64,
    period: u64,
    saltus: u64,
) -> bool {
    let occurs = |value: u64, parity: usize| {
        (1..values.len()).any(|heap| heap % 2 == parity && values[heap] == value)
    };
    let splits_at = |parity: usize| {
        code.digits()
            .iter()
            .skip(parity)
            .step_by(2)
            .any(|&digit| digit >= 8)
    };
    let is_reached = |value: u64| match (occurs(value, 0), occurs(value, 1)) {
        (true, true) => true,
        (false, false) => false,
        _ => splits_at(0) && splits_at(1),
    };
    code.digits()[0] == 0
        && saltus.is_power_of_two()
        && period >= code.last_place() as u64 + 2
        && values[..=exception as usize]
            .iter()
            .all(|&value| value < saltus)
        && values[..=(exception + period) as usize]
            .iter()
            .all(|&value| value < 2 * saltus)
        && (0..2 * saltus).all(is_reached)
}

/// The theorem that applies to a period, and how many values it needs. None if it does not apply within `values`.
fn needed(
    rule: &HeapRule,
    Period {
        preperiod,
        period,
        saltus,
    }: Period,
    values: &[u64],
) -> Option<(Theorem, u64)> {
    match rule {
        HeapRule::Subtraction(set) => (saltus == 0).then(|| {
            (
                Theorem::Subtraction,
                preperiod + period + set[set.len() - 1],
            )
        }),
        HeapRule::AllBut(set) => {
            Some((Theorem::AllBut, preperiod + period + 2 * set[set.len() - 1]))
        }
        HeapRule::Code(code) => {
            let last_place = code.last_place() as u64;
            if code.is_octal() {
                return (saltus == 0).then(|| {
                    (
                        Theorem::GuySmith,
                        2 * (preperiod.max(1) + period) + last_place,
                    )
                });
            }
            if saltus == 0 {
                return Some((
                    Theorem::BoundedSplits,
                    3 * (preperiod + period + 1) + last_place,
                ));
            }
            let exception = preperiod.max(1) - 1;
            (0..8)
                .map(|power| (period << power, saltus << power))
                .find_map(|(period, saltus)| {
                    let len = exception + 8 * period + last_place;
                    meets_austins_conditions(
                        code,
                        values.get(..len as usize)?,
                        exception,
                        period,
                        saltus,
                    )
                    .then_some((Theorem::Austin, len))
                })
        }
        _ => None,
    }
}

fn rule() -> impl Strategy<Value = HeapRule> {
    let set =
        || prop::collection::btree_set(1..9u64, 1..3).prop_map(|set| set.into_iter().collect_vec());
    let codes = [
        "0.7", "0.07", "4.007", "0.8", "0.88", "0.808", "0.08F", "0.00088", "4.88",
    ];
    prop_oneof![
        1 => set().prop_map(HeapRule::Subtraction),
        1 => set().prop_map(HeapRule::AllBut),
        8 => prop::sample::select(codes.to_vec()).prop_map(|code| HeapRule::Code(Code::parse(code, 16).unwrap())),
    ]
}

/// Any opening, then a pattern that repeats with a saltus.
fn sequence() -> impl Strategy<Value = Vec<u64>> {
    let opening = prop::collection::vec(prop_oneof![4 => 0..2u64, 1 => 0..9u64], 0..5);
    let pattern = prop::collection::vec(prop_oneof![6 => 0..2u64, 1 => 0..7u64], 1..6);
    (opening, pattern, 0..4u64).prop_map(|(opening, pattern, saltus)| {
        let turns = (0..).flat_map(|turn| pattern.iter().map(move |value| value + turn * saltus));
        opening.into_iter().chain(turns).take(LONGEST).collect()
    })
}

#[test]
fn a_proof_comes_with_the_last_value_of_its_window_and_not_before() {
    let mut runner = TestRunner::deterministic();
    let mut proofs: HashMap<String, usize> = HashMap::new();
    for _ in 0..6000 {
        let (rule, sequence) = (rule(), sequence())
            .new_tree(&mut runner)
            .unwrap()
            .current();
        let mut values = Values::default();
        sequence
            .iter()
            .for_each(|&value| values.push(value as usize));
        let prove = |len: u64| {
            Terms {
                values: &values,
                len: len as usize,
                goal: Goal::Values,
            }
            .prove(&rule)
            .ok()
        };
        let Some(Proof {
            period,
            theorem,
            last_heap,
        }) = prove(LONGEST as u64)
        else {
            continue;
        };
        let case = format!("{rule} on {:?}", &sequence[..20]);
        assert_eq!(
            Some((theorem, last_heap + 1)),
            needed(&rule, period, &sequence),
            "{case}"
        );
        assert!(prove(last_heap + 1).is_some(), "{case}");
        // With a value less, this period has no proof. Another may, since these are not the game's values.
        assert!(
            prove(last_heap)
                .is_none_or(|earlier| earlier.period != period && earlier.last_heap < last_heap),
            "{case}"
        );
        *proofs.entry(theorem.to_string()).or_default() += 1;
    }
    assert!(
        proofs.len() == 5 && proofs.values().all(|&count| count > 50),
        "{proofs:?}"
    );
}
