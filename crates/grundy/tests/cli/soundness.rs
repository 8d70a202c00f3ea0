//! Nothing false is called proved or bounded. Proofs need z3 on PATH, which `scripts/test` provides.

use itertools::Itertools;

use crate::run::{Folder, json};

const NIM: &str = "piles x\nmove choose t in 1..x; x -= t\n";
const TAKE_ONE: &str = "piles x\nmove require x > 0; x -= 1\n";

fn folder_with(rules: &str) -> Folder {
    let folder = Folder::new();
    folder.write("g.game", rules);
    folder
}

/// What the obligations in `p.smt2` that z3 does not discharge were to show.
fn failing_obligations(folder: &Folder) -> Vec<String> {
    let script = folder.read("p.smt2");
    let meanings = script
        .lines()
        .filter_map(|line| line.strip_prefix("; Unsat shows that "));
    let answers = folder.shell("exec z3 p.smt2").finish().out;
    let failing = meanings
        .zip_eq(answers.lines())
        .filter(|(_, answer)| *answer != "unsat");
    failing.map(|(meaning, _)| meaning.to_owned()).collect()
}

/// Each claim is right on all small positions and meets every obligation but one. Without that one it would be proved.
#[test]
fn every_obligation_alone_stops_a_false_proof() {
    let take_one_and = |other: &str| format!("{TAKE_ONE}{other}");
    let nine_moves =
        take_one_and(&"move require x > 0; x -= 1\n".repeat(7)) + "move require x == 5000; x -= 2";
    let stuck = "piles x\nmove require 0 < x != 5000; x -= 1";
    let witnesses = [
        (
            "conditions are always defined",
            NIM,
            "g.game '0 * (1 // (x - 5000)) > 9 or g == x'",
        ),
        (
            "formula is always defined",
            NIM,
            "g.game 'g == x + 0 * (1 // (x - 5000))'",
        ),
        (
            "formula is always defined",
            NIM,
            "g.game 'g == [x, 1 // (x - 5000)][0]'",
        ),
        (
            "never negative",
            NIM,
            "g.game 'g == (x if x < 5000 else 4999 - x)'",
        ),
        (
            "in the rules is defined",
            "piles x\nmove choose t in 1..x; a = 1 // (x - 5000); x -= t",
            "g.game 'g == x'",
        ),
        (
            "no move leaves",
            TAKE_ONE,
            "g.game 'x == 5000 or g == (x if x < 5000 else x + 1) % 2'",
        ),
        (
            "no move leaves",
            &take_one_and("move require x == 5000; x = -1"),
            "g.game 'g == x % 2'",
        ),
        ("no move keeps", NIM, "g.game 'g == min(x, 5000)'"),
        ("no move keeps", &nine_moves, "g.game 'g == x % 2'"),
        (
            "from a losing position to another",
            NIM,
            "g.game 'lose == (x in [0, 5000])'",
        ),
        (
            "without moves",
            stuck,
            "misere:g.game 'g == (1 - x % 2 if x < 5000 else x % 2)'",
        ),
        (
            "every smaller value",
            NIM,
            "g.game 'g == (x if x < 5000 else x + 1)'",
        ),
        (
            "every smaller value",
            NIM,
            "g.game 'g == (x + 1 if x >= 5000 else x)'",
        ),
        (
            "every smaller value",
            NIM,
            "misere:g.game 'g == (1 - x if x < 2 else x + (x >= 5000))'",
        ),
        (
            "every winning position",
            TAKE_ONE,
            "g.game 'lose == (x % 2 == 0 and x < 5000)'",
        ),
        (
            "every move lowers",
            &take_one_and("move require x == 5001; x += 1"),
            "g.game 'g == x % 2'",
        ),
        (
            "every move lowers",
            "piles x, y\nmove require x + y == 5001; x, y = y, x",
            "g.game 'g == x % 2 * (x + y == 5001)'",
        ),
        (
            "every move lowers",
            "piles x\nstate s in 0..1\nmove require x == 5000; s = 1 - s",
            "g.game 'g == s * (x == 5000)'",
        ),
    ];
    for (meaning, rules, arguments) in witnesses {
        let folder = folder_with(rules);
        let output = folder.run(&format!("prove {arguments} --emit p.smt2"));
        assert!(
            ["Refuted", "Unknown", "Conditional"]
                .iter()
                .any(|status| output.out.starts_with(status)),
            "{}{}",
            output.out,
            output.err
        );
        let failing = failing_obligations(&folder);
        assert!(
            matches!(&failing[..], [only] if only.contains(meaning)),
            "{arguments}: {failing:?}"
        );
    }
}

/// The induction itself is unsound for these, so no obligation would fail.
#[test]
fn an_induction_that_does_not_apply_is_not_made() {
    let splitting = "piles x\nmove require x == 1; x = 0\nmove require x == 2; x = 0\nmove require x == 2; x = 1\nmove require x == 5000; split 1, 2";
    let cases = [
        // The sum of two winning positions need not lose.
        (splitting, "g.game 'lose == (x not in [1, 2, 5000])'"),
        // In misère play a sum of two heaps of 1 is won, though their values cancel.
        (
            "piles x\nmove require x == 1; x = 0\nmove require x == 5000; split 1, 1",
            "misere:g.game 'g == (0 if x == 1 else 1)'",
        ),
        // Sorted, this move is never possible.
        (
            "piles x, y unordered\nmove require x > y + 5000; x = y",
            "g.game 'g == 0'",
        ),
    ];
    for (rules, arguments) in cases {
        assert_eq!(
            folder_with(rules).json(3, &format!("prove {arguments}"))["status"],
            "unknown",
            "{arguments}"
        );
    }
}

#[test]
fn a_proof_by_the_period_checks_the_heaps_before_it_and_every_residue() {
    for claim in [
        "n != 600 or g == 99",
        "n % 1000 + n % 7 != 1005",
        "n < 10**15 or n % 4 != 3",
        "n < 10**15 or n % 4 != 0",
    ] {
        assert_eq!(
            json(1, &format!("prove subtraction:1,2,3 '{claim}'"))["status"],
            "refuted",
            "{claim}"
        );
    }
}

#[test]
fn a_bound_names_all_that_it_caps() {
    let folder = folder_with("piles x\nstate k\nmove choose t in 1..x; x -= t");
    let conclusion = folder.json(3, "prove g.game 'g == x + (k >> 16 & 1)' --emit p.smt2");
    let bound = "all piles and state (`k`) below 2^16";
    assert_eq!(conclusion["status"], "bounded");
    assert!(
        conclusion["reason"].as_str().unwrap().contains(bound),
        "{conclusion}"
    );
    assert!(
        folder
            .read("p.smt2")
            .lines()
            .take(2)
            .join(" ")
            .contains(bound)
    );
    assert_eq!(
        folder.json(1, "prove g.game 'g == x + (k >> 8 & 1)' --bits 9")["status"],
        "refuted"
    );
}

#[test]
fn an_empty_domain_proves_nothing() {
    let folder = folder_with("piles x\nstate k in 70000..70001\nmove choose t in 1..x; x -= t");
    let cases = [
        "nim 'g == (p1 ^ p2) + 1' --piles 2 --min 70000",
        "nim 'g == p1 ^ p2' --piles 2 --min 65536",
        "nim 'p2 < 70000 or g == (p1 ^ p2) + 1' --piles 2",
        "nim 'p2 > 60000 or g == p1 ^ p2' --piles 2 --min 65000",
        "g.game 'g == x + (x >> 12 & 1)'",
    ];
    for arguments in cases {
        let output = folder.run(&format!("prove {arguments} --json --emit p.smt2"));
        assert!(
            output.status == 3 && output.out.contains("\"unknown\""),
            "{arguments}: {}",
            output.out
        );
        assert!(
            output.out.contains("--bits") && output.err.contains("writes nothing"),
            "{arguments}: {}",
            output.out
        );
        assert!(!folder.path("p.smt2").exists());
    }
    assert_eq!(
        folder.json(3, "prove nim 'g == p1 ^ p2' --piles 2 --min 65535")["status"],
        "bounded"
    );
}

#[test]
fn carries_past_53_bits_do_not_wrap() {
    let mut ones = "(x | 2**56-1)".to_owned();
    for _ in 0..5 {
        ones = format!("({ones}+1 | {ones})");
        let conclusion = folder_with(NIM).json(
            1,
            &format!("prove g.game 'g == x + (x > 600 and {ones} > 0)'"),
        );
        assert!(conclusion["counterexample"]["n"].as_u64() > Some(600));
    }
}

#[test]
fn a_proof_by_the_period_is_emitted_too() {
    let folder = Folder::new();
    let answer = |status: i32, arguments: &str| {
        folder.expect(status, &format!("prove {arguments} --emit p.smt2"));
        folder.shell("exec z3 p.smt2").finish().out
    };
    assert_eq!(answer(0, "allbut:1 'g == n // 2'"), "unsat\n");
    assert_eq!(answer(1, "kayles 'n != 10**9 or g == 0'"), "sat\n");
    assert_eq!(answer(0, "kayles 'g != 6' --min 71"), "unsat\n");
    assert!(
        folder
            .read("p.smt2")
            .contains("G(n + 12) = G(n) + 0 for all n from 71 on, by the Guy-Smith")
    );
    let output = folder.run("prove subtraction:1,2,3 'g == n & 3' --emit p.smt2");
    assert!(
        output.status == 0 && output.err.contains("no obligation"),
        "{}",
        output.err
    );
    assert!(folder.read("p.smt2").contains("G(n + 4)"));
}

#[test]
fn a_chart_says_proved_only_of_the_games_own_values() {
    let folder = Folder::new();
    let drawn = || {
        let warnings = folder.run("plot t.csv -o p.svg").err;
        (
            folder.read("p.svg").contains("(proved)"),
            warnings.contains("another value"),
        )
    };
    folder.ok("table kayles --max 400 -o t.csv");
    assert_eq!(drawn(), (true, false));
    folder.write(
        "t.csv.json",
        folder.read("t.csv.json").replace("octal:0.77", "octal:0.6"),
    );
    assert_eq!(drawn(), (false, true));
    folder.ok("report t.csv -o r.html");
    assert!(folder.read("r.html").contains("(observed)"));
    folder.ok("table officers --max 400 --select 'n,grundy=n%2' -o t.csv");
    assert_eq!(drawn(), (false, true));
}

#[test]
fn a_sweep_says_proved_only_of_the_games_that_it_solved() {
    let folder = Folder::new();
    folder.ok("sweep 0.77 -o d");
    folder.write(
        "d/sweep.json",
        folder.read("d/sweep.json").replace("0.77", "0.6"),
    );
    for line in ["report d -o r.html", "sweep 0.6 -o d", "merge d -o e"] {
        folder.refuses(line, "have been edited");
    }
}
