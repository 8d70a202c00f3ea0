//! The search among small expressions, with a case split or two.

use grundy_core::{Context, Result};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::pool::{Cells, Pool, SAMPLE};
use super::{Data, cascade, exceptions};

/// A wrong candidate adds the row that refutes it to the sample, for this many rounds.
const ROUNDS: usize = 5;
const LARGEST: usize = 7;
/// The wrong candidates tried in a round.
const TRIES: usize = 40;

/// `left == right` or `left <= right`, or its negation, with the sample rows on which it holds.
#[derive(Clone, Copy)]
struct Test {
    left: usize,
    right: usize,
    sign: &'static str,
    rows: u64,
}

enum Candidate {
    /// Values under conditions, then the value otherwise.
    Cases(Vec<(Test, usize)>, usize),
    /// Tests joined by `or`, or else by `and`.
    Condition(Vec<Test>, bool),
}

impl Test {
    fn holds(&self, pool: &Pool, row: &[i64]) -> Option<bool> {
        let (left, right) = (
            pool.value(pool.forms[self.left], row)?,
            pool.value(pool.forms[self.right], row)?,
        );
        Some(match self.sign {
            "==" => left == right,
            "!=" => left != right,
            "<=" => left <= right,
            _ => left > right,
        })
    }

    fn text(&self, pool: &Pool) -> String {
        format!(
            "{} {} {}",
            pool.text(self.left, 4),
            self.sign,
            pool.text(self.right, 4)
        )
    }
}

impl Candidate {
    fn value(&self, pool: &Pool, row: &[i64]) -> Option<i64> {
        match self {
            Self::Cases(cases, otherwise) => {
                let chosen = cases
                    .iter()
                    .map(|(test, value)| Some(test.holds(pool, row)?.then_some(*value)))
                    .find(|case| *case != Some(None));
                pool.value(pool.forms[chosen.unwrap_or(Some(Some(*otherwise)))??], row)
                    .map(i64::from)
            }
            Self::Condition(tests, any) => {
                let decisive = tests
                    .iter()
                    .map(|test| test.holds(pool, row))
                    .find(|holds| *holds != Some(!any));
                decisive.unwrap_or(Some(!any)).map(i64::from)
            }
        }
    }

    fn text(&self, pool: &Pool) -> String {
        match self {
            Self::Cases(cases, otherwise) => cascade(
                cases
                    .iter()
                    .map(|(test, value)| (pool.text(*value, 0), test.text(pool))),
                &pool.text(*otherwise, 0),
            ),
            Self::Condition(tests, any) => {
                format!(
                    "({})",
                    tests.iter().map(|test| test.text(pool)).join(if *any {
                        " or "
                    } else {
                        " and "
                    })
                )
            }
        }
    }
}

fn rows_where(left: &Cells, right: &Cells, holds: impl Fn(&i32, &i32) -> bool) -> u64 {
    left.iter()
        .zip(right)
        .fold(0, |rows, (a, b)| rows << 1 | u64::from(holds(a, b)))
}

/// One test for each behaviour, smallest first.
fn tests(pool: &Pool) -> Vec<Test> {
    let pairs = iproduct!(pool.up_to(5), pool.up_to(1))
        .chain(iproduct!(pool.up_to(3), pool.up_to(3)).filter(|(left, right)| left > right));
    let mut known = FxHashSet::default();
    let both = pairs
        .sorted_by_key(|&(left, right)| (pool.size(left) + pool.size(right), right))
        .flat_map(|(left, right)| {
            let [equal, at_most] = [i32::eq, i32::le]
                .map(|holds| rows_where(&pool.cells[left], &pool.cells[right], holds));
            [
                ("==", equal),
                ("<=", at_most),
                ("!=", !equal),
                (">", !at_most),
            ]
            .map(|(sign, rows)| Test {
                left,
                right,
                sign,
                rows,
            })
        });
    both.filter(|test| known.insert(test.rows)).collect()
}

fn conditions(tests: &[Test], wanted: u64) -> Vec<Candidate> {
    let mut found = tests
        .iter()
        .filter(|test| test.rows == wanted)
        .map(|test| Candidate::Condition(vec![*test], true))
        .collect_vec();
    for any in [true, false] {
        // For `and`, the negations must cover the negation.
        let rows = |rows: u64| if any { rows } else { !rows };
        let parts = tests
            .iter()
            .filter(|test| rows(test.rows) & !rows(wanted) == 0)
            .take(1500)
            .collect_vec();
        let pairs = parts.iter().enumerate().flat_map(|(place, later)| {
            parts[..place]
                .iter()
                .map(move |earlier| (**earlier, **later))
        });
        let covering = pairs.filter(|(a, b)| rows(a.rows) | rows(b.rows) == rows(wanted));
        found.extend(
            covering
                .take(TRIES / 2)
                .map(|(a, b)| Candidate::Condition(vec![a, b], any)),
        );
    }
    found
}

fn splits(pool: &Pool, tests: &[Test], target: &Cells) -> Vec<Candidate> {
    let mut known = FxHashSet::default();
    let matches = pool
        .up_to(5)
        .map(|index| (index, rows_where(&pool.cells[index], target, i32::eq)));
    let terms = matches
        .filter(|(_, rows)| rows.count_ones() >= 6 && known.insert(*rows))
        .take(3000)
        .collect_vec();
    // Among `rows`, a test that holds only where one term is right, and wherever the others are all wrong.
    let separating = |rows: u64, right: u64, others: u64| {
        tests
            .iter()
            .find(|test| test.rows & rows & !right == 0 && rows & !others & !test.rows == 0)
    };
    let pairs = terms
        .iter()
        .enumerate()
        .flat_map(|(place, later)| terms[..place].iter().map(move |earlier| (earlier, later)));
    let two = pairs.filter(|(a, b)| a.1 | b.1 == u64::MAX).take(400);
    let two = two.filter_map(|(a, b)| {
        Some(Candidate::Cases(
            vec![(*separating(u64::MAX, a.1, b.1)?, a.0)],
            b.0,
        ))
    });
    let triples = terms
        .iter()
        .take(60)
        .permutations(3)
        .filter(|three| three[0].1 | three[1].1 | three[2].1 == u64::MAX)
        .take(1500);
    let three = triples.filter_map(|three| {
        let first = separating(u64::MAX, three[0].1, three[1].1 | three[2].1)?;
        let second = separating(!first.rows, three[1].1, three[2].1)?;
        Some(Candidate::Cases(
            vec![(*first, three[0].0), (*second, three[1].0)],
            three[2].0,
        ))
    });
    two.take(TRIES).chain(three.take(TRIES)).collect()
}

/// Rows spread over the sizes, for each kind of target in turn. The first row is left out: it is often a case of its own.
fn first_sample(data: &Data) -> Vec<usize> {
    let groups = (1..data.rows.len())
        .into_group_map_by(|&row| data.targets[row].clamp(0, 2))
        .into_iter()
        .sorted()
        .collect_vec();
    let pick = |turn: usize| {
        let group = &groups[if data.boolean {
            turn
        } else {
            (turn % 6).min(groups.len() - 1)
        } % groups.len()]
        .1;
        let spread = (turn as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 33;
        group[spread as usize
            % if turn.is_multiple_of(5) {
                group.len().min(40)
            } else {
                group.len()
            }]
    };
    (0..SAMPLE).map(pick).collect()
}

/// Proposes formulas until one is taken. With `briefly`, only the quickest are sought.
pub(super) fn search(
    data: &Data,
    briefly: bool,
    context: &Context,
    propose: &mut dyn FnMut(String) -> Result<bool>,
) -> Result<()> {
    let mut sample = first_sample(data);
    let room = (context.memory as usize / 2000).min(500_000);
    for _ in 0..ROUNDS {
        let Some(&rows) = sample.last_chunk::<SAMPLE>() else {
            break;
        };
        let target: Cells = rows.map(|row| data.targets[row].try_into().unwrap_or(i32::MIN));
        let (mut pool, mut refuting) = (Pool::new(data, &rows), Vec::<usize>::new());
        for size in 1..=if briefly || data.boolean { 5 } else { LARGEST } {
            if size > 1 {
                pool.grow(room, &target, context)?;
            }
            let whole = (pool.up_to(size - 1).end..pool.up_to(size).end)
                .filter(|&index| !data.boolean && pool.cells[index] == target);
            let mut candidates = whole
                .map(|index| Candidate::Cases(Vec::new(), index))
                .collect_vec();
            if size == 5 && data.boolean {
                candidates = conditions(&tests(&pool), rows_where(&target, &[1; SAMPLE], i32::eq));
            } else if size == 6 {
                candidates.extend(
                    splits(&pool, &tests(&pool), &target)
                        .into_iter()
                        .sorted_by_cached_key(|candidate| candidate.text(&pool).len()),
                );
            }
            for candidate in candidates {
                context.poll()?;
                let wrong = (0..data.rows.len()).filter(|&row| {
                    candidate.value(&pool, &data.rows[row]) != Some(data.targets[row])
                });
                let wrong = wrong.take(3).collect_vec();
                refuting.extend(wrong.last().filter(|&&row| row > 0));
                // A single expression may stand with families of exceptions; a split, only with the first row.
                let patchable = wrong.iter().all(|&row| row == 0)
                    || matches!(&candidate, Candidate::Cases(cases, _) if cases.is_empty());
                let formula = patchable
                    .then(|| {
                        exceptions::patched(
                            data,
                            &candidate.text(&pool),
                            |row| candidate.value(&pool, row),
                            context,
                        )
                    })
                    .transpose()?
                    .flatten();
                if formula.map_or(Ok(false), &mut *propose)? {
                    return Ok(());
                }
            }
        }
        if refuting.is_empty() || briefly {
            break;
        }
        sample.extend(refuting.into_iter().unique().take(8));
    }
    Ok(())
}
