//! The notation for a family of games.
//!
//! A pattern is the template of a name, and then any `for` and `if` clauses:
//!
//! ```text
//! octal:0.??
//! subtraction:{1..20 choose 3}
//! subtraction:{a, b, a + b} for a in 1..9 for b in a + 1..20 if b > 3
//! ```
//!
//! Each `for`, and each `?` or range in the template, is a loop that sets some parameters. The
//! `for` clauses are outermost, then come the template's loops from the left, and then the `if`s.

use std::fmt::Write;
use std::ops::Range;

use grundy_core::{Context, Error, Result, reject, words};
use grundy_games::base_of_code;
use grundy_lang::syntax::Kind;
use grundy_lang::{Formula, Scope};
use itertools::Itertools;

use crate::columns;
use crate::expansion::{Loop, evaluate};

/// The parameters of the `?`s are named `d1` to `d99`.
const MAX_DIGITS: usize = 99;

/// The pattern that has the games which the first release found in `text`, in the same order.
///
/// That release took a `?` for an octal digit in `misere:hex:…` too.
pub(crate) fn as_first_released(text: &str) -> String {
    const OCTAL: u32 = 8;
    let template = split_at_clauses(text.trim())[0];
    let was_taken_as_octal = !template.to_lowercase().starts_with("hex");
    let mut pattern = text.to_owned();
    if was_taken_as_octal && base_of_code(template) != OCTAL {
        for number in 1..=template.matches('?').count() {
            pattern += &format!(" if d{number} < {OCTAL}");
        }
    }
    pattern
}

/// A part of the template. Parameters are given by their places.
enum Piece {
    Text(String),
    /// A parameter as one digit of a code.
    Digit(usize),
    /// Parameters with commas between them.
    Parameters(Range<usize>),
    /// The values of formulas, with commas between them.
    Formulas(Vec<Formula>),
}

/// A parsed pattern.
#[derive(Default)]
pub(crate) struct Pattern {
    template: Vec<Piece>,
    /// From the outermost inward.
    pub loops: Vec<Loop>,
    /// The names of the parameters, in the order that the loops set them.
    pub names: Vec<String>,
}

impl Pattern {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let parts = split_at_clauses(text.trim());
        let mut pattern = Self::default();
        let mut conditions = Vec::new();
        for clause in &parts[1..] {
            match clause.strip_prefix("if") {
                Some(condition) => conditions.push(condition),
                None => pattern.read_for_clause(clause)?,
            }
        }
        pattern.read_template(parts[0])?;
        for condition in conditions {
            pattern.loops.push(Loop::If(pattern.formula(condition)?));
        }
        Ok(pattern)
    }

    /// The name of the game that has these parameters.
    pub(crate) fn spell(&self, parameters: &[i64], context: &Context) -> Result<String> {
        let mut name = String::new();
        for piece in &self.template {
            let written = match piece {
                Piece::Text(text) => name.write_str(text),
                Piece::Digit(place) => write!(name, "{:X}", parameters[*place]),
                Piece::Parameters(places) => {
                    write!(name, "{}", parameters[places.clone()].iter().format(","))
                }
                Piece::Formulas(formulas) => {
                    let number = |formula| evaluate(formula, parameters, context)?.int();
                    let numbers: Vec<_> = formulas.iter().map(number).try_collect()?;
                    write!(name, "{}", numbers.iter().format(","))
                }
            };
            written.map_err(Error::input)?;
        }
        Ok(name)
    }

    /// Reads `for a in 1..9` or `for (a, b) in …`.
    fn read_for_clause(&mut self, clause: &str) -> Result<()> {
        let halves = clause
            .strip_prefix("for ")
            .and_then(|rest| rest.split_once(" in "));
        let Some((names, items)) = halves else {
            reject!("`{clause}` is not a clause such as `for a in 1..9`")
        };
        let names = names.trim_matches(['(', ')', ' ']).split(',').collect_vec();
        self.loops.push(Loop::Each {
            items: self.formula(items)?,
            width: names.len(),
        });
        names.iter().try_for_each(|name| self.add_name(name.trim()))
    }

    fn read_template(&mut self, template: &str) -> Result<()> {
        let base = base_of_code(template);
        let mut rest = template;
        while let Some(start) = rest.find(['?', '{']) {
            let (text, hole) = rest.split_at(start);
            self.template.push(Piece::Text(text.to_owned()));
            let piece = if let Some(after) = hole.strip_prefix('?') {
                rest = after;
                self.read_digit(base)?
            } else if let Some((inside, after)) = hole[1..].split_once('}') {
                rest = after;
                self.read_braces(inside)?
            } else {
                reject!("a `{{` in the family is never closed")
            };
            self.template.push(piece);
        }
        self.template.push(Piece::Text(rest.to_owned()));
        Ok(())
    }

    /// Reads a `?`.
    fn read_digit(&mut self, base: u32) -> Result<Piece> {
        let items = self.formula(&format!("range({base})"))?;
        self.loops.push(Loop::Each { items, width: 1 });
        let names = (1..=MAX_DIGITS).map(|number| format!("d{number}"));
        Ok(Piece::Digit(self.add_unnamed(1, names)?.start))
    }

    /// Reads the inside of `{1..20 choose 3}`, `{1..9}` or `{a, a + b}`.
    fn read_braces(&mut self, inside: &str) -> Result<Piece> {
        let letters = ('a'..='z').map(String::from);
        if let Some((items, count)) = inside.split_once(" choose ") {
            let count = words::parse_size(count)? as usize;
            let items = self.formula(items)?;
            self.loops.push(Loop::Choose { items, count });
            Ok(Piece::Parameters(self.add_unnamed(count, letters)?))
        } else if inside.contains("..") {
            let items = self.formula(inside)?;
            self.loops.push(Loop::Each { items, width: 1 });
            Ok(Piece::Parameters(self.add_unnamed(1, letters)?))
        } else {
            let labelled = Formula::parse_list(inside, &self.scope())?;
            let formulas = labelled.into_iter().map(|(_, formula)| formula);
            Ok(Piece::Formulas(formulas.collect()))
        }
    }

    fn is_free(&self, name: &str) -> bool {
        !columns::is_reserved(name) && self.names.iter().all(|taken| taken != name)
    }

    fn add_name(&mut self, name: &str) -> Result<()> {
        let is_plain = |symbol| matches!(symbol, 'a'..='z' | '0'..='9' | '_');
        let is_word = name.starts_with(|first: char| first.is_ascii_lowercase())
            && name.chars().all(is_plain);
        if !is_word || !self.is_free(name) {
            reject!(
                "`{name}` cannot name a parameter: \
                 it must be a lower-case word that no other column has"
            );
        }
        self.names.push(name.to_owned());
        Ok(())
    }

    /// Adds `count` parameters with the first free of `names`, and returns their places.
    fn add_unnamed(
        &mut self,
        count: usize,
        names: impl Iterator<Item = String>,
    ) -> Result<Range<usize>> {
        let free = names.filter(|name| self.is_free(name));
        let chosen = free.take(count).collect_vec();
        if chosen.len() < count {
            reject!(
                "a family has too many parameters: \
                 at most 25 unnamed numbers, and {MAX_DIGITS} digits"
            );
        }
        let first = self.names.len();
        self.names.extend(chosen);
        Ok(first..self.names.len())
    }

    /// The parameters so far, each as a column.
    fn scope(&self) -> Scope {
        let mut scope = Scope::default();
        for (place, name) in self.names.iter().enumerate() {
            scope.define(name, Kind::Column(place));
        }
        scope
    }

    fn formula(&self, text: &str) -> Result<Formula> {
        Formula::parse(text, &self.scope())
    }
}

/// The template, and then each clause. A ` for ` or an ` if ` inside brackets starts none.
fn split_at_clauses(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (at, symbol) in text.char_indices() {
        match symbol {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
        let rest = &text[at..];
        if depth == 0 && (rest.starts_with(" for ") || rest.starts_with(" if ")) {
            parts.push(text[start..at].trim());
            start = at;
        }
    }
    parts.push(text[start..].trim());
    parts
}
