//! The claims that each guesser prints.

use itertools::{Itertools, iproduct};
use serde_json::json;

use crate::run::{Folder, json, ok, refuses, sample_game};

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap()
}

fn guess_from(header: &str, mut rows: impl Iterator<Item = String>) -> String {
    let folder = Folder::new();
    folder.write("t.csv", format!("{header}\n{}\n", rows.join("\n")));
    first_line(&folder.ok("guess --table t.csv")).to_owned()
}

#[test]
fn games_get_their_known_formulas() {
    let games = [
        (
            "laskers-nim --max 100",
            "g == (0 if n == 0 else n + [-1, 0, 0, 1][n % 4])",
        ),
        (
            "allbut:2,3,7 --max 100",
            "g == 2*(n // 4) + [0, 1, 0, 1][n % 4]",
        ),
        (
            "subtraction:1,3,4 --max 60 --outcomes",
            "lose == (n % 7 in [0, 2])",
        ),
        (
            "wythoff --max 60 --outcomes",
            "lose == (min(p) == floor_phi(abs(p1 - p2)))",
        ),
        (
            "moore:2 --piles 4 --max 8 --outcomes",
            "lose == all(sum(bit(x, b) for x in p) % 3 == 0 for b in bits(p))",
        ),
        (
            "matchnim --piles 3 --max 20",
            "g == (p1 - 1 if p1 >= 1 and p == (p1, p1, p1) else sum(p))",
        ),
        (
            "maximum-nim --max 200",
            "g == (0 if n == 0 else (n >> v2(n)) // 2)",
        ),
        (
            "yama --max 30",
            "g == (0 if max(p) - min(p) <= 1 else min(p) + 1)",
        ),
    ];
    for (space, claim) in games {
        assert_eq!(first_line(&ok(&format!("guess {space}"))), claim);
    }
}

#[test]
fn a_beatty_sequence_gets_its_surd() {
    let rows = (0..60i64).map(|n| format!("{n},{}", ((13 * n * n).isqrt() + 3 * n) / 2));
    assert_eq!(
        guess_from("n,grundy", rows),
        "g == (isqrt(13*n**2) + 3*n) // 2"
    );
}

#[test]
fn a_column_named_lose_gets_a_condition() {
    let rows = iproduct!(0..25, 0..25).map(|(a, b)| format!("{a},{b},{}", a == 3 || a == 2 * b));
    assert_eq!(
        guess_from("u,v,lose", rows),
        "lose == (u == 3 or v * 2 == u)"
    );
}

#[test]
fn in_a_table_of_piles_alone_the_last_is_guessed_from_the_others() {
    let rows = iproduct!(0..16, 0..16).map(|(a, b)| format!("{a},{b},{}", a ^ b));
    assert_eq!(guess_from("p1,p2,p3", rows), "p3 == (p1 ^ p2)");
}

/// The first guess, which must hold on a larger space too. A smaller pool keeps the misses quick.
fn guess_and_check(space: &str, seen: u64, larger: u64) -> String {
    let guesses = ok(&format!("guess {space} --max {seen} --memory 200MiB"));
    let claim = first_line(&guesses);
    let (space, _) = space.split_once(" --value").unwrap_or((space, ""));
    ok(&format!("check {space} '{claim}' --max {larger}"));
    claim.to_owned()
}

#[test]
fn sets_get_the_formulas_of_their_papers() {
    let sets = [
        (
            "cn63",
            "--outcomes",
            4,
            6,
            "lose == (p1 + p2 == p4 + p5 and p2 + p3 == p5 + p6)",
        ),
        (
            "triangular-wythoff",
            "--outcomes",
            40,
            120,
            "lose == ((p2 - p1)**2 == p1 + p2)",
        ),
        (
            "cn52",
            "--outcomes",
            5,
            9,
            "lose == any(a == min(p) and c == min(p) and a + b == d + e \
             for i in range(5) for a, b, c, d, e in [p[i:] + p[:i]])",
        ),
        (
            "triangle",
            "--outcomes",
            20,
            40,
            "lose == any(a + b == c and a**2 >= a * b + b**2 \
             for i in range(3) for a, b, c in [p[i:] + p[:i]])",
        ),
        (
            "f-wythoff",
            "--outcomes",
            30,
            200,
            "lose == (p == (0, 0) or min(p) == floor_phi(abs(p1 - p2)) + 1)",
        ),
        (
            "f-wythoff",
            "--value 2",
            60,
            200,
            "(g == 2) == (p in [(0, 2), (1, 3)] or min(p) == floor_phi(abs(p1 - p2)) + 4)",
        ),
    ];
    for (game, flags, seen, larger, claim) in sets {
        let space = format!("{} {flags}", sample_game(game));
        assert_eq!(guess_and_check(&space, seen, larger), claim);
    }
}

#[test]
fn residues_and_translations_give_tables() {
    let slow = sample_game("slow-exact");
    for goal in ["", "--outcomes"] {
        let claim = guess_and_check(&format!("{slow} --piles 3 {goal}"), 20, 50);
        assert!(
            claim.contains("p1 + p2") && claim.contains("% 4"),
            "{claim}"
        );
        let space = format!("{} {goal}", sample_game("vector2:1,2,5,3"));
        let claim = guess_and_check(&space, 60, 200);
        assert!(
            claim.ends_with("for k in [min(p1 // 6, p2 // 5)])"),
            "{claim}"
        );
    }
    guess_and_check(&format!("{} --outcomes", sample_game("vector2")), 30, 200);
    guess_and_check(&sample_game("three-path"), 500, 1500);
}

#[test]
fn sums_over_parts_and_rarer_functions_are_found() {
    let games = [
        (
            "flip --length 0..12",
            r#"g == xor(G("octal:0.07", x) for x in runs)"#,
        ),
        (
            "sato-welter --sum 1..12",
            "g == xor((x - 1) ^ x for x in hooks)",
        ),
        (
            "mock-turtles --piles 8 --max 1",
            "g == xor(v * x for v, x in zip([1, 2, 4, 7, 8, 11, 13, 14], p))",
        ),
        (
            "welter --piles 3 --max 20 --where 'p1 < p2 < p3'",
            "g == (xor(p) ^ xor((abs(a - b) - 1) ^ abs(a - b) for a, b in combinations(p, 2)))",
        ),
        (
            "euclid --max 40",
            "g == (0 if min(p) == 0 else (max(p) - min(p)) * sum(p) // prod(p))",
        ),
        (
            "fibonacci-nim --max 40 --outcomes",
            "lose == (n == 0 or min(zeckendorf(n), default=0) > r)",
        ),
    ];
    for (space, claim) in games {
        assert_eq!(
            first_line(&ok(&format!("guess {space} --memory 200MiB"))),
            claim
        );
    }
}

#[test]
fn arguments_may_be_shifted_or_have_their_odd_parts_taken() {
    let of_pairs = |value: fn(u32, u32) -> u32| {
        let rows = iproduct!(1..33, 1..33).map(|(x, y)| format!("{x},{y},{}", value(x, y)));
        guess_from("x,y,grundy", rows)
    };
    assert_eq!(
        of_pairs(|x, y| (((x - 1) | (y - 1)) + 1).trailing_zeros()),
        "g == v2(((x - 1) | (y - 1)) + 1)"
    );
    assert_eq!(
        of_pairs(|x, y| ((x + y) >> (x + y).trailing_zeros()).div_ceil(2)),
        "g == ((sum(p) >> v2(sum(p))) + 1) // 2"
    );
}

#[test]
fn a_constant_column_is_ignored_and_the_plain_answer_preferred() {
    assert_eq!(
        guess_and_check("wythoff --range p1=1", 60, 500),
        "g == p2 + [1, 1, -2][p2 % 3]"
    );
    let folder = Folder::new();
    let rows = (3..60).map(|pile| format!("3,{pile},{}", if pile == 3 { 2 } else { 1 }));
    folder.write("t.csv", format!("p1,p2,grundy\n{}", rows.format("\n")));
    let guesses = folder.json(0, "guess --table t.csv");
    for guess in guesses["guesses"].as_array().unwrap() {
        let claim = guess["claim"].as_str().unwrap();
        assert!(!claim.contains("v2") && !claim.contains("// p2"), "{claim}");
    }
}

#[test]
fn one_value_is_asked_for_by_its_own_flag() {
    let filtered = ok("guess nim --piles 2 --max 30 --where 'g == 1'");
    assert!(filtered.starts_with("g == 1\n") && filtered.contains("--value 1"));
    let of_value = |value| ok(&format!("guess nim --piles 3 --max 15 --value {value}"));
    assert_eq!(first_line(&of_value(1)), "(g == 1) == (xor(p) == 1)");
    assert_eq!(first_line(&of_value(0)), "lose == (xor(p) == 0)");
    refuses(
        "guess nim --piles 2 --max 9 --value 1 --outcomes",
        "only outcomes",
    );
}

#[test]
fn without_a_formula_an_automaton_is_learned() {
    /// Each digit in base 3 doubles the value and adds its own square, modulo 5.
    fn value(n: u64) -> u64 {
        if n == 0 {
            0
        } else {
            (2 * value(n / 3) + (n % 3).pow(2)) % 5
        }
    }
    let folder = Folder::new();
    let table = |last_value: u64| {
        let values = (0..1200).map(value).chain([last_value]);
        folder.write("t.txt", values.format("\n").to_string());
        folder.json(3, "guess --table t.txt --memory 20MiB")
    };
    let found = table(value(1200));
    assert_eq!(found["guesses"], json!([]));
    let keys = ["status", "numeration", "states", "tracks"];
    assert_eq!(
        json!(keys.map(|key| &found["automaton"][key])),
        json!(["checked", "base:3", 11, ["n", "g"]])
    );
    assert_eq!(table(value(1200) + 1)["automaton"], json!(null));
}

#[test]
fn the_search_says_what_it_has_tried() {
    let results = |flags: &str| {
        let answer = json(3, &format!("guess wythoff --memory 20MiB {flags}"));
        let tried = answer["tried"].as_array().unwrap().iter();
        tried
            .map(|one| one["result"].as_str().unwrap().to_owned())
            .unique()
            .collect_vec()
    };
    assert_eq!(results("--max 30"), ["nothing"]);
    assert_eq!(results("--max 30 --seconds 0.000001"), ["out_of_time"]);
    assert_eq!(results("--max 8 --value 5"), ["nothing", "too_few_rows"]);
}

#[test]
fn guesses_are_proved_in_one_step() {
    let status = |exit, space: &str| {
        json(exit, &format!("guess {space} --prove"))["guesses"][0]["status"].clone()
    };
    assert_eq!(status(0, "wythoff --max 60 --outcomes"), "proved");
    assert_eq!(status(0, "nim --piles 3 --max 12 --value 2"), "proved");
    assert_eq!(status(3, "flip --length 0..12 --memory 50MiB"), "checked");
    // These are false of the positions that the table leaves out.
    assert_eq!(
        status(0, "welter --piles 2 --max 30 --where 'p1 < p2'"),
        "proved"
    );
    assert_eq!(status(0, "nim --piles 2 --max 60 --range p1=3"), "proved");
    let row = format!("{} --max 500 --range e=1", sample_game("three-path"));
    assert_eq!(status(0, &row), "proved");

    let folder =
        Folder::with_rules("piles n\nmove require n > 0; n -= 1\nmove require n == 900; n -= 2");
    let refuted = folder.expect(1, "guess g.game --max 60 --prove");
    assert!(refuted.starts_with("Fitted") && refuted.contains("Refuted: g == n % 2"));
    folder.write("t.txt", "0\n1\n0\n1\n");
    folder.refuses("guess --table t.txt --prove", "needs the rules");
}

#[test]
fn a_proved_guess_is_true_as_it_stands() {
    let late = "piles n\nmove require n > 0; n -= 1\nmove require n == 40; n -= 2";
    let folder = Folder::with_rules(late);
    let narrowed = folder.json(0, "guess g.game --max 200 --range n=0..30 --prove");
    assert_eq!(narrowed["guesses"][0]["claim"], "n > 30 or g == n % 2");
    // A proof about one heap says nothing of sums of heaps.
    let sums = folder.json(3, "guess g.game --sum 0..12 --where 'len(p) > 1' --prove");
    assert_eq!(sums["guesses"][0]["status"], "checked");
}

#[test]
fn copies_of_a_row_are_no_evidence() {
    let bits = [0, 1, 1, 0, 1, 0, 0, 1, 1, 1];
    let answer = |copies: usize| {
        let rows = bits
            .iter()
            .enumerate()
            .map(|(n, bit)| format!("{n},{bit}\n").repeat(copies));
        let folder = Folder::new();
        folder.write("t.csv", format!("a,v\n{}", rows.format("")));
        folder.json(3, "guess --table t.csv --memory 50MiB")
    };
    assert_eq!(answer(10)["tried"], answer(1)["tried"]);
    assert_eq!(answer(10)["tested"], 30);
}

/// Wythoff's game, where a move in both piles may take amounts that differ by less than `a`.
#[test]
fn few_losing_pairs_get_the_surd_of_their_game() {
    let games = [
        ("", ":1", 12),
        ("", ":3", 50),
        ("", ":5", 50),
        ("--misere", ":2", 30),
        ("--misere", ":3", 100),
    ];
    for (play, gap, seen) in games {
        let game = sample_game(&format!("a-wythoff{gap}"));
        guess_and_check(&format!("{game} {play} --outcomes"), seen, 300);
    }
}

#[test]
fn a_game_on_blocks_is_seen_through() {
    let of_pairs = |name: &str, side: u32, cell: fn(u32, u32) -> String| {
        let rows = iproduct!(0..side, 0..side).map(|(x, y)| format!("{x},{y},{}", cell(x, y)));
        guess_from(&format!("x,y,{name}"), rows)
    };
    assert_eq!(
        of_pairs("grundy", 30, |x, y| (3 * ((x / 3) ^ (y / 3)) + (x + y) % 3)
            .to_string()),
        "g == 3*((x // 3) ^ (y // 3)) + (x + y) % 3"
    );
    assert_eq!(
        of_pairs("lose", 20, |x, y| (x % 4 < 2 && y % 4 < 2).to_string()),
        "lose == ((x % 4, y % 4) in [(0, 0), (0, 1), (1, 0), (1, 1)])"
    );
}

#[test]
fn a_table_of_one_target_says_so() {
    let none = ok("guess nim --piles 2 --max 20 --value 999");
    assert!(none.starts_with("(g == 999) == False\nFitted") && none.contains("No row has"));
    let all = ok("guess wythoff --max 50 --where lose --outcomes");
    assert!(all.starts_with("lose == True\nFitted") && all.contains("Every row loses"));
}

#[test]
fn nested_tables_can_be_proved_and_keep_their_bounds() {
    let claim = |row: &str| format!("prove subtraction:1,2,3 'g == [[0, 1], [2, 3]]{row}'");
    json(0, &claim("[n // 2 % 2][n % 2]"));
    // Past 10^6 the column is 2 or 3, which must not run into the next row.
    let overrun = Folder::new().run(&claim(
        "[n // 2 % 2 * (n < 10**6)][n % 2 if n < 10**6 else n % 4]",
    ));
    assert_ne!(overrun.status, 0);
}
