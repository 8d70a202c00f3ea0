//! Merging the elements of a commutative monoid that no factor tells apart.

use rustc_hash::FxHashMap;

use crate::misere::{Element, Monoid, Quotient};
use crate::{Context, Result};

/// The product of each element with one generator.
pub(super) type Action = Vec<u32>;

/// What an audit takes for each pair of elements, with the table, at the most.
const BYTES_PER_PAIR: usize = 16;

/// The quotient of the monoid that `actions` generate, whose first element is the identity.
///
/// Its elements are in the order of their first members. None if they are too many.
pub(super) fn reduce(
    losing: &[bool],
    actions: &[Action],
    images: &[usize],
    most_elements: usize,
    context: &Context,
) -> Result<Option<Quotient>> {
    let mut classes = Classes::numbering(losing.iter().map(|&loses| u64::from(loses)));
    // The generators commute, so one that respects the classes still does after they are split.
    for action in actions {
        loop {
            context.spend(action.len() as u64)?;
            let finer = classes.split_by(action);
            if finer.firsts.len() > most_elements {
                return Ok(None);
            }
            if finer.firsts.len() == classes.firsts.len() {
                break;
            }
            classes = finer;
        }
    }
    let order = classes.firsts.len();
    context.need_memory((order * order * BYTES_PER_PAIR) as f64, "a larger quotient")?;
    Ok(Some(Quotient {
        monoid: classes.monoid(actions),
        losing: classes.firsts.iter().map(|&first| losing[first]).collect(),
        images: images
            .iter()
            .map(|&image| classes.of[image] as Element)
            .collect(),
    }))
}

struct Classes {
    /// The class of each element.
    of: Vec<u32>,
    /// The first element of each class.
    firsts: Vec<usize>,
}

impl Classes {
    /// Elements with equal keys are in one class.
    fn numbering(keys: impl Iterator<Item = u64>) -> Self {
        let mut numbers = FxHashMap::default();
        let mut firsts = Vec::new();
        let number = |(element, key)| {
            *numbers.entry(key).or_insert_with(|| {
                firsts.push(element);
                firsts.len() as u32 - 1
            })
        };
        let of = keys.enumerate().map(number).collect();
        Self { of, firsts }
    }

    fn split_by(&self, action: &Action) -> Self {
        let key = |(&own, &after): (&u32, &u32)| {
            u64::from(own) << u32::BITS | u64::from(self.of[after as usize])
        };
        Self::numbering(self.of.iter().zip(action).map(key))
    }

    /// Each row of the table is an earlier one, multiplied by a generator.
    fn monoid(&self, actions: &[Action]) -> Monoid {
        let order = self.firsts.len();
        let mut table: Vec<Element> = (0..order).map(|element| element as Element).collect();
        table.reserve(order * order);
        for action in actions {
            let after = |&first: &usize| self.of[action[first] as usize] as Element;
            let on_classes: Vec<Element> = self.firsts.iter().map(after).collect();
            let mut known = 0;
            while known < table.len() / order {
                if usize::from(on_classes[known]) == table.len() / order {
                    for place in known * order..(known + 1) * order {
                        table.push(on_classes[usize::from(table[place])]);
                    }
                }
                known += 1;
            }
        }
        Monoid::new(order, table)
    }
}
