//! Abridged runs against runs that keep all values.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::marks::{Marks, Recurrence};
use super::{Course, Plan, Stop, Summary};
use crate::heap::period::Terms;
use crate::heap::{Code, Ending, HeapRule, Heaps, RareValues, Run, Values};
use crate::{Context, ErrorKind, Goal};

fn code(code: &str) -> HeapRule {
    HeapRule::Code(Code::parse(code, 8).unwrap())
}

fn to(max: u64) -> Run {
    Run {
        max,
        ..Run::default()
    }
}

fn exhausting(max: u64) -> Run {
    Run {
        exhaust: true,
        ..to(max)
    }
}

fn whole(rule: &HeapRule, run: Run) -> Heaps {
    let context = Context::default();
    let mut heaps = Heaps::new(rule, &context);
    heaps.run(run, &context, &mut |_| Ok(())).unwrap();
    heaps
}

fn summary_of_all(rule: &HeapRule, run: Run) -> Summary {
    let heaps = whole(rule, run);
    let (values, proof) = (heaps.values(), heaps.proof().copied());
    let ending = proof.filter(|_| !run.exhaust);
    let computed = ending.map_or(run.max, |proof| proof.last_heap);
    let len = computed as usize + 1;
    let goal = Goal::Values;
    let observed = || Terms { values, len, goal }.observed(Some(rule));
    let rare = RareValues::find(values, len).unwrap();
    let max_value = values.max(len);
    Summary {
        computed,
        proof,
        period: proof.map(|proof| proof.period).or_else(observed),
        max_value: max_value as u64,
        max_value_at: values.first_with(max_value, len).unwrap() as u64,
        last_losing: values.last_with(0, len).map(|heap| heap as u64),
        rare: Some(rare),
        last_rare: (1..len).rfind(|&heap| rare.is_rare(heap, values.get(heap))),
        checksum: values.checksum(len),
    }
}

/// It drops values as early as it can, and keeps only `reach` at either end.
fn abridged(rule: &HeapRule, run: Run, reach: usize, threads: usize) -> Stop {
    let mut values = whole(rule, exhausting(2 * reach as u64)).into_values();
    let context = &Context::default().with_threads(threads);
    let course = Course {
        rule,
        plan: Plan { reach },
        run,
        proof: None,
        work: 0.0,
        context,
    };
    course.run(&mut values).unwrap()
}

fn within(memory: u64, rule: &HeapRule, run: Run) -> crate::Result<Ending> {
    let mut context = Context::default();
    context.memory = memory;
    Heaps::new(rule, &context).summarise(run, &context)
}

#[test]
fn the_published_periods_are_found_from_few_values() {
    // The period of 0.16 is longer than all that is kept.
    for (name, reach, preperiod, period) in [
        ("0.56", 9000, 326_640, 144),
        ("0.16", 30_001, 105_351, 149_459),
        ("0.354", 50_000, 10_061_916, 1180),
    ] {
        let (rule, run) = (code(name), to(1 << 40));
        let expected = summary_of_all(&rule, run);
        let proved = expected.proof.unwrap().period;
        assert_eq!((proved.preperiod, proved.period), (preperiod, period));
        assert_eq!(abridged(&rule, run, reach, 2), Stop::Done(expected));
    }
}

#[test]
fn a_period_is_observed_and_then_proved_at_the_same_heaps() {
    let rule = code("0.56");
    let (observed, proved) = (2 * 326_640 - 1, 2 * (326_640 + 144) + 1);
    for max in [observed - 1, observed, proved - 1, proved] {
        let expected = summary_of_all(&rule, to(max));
        assert_eq!(expected.period.is_some(), max >= observed);
        assert_eq!(expected.proof.is_some(), max >= proved);
        assert_eq!(abridged(&rule, to(max), 9000, 1), Stop::Done(expected));
    }
}

#[test]
fn a_preperiod_among_the_first_values_is_found() {
    let (rule, run) = (code("0.644"), exhausting(100_000));
    let expected = summary_of_all(&rule, run);
    assert_eq!(expected.period.unwrap().preperiod, 3256);
    assert_eq!(abridged(&rule, run, 6000, 1), Stop::Done(expected));
}

#[test]
fn open_games_have_the_summary_of_all_values() {
    // They have a mask with parity, a late new bit, values of two bytes, and unequal splits.
    for (rule, reach, max) in [
        (code("0.106"), 20_001, 2_000_000),
        (code("0.2076"), 20_000, 300_000),
        (code("0.6"), 50_000, 300_000),
        (HeapRule::Grundy, 100_000, 450_000),
    ] {
        let expected = Stop::Done(summary_of_all(&rule, to(max)));
        for threads in [1, 3] {
            assert_eq!(abridged(&rule, to(max), reach, threads), expected, "{rule}");
        }
    }
}

#[test]
fn a_run_is_abridged_if_it_is_long_for_the_memory() {
    for (name, run) in [("0.56", to(1 << 40)), ("0.77", exhausting(3_000_000))] {
        let Ending::Abridged(summary) = within(1 << 20, &code(name), run).unwrap() else {
            panic!("{name} has kept its values");
        };
        assert_eq!(summary, summary_of_all(&code(name), run));
    }
    let short = within(1 << 20, &code("0.106"), to(500_000));
    assert!(matches!(short, Ok(Ending::Whole(None))));
}

#[test]
fn a_late_rare_heap_is_left_undecided() {
    let (rule, run) = (code("0.60426"), to(200_000));
    let before = summary_of_all(&rule, to(100_000)).last_rare;
    assert_eq!(before, Some(1470));
    let Stop::Undecided(heap) = abridged(&rule, run, 50_000, 1) else {
        panic!("a rare heap has been missed");
    };
    let last_rare = |max: usize| summary_of_all(&rule, to(max as u64)).last_rare;
    assert_eq!([last_rare(heap - 1), last_rare(heap)], [before, Some(heap)]);
}

#[test]
fn a_heap_whose_witness_is_dropped_is_decided_from_all_values_or_refused() {
    let (rule, run) = (code("0.5014"), to(272_600));
    let mut context = Context::default();
    context.memory = 273_000;
    let mut heaps = Heaps::new(&rule, &context);
    let ending = heaps.summarise(run, &context);
    assert!(matches!(ending, Ok(Ending::Whole(None))));
    assert!(heaps.values() == whole(&rule, run).values());

    // The memory runs out before that heap, and after it.
    for memory in [272_000, 273_000] {
        let error = within(memory, &rule, to(1_000_000)).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::Memory);
        assert!(
            error
                .to_string()
                .starts_with("heap 272,546 cannot be decided")
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(19),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_first_mark_past_the_preperiod_recurs_after_one_period(
        preperiod in 0..9000usize,
        period in prop_oneof![1..20usize, 1..9000usize],
        span in 1..900usize,
        stretch in prop_oneof![1..50usize, 1..3000usize],
    ) {
        const FIRST_END: usize = 1000;
        // All terms of the preperiod and of one turn differ.
        let term = |heap: usize| heap.checked_sub(preperiod).map_or(heap, |past| preperiod + past % period);
        let mut values = Values::default();
        let mut marks = Marks::new(span, FIRST_END);
        let found = loop {
            let len = values.len();
            let new = len..(len + stretch).max(FIRST_END);
            new.for_each(|heap| values.push(term(heap)));
            if let Some(recurrence) = marks.watch(&values, 0) {
                prop_assert!(len < marks.all()[recurrence.mark].end + period);
                break recurrence;
            }
            prop_assert!(len < 30_000);
        };
        let mark = marks.all().iter().position(|mark| mark.start() >= preperiod).unwrap();
        prop_assert_eq!(found, Recurrence { mark, period });
    }
}
