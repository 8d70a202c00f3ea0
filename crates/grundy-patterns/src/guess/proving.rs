//! From guesses about a game's table to proofs about the game.

use grundy_core::{Context, ErrorKind, Result, Setting, reject};
use grundy_enumerate::{Recipe, Rows};
use grundy_games::{Bounds, ColumnRange, Span};
use itertools::Itertools;

use super::guesses::Guess;
use crate::prove::{ProveOptions, prove};

/// Proves guesses for positions like those of a table, but of every size.
pub(super) struct Prover<'a> {
    recipe: &'a Recipe,
    options: ProveOptions,
    /// What the rows meet, apart from their size. A guess says nothing of other positions.
    premises: Vec<String>,
    context: &'a Context,
}

impl<'a> Prover<'a> {
    pub fn new(rows: &'a Rows, options: &ProveOptions) -> Result<Self> {
        let Some(recipe) = rows.recipe() else {
            reject!([
                Setting::Prove,
                " needs the rules, so name a game and a space in place of the table"
            ]);
        };
        let bounds = &recipe.bounds;
        let of_range = |range: &ColumnRange| premise(&range.column, range.span, bounds);
        let mut premises = bounds.ranges.iter().filter_map(of_range).collect_vec();
        premises.extend(
            bounds
                .sum
                .and_then(|totals| premise("sum(p)", totals, bounds)),
        );
        premises.extend(recipe.exceptions.then(|| "g != sum(p)".to_owned()));
        premises.extend(rows.filter().map(|filter| filter.text().to_owned()));
        let closed = bounds
            .ranges
            .iter()
            .filter(|range| is_closed(range.span, bounds));
        Ok(Self {
            recipe,
            options: options.for_space(bounds, closed.cloned().collect()),
            premises,
            context: rows.context(),
        })
    }

    /// Gives each guess its proof, and puts the best known first.
    pub fn prove_each(&self, guesses: &mut [Guess]) -> Result<()> {
        for guess in guesses.iter_mut() {
            let claim = self.limited(guess);
            match prove(&self.recipe.game, &claim, &self.options, self.context) {
                Ok(proof) => guess.proof = Some(proof),
                // The guess is worth having, even where no proof can be tried.
                Err(error) if error.kind() != ErrorKind::Interrupted => {
                    self.context.poll()?;
                    let why = error.worded(self.context.wording);
                    self.context
                        .warn(format!("`{guess}` cannot be proved: {why}"));
                }
                Err(error) => return Err(error),
            }
        }
        guesses.sort_by_key(Guess::standing);
        Ok(())
    }

    fn limited(&self, guess: &Guess) -> String {
        let excuses = self.premises.iter().map(|one| format!("not ({one})"));
        excuses.chain([guess.to_string()]).join(" or ")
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

/// That the number `name` lies in `span`, as far as that is meant.
fn premise(name: &str, span: Span, bounds: &Bounds) -> Option<String> {
    let Span { low, high } = span;
    match low {
        _ if low == high => Some(format!("{name} == {low}")),
        _ if is_closed(span, bounds) => Some(format!("{low} <= {name} <= {high}")),
        0 => None,
        _ => Some(format!("{name} >= {low}")),
    }
}
