//! Someone's table against our values.

use grundy_core::{Result, reject};
use grundy_enumerate::Format;
use grundy_enumerate::{Block, Rows};
use grundy_games::Game;
use grundy_lang::{RowError, Value};

use crate::check::Verdict;

pub fn compare(game: &Game, rows: &Rows, shown: usize) -> Result<Verdict> {
    let (schema, shape) = (rows.schema(), game.shape());
    let side = rows.label();
    if side.is_some_and(|side| {
        side.format == Format::Bfile && (side.filter.is_some() || side.columns != ["n", "grundy"])
    }) {
        reject!(
            "{} is a b-file that numbers the rows of a table and does not hold their positions; compare the CSV",
            rows.describe()
        );
    }
    if schema.grundy.or(schema.outcome).is_none() {
        reject!(
            "none of the columns {} is known as a value or an outcome; name them with --columns",
            schema.names.join(", ")
        );
    }
    let (columns, solver) = (rows.position_columns(game)?, game.solver(rows.context())?);
    // The first cell of a row that differs, beside ours.
    let difference = |block: &Block, row: usize| -> Result<Option<(Value, Value)>> {
        let position = block.position(row, &columns, shape)?;
        let theirs = schema.grundy.map(|column| block.columns[column].get(row));
        if let Some(theirs) =
            theirs.filter(|value| *value != Value::None || schema.outcome.is_none())
        {
            let ours = solver.value(&position)?.into();
            if theirs.int()? != ours {
                return Ok(Some((theirs, Value::Int(ours))));
            }
        }
        let Some(theirs) = schema.outcome.map(|column| block.columns[column].get(row)) else {
            return Ok(None);
        };
        let ours = Value::text(solver.outcome(&position)?.letter());
        Ok((theirs != ours).then_some((theirs, ours)))
    };
    let failing = |block: &Block| {
        let mut pace = block.pace(rows.context());
        let mut differing = Vec::new();
        for row in 0..block.rows {
            pace.reach(row as u64)?;
            let found = difference(block, row)
                .map_err(|error| rows.blame(block, RowError { row, error }))?;
            differing.extend(found.map(|_| row));
        }
        Ok(differing)
    };
    let sides = |block: &Block, row: usize| match difference(block, row) {
        Ok(Some((theirs, ours))) => {
            vec![("the file's".to_owned(), theirs), ("ours".to_owned(), ours)]
        }
        _ => Vec::new(),
    };
    Verdict::reach(
        rows,
        format!("the table agrees with {game}"),
        &[],
        shown,
        failing,
        sides,
    )
}
