//! How a sweep gets at the options of each move.

use grundy_lang::rules::Template;
use grundy_lang::term::Shared;

use crate::family::Family;

/// Options that are looked up one by one.
#[derive(Clone)]
pub(super) struct Listing {
    pub template: Template,
    /// The same options.
    pub family: Family,
    /// About how many turns its loops take for one position.
    pub turns: f64,
}

/// Some options, as listings and as running sets by their place.
#[derive(Clone, Default)]
pub(super) struct Parts {
    pub listings: Vec<Listing>,
    pub sets: Vec<usize>,
}

impl Parts {
    pub fn extend(&mut self, other: Self) {
        self.listings.extend(other.listings);
        self.sets.extend(other.sets);
    }
}

/// The values of a family's options, kept from one position to the next along a line.
#[derive(Clone)]
pub(super) struct RunningSet {
    /// All its options.
    pub whole: Listing,
    /// Where one of these fails, it has no options and is not kept.
    pub gate: Vec<Shared>,
    /// The step of the cells from one position of a line to the next.
    pub step: Vec<i64>,
    /// Where its lines begin. The cheapest come first.
    pub faces: Vec<Face>,
    /// Whether the position before is an option. Each position then adds its own value for the
    /// next, which spares a lookup.
    pub takes_own_value: bool,
    /// The other options that the position before did not have.
    pub entering: Parts,
    /// The options that only the position before had.
    pub leaving: Vec<Listing>,
}

impl RunningSet {
    /// Whether options leave it, so that it must count each value.
    pub fn is_window(&self) -> bool {
        !self.leaving.is_empty()
    }
}

/// Positions that have none before them on their line.
#[derive(Clone)]
pub(super) struct Face {
    /// It holds of all other positions.
    pub is_passed: Shared,
    pub restart: Restart,
    /// The options of the positions on it.
    pub options: Family,
}

/// How a running set is made at the start of a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Restart {
    Empty,
    /// Two unordered piles are equal there, so the earlier set at this place has the same values.
    Twin(usize),
    Listed,
}

/// All the options of a game.
#[derive(Default)]
pub(super) struct Method {
    /// Each comes after those that it takes values from.
    pub sets: Vec<RunningSet>,
    pub options: Parts,
}

impl Method {
    /// The listings that are gone through at most positions.
    pub fn listings(&self) -> impl Iterator<Item = &Listing> {
        let of_sets = self.sets.iter();
        let rims = of_sets.flat_map(|set| set.entering.listings.iter().chain(&set.leaving));
        self.options.listings.iter().chain(rims)
    }

    /// All the options that are ever looked up in the table.
    pub fn looked_up(&self) -> impl Iterator<Item = &Family> {
        let faces = self.sets.iter().flat_map(|set| &set.faces);
        let listed = faces.filter(|face| face.restart == Restart::Listed);
        let usual = self.listings().map(|listing| &listing.family);
        usual.chain(listed.map(|face| &face.options))
    }
}
