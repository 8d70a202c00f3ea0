//! What the library offers beyond `grundy plot`, whose own tests cover each kind of chart.

use std::fs;
use std::path::Path;

use grundy_core::{Context, Setting};
use grundy_enumerate::Rows;
use grundy_enumerate::read::Reading;
use grundy_plot::{Kind, PictureFile, PlotOptions, chart};

/// Writes `text` to `path`, with no side file, and reads it as rows.
fn rows_of(path: &Path, text: &str) -> Rows {
    fs::write(path, text).unwrap();
    Rows::from_file(path, &Reading::default(), &Context::default()).unwrap()
}

/// The heaps below 30, with their remainders by 3 as values.
fn one_heap() -> String {
    let rows: String = (0..30).map(|n| format!("{n},{}\n", n % 3)).collect();
    format!("n,grundy\n{rows}")
}

/// Three piles with long numbers on every axis, which makes the most crowded chart.
fn three_piles() -> String {
    let mut text = "p1,p2,p3,grundy\n".to_owned();
    for small in 0..9 {
        let large = small * 1_000_000_000_u64;
        text += &format!("{small},{large},{large},{large}\n");
    }
    text
}

#[test]
fn rows_of_no_game_are_named_for_their_file_and_prove_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let rows = rows_of(&folder.path().join("mine.csv"), &one_heap());
    let svg = chart(&rows, &PlotOptions::new()).unwrap().svg().unwrap();
    assert!(svg.contains(">mine: Grundy value"));
    assert!(svg.contains("period 3 from n = 0 (observed)"));
}

#[test]
fn a_chart_is_saved_in_the_format_of_its_name_but_not_over_its_table() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let rows = rows_of(&path("table.svg"), &one_heap());
    let chart = chart(&rows, &PlotOptions::new()).unwrap();

    let save = |name| PictureFile::create(&path(name), rows.context())?.save(&chart);
    save("p.svg").unwrap();
    save("p.PNG").unwrap();
    let saved = |name| fs::read(path(name)).unwrap();
    assert!(saved("p.svg") == chart.svg().unwrap().as_bytes());
    assert!(saved("p.PNG") == chart.png().unwrap());

    assert!(save("p.txt").is_err());
    assert!(!path("p.txt").exists());
    assert!(save("table.svg").is_err());
    assert!(saved("table.svg") == one_heap().as_bytes());
}

#[test]
fn a_chart_has_any_size_within_bounds() {
    let folder = tempfile::tempdir().unwrap();
    let rows = rows_of(&folder.path().join("t.csv"), &three_piles());
    let sized = |width, height| chart(&rows, &PlotOptions::new().size(width, height));
    for (width, height) in [(240, 160), (4000, 160), (240, 4000)] {
        let chart = sized(width, height).unwrap();
        let opening = format!(r#"<svg width="{width}" height="{height}""#);
        assert!(chart.svg().unwrap().starts_with(&opening));
        chart.png().unwrap();
    }
    for (width, height) in [(0, 0), (239, 480), (640, 159), (4001, 480), (640, u32::MAX)] {
        let error = sized(width, height).unwrap_err().to_string();
        assert!(error.contains("from 240 by 160 to 4,000 by 4,000"));
    }
}

#[test]
fn a_refusal_names_settings_and_no_flags() {
    let folder = tempfile::tempdir().unwrap();
    let rows = rows_of(&folder.path().join("t.csv"), &one_heap());
    let cases = [
        (PlotOptions::new().x("nothing"), Setting::X),
        (PlotOptions::new().y("nothing"), Setting::Y),
        (PlotOptions::new().period(0), Setting::Period),
        (PlotOptions::new().kind(Kind::Slices), Setting::X),
        (PlotOptions::new().kind(Kind::Rare).y("n"), Setting::Y),
        (PlotOptions::new().x("n + 10**15"), Setting::Filter),
    ];
    for (options, setting) in cases {
        let error = chart(&rows, &options).unwrap_err();
        let mut mentions = error.message().mentions();
        let is_named = mentions.any(|mention| mention.setting() == Some(setting));
        assert!(is_named && !error.to_string().contains("--"), "{error}");
    }
}
