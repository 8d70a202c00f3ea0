//! The moves of MatchNim.

use itertools::Itertools;

use crate::search::{Options, Rules};
use crate::{Result, words};

/// A move, by the places of the piles in the position that it is made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// The place of the pile that is *cut*: the one that matches are taken from.
    pub pile: usize,
    /// How many matches are taken.
    pub taken: u64,
    /// The places of the piles that are burned.
    pub burned: Vec<usize>,
}

impl Move {
    /// The piles afterwards, each in its place.
    pub fn apply(&self, piles: &[u64]) -> Vec<u64> {
        let mut after = piles.to_vec();
        after[self.pile] -= self.taken;
        for &place in &self.burned {
            after[place] = 0;
        }
        after
    }

    /// The move in words, such as "take 2 from the pile of 5, burn piles of 1 and 3".
    pub fn describe(&self, piles: &[u64]) -> String {
        let take = format!("take {} from the pile of {}", self.taken, piles[self.pile]);
        let burned = self.burned.iter().map(|&place| piles[place]).collect_vec();
        match burned.as_slice() {
            [] => take,
            [only] => format!("{take}, burn a pile of {only}"),
            several => format!("{take}, burn piles of {}", words::listed(several)),
        }
    }
}

/// The one form of a position, in which order and empty piles do not matter.
pub fn nonempty_descending(piles: &[u64]) -> Vec<u64> {
    let nonempty = piles.iter().copied().filter(|&pile| pile > 0);
    nonempty.sorted_unstable_by(|a, b| b.cmp(a)).collect()
}

/// Visits every move, up to the choice among equal piles.
///
/// Burning what is left of the cut pile is not listed, since taking it all does the same.
pub fn for_each_move(piles: &[u64], visit: &mut dyn FnMut(&Move) -> Result<()>) -> Result<()> {
    let mut places = nonempty_places(piles);
    places.sort_by_key(|&place| piles[place]);
    let are_equal = |a: &usize, b: &usize| piles[*a] == piles[*b];
    for equal_piles in places.chunk_by(are_equal) {
        let pile = equal_piles[0];
        let mut others = places.clone();
        others.retain(|&place| place != pile);
        let groups = others.chunk_by(are_equal).collect_vec();
        for taken in 1..=piles[pile] {
            let mut step = Move {
                pile,
                taken,
                burned: Vec::new(),
            };
            visit_burnings(&mut step, &groups, visit)?;
        }
    }
    Ok(())
}

/// Visits `step`, and each way to burn more piles with it. Each of `groups` holds the
/// places of equal piles, so only the number that is burned of it matters.
fn visit_burnings(
    step: &mut Move,
    groups: &[&[usize]],
    visit: &mut dyn FnMut(&Move) -> Result<()>,
) -> Result<()> {
    visit(step)?;
    let already_burned = step.burned.len();
    let most_burned = usize::try_from(step.taken).unwrap_or(usize::MAX);
    for (index, group) in groups.iter().enumerate() {
        for &place in group.iter().take(most_burned - already_burned) {
            step.burned.push(place);
            visit_burnings(step, &groups[index + 1..], visit)?;
        }
        step.burned.truncate(already_burned);
    }
    Ok(())
}

/// A move from `piles` to the position with the non-empty piles `target`, if there is one.
pub fn move_between(piles: &[u64], target: &[u64]) -> Option<Move> {
    // One pile of the target is what is left of the cut pile, or else nothing is left of it.
    let leaving_some = (0..target.len()).find_map(|place| {
        let kept = target[..place].iter().chain(&target[place + 1..]);
        move_keeping(piles, kept, target[place])
    });
    leaving_some.or_else(|| move_keeping(piles, target, 0))
}

/// The move that keeps piles of the sizes `kept`, cuts the largest other pile down to
/// `left`, and burns the rest. `None` if that is not legal.
fn move_keeping<'a>(
    piles: &[u64],
    kept: impl IntoIterator<Item = &'a u64>,
    left: u64,
) -> Option<Move> {
    let mut burned = nonempty_places(piles);
    for &size in kept {
        let index = burned.iter().position(|&place| piles[place] == size)?;
        burned.remove(index);
    }
    let largest = burned.iter().position_max_by_key(|&&place| piles[place])?;
    let pile = burned.remove(largest);
    let taken = piles[pile].checked_sub(left)?;
    let is_legal = taken >= burned.len().max(1) as u64;
    is_legal.then_some(Move {
        pile,
        taken,
        burned,
    })
}

fn nonempty_places(piles: &[u64]) -> Vec<usize> {
    piles.iter().positions(|&pile| pile > 0).collect()
}

/// The rule word for word, on states in the form of [`nonempty_descending`].
pub struct MatchNim;

impl Rules for MatchNim {
    fn options(&self, state: &[u64], out: &mut Options) -> Result<()> {
        for_each_move(state, &mut |step| {
            out.push(&nonempty_descending(&step.apply(state)))
        })
    }
}
