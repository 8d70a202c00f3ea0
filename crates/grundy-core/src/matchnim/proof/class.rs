//! The values that one run on symbols stands for.

use super::affine::{Affine, DependsOn};

/// With longer strides, products could overflow.
const LONGEST_STRIDE: i64 = 1 << 24;

/// The values `first + stride·t`, for t = 0, 1, 2, …
#[derive(Clone, Copy, Debug)]
pub(super) struct Class {
    first: i64,
    stride: i64,
}

impl Class {
    /// The values from `least` on that are congruent to `residue` modulo `stride`.
    pub fn new(least: i32, residue: i32, stride: i32) -> Self {
        Self {
            first: (least + (residue - least).rem_euclid(stride)).into(),
            stride: stride.into(),
        }
    }

    /// Any one of them.
    pub fn value(self) -> Affine {
        Affine {
            start: self.first,
            slope: self.stride,
        }
    }

    pub fn at(self, t: i64) -> u64 {
        self.stride.saturating_mul(t).saturating_add(self.first) as u64
    }

    /// Its parts, one for each residue of t. `None` if they would be too fine.
    pub fn split(self, DependsOn(modulus): DependsOn) -> Option<impl Iterator<Item = Self>> {
        let stride = self.stride * modulus;
        let part = move |residue| Self {
            first: self.first + self.stride * residue,
            stride,
        };
        (stride <= LONGEST_STRIDE).then(|| (0..modulus).map(part))
    }
}
