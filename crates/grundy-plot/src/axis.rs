//! An axis of whole numbers, cut into bins.

use grundy_core::{Result, reject};

/// The least and the greatest of some numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent {
    pub low: f64,
    pub high: f64,
}

impl Extent {
    pub(crate) const EMPTY: Self = Self {
        low: f64::INFINITY,
        high: f64::NEG_INFINITY,
    };

    pub(crate) fn include(&mut self, number: f64) {
        (self.low, self.high) = (self.low.min(number), self.high.max(number));
    }

    pub(crate) fn of(numbers: impl IntoIterator<Item = f64>) -> Self {
        let mut extent = Self::EMPTY;
        numbers
            .into_iter()
            .for_each(|number| extent.include(number));
        extent
    }

    pub(crate) fn span(self) -> f64 {
        self.high - self.low
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub label: String,
    pub extent: Extent,
    /// The width of a bin: a whole number, so that each holds as many.
    pub step: f64,
}

impl Axis {
    pub(crate) fn new(label: &str, extent: Extent, most_bins: usize) -> Result<Self> {
        let magnitude = extent.low.abs().max(extent.high.abs());
        if extent.span() + 1.0 < magnitude * 1e-12 || magnitude > 1e300 {
            reject!(
                "the values of {label} are too large to be told apart on an axis; keep fewer rows with --where, or subtract a constant in --x or --y"
            );
        }
        Ok(Self {
            label: label.to_owned(),
            extent,
            step: ((extent.span() + 1.0) / most_bins as f64).ceil(),
        })
    }

    pub(crate) fn bins(&self) -> usize {
        self.bin(self.extent.high) + 1
    }

    pub(crate) fn bin(&self, number: f64) -> usize {
        ((number.min(self.extent.high) - self.extent.low) / self.step) as usize
    }

    /// Where a bin begins. Whole numbers lie in the middle of their cells.
    pub(crate) fn edge(&self, bin: usize) -> f64 {
        (self.extent.low + bin as f64 * self.step).min(self.extent.high + 1.0) - 0.5
    }
}
