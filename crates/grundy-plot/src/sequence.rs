//! The values of heaps 0, 1, 2, …: with their period, folded by it, or rare against common.

use grundy_core::heap::period::{Period, Proof, Terms};
use grundy_core::heap::{HeapRule, Heaps, RareValues, Values};
use grundy_core::{Context, Error, Result, words};
use grundy_enumerate::Rows;
use grundy_games::Game;

use crate::axis::Extent;
use crate::chart::{Chart, Ink, Shape};
use crate::heat::{Cell, Heat};
use crate::numbers::{self, Quantity};
use crate::points::Points;

pub(crate) struct Sequence {
    pub values: Values,
    pub label: String,
    /// With the word for how it is known.
    pub period: Option<(Period, &'static str)>,
}

/// Whether the heaps that `proof` rests on have the game's own values. A side file can name any game.
fn is_about_the_game(
    proof: &Proof,
    values: &Values,
    rule: &HeapRule,
    context: &Context,
) -> Result<bool> {
    let mut own = Heaps::new(rule, context);
    own.reach(proof.last_heap, context)?;
    let differing =
        (0..=proof.last_heap).find(|&heap| own.value(heap) != values.get(heap as usize) as u64);
    if let Some(heap) = differing {
        context.watcher.warn(&format!(
            "the table is said to be of {rule}, but has another value at heap {}; its period is only observed",
            words::grouped(heap)
        ));
    }
    Ok(differing.is_none())
}

impl Sequence {
    /// The table as a sequence, if its rows are the heaps from 0 or 1 on.
    pub(crate) fn read(rows: &Rows, y: &Quantity, game: Option<&Game>) -> Result<Option<Self>> {
        let (mut values, mut regular) = (Values::default(), true);
        let mut room = Ok(());
        numbers::visit(rows, &[&Quantity::new(rows, "n")?, y], |row| {
            if values.is_empty() && row[0] == 1.0 {
                values.push(0);
            }
            regular &= row[0] == values.len() as f64
                && (0.0..1e7).contains(&row[1])
                && row[1].fract() == 0.0;
            if regular && room.is_ok() {
                values.push(row[1] as usize);
                room = rows.context().hold_memory(
                    (values.len() * values.bytes_each()) as f64,
                    "holding these values",
                );
            }
        })?;
        room?;
        if !regular || values.is_empty() {
            return Ok(None);
        }
        let outcomes = rows.schema().grundy.is_none();
        let rule = game
            .filter(|game| game.piles().is_some() && !outcomes)
            .and_then(Game::heap_rule);
        let terms = Terms {
            values: &values,
            len: values.len(),
            goal: if outcomes {
                grundy_core::Goal::Outcomes
            } else {
                grundy_core::Goal::Values
            },
        };
        let mut proved = None;
        if let Some(rule) = &rule
            && let Ok(proof) = terms.prove(rule)
            && is_about_the_game(&proof, &values, rule, rows.context())?
        {
            proved = Some((proof.period, "proved"));
        }
        let period = proved.or_else(|| terms.observed(rule).map(|period| (period, "observed")));
        Ok(Some(Self {
            values,
            label: y.label.clone(),
            period,
        }))
    }

    fn describe_period(&self) -> String {
        self.period.map_or(
            String::new(),
            |(
                Period {
                    preperiod,
                    period,
                    saltus,
                },
                status,
            )| {
                let saltus = if saltus > 0 {
                    format!(" with saltus {}", words::grouped(saltus))
                } else {
                    String::new()
                };
                format!(
                    "period {}{saltus} from n = {} ({status})",
                    words::grouped(period),
                    words::grouped(preperiod)
                )
            },
        )
    }

    fn points(&self, first: usize, stands_out: impl Fn(usize, usize) -> bool) -> Result<Chart> {
        let heaps = Extent {
            low: first as f64,
            high: self.values.len() as f64 - 1.0,
        };
        let values = Extent::of(self.values.iter().map(|value| value as f64));
        let mut points = Points::new(("heap n", heaps), (&self.label, values))?;
        let all = self.values.iter().enumerate().skip(first);
        all.for_each(|(heap, value)| {
            points.add((heap as f64, value as f64), stands_out(heap, value))
        });
        Ok(Chart::new(vec![points.panel()]))
    }

    pub(crate) fn with_period(&self, first: usize) -> Result<Chart> {
        let mut chart = self.points(first, |_, value| value == 0)?;
        chart.legend = vec![
            (Ink::Main, "winning".to_owned()),
            (Ink::Accent, "losing".to_owned()),
        ];
        if let Some((period, _)) = self.period {
            let panel = &mut chart.panels[0];
            let (bottom, top) = (panel.y.extent.low - 0.5, panel.y.extent.high + 0.5);
            // A short period in a long table would be thinner than a pixel.
            let end =
                (period.end() as f64).max(period.preperiod as f64 + panel.x.extent.span() / 300.0);
            let stretches = [
                (0.0, period.preperiod as f64, Ink::Pale, "preperiod"),
                (period.preperiod as f64, end, Ink::Band, "first period"),
            ];
            for (start, end, ink, name) in
                stretches.into_iter().filter(|(start, end, ..)| start < end)
            {
                panel
                    .shapes
                    .insert(0, Shape::Box((start - 0.5, bottom), (end - 0.5, top), ink));
                chart.legend.push((ink, name.to_owned()));
            }
        }
        Ok(Chart {
            subtitle: self.describe_period(),
            ..chart
        })
    }

    pub(crate) fn rare(&self) -> Result<Chart> {
        let rare = RareValues::find(&self.values, self.values.len())
            .ok_or_else(|| Error::input("every value is 0, so none is rare"))?;
        let parity = if rare.swapped_parity.is_some() {
            " and the heap's parity"
        } else {
            ""
        };
        Ok(Chart {
            subtitle: format!(
                "{} under the mask {:#b}{parity} (observed)",
                words::counted(rare.heaps, "rare heap"),
                rare.mask
            ),
            legend: vec![
                (Ink::Main, "common value".to_owned()),
                (Ink::Accent, "rare value".to_owned()),
            ],
            ..self.points(1, |heap, value| rare.is_rare(heap, value))?
        })
    }

    /// Rows of one period each. Heaps that differ from the last row are coloured.
    pub(crate) fn folded(&self, width: Option<u64>) -> Result<Chart> {
        let len = self.values.len();
        let found = self
            .period
            .map(|(period, _)| period)
            .filter(|period| width.is_none_or(|width| width == period.period));
        let period = found
            .or(width.map(|period| Period {
                preperiod: len as u64,
                period,
                saltus: 0,
            }))
            .filter(|period| (1..len as u64).contains(&period.period));
        let period = period.ok_or_else(|| {
            Error::input("no period shows in this table; make it longer, or give one below its length with --period")
        })?;
        let width = period.period as usize;
        let shown = len.min((period.preperiod as usize * 5 / 4 / width + 4) * width);
        let extent = |high: usize| Extent {
            low: 0.0,
            high: high as f64,
        };
        let (across, down) = (format!("n mod {width}"), format!("n // {width}"));
        let mut heat = Heat::new(
            (&across, extent(width - 1)),
            (&down, extent((shown - 1) / width)),
            150,
        )?;
        let mut scale = Extent::EMPTY;
        for (heap, value) in self.values.iter().enumerate().take(shown) {
            let turns = (len - 1 - heap) / width;
            let regular =
                value + turns * period.saltus as usize == self.values.get(heap + turns * width);
            let value = value as f64;
            scale.include(value);
            let ink = if regular {
                Ink::Pale
            } else {
                Ink::Scaled(value)
            };
            heat.add(
                ((heap % width) as f64, (heap / width) as f64),
                Cell {
                    value,
                    ink,
                    marked: false,
                },
            );
        }
        Ok(Chart {
            subtitle: if found.is_some() {
                self.describe_period()
            } else {
                format!("folded by {width} and compared with the last row")
            },
            legend: vec![(Ink::Pale, "periodic value".to_owned())],
            scale: Some(("exceptional value".to_owned(), scale)),
            ..Chart::new(vec![heat.panel(String::new(), true)])
        })
    }
}
