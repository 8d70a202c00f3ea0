//! Cram on a board in the plane: Arc Kayles, where shifts of a word find all neighbours at once.
//!
//! A row of the board is followed by one bit that is no cell. So a part is the same game wherever
//! its pattern of bits lies, and that and its reflections give it a likeness.

use fearless_simd::{Level, dispatch};
use grundy_core::Result;
use grundy_lang::rules::GraphMove;
use itertools::Itertools;

use super::cells::Cells;
use super::start::{COST_PER_VERTEX, GAIN_PER_RIM_VERTEX, Start, Tag};
use crate::board::{Board, Surface};
use crate::graph::MOST_VERTICES;
use crate::search::{Arena, Candidates, Options, Piece, Sketch};

/// What a domino costs for each half cell that it is from the middle of the board.
const COST_ACROSS: usize = 32;
const COST_ALONG: usize = 28;
/// A domino that lies across the board does more to cut it.
const GAIN_LYING_ACROSS: i32 = 32;
/// Of two parts of one size, the plumper has shorter plays.
const GAIN_PER_SQUARE: i32 = 24;

/// The board stands upright: its rows are along its shorter side.
pub(crate) struct Dominoes<const WORDS: usize> {
    width: usize,
    height: usize,
    first_column: Cells<WORDS>,
    /// The bit of each vertex.
    bits: Vec<usize>,
    /// By its first bit, the cost of the place of each domino that lies across, and of each upright one.
    costs: [Vec<i32>; 2],
    level: Level,
}

impl Dominoes<0> {
    /// The bits that a board takes, if it suits.
    pub fn bits_for(board: &Board) -> Option<usize> {
        let bits = (board.rows.min(board.columns) + 1) * board.rows.max(board.columns);
        (board.surface == Surface::Plane && bits <= MOST_VERTICES).then_some(bits)
    }
}

impl<const WORDS: usize> Dominoes<WORDS> {
    pub fn new(board: &Board, level: Level) -> Self {
        let width = board.rows.min(board.columns);
        let height = board.rows.max(board.columns);
        let stride = width + 1;
        let bit = |&[row, column]: &[usize; 2]| match board.columns <= board.rows {
            true => row * stride + column,
            false => column * stride + row,
        };
        let mut arena = Self {
            width,
            height,
            first_column: (0..height).map(|row| row * stride).collect(),
            bits: board.free.iter().map(bit).collect(),
            costs: Default::default(),
            level,
        };
        arena.costs = [1, stride].map(|step| {
            let firsts = 0..height * stride;
            firsts
                .map(|first| arena.cost_of_place(first, first + step))
                .collect()
        });
        arena
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.width + 1
    }

    fn cost_of_place(&self, first: usize, second: usize) -> i32 {
        let stride = self.stride();
        let across = (first % stride + second % stride + 1).abs_diff(self.width);
        let along = (first / stride + second / stride + 1).abs_diff(self.height);
        let gain = if second == first + 1 {
            GAIN_LYING_ACROSS
        } else {
            0
        };
        (COST_ACROSS * across + COST_ALONG * along) as i32 - gain
    }

    #[inline(always)]
    fn around(&self, cells: Cells<WORDS>) -> Cells<WORDS> {
        cells << 1 | cells >> 1 | cells << self.stride() | cells >> self.stride()
    }

    /// The least pattern among its reflections.
    #[inline(always)]
    fn likeness(&self, part: Cells<WORDS>) -> Cells<WORDS> {
        let mut flipped = Cells::NONE;
        for column in 0..self.width {
            flipped |= (part >> column & self.first_column) << (self.width - 1 - column);
        }
        let least = |cells: Cells<WORDS>| cells.aligned().min(cells.reversed().aligned());
        least(part).min(least(flipped))
    }

    /// The same game on fewer cells: of the leaves on one stem, only one can ever be covered.
    #[inline(always)]
    fn without_twins(&self, part: Cells<WORDS>) -> Cells<WORDS> {
        let stride = self.stride();
        let [left, right, above, below] =
            [part << 1, part >> 1, part << stride, part >> stride].map(|moved| moved & part);
        // Each is the stems that have a leaf on that side.
        let to_right = (left - (right | above | below)) >> 1;
        let to_left = (right - (left | above | below)) << 1;
        let under = (above - (left | right | below)) >> stride;
        let over = (below - (left | right | above)) << stride;
        let twins = (to_left & to_right) >> 1
            | (under & (to_left | to_right)) << stride
            | (over & (to_left | to_right | under)) >> stride;
        part - twins
    }

    /// Adds the components of `rest` as one option. Each has a cell of `rim`.
    #[inline(always)]
    fn add_option(
        &self,
        rest: Cells<WORDS>,
        rim: Cells<WORDS>,
        cost: i32,
        out: &mut Options<Cells<WORDS>>,
    ) {
        let mut rest = rest & self.around(rest);
        while let Some(first) = (rim & rest).first() {
            let grown = |cells| (cells | self.around(cells)) & rest;
            let mut component = Cells::only(first);
            loop {
                // Several steps to each test mispredict fewer branches.
                let before = grown(grown(grown(component)));
                component = grown(before);
                if (rim & rest).is_within(component) {
                    component = rest;
                    break;
                } else if component == before {
                    break;
                }
            }
            rest = rest - component;
            let part = self.without_twins(component);
            match part.len() as u32 {
                ..=3 => out.add_single(),
                size => out.add(Piece {
                    part,
                    likeness: self.likeness(part),
                    size,
                }),
            }
        }
        let of_largest = out.largest().map_or(0, |&Piece { part, size, .. }| {
            let pairs = part & part >> 1;
            COST_PER_VERTEX * size as i32
                - GAIN_PER_RIM_VERTEX * (part & rim).len() as i32
                - GAIN_PER_SQUARE * (pairs & pairs >> self.stride()).len() as i32
        });
        out.end(cost + of_largest);
    }

    #[inline(always)]
    fn add_options(&self, part: Cells<WORDS>, out: &mut Options<Cells<WORDS>>) {
        for (step, costs) in [1, self.stride()].into_iter().zip(&self.costs) {
            for first in (part & part >> step).iter() {
                let domino = Cells::only(first) | Cells::only(first + step);
                self.add_option(part - domino, self.around(domino), costs[first], out);
            }
        }
    }

    #[inline(always)]
    fn draw(&self, part: Cells<WORDS>, sketch: &mut Sketch) {
        sketch.begin(part.len());
        for step in [1, self.stride()] {
            for first in (part & part >> step).iter() {
                sketch.join(part.rank(first), part.rank(first + step));
            }
        }
    }

    /// Whether the second player can answer each domino with its image under a half turn.
    fn is_mirrored(&self, part: Cells<WORDS>) -> bool {
        let part = part.aligned();
        if part != part.reversed().aligned() {
            return false;
        }
        // A cell or a domino in the very middle would be its own image.
        let last = part.last().unwrap_or(0);
        let mut spans = [0, 1, self.stride()]
            .into_iter()
            .filter_map(|span| last.checked_sub(span));
        !spans.any(|rest| rest % 2 == 0 && part.has(rest / 2))
    }
}

impl<const WORDS: usize> Arena<Cells<WORDS>> for Dominoes<WORDS> {
    fn options(&self, &part: &Cells<WORDS>, out: &mut Options<Cells<WORDS>>) -> Result<()> {
        // The instructions that count and find bits come with the wider vectors.
        dispatch!(self.level, _ => self.add_options(part, out));
        Ok(())
    }

    fn spell(&self, &part: &Cells<WORDS>, sketch: &mut Sketch, out: &mut Vec<u8>) {
        dispatch!(self.level, _ => self.draw(part, sketch));
        out.push(Tag::ArcKayles as u8);
        sketch.spell(out);
    }

    fn at_a_glance(&self, &part: &Cells<WORDS>) -> Candidates {
        let longest_play = part.len() as u16 / 2;
        Candidates::ANY.up_to(if self.is_mirrored(part) {
            0
        } else {
            longest_play
        })
    }
}

impl<const WORDS: usize> Start<Cells<WORDS>> for Dominoes<WORDS> {
    fn add_after(&self, played: &GraphMove, out: &mut Options<Cells<WORDS>>) {
        let all: Cells<WORDS> = self.bits.iter().copied().collect();
        let covered = played.taken().map(|vertex| self.bits[vertex]);
        let domino = covered.clone().sorted().collect_array();
        let cost = domino.map_or(0, |[first, second]| self.cost_of_place(first, second));
        let rest = all - covered.collect();
        self.add_option(rest, rest, cost, out);
    }
}
