//! Reasoning about terms. Whatever it shows is true; it may fail to show what is.

mod conditions;
mod elimination;
mod extent;
mod facts;
mod linear;

pub(crate) use conditions::Conditions;
pub(crate) use elimination::Greatest;
pub(crate) use extent::Extent;
pub(crate) use facts::Facts;
pub(crate) use linear::Linear;
