//! The rows of a table, counted by value.

use std::fmt::{self, Display};

use grundy_enumerate::{Cell, count};
use num_bigint::BigUint;
use serde::Serialize;

use super::error::Result;
use super::settings::Settings;
use super::table::Table;

impl Table {
    /// Counts the rows of each value or outcome.
    pub fn count(&self, settings: &Settings) -> Result<Counts> {
        Ok(Counts(count::count(&self.open(settings)?, None)?))
    }

    /// Counts the rows by some formulas, such as `length` or `p1, sum(p) % 2`, and by value.
    pub fn count_by(&self, formulas: &str, settings: &Settings) -> Result<Counts> {
        Ok(Counts(count::count(&self.open(settings)?, Some(formulas))?))
    }
}

/// How many rows of a table fall in each group. It displays as CSV.
///
/// ```
/// use grundy::{Cell, Game, Outcome, Settings, Space};
///
/// let settings = Settings::new();
/// let strings = Space::new().length(100..=100);
/// let counts = "flip".parse::<Game>()?.outcomes(&strings, &settings)?.count(&settings)?;
/// assert_eq!(counts.total().to_u128(), Some(1 << 100));
///
/// let (group, count) = counts.iter().next().unwrap();
/// assert_eq!(group, [Cell::from(Outcome::N)]);
/// println!("The first player wins from {count} strings.");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Counts(pub(crate) count::Counts);

impl Counts {
    /// The name of each cell of a group: the formulas, and then the value or the outcome.
    pub fn columns(&self) -> &[String] {
        &self.0.names
    }

    /// Each group that has rows, in ascending order, with their number.
    pub fn iter(&self) -> impl Iterator<Item = (Vec<Cell>, Count)> {
        self.0.groups.iter().map(|(group, count)| {
            let cells = group.iter().map(Cell::of).collect();
            (cells, Count(count.clone()))
        })
    }

    /// The number of rows in all groups together.
    pub fn total(&self) -> Count {
        Count(self.0.groups.values().sum())
    }
}

impl Display for Counts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// An exact number of rows, which may have thousands of digits. It displays as them all.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The number, if it is below 2¹²⁸.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
