//! `grundy sweep` and `grundy merge`

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::Value;

use crate::published;
use crate::run::{Folder, json, ok, refuses, repository, wait_until};

/// A row of a summary, by the names of its columns.
type Row = HashMap<String, String>;

fn summary(folder: &Folder, sweep: &str) -> Vec<Row> {
    let path = folder.path(&format!("{sweep}/summary.csv"));
    let rows = csv::Reader::from_path(path).unwrap().into_deserialize();
    rows.map(Result::unwrap).collect()
}

fn column(folder: &Folder, sweep: &str, name: &str) -> Vec<String> {
    let rows = summary(folder, sweep);
    rows.iter().map(|row| row[name].clone()).collect()
}

fn assert_same_file(folder: &Folder, file: &str, sweeps: [&str; 2]) {
    let [first, second] = sweeps.map(|sweep| folder.read(&format!("{sweep}/{file}")));
    assert_eq!(first, second, "{file}");
}

/// Changes the label of a sweep, as someone with an editor might.
fn edit_label(folder: &Folder, sweep: &str, edit: impl FnOnce(&mut Value)) {
    let file = format!("{sweep}/sweep.json");
    let mut label = serde_json::from_str(&folder.read(&file)).unwrap();
    edit(&mut label);
    folder.write(&file, label.to_string());
}

/// The names of a family's games, with spaces between them.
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

/// Compares a row of a summary with what `grundy period` says of its game alone.
fn assert_agrees_with_period(row: &Row, flags: &str) {
    let game = &row["game"];
    let output = Folder::new().run(&format!("period {game} {flags} --json"));
    let alone: Value = serde_json::from_str(&output.out).unwrap();
    for key in [
        "status",
        "preperiod",
        "period",
        "saltus",
        "computed",
        "max_value",
    ] {
        let cell = match &alone[key] {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            number => number.to_string(),
        };
        assert_eq!(row[key], cell, "{game} {key}");
    }
}

#[test]
fn each_row_is_what_period_says_even_for_shifted_codes() {
    let family = "octal:{d}.?? for d in [0, 4]";
    for flags in ["--max 2000", "--max 170 --outcomes"] {
        let folder = Folder::new();
        folder.ok(&format!("sweep '{family}' {flags} -o d"));
        let rows = summary(&folder, "d");
        let shifted = rows.iter().find(|row| row["game"] == "octal:0.4").unwrap();
        assert_eq!(shifted["same_as"], "octal:0.07");
        for row in &rows {
            assert_agrees_with_period(row, flags);
        }
    }
}

#[test]
fn kills_and_a_larger_max_change_nothing() {
    let folder = Folder::new();
    let journal = || std::fs::read(folder.path("broken/journal.log")).unwrap();
    let resume = "sweep 'octal:0.?6?' --max 30000 -o broken";
    folder.ok("sweep 'octal:0.?6?' --max 30000 -o whole --threads 1");
    folder.ok("sweep 'octal:0.?6?' --max 900 -o broken");
    let statuses = column(&folder, "broken", "status");
    assert!(statuses.iter().any(|status| status == "proved"));

    for _ in 0..4 {
        let before = journal().len();
        let killed = folder.start(&format!("{resume} --threads 1"));
        wait_until(|| journal().len() > before + 500);
        folder.refuses(resume, "another process");
        drop(killed);
    }
    let half_a_line = b"0123abcd {\"unit\":3";
    folder.write("broken/journal.log", [&journal()[..], half_a_line].concat());
    folder.ok(resume);
    assert_same_file(&folder, "summary.csv", ["broken", "whole"]);

    let finished = journal();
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
    let records_of_kayles = folder.read("d/journal.log").matches("\"unit\":0").count();
    assert_eq!(records_of_kayles, 1);

    folder.ok("sweep games.txt --max 100 -o d");
    assert_eq!(column(&folder, "d", "computed"), ["100", "100"]);
}

#[test]
fn a_failed_write_loses_nothing() {
    let folder = Folder::new();
    let sweep = "sweep 'octal:0.???' --max 300";
    let with_small_files = format!("trap '' XFSZ; ulimit -f 16; exec $GRUNDY {sweep} -o d");
    let output = folder.shell(&with_small_files).finish();
    assert_eq!(output.status, 2, "{}", output.err);
    assert!(
        output.err.contains("keeps what it has finished"),
        "{}",
        output.err
    );

    folder.ok(&format!("{sweep} -o d"));
    folder.ok(&format!("{sweep} -o whole"));
    assert_same_file(&folder, "summary.csv", ["d", "whole"]);
}

#[test]
fn failures_and_budgets_are_rows() {
    let folder = Folder::new();
    folder.write("games.txt", "0.78\n=1+1\nkayles\n0.007\n");
    folder.refuses(
        "sweep games.txt --max 1e8 --seconds 0.3 -o d",
        "2 games failed",
    );
    assert_eq!(
        column(&folder, "d", "status"),
        ["failed", "failed", "proved", "none"]
    );
    assert_eq!(
        column(&folder, "d", "stop"),
        ["error", "error", "proof", "time"]
    );
    // The quote keeps a spreadsheet from taking the name for a formula.
    assert!(folder.read("d/summary.csv").contains("\n'=1+1,failed"));

    folder.ok("sweep 0.454 --max 1e9 --memory 1MiB -o small");
    assert_eq!(column(&folder, "small", "status"), ["none"]);
    assert_eq!(column(&folder, "small", "stop"), ["memory"]);
}

#[test]
fn a_budget_of_work_ends_at_the_same_heap_however_it_is_run() {
    let folder = Folder::new();
    folder.write("games.txt", "kayles\n0.007\n0.04\n0.106\n");
    folder.ok("sweep games.txt --work 0.05 --threads 1 -o one");
    folder.ok("sweep games.txt --work 0.05 --threads 3 --method portable -o other");
    folder.ok("sweep games.txt --work 0.01 -o resumed");
    let shallow = column(&folder, "resumed", "computed");
    folder.ok("sweep games.txt --work 0.05 -o resumed");
    // Without a budget, the folder keeps the one that it had.
    folder.ok("sweep games.txt -o resumed");
    // So it does with a smaller one.
    folder.ok("sweep games.txt --work 0.01 -o resumed");
    assert_same_file(&folder, "summary.csv", ["one", "other"]);
    assert_same_file(&folder, "summary.csv", ["one", "resumed"]);
    assert_eq!(
        column(&folder, "one", "stop"),
        ["proof", "work", "work", "work"]
    );

    let rows = summary(&folder, "one");
    let depth = |row: usize| rows[row]["computed"].parse::<u64>().unwrap();
    assert!(shallow[1].parse::<u64>().unwrap() < depth(1));
    // A sparse game gets further, and a shifted one shares its leader's work.
    assert!(depth(3) > 10 * depth(1));
    assert_eq!(
        depth(2),
        depth(1) + rows[2]["shift"].parse::<u64>().unwrap()
    );
    for row in &rows[1..] {
        let max = format!("--max {}", row["computed"]);
        assert_agrees_with_period(row, &max);
        let rare = &json(3, &format!("period {} {max}", row["game"]))["rare"];
        assert_eq!(row["rare_heaps"], rare["heaps"].to_string());
        assert_eq!(row["last_rare"], rare["last"].to_string());
    }

    folder.ok("sweep games.txt --work 9 --max 500 -o low");
    assert_eq!(
        column(&folder, "low", "stop"),
        ["proof", "max", "max", "max"]
    );
}

#[test]
fn a_budget_of_work_is_refused_where_none_is_counted() {
    refuses(
        "sweep nim --piles 2 --max 3 --work 1 -o d",
        "--work limits a search for periods",
    );
    refuses(
        "sweep kayles --quotients --work 1 -o d",
        "--work limits a search for periods",
    );
    refuses(
        "sweep misere:kayles --work 1 -o d",
        "--work is counted only for",
    );
    refuses(
        "sweep misere:kayles --outcomes --work 1 -o d",
        "--work is counted only for",
    );
    refuses("sweep kayles --work 1e9 -o d", "--work");
    refuses("sweep kayles --work 0 -o d", "--work must be positive");
    refuses("sweep kayles --work 1 --method plain -o d", "plain method");
    let folder = Folder::new();
    folder.write("s.toml", "[[job]]\nfamily = 'kayles'\nwork = 0");
    folder.refuses("sweep s.toml -o d", "work must be positive");
}

#[test]
fn a_stored_sweep_with_a_budget_of_work_opens() {
    let folder = Folder::new();
    let sample = repository("crates/grundy/tests/samples/v1/work");
    assert_eq!(
        folder.shell(&format!("cp -R '{sample}' d")).finish().status,
        0
    );
    let contents = || ["d/journal.log", "d/summary.csv"].map(|file| folder.read(file));
    let before = contents();
    folder.ok("sweep 'octal:0.1?' --work 0.01 -o d");
    assert_eq!(contents(), before);
}

#[test]
fn merged_shards_equal_the_single_run() {
    let manifest = "
        [[job]]
        family = '0.??'
        max = 900
        claims = ['computed <= 900']

        [[job]]
        game = 'flip'
        length = '1..5'
        table = 'csv'
    ";
    let folder = Folder::new();
    folder.write("s.toml", manifest);
    folder.ok("sweep s.toml -o whole");
    for shard in 1..=3 {
        folder.ok(&format!("sweep s.toml --shard {shard}/3 -o s{shard}"));
    }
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
        assert_same_file(&folder, file, ["all", "whole"]);
    }

    folder.write("s2/journal.log", "");
    folder.refuses("merge s1 s2 s3 -o again", "unfinished");
}

#[test]
fn a_label_with_an_impossible_shard_is_damaged() {
    let folder = Folder::new();
    folder.ok("sweep '0.7?' --max 50 --shard 1/2 -o d");
    edit_label(&folder, "d", |label| label["shard"]["count"] = 0.into());
    folder.refuses("report d -o r.html", "sweep.json is damaged");
    folder.refuses("merge d -o all", "sweep.json is damaged");
}

#[test]
fn a_manifest_is_vetted_before_any_work() {
    let folder = Folder::new();
    let assert_refused = |manifest: &str, cause: &str| {
        folder.write("m.toml", manifest);
        folder.refuses("sweep m.toml -o d", cause);
        assert!(!folder.path("d").exists());
    };
    assert_refused("[[job]]\ngame = 'flip'\nlenght = 3\n", "line 3");
    assert_refused("[[job]]\nfamily = '0.7?'\n\n[[job]]\nmax = 3\n", "line 4");
    assert_refused(
        "[[job]]\ngame = 'flip'\nlength = 3\nclaims = ['gg == 0']\n",
        "did you mean `g`",
    );
    assert_refused(
        "[[job]]\nfamily = '0.7?'\nclaims = ['perod > 0']\n",
        "did you mean `period`",
    );
    assert_refused("format_version = 2\n", "version 2");
}

#[test]
fn the_ending_of_a_manifest_may_be_in_upper_case() {
    let folder = Folder::new();
    folder.write("STUDY.TOML", "[[job]]\nfamily = '0.7?'\nmax = 50\n");
    assert_eq!(folder.json(0, "sweep STUDY.TOML -o d")["games"], 8);
}

#[test]
fn the_example_studies() {
    let folder = Folder::new();
    let ward = repository("data/sweeps/ward.toml");
    let totals = folder.json(0, &format!("sweep '{ward}' -o ward"));
    assert_eq!(totals["claims"]["checked"], 1);
    folder.expect(1, "check --table ward/summary.csv 'period == a + 2 * b'");
    folder.ok("plot ward/summary.csv --x a --y period -o p.svg");

    let founding_games = repository("data/sweeps/founding-games.toml");
    let dry_run = json(0, &format!("sweep '{founding_games}' --dry-run"));
    assert_eq!(dry_run["work"].as_array().unwrap().len(), 31);

    folder.expect(
        1,
        "sweep matchnim --piles 3 --max 5 --claim 'g == sum(p)' -o tables",
    );
}

/// Every subtraction game whose largest subtrahend is `largest`, one on each line.
fn subtraction_games(largest: usize) -> String {
    let name = |smaller: Vec<usize>| {
        let set = smaller.iter().chain([&largest]).join(",");
        format!("subtraction:{set}")
    };
    (1..largest).powerset().map(name).join("\n")
}

/// Tests the published longest periods of subtraction games, for largest subtrahends up to `most`.
fn longest_subtraction_periods(most: usize) {
    let sequences = published::rows("sequences.csv");
    for (source, flag) in [("OEIS A389690", ""), ("OEIS A389689", "--outcomes")] {
        let sequence = sequences.iter().find(|row| row["source"] == source);
        for (largest, longest) in (1..=most).zip(published::terms(sequence.unwrap())) {
            let folder = Folder::new();
            folder.write("sets.txt", subtraction_games(largest));
            let none_is_longer = format!("status == \"proved\" and period <= {longest}");
            folder.ok(&format!(
                "sweep sets.txt --max 1e6 {flag} -o d --claim '{none_is_longer}'"
            ));
            let all_are_shorter = format!("check --table d/summary.csv 'period < {longest}'");
            folder.expect(1, &all_are_shorter);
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
    let folder = Folder::new();
    let sample = repository("crates/grundy/tests/samples/v1");
    let copied = folder.shell(&format!("cp -R '{sample}/sweep' d")).finish();
    assert_eq!(copied.status, 0);

    let files = ["d/journal.log", "d/summary.csv", "d/claims.csv"];
    let contents = || files.map(|file| folder.read(file));
    let before = contents();
    folder.ok(&format!("sweep '{sample}/study.toml' -o d"));
    assert_eq!(contents(), before);
}

/// The rule file of the game in which a move takes from 1 to `most` counters.
fn taking_up_to(most: u32) -> String {
    format!("piles n\nmove choose t in 1..min(n, {most}); n -= t")
}

/// Its claims hold if `local.game` is the game of taking up to 2.
const MANIFEST_WITH_G: &str = r#"
    [[job]]
    game = 'subtraction:1,2'
    max = 9
    where = 'G("misère:local.game", n) >= 0'
    claims = ['g == G("local.game", n)']

    [[job]]
    family = 'kayles'
    claims = ['G("local" + ".game", 5) == G("local.game", 2) == 2']
"#;

#[test]
fn a_manifest_takes_the_games_of_g_from_its_own_folder() {
    let folder = Folder::new();
    folder.write("study/m.toml", MANIFEST_WITH_G);
    folder.write("study/local.game", taking_up_to(2));
    folder.write("local.game", taking_up_to(3));
    let totals = folder.json(0, "sweep study/m.toml -o d");
    assert_eq!(totals["claims"]["checked"], 2);

    let with_a_computed_name = r#"
        [[job]]
        family = 'kayles'
        claims = ['G("local.g" + "ame", 3) == 0']
    "#;
    folder.write("study/computed.toml", with_a_computed_name);
    folder.ok("sweep study/computed.toml -o computed");

    folder.write("study/local.game", taking_up_to(4));
    folder.refuses("sweep study/m.toml -o d", "different text");

    // The folder has the text, so it needs neither file.
    folder.shell("rm local.game study/local.game").finish();
    folder.ok("report d -o r.html");
}

/// Release 1950a8c looked only there, and stored no such file in the label.
#[test]
fn a_game_of_g_may_still_be_in_the_current_folder() {
    let folder = Folder::new();
    folder.write("study/m.toml", MANIFEST_WITH_G);
    folder.write("local.game", taking_up_to(2));
    let output = folder.run("sweep study/m.toml -o old");
    assert_eq!(output.status, 0, "{}", output.err);
    assert!(
        output.err.contains("from the current folder"),
        "{}",
        output.err
    );

    edit_label(&folder, "old", |label| {
        label["study"]["rules"] = serde_json::json!({})
    });
    folder.ok("sweep study/m.toml -o old");
}

#[test]
fn a_name_is_spelled_in_a_sweep_as_anywhere() {
    let folder = Folder::new();
    folder.write(
        "My.GAME",
        "param k = 1\npiles n\nmove require n >= k; n -= k",
    );
    assert_eq!(folder.json(0, "sweep My.GAME --max 50 -o one")["games"], 1);
    folder.ok("sweep 'My.GAME:{1..2}' --max 50 -o two");
    folder.write(
        "My.GAME",
        "param k = 1\npiles n\nmove require n > k; n -= k",
    );
    folder.refuses("sweep 'My.GAME:{1..2}' --max 50 -o two", "different text");

    folder.ok("sweep 'misère:subtraction:{1..2}' --misere --max 50 -o misere");
    let hexadecimal = folder.ok("sweep 'misere:hex:0.?' --dry-run");
    assert!(hexadecimal.contains("misere:hex:0.F"), "{hexadecimal}");
}
