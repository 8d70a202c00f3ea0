//! The fast kernels give the values of the plain one.
//!
//! Long sequences are compared with `assert!`, since `assert_eq!` would print them whole.

use grundy_core::heap::{Code, HeapRule, Values};
use grundy_core::mex::mex;
use grundy_core::{Context, InstructionSet, Method};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rayon::prelude::*;

use crate::support::{code, resumed, short_octal_games, stored, values};

fn equals_the_plain_kernel(rule: &HeapRule, max: u64) -> bool {
    values(rule, max, Method::Auto) == values(rule, max, Method::Plain)
}

#[test]
fn every_short_octal_code_equals_the_plain_solver() {
    short_octal_games().par_iter().for_each(|rule| {
        assert!(equals_the_plain_kernel(rule, 2500), "{rule}");
    });
}

#[test]
fn long_runs_equal_the_plain_solver_on_any_threads_and_vectors() {
    const MAX: u64 = 24_000;
    let games = ["0.6", "0.007", "0.104", "0.376", "0.765", "0.14", "4.045"].map(code);
    for rule in games.iter().chain([&HeapRule::Grundy]) {
        let plain = values(rule, MAX, Method::Plain);
        assert!(values(rule, MAX, Method::Portable) == plain, "{rule}");

        for instruction_set in InstructionSet::all() {
            let mut context = Context::default().with_threads(1);
            context.instruction_set = instruction_set;
            let found = resumed(rule, Values::default(), MAX, &context);
            assert!(found == plain, "{rule} on {instruction_set:?}");
        }

        let checkpoint = stored(&plain[..7001]);
        let found = resumed(rule, checkpoint, MAX, &Context::default().with_threads(3));
        assert!(found == plain, "{rule}");
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn every_instruction_set_of_this_processor_can_be_chosen() {
    let choices = format!("{:?}", InstructionSet::all());
    if is_x86_feature_detected!("avx512vbmi2") && is_x86_feature_detected!("gfni") {
        assert!(choices.contains("Avx512"), "{choices}");
    }
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
        assert!(choices.contains("Avx2"), "{choices}");
    }
    if is_x86_feature_detected!("sse4.2") {
        assert!(choices.contains("Sse4_2"), "{choices}");
    }
}

/// The mex of the options of `heap`, given the values of the smaller heaps.
fn mex_of_options(rule: &HeapRule, heap: u64, values: &[usize]) -> usize {
    let mut options = Vec::new();
    let mut visit = |left: &[u64]| {
        let parts = left.iter().map(|&part| values[part as usize] as u64);
        options.push(parts.fold(0, |sum, value| sum ^ value));
        Ok(())
    };
    let context = Context::default();
    rule.for_each_move(heap, &context, &mut visit).unwrap();
    mex(&options) as usize
}

/// The plain kernel cannot go this far, so single heaps are checked.
#[test]
fn the_mex_rule_holds_far_out() {
    let games = [
        (code("0.376"), 1_200_000),
        (code("0.454"), 2_000_000),
        (code("0.106"), 1_000_000),
        // It needs witnesses that are large heaps.
        (code("0.143"), 800_000),
        // Its values fill more than one band of the sieve.
        (code("0.414"), 60_000),
        (HeapRule::Grundy, 200_000),
    ];
    games.into_par_iter().for_each(|(rule, max)| {
        let values = values(&rule, max, Method::Auto);
        let spacing = max / 211;
        for heap in (1..=200).map(|steps| max - steps * spacing) {
            let expected = mex_of_options(&rule, heap, &values);
            assert_eq!(values[heap as usize], expected, "{rule} at {heap}");
        }
    });
}

#[test]
fn values_widen() {
    let widths = [255, 256, 65_535, 65_536].map(|value| stored(&[1, value]).bytes_each());
    assert_eq!(widths, [1, 2, 2, 4]);

    let halves = values(&HeapRule::AllBut(vec![1]), 140_000, Method::Auto);
    assert_eq!(halves[140_000], 70_000);

    let rule = code("0.6");
    let wide = resumed(&rule, Values::Wide(Vec::new()), 2000, &Context::default());
    assert_eq!(wide, values(&rule, 2000, Method::Plain));
}

/// A few members, each below `bound`.
fn any_set(bound: u64) -> impl Strategy<Value = Vec<u64>> {
    btree_set(1..bound, 1..6).prop_map(Vec::from_iter)
}

/// A code with a few digits together and one apart. Fewer than `gap` zeros precede each.
fn any_code(base: u8, gap: usize) -> impl Strategy<Value = HeapRule> {
    let pieces = (0..base / 4, 0..gap, vec(0..base, 1..6), 0..gap, 0..base);
    pieces.prop_map(|(whole, first_gap, together, second_gap, apart)| {
        // The digit before the point is a multiple of 4, since its moves must split.
        let mut digits = vec![4 * whole];
        digits.extend(vec![0; first_gap]);
        digits.extend(together);
        digits.extend(vec![0; second_gap]);
        digits.push(apart);
        HeapRule::Code(Code::new(digits))
    })
}

fn any_rule() -> impl Strategy<Value = HeapRule> {
    prop_oneof![
        any_code(8, 1),
        any_code(8, 60),
        any_code(8, 300),
        any_code(16, 1),
        any_code(16, 40),
        any_set(600).prop_map(HeapRule::Subtraction),
        any_set(30).prop_map(HeapRule::AllBut),
        Just(HeapRule::Lasker),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_rule_equals_the_plain_solver(rule in any_rule()) {
        // The plain kernel takes cubic time for splits into three.
        let splits_in_three = matches!(&rule, HeapRule::Code(code) if !code.is_octal());
        let max = if splits_in_three { 250 } else { 3000 };
        prop_assert!(equals_the_plain_kernel(&rule, max));
    }
}
