//! The size of a picture.

use std::fmt::{self, Display};

use grundy_core::{Result, reject, words};

/// A width and a height, in the pixels of an SVG picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    /// The size for which the limits on text are given.
    const STANDARD: Self = Self::new(960, 640);
    /// In less, the labels of six slices would leave no room for their cells.
    const SMALLEST: Self = Self::new(640, 480);
    /// A bitmap of this size takes about 200 MB while it is drawn.
    const LARGEST: Self = Self::new(4000, 4000);

    const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// Fails if a chart cannot be drawn at this size.
    pub fn check(self) -> Result<()> {
        if !Self::SMALLEST.fits_in(self) || !self.fits_in(Self::LARGEST) {
            reject!(
                "a chart's size must be from {} to {}, unlike {self}",
                Self::SMALLEST,
                Self::LARGEST
            );
        }
        Ok(())
    }

    fn fits_in(self, other: Self) -> bool {
        self.width <= other.width && self.height <= other.height
    }

    /// How many things fit side by side, if `standard` of them do at the standard size.
    pub fn room_across(self, standard: usize) -> usize {
        standard * self.width as usize / Self::STANDARD.width as usize
    }

    /// How many things fit one above another, if `standard` of them do at the standard size.
    pub fn room_down(self, standard: usize) -> usize {
        standard * self.height as usize / Self::STANDARD.height as usize
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = words::grouped(self.width);
        let height = words::grouped(self.height);
        write!(out, "{width} by {height}")
    }
}
