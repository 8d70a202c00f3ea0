//! The claims that each guesser prints.

use itertools::{Itertools, iproduct};

use crate::run::{Folder, ok};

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
            "g == (0 if n == 0 else (n >> v2(n)) >> 1)",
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
    assert_eq!(guess_from("p1,p2,p3", rows), "p3 == (p2 ^ p1)");
}
