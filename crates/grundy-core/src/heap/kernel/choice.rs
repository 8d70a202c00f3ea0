//! The choice of a kernel.

use fearless_simd::Level;

use super::any_amount::AnyAmount;
use super::bitsets::Bitsets;
use super::interface::Kernel;
use super::plain::Plain;
use super::splitting::{Splits, Splitting};
use super::subtraction::Subtraction;
use crate::heap::HeapRule;
use crate::{Context, Method};

/// The quickest kernel for `rule` that the run's method allows.
pub(in crate::heap) fn choose(rule: &HeapRule, context: &Context) -> Box<dyn Kernel> {
    let level = match context.method {
        Method::Plain => return Box::new(Plain::new(rule)),
        Method::Portable => Level::baseline(),
        _ => context.instruction_set.0,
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
