//! Sets of choices on which every number is linear.
//!
//! A *cone* has some free whole numbers k₁, k₂, … ≥ 0. The size n of the position is a constant plus
//! multiples of those, and so is each number that a move has chosen.

use std::ops::{Neg, Sub};

use itertools::{EitherOrBoth, Itertools};
use num_integer::Integer;

/// No number of a cone is larger, so that sums and products of a few cannot overflow.
const LARGEST: i128 = 1 << 40;

/// `constant + slopes[0]·k₁ + slopes[1]·k₂ + …`. Slopes past the end of the list are 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Linear {
    pub constant: i128,
    pub slopes: Vec<i128>,
}

impl From<i128> for Linear {
    fn from(constant: i128) -> Self {
        Self {
            constant,
            slopes: Vec::new(),
        }
    }
}

impl Linear {
    /// The free number at this place.
    pub fn free(place: usize) -> Self {
        let mut slopes = vec![0; place];
        slopes.push(1);
        Self {
            constant: 0,
            slopes,
        }
    }

    pub fn slope(&self, place: usize) -> i128 {
        self.slopes.get(place).copied().unwrap_or(0)
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.slopes
            .iter()
            .all(|&slope| slope == 0)
            .then_some(self.constant)
    }

    pub fn is_small(&self) -> bool {
        let mut numbers = self.slopes.iter().chain([&self.constant]);
        numbers.all(|number| number.abs() <= LARGEST)
    }

    pub fn plus(&self, other: &Self) -> Self {
        let pairs = self.slopes.iter().zip_longest(&other.slopes);
        let sum =
            |pair: EitherOrBoth<&i128>| pair.map_any(|&one| one, |&one| one).reduce(|a, b| a + b);
        Self {
            constant: self.constant + other.constant,
            slopes: pairs.map(sum).collect(),
        }
    }

    pub fn times(&self, factor: i128) -> Self {
        self.map(|number| number * factor)
    }

    /// Rounded down. It is linear only if `divisor` divides the slopes, and else this is the cut.
    pub fn divided_by(&self, divisor: i128) -> Result<Self, Cut> {
        match self.slopes.iter().position(|slope| slope % divisor != 0) {
            None => Ok(self.map(|number| Integer::div_floor(&number, &divisor))),
            Some(place) => Err(Cut::ByResidue {
                place,
                modulus: divisor.abs() / divisor.gcd(&self.slopes[place]),
            }),
        }
    }

    fn map(&self, change: impl Fn(i128) -> i128) -> Self {
        Self {
            constant: change(self.constant),
            slopes: self.slopes.iter().copied().map(change).collect(),
        }
    }

    /// With `value` in the stead of the free number at `place`.
    fn substituted(&self, place: usize, value: &Self) -> Self {
        self.plus(&(value - &Self::free(place)).times(self.slope(place)))
    }
}

impl Neg for &Linear {
    type Output = Linear;

    fn neg(self) -> Linear {
        self.times(-1)
    }
}

impl Sub for &Linear {
    type Output = Linear;

    fn sub(self, other: Self) -> Linear {
        self.plus(&-other)
    }
}

/// A way to divide a cone into smaller ones, which have each of its points once.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cut {
    /// By whether a free number is 0.
    AtZero {
        place: usize,
    },
    /// By which of two is the larger.
    ByOrder {
        first: usize,
        second: usize,
    },
    ByResidue {
        place: usize,
        modulus: i128,
    },
}

impl Cut {
    /// The number of cones that it makes.
    pub fn pieces(self) -> i128 {
        match self {
            Self::AtZero { .. } | Self::ByOrder { .. } => 2,
            Self::ByResidue { modulus, .. } => modulus,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Cone {
    /// None of its slopes is negative.
    pub size: Linear,
    /// The cells of the position, and then the numbers that are chosen.
    pub variables: Vec<Linear>,
    /// How many free numbers there have been. Some may no longer occur.
    pub places: usize,
}

/// Whether a number is negative.
pub(super) struct Sign {
    pub is_negative: bool,
    /// That is so wherever the size is at least this.
    pub from_size: i128,
}

impl Cone {
    /// The sign that `number` has on all but the small positions, or else the cut that helps.
    pub fn sign(&self, number: &Linear) -> Result<Sign, Cut> {
        let steepest = |direction: i128| {
            let places = (0..self.places).filter(|&place| direction * number.slope(place) > 0);
            places.max_by_key(|&place| number.slope(place).abs())
        };
        match (steepest(1), steepest(-1)) {
            // As in Euclid's algorithm, each such cut makes a slope smaller.
            (Some(first), Some(second)) => Err(Cut::ByOrder { first, second }),
            (Some(place), None) => Ok(Sign {
                is_negative: false,
                from_size: self
                    .size_of_reaching_zero(number)
                    .ok_or(Cut::AtZero { place })?,
            }),
            (None, Some(place)) => {
                let shortfall = &Linear::from(-1) - number;
                Ok(Sign {
                    is_negative: true,
                    from_size: self
                        .size_of_reaching_zero(&shortfall)
                        .ok_or(Cut::AtZero { place })?,
                })
            }
            (None, None) => Ok(Sign {
                is_negative: number.constant < 0,
                from_size: 0,
            }),
        }
    }

    /// A size from which on `rising` is at least 0. None if the size can grow while it stays.
    fn size_of_reaching_zero(&self, rising: &Linear) -> Option<i128> {
        if rising.constant >= 0 {
            return Some(0);
        }
        let mut growth = 1;
        for place in (0..self.places).filter(|&place| self.size.slope(place) > 0) {
            let needed = -rising.constant * self.size.slope(place);
            let slope = Some(rising.slope(place)).filter(|&slope| slope > 0)?;
            growth = growth.max(Integer::div_ceil(&needed, &slope));
        }
        Some(self.size.constant + growth)
    }

    pub fn cut(&self, cut: Cut) -> Vec<Self> {
        let free = Linear::free;
        let past = |number: Linear| number.plus(&1.into());
        match cut {
            Cut::AtZero { place } => vec![
                self.substituted(place, &past(free(place))),
                self.substituted(place, &0.into()),
            ],
            Cut::ByOrder { first, second } => {
                let sum = free(first).plus(&free(second));
                vec![
                    self.substituted(first, &sum),
                    self.substituted(second, &past(sum)),
                ]
            }
            Cut::ByResidue { place, modulus } => {
                let class = |residue: i128| free(place).times(modulus).plus(&residue.into());
                (0..modulus)
                    .map(|residue| self.substituted(place, &class(residue)))
                    .collect()
            }
        }
    }

    fn substituted(&self, place: usize, value: &Linear) -> Self {
        let variables = self.variables.iter();
        Self {
            size: self.size.substituted(place, value),
            variables: variables.map(|one| one.substituted(place, value)).collect(),
            places: self.places,
        }
    }
}
