//! Ranges of numbers, and axes that cut them into bins.

use grundy_core::{Result, Setting, reject};

/// An `f64` has about 16 digits. An axis needs the last few of them to place its marks.
const FINEST_RELATIVE_SPAN: f64 = 1e-12;
/// Near the largest `f64`, an axis with its margins would overflow.
const LARGEST_MAGNITUDE: f64 = 1e300;

/// A whole number lies in the middle of its cell, which reaches this far to each side.
pub(crate) const HALF_CELL: f64 = 0.5;

/// The least and the greatest of some numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent {
    pub low: f64,
    pub high: f64,
}

impl Extent {
    /// The extent of no numbers.
    pub const EMPTY: Self = Self::new(f64::INFINITY, f64::NEG_INFINITY);

    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    pub fn of(numbers: impl IntoIterator<Item = f64>) -> Self {
        let mut extent = Self::EMPTY;
        for number in numbers {
            extent.include(number);
        }
        extent
    }

    pub fn include(&mut self, number: f64) {
        self.low = self.low.min(number);
        self.high = self.high.max(number);
    }

    pub fn span(self) -> f64 {
        self.high - self.low
    }

    /// The extent of both.
    pub fn with(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn contains(self, number: f64) -> bool {
        (self.low..=self.high).contains(&number)
    }

    /// How many whole numbers it holds, if its ends are whole.
    pub fn cells(self) -> f64 {
        self.span() + 1.0
    }
}

/// What an axis or a colour bar measures, and over what extent.
#[derive(Clone, Debug)]
pub(crate) struct Dimension {
    pub label: String,
    pub extent: Extent,
}

impl Dimension {
    pub fn new(label: impl Into<String>, extent: Extent) -> Self {
        let label = label.into();
        Self { label, extent }
    }
}

/// A dimension that is cut into bins.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub label: String,
    pub extent: Extent,
    /// A whole number, so that all bins hold equally many whole numbers.
    pub bin_width: f64,
}

impl Axis {
    pub fn new(dimension: Dimension, most_bins: usize) -> Result<Self> {
        let Dimension { label, extent } = dimension;
        let magnitude = extent.low.abs().max(extent.high.abs());
        if extent.cells() < magnitude * FINEST_RELATIVE_SPAN || magnitude > LARGEST_MAGNITUDE {
            reject!([
                "the values of {label} are too large to be told apart on an axis; ",
                "keep fewer rows with ",
                Setting::Filter,
                ", or subtract a constant in ",
                Setting::X,
                " or ",
                Setting::Y
            ]);
        }
        Ok(Self {
            label,
            extent,
            bin_width: (extent.cells() / most_bins.max(1) as f64).ceil(),
        })
    }

    /// An axis of one bin, for marks that are few enough already.
    pub fn unbinned(dimension: Dimension) -> Result<Self> {
        Self::new(dimension, 1)
    }

    /// How many bins there are.
    pub fn bins(&self) -> usize {
        self.bin(self.extent.high) + 1
    }

    /// The bin that holds `number`.
    pub fn bin(&self, number: f64) -> usize {
        ((number.min(self.extent.high) - self.extent.low) / self.bin_width) as usize
    }

    /// Where `bin` begins, and the one before it ends. The last bin may be narrower.
    pub fn edge(&self, bin: usize) -> f64 {
        let first = self.extent.low + bin as f64 * self.bin_width;
        first.min(self.extent.high + 1.0) - HALF_CELL
    }

    /// The middle of `bin`.
    pub fn middle(&self, bin: usize) -> f64 {
        self.edge(bin).midpoint(self.edge(bin + 1))
    }
}
