//! What the rest of the program needs to know of a kind of position.

use std::any::Any;
use std::sync::Arc;

use grundy_core::Result;
use grundy_lang::Value;

use crate::bounds::Bounds;
use crate::position::Position;
use crate::space::Space;

/// What the positions of one game look like. Each kind of position implements it.
///
/// A position reaches a solver only through [`parse`](Self::parse), [`position`](Self::position)
/// or [`admit`](Self::admit). So a solver may take it to be of its game's kind and size.
pub trait Shape: Any + Send + Sync {
    /// Reads a position as people type it.
    fn parse(&self, text: &str) -> Result<Position>;

    /// The position that some cells of a row, or the arguments of `G`, spell.
    fn position(&self, cells: &[Value]) -> Result<Position>;

    /// Fails unless `position` is one of this game's.
    fn admit(&self, position: &Position) -> Result<()>;

    /// The space within `bounds`. `game` is the name for messages.
    fn space(&self, game: &str, bounds: &Bounds) -> Result<Arc<dyn Space>>;

    /// `bounds`, with an upper end that lies `size` past their lower one.
    fn up_to(&self, bounds: &Bounds, size: u64) -> Bounds;

    /// The columns that spell a position, in a table with these `names` and columns of `piles`.
    fn columns_among(&self, names: &[String], piles: &[usize]) -> Option<Vec<usize>>;

    /// The largest number in a position, or its length.
    fn size(&self, position: &Position) -> u64;

    /// A position like this one, but smaller by a factor from 0 to 1.
    fn scaled(&self, position: &Position, factor: f64) -> Position;

    /// Whether an empty line is a position.
    fn has_blank_position(&self) -> bool;

    /// The lines of a drawing of `position`, which shows the move to `after` if there is one.
    fn picture(&self, _position: &Position, _after: Option<&Position>) -> Option<Vec<String>> {
        None
    }
}

/// `number` times a factor from 0 to 1, rounded up.
pub(crate) fn scale(number: u64, factor: f64) -> u64 {
    number.min((number as f64 * factor).ceil() as u64)
}
