use serde_json::json;

use crate::run::{Folder, json, ok, refuses};

#[test]
fn true_false_and_undecided() {
    assert!(
        ok("check matchnim 'g == (p1 - 1 if 0 < p1 == p3 else sum(p))' --piles 3 --max 200")
            .contains("not proved")
    );
    ok("check flip 'g == xor(G(\"octal:0.07\", r) for r in runs)' --length 0..12 --method plain");
    let verdict = json(1, "check matchnim 'g == sum(p)' --piles 4 --max 40");
    assert_eq!(
        (&verdict["holds"], &verdict["checked"], &verdict["failed"]),
        (&json!(false), &json!(135_751), &json!(138))
    );
    // By sum, not by table order, in which 0,2,2,2 and 0,3,3,3 come first.
    assert_eq!(
        verdict["counterexamples"][1],
        json!({"p1": 1, "p2": 1, "p3": 1, "p4": 1, "grundy": 1})
    );
    assert_eq!(
        json(3, "check flip 'g == 9' --length 3 --where 'g > 5'")["holds"],
        json!(null)
    );
    assert!(
        Folder::new()
            .expect(1, "check matchnim '-g == -sum(p)' --piles 3 --max 1")
            .contains("-g is 0, -sum(p) is -3")
    );
}

#[test]
fn errors_name_the_row_and_never_decide() {
    refuses(
        "check matchnim '1 // (p3 - 2) < 5' --piles 3 --max 90",
        "p1=0, p2=0, p3=2",
    );
    refuses("check kayles 'n ** n >= 0' --max 99", "overflow");
    refuses("check kayles 'g < 9' --max 9 --outcomes", "only outcomes");
    refuses(
        "check matchnim '(x > 9 for x in p)' --piles 2 --max 3",
        "expected True or False",
    );
    refuses("check flip 'G(\"0.78\", 1)' --length 1", "`8`");
}

#[test]
fn compare_finds_the_wrong_row() {
    let folder = Folder::new();
    folder.ok("table matchnim --piles 4 --max 30 -o t.csv");
    assert_eq!(folder.json(0, "compare matchnim t.csv")["checked"], 46_376);
    folder.write(
        "t.csv",
        folder
            .read("t.csv")
            .replace("\n0,7,7,7,6\n", "\n0,7,7,7,21\n"),
    );
    let output = folder.run("compare matchnim t.csv");
    assert!(
        output.status == 1
            && output
                .out
                .contains("0,7,7,7,21:  the table's is 21, ours is 6"),
        "{}",
        output.out
    );
    assert!(output.err.contains("no longer matches"));
    folder.ok("compare matchnim t.csv --outcomes");
    folder.refuses("compare flip t.csv", "--columns");
}
