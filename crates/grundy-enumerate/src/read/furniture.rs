//! What programs and people print around the rows of a table.

use grundy_core::{Result, reject};

use super::names::standard_name;
use super::numbers::{is_datum, is_value};

/// What tibbles and Polars print under the name of a column of numbers or text.
const TYPES: [&str; 14] = [
    "<int>", "<dbl>", "<chr>", "<lgl>", "<fct>", "<num>", "<char>", "i32", "i64", "u32", "u64",
    "f64", "str", "bool",
];
/// How pandas, Polars and Mathematica begin the lines that describe what they print.
const DESCRIPTIONS: [&str; 5] = ["Name: ", "dtype: ", "Length: ", "shape: (", "In["];
const ELLIPSES: [&str; 6] = ["..", "...", "…", "⋮", "⋯", "\\ldots"];

/// The characters that part the cells of a drawn table.
pub(super) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '│' | '┃' | '║' | '┆' | '┊')
}

/// Whether a line is a rule, such as `|---|--:|` or `+====+`. So is a string of Flip.
pub(super) fn is_rule(line: &str) -> bool {
    let is_drawing = |symbol: char| ('\u{2500}'..='\u{257f}').contains(&symbol);
    let is_stroke = |symbol: char| "-=_".contains(symbol) || is_drawing(symbol) && !is_bar(symbol);
    let belongs = |symbol: char| is_stroke(symbol) || is_bar(symbol) || "+: \t".contains(symbol);
    line.chars().all(belongs) && line.chars().any(is_stroke)
}

/// Whether a line only describes the table, as `(16 rows)` and `<int> <int>` do.
pub(super) fn is_description(line: &str) -> bool {
    // This is asked of every row, and most have only numbers.
    if !line.bytes().any(|byte| byte.is_ascii_lowercase()) {
        return false;
    }
    let line = line.trim();
    let counts_rows = line
        .trim_start_matches(['(', '['])
        .split_once(" row")
        .is_some_and(|(count, rest)| {
            let is_footer = ["s)", ")", "s x ", "s in set", " in set"];
            count.parse::<u64>().is_ok() && is_footer.iter().any(|end| rest.starts_with(end))
        });
    let mut words = line
        .split(|symbol: char| symbol.is_whitespace() || is_bar(symbol))
        .filter(|word| !word.is_empty())
        .peekable();
    let lists_types = words.peek().is_some() && words.all(|word| TYPES.contains(&word));
    counts_rows || lists_types || DESCRIPTIONS.iter().any(|start| line.starts_with(start))
}

pub(super) fn is_ellipsis(cell: &str) -> bool {
    ELLIPSES.contains(&cell)
}

/// Follows the `…` in a table, which may end it but not interrupt it.
#[derive(Clone, Default)]
pub(super) struct Ending {
    has_trailed_off: bool,
}

impl Ending {
    pub fn trail_off(&mut self) {
        self.has_trailed_off = true;
    }

    /// Fails if a value comes after `…`.
    pub fn admit_more(&self) -> Result<()> {
        if self.has_trailed_off {
            reject!(
                "values were left out before this when the table was printed; \
                 print all of it, or save it as CSV"
            );
        }
        Ok(())
    }
}

/// A line without the prompt that a notebook has put before it, such as `Out[3]:`.
pub(super) fn after_prompt(line: &str) -> &str {
    let prompted = line
        .trim_start()
        .strip_prefix("Out[")
        .and_then(|rest| rest.split_once(']'));
    prompted.map_or(line, |(_, rest)| rest.trim_start_matches([':', '=']))
}

/// A cell without the remark after it, if it has one: `3 # checked` or `0 (terminal)`.
///
/// Only a number, an outcome or a name can have one, since any other text may go on in this way.
pub(super) fn before_remark(cell: &str) -> Option<&str> {
    let (before, after) = cell.split_once([' ', '\t'])?;
    let after = after.trim_start();
    let is_remarked = match after.chars().next()? {
        '#' => is_datum(before) || is_value(before) || standard_name(before).is_some(),
        _ => opens_note(after) && (is_datum(before) || is_value(before)),
    };
    is_remarked.then_some(before)
}

/// Whether a cell of its own begins a remark.
pub(super) fn opens_remark(cell: &str) -> bool {
    cell.starts_with('#') || opens_note(cell)
}

fn opens_note(text: &str) -> bool {
    let inside = text.strip_prefix('(');
    inside.is_some_and(|inside| inside.starts_with(char::is_alphabetic))
}
