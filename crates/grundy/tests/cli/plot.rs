//! `grundy plot`

use std::fs;

use crate::run::{Folder, ok, repository};

/// The colour of losing positions.
const ORANGE: &str = "#D55E00";
/// The bytes that a picture stays under, however many rows it shows.
const MOST_BYTES: usize = 4_000_000;

/// The picture that `plot` with `flags` makes of what the command `table` writes.
fn svg(table: &str, flags: &str) -> String {
    let folder = Folder::new();
    folder.ok(&format!("{table} -o t.csv"));
    folder.ok(&format!("plot t.csv -o p.svg {flags}"));
    folder.read("p.svg")
}

/// Asserts that the picture has `text`, and something in orange.
#[track_caller]
fn assert_shows(table: &str, flags: &str, text: &str) {
    let picture = svg(table, flags);
    assert!(picture.contains(text), "no `{text}`");
    assert!(picture.contains(ORANGE), "nothing is orange");
}

#[test]
fn one_heap_shows_its_period_and_how_it_is_known() {
    let period = "period 12 from n = 71";
    assert_shows("table kayles --max 200", "", &format!("{period} (proved)"));
    assert_shows(
        "table kayles --max 160",
        "",
        &format!("{period} (observed)"),
    );
    assert_shows("table kayles --max 0", "", "heap n");
}

#[test]
fn a_fold_has_rows_of_one_period_and_marks_no_losses() {
    let picture = svg("table kayles --max 200", "--kind fold");
    assert!(picture.contains("n mod 12"));
    assert!(!picture.contains(ORANGE));
}

#[test]
fn rare_values_stand_out() {
    assert_shows("table officers --max 3000", "--kind rare", "rare heaps");
}

#[test]
fn piles_get_a_heat_map_slices_or_a_projection() {
    assert_shows("table matchnim --piles 2 --max 9", "", "p2");
    assert_shows("table matchnim --piles 3 --max 9 --outcomes", "", "p1 = 1");
    assert_shows(
        "table matchnim --piles 4 --max 9",
        "--y 'sum(p) - g'",
        "projected on p3 and p4",
    );
}

#[test]
fn strings_show_their_losing_share() {
    assert_shows("table flip --length 0..8", "", "Losing share by length");
}

#[test]
fn counts_get_bars_or_a_logarithmic_axis() {
    assert_shows("count flip --length 8", "", "count");
    let vast = "count flip --length 0..1000 --by length --where lose";
    assert_shows(vast, "", "log10 of count");
}

#[test]
fn a_title_stays_text() {
    let titled = |title| svg("table kayles --max 9", &format!("--title '{title}'"));
    assert!(titled("<script>&").contains("&lt;script&gt;&amp;"));
    // XML has no way to write these.
    assert!(titled("a\u{fffe}b\u{ffff}c\u{1}d").contains("a b c d"));
}

#[test]
fn the_program_carries_its_licences() {
    let licences = ok("licenses");
    let own = fs::read_to_string(repository("LICENSE")).unwrap();
    assert!(licences.contains("Copyright (c) 2003 by Bitstream, Inc."));
    assert!(licences.contains(&own));
}

#[test]
fn many_rows_give_a_bounded_picture() {
    let cells = svg("table kayles --piles 2 --max 1000", "");
    assert!(cells.len() < MOST_BYTES);
    let points = svg("table kayles --max 500000", "--y 'n * n % 100003'");
    assert!(points.len() < MOST_BYTES);
}

#[test]
fn a_picture_can_be_a_png() {
    let folder = Folder::new();
    folder.ok("table flip --length 4 -o t.csv");
    folder.ok("plot t.csv -o p.png");
    let picture = fs::read(folder.path("p.png")).unwrap();
    assert!(picture.starts_with(b"\x89PNG"));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let folder = Folder::new();
    folder.ok("table flip --length 4 -o t.csv");
    folder.refuses("plot t.csv -o p.pdf", ".svg or .png");
    folder.refuses("plot t.csv -o p.svg --where 'g > 9'", "no rows");
    folder.refuses("plot t.csv -o p.svg --y runs", "cannot chart");
}
