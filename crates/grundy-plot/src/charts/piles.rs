//! A table of piles. Its chart depends on how many of them vary.

use grundy_core::{Result, Setting, reject};
use grundy_enumerate::COUNT;

use super::heat_map::{HeatMap, Pile};
use super::scatter;
use crate::figure::Figure;
use crate::options::Kind;
use crate::quantity::{self, Quantity};
use crate::subject::Subject;

/// Two piles for the axes of a heat map, and one to slice by or to project away.
const PILES_TO_SLICE: usize = 3;

/// Fails if slices or a projection are asked for where there can be none.
pub(super) fn check_kind(subject: &Subject) -> Result<()> {
    let options = subject.options;
    let is_wanted = matches!(options.wanted_kind(), Kind::Slices | Kind::Projection);
    let is_possible = pile_names(subject).count() >= PILES_TO_SLICE && options.x.is_none();
    if is_wanted && !is_possible {
        reject!([
            "slices and projections are for tables of three or more piles, with no ",
            Setting::X
        ]);
    }
    Ok(())
}

pub(super) fn attempt(subject: &Subject) -> Result<Option<Figure>> {
    if pile_names(subject).next().is_none() || subject.has_column(COUNT) {
        return Ok(None);
    }
    let quantities: Vec<Quantity> = pile_names(subject)
        .map(|name| Quantity::column(subject.rows, name))
        .collect::<Result<_>>()?;
    let measured: Vec<&Quantity> = quantities.iter().chain([&subject.y]).collect();
    let extents = quantity::extents_of_many(subject.rows, &measured)?;
    let values = extents[quantities.len()];
    let (varying, fixed): (Vec<Pile>, Vec<Pile>) = quantities
        .iter()
        .zip(extents)
        .map(|(quantity, extent)| Pile { quantity, extent })
        .partition(|pile| pile.extent.span() > 0.0);

    let heat_map = |x, y| HeatMap::new(subject, x, y, values);
    let mut figure = match varying[..] {
        [] => scatter::against(subject, &quantities[0])?,
        [x] => scatter::against(subject, x.quantity)?,
        [x, y] => heat_map(x, y).whole()?,
        [first, .., x, y] if wants_slices(subject, varying.len()) => {
            heat_map(x, y).sliced_by(first)?
        }
        // Where piles ascend, the last two fill a triangle, while the first is mostly 0.
        [.., x, y] => heat_map(x, y).projected()?,
    };
    let settings = fixed.iter().map(|pile| pile.fixed_at(pile.extent.low));
    figure.notes = settings.chain(figure.notes).collect();
    Ok(Some(figure))
}

/// The columns that spell a position. A state, such as the last move, counts as a pile.
fn pile_names<'a>(subject: &'a Subject) -> impl Iterator<Item = &'a String> {
    let schema = subject.schema();
    let columns = schema.piles.iter().chain(&schema.state);
    columns.map(|&column| &schema.names[column])
}

fn wants_slices(subject: &Subject, varying_piles: usize) -> bool {
    match subject.options.wanted_kind() {
        Kind::Slices => true,
        // A formula is often 0 but for a thin set of positions, which slices could miss.
        Kind::Auto => varying_piles == PILES_TO_SLICE && subject.options.y.is_none(),
        _ => false,
    }
}
