//! A figure as a picture. It is written as SVG, from which libraries make PNG and PDF.
//!
//! Lengths here are in *units*, which are the pixels of an SVG picture of the standard size.

mod axes;
mod board;
mod canvas;
mod colour_bar;
mod formats;
mod layout;
mod legend;
mod marks;
mod text;
mod ticks;

use grundy_core::Result;

use self::canvas::{Anchor, Canvas};
pub(crate) use self::formats::Drawing;
use self::layout::Layout;
pub(crate) use self::layout::room_for_board;
pub use self::text::FONT_LICENCE;
pub(crate) use self::text::lacking;
use crate::figure::Figure;
use crate::palette::Palette;
use crate::size::Size;

impl Drawing {
    /// Without a `size`, the picture has the one that suits the figure.
    pub fn of(figure: &Figure, size: Option<Size>, palette: &Palette) -> Result<Self> {
        let layout = Layout::new(figure, size);
        let mut canvas = Canvas::new(&layout.page, &figure.description(), palette);
        for (level, line) in &layout.headings {
            canvas.text(line, [layout.page.width / 2.0, *level], Anchor::Middle);
        }
        for (panel, place) in figure.panels.iter().zip(&layout.places) {
            let field = axes::Field::new(panel, place.frame);
            let has_numbers = match &panel.board {
                Some(board) => board::draw(&mut canvas, panel, board, &field, layout.page.zoom)?,
                None => {
                    axes::draw_grid(&mut canvas, &field);
                    false
                }
            };
            marks::draw(&mut canvas, panel, &field, has_numbers);
            axes::draw(&mut canvas, panel, &field, place);
        }
        if let Some(bar) = &figure.colour_bar {
            colour_bar::draw(&mut canvas, bar, layout.colour_bar);
        }
        legend::draw(&mut canvas, figure, &layout.page, layout.legend_top);
        Ok(Self {
            svg: canvas.finish(),
            page: layout.page,
        })
    }
}
