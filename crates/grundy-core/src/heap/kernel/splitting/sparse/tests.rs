//! Streaks against the plain kernel, also where the costs would never choose them.

use fearless_simd::Level;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::super::census::Census;
use super::super::splits::Splits;
use super::super::workers::Threads;
use super::tape::ROW;
use super::{Rhythm, Sparse};
use crate::heap::kernel::interface::Kernel;
use crate::heap::kernel::plain::Plain;
use crate::heap::{Code, HeapRule, Values};
use crate::{Context, InstructionSet};

const BLOCK: usize = 2 * ROW;

struct Game {
    splits: Splits,
    plain: Values,
}

impl Game {
    fn new(rule: &HeapRule, len: usize) -> Self {
        let mut plain = Values::default();
        let context = Context::default();
        Plain::new(rule).extend(&mut plain, len, &context).unwrap();
        plain.truncate(len);
        let splits = match rule {
            HeapRule::Code(code) => Splits::of(code).unwrap(),
            _ => Splits::grundys_game(),
        };
        Self { splits, plain }
    }

    fn first(&self, len: usize) -> Values {
        let mut values = self.plain.clone();
        values.truncate(len);
        values
    }

    /// The last rare heap that follows more than `gap` common ones.
    fn rare_heap_after_a_gap(&self, gap: usize) -> usize {
        let mut census = Census::default();
        census.update(&self.plain, &self.splits, Level::new());
        let mut neighbours = census.rare_heaps.array_windows();
        neighbours
            .rfind(|[before, heap]| heap - before > gap)
            .unwrap()[1]
    }

    /// Appends one streak to `values`, and checks them. Fails if they have no sparse space.
    fn streak(
        &self,
        sparse: &mut Sparse,
        values: &mut Values,
        threads: Threads,
        level: Level,
    ) -> Option<()> {
        let mut census = Census::default();
        census.update(values, &self.splits, level);
        census.planes()?;
        let rhythm = Rhythm {
            block: BLOCK,
            end: self.plain.len(),
            threads,
        };
        sparse.append(values, rhythm, &self.splits, &census, level);
        let expected = self.plain.iter().take(values.len());
        assert!(values.iter().eq(expected), "from heap {}", census.heaps);
        Some(())
    }
}

#[test]
fn a_new_rare_heap_is_found_at_each_place_in_a_block() {
    // They have a mask with parity, several sums to a heap, and sets of several words.
    for code in ["0.106", "0.354", "0.376", "0.777"] {
        let game = Game::new(&HeapRule::Code(Code::parse(code, 8).unwrap()), 11_000);
        let rare_heap = game.rare_heap_after_a_gap(3 * BLOCK);
        for threads in [Threads::One, Threads::Pool] {
            let mut sparse = Sparse::default();
            for place in 0..3 * BLOCK {
                let mut values = game.first(rare_heap - place);
                game.streak(&mut sparse, &mut values, threads, Level::new())
                    .unwrap();
                assert_eq!(values.len(), rare_heap + 1, "{code}, place {place}");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(19),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn streaks_alone_value_any_code(
        mut digits in vec(0..8u8, 2..7),
        gap in prop_oneof![Just(0usize), 0..12usize, 50..150usize],
        last in 4..8u8,
        threads in prop::sample::select(&[Threads::One, Threads::Pool]),
        instruction_set in prop::sample::select(InstructionSet::all()),
    ) {
        digits[0] &= 4;
        digits.extend(vec![0; gap]);
        digits.push(last);
        let game = Game::new(&HeapRule::Code(Code::new(digits)), 900);
        let mut values = game.first(256 + game.splits.last_place);
        let mut sparse = Sparse::default();
        while values.len() < game.plain.len() {
            let has_space = game.streak(&mut sparse, &mut values, threads, instruction_set.0).is_some();
            prop_assume!(has_space);
        }
    }
}
