//! For each value, a bitmap of the recent heaps that have it.
//!
//! The bitmaps are cut into pages of 256 heaps. A page has one cache line for each value,
//! holding its own heaps and those of the next page, so no load straddles two lines, and
//! the lines that one split needs for all values lie together. The pages form a ring.
//! A value's line is xored with its page's number, or its lines would all share one cache set.

use super::LANES;

/// The most that the bitmaps take together.
const BUDGET: usize = 32 << 20;
const LINE: usize = 64;
/// Pages kept empty ahead of the newest heap.
const SLACK: usize = 4;
/// Within a block a value can rise by one a heap, and must still fit 16 bits.
const MOST_ROWS: usize = 1 << 14;

/// A smaller part of a split, and its value.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub heap: u32,
    pub value: u32,
}

/// Where the partners of a part lie, for the splits of value 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub byte: u32,
    /// From 1 to 8.
    pub bits: u32,
}

#[derive(Default)]
pub(super) struct History {
    /// How far the sums lag behind the heaps.
    most_taken: usize,
    /// With room to align the first line and to load past the last.
    storage: Vec<u8>,
    start: usize,
    rows: usize,
    pages: usize,
    recorded: usize,
    /// The first page that may still hold an earlier turn of the ring.
    cleared: usize,
    largest: usize,
}

impl History {
    pub(super) fn new(most_taken: usize) -> Self {
        Self {
            most_taken,
            ..Self::default()
        }
    }

    /// A power of two above every value so far.
    pub(super) fn rows(&self) -> usize {
        self.rows
    }

    pub(super) fn largest(&self) -> usize {
        self.largest
    }

    /// Whether the values are still small enough for the bitmaps.
    pub(super) fn fits(&self) -> bool {
        self.largest < MOST_ROWS
    }

    /// The largest part whose partners are all in the bitmaps.
    pub(super) fn window(&self) -> usize {
        (self.pages - 2 * SLACK) * LANES - self.most_taken
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.storage[self.start..]
    }

    /// The place of the partners of `part`, for the sums from `sum` on.
    #[inline(always)]
    pub(super) fn place(&self, part: Part, sum: usize) -> Place {
        let before = (sum as u32).wrapping_sub(part.heap + 1);
        let page = before / LANES as u32;
        let line = (page & (self.pages as u32 - 1)) * self.rows as u32
            + ((part.value ^ page) & (self.rows as u32 - 1));
        Place {
            byte: line * LINE as u32 + before % LANES as u32 / 8,
            bits: before % 8 + 1,
        }
    }

    /// What to xor into a place to xor `value` into its row.
    pub(super) fn row_bits(value: usize) -> u32 {
        (value * LINE) as u32
    }

    /// Takes in the new heaps. The window should hold `reach` heaps. Returns false if the values have grown too large.
    #[inline(always)]
    pub(super) fn record(&mut self, values: &[u16], reach: usize) -> bool {
        self.largest = self.largest.max(
            values[self.recorded..]
                .iter()
                .copied()
                .max()
                .unwrap_or(0)
                .into(),
        );
        if !self.fits() {
            return false;
        }
        let rows = (self.largest + 1).next_power_of_two().max(32);
        let newest = values.len() / LANES;
        let pages = (newest.min(reach / LANES) + 3 * SLACK)
            .next_power_of_two()
            .max(self.pages)
            .min(BUDGET / LINE / rows);
        if (rows, pages) != (self.rows, self.pages) || values.len() > self.recorded + LANES {
            (self.storage, self.rows, self.pages) = (Vec::new(), rows, pages);
            self.storage = vec![0; (pages * rows + 2) * LINE];
            self.start = self.storage.as_ptr().addr().wrapping_neg() % LINE;
            self.cleared = newest + SLACK;
            self.recorded = (self.cleared + 1)
                .saturating_sub(pages)
                .saturating_mul(LANES)
                .max(1);
        }
        let bytes = &mut self.storage[self.start..];
        let page = |number: usize| (number & (pages - 1)) * rows * LINE;
        for number in self.cleared..newest + SLACK {
            bytes[page(number)..][..rows * LINE].fill(0);
        }
        self.cleared = newest + SLACK;
        for (heap, &value) in (self.recorded..).zip(&values[self.recorded..]) {
            let place = |number: usize| {
                page(number)
                    + ((usize::from(value) ^ number) & (rows - 1)) * LINE
                    + heap % LANES / 8
            };
            bytes[place(heap / LANES)] |= 1 << (heap % 8);
            bytes[place((heap / LANES).wrapping_sub(1)) + LANES / 8] |= 1 << (heap % 8);
        }
        self.recorded = values.len();
        true
    }
}
