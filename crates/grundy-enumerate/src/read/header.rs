//! The names of a table's columns, from the way that people spell them.

use grundy_core::{Result, Setting, reject};
use itertools::Itertools;

use crate::schema::{GRUNDY, HEAP, OUTCOME, STRING};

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

/// What a column is called if its own header cannot be a name. Its number follows.
pub(super) const UNNAMED: &str = "column";

/// The columns of a table that are read, and their names.
pub(crate) struct Header {
    /// The leading columns to pass over: an index, or a margin.
    pub skipped: usize,
    /// Of each other column, the standard name if it has one.
    pub names: Vec<String>,
    /// The same as the table spells them, where a formula can use that.
    pub aliases: Vec<Option<String>>,
}

impl Header {
    /// From a table's own `cells`, of which `margin` are empty in every row.
    /// `given` are the user's names in their place.
    pub fn new(cells: &[String], margin: usize, given: Option<&[String]>) -> Result<Self> {
        let spellings = spellings(cells, margin, given)?;
        let skipped = cells.len() - spellings.len();
        if let [only] = &spellings[..]
            && standard_name(only).is_none()
        {
            // A lone column holds the values, whatever it is called.
            let aliases = vec![Some(name_of(0, &spellings))];
            return Ok(Self {
                skipped,
                names: vec![GRUNDY.to_owned()],
                aliases,
            });
        }
        let names = (0..spellings.len())
            .map(|column| name_of(column, &spellings))
            .collect_vec();
        if let Some(twice) = names.iter().duplicates().next() {
            reject!([
                "two columns would both be `{twice}`; name the columns with ",
                Setting::Columns
            ]);
        }
        let alias = |(spelling, name): (&String, &String)| {
            (!name.starts_with(UNNAMED)).then(|| identifier(spelling))
        };
        let aliases = spellings.iter().zip(&names).map(alias).collect();
        Ok(Self {
            skipped,
            names,
            aliases,
        })
    }
}

/// The headers of the last few columns, which are those that are read.
fn spellings(cells: &[String], margin: usize, given: Option<&[String]>) -> Result<Vec<String>> {
    let indices = cells.iter().take_while(|cell| is_index(cell)).count();
    let skipped = indices.max(margin).min(cells.len() - 1);
    let own = &cells[skipped..];
    if let Some(given) = given {
        if given.len() != own.len() && given.len() != cells.len() {
            let names = given.len();
            let columns = own.len();
            reject!([
                Setting::Columns,
                " gives {names} names, but the table has {columns} columns"
            ]);
        }
        return Ok(given.to_vec());
    }
    match own {
        // The index of a lone column of values is the heap.
        [only] if skipped > margin && standard_name(only).as_deref() == Some(GRUNDY) => {
            Ok(vec![HEAP.to_owned(), only.clone()])
        }
        _ => Ok(own.to_vec()),
    }
}

/// Whether this is what pandas or R calls its numbering of the rows.
fn is_index(header: &str) -> bool {
    let header = header.to_lowercase();
    header.is_empty() || header == "index" || header.starts_with("unnamed: ")
}

fn name_of(column: usize, spellings: &[String]) -> String {
    let lower_case = |spelling: &str| identifier(spelling).to_lowercase();
    let own = lower_case(&spellings[column]);
    let Some(standard) = standard_name(&spellings[column]) else {
        // `-g` must not become `g`.
        let is_usable =
            standard_name(&own).is_none() && own.starts_with(|first: char| !first.is_numeric());
        return if is_usable {
            own
        } else {
            format!("{UNNAMED}{}", column + 1)
        };
    };
    // A synonym gives way to the standard name itself, as `value` does beside `grundy`.
    let is_standard =
        |other: &String| lower_case(other) == standard && standard_name(other).is_some();
    if spellings.iter().any(is_standard) {
        own
    } else {
        standard
    }
}

/// A header as a name that a formula can use.
fn identifier(header: &str) -> String {
    let words = header.split(|symbol: char| !symbol.is_alphanumeric());
    words.filter(|word| !word.is_empty()).join("_")
}

/// The standard name for a header, if it has one.
pub(super) fn standard_name(header: &str) -> Option<String> {
    let header = header.trim();
    // `-g` and `g + 1` are not `g`.
    let is_formula = header.starts_with(['(', '-', '~'])
        || header.contains(['+', '*', '/', '%', '^', '<', '>', '=', '&', '|'])
        || header.contains(" - ");
    if is_formula {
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
