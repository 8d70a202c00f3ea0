//! Domains, blocking rules, sums of any length, and the other things that a rule file can say.

use serde_json::json;

use crate::run::{Folder, json, last_column, ok, refuses};

const CHOMP: &str = "piles a, b, c
domain a >= b >= c
move choose t in 1..a - 1; a = t; b = min(b, t); c = min(c, t)
move choose t in 0..b - 1; b = t; c = min(c, t)
move choose t in 0..c - 1; c = t";

const BLOCKING_WYTHOFF: &str = "param k = 2
piles x, y unordered
blocking k
move choose t in 1..x; x -= t
move choose t in 1..y; y -= t
move choose t in 1..min(x, y); x -= t; y -= t";

fn with_game(rules: &str) -> Folder {
    let folder = Folder::new();
    folder.write("my.game", rules);
    folder
}

/// Also with the plain method, and through a count.
fn assert_agrees_with_plain(folder: &Folder, space: &str) {
    for command in ["table", "count"] {
        let line = format!("{command} my.game {space}");
        assert!(
            folder.ok(&line) == folder.ok(&format!("{line} --method plain")),
            "{line}"
        );
    }
}

#[test]
fn a_space_lists_only_the_domain() {
    let folder = with_game(CHOMP);
    folder.write("free.game", CHOMP.replace("domain", "#"));
    for rows in ["--max 25", "--max 60 --where 'lose and p1 >= p2 >= p3'"] {
        let free = format!("table free.game {rows}");
        let free = if rows.contains("where") {
            free
        } else {
            free + " --where 'a >= b >= c'"
        };
        assert!(
            folder.ok(&format!("table my.game {rows}")) == folder.ok(&free),
            "{rows}"
        );
    }
    assert_agrees_with_plain(&folder, "--max 14 --range b=3..9");
    assert_eq!(
        folder.ok("count my.game --max 70 --outcomes"),
        folder.ok("count free.game --max 70 --outcomes --where 'a >= b >= c'")
    );
    folder.refuses("solve my.game 1 2 3", "whose domain is a >= b >= c");
    folder.refuses(
        "solve my.game 1 2 3 --method plain",
        "whose domain is a >= b >= c",
    );

    for domain in ["(x + y) % 2 == 0", "{x % 2} == {y % 2}"] {
        let moves =
            "move choose t in 1..x // 2; x -= 2 * t\nmove choose t in 1..min(x, y); x -= t; y -= t";
        let folder = with_game(&format!("piles x, y\ndomain {domain}\n{moves}"));
        assert_agrees_with_plain(&folder, "--max 40");
        assert_eq!(
            folder.json(0, "check my.game 'g >= 0' --max 9")["checked"],
            50
        );
    }
}

#[test]
fn a_move_must_keep_the_domain() {
    let folder = with_game("piles x, y\ndomain x >= y\nmove choose t in 1..x if x > 30; x -= t");
    for command in [
        "table my.game --max 99",
        "count my.game --max 999 --outcomes",
        "solve my.game 31 5",
    ] {
        folder.refuses(command, "outside the domain x >= y");
    }
}

#[test]
fn a_proof_assumes_the_domain_and_shows_that_moves_keep_it() {
    let two_rows = "piles a, b
        domain a >= b and a >= 1
        move choose t in 1..a - 1; a = t; b = min(b, t)
        move choose t in 0..b - 1; b = t";
    let line = "prove my.game 'lose == (a == b + 1)' --prover induction";
    assert_eq!(with_game(two_rows).json(0, line)["status"], "proved");
    let everywhere = with_game(&two_rows.replace("domain", "#"));
    assert_eq!(everywhere.json(1, line)["status"], "refuted");

    // No small position leaves this domain.
    let folder = with_game("piles n\ndomain n != 9999\nmove require n > 0; n -= 1");
    let proof = folder.run("prove my.game 'g == n % 2'");
    assert!(proof.out.contains("no move leaves") || proof.err.contains("outside the domain"));
}

/// Larsson, "Blocking Wythoff Nim", Electron. J. Combin. 18 (2011), Theorem 1.1.
#[test]
fn blocking_wythoff_has_its_published_losing_positions() {
    let folder = with_game(BLOCKING_WYTHOFF);
    let beatty = "x % 2 == 0 and y % 2 == 0 and x == 2 * floor_phi((y - x) // 2) + 2";
    let claim = format!("lose == (y == 0 or y == 2 * x + 1 or {beatty})");
    folder.ok(&format!("check my.game '{claim}' --max 900"));
    assert_agrees_with_plain(&folder, "--max 40");
    assert_eq!(
        folder.ok("table my.game:1 --max 60"),
        ok("table wythoff --max 60 --outcomes")
    );

    let solved = folder.json(0, "solve my.game 1 3");
    assert_eq!(
        [&solved["outcome"], &solved["grundy"]],
        [&json!("P"), &json!(null)]
    );
    assert_eq!(folder.json(0, "solve my.game 700 1401")["outcome"], "P");
}

/// The second move leaves images of the first one's options, which only a blocking game can tell.
#[test]
fn a_blocking_game_is_not_symmetric_just_because_its_options_are_in_some_order() {
    let moves = "move choose t in 1..x; x -= t\nmove choose t in 1..x; x, y = y, x - t\nmove choose t in 1..y; y -= t";
    let folder = with_game(&format!("piles x, y unordered\nblocking 2\n{moves}"));
    for line in [
        "count my.game --max 30",
        "count my.game --max 30 --method plain",
        "solve my.game 1 2",
    ] {
        folder.refuses(line, "declared unordered, but");
    }
}

#[test]
fn a_thin_or_empty_domain_is_no_trap() {
    let nim = "move choose t in 1..x; x -= t\nmove choose t in 1..y; y -= t";
    let small = with_game(&format!("piles x, y\ndomain x + y <= 20\n{nim}"));
    assert_eq!(
        small.ok("count my.game --max 1e8 --outcomes"),
        "outcome,count\nN,220\nP,11\n"
    );
    let sparse = with_game(&format!("piles x, y\ndomain x == 10**8 * y\n{nim}"));
    sparse.refuses("table my.game --max 1e8", "up to");
    let diagonal = with_game("piles x, y\ndomain x == y\nmove require x > 0; x -= 1; y -= 1");
    assert!(diagonal.ok("count my.game --max 3e6").contains("0,1500001"));
    let empty = with_game(&format!("piles x, y unordered\ndomain x > y\n{nim}"));
    assert_eq!(empty.json(3, "prove my.game 'g == 7'")["status"], "unknown");
    empty.refuses("solve my.game 5 3", "in ascending order");
}

#[test]
fn a_blocking_game_counts_each_option_once_and_has_no_values() {
    let folder = with_game(&format!(
        "{BLOCKING_WYTHOFF}\nmove require x > 0; x -= 1\nmove require y > 0; y -= 1"
    ));
    let once = with_game(BLOCKING_WYTHOFF);
    assert_eq!(
        folder.ok("table my.game --max 50"),
        once.ok("table my.game --max 50")
    );

    for line in [
        "check my.game 'g == 0' --max 9",
        "solve my.game 3 4 --grundy",
        "check wythoff 'G(\"my.game\", p) == 0' --max 3",
    ] {
        once.refuses(line, "a blocking game has no Grundy values");
    }
    once.refuses("table misere:my.game --max 9", "normal play");
    assert_eq!(
        once.json(3, "prove my.game:1 'lose == (x == floor_phi(y - x))'")["status"],
        "unknown"
    );
    with_game("piles n\nblocking 2\nmove split").refuses("solve my.game 1", "cannot `split`");
    with_game("piles n\nblocking 0\nmove n = 0").refuses("solve my.game 1", "at least 1");
}

/// Winning Ways, chapter 14: Ruler and Turning Corners.
#[test]
fn a_split_takes_a_list_of_any_length() {
    let ruler = with_game("piles n\nmove choose a in 1..n; split [i for i in a..n - 1]");
    ruler.ok("check my.game 'g == 2 ** v2(n)' --min 1 --max 70");
    let corners = "piles x, y\nmove choose a in range(x); choose b in range(y); split [(a, y), (x, b), (a, b)]";
    with_game(corners).ok("check my.game 'g == nim_product(x, y)' --max 70");
    assert_eq!(
        ok("table nim --piles 1 --max 0 --select 'nim_product(2**32, 2**32)'")
            .lines()
            .last(),
        Some("6442450944")
    );

    for nothing in ["split", "split []"] {
        let folder = with_game(&format!(
            "piles n\nmove require n == 3; {nothing}\nmove require n > 0; n -= 1"
        ));
        assert_eq!(
            last_column(&folder.ok("table my.game --max 4")),
            ["0", "1", "0", "1", "0"]
        );
        assert_agrees_with_plain(&folder, "--max 200");
    }
    let folder = with_game("piles n\nmove require n == 2; split\nmove require n > 0; n -= 1");
    assert_eq!(
        folder.json(0, "solve my.game 2")["winning_move"]["to"],
        json!([])
    );
}

/// Winning Ways, chapter 4: Dim has the ruler function as its values.
#[test]
fn divisors_and_the_assignments_that_multiply() {
    let dim = with_game("piles n\nmove choose d in divisors(n); n -= d");
    dim.ok("check my.game 'g == v2(n) + 1' --min 1 --max 100000");
    ok("check nim 'divisors(n) == [d for d in 1..n if n % d == 0]' --piles 1 --max 400");
    ok("check nim 'len(divisors(999983 * 999979 * n)) == 4' --piles 1 --min 1 --max 1");
    refuses(
        "check nim 'divisors(n - 1) != 0' --piles 1 --max 1",
        "from 0 to 10^12",
    );

    let short =
        with_game("piles n\nmove require n > 5; n %= 5\nmove require n > 3; n //= 4; n *= 3");
    let long =
        with_game("piles n\nmove require n > 5; n = n % 5\nmove require n > 3; n = n // 4 * 3");
    assert_eq!(
        short.ok("table my.game --max 300"),
        long.ok("table my.game --max 300")
    );
}

#[test]
fn the_new_words_are_still_names() {
    let folder = with_game(
        "param blocking = 2
         piles domain, divisors
         move choose nim_product in 1..min(domain, blocking)
             domain -= nim_product
         move require divisors > 0 and (
             domain or
             blocking in [2])
             divisors -= 1
         claim g == (
             domain % (1 +
             blocking ) ^ divisors % 2)",
    );
    folder.ok("check my.game --max 12");
}

#[test]
fn a_rule_s_own_names_work_beside_the_columns() {
    let folder = Folder::new();
    folder.write(
        "MY.GAME",
        "piles Left, right\nmove choose t in 1..Left; Left -= t",
    );
    assert_eq!(
        folder.ok("table MY.GAME --max 9 --range Left=2 --range right=3..4"),
        "p1,p2,grundy\n2,3,2\n2,4,2\n"
    );
    folder.refuses(
        "table MY.GAME --max 9 --range rihgt=1",
        "did you mean `right`",
    );
    folder.ok("table MY.GAME --max 9 -o t.csv");
    folder.ok("check --table t.csv 'g == Left'");
    folder.ok("plot t.csv -o t.svg");
    assert!(folder.read("t.svg").contains(">right<"));
    folder.ok("table MY.GAME --max 9 --select 'right, Left, g' -o own.csv");
    folder.ok("compare MY.GAME own.csv");
}

#[test]
fn sets_have_ranges_and_codes_have_cgsuite_s_marks() {
    let same = |one: &str, other: &str| {
        assert_eq!(
            ok(&format!("table '{one}' --max 200")),
            ok(&format!("table {other} --max 200")),
            "{one}"
        );
    };
    same("subtraction:1..3,7", "subtraction:1,2,3,7");
    same("0.[3]", "allbut:999");
    same("octal:4.[33]", "laskers-nim");
    same("4!.0", "grundys-game");
    same("4!.[0]", "grundys-game");
    same("0.0[3]", "allbut:1");
    same("0.[30]", "'subtraction:2*k-1'");
    same("0.77[0]", "kayles");
    assert_eq!(json(0, "solve '0.[3]' 3 5")["grundy"], 6);
    refuses("solve '0.[3]3' 1", "must come last");
    refuses("solve '0.3!' 1", "from 4 to 7");
    refuses("solve subtraction:1..1e9 1", "write a rule file");
}

#[test]
fn a_mask_of_low_bits_needs_no_bound_in_a_proof() {
    let folder = with_game("piles n\nmove choose t in 1..min(n, 3); n -= t");
    assert_eq!(
        folder.json(0, "prove my.game 'g == n & 3'")["status"],
        "proved"
    );
}
