//! Periods that are proved from seeded random rules, against far more values than the proofs need.

use fastrand::Rng;
use grundy::{Cell, Game, PeriodOptions, Settings, Space};
use itertools::Itertools;

use crate::support::{rows, table};

const SOUGHT_TO: u64 = 200;
const COMPARED_TO: u64 = 450;

/// Each letter stands for a random number: A up to 4, B up to 12, M a modulus, and S a state.
const TAKES: [&str; 8] = [
    "t = A; require n >= t; n -= t",
    "t = B; require n >= t; n -= t; s = S",
    "choose t in 1..min(n, A); require n % M != t; n -= t",
    "t = A; require n >= t and s == S; n -= t; s = n % 2",
    "require n == 3 * B; n -= 1",
    "require n > 2 * B and n % M == 1; n = A - 1",
    "require s == 1; n += A; s = 0",
    "require n > 0; n = (n - 1) // M",
];
const SPLITS: [&str; 8] = [
    "t = A; choose a in 0..n - t; split (a, s), (n - t - a, S)",
    "t = A; choose a in 1..(n - t) // 2; split (a, S), (n - t - a, s)",
    "t = A; choose a in 1..n - t - 1; require a != n - t - a; split (a, s), (n - t - a, s)",
    "t = A; choose a in 0..n - t; require a % M == 0; split (a, S), (n - t - a, S)",
    "t = A; choose a in 0..n - t; require min(a, n - t - a) >= B; split (a, s), (n - t - a, s)",
    "t = A; choose a in 0..n - t; require 2 * a <= n - t - a; split (max(a - 1, 0), 0), (n - t - a, s)",
    "require n >= 16; split (n - A, s), (n - B, S)",
    "choose t in 1..n; require t % 2 == 1; n -= t",
];

fn random_rule(random: &mut Rng, forms: &[&str]) -> String {
    let mut text = "piles n\nstate s in 0..1\n".to_owned();
    for _ in 0..random.usize(1..=3) {
        text += "move ";
        for symbol in forms[random.usize(..forms.len())].chars() {
            text += &match symbol {
                'A' => random.u8(1..=4).to_string(),
                'B' => random.u8(1..=12).to_string(),
                'M' => random.u8(2..=4).to_string(),
                'S' => random.u8(0..=1).to_string(),
                _ => symbol.to_string(),
            };
        }
        text += "\n";
    }
    text
}

/// Whether a period is proved. If so, it must hold, and be the least.
fn is_rightly_proved(
    rule: &str,
    game: &Game,
    state: u64,
    options: PeriodOptions,
    cap: i128,
) -> bool {
    let options = options.range("s", state..=state).max(SOUGHT_TO);
    // Some rules let play go on for ever, which takes all the memory that it gets.
    let Ok(found) = game.period(&options, &Settings::new().memory(10 << 20)) else {
        return false;
    };
    let Some(period) = found.period().filter(|_| found.is_proved()) else {
        return false;
    };
    let term = |row: Vec<Cell>| match row[2] {
        Cell::Number(value) => value.min(cap),
        _ => unreachable!("a value is a number"),
    };
    let space = Space::up_to(COMPARED_TO).range("s", state..=state);
    let terms = rows(&table(game, space))
        .into_iter()
        .map(term)
        .collect_vec();
    let start_of = |shift: usize| {
        let last_miss = (0..terms.len() - shift).rfind(|&n| terms[n] != terms[n + shift]);
        last_miss.map_or(0, |miss| miss as u64 + 1)
    };
    assert_eq!(
        start_of(period.period as usize),
        period.preperiod,
        "{rule}{found}"
    );
    let mut shorter = 1..period.period as usize;
    assert!(
        shorter.all(|shift| start_of(shift) > SOUGHT_TO),
        "{rule}{found}"
    );
    true
}

#[test]
fn periods_that_are_proved_from_random_rules_hold() {
    let all_forms = [TAKES, SPLITS].concat();
    let mut proved = 0;
    let cases = 1200;
    for seed in 0..cases {
        let mut random = Rng::with_seed(seed);
        let may_split = seed % 4 != 0;
        let rule = random_rule(&mut random, if may_split { &all_forms } else { &TAKES });
        let mut game = Game::from_rules(&rule).unwrap();
        if !may_split && random.bool() {
            game = game.misere();
        }
        let (options, cap) = match random.u8(..3) {
            0 => (PeriodOptions::new().outcomes(), 1),
            _ => (PeriodOptions::new(), i128::MAX),
        };
        proved += u64::from(is_rightly_proved(
            &rule,
            &game,
            random.u64(0..=1),
            options,
            cap,
        ));
    }
    assert!(2 * proved > cases, "only {proved} are proved");
}
