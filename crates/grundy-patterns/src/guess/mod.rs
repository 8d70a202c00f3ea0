//! Closed forms, from a table's numbers alone.
//!
//! The rows are split by size. Each *guesser* sees only the smaller ones, and proposes formulas
//! for their values. A formula becomes a guess if it holds on every row, the unseen larger ones
//! too. So a guesser may be as bold as it likes: a wrong proposal costs only time.
//!
//! To add a guesser, write a module with a function `guess` that takes the `Search`, and give it
//! a line in `GUESSERS`. `bit_columns` is a short one to start from.

mod beatty;
mod bit_columns;
mod data;
mod exceptions;
mod expressions;
mod guesses;
mod periodic;
mod pile_function;
mod recurrence;
mod roles;
mod search;
mod shorthand;

use std::time::Duration;

use grundy_core::{ErrorKind, Result, Setting, message};
use grundy_enumerate::Rows;

use data::{Data, Split};
use guesses::Claim;
pub use guesses::{Guess, Guesses};
use roles::{Roles, Target};
use search::Search;

type Guesser = fn(&mut Search) -> Result<()>;

/// The quickest come first. The last ones do less if there is a guess by their turn.
const GUESSERS: &[Guesser] = &[
    periodic::guess,
    beatty::guess,
    bit_columns::guess,
    exceptions::guess,
    recurrence::guess,
    expressions::guess,
];

/// A formula that is fitted on fewer rows than this, or tested on fewer, says nothing.
const FEWEST_ROWS: usize = 4;
/// How long new formulas are sought. One that is being checked by then is checked to the end.
const SEARCH_TIME: Duration = Duration::from_secs(20);
/// Longer guesses than the first few only say the same at more length.
const MOST_GUESSES: usize = 3;

/// Seeks formulas for the values, the outcomes or else the last column of `rows`.
pub fn guess(rows: &Rows) -> Result<Guesses> {
    let context = rows.context();
    let (guesses, progress) = seek(rows, (!context.force).then_some(SEARCH_TIME))?;
    if progress == Progress::CutShort {
        let seconds = SEARCH_TIME.as_secs();
        context.warn(message![
            "the search was ended after {seconds} s; fewer rows are quicker, and ",
            Setting::Force,
            " searches to the end"
        ]);
    }
    Ok(guesses)
}

/// The same, with whatever is found in `time`.
pub(crate) fn guess_within(rows: &Rows, time: Duration) -> Result<Guesses> {
    Ok(seek(rows, Some(time))?.0)
}

/// How far the guessers have got.
#[derive(PartialEq, Eq)]
enum Progress {
    Finished,
    CutShort,
}

fn seek(rows: &Rows, time: Option<Duration>) -> Result<(Guesses, Progress)> {
    let roles = Roles::of(rows)?;
    let target = roles.target.clone();
    let Split { seen, unseen } = Split::read(rows, roles)?;
    let fitted = seen.rows.len();
    let (mut claims, mut progress) = (Vec::new(), Progress::Finished);
    if fitted >= FEWEST_ROWS && unseen >= FEWEST_ROWS {
        (claims, progress) = run_guessers(rows, &target, &seen, time)?;
    }
    claims.sort_by_cached_key(Claim::length);
    claims.truncate(MOST_GUESSES);
    Ok((
        Guesses::new(claims, fitted, unseen, &target, rows),
        progress,
    ))
}

/// The claims that the guessers find in the time allowed.
fn run_guessers(
    rows: &Rows,
    target: &Target,
    seen: &Data,
    time: Option<Duration>,
) -> Result<(Vec<Claim>, Progress)> {
    let context = rows.context();
    let mut hurried = context.clone();
    if let Some(time) = time {
        hurried = hurried.within(time);
    }
    let mut search = Search::new(rows, target, seen, &hurried);
    let progress = match GUESSERS.iter().try_for_each(|guess| guess(&mut search)) {
        Ok(()) => Progress::Finished,
        Err(error) if error.kind() == ErrorKind::OutOfTime => {
            // The deadline that has passed may be the caller's own.
            context.poll()?;
            Progress::CutShort
        }
        Err(error) => return Err(error),
    };
    Ok((search.into_claims(), progress))
}
