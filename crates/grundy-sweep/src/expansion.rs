//! Running a family's loops, to list the parameters of its games.
//!
//! A journal names a game only by its number, so the order of this list is part of its format.

use std::fmt::Display;

use grundy_core::pace::{Pace, Trend};
use grundy_core::{Context, Error, Result, words};
use grundy_lang::{Column, Formula, Value};
use itertools::Itertools;

/// The most games in a sweep. Each has a record in memory, so this many take over a gigabyte.
pub(crate) const MAX_GAMES: usize = 10_000_000;
/// Conditions may drop most games, so loops that have any can be this many times longer.
const ALLOWANCE_FOR_CONDITIONS: f64 = 10.0;
/// The most turns of all loops together. It ends a listing whose conditions drop nearly every game.
const MAX_TURNS: usize = 30 * MAX_GAMES;
/// What this work is called when it is refused.
const WORK: &str = "listing this family";

/// One level of a family's nested loops. Its formula sees the parameters of the levels outside it.
pub(crate) enum Loop {
    /// Each of the items, unpacked into `width` parameters.
    Each { items: Formula, width: usize },
    /// Each choice of `count` of the items, in their order.
    Choose { items: Formula, count: usize },
    /// One turn if the condition holds, and none otherwise.
    If(Formula),
}

impl Loop {
    /// How many turns it takes, if that is known without the loops outside it.
    fn fixed_turns(&self, context: &Context) -> Result<Option<f64>> {
        let (items, chosen) = match self {
            Self::Each { items, .. } => (items, 1),
            Self::Choose { items, count } => (items, *count),
            Self::If(_) => return Ok(None),
        };
        if items.reads_columns() {
            return Ok(None);
        }
        let len = evaluate(items, &[], context)?.items()?.len();
        Ok(Some(binomial(len, chosen)))
    }
}

fn binomial(len: usize, chosen: usize) -> f64 {
    let factor = |place: usize| len.saturating_sub(place) as f64 / (place + 1) as f64;
    (0..chosen).map(factor).product()
}

/// The value of a formula in a family's first parameters.
pub(crate) fn evaluate(formula: &Formula, parameters: &[i64], context: &Context) -> Result<Value> {
    let column = |&parameter: &i64| Column::Ints(vec![parameter]);
    formula.on_row(&parameters.iter().map(column).collect_vec(), 0, context)
}

/// The parameters of every game of a family.
#[derive(Default)]
pub(crate) struct Expansion {
    /// Those of each game in turn.
    cells: Vec<i64>,
    games: usize,
}

impl Expansion {
    /// Runs the loops, the first of which is the outermost.
    pub(crate) fn of(loops: &[Loop], context: &Context) -> Result<Self> {
        let mut walk = Walk::new(loops, context)?;
        walk.run_loop(0)?;
        Ok(walk.found)
    }

    pub(crate) fn games(&self) -> usize {
        self.games
    }

    pub(crate) fn parameters(&self, game: usize) -> &[i64] {
        let width = self.cells.len() / self.games;
        &self.cells[game * width..][..width]
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.cells[..])
    }
}

/// An expansion in the making.
struct Walk<'a> {
    loops: &'a [Loop],
    /// The parameters that the loops now running have set.
    parameters: Vec<i64>,
    found: Expansion,
    /// The turns of all loops so far.
    turns: usize,
    /// How many loops, from the first on, have a length that is known in advance.
    fixed_loops: usize,
    /// The turns of the last of those so far, which are the measure of progress.
    fixed_turns: u64,
    pace: Pace<'a>,
}

impl<'a> Walk<'a> {
    /// Refuses at once a family whose fixed loops alone are too long.
    fn new(loops: &'a [Loop], context: &'a Context) -> Result<Self> {
        let mut foreseen = 1.0;
        let mut fixed_loops = 0;
        for level in loops {
            let Some(turns) = level.fixed_turns(context)? else {
                break;
            };
            foreseen *= turns;
            fixed_loops += 1;
        }
        let mut limit = MAX_GAMES as f64;
        if loops.iter().any(|level| matches!(level, Loop::If(_))) {
            limit *= ALLOWANCE_FOR_CONDITIONS;
        }
        if foreseen > limit {
            return Err(too_many(format!("about {foreseen:.1e}")));
        }
        Ok(Self {
            loops,
            parameters: Vec::new(),
            found: Expansion::default(),
            turns: 0,
            fixed_loops,
            fixed_turns: 0,
            pace: Pace::new(context, &WORK, foreseen as u64, Trend::Steady),
        })
    }

    /// Runs the loop at `depth` and those inside it. Inside the last there is a game.
    fn run_loop(&mut self, depth: usize) -> Result<()> {
        self.count_turn(depth)?;
        match self.loops.get(depth) {
            None => self.keep_game()?,
            Some(Loop::If(condition)) => {
                if self.evaluate(condition)?.truth() {
                    self.run_loop(depth + 1)?;
                }
            }
            Some(Loop::Each { items, width: 1 }) => {
                for item in self.evaluate(items)?.items()?.iter() {
                    self.descend(depth, [item])?;
                }
            }
            Some(Loop::Each { items, width }) => {
                for item in self.evaluate(items)?.items()?.iter() {
                    self.descend(depth, item.unpack(*width)?.iter())?;
                }
            }
            Some(Loop::Choose { items, count }) => {
                for chosen in self.evaluate(items)?.items()?.iter().combinations(*count) {
                    self.descend(depth, chosen)?;
                }
            }
        }
        Ok(())
    }

    /// Takes one turn of the loop at `depth`, in which its parameters have these values.
    fn descend<'v>(
        &mut self,
        depth: usize,
        values: impl IntoIterator<Item = &'v Value>,
    ) -> Result<()> {
        let outer = self.parameters.len();
        for value in values {
            self.parameters.push(parameter(value)?);
        }
        self.run_loop(depth + 1)?;
        self.parameters.truncate(outer);
        Ok(())
    }

    fn evaluate(&self, formula: &Formula) -> Result<Value> {
        evaluate(formula, &self.parameters, self.pace.context())
    }

    fn count_turn(&mut self, depth: usize) -> Result<()> {
        self.pace.reach(self.fixed_turns)?;
        if depth == self.fixed_loops {
            self.fixed_turns += 1;
        }
        self.turns += 1;
        if self.found.games > MAX_GAMES || self.turns > MAX_TURNS {
            return Err(too_many("too many"));
        }
        Ok(())
    }

    fn keep_game(&mut self) -> Result<()> {
        self.found.cells.extend_from_slice(&self.parameters);
        self.found.games += 1;
        let context = self.pace.context();
        context.hold_memory(self.found.bytes() as f64, WORK)
    }
}

fn parameter(value: &Value) -> Result<i64> {
    i64::try_from(value.int()?)
        .map_err(|_| Error::input(format!("the parameter {value} is too large")))
}

fn too_many(count: impl Display) -> Error {
    let limit = words::grouped(MAX_GAMES);
    Error::limit(format!(
        "the family has {count} games, and the limit is {limit}; sweep it in parts"
    ))
}
