//! Suggestions for a misspelt name.

/// The time to compare two words grows with their lengths, so a longer word is cut to this.
const LONGEST_COMPARED: usize = 64;
/// A slip changes about one letter in this many, at most.
const LETTERS_PER_SLIP: usize = 3;

/// The name most like `word`, if any is close enough to be a slip.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(LONGEST_COMPARED).collect();
    let distance = |name: &&str| strsim::damerau_levenshtein(&word, &name.to_lowercase());
    let closest = names.into_iter().min_by_key(distance)?;
    (distance(&closest) <= word.len().div_ceil(LETTERS_PER_SLIP)).then_some(closest)
}
