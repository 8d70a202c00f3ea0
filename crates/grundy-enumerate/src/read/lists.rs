//! Lists as programs print them, and what stands around them.

use super::furniture::after_prompt;

pub(super) const OPENING: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSING: [char; 3] = [']', ')', '}'];

/// The number before the one `list` of a line, as in `sg[3] = [3, 4, 5]`.
pub(super) fn label_before<'a>(line: &'a str, list: &str) -> Option<&'a str> {
    let line = after_prompt(line);
    let before = &line[..line.find(list)?];
    let is_one_list = list.matches(OPENING).count() == list.matches(CLOSING).count()
        && list.matches(OPENING).count() <= 1
        && !list.trim_end_matches(';').contains(';');
    let mut words = before.rsplit(|symbol: char| !symbol.is_alphanumeric());
    words
        .find(|word| word.parse::<u64>().is_ok())
        .filter(|_| is_one_list)
}

/// A line of a printed list, without the `sg = array(` before it and the `dtype=int64)` after.
pub(super) fn list_in(line: &str) -> &str {
    let line = line.split_once("dtype").map_or(line, |(list, _)| list);
    let line = line.trim_end_matches('\\');
    let line = line.split_once(" #").map_or(line, |(list, _)| list);
    let line = line.rsplit_once(['=', ':']).map_or(line, |(_, list)| list);
    let line = line.rsplit_once("<-").map_or(line, |(_, list)| list).trim();
    let after_name =
        line.trim_start_matches(|symbol: char| symbol.is_alphabetic() || ".!".contains(symbol));
    if after_name.starts_with(OPENING) {
        after_name
    } else {
        line
    }
}
