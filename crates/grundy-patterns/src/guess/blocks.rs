//! Games that are another game played on blocks of m counters, with a pattern within each block.
//!
//! The quotients of the inputs by m then decide one part of the target, and their remainders the
//! other. For values, the parts are its own quotient and remainder. For a set, both must hold.

use grundy_core::{Goal, Result};
use grundy_lang::syntax::{Node, Operator};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::data::Data;
use super::lookup::Lookup;
use super::search::Search;
use super::shorthand::{quotient, remainder, sum, times};
use super::{beatty, expressions};

const LARGEST_BLOCK: i64 = 8;
/// The game on blocks must show at least so many sizes.
const FEWEST_BLOCKS: i64 = 4;

pub(super) fn guess(search: &mut Search) -> Result<()> {
    let data = search.data;
    for block in 2..=LARGEST_BLOCK.min((data.max + 1) / FEWEST_BLOCKS) {
        search.context.spend(data.rows.len() as u64)?;
        let Some(Halves { within, across }) = Halves::of(data, block) else {
            continue;
        };
        let on_blocks = Data::of_examples(quotients(data, block), across.entries(), data.goal);
        let pattern = pattern(data, &within, block);
        let whole = |across: Node| match data.goal {
            Goal::Values => Node::binary(Operator::Add, times(block, across), pattern.clone()),
            Goal::Outcomes if pattern == Node::boolean(true) => across,
            Goal::Outcomes => Node::and([across, pattern.clone()]),
        };
        if search.seek_part(&on_blocks, whole, guess_on_blocks)? {
            break;
        }
    }
    Ok(())
}

fn guess_on_blocks(search: &mut Search) -> Result<()> {
    if beatty::suits(search.data) {
        beatty::guess(search)?;
    }
    if !search.has_guess() {
        expressions::guess_briefly(search)?;
    }
    Ok(())
}

fn quotients(data: &Data, block: i64) -> Vec<Node> {
    let inputs = data.inputs.iter().cloned();
    inputs.map(|input| quotient(input, block)).collect()
}

/// The formula for the part that the remainders decide.
fn pattern(data: &Data, within: &Lookup, block: i64) -> Node {
    let total = |key: &[i64]| key.iter().sum::<i64>() % block;
    let by_total = Lookup::new(
        within
            .entries()
            .map(|(key, target)| (vec![total(key)], target)),
    );
    let of_total = remainder(
        sum(data.inputs.clone()).unwrap_or_else(|| Node::integer(0)),
        block,
    );
    match by_total {
        Some(table) => table.tree(data, vec![of_total]),
        None => {
            let remainders = data
                .inputs
                .iter()
                .map(|input| remainder(input.clone(), block));
            within.tree(data, remainders.collect())
        }
    }
}

struct Halves {
    /// By the remainders.
    within: Lookup,
    /// By the quotients.
    across: Lookup,
}

impl Halves {
    /// None unless the target falls into such parts.
    fn of(data: &Data, block: i64) -> Option<Self> {
        let remainders = |row: &[i64]| row.iter().map(|input| input % block).collect_vec();
        let quotients = |row: &[i64]| row.iter().map(|input| input / block).collect_vec();
        if data.goal == Goal::Values {
            let examples = || data.examples();
            return Some(Self {
                within: Lookup::new(
                    examples().map(|(row, value)| (remainders(row), value.rem_euclid(block))),
                )?,
                across: Lookup::new(
                    examples().map(|(row, value)| (quotients(row), value.div_euclid(block))),
                )?,
            });
        }
        let of_members: FxHashSet<_> = data.members().map(remainders).collect();
        let may_be_member = |row: &[i64]| of_members.contains(&remainders(row));
        let telling = data.examples().filter(|(row, _)| may_be_member(row));
        Some(Self {
            across: Lookup::new(telling.map(|(row, target)| (quotients(row), target)))?,
            within: Lookup::new(
                data.rows
                    .iter()
                    .map(|row| (remainders(row), may_be_member(row).into())),
            )?,
        })
    }
}
