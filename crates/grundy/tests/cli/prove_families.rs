//! `prove matchnim --families`, and `solve` from the families that are proved.

use serde_json::json;

use crate::run::{Folder, json, ok};

fn with_families(piles: usize) -> Folder {
    let fit = format!("families matchnim --piles {piles} --max 200 --exceptions --fit 120");
    let folder = Folder::new();
    folder.write("f.csv", ok(&fit));
    folder
}

#[test]
fn what_families_writes_is_proved() {
    for piles in 2..=7 {
        let folder = match piles {
            2 => {
                let folder = Folder::new();
                folder.write("f.csv", "p1,p2,grundy,p1_step,p2_step,grundy_step\n");
                folder
            }
            _ => with_families(piles),
        };
        let proof = folder.json(
            0,
            &format!("prove matchnim --families f.csv --piles {piles}"),
        );
        assert_eq!(proof["status"], "proved");
        assert_eq!(proof["method"], "listing");
    }
}

#[test]
fn the_answer_says_where_it_fails() {
    let folder = with_families(4);
    let right = folder.read("f.csv");
    let prove = "prove matchnim --families wrong.csv";

    folder.write("wrong.csv", right.replace("1,1,1,3,3,1,1,1,2,3\n", ""));
    let missing = json!({"p1": 1, "p2": 1, "p3": 1, "p4": 3, "grundy": 3});
    assert_eq!(folder.json(1, prove)["counterexample"], missing);

    let far = "1000000000000";
    folder.write(
        "wrong.csv",
        format!("{right}0,{far},{far},{far},5,0,0,0,0,0\n"),
    );
    let answer = folder.expect(1, prove);
    assert!(
        answer.contains("family 5 gives the value 5 to p1 = 0"),
        "{answer}"
    );
    assert!(answer.contains("grundy = 999999999999"), "{answer}");

    folder.write("wrong.csv", right.replace("0,1,1,1,0,0,1,1,1,1\n", ""));
    assert!(folder.expect(1, prove).contains("empty piles count too"));
}

#[test]
fn a_file_from_a_spreadsheet_is_the_same_file() {
    let folder = with_families(4);
    let saved = folder.read("f.csv").replace(',', ";").replace('\n', "\r\n");
    folder.write("saved.csv", format!("\u{feff}{saved}"));
    folder.ok("prove matchnim --families saved.csv");
}

#[test]
fn what_makes_no_sense_is_refused() {
    let folder = with_families(3);
    let header = "p1,p2,p3,grundy,p1_step,p2_step,p3_step,grundy_step";
    folder.write("falling.csv", format!("{header}\n1,1,1,0,1,1,1,-1\n"));
    let row =
        r#""p1":1,"p2":1,"p3":1,"grundy":0,"p1_step":1,"p2_step":1,"p3_step":1,"grundy_step":1"#;
    folder.write("ragged.jsonl", format!("{{{row}}}\n{{{row},\"p4\":9}}\n"));
    folder.write("table.csv", ok("table matchnim --piles 3 --max 3"));
    for (line, cause) in [
        ("prove matchnim --families f.csv --piles 4", "have 3"),
        ("prove matchnim --families f.csv --min 1", "--min"),
        ("prove matchnim --families f.csv --emit x.smt2", "--emit"),
        (
            "prove matchnim --families f.csv --prover automata",
            "listing",
        ),
        ("prove matchnim 'g > 0' --families f.csv", "--families"),
        ("prove matchnim --families f.csv --method bitset", "bitset"),
        ("prove matchnim --families ragged.jsonl", "`p4`"),
        ("prove nim --families f.csv", "only for matchnim"),
        ("prove misere:matchnim --families f.csv", "normal play"),
        ("prove matchnim --families falling.csv", "grundy_step = -1"),
        ("prove matchnim --families table.csv", "p1_step"),
        ("prove matchnim --families absent.csv", "absent.csv"),
    ] {
        folder.refuses(line, cause);
    }
}

#[test]
fn nine_piles_of_any_size_are_solved() {
    let size: u64 = 1_000_000_000_000_000_000;
    let three = json(0, "solve matchnim 1e18 1e18 1e18");
    assert_eq!(three["grundy"], size - 1);
    let nine = json(0, &format!("solve matchnim {}7", "1e18 ".repeat(8)));
    assert_eq!(nine["grundy"], 8 * size + 7);
    assert_eq!(nine["winning_move"]["to"], json!(vec![0; 9]));

    let equal = format!("solve matchnim {}", "200 ".repeat(9).trim_end());
    let by_listing = json(0, &format!("{equal} --method exceptions"));
    assert_eq!(json(0, &equal), by_listing);
}
