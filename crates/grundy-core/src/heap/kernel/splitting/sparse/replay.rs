//! Guessing once more the values of heaps that have been verified to be common.

use fearless_simd::{Level, dispatch};

use super::super::census::Census;
use super::super::splits::Splits;
use super::guess::{Guesser, Start};
use super::planes::Words;
use super::space::Space;
use super::tape::{ROW, Tape};
use crate::heap::Values;

/// The rows that are guessed at a time.
const ROWS: usize = 32;

pub(in crate::heap) struct Replay {
    guesser: Guesser,
    /// They stay empty, since no part is left to another thread.
    distant: Vec<Words>,
    next_heap: usize,
    space: Space,
    level: Level,
}

impl Replay {
    /// For the heaps after `values`. The `census` must have seen the largest value among those.
    pub(in super::super) fn new(
        values: &Values,
        splits: &Splits,
        census: &Census,
        level: Level,
    ) -> Self {
        let space = census.space.expect("the census has a space");
        let mut tape = Tape::default();
        tape.cover(values, values.len(), space);
        let guesser = Guesser::new(&Start {
            values,
            splits,
            space,
            rare_heaps: &census.rare_heaps,
            close: census.rare_heaps.len(),
            tape: &tape,
            planes: census.planes().expect("the values have planes"),
        });
        Self {
            distant: vec![[0; ROW]; ROWS * guesser.words()],
            guesser,
            next_heap: values.len(),
            space,
            level,
        }
    }

    /// The values of the next few heaps. Past the verified ones they mean nothing.
    pub(in crate::heap) fn next_values(&mut self) -> Vec<u16> {
        let mut ranks = Vec::with_capacity(ROWS * ROW);
        self.guesser
            .guess(self.level, &mut self.distant, &mut ranks);
        let first = self.next_heap;
        self.next_heap += ranks.len();
        dispatch!(self.level, _ => self.space.common_values(first, &ranks))
    }
}
