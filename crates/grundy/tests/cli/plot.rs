use crate::run::{Folder, ok, repository};

fn svg(table: &str, flags: &str) -> String {
    let folder = Folder::new();
    folder.ok(&format!("{table} -o t.csv"));
    folder.ok(&format!("plot t.csv -o p.svg {flags}"));
    folder.read("p.svg")
}

#[test]
fn each_shape_gets_its_chart() {
    let charts = [
        (
            "table kayles --max 200",
            "",
            "period 12 from n = 71 (proved)",
        ),
        (
            "table kayles --max 160",
            "",
            "period 12 from n = 71 (observed)",
        ),
        ("table kayles --max 200", "--kind fold", "n mod 12"),
        ("table officers --max 3000", "--kind rare", "rare heaps"),
        ("table kayles --max 0", "", "heap n"),
        ("table matchnim --piles 2 --max 9", "", "p2"),
        ("table matchnim --piles 3 --max 9 --outcomes", "", "p1 = 1"),
        (
            "table matchnim --piles 4 --max 9",
            "--y 'sum(p) - g'",
            "projected on p3 and p4",
        ),
        ("table flip --length 0..8", "", "Losing share by length"),
        ("count flip --length 8", "", "count"),
        (
            "count flip --length 0..1000 --by length --where lose",
            "",
            "log10 of count",
        ),
    ];
    for (table, flags, label) in charts {
        let picture = svg(table, flags);
        assert!(
            picture.contains(label) && picture.contains("#D55E00") != flags.contains("fold"),
            "{table} {flags}"
        );
    }
}

#[test]
fn a_title_stays_text() {
    assert!(svg("table kayles --max 9", "--title '<script>&'").contains("&lt;script&gt;&amp;"));
    // XML has no way to write these.
    assert!(
        svg(
            "table kayles --max 9",
            "--title 'a\u{fffe}b\u{ffff}c\u{1}d'"
        )
        .contains("a b c d")
    );
}

#[test]
fn the_program_carries_its_licences() {
    let licences = ok("licenses");
    assert!(licences.contains("Copyright (c) 2003 by Bitstream, Inc."));
    assert!(licences.contains(&std::fs::read_to_string(repository("LICENSE")).unwrap()));
}

#[test]
fn many_rows_give_a_bounded_picture() {
    assert!(svg("table kayles --piles 2 --max 1000", "").len() < 4_000_000);
    assert!(svg("table kayles --max 500000", "--y 'n * n % 100003'").len() < 4_000_000);
}

#[test]
fn png_and_refusals() {
    let folder = Folder::new();
    folder.ok("table flip --length 4 -o t.csv");
    folder.ok("plot t.csv -o p.png");
    assert!(
        std::fs::read(folder.path("p.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
    folder.refuses("plot t.csv -o p.pdf", ".svg or .png");
    folder.refuses("plot t.csv -o p.svg --where 'g > 9'", "no rows");
    folder.refuses("plot t.csv -o p.svg --y runs", "cannot chart");
}
