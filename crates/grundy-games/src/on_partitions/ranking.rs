//! Numbering the partitions without gaps: by total, and within a total in lexicographic order.

use std::ops::Range;

pub(super) struct Ranking {
    /// One more than the greatest total.
    side: usize,
    /// At `side × n + k`, the partitions of n whose parts are at most k.
    below: Vec<usize>,
    /// Where the partitions of each total start, and then where the last end.
    starts: Vec<usize>,
}

impl Ranking {
    /// The partitions of this total are more than 2^50, and so more than any memory holds.
    pub const TOO_LARGE: u64 = 300;

    /// For the totals up to `greatest`, which is not too large.
    pub fn new(greatest: u64) -> Self {
        let side = greatest as usize + 1;
        let mut below = vec![0; side * side];
        let mut starts = vec![0];
        below[..side].fill(1);
        for total in 0..side {
            for largest in (1..side).filter(|_| total > 0) {
                let with_it = total
                    .checked_sub(largest)
                    .map_or(0, |rest| below[side * rest + largest]);
                below[side * total + largest] = below[side * total + largest - 1] + with_it;
            }
            starts.push(starts[total] + below[side * total + side - 1]);
        }
        Self {
            side,
            below,
            starts,
        }
    }

    pub fn len(&self) -> usize {
        self.starts[self.side]
    }

    /// The ranks of the partitions of `total`.
    pub fn of_total(&self, total: u64) -> Range<usize> {
        self.starts[total as usize]..self.starts[total as usize + 1]
    }

    /// `rows` add up to `total`.
    #[inline]
    pub fn rank(&self, rows: &[u64], total: u64) -> usize {
        let mut rest = total as usize;
        let mut rank = self.starts[rest];
        // The first partition of any rest is all ones.
        for &row in rows.iter().take_while(|&&row| row > 1) {
            rank += self.below[self.side * rest + row as usize - 1];
            rest -= row as usize;
        }
        rank
    }

    /// Puts the partition of `total` that has this rank in `rows`.
    pub fn unrank(&self, rank: usize, total: u64, rows: &mut Vec<u64>) {
        let mut rest = total as usize;
        let mut place = rank - self.starts[rest];
        rows.clear();
        while place > 0 {
            let below = &self.below[self.side * rest..][..rest];
            let row = below.partition_point(|&earlier| earlier <= place);
            place -= below[row - 1];
            rest -= row;
            rows.push(row as u64);
        }
        rows.resize(rows.len() + rest, 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rank_is_one_partition() {
        let ranking = Ranking::new(20);
        let mut rows = Vec::new();
        for total in 0..=20 {
            for rank in ranking.of_total(total) {
                ranking.unrank(rank, total, &mut rows);
                assert!(rows.iter().rev().is_sorted() && rows.iter().sum::<u64>() == total);
                assert_eq!(ranking.rank(&rows, total), rank);
            }
        }
        // OEIS A000041 and A000070.
        assert_eq!(ranking.of_total(20).len(), 627);
        assert_eq!(Ranking::new(65).len(), 14_320_697);
    }
}
