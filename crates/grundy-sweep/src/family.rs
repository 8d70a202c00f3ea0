//! A pattern such as `subtraction:{1..20 choose 3}`, as a list of games with their parameters.

use std::fmt::Write;

use grundy_core::pace::{Pace, Trend};
use grundy_core::{Context, Error, Result, reject, words};
use grundy_lang::syntax::Kind;
use grundy_lang::{Column, Formula, Scope, Value};
use itertools::Itertools;

pub(crate) const MAX_GAMES: usize = 10_000_000;

enum Piece {
    Text(String),
    Digit(usize),
    /// Numbers joined by commas.
    Parameters(std::ops::Range<usize>),
    Formulas(Vec<Formula>),
}

enum Loop {
    /// Binds this many parameters to each item.
    Each(Formula, usize),
    Choose(Formula, usize),
    If(Formula),
}

#[derive(Default)]
pub(crate) struct Family {
    pieces: Vec<Piece>,
    loops: Vec<Loop>,
    pub names: Vec<String>,
    /// The parameters of each game in turn.
    cells: Vec<i64>,
    len: usize,
}

fn columns(parameters: &[i64]) -> Vec<Column> {
    parameters
        .iter()
        .map(|&parameter| Column::Ints(vec![parameter]))
        .collect()
}

/// Cuts `text` before each ` for ` and ` if ` outside brackets.
fn clauses(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let starts = text.char_indices().filter(|&(at, symbol)| {
        depth += i32::from("([{".contains(symbol)) - i32::from(")]}".contains(symbol));
        depth == 0 && (text[at..].starts_with(" for ") || text[at..].starts_with(" if "))
    });
    let cuts = [0]
        .into_iter()
        .chain(starts.map(|(at, _)| at))
        .chain([text.len()]);
    cuts.tuple_windows()
        .map(|(start, end)| text[start..end].trim())
        .collect()
}

impl Family {
    pub(crate) fn parse(pattern: &str, context: &Context) -> Result<Self> {
        let mut family = Self::default();
        let clauses = clauses(pattern.trim());
        let mut conditions = Vec::new();
        for clause in &clauses[1..] {
            match clause
                .strip_prefix("for ")
                .map(|rest| rest.split_once(" in "))
            {
                Some(Some((names, items))) => {
                    let items = family.formula(items)?;
                    let names = names
                        .trim_matches(['(', ')', ' '])
                        .split(',')
                        .map(|name| name.trim().to_owned())
                        .collect_vec();
                    family.loops.push(Loop::Each(items, names.len()));
                    names
                        .into_iter()
                        .try_for_each(|name| family.add_name(name))?;
                }
                Some(None) => reject!("`{clause}` is not a clause such as `for a in 1..9`"),
                None => conditions.push(&clause[2..]),
            }
        }
        family.template(clauses[0])?;
        for condition in conditions {
            family.loops.push(Loop::If(family.formula(condition)?));
        }
        let mut expansion = Expansion::new(&family.loops, context)?;
        expansion.expand(0, &mut Vec::new())?;
        (family.cells, family.len) = (expansion.cells, expansion.games);
        if family.len == 0 {
            reject!("the family `{pattern}` has no games");
        }
        Ok(family)
    }

    fn add_name(&mut self, name: String) -> Result<()> {
        let plain = name.starts_with(|first: char| first.is_ascii_lowercase())
            && name
                .chars()
                .all(|symbol| matches!(symbol, 'a'..='z' | '0'..='9' | '_'));
        if !plain || self.names.contains(&name) || crate::summary::is_reserved(&name) {
            reject!(
                "`{name}` cannot name a parameter: it must be a lower-case word that no other column has"
            );
        }
        self.names.push(name);
        Ok(())
    }

    /// Gives the next `count` parameters the first free names of `choices`.
    fn add_unnamed(
        &mut self,
        count: usize,
        choices: impl Iterator<Item = String>,
    ) -> Result<std::ops::Range<usize>> {
        let first = self.names.len();
        let free = choices
            .filter(|name| !self.names.contains(name) && !crate::summary::is_reserved(name))
            .take(count)
            .collect_vec();
        if free.len() < count {
            reject!("a family has too many parameters: at most 25 unnamed numbers, and 99 digits");
        }
        self.names.extend(free);
        Ok(first..first + count)
    }

    fn scope(&self) -> Scope {
        let mut scope = Scope::default();
        self.names
            .iter()
            .enumerate()
            .for_each(|(place, name)| scope.define(name, Kind::Column(place)));
        scope
    }

    fn formula(&self, text: &str) -> Result<Formula> {
        Formula::parse(text, &self.scope())
    }

    fn template(&mut self, mut rest: &str) -> Result<()> {
        let base = if rest.to_lowercase().starts_with("hex") {
            16
        } else {
            8
        };
        let letters = || ('a'..='z').map(String::from);
        while let Some(at) = rest.find(['?', '{']) {
            self.pieces.push(Piece::Text(rest[..at].to_owned()));
            if rest[at..].starts_with('?') {
                self.loops
                    .push(Loop::Each(self.formula(&format!("range({base})"))?, 1));
                let place = self
                    .add_unnamed(1, (1..100).map(|digit| format!("d{digit}")))?
                    .start;
                self.pieces.push(Piece::Digit(place));
                rest = &rest[at + 1..];
                continue;
            }
            let Some((inside, after)) = rest[at + 1..].split_once('}') else {
                reject!("a `{{` in the family is never closed")
            };
            let piece = if let Some((items, count)) = inside.split_once(" choose ") {
                let count = words::parse_size(count)? as usize;
                self.loops.push(Loop::Choose(self.formula(items)?, count));
                Piece::Parameters(self.add_unnamed(count, letters())?)
            } else if inside.contains("..") {
                self.loops.push(Loop::Each(self.formula(inside)?, 1));
                Piece::Parameters(self.add_unnamed(1, letters())?)
            } else {
                Piece::Formulas(
                    Formula::parse_list(inside, &self.scope())?
                        .into_iter()
                        .map(|(_, formula)| formula)
                        .collect(),
                )
            };
            self.pieces.push(piece);
            rest = after;
        }
        self.pieces.push(Piece::Text(rest.to_owned()));
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.cells[..])
    }

    pub(crate) fn parameters(&self, game: usize) -> &[i64] {
        &self.cells[game * self.names.len()..][..self.names.len()]
    }

    pub(crate) fn name(&self, game: usize, context: &Context) -> Result<String> {
        let (parameters, mut name) = (self.parameters(game), String::new());
        for piece in &self.pieces {
            let written = match piece {
                Piece::Text(text) => name.write_str(text),
                Piece::Digit(place) => write!(name, "{:X}", parameters[*place]),
                Piece::Parameters(places) => {
                    write!(name, "{}", parameters[places.clone()].iter().format(","))
                }
                Piece::Formulas(formulas) => {
                    let numbers = formulas
                        .iter()
                        .map(|formula| formula.on_row(&columns(parameters), 0, context)?.int());
                    write!(
                        name,
                        "{}",
                        numbers.collect::<Result<Vec<_>>>()?.iter().format(",")
                    )
                }
            };
            written.map_err(Error::input)?;
        }
        Ok(name)
    }
}

struct Expansion<'a> {
    loops: &'a [Loop],
    cells: Vec<i64>,
    games: usize,
    tried: usize,
    /// How many loops, from the first on, have a length that is known in advance.
    leading: usize,
    /// The turns of those loops so far.
    turns: u64,
    pace: Pace<'a>,
}

fn too_many(count: impl std::fmt::Display) -> Error {
    Error::limit(format!(
        "the family has {count} games, and the limit is {}; sweep it in parts",
        words::grouped(MAX_GAMES)
    ))
}

fn parameter(value: &Value) -> Result<i64> {
    value
        .int()?
        .try_into()
        .map_err(|_| Error::input(format!("the parameter {value} is too large")))
}

impl<'a> Expansion<'a> {
    /// Refuses at once a family whose leading loops alone are too many.
    fn new(loops: &'a [Loop], context: &'a Context) -> Result<Self> {
        let mut count = 1.0;
        let mut leading = 0;
        for step in loops {
            let (Loop::Each(items, _) | Loop::Choose(items, _)) = step else {
                break;
            };
            if items.reads_columns() {
                break;
            }
            let len = items.on_row(&[], 0, context)?.items()?.len() as f64;
            let chosen = if let Loop::Choose(_, chosen) = step {
                *chosen
            } else {
                1
            };
            count *= (0..chosen)
                .map(|place| (len - place as f64).max(0.0) / (place + 1) as f64)
                .product::<f64>();
            leading += 1;
        }
        let filtered = loops.iter().any(|step| matches!(step, Loop::If(_)));
        if count > MAX_GAMES as f64 * if filtered { 10.0 } else { 1.0 } {
            return Err(too_many(format!("about {count:.1e}")));
        }
        let pace = Pace::new(context, &"listing this family", count as u64, Trend::Steady);
        Ok(Self {
            loops,
            cells: Vec::new(),
            games: 0,
            tried: 0,
            leading,
            turns: 0,
            pace,
        })
    }

    fn expand(&mut self, depth: usize, bound: &mut Vec<i64>) -> Result<()> {
        let context = self.pace.context();
        self.pace.reach(self.turns)?;
        self.turns += u64::from(depth == self.leading);
        self.tried += 1;
        if self.games > MAX_GAMES || self.tried > 30 * MAX_GAMES {
            return Err(too_many("too many"));
        }
        let Some(step @ (Loop::Each(formula, _) | Loop::Choose(formula, _) | Loop::If(formula))) =
            self.loops.get(depth)
        else {
            self.cells.extend_from_slice(bound);
            self.games += 1;
            return context.hold_memory(size_of_val(&self.cells[..]) as f64, "listing this family");
        };
        let value = formula.on_row(&columns(bound), 0, context)?;
        let mut descend = |more: &[&Value]| {
            let outer = bound.len();
            more.iter()
                .try_for_each(|value| parameter(value).map(|parameter| bound.push(parameter)))?;
            self.expand(depth + 1, bound)?;
            bound.truncate(outer);
            Ok(())
        };
        match step {
            Loop::If(_) if value.truth() => descend(&[]),
            Loop::If(_) => Ok(()),
            Loop::Choose(_, count) => value
                .items()?
                .iter()
                .combinations(*count)
                .try_for_each(|chosen| descend(&chosen)),
            Loop::Each(_, 1) => value.items()?.iter().try_for_each(|item| descend(&[item])),
            Loop::Each(_, count) => value
                .items()?
                .iter()
                .try_for_each(|item| descend(&item.unpack(*count)?.iter().collect_vec())),
        }
    }
}
