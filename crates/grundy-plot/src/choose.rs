//! The right chart for a table's shape.

use std::str::FromStr;

use grundy_core::{Error, Result, reject};
use grundy_enumerate::Rows;
use grundy_games::Game;

use crate::axis::Extent;
use crate::chart::{Chart, Ink};
use crate::heat::{Cell, Heat};
use crate::numbers::{self, Quantity};
use crate::points::{self, Points};
use crate::sequence::Sequence;
use crate::strings;

const SLICES: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Auto,
    Slices,
    Projection,
    Fold,
    Rare,
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text {
            "auto" => Self::Auto,
            "slices" => Self::Slices,
            "projection" => Self::Projection,
            "fold" => Self::Fold,
            "rare" => Self::Rare,
            _ => reject!(
                "there is no chart `{text}`; the kinds are auto, slices, projection, fold and rare"
            ),
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct PlotOptions {
    pub x: Option<String>,
    pub y: Option<String>,
    pub kind: Kind,
    /// What to fold by.
    pub period: Option<u64>,
    pub title: Option<String>,
}

struct Plot<'a> {
    rows: &'a Rows,
    options: &'a PlotOptions,
    y: Quantity,
    /// 0 where the table does not say.
    lose: Quantity,
    has_outcomes: bool,
}

pub fn chart(rows: &Rows, options: &PlotOptions) -> Result<Chart> {
    let schema = rows.schema();
    let has_outcomes = schema.grundy.or(schema.outcome).is_some();
    let y = match &options.y {
        Some(text) => Quantity::new(rows, text).map_err(|error| error.at("--y"))?,
        None if schema.place("count").is_some() => Quantity::new(rows, "count")?,
        None if schema.grundy.is_some() => Quantity::new(rows, "grundy")?.labelled("Grundy value"),
        None if schema.place("period").is_some() => Quantity::new(rows, "period")?,
        None if has_outcomes => Quantity::new(rows, "win")?.labelled("outcome (0 loses, 1 wins)"),
        None => Quantity::new(rows, &schema.names[schema.names.len() - 1])?,
    };
    let lose = Quantity::new(
        rows,
        if schema.outcome.is_some() {
            "lose"
        } else if has_outcomes {
            "grundy == 0"
        } else {
            "0"
        },
    )?;
    let label = rows.label();
    let side = label.as_ref();
    let name = side.and_then(|side| side.game.clone());
    // A theorem applies only to the game's own values, which these may be.
    let untouched = side.is_none_or(|side| side.filter.is_none() && side.columns == schema.names);
    let game = name.as_ref().filter(|_| untouched).and_then(|name| {
        Game::parse(
            name,
            &grundy_enumerate::RuleFiles::default(),
            rows.context(),
        )
        .ok()
    });
    let plot = Plot {
        rows,
        options,
        y,
        lose,
        has_outcomes,
    };
    let mut chart = plot.by_shape(game.as_ref())?;
    let source = rows.source_name();
    let file = source.rsplit(['/', '\\']).next().map(str::to_owned);
    let title = || format!("{}: {}", name.or(file).unwrap_or_default(), plot.y.label);
    chart.title = options.title.clone().unwrap_or_else(title);
    let filters = side
        .and_then(|side| side.filter.as_deref())
        .into_iter()
        .chain(rows.filter().map(|filter| filter.text()));
    let notes: Vec<String> = filters
        .map(|filter| format!("where {filter}"))
        .chain([chart.subtitle])
        .filter(|note| !note.is_empty())
        .collect();
    chart.subtitle = notes.join("; ");
    Ok(chart)
}

impl Plot<'_> {
    fn by_shape(&self, game: Option<&Game>) -> Result<Chart> {
        let (rows, options, schema) = (self.rows, self.options, self.rows.schema());
        let kind = if options.period.is_some() {
            Kind::Fold
        } else {
            options.kind
        };
        let plain = options.x.is_none() && options.y.is_none() && schema.place("count").is_none();
        if schema.is_one_heap() && schema.names.len() == 2 && self.has_outcomes && plain {
            match (Sequence::read(rows, &self.y, game)?, kind) {
                (Some(sequence), Kind::Fold) => return sequence.folded(options.period),
                (Some(sequence), Kind::Rare) => return sequence.rare(),
                (Some(sequence), Kind::Auto) => {
                    let first = numbers::extents(rows, &[&Quantity::new(rows, "n")?])?[0].low;
                    return sequence.with_period(first as usize);
                }
                _ => {}
            }
        }
        if matches!(kind, Kind::Fold | Kind::Rare) {
            reject!(
                "this chart needs the values of the heaps n = 0, 1, 2, … in order, each from 0 to 10^7, with no --x or --y"
            );
        }
        let axes = [&schema.piles[..], &schema.state].concat();
        if kind != Kind::Auto && (axes.len() < 3 || options.x.is_some()) {
            reject!("slices and projections are for tables of three or more piles, with no --x");
        }
        match &options.x {
            Some(text) => {
                self.scatter(&Quantity::new(rows, text).map_err(|error| error.at("--x"))?)
            }
            None if schema.string.is_some() && self.has_outcomes => {
                strings::chart(rows, &self.y, &self.lose, plain)
            }
            None if schema.names == ["grundy", "count"] || schema.names == ["outcome", "count"] => {
                self.counts()
            }
            None if schema.place("preperiod").is_some() => {
                self.scatter(&Quantity::new(rows, "preperiod")?)
            }
            None if axes.is_empty() || schema.place("count").is_some() => {
                self.scatter(&Quantity::new(rows, &schema.names[0])?)
            }
            None => self.piles(&axes),
        }
    }

    fn scatter(&self, x: &Quantity) -> Result<Chart> {
        let quantities = [x, &self.y, &self.lose];
        let extents = numbers::extents(self.rows, &quantities)?;
        // Counts that grow exponentially would show as one point and a flat line.
        let vast = extents[1].low > 0.0 && extents[1].high > 1e15 * extents[1].low;
        let height = |y: f64| if vast { y.log10() } else { y };
        let label = if vast {
            format!("log10 of {}", self.y.label)
        } else {
            self.y.label.clone()
        };
        let heights = Extent {
            low: height(extents[1].low),
            high: height(extents[1].high),
        };
        let mut points = Points::new((&x.label, extents[0]), (&label, heights))?;
        numbers::visit(self.rows, &quantities, |row| {
            points.add((row[0], height(row[1])), row[2] != 0.0)
        })?;
        Ok(Chart {
            legend: self.outcome_legend(),
            ..Chart::new(vec![points.panel()])
        })
    }

    fn outcome_legend(&self) -> Vec<(Ink, String)> {
        let entries = [(Ink::Main, "winning"), (Ink::Accent, "losing")];
        entries
            .into_iter()
            .filter(|_| self.has_outcomes)
            .map(|(ink, name)| (ink, name.to_owned()))
            .collect()
    }

    fn counts(&self) -> Result<Chart> {
        let (x, label) = if self.rows.schema().grundy.is_some() {
            ("g", "Grundy value")
        } else {
            ("win", "outcome (0 loses, 1 wins)")
        };
        let quantities = [&Quantity::new(self.rows, x)?, &self.y];
        numbers::extents(self.rows, &quantities)?;
        let mut heights = Vec::new();
        numbers::visit(self.rows, &quantities, |row| heights.push((row[0], row[1])))?;
        Ok(Chart {
            legend: self.outcome_legend(),
            ..Chart::new(vec![points::bars(label, &self.y.label, &heights, true)?])
        })
    }

    /// Charts over the piles that vary.
    fn piles(&self, columns: &[usize]) -> Result<Chart> {
        let names = &self.rows.schema().names;
        let piles: Vec<Quantity> = columns
            .iter()
            .map(|&column| Quantity::new(self.rows, &names[column]))
            .collect::<Result<_>>()?;
        let extents = numbers::extents(
            self.rows,
            &piles.iter().chain([&self.y]).collect::<Vec<_>>(),
        )?;
        let varying: Vec<(&Quantity, Extent)> = piles
            .iter()
            .zip(extents.iter().copied())
            .filter(|(_, extent)| extent.span() > 0.0)
            .collect();
        let fixed = piles
            .iter()
            .zip(&extents)
            .filter(|(_, extent)| extent.span() == 0.0);
        let mut notes: Vec<String> = fixed
            .map(|(pile, extent)| format!("{} = {}", pile.label, extent.low))
            .collect();
        let sliced = self.options.kind == Kind::Slices
            || (self.options.kind == Kind::Auto && self.options.y.is_none() && varying.len() == 3);
        let scale = extents[piles.len()];
        let mut chart = match varying[..] {
            [] => self.scatter(&piles[0])?,
            [(x, _)] => self.scatter(x)?,
            [across, .., x, y] if sliced => self.heat(x, y, Some(across), scale)?,
            // Ascending piles fill a triangle under the largest; the smallest is mostly 0.
            [.., x, y] if varying.len() > 2 => {
                notes.push(format!("projected on {} and {}", x.0.label, y.0.label));
                self.heat(x, y, None, scale)?
            }
            [.., x, y] => self.heat(x, y, None, scale)?,
        };
        notes.extend((!chart.subtitle.is_empty()).then_some(chart.subtitle));
        chart.subtitle = notes.join("; ");
        Ok(chart)
    }

    fn heat(
        &self,
        x: (&Quantity, Extent),
        y: (&Quantity, Extent),
        across: Option<(&Quantity, Extent)>,
        scale: Extent,
    ) -> Result<Chart> {
        // Small piles hold most of the structure, so the slices are spaced by squares.
        let mut slices: Vec<f64> = across.map_or(vec![0.0], |(_, extent)| {
            let offset = |slice: usize| {
                (extent.span() * 0.7 * (slice as f64 / (SLICES - 1) as f64).powi(2))
                    .max(slice as f64)
            };
            (0..SLICES)
                .map(|slice| (extent.low + offset(slice).floor()).min(extent.high))
                .collect()
        });
        slices.dedup();
        let new = |_| {
            Heat::new(
                (&x.0.label, x.1),
                (&y.0.label, y.1),
                if across.is_some() { 60 } else { 150 },
            )
        };
        let mut maps: Vec<Heat> = slices.iter().map(new).collect::<Result<_>>()?;
        let outcomes_only =
            self.options.y.is_none() && self.has_outcomes && self.rows.schema().grundy.is_none();
        let whole = Quantity::new(self.rows, "0")?;
        numbers::visit(
            self.rows,
            &[
                x.0,
                y.0,
                &self.y,
                &self.lose,
                across.map_or(&whole, |(pile, _)| pile),
            ],
            |row| {
                let (value, loses) = (row[2], row[3] != 0.0);
                let ink = if !outcomes_only {
                    Ink::Scaled(value)
                } else if loses {
                    Ink::Accent
                } else {
                    Ink::Pale
                };
                if let Some(slice) = slices.iter().position(|&slice| slice == row[4]) {
                    maps[slice].add(
                        (row[0], row[1]),
                        Cell {
                            value,
                            ink,
                            marked: loses && !outcomes_only,
                        },
                    );
                }
            },
        )?;
        let subtitle = match maps.iter().any(|map| map.merged) {
            true if outcomes_only => "a cell is losing if any of its rows is",
            true => "a cell shows its value of largest size",
            false => "",
        };
        let caption = |slice: f64| {
            across.map_or(String::new(), |(pile, _)| {
                format!("{} = {slice}", pile.label)
            })
        };
        let panels = maps
            .into_iter()
            .zip(&slices)
            .map(|(map, &slice)| map.panel(caption(slice), across.is_none() && !outcomes_only));
        let legend = [
            (Ink::Pale, "winning", outcomes_only),
            (Ink::Accent, "losing", self.has_outcomes),
        ];
        Ok(Chart {
            subtitle: subtitle.to_owned(),
            legend: legend
                .into_iter()
                .filter(|entry| entry.2)
                .map(|(ink, name, _)| (ink, name.to_owned()))
                .collect(),
            scale: (!outcomes_only).then(|| (self.y.label.clone(), scale)),
            ..Chart::new(panels.collect())
        })
    }
}
