//! Closed forms, from a table's numbers alone.
//!
//! Each method sees only the smaller rows, and proposes formulas. A formula becomes a guess
//! if, as a claim in the form printed, it holds on every row, the unseen larger ones too.

mod cases;
mod exceptions;
mod pool;
mod sequences;
mod shapes;

use std::fmt::{self, Display};
use std::time::Duration;

use grundy_core::{Context, Error, ErrorKind, Result, reject, words};
use grundy_enumerate::Rows;
use grundy_lang::{Formula, RowError};
use itertools::Itertools;
use serde_json::json;

use crate::check::holds_throughout;

const MOST_ROWS: usize = 5_000_000;
/// A fit to fewer unseen rows than this says nothing.
const FEWEST_UNSEEN: usize = 4;
/// How long new formulas are sought. One that is being checked by then is checked to the end.
const SEARCH_TIME: Duration = Duration::from_secs(20);

/// The rows that the methods may see.
pub(crate) struct Data {
    /// The formula for each input.
    inputs: Vec<String>,
    /// How many of the inputs make up `p`; 0 if there is no such list.
    piles: usize,
    /// By rising size.
    rows: Vec<Vec<i64>>,
    targets: Vec<i64>,
    /// The largest input that a seen row may have.
    max: i64,
    /// Whether the target is `lose`.
    boolean: bool,
}

impl Data {
    fn constant(&self, number: i64) -> String {
        if self.boolean {
            ["False", "True"][usize::from(number != 0)].to_owned()
        } else {
            number.to_string()
        }
    }

    /// The first input and its least value, if that is the only input and has no gaps.
    fn sequence(&self) -> Option<(&str, i64)> {
        let first = self.rows[0][0];
        (self.inputs.len() == 1 && self.rows.iter().zip(first..).all(|(row, n)| row[0] == n))
            .then(|| (self.inputs[0].as_str(), first))
    }
}

pub struct Guesses {
    pub claims: Vec<String>,
    subject: String,
    fitted: usize,
    tested: usize,
    of_values: bool,
}

impl Guesses {
    pub fn json(&self) -> serde_json::Value {
        let guess = |claim| json!({"claim": claim, "status": "checked", "fitted": self.fitted, "tested": self.tested});
        json!({"guesses": self.claims.iter().map(guess).collect_vec(), "fitted": self.fitted, "tested": self.tested})
    }
}

impl Display for Guesses {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fitted, tested, subject) = (
            words::grouped(self.fitted),
            words::grouped(self.tested),
            &self.subject,
        );
        if self.claims.is_empty() {
            let more = if self.of_values {
                ", or --outcomes may show a pattern in the losing positions"
            } else {
                ""
            };
            return write!(
                out,
                "No closed form found: nothing fitted on the {fitted} smaller rows of {subject} holds on the {tested} larger. More rows may help{more}."
            );
        }
        self.claims
            .iter()
            .try_for_each(|claim| writeln!(out, "{claim}"))?;
        write!(
            out,
            "Fitted on the {fitted} smaller rows of {subject}, then checked on {tested} larger ones; not proved."
        )
    }
}

/// The value of each formula on each row.
pub(crate) fn numbers(rows: &Rows, formulas: &[String]) -> Result<Vec<Vec<i128>>> {
    let formulas: Vec<Formula> = formulas
        .iter()
        .map(|text| rows.formula(text))
        .try_collect()?;
    let too_many = || {
        Error::limit(format!(
            "this needs at most {} rows, and far fewer usually do; ask for less",
            words::grouped(MOST_ROWS)
        ))
    };
    if rows.filter().is_none() && rows.admit()? > Some(MOST_ROWS as u64) {
        return Err(too_many());
    }
    let mut all = Vec::new();
    let read = |some: &mut Vec<Vec<i128>>, block: &grundy_enumerate::Block| {
        let columns: Vec<_> = formulas
            .iter()
            .map(|formula| rows.evaluate(formula, block))
            .try_collect()?;
        for row in 0..block.rows {
            some.push(
                columns
                    .iter()
                    .map(|column| column.get(row).int())
                    .try_collect()
                    .map_err(|error| rows.blame(block, RowError { row, error }))?,
            );
        }
        Ok(())
    };
    rows.scan(&formulas, read, |some| {
        all.append(some);
        rows.context().hold_memory(
            (all.len() * (160 + 40 * formulas.len())) as f64,
            "holding these rows",
        )?;
        if all.len() > MOST_ROWS {
            Err(too_many())
        } else {
            Ok(())
        }
    })?;
    Ok(all)
}

/// What to guess, and from what.
fn roles(rows: &Rows) -> Result<(String, Vec<String>)> {
    let schema = rows.schema();
    let names = |places: &mut dyn Iterator<Item = usize>| {
        places
            .map(|place| schema.names[place].clone())
            .collect_vec()
    };
    let last = schema.names.len() - 1;
    let (target, inputs) = match (schema.place("count"), schema.grundy, schema.outcome) {
        (None, None, None) | (Some(_), ..) => (
            schema.names[last].clone(),
            names(&mut (0..last).filter(|&place| Some(place) != schema.outcome)),
        ),
        (None, grundy, _) => {
            let of_string = [
                "length",
                "sum(runs)",
                "len(runs)",
                "max(runs, default=0)",
                "xor(runs)",
            ]
            .map(String::from)
            .to_vec();
            let inputs = if schema.string.is_some() {
                of_string
            } else {
                names(&mut schema.piles.iter().chain(&schema.state).copied())
            };
            (
                if grundy.is_some() { "g" } else { "lose" }.to_owned(),
                inputs,
            )
        }
    };
    if inputs.is_empty() {
        reject!(
            "the columns {} have no position to guess from; name them with --columns",
            schema.names.join(", ")
        );
    }
    Ok((target, inputs))
}

pub fn guess(rows: &Rows) -> Result<Guesses> {
    let (target, mut inputs) = roles(rows)?;
    let mut table = numbers(rows, &[&inputs[..], std::slice::from_ref(&target)].concat())?;
    let piles = Some(rows.schema().piles.len())
        .filter(|&piles| piles > 1 && inputs[0] == "p1")
        .unwrap_or(0);
    for column in (piles..inputs.len()).rev() {
        if inputs.len() > 1 && table.iter().map(|row| row[column]).all_equal() {
            inputs.remove(column);
            table.iter_mut().for_each(|row| _ = row.remove(column));
        }
    }
    let size = |row: &[i128]| row[..inputs.len()].iter().copied().max().unwrap_or(0);
    table.sort_by_cached_key(|row| {
        (
            size(row),
            row[..inputs.len()]
                .iter()
                .fold(0i128, |sum, &cell| sum.saturating_add(cell)),
        )
    });
    // Two thirds of the sizes are seen. Rows of coins have too few sizes, so there it is two thirds of the rows.
    let sizes = table.iter().map(|row| size(row)).dedup().collect_vec();
    let max = sizes
        .get((2 * sizes.len()).div_ceil(3).saturating_sub(1))
        .copied()
        .unwrap_or(0);
    let fitted = if sizes.len() < 4 {
        table.len() * 2 / 3
    } else {
        table.partition_point(|row| size(row) <= max)
    };
    let mut guesses = Guesses {
        claims: Vec::new(),
        subject: rows.describe(),
        fitted,
        tested: table.len() - fitted,
        of_values: target == "g",
    };
    if guesses.tested < FEWEST_UNSEEN || fitted < FEWEST_UNSEEN {
        return Ok(guesses);
    }
    table.truncate(fitted);
    let narrow = |cell: &i128| (*cell).clamp((i64::MIN / 4).into(), (i64::MAX / 4).into()) as i64;
    let exact = table.iter().map(|row| row[inputs.len()]).collect_vec();
    let seen = table
        .iter()
        .map(|row| row[..inputs.len()].iter().map(narrow).collect())
        .collect();
    let data = Data {
        rows: seen,
        targets: exact.iter().map(narrow).collect(),
        inputs,
        piles,
        max: narrow(&max),
        boolean: target == "lose",
    };

    let mut propose = |formula: String| -> Result<bool> {
        let claim = format!("{target} == {formula}");
        if guesses.claims.contains(&claim) {
            return Ok(true);
        }
        let holds = match rows
            .formula(&claim)
            .and_then(|claim| holds_throughout(rows, &claim))
        {
            Ok(holds) => holds,
            // A formula that is too deep to read or too slow to check is no guess.
            Err(_) => rows.context().poll().map(|()| false)?,
        };
        guesses.claims.extend(holds.then_some(claim));
        Ok(holds)
    };
    let context = rows.context();
    let searching = if context.force {
        context.clone()
    } else {
        context.clone().within(SEARCH_TIME)
    };
    match search(&data, &exact, &searching, &mut propose) {
        Err(error) if error.kind() == ErrorKind::OutOfTime => {
            context.poll()?;
            let seconds = SEARCH_TIME.as_secs();
            context.watcher.warn(&format!(
                "the search was ended after {seconds} s; fewer rows are quicker, and --force searches to the end"
            ));
        }
        ended => ended?,
    }
    guesses.claims.sort_by_key(String::len);
    guesses.claims.truncate(3);
    Ok(guesses)
}

/// Proposes formulas, the quickest to find first. `exact` has the targets in full, where `data` has them cut to 64 bits.
fn search(
    data: &Data,
    exact: &[i128],
    context: &Context,
    propose: &mut dyn FnMut(String) -> Result<bool>,
) -> Result<()> {
    let mut found = false;
    for formula in sequences::periodic(data, context)?
        .into_iter()
        .chain(shapes::candidates(data))
    {
        found |= propose(formula)?;
    }
    for formula in exceptions::candidates(data, context)? {
        found |= propose(formula)?;
    }
    if let Some(formula) = sequences::recurrence(data, exact).filter(|_| !found) {
        found |= propose(formula)?;
    }
    cases::search(data, found, context, propose)
}

/// `slope·name + offset`, as people write it.
fn linear(slope: i64, name: &str, offset: i64) -> String {
    let term = match slope {
        0 => return offset.to_string(),
        1 => name.to_owned(),
        _ => format!("{slope}*{name}"),
    };
    match offset {
        0 => term,
        ..0 => format!("{term} - {}", offset.unsigned_abs()),
        _ => format!("{term} + {offset}"),
    }
}

/// Values under conditions, then a value otherwise.
fn cascade(cases: impl IntoIterator<Item = (String, String)>, otherwise: &str) -> String {
    let cases = cases
        .into_iter()
        .map(|(value, condition)| format!("{value} if {condition} else "))
        .join("");
    if cases.is_empty() {
        otherwise.to_owned()
    } else {
        format!("({cases}{otherwise})")
    }
}
