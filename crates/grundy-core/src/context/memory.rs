//! The memory limit.
//!
//! Allocations are not tracked. Work that is about to hold much says how much.

use std::fmt::Display;
use std::sync::atomic::Ordering::Relaxed;

use super::resources::Context;
use crate::{Error, ErrorKind, Message, Need, Result, Setting, message, words};

impl Context {
    /// Refuses `work` if it needs more memory than allowed.
    ///
    /// `work` completes "… needs about 5 GiB of memory".
    pub fn need_memory(&self, bytes: f64, work: impl Into<Message>) -> Result<()> {
        if bytes <= self.memory as f64 {
            return Ok(());
        }
        let needed = words::bytes(bytes);
        let allowed = words::bytes(self.memory as f64);
        let message = message![
            work,
            " needs about {needed} of memory, and the limit is {allowed}; ",
            "ask for less, or raise ",
            Setting::Memory
        ];
        Err(Error::new(ErrorKind::Memory, message).needing(Need::Memory(bytes)))
    }

    /// Stops `work` that has grown to `bytes`, if that is more than allowed.
    ///
    /// This is for work that cannot tell how much it will need in the end.
    pub fn hold_memory(&self, bytes: f64, work: impl Display) -> Result<()> {
        if bytes <= self.memory as f64 {
            return Ok(());
        }
        let allowed = words::bytes(self.memory as f64);
        let message = message![
            "{work} needs more memory than the limit of {allowed}; ask for less, or raise ",
            Setting::Memory
        ];
        Err(Error::new(ErrorKind::Memory, message))
    }
}

/// Memory that one thread holds for a while. It is given back when this is dropped.
///
/// The holdings of all threads count against the limit together.
pub struct Holding<'a> {
    context: &'a Context,
    bytes: u64,
}

impl<'a> Holding<'a> {
    /// A holding of nothing yet.
    pub fn new(context: &'a Context) -> Self {
        Self { context, bytes: 0 }
    }

    /// The bytes that it holds.
    #[inline]
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Takes `bytes` more, and stops `work` if all holdings then pass the limit.
    pub fn grow(&mut self, bytes: u64, work: impl Display) -> Result<()> {
        self.bytes += bytes;
        let all = self.context.held.fetch_add(bytes, Relaxed) + bytes;
        self.context.hold_memory(all as f64, work)
    }

    /// Gives back whatever it holds beyond `bytes`.
    #[inline]
    pub fn shrink_to(&mut self, bytes: u64) {
        if bytes < self.bytes {
            self.context.held.fetch_sub(self.bytes - bytes, Relaxed);
            self.bytes = bytes;
        }
    }
}

impl Drop for Holding<'_> {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}
