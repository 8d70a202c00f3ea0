//! The values of `data/published/`.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::run::{Folder, json, ok, repository};

pub fn rows(file: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(repository(&format!("data/published/{file}")))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

fn number(row: &HashMap<String, String>, key: &str) -> u64 {
    row[key].parse().unwrap()
}

#[test]
fn octal_periods_are_proved() {
    let within_reach = rows("octal-periods.csv")
        .into_iter()
        .filter(|row| number(row, "preperiod") + number(row, "period") < 500_000)
        .collect_vec();
    assert_eq!(within_reach.len(), 94);
    for row in within_reach {
        let found = json(0, &format!("period {}", row["game"]));
        let preperiod = found["preperiod"].as_u64().unwrap();
        assert_eq!(
            (preperiod, &found["period"]),
            (number(&row, "preperiod"), &json!(number(&row, "period"))),
            "{}",
            row["game"]
        );
    }
}

#[test]
fn other_periods_are_proved() {
    for row in rows("other-periods.csv") {
        let flag = if row["sequence"] == "outcomes" {
            "--outcomes"
        } else {
            ""
        };
        let found: Value = serde_json::from_str(
            &Folder::new()
                .run(&format!("period {} {flag} --json", row["game"]))
                .out,
        )
        .unwrap();
        let keys = ["preperiod", "period", "saltus"];
        assert_eq!(
            json!(keys.map(|key| &found[key])),
            json!(keys.map(|key| number(&row, key))),
            "{}",
            row["game"]
        );
        assert_eq!(found["status"], "proved", "{}", row["game"]);
    }
}

/// The game of a row of `sequences.csv` that is about one heap.
pub fn game_of(what: &str) -> Option<String> {
    let sets = [
        ("square", "squares"),
        ("factorial", "factorials"),
        ("prime", "primes"),
        ("triangular", "triangular"),
    ];
    let named = [
        ("Grundy's game", "grundys-game"),
        ("all-but", "allbut:2,3,7"),
        ("0.3F", "hex:0.3F"),
        ("(Nim)", "nim --piles 1"),
    ];
    let set = sets
        .iter()
        .find(|(word, _)| what.contains(word))
        .map(|(_, set)| format!("subtraction:{set}"));
    let code = what
        .split([' ', ':'])
        .find(|word| word.starts_with("0."))
        .map(str::to_owned);
    set.or(named
        .iter()
        .find(|(word, _)| what.contains(word))
        .map(|(_, game)| (*game).to_owned()))
        .or(code)
}

pub fn terms(row: &HashMap<String, String>) -> Vec<usize> {
    row["terms"]
        .split(' ')
        .map(|term| term.parse().unwrap())
        .collect()
}

pub fn values(arguments: &str) -> Vec<usize> {
    ok(&format!("table {arguments} --select g"))
        .lines()
        .skip(1)
        .map(|value| value.parse().unwrap())
        .collect()
}

#[test]
fn sequences_of_one_heap() {
    let mut tested = 0;
    for row in rows("sequences.csv")
        .iter()
        .filter(|row| !row["what"].contains("MISERE"))
    {
        let Some(game) = game_of(&row["what"]) else {
            continue;
        };
        let (terms, first) = (terms(row), number(row, "first_index") as usize);
        let values = values(&format!(
            "{game} --max {}",
            terms[terms.len() - 1].max(terms.len() + first)
        ));
        let ours = match row["what"].rsplit(": ").next().unwrap() {
            "G(n)" => values[first..].to_vec(),
            "heaps with G=0" => values.iter().positions(|&value| value == 0).collect(),
            "heaps with G>0" => values.iter().positions(|&value| value > 0).collect(),
            "first heap with G=n" => (0..)
                .map_while(|wanted| values.iter().position(|&value| value == wanted))
                .collect(),
            other => panic!("{other}"),
        };
        assert_eq!(ours[..terms.len()], terms, "{}", row["what"]);
        tested += 1;
    }
    assert_eq!(tested, 32);
}
