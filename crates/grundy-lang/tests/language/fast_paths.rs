//! Whole columns and unrolled terms against the evaluation of one row, which defines them.

use grundy_core::Result;
use grundy_core::pace::{Pace, Trend};
use grundy_lang::{Alphabet, Column, Formula, Value};
use proptest::prelude::*;

use crate::forms::{COLUMNWISE, FALLIBLE, HARD, LARGE_LEAVES, LISTS, SCALAR, SMALL_LEAVES};
use crate::support::{CONTEXT, Case, check, compound_texts, scope};

/// The cases of each property. They take a fraction of a second.
const CASES: u32 = 5000;

fn any_expression() -> impl Strategy<Value = String> {
    let leaves = [SMALL_LEAVES, LARGE_LEAVES].concat();
    compound_texts(&leaves, &[SCALAR, FALLIBLE, LISTS, HARD].concat(), 4)
}

fn row() -> impl Strategy<Value = [i64; 2]> {
    prop::array::uniform2(-4..9i64)
}

/// Two columns of two rows. With more rows, most blocks would have one that fails.
fn block() -> impl Strategy<Value = [Column; 2]> {
    prop::array::uniform2(prop::collection::vec(-4..9i64, 2).prop_map(Column::Ints))
}

fn parse(text: &str) -> Formula {
    Formula::parse(text, &scope()).unwrap()
}

fn evaluate(formula: &Formula, row: [i64; 2]) -> Result<Value> {
    let columns = row.map(|cell| Column::Ints(vec![cell]));
    formula.on_row(&columns, 0, &CONTEXT)
}

fn on_block(formula: &Formula, columns: &[Column]) -> Option<Column> {
    let rows = columns[0].len();
    let mut pace = Pace::new(&CONTEXT, &"a block", rows as u64, Trend::Steady);
    formula.on_block(columns, rows, &mut pace).ok()
}

/// The cells of a column, whatever form it keeps them in.
fn cells(column: Column) -> Vec<Value> {
    (0..column.len()).map(|row| column.get(row)).collect()
}

/// Asserts that a block has the values of its rows. It counts if it was taken as whole columns.
fn compare_block(text: &str, columns: &[Column]) -> std::result::Result<Case, TestCaseError> {
    let formula = parse(text);
    let on_row = |row| formula.on_row(columns, row, &CONTEXT).ok();
    let by_row: Option<Vec<Value>> = (0..columns[0].len()).map(on_row).collect();
    prop_assert_eq!(on_block(&formula, columns).map(cells), by_row);
    // Only the fast path makes a compact column of truths.
    match on_block(&parse(&format!("not ({text})")), columns) {
        Some(Column::Bools(_)) => Ok(Case::Compared),
        _ => Ok(Case::Skipped),
    }
}

/// Most of these are declined, which must be just as harmless.
#[test]
fn a_block_equals_its_rows() {
    let cases = (any_expression(), block());
    check(CASES, CASES / 50, cases, |(text, columns)| {
        compare_block(&text, &columns)
    });
}

#[test]
fn whole_columns_equal_their_rows() {
    let leaves = [SMALL_LEAVES, LARGE_LEAVES].concat();
    let forms = [SCALAR, FALLIBLE, COLUMNWISE].concat();
    let cases = (compound_texts(&leaves, &forms, 3), block());
    check(CASES, CASES / 3, cases, |(text, columns)| {
        compare_block(&text, &columns)
    });
}

#[test]
fn a_block_of_outcomes_and_strings_equals_its_rows() {
    let strings = Column::Strings {
        alphabet: Alphabet::new("+-"),
        length: 3,
        codes: vec![0, 5, 7],
    };
    let columns = [Column::Outcomes(vec![0, 1, 2]), strings];
    for text in ["alpha == 'P'", "alpha == 'N'", "len(b)"] {
        assert!(compare_block(text, &columns).unwrap() == Case::Compared);
    }
}

/// A term may give up, as it does past 64 bits. But it is never wrong.
#[test]
fn a_term_that_answers_equals_its_expression() {
    let cases = (any_expression(), row());
    check(CASES, CASES / 3, cases, |(text, row)| {
        let formula = parse(&text);
        let Ok(term) = formula.unroll(2, &CONTEXT) else {
            return Ok(Case::Skipped);
        };
        let Some(by_term) = term.value(&row) else {
            return Ok(Case::Skipped);
        };
        match evaluate(&formula, row) {
            Ok(value) => prop_assert_eq!(value.number(), Some(by_term.into())),
            // A proof is about the integers, so an unused product may pass 128 bits.
            Err(error) => {
                let overflows = error.to_string().starts_with("overflow");
                prop_assert!(overflows && text.contains(" * "), "{error}");
            }
        }
        // A term with no variable was computed by the evaluator's own functions.
        Ok(if term.uses(0) {
            Case::Compared
        } else {
            Case::Skipped
        })
    });
}

#[test]
fn a_term_without_lists_fails_just_where_its_expression_does() {
    let expression = compound_texts(SMALL_LEAVES, &[SCALAR, FALLIBLE].concat(), 3);
    check(CASES, CASES * 3 / 4, (expression, row()), |(text, row)| {
        let formula = parse(&text);
        // A constant part that fails, such as `1 // 0`, stops the unrolling.
        let Ok(term) = formula.unroll(2, &CONTEXT) else {
            return Ok(Case::Skipped);
        };
        let by_row = evaluate(&formula, row)
            .ok()
            .and_then(|value| value.number());
        prop_assert_eq!(term.value(&row).map(i128::from), by_row);
        Ok(Case::Compared)
    });
}

#[test]
fn an_expression_that_cannot_fail_unrolls_to_its_value() {
    let expression = compound_texts(SMALL_LEAVES, &[SCALAR, LISTS].concat(), 2);
    check(CASES, CASES, (expression, row()), |(text, row)| {
        let formula = parse(&text);
        let by_term = formula.unroll(2, &CONTEXT)?.value(&row);
        prop_assert_eq!(by_term.map(i128::from), evaluate(&formula, row)?.number());
        Ok(Case::Compared)
    });
}

/// Random cells seldom make a part fail, so here one leaf always does.
#[test]
fn a_term_fails_if_its_expression_does() {
    let leaves = ["(1 // alpha)", "b", "0", "1"];
    let expression = compound_texts(&leaves, &[SCALAR, LISTS].concat(), 2);
    check(CASES, CASES / 3, (expression, -1..3i64), |(text, b)| {
        let formula = parse(&text);
        if evaluate(&formula, [0, b]).is_ok() {
            return Ok(Case::Skipped);
        }
        prop_assert_eq!(formula.unroll(2, &CONTEXT)?.value(&[0, b]), None);
        Ok(Case::Compared)
    });
}

#[test]
fn a_term_fails_on_a_part_that_it_does_not_use() {
    let texts = [
        "1 // alpha in ''",
        "[].count(1 // alpha)",
        "sum(x for i, x in enumerate(p, 1 // alpha))",
        "sum(x for x in p if 1 // alpha if 0)",
        "sum(x for x in p if 1 // alpha for y in [])",
    ];
    for text in texts {
        let formula = parse(text);
        let term = formula.unroll(2, &CONTEXT).unwrap();
        assert!(evaluate(&formula, [0, 1]).is_err(), "{text}");
        assert_eq!(term.value(&[0, 1]), None, "{text}");
        assert!(term.value(&[1, 1]).is_some(), "{text}");
    }
}
