//! The language against Python's answers.

use grundy_lang::{Column, Formula, Value};

use crate::support::{CONTEXT, scope};

fn answer(text: &str) -> String {
    let columns = [Column::Ints(vec![3]), Column::Ints(vec![5])];
    match Formula::parse(text, &scope()).and_then(|formula| formula.on_row(&columns, 0, &CONTEXT)) {
        Ok(value) => value.to_string(),
        Err(error) => error.to_string(),
    }
}

/// Expressions, and the list of their values.
const ANSWERS: &[(&str, &str)] = &[
    ("-7 // 2, -7 % 2, 7 % -2, 7 // -2", "[-4, 1, -1, -4]"),
    (
        "-2 ** 2, 2 ** 3 ** 2, 0 ** 0, ~5, -5 >> 1",
        "[-4, 512, 1, -6, -3]",
    ),
    ("1 | 2 ^ 3 & 4 << 1 + 1, 6 == 3 ^ 5", "[3, True]"),
    (
        "1 < 2 < 2, 0 < 3 == 3, not 1 == 2, 0 or 7, 2 and 0",
        "[False, True, True, 7, 0]",
    ),
    ("1 if 0 else 2 if 1 else 1 // 0", "[2]"),
    (
        "p[-1], p[::-1], p[5:], 'abc'[1:], p == (3, 5), p.count(3)",
        "[5, [5, 3], [], \"bc\", True, 1]",
    ),
    (
        "3 in p, 4 not in {1, 2}, 10**15 in range(0, 10**18, 5), 5 in 1..5",
        "[True, True, True, True]",
    ),
    (
        "[x * y for x in p for y in range(x) if y > 2]",
        "[[15, 20]]",
    ),
    (
        "[y for y in (u + v for u in p for v in p)]",
        "[[6, 8, 8, 10]]",
    ),
    (
        "sum(x > 3 for x in p), any(1 // x for x in [1, 0]), max([], default=-1)",
        "[1, True, -1]",
    ),
    (
        "[a - c for a, c in combinations(range(9, 0, -4), 2)]",
        "[[4, 8, 4]]",
    ),
    (
        "mex(0, 1, 3), gcd(-12, 18), binomial(100, 50), xor(p)",
        "[2, 6, 100891344545564193334812497256, 6]",
    ),
    (
        "zeckendorf(0), zeckendorf(2), zeckendorf(100), len(zeckendorf(2**126 - 1 + 2**126)) > 0",
        "[[], [2], [3, 8, 89], True]",
    ),
    (
        "fib(0), fib(90), v2(48), popcount(255), bit(4, 2), isqrt(99)",
        "[0, 2880067194370816120, 4, 8, 1, 9]",
    ),
    (
        "{1, 2} | {2, 3}, set(p) & {5, 7}, {1, 2} - {2}, {1, 2} ^ {2, 3}, set()",
        "[{1, 2, 3}, {5}, {1}, {1, 3}, {}]",
    ),
    (
        "{1} < {1, 2}, {1, 2} <= {1, 2}, {1} >= {2}, {1} < {2}, {(True,)} == {(1,)}",
        "[True, True, False, False, True]",
    ),
    (
        "2 * [1], [1] * True, 2 * 'ab', -1 * p",
        "[[1, 1], [1], \"abab\", []]",
    ),
    (
        "sum(p, 1), sum((x for x in p), -8), sum([p, [0]], []), sum(1, 2)",
        "[9, 0, [3, 5, 0], 3]",
    ),
    (
        "enumerate(p, 1), zip(p, p, 'ab'), zip(p)",
        "[[[1, 3], [2, 5]], [[3, 3, \"a\"], [5, 5, \"b\"]], [[3], [5]]]",
    ),
    (
        "int('3'), int(' -12 '), int('101', 2), int(True)",
        "[3, -12, 5, 1]",
    ),
    (
        "floor_phi(102334155), floor_phi(-1), sorted([2, True, 0])",
        "[165580140, -2, [0, True, 2]]",
    ),
];

#[test]
fn expressions_mean_what_they_mean_in_python() {
    for (text, expected) in ANSWERS {
        assert_eq!(&answer(&format!("[{text}]")), expected, "{text}");
    }
}

#[test]
fn a_text_is_shown_in_quotes_with_escapes() {
    let text = Value::text("it's \"é\"\\\n\u{200b}");
    assert_eq!(text.to_string(), r#""it's \"é\"\\\n\u{200b}""#);
}

#[test]
fn faults_are_named_and_underlined() {
    let deep = format!("{}1{}", "(".repeat(5000), ")".repeat(5000));
    let long = "1 + ".repeat(5000) + "1";
    let cases = [
        ("b == alpah", "did you mean `alpha`?"),
        ("b == alpah", "     ^^^^^"),
        ("summ(p)", "did you mean `sum`?"),
        ("b = 1", "write `==`"),
        ("b / 2", "write `//`"),
        ("2b", "needs its `*`"),
        ("2 ** 127", "overflow"),
        ("1 << 200", "overflow"),
        ("b % 0", "division by zero"),
        ("b == 'P'", "cannot compare the number 5 with the text"),
        ("sum(range(10**12))", "the limit"),
        ("sorted(p, reverse=True)", "the only keyword is `default`"),
        ("int('3.5')", "int cannot read the text"),
        ("int(b, 2)", "takes a text"),
        ("{1} | [2]", "found the set"),
        ("subsets([[0] * 10**5] * 18) == []", "the limit"),
        ("(b", "the text ends here"),
        (&deep, "200 levels"),
        (&long, "200 levels"),
    ];
    for (text, expected) in cases {
        assert!(
            answer(text).contains(expected),
            "{text:.30}: {}",
            answer(text)
        );
    }
}
