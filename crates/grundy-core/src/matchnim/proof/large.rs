//! The level of all large values of a class at once, as the lines describe it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::affine::{Affine, DependsOn};
use super::lines::{Line, Lines, Measure};
use crate::matchnim::listing::STEPS_PER_POSITION;
use crate::matchnim::listing::level::{Hashed, Level};
use crate::matchnim::listing::piles::{Piles, PilesHash};
use crate::{Context, Error};

/// A walk through a range of sizes that grows with t would never end. This is far more
/// positions than the true families need.
const MOST_POSITIONS: u64 = 10_000_000;
/// A position takes about this many times as long on symbols as on integers.
const SLOWDOWN: u64 = 16;

/// Why a run on symbols ends early.
pub(super) enum Halt {
    /// The class must be split.
    Undecided(DependsOn),
    /// The step of the induction does not go through.
    Failed,
    Stopped(Error),
}

impl From<DependsOn> for Halt {
    fn from(modulus: DependsOn) -> Self {
        Self::Undecided(modulus)
    }
}

/// A line that may have a member of value v, to which a position of this class could move.
struct Target<'a> {
    line: &'a Line,
    /// Only those can be piles that the move keeps.
    whole_piles: Vec<Affine>,
}

impl Target<'_> {
    /// Whether all its piles but one could be kept from `piles`.
    fn is_close_to(&self, piles: &Piles<Affine>) -> bool {
        let is_shared = |size: &&Affine| piles.sizes().iter().any(|pile| pile.is_identical(**size));
        self.whole_piles.iter().filter(is_shared).count() + 1 >= self.line.count()
    }
}

/// The [special sizes](Lines::special_sizes) beside some piles.
struct Beside {
    kept: Piles<Affine>,
    special_sizes: Rc<[Affine]>,
}

pub(super) struct LargeLevel<'a> {
    value: Affine,
    lines: &'a Lines,
    targets: Vec<Target<'a>>,
    /// Each answer takes a look at all the lines, and most are asked for many times.
    answers: RefCell<FxHashMap<PilesHash, Beside>>,
    positions: Cell<u64>,
    context: &'a Context,
}

impl<'a> LargeLevel<'a> {
    pub fn new(value: Affine, lines: &'a Lines, context: &'a Context) -> Self {
        let target = |line: &'a Line| {
            let whole_piles = line.whole_piles(value);
            (whole_piles.len() + 1 >= line.count()).then_some(Target { line, whole_piles })
        };
        Self {
            value,
            lines,
            targets: lines.all().iter().filter_map(target).collect(),
            answers: RefCell::default(),
            positions: Cell::new(0),
            context,
        }
    }

    fn special_sizes(
        &self,
        kept: Hashed<impl FnOnce() -> Piles<Affine>>,
    ) -> Result<Rc<[Affine]>, DependsOn> {
        let piles = (kept.piles)();
        let mut answers = self.answers.borrow_mut();
        if let Some(known) = answers.get(&kept.hash)
            && are_identical(&known.kept, &piles)
        {
            return Ok(known.special_sizes.clone());
        }
        let special_sizes: Rc<[_]> = self.lines.special_sizes(&piles, self.value)?.into();
        let answer = Beside {
            kept: piles,
            special_sizes: special_sizes.clone(),
        };
        answers.insert(kept.hash, answer);
        Ok(special_sizes)
    }
}

fn are_identical(one: &Piles<Affine>, other: &Piles<Affine>) -> bool {
    let pairs = || one.sizes().iter().zip_eq(other.sizes());
    one.count() == other.count() && pairs().all(|(a, &b)| a.is_identical(b))
}

impl Level for LargeLevel<'_> {
    type Size = Affine;
    type Halt = Halt;

    fn value(&self) -> Affine {
        self.value
    }

    fn capped(&self, size: Affine, _place: usize) -> Affine {
        size
    }

    fn wants(&self, _piles: &Piles<Affine>) -> bool {
        true
    }

    fn share(&self, sum: Affine, count: usize) -> Result<Affine, Halt> {
        Ok(sum.divided_up(count as i32)?)
    }

    fn is_exception(
        &self,
        kept: Hashed<impl FnOnce() -> Piles<Affine>>,
        [one, _other]: [Affine; 2],
    ) -> Result<bool, Halt> {
        // The sum fixes the other pile.
        Ok(self.special_sizes(kept)?.contains(&one))
    }

    fn special_size_above(
        &self,
        kept: Hashed<impl FnOnce() -> Piles<Affine>>,
        size: Affine,
    ) -> Result<Option<Affine>, Halt> {
        let special_sizes = self.special_sizes(kept)?;
        let above = special_sizes.iter().filter(|&&special| special > size);
        Ok(above.min().copied())
    }

    fn reaches_value(&self, piles: &Piles<Affine>, more: usize) -> Result<bool, Halt> {
        let mut undecided = None;
        for target in self
            .targets
            .iter()
            .filter(|target| target.is_close_to(piles))
        {
            match target.line.member(Measure::Value, self.value) {
                Ok(Some(member)) if piles.moves_to(&member, more) => return Ok(true),
                Ok(_) => {}
                // The class is split only if no other move will do.
                Err(modulus) => undecided = undecided.or(Some(modulus)),
            }
        }
        undecided.map_or(Ok(false), |modulus| Err(modulus.into()))
    }

    fn spend(&self) -> Result<(), Halt> {
        self.positions.update(|positions| positions + 1);
        if self.positions.get() > MOST_POSITIONS {
            return Err(Halt::Failed);
        }
        let spent = self.context.spend(SLOWDOWN * STEPS_PER_POSITION);
        spent.map_err(Halt::Stopped)
    }
}
