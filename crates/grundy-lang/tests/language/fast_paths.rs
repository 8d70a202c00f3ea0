//! Whole columns and unrolled terms against the evaluation of one row, which defines them.

use grundy_core::Result;
use grundy_core::pace::{Pace, Trend};
use grundy_lang::{Column, Formula, Value};
use proptest::prelude::*;

use crate::support::{CONTEXT, scope, seeded, texts};

const SMALL_LEAVES: &[&str] = &["alpha", "b", "0", "1", "-3", "True"];
const LARGE_LEAVES: &[&str] = &["63", "4611686018427387904"];

/// Forms that make no list, and do not fail on small numbers.
const SCALAR: &[&str] = &[
    "X + Y",
    "X - Y",
    "X * Y",
    "X & Y",
    "X | Y",
    "X ^ Y",
    "X < Y <= b",
    "X > Y",
    "X >= Y",
    "X == Y",
    "X != Y",
    "X and Y",
    "X or Y",
    "not X",
    "X if Y else b",
    "min(X, Y)",
    "xor(X, Y)",
    "prod(X, Y)",
    "gcd(X, Y)",
    "abs(X)",
];

/// Forms that fail on some small numbers.
const FALLIBLE: &[&str] = &[
    "X // Y",
    "X % Y",
    "X >> Y",
    "v2(X)",
    "bit(X, Y)",
    "isqrt(X)",
];

/// Forms that make a list, and do not fail on small numbers. Many never use `X`.
const LISTS: &[&str] = &[
    "max([X, Y])",
    "sum(x * X for x in p)",
    "any(x > X for x in p)",
    "all([X, Y])",
    "all(x > X for x in p if Y)",
    "len([X, Y])",
    "len(x for x in p if X)",
    "[X, Y][1]",
    "X in []",
    "X in ''",
    "X in [Y, b]",
    "X not in 0..2",
    "not [X]",
    "p == (X, Y)",
    "p != (X, Y)",
    "[X, 1] == [Y]",
    "[].count(X)",
    "(p + [Y]).count(X)",
    "sorted([X, Y])[0]",
    "sum(p, X)",
    "sum(i * x for i, x in enumerate(p, X))",
    "sum(x for i, x in enumerate(p, X))",
    "sum(x * y - z for x, y, z in zip(p, [X, Y], p[::-1]))",
    "sum(sum(x - y for y in [X, b]) * x for x in p)",
    "sum(Y for x in p if X for y in range(1))",
    "sum(Y for x in p if X for y in [])",
    "prod(x for x in p if X if 0)",
    "sum(x - y for x, y in combinations([X, Y, b], 2))",
    "max(sum(part) for part in subsets([X, Y]))",
];

/// Forms on which a term may give up, though the expression has a value.
const HARD: &[&str] = &[
    "X ** Y",
    "X << Y",
    "len(X // x for x in p)",
    "[4, 5, 6][X]",
    "mex(X, Y)",
];

fn any_expression() -> impl Strategy<Value = String> {
    let leaves = [SMALL_LEAVES, LARGE_LEAVES].concat();
    texts(&leaves, &[SCALAR, FALLIBLE, LISTS, HARD].concat(), 4)
}

fn row() -> impl Strategy<Value = [i64; 2]> {
    prop::array::uniform2(-4..9i64)
}

fn parse(text: &str) -> Formula {
    Formula::parse(text, &scope()).unwrap()
}

fn evaluate(formula: &Formula, row: [i64; 2]) -> Result<Value> {
    let columns = row.map(|cell| Column::Ints(vec![cell]));
    formula.on_row(&columns, 0, &CONTEXT)
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_block_equals_its_rows(text in any_expression(), rows in [row(), row()]) {
        let formula = parse(&text);
        let by_row: Result<Vec<_>> = rows.iter().map(|&row| evaluate(&formula, row)).collect();
        let columns = [0, 1].map(|column| Column::Ints(rows.map(|row| row[column]).to_vec()));
        let mut pace = Pace::new(&CONTEXT, &"two rows", 2, Trend::Steady);
        let block = formula.on_block(&columns, 2, &mut pace);
        let by_block = block.map(|column| vec![column.get(0), column.get(1)]);
        prop_assert_eq!(by_block.ok(), by_row.ok());
    }

    /// A term may give up, as it does past 64 bits. But it is never wrong.
    #[test]
    fn a_term_that_answers_equals_its_expression(text in any_expression(), row in row()) {
        let formula = parse(&text);
        let term = formula.unroll(2, &CONTEXT).ok();
        if let Some(by_term) = term.and_then(|term| term.value(&row)) {
            match evaluate(&formula, row) {
                Ok(value) => prop_assert_eq!(value.number(), Some(by_term.into())),
                // A proof is about the integers, so an unused product may pass 128 bits.
                Err(error) => {
                    let overflows = error.to_string().starts_with("overflow");
                    prop_assert!(overflows && text.contains(" * "), "{error}");
                }
            }
        }
    }

    #[test]
    fn a_term_without_lists_fails_just_where_its_expression_does(
        text in texts(SMALL_LEAVES, &[SCALAR, FALLIBLE].concat(), 3),
        row in row(),
    ) {
        let formula = parse(&text);
        // A constant part that fails, such as `1 // 0`, stops the unrolling.
        if let Ok(term) = formula.unroll(2, &CONTEXT) {
            let by_row = evaluate(&formula, row).ok().and_then(|value| value.number());
            prop_assert_eq!(term.value(&row).map(i128::from), by_row);
        }
    }

    #[test]
    fn an_expression_that_cannot_fail_unrolls_to_its_value(
        text in texts(SMALL_LEAVES, &[SCALAR, LISTS].concat(), 2),
        row in row(),
    ) {
        let formula = parse(&text);
        let by_term = formula.unroll(2, &CONTEXT).unwrap().value(&row);
        prop_assert_eq!(by_term.map(i128::from), evaluate(&formula, row).unwrap().number());
    }

    /// Random cells seldom make a part fail, so here one always does.
    #[test]
    fn a_term_fails_if_its_expression_does(
        text in texts(&["(1 // alpha)", "b", "0", "1"], &[SCALAR, LISTS].concat(), 2),
        b in -1..3i64,
    ) {
        let formula = parse(&text);
        if evaluate(&formula, [0, b]).is_err() {
            prop_assert_eq!(formula.unroll(2, &CONTEXT).unwrap().value(&[0, b]), None);
        }
    }
}
