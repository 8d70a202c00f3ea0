//! From guesses about a game's table to proofs about the game.

use grundy_core::{ErrorKind, Result, Setting, message, reject};
use grundy_enumerate::{Recipe, Rows};
use grundy_games::{Bounds, ColumnRange, Span};
use itertools::Itertools;

use super::claim::Claim;
use super::guesses::Guess;
use crate::prove::{Proof, ProveOptions, prove};

/// Proves guesses for positions like those of a table, but of every size.
pub(super) struct Proving<'a> {
    rows: &'a Rows,
    recipe: &'a Recipe,
    options: ProveOptions,
    /// Each says that a position is unlike the rows, apart from its size. A guess is not about such.
    excuses: Vec<String>,
}

impl<'a> Proving<'a> {
    pub fn new(rows: &'a Rows, options: &ProveOptions) -> Result<Self> {
        let Some(recipe) = rows.recipe() else {
            reject!([
                Setting::Prove,
                " needs the rules, so name a game and a space in place of the table"
            ]);
        };
        let bounds = &recipe.bounds;
        let of_range = |range: &ColumnRange| excuse(&range.column, range.span, bounds);
        let mut excuses = bounds.ranges.iter().filter_map(of_range).collect_vec();
        excuses.extend(
            bounds
                .sum
                .and_then(|totals| excuse("sum(p)", totals, bounds)),
        );
        excuses.extend(recipe.exceptions.then(|| "g == sum(p)".to_owned()));
        excuses.extend(
            rows.filter()
                .map(|filter| format!("not ({})", filter.text())),
        );
        let closed = bounds
            .ranges
            .iter()
            .filter(|range| is_closed(range.span, bounds));
        Ok(Self {
            rows,
            recipe,
            options: options.for_space(bounds, closed.cloned().collect()),
            excuses,
        })
    }

    /// Gives each guess its proof, and puts the best known first.
    pub fn prove_each(&self, guesses: &mut [Guess]) -> Result<()> {
        let context = self.rows.context();
        if self.rows.schema().partition().is_some() && !guesses.is_empty() {
            context.warn(message![
                "these rows have any number of piles, and a proof needs a fixed one, as with ",
                Setting::Piles
            ]);
            return Ok(());
        }
        for guess in guesses.iter_mut() {
            match self.prove(guess) {
                Ok(()) => {}
                // The guess is worth having, even where no proof can be tried.
                Err(error) if error.kind() != ErrorKind::Interrupted => {
                    context.poll()?;
                    let why = error.worded(context.wording);
                    context.warn(format!("`{guess}` cannot be proved: {why}"));
                }
                Err(error) => return Err(error),
            }
        }
        guesses.sort_by_key(Guess::standing);
        Ok(())
    }

    fn prove(&self, guess: &mut Guess) -> Result<()> {
        let (game, context) = (&self.recipe.game, self.rows.context());
        let mut parts = self.excuses.iter().cloned().chain([guess.to_string()]);
        let limited = Claim(parts.join(" or ").parse()?);
        let proof = prove(game, &limited.to_string(), &self.options, context)?;
        // What is called proved must be true as it stands.
        if !matches!(proof, Proof::Unknown(_)) {
            guess.claim = limited;
        }
        guess.proof = Some(proof);
        Ok(())
    }
}

/// Whether the upper end of `span` is meant. That of the widest is only where the table stops.
fn is_closed(span: Span, bounds: &Bounds) -> bool {
    let highs = bounds.ranges.iter().map(|range| range.span.high);
    let mut sizes = highs
        .chain(bounds.max)
        .chain(bounds.sum.map(|sum| sum.high));
    span.low == span.high || sizes.any(|size| size > span.high)
}

/// That the number `name` lies outside `span`, as far as that is meant.
fn excuse(name: &str, span: Span, bounds: &Bounds) -> Option<String> {
    let Span { low, high } = span;
    match (low, is_closed(span, bounds)) {
        _ if low == high => Some(format!("{name} != {low}")),
        (0, true) => Some(format!("{name} > {high}")),
        (_, true) => Some(format!("{name} < {low} or {name} > {high}")),
        (0, false) => None,
        (_, false) => Some(format!("{name} < {low}")),
    }
}
