//! The language against Python's answers, and each fast path against its definition.

mod claims;
mod normal;
mod printing;
mod support;
