//! Tables in the shapes that people keep them in.

use std::fs;

use crate::run::{Folder, repository};

/// A game whose piles have names, and cannot change places.
const ORDERED: &str = "piles left, right
move choose t in 1..left; left -= t
move require right >= 1; right -= 1";

/// The first lines of `samples/layouts.txt` say what the `head` of a case holds.
fn check_case(folder: &Folder, head: &str, text: &str) {
    let (arguments, result) = head.split_once(" => ").unwrap();
    let (result, warning) = result.split_once("; ").unwrap_or((result, ""));
    let output = folder
        .write("f", text)
        .run(&format!("compare {arguments} f"));
    let (status, printed, expected) = match result.split_once(' ').unwrap() {
        ("holds", rows) => (0, &output.out, format!("on {rows} row")),
        ("false", text) => (1, &output.out, text.to_owned()),
        ("error", text) => (2, &output.err, text.to_owned()),
        other => panic!("{other:?}"),
    };
    let warnings = output
        .err
        .lines()
        .filter(|line| line.starts_with("warning"));
    let warnings: String = warnings.collect();
    let is_warned = warnings.contains(warning) && warnings.is_empty() == warning.is_empty();
    assert!(
        output.status == status && printed.contains(&expected) && is_warned,
        "{head}\n{text}\n{}{}",
        output.out,
        output.err
    );
}

#[test]
fn each_shape_gives_its_result_however_it_is_saved() {
    let cases = fs::read_to_string(repository("crates/grundy/tests/samples/layouts.txt")).unwrap();
    let cases: Vec<&str> = cases.split("\n=== ").skip(1).collect();
    assert!(cases.len() > 100);
    let folder = Folder::new();
    folder.write("ordered.game", ORDERED);
    for case in cases {
        let (head, text) = case.split_once('\n').unwrap();
        check_case(&folder, head, text);
        let from_windows = format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n"));
        check_case(&folder, head, &from_windows);
    }
}

#[test]
fn text_comes_back_as_it_was_written() {
    let table = "note,n,grundy\n\"say \"\"hi\"\"\",0,0\nsee #3,1,1\n\"a, b\",2,2\n\
                 \"\"\"whole\"\"\",3,3\n\"two\n\n# lines\",4,1\n\"#5\",5,4\n";
    assert_eq!(Folder::new().write("f", table).ok("table --table f"), table);
}

#[test]
fn the_claims_of_a_sweep_are_read_back_whole() {
    let folder = Folder::new();
    folder.ok(r#"sweep kayles --max 200 --claim '"x #" != status != "none"' -o d"#);
    assert_eq!(
        folder.ok("table --table d/claims.csv"),
        folder.read("d/claims.csv")
    );
}

#[test]
fn latin_1_gives_the_same_positions_and_values() {
    let folder = Folder::new();
    folder.write(
        "f",
        b"Jeu de Kayles, d\xe9but\nn,grundy,note\n4,1,caf\xe9\n5,4,\xe0 voir\n",
    );
    assert_eq!(folder.ok("table --table f --select n,g"), "n,g\n4,1\n5,4\n");
}

#[test]
fn piles_with_other_names_keep_them_and_get_the_standard_ones() {
    let folder = Folder::new();
    let table = "x,y,grundy\n1,2,3\n2,2,0\n";
    assert_eq!(folder.write("f", table).ok("table --table f"), table);
    folder.ok("check --table f 'g == xor(p) == p1 ^ y'");
}

#[test]
fn a_count_of_losing_positions_is_no_outcome() {
    for table in [
        "length,losing\n1,2\n2,3\n3,3\n",
        "game,rows,losing\nnim,9,1\nyama,9,1\n",
    ] {
        assert_eq!(Folder::new().write("f", table).ok("table --table f"), table);
    }
}

#[test]
fn a_formula_in_a_header_is_not_the_value() {
    let folder = Folder::new();
    for header in ["g(2n)", "g(n-1)", "max_value", "gap", "g + 1"] {
        folder.write("f", format!("n,{header}\n0,0\n1,1\n"));
        folder.refuses("compare kayles f", "--columns");
    }
}

#[test]
fn long_files_go_on_as_their_first_lines_do() {
    let folder = Folder::new();
    let table = folder.ok("table kayles --max 19999");
    let values = crate::run::last_column(&table);
    let rows = || values.iter().enumerate();
    let wrapped: Vec<String> = values.chunks(16).map(|line| line.join(", ")).collect();
    let heaps: Vec<String> = rows().map(|(heap, _)| heap.to_string()).collect();
    let forms = [
        format!("[{}]", values.join(", ")),
        format!("[{}]", wrapped.join(",\n")),
        wrapped.join(",\n"),
        format!("A002186 {}", wrapped.join(",\n")),
        format!("n {}\ng {}", heaps.join(" "), values.join(" ")),
        rows()
            .map(|(heap, value)| format!("sg[{heap}] = {value}\n"))
            .collect(),
    ];
    for form in forms {
        assert!(folder.write("f", form).ok("table --table f") == table);
    }
    folder.write("f", format!("[{}]", values.join(",").repeat(4)));
    folder.refuses("table --table f --memory 1MiB", "--memory");
}

#[test]
fn a_hint_is_given_only_if_every_row_bears_it_out() {
    let folder = Folder::new();
    folder.write("f", "[1, 2, 3, 1, 4, 3, 2]");
    let hint = folder.json(1, "compare kayles f")["hint"].to_string();
    assert!(hint.contains("--offset 1"));
    folder.write("f", "[1, 2, 3, 1, 4, 3, 9]");
    assert!(folder.json(1, "compare kayles f").get("hint").is_none());
    // Each value is a losing heap, but this is no list of them.
    folder.write("f", "[0, 0, 0, 0]");
    assert!(folder.json(1, "compare kayles f").get("hint").is_none());
}

#[test]
fn a_batch_may_have_a_header_and_quotes() {
    let folder = Folder::new();
    let answer = "position,outcome,grundy\n1 2,P,0\n3 4,N,2\n";
    let forms = [
        "\"1\",\"2\"\n\"3 4\"\n",
        "\"position\"\n\"1, 2\"\n\"3, 4\"\n",
        "p1,p2\n1,2\n3,4\n",
        "# Mine\n\nnote;y;x\n\"a; b\";2;1\nc;4;3\n",
        "| x | y | g |\n|---|---|---|\n| 1 | 2 | 7 |\n| 3 | 4 | 7 |\n",
        "id,x,y\n7,1,2\n8,3,4\n",
        ",position\n0,1 2\n1,3 4\n",
        answer,
    ];
    for form in forms {
        assert_eq!(
            folder.write("f", form).ok("solve wythoff --batch f"),
            answer
        );
        let piped = folder.shell("cat f | $GRUNDY solve wythoff --batch -");
        assert_eq!(piped.finish().out, answer);
    }
    folder.write("f", "x,y\n1,2\n3,-4\n");
    folder.refuses("solve wythoff --batch f", "line 3");
    // Under a title, these sums of two heaps would pass for heaps and their values.
    folder.write("f", "My sums of heaps\n1 2\n3 4\n");
    folder.refuses("solve kayles --batch f", "line 1");
}
