//! The moves of MatchNim.

use itertools::Itertools;

use crate::Result;
use crate::search::{Options, Rules};

/// A move, by the places of the piles in the position that it is made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub pile: usize,
    pub taken: u64,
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

    pub fn describe(&self, piles: &[u64]) -> String {
        let take = format!("take {} from the pile of {}", self.taken, piles[self.pile]);
        match self
            .burned
            .iter()
            .map(|&place| piles[place])
            .collect_vec()
            .as_slice()
        {
            [] => take,
            [only] => format!("{take}, burn a pile of {only}"),
            [most @ .., last] => format!(
                "{take}, burn piles of {} and {last}",
                most.iter().join(", ")
            ),
        }
    }
}

/// The one form of a position: order and empty piles do not matter.
pub fn nonempty_descending(piles: &[u64]) -> Vec<u64> {
    piles
        .iter()
        .copied()
        .filter(|&pile| pile > 0)
        .sorted_unstable_by(|a, b| b.cmp(a))
        .collect()
}

/// Visits every move, up to the choice among equal piles.
///
/// Burning what is left of the pile taken from is not listed: taking it all does the same.
pub fn for_each_move(piles: &[u64], visit: &mut dyn FnMut(&Move) -> Result<()>) -> Result<()> {
    let places = (0..piles.len())
        .filter(|&place| piles[place] > 0)
        .sorted_by_key(|&place| piles[place])
        .collect_vec();
    for &pile in places.iter().dedup_by(|&&a, &&b| piles[a] == piles[b]) {
        let others = places
            .iter()
            .copied()
            .filter(|&place| place != pile)
            .collect_vec();
        let groups = others.chunk_by(|&a, &b| piles[a] == piles[b]).collect_vec();
        for taken in 1..=piles[pile] {
            burn(
                &groups,
                &mut Move {
                    pile,
                    taken,
                    burned: Vec::new(),
                },
                visit,
            )?;
        }
    }
    Ok(())
}

fn burn(
    groups: &[&[usize]],
    chosen: &mut Move,
    visit: &mut dyn FnMut(&Move) -> Result<()>,
) -> Result<()> {
    visit(chosen)?;
    let before = chosen.burned.len();
    for (place, group) in groups.iter().enumerate() {
        for &pile in group.iter().take(
            chosen
                .taken
                .saturating_sub(before as u64)
                .try_into()
                .unwrap_or(usize::MAX),
        ) {
            chosen.burned.push(pile);
            burn(&groups[place + 1..], chosen, visit)?;
        }
        chosen.burned.truncate(before);
    }
    Ok(())
}

/// A move from `piles` to the position with the non-empty piles `target`, if there is one.
pub fn move_between(piles: &[u64], target: &[u64]) -> Option<Move> {
    let cuts = (0..target.len()).map(Some).chain([None]);
    cuts.into_iter().find_map(|cut| {
        let mut spare = (0..piles.len())
            .filter(|&place| piles[place] > 0)
            .collect_vec();
        for (_, kept) in target
            .iter()
            .enumerate()
            .filter(|(place, _)| Some(*place) != cut)
        {
            spare.remove(spare.iter().position(|&place| piles[place] == *kept)?);
        }
        let pile = spare.remove(spare.iter().position_max_by_key(|&&place| piles[place])?);
        let taken = piles[pile].checked_sub(cut.map_or(0, |place| target[place]))?;
        (taken >= spare.len().max(1) as u64).then_some(Move {
            pile,
            taken,
            burned: spare,
        })
    })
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
