//! How a game tells the search its moves.

use itertools::Itertools;

use crate::{Context, Error, ErrorKind, Result, Setting, message};

/// The bytes of the memory limit that allow one cell of options.
/// A cell takes 8, a vector may hold twice what it uses, and the memo has half the limit.
const BYTES_PER_CELL: u64 = 32;

/// A game as a list of moves. A state is whatever numbers the game likes.
pub trait Rules: Send + Sync {
    /// Adds each option of `state` to `out`. Repeats do no harm.
    fn options(&self, state: &[u64], out: &mut Options) -> Result<()>;

    /// In a blocking game, a state loses if it has fewer than this many losing options. Its value
    /// is then 0, and else 1. Such a game must not repeat an option.
    fn blocking(&self) -> Option<u64> {
        None
    }

    /// A state as the user should see it in a message.
    fn show(&self, state: &[u64]) -> String {
        format!("({})", state.iter().join(", "))
    }
}

/// A list of options. Each is a sum of independent *parts*, most often just one.
pub struct Options<'a> {
    /// For each option: its number of parts, and then each part's length and cells.
    /// One flat vector spares an allocation for each option.
    cells: Vec<u64>,
    /// The most cells that fit this thread's share of the memory.
    room: usize,
    context: &'a Context,
}

/// Where an option or a part starts in a list of [`Options`].
pub(super) type Place = usize;

impl<'a> Options<'a> {
    /// An empty list.
    pub fn new(context: &'a Context) -> Self {
        let room = context.memory / BYTES_PER_CELL / context.threads() as u64;
        Self {
            cells: Vec::new(),
            room: room.try_into().unwrap_or(usize::MAX),
            context,
        }
    }

    /// The run that the options are listed for.
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// Adds an option that is one state. Fails if the run is out of memory or must stop.
    pub fn push(&mut self, state: &[u64]) -> Result<()> {
        self.push_sum([state])
    }

    /// Adds an option that is a sum of any number of states. Fails as [`Self::push`] does.
    pub fn push_sum<'p>(&mut self, parts: impl IntoIterator<Item = &'p [u64]>) -> Result<()> {
        let option = self.end();
        self.cells.push(0);
        for part in parts {
            self.cells[option] += 1;
            self.cells.push(part.len() as u64);
            self.cells.extend_from_slice(part);
        }
        if self.cells.len() > self.room {
            return Err(out_of_room());
        }
        let new_cells = self.end() - option;
        self.context.spend(new_cells as u64)
    }

    /// Where the next option will start.
    #[inline]
    pub(super) fn end(&self) -> Place {
        self.cells.len()
    }

    /// Drops the options from `option` on.
    #[inline]
    pub(super) fn truncate(&mut self, option: Place) {
        self.cells.truncate(option);
    }

    /// The cells of the part at `place`.
    #[inline]
    pub(super) fn part(&self, place: Place) -> &[u64] {
        let length = self.cells[place] as usize;
        &self.cells[place + 1..place + 1 + length]
    }

    /// The parts of the option at `option`.
    #[inline]
    pub(super) fn parts(&self, option: Place) -> Parts<'_> {
        Parts {
            options: self,
            left: self.cells[option],
            place: option + 1,
        }
    }
}

/// The parts of one option, each with its place.
pub(super) struct Parts<'a> {
    options: &'a Options<'a>,
    left: u64,
    place: Place,
}

impl Parts<'_> {
    /// The place of the next part or, after the last, of the next option.
    #[inline]
    pub(super) fn place(&self) -> Place {
        self.place
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = (Place, &'a [u64]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let place = self.place;
        let part = self.options.part(place);
        self.place += 1 + part.len();
        Some((place, part))
    }
}

#[cold]
fn out_of_room() -> Error {
    let message = message![
        "the moves being searched do not fit in memory: ",
        "there are too many, or play never ends; ask for less, or raise ",
        Setting::Memory
    ];
    Error::new(ErrorKind::Memory, message)
}
