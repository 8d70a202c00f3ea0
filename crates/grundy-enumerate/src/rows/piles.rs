//! What the columns of some rows say of their positions, and whether piles can change places.

use grundy_core::{Outcome, Result, Setting, reject, words};
use grundy_games::Game;
use grundy_lang::{Column, Formula};
use itertools::Itertools;

use super::Rows;
use crate::block::Block;
use crate::read::{is_pile_name, outcome_if_true};
use crate::schema::{POSITION, Schema};

impl Rows {
    /// The columns that spell a position of `game`. Warns of other numbers that might have.
    pub fn position_columns(&self, game: &Game) -> Result<Vec<usize>> {
        let Schema {
            names,
            other_numbers,
            ..
        } = &self.schema;
        let written_out = || Some(vec![self.schema.place(POSITION)?]);
        let columns = game.shape().columns_among(names, &self.piles_of(game));
        let Some(columns) = columns.or_else(written_out) else {
            let names = names.join(", ");
            reject!([
                "the columns {names} do not spell a position of {game}; ",
                "name them as in that game's own table, with ",
                Setting::Columns
            ])
        };
        let unused = other_numbers
            .iter()
            .filter(|column| !columns.contains(column));
        let [used, unused] = [columns.iter().collect_vec(), unused.collect_vec()].map(|columns| {
            columns
                .into_iter()
                .map(|&column| &names[column])
                .collect_vec()
        });
        if !unused.is_empty() {
            self.context.warn(format!(
                "the position in {} is taken to be {}, without {}",
                self.source_name(),
                words::listed(&used),
                words::listed(&unused)
            ));
        }
        Ok(columns)
    }

    fn piles_of(&self, game: &Game) -> Vec<usize> {
        let schema = &self.schema;
        let is_named_as_pile = |&column: &usize| is_pile_name(&schema.names[column]);
        let is_letter = |&column: &usize| schema.names[column].len() == 1;
        let has_several = game.piles().is_some_and(|shape| !shape.is_one_heap());
        if has_several && schema.is_one_heap() {
            // In `m,n,g` the heap `n` is only one of the piles.
            let columns = schema.coordinates.iter().copied();
            return columns
                .filter(|column| is_named_as_pile(column) || is_letter(column))
                .collect();
        }
        if schema.piles.is_empty() && schema.grundy.or(schema.outcome).is_none() {
            // A list of positions to solve may have other columns too.
            return schema
                .other_numbers
                .iter()
                .copied()
                .filter(is_named_as_pile)
                .collect();
        }
        schema.piles.clone()
    }

    /// Each column such as `win`, with the outcome of the rows where it is true.
    pub fn truths(&self) -> impl Iterator<Item = (usize, Outcome)> {
        let names = self.schema.names.iter().enumerate();
        names.filter_map(|(column, name)| Some((column, outcome_if_true(name)?)))
    }

    /// Whether each row stands for all orders of its piles.
    pub fn are_unordered(&self) -> bool {
        let label = self.label();
        label.is_some_and(|label| label.is_unordered && label.select.is_none())
    }

    /// Whether a row with the piles in these two columns exchanged is as true as the row itself:
    /// its filters would keep it, and `formulas` would have the same values on it.
    pub fn can_exchange(&self, [first, second]: [usize; 2], formulas: &[Formula]) -> Result<bool> {
        let piles = &self.schema.piles;
        if !(self.are_unordered() && piles.contains(&first) && piles.contains(&second)) {
            return Ok(false);
        }
        let earlier = self.label().and_then(|label| label.filter);
        let Ok(earlier) = earlier.map(|text| self.formula(&text)).transpose() else {
            return Ok(false);
        };
        let filters = earlier.into_iter().chain(self.filter.clone()).collect_vec();
        if filters.is_empty() && formulas.is_empty() {
            return Ok(true);
        }

        let test_block = |differs: &mut bool, block: &Block| {
            let mut exchanged = block.clone();
            exchanged.columns.swap(first, second);
            let keeps = |filter| {
                self.rows_failing(filter, &exchanged)
                    .is_ok_and(|rows| rows.is_empty())
            };
            let cells = |column: Column| (0..block.rows).map(move |row| column.get(row));
            let is_same =
                |formula| match [block, &exchanged].map(|block| self.evaluate(formula, block)) {
                    [Ok(own), Ok(other)] => cells(own).eq(cells(other)),
                    _ => false,
                };
            *differs = *differs || !(filters.iter().all(keeps) && formulas.iter().all(is_same));
            Ok(())
        };
        let mut some_differ = false;
        self.scan(formulas, test_block, |differs| {
            some_differ |= *differs;
            Ok(())
        })?;
        Ok(!some_differ)
    }

    /// Whether their space gives every pile the same bounds, as far as is known.
    pub fn have_equal_bounds(&self) -> bool {
        let space = self.label().and_then(|label| label.space);
        space.is_none_or(|space| space.ranges.is_empty())
    }

    /// What to call a column in print: by its rule file's name for it, or else as its table does.
    pub fn own_name(&self, column: usize) -> String {
        let label = self.label().filter(|label| label.select.is_none());
        let own_names = label.map(|label| label.names.piles).unwrap_or_default();
        let mut piles = self.schema.piles.iter().zip(own_names);
        let own_name = piles.find_map(|(&pile, name)| (pile == column).then_some(name));
        own_name.unwrap_or_else(|| self.schema.names[column].clone())
    }
}
