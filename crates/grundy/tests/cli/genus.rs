//! `g_misere`, `genus` and `grundy classify`.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::published::rows;
use crate::run::{Folder, json, last_column, ok};

#[test]
fn genera_are_the_published_ones() {
    let by_game = rows("misere-genus.csv")
        .into_iter()
        .into_group_map_by(|row| row["game"].clone());
    assert_eq!(by_game.len(), 4);
    for (game, published) in by_game {
        let max = &published.last().unwrap()["heap"];
        let table = ok(&format!("table {game} --max {max} --select n,genus"));
        let found: HashMap<_, _> = table
            .lines()
            .filter_map(|line| line.split_once(','))
            .collect();
        for row in &published {
            let genus = format!("{}^{}", row["grundy"], row["superscripts"].replace(' ', ""));
            assert_eq!(found[row["heap"].as_str()], genus, "{game} {}", row["heap"]);
        }
    }
}

#[test]
fn superscripts_of_two_digits_are_set_apart() {
    let table = ok("table nim --piles 1 --min 9 --max 10 --select genus");
    assert_eq!(last_column(&table), ["9^9 11", "10^10 8"]);
}

#[test]
fn the_genus_begins_with_both_values_in_every_kind_of_game() {
    for space in [
        "wythoff --max 8",
        "fibonacci-nim --max 8",
        "kayles --piles 2 --max 7",
        "flip --length 0..7",
        "node-kayles --graphs grid:2x1..4",
        "lctr --sum 0..7",
        "nim --sum 0..7",
    ] {
        let normal = ok(&format!("table {space}"));
        let misere = ok(&format!("table misere:{space} --method plain"));
        let named = ok(&format!("table {space} --select g_misere"));
        assert_eq!(last_column(&named), last_column(&misere), "{space}");
        let genera = ok(&format!("table {space} --select genus"));
        assert_eq!(
            genera,
            ok(&format!("table misere:{space} --select genus")),
            "{space}"
        );
        let pairs = last_column(&normal)
            .into_iter()
            .zip_eq(last_column(&misere));
        for (genus, (normal, misere)) in last_column(&genera).into_iter().zip_eq(pairs) {
            assert!(
                genus.starts_with(&format!("{normal}^{misere}")),
                "{space}: {genus}"
            );
        }
    }
}

#[test]
fn a_saved_table_has_the_names_while_its_game_is_known() {
    let folder = Folder::with_rules("piles n\nmove choose t in 1..min(n, 2); n -= t\n");
    folder.ok("table g.game --max 9 -o t.csv");
    let claim = "check --table t.csv 'g_misere == [1, 0, 2][n % 3]'";
    folder.ok(claim);
    folder.ok("plot t.csv --y g_misere -o t.svg");
    folder.write("g.game", "piles n\nmove require n > 0; n -= 1\n");
    folder.refuses(claim, "have changed since");
    folder.write("bare.csv", "n,grundy\n0,0\n");
    folder.refuses(
        "check --table bare.csv 'g_misere == 1'",
        "it needs the game",
    );
    folder.write("own.csv", "n,genus,grundy\n0,5,0\n");
    folder.ok("check --table own.csv 'genus == 5'");
}

#[test]
fn no_period_of_the_values_proves_a_claim_about_misere_values() {
    // The claim is false, but only past the window of the period.
    let folder = Folder::with_rules("piles n\nmove choose t in 1..min(n, 2); n -= t\n");
    let proof = folder
        .run("prove g.game 'g_misere < 2 or n < 1000000000' --json")
        .out;
    assert!(!proof.contains("\"proved\""), "{proof}");
}

/// Each class that fails, with its least witness.
fn witnesses(space: &str) -> Value {
    let found = json(0, &format!("classify {space}"));
    let failing = found["classes"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|class| class["holds"] == false);
    failing
        .map(|class| {
            (
                class["class"].as_str().unwrap(),
                class["witness"]["position"].clone(),
            )
        })
        .collect()
}

#[test]
fn nim_and_wythoff_have_the_classes_of_gurvich_and_ho() {
    assert_eq!(
        witnesses("nim --piles 3 --max 6"),
        json!({"pet": [0, 2, 2]})
    );
    assert_eq!(
        witnesses("wythoff --max 20"),
        json!({"pet": [3, 5], "forced": [1, 2]})
    );
    assert_eq!(witnesses("subtraction:2,5,7 --max 60")["pet"], Value::Null);
}

/// How many heaps fail each class, by the definitions, if `options` lists those of each heap.
fn failures(options: &[Vec<usize>]) -> [usize; 6] {
    let mut pairs: Vec<(usize, usize)> = Vec::new();
    for own in options {
        let mex = |value: fn(&(usize, usize)) -> usize| {
            (0..)
                .find(|&least| own.iter().all(|&option| value(&pairs[option]) != least))
                .unwrap()
        };
        let misere = if own.is_empty() {
            1
        } else {
            mex(|pair| pair.1)
        };
        pairs.push((mex(|pair| pair.0), misere));
    }
    let is_swap = |heap: usize| matches!(pairs[heap], (0, 1) | (1, 0));
    let reaches = |heap: usize, pair| options[heap].iter().any(|&option| pairs[option] == pair);
    let fits = |heap: usize| {
        let (normal, misere) = pairs[heap];
        let each_option =
            |test: &dyn Fn(usize) -> bool| options[heap].iter().all(|&option| test(option));
        [
            is_swap(heap) || normal == misere,
            is_swap(heap) || reaches(heap, (0, 1)) == reaches(heap, (1, 0)),
            is_swap(heap) || (normal == misere && normal >= 2),
            !matches!(pairs[heap], (0, 2..) | (2.., 0)),
            !is_swap(heap)
                || each_option(&|option| {
                    options[option].is_empty() || reaches(option, pairs[heap])
                }),
            !is_swap(heap) || each_option(&|option| pairs[option] == (misere, normal)),
        ]
    };
    std::array::from_fn(|class| {
        (0..options.len())
            .filter(|&heap| !fits(heap)[class])
            .count()
    })
}

#[test]
fn each_class_fails_where_its_definition_does() {
    let mut has_failed = [false; 6];
    for seed in 1..=20 {
        let has_move = |from: usize, to: usize| {
            (seed * 1009 + from * 31 + to).pow(2) * (seed + to + 7) % 101 < 15
        };
        let options = (0..40)
            .map(|from| (0..from).filter(|&to| has_move(from, to)).collect_vec())
            .collect_vec();
        let folder = Folder::with_rules(&format!(
            "piles n\nmove choose to in {options:?}[n]; n = to\n"
        ));
        let found = folder.json(0, "classify g.game --max 39");
        for (class, expected) in failures(&options).into_iter().enumerate() {
            assert_eq!(found["classes"][class]["failed"], expected, "{options:?}");
            has_failed[class] |= expected > 0;
        }
    }
    assert_eq!(has_failed, [true; 6]);
}

#[test]
fn games_without_misere_values_are_refused() {
    let blocking = Folder::with_rules("piles n\nblocking 2\nmove choose t in 1..n; n -= t\n");
    blocking.refuses("classify g.game --max 5", "only solved in normal play");
    blocking.refuses(
        "table g.game --max 5 --select genus",
        "only solved in normal play",
    );
    Folder::new().expect(3, "classify nim --piles 2 --max 3 --where 'p1 > 5'");
}
