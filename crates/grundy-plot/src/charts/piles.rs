//! A table of piles. Its chart depends on how many of them vary.

use grundy_core::{Result, Setting, reject};
use grundy_enumerate::COUNT;
use itertools::Itertools;

use super::board::{Boards, Coordinate};
use super::{period, scatter};
use crate::figure::Figure;
use crate::options::Kind;
use crate::quantity::{self, Quantity};
use crate::subject::Subject;

/// Two piles for the axes of a board, and one to slice by or to project away.
const PILES_TO_SLICE: usize = 3;

/// Fails if slices or a projection are asked for where there can be none.
pub(super) fn check_kind(subject: &Subject) -> Result<()> {
    let options = subject.options;
    let is_wanted = matches!(options.wanted_kind(), Kind::Slices | Kind::Projection);
    let is_possible = subject.schema().coordinates.len() >= PILES_TO_SLICE && options.x.is_none();
    if is_wanted && !is_possible {
        reject!([
            "slices and projections are for tables of three or more piles, with no ",
            Setting::X
        ]);
    }
    Ok(())
}

pub(super) fn attempt(subject: &Subject) -> Result<Option<Figure>> {
    let schema = subject.schema();
    let quantities = subject.coordinates()?;
    if quantities.is_empty() || subject.has_column(COUNT) {
        return Ok(None);
    }
    // All sizes of a family are read from the column of graphs.
    let column = |place: usize| {
        schema
            .graph()
            .filter(|_| !subject.family_sizes.is_empty())
            .unwrap_or_else(|| schema.coordinates[place])
    };
    let measured: Vec<&Quantity> = quantities.iter().chain([&subject.y]).collect();
    let extents = quantity::extents_of_many(subject.rows, &measured)?;
    let values = extents[quantities.len()];
    let coordinate = |place: usize| Coordinate {
        quantity: &quantities[place],
        column: column(place),
        extent: extents[place],
        is_state: schema.state.contains(&column(place)),
    };
    let (varying, fixed): (Vec<Coordinate>, Vec<Coordinate>) = (0..quantities.len())
        .map(coordinate)
        .partition(|coordinate| coordinate.extent.span() > 0.0);

    let mut figure = match varying[..] {
        [] => scatter::against(subject, &quantities[0])?,
        [x] => match period::along(subject, x.quantity)? {
            Some(figure) => figure,
            None => scatter::against(subject, x.quantity)?,
        },
        _ => boards(subject, &varying).figure(values)?,
    };
    let settings = fixed.iter().map(|pile| pile.fixed_at(pile.extent.low));
    figure.notes = settings.chain(figure.notes).collect();
    Ok(Some(figure))
}

/// Chooses the axes among two or more coordinates, and what becomes of the others.
fn boards<'a>(subject: &'a Subject, varying: &[Coordinate<'a>]) -> Boards<'a> {
    let (mut states, mut piles): (Vec<Coordinate>, Vec<Coordinate>) =
        varying.iter().partition(|coordinate| coordinate.is_state);
    let wants_slices = match subject.options.wanted_kind() {
        Kind::Slices => true,
        // A formula is often 0 but for a thin set of positions, which slices could miss.
        Kind::Auto => piles.len() == PILES_TO_SLICE && subject.options.y.is_none(),
        _ => false,
    };
    // State is an axis only where the piles are too few.
    while piles.len() < 2 {
        let spans = states.iter().map(|state| state.extent.span());
        let widest = spans
            .position_max_by(f64::total_cmp)
            .expect("two coordinates vary");
        piles.push(states.remove(widest));
    }
    // Where piles ascend, the last two fill a triangle, while the first is mostly 0.
    let axes = piles.split_off(piles.len() - 2);
    let sliced_pile = (wants_slices && !piles.is_empty()).then(|| piles.remove(0));
    Boards {
        subject,
        x: axes[0],
        y: axes[1],
        // Rows that differ in their state are different games, which one board should not mix.
        sliced: states.into_iter().chain(sliced_pile).collect(),
        is_projection: !piles.is_empty(),
    }
}
