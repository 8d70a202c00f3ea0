//! The library as a Rust program uses it.

mod automata;
mod custom;
mod noise;
mod periods;
mod settings;
mod shortcuts;
mod support;
mod tables;
