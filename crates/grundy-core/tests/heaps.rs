//! One-heap games: every fast path against the plain solver, and every proof against a long run.

use grundy_core::heap::period::Terms;
use grundy_core::heap::{Code, HeapRule, Heaps, Run, Values};
use grundy_core::{Context, Goal, InstructionSet, Method};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rayon::prelude::*;

fn code(text: &str) -> HeapRule {
    HeapRule::Code(Code::parse(text, 16).unwrap())
}

fn extended(rule: &HeapRule, start: Values, max: u64, context: &Context) -> Vec<usize> {
    let mut heaps = Heaps::resume(rule, start, context);
    heaps
        .run(
            Run {
                max,
                exhaust: true,
                ..Run::default()
            },
            context,
            &mut |_| Ok(()),
        )
        .unwrap();
    heaps.values().iter().take(max as usize + 1).collect()
}

fn values(rule: &HeapRule, max: u64, method: Method) -> Vec<usize> {
    extended(
        rule,
        Values::default(),
        max,
        &Context::default().with_threads(1).with_method(method),
    )
}

fn stored(values: &[usize]) -> Values {
    let mut stored = Values::default();
    values.iter().for_each(|&value| stored.push(value));
    stored
}

fn short_octal_codes() -> Vec<HeapRule> {
    iproduct!([0, 4], 0..8, 0..8, 0..8)
        .map(|(a, b, c, d)| HeapRule::Code(Code::new(vec![a, b, c, d])))
        .collect()
}

#[test]
fn every_short_octal_code_equals_the_plain_solver() {
    short_octal_codes().par_iter().for_each(|rule| {
        assert!(
            values(rule, 2500, Method::Auto) == values(rule, 2500, Method::Plain),
            "{rule}"
        );
    });
}

#[test]
fn long_runs_equal_the_plain_solver_on_any_threads_and_vectors() {
    let games = ["0.6", "0.007", "0.104", "0.376", "0.76", "0.14", "4.045"].map(code);
    for rule in games.iter().chain([&HeapRule::Grundy]) {
        let plain = values(rule, 24_000, Method::Plain);
        assert!(values(rule, 24_000, Method::Portable) == plain, "{rule}");
        for instruction_set in InstructionSet::all() {
            let mut context = Context::default().with_threads(1);
            context.instruction_set = instruction_set;
            assert!(
                extended(rule, Values::default(), 24_000, &context) == plain,
                "{rule} on {instruction_set:?}"
            );
        }
        assert!(
            extended(
                rule,
                stored(&plain[..7001]),
                24_000,
                &Context::default().with_threads(3)
            ) == plain,
            "{rule}"
        );
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn every_instruction_set_of_this_processor_can_be_chosen() {
    for (name, present) in [
        (
            "Avx512",
            is_x86_feature_detected!("avx512vbmi2") && is_x86_feature_detected!("gfni"),
        ),
        (
            "Avx2",
            is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma"),
        ),
        ("Sse4_2", is_x86_feature_detected!("sse4.2")),
    ] {
        assert!(
            !present || format!("{:?}", InstructionSet::all()).contains(name),
            "{name}"
        );
    }
}

/// Far past the bitmaps' window, where the plain solver cannot follow, the mex rule is checked directly.
#[test]
fn the_mex_rule_holds_far_out() {
    let games = [
        (code("0.376"), 1_200_000),
        (code("0.454"), 2_000_000),
        (code("0.106"), 1_000_000),
        (HeapRule::Grundy, 200_000),
    ];
    games.par_iter().for_each(|(rule, max)| {
        let values = values(rule, *max, Method::Auto);
        for heap in (1..=200).map(|step| max - step * (max / 211)) {
            let mut options = Vec::new();
            let mut visit = |left: &[u64]| {
                options.push(
                    left.iter()
                        .fold(0, |sum, &part| sum ^ values[part as usize] as u64),
                );
                Ok(())
            };
            rule.for_each_move(heap, &Context::default(), &mut visit)
                .unwrap();
            assert_eq!(
                values[heap as usize] as u64,
                grundy_core::mex::mex(&options),
                "{rule} at {heap}"
            );
        }
    });
}

#[test]
fn values_widen() {
    assert_eq!(
        values(&HeapRule::AllBut(vec![1]), 140_000, Method::Auto)[140_000],
        70_000
    );
    let (rule, context) = (code("0.6"), Context::default());
    assert_eq!(
        extended(&rule, Values::Wide(Vec::new()), 2000, &context),
        values(&rule, 2000, Method::Plain)
    );
}

/// Asks for a proof from every length up to `lengths`, and returns whether one came.
fn proofs_are_true_and_least(
    rule: &HeapRule,
    lengths: impl Iterator<Item = usize>,
    long: u64,
    goal: Goal,
) -> bool {
    let all = values(rule, long, Method::Auto);
    let term = |heap: u64| {
        if goal == Goal::Outcomes {
            all[heap as usize].min(1) as u64
        } else {
            all[heap as usize] as u64
        }
    };
    let (values, mut first, mut promised) = (stored(&all), None, 0);
    for len in lengths {
        let proof = match (Terms {
            values: &values,
            len,
            goal,
        })
        .prove(rule)
        {
            Ok(proof) => proof,
            Err(next) => {
                assert!(first.is_none(), "{rule}: a proof is lost at {len}");
                promised = next;
                continue;
            }
        };
        assert!(
            proof.last_heap < len as u64 && promised <= 2 * len + 8,
            "{rule} at {len}"
        );
        if let Some(first) = first {
            assert_eq!(proof, first, "{rule} at {len}");
            continue;
        }
        first = Some(proof);
        let (start, period, saltus) = (
            proof.period.preperiod,
            proof.period.period,
            proof.period.saltus,
        );
        let holds = |heap: u64, shift: u64| {
            (term(heap) * period + saltus * shift) == term(heap + shift) * period
        };
        assert!(
            (start..=long - period).all(|heap| holds(heap, period)),
            "{rule}: FALSE PROOF at {len}: {proof:?}"
        );
        assert!(
            start == 0 || !holds(start - 1, period),
            "{rule}: the preperiod is not the least"
        );
        assert!(
            (1..period).all(|shift| (start..start + period).any(|heap| !holds(heap, shift))),
            "{rule}: the period is not the least"
        );
    }
    first.is_some()
}

#[test]
fn no_short_octal_code_gets_a_false_proof_at_any_bound() {
    let proved = |goal| {
        short_octal_codes()
            .par_iter()
            .filter(|rule| proofs_are_true_and_least(rule, 1..400, 4000, goal))
            .count()
    };
    assert!(proved(Goal::Values) > 600);
    assert_eq!(proved(Goal::Values), proved(Goal::Outcomes));
}

#[test]
fn no_short_hexadecimal_code_gets_a_false_proof() {
    let codes = iproduct!(0..16, 0..16, 0..16).map(|(a, b, c)| Code::new(vec![0, a, b, c]));
    let codes =
        codes.chain(iproduct!([4, 8, 12], 0..16, 0..16).map(|(a, b, c)| Code::new(vec![a, b, c])));
    let rules = codes
        .filter(|code| !code.is_octal())
        .map(HeapRule::Code)
        .collect_vec();
    let lengths = || (1..100).chain((100..=400).step_by(20));
    assert!(
        rules
            .par_iter()
            .filter(|rule| proofs_are_true_and_least(rule, lengths(), 900, Goal::Values))
            .count()
            > 200
    );
}

#[test]
fn no_small_set_gets_a_false_proof_at_any_bound() {
    for (set, goal) in iproduct!(
        (1..=9u64).powerset().skip(1),
        [Goal::Values, Goal::Outcomes]
    ) {
        assert!(proofs_are_true_and_least(
            &HeapRule::Subtraction(set.clone()),
            1..150,
            1500,
            goal
        ));
        proofs_are_true_and_least(&HeapRule::AllBut(set), 1..150, 1500, goal);
    }
}

fn rule() -> impl Strategy<Value = HeapRule> {
    let set = |most| {
        prop::collection::btree_set(1..most, 1..6).prop_map(|set| set.into_iter().collect_vec())
    };
    let code = |base: u8, gap: usize| {
        (
            0..base / 4,
            0..gap,
            prop::collection::vec(0..base, 1..6),
            0..gap,
            0..base,
        )
            .prop_map(|(whole, zeros, digits, gap, last)| {
                HeapRule::Code(Code::new(
                    [
                        vec![4 * whole],
                        vec![0; zeros],
                        digits,
                        vec![0; gap],
                        vec![last],
                    ]
                    .concat(),
                ))
            })
    };
    prop_oneof![
        code(8, 1),
        code(8, 60),
        code(8, 300),
        code(16, 1),
        code(16, 40),
        set(600u64).prop_map(HeapRule::Subtraction),
        set(30).prop_map(HeapRule::AllBut),
        Just(HeapRule::Lasker),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_rule_equals_the_plain_solver(rule in rule()) {
        let max = if matches!(&rule, HeapRule::Code(code) if !code.is_octal()) { 250 } else { 3000 };
        prop_assert!(values(&rule, max, Method::Auto) == values(&rule, max, Method::Plain));
    }
}

#[test]
fn huge_heaps_have_legal_winning_moves() {
    let context = Context::default().with_threads(1);
    let rules = [
        "0.77", "0.07", "0.156", "4.3", "0.28", "0.9C", "0.B8", "0.F8", "0.8",
    ]
    .map(code);
    for rule in rules.into_iter().chain([
        HeapRule::AllBut(vec![2, 3, 7]),
        HeapRule::Subtraction(vec![1, 4, 10]),
    ]) {
        let mut heaps = Heaps::new(&rule, &context);
        heaps.reach(10u64.pow(18), &context).unwrap();
        let sizes = (0..60).flat_map(|step| {
            [
                step,
                3u64.pow(step as u32 * 37 / 59) + step,
                10u64.pow(18) - step,
            ]
        });
        for position in sizes
            .clone()
            .cartesian_product(sizes.step_by(7))
            .map(<[u64; 2]>::from)
        {
            let Some((place, step)) = heaps.winning_move(&position, &context).unwrap() else {
                assert_eq!(heaps.sum(&position), 0);
                continue;
            };
            assert_eq!(
                heaps.sum(&step.left),
                heaps.value(position[1 - place]),
                "{rule} {position:?}"
            );
            let taken = step.heap - step.left.iter().sum::<u64>();
            assert!(match &rule {
                HeapRule::Code(code) => code.digits()[taken as usize] >> step.left.len() & 1 == 1,
                HeapRule::AllBut(set) => taken > 0 && !set.contains(&taken),
                HeapRule::Subtraction(set) => set.contains(&taken),
                _ => false,
            });
        }
    }
}

#[test]
fn a_standard_form_is_the_same_game_shifted() {
    assert_eq!(
        Code::parse("0.007", 8).unwrap().standard_form(),
        (Code::parse("0.11337", 8).unwrap(), 2)
    );
    for rule in short_octal_codes() {
        let HeapRule::Code(code) = &rule else {
            unreachable!()
        };
        let (standard, shift) = code.standard_form();
        let shifted = stored(&values(
            &HeapRule::Code(standard),
            200 - shift,
            Method::Plain,
        ))
        .shifted(shift as usize);
        assert_eq!(
            shifted,
            stored(&values(&rule, 200, Method::Plain)),
            "{rule}"
        );
    }
}
