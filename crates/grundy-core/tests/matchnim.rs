//! MatchNim's methods against each other, the plain solver and known counts.

use std::collections::BTreeMap;
use std::sync::Arc;

use grundy_core::matchnim::{Exceptions, MatchNim, move_between, nonempty_descending};
use grundy_core::pace::Lookout;
use grundy_core::search::Search;
use grundy_core::{Context, Goal, Method, Play};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn exceptions(ceiling: &[u64], goal: Goal, method: Method) -> BTreeMap<Vec<u64>, u64> {
    let found = Exceptions::below(ceiling, goal, &Context::default().with_method(method)).unwrap();
    found
        .iter()
        .map(|(piles, value)| (piles.to_vec(), value))
        .collect()
}

/// The value of any piles, by the plain solver.
fn plain() -> impl Fn(&[u64]) -> u64 {
    let context = Context::default();
    let search = Search::new(Arc::new(MatchNim), Play::Normal, &context);
    move |piles| {
        search
            .value(&[nonempty_descending(piles)], &mut Lookout::blind(&context))
            .unwrap()
    }
}

#[test]
fn both_methods_equal_the_plain_solver() {
    let plain = plain();
    for (count, max) in [(3, 20), (4, 14), (5, 10), (7, 6), (9, 4), (14, 2)] {
        let positions = (0..=max)
            .combinations_with_replacement(count)
            .map(|piles| nonempty_descending(&piles));
        let valued = positions.map(|piles| (piles.clone(), plain(&piles)));
        let expected: BTreeMap<_, _> = valued
            .filter(|(piles, value)| *value != piles.iter().sum())
            .collect();
        for method in [Method::Bitset, Method::Exceptions] {
            assert_eq!(
                exceptions(&vec![max; count], Goal::Values, method),
                expected,
                "{count} piles, {method}"
            );
        }
    }
}

#[test]
fn the_methods_agree_on_full_tables() {
    for (count, max) in [
        (4, 90),
        (5, 50),
        (6, 32),
        (7, 22),
        (9, 14),
        (11, 10),
        (13, 6),
    ] {
        let ceiling = vec![max; count];
        let listed = exceptions(&ceiling, Goal::Values, Method::Exceptions);
        assert!(
            listed == exceptions(&ceiling, Goal::Values, Method::Bitset),
            "{count} piles of up to {max}"
        );
    }
}

#[test]
fn the_known_numbers_of_exceptions() {
    let known = [
        (4, 40, 138),
        (5, 30, 269),
        (6, 20, 450),
        (6, 42, 989),
        (7, 14, 737),
        (9, 12, 2710),
        (9, 20, 5085),
    ];
    for (count, max, expected) in known.into_iter().chain([(5, 1000, 9322), (6, 1000, 24540)]) {
        assert_eq!(
            exceptions(&vec![max; count], Goal::Values, Method::Auto).len(),
            expected,
            "{count}, {max}"
        );
    }
}

#[test]
fn the_known_numbers_of_losing_positions() {
    let sizes = exceptions(&[1000; 13], Goal::Outcomes, Method::Auto)
        .into_keys()
        .counts_by(|piles| piles.len());
    let counts = (1..=13)
        .map(|count| sizes.get(&count).copied().unwrap_or(0))
        .collect_vec();
    assert_eq!(counts, [0, 0, 1, 1, 2, 8, 14, 34, 96, 284, 798, 2429, 7280]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_uneven_ceiling_keeps_what_lies_below_it(ceiling in prop::collection::vec(0..14u64, 0..8)) {
        let listed = exceptions(&ceiling, Goal::Values, Method::Exceptions);
        prop_assert_eq!(listed, exceptions(&ceiling, Goal::Values, Method::Bitset));
    }

    #[test]
    fn winning_moves_are_legal_and_win(piles in prop::collection::vec(0..6u64, 0..8)) {
        let value = plain();
        let losing = Exceptions::below(&piles, Goal::Outcomes, &Context::default()).unwrap();
        match losing.winning_move(&piles) {
            None => prop_assert_eq!(value(&piles), 0),
            Some(step) => {
                prop_assert!(step.taken >= step.burned.len().max(1) as u64);
                prop_assert_eq!(value(&step.apply(&piles)), 0);
            }
        }
        prop_assert_eq!(move_between(&piles, &nonempty_descending(&piles)), None);
    }
}
