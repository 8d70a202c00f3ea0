//! The names and roles of a table's columns, from the way that people spell them.

use grundy_core::{Result, Setting, reject};
use itertools::{Itertools, izip};

use super::look::Look;
use super::names::{identifier, is_value_name, outcome_if_true, standard_name};
use super::role::Role;
use crate::schema::{GAME, GRUNDY, HEAP, OUTCOME, POSITION};

/// What a column is called if its own header cannot be a name. Its number follows.
pub(super) const UNNAMED: &str = "column";

/// A column that is read.
pub(crate) struct Heading {
    /// The standard name, if it has one.
    pub name: String,
    /// The same as the table spells it, where a formula can use that.
    pub alias: Option<String>,
    pub role: Role,
    pub look: Look,
}

/// Who has named the columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The table itself, or the user.
    Stated,
    /// The reader, from the look of the cells.
    Inferred,
}

/// The columns of a table.
pub(crate) struct Header {
    /// The leading columns to pass over: an index, or a margin.
    pub skipped: usize,
    /// The others.
    pub columns: Vec<Heading>,
    pub origin: Origin,
}

impl Header {
    /// From a table's own `cells`, with the look of each column. `margin` of them are empty in
    /// every row. `given` are the user's names in their place.
    pub fn new(
        cells: &[impl AsRef<str>],
        looks: &[Look],
        margin: usize,
        given: Option<&[String]>,
    ) -> Result<Self> {
        let cells = cells.iter().map(AsRef::as_ref).collect_vec();
        if cells.is_empty() {
            reject!("it has no columns");
        }
        let spellings = spellings(&cells, margin, given)?;
        let skipped = cells.len() - spellings.len();
        let heading = |(place, &look): (usize, &Look)| Heading::new(place, &spellings, look);
        let mut header = Self {
            skipped,
            columns: looks[skipped..].iter().enumerate().map(heading).collect(),
            origin: Origin::Stated,
        };
        header.find_value(&spellings);
        if let Some(twice) = header.names().duplicates().next() {
            reject!([
                "two columns would both be `{twice}`; name the columns with ",
                Setting::Columns
            ]);
        }
        Ok(header)
    }

    /// For a table without a header, whose columns are evidently these.
    pub fn inferred(names: &[&str], looks: &[Look], given: Option<&[String]>) -> Result<Self> {
        let mut header = Self::new(names, looks, 0, given)?;
        if given.is_none() {
            header.origin = Origin::Inferred;
        }
        Ok(header)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    fn has(&self, name: &str) -> bool {
        self.names().contains(name)
    }

    /// Finds the value or the outcome where no standard name says which column has it.
    fn find_value(&mut self, spellings: &[String]) {
        if !self.has(GRUNDY) {
            let unknown = izip!(&mut self.columns, spellings);
            let named = unknown
                .filter(|(column, spelling)| column.role == Role::Other && is_value_name(spelling));
            if let Ok((column, _)) = named.exactly_one() {
                column.rename(GRUNDY, Role::Grundy);
            }
        }
        if !self.has(OUTCOME) {
            self.find_outcome(spellings);
        }
        // A lone column holds the values, whatever it is called.
        if let [only] = &mut self.columns[..]
            && only.role == Role::Other
            && (only.name != POSITION || only.look.is_numeric())
        {
            only.rename(GRUNDY, Role::Grundy);
        }
    }

    /// Beside a value, a column of true and false stays what it is.
    fn find_outcome(&mut self, spellings: &[String]) {
        let has_value = self.has(GRUNDY);
        // In a sweep's summary, `losing` is a count.
        let wants_truths = !has_value && !self.has(GAME);
        let says_who_wins = |look| {
            look == Look::Outcomes || wants_truths && matches!(look, Look::Bits | Look::Truths)
        };
        let truths = izip!(&mut self.columns, spellings)
            .filter_map(|(column, spelling)| Some((column, outcome_if_true(spelling)?)));
        if let Ok((column, outcome)) = truths.exactly_one()
            && says_who_wins(column.look)
        {
            column.rename(OUTCOME, Role::Truth(outcome));
            // `win` and `lose` have their usual meanings.
            column
                .alias
                .take_if(|alias| ["win", "lose"].contains(&alias.as_str()));
            return;
        }
        let may_be_it = |column: &&mut Heading| {
            let has_room = column.role == Role::Grundy || column.role == Role::Other && !has_value;
            has_room && column.look == Look::Outcomes
        };
        if let Some(column) = self.columns.iter_mut().rfind(may_be_it) {
            column.rename(OUTCOME, Role::Outcome);
        }
    }
}

impl Heading {
    fn new(place: usize, spellings: &[String], look: Look) -> Self {
        let name = name_of(place, spellings);
        Self {
            alias: (!name.starts_with(UNNAMED)).then(|| identifier(&spellings[place])),
            role: Role::of(&name),
            name,
            look,
        }
    }

    pub fn rename(&mut self, name: &str, role: Role) {
        let own = std::mem::replace(&mut self.name, name.to_owned());
        // The name of a value would not suit an outcome.
        self.alias = (self.role == Role::Other).then_some(own);
        self.role = role;
    }
}

/// The headers of the last few columns, which are those that are read.
fn spellings(cells: &[&str], margin: usize, given: Option<&[String]>) -> Result<Vec<String>> {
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
    let is_value = |cell: &str| {
        let name = standard_name(cell);
        matches!(name.as_deref(), Some(GRUNDY | OUTCOME)) || is_value_name(cell)
    };
    match *own {
        // The index of a lone column of values is the heap.
        [only] if skipped > margin && is_value(only) => Ok(vec![HEAP.to_owned(), only.to_owned()]),
        _ => Ok(own.iter().map(|&cell| cell.to_owned()).collect()),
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
    let Some(standard) =
        standard_name(&spellings[column]).or_else(|| symbol_in(&spellings[column]))
    else {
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

/// The standard name that follows some words, as in `Pile size (n)`.
fn symbol_in(header: &str) -> Option<String> {
    let (words, symbol) = header.strip_suffix(')')?.rsplit_once(" (")?;
    let are_words = words
        .chars()
        .all(|letter| letter.is_alphabetic() || letter == ' ');
    standard_name(symbol).filter(|_| are_words && !is_value_name(header))
}
