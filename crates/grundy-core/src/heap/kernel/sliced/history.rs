//! For each value, a bitmap of the recent heaps that have it.
//!
//! The layout is made for the cache:
//!
//! - The bitmaps are cut into *pages* of 256 heaps. A page has one cache line, or *row*, for
//!   each value. So the rows that one part needs for all values lie together.
//! - A row has 512 bits: those of its own page, and again those of the next. So a load of
//!   256 bits never straddles two lines.
//! - The row of a value is that value xored with the page's number. Otherwise all rows of
//!   one value would compete for one cache set.
//! - The pages form a ring, since only partners of small parts are looked up.

use super::lanes::LANES;

/// The most bytes that the bitmaps take together.
const BUDGET: usize = 32 << 20;
/// The bytes in a cache line.
const LINE: usize = 64;
/// Pages that are kept empty from the newest heap on, where a load may reach.
const SLACK: usize = 4;
/// The fewest rows, which is one word of the sets in [`super::near`].
const LEAST_ROWS: usize = 32;
/// The most rows. Within a block a value can rise by one a heap, and must still fit 16 bits.
const MOST_ROWS: usize = 1 << 14;

/// The smaller heap of a split, with its value.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub heap: u32,
    pub value: u32,
}

/// Where to load the partners that make a split of value 0 with some part.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    byte: u32,
    /// How far to shift the loaded bits down. It is from 1 to 8, since a shift by 0 would
    /// carry bits between words by a shift of 64.
    pub bits: u32,
}

impl Place {
    /// The byte at which to load the partners that make a split of `value` instead.
    #[inline(always)]
    pub(super) fn byte_for(&self, value: usize) -> usize {
        (self.byte ^ (value * LINE) as u32) as usize
    }
}

#[derive(Default)]
pub(super) struct History {
    /// The most by which a sum lags behind its heap.
    most_taken: usize,
    /// The pages, with room to align the first line and to load past the last.
    storage: Vec<u8>,
    /// Where the first line starts in `storage`.
    start: usize,
    /// The rows in a page: a power of two.
    rows: usize,
    /// The pages in the ring: a power of two.
    pages: usize,
    /// The first heap that is not in the bitmaps yet.
    recorded: usize,
    /// The first page that may still hold bits from an earlier turn of the ring.
    cleared: usize,
    /// The largest value so far.
    largest: usize,
}

impl History {
    pub(super) fn new(most_taken: usize) -> Self {
        Self {
            most_taken,
            ..Self::default()
        }
    }

    /// A power of two above every value so far, and so above the value of every split.
    pub(super) fn rows(&self) -> usize {
        self.rows
    }

    /// The largest value so far.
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

    /// The bitmaps, which a [`Place`] points into.
    #[inline(always)]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.storage[self.start..]
    }

    /// The place of the partners of `part`, for the sums from `sum` on.
    #[inline(always)]
    pub(super) fn place(&self, part: Part, sum: usize) -> Place {
        // Starting one heap before the first partner keeps the shift above 0.
        let before = (sum as u32).wrapping_sub(part.heap + 1);
        let page = before / LANES as u32;
        let page_in_ring = page & (self.pages as u32 - 1);
        let row = (part.value ^ page) & (self.rows as u32 - 1);
        let line = page_in_ring * self.rows as u32 + row;
        Place {
            byte: line * LINE as u32 + before % LANES as u32 / 8,
            bits: before % 8 + 1,
        }
    }

    /// Takes in the new heaps, and widens the window to `largest_part` if the budget allows.
    /// Returns false if the values no longer [fit](Self::fits).
    #[inline(always)]
    pub(super) fn record(&mut self, values: &[u16], largest_part: usize) -> bool {
        let largest_new = values[self.recorded..].iter().copied().max().unwrap_or(0);
        self.largest = self.largest.max(largest_new.into());
        if !self.fits() {
            return false;
        }
        let newest_page = values.len() / LANES;
        let rows = (self.largest + 1).next_power_of_two().max(LEAST_ROWS);
        let wanted_pages = (newest_page.min(largest_part / LANES) + 3 * SLACK).next_power_of_two();
        let pages = wanted_pages.max(self.pages).min(BUDGET / LINE / rows);
        let has_fallen_behind = values.len() > self.recorded + LANES;
        if rows != self.rows || pages != self.pages || has_fallen_behind {
            self.start_over(rows, pages, newest_page);
        }
        self.write(values, newest_page);
        true
    }

    /// Makes an empty ring, and leaves all heaps that it can hold to be written again.
    fn start_over(&mut self, rows: usize, pages: usize, newest_page: usize) {
        self.rows = rows;
        self.pages = pages;
        // The old ring goes first, so that the two never take memory together.
        self.storage = Vec::new();
        self.storage = vec![0; (pages * rows + 2) * LINE];
        self.start = self.storage.as_ptr().addr().wrapping_neg() % LINE;
        self.cleared = newest_page + SLACK;
        let oldest_page = (self.cleared + 1).saturating_sub(pages);
        // Heap 0 stays out, since it is no partner.
        self.recorded = oldest_page.saturating_mul(LANES).max(1);
    }

    /// Clears the pages ahead, and sets the two bits of each new heap.
    #[inline(always)]
    fn write(&mut self, values: &[u16], newest_page: usize) {
        let Self { rows, pages, .. } = *self;
        let bytes = &mut self.storage[self.start..];
        let page_start = |page: usize| (page & (pages - 1)) * rows * LINE;
        for page in self.cleared..newest_page + SLACK {
            bytes[page_start(page)..][..rows * LINE].fill(0);
        }
        self.cleared = newest_page + SLACK;

        for (heap, &value) in (self.recorded..).zip(&values[self.recorded..]) {
            let byte_in = |page: usize| {
                let row = (usize::from(value) ^ page) & (rows - 1);
                page_start(page) + row * LINE + heap % LANES / 8
            };
            let page = heap / LANES;
            let bit = 1 << (heap % 8);
            bytes[byte_in(page)] |= bit;
            bytes[byte_in(page.wrapping_sub(1)) + LANES / 8] |= bit;
        }
        self.recorded = values.len();
    }
}
