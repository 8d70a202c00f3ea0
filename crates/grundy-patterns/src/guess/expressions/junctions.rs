//! Candidates for outcomes: one condition, or two that are joined by `or` or by `and`.

use itertools::Itertools;

use super::candidate::{Candidate, pairs};
use super::condition::Condition;
use super::pool::Pool;
use super::sample::{RowSet, SAMPLE_ROWS, is_subset, rows_where};

/// The conditions that are tried in pairs, which makes about a million pairs.
const MOST_PARTS: usize = 1500;
/// The candidates with each of the two words. Each costs a pass over the seen rows.
const MOST_CANDIDATES: usize = 20;

/// What holds on just the losing rows of the sample.
pub(super) fn candidates(pool: &Pool) -> Vec<Candidate> {
    let losing = rows_where(pool.target(), &[1; SAMPLE_ROWS], |a, b| a == b);
    let conditions = Condition::all(pool);
    let mut candidates = Vec::new();

    let exact = conditions.iter().find(|only| only.rows == losing);
    candidates.extend(exact.copied().map(Candidate::Condition));
    for (a, b) in covering_pairs(&conditions, losing, |part| part.rows) {
        candidates.push(Candidate::Either(a, b));
    }
    // `a and b` is false just where one of the two is false.
    for (a, b) in covering_pairs(&conditions, !losing, |part| !part.rows) {
        candidates.push(Candidate::Both(a, b));
    }
    candidates
}

/// The first pairs of conditions whose `rows` together are just the `wanted` ones.
fn covering_pairs(
    conditions: &[Condition],
    wanted: RowSet,
    rows: impl Fn(&Condition) -> RowSet,
) -> Vec<(Condition, Condition)> {
    let parts = conditions
        .iter()
        .filter(|part| is_subset(rows(part), wanted))
        .take(MOST_PARTS)
        .collect_vec();
    pairs(&parts)
        .filter(|(a, b)| rows(a) | rows(b) == wanted)
        .take(MOST_CANDIDATES)
        .map(|(a, b)| (*a, *b))
        .collect()
}
