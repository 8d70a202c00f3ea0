//! `learn`, and the files that it writes.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::run::{Folder, json, ok, refuses, sample_game};

/// The states are those of a separate trial, which shared no code with grundy.
#[test]
fn known_games_get_their_automata() {
    let cases = [
        ("nim --piles 4 --outcomes", "base:2", 2),
        ("nim --piles 3", "base:2", 2),
        ("nim --piles 6", "base:2", 2),
        ("misere:nim --piles 3 --outcomes", "base:2", 5),
        ("moore:2 --piles 4 --outcomes", "base:2", 2),
        ("delete-nim", "base:2", 3),
        (&sample_game("mark"), "base:2", 10),
        ("laskers-nim", "base:2", 12),
        ("wythoff --outcomes", "fibonacci", 8),
        ("misere:wythoff --outcomes", "fibonacci", 14),
        ("fibonacci-nim --outcomes", "fibonacci", 5),
        (&(sample_game("a-wythoff") + " --outcomes"), "pell", 16),
        ("wythoff --value 1", "fibonacci", 826),
    ];
    for (arguments, numeration, states) in cases {
        let learning = json(0, &format!("learn {arguments} --seconds 200"));
        let found = json!([
            learning["status"],
            learning["numeration"],
            learning["states"]
        ]);
        assert_eq!(found, json!(["proved", numeration, states]), "{arguments}");
    }
}

#[test]
fn a_closed_form_is_given_only_if_the_automaton_confirms_it() {
    let closed_form = |folder: &Folder, line: &str| folder.json(0, line)["closed_form"].clone();
    let folder = Folder::new();
    assert_eq!(closed_form(&folder, "learn nim --piles 3"), "g == xor(p)");
    assert_eq!(
        closed_form(&folder, "learn nim --piles 2 --value 20"),
        "(g == 20) == (xor(p) == 20)"
    );
    assert!(ok("learn wythoff --outcomes").contains("lose == (min(p) == floor_phi(abs(p1 - p2)))"));

    // Every table that a guess sees has `n % 2`.
    folder.write("g.game", "piles n\nmove require 0 < n != 1001; n -= 1");
    assert_eq!(
        folder.json(0, "guess g.game --max 300")["guesses"][0]["claim"],
        "g == n % 2"
    );
    assert_eq!(closed_form(&folder, "learn g.game"), Value::Null);
}

#[test]
fn states_that_keep_growing_are_reported() {
    let folder = Folder::new();
    folder.write("old.json", "kept");
    let line = format!(
        "learn {} --piles 3 --outcomes --memory 400MiB -o old.json",
        sample_game("nim-pass")
    );
    let output = folder.run(&format!("{line} --json"));
    assert!(
        output.status == 3 && output.memory < 400 << 20,
        "{}",
        output.memory
    );
    assert!(output.err.contains("no file is written") && folder.read("old.json") == "kept");

    let learning: Value = serde_json::from_str(&output.out).unwrap();
    assert_eq!(
        [&learning["status"], &learning["states"]],
        [&json!("unknown"), &Value::Null]
    );
    assert!(
        learning["reason"]
            .as_str()
            .unwrap()
            .contains("the states keep growing")
    );
    let states: Vec<u64> = serde_json::from_value(learning["growth"][0]["states"].clone()).unwrap();
    assert!(states.len() > 5 && states[3..].iter().tuple_windows().all(|(a, b)| a < b));

    let hurried = folder.expect(3, "learn maximum-nim --seconds 1");
    assert!(
        hurried.contains("--seconds") && hurried.contains("--outcomes"),
        "{hurried}"
    );
}

#[test]
fn a_numeration_can_be_chosen() {
    for name in ["base:3", "base:10", "fibonacci", "pell", "ostrowski:3"] {
        let line = format!("learn subtraction:1,2 --numeration {name}");
        assert_eq!(json(0, &line)["numeration"], name);
    }
    // Fibonacci numeration gets there first, with 554 states.
    assert_eq!(
        json(0, "learn nim --piles 2 --value 5")["numeration"],
        "base:2"
    );
    let folder = Folder::new();
    folder.write(
        "g.game",
        "piles n\nmove choose t in 1..min(n, 10); n -= t\nmove require n > 0; n //= 11",
    );
    assert_eq!(
        folder.json(0, "learn g.game --outcomes")["numeration"],
        "base:11"
    );
    let wrong = json(3, "learn laskers-nim --numeration pell");
    assert!(wrong["reason"].as_str().unwrap().contains("need base 2"));
}

#[test]
fn bad_input_is_named() {
    for (arguments, cause) in [
        ("nim", "say how many"),
        ("wythoff --piles 3", "has 2 piles"),
        ("kayles --piles 2", "one heap"),
        ("flip", "not played on piles"),
        ("wythoff --outcomes --value 1", "not both"),
        ("wythoff --numeration base:1", "not a numeration"),
        ("wythoff -o w.png", "names no format"),
        ("wythoff --emit w.smt2", "must end in .mona"),
        ("wythoff -o missing/w.json", "missing"),
    ] {
        refuses(&format!("learn {arguments}"), cause);
    }
    let folder = Folder::new();
    folder.write("cycle.game", "piles x, y\nmove require x != y; x, y = y, x");
    folder.refuses("learn cycle.game", "play need not end");
}

/// Reads Walnut's format without the library.
#[test]
fn walnut_gets_the_same_set() {
    let folder = Folder::new();
    folder.ok("learn wythoff --outcomes -o w.txt");
    let text = folder.read("w.txt");
    assert_eq!(text.lines().next(), Some("msd_fib msd_fib"));
    let (mut state, mut accepting, mut steps) = ("", Vec::new(), HashMap::new());
    for line in text.lines().skip(1) {
        match line.split_whitespace().collect_vec()[..] {
            [] => {}
            [own, output] => {
                state = own;
                accepting.extend((output == "1").then_some(own));
            }
            [x, y, "->", to] => drop(steps.insert((state, [x == "1", y == "1"]), to)),
            _ => panic!("{line}"),
        }
    }
    let accepts = |mut left: [u64; 2]| {
        let end = [34, 21, 13, 8, 5, 3, 2, 1]
            .into_iter()
            .try_fold("0", |state, weight| {
                let digits = left.map(|number| number >= weight);
                left = left.map(|number| number.checked_sub(weight).unwrap_or(number));
                steps.get(&(state, digits)).copied()
            });
        end.is_some_and(|end| accepting.contains(&end))
    };
    for row in folder
        .ok("table wythoff --max 54 --outcomes")
        .lines()
        .skip(1)
    {
        let (x, y, outcome) = row.split(',').collect_tuple().unwrap();
        assert_eq!(
            accepts([x, y].map(|pile| pile.parse().unwrap())),
            outcome == "P",
            "{row}"
        );
    }
}

#[test]
fn drawings_have_every_transition_and_keep_names_as_text() {
    let folder = Folder::new();
    folder.write("a<b>&\"c.game", ok("games wythoff"));
    folder.ok("learn a<b>&\"c.game --outcomes -o w.svg -o w.dot -o w.json");
    let stored: Value = serde_json::from_str(&folder.read("w.json")).unwrap();
    let (svg, dot) = (folder.read("w.svg"), folder.read("w.dot"));
    let transitions = stored["transitions"].as_array().unwrap();
    for transition in transitions {
        let digits = transition["digits"].as_array().unwrap().iter().join(" ");
        let (from, to) = (&transition["from"], &transition["to"]);
        assert!(dot.contains(&format!("  {from} -> {to} [label=\"{digits}\"];")));
    }
    assert_eq!(svg.matches("marker-end").count(), transitions.len() + 1);
    assert!(svg.contains("a&lt;b&gt;&amp;\"c.game") && dot.contains(r#"a<b>&amp;\"c.game"#));
}

#[test]
fn a_drawing_that_is_refused_does_not_lose_the_other_files() {
    let folder = Folder::new();
    folder.refuses("learn 0.07 -o a.svg -o a.json", "too large to draw");
    assert!(folder.path("a.json").exists() && !folder.path("a.svg").exists());
}
