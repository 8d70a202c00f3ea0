//! Lists of options, each a sum of parts.

use std::ops::Range;

use grundy_core::{Context, Result};

use super::candidates::Candidates;

/// A part of an option.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Piece<Part> {
    pub part: Part,
    /// The same game, in a form that is quick to find and that more parts share.
    pub likeness: Part,
    /// Its vertices, or some such measure of how hard it is.
    pub size: u32,
}

impl<Part: Clone> Piece<Part> {
    /// A piece that is its own likeness.
    #[inline]
    pub fn new(part: Part, size: usize) -> Self {
        Self {
            likeness: part.clone(),
            part,
            size: size as u32,
        }
    }
}

/// One option. Its lesser parts get their exact values, and its largest only the questions needed.
#[derive(Clone)]
pub(super) struct Choice<Part> {
    pub largest: Option<Piece<Part>>,
    /// What is known of the value of that part.
    pub known: Candidates,
    /// The places of the other parts that have no value yet.
    pub sides: Range<u32>,
    /// The xor of the values of those that have.
    pub sum: u16,
    /// Options of low cost are tried first.
    pub cost: i32,
    /// Its place among the options as they were listed.
    pub number: u32,
}

impl<Part> Choice<Part> {
    #[inline]
    pub fn value(&self) -> Option<u16> {
        let largest = self.known.value().filter(|_| self.sides.is_empty())?;
        Some(largest ^ self.sum)
    }
}

/// An option as it was listed.
pub(crate) struct Listed<'a, Part> {
    pub pieces: Vec<&'a Piece<Part>>,
    /// Whether it has an odd number of parts that are a single move.
    pub has_single: bool,
    pub cost: i32,
}

/// A stack of options. An arena adds the parts of one, and then [ends](Self::end) it.
#[derive(Clone)]
pub(crate) struct Options<Part> {
    pub(super) choices: Vec<Choice<Part>>,
    pub(super) sides: Vec<Piece<Part>>,
    /// The option that is being added.
    open: Choice<Part>,
}

impl<Part> Default for Options<Part> {
    fn default() -> Self {
        Self {
            choices: Vec::new(),
            sides: Vec::new(),
            open: Self::opening(0, 0),
        }
    }
}

impl<Part> Options<Part> {
    #[inline]
    fn opening(choices: usize, sides: usize) -> Choice<Part> {
        Choice {
            largest: None,
            known: Candidates::only(0),
            sides: sides as u32..sides as u32,
            sum: 0,
            cost: 0,
            number: choices as u32,
        }
    }

    #[inline]
    pub fn add(&mut self, mut piece: Piece<Part>) {
        let Some(largest) = &mut self.open.largest else {
            self.open.largest = Some(piece);
            self.open.known = Candidates::ANY;
            return;
        };
        if piece.size > largest.size {
            std::mem::swap(largest, &mut piece);
        }
        self.sides.push(piece);
        self.open.sides.end += 1;
    }

    /// Adds a part in which any move is the last. Two such cancel, even in misère play.
    #[inline]
    pub fn add_single(&mut self) {
        self.open.sum ^= 1;
    }

    /// The largest part so far of the option that is being added.
    #[inline]
    pub fn largest(&self) -> Option<&Piece<Part>> {
        self.open.largest.as_ref()
    }

    #[inline]
    pub fn end(&mut self, cost: i32) {
        self.open.cost = cost;
        let next = Self::opening(self.choices.len() + 1, self.sides.len());
        self.choices.push(std::mem::replace(&mut self.open, next));
    }

    pub fn is_empty(&self) -> bool {
        self.choices.is_empty()
    }

    /// Its options, if no search has worked on them.
    pub fn listed(&self) -> impl Iterator<Item = Listed<'_, Part>> {
        self.choices.iter().map(|choice| {
            let sides = &self.sides[choice.sides.start as usize..choice.sides.end as usize];
            Listed {
                pieces: choice.largest.iter().chain(sides).collect(),
                has_single: choice.sum == 1,
                cost: choice.cost,
            }
        })
    }

    /// Keeps only the first so many options and lesser parts.
    pub(super) fn truncate(&mut self, choices: usize, sides: usize) {
        self.choices.truncate(choices);
        self.sides.truncate(sides);
        self.open = Self::opening(choices, sides);
    }

    /// Fails if it alone has outgrown the memory limit.
    pub fn check_memory(&self, part_bytes: usize, context: &Context) -> Result<()> {
        let bytes = self.bytes(part_bytes) as f64;
        context.hold_memory(bytes, "listing the options of one position")
    }

    /// About how much memory it takes, if each part holds `part_bytes` beside itself.
    pub(super) fn bytes(&self, part_bytes: usize) -> usize {
        self.choices.capacity() * size_of::<Choice<Part>>()
            + self.sides.capacity() * size_of::<Piece<Part>>()
            + self.choices.len() * part_bytes
    }
}
