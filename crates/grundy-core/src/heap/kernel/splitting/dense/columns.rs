//! Copies of the values, laid out for vectors of splits.
//!
//! As the part of a split goes up, its partner goes down. With a reversed copy, both are read
//! in the same direction.

use std::ops::Range;

use crate::heap::Values;

/// The values whose flags a byte can choose among, eight to a byte of a table.
pub(super) const BAND: usize = 8 * 256;

/// Some values, whole and as two bytes. The bytes of an xor are the xors of the bytes.
#[derive(Clone, Copy)]
pub(super) struct Column<'a> {
    pub values: &'a [u16],
    /// The byte of its band's set that a value lies in.
    pub places: &'a [u8],
    /// 8 times its band, and its bit in that byte.
    pub rests: &'a [u8],
}

/// Some splits of one sum. Entries at the same place belong to one split.
#[derive(Clone, Copy)]
pub(super) struct Aligned<'a> {
    pub parts: Column<'a>,
    pub partners: Column<'a>,
}

#[derive(Default)]
struct Store {
    values: Vec<u16>,
    places: Vec<u8>,
    rests: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Columns {
    forward: Store,
    /// Heap 0 is at its end.
    backward: Store,
    copied: usize,
}

impl Columns {
    /// The most bytes for each heap: two stores of four, which may be half empty.
    pub(super) const BYTES_PER_HEAP: usize = 16;

    /// Copies the new values, which must fit 16 bits.
    pub(super) fn update(&mut self, values: &Values) {
        if values.len() > self.backward.values.len() {
            let room = values.len().next_power_of_two();
            self.forward = Store::with_room(room);
            self.backward = Store::with_room(room);
            self.copied = 0;
        }
        for heap in self.copied..values.len() {
            self.forward.set(heap, values.get(heap));
            self.backward.set(self.mirrored(heap), values.get(heap));
        }
        self.copied = values.len();
    }

    /// The splits of `sum` that have their part in `parts`.
    #[inline(always)]
    pub(super) fn splits(&self, sum: usize, parts: Range<usize>) -> Aligned<'_> {
        let first_partner = self.mirrored(sum - parts.start);
        let partners = first_partner..first_partner + parts.len();
        Aligned {
            parts: self.forward.whole().slice(parts),
            partners: self.backward.whole().slice(partners),
        }
    }

    fn mirrored(&self, heap: usize) -> usize {
        self.backward.values.len() - 1 - heap
    }
}

impl Store {
    fn with_room(room: usize) -> Self {
        Self {
            values: vec![0; room],
            places: vec![0; room],
            rests: vec![0; room],
        }
    }

    fn set(&mut self, index: usize, value: usize) {
        self.values[index] = value as u16;
        self.places[index] = (value % BAND / 8) as u8;
        self.rests[index] = (value / BAND * 8 + value % 8) as u8;
    }

    fn whole(&self) -> Column<'_> {
        Column {
            values: &self.values,
            places: &self.places,
            rests: &self.rests,
        }
    }
}

impl Column<'_> {
    #[inline(always)]
    fn slice(self, range: Range<usize>) -> Self {
        Self {
            values: &self.values[range.clone()],
            places: &self.places[range.clone()],
            rests: &self.rests[range],
        }
    }
}

impl Aligned<'_> {
    pub(super) fn len(&self) -> usize {
        self.parts.values.len()
    }

    #[inline(always)]
    pub(super) fn slice(self, range: Range<usize>) -> Self {
        Self {
            parts: self.parts.slice(range.clone()),
            partners: self.partners.slice(range),
        }
    }
}
