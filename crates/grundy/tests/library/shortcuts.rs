//! A shortcut is found by what a filter means, however it is spelled.
//!
//! Each large space has far more rows than could be visited, so an answer shows that one was found.

use grundy::{Method, Settings, Space, Table};

use crate::support::{claim, game, table};

/// All `spellings` count alike on `large`, and as the plain solver does on `small`.
fn assert_alike(name: &str, small: Space, large: Space, spellings: &[&str]) {
    let count = |space: &Space, spelling: &str, method: Method| {
        let settings = Settings::new().method(method);
        let rows = table(&game(name), space.clone()).filter(&claim(spelling));
        let counts = rows.count(&settings);
        let counts = counts.unwrap_or_else(|error| panic!("{spelling}: {error}"));
        counts.total()
    };
    let plain = count(&small, spellings[0], Method::Plain);
    let vast = count(&large, spellings[0], Method::Auto);
    assert!(plain.to_u128() > Some(0) && vast >= plain);
    for spelling in spellings {
        assert_eq!(count(&small, spelling, Method::Auto), plain, "{spelling}");
        assert_eq!(count(&large, spelling, Method::Auto), vast, "{spelling}");
    }
}

fn assert_alike_on_strings(spellings: &[&str]) {
    let up_to = |length| Space::new().length(0..=length);
    assert_alike("flip", up_to(10), up_to(100), spellings);
}

#[test]
fn losing_strings() {
    assert_alike_on_strings(&[
        "g == 0",
        "0 == g",
        "lose",
        "not win",
        "not (g != 0)",
        "g < 1",
        "grundy == 1 - 1",
        "(lose)",
    ]);
}

#[test]
fn strings_by_value_and_length() {
    assert_alike_on_strings(&[
        "lose and length > 3",
        "3 < length and g == 0",
        "not (win or length <= 3)",
    ]);
    assert_alike_on_strings(&["g == 2 or g == 3", "1 < g < 4", "g // 2 == 1"]);
}

#[test]
fn losing_positions_of_matchnim() {
    let up_to = |max| Space::up_to(max).piles(6);
    let spellings = [
        "lose and p1 > 0",
        "p1 > 0 and lose",
        "0 < p1 and 0 == g",
        "not (win or p1 == 0)",
        "p1 > 0 and (p2 > 0 and not win)",
    ];
    assert_alike("matchnim", up_to(6), up_to(300), &spellings);
}

#[test]
fn filters_in_turn_are_one_filter() {
    let settings = Settings::new();
    let all = table(&game("matchnim"), Space::up_to(300).piles(6));
    let in_turn = all.filter(&claim("p1 > 0")).filter(&claim("lose"));
    let at_once = all.filter(&claim("lose and p1 > 0"));
    let rows = in_turn.rows(&settings).unwrap();
    assert!(!rows.is_empty());
    assert_eq!(rows, at_once.rows(&settings).unwrap());
}

#[test]
fn counts_by_tallies_are_those_of_the_rows() {
    let strings = Space::new().length(0..=9);
    let sources = [
        (game("flip"), strings.clone(), "length"),
        (game("flip:3"), strings.clone(), "len(string)"),
        (game("flip"), strings, "string.count('+')"),
        (game("matchnim"), Space::up_to(6).piles(4), "3"),
        (game("matchnim"), Space::up_to(6).piles(4), "p1"),
    ];
    let formulas = ["lose", "win or N == 4", "N % 3 == 1 and lose", "N > 99"];
    for (game, space, size) in sources {
        let answers = |method: Method, filter: &str, by: &str| {
            let settings = Settings::new().method(method);
            let filter = claim(&filter.replace('N', size));
            let by = by.replace('N', size);
            let count = |table: Table| table.filter(&filter).count_by(&by, &settings);
            let values = game.table(&space, &settings).and_then(count);
            let outcomes = game.outcomes(&space, &settings).and_then(count);
            [values, outcomes].map(|counts| match counts {
                Ok(counts) => counts.to_string(),
                Err(error) => error.to_string(),
            })
        };
        for filter in formulas.iter().chain(&["g > N // 3", "5 // N > g"]) {
            for by in ["N", "N // 2, win", "g * N"] {
                let plain = answers(Method::Plain, filter, by);
                assert_eq!(answers(Method::Auto, filter, by), plain, "{filter}; {by}");
            }
        }
    }
}
