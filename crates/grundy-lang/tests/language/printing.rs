//! The printer against the parser.

use grundy_lang::syntax::{Builtin, Comparison, Kind, Node, Operator, Style};
use grundy_lang::{Formula, Scope};
use proptest::prelude::*;

use crate::support::{seeded, texts};

fn tree(text: &str) -> Node {
    text.parse().unwrap()
}

#[test]
fn plain_texts_print_as_they_are() {
    let texts = [
        "g == (p1 + p2) % 3",
        "sum(p) - 1",
        "a - (b - c) - d",
        "a + 1 ^ b == c",
        "x if c else y if d else z",
        "(-a) ** -b ** c",
        "not (a or b) and (a < b) < c",
        "[a, b][n % 2] + p[::-1].count(~a)",
        "any(n == k for k, j in 1..n if j)",
        "max([x for x in p], default=0) in {1, 'a\"'}",
    ];
    for text in texts {
        assert_eq!(tree(text).to_string(), text);
    }
}

#[test]
fn readable_texts_print_as_they_are() {
    let texts = [
        "g == ((p1 + 1) ^ p2)",
        "-2*(n // 3) + n * 2 + isqrt(5*k**2)",
        "p == (1, 2) or n in [1, 2]",
    ];
    for text in texts {
        assert_eq!(tree(text).printed(Style::Readable).to_string(), text);
    }
}

#[test]
fn a_built_tree_is_the_tree_of_its_text() {
    let name = Node::name;
    let range = Node::inclusive_range(Node::integer(-1), name("n"));
    let square = Node::binary(Operator::Power, name("k"), Node::integer(2));
    let total = Node::call(Builtin::Sum, [Node::generator(square, "k", range)]);
    let test = Node::compare(Comparison::Less, total, name("n"));
    let condition = Node::and([Node::or([test]), !Node::boolean(false)]);
    let item = Node::index(Node::list([Node::text("P")]), Node::integer(0));
    let built = Node::conditional(condition, item, name("n"));
    let text = "[\"P\"][0] if sum(k ** 2 for k in -1..n) < n and not False else n";
    assert_eq!(built, tree(text));

    let mut scope = Scope::default();
    scope.define("n", Kind::Column(0));
    let formula = Formula::from_tree(&built, &scope).unwrap();
    assert_eq!(formula.text(), text);
    let columns = ["n".to_owned()];
    let bound = formula.node().printed(Style::Plain);
    assert_eq!(bound.with_names(&columns, &[]).to_string(), text);
}

const LEAVES: &[&str] = &["a", "p", "0", "1", "2", "True", "None", "'P'", "set()"];

const FORMS: &[&str] = &[
    "X + Y",
    "X - Y",
    "X * Y",
    "X // Y",
    "X % Y",
    "X ** Y",
    "X << Y",
    "X >> Y",
    "X & Y",
    "X | Y",
    "X ^ Y",
    "-X",
    "+X",
    "~X",
    "X..Y",
    "X < Y <= a",
    "X == Y",
    "X is not Y",
    "X in Y",
    "X not in Y",
    "X and Y",
    "X or Y",
    "not X",
    "X if Y else a",
    "a if X else Y",
    "X,",
    "X, Y",
    "{X, Y}",
    "X[Y]",
    "X[Y:]",
    "a[:X:Y]",
    "X.count(Y)",
    "min(X, Y)",
    "max(X, default=Y)",
    "int(X, Y)",
    "set(X)",
    "tuple(X)",
    "range(X, Y)",
    "X for k in Y",
    "a for i, j in X if Y for k in p",
];

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_printed_tree_parses_back(text in texts(LEAVES, FORMS, 4)) {
        let original = tree(&text);
        for style in [Style::Plain, Style::Readable] {
            let printed = original.printed(style).to_string();
            prop_assert_eq!(&tree(&printed), &original, "{}", printed);
        }
    }

    #[test]
    fn no_parentheses_can_be_left_out(text in texts(LEAVES, FORMS, 3)) {
        let original = tree(&text);
        let printed = original.to_string();
        let mut unclosed = Vec::new();
        for (place, symbol) in printed.char_indices() {
            if symbol == '(' {
                unclosed.push(place);
            } else if symbol == ')' {
                let mut shorter = printed.clone();
                shorter.remove(place);
                shorter.remove(unclosed.pop().unwrap());
                prop_assert!(shorter.parse().ok() != Some(original.clone()), "{printed}");
            }
        }
    }
}
