//! Positions and their values along a line.

use itertools::Itertools;

use super::rule::nonempty_descending;
use crate::MAX_PILE;

/// The numbers `start + a·step`, for a = 0, 1, 2, …
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Progression {
    /// The first of them.
    pub start: u64,
    /// What each gains over the one before.
    pub step: u64,
}

impl Progression {
    /// `None` if it is past 2^63.
    fn at(self, index: u64) -> Option<u64> {
        let number = self.step.checked_mul(index)?.checked_add(self.start)?;
        (number <= MAX_PILE).then_some(number)
    }

    /// The least index at which it is `number`.
    fn index_of(self, number: u64) -> Option<u64> {
        let rise = number.checked_sub(self.start)?;
        let index = rise.checked_div(self.step).unwrap_or(0);
        (index * self.step == rise).then_some(index)
    }
}

/// Positions that are said to be exceptions, with the values that they are said to have.
///
/// If every step is 0 it is a single position, and is called *sporadic*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    /// Descending, without those that stay empty.
    pub(super) piles: Vec<Progression>,
    pub(super) value: Progression,
    /// It stops at the largest `u64`, which is past every position.
    pub(super) sum: Progression,
}

/// One position of a family.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Member {
    /// The non-empty ones, descending.
    pub piles: Vec<u64>,
    pub value: u64,
}

impl Family {
    /// The piles may come in any order.
    pub fn new(piles: impl IntoIterator<Item = Progression>, value: Progression) -> Self {
        let mut piles = piles.into_iter().sorted().rev().collect_vec();
        piles.retain(|&pile| pile != Progression::default());
        let add = |sum: Progression, pile: &Progression| Progression {
            start: sum.start.saturating_add(pile.start),
            step: sum.step.saturating_add(pile.step),
        };
        let sum = piles.iter().fold(Progression::default(), add);
        Self { piles, value, sum }
    }

    /// From a row of a table: the starts of the piles and of the value, and then their steps.
    pub fn from_row(cells: &[u64]) -> Self {
        let (starts, steps) = cells.split_at(cells.len() / 2);
        let progression = |(&start, &step)| Progression { start, step };
        let mut columns = starts.iter().zip_eq(steps).map(progression).collect_vec();
        let value = columns.pop().expect("a row has a value");
        Self::new(columns, value)
    }

    /// The part of it that has at most `count` non-empty piles, if there is any.
    pub fn within(&self, count: usize) -> Option<Self> {
        // Only the first member can have fewer piles than the others.
        self.whole_or_first(|part| part.piles.len() <= count)
    }

    /// All of it if that `suits`, or else its first member if that does.
    pub(super) fn whole_or_first(&self, suits: impl Fn(&Self) -> bool) -> Option<Self> {
        [self.clone(), self.first()].into_iter().find(suits)
    }

    /// Its first member alone.
    fn first(&self) -> Self {
        let alone = |all: &Progression| Progression { step: 0, ..*all };
        Self::new(self.piles.iter().map(alone), alone(&self.value))
    }

    pub(super) fn is_sporadic(&self) -> bool {
        self.sum.step == 0 && self.value.step == 0
    }

    /// `None` if its sum or its value is past 2^63.
    pub(super) fn member(&self, index: u64) -> Option<Member> {
        self.sum.at(index)?;
        let piles: Option<Vec<_>> = self.piles.iter().map(|pile| pile.at(index)).collect();
        Some(Member {
            piles: nonempty_descending(&piles?),
            value: self.value.at(index)?,
        })
    }

    /// Its first member of this value.
    pub(super) fn member_of_value(&self, value: u64) -> Option<Member> {
        self.member(self.value.index_of(value)?)
    }

    /// The value that it gives the non-empty, descending `piles`, whose sum is below 2^63.
    pub(super) fn value_of(&self, piles: &[u64]) -> Option<u64> {
        let index = self.sum.index_of(piles.iter().sum())?;
        // Most families fail at their first pile, and then need no member made.
        if let Some(pile) = self.piles.first()
            && pile
                .at(index)
                .is_none_or(|size| size > 0 && !piles.contains(&size))
        {
            return None;
        }
        let member = self.member(index)?;
        (member.piles == piles).then_some(member.value)
    }
}

/// The value of the non-empty, descending `piles`, if `families` are just the exceptions with
/// that many piles. `None` if their sum is past 2^63.
pub fn value_by(families: &[Family], piles: &[u64]) -> Option<u64> {
    let sum = piles.iter().copied().fold(0, u64::saturating_add);
    let listed = || families.iter().find_map(|family| family.value_of(piles));
    (sum <= MAX_PILE).then(|| listed().unwrap_or(sum))
}
