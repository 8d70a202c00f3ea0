//! MatchNim and Flip far past what can be listed.

use std::collections::HashMap;

use itertools::Itertools;

use crate::run::{Folder, json, last_column, ok, refuses};

#[test]
fn listed_rows_equal_filtered_tables() {
    for space in [
        "--piles 6 --max 20",
        "--piles 5 --min 2 --max 25 --range p3=4..9",
        "--piles 2 --max 9",
    ] {
        let filtered = |filter: &str| {
            ok(&format!(
                "table matchnim {space} --where '{filter}' --method bitset"
            ))
        };
        assert_eq!(
            ok(&format!("table matchnim {space} --exceptions")),
            filtered("g != sum(p)")
        );
        assert_eq!(
            ok(&format!("table matchnim {space} --where lose")),
            filtered("g < 1")
        );
    }
    refuses("table flip --length 3 --exceptions", "matchnim");
}

#[test]
fn counts_without_listing_equal_counts_of_rows() {
    let spaces = [
        "matchnim --piles 5 --max 20",
        "matchnim --piles 7 --min 2 --max 9",
        "matchnim --piles 12 --max 6 --outcomes",
        "flip --length 0..17 --by length",
        "flip:3 --length 3..16",
        "flip:1 --length 15 --outcomes",
    ];
    for space in spaces {
        let method = if space.starts_with("matchnim") {
            "--method bitset"
        } else {
            ""
        };
        assert_eq!(
            ok(&format!("count {space}")),
            ok(&format!("count {space} --where True {method}")),
            "{space}"
        );
    }
    let total = |space: &str| {
        last_column(&ok(&format!("count {space}")))
            .iter()
            .map(|count| count.parse::<u128>().unwrap())
            .sum::<u128>()
    };
    assert_eq!(
        total("matchnim --piles 6 --max 1000"),
        1_418_299_634_202_451
    );
    assert_eq!(total("flip --length 127"), 1 << 127);
}

#[test]
fn long_flip_counts_equal_a_direct_recursion() {
    let heaps = crate::published::values("0.07 --max 125");
    let mut ways = vec![HashMap::from([(0, 1u128)])];
    for total in 1..=126 {
        let mut next = HashMap::new();
        for (run, value) in heaps.iter().enumerate().take(total) {
            ways[total - run - 1]
                .iter()
                .for_each(|(rest, count)| *next.entry(rest ^ value).or_default() += count);
        }
        ways.push(next);
    }
    let expected = ways[126]
        .iter()
        .sorted()
        .map(|(value, count)| format!("{value},{count}\n"))
        .join("");
    assert_eq!(
        ok("count flip --length 125"),
        format!("grundy,count\n{expected}")
    );
}

#[test]
fn the_mex_rule_holds_at_large_exceptions_and_their_neighbours() {
    let table = ok("table matchnim --piles 7 --max 400 --exceptions");
    let rows = table.lines().skip(1).map(|line| {
        line.split(',')
            .map(|cell| cell.parse().unwrap())
            .collect_vec()
    });
    let exceptions: HashMap<Vec<u64>, u64> = rows.map(|row| (row[..7].to_vec(), row[7])).collect();
    let value = |piles: &[u64]| {
        exceptions
            .get(&piles.iter().copied().sorted().collect_vec())
            .copied()
            .unwrap_or(piles.iter().sum())
    };
    for exception in exceptions
        .keys()
        .filter(|piles| (300..400).contains(&piles[6]))
        .sorted()
        .step_by(331)
    {
        for (place, change) in [(0, 0), (0, 1), (3, 1), (6, 1), (6, -1)] {
            let mut piles = exception.clone();
            piles[place] = piles[place].wrapping_add_signed(change);
            let mut options = Vec::new();
            let mut visit = |step: &grundy_core::matchnim::Move| {
                options.push(value(&step.apply(&piles)));
                Ok(())
            };
            grundy_core::matchnim::for_each_move(&piles, &mut visit).unwrap();
            assert_eq!(value(&piles), grundy_core::mex::mex(&options), "{piles:?}");
        }
    }
}

#[test]
fn solve_goes_past_nine_piles() {
    let losing = ok("table matchnim --piles 13 --min 1 --max 13 --outcomes --where lose");
    assert_eq!(losing.lines().count(), 7281);
    let position = losing.lines().last().unwrap().trim_end_matches(",P");
    assert_eq!(
        json(0, &format!("solve matchnim {position} --outcomes"))["outcome"],
        "P"
    );
    let answer = json(0, &format!("solve matchnim {position},1 --outcomes"));
    assert_eq!(
        json(
            0,
            &format!("solve matchnim {} --outcomes", answer["winning_move"]["to"])
        )["outcome"],
        "P"
    );
}

#[test]
fn the_families_of_four_piles() {
    let families =
        Folder::new().ok("families matchnim --piles 4 --min 1 --max 200 --exceptions --fit 100");
    assert_eq!(
        families.lines().skip(1).collect_vec(),
        [
            "1,1,1,1,1,1,1,1,1,2",
            "1,1,1,3,3,1,1,1,2,3",
            "1,2,2,2,0,1,1,1,1,1"
        ]
    );
    Folder::new().expect(3, "families wythoff --max 60 --where lose --fit 30");
}

#[test]
fn families_of_outcomes() {
    let line = "families nim --piles 2 --max 40 --outcomes --where lose --fit 20";
    assert_eq!(
        ok(line),
        "p1,p2,outcome,p1_step,p2_step,outcome_step\n0,0,P,1,1,0\n"
    );
    assert_eq!(
        json(0, line)["families"][0]["start"],
        serde_json::json!([0, 0, "P"])
    );
    assert_eq!(
        ok("families subtraction:1 --max 40 --outcomes --fit 20"),
        "n,outcome,n_step,outcome_step\n0,P,2,0\n1,N,2,0\n"
    );
}
