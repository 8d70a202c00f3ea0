//! The words that people head their columns with.

use grundy_core::Outcome;
use itertools::Itertools;

use crate::schema::{GAME, GRUNDY, HEAP, OUTCOME, POSITION, STRING};

/// Each standard name, and the others that mean it.
const SYNONYMS: &[(&str, &[&str])] = &[
    (
        GRUNDY,
        &[
            "g",
            "g_n",
            "a_n",
            "sg",
            "value",
            "values",
            "nimber",
            "nim_value",
            "grundy_value",
            "grundy_number",
        ],
    ),
    (HEAP, &["heap", "heap_size"]),
    (OUTCOME, &["outcomes"]),
    (STRING, &["strings"]),
];

/// A header of these words and of [`VALUE_NOUNS`] alone names the Grundy value.
const VALUE_WORDS: &str = "sprague grundy sg g 𝒢 nim nimber nimbers mex value values val";
const VALUE_NOUNS: &str = "number numbers num function sequence of the";
/// With arguments, as in `f(n)` and `dp[i]`, so do these.
const FUNCTIONS: &str = "a f t dp memo";

/// The letters and words that name a pile, alone or with a number or a letter after them.
const PILE_LETTERS: &str = "x y z w a b c d h i j k m n";
const PILE_WORDS: &str = "pile piles heap heaps stack size stones tokens coins counters chips \
                          matches sticks pins beans row col column position pos state";
const PILE_NOUNS: &str = "number num count of first second third left right";

/// The names of a column that is true where the player to move wins, and where that player loses.
const WINS: &str = "win wins winning is_win is_winning can_win canwin first_wins first_player_wins \
                    n_position is_n_position";
const LOSES: &str = "lose loses losing loss is_losing is_lose p_position is_p_position is_p cold";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// A header as a name that a formula can use.
pub(super) fn identifier(header: &str) -> String {
    let words = header.split(|symbol: char| !symbol.is_alphanumeric());
    words.filter(|word| !word.is_empty()).join("_")
}

/// `-g` and `g + 1` are not `g`.
fn is_formula(header: &str) -> bool {
    header.starts_with(['(', '-', '~'])
        || header.contains(['+', '*', '/', '%', '^', '<', '>', '=', '&', '|'])
        || header.contains(" - ")
}

/// The standard name for a header, if it has one.
pub(super) fn standard_name(header: &str) -> Option<String> {
    let header = header.trim();
    if is_formula(header) {
        return None;
    }
    let name = identifier(header).to_lowercase();
    // `p[1]` and `p-1` are not `p1`.
    if let Some(number) = pile_number(&name).filter(|_| !header.contains(['[', '-'])) {
        return Some(format!("p{number}"));
    }
    let means_it = |(standard, others): &&(&str, &[&str])| {
        *standard == name || others.contains(&name.as_str())
    };
    SYNONYMS
        .iter()
        .find(means_it)
        .map(|(standard, _)| (*standard).to_owned())
}

/// The number in `p2` or `pile_2`.
fn pile_number(name: &str) -> Option<u32> {
    let rest = name
        .strip_prefix("pile")
        .or_else(|| name.strip_prefix('p'))?;
    rest.trim_start_matches('_').parse().ok()
}

/// Whether a header is some way to say "Grundy value", such as `SG value`, `g(x, y)` or `sg[x]`.
pub(super) fn is_value_name(header: &str) -> bool {
    let header = header.trim().to_lowercase();
    let (name, arguments) = header.split_at(header.find(['(', '[']).unwrap_or(header.len()));
    // `g(2n)` and `G("nim", p)` are other values.
    let mut variables = arguments.split(['(', ')', '[', ']', ',', ' ']);
    let is_variable = |word: &str| {
        let letters = word.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        word.is_empty() || !letters.is_empty() && letters.chars().all(char::is_alphabetic)
    };
    if is_formula(&header) || !variables.all(is_variable) {
        return false;
    }
    let name = identifier(name);
    let words = || name.split('_').filter(|word| !is_among(VALUE_NOUNS, word));
    let is_function = !arguments.is_empty() && is_among(FUNCTIONS, &name);
    is_function || words().next().is_some() && words().all(|word| is_among(VALUE_WORDS, word))
}

/// Whether a header is a usual name for the size of a pile, such as `x`, `h2` or `Pile size (n)`.
pub(crate) fn is_pile_name(header: &str) -> bool {
    let name = identifier(header).to_lowercase();
    let name = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit() || symbol == '_');
    let is_known = |word: &str| {
        let lists = [PILE_WORDS, PILE_NOUNS, PILE_LETTERS];
        lists.iter().any(|words| is_among(words, word))
    };
    let is_described =
        name.split('_').all(is_known) && name.split('_').any(|word| is_among(PILE_WORDS, word));
    !is_formula(header) && (is_among(PILE_LETTERS, name) || is_described)
}

/// Whether a header is that of a column which holds a position, or some of one.
pub fn names_a_position(header: &str) -> bool {
    let is_standard = |name: String| name != GRUNDY && name != OUTCOME;
    standard_name(header).is_some_and(is_standard)
        || is_pile_name(header)
        || identifier(header).eq_ignore_ascii_case(POSITION)
}

/// Whether a header names a column that has a meaning.
pub(super) fn is_known(header: &str) -> bool {
    standard_name(header).is_some()
        || is_value_name(header)
        || is_pile_name(header)
        || outcome_if_true(header).is_some()
        || header == GAME
}

/// For a header such as `win`, the outcome of the rows where its column is true.
pub(crate) fn outcome_if_true(header: &str) -> Option<Outcome> {
    let name = header
        .split(['(', '['])
        .next()
        .filter(|_| !is_formula(header))?;
    let name = identifier(name).to_lowercase();
    if is_among(WINS, &name) {
        Some(Outcome::N)
    } else {
        is_among(LOSES, &name).then_some(Outcome::P)
    }
}
