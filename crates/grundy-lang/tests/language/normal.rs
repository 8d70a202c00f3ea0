//! Normal forms: spellings that must match, and matches that must be true.

use grundy_lang::syntax::{Builtin, Comparison, Kind};
use grundy_lang::{Column, Formula, Scope, Value};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use crate::support::{CONTEXT, filled, seeded, texts};

fn formula(text: &str) -> Formula {
    let mut scope = Scope::default();
    for (column, name) in ["p1", "p2", "g", "string", "outcome"].iter().enumerate() {
        scope.define(name, Kind::Column(column));
    }
    scope.define_list("p", &[0, 1]);
    scope.define_list("one_pile", &[0]);
    scope.define_test("lose", 2, Comparison::LessOrEqual, Value::Int(0));
    scope.define_test("win", 2, Comparison::Greater, Value::Int(0));
    scope.define_call("length", Builtin::Len, 3);
    Formula::parse(text, &scope).unwrap()
}

fn is_same_condition(text: &str, other: &str) -> bool {
    formula(text).implies(&formula(other)) && formula(other).implies(&formula(text))
}

/// Within a list, all of a value matters, and not only its truth.
fn is_same_value(text: &str, other: &str) -> bool {
    is_same_condition(&format!("[{text}]"), &format!("[{other}]"))
}

/// Asserts that `same` holds within each group, and never between two groups.
fn assert_groups(groups: &[&[&str]], same: fn(&str, &str) -> bool) {
    let numbered = groups.iter().enumerate();
    let all = numbered.flat_map(|(group, texts)| texts.iter().map(move |text| (group, text)));
    for ((group, text), (other_group, other)) in all.tuple_combinations() {
        let found = same(text, other);
        assert_eq!(found, group == other_group, "{text} and {other}");
    }
}

#[test]
fn spellings_of_a_value_are_the_same() {
    let groups: &[&[&str]] = &[
        &["length", "len(string)", "(length)"],
        &["sum(p)", "p1 + p2", "p2 + p1", "sum([p2, p1])"],
        &["sum(p) + g", "p2 + (g + p1)"],
        &["sum(one_pile)", "p1"],
        &["[x for x in p]", "(y for y in p)"],
        &["string + outcome"],
        &["outcome + string"],
        &["p1 and p2"],
        &["p2 and p1"],
        &["g"],
        &["g != 0"],
        &["True"],
        &["1"],
    ];
    assert_groups(groups, is_same_value);
}

#[test]
fn spellings_of_a_condition_are_the_same() {
    let groups: &[&[&str]] = &[
        &["g == 0", "0 == g", "not g", "not g != 0", "g == False"],
        &["lose", "g < 1", "1 > g", "not win", "win == False"],
        &["win", "g >= 1", "0 < g", "not lose", "(g > 0) == True"],
        &["g > -1", "g >= 0"],
        &["outcome == 'P'", "'P' == outcome", "not outcome != 'P'"],
        &["g != sum(p)", "p2 + p1 != g", "not g == sum(p)"],
        &["g < sum(p)", "sum(p) > g", "not g >= p1 + p2"],
        &["p1 and p2", "p2 and p1", "not (p1 == 0 or not p2)"],
        &["lose and p1 > 0", "(p1 >= 1) & lose", "lose and 0 < p1"],
        &["not {p1} < {p2}"],
        &["{p1} >= {p2}"],
    ];
    assert_groups(groups, is_same_condition);
}

#[test]
fn a_condition_implies_its_conjuncts() {
    let implies = |text: &str, other: &str| formula(text).implies(&formula(other));
    assert!(implies("lose", "lose"));
    assert!(implies("p1 > 0 and lose", "lose"));
    assert!(implies("p2 and (lose and p1 > 0)", "lose and p2"));
    assert!(implies("not (win or p1 == 0)", "lose"));
    assert!(implies("0 == g < p1", "not g"));
    assert!(!implies("lose or p1 > 0", "lose"));
    assert!(!implies("not (lose and p1 > 0)", "win"));
    assert!(!implies("lose", "lose and p1 > 0"));
}

const LEAVES: &[&str] = &[
    "p1", "p2", "g", "string", "outcome", "0", "1", "-1", "True", "False", "None", "lose", "[]",
    "{1}", "{2}",
];

/// Forms that differ only in the order of operands, or in how a comparison is turned.
const FORMS: &[&str] = &[
    "X",
    "not X",
    "not not X",
    "X == 0",
    "X != 0",
    "X == True",
    "X != False",
    "X + Y",
    "Y + X",
    "sum([X, Y])",
    "sum([X])",
    "X and Y",
    "Y and X",
    "X or Y",
    "Y or X",
    "not (X and Y)",
    "not X or not Y",
    "X & Y",
    "X | Y",
    "X * Y",
    "not X * Y",
    "X * Y == 0",
    "X < Y",
    "Y > X",
    "X <= Y",
    "not X >= Y",
    "not X > Y",
    "X == Y",
    "Y == X",
    "not X != Y",
    "X < 1",
    "X <= 0",
    "X >= 1",
    "X > 0",
    "0 == X < Y",
    "X in [Y]",
    "not X not in [Y]",
];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn formulas_with_equal_normal_forms_agree(
        x in texts(LEAVES, FORMS, 1),
        y in texts(LEAVES, FORMS, 1),
        numbers in prop::array::uniform3(-1..3i64),
    ) {
        let mut columns = numbers.map(|number| Column::Ints(vec![number])).to_vec();
        columns.push(Column::Values(vec![Value::text("+-")]));
        columns.push(Column::Outcomes(vec![numbers[2]]));
        let mut evaluated = Vec::new();
        for form in FORMS {
            let formula = formula(&filled(form, &x, &y));
            if let Ok(value) = formula.on_row(&columns, 0, &CONTEXT) {
                let listed = self::formula(&format!("[{}]", filled(form, &x, &y)));
                evaluated.push((formula, listed, value));
            }
        }
        for ((first, listed, value), (second, other_listed, other)) in
            iproduct!(&evaluated, &evaluated)
        {
            let pair = (first.text(), second.text());
            if value != other {
                prop_assert!(!listed.implies(other_listed), "{pair:?}");
            }
            if value.truth() && !other.truth() {
                prop_assert!(!first.implies(second), "{pair:?}");
            }
        }
    }
}
