//! Candidates for values that fall into two or three cases.
//!
//! The values come first: a few expressions, of which one or another is right on every row of the
//! sample. Then conditions are sought that tell which to take.

use grundy_lang::syntax::Style;
use itertools::iproduct;
use rustc_hash::FxHashSet;

use super::candidate::{Branch, Candidate, pairs};
use super::condition::Condition;
use super::pool::{Entry, Pool};
use super::sample::{EVERY_ROW, RowSet, is_subset, rows_where};

/// The size of the largest expression for one case.
const LARGEST_PIECE: usize = 5;
/// An expression that is right on fewer rows of the sample is so by chance.
const FEWEST_RIGHT_ROWS: u32 = 6;
/// The pieces that are tried in pairs, which makes some millions of pairs.
const MOST_PIECES: usize = 3000;
/// The pieces that are tried in threes, which makes some 200,000 of those.
const MOST_PIECES_OF_THREE: usize = 60;
/// The pairs for which a condition is sought. Each costs a pass over all conditions.
const MOST_PAIRS: usize = 400;
/// The same for threes.
const MOST_TRIPLES: usize = 1500;
/// The candidates with each number of cases. Each costs a pass over the seen rows.
const MOST_CANDIDATES: usize = 40;

/// An expression that gives the target on a part of the sample.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Piece {
    entry: Entry,
    right_on: RowSet,
}

/// The splits that fit the sample, with the least to read first.
pub(super) fn candidates(pool: &Pool) -> Vec<Candidate> {
    let pieces = pieces(pool);
    let conditions = Condition::all(pool);
    let mut candidates = in_two(&pieces, &conditions);
    candidates.extend(in_three(&pieces, &conditions));
    candidates.sort_by_cached_key(|candidate| {
        let tree = candidate.tree(pool);
        tree.printed(Style::Readable).to_string().len()
    });
    candidates
}

/// The smallest expression that is right on each set of rows.
fn pieces(pool: &Pool) -> Vec<Piece> {
    let piece = |entry| Piece {
        entry,
        right_on: rows_where(pool.cells(entry), pool.target(), |a, b| a == b),
    };
    let mut known = FxHashSet::default();
    pool.up_to(LARGEST_PIECE)
        .map(piece)
        .filter(|piece| piece.right_on.count_ones() >= FEWEST_RIGHT_ROWS)
        .filter(|piece| known.insert(piece.right_on))
        .take(MOST_PIECES)
        .collect()
}

fn in_two(pieces: &[Piece], conditions: &[Condition]) -> Vec<Candidate> {
    let split = |(a, b): (Piece, Piece)| {
        let only = branch(a, EVERY_ROW, b.right_on, conditions)?;
        Some(Candidate::Split {
            branches: vec![only],
            otherwise: b.entry,
        })
    };
    pairs(pieces)
        .filter(|(a, b)| a.right_on | b.right_on == EVERY_ROW)
        .take(MOST_PAIRS)
        .filter_map(split)
        .take(MOST_CANDIDATES)
        .collect()
}

fn in_three(pieces: &[Piece], conditions: &[Condition]) -> Vec<Candidate> {
    let split = |(a, b, c): (&Piece, &Piece, &Piece)| {
        let first = branch(*a, EVERY_ROW, b.right_on | c.right_on, conditions)?;
        let second = branch(*b, !first.condition.rows, c.right_on, conditions)?;
        Some(Candidate::Split {
            branches: vec![first, second],
            otherwise: c.entry,
        })
    };
    let pieces = &pieces[..pieces.len().min(MOST_PIECES_OF_THREE)];
    iproduct!(pieces, pieces, pieces)
        .filter(|(a, b, c)| a != b && a != c && b != c)
        .filter(|(a, b, c)| a.right_on | b.right_on | c.right_on == EVERY_ROW)
        .take(MOST_TRIPLES)
        .filter_map(split)
        .take(MOST_CANDIDATES)
        .collect()
}

/// `piece` under the smallest condition that suits it.
///
/// Of the rows that are still `open`, the condition must take only those where the piece is right,
/// and leave only those that later pieces have `covered`.
fn branch(piece: Piece, open: RowSet, covered: RowSet, conditions: &[Condition]) -> Option<Branch> {
    let suits = |condition: &&Condition| {
        is_subset(open & condition.rows, piece.right_on)
            && is_subset(open & !condition.rows, covered)
    };
    Some(Branch {
        value: piece.entry,
        condition: *conditions.iter().find(suits)?,
    })
}
