//! Games in code.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use grundy::{
    Detail, Error, ErrorKind, Evidence, Game, Options, Outcome, PeriodOptions, PlotOptions,
    Position, Result, Ruleset, Settings, Space,
};

use crate::support::{claim, game, rows, table};

/// A game on one number, whose options a closure gives.
struct OnOneHeap<F>(F);

impl<F> Ruleset for OnOneHeap<F>
where
    F: Fn(u64, &mut Options<u64>) -> Result<()> + Send + Sync + 'static,
{
    type Position = u64;

    fn options(&self, heap: &u64, options: &mut Options<u64>) -> Result<()> {
        (self.0)(*heap, options)
    }

    fn position(&self, row: &[u64]) -> Result<u64> {
        Ok(row[0])
    }
}

fn on_one_heap(
    options: impl Fn(u64, &mut Options<u64>) -> Result<()> + Send + Sync + 'static,
) -> Game {
    Game::custom(OnOneHeap(options))
}

fn kayles_options(row: u64, options: &mut Options<u64>) -> Result<()> {
    for left in (1..=2).filter_map(|taken| row.checked_sub(taken)) {
        for part in 0..=left / 2 {
            options.push_sum([part, left - part])?;
        }
    }
    Ok(())
}

/// Nim on any number of piles, as one position that does not split.
struct Nim;

impl Ruleset for Nim {
    type Position = Vec<u64>;

    fn options(&self, piles: &Vec<u64>, options: &mut Options<Vec<u64>>) -> Result<()> {
        for (place, &pile) in piles.iter().enumerate() {
            for left in 0..pile {
                let mut after = piles.clone();
                after[place] = left;
                options.push(after)?;
            }
        }
        Ok(())
    }

    fn position(&self, row: &[u64]) -> Result<Vec<u64>> {
        Ok(row.to_vec())
    }

    fn piles(&self) -> Option<usize> {
        None
    }

    fn name(&self) -> String {
        "Nim in code".to_owned()
    }
}

#[test]
fn sums_have_the_values_of_the_built_in_game() {
    let kayles = on_one_heap(kayles_options);
    assert_eq!(
        rows(&table(&kayles, Space::up_to(300))),
        rows(&table(&game("kayles"), Space::up_to(300)))
    );
    assert_eq!(
        rows(&table(&kayles.misere(), Space::up_to(18))),
        rows(&table(&game("misere:kayles"), Space::up_to(18)))
    );
}

#[test]
fn it_has_checks_guesses_and_charts() {
    let settings = Settings::new();
    let nim = table(&Game::custom(Nim), Space::up_to(11).piles(3));
    assert_eq!(nim.columns(), ["p1", "p2", "p3", "grundy"]);

    let verdict = nim.check(&claim("g == p1 ^ p2 ^ p3"), &settings).unwrap();
    assert_eq!((verdict.holds(), verdict.rows()), (true, 12 * 12 * 12));
    assert!(nim.compare(&game("nim"), &settings).unwrap().holds());

    let guesses = nim.guess(&settings).unwrap();
    assert_eq!(guesses.best().unwrap().to_string(), "g == xor(p)");

    let chart = nim.chart(&PlotOptions::new(), &settings).unwrap();
    assert!(chart.svg().unwrap().contains("Nim in code"));
}

#[test]
fn a_winning_move_is_one_of_its_own_positions() {
    let solver = on_one_heap(kayles_options)
        .solver(&Settings::new())
        .unwrap();
    let sum = Position::custom_sum([7u64, 4]);
    let analysis = solver.analyse(sum, Detail::Options).unwrap();
    assert_eq!(analysis.grundy, Some(2 ^ 1));

    let after = analysis.winning_move.unwrap().to;
    assert_eq!(solver.outcome(after.clone()).unwrap(), Outcome::P);
    let Position::Custom(after) = after else {
        panic!("{after} is no position of the game's own")
    };
    let left: u64 = after.parts::<u64>().unwrap().iter().sum();
    assert!((9..=10).contains(&left), "{after}");
}

#[test]
fn each_position_is_asked_for_its_options_about_once() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counted = calls.clone();
    let kayles = on_one_heap(move |row, options| {
        counted.fetch_add(1, Ordering::Relaxed);
        kayles_options(row, options)
    });
    let solver = kayles.solver(&Settings::new()).unwrap();
    assert_eq!(solver.grundy([70]).unwrap(), 6);
    let first = calls.load(Ordering::Relaxed);
    assert!((71..=2 * 71).contains(&first), "{first} calls");

    assert_eq!(solver.grundy([27]).unwrap(), 8);
    assert_eq!(calls.load(Ordering::Relaxed), first);
}

#[test]
fn a_long_game_needs_no_deep_stack() {
    let take_one = on_one_heap(|heap, options| match heap {
        0 => Ok(()),
        _ => options.push(heap - 1),
    });
    let analysis = take_one.solve([1_000_001], &Settings::new()).unwrap();
    assert_eq!(analysis.grundy, Some(1));
}

#[test]
fn nothing_is_called_proved() {
    let settings = Settings::new();
    let kayles = on_one_heap(kayles_options);
    let found = kayles.period(&PeriodOptions::new().max(600), &settings);
    let period = found.unwrap().period().unwrap();
    assert_eq!((period.period, period.evidence), (12, Evidence::Observed));

    let proof = kayles.prove(&claim("g <= 8"), &settings).unwrap();
    assert!(!proof.is_proved(), "{proof}");
}

#[test]
fn a_cycle_is_shown() {
    let round = on_one_heap(|heap, options| options.push((heap + 1) % 3));
    let error = round.solve([0], &Settings::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(error.to_string().contains("0 -> 1 -> 2 -> 0"), "{error}");
}

#[test]
fn its_own_errors_come_back() {
    let fussy = on_one_heap(|heap, options| match heap {
        13 => Err(Error::input("13 is unlucky")),
        _ => (0..heap).try_for_each(|left| options.push(left)),
    });
    let error = table(&fussy, Space::up_to(20)).rows(&Settings::new());
    let error = error.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(error.to_string().contains("13 is unlucky"), "{error}");
}

#[test]
fn a_position_of_another_type_is_refused() {
    let wrong = Game::custom(Nim).solve(Position::custom("a word"), &Settings::new());
    assert!(wrong.unwrap_err().to_string().contains("Vec<u64>"));

    let foreign = game("nim").solve(Position::custom(3u64), &Settings::new());
    assert_eq!(foreign.unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn endless_play_and_endless_options_meet_the_limits() {
    let settings = Settings::new().memory(16 << 20);
    let rising = on_one_heap(|heap, options| options.push(heap + 1));
    let fanning = on_one_heap(|_, options| (1..).try_for_each(|heap| options.push(heap)));
    for endless in [rising, fanning] {
        let error = endless.solve([0], &settings).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Memory, "{error}");
    }

    let slow = on_one_heap(|heap, options| {
        std::thread::sleep(Duration::from_millis(5));
        options.push(heap + 1)
    });
    let brief = Settings::new().time_limit(Duration::from_millis(100));
    let error = slow.solve([0], &brief).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
}

#[test]
fn a_dropped_error_gives_no_wrong_value() {
    let careless = on_one_heap(|heap, options| {
        for left in 0..heap {
            let _ = options.push(left);
        }
        Ok(())
    });
    let little = Settings::new().memory(1 << 20);
    let error = careless.solve([1_000_000], &little).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Memory, "{error}");
}

#[test]
fn it_has_no_checkpoint_since_its_code_may_change() {
    let folder = tempfile::tempdir().unwrap();
    let options = PeriodOptions::new().checkpoint(folder.path().join("run"));
    let refusal = on_one_heap(kayles_options).period(&options, &Settings::new());
    assert!(refusal.unwrap_err().to_string().contains("no checkpoint"));
}

#[test]
fn the_time_limit_counts_code_that_is_slow_for_every_position() {
    let slow = on_one_heap(|heap, options| {
        std::thread::sleep(Duration::from_millis(1100));
        heap.checked_sub(1)
            .map_or(Ok(()), |left| options.push(left))
    });
    let settings = Settings::new().time_limit(Duration::from_secs(1));
    let refusal = slow.solve([5], &settings).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Limit);
}
