//! MatchNim's methods against each other, the plain solver and known counts.

use std::collections::BTreeMap;
use std::sync::Arc;

use grundy_core::matchnim::{Exceptions, MatchNim, move_between, nonempty_descending};
use grundy_core::pace::Lookout;
use grundy_core::search::Search;
use grundy_core::{Context, Goal, Method, Play};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The value of each exception, by its piles.
type Values = BTreeMap<Vec<u64>, u64>;

fn exceptions(ceiling: &[u64], goal: Goal, method: Method) -> Values {
    let context = Context::default().with_method(method);
    let found = Exceptions::below(ceiling, goal, &context).unwrap();
    let entries = found.iter().map(|(piles, value)| (piles.to_vec(), value));
    entries.collect()
}

/// The general solver, which knows only the moves.
struct Plain {
    search: Search,
    context: Context,
}

impl Plain {
    fn new() -> Self {
        let context = Context::default();
        let search = Search::new(Arc::new(MatchNim), Play::Normal, &context);
        Self { search, context }
    }

    fn value(&self, piles: &[u64]) -> u64 {
        let position = [nonempty_descending(piles)];
        let mut lookout = Lookout::blind(&self.context);
        self.search.value(&position, &mut lookout).unwrap()
    }

    /// The exceptions among `count` piles of up to `max`.
    fn exceptions(&self, count: usize, max: u64) -> Values {
        let mut found = Values::new();
        for piles in (0..=max).combinations_with_replacement(count) {
            let value = self.value(&piles);
            if value != piles.iter().sum() {
                found.insert(nonempty_descending(&piles), value);
            }
        }
        found
    }
}

#[test]
fn both_methods_equal_the_plain_solver() {
    let plain = Plain::new();
    for (count, max) in [(3, 20), (4, 14), (5, 10), (7, 6), (9, 4), (14, 2)] {
        let expected = plain.exceptions(count, max);
        for method in [Method::Bitset, Method::Exceptions] {
            let found = exceptions(&vec![max; count], Goal::Values, method);
            assert_eq!(found, expected, "{count} piles, {method}");
        }
    }
}

#[test]
fn the_methods_agree_on_full_tables() {
    let few_piles = [(4, 90), (5, 50), (6, 32), (7, 22)];
    let many_piles = [(9, 14), (11, 10), (13, 6)];
    for (count, max) in few_piles.into_iter().chain(many_piles) {
        let ceiling = vec![max; count];
        let by_listing = exceptions(&ceiling, Goal::Values, Method::Exceptions);
        let by_bitset = exceptions(&ceiling, Goal::Values, Method::Bitset);
        assert!(by_listing == by_bitset, "{count} piles of up to {max}");
    }
}

#[test]
fn the_known_numbers_of_exceptions() {
    // The piles, their largest size, and the exceptions among them.
    let known = [
        (4, 40, 138),
        (5, 30, 269),
        (5, 1000, 9322),
        (6, 20, 450),
        (6, 42, 989),
        (6, 1000, 24540),
        (7, 14, 737),
        (9, 12, 2710),
        (9, 20, 5085),
    ];
    for (count, max, expected) in known {
        let found = exceptions(&vec![max; count], Goal::Values, Method::Auto);
        assert_eq!(found.len(), expected, "{count} piles of up to {max}");
    }
}

#[test]
fn the_known_numbers_of_losing_positions() {
    let losing = exceptions(&[1000; 13], Goal::Outcomes, Method::Auto);
    let with_piles = |count| losing.keys().filter(|piles| piles.len() == count).count();
    let counts = (1..=13).map(with_piles).collect_vec();
    assert_eq!(counts, [0, 0, 1, 1, 2, 8, 14, 34, 96, 284, 798, 2429, 7280]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_uneven_ceiling_keeps_what_lies_below_it(ceiling in vec(0..14u64, 0..8)) {
        let by_listing = exceptions(&ceiling, Goal::Values, Method::Exceptions);
        let by_bitset = exceptions(&ceiling, Goal::Values, Method::Bitset);
        prop_assert_eq!(by_listing, by_bitset);
    }

    #[test]
    fn winning_moves_are_legal_and_win(piles in vec(0..6u64, 0..8)) {
        let plain = Plain::new();
        let losing = Exceptions::below(&piles, Goal::Outcomes, &Context::default()).unwrap();
        match losing.winning_move(&piles) {
            None => prop_assert_eq!(plain.value(&piles), 0),
            Some(step) => {
                prop_assert!(step.taken >= step.burned.len().max(1) as u64);
                prop_assert_eq!(plain.value(&step.apply(&piles)), 0);
            }
        }
        prop_assert_eq!(move_between(&piles, &nonempty_descending(&piles)), None);
    }
}
