//! `guess` and `prove`. Proofs need z3 on PATH, which `scripts/test` provides.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::run::{Folder, json, ok, refuses};

const THREE_PILES: &str = "g == (p1 - 1 if 0 < p1 == p3 else sum(p))";
const YAMA: &str = "g == (0 if abs(p1 - p2) <= 1 else min(p) + 1)";
const GREEDY: &str = "lose == (max(p) == 0 or p.count(max(p)) % 2 == 0)";

fn best(guesses: &Value) -> &str {
    guesses["guesses"][0]["claim"].as_str().unwrap()
}

#[test]
fn guesses_hold_on_larger_spaces() {
    let games = [
        ("nim --piles 3", 15, 40),
        ("laskers-nim", 100, 2000),
        ("kayles", 300, 5000),
        ("allbut:2,3,7", 100, 1000),
        ("maximum-nim", 200, 3000),
        ("delete-nim", 40, 150),
        ("yama", 30, 100),
        ("matchnim --piles 3", 20, 100),
        ("matchnim --piles 4", 24, 70),
        ("wythoff --outcomes", 60, 300),
        ("moore:2 --piles 4 --outcomes", 12, 20),
        ("greedy-nim --piles 3 --outcomes", 12, 30),
        ("greedy-nim --piles 4 --outcomes", 10, 20),
    ];
    for (game, seen, larger) in games {
        ok(&format!(
            "check {game} '{}' --max {larger}",
            best(&json(0, &format!("guess {game} --max {seen}")))
        ));
    }
}

#[test]
fn chaos_gets_no_formula() {
    for space in [
        "officers --max 1000",
        "grundys-game --max 1000",
        "wythoff --max 40",
    ] {
        assert_eq!(
            json(3, &format!("guess {space} --memory 100MiB"))["guesses"],
            json!([])
        );
    }
    let folder = Folder::new();
    let noise = std::iter::successors(Some(1u64), |seed| {
        Some(seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1))
    });
    folder
        .write("noise", noise.take(200).map(|seed| seed >> 62).join("\n"))
        .expect(3, "guess --table noise --memory 100MiB");
}

#[test]
fn counts_get_a_recurrence() {
    let folder = Folder::new();
    folder.ok("count flip:1 --length 1..40 --by length --where lose -o counts.csv");
    let terms =
        std::iter::successors(Some((2u64, 1)), |&(a, b)| Some((b, a + b))).map(|(term, _)| term);
    folder.write(
        "lucas.csv",
        format!(
            "k,count\n{}",
            terms
                .take(40)
                .enumerate()
                .map(|(k, term)| format!("{k},{term}"))
                .join("\n")
        ),
    );
    assert_eq!(
        best(&folder.json(0, "guess --table lucas.csv")),
        "count == recurrence([1, 1], [2, 1], k)"
    );
    folder.ok(&format!(
        "check --table counts.csv '{}'",
        best(&folder.json(0, "guess --table counts.csv"))
    ));
}

fn status(arguments: &str) -> String {
    let output = Folder::new().run(&format!("prove {arguments} --json"));
    let conclusion: Value = serde_json::from_str(&output.out).expect(&output.err);
    let status = conclusion["status"].as_str().unwrap().to_owned();
    assert_eq!(
        conclusion["counterexample"].is_object(),
        status == "refuted"
    );
    assert_eq!(
        output.status,
        ["proved", "refuted"]
            .iter()
            .position(|word| *word == status)
            .unwrap_or(3) as i32
    );
    status
}

#[test]
fn true_claims() {
    let cases = [
        (format!("matchnim '{THREE_PILES}' --piles 3"), "proved"),
        (
            format!("matchnim '{THREE_PILES}' --piles 3 --min 1"),
            "proved",
        ),
        (format!("yama '{YAMA}'"), "proved"),
        (format!("greedy-nim '{GREEDY}' --piles 4"), "proved"),
        (
            "misere:nim 'g == (1 - n if n < 2 else n)' --piles 1".to_owned(),
            "proved",
        ),
        (
            "misere:nim 'lose == (p == (0, 1) or 1 < p1 == p2)' --piles 2".to_owned(),
            "proved",
        ),
        ("nim 'g == xor(p)' --piles 3".to_owned(), "bounded"),
        ("subtraction:1,2,3 'g == n % 4'".to_owned(), "proved"),
        ("kayles 'g <= 8 and (n == 0 or win)'".to_owned(), "proved"),
        ("allbut:1 'g == n // 2'".to_owned(), "proved"),
        (
            "wythoff 'lose == (p1 == floor_phi(p2 - p1))'".to_owned(),
            "unknown",
        ),
        ("matchnim 'g <= sum(p)' --piles 3".to_owned(), "unknown"),
        ("0.6 'g < 1000'".to_owned(), "unknown"),
    ];
    for (arguments, expected) in cases {
        assert_eq!(status(&arguments), expected, "{arguments}");
    }
}

#[test]
fn what_guess_prints_is_proved() {
    for (game, max) in [("matchnim --piles 4", 24), ("kayles", 300), ("yama", 30)] {
        assert_eq!(
            status(&format!(
                "{game} '{}'",
                best(&json(0, &format!("guess {game} --max {max}")))
            )),
            "proved",
            "{game}"
        );
    }
}

/// These are right on every small position, so only the obligations can catch them.
#[test]
fn no_false_mutant_is_proved() {
    let mutants = [
        "matchnim 'g == (p1 - 1 if 0 < p1 == p3 < 200 else sum(p))' --piles 3",
        "matchnim 'g == (p1 - 1 if 0 < p1 == p3 else sum(p) + (p3 == 10**12))' --piles 3",
        "matchnim 'g == (p1 - 1 if 0 < p1 == p3 else sum(p) + 0 * (1 // (p3 - 5000)))' --piles 3",
        "matchnim 'p3 == 7000 or g == (p1 - 1 if 0 < p1 == p3 else sum(p) - (p3 == 7001))' --piles 3",
        "matchnim 'g == sum(p) + ((p2 + 1) // -9000 + 1)' --piles 2",
        "matchnim 'g == sum(p)' --piles 3 --min 900",
        "yama 'g == (0 if abs(p1 - p2) <= 1 else min(p1, 5000) + 1)'",
        "yama 'max(p) > 5000 or g == (0 if abs(p1 - p2) <= 1 else min(p) + 1 - (p1 == 4998))'",
        "greedy-nim 'lose == (max(p) < 9000 and p.count(max(p)) % 2 == 0)' --piles 4",
        "greedy-nim 'lose == (p4 == 9000 or p.count(max(p)) % 2 == 0)' --piles 4",
        "nim 'g == xor(p) & 32767' --piles 3",
        "nim 'g == (p1 ^ p2) + (p2 * 65536 * 65536 == 0 < p2 - 3000) + (p1 == 65535)' --piles 2",
        "misere:nim 'g == (1 - n if n < 2 else n - (n > 9999))' --piles 1",
        "subtraction:1,2,3 'g == n % 4 and n != 10**15'",
        "subtraction:1,2,3 'g == n % 1000 % 4 + (n % 3001 == 3000)'",
        "allbut:1 'g == min(n // 2, 10**9)'",
    ];
    for mutant in mutants {
        let status = status(&format!("{mutant} --timeout 20"));
        assert!(
            status == "refuted" || status == "unknown",
            "{mutant}: {status}"
        );
    }
    assert_eq!(
        json(1, &format!("prove {}", mutants[0]))["counterexample"]["p1"]
            .as_u64()
            .map(|pile| pile >= 200),
        Some(true)
    );
    assert_eq!(
        json(1, "prove matchnim 'g == sum(p)' --piles 3")["counterexample"],
        json!({"p1": 1, "p2": 1, "p3": 1, "grundy": 0})
    );
}

#[test]
fn play_that_may_not_end_is_a_condition() {
    let folder = Folder::new();
    folder.write("up.game", "piles x, y\nmove require x > 0; x -= 1; y += 5");
    assert_eq!(
        folder.json(3, "prove up.game 'g == x % 2' --emit p.smt2")["status"],
        "conditional"
    );
    assert!(folder.read("p.smt2").contains("\n; Conditional: "));
    folder.expect(1, "prove up.game 'g == 0' --emit p.smt2");
    assert!(folder.read("p.smt2").contains("\n; Refuted: "));
}

#[test]
fn a_referee_can_rerun_the_obligations() {
    let folder = Folder::new();
    folder.ok(&format!("prove yama '{YAMA}' --emit proof.smt2"));
    let answers = folder.shell("exec z3 proof.smt2").finish().out;
    assert!(
        answers.lines().count() > 5 && answers.lines().all(|answer| answer == "unsat"),
        "{answers}"
    );
    refuses(
        &format!("prove yama '{YAMA}' --solver no-such-program"),
        "pip install z3-solver",
    );
    assert!(ok("prove nim 'lose == (p1 >= p2)' --piles 2").contains("p1 ≤ p2"));
    ok("prove kayles 'g < 9' --solver no-such-program");
}
