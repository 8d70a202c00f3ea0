//! A chart on a plotters canvas.

use grundy_core::words;
use plotters::coord::Shift;
use plotters::prelude::{
    BLACK, ChartBuilder, Circle, Color, DrawingArea, DrawingAreaErrorKind, DrawingBackend,
    IntoFont, PathElement, RGBColor, Rectangle, Text, TextStyle, WHITE,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::axis::{Axis, Extent};
use crate::chart::{Chart, Ink, Panel, Shape};

pub(crate) const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
pub(crate) const SIZE: (u32, u32) = (960, 640);

type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

pub(crate) struct Painter<'a> {
    pub chart: &'a Chart,
    /// Pixels to a unit of [`SIZE`].
    pub zoom: i32,
    /// Type size to a unit: bitmap and SVG fonts measure differently.
    pub type_zoom: f64,
}

/// Text that fits a line, without the characters that XML forbids.
fn printable(text: &str, most: usize) -> String {
    let is_forbidden =
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
    let clean = text
        .chars()
        .map(|symbol| if is_forbidden(symbol) { ' ' } else { symbol });
    clean
        .take(most)
        .chain(text.chars().nth(most).map(|_| '…'))
        .collect()
}

fn tick(number: f64, extent: Extent) -> String {
    match number.abs() {
        // Rounding leaves a large axis a little off 0.
        size if size < extent.span() * 1e-9 => "0".to_owned(),
        _ if (number - number.round()).abs() > 1e-6 => String::new(),
        size if size >= 1e10 => format!("{number:.2e}"),

        _ => words::grouped(number.round() as i64),
    }
}

fn range(axis: &Axis, tiled: bool) -> std::ops::Range<f64> {
    let margin = if tiled {
        0.5
    } else {
        (axis.extent.span() * 0.02).max(0.6)
    };
    axis.extent.low - margin..axis.extent.high + margin
}

impl Painter<'_> {
    fn font(&self, size: f64) -> TextStyle<'static> {
        (FONT, size * self.type_zoom).into_font().color(&BLACK)
    }

    /// Okabe and Ito's colours, and viridis: both suit colour-blind readers and grey print.
    fn colour(&self, ink: Ink) -> RGBColor {
        match ink {
            Ink::Main => RGBColor(0, 114, 178),
            Ink::Accent => RGBColor(213, 94, 0),
            Ink::Pale => RGBColor(230, 230, 230),
            Ink::Band => RGBColor(247, 238, 160),
            Ink::Scaled(value) => {
                let extent = self
                    .chart
                    .scale
                    .as_ref()
                    .map_or(Extent::EMPTY, |(_, extent)| *extent);
                let colour = colorous::VIRIDIS
                    .eval_continuous((value - extent.low) / extent.span().max(1.0));
                RGBColor(colour.r, colour.g, colour.b)
            }
        }
    }

    pub(crate) fn draw<B: DrawingBackend>(&self, canvas: &DrawingArea<B, Shift>) -> Drawn<B> {
        let (chart, zoom) = (self.chart, self.zoom);
        canvas.fill(&WHITE)?;
        let centred = Pos::new(HPos::Center, VPos::Center);
        let middle = SIZE.0 as i32 / 2 * zoom;
        canvas.draw_text(
            &printable(&chart.title, 80),
            &self.font(24.0).pos(centred),
            (middle, 24 * zoom),
        )?;
        if !chart.subtitle.is_empty() {
            canvas.draw_text(
                &printable(&chart.subtitle, 120),
                &self.font(16.0).pos(centred),
                (middle, 50 * zoom),
            )?;
        }
        let width = |name: &str| 42 + 8 * name.len() as i32;
        let mut at = middle
            - chart
                .legend
                .iter()
                .map(|(_, name)| width(name))
                .sum::<i32>()
                / 2
                * zoom;
        for (ink, name) in &chart.legend {
            let level = (SIZE.1 as i32 - 18) * zoom;
            canvas.draw(&Circle::new(
                (at + 7 * zoom, level),
                7 * zoom,
                self.colour(*ink).filled(),
            ))?;
            canvas.draw_text(
                name,
                &self.font(16.0).pos(Pos::new(HPos::Left, VPos::Center)),
                (at + 20 * zoom, level),
            )?;
            at += width(name) * zoom;
        }
        let mut body = canvas.margin(62 * zoom, 32 * zoom, 6 * zoom, 12 * zoom);
        if let Some((label, extent)) = &chart.scale {
            let bar;
            (body, bar) = body.split_horizontally((SIZE.0 as i32 - 140) * zoom);
            self.colour_bar(&bar, label, *extent)?;
        }
        let across = chart.panels.len().min(3);
        let areas = body.split_evenly((chart.panels.len().div_ceil(across), across));
        chart
            .panels
            .iter()
            .zip(&areas)
            .try_for_each(|(panel, area)| self.panel(panel, area))
    }

    fn colour_bar<B: DrawingBackend>(
        &self,
        area: &DrawingArea<B, Shift>,
        label: &str,
        extent: Extent,
    ) -> Drawn<B> {
        let zoom = self.zoom;
        let (low, span) = (extent.low - 0.5, extent.span() + 1.0);
        let mut builder = ChartBuilder::on(area);
        builder
            .margin_top(10 * zoom)
            .margin_bottom(56 * zoom)
            .margin_left(8 * zoom)
            .right_y_label_area_size(92 * zoom);
        let mut bar = builder.build_cartesian_2d(0.0..1.0, low..low + span)?;
        let steps = span.min(100.0);
        let stripes = (0..steps as usize).map(|step| {
            let (bottom, top) = (
                low + span * step as f64 / steps,
                low + span * (step + 1) as f64 / steps,
            );
            Rectangle::new(
                [(0.0, bottom), (1.0, top)],
                self.colour(Ink::Scaled(bottom.midpoint(top))).filled(),
            )
        });
        bar.draw_series(stripes)?;
        let labels = |number: &f64| tick(*number, extent);
        let mut mesh = bar.configure_mesh();
        mesh.disable_mesh()
            .disable_x_axis()
            .y_desc(printable(label, 56))
            .y_labels(span.clamp(2.0, 8.0) as usize);
        mesh.y_label_formatter(&labels)
            .label_style(self.font(15.0))
            .axis_desc_style(self.font(17.0));
        mesh.set_all_tick_mark_size(4 * zoom).draw()
    }

    fn panel<B: DrawingBackend>(&self, panel: &Panel, area: &DrawingArea<B, Shift>) -> Drawn<B> {
        let zoom = self.zoom;
        let ticks = |axis: &Axis| {
            let room = if self.chart.panels.len() > 1 || axis.extent.high >= 1e6 {
                7.0
            } else {
                11.0
            };
            (axis.extent.span() + 2.0).min(room) as usize
        };
        let widest = [panel.y.extent.low, panel.y.extent.high]
            .iter()
            .map(|end| tick(end.round(), panel.y.extent).len())
            .max()
            .unwrap_or(0);
        let mut builder = ChartBuilder::on(area);
        builder
            .margin(6 * zoom)
            .margin_right(20 * zoom)
            .x_label_area_size(46 * zoom)
            .y_label_area_size((38 + 8 * widest as i32) * zoom);
        if !panel.caption.is_empty() {
            builder.caption(printable(&panel.caption, 56), self.font(17.0));
        }
        let mut plot = builder
            .build_cartesian_2d(range(&panel.x, panel.tiled), range(&panel.y, panel.tiled))?;
        let [x_labels, y_labels] =
            [&panel.x, &panel.y].map(|axis| |number: &f64| tick(*number, axis.extent));
        let mut mesh = plot.configure_mesh();
        mesh.x_desc(printable(&panel.x.label, 90))
            .y_desc(printable(&panel.y.label, 56));
        mesh.x_labels(ticks(&panel.x))
            .y_labels(ticks(&panel.y))
            .x_label_formatter(&x_labels)
            .y_label_formatter(&y_labels);
        mesh.label_style(self.font(15.0))
            .axis_desc_style(self.font(17.0))
            .set_all_tick_mark_size(4 * zoom);
        mesh.max_light_lines(0)
            .bold_line_style(RGBColor(235, 235, 235))
            .light_line_style(WHITE);
        if panel.tiled {
            mesh.disable_mesh();
        }
        mesh.draw()?;
        let area = plot.plotting_area();
        let cell = (area.dim_in_pixel().0 as usize / panel.x.bins())
            .min(area.dim_in_pixel().1 as usize / panel.y.bins());
        let ring = (cell as i32 * 2 / 5).clamp(2 * zoom, 6 * zoom);
        let dot = if panel.shapes.len() > 600 {
            2 * zoom
        } else {
            3 * zoom
        };
        for shape in &panel.shapes {
            match shape {
                Shape::Dot(point, ink) => {
                    area.draw(&Circle::new(*point, dot, self.colour(*ink).filled()))?
                }
                Shape::Box(from, to, ink) => {
                    area.draw(&Rectangle::new([*from, *to], self.colour(*ink).filled()))?
                }
                Shape::Line(points, ink) => area.draw(&PathElement::new(
                    points.clone(),
                    self.colour(*ink).stroke_width(zoom as u32),
                ))?,
                Shape::Ring(point) => {
                    area.draw(&Circle::new(*point, ring + zoom, WHITE.filled()))?;
                    area.draw(&Circle::new(
                        *point,
                        ring,
                        self.colour(Ink::Accent).filled(),
                    ))?;
                }
                Shape::Number(point, number, ink) => {
                    let RGBColor(_, green, _) = self.colour(*ink);
                    let style = self
                        .font(13.0)
                        .color(if green > 150 { &BLACK } else { &WHITE });
                    area.draw(&Text::new(
                        number.to_string(),
                        *point,
                        style.pos(Pos::new(HPos::Center, VPos::Center)),
                    ))?;
                }
            }
        }
        Ok(())
    }
}
