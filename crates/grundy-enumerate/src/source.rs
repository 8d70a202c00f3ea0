//! What rows can come from.

use grundy_core::pace::{Pace, Trend};
use grundy_core::{Context, Mention, Message, Result};
use grundy_lang::Formula;

use crate::block::{Block, WORK};
use crate::label::Label;
use crate::recipe::Recipe;
use crate::schema::Schema;

/// Something that has rows. It can be gone through any number of times, by any run.
///
/// A scan first asks it to [`admit`](Self::admit) the work, which must be quick. Then its
/// `supply` gives turns in table order, and threads make those into blocks side by side.
pub trait Source: Send + Sync {
    /// What the user calls it.
    fn name(&self) -> Message;

    /// Its columns.
    fn schema(&self) -> Schema;

    /// How it says that it was made.
    fn label(&self) -> Option<Label>;

    /// The game and the space, if its rows are still to be computed.
    fn recipe(&self) -> Option<&Recipe> {
        None
    }

    /// The settings that it is read with, if it is a file that can be read again.
    fn file_settings(&self) -> Option<&[Mention]> {
        None
    }

    /// The number of rows to go through, if that is known. Fails if they are too many.
    fn admit(&self, demand: Demand) -> Result<Option<u64>>;

    /// Does the work that all blocks share.
    fn supply<'a>(&'a self, demand: Demand<'a>) -> Result<Supply<'a>>;
}

/// What one scan will do with the rows. A source may use that to leave rows
/// out that the filter would drop, or to refuse the scan early.
#[derive(Clone, Copy)]
pub struct Demand<'a> {
    /// Every row goes through it.
    pub filter: Option<&'a Formula>,
    /// Every row that passes the filter goes through these.
    pub formulas: &'a [Formula],
    pub context: &'a Context,
}

impl<'a> Demand<'a> {
    /// Starts the clock of the scan.
    pub fn pace(self, trend: Trend) -> Pace<'a> {
        Pace::new(self.context, &WORK, 0, trend)
    }
}

/// Takes the next block.
pub type Take<'a> = &'a mut dyn FnMut(Block) -> Result<()>;

/// A unit of work for one thread: it makes a few blocks, in order.
pub type Turn<'a> = Box<dyn FnOnce(Take) -> Result<()> + Send + 'a>;

/// The blocks of one scan.
pub struct Supply<'a> {
    /// In table order. Making one should be quick, since only one thread does so at a time.
    pub turns: Box<dyn Iterator<Item = Turn<'a>> + Send + 'a>,
    /// It knows how the cost of these rows grows.
    pub pace: Pace<'a>,
}

impl<'a> Supply<'a> {
    /// One turn for each of `items`, which `work` makes into blocks.
    pub fn new<Item: Send + 'a>(
        items: impl Iterator<Item = Item> + Send + 'a,
        work: impl Fn(Item, Take) -> Result<()> + Send + Sync + 'a,
        pace: Pace<'a>,
    ) -> Self {
        let work = std::sync::Arc::new(work);
        let turn = move |item: Item| -> Turn<'a> {
            let work = work.clone();
            Box::new(move |take| work(item, take))
        };
        Self {
            turns: Box::new(items.map(turn)),
            pace,
        }
    }
}

/// How the cost of a row goes along rows that are already made.
///
/// A claim about heap n often loops up to n. No rise is followed in other
/// tables, since nothing tells where it would end.
pub(crate) fn trend_along(schema: &Schema) -> Trend {
    if schema.is_one_heap() && schema.state.is_empty() {
        Trend::Rising
    } else {
        Trend::Steady
    }
}
