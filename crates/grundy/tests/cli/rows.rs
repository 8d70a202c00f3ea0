//! `period` along rows, and its proofs from rule files.

use serde_json::{Value, json};

use crate::run::{Folder, json, ok, refuses, sample_game};

fn period_of(found: &Value) -> Value {
    json!(["status", "preperiod", "period", "saltus"].map(|key| &found[key]))
}

#[test]
fn a_row_of_wythoffs_game_has_a_saltus() {
    let found = json(3, "period wythoff --range p1=3");
    assert_eq!(period_of(&found), json!(["observed", 8, 6, 6]));
    assert_eq!(
        json!([found["along"], found["row"]]),
        json!(["p2", {"p1": 3}])
    );
    for same in ["--range y=3", "--range p1=3 --range p2=0..300"] {
        assert_eq!(
            period_of(&json(3, &format!("period wythoff {same}"))),
            period_of(&found)
        );
    }
    let late = json(3, "period wythoff --range p1=3 --range p2=20..300");
    assert_eq!(
        json!([late["preperiod"], late["computed"]]),
        json!([20, 300])
    );
    let outcomes = json(0, "period wythoff --range p1=3 --outcomes");
    assert_eq!(period_of(&outcomes), json!(["proved", 6, 1, 0]));
}

#[test]
fn any_game_on_numbers_has_rows() {
    let games = [
        (
            "nim --piles 3 --range p1=1 --range p2=2 --max 99",
            json!(["observed", 0, 4, 4]),
        ),
        (
            "kayles --piles 2 --range p1=3",
            json!(["observed", 71, 12, 0]),
        ),
        (
            "chomp --piles 2 --range p2=1 --max 40",
            json!(["observed", 1, 2, 2]),
        ),
    ];
    for (row, period) in games {
        assert_eq!(
            period_of(&json(3, &format!("period {row}"))),
            period,
            "{row}"
        );
    }
    refuses("period wythoff", "--range p1=3");
    refuses(
        "period wythoff --range p1=3 --range p2=4",
        "every column is fixed",
    );
    refuses("period wythoff --range z=3", "names `z`");
    refuses("period wythoff --range p1=0..1e9", "the limit is");
    refuses("period wythoff --range p1=3 --checkpoint c", "not a row");
    refuses("period kayles --range n=3", "one row of heaps");
    refuses("period kayles -o k.png", "needs a range of rows");
    Folder::with_rules("piles x, y\ndomain y < x\nmove require y > 0; y -= 1")
        .refuses("period g.game --range x=9", "leaves the domain");
    refuses("period flip-ring", "piles or heaps");
}

#[test]
fn a_range_of_rows_gives_a_table_and_a_chart() {
    let folder = Folder::new();
    let line = "period wythoff --range p1=2..4 --max 200";
    let table = folder.expect(3, &format!("{line} -o rows.csv -o rows.svg"));
    assert_eq!(
        table,
        "p1,status,preperiod,period,saltus,computed,max_value\n\
         2,observed,0,3,3,200,200\n3,observed,8,6,6,200,202\n4,observed,9,12,12,200,201\n"
    );
    assert_eq!(folder.read("rows.csv"), table);
    folder.ok("check --table rows.csv 'period == saltus'");
    folder.ok("plot rows.csv -o again.svg");
    for chart in ["rows.svg", "again.svg"] {
        let svg = folder.read(chart);
        assert!(
            [">preperiod<", ">period<", ">saltus<"]
                .iter()
                .all(|label| svg.contains(label))
        );
    }
    let all = folder.json(3, line);
    assert_eq!(
        all["rows"][1],
        folder.json(3, "period wythoff --range p1=3 --max 200")
    );
}

#[test]
fn rows_can_be_swept() {
    let folder = Folder::with_rules(
        "param k = 1\npiles x, y\nmove require x > 0; x -= 1\nmove require y >= k; y -= k",
    );
    folder.ok("sweep 'g.game:{1..2}' --range x=0..1 --periods --max 100 -o flags");
    let columns = "table --select 'a, x, status, period' --table";
    let summary = folder.ok(&format!("{columns} flags/summary.csv"));
    assert_eq!(
        summary,
        "a,x,status,period\n1,0,proved,2\n1,1,proved,2\n2,0,proved,4\n2,1,proved,4\n"
    );
    folder.write(
        "s.toml",
        "[[job]]\nfamily = 'g.game:{1..2}'\nrange = ['x=0..1']\nmax = 100",
    );
    folder.ok("sweep s.toml -o manifest");
    assert_eq!(
        folder.ok(&format!("{columns} manifest/summary.csv")),
        summary
    );
    folder.ok("report flags -o page.html");
    assert!(
        folder
            .read("page.html")
            .contains("--range x=0..1 --periods")
    );
    folder.refuses(
        "sweep g.game --range x=1 --min 2 --periods -o no",
        "takes no bounds but",
    );
}

/// Brown and others have period 62, with the last exception at 115, which is the pile 118 here.
#[test]
fn published_periods_are_proved_from_the_rule() {
    let three_path = sample_game("three-path");
    let found = json(0, &format!("period {three_path} --range e=0"));
    assert_eq!(period_of(&found), json!(["proved", 119, 62, 0]));
    let short = format!("period {three_path} --range e=0 --max");
    let computed = found["computed"].as_u64().unwrap();
    json(0, &format!("{short} {computed}"));
    json(3, &format!("{short} {}", computed - 1));
    ok(&format!("prove {three_path} 'g <= 9' --prover period"));
    json(
        1,
        &format!("prove {three_path} 'g < 9 or e < 2' --prover period"),
    );

    let star = json(
        0,
        &format!(
            "period {} --range p1=1 --range p2=2",
            sample_game("arc-star")
        ),
    );
    assert_eq!(star["period"], 34);
    let kayles =
        "piles n\nmove choose t in 1..min(2, n); choose a in 0..(n - t) // 2; split a, n - t - a";
    let found = Folder::with_rules(kayles).json(0, "period g.game");
    assert_eq!(period_of(&found), json!(["proved", 71, 12, 0]));
}

#[test]
fn a_rule_that_changes_far_out_is_not_proved_before_that() {
    let takes = "piles n\nmove choose t in [1, 3, 4] if t <= n; n -= t\n";
    let splits =
        "piles n\nmove choose t in 1..min(2, n); choose a in 0..n - t; split a, n - t - a\n";
    let extra_moves = [
        (takes, "move require n == 50000; n -= 2"),
        (takes, "move require n % 50000 == 49999; n -= 2"),
        (takes, "move require n * n == 2500000000; n -= 2"),
        (takes, "move require popcount(n) == 15; n -= 2"),
        (takes, "move require n // 1000 >= 50; n -= 2"),
        (takes, "move require n > 50000; n -= 50000"),
        (splits, "move require n == 50000; n -= 5"),
        (
            splits,
            "move choose a in 1..n - 1; require a == 50000; split a, n - a",
        ),
        (
            splits,
            "move choose a in 1..n - 1; require n - 2 * a == 50000; split a, n - a",
        ),
    ];
    for (rule, extra) in extra_moves {
        let found =
            Folder::with_rules(&format!("{rule}{extra}")).json(3, "period g.game --max 600");
        assert_eq!(found["status"], "observed", "{extra}");
        assert!(found["obstacle"].is_string());
    }
    let folder = Folder::with_rules(&format!("{takes}{}", extra_moves[0].1));
    let found = folder.json(0, "period g.game --max 200000");
    assert_eq!(period_of(&found), json!(["proved", 50_001, 7, 0]));
}

#[test]
fn a_fault_far_out_or_play_outside_the_theorem_proves_nothing() {
    let step = "move require n > 0; n -= 1\n";
    let rules = [
        (
            format!("piles n\n{step}move require n > 5000; n -= 0"),
            "",
            "come back",
        ),
        (
            format!("piles n\n{step}move require n > 5000; n = 2 * n"),
            "",
            "without bound",
        ),
        (
            format!("piles n\n{step}move require n > 5000; n = 5001 - n"),
            "",
            "no position",
        ),
        (
            format!("piles n\n{step}move require n > 5000; n = n // (n - n)"),
            "",
            "may fail",
        ),
        (format!("piles n\ndomain n < 5000\n{step}"), "", "domain"),
        (
            format!("piles n\nblocking 2\n{step}"),
            "--outcomes",
            "blocking",
        ),
        (
            format!("piles n\n{step}move require n == 2; split 0, 1"),
            "--misere",
            "misère",
        ),
    ];
    for (rule, flags, cause) in rules {
        let found = Folder::with_rules(&rule).json(3, &format!("period g.game --max 40 {flags}"));
        assert!(
            found["obstacle"].as_str().unwrap().contains(cause),
            "{rule}: {found}"
        );
    }
}

#[test]
fn the_theorem_is_kept_to_what_the_rule_speaks_of() {
    let heap = Folder::with_rules("piles n\nmove choose t in [1, 3, 4] if t <= n; n -= t");
    let sum = heap.json(3, "period g.game --piles 2 --range p1=3");
    assert_eq!(period_of(&sum), json!(["observed", 0, 7, 0]));

    let lopsided = "piles x, y unordered\nmove require x > 0; x -= 1\nmove require y > 0; y -= 1\n\
                    move require x == 5000; x -= 2";
    let found = Folder::with_rules(lopsided).json(3, "period g.game --range x=3 --max 99");
    assert!(found["obstacle"].as_str().unwrap().contains("symmetry"));

    let idle =
        Folder::with_rules("piles n\nstate e in 0..1\nmove require e == 0 and n > 0; n -= 1");
    assert_eq!(
        idle.json(0, "period g.game --range e=1")["window"],
        json!([0, 0])
    );
}
