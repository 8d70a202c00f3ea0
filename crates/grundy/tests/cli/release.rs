//! What release 1950a8c answered, which every later one must answer too.
//!
//! `samples/release-1950a8c/` was recorded from that release's program, and is never regenerated.
//! A later answer may have more keys and a file more columns.
//! Sentences, recorded as `…`, may change.

use std::collections::{BTreeMap, HashMap};
use std::fs;

use itertools::Itertools;
use serde_json::Value;

use crate::run::{Folder, ok, repository};

const ANY_SENTENCE: &str = "…";

fn recorded(name: &str) -> String {
    repository(&format!(
        "crates/grundy/tests/samples/release-1950a8c/{name}"
    ))
}

fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then
            .iter()
            .all(|(key, then)| now.get(key).is_some_and(|now| keeps(now, then))),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        (Value::String(_), Value::String(then)) if then == ANY_SENTENCE => true,
        _ => now == then,
    }
}

fn csv_rows(text: &str) -> Value {
    let rows =
        csv::Reader::from_reader(text.as_bytes()).into_deserialize::<HashMap<String, String>>();
    rows.map(|row| Value::from_iter(row.unwrap())).collect()
}

fn check_answer(folder: &Folder, then: &Value) {
    let line = then["line"].as_str().unwrap();
    let out = folder.expect(then["status"].as_i64().unwrap() as i32, line);
    if let Some(text) = then["text"].as_str() {
        assert_eq!(out, text, "{line}");
    }
    if then["json"].is_array() {
        let now: Value = out
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap())
            .collect();
        assert!(
            keeps(&now, &then["json"]),
            "{line}\nnow:  {now}\nthen: {}",
            then["json"]
        );
        for name in then["games"].as_array().into_iter().flatten() {
            let games = now[0]["games"].as_array().unwrap();
            assert!(
                games
                    .iter()
                    .any(|game| game["name"] == *name && game["rule"].is_string()),
                "{name}"
            );
        }
    }
    for (file, contents) in then["files"].as_object().into_iter().flatten() {
        let kept = match contents {
            Value::Null => folder
                .path(file)
                .metadata()
                .is_ok_and(|file| file.len() > 0),
            Value::String(csv) => keeps(&csv_rows(&folder.read(file)), &csv_rows(csv)),
            json => keeps(&serde_json::from_str(&folder.read(file)).unwrap(), json),
        };
        assert!(kept, "{line}: {file}");
    }
}

#[test]
fn every_command_keeps_its_status_keys_and_columns() {
    let answers = fs::read_to_string(recorded("answers.jsonl")).unwrap();
    let answers: Vec<Value> = answers
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(answers.len(), 95);
    for group in answers.chunk_by(|a, b| a["group"] == b["group"]) {
        let folder = Folder::new();
        for input in fs::read_dir(recorded("inputs"))
            .unwrap()
            .map(Result::unwrap)
        {
            folder.write(
                input.file_name().to_str().unwrap(),
                fs::read(input.path()).unwrap(),
            );
        }
        group
            .iter()
            .for_each(|answer| check_answer(&folder, answer));
    }
}

#[test]
fn every_command_keeps_its_flags() {
    let flags = fs::read_to_string(recorded("flags.json")).unwrap();
    let flags: BTreeMap<String, String> = serde_json::from_str(&flags).unwrap();
    assert_eq!(flags.len(), 15);
    for (command, flags) in flags {
        let help = ok(&format!("{command} --help"));
        let declarations = help
            .lines()
            .filter(|line| line.trim_start().starts_with('-'));
        let declared = declarations
            .flat_map(|line| line.trim_start().split([' ', ',']).take(3))
            .collect_vec();
        for flag in flags.split(' ') {
            assert!(declared.contains(&flag), "{command} {flag}");
        }
    }
}

#[test]
fn the_comparison_notices_a_change() {
    let then = serde_json::json!({"a": [1], "b": ANY_SENTENCE});
    assert!(keeps(
        &serde_json::json!({"a": [1], "b": "words", "c": 0}),
        &then
    ));
    for now in [
        r#"{"b": ""}"#,
        r#"{"a": [2], "b": ""}"#,
        r#"{"a": [1, 1], "b": ""}"#,
        r#"{"a": [1], "b": null}"#,
    ] {
        assert!(!keeps(&serde_json::from_str(now).unwrap(), &then), "{now}");
    }
}
