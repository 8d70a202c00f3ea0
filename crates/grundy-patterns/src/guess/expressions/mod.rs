//! The search among all small expressions, with a case split or two.
//!
//! Expressions are built smallest first, and are known only by their values on a [`Sample`] of
//! the rows. Those that agree there count as one, which is what keeps their number down. Whatever
//! fits the sample is a [`Candidate`], and is tried on all the seen rows. If none is accepted, the
//! rows that refuted them join the sample, and the search starts again.

mod candidate;
mod condition;
mod junctions;
mod operation;
mod pool;
mod sample;
mod splits;
mod vocabulary;

use grundy_core::{Goal, Result};
use grundy_lang::syntax::Node;
use itertools::Itertools;

use super::data::Data;
use super::exceptions::propose_with_exceptions;
use super::pile_function::PileFunction;
use super::search::Search;
use super::shorthand::{Case, cascade, equal};
use candidate::Candidate;
use pool::Pool;
use sample::Sample;
use vocabulary::{COMMON, LOWERED, PLAIN, RAISED, RARE, Vocabulary};

/// How far a search goes.
#[derive(Clone, Copy)]
struct Effort {
    /// How many samples are tried.
    rounds: usize,
    /// The most parts in an expression. Each further part multiplies the work several times over.
    largest_size: usize,
}

const THOROUGH: Effort = Effort {
    rounds: 5,
    largest_size: 7,
};
/// For a search that can at best shorten a guess that is already there.
const BRIEF: Effort = Effort {
    rounds: 1,
    largest_size: 5,
};
/// For a search that can at best rid such a guess of its tricks.
const WITH_SPLITS: Effort = Effort {
    rounds: 2,
    largest_size: SIZE_BEFORE_SPLITS,
};
/// A sample needs some rows beside the first.
const FEWEST_ROWS: usize = 4;
/// Case splits are tried after the single expressions of this size, and before larger ones.
const SIZE_BEFORE_SPLITS: usize = 6;
/// A candidate's first misses are often small special cases, so this later one joins the sample.
const TELLING_MISS: usize = 3;

pub(super) fn guess(search: &mut Search) -> Result<()> {
    let effort = if search.has_guess() { BRIEF } else { THOROUGH };
    seek(search, &COMMON, effort)?;
    if search.has_only_tricks() {
        seek(search, &PLAIN, WITH_SPLITS)?;
    }
    Ok(())
}

pub(super) fn guess_briefly(search: &mut Search) -> Result<()> {
    seek(search, &COMMON, BRIEF)
}

/// Tries the other vocabularies. The rows with an empty pile may be a case of their own.
pub(super) fn guess_further(search: &mut Search) -> Result<()> {
    let data = search.data;
    let Some(value) = value_on_the_border(data) else {
        return seek_in_turn(search, &[&RARE, &LOWERED, &RAISED]);
    };
    seek(search, &RARE, BRIEF)?;
    if search.has_guess() {
        return Ok(());
    }
    let interior = data.filtered(|row| !is_on_the_border(data, row));
    let with_border = |formula| {
        let condition = equal(PileFunction::Min.tree(), Node::integer(0));
        let value = value.clone();
        cascade([Case { value, condition }].into_iter(), formula)
    };
    let seek = |inner: &mut Search| seek_in_turn(inner, &[&COMMON, &RARE, &LOWERED, &RAISED]);
    search.seek_part(&interior, with_border, seek).map(drop)
}

fn is_on_the_border(data: &Data, row: &[i64]) -> bool {
    data.has_pile_list() && data.of_piles(PileFunction::Min, row) == Some(0)
}

/// The formula for the rows with an empty pile, if there are such and it is of the simplest kind.
fn value_on_the_border(data: &Data) -> Option<Node> {
    let border = || {
        data.examples()
            .filter(|(row, _)| is_on_the_border(data, row))
    };
    let (_, first) = border().next()?;
    if border().all(|(_, target)| target == first) {
        return Some(data.constant(first));
    }
    let is_sum = |(row, target)| data.of_piles(PileFunction::Sum, row) == Some(target);
    border().all(is_sum).then(|| PileFunction::Sum.tree())
}

fn seek_in_turn(search: &mut Search, vocabularies: &[&'static Vocabulary]) -> Result<()> {
    for vocabulary in vocabularies {
        if !search.has_guess() {
            seek(search, vocabulary, THOROUGH)?;
        }
    }
    Ok(())
}

fn seek(search: &mut Search, vocabulary: &'static Vocabulary, effort: Effort) -> Result<()> {
    let data = search.data;
    if data.rows.len() < FEWEST_ROWS {
        return Ok(());
    }
    let mut sample = Sample::spread_over(data);
    let largest_size = match data.goal {
        Goal::Outcomes => condition::LARGEST_SIDE,
        Goal::Values => effort.largest_size,
    };
    for _ in 0..effort.rounds {
        let pool = Pool::new(data, vocabulary, &sample, search.context);
        match round(search, pool, largest_size)? {
            Round::Refuted(rows) if !rows.is_empty() => sample.take_in(rows),
            Round::Refuted(_) | Round::Accepted => break,
        }
    }
    Ok(())
}

/// How the search on one sample ended.
enum Round {
    Accepted,
    /// No candidate was accepted, and these rows refuted some of them.
    Refuted(Vec<usize>),
}

fn round(search: &mut Search, mut pool: Pool, largest_size: usize) -> Result<Round> {
    let data = search.data;
    let context = search.context;
    // Two conditions fit by chance too often to be set beside a plain guess.
    let has_plain_guess = search.has_plain_guess();
    let is_wanted = |candidate: &Candidate| !(has_plain_guess && candidate.is_junction());
    let mut refuting = Vec::new();
    for size in 1..=largest_size {
        pool.grow_to(size, context)?;
        for candidate in candidates(&pool, size, data.goal)
            .into_iter()
            .filter(is_wanted)
        {
            context.poll()?;
            let value = |row: &[i64]| candidate.value(&pool, row);
            let miss = telling_miss(data, value);
            refuting.extend(miss);
            // A single expression may have families of exceptions. Anything longer may only be
            // wrong on the first row.
            let is_hopeful = miss.is_none() || matches!(candidate, Candidate::Single(_));
            let propose =
                |search: &mut Search| propose_with_exceptions(search, candidate.tree(&pool), value);
            let is_accepted = match candidate {
                _ if !is_hopeful => false,
                Candidate::Single(_) | Candidate::Condition(_) => propose(search)?,
                _ => search.boldly(propose)?,
            };
            if is_accepted {
                return Ok(Round::Accepted);
            }
        }
    }
    Ok(Round::Refuted(refuting))
}

/// What fits the sample, and is due once the pool has grown to `size`.
fn candidates(pool: &Pool, size: usize, goal: Goal) -> Vec<Candidate> {
    match goal {
        Goal::Outcomes if size == condition::LARGEST_SIDE => junctions::candidates(pool),
        Goal::Outcomes => Vec::new(),
        Goal::Values => {
            let fits = |&entry: &pool::Entry| pool.cells(entry) == pool.target();
            let singles = pool.of_size(size).filter(fits);
            let mut candidates = singles.map(Candidate::Single).collect_vec();
            if size == SIZE_BEFORE_SPLITS {
                candidates.extend(splits::candidates(pool));
            }
            candidates
        }
    }
}

/// A row on which `value` is wrong. The first row does not count: it is often a case of its own.
fn telling_miss(data: &Data, value: impl Fn(&[i64]) -> Option<i64>) -> Option<usize> {
    let is_miss = |(row, target)| value(row) != Some(target);
    let misses = data.examples().positions(is_miss);
    misses.take(TELLING_MISS).last().filter(|&row| row > 0)
}
