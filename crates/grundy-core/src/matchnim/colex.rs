//! Numbering the multisets of piles, so that an array can have an entry for each.
//!
//! Ascending piles are put in colexicographic order: by their largest pile, then by the
//! next, and so on. The *rank* of a multiset in that order is a sum with a term for each pile.

use std::ops::RangeInclusive;

/// The number of multisets of `count` sizes from 0 to `max`, roughly.
pub(super) fn multisets(count: usize, max: u64) -> f64 {
    let factor = |place: usize| (max as f64 + place as f64) / place as f64;
    (1..=count).map(factor).product()
}

/// The ranks of ascending piles whose sizes lie in one range.
pub(super) struct Colex {
    /// `terms[place][size]` is the number of multisets of `place + 1` piles below `size`.
    terms: Vec<Vec<usize>>,
    least: usize,
    max: usize,
}

impl Colex {
    /// Ranks for up to `count` piles.
    pub(super) fn new(count: usize, sizes: RangeInclusive<usize>) -> Self {
        let (least, max) = sizes.into_inner();
        let smaller_sizes = |size: usize| size.saturating_sub(least);
        let mut row: Vec<usize> = (0..=max + 1).map(smaller_sizes).collect();
        let mut terms = vec![row.clone()];
        for _ in 1..count {
            for size in 1..row.len() {
                row[size] += row[size - 1];
            }
            terms.push(row.clone());
        }
        Self { terms, least, max }
    }

    /// The largest size of a pile.
    pub(super) fn max(&self) -> usize {
        self.max
    }

    /// What a pile of `size` at `place` adds to the rank.
    #[inline]
    pub(super) fn term(&self, place: usize, size: usize) -> usize {
        self.terms[place][size]
    }

    /// The number of multisets of `count` piles below `size`. They are the first in order.
    #[inline]
    pub(super) fn below(&self, count: usize, size: usize) -> usize {
        self.term(count - 1, size)
    }

    /// The number of all multisets of `count` piles.
    pub(super) fn total(&self, count: usize) -> usize {
        self.below(count, self.max + 1)
    }

    /// Fills `piles` with the multiset of this rank.
    #[inline]
    pub(super) fn unrank(&self, mut rank: usize, piles: &mut [usize]) {
        for (pile, terms) in piles.iter_mut().zip(&self.terms).rev() {
            *pile = terms.partition_point(|&term| term <= rank) - 1;
            rank -= terms[*pile];
        }
    }

    /// Steps to the multiset of the next rank. After the last one, a pile is past the range.
    #[inline]
    pub(super) fn advance(&self, piles: &mut [usize]) {
        let last = piles.len() - 1;
        let can_grow = |&place: &usize| piles[place] < piles[place + 1];
        let growing = (0..last).find(can_grow).unwrap_or(last);
        piles[growing] += 1;
        piles[..growing].fill(self.least);
    }

    /// Each pile, from the largest down, with the rank of the others.
    #[inline]
    pub(super) fn without_each(&self, piles: &[usize]) -> impl Iterator<Item = Removal> {
        let last = piles.len() - 1;
        let all_but_last = piles[..last].iter().zip(&self.terms);
        let mut others: usize = all_but_last.map(|(&pile, terms)| terms[pile]).sum();
        (0..=last).rev().map(move |place| {
            let pile = piles[place];
            if place < last {
                // The next larger pile takes this one's place.
                others += self.term(place, piles[place + 1]) - self.term(place, pile);
            }
            Removal { pile, others }
        })
    }
}

/// One pile of a multiset, set apart.
pub(super) struct Removal {
    /// Its size.
    pub pile: usize,
    /// The rank of the other piles.
    pub others: usize,
}

/// The ranks of one multiset with any one or two piles left out, each in constant time.
pub(super) struct PartialRanks {
    /// `sums[shift][n]` adds the terms of the first n piles, each moved down by `shift` places.
    sums: [Vec<usize>; 3],
}

impl PartialRanks {
    /// Room for a multiset of `count` piles.
    pub(super) fn new(count: usize) -> Self {
        let sums = std::array::from_fn(|_| vec![0; count + 1]);
        Self { sums }
    }

    /// Turns to the multiset `piles`.
    #[inline]
    pub(super) fn load(&mut self, piles: &[usize], colex: &Colex) {
        for (shift, sums) in self.sums.iter_mut().enumerate() {
            for place in shift..piles.len() {
                sums[place + 1] = sums[place] + colex.term(place - shift, piles[place]);
            }
        }
    }

    /// The rank without the pile at `place`.
    #[inline]
    pub(super) fn without(&self, place: usize) -> usize {
        let [unmoved, down_one, _] = &self.sums;
        let end = down_one.len() - 1;
        unmoved[place] + (down_one[end] - down_one[place + 1])
    }

    /// The rank without the piles at two different places.
    #[inline]
    pub(super) fn without_both(&self, one: usize, other: usize) -> usize {
        let [unmoved, down_one, down_two] = &self.sums;
        let low = one.min(other);
        let high = one.max(other);
        let end = down_two.len() - 1;
        unmoved[low] + (down_one[high] - down_one[low + 1]) + (down_two[end] - down_two[high + 1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_a_rank_agrees() {
        const COUNT: usize = 4;
        for least in [0, 1] {
            let colex = Colex::new(COUNT, least..=5);
            let rank_without = |piles: &[usize], places: &[usize]| -> usize {
                let kept = (0..COUNT).filter(|place| !places.contains(place));
                let term = |(to, from): (usize, usize)| colex.term(to, piles[from]);
                kept.enumerate().map(term).sum()
            };
            let mut partial = PartialRanks::new(COUNT);
            let mut piles = [least; COUNT];
            for rank in 0..colex.total(COUNT) {
                let mut unranked = [0; COUNT];
                colex.unrank(rank, &mut unranked);
                assert_eq!(unranked, piles);
                assert_eq!(rank_without(&piles, &[]), rank);

                partial.load(&piles, &colex);
                for (place, removal) in (0..COUNT).rev().zip(colex.without_each(&piles)) {
                    assert_eq!(removal.others, rank_without(&piles, &[place]));
                    assert_eq!(partial.without(place), removal.others);
                    for other in 0..place {
                        let expected = rank_without(&piles, &[place, other]);
                        assert_eq!(partial.without_both(place, other), expected);
                    }
                }
                colex.advance(&mut piles);
            }
        }
    }
}
