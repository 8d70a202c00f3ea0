//! What is known of a Grundy value.

/// The values that a position may still have. The true one is always among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed(2))]
pub(crate) struct Candidates {
    least: u16,
    /// Bit i is for the value `least + i`, so bit 0 is set. The sign stands for all later values.
    bits: i32,
}

/// So many values, from the least on, can be ruled out one by one.
const WINDOW: u16 = 31;

impl Candidates {
    pub const ANY: Self = Self { least: 0, bits: -1 };

    #[inline]
    pub fn only(value: u16) -> Self {
        Self {
            least: value,
            bits: 1,
        }
    }

    #[inline]
    pub fn least(self) -> u16 {
        self.least
    }

    /// The value, if just one is left.
    #[inline]
    pub fn value(self) -> Option<u16> {
        (self.bits == 1).then_some(self.least)
    }

    #[inline]
    pub fn has(self, value: u16) -> bool {
        value >= self.least && self.bits_from(value) & 1 == 1
    }

    /// Whether a greater value is left, and it could record either that `value` is ruled out or that
    /// it is not exceeded. `value` must be among them.
    #[inline]
    pub fn is_worth_testing(self, value: u16) -> bool {
        value - self.least < WINDOW && self.bits_from(value + 1) != 0
    }

    #[inline]
    pub fn without(self, value: u16) -> Self {
        match value.checked_sub(self.least) {
            Some(place @ ..WINDOW) => Self::new(self.least, self.bits & !(1 << place)),
            _ => self,
        }
    }

    #[inline]
    pub fn up_to(self, most: u16) -> Self {
        match most - self.least {
            place @ ..WINDOW => Self::new(self.least, self.bits & i32::MAX >> (WINDOW - 1 - place)),
            _ => self,
        }
    }

    /// Those that `other` has too.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        let least = self.least.max(other.least);
        Self::new(least, self.bits_from(least) & other.bits_from(least))
    }

    #[inline]
    fn new(first: u16, bits: i32) -> Self {
        assert_ne!(bits, 0, "the true value is never ruled out");
        let ruled_out = bits.trailing_zeros();
        Self {
            least: first + ruled_out as u16,
            bits: bits >> ruled_out,
        }
    }

    #[inline]
    fn bits_from(self, value: u16) -> i32 {
        self.bits >> (value - self.least).min(WINDOW)
    }
}
