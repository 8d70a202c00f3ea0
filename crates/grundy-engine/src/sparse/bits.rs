//! A set of numbers that finds the next absent one quickly, however many it has in a row.

const BITS: usize = u64::BITS as usize;

pub(super) struct Bits {
    /// The first has a bit for each number. Each next one has a bit for each word of the one
    /// before, which is set if that is full. Each ends with a word that stays empty.
    levels: Vec<Vec<u64>>,
}

impl Bits {
    /// An empty set for the numbers below `limit`.
    pub fn new(mut limit: usize) -> Self {
        let mut levels = Vec::new();
        loop {
            let words = limit.div_ceil(BITS);
            levels.push(vec![0; words + 2]);
            if words <= 1 {
                return Self { levels };
            }
            limit = words;
        }
    }

    #[inline]
    pub fn insert(&mut self, mut number: usize) {
        for level in &mut self.levels {
            let word = &mut level[number / BITS];
            *word |= 1 << (number % BITS);
            if *word != u64::MAX {
                return;
            }
            number /= BITS;
        }
    }

    #[inline]
    pub fn remove(&mut self, mut number: usize) {
        for level in &mut self.levels {
            level[number / BITS] &= !(1 << (number % BITS));
            number /= BITS;
        }
    }

    /// A bit for each of the numbers from `first` on, which is below the limit.
    #[inline]
    pub fn word_from(&self, first: usize) -> u64 {
        let words = &self.levels[0][first / BITS..];
        let both = u128::from(words[1]) << BITS | u128::from(words[0]);
        (both >> (first % BITS)) as u64
    }

    /// The least absent number from `first` on, which is below the limit. It may be the limit.
    #[inline]
    pub fn next_absent(&self, first: usize) -> usize {
        let mut place = first;
        let mut height = 0;
        loop {
            let absent = !self.levels[height][place / BITS] >> (place % BITS);
            if absent != 0 {
                place += absent.trailing_zeros() as usize;
                break;
            }
            place = place / BITS + 1;
            if height + 1 == self.levels.len() {
                place *= BITS;
                break;
            }
            height += 1;
        }
        for level in self.levels[..height].iter().rev() {
            place = place * BITS + level[place].trailing_ones() as usize;
        }
        place
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_absent_number_is_found_across_levels() {
        for limit in [1, 64, 65, 4096, 4100, 300_000] {
            let mut bits = Bits::new(limit);
            (0..limit).for_each(|number| bits.insert(number));
            assert_eq!(bits.next_absent(0), limit);
            assert_eq!(bits.next_absent(limit - 1), limit);
            let gap = limit * 9 / 10;
            bits.remove(gap);
            assert_eq!(bits.next_absent(0), gap);
            assert_eq!(bits.word_from(gap) & 1, 0);
        }
    }
}
