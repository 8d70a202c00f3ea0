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
    /// Type and margins are measured for this size, and grow and shrink with the picture.
    pub const STANDARD: Self = Self::new(960, 640);
    const SMALLEST: Self = Self::new(240, 160);
    /// A bitmap of this size takes about 250 MB while it is drawn.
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

    /// How far the standard size can be enlarged within this one.
    pub fn scale(self) -> f64 {
        let across = f64::from(self.width) / f64::from(Self::STANDARD.width);
        across.min(f64::from(self.height) / f64::from(Self::STANDARD.height))
    }
}

impl Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = words::grouped(self.width);
        let height = words::grouped(self.height);
        write!(out, "{width} by {height}")
    }
}
