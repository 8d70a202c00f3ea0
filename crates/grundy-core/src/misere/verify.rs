//! The test of a quotient. It shares no code with the search, and alone decides what is proved.

use std::fmt::{self, Display};

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::{Element, HeapMoves, IDENTITY, Quotient};
use crate::{Context, Result};

/// Why something is not the misère quotient of its heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Its table is not that of a commutative monoid which the heaps generate.
    NoMonoid,
    /// A sum without a move is not the identity, or that is said to lose.
    End,
    /// A sum that is said to lose has an option that is said to lose.
    FalseLoss,
    /// A sum that is said to win has options, and none is said to lose.
    FalseWin,
    /// It decides every sum, but two of its elements behave alike.
    NotReduced,
}

impl Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::NoMonoid => "it is not a commutative monoid that its heaps generate",
            Self::End => "it is wrong where there is no move",
            Self::FalseLoss => "a losing sum has a losing option",
            Self::FalseWin => "a winning sum has no losing option",
            Self::NotReduced => "two of its elements behave alike",
        })
    }
}

/// All that the tests need of a heap that has a move.
#[derive(PartialEq, Eq, Hash)]
struct Heap {
    image: Element,
    /// For each class of the other heaps of a sum, whether a move in this one leads to a loss.
    wins_beside: Vec<bool>,
}

/// None if `quotient` is the misère quotient of the heaps that it has images of.
pub fn verify(
    quotient: &Quotient,
    moves: &dyn HeapMoves,
    context: &Context,
) -> Result<Option<Flaw>> {
    if !is_commutative_monoid(quotient, context)? {
        return Ok(Some(Flaw::NoMonoid));
    }
    let monoid = &quotient.monoid;
    let mut heaps = FxHashSet::default();
    for (heap, &image) in (0..).zip(&quotient.images) {
        let options = quotient.option_images(moves, heap, context)?;
        let wins = |others| {
            options
                .iter()
                .any(|&one| quotient.loses(monoid.times(one, others)))
        };
        if !options.is_empty() {
            let wins_beside = monoid.elements().map(wins).collect();
            heaps.insert(Heap { image, wins_beside });
        } else if image != IDENTITY {
            return Ok(Some(Flaw::End));
        }
    }
    let heaps = heaps.into_iter().collect_vec();
    let is_false_loss = |(heap, others): (&Heap, Element)| {
        heap.wins_beside[usize::from(others)] && quotient.loses(monoid.times(heap.image, others))
    };
    let outcomes_beside = |element| {
        monoid
            .multiples(element)
            .iter()
            .map(|&one| quotient.loses(one))
            .collect_vec()
    };
    Ok(if quotient.loses(IDENTITY) {
        Some(Flaw::End)
    } else if iproduct!(&heaps, monoid.elements()).any(is_false_loss) {
        Some(Flaw::FalseLoss)
    } else if has_false_win(quotient, &heaps, context)? {
        Some(Flaw::FalseWin)
    } else if !monoid.elements().map(outcomes_beside).all_unique() {
        Some(Flaw::NotReduced)
    } else {
        None
    })
}

/// By Light's test, a product is associative if it is so with each generator in the middle.
fn is_commutative_monoid(quotient: &Quotient, context: &Context) -> Result<bool> {
    let monoid = &quotient.monoid;
    let is_element = |&one: &Element| usize::from(one) < monoid.order();
    let is_closed = monoid
        .elements()
        .all(|row| monoid.multiples(row).iter().all(is_element));
    if !is_closed
        || !quotient.images.iter().all(is_element)
        || quotient.losing.len() != monoid.order()
    {
        return Ok(false);
    }
    let pairs = || iproduct!(monoid.elements(), monoid.elements());
    let mut generated = vec![IDENTITY];
    let mut is_generated = FxHashSet::from_iter([IDENTITY]);
    for &image in &quotient.images {
        if is_generated.contains(&image) {
            continue;
        }
        context.spend(monoid.order().pow(2) as u64)?;
        let associates = |(x, y)| {
            monoid.times(monoid.times(x, image), y) == monoid.times(x, monoid.times(image, y))
        };
        if !pairs().all(associates) {
            return Ok(false);
        }
        let mut place = 0;
        while let Some(&known) = generated.get(place) {
            let product = monoid.times(known, image);
            generated.extend(is_generated.insert(product).then_some(product));
            place += 1;
        }
    }
    Ok(generated.len() == monoid.order()
        && monoid.elements().all(|x| monoid.times(IDENTITY, x) == x)
        && pairs().all(|(x, y)| monoid.times(x, y) == monoid.times(y, x)))
}

/// Whether some sum of `heaps` is said to win, though no move in any of them leads to a loss.
///
/// Such a sum is built one heap at a time. A pair stands for the class of the heaps so far, and
/// that of the heaps to come. The heaps commute, so each kind is added in one go.
fn has_false_win(quotient: &Quotient, heaps: &[Heap], context: &Context) -> Result<bool> {
    let monoid = &quotient.monoid;
    let winning = monoid.elements().filter(|&whole| !quotient.loses(whole));
    let mut pairs = winning.map(|whole| (IDENTITY, whole)).collect_vec();
    let mut is_known: FxHashSet<_> = pairs.iter().copied().collect();
    for heap in heaps {
        let after_it = monoid
            .elements()
            .into_group_map_by(|&rest| monoid.times(heap.image, rest));
        let mut place = 0;
        while let Some(&(so_far, to_come)) = pairs.get(place) {
            context.spend(1)?;
            for &rest in after_it.get(&to_come).into_iter().flatten() {
                if heap.wins_beside[usize::from(monoid.times(so_far, rest))] {
                    continue;
                }
                if rest == IDENTITY {
                    return Ok(true);
                }
                let next = (monoid.times(so_far, heap.image), rest);
                pairs.extend(is_known.insert(next).then_some(next));
            }
            place += 1;
        }
    }
    Ok(false)
}
