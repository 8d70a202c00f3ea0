//! Games as the commands see them, and the one place where a solver is chosen.

mod boxed;
mod catalogue;
mod filling;
mod flip;
mod heap;
mod matchnim;
mod names;
mod plain;
mod rule_files;
mod ruled;
mod subtrahends;

use std::fmt::{self, Display};
use std::sync::Arc;

use grundy_core::heap::HeapRule;
use grundy_core::pace::Lookout;
use grundy_core::search::{Rules, Search};
use grundy_core::{Context, Error, Method, Result, reject, words};
use grundy_lang::Alphabet;
use grundy_lang::rules::RuleFile;
use itertools::Itertools;
use rustc_hash::FxHashSet;

pub use catalogue::rule_text;
pub use names::{Listing, listings};
pub use rule_files::RuleFiles;

use crate::{Block, Position, Space};

/// What a game's positions look like.
#[derive(Clone, Debug)]
pub enum Shape {
    /// Piles that a move may couple, and named state with its bounds, if it has any.
    Piles {
        count: Option<usize>,
        unordered: bool,
        state: Vec<(String, Option<(u64, u64)>)>,
        /// Whether a move can leave a sum, which is written as its positions one after another.
        splits: bool,
    },
    /// Any number of independent heaps.
    Heaps,
    Strings(Alphabet),
}

impl Shape {
    pub fn admit(&self, position: &Position) -> Result<()> {
        match (self, position) {
            (Self::Strings(_), Position::Piles(_)) => {
                reject!("this game is played on a string, not on piles")
            }
            (Self::Strings(_), _) | (Self::Heaps, Position::Piles(_)) => Ok(()),
            (_, Position::Text(_)) => reject!("this game is played on piles, not on a string"),
            (
                Self::Piles {
                    count,
                    state,
                    splits,
                    ..
                },
                Position::Piles(cells),
            ) => {
                let width = count.map_or(cells.len().max(state.len()), |count| count + state.len());
                let is_sum = *splits && !cells.is_empty() && cells.len().is_multiple_of(width);
                if cells.len() != width && !is_sum {
                    let piles = count.map_or("the piles".to_owned(), |count| {
                        words::counted(count as u64, "pile")
                    });
                    let parts = [piles]
                        .into_iter()
                        .chain(state.iter().map(|(name, _)| format!("`{name}`")))
                        .join(", then ");
                    let sums = if *splits {
                        ", and a sum is several such"
                    } else {
                        ""
                    };
                    reject!(
                        "a position of this game is {parts}{sums}; this one has {}",
                        words::counted(cells.len() as u64, "number")
                    );
                }
                let states = cells
                    .chunks(width.max(1))
                    .flat_map(|part| state.iter().zip(&part[width - state.len()..]));
                for ((name, bounds), cell) in states {
                    if let Some((low, high)) =
                        bounds.filter(|(low, high)| !(low..=high).contains(&cell))
                    {
                        reject!("`{name}` is {low}..{high} in this game, not {cell}");
                    }
                }
                Ok(())
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub to: Position,
    pub words: String,
}

/// The values of a block of positions. Where only outcomes were asked for, any value but 0 is a win.
pub(crate) type Tabulator = Box<dyn Fn(&Block) -> Result<Vec<i64>> + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ThinSet {
    /// The positions whose value is not their sum.
    Exceptions,
    Losing,
}

/// Values with their counts. Where only outcomes were asked for, any value but 0 is a win.
pub(crate) type Tally = Vec<(u64, num_bigint::BigUint)>;

/// Answers for single positions, and remembers its work.
pub trait Solver: Send + Sync {
    fn value(&self, position: &Position) -> Result<u64>;

    fn winning_move(&self, position: &Position) -> Result<Option<Move>>;

    fn loses(&self, position: &Position) -> Result<bool> {
        Ok(self.value(position)? == 0)
    }

    /// A hint that everything up to this position will be asked for.
    fn expect(&self, _largest: &Position) -> Result<()> {
        Ok(())
    }

    /// Whether the value would keep a person waiting, though the outcome would not.
    fn value_is_slow(&self, _position: &Position) -> bool {
        false
    }
}

/// What each family of games supplies.
pub(crate) trait Family: Send + Sync {
    fn name(&self) -> String;

    fn shape(&self) -> Shape;

    /// Visits each move, with a key that is equal for moves to the same position.
    fn moves(
        &self,
        position: &Position,
        context: &Context,
        visit: &mut dyn FnMut(Position, Move) -> Result<()>,
    ) -> Result<()>;

    /// The rule word for word.
    fn rules(&self) -> Arc<dyn Rules>;

    /// A position as a sum of states of [`Self::rules`].
    fn states(&self, position: &Position) -> Vec<Vec<u64>>;

    /// How many states a search of [`Self::rules`] must remember for a whole space, at the least.
    fn searched_states(&self, _space: &Space) -> f64 {
        0.0
    }

    /// Its methods, beside `auto` and `plain`.
    fn methods(&self) -> &'static [Method] {
        &[]
    }

    /// A solver that beats the search, if it has one for these settings.
    fn solver(&self, misere: bool, context: &Context) -> Option<Arc<dyn Solver>>;

    /// A way to fill a table that beats asking the solver row by row.
    fn tabulator(
        &self,
        space: &Space,
        outcomes: bool,
        misere: bool,
        context: &Context,
    ) -> Result<Option<Tabulator>>;

    /// The rows of a thin set, in table order and with their values, if it can list them without visiting the rest.
    fn thin_rows(
        &self,
        _space: &Space,
        _set: ThinSet,
        _context: &Context,
    ) -> Option<Result<Vec<Vec<i64>>>> {
        None
    }

    /// The positions of each value, without listing them: in one group, or for strings one for each length.
    fn tallies(
        &self,
        _space: &Space,
        _outcomes: bool,
        _context: &Context,
    ) -> Option<Result<Vec<Tally>>> {
        None
    }

    fn heap_rule(&self) -> Option<HeapRule> {
        None
    }

    fn splits(&self) -> bool {
        self.heap_rule().is_some_and(|rule| rule.splits())
    }

    fn rule_hash(&self) -> Option<String> {
        None
    }

    /// The rule file that states it. A built-in game may have one of the same name in the catalogue.
    fn rule_set(&self, context: &Context) -> Option<RuleFile> {
        RuleFile::parse(rule_text(&self.name())?, &self.name(), &[], context).ok()
    }
}

#[derive(Clone)]
pub struct Game {
    family: Arc<dyn Family>,
    misere: bool,
    /// What someone who used this name should know.
    caveat: Option<&'static str>,
}

impl Game {
    pub fn parse(name: &str, context: &Context) -> Result<Self> {
        names::parse(name, &RuleFiles::default(), context)
    }

    /// Takes a rule file's text from `rules` if it is there, else from the disk.
    pub fn parse_with(name: &str, rules: &RuleFiles, context: &Context) -> Result<Self> {
        names::parse(name, rules, context)
    }

    fn of(family: impl Family + 'static, misere: bool) -> Self {
        Self {
            family: Arc::new(family),
            misere,
            caveat: None,
        }
    }

    /// Runs a search below `position`, which is refused if smaller positions show that it would take too long.
    fn watch_search<T>(
        &self,
        position: &Position,
        context: &Context,
        search: impl FnOnce(&mut Lookout) -> T,
    ) -> T {
        let smaller = |factor: f64, context: &Context| self.solve_scaled(position, factor, context);
        search(&mut Lookout::new(context, position.size(), &smaller))
    }

    /// Solves a smaller form of `position` from nothing, for the time that it takes.
    fn solve_scaled(&self, position: &Position, factor: f64, context: &Context) -> Result<()> {
        self.solver(context)?
            .value(&position.scaled(factor, &self.shape()))
            .map(drop)
    }

    /// The same game, in which the last player to move loses.
    pub fn misere(self) -> Self {
        Self {
            misere: true,
            ..self
        }
    }

    pub fn caveat(&self) -> Option<&'static str> {
        self.caveat
    }

    pub fn is_misere(&self) -> bool {
        self.misere
    }

    /// Whether a move can leave a sum of games.
    pub fn splits(&self) -> bool {
        self.family.splits()
    }

    pub fn rule_set(&self, context: &Context) -> Option<RuleFile> {
        self.family.rule_set(context)
    }

    /// The hash of its rule file, if it has one.
    pub fn rule_hash(&self) -> Option<String> {
        self.family.rule_hash()
    }

    /// The name, and what else tells it from another game of that name.
    pub(crate) fn identity(&self) -> String {
        self.rule_hash()
            .map_or_else(|| self.to_string(), |hash| format!("{self} ({hash})"))
    }

    pub fn shape(&self) -> Shape {
        self.family.shape()
    }

    /// The one-heap game that this is, or that its runs are, in normal play.
    pub fn heap_rule(&self) -> Option<HeapRule> {
        self.family.heap_rule().filter(|_| !self.misere)
    }

    /// The moves to distinct positions, unless there are more than `limit`.
    pub fn moves(&self, position: &Position, limit: usize, context: &Context) -> Result<Vec<Move>> {
        let (mut moves, mut seen) = (Vec::new(), FxHashSet::default());
        let limit = limit.min(
            context.memory as usize
                / (256 + 16 * position.piles().len() + 2 * position.text().len()),
        );
        self.family.moves(position, context, &mut |key, step| {
            context.poll()?;
            if moves.len() == limit {
                let limit = words::grouped(limit);
                return Err(Error::limit(format!(
                    "this position has more than {limit} options, too many to list; try a smaller one"
                )));
            }
            moves.extend(seen.insert(key).then_some(step));
            Ok(())
        })?;
        Ok(moves)
    }

    pub fn check_method(&self, context: &Context) -> Result<()> {
        let own = if self.misere {
            &[]
        } else {
            self.family.methods()
        };
        let methods = [Method::Auto, Method::Plain]
            .iter()
            .chain(own)
            .collect_vec();
        if !methods.contains(&&context.method) {
            reject!(
                "{self} has no method `{}`; its methods are {}",
                context.method,
                methods.iter().join(", ")
            );
        }
        Ok(())
    }

    pub fn solver(&self, context: &Context) -> Result<Arc<dyn Solver>> {
        self.check_method(context)?;
        Ok(self
            .family
            .solver(self.misere, context)
            .unwrap_or_else(|| Arc::new(plain::Searcher::new(self, context))))
    }

    fn shortcuts(&self, context: &Context) -> Option<&dyn Family> {
        (!self.misere && context.method != Method::Plain && self.check_method(context).is_ok())
            .then_some(&*self.family)
    }

    pub(crate) fn thin_rows(
        &self,
        space: &Space,
        set: ThinSet,
        context: &Context,
    ) -> Option<Result<Vec<Vec<i64>>>> {
        self.shortcuts(context)?.thin_rows(space, set, context)
    }

    pub(crate) fn has_thin_rows(&self, context: &Context) -> bool {
        self.shortcuts(context)
            .is_some_and(|family| family.methods().contains(&Method::Exceptions))
    }

    pub(crate) fn tallies(
        &self,
        space: &Space,
        outcomes: bool,
        context: &Context,
    ) -> Option<Result<Vec<Tally>>> {
        self.shortcuts(context)?.tallies(space, outcomes, context)
    }

    pub(crate) fn tabulator(
        &self,
        space: &Space,
        outcomes: bool,
        context: &Context,
    ) -> Result<Tabulator> {
        self.check_method(context)?;
        if let Some(tabulator) = self
            .family
            .tabulator(space, outcomes, self.misere, context)?
        {
            return Ok(tabulator);
        }
        if self.family.solver(self.misere, context).is_none() {
            let memory = Search::memory(self.family.searched_states(space));
            context.need_memory(memory, "searching this space move by move")?;
        }
        let (solver, shape) = (self.solver(context)?, self.shape());
        let context = context.clone();
        Ok(Box::new(move |block| {
            let columns = (0..block.columns.len()).collect_vec();
            let mut pace = block.pace(&context);
            let value = |row: usize| {
                pace.reach(row as u64)?;
                Ok(solver.value(&block.position(row, &columns, &shape)?)? as i64)
            };
            (0..block.rows).map(value).collect()
        }))
    }
}

impl Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{}{}",
            if self.misere { "misere:" } else { "" },
            self.family.name()
        )
    }
}

/// The cells of a computed block of piles.
fn int_columns(block: &Block) -> Vec<&[i64]> {
    let ints = block.columns.iter().filter_map(|column| match column {
        grundy_lang::Column::Ints(cells) => Some(cells.as_slice()),
        _ => None,
    });
    ints.collect()
}
