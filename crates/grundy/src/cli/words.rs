//! Words that begin with a dash, yet are no flags: strings such as `--+`, and claims such as
//! `-g < 0`. A space before them hides that from the parser, and changes no meaning.

use std::ffi::{OsStr, OsString};

/// The characters of a string of Flip, with the dashes that word processors put for a minus.
const SIGNS: &str = "+-−–";
/// These flags take `-` for standard input.
const FILE_FLAGS: [&str; 2] = ["--batch", "--file"];

/// Rewrites the positions and claims that would be taken for flags.
pub fn protect(mut words: Vec<OsString>) -> Vec<OsString> {
    if words.iter().any(|word| word == "solve") {
        protect_strings(&mut words);
    }
    for word in words.iter_mut().filter(|word| is_negated_claim(word)) {
        indent(word);
    }
    words
}

fn protect_strings(words: &mut Vec<OsString>) {
    // Before another word, `--` is the usual end of the flags, and not a string.
    let ends_flags = |pair: &[OsString]| {
        let is_flag = pair[1].to_string_lossy().starts_with('-') && !is_signs(&pair[1]);
        pair[0] == "--" && !is_flag
    };
    if let Some(place) = words.windows(2).position(ends_flags) {
        words.remove(place);
    }
    for place in 1..words.len() {
        let names_a_file = FILE_FLAGS.iter().any(|flag| words[place - 1] == *flag);
        if is_signs(&words[place]) && !names_a_file {
            indent(&mut words[place]);
        }
    }
}

fn is_signs(word: &OsStr) -> bool {
    let word = word.to_string_lossy();
    !word.is_empty() && word.chars().all(|sign| SIGNS.contains(sign))
}

fn is_negated_claim(word: &OsStr) -> bool {
    let word = word.to_str().unwrap_or_default();
    word.starts_with('-') && !word.starts_with("--") && word.contains(['=', '<', '>'])
}

fn indent(word: &mut OsString) {
    *word = format!(" {}", word.to_string_lossy()).into();
}
