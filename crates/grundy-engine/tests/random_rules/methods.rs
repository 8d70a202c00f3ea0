//! The comparisons. Each also counts how often its method applied, so that it cannot pass idly.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use grundy_core::pace::Lookout;
use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Goal, Play};
use grundy_engine::demand::OnDemand;
use grundy_engine::sparse::Sparse;
use grundy_engine::sweep::{Keep, Plan, Request, Sweep, Tuning, Visit};
use grundy_engine::{Halt, Moves, Space};
use grundy_lang::rules::RuleFile;
use itertools::Itertools;

use crate::oracle::Oracle;
use crate::rules::{self, Game, Variety};

/// A game, a space of it, and the truth.
struct Case {
    game: Game,
    moves: Arc<Moves>,
    space: Space,
    /// Each position of the space with its value, in table order. None if any is an error.
    rows: Option<Vec<(Vec<i64>, u64)>>,
}

impl Case {
    /// None for misère sums, which the engine leaves to a search.
    fn new(variety: Variety, random: &mut Rng, context: &Context) -> Option<Self> {
        let game = rules::game(variety, random);
        let rules = RuleFile::parse(&game.text, "random.game", &[], context).unwrap();
        if game.play == Play::Misere && rules.splits() {
            return None;
        }
        let program = Arc::new(rules.compile(game.width, context).unwrap());
        let moves = Moves::new(program, game.piles, rules.blocking, game.play, context).unwrap();

        let side = [150, 17, 7][game.piles - 1];
        let mut high = (0..game.piles)
            .map(|_| side - random.i64(0..side / 2) * random.i64(0..2))
            .collect_vec();
        let mut low = (0..game.piles)
            .map(|_| random.i64(-8..3).max(0))
            .collect_vec();
        let mut ascending = 0;
        if let Symmetry::Unordered(piles) = rules.symmetry(game.width) {
            high.sort();
            low.sort();
            ascending = piles;
        }
        high.resize(game.width, 2);
        low.resize(game.width, 0);
        let space = Space {
            low,
            high,
            ascending,
        };

        let mut oracle = Oracle::new(&rules, game.play, context);
        let unsigned = |row: &[i64]| row.iter().map(|&cell| cell as u64).collect_vec();
        let ranges = space
            .low
            .iter()
            .zip(&space.high)
            .map(|(&low, &high)| low..=high);
        let is_position =
            |row: &Vec<i64>| space.has(row) && rules.admit(&unsigned(row), context).is_ok();
        let positions = ranges.multi_cartesian_product().filter(is_position);
        let rows = positions.map(|row| Some((row.clone(), oracle.value(&unsigned(&row), 0)?)));
        Some(Self {
            rows: rows.collect(),
            moves: Arc::new(moves),
            space,
            game,
        })
    }

    fn describe(&self) -> String {
        format!(
            "\n{}\n{:?} {:?}",
            self.game.text, self.game.play, self.space
        )
    }

    /// The truth, given that a method has met no fault.
    fn truth(&self) -> &[(Vec<i64>, u64)] {
        self.rows
            .as_ref()
            .unwrap_or_else(|| panic!("an error was missed{}", self.describe()))
    }
}

/// How often each thing has happened.
type Tally = BTreeMap<&'static str, u64>;

/// `check` notes what it has seen. Each of `expected` must be seen for that share of the cases.
fn for_each_case(
    variety: Variety,
    expected: &[(&str, f64)],
    check: impl Fn(&Case, &mut Rng, &Context, &mut dyn FnMut(&'static str)),
) {
    let cases = std::env::var("PROPTEST_CASES").map_or(200, |cases| cases.parse().unwrap());
    let context = Context::default().with_threads(3);
    let mut tally = Tally::new();
    for seed in 0..cases {
        let mut random = Rng::with_seed(seed);
        if let Some(case) = Case::new(variety, &mut random, &context) {
            check(&case, &mut random, &context, &mut |event| {
                *tally.entry(event).or_default() += 1
            });
        }
    }
    println!("{tally:?}");
    for (event, share) in expected {
        let seen = tally.get(event).copied().unwrap_or(0);
        assert!(seen as f64 >= share * cases as f64, "{event}: {tally:?}");
    }
}

/// None if the method gave way to another, which it may always do.
fn done<T>(result: Result<T, Halt>) -> Option<T> {
    match result {
        Ok(done) => Some(done),
        Err(Halt::Failed(error)) if !error.to_string().contains("a cycle") => panic!("{error}"),
        Err(_) => None,
    }
}

fn sweep_and_compare(
    case: &Case,
    goal: Goal,
    random: &mut Rng,
    context: &Context,
    note: &mut dyn FnMut(&'static str),
) {
    let request = Request {
        space: case.space.clone(),
        goal,
        keep: if random.bool() {
            Keep::All
        } else {
            Keep::Slices(0)
        },
        counts: true,
        tuning: if random.u8(..4) == 0 {
            Tuning::Quick
        } else {
            Tuning::Eager
        },
    };
    let Some(mut sweep) = done(Plan::new(&case.moves, request, context).and_then(Sweep::new))
    else {
        return note("no plan");
    };
    if done(sweep.finish(context)).is_none() {
        return note(if case.rows.is_none() {
            "fault found"
        } else {
            "gave way"
        });
    }
    let seen = |value: u64| {
        if goal == Goal::Outcomes {
            value.min(1)
        } else {
            value
        }
    };
    let mut counts = BTreeMap::new();
    for (value, count) in (0..).zip(sweep.counts()).filter(|(_, count)| *count > 0) {
        *counts.entry(seen(value)).or_default() += count as usize;
    }
    let true_counts = case.truth().iter().map(|(_, value)| seen(*value)).counts();
    assert_eq!(
        counts,
        true_counts.into_iter().collect(),
        "{}",
        case.describe()
    );
    for (row, value) in case
        .truth()
        .iter()
        .filter(|(row, _)| sweep.slices_at_hand().contains(&row[0]))
    {
        let columns = row.iter().map(std::slice::from_ref).collect_vec();
        let found = sweep.table().values(&columns)[0] as u64;
        assert_eq!(seen(found), seen(*value), "at {row:?}{}", case.describe());
    }

    let plan = sweep.plan();
    let has = |test: fn(&Visit) -> bool| plan.ways().iter().any(|way| test(&way.visit));
    let events = [
        ("compared", true),
        ("sets", has(|visit| matches!(visit, Visit::RunningSet(_)))),
        ("windows", has(|visit| matches!(visit, Visit::Window(_)))),
        ("ring", plan.ring().is_some()),
        ("by sum", plan.goes_by_sum()),
        ("threads", plan.threads() > 1),
        (
            "unordered",
            matches!(case.moves.symmetry(), Symmetry::Unordered(2..)),
        ),
        ("misere", case.game.play == Play::Misere),
        ("splits", case.moves.program().splits()),
        ("state", case.game.width > case.game.piles),
        ("blocking", case.game.text.contains("blocking")),
        ("domain", case.game.text.contains("domain")),
    ];
    events
        .into_iter()
        .filter(|event| event.1)
        .for_each(|event| note(event.0));
}

const OF_SWEEPS: &[(&str, f64)] = &[
    ("compared", 0.5),
    ("sets", 0.3),
    ("windows", 0.05),
    ("ring", 0.02),
    ("by sum", 0.02),
    ("threads", 0.2),
    ("unordered", 0.1),
    ("misere", 0.1),
    ("splits", 0.02),
    ("state", 0.05),
    ("blocking", 0.01),
    ("domain", 0.01),
    ("fault found", 0.02),
];

#[test]
fn a_sweep_finds_the_values() {
    for_each_case(Variety::Any, OF_SWEEPS, |case, random, context, note| {
        sweep_and_compare(case, Goal::Values, random, context, note);
    });
}

#[test]
fn a_sweep_finds_the_outcomes() {
    for_each_case(Variety::Any, OF_SWEEPS, |case, random, context, note| {
        sweep_and_compare(case, Goal::Outcomes, random, context, note);
    });
}

#[test]
fn the_sparse_method_lists_the_small_values() {
    for_each_case(
        Variety::Lines,
        &[("compared", 0.5)],
        |case, random, context, note| {
            let most = random.u64(..4);
            let listed = Sparse::plan(&case.moves, &case.space, context)
                .and_then(|sparse| sparse.list(most, context));
            if let Some(columns) = done(listed) {
                let row = |row: usize| columns.iter().map(|column| column[row]).collect_vec();
                let small = case.truth().iter().filter(|(_, value)| *value <= most);
                let small = small.map(|(row, value)| [&row[..], &[*value as i64]].concat());
                assert_eq!(
                    (0..columns[0].len()).map(row).collect_vec(),
                    small.collect_vec(),
                    "{}",
                    case.describe()
                );
                note("compared");
            }
        },
    );
}

#[test]
fn a_table_on_demand_finds_the_values() {
    let expected = [("compared", 0.5), ("fault found", 0.05)];
    for_each_case(Variety::Any, &expected, |case, random, context, note| {
        let tuning = if random.bool() {
            Tuning::Quick
        } else {
            Tuning::Eager
        };
        let Ok(table) = OnDemand::new(&case.moves, tuning) else {
            return;
        };
        let mut context = context.clone();
        context.memory = 1 << 24;
        let value = |row: &[i64]| done(table.values(row, &mut Lookout::blind(&context), &context));
        let Some(rows) = &case.rows else {
            let ranges = case
                .space
                .low
                .iter()
                .zip(&case.space.high)
                .map(|(&low, &high)| low..=high);
            let is_position =
                |row: &Vec<i64>| case.space.has(row) && case.moves.program().admits(row);
            let mut positions = ranges.multi_cartesian_product().filter(is_position);
            assert!(
                positions.any(|row| value(&row).is_none()),
                "{}",
                case.describe()
            );
            return note("fault found");
        };
        // The last comes first, so that most positions wait for their options.
        for (row, truth) in rows.iter().rev() {
            assert_eq!(value(row), Some(*truth), "at {row:?}{}", case.describe());
        }
        note("compared");
    });
}
