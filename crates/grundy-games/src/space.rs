//! Spaces of positions: what a table has a row for.

use std::any::Any;

use grundy_core::{Context, Error, Message, Need, Result, Setting, message, words};
use grundy_lang::Column;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// The rows of a full block. So many keep its columns in the processor's cache.
pub const BLOCK_ROWS: usize = 2048;

/// More rows than this are refused, unless the limits are lifted.
const MOST_ROWS: u64 = 10_000_000_000;
/// More rows than this are always refused, so that counting them cannot overflow.
const MOST_FORCED_ROWS: u64 = 1 << 62;
/// A longer number is only shown rounded.
const MOST_DIGITS_SHOWN: usize = 40;

/// The rows of the next unit of work, after `done` rows and up to `most`.
///
/// The first units are small. So slow rows are timed early, and threads share
/// them however few they are.
pub fn ramp(done: u64, most: usize) -> usize {
    const FEWEST: u64 = 16;
    (done / 8).clamp(FEWEST, most as u64) as usize
}

/// A block of rows that is not yet listed.
pub struct Cursor {
    /// Its first row, in numbers that only its space can read.
    pub(crate) first: Vec<u64>,
    /// The number of its rows.
    pub rows: usize,
}

impl Cursor {
    /// The block of only its first row.
    pub fn first_row(self) -> Self {
        Self { rows: 1, ..self }
    }
}

/// A finite list of positions of one kind, in table order.
pub trait Space: Any + Send + Sync {
    /// The names of the columns that spell a position.
    fn names(&self) -> Vec<String>;

    /// The number of rows. It may be too high unless the space [is exact](Self::is_exact).
    fn count(&self) -> BigUint;

    /// Whether its blocks have just as many rows as it counts, and none to [sift](Self::sift) out.
    fn is_exact(&self) -> bool {
        true
    }

    /// The rows of a block that are positions, if some may not be.
    fn sift(&self, _block: &[Column], _context: &Context) -> Result<Option<Vec<usize>>> {
        Ok(None)
    }

    /// The blocks of an admitted space, in order.
    fn cursors(&self) -> Box<dyn Iterator<Item = Cursor> + Send + '_>;

    /// Lists the rows of a block.
    fn columns(&self, cursor: Cursor) -> Vec<Column>;

    /// If the rows come in nested loops, the rows in the first turn of each, ascending.
    ///
    /// Without them, later rows are taken to cost as much as the latest.
    fn first_turns(&self) -> Option<Vec<u64>>;

    /// A low estimate of the characters that a position takes in a CSV file.
    fn least_characters(&self) -> f64;

    /// How to ask for fewer rows.
    fn narrowing(&self) -> Message;
}

impl dyn Space {
    /// The space itself, if it is of this kind.
    pub(crate) fn of_kind<Kind: Space>(&self) -> Option<&Kind> {
        (self as &dyn Any).downcast_ref()
    }

    /// The number of rows, roughly.
    pub fn approximate_count(&self) -> f64 {
        self.count().to_f64().unwrap_or(f64::INFINITY)
    }

    /// The number of rows. Fails if they are too many to list.
    pub fn admit(&self, context: &Context) -> Result<u64> {
        let count = self.count();
        let limit = if context.force {
            MOST_FORCED_ROWS
        } else {
            MOST_ROWS
        };
        if let Some(rows) = count.to_u64().filter(|&rows| rows <= limit) {
            return Ok(rows);
        }
        let size = match self.is_exact() {
            true => describe_rows(&count),
            false => format!("up to {}", describe_rows(&count)),
        };
        let limit = words::grouped(limit);
        let mut message = message![
            "this space has {size}, and the limit is {limit}; ",
            self.narrowing()
        ];
        if count < BigUint::from(MOST_FORCED_ROWS) {
            message = message![message, ", or add ", Setting::Force];
        }
        Err(Error::limit(message).needing(Need::Rows(self.approximate_count())))
    }
}

fn describe_rows(count: &BigUint) -> String {
    let digits = count.to_string();
    let rounded = match count.to_f64() {
        Some(rows) if rows.is_finite() => format!("{rows:.1e}"),
        _ => format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1),
    };
    if digits.len() <= MOST_DIGITS_SHOWN {
        format!("{} rows (about {rounded})", words::grouped(digits))
    } else {
        format!("about {rounded} rows")
    }
}
