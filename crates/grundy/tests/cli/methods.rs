//! The methods for rule files: which is chosen, what it needs, and that it gives the plain values.

use serde_json::Value;

use crate::run::{Folder, json, last_column, ok, repository, sample_game};

fn explained(rules: &str, space: &str) -> Value {
    Folder::new()
        .write("my.game", rules)
        .json(0, &format!("explain my.game {space}"))
}

#[test]
fn any_spelling_of_a_line_or_a_window_gets_running_sets() {
    for moves in [
        "choose x in range(x)",
        "require x == max(p) and 2 * y >= x; choose x in range(x)",
        "choose t in 1..x + y; require t <= x; x -= t",
        "choose t in range(x, 0, -2); x -= t",
        "choose rest in [x - t for t in 1..x if t % 3]; x = rest",
        "choose a in range(x); choose b in range(y); require x - a == 2 * (y - b); x, y = a, b",
        "choose t in 1..isqrt(9 * x) if t <= x; x -= t",
        "choose s in 0..x; choose t in 0..y if s or t; x -= s; y -= t",
    ] {
        let rules = format!("piles x, y\nmove {moves}");
        assert_eq!(
            explained(&rules, "--max 300")["method"],
            "running-sets",
            "{moves}"
        );
        let folder = Folder::new();
        folder.write("my.game", rules);
        assert!(
            folder.ok("table my.game --max 36")
                == folder.ok("table my.game --max 36 --method plain"),
            "{moves}"
        );
    }
}

#[test]
fn an_explanation_names_what_stands_in_the_way() {
    let collatz = "piles n\nmove require n > 1; n = n // 2 if n % 2 == 0 else 3 * n + 1";
    let growing = "piles any\nmove require p[0] > 1; p = [p[0] - 1, 1] + p[1:]";
    let steps = "piles x, y\nmove require x > y; x -= 1";
    for (rules, space, method, reason) in [
        (collatz, "--max 300", "on-demand", "no order was found"),
        (
            growing,
            "--piles 1 --max 9",
            "search",
            "changes the number of piles",
        ),
        (steps, "--sum 9", "search", "no box"),
        (steps, "--max 900 --where lose", "sweep", "Not sparse"),
    ] {
        let explanation = explained(rules, space);
        assert_eq!(explanation["method"], method);
        assert!(
            explanation["reasons"].to_string().contains(reason),
            "{explanation}"
        );
    }
    assert_eq!(json(0, "explain kayles --max 9")["method"], "built-in");
    assert!(
        json(0, "explain euclid --max 1e6")["refusal"]
            .as_str()
            .unwrap()
            .contains("rows")
    );
    assert!(json(0, "explain yama --max 20000 --threads 1")["seconds"].as_f64() > Some(1.0));
}

/// A table of all eleven piles would be copied again and again, until it filled the memory.
#[test]
fn a_position_of_many_piles_that_reaches_few_others_is_searched() {
    let game = repository("reports/open-questions/reversed-zeckendorf.game");
    let solve = format!("solve {game} 0 1 0 0 1 0 0 1 0 0 0");
    let by_the_rule = json(0, &format!("{solve} --method plain"));
    assert_eq!(json(0, &solve)["grundy"], by_the_rule["grundy"]);
}

#[test]
fn a_symmetry_is_proved_however_the_moves_are_spelled() {
    let explanation = json(
        0,
        &format!("explain {} --max 300", sample_game("a-wythoff-plain")),
    );
    assert!(
        explanation["reasons"]
            .to_string()
            .contains("proved symmetric")
    );
}

#[test]
fn a_symmetry_that_is_not_proved_is_tested_on_the_values() {
    let nim = "piles x, y unordered\nmove choose t in 1..x; x -= t\nmove choose t in 1..y";
    let folder = Folder::new();
    for (filter, space) in [("t * t > 0", "--max 99"), ("t in {t}", "--max 20")] {
        folder.write("my.game", format!("{nim} if {filter}; y -= t"));
        folder.ok(&format!("check my.game 'g == x ^ y' {space}"));
        folder.write("my.game", format!("{nim} if {filter} and t != 19; y -= t"));
        folder.refuses(&format!("count my.game {space}"), "declared unordered, but");
    }
}

#[test]
fn a_symmetry_that_is_not_proved_keeps_the_sparse_method() {
    let folder = Folder::new();
    let wythoff = ok("games wythoff");
    let line = "table my.game --max 20000 --where lose";
    folder.write(
        "my.game",
        format!("{wythoff}move require x > 0 and x % 3 < isqrt(y); x -= 1"),
    );
    assert!(folder.ok(line) == ok("table wythoff --max 20000 --where lose"));
    folder.write(
        "my.game",
        format!("{wythoff}move require p == [1618, 2618]; x, y = 0, 0"),
    );
    folder.refuses(line, "declared unordered, but");
}

#[test]
fn small_values_are_listed_as_a_sweep_finds_them() {
    let spaces = [
        "wythoff --max 700".to_owned(),
        "misere:wythoff --min 5 --max 700".to_owned(),
        format!("{} --max 700", sample_game("maharaja")),
        format!("{} --piles 3 --max 200", sample_game("nim-pass")),
    ];
    for space in spaces {
        for filter in ["g == 0", "g == 1", "g in (0, 2) and p1 % 2 == 0"] {
            let thin = format!("{space} --where '{filter}'");
            let dense = format!(
                "{space} --where '{}'",
                filter.replacen('g', "g * g // max(g, 1)", 1)
            );
            assert!(
                ok(&format!("table {thin}")) == ok(&format!("table {dense}")),
                "{thin}"
            );
        }
        assert_eq!(
            json(0, &format!("explain {space} --where lose"))["method"],
            "sparse"
        );
    }
}

/// Project Euler, problems 260 and 310, and Wythoff's own theorem.
#[test]
fn published_counts_of_losing_positions() {
    let sums = ok(&format!(
        "table {} --max 1000 --where lose --select 'sum(p)'",
        sample_game("euler260")
    ));
    let sums = last_column(&sums)
        .into_iter()
        .map(|sum| sum.parse::<u64>().unwrap());
    assert_eq!(sums.sum::<u64>(), 167_542_057);
    let squares = "--piles 3 --max 100000 --outcomes";
    assert!(ok(&format!("count subtraction:squares {squares}")).contains("P,2586528661783\n"));
    let folder = Folder::new();
    folder.write(
        "my.game",
        "piles n\nmove choose k in 1..isqrt(n); n -= k * k",
    );
    assert!(
        folder
            .ok(&format!("count my.game {squares}"))
            .contains("P,2586528661783\n")
    );
    let verdict = json(
        0,
        "check wythoff 'x == floor_phi(y - x)' --max 1e6 --where lose",
    );
    assert_eq!(verdict["checked"], 381_967);
}

#[test]
fn sums_of_heaps_are_counted_as_they_are_listed() {
    for space in [
        "kayles --piles 4 --min 2 --max 19",
        "maximum-nim --piles 2 --max 99",
        "0.6 --piles 7 --max 6 --outcomes",
    ] {
        assert_eq!(
            ok(&format!("count {space}")),
            ok(&format!("count {space} --where 'p1 >= 0'")),
            "{space}"
        );
    }
}

#[test]
fn a_streamed_table_keeps_only_what_moves_can_reach() {
    for space in [
        format!("{} --max 6000", sample_game("vector5")),
        "wythoff --max 8200".to_owned(),
    ] {
        let memory = if space.contains("wythoff") {
            "60MiB"
        } else {
            "8MiB"
        };
        let streamed = format!("count {space} --where 'p1 >= 0' --memory {memory}");
        assert!(ok(&streamed) == ok(&format!("count {space}")), "{space}");
    }
}

#[test]
fn a_fault_far_into_a_space_shows_its_position() {
    for (statements, cause) in [
        ("x -= 501", "leaves (-1, 300), which has a negative pile"),
        (
            "require x ** y > 0; x -= 1",
            "at the position (500, 300): overflow",
        ),
        ("y += 0", "a cycle of 1 move, (500, 300) -> (500, 300)"),
    ] {
        let nim = "piles x, y\nmove choose t in 1..x; x -= t\nmove choose t in 1..y; y -= t";
        let folder = Folder::new();
        folder.write(
            "my.game",
            format!("{nim}\nmove require p == [500, 300]; {statements}"),
        );
        for command in [
            "count my.game --max 510",
            "table my.game --max 510 --where lose",
            "solve my.game 510 510",
        ] {
            folder.refuses(command, cause);
        }
    }
}

#[test]
fn a_false_symmetry_is_found_far_into_a_domain_that_lacks_it() {
    let moves = ["x", "y", "z"].map(|pile| format!("move choose t in 1..{pile}; {pile} -= t\n"));
    let nim = format!("piles x, y, z cyclic\ndomain x <= 30\n{}", moves.concat());
    let folder = Folder::new();
    folder.write("nim.game", &nim);
    folder.ok("count nim.game --max 60");
    let extra = "move require p == [20, 21, 1]; y = 0; z = 20";
    folder.write("my.game", format!("{nim}{extra}"));
    folder.refuses("count my.game --max 60", "(20, 21, 1) has a move to");
}
