//! The choice of a kernel.

use fearless_simd::Level;

use super::any_amount::AnyAmount;
use super::bitsets::Bitsets;
use super::interface::Kernel;
use super::plain::Plain;
use super::splitting::{Settled, Splits, Splitting};
use super::subtraction::Subtraction;
use crate::heap::{HeapRule, Values};
use crate::{Context, Method};

/// The quickest kernel for `rule` that the run's method allows.
pub(in crate::heap) fn choose(rule: &HeapRule, context: &Context) -> Box<dyn Kernel> {
    let Some(level) = level(context) else {
        return Box::new(Plain::new(rule));
    };
    match rule {
        HeapRule::Subtraction(set) => Box::new(Subtraction::finite(set)),
        HeapRule::Infinite(set) => Box::new(Subtraction::infinite(set)),
        HeapRule::AllBut(excluded) => Box::new(AnyAmount::all_but(excluded)),
        HeapRule::Lasker => Box::new(AnyAmount::lasker()),
        HeapRule::Grundy => Box::new(Splitting::new(
            Splits::grundys_game(),
            Plain::new(rule),
            level,
        )),
        HeapRule::Code(code) => match Splits::of(code) {
            Some(splits) => Box::new(Splitting::new(splits, Bitsets::new(code), level)),
            None => Box::new(Bitsets::new(code)),
        },
    }
}

/// Whether there can be a [`settled`] kernel for `rule`.
pub(in crate::heap) fn can_settle(rule: &HeapRule, context: &Context) -> bool {
    level(context).is_some() && rule.can_be_sparse()
}

/// The kernel that goes on from `values` with only `reach` heaps at either end, if they allow that.
pub(in crate::heap) fn settled(
    rule: &HeapRule,
    values: &Values,
    reach: usize,
    context: &Context,
) -> Option<Settled> {
    Settled::new(splits(rule)?, values, reach, level(context)?)
}

fn splits(rule: &HeapRule) -> Option<Splits> {
    match rule {
        HeapRule::Grundy => Some(Splits::grundys_game()),
        HeapRule::Code(code) => Splits::of(code),
        _ => None,
    }
}

/// The instructions for vectors. The plain method uses none.
fn level(context: &Context) -> Option<Level> {
    match context.method {
        Method::Plain => None,
        Method::Portable => Some(Level::baseline()),
        _ => Some(context.instruction_set.0),
    }
}
