//! Noticing that a run has come round, without its earlier values.
//!
//! While no heap is rare, a few values in a row decide all later ones. A *mark* is a copy of so
//! many. It occurs again only if it lies in the periodic part, and then first one period later.

use rustc_hash::FxHashMap;

use crate::heap::Values;

/// The heaps between two probes. A mark that ends before the next probe covers this one.
const STEP: usize = 512;
/// The consecutive values that a probe looks at.
const PROBE: usize = 64;

pub(super) struct Mark {
    /// The first heap after it.
    pub end: usize,
    pub values: Vec<u16>,
}

impl Mark {
    pub(super) fn start(&self) -> usize {
        self.end - self.values.len()
    }
}

/// The first time that a mark has occurred again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Recurrence {
    /// The number of the mark. All before it have a heap of the preperiod.
    pub mark: usize,
    pub period: usize,
}

/// Where a probe's values lie in a mark.
#[derive(Clone, Copy)]
struct Place {
    mark: usize,
    before_end: usize,
}

pub(super) struct Marks {
    all: Vec<Mark>,
    length: usize,
    next_end: usize,
    /// What a probe would see at each of the last [`STEP`] places of each mark.
    probes: FxHashMap<[u16; PROBE], Vec<Place>>,
    /// No mark occurs again within this many heaps.
    searched: usize,
}

impl Marks {
    /// The length of a mark, if `span` values decide the next.
    pub(super) fn length_for(span: usize) -> usize {
        span.max(STEP + PROBE)
    }

    /// The first mark is to end at `first_end`, and each later one half as far again.
    pub(super) fn new(span: usize, first_end: usize) -> Self {
        Self {
            all: Vec::new(),
            length: Self::length_for(span),
            next_end: first_end,
            probes: FxHashMap::default(),
            searched: first_end,
        }
    }

    pub(super) fn all(&self) -> &[Mark] {
        &self.all
    }

    /// Looks at the new heaps, and sets the marks that lie among them.
    ///
    /// They and a mark's length before them must be in `values`, each `dropped` places early.
    pub(super) fn watch(&mut self, values: &Values, dropped: usize) -> Option<Recurrence> {
        let len = dropped + values.len();
        let value = |heap: usize| values.get(heap - dropped) as u16;
        while self.next_end <= len {
            let heaps = self.next_end - self.length..self.next_end;
            self.set(heaps.map(value).collect());
        }
        let mut probed = (self.searched + 1..=len).step_by(STEP);
        self.searched = len;
        probed.find_map(|first_end| self.recurrence_from(first_end, len, value))
    }

    /// The first recurrence that ends within a step of `first_end`, among `len` heaps.
    fn recurrence_from(
        &self,
        first_end: usize,
        len: usize,
        value: impl Fn(usize) -> u16,
    ) -> Option<Recurrence> {
        let probe = std::array::from_fn(|place| value(first_end - PROBE + place));
        let places = self.probes.get(&probe)?;
        let recurrences = places.iter().filter_map(|place| {
            let mark = &self.all[place.mark];
            let end = first_end + place.before_end;
            if end <= mark.end || end > len {
                return None;
            }
            let there = (end - self.length..end).map(&value);
            there.eq(mark.values.iter().copied()).then(|| Recurrence {
                mark: place.mark,
                period: end - mark.end,
            })
        });
        recurrences.min()
    }

    fn set(&mut self, values: Vec<u16>) {
        let mark = self.all.len();
        for (before_end, probe) in values.array_windows().rev().take(STEP).enumerate() {
            let places = self.probes.entry(*probe).or_default();
            places.push(Place { mark, before_end });
        }
        let end = self.next_end;
        self.all.push(Mark { end, values });
        self.next_end += end / 2;
    }
}
