//! Undoing what people and word processors do to a position as they write it down.

const BRACKETS: [(char, char); 7] = [
    ('[', ']'),
    ('{', '}'),
    ('(', ')'),
    ('"', '"'),
    ('\'', '\''),
    ('“', '”'),
    ('‘', '’'),
];

/// `text` without the brackets and quotes around it.
pub fn unwrapped(text: &str) -> &str {
    let mut text = text.trim();
    while let Some(inner) = BRACKETS
        .iter()
        .find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close))
    {
        text = inner.trim();
    }
    text
}

/// `text` with the ASCII signs in place of typeset pluses and minuses.
pub fn plain_signs(text: &str) -> String {
    text.replace(['−', '‐', '‑', '﹣', '－'], "-")
        .replace('＋', "+")
}

/// A string of `+` and `-` with its typeset signs made plain.
///
/// Here an en dash is a minus too. An em dash may stand for two or three, so it is left.
pub fn plain_string(text: &str) -> String {
    plain_signs(text).replace('–', "-")
}
