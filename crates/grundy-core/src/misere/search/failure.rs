//! The least sum on which a candidate fails.
//!
//! It can fail in two ways. A sum is said to lose, and has an option that is said to lose: that
//! takes one look at each element and heap. Or a sum is said to win, and has options of which none
//! is said to lose. Such a sum is sought as a path that adds one heap at a time. All that matters
//! on the way is the class of the heaps so far and that of the heaps still to come, since their
//! product is what each move is added to.

use itertools::Itertools;

use super::Sum;
use crate::misere::{Element, HeapMoves, IDENTITY, Quotient};
use crate::{Context, Result};

/// What the moves of a heap do, as far as a candidate can tell.
pub(super) struct Kind {
    heap: u64,
    /// For each class of the other heaps of a sum, whether a move in this heap wins.
    wins_beside: Vec<bool>,
}

impl Kind {
    /// None if the heap has no move.
    pub fn of(
        quotient: &Quotient,
        moves: &dyn HeapMoves,
        heap: u64,
        context: &Context,
    ) -> Result<Option<Self>> {
        let options = quotient.option_images(moves, heap, context)?;
        let mut wins_beside = vec![false; quotient.monoid.order()];
        for &option in &options {
            context.spend(wins_beside.len() as u64 / 8)?;
            for (wins, &product) in wins_beside
                .iter_mut()
                .zip(quotient.monoid.multiples(option))
            {
                *wins |= quotient.loses(product);
            }
        }
        Ok((!options.is_empty()).then_some(Self { heap, wins_beside }))
    }

    fn wins_beside(&self, others: Element) -> bool {
        self.wins_beside[usize::from(others)]
    }

    /// Whether it wins wherever `other` does.
    fn is_as_strong_as(&self, other: &Self) -> bool {
        let mut pairs = self.wins_beside.iter().zip(&other.wins_beside);
        pairs.all(|(own, theirs)| own >= theirs)
    }

    /// The least sum that is said to lose although a move in this heap wins, if the heap has `image`.
    fn least_false_loss(&self, image: Element, quotient: &Quotient, least: &[Sum]) -> Option<Sum> {
        let multiples = quotient.monoid.multiples(image);
        let is_false = |&others: &Element| {
            self.wins_beside(others) && quotient.loses(multiples[usize::from(others)])
        };
        // Adding a heap keeps the order of sums, and the elements are in that of their least sums.
        let others = quotient.monoid.elements().find(is_false)?;
        let heaps = least[usize::from(others)].iter().chain([&self.heap]);
        Some(heaps.copied().sorted().rev().collect())
    }
}

/// A point on a path. No move in the heaps so far wins.
#[derive(Clone, Copy)]
struct Stage {
    so_far: Element,
    to_come: Element,
    /// The place of the stage before the latest heap.
    earlier: u32,
    latest_heap: u32,
}

/// All paths through the heaps that have been added, none of which is a failure.
pub(super) struct Audit {
    /// In the order of the least sums so far that reach them.
    stages: Vec<Stage>,
    /// The number of the stages that have no heap yet. They come first.
    starts: usize,
    /// For each pair of elements, whether it is a stage.
    is_reached: Vec<bool>,
    /// By their images, the heaps that have added anything.
    kinds: Vec<Vec<Kind>>,
    /// The least sum of each element.
    least: Vec<Sum>,
}

impl Audit {
    pub fn new(quotient: &Quotient) -> Self {
        let order = quotient.monoid.order();
        let winning = quotient
            .monoid
            .elements()
            .filter(|&whole| !quotient.loses(whole));
        let start = |to_come| Stage {
            so_far: IDENTITY,
            to_come,
            earlier: 0,
            latest_heap: 0,
        };
        let stages = winning.map(start).collect_vec();
        let mut is_reached = vec![false; order * order];
        for stage in &stages {
            is_reached[stage.place(order)] = true;
        }
        Self {
            starts: stages.len(),
            stages,
            is_reached,
            kinds: (0..order).map(|_| Vec::new()).collect(),
            least: least_sums(quotient),
        }
    }

    /// Goes through all heaps of a candidate. The inner error is its least failure.
    pub fn of(
        candidate: &Quotient,
        moves: &dyn HeapMoves,
        context: &Context,
    ) -> Result<Result<Self, Sum>> {
        let mut audit = Self::new(candidate);
        let mut kinds = Vec::new();
        for (heap, &image) in (0..).zip(&candidate.images) {
            kinds.extend(Kind::of(candidate, moves, heap, context)?.map(|kind| (kind, image)));
        }
        let false_losses = kinds
            .iter()
            .filter_map(|(kind, image)| kind.least_false_loss(*image, candidate, &audit.least));
        let false_loss = false_losses.min();
        for (kind, image) in kinds {
            if let Some(false_win) = audit.least_false_win(candidate, &kind, image, context)? {
                return Ok(Err(false_loss.into_iter().fold(false_win, Sum::min)));
            }
            audit.kinds[usize::from(image)].push(kind);
        }
        Ok(false_loss.map_or(Ok(audit), Err))
    }

    /// The image for a new heap that fails latest, and its least failure.
    ///
    /// If there is none, the heap has been added.
    pub fn add_with_best_image(
        &mut self,
        quotient: &Quotient,
        kind: Kind,
        context: &Context,
    ) -> Result<(Element, Option<Sum>)> {
        let mut false_losses = Vec::new();
        for image in quotient.monoid.elements() {
            context.spend(1)?;
            false_losses.push(kind.least_false_loss(image, quotient, &self.least));
        }
        // Those without a false loss come first. The others cannot fail later than theirs.
        let promise = |&image: &Element| {
            false_losses[usize::from(image)]
                .as_ref()
                .map(std::cmp::Reverse)
        };
        let mut best = (IDENTITY, Sum::new());
        for image in quotient.monoid.elements().sorted_by_key(promise) {
            let false_loss = &false_losses[usize::from(image)];
            if false_loss.as_ref().is_some_and(|sum| *sum <= best.1) {
                break;
            }
            let before = self.stages.len();
            let false_win = self.least_false_win(quotient, &kind, image, context);
            if matches!(false_win, Ok(None)) && false_loss.is_none() {
                if self.stages.len() > before || !self.has_weaker(&kind, image) {
                    self.kinds[usize::from(image)].push(kind);
                }
                return Ok((image, None));
            }
            self.forget_from(before, quotient.monoid.order());
            let failure = false_win?.into_iter().chain(false_loss.clone()).min();
            best = std::cmp::max_by(best, (image, failure.unwrap_or_default()), |a, b| {
                a.1.cmp(&b.1)
            });
        }
        Ok((best.0, Some(best.1)))
    }

    fn has_weaker(&self, kind: &Kind, image: Element) -> bool {
        let mut known = self.kinds[usize::from(image)].iter();
        known.any(|earlier| kind.is_as_strong_as(earlier))
    }

    fn forget_from(&mut self, first: usize, order: usize) {
        for stage in self.stages.drain(first..) {
            self.is_reached[stage.place(order)] = false;
        }
    }

    /// Extends all paths by a heap that is larger than theirs, until one ends as a failure.
    fn least_false_win(
        &mut self,
        quotient: &Quotient,
        kind: &Kind,
        image: Element,
        context: &Context,
    ) -> Result<Option<Sum>> {
        // A smaller heap could take its place on every path.
        if self.has_weaker(kind, image) {
            return Ok(None);
        }
        let monoid = &quotient.monoid;
        let order = monoid.order();
        let multiples = monoid.multiples(image);
        let mut quotients = vec![Vec::new(); order];
        for (element, &multiple) in monoid.elements().zip(multiples) {
            quotients[usize::from(multiple)].push(element);
        }
        let mut earlier = 0;
        while let Some(&stage) = self.stages.get(earlier) {
            context.spend(1)?;
            let beside = monoid.multiples(stage.so_far);
            for &to_come in &quotients[usize::from(stage.to_come)] {
                if kind.wins_beside(beside[usize::from(to_come)]) {
                    continue;
                }
                let next = Stage {
                    so_far: multiples[usize::from(stage.so_far)],
                    to_come,
                    earlier: earlier as u32,
                    latest_heap: kind.heap as u32,
                };
                if to_come == IDENTITY {
                    return Ok(Some(self.sum_of(next)));
                }
                if !std::mem::replace(&mut self.is_reached[next.place(order)], true) {
                    self.stages.push(next);
                }
            }
            earlier += 1;
        }
        Ok(None)
    }

    fn sum_of(&self, mut stage: Stage) -> Sum {
        let mut sum = vec![stage.latest_heap.into()];
        while stage.earlier as usize >= self.starts {
            stage = self.stages[stage.earlier as usize];
            sum.push(stage.latest_heap.into());
        }
        sum
    }
}

impl Stage {
    #[inline]
    fn place(self, order: usize) -> usize {
        usize::from(self.so_far) * order + usize::from(self.to_come)
    }
}

/// The least sum of each element. The elements must be in the order of those.
fn least_sums(quotient: &Quotient) -> Vec<Sum> {
    let mut least = vec![Sum::new()];
    for (heap, &image) in (0..).zip(&quotient.images) {
        if usize::from(image) < least.len() {
            continue;
        }
        let mut smaller = 0;
        while smaller < least.len() {
            if usize::from(quotient.monoid.times(smaller as Element, image)) == least.len() {
                least.push([&[heap], &least[smaller][..]].concat());
            }
            smaller += 1;
        }
    }
    least
}
