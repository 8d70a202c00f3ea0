//! Random tables must get no guess.

use fastrand::Rng;
use grundy::{Cell, Settings, Table};
use itertools::Itertools;

const SEEDS: u64 = 12;

#[derive(Clone, Copy, Debug)]
enum Noise {
    /// Each value below this is as likely as any other.
    Values(u64),
    /// One position in so many loses.
    Losing(u64),
}

fn table(piles: usize, side: u64, noise: Noise, seed: u64) -> Table {
    let mut random = Rng::with_seed(seed);
    let positions = std::iter::repeat_n(0..side, piles)
        .multi_cartesian_product()
        .collect_vec();
    let column = |pile: usize| {
        positions
            .iter()
            .map(|row| Cell::from(row[pile]))
            .collect_vec()
    };
    let mut columns = (0..piles)
        .map(|pile| (format!("p{}", pile + 1), column(pile)))
        .collect_vec();
    let draw = |_| match noise {
        Noise::Values(count) => Cell::from(random.u64(..count)),
        Noise::Losing(one_in) => Cell::from(if random.u64(..one_in) == 0 { "P" } else { "N" }),
    };
    let name = if let Noise::Values(_) = noise {
        "grundy"
    } else {
        "outcome"
    };
    columns.push((name.to_owned(), positions.iter().map(draw).collect()));
    Table::from_columns(columns, &Settings::new()).unwrap()
}

#[test]
fn random_tables_get_neither_a_formula_nor_an_automaton() {
    // Little memory makes a small pool of expressions. The benchmark has the full one.
    let settings = Settings::new().memory(2 << 20).threads(1);
    let kinds = [
        (1, 60, Noise::Values(2)),
        (1, 40, Noise::Values(5)),
        (1, 60, Noise::Losing(2)),
        (1, 200, Noise::Losing(20)),
        (2, 10, Noise::Values(3)),
        (2, 9, Noise::Losing(2)),
        (2, 20, Noise::Losing(40)),
        (3, 6, Noise::Losing(15)),
    ];
    for ((piles, side, noise), seed) in kinds.into_iter().cartesian_product(0..SEEDS) {
        let guesses = table(piles, side, noise, seed).guess(&settings).unwrap();
        let is_empty = guesses.best().is_none() && guesses.automaton().is_none();
        assert!(
            is_empty,
            "{piles} piles below {side}, {noise:?}, seed {seed}: {guesses}"
        );
    }
}
