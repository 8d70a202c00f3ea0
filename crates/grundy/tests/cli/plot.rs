//! `grundy plot`

use std::fs;

use crate::run::{Folder, ok, repository, sample_game};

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
fn a_fold_may_start_past_zero_and_have_constant_columns() {
    let late = svg("table kayles --min 50 --max 200", "--kind fold");
    assert!(late.contains("period 12 from n = 71 (observed)"));
    let row = svg("table wythoff --max 200 --range p1=3", "--kind fold");
    assert!(row.contains("x = 3; period 6 with saltus 6 from y = 8 (observed)"));
    // The theorem is about the game's own values, and these are not.
    let sum = svg("table kayles --piles 2 --max 300 --range p1=0", "");
    assert!(sum.contains("period 12 from p2 = 71 (observed)"));
}

#[test]
fn a_title_is_no_path_and_the_axes_have_the_names_of_the_rule() {
    let picture = svg(&format!("table {} --max 5", sample_game("vector5")), "");
    for text in [">vector5: Grundy value<", ">x<", ">y<"] {
        assert!(picture.contains(text), "{text}");
    }
    let labelled = svg(
        "table wythoff --max 5",
        "--title '' --x-label 'a & b' --y-label rows",
    );
    assert!(labelled.contains(">a &amp; b<") && labelled.contains(">rows<"));
    assert!(!labelled.contains("wythoff"));
}

#[test]
fn what_tells_the_piles_apart_is_not_mirrored() {
    let table = "table nim --piles 2 --max 20";
    let cells_of_19 = |flags| svg(table, flags).matches(">19<").count();
    assert_eq!(cells_of_19("--y 'abs(p2 - p1)'"), 4);
    assert_eq!(cells_of_19("--y 'p2 - p1'"), 2);
    assert_eq!(cells_of_19("--where 'min(p) < 2'"), 4);
    assert_eq!(cells_of_19("--where 'p1 < 2'"), 2);
    let four = svg("table nim --piles 4 --max 5", "");
    assert!(four.contains("p3 and p4 are the two largest piles"));
}

#[test]
fn no_column_of_a_position_is_dropped() {
    let picture = svg("table nim --piles 3 --max 5 --select p2,p3,g", "");
    assert!(picture.contains(">p2<") && picture.contains(">p3<"));
}

#[test]
fn letters_that_the_font_lacks_are_named() {
    let folder = Folder::new();
    folder.ok("table kayles --max 9 -o t.csv");
    assert!(
        folder
            .run("plot t.csv -o p.png --title 石φ")
            .err
            .contains("has no 石;")
    );
}

#[test]
fn state_is_sliced_and_not_projected() {
    let picture = svg(
        &format!(
            "table {} --piles 3 --max 9 --outcomes",
            sample_game("nim-pass")
        ),
        "",
    );
    for text in [">pass = 0, p1 = 0<", ">pass = 1, p1 = 6<", ">p2<", ">p3<"] {
        assert!(picture.contains(text), "{text}");
    }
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
fn a_picture_can_be_a_png_or_a_pdf_with_its_font() {
    let folder = Folder::new();
    folder.ok("table wythoff --max 99 -o t.csv");
    let picture = |name: &str| {
        folder.ok(&format!("plot t.csv -o {name} --size 800x600"));
        fs::read(folder.path(name)).unwrap()
    };
    assert!(picture("p.png").starts_with(b"\x89PNG"));
    let pdf = String::from_utf8_lossy(&picture("p.pdf")).replace(' ', "");
    assert!(pdf.starts_with("%PDF"));
    for part in [
        "/MediaBox[00600450]",
        "DejaVuSans",
        "/FontFile",
        "/Subtype/Image",
    ] {
        assert!(pdf.contains(part), "{part}");
    }
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let folder = Folder::new();
    folder.ok("table flip --length 4 -o t.csv");
    folder.refuses("plot t.csv -o p.bmp", ".svg, .png or .pdf");
    folder.refuses("plot t.csv -o p.svg --colours blakc", "no colour `blakc`");
    folder.refuses("plot t.csv -o p.svg --size 800", "960x640");
    folder.refuses("plot t.csv -o p.svg --size 80x60", "from 240 by 160");
    folder.refuses("plot t.csv -o p.svg --where 'g > 9'", "no rows");
    folder.refuses("plot t.csv -o p.svg --y runs", "cannot chart");
}
