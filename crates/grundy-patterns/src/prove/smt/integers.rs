//! SMT-LIB's own operations on the integers.

use super::expr::{Boolean, Function, Numeric};

pub(crate) const ADD: Function<Numeric> = Function::named("+");
/// Of one number, this is its negative.
pub(crate) const SUBTRACT: Function<Numeric> = Function::named("-");
pub(crate) const MULTIPLY: Function<Numeric> = Function::named("*");
/// It rounds down only if the divisor is positive.
pub(crate) const DIV: Function<Numeric> = Function::named("div");
/// It is never negative.
pub(crate) const MOD: Function<Numeric> = Function::named("mod");
pub(crate) const LESS: Function<Boolean> = Function::named("<");
pub(crate) const GREATER: Function<Boolean> = Function::named(">");
pub(crate) const AT_LEAST: Function<Boolean> = Function::named(">=");
