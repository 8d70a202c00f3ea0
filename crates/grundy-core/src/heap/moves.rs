//! The moves of one-heap games, word for word.

use super::code::{Code, LEAVES_NONE, LEAVES_ONE, LEAVES_THREE, LEAVES_TWO};
use super::rule::HeapRule;
use crate::search::{Options, Rules};
use crate::{Context, Result, words};

/// A move in one heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeapMove {
    /// The size of the heap before the move.
    pub heap: u64,
    /// The non-empty heaps that the move leaves of it, ascending.
    pub left: Vec<u64>,
}

impl HeapMove {
    /// The move in words, such as "take 2 from the heap of 5, leaving 3".
    pub fn describe(&self) -> String {
        let heap = self.heap;
        let taken = heap - self.left.iter().sum::<u64>();
        let left = words::listed(&self.left);
        match self.left.len() {
            0 => format!("take the whole heap of {heap}"),
            1 => format!("take {taken} from the heap of {heap}, leaving {left}"),
            _ if taken == 0 => format!("split the heap of {heap} into {left}"),
            _ => format!("take {taken} from the heap of {heap}, splitting the rest into {left}"),
        }
    }
}

impl HeapRule {
    /// Visits the non-empty heaps that each move from `heap` leaves, until `visit` fails.
    pub fn for_each_move(
        &self,
        heap: u64,
        context: &Context,
        visit: &mut impl FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        match self {
            Self::Code(code) => visit_code(code, heap, visit),
            Self::Subtraction(set) => visit_subtractions(set, heap, visit),
            Self::Infinite(set) => visit_subtractions(&set.up_to(heap, context)?, heap, visit),
            Self::AllBut(set) => (0..heap)
                .filter(|rest| set.binary_search(&(heap - rest)).is_err())
                .try_for_each(|rest| visit_rest(rest, visit)),
            Self::Grundy => (1..heap.div_ceil(2)).try_for_each(|part| visit(&[part, heap - part])),
            Self::Lasker => {
                (0..heap).try_for_each(|rest| visit_rest(rest, visit))?;
                visit_pairs(heap, visit)
            }
        }
    }
}

/// A state is one heap.
impl Rules for HeapRule {
    fn options(&self, state: &[u64], out: &mut Options) -> Result<()> {
        let context = out.context();
        self.for_each_move(state[0], context, &mut |left| out.push_sum(left.chunks(1)))
    }
}

/// Visits `rest` as one heap, or as none if it is empty.
#[inline]
fn visit_rest(rest: u64, visit: &mut impl FnMut(&[u64]) -> Result<()>) -> Result<()> {
    if rest == 0 {
        visit(&[])
    } else {
        visit(&[rest])
    }
}

#[inline]
fn visit_subtractions(
    set: &[u64],
    heap: u64,
    visit: &mut impl FnMut(&[u64]) -> Result<()>,
) -> Result<()> {
    let mut rests = set.iter().filter_map(|&taken| heap.checked_sub(taken));
    rests.try_for_each(|rest| visit_rest(rest, visit))
}

#[inline]
fn visit_pairs(sum: u64, visit: &mut impl FnMut(&[u64]) -> Result<()>) -> Result<()> {
    (1..=sum / 2).try_for_each(|part| visit(&[part, sum - part]))
}

#[inline]
fn visit_triples(sum: u64, visit: &mut impl FnMut(&[u64]) -> Result<()>) -> Result<()> {
    for least in 1..=sum / 3 {
        let pair = sum - least;
        (least..=pair / 2).try_for_each(|middle| visit(&[least, middle, pair - middle]))?;
    }
    Ok(())
}

#[inline]
fn visit_code(code: &Code, heap: u64, visit: &mut impl FnMut(&[u64]) -> Result<()>) -> Result<()> {
    // Digit i takes i counters.
    for (digit, rest) in code.digits().iter().zip((0..=heap).rev()) {
        if digit & LEAVES_NONE != 0 && rest == 0 {
            visit(&[])?;
        }
        if digit & LEAVES_ONE != 0 && rest > 0 {
            visit(&[rest])?;
        }
        if digit & LEAVES_TWO != 0 {
            visit_pairs(rest, visit)?;
        }
        if digit & LEAVES_THREE != 0 {
            visit_triples(rest, visit)?;
        }
    }
    Ok(())
}
