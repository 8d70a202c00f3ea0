//! Games on partitions, and the spaces of `--sum`.

use itertools::Itertools;
use serde_json::json;

use crate::run::{Folder, json, last_column, ok, refuses};

fn sorted_rows(table: &str) -> Vec<String> {
    table.lines().skip(1).map(str::to_owned).sorted().collect()
}

/// The rows of a space, after making sure that it counts as many as it lists.
fn listed(folder: &Folder, space: &str) -> String {
    let table = folder.ok(&format!("table {space}"));
    let (game, bounds) = space.split_once(' ').unwrap();
    let plan = folder.ok(&format!("sweep {game} {bounds} --dry-run"));
    assert!(
        plan.contains(&format!(": {} rows", table.lines().count() - 1)),
        "{space}: {plan}"
    );
    table
}

#[test]
fn lctr_has_the_published_numbers_of_losing_partitions() {
    // OEIS A373457, without its first two terms, which are 0.
    let counts = ok("count lctr --sum 1..18 --by n --where lose");
    assert_eq!(
        last_column(&counts).join(" "),
        "1 3 3 4 7 11 12 17 24 34 40 54 73 100 125 164"
    );
    assert_eq!(
        ok("count lctr --sum 50 --where lose"),
        "grundy,count\n0,87371\n"
    );
}

#[test]
fn a_sum_picks_the_rows_of_the_box_with_that_total() {
    let folder = Folder::new();
    folder.write(
        "ordered.game",
        "piles a, b, c\nmove require a > 0; a -= 1\nmove require c > b; c = b",
    );
    for (game, bounds) in [
        ("wythoff", "--max 12"),
        ("wythoff-pass", "--max 7 --min 1"),
        ("fibonacci-nim", "--max 9"),
        ("nim", "--piles 4 --max 5"),
        ("matchnim", "--piles 3 --min 2 --max 6"),
        ("kayles", "--piles 3 --max 12"),
        ("kayles", "--piles 1 --max 10"),
        ("ordered.game", "--max 6 --range b=2..3"),
    ] {
        let by_total = listed(&folder, &format!("{game} {bounds} --sum 5..12"));
        let filtered = folder.ok(&format!(
            "table {game} {bounds} --where '5 <= sum(p) <= 12'"
        ));
        assert_eq!(sorted_rows(&by_total), sorted_rows(&filtered), "{game}");
    }
    folder.write(
        "domain.game",
        "piles a, b\ndomain a >= 2 * b\nmove require b > 0; b -= 1",
    );
    for (game, bounds) in [("domain.game", ""), ("nim", "--piles 3 --range p2=2..3")] {
        let by_total = folder.ok(&format!("table {game} {bounds} --sum 9"));
        let filtered = folder.ok(&format!(
            "table {game} {bounds} --max 9 --where 'sum(p) == 9'"
        ));
        assert_eq!(by_total, filtered, "{game}");
    }
    assert_eq!(
        ok("table wythoff --sum 2..3 --select p1,p2"),
        "p1,p2\n0,2\n1,1\n0,3\n1,2\n"
    );
}

#[test]
fn bounds_on_partitions_pick_those_that_a_filter_does() {
    let folder = Folder::new();
    for (bounds, filter) in [
        ("--max 4", "max(p, default=0) <= 4"),
        ("--min 3", "min(p, default=3) >= 3"),
        ("--min 3 --max 4", "all(3 <= x <= 4 for x in p)"),
        ("--piles 3", "len(p) <= 3"),
        (
            "--piles 4 --max 3",
            "len(p) <= 4 and max(p, default=0) <= 3",
        ),
        (
            "--piles 3 --min 2 --max 6",
            "len(p) == 3 and all(2 <= x <= 6 for x in p)",
        ),
    ] {
        let bounded = listed(&folder, &format!("chomp --sum 0..14 {bounds}"));
        assert_eq!(
            bounded,
            folder.ok(&format!("table chomp --sum 0..14 --where '{filter}'")),
            "{bounds}"
        );
    }
    assert_eq!(
        ok("table chomp --piles 2 --max 3"),
        ok("table chomp --piles 2 --max 3 --sum 0..1e18")
    );
}

#[test]
fn a_game_on_any_number_of_piles_takes_all_partitions() {
    assert_eq!(
        json(0, "check nim 'g == xor(p)' --sum 0..12")["checked"],
        272
    );
    ok("check kayles 'g == xor(G(\"kayles\", x) for x in p)' --sum 1..15");
    ok("check matchnim 'g == G(\"matchnim\", p)' --sum 0..10");
    ok("check misere:nim 'lose == (xor(p) == (max(p) <= 1))' --sum 1..10");
    assert_eq!(
        json(0, "guess nim --sum 1..12")["guesses"][0]["claim"],
        "g == xor(p)"
    );

    let folder = Folder::new();
    folder.write(
        "pass.game",
        "piles any\nstate pass in 0..1\nmove require pass; pass = 0",
    );
    assert!(
        folder
            .run("table pass.game --sum 2")
            .err
            .contains("not declared `unordered`")
    );
    let table = folder.ok("table pass.game --sum 2 -o pass.csv") + &folder.read("pass.csv");
    assert_eq!(
        table,
        "partition,pass,grundy\n2,0,0\n2,1,1\n1 1,0,0\n1 1,1,1\n"
    );
    folder.ok("compare pass.game pass.csv");
}

#[test]
fn the_table_agrees_with_the_plain_solver_on_awkward_moves() {
    for moves in [
        "choose h in hooks if h > 1; p = [x for x in p if x < h]; require sum(p) < len(cells)",
        "choose i, j in cells; p = p[:i] + p[conjugate[j]:]",
        "choose i in range(len(p)); p[i] -= 1; p = p[::-1] + [0]",
        "choose j in range(len(conjugate)); conjugate[j] //= 2",
        "require len(p) > 1 and sum(p) > 2; conjugate = [sum(p) - 2]",
        // The total stays, so the table hands over to the search.
        "choose i in range(len(p)); choose t in 1..p[i] - 1; p = p[:i] + [t, p[i] - t] + p[i + 1:]",
    ] {
        let folder = Folder::new();
        folder.write("a.game", format!("partition\nmove {moves}"));
        for command in [
            "table a.game",
            "table misere:a.game",
            "count a.game",
            "count a.game --outcomes",
        ] {
            let line = format!("{command} --sum 2..13");
            assert!(
                folder.ok(&line) == folder.ok(&format!("{line} --method plain")),
                "{moves}"
            );
        }
    }
}

#[test]
fn a_partition_is_read_in_any_order_and_spelling() {
    for spelling in ["3 5 1 3", "(5,3,3,1)", "5+3+3+1", "0 1 3 3 5"] {
        assert_eq!(
            json(0, &format!("solve lctr {spelling}"))["position"],
            json!([5, 3, 3, 1])
        );
    }
    assert_eq!(json(0, "solve chomp 2x3")["position"], json!([3, 3]));
    assert_eq!(json(0, "solve lctr []")["grundy"], 0);
    refuses("solve lctr 5 3^2 1", "repeated");

    let folder = Folder::new();
    for file in ["t.csv", "t.jsonl"] {
        folder.ok(&format!("table chomp --sum 0..9 -o {file}"));
        assert_eq!(
            folder.json(0, &format!("compare chomp {file}"))["checked"],
            97
        );
        folder.ok(&format!(
            "check --table {file} 'len(cells) == len(hooks) == sum(conjugate) == n'"
        ));
    }
    folder.ok("plot t.csv -o t.svg");
    assert!(folder.read("t.svg").contains("losing partitions"));
    folder.write(
        "theirs.csv",
        "partition,SG value\n\"(2,1)\",0\n\"[1, 3]\",3\n4,3\n",
    );
    assert_eq!(folder.json(0, "compare chomp theirs.csv")["checked"], 3);
}

#[test]
fn faults_and_vast_spaces_are_refused() {
    let folder = Folder::new();
    for (moves, cause) in [
        ("require p; p[0] -= 2", "negative"),
        ("p = p[1:]", "need not end"),
        ("p = p[1:]; conjugate = []", "either its rows"),
        ("require p", "either its rows"),
    ] {
        folder.write("a.game", format!("partition\nmove {moves}"));
        folder.refuses("table a.game --sum 1..6", cause);
    }
    refuses("table lctr --max 30", "--sum");
    refuses("table lctr --sum 200", "3,972,999,029,388 rows");
    refuses("table lctr --sum 1e9", "too large even to count");
    refuses("count crim --sum 0..100 --memory 100MiB", "needs about");
    refuses("table wythoff --sum 30 --max 9", "no piles");
    refuses("table nim --sum 9..3", "backwards");
}

#[test]
fn totals_that_no_partition_has_are_not_gone_through() {
    refuses("table lctr --piles 1 --min 1e12 --max 1e12", "cells");
}

#[test]
fn a_table_of_partitions_is_read_with_any_separator() {
    let folder = Folder::new();
    for separator in [",", ";", "\t"] {
        folder.write("t.txt", ok("table lctr --sum 1..9").replace(',', separator));
        assert!(
            folder
                .ok("compare lctr t.txt")
                .contains("Checked on 96 rows")
        );
    }
}

#[test]
fn matchnim_on_partitions_is_searched() {
    assert!(ok("count matchnim --sum 0..25").ends_with("25,1623\n"));
}

#[test]
fn a_parameter_may_have_the_name_of_a_board() {
    let folder = Folder::new();
    folder.write(
        "old.game",
        "param partition = 1\nparam k = 1 +\n  partition\npiles n\nmove require n >= k; n -= k",
    );
    assert_eq!(
        last_column(&folder.ok("table old.game --max 4")).join(" "),
        "0 0 1 1 0"
    );
}
