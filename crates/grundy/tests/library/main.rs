//! The library as a Rust program uses it.

mod custom;
mod settings;
mod shortcuts;
mod support;
mod tables;
