//! The language against Python's answers, and each fast path against its definition.

mod claims;
mod fast_paths;
mod forms;
mod normal;
mod printing;
mod rules;
mod support;
