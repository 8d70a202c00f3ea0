//! Rule files, the catalogue and misère play.

use serde_json::json;

use crate::published::{game_of, rows, terms, values};
use crate::run::{Folder, json, ok, refuses, repository};

const CATALOGUE: [&str; 23] = [
    "nim --piles 3 --max 9",
    "moore:2 --piles 3 --max 14",
    "moore:2 --piles 4 --max 5",
    "wythoff --max 40",
    "wythoff-pass --max 25",
    "euclid --max 50",
    "maximum-nim --max 200",
    "delete-nim --max 33",
    "yama --max 30",
    "circular-nim --max 4",
    "greedy-nim --piles 4 --max 6",
    "fibonacci-nim --max 40",
    "mock-turtles --piles 9 --max 1",
    "welter --piles 4 --max 9",
    "flip-ring --length 0..10",
    "laskers-nim --max 60",
    "lctr --sum 0..16",
    "downright --sum 0..16",
    "chomp --sum 0..14",
    "sato-welter --sum 0..14",
    "rit --sum 0..16",
    "pnim --sum 0..12",
    "crim --sum 0..16",
];

#[test]
fn the_catalogue_meets_its_claims_and_the_plain_solver() {
    for space in CATALOGUE {
        assert!(
            json(0, &format!("check {space}"))["checked"].as_u64() > Some(50),
            "{space}"
        );
        assert!(
            ok(&format!("table {space}")) == ok(&format!("table {space} --method plain")),
            "{space}"
        );
    }
    ok("check misere:nim 'lose == (xor(p) == (max(p) <= 1))' --piles 4 --max 6");
    assert_eq!(
        json(
            1,
            "check wythoff-pass 'lose == (G(\"wythoff\", p) == 1)' --max 30 --range pass=1"
        )["failed"],
        8
    );
}

#[test]
fn misere_play_equals_the_plain_solver() {
    let sums = [
        "laskers-nim --max 12",
        "kayles --piles 2 --max 7",
        "flip --length 0..11",
        "matchnim --piles 4 --max 6",
    ];
    for space in CATALOGUE
        .iter()
        .filter(|space| !space.contains("lasker"))
        .chain(&sums)
    {
        assert!(
            ok(&format!("table misere:{space}"))
                == ok(&format!("table {space} --misere --method plain")),
            "{space}"
        );
    }
    assert_eq!(json(0, "solve misere:flip -")["grundy"], 1);
    assert_eq!(json(0, "solve misere:kayles 2 2")["grundy"], 0);
    assert_eq!(
        json(3, "period misere:allbut:1 --max 99")["status"],
        "observed"
    );
}

#[test]
fn published_misere_and_wythoff_values() {
    let sequences = rows("sequences.csv");
    let misere: Vec<_> = sequences
        .iter()
        .filter(|row| row["what"].contains("MISERE"))
        .collect();
    assert_eq!(misere.len(), 7);
    for row in misere {
        assert_eq!(
            values(&format!(
                "{} --misere --max 20",
                game_of(&row["what"]).unwrap()
            )),
            terms(row),
            "{}",
            row["what"]
        );
    }
    let wythoff = |key: &str| {
        terms(
            sequences
                .iter()
                .find(|row| row["source"] == key || row["what"].ends_with(key))
                .unwrap(),
        )
    };
    let folder = Folder::new();
    let at = |positions: Vec<(usize, usize)>| {
        folder.write(
            "batch",
            positions
                .iter()
                .map(|(a, b)| format!("{a} {b}\n"))
                .collect::<Vec<_>>()
                .concat(),
        );
        crate::run::last_column(&folder.ok("solve wythoff --batch batch"))
            .iter()
            .map(|value| value.parse().unwrap())
            .collect::<Vec<usize>>()
    };
    assert!(
        at((0..20)
            .flat_map(|sum| (0..=sum).map(move |a| (a, sum - a)))
            .collect())
        .starts_with(&wythoff("OEIS A004481"))
    );
    assert!(
        at((0..20).flat_map(|a| (0..=a).map(move |b| (a, b))).collect())
            .starts_with(&wythoff("OEIS A317205"))
    );
    assert!(at((0..99).map(|n| (1, n)).collect()).starts_with(&wythoff("OEIS A004482")));
    assert!(at((0..99).map(|n| (10, n)).collect()).starts_with(&wythoff("G(10,n)")));
    assert!(
        at(wythoff("OEIS A000201")
            .into_iter()
            .zip(wythoff("OEIS A001950"))
            .collect())
        .iter()
        .all(|&value| value == 0)
    );
}

#[test]
fn the_founding_games_as_rule_files_equal_the_built_in_solvers() {
    let folder = Folder::new();
    for (game, space) in [
        ("matchnim", "--piles 5 --max 9"),
        ("matchnim", "--piles 7 --max 4"),
        ("flip", "--length 0..12"),
        ("laskers-nim", "--max 300"),
    ] {
        folder.write("my.game", ok(&format!("games {game}")));
        assert!(
            folder.ok(&format!("table my.game {space}")) == ok(&format!("table {game} {space}")),
            "{game}"
        );
        assert!(
            folder.ok(&format!("table my.game {space} --threads 1"))
                == ok(&format!("table {game} {space}")),
            "{game}"
        );
    }
    assert_eq!(
        folder.ok("table misere:my.game --max 12"),
        ok("table misere:laskers-nim --max 12")
    );
}

#[test]
fn parameters_are_named_placed_and_swept() {
    let folder = Folder::new();
    let rules = "\u{feff}param a\r\nparam b = 3\r\npiles n\r\n\
        move choose t in [a, b] if t <= n; n -= t\r\n";
    folder.write("my.game", rules);
    assert_eq!(
        folder.json(0, "solve my.game:b=5,a=2 9")["game"],
        "my.game:2,5"
    );
    assert_eq!(
        folder.ok("table my.game:2 --max 50"),
        ok("table subtraction:2,3 --max 50")
    );
    folder.refuses("solve my.game 3", "`a` has no default");
    folder.refuses("solve my.game:1,c=2 3", "a, b");
    folder.ok("sweep 'my.game:{1..2}' --max 99 -o d --claim 'status == \"proved\"'");
    folder.ok("table my.game:1 --max 5 -o t.csv");
    assert!(
        folder
            .read("t.csv.json")
            .contains("\"rule_hash\": \"crc32:")
    );
    folder
        .write("my.game", "param a\npiles n\nmove require n > 0; n -= 1")
        .refuses(
            "sweep 'my.game:{1..2}' --max 99 -o d --claim 'status == \"proved\"'",
            "different text",
        );
}

#[test]
fn moves_are_worded_and_may_change_the_number_of_piles() {
    assert_eq!(
        json(0, "solve wythoff 3 4")["winning_move"],
        json!({"to": [1, 2], "description": "x -= t; y -= t with t = 2"})
    );
    let folder = Folder::new();
    let rules = "piles any unordered\n\
        move choose i in range(len(p)); choose a in 1..(p[i] - 1) // 2\
        \n  p = p[:i] + [a, p[i] - a] + p[i + 1:]";
    folder.write("my.game", rules);
    assert_eq!(
        folder.ok("table my.game --piles 2 --max 9"),
        ok("table grundys-game --piles 2 --max 9")
    );
}

#[test]
fn a_play_of_ten_million_moves() {
    let folder = Folder::new();
    folder.write("my.game", "piles n\nmove require n > 0; n -= 1");
    assert_eq!(folder.json(0, "solve my.game 10000001")["grundy"], 1);
    assert_eq!(
        folder.json(0, "solve my.game 300001 --method plain")["grundy"],
        1
    );
}

#[test]
fn faulty_rules_are_explained() {
    let cases = [
        (
            "piles x, y\nmove choose t in 1..x; x -= tt",
            "did you mean `t`",
        ),
        ("piles x, y\nmov x = 0", "did you mean `move`"),
        ("piles x, y\nmove x -= 2", "negative pile"),
        ("piles x, y\nmove x, y = y, x", "a cycle of"),
        ("piles x, y\nmove x += 1", "--memory"),
        ("piles x, y\nmove require x > 0; x ^= 2", "a change such as"),
        ("piles x, y\nmove x = 2 * x + 1", "below 2^63"),
        (
            "piles x, y\nmove choose t in 1..10**12; require t * t < x; x -= t",
            "the limit",
        ),
        (
            "piles x, y unordered\nmove choose t in 1..x; x -= t",
            "declared unordered, but",
        ),
        (
            "piles x, y unordered\nmove choose t in 1..x; x -= t\n\
             move choose t in 1..min(y, 39); y -= t",
            "40",
        ),
        (
            "piles x, y\nstate s in 0..1\nmove s += 1",
            "out of its bounds",
        ),
        (
            "piles x, y\nmove x = G(\"other.game\", 1)",
            "cannot be used here",
        ),
        ("version 2", "version 1"),
        ("", "no `piles`"),
    ];
    let folder = Folder::new();
    for (text, cause) in cases {
        folder
            .write("my.game", text)
            .refuses("table my.game --max 40 --memory 16MiB", cause);
    }
    folder
        .write("my.game", "string ab\nmove ab -> ba\nmove ba -> ab")
        .refuses("solve my.game ab", "[ab] -> [ba]");
    folder
        .write("my.game", "string ab\nmove a -> aa")
        .refuses("solve my.game a --memory 16MiB", "--memory");
    refuses("solve wythoff 1 2 3", "2 piles");
    refuses("solve euclid 1 1e15", "--force");
    refuses("games kayles", "built in");
}

#[test]
fn a_rule_file_of_version_1_opens() {
    ok(&format!(
        "check '{}' --max 12",
        repository("crates/grundy/tests/samples/v1/sample.game")
    ));
}

#[test]
fn a_sum_that_a_move_leaves_can_be_solved() {
    let folder = Folder::new();
    let rules = "piles x, y\nstate s in 0..1\n\
        move choose a in 1..x - 1; split (a, y, s), (x - a, 0, 1)\n\
        move require y > 0; y -= 1";
    folder.write("my.game", rules);
    for game in ["my.game", "misere:my.game"] {
        let winning = (2..9)
            .map(|x| folder.json(0, &format!("solve {game} {x} 0 0")))
            .find(|solved| solved["outcome"] == "N");
        let sum = &winning.unwrap()["winning_move"]["to"];
        assert_eq!(sum.as_array().unwrap().len(), 6);
        assert_eq!(
            folder.json(0, &format!("solve {game} {sum} --moves"))["outcome"],
            "P"
        );
    }
    folder.refuses("solve my.game 1 1 0 1", "a sum is several");
    folder.refuses("solve my.game 1 1 2 1 1 0", "`s` is 0..1");
}
