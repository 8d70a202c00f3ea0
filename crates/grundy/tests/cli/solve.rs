use serde_json::json;

use crate::run::{Folder, json, ok, refuses};

#[test]
fn the_judges_examples() {
    let examples: [(&[u64], &str); 5] = [
        (&[1, 1, 1], "Zara"),
        (&[2, 2, 2, 2], "Yvonne"),
        (&[3, 1, 3, 2, 3], "Zara"),
        (&[1, 3, 3, 3, 4, 3], "Yvonne"),
        (&[23, 6, 1, 1, 4, 6], "Yvonne"),
    ];
    for (piles, winner) in examples {
        assert_eq!(grundy::who_wins(piles).unwrap(), winner);
        assert!(ok(&format!("solve matchnim '{piles:?}'")).contains(winner));
    }
    assert!(
        ok("solve matchnim 1 3 3 3 4 3").contains("take 2 from the pile of 4, burn a pile of 3")
    );
}

#[test]
fn runs_of_1_5_and_9_lose_but_13_wins() {
    assert_eq!(
        [1, 5, 9, 13].map(|run| grundy::can_win(&"+".repeat(run)).unwrap()),
        [false, false, false, true]
    );
}

#[test]
fn positions_as_people_type_them() {
    for typed in [
        "1 3 3",
        "1,3,3",
        "'{1, 3, 3}'",
        "[1,3,3]",
        "1, 3, 3",
        "-- 1 3 3",
    ] {
        assert_eq!(
            json(0, &format!("solve matchnim {typed}"))["position"],
            json!([1, 3, 3]),
            "{typed}"
        );
    }
    for (typed, meant) in [
        ("--", "--"),
        ("-", "-"),
        ("-++", "-++"),
        ("''", ""),
        ("+−+", "+-+"),
        ("-- --++", "--++"),
        ("+ - +", "+-+"),
    ] {
        assert_eq!(
            json(0, &format!("solve flip {typed}"))["position"],
            meant,
            "{typed}"
        );
    }
    refuses("solve matchnim 1 -3", "negative");
    refuses("solve matchnim 1,000", "one number or several");
    refuses("solve flip ++x", "character 3");
    refuses("solve flip ++ ++", "character 3");
    refuses("solve matchnin 1", "did you mean `matchnim`");
}

#[test]
fn the_options_explain_the_value() {
    for position in [
        "matchnim 2 2 2 5",
        "flip +++++-+++++++",
        "flip:3 ++++++++++-+++",
        "kayles 4 7",
    ] {
        let solution = json(0, &format!("solve {position} --moves"));
        assert_eq!(
            solution["moves"],
            json(0, &format!("solve {position} --moves --method plain"))["moves"]
        );
        let options = solution["moves"].as_array().unwrap();
        assert_eq!(
            solution["grundy"],
            (0..)
                .find(|value| options.iter().all(|option| option["grundy"] != *value))
                .unwrap()
        );
        let game = position.split(' ').next().unwrap();
        assert_eq!(
            json(
                0,
                &format!("solve {game} '{}'", solution["winning_move"]["to"])
            )["outcome"],
            "P"
        );
    }
}

#[test]
fn a_slow_value_is_left_out_with_the_way_to_ask() {
    let position = "solve matchnim 1 2 3 4 5000 5000 5000 5000 5000 5000 5000";
    assert_eq!(json(0, position)["grundy"], json!(null));
    assert!(ok(position).contains("--grundy"));
}

#[test]
fn batches() {
    let folder = Folder::new();
    folder
        .write("piles", "\u{feff}1 1 1\r\n\r\n# note\r\n{2, 2, 2}")
        .write("strings", "++\n\n--\n")
        .write("bad", "1\nx\n");
    assert_eq!(
        folder.ok("solve matchnim --batch piles"),
        "position,outcome,grundy\n1 1 1,P,0\n2 2 2,N,1\n"
    );
    assert_eq!(
        folder.ok("solve flip --batch strings"),
        "position,outcome,grundy\n[++],N,1\n[],P,0\n[--],P,0\n"
    );
    folder.refuses("solve matchnim --batch bad", "line 2");
    folder
        .write("answers", folder.ok("solve matchnim --batch piles"))
        .ok("compare matchnim answers");
}

#[test]
fn long_runs_use_the_proved_period() {
    let folder = Folder::new();
    folder.write(
        "long",
        format!(
            "{0}-{0}-{1}-++++\n",
            "+".repeat(70),
            "+".repeat(34 * 30_000 + 62)
        ),
    );
    let value = |heaps: &str| {
        folder.json(0, &format!("solve 0.07 {heaps} --method plain"))["grundy"].clone()
    };
    assert_eq!(
        folder.json(0, "solve flip --file long")["grundy"],
        value("62 4")
    );
}
