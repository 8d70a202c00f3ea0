//! Other ways to read a table that does not agree with its game, in case one of them does.

use std::time::Duration;

use grundy_core::{Error, Message, Outcome, Result, Setting, given, message};
use grundy_enumerate::{Block, Cell, Rows};
use grundy_games::{Game, Solver};
use grundy_lang::Value;
use itertools::Itertools;

/// Each is tried for this long, and for twice as long as the comparison took.
const LEAST_TIME: Duration = Duration::from_secs(2);
/// Fewer rows would agree with some reading by chance.
const FEWEST_ROWS: usize = 3;

#[derive(Clone, Copy)]
enum Rereading {
    /// Each pile is larger by this than the table says.
    Shifted(i128),
    /// The value of heap 0 is a header or a count, and the others are one heap further on.
    WithoutFirst,
    /// The two piles have changed places.
    Transposed,
    /// The values are the heaps that lose, in order.
    LosingHeaps,
    /// The heap and its value are two piles that lose.
    LosingPairs,
    /// A value is 1 where the position has this outcome, and else 0.
    Marks(Outcome),
}

/// From the likeliest.
const REREADINGS: [Rereading; 7] = [
    Rereading::Shifted(1),
    Rereading::Shifted(-1),
    Rereading::WithoutFirst,
    Rereading::Transposed,
    Rereading::LosingHeaps,
    Rereading::Marks(Outcome::N),
    Rereading::Marks(Outcome::P),
];

/// A sentence on the first reading by which every row agrees. The comparison has `taken` so long.
pub(super) fn hint(
    game: &Game,
    rows: &Rows,
    position_columns: &[usize],
    taken: Duration,
) -> Result<Option<Message>> {
    for rereading in REREADINGS {
        if let Some(sentence) = attempt(game, rows, position_columns, rereading, taken)? {
            return Ok(Some(sentence));
        }
    }
    Ok(None)
}

/// Whether what was read as heaps with their values is a list of losing positions of two piles.
pub(super) fn are_losing_pairs(game: &Game, rows: &Rows) -> Result<bool> {
    let piles = &rows.schema().piles;
    Ok(attempt(game, rows, piles, Rereading::LosingPairs, Duration::ZERO)?.is_some())
}

fn attempt(
    game: &Game,
    rows: &Rows,
    position_columns: &[usize],
    rereading: Rereading,
    taken: Duration,
) -> Result<Option<Message>> {
    let Some(shape) = game.piles() else {
        return Ok(None);
    };
    let context = rows.context().unwatched().within(LEAST_TIME + 2 * taken);
    let trial = Trial {
        game,
        rows,
        position_columns,
        piles: position_columns.len().saturating_sub(shape.state.len()),
        solver: &*game.solver(&context)?,
        rereading,
    };
    // A position that is no position, or is too large to solve, tells against the reading.
    let holds = trial
        .agreeing_rows()
        .is_ok_and(|count| count >= FEWEST_ROWS);
    rows.context().poll()?;
    Ok(holds.then(|| trial.sentence()))
}

struct Trial<'a> {
    game: &'a Game,
    rows: &'a Rows,
    position_columns: &'a [usize],
    /// How many of those are piles. The others are state.
    piles: usize,
    solver: &'a dyn Solver,
    rereading: Rereading,
}

impl Trial<'_> {
    /// How many rows there are. Fails at the first that does not agree.
    fn agreeing_rows(&self) -> Result<usize> {
        let test_block = |count: &mut usize, block: &Block| {
            for row in 0..block.rows {
                if self.agrees(block, row)? != Some(true) {
                    return Err(Error::input("a row does not agree"));
                }
            }
            *count += block.rows;
            Ok(())
        };
        let mut total = 0;
        self.rows.scan(&[], test_block, |count| {
            total += std::mem::take(count);
            Ok(())
        })?;
        Ok(total)
    }

    /// None if the reading does not apply to such a row.
    fn agrees(&self, block: &Block, row: usize) -> Result<Option<bool>> {
        let schema = self.rows.schema();
        let value_in = |row: usize| block.columns[schema.grundy?].get(row).number();
        let cells = self.position_columns.iter();
        let mut cells = cells
            .map(|&column| block.columns[column].get(row))
            .collect_vec();
        match (self.rereading, value_in(row)) {
            (Rereading::Shifted(shift), _) => {
                for pile in &mut cells[..self.piles] {
                    *pile = Value::Int(pile.int()?.saturating_add(shift));
                }
            }
            (Rereading::WithoutFirst, _) if cells.len() == 1 => match cells[0].int()? {
                0 => return Ok(Some(true)),
                heap => cells[0] = Value::Int(heap.saturating_sub(1)),
            },
            (Rereading::LosingPairs, Some(second)) => {
                cells.push(Value::Int(second));
                return Ok(Some(self.outcome(&cells)? == Outcome::P));
            }
            (Rereading::Transposed, _) if self.piles == 2 => cells.swap(0, 1),
            (Rereading::LosingHeaps, Some(heap)) if cells.len() == 1 => {
                let rises = row == 0 || value_in(row - 1) < Some(heap);
                return Ok(Some(
                    rises && self.outcome(&[Value::Int(heap)])? == Outcome::P,
                ));
            }
            (Rereading::Marks(marked), Some(mark @ (0 | 1))) => {
                return Ok(Some((self.outcome(&cells)? == marked) == (mark == 1)));
            }
            _ => return Ok(None),
        }
        if let Some(value) = value_in(row) {
            let position = self.game.shape().position(&cells)?;
            return Ok(Some(i128::from(self.solver.value(&position)?) == value));
        }
        let theirs = schema
            .outcome
            .map(|column| Cell::of(&block.columns[column].get(row)));
        let ours = self.outcome(&cells)?;
        Ok(theirs.map(|theirs| theirs.outcome() == Some(ours)))
    }

    fn outcome(&self, cells: &[Value]) -> Result<Outcome> {
        self.solver.outcome(&self.game.shape().position(cells)?)
    }

    fn sentence(&self) -> Message {
        match self.rereading {
            Rereading::Shifted(shift) => {
                let index = if self.piles == 1 {
                    "the index"
                } else {
                    "every index"
                };
                let way = if shift > 0 { "up" } else { "down" };
                let shifted = message!["It would hold with {index} shifted {way} by one"];
                match self.rows.schema().first_index {
                    Some(first) => message![
                        shifted,
                        ", as with ",
                        given(Setting::Offset, i128::from(first) + shift),
                        "."
                    ],
                    None => message![shifted, "."],
                }
            }
            Rereading::WithoutFirst => message![
                "It would hold without its first value, which may be a header or a count, and so \
                 with the index shifted down by one."
            ],
            Rereading::LosingPairs => message!["Each row is a pair of piles that loses."],
            Rereading::Transposed => message!["It would hold with the two piles exchanged."],
            Rereading::LosingHeaps => message![
                "It would hold with the values read as losing positions: they rise, and each is a \
                 heap that loses. ",
                given(Setting::Filter, "lose"),
                " lists all such heaps of a table."
            ],
            Rereading::Marks(Outcome::N) => message![
                "It would hold with 1 read as a winning position and 0 as a losing one, as with ",
                Setting::Outcomes,
                "."
            ],
            Rereading::Marks(Outcome::P) => {
                message!["It would hold with 1 read as a losing position and 0 as a winning one."]
            }
        }
    }
}
