//! Where the running sets of the lines in one direction are kept.

use grundy_lang::syntax::Operator;
use grundy_lang::term::{Shared, binary, int};

use crate::algebra::{Extent, Greatest, Linear};
use crate::region::{Axis, Region};
use crate::table::Layout;

/// A slot for each line that can be under way at one time.
pub(super) struct Slots {
    /// The place of the first axis along which the lines move. The earlier ones are the same for
    /// all lines that are under way, so they are no part of the key.
    pub leading_axis: usize,
    /// Terms that are the same all along a line, and tell it from the others. Each is at least 0.
    pub key: Vec<Shared>,
    pub layout: Layout,
}

impl Slots {
    /// For lines with this `step` of the cells. None if they are absurdly many.
    ///
    /// A thread works on `slices` values of the first axis at a time, which is a power of two.
    pub fn new(step: &[i64], region: &Region, slices: i64) -> Option<Self> {
        let along = region.along_axes(step);
        let leading_axis = along.iter().position(|&by| by != 0)?;
        let leader = region.axes[leading_axis].linear();
        let remainder = |of: &Linear, by| binary(Operator::Remainder, of.term(), int(by));

        let mut key = Vec::new();
        if leading_axis == 1 && slices > 1 {
            key.push(remainder(&region.axes[0].linear(), slices));
        }
        if along[leading_axis] > 1 {
            key.push(remainder(&leader, along[leading_axis]));
        }
        let later = region.axes.iter().zip(&along).skip(leading_axis + 1);
        let stays_sorted = |&(axis, &by): &(&Axis, &i64)| {
            by == 0 && matches!(*axis, Axis::Cell(cell) if cell < region.space.ascending)
        };
        let ascending = key.len()..key.len() + later.clone().take_while(stays_sorted).count();

        let mut high: Vec<i64> = key
            .iter()
            .map(|term| Extent::of(term, &region.extents()).high)
            .collect();
        let greatest = |linear: &Linear| match region.facts.greatest(linear) {
            Greatest::Impossible => Some(0),
            Greatest::AtMost(most) => Some(most),
            Greatest::Unknown => None,
        };
        let steps_taken = leader.quotient(along[leading_axis]);
        for (axis, &by) in later {
            let at_start = &axis.linear() - &(&steps_taken * by);
            if let (Axis::Cell(cell), 0) = (*axis, by) {
                high.push(region.space.high[cell]);
                key.push(at_start.term());
                continue;
            }
            let natural = &at_start + greatest(&-&at_start)?;
            high.push(greatest(&natural)?.max(0));
            key.push(natural.term());
        }
        Some(Self {
            leading_axis,
            layout: Layout::new(high, ascending).ok()?,
            key,
        })
    }

    /// The memory of all its slots, if each has so many words.
    pub fn bytes(&self, slot_words: i64) -> f64 {
        size_of::<u64>() as f64 * self.layout.length as f64 * slot_words as f64
    }

    /// Whether its lines pass from one thread's slices into another's.
    pub fn is_shared(&self) -> bool {
        self.leading_axis == 0
    }
}
