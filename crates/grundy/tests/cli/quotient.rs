//! `grundy quotient`, and the commands that use a quotient.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::published::rows;
use crate::run::{Folder, json, ok, refuses, repository};

const KAYLES: &str =
    "piles n\nmove choose t in 1..min(n, 2); choose a in 0..n - t; split a, n - t - a\n";

fn numbers<const N: usize>(found: &Value, keys: [&str; N]) -> [String; N] {
    keys.map(|key| found[key].to_string())
}

#[test]
fn whole_quotients_are_the_published_ones() {
    let keys = ["order", "p_portion", "preperiod", "period"];
    let mut whole = rows("misere-quotients.csv");
    // The benchmark has 0.644, which needs over 7,000 heaps.
    whole.retain(|row| row["up_to_heap"].is_empty() && row["game"] != "octal:0.644");
    assert_eq!(whole.len(), 34);
    for row in whole {
        let found = json(0, &format!("quotient {}", row["game"]));
        assert_eq!(found["status"], "proved");
        assert_eq!(
            numbers(&found, keys),
            keys.map(|key| row[key].clone()),
            "{}",
            row["game"]
        );
    }
}

#[test]
fn partial_quotients_grow_as_published() {
    for (game, max) in [
        ("octal:0.77", 30),
        ("octal:0.26", 25),
        ("octal:0.07", 29),
        ("grundys-game", 20),
    ] {
        let found = json(3, &format!("quotient {game} --max {max}"));
        assert_eq!(
            (&found["status"], &found["computed"]),
            (&json!("partial"), &json!(max))
        );
        let published = rows("misere-quotients.csv")
            .into_iter()
            .filter(|row| {
                row["game"] == game && row["up_to_heap"].parse().is_ok_and(|heap: u64| heap <= max)
            })
            .map(|row| ["up_to_heap", "order", "p_portion"].map(|key| row[key].clone()));
        let stages = found["growth"].as_array().unwrap().iter();
        let stages = stages.map(|stage| numbers(stage, ["heap", "order", "p_portion"]));
        assert_eq!(stages.collect_vec(), published.collect_vec(), "{game}");
    }
}

#[test]
fn a_limit_leaves_the_partial_quotient_and_names_the_way_on() {
    let folder = Folder::new();
    let text = folder.expect(3, "quotient 0.26 --max-order 60");
    assert!(
        text.contains("--max-order")
            && text.contains("The order grows to 2 at heap 2, 6 at heap 3"),
        "{text}"
    );
    assert_eq!(json(3, "quotient 0.26 --max-order 60")["stop"], "order");
    assert_eq!(
        json(3, "quotient 0.07 --max-order 60000 --seconds 0.2")["stop"],
        "time"
    );
}

#[test]
fn a_rule_file_has_the_quotient_of_its_code() {
    let keys = [
        "status",
        "order",
        "p_portion",
        "preperiod",
        "period",
        "relations",
        "losing",
    ];
    let written = Folder::with_rules(KAYLES).json(0, "quotient g.game");
    assert_eq!(
        numbers(&written, keys),
        numbers(&json(0, "quotient kayles"), keys)
    );
}

#[test]
fn a_late_move_keeps_a_rule_file_partial() {
    let folder = Folder::with_rules(
        "piles n\nmove choose t in 1..min(n, 2); n -= t\nmove require n == 50000; n -= 3\n",
    );
    assert_eq!(
        folder.json(3, "quotient g.game --max 300")["status"],
        "partial"
    );
}

#[test]
fn other_games_are_refused() {
    refuses("quotient wythoff", "the moves in one heap");
    refuses("quotient node-kayles", "the moves in one heap");
    let growing = Folder::with_rules("piles n\nmove require n == 2; n = 3\n");
    growing.refuses("quotient g.game", "a move from 2 leaves 3");
}

#[test]
fn latex_has_the_presentation_and_the_images() {
    let text = ok("quotient 0.33 --format latex");
    assert!(
        text.contains("a^{2} = 1") && text.contains("b^{3} = b"),
        "{text}"
    );
    assert!(text.contains("\\noindent Status: proved."), "{text}");
    assert!(text.contains("0+ & 1 & a & b & 1 & a & b"), "{text}");
}

#[test]
fn outcomes_and_moves_agree_with_the_plain_search() {
    for (game, heaps) in [
        ("kayles", "5 7 11"),
        ("kayles", "25"),
        ("kayles", "12 12"),
        ("0.07", "3 9 14"),
        ("0.123", "8 9 10"),
        ("4.72", "4 7 10"),
        ("grundys-game", "5 8 13"),
        ("subtraction:1,3,4", "40 50 60"),
    ] {
        let outcome = |heaps: &str, flags: &str| {
            json(
                0,
                &format!("solve misere:{game} {heaps} --outcomes {flags}"),
            )
        };
        let found = outcome(heaps, "");
        assert_eq!(
            found["outcome"],
            outcome(heaps, "--method plain")["outcome"],
            "{game} {heaps}"
        );
        assert_eq!(found["winning_move"].is_null(), found["outcome"] == "P");
        if let Some(after) = found["winning_move"]["to"].as_array() {
            assert_eq!(
                outcome(&after.iter().join(" "), "--method plain")["outcome"],
                "P",
                "{game} {heaps}"
            );
        }
    }
    let table = "table misere:kayles --piles 2 --max 13 --outcomes";
    assert_eq!(ok(table), ok(&format!("{table} --method plain")));
}

#[test]
fn huge_heaps_have_the_outcome_of_small_ones_and_a_legal_winning_move() {
    let solve = |heaps: &[u64]| {
        json(
            0,
            &format!("solve misere:kayles {} --outcomes", heaps.iter().join(" ")),
        )
    };
    for huge in (1 << 63) - 12..1 << 63 {
        let found = solve(&[huge, 5, 1 << 40]);
        assert_eq!(
            found["outcome"],
            solve(&[72 + huge % 12, 5, 72 + (1 << 40) % 12])["outcome"]
        );
        let Some(after) = found["winning_move"]["to"].as_array() else {
            assert_eq!(found["outcome"], "P");
            continue;
        };
        let after = after
            .iter()
            .map(|heap| heap.as_u64().unwrap())
            .collect_vec();
        let taken = huge + 5 + (1 << 40) - after.iter().sum::<u64>();
        assert!((1..=2).contains(&taken) && after.len() <= 4, "{after:?}");
        assert_eq!(solve(&after)["outcome"], "P");
    }
}

#[test]
fn the_period_of_misere_outcomes_is_proved() {
    let found = json(0, "period misere:kayles --outcomes");
    assert_eq!(
        found["theorem"],
        "the periodicity theorem for misère quotients"
    );
    let plain = ok("table misere:kayles --max 30 --outcomes --where lose --method plain");
    let last_losing = plain.lines().last().unwrap().split(',').next().unwrap();
    assert_eq!(found["last_losing"].to_string(), last_losing);
    assert_eq!(found["period"], 1);
}

#[test]
fn misere_flip_is_counted_and_solved_by_its_runs() {
    let count = "count misere:flip --length 0..13 --outcomes";
    assert_eq!(ok(count), ok(&format!("{count} --method plain")));

    let solve = |text: &str| json(0, &format!("solve misere:flip --outcomes {text}"));
    let text =
        ["+".repeat(20), "+".repeat(13), "+".repeat(7)].join("-") + "-++" + &"-+++++".repeat(200);
    let found = solve(&text);
    assert_eq!(found["outcome"], "N");
    let after = found["winning_move"]["to"].as_str().unwrap();
    let flipped = text
        .bytes()
        .zip(after.bytes())
        .positions(|(was, is)| was != is);
    assert!(matches!(flipped.collect_vec()[..], [first, second] if second == first + 1));
    assert_eq!(solve(after)["outcome"], "P");
}

#[test]
fn a_sweep_tabulates_quotients_and_goes_on_with_a_larger_budget() {
    let folder = Folder::new();
    folder.write("games.txt", "0.77\n0.26\n0.123\n");
    let sweep = |order: u32| {
        folder.json(
            0,
            &format!("sweep games.txt --quotients --max 300 --max-order {order} -o q"),
        )
    };
    assert_eq!(sweep(10)["statuses"]["partial"], 3);
    assert_eq!(sweep(200)["statuses"], json!({"partial": 1, "proved": 2}));
    let summary =
        folder.ok("table --table q/summary.csv --select game,status,period,stop,order,p_portion");
    let lines = summary.lines().collect_vec();
    assert_eq!(lines[1], "misere:octal:0.77,proved,12,proof,40,9");
    assert!(
        lines[2].starts_with("misere:octal:0.26,partial,,order,"),
        "{summary}"
    );
    assert_eq!(lines[3], "misere:octal:0.123,proved,5,proof,20,5");

    folder.ok("report q -o q.html");
    let page = folder.read("q.html");
    assert!(
        page.contains("--max-order 200 --quotients") && page.contains("The quotient has order 40")
    );
    folder.refuses("sweep games.txt --misere --max 30 -o q", "--quotients");
}

#[test]
fn a_manifest_has_quotients_beside_periods() {
    let folder = Folder::new();
    let jobs = "[[job]]\nfamily = '0.33'\n[[job]]\nfamily = '0.33'\nquotients = true\nclaims = ['order == 6']\n";
    folder.write("study.toml", jobs);
    assert_eq!(
        folder.json(0, "sweep study.toml -o s")["claims"],
        json!({"checked": 1})
    );
    folder.refuses(
        "sweep 0.33 --max-order 9 -o t",
        "--max-order needs --quotients",
    );
    folder.refuses(
        "sweep 0.33 --quotients --piles 2 --max 3 -o t",
        "no bounds but --max",
    );
}

#[test]
fn a_refused_value_points_to_the_outcome() {
    refuses(
        "solve misere:kayles 1e18 --memory 10MB",
        "With --outcomes, a quotient may tell",
    );
}

#[test]
fn a_stored_sweep_of_quotients_opens() {
    let folder = Folder::new();
    let sample = repository("crates/grundy/tests/samples/v1/quotients");
    assert_eq!(
        folder.shell(&format!("cp -R '{sample}' q")).finish().status,
        0
    );
    let contents = || ["q/journal.log", "q/summary.csv"].map(|file| folder.read(file));
    let before = contents();
    folder.ok("sweep 'octal:0.7?' --quotients --max 200 --max-order 100 -o q");
    assert_eq!(contents(), before);
}

#[test]
fn a_report_charts_the_outcomes_that_a_quotient_has_proved() {
    let folder = Folder::new();
    let totals = folder.json(0, "sweep 0.77 --misere --outcomes --max 200 -o s");
    assert_eq!(totals["statuses"], json!({"proved": 1}));
    folder.ok("report s -o s.html");
    // The heaps 1, 4, 9, 12 and 20 lose.
    assert!(
        folder
            .read("s.html")
            .contains("[1,0,1,1,0,1,1,1,1,0,1,1,0,1,1,1,1,1,1,1,0,1,1")
    );
}
