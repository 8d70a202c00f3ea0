//! Searching a sum as one position.
//!
//! In misère play the value of a sum does not follow from the values of its parts.

use std::sync::Arc;

use itertools::Itertools;

use super::rules::{Options, Rules};
use crate::Result;

/// A game whose states are whole sums of another game's states, as [`join`] writes them.
pub(super) struct WholeSums {
    pub rules: Arc<dyn Rules>,
}

/// One state for a sum: each part's length and cells. They are sorted, so equal sums look alike.
pub(super) fn join(mut parts: Vec<&[u64]>) -> Vec<u64> {
    parts.sort_unstable();
    let mut whole = Vec::new();
    for part in parts {
        whole.push(part.len() as u64);
        whole.extend_from_slice(part);
    }
    whole
}

/// Undoes [`join`].
fn split(mut whole: &[u64]) -> Vec<&[u64]> {
    let mut parts = Vec::new();
    while let Some((&length, rest)) = whole.split_first() {
        let (part, rest) = rest.split_at(length as usize);
        parts.push(part);
        whole = rest;
    }
    parts
}

impl Rules for WholeSums {
    fn options(&self, state: &[u64], out: &mut Options) -> Result<()> {
        let parts = split(state);
        let mut part_options = Options::new(out.context());
        for (moved, part) in parts.iter().enumerate() {
            // A move in either of two equal parts gives the same sum.
            if moved > 0 && parts[moved - 1] == *part {
                continue;
            }
            part_options.truncate(0);
            self.rules.options(part, &mut part_options)?;
            let mut option = 0;
            while option < part_options.end() {
                let mut after = parts.clone();
                after.remove(moved);
                let mut new_parts = part_options.parts(option);
                for (_, part) in &mut new_parts {
                    after.push(part);
                }
                out.push(&join(after))?;
                option = new_parts.place();
            }
        }
        Ok(())
    }

    fn show(&self, state: &[u64]) -> String {
        let parts = split(state);
        parts.iter().map(|part| self.rules.show(part)).join(" + ")
    }
}
