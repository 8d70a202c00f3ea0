//! Rows that are computed from a game.

use std::sync::Arc;

use grundy_core::pace::Trend;
use grundy_core::{Message, Result, Setting, message};
use grundy_games::space::{BLOCK_ROWS, Cursor, ramp};
use grundy_games::{Lister, Space, ThinSet};
use grundy_lang::Column;
use itertools::Itertools;

use super::preview;
use crate::block::{Block, pace_of_rows};
use crate::label::Label;
use crate::recipe::Recipe;
use crate::schema::Schema;
use crate::source::{Demand, Source, Supply, Take};

/// Enough that handing a turn over costs little.
const BLOCKS_PER_TURN: usize = 8;

/// A way to find the rows that are wanted without visiting the others.
struct Shortcut {
    lister: Arc<dyn Lister>,
    set: ThinSet,
}

/// A block that is not yet listed.
struct Unlisted {
    cursor: Cursor,
    /// The rows from its first to the end of the space.
    ahead: u64,
}

impl Source for Recipe {
    fn name(&self) -> Message {
        let name = message![&self.game, " ", self.bounds.message()];
        if self.exceptions {
            message![name, " ", Setting::Exceptions]
        } else {
            name
        }
    }

    fn schema(&self) -> Schema {
        self.columns()
    }

    fn label(&self) -> Option<Label> {
        Some(self.own_label())
    }

    fn recipe(&self) -> Option<&Recipe> {
        Some(self)
    }

    fn admit(&self, demand: Demand) -> Result<Option<u64>> {
        match shortcut(self, demand)? {
            Some(_) => Ok(None),
            None => {
                let rows = self.space.admit(demand.context)?;
                Ok(self.space.is_exact().then_some(rows))
            }
        }
    }

    fn supply<'a>(&'a self, demand: Demand<'a>) -> Result<Supply<'a>> {
        match shortcut(self, demand)? {
            Some(Shortcut { lister, set }) => {
                Ok(listed(self, lister.list(&*self.space, set)?, demand))
            }
            None => whole_space(self, demand),
        }
    }
}

fn shortcut(recipe: &Recipe, demand: Demand) -> Result<Option<Shortcut>> {
    if recipe.exceptions {
        let lister = recipe.lister_of_exceptions(demand.context)?;
        return Ok(Some(Shortcut {
            lister,
            set: ThinSet::Exceptions,
        }));
    }
    let Some(set) = recipe.thin_set(demand.filter) else {
        return Ok(None);
    };
    let lister = recipe.lister_for(set, demand.context)?;
    Ok(lister.map(|lister| Shortcut { lister, set }))
}

/// The rows of a thin set, whose last column has the values.
fn listed<'a>(recipe: &'a Recipe, columns: Vec<Vec<i64>>, demand: Demand<'a>) -> Supply<'a> {
    let total = columns.first().map_or(0, Vec::len);
    let block_from = move |first: usize, take: Take| {
        let rows = first..total.min(first + BLOCK_ROWS);
        let mut cells = columns.iter().map(|column| column[rows.clone()].to_vec());
        let values = cells.next_back().map(|values| recipe.last_column(values));
        let columns = cells.map(Column::Ints).chain(values).collect();
        take(Block::new(columns, (total - first) as u64))
    };
    Supply::new(
        (0..total).step_by(BLOCK_ROWS),
        block_from,
        demand.pace(Trend::Steady),
    )
}

fn whole_space<'a>(recipe: &'a Recipe, demand: Demand<'a>) -> Result<Supply<'a>> {
    let context = demand.context;
    let space = &*recipe.space;
    let total = space.admit(context)?;
    preview::judge(recipe, total, demand)?;
    let goal = recipe.goal_for(demand.filter);
    let valuer = recipe.game.valuer(space, goal, context)?;

    let blocks_of = move |turn: Vec<Unlisted>, take: Take| {
        for Unlisted { cursor, ahead } in turn {
            let listed = cursor.rows;
            let mut columns = space.columns(cursor);
            if let Some(positions) = space.sift(&columns, context)? {
                columns = pick(&columns, &positions);
            }
            let mut values = valuer(&columns, &mut pace_of_rows(ahead, context))?;
            // Only the losing rows have got their values, and only they are wanted.
            if goal != recipe.goal {
                let losing = values.iter().positions(|&value| value == 0).collect_vec();
                columns = pick(&columns, &losing);
                values = vec![0; losing.len()];
            }
            let left_out = listed - values.len();
            columns.push(recipe.last_column(values));
            take(Block {
                left_out,
                ..Block::new(columns, ahead)
            })?;
        }
        Ok(())
    };
    // Only now does the clock start, since making the valuer is no part of a row's cost.
    let pace = match space.first_turns() {
        Some(first_turns) => demand.pace(Trend::Rising).nested(first_turns),
        None => demand.pace(Trend::Steady),
    };
    Ok(Supply::new(turns(space, total), blocks_of, pace))
}

fn pick(columns: &[Column], rows: &[usize]) -> Vec<Column> {
    columns.iter().map(|column| column.pick(rows)).collect()
}

/// The blocks of a space of `total` rows, a turn at a time.
fn turns(space: &dyn Space, total: u64) -> impl Iterator<Item = Vec<Unlisted>> + Send {
    let mut cursors = space.cursors();
    let mut done = 0;
    std::iter::from_fn(move || {
        let end = done + ramp(done, BLOCKS_PER_TURN * BLOCK_ROWS) as u64;
        let mut turn = Vec::new();
        while done < end
            && let Some(cursor) = cursors.next()
        {
            let ahead = total - done;
            done += cursor.rows as u64;
            turn.push(Unlisted { cursor, ahead });
        }
        (!turn.is_empty()).then_some(turn)
    })
}
