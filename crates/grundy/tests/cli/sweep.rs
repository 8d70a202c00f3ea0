use std::collections::HashMap;

use itertools::Itertools;

use crate::published;
use crate::run::{Folder, json, ok, refuses, repository, wait_until};

fn summary(folder: &Folder, name: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(folder.path(&format!("{name}/summary.csv")))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

fn games(family: &str) -> String {
    ok(&format!("sweep '{family}' --dry-run"))
        .lines()
        .map(|line| line.split(": ").next().unwrap())
        .join(" ")
}

#[test]
fn families() {
    assert_eq!(games("flip:{2..4}"), "flip flip:3 flip:4");
    assert_eq!(
        games("subtraction:{1..3 choose 2}"),
        "subtraction:1,2 subtraction:1,3 subtraction:2,3"
    );
    assert_eq!(
        games("allbut:{a, b, a + b} for a in 1..2 for b in a + 1..3 if b > 2"),
        "allbut:1,3,4 allbut:2,3,5"
    );
    assert_eq!(games("hex:0.??").split(' ').count(), 256);
    refuses("sweep 'subtraction:{1..100 choose 9}' -o d", "1.9e12 games");
    refuses("sweep 'octl:0.??' -o d", "did you mean");
    refuses("sweep 'flip:{2..4' -o d", "never closed");
}

#[test]
fn each_row_is_what_period_says_even_for_shifted_codes() {
    let folder = Folder::new();
    for flags in ["--max 2000", "--max 170 --outcomes"] {
        let name = &flags.replace(' ', "")[2..];
        folder.ok(&format!(
            "sweep 'octal:{{d}}.?? for d in [0, 4]' {flags} -o {name}"
        ));
        let rows = summary(&folder, name);
        assert_eq!(
            rows.iter().find(|row| row["game"] == "octal:0.4").unwrap()["same_as"],
            "octal:0.07"
        );
        for row in rows {
            let alone: serde_json::Value = serde_json::from_str(
                &folder
                    .run(&format!("period {} {flags} --json", row["game"]))
                    .out,
            )
            .unwrap();
            for key in [
                "status",
                "preperiod",
                "period",
                "saltus",
                "computed",
                "max_value",
            ] {
                assert_eq!(
                    row[key],
                    alone[key].to_string().replace("null", "").trim_matches('"'),
                    "{} {key}",
                    row["game"]
                );
            }
        }
    }
}

#[test]
fn kills_and_a_larger_max_change_nothing() {
    let folder = Folder::new();
    let sweep = |max: u32, name: &str| format!("sweep 'octal:0.?6?' --max {max} -o {name}");
    folder.ok(&(sweep(30_000, "whole") + " --threads 1"));
    folder.ok(&sweep(900, "broken"));
    let proved = summary(&folder, "broken")
        .iter()
        .filter(|row| row["status"] == "proved")
        .count();
    let journal = || std::fs::read(folder.path("broken/journal.log")).unwrap();
    for _ in 0..4 {
        let before = journal().len();
        let killed = folder.start(&(sweep(30_000, "broken") + " --threads 1"));
        wait_until(|| journal().len() > before + 500);
        folder.refuses(&sweep(30_000, "broken"), "another process");
        drop(killed);
    }
    folder.write(
        "broken/journal.log",
        [&journal()[..], b"0123abcd {\"unit\":3"].concat(),
    );
    folder.ok(&sweep(30_000, "broken"));
    assert_eq!(
        folder.read("broken/summary.csv"),
        folder.read("whole/summary.csv")
    );
    let finished = journal();
    assert!(proved > 0);
    folder.ok("sweep 'octal:0.?6?' -o broken");
    folder.refuses("sweep 'octal:0.?7?' -o broken", "different sweep");
    assert_eq!(journal(), finished);
}

#[test]
fn a_larger_max_leaves_proved_games_alone() {
    let folder = Folder::new();
    folder.write("games.txt", "kayles\n# open\nofficers\n");
    folder.ok("sweep games.txt --max 500 -o d");
    folder.ok("sweep games.txt --max 900 -o d");
    assert_eq!(
        folder.read("d/journal.log").matches("\"unit\":0").count(),
        1
    );
    folder.ok("sweep games.txt --max 100 -o d");
    assert_eq!(
        summary(&folder, "d")
            .iter()
            .map(|row| &row["computed"])
            .collect_vec(),
        ["100", "100"]
    );
}

#[test]
fn a_failed_write_loses_nothing() {
    let folder = Folder::new();
    let output = folder
        .shell("trap '' XFSZ; ulimit -f 16; exec $GRUNDY sweep 'octal:0.???' --max 300 -o d")
        .finish();
    assert!(
        output.status == 2 && output.err.contains("keeps what it has finished"),
        "{}",
        output.err
    );
    folder.ok("sweep 'octal:0.???' --max 300 -o d");
    folder.ok("sweep 'octal:0.???' --max 300 -o whole");
    assert_eq!(
        folder.read("d/summary.csv"),
        folder.read("whole/summary.csv")
    );
}

#[test]
fn failures_and_budgets_are_rows() {
    let folder = Folder::new();
    folder
        .write("games.txt", "0.78\n=1+1\nkayles\n0.007\n")
        .refuses(
            "sweep games.txt --max 1e8 --seconds 0.3 -o d",
            "2 games failed",
        );
    let stops = |name| {
        summary(&folder, name)
            .iter()
            .map(|row| format!("{} {}", row["status"], row["stop"]))
            .join(", ")
    };
    assert_eq!(
        stops("d"),
        "failed error, failed error, proved proof, none time"
    );
    assert!(folder.read("d/summary.csv").contains("\n'=1+1,failed"));
    folder.ok("sweep 0.454 --max 1e9 --memory 1MiB -o small");
    assert_eq!(stops("small"), "none memory");
}

#[test]
fn merged_shards_equal_the_single_run() {
    let folder = Folder::new();
    folder.write("s.toml", "[[job]]\nfamily = '0.??'\nmax = 900\nclaims = ['computed <= 900']\n[[job]]\ngame = 'flip'\nlength = '1..5'\ntable = 'csv'\n");
    folder.ok("sweep s.toml -o whole");
    (1..=3)
        .for_each(|shard| drop(folder.ok(&format!("sweep s.toml --shard {shard}/3 -o s{shard}"))));
    folder.ok("sweep s.toml --shard 3/3 --max 50 -o other");
    folder.refuses("merge s1 s3 -o all", "missing shards: 2/3");
    folder.refuses("merge s1 s2 s2 s3 -o all", "2/3 is repeated");
    folder.refuses("merge s1 s2 other -o all", "other is foreign");
    folder.refuses("sweep s.toml --shard 2/3 -o s1", "it holds shard 1/3");
    folder.ok("merge s3 s1 s2 -o all");
    for file in [
        "summary.csv",
        "claims.csv",
        "tables/job2-length4.csv",
        "sweep.json",
    ] {
        assert_eq!(
            folder.read(&format!("all/{file}")),
            folder.read(&format!("whole/{file}"))
        );
    }
    folder
        .write("s2/journal.log", "")
        .refuses("merge s1 s2 s3 -o again", "unfinished");
}

#[test]
fn a_manifest_is_vetted_before_any_work() {
    let folder = Folder::new();
    let cases = [
        ("[[job]]\ngame = 'flip'\nlenght = 3\n", "line 3"),
        ("[[job]]\nfamily = '0.7?'\n\n[[job]]\nmax = 3\n", "line 4"),
        (
            "[[job]]\ngame = 'flip'\nlength = 3\nclaims = ['gg == 0']\n",
            "did you mean `g`",
        ),
        (
            "[[job]]\nfamily = '0.7?'\nclaims = ['perod > 0']\n",
            "did you mean `period`",
        ),
        ("format_version = 2\n", "version 2"),
    ];
    for (text, cause) in cases {
        folder
            .write("m.toml", text)
            .refuses("sweep m.toml -o d", cause);
        assert!(!folder.path("d").exists());
    }
}

#[test]
fn the_example_studies() {
    let folder = Folder::new();
    assert_eq!(
        folder.json(
            0,
            &format!("sweep '{}' -o ward", repository("data/sweeps/ward.toml"))
        )["claims"]["checked"],
        1
    );
    folder.expect(1, "check --table ward/summary.csv 'period == a + 2 * b'");
    folder.ok("plot ward/summary.csv --x a --y period -o p.svg");
    assert_eq!(
        json(
            0,
            &format!(
                "sweep '{}' --dry-run",
                repository("data/sweeps/founding-games.toml")
            )
        )["work"]
            .as_array()
            .unwrap()
            .len(),
        31
    );
    folder.expect(
        1,
        "sweep matchnim --piles 3 --max 5 --claim 'g == sum(p)' -o tables",
    );
}

/// The published terms up to 13 here, and all of them in `longest_subtraction_periods_in_full`.
fn longest_subtraction_periods(most: usize) {
    for (source, flag) in [("OEIS A389690", ""), ("OEIS A389689", "--outcomes")] {
        let row = published::rows("sequences.csv")
            .into_iter()
            .find(|row| row["source"] == source)
            .unwrap();
        for (largest, expected) in (1..=most).zip(published::terms(&row)) {
            let folder = Folder::new();
            let sets = (1..largest)
                .powerset()
                .map(|smaller| {
                    format!("subtraction:{}", smaller.iter().chain([&largest]).join(","))
                })
                .join("\n");
            folder.write("sets.txt", sets).ok(&format!(
                "sweep sets.txt --max 1e6 {flag} -o d --claim 'status == \"proved\" and period <= {expected}'"
            ));
            folder.expect(
                1,
                &format!("check --table d/summary.csv 'period < {expected}'"),
            );
        }
    }
}

#[test]
fn longest_subtraction_periods_of_small_sets() {
    longest_subtraction_periods(13);
}

#[test]
#[ignore = "sweeps twelve million games"]
fn longest_subtraction_periods_in_full() {
    longest_subtraction_periods(23);
}

#[test]
fn a_folder_and_a_manifest_of_format_1_open() {
    let (folder, sample) = (Folder::new(), repository("crates/grundy/tests/samples/v1"));
    assert_eq!(
        folder
            .shell(&format!("cp -R '{sample}/sweep' d"))
            .finish()
            .status,
        0
    );
    let before =
        ["journal.log", "summary.csv", "claims.csv"].map(|file| folder.read(&format!("d/{file}")));
    folder.ok(&format!("sweep '{sample}/study.toml' -o d"));
    assert_eq!(
        ["journal.log", "summary.csv", "claims.csv"].map(|file| folder.read(&format!("d/{file}"))),
        before
    );
}

#[test]
fn a_manifest_takes_the_games_of_g_from_its_own_folder() {
    let folder = Folder::new();
    let taking = |most: u32| format!("piles n\nmove choose t in 1..min(n, {most}); n -= t");
    let manifest = "[[job]]\ngame = 'subtraction:1,2'\nmax = 9\nwhere = 'G(\"misère:local.game\", n) >= 0'\nclaims = ['g == G(\"local.game\", n)']\n\
        [[job]]\nfamily = 'kayles'\nclaims = ['G(\"local\" + \".game\", 5) == G(\"local.game\", 2) == 2']\n";
    folder
        .write("study/m.toml", manifest)
        .write("study/local.game", taking(2))
        .write("local.game", taking(3));
    assert_eq!(
        folder.json(0, "sweep study/m.toml -o d")["claims"]["checked"],
        2
    );
    let computed = "[[job]]\nfamily = 'kayles'\nclaims = ['G(\"local.g\" + \"ame\", 3) == 0']\n";
    folder
        .write("study/computed.toml", computed)
        .ok("sweep study/computed.toml -o computed");
    folder
        .write("study/local.game", taking(4))
        .refuses("sweep study/m.toml -o d", "different text");
    // The folder has the text, so it needs neither file.
    folder.shell("rm local.game study/local.game").finish();
    folder.ok("report d -o r.html");

    // Release 1950a8c looked in the current folder, and stored no such file.
    let output = folder
        .write("local.game", taking(2))
        .run("sweep study/m.toml -o old");
    assert!(
        output.status == 0 && output.err.contains("from the current folder"),
        "{}",
        output.err
    );
    let mut label: serde_json::Value =
        serde_json::from_str(&folder.read("old/sweep.json")).unwrap();
    label["study"]["rules"] = serde_json::json!({});
    folder
        .write("old/sweep.json", label.to_string())
        .ok("sweep study/m.toml -o old");
}
