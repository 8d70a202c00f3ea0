//! The kinds of chart, and the choice among them.
//!
//! To add one, write a module with an [`Attempt`] and put it in [`CHARTS`]. If
//! users are to ask for it by name, also give it a [`Kind`](crate::Kind).

mod board;
mod census;
mod colouring;
mod counts;
mod fold;
mod period;
mod piles;
mod rare;
mod rows;
mod scatter;
mod shares;

use grundy_core::Result;

use crate::figure::Figure;
use crate::subject::Subject;

/// Makes one kind of figure, or returns `None` if the rows or the options call for another.
type Attempt = fn(&Subject) -> Result<Option<Figure>>;

/// The first that suits is taken, so what the user asks for comes before what the columns suggest.
const CHARTS: &[Attempt] = &[
    fold::attempt,
    rare::attempt,
    scatter::attempt_chosen_x,
    rows::attempt,
    period::attempt,
    shares::attempt,
    counts::attempt,
    scatter::attempt_summary,
    piles::attempt,
];

/// The figure that suits `subject`, as yet without a title.
pub(crate) fn figure(subject: &Subject) -> Result<Figure> {
    piles::check_kind(subject)?;
    for attempt in CHARTS {
        if let Some(figure) = attempt(subject)? {
            return Ok(figure);
        }
    }
    scatter::against_first_column(subject)
}
