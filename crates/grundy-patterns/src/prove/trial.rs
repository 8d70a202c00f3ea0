//! A claim on trial: what every prover is given, and the game's solver as a witness against it.

use std::sync::Arc;
use std::time::Duration;

use grundy_core::{Context, Error, ErrorKind, Goal, Play, Result, Setting, message, reject, words};
use grundy_enumerate::{Rows, Schema};
use grundy_games::{Bounds, Game, PileShape, Position};
use grundy_lang::term::Shared;
use grundy_lang::{Column, Formula, Value};

use super::options::ProveOptions;
use super::referee::Referee;
use super::setback::{Attempt, Setback, unknown};
use crate::check::check;

/// The most rows that are searched for a counterexample before any proof is tried.
const MOST_SMALL_ROWS: u32 = 20_000;
/// How far their piles reach past the smallest, since one large heap can be slow to value.
const MOST_SMALL_SIZE: u64 = 500;
/// The same for misère play with splits, where each sum of heaps has to be searched.
const MOST_SMALL_MISERE_SIZE: u64 = 16;
/// The time for work that only helps a proof along, such as that search.
const PATIENCE: Duration = Duration::from_secs(10);

/// A claim about a game, with the settings for its proof.
pub(super) struct Trial<'a> {
    pub game: &'a Game,
    pub options: &'a ProveOptions,
    pub context: &'a Context,
    claim: Formula,
    small_rows: Arc<Rows>,
}

impl<'a> Trial<'a> {
    /// Fails if the options or the claim make no sense for this game.
    pub fn new(
        game: &'a Game,
        claim: &str,
        options: &'a ProveOptions,
        context: &'a Context,
    ) -> Result<Self> {
        options.admit()?;
        if game.is_on_graphs() {
            reject!(
                "{game} is played on graphs, and proofs need a fixed number of piles; `check` tests a claim on some graphs"
            );
        }
        let bounds = small_bounds(game, options);
        let small_rows = Rows::computed(game, &bounds, Goal::Values, &hurried(context))?;
        Ok(Self {
            game,
            options,
            context,
            claim: small_rows.formula(claim)?,
            small_rows: Arc::new(small_rows),
        })
    }

    /// The same trial, for a part of the run.
    pub fn within<'b>(&'b self, context: &'b Context) -> Trial<'b> {
        Trial {
            context,
            claim: self.claim.clone(),
            small_rows: self.small_rows.clone(),
            ..*self
        }
    }

    pub fn claim(&self) -> &Formula {
        &self.claim
    }

    /// The columns that the claim is about: the cells of a position, and then its value.
    pub fn schema(&self) -> &Schema {
        self.small_rows.schema()
    }

    /// The number of a position's piles and state together.
    pub fn cell_count(&self) -> usize {
        self.schema().names.len() - 1
    }

    /// The claim as a term, whose variables are the columns.
    pub fn unrolled_claim(&self) -> Result<Shared> {
        let term = self.claim.unroll(self.schema().names.len(), self.context);
        term.map_err(|error| error.at("the claim is not supported"))
    }

    /// The program that the obligations are to be written for.
    pub fn referee(&self) -> Option<Referee> {
        self.options.emit.as_deref().map(Referee::of)
    }

    /// The positions that the claim is about, in words.
    pub fn subject(&self) -> String {
        let mut subject = self.game.to_string();
        if let Some(piles) = self.options.piles {
            subject += &format!(" on {}", words::counted(piles, "pile"));
        }
        if let Some(min) = self.options.min {
            subject += &format!(" from {min} up");
        }
        if self.is_unordered() {
            match self.schema().piles.len() {
                0 | 1 => {}
                2 => subject += ", written with p1 ≤ p2",
                last => subject += &format!(", written with p1 ≤ … ≤ p{last}"),
            }
        }
        subject
    }

    /// Whether the claim is about piles in ascending order, as tables list them.
    fn is_unordered(&self) -> bool {
        self.game.piles().is_some_and(PileShape::is_unordered)
    }

    /// Fails with the smallest counterexample among the small positions, if it is soon found.
    pub fn test_small_positions(&self) -> Attempt<()> {
        use ErrorKind::{Limit, Memory, OutOfTime};
        let has_domain = self
            .game
            .rule_file(self.context)
            .is_some_and(|rules| rules.has_domain());
        // Anything can be proved of no position at all.
        if has_domain && check(&self.small_rows, "True", 1).is_ok_and(|verdict| verdict.rows == 0) {
            return unknown(message![
                "no small position is in the game's domain, which may be empty; ",
                "unordered piles are tested in ascending order. If it starts later, give ",
                Setting::Min
            ]);
        }
        match self.test_rows(&self.small_rows) {
            // No proof rests on this search, so it may be cut short.
            Err(Setback::Unknown(error)) if matches!(error.kind(), OutOfTime | Memory | Limit) => {
                Ok(())
            }
            tested => tested,
        }
    }

    /// Fails with the smallest counterexample among `rows`. Success means that all were tested.
    pub fn test_rows(&self, rows: &Rows) -> Attempt<()> {
        let verdict = check(rows, self.claim.text(), 1)?;
        match verdict.counterexamples.into_iter().next() {
            Some(counterexample) => Err(Setback::Refuted(counterexample.row.into())),
            None => Ok(()),
        }
    }

    /// Fails with the first counterexample among `suspects`, each the cells of a position.
    ///
    /// Success shows nothing, since it stops at a position that is too large to solve.
    pub fn test_suspects(&self, suspects: impl IntoIterator<Item = Vec<u64>>) -> Attempt<()> {
        let solver = self.game.solver(&hurried(self.context))?;
        let min = self.options.smallest_pile();
        for mut cells in suspects {
            let piles = &mut cells[..self.schema().piles.len()];
            if piles.iter().any(|&pile| pile < min) {
                continue;
            }
            if self.is_unordered() {
                piles.sort_unstable();
            }
            let Ok(value) = solver.value(&Position::Piles(cells.clone())) else {
                break;
            };
            self.test_row(&cells, value)?;
        }
        Ok(self.context.poll()?)
    }

    fn test_row(&self, cells: &[u64], value: u64) -> Attempt<()> {
        if self.holds_at(cells, value)? {
            return Ok(());
        }
        let row = cells
            .iter()
            .chain([&value])
            .map(|&number| Value::Int(number.into()));
        Err(Setback::Refuted(row.collect()))
    }

    /// What the interpreter makes of the claim at this position, if it has this value.
    pub fn holds_at(&self, cells: &[u64], value: u64) -> Result<bool> {
        let column = |&number: &u64| match number.try_into() {
            Ok(number) => Ok(Column::Ints(vec![number])),
            Err(_) => Err(Error::limit(format!("{number} is past 63 bits"))),
        };
        let columns = cells.iter().chain([&value]).map(column);
        let columns = columns.collect::<Result<Vec<_>>>()?;
        Ok(self
            .claim
            .on_row(&columns, 0, &hurried(self.context))?
            .truth())
    }
}

/// The context for work that a proof can do without.
pub(super) fn hurried(context: &Context) -> Context {
    context.unwatched().within(PATIENCE)
}

/// The largest space of small positions.
fn small_bounds(game: &Game, options: &ProveOptions) -> Bounds {
    let given = Bounds {
        piles: options.piles,
        min: options.min,
        ..Bounds::default()
    };
    let up_to = |size: u64| game.shape().up_to(&given, size);
    let fits = |&size: &u64| {
        let space = game.space(&up_to(size));
        space.is_ok_and(|space| space.count() <= MOST_SMALL_ROWS.into())
    };
    let most = if game.play() == Play::Misere && game.splits() {
        MOST_SMALL_MISERE_SIZE
    } else {
        MOST_SMALL_SIZE
    };
    up_to((1..=most).take_while(fits).last().unwrap_or(0))
}
