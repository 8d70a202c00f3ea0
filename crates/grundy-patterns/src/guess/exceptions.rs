//! A base formula, but for linear families of exceptions.

use grundy_core::{Context, Result};
use itertools::Itertools;

use super::{Data, cascade, linear};
use crate::families::{self, Family};

/// A claim nests one level for each.
const MOST_CASES: usize = 180;
const MOST_EXCEPTIONS: usize = 20_000;

/// A family's value, and the condition for being in it.
pub(super) fn case(data: &Data, Family { start, step }: &Family) -> (String, String) {
    let width = data.inputs.len();
    let position = if data.piles == width {
        "p".to_owned()
    } else {
        format!("({})", data.inputs.join(", "))
    };
    let equals = |cells: &mut dyn Iterator<Item = String>| {
        if width == 1 {
            format!("{} == {}", data.inputs[0], cells.join(""))
        } else {
            format!("{position} == ({})", cells.join(", "))
        }
    };
    let Some(pivot) = (0..width)
        .filter(|&input| step[input] > 0)
        .min_by_key(|&input| step[input])
    else {
        return (
            data.constant(start[width]),
            equals(&mut start[..width].iter().map(i64::to_string)),
        );
    };
    let name = &data.inputs[pivot];
    let index = if step[pivot] == 1 {
        name.clone()
    } else {
        format!("({name} // {})", step[pivot])
    };
    let cell = |cell: usize| {
        linear(
            step[cell],
            &index,
            start[cell].wrapping_sub(step[cell].wrapping_mul(start[pivot].div_euclid(step[pivot]))),
        )
    };
    let from = if start[pivot] > 0 {
        format!("{name} >= {} and ", start[pivot])
    } else {
        String::new()
    };
    (
        if data.boolean {
            data.constant(start[width])
        } else {
            cell(width)
        },
        from + &equals(&mut (0..width).map(cell)),
    )
}

/// `base` with its exceptions, if they are few and fall into families.
pub(super) fn patched(
    data: &Data,
    base: &str,
    value: impl Fn(&[i64]) -> Option<i64>,
    context: &Context,
) -> Result<Option<String>> {
    context.poll()?;
    let wrong = data
        .rows
        .iter()
        .zip(&data.targets)
        .filter(|(row, target)| value(row) != Some(**target));
    let exceptions = wrong
        .map(|(row, &target)| [&row[..], &[target]].concat())
        .take(MOST_EXCEPTIONS + 1)
        .collect_vec();
    if exceptions.len() > MOST_EXCEPTIONS.min(data.rows.len() / 2) {
        return Ok(None);
    }
    let families = families::fit(
        &exceptions,
        data.inputs.len(),
        data.max,
        MOST_CASES.min(data.rows.len() / 8),
        context,
    )?;
    Ok(families.map(|families| cascade(families.iter().map(|family| case(data, family)), base)))
}

pub(super) fn candidates(data: &Data, context: &Context) -> Result<Vec<String>> {
    type Base = fn(&[i64]) -> Option<i64>;
    let bases: &[(&str, Base)] = match (data.boolean, data.piles) {
        (_, 0) => &[],
        (true, _) => &[("False", |_| Some(0))],
        (false, _) => &[
            ("sum(p)", |piles| {
                piles
                    .iter()
                    .try_fold(0, |sum: i64, &pile| sum.checked_add(pile))
            }),
            ("xor(p)", |piles| {
                Some(piles.iter().fold(0, |sum, pile| sum ^ pile))
            }),
        ],
    };
    bases
        .iter()
        .filter_map(|(base, value)| {
            patched(data, base, |row| value(&row[..data.piles]), context).transpose()
        })
        .collect()
}
