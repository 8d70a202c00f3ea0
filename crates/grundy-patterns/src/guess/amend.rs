//! A formula that is right but for a few small rows.

use std::collections::BTreeMap;

use grundy_core::Result;
use grundy_lang::syntax::Node;

use super::data::size;
use super::search::Search;
use super::shorthand::{Case, cascade, one_of, tuple_of};

/// A theorem with more exceptions than this is not one that people state.
pub(super) const MOST_EXCEPTIONS: usize = 24;

/// Proposes `formula`, with a case for the rows on which it is wrong if those are few and small.
///
/// `value` gives what it is on the inputs of a row. The result says whether it was accepted.
pub(super) fn propose_amended(
    search: &mut Search,
    formula: Node,
    value: impl Fn(&[i64]) -> Option<i64>,
) -> Result<bool> {
    let data = search.data;
    let mut exceptions: BTreeMap<i64, Vec<Node>> = BTreeMap::new();
    let wrong = data.examples();
    let wrong = wrong.filter(|&(row, target)| value(row) != Some(target));
    for (earlier, (row, target)) in wrong.enumerate() {
        // Exceptions that go on into the larger rows are not likely to have ended.
        if earlier == MOST_EXCEPTIONS || 2 * size(row) > data.max {
            return Ok(false);
        }
        exceptions.entry(target).or_default().push(tuple_of(row));
    }
    let cases = exceptions.into_iter().rev().map(|(target, rows)| Case {
        value: data.constant(target),
        condition: one_of(data.position(), rows),
    });
    search.propose(cascade(cases, formula))
}
