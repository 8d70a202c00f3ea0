//! Compiled rules against the interpreter, which defines them.

use std::collections::BTreeSet;

use grundy_core::Result;
use grundy_lang::rules::{Coverage, Program, RuleFile, Walker};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use crate::support::{CONTEXT, Case, check, filled, texts};

/// The options of a position, each with the cells of all its parts.
type Options = BTreeSet<Vec<u64>>;

fn parse(text: &str) -> RuleFile {
    RuleFile::parse(text, "test.game", &[], &CONTEXT).unwrap()
}

fn interpreted(rules: &RuleFile, position: &[u64]) -> Result<Options> {
    let mut options = Options::new();
    rules.for_each_move(position, &CONTEXT, &mut |parts, _| {
        options.insert(parts.concat());
        Ok(())
    })?;
    Ok(options)
}

/// None if the compiled moves leave this position to the interpreter.
fn compiled(program: &Program, position: &[u64]) -> Option<Options> {
    let position = position.iter().map(|&cell| cell as i64).collect_vec();
    let mut options = Options::new();
    let coverage = Walker::default().options(program, &position, &CONTEXT, &mut |cells| {
        options.insert(cells.iter().map(|&cell| cell as u64).collect());
        Some(())
    });
    (coverage.unwrap() == Coverage::Whole).then_some(options)
}

const LEAVES: &[&str] = &["x", "y", "t", "0", "1", "2"];

const FORMS: &[&str] = &[
    "X + Y",
    "X - Y",
    "X * Y",
    "X // Y",
    "X % 2",
    "X ^ Y",
    "min(X, Y)",
    "X < Y",
    "X and Y",
    "X if Y else 1",
    "[X, Y][0]",
    "len({X, Y, x})",
    "sum(z > X for z in p)",
];

const STATEMENTS: &[&str] = &[
    "choose t in 1..X",
    "choose t in X..Y if t != 1",
    "choose t in [X, Y]",
    "choose x in range(X)",
    "choose i in range(2); choose p[i] in range(p[i])",
    "choose u in 0..X; y += u",
    "choose t in range(X, Y, 2)",
    "choose t in range(X, 0, -2)",
    "choose t in range(5, X, Y)",
    "choose t in reversed(range(X))",
    "choose t in divisors(X)",
    "choose t in [z * X for z in 0..Y if z != 1]",
    "choose x, t in ((a, b) for a in range(X) for b in [a, Y])",
    "x *= X",
    "y //= X",
    "x %= X",
    "require X",
    "require 0",
    "t = X",
    "x -= X",
    "y = X",
    "x, y = X, Y",
    "p = sorted([X, Y])",
    "for i in range(2): p[i] += X",
    "for i in range(2): choose p[i] in 0..X",
];

const ENDINGS: &[&str] = &[
    "",
    "",
    "",
    "split (x, 0), (t, y)",
    "split {1, 2}",
    "split",
    "split [], [(z, t) for z in p]",
];

fn rule_file() -> impl Strategy<Value = String> {
    let operand = || texts(LEAVES, FORMS, 2);
    let statement = (prop::sample::select(STATEMENTS), operand(), operand())
        .prop_map(|(form, x, y)| filled(form, &x, &y));
    let statements = prop::collection::vec(statement, 1..4);
    let domain =
        prop::sample::select(["", "", "", "domain x >= y", "domain 2 // (2 - x)"].as_slice());
    (domain, statements, prop::sample::select(ENDINGS)).prop_map(|(domain, statements, ending)| {
        let statements = statements.join("; ");
        format!("piles x, y\n{domain}\nmove t = 1; {statements}; {ending}")
    })
}

#[test]
fn compiled_moves_equal_the_interpreted_ones() {
    check(3000, 700, rule_file(), |text| {
        let rules = parse(&text);
        let Ok(program) = rules.compile(2, &CONTEXT) else {
            return Ok(Case::Skipped);
        };
        let mut case = Case::Skipped;
        for (x, y) in iproduct!(0..3, 0..3) {
            let is_position = program.admits(&[x as i64, y as i64]);
            prop_assert_eq!(is_position, rules.admit(&[x, y], &CONTEXT).is_ok());
            let Some(options) = compiled(&program, &[x, y]).filter(|_| is_position) else {
                continue;
            };
            prop_assert_eq!(&options, &interpreted(&rules, &[x, y])?);
            if !options.is_empty() {
                case = Case::Compared;
            }
        }
        Ok(case)
    });
}

#[test]
fn a_step_that_leads_to_no_move_can_still_fail() {
    for statements in ["require x // y; require 0", "t = x // y; choose u in []"] {
        let rules = parse(&format!("piles x, y\nmove {statements}"));
        let program = rules.compile(2, &CONTEXT).unwrap();
        assert!(interpreted(&rules, &[1, 0]).is_err(), "{statements}");
        assert_eq!(compiled(&program, &[1, 0]), None, "{statements}");
        assert_eq!(compiled(&program, &[1, 1]), Some(Options::new()));
    }
}

#[test]
fn a_rejected_choice_adds_no_template_beside_those_of_the_moves() {
    let rules = parse("piles x, y\nmove require x // y; choose t in 0..9 if t == 5; x = t");
    assert_eq!(rules.compile(2, &CONTEXT).unwrap().templates.len(), 1);
}

#[test]
fn a_set_is_not_a_position() {
    let rules = parse("piles x, y\nmove split {1, 2}");
    assert!(interpreted(&rules, &[3, 3]).is_err());
    assert!(rules.compile(2, &CONTEXT).is_err());
}

#[test]
fn a_symmetry_is_proved_only_if_the_moves_have_it() {
    let is_proved = |moves: &str| {
        let rules = parse(&format!("piles x, y unordered\n{moves}"));
        let program = rules.compile(2, &CONTEXT).unwrap();
        assert!(compiled(&program, &[2, 3]).is_some());
        program.proved_symmetry.is_some()
    };
    assert!(is_proved("move choose x in range(x); choose y in range(y)"));
    assert!(is_proved("move choose t in 1..min(x, y); x -= t; y -= t"));
    assert!(!is_proved("move choose t in 1..x; x -= t"));
    assert!(!is_proved("move require x > y; x, y = 0, 0"));
    // These two loops have one range, and are still two variables.
    let two_loops = "choose s in 0..min(x, y); choose t in 0..min(x, y)";
    assert!(!is_proved(&format!(
        "move {two_loops}; x += s * s; y += s * t"
    )));
}

/// If the form of a loop quoted the loops that its range uses, it would double with each one.
#[test]
fn a_symmetry_is_proved_through_a_long_chain_of_loops() {
    let chain = "choose t in t..t; ".repeat(50);
    let rules = parse(&format!(
        "piles x, y unordered\nmove choose t in 1..min(x, y); {chain} x -= t; y -= t"
    ));
    let program = rules.compile(2, &CONTEXT).unwrap();
    assert!(program.proved_symmetry.is_some());
}

#[test]
fn a_move_is_described_by_its_changes_and_choices() {
    let cases = [
        ("choose t in 1..1; x-=t # take", "x -= t with t = 1"),
        ("choose x in range(1) if y", "x = 0"),
        ("moved = 1; x, y = y, moved", "moved = 1; x, y = y, moved"),
        ("required = (1 +\n  0); x = 0", "required = 1 + 0; x = 0"),
        ("for i in [0]: p[i] = 0", "for i in [0]: p[i] = 0"),
        ("split (x, 0), (0, y)", "split (x, 0), (0, y)"),
    ];
    for (statements, expected) in cases {
        let rules = parse(&format!("piles x, y\nmove {statements}"));
        let mut descriptions = Vec::new();
        let visited = rules.for_each_move(&[1, 2], &CONTEXT, &mut |_, describe| {
            descriptions.push(describe());
            Ok(())
        });
        visited.unwrap();
        assert_eq!(descriptions, [expected]);
    }
}
