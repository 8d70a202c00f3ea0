use serde_json::json;

use crate::run::{Folder, json, ok, refuses, repository, wait_until};

#[test]
fn a_proof_needs_its_whole_window() {
    let found = json(0, "period kayles");
    let keys = [
        "status",
        "preperiod",
        "period",
        "saltus",
        "computed",
        "max_value",
    ];
    assert_eq!(
        json!(keys.map(|key| &found[key])),
        json!(["proved", 71, 12, 0, 167, 8])
    );
    assert_eq!(json(0, "period kayles --max 167"), found);
    assert_eq!(json(3, "period kayles --max 166")["status"], "observed");
    assert_eq!(
        json(0, "period kayles --max 999 --exhaust")["computed"],
        999
    );
    assert!(ok("period flip").contains("Guy-Smith"));
}

#[test]
fn the_known_traps() {
    assert_eq!(json(3, "period 0.112 --max 7")["status"], "none");
    assert_eq!(json(3, "period 0.004 --max 4")["status"], "observed");
    let tempting = json(3, "period hex:0.F6 --max 1900");
    assert_eq!(
        json!([
            tempting["status"],
            tempting["preperiod"],
            tempting["period"],
            tempting["saltus"]
        ]),
        json!(["observed", 604, 43, 32])
    );
    assert_eq!(json(0, "solve hex:0.F6 1929")["grundy"], 326);
    assert!(
        Folder::new()
            .run("solve treblecross 5")
            .err
            .contains("n + 2")
    );
}

#[test]
fn an_open_game_gets_its_statistics() {
    let found = json(3, "period officers --max 30000");
    assert_eq!(
        json!([
            found["status"],
            found["period"],
            found["rare"]["last"],
            found["last_losing"]
        ]),
        json!(["none", null, 20627, 408])
    );
    assert_eq!(json(3, "period laskers-nim --max 99")["saltus"], 4);
}

#[test]
fn names() {
    let names = [
        (".07", "octal:0.07"),
        ("0.070", "octal:0.07"),
        ("Kayles", "octal:0.77"),
        ("hex:0.3f", "hex:0.3F"),
        ("subtraction:4,1,4", "subtraction:1,4"),
    ];
    for (typed, full) in names {
        assert_eq!(json(0, &format!("solve {typed} 5"))["game"], full);
    }
    assert_eq!(
        ok("table subtraction:n*n --max 99"),
        ok("table subtraction:squares --max 99 --method plain")
    );
    refuses("period octal:0.78", "`8`");
    refuses("period 2.7", "must be 0 or 4");
    refuses("period subtraction:0,1", "positive");
    refuses("period subtraction:k^2", "`**`");
    refuses("period matchnim", "all but one fixed");
}

#[test]
fn huge_heaps_need_a_proved_period() {
    assert_eq!(
        json(0, "solve kayles 1e18")["grundy"],
        json(0, "solve kayles 76")["grundy"]
    );
    assert_eq!(
        ok("table kayles --min 1e18 --max 1e18"),
        "n,grundy\n1000000000000000000,1\n"
    );
    refuses("solve grundys-game 1e18", "--memory");
    refuses("period dawsons-kayles --max 1e12 --exhaust", "--memory");
}

#[test]
fn a_run_that_drops_values_reports_what_all_of_them_show() {
    for (status, line) in [
        (3, "period 0.106 --max 3e6"),
        (0, "period 0.56 --max 1e12"),
        (0, "period 0.56 --max 2e6 --exhaust"),
    ] {
        let abridged = json(status, &format!("{line} --memory 600KiB"));
        assert_eq!(abridged, json(status, line));
    }
    refuses(
        "period 0.106 --max 3e6 --memory 600KiB --outcomes",
        "--memory",
    );
}

#[test]
fn a_killed_run_resumes_to_the_same_result() {
    let folder = Folder::new();
    let size = || folder.path("c").metadata().map_or(0, |file| file.len());
    for _ in 0..4 {
        let before = size();
        let killed = folder.start("period 0.454 --max 1e9 --checkpoint c --checkpoint-every 0");
        wait_until(|| size() > before + 50_000);
        drop(killed);
    }
    for max in [5000, size()] {
        assert_eq!(
            folder.json(3, &format!("period 0.454 --max {max} --checkpoint c")),
            json(3, &format!("period 0.454 --max {max}"))
        );
    }
}

#[test]
fn ctrl_c_saves() {
    let folder = Folder::new();
    let run = folder.start("period 0.007 --max 1e9 --checkpoint c --checkpoint-every 1000");
    wait_until(|| folder.path(".c.partial").exists());
    folder.refuses("period 0.007 --checkpoint c", "another process");
    run.signal("INT");
    assert_eq!(run.finish().status, 130);
    assert!(folder.path("c").exists());
}

#[test]
fn a_checkpoint_of_either_format_goes_on_with_one_byte_to_a_small_value() {
    for version in ["v1", "v2"] {
        let sample = repository(&format!(
            "crates/grundy/tests/samples/{version}/officers.checkpoint"
        ));
        let folder = Folder::new();
        folder.write("c", std::fs::read(sample).unwrap());
        // Officers has its first value above 255 between these heaps.
        for (max, bytes_each) in [(5000, 1), (20_000, 2), (21_000, 2)] {
            let command = format!("period 0.6 --max {max}");
            assert_eq!(
                folder.json(3, &format!("{command} --checkpoint c")),
                json(3, &command)
            );
            let size = std::fs::metadata(folder.path("c")).unwrap().len();
            assert_eq!(size / max, bytes_each, "{version} at {max}");
        }
    }
}

#[test]
fn a_checkpoint_is_not_read_with_another_width() {
    let folder = Folder::new();
    folder.expect(3, "period 0.6 --max 999 --checkpoint v2");
    let v1 = repository("crates/grundy/tests/samples/v1/officers.checkpoint");
    for (file, sizes, others) in [
        ("v2", r#"1000,"bytes_each":1"#, r#"500,"bytes_each":2"#),
        (&v1, r#"301,"bytes_each":2"#, r#"602,"bytes_each":1"#),
    ] {
        let edit = format!("LC_ALL=C sed '1s/{sizes}/{others}/' '{file}' > c");
        assert_eq!(folder.shell(&edit).finish().status, 0);
        folder.refuses("period 0.6 --max 2000 --checkpoint c", "is damaged");
    }
}

#[test]
fn a_checkpoint_of_format_1_opens_unless_damaged_or_foreign() {
    let folder = Folder::new();
    let sample = std::fs::read(repository(
        "crates/grundy/tests/samples/v1/officers.checkpoint",
    ))
    .unwrap();
    let mut flipped = sample.clone();
    flipped[300] ^= 1;
    let cases = [
        (&sample[..], "0.16", "not of octal:0.16"),
        (&flipped, "0.6", "checksum"),
        (&sample[..400], "0.6", "length"),
        (b"", "0.6", "not a checkpoint"),
    ];
    for (bytes, game, cause) in cases {
        folder
            .write("c", bytes)
            .refuses(&format!("period {game} --checkpoint c"), cause);
        assert_eq!(std::fs::read(folder.path("c")).unwrap(), bytes);
    }
    assert_eq!(
        folder
            .write("c", &sample)
            .json(3, "period 0.6 --max 900 --checkpoint c"),
        json(3, "period 0.6 --max 900")
    );
}
