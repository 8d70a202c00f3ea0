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

use grundy_core::{Goal, Result};
use itertools::Itertools;

use super::data::Data;
use super::exceptions::propose_with_exceptions;
use super::search::Search;
use candidate::Candidate;
use pool::Pool;
use sample::Sample;

/// How many samples are tried.
const ROUNDS: usize = 5;
/// The most parts in an expression. Each further part multiplies the work several times over.
const LARGEST_SIZE: usize = 7;
/// The same for a search that can at best shorten a guess that is already there.
const LARGEST_BRIEF_SIZE: usize = 5;
/// Case splits are tried after the single expressions of this size, and before larger ones.
const SIZE_BEFORE_SPLITS: usize = 6;
/// A candidate's first misses are often small special cases, so this later one joins the sample.
const TELLING_MISS: usize = 3;

pub(super) fn guess(search: &mut Search) -> Result<()> {
    let mut sample = Sample::spread_over(search.data);
    let is_brief = search.has_guess();
    let rounds = if is_brief { 1 } else { ROUNDS };
    let largest_size = match search.data.goal {
        Goal::Outcomes => condition::LARGEST_SIDE,
        Goal::Values if is_brief => LARGEST_BRIEF_SIZE,
        Goal::Values => LARGEST_SIZE,
    };
    for _ in 0..rounds {
        match round(search, &sample, largest_size)? {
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

fn round(search: &mut Search, sample: &Sample, largest_size: usize) -> Result<Round> {
    let data = search.data;
    let context = search.context;
    let mut pool = Pool::new(data, sample, context);
    let mut refuting = Vec::new();
    for size in 1..=largest_size {
        pool.grow_to(size, context)?;
        for candidate in candidates(&pool, size, data.goal) {
            context.poll()?;
            let value = |row: &[i64]| candidate.value(&pool, row);
            let miss = telling_miss(data, value);
            refuting.extend(miss);
            // A single expression may have families of exceptions. Anything longer may only be
            // wrong on the first row.
            let is_hopeful = miss.is_none() || matches!(candidate, Candidate::Single(_));
            if is_hopeful && propose_with_exceptions(search, candidate.tree(&pool), value)? {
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
