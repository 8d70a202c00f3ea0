//! Mutated inputs for every parser: each must give an answer or an error, never a panic or a hang.
//!
//! Seeded and quick. `PROPTEST_CASES=100000` makes it a long run.

use std::cell::Cell;
use std::time::Duration;

use grundy_core::{Context, ErrorKind, Goal, Method, Result};
use grundy_enumerate::read::Reading;
use grundy_enumerate::write::{Export, ExportOptions};
use grundy_enumerate::{Rows, RuleFiles};
use grundy_games::catalogue::rule_text;
use grundy_games::{Bounds, Game};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "(", ")", "[", "]", "{", "}", ",", ";", ":", "\n", "\n  ", "\t", "\r", " ", "\"", "'", "#",
    "..", "-", "+", "*", "**", "//", "%", "<<", "=", "==", "0", "1", "2", "9", "1e18", "e", "−",
    "é", "\u{feff}", "p", "x", "y", "t", "n", "g", " if ", " for ", " in ", " not ", "choose ",
    "split ", "move ", "piles ", "state s", "unordered", "->", "len(p)", "max(p)", "range(",
    "subsets(", "sorted(", "misere:", ".", "None", "grundy",
];

/// One of `seeds`, with a few stretches replaced by pieces of the syntax.
fn mutated(seeds: Vec<&'static str>) -> impl Strategy<Value = String> {
    mutated_with(PIECES, seeds)
}

fn mutated_with(
    pieces: &'static [&'static str],
    seeds: Vec<&'static str>,
) -> impl Strategy<Value = String> {
    let edits = prop::collection::vec(
        (any::<Index>(), 0..4usize, select(pieces), any::<bool>()),
        1..4,
    );
    (select(seeds), edits).prop_map(|(seed, edits)| {
        let mut text: Vec<char> = seed
            .lines()
            .filter(|line| !line.starts_with("# "))
            .collect::<Vec<_>>()
            .join("\n")
            .chars()
            .collect();
        for (at, length, piece, inserts) in edits {
            let at = at.index(text.len() + 1);
            text.splice(
                at..text.len().min(at + length),
                piece.chars().filter(|_| inserts),
            );
        }
        text.into_iter().collect()
    })
}

fn context(method: Method) -> Context {
    let mut context = Context::default().with_threads(1).with_method(method);
    context.memory = 1 << 20;
    context.within(Duration::from_secs(2))
}

fn written(rows: &Rows) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Export::new(rows, &ExportOptions::default())?
        .write(&mut bytes, "memory")
        .map(|_| bytes)
}

fn table(game: &Game, method: Method) -> Result<Vec<u8>> {
    let numbers = |piles| Bounds {
        piles,
        max: Some(4),
        ..Bounds::default()
    };
    let rows = |space: Bounds| Rows::computed(game, &space, Goal::Values, &context(method));
    let strings = Bounds {
        length: Some((0, 4).into()),
        ..Bounds::default()
    };
    written(
        &rows(numbers(None))
            .or_else(|_| rows(numbers(Some(3))))
            .or_else(|_| rows(strings))?,
    )
}

fn config() -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(4000, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn rule_texts() -> Vec<&'static str> {
    let names = [
        "wythoff-pass",
        "moore",
        "yama",
        "euclid",
        "delete-nim",
        "greedy-nim",
        "matchnim",
        "welter",
        "laskers-nim",
        "flip-ring",
    ];
    names
        .map(|name| rule_text(name).unwrap().split("\nclaim").next().unwrap())
        .to_vec()
}

#[test]
fn rules_compile_to_what_they_mean() {
    let (tables, errors) = (Cell::new(0), Cell::new(0));
    let compare = |text: String| {
        let mut files = RuleFiles::default();
        files.insert("f.game", &text);
        let Ok(game) = Game::parse("f.game", &files, &context(Method::Auto)) else {
            return Ok(());
        };
        let [fast, plain] = [Method::Auto, Method::Plain]
            .map(|method| table(&game, method).map_err(|error| error.kind()));
        match plain {
            Ok(_) => tables.update(|count| count + 1),
            Err(ErrorKind::Input) => errors.update(|count| count + 1),
            // The plain solver has met a limit, so it says nothing.
            Err(_) => return Ok(()),
        }
        // Of a game with a fault and endless play, either may be met first.
        prop_assert!(
            fast == plain || (fast.is_err() && plain.is_err()),
            "fast {:?}, plain {:?}",
            fast.map(drop),
            plain.map(drop)
        );
        Ok(())
    };
    TestRunner::new(config())
        .run(&mutated(rule_texts()), compare)
        .unwrap();
    assert!(
        tables.get() > 100 && errors.get() > 20,
        "only {tables:?} tables and {errors:?} errors were compared"
    );
}

#[test]
fn a_value_that_is_never_used_must_still_be_defined() {
    let statements = [
        "a = 1 // (x - 2)",
        "a = [0, 1 // (x - 2)]",
        "require [v2(x - 2)]",
        "x -= [0, 1 % (x - 2)][0]",
        "choose a in zip([1], [1, 1 // (x - 2)])",
    ];
    for statement in statements {
        let mut files = RuleFiles::default();
        files.insert(
            "f.game",
            &format!("piles x\nmove require x > 0; {statement}; x -= 1"),
        );
        let game = Game::parse("f.game", &files, &context(Method::Auto)).unwrap();
        for method in [Method::Auto, Method::Plain] {
            assert!(
                table(&game, method)
                    .unwrap_err()
                    .to_string()
                    .contains("position (2)"),
                "{statement}"
            );
        }
    }
}

const CLAIMS: [&str; 3] = [
    "g == (p1 - 1 if 0 < p1 == p3 else sum(p))",
    "any(a ** 2 % 3 in {1, 2} for a, b in zip(p, p[::-1]) if b)",
    "G('0.07', p) < binomial(9, max(p, default=0))",
];
const NAMES: [&str; 7] = [
    "octal:4.07",
    "misere:hex:0.3F",
    "subtraction:1,3,4",
    "subtraction:k**2+1",
    "allbut:2,3",
    "flip:3",
    "moore:k=2",
];
const GRAPHS: [&str; 10] = [
    "IheA@GUAo",
    ":Fa@x^",
    "grid:3x4 marked (1,1)",
    "petersen:5,2",
    "edges:0-1,1-2,5",
    "a b\nb c\nc a\n",
    "[(0, 1), (1, 2)]",
    "..#/.../#..",
    "torus:..#/...",
    "queens:3",
];
#[rustfmt::skip]
const GRAPH_PIECES: &[&str] = &[
    "0", "1", "9", "1e18", "x", ":", ",", "-", "/", ".", "..", "#", "~", "?", "@", "(", ")", "[", " ", "\n",
    "é", " marked ", ">>graph6<<",
];
const LAYOUTS: [&str; 5] = ["columns", "sequence", "matrix", "antidiagonals", "triangle"];
const TABLES: [&str; 15] = [
    ",p1,p2,grundy\n0,0,1,1\n1,1,1,2\n",
    "#b\n1 1\n2 2\n3 0",
    "T\n\"string\";g\n[++];1\n-;0",
    "{\"n\":1,\"g\":2}\n",
    "0\n1\n",
    "sg = [0, 1,\n *2, ...]",
    "[[0 1 2]\n [1 2 0]]",
    "| n | g |\n|-|-|\n| 0 | 1 |\n",
    "x 0 1 2\ng 0 1 2\n",
    "g(0,1) = 1, g(1,1) = 2\n",
    "n=0, win: P\nn=1, win: N\n",
    "  0 1 2\n0 0 1 2\n1   2 0\n2     1\n",
    "x\\y,0,1\n0,0,1\n2,2,\n",
    "%S A000001 0,1,2,\n%O A000001 1,2\n",
    "   g\nn\n0  0\n1  1\n",
];

fn game(name: &str) -> Result<Game> {
    Game::parse(name, &RuleFiles::default(), &context(Method::Auto))
}

/// Whether the rows give a table that `is_whole`, or else an error that says something.
fn ends_well(rows: Result<Rows>, is_whole: fn(&[u8]) -> bool) -> bool {
    match rows.and_then(|rows| written(&rows)) {
        Ok(bytes) => is_whole(&bytes),
        Err(error) => !error.to_string().is_empty(),
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn claims(text in mutated(CLAIMS.to_vec())) {
        let space = Bounds { piles: Some(3), max: Some(2), ..Bounds::default() };
        let rows = Rows::computed(&game("matchnim")?, &space, Goal::Values, &context(Method::Auto));
        prop_assert!(ends_well(rows?.filtered(Some(&text)), |bytes| bytes.starts_with(b"p1,")));
    }

    #[test]
    fn names_read_back(name in mutated(NAMES.to_vec())) {
        if let Ok(first) = game(&name) {
            prop_assert_eq!(game(&first.to_string())?.to_string(), first.to_string());
            let _ = first.shape().parse(&name);
        }
    }

    #[test]
    fn graphs_read_back(text in mutated_with(GRAPH_PIECES, GRAPHS.to_vec())) {
        let game = game("node-kayles")?;
        if let Ok(first) = game.shape().parse(&text) {
            prop_assert_eq!(game.shape().parse(&first.to_string())?.to_string(), first.to_string());
        }
    }

    #[test]
    fn tables(text in mutated(TABLES.to_vec()), layout in prop::option::of(select(&LAYOUTS[..]))) {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, &text)?;
        let reading = Reading { layout: layout.map(|name| name.parse().unwrap()), ..Reading::default() };
        let rows = Rows::from_file(file.path(), &reading, &context(Method::Auto));
        prop_assert!(ends_well(rows, |bytes| bytes.ends_with(b"\n")));
    }
}
