use itertools::Itertools;

use crate::run::{Folder, json, last_column, ok, refuses};

#[test]
fn the_bytes_do_not_depend_on_method_or_threads() {
    let spaces = [
        (
            "matchnim --piles 5 --max 11",
            &["plain", "bitset", "exceptions"][..],
        ),
        (
            "matchnim --piles 7 --min 1 --max 6 --outcomes",
            &["plain", "bitset", "exceptions"],
        ),
        (
            "matchnim --piles 4 --max 16 --range p1=3..5 --range p3=7",
            &["plain", "bitset"],
        ),
        ("flip --length 0..15", &["plain"]),
        ("flip:1 --length 9", &["plain"]),
        ("flip:3 --length 0..13 --outcomes", &["plain"]),
    ];
    for (space, methods) in spaces {
        let expected = ok(&format!("table {space} --threads 1"));
        for method in methods {
            assert!(
                ok(&format!("table {space} --threads 3 --method {method}")) == expected,
                "{space} by {method}"
            );
        }
    }
}

#[test]
fn rows_are_the_multisets_in_order() {
    for (piles, min, max) in [
        (1, 0, 9000),
        (2, 8100, 8300),
        (3, 0, 40),
        (6, 2, 12),
        (16, 99, 101),
    ] {
        let rows = (min..=max)
            .combinations_with_replacement(piles)
            .map(|row: Vec<u32>| row.iter().join(","))
            .collect_vec();
        let table = ok(&format!(
            "table kayles --piles {piles} --min {min} --max {max}"
        ));
        assert!(
            table
                .lines()
                .skip(1)
                .map(|line| line.rsplit_once(',').unwrap().0)
                .eq(&rows),
            "{piles} piles"
        );
    }
}

#[test]
fn ranges_equal_filters_and_are_counted_right() {
    let narrowed = "matchnim --piles 4 --max 12 --range p1=1..6 --range p3=4..9";
    assert_eq!(
        ok(&format!("table {narrowed}")),
        ok("table matchnim --piles 4 --max 12 --where '1 <= p1 <= 6 and 4 <= p3 <= 9'")
    );
    assert_eq!(
        ok("table matchnim --piles 3 --range p1=10 --range p2=10 --range p3=0..1e4")
            .lines()
            .count(),
        9992
    );
    // p1 = 0 or 1, and p2 from p1 to 10^12.
    refuses(
        "table matchnim --piles 2 --range p1=0..1 --range p2=0..1e12",
        "2,000,000,000,001 rows",
    );
}

#[test]
fn every_format() {
    assert_eq!(
        ok("table flip --length 0..2"),
        "string,grundy\n[],0\n[+],0\n[-],0\n[++],1\n[+-],0\n[-+],0\n[--],0\n"
    );
    assert_eq!(
        ok("table flip --length 2 --where win --format jsonl"),
        "{\"string\":\"++\",\"grundy\":1}\n"
    );
    assert_eq!(
        ok("table kayles --min 2 --max 4 --format bfile"),
        "2 2\n3 3\n4 1\n"
    );
    assert_eq!(
        ok("table 0.07 --max 9 --where lose --select n --format bfile"),
        "1 0\n2 1\n3 5\n4 9\n"
    );
    assert_eq!(
        ok("table kayles --max 1 --select '-g,min(n,2),odd=n%2==1'"),
        "(-g),\"min(n,2)\",odd\n0,0,False\n-1,1,True\n"
    );
    assert_eq!(
        ok("table kayles --max 0 --select 'a=\"=1+1\"'"),
        "a\n'=1+1\n"
    );
    let latex = ok("table flip --length 2 --select 'string,g%2' --format latex");
    assert!(
        latex.contains("\\texttt{g\\%2}")
            && latex.contains("\\texttt{-{}-{}} & 0 \\\\")
            && latex.ends_with("\\end{tabular}\n")
    );
}

#[test]
fn counts() {
    let losing = ok("count flip --length 0..14 --by length --where lose");
    assert_eq!(
        last_column(&losing).join(" "),
        "1 2 3 5 8 15 28 55 108 215 424 839 1652 3250 6384"
    );
    assert_eq!(
        ok("count matchnim --piles 7 --min 1 --max 7 --outcomes"),
        "outcome,count\nN,1702\nP,14\n"
    );
    assert_eq!(
        json(0, "count flip --length 2")["counts"][1],
        serde_json::json!({"grundy": 1, "count": 1})
    );
    let folder = Folder::new();
    folder.ok("table matchnim --piles 3 --max 9 -o t.csv");
    assert_eq!(
        folder.ok("count --table t.csv --by p1 --outcomes"),
        ok("count matchnim --piles 3 --max 9 --by p1 --outcomes")
    );
}

#[test]
fn counts_keep_every_digit_and_every_column_in_json() {
    let strings = "count flip --length 200 --outcomes";
    let csv = ok(strings);
    let json = ok(&format!("{strings} --json"));
    for count in last_column(&csv) {
        assert!(count.len() > 50 && json.contains(&format!("\"count\":{count}")));
    }
    let folder = Folder::new();
    folder.write("t.csv", "p1,count\n1,7\n2,7\n");
    let counts = folder.json(0, "count --table t.csv")["counts"].take();
    assert_eq!(counts, serde_json::json!([{"count_key": 7, "count": 2}]));
}

#[test]
fn a_formula_that_fails_in_a_vast_count_is_named() {
    refuses(
        "count flip --length 100 --where '1 // g > 0'",
        "at the rows of value 0 and length 100",
    );
}
