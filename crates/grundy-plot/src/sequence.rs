//! A table as the values of one heap after another, with their period.

use std::fmt::{self, Display};
use std::ops::Range;

use grundy_core::heap::period::{Period, Terms};
use grundy_core::heap::{HeapRule, Heaps, Values};
use grundy_core::{Context, Evidence, Goal, Result, Setting, reject, words};
use grundy_enumerate::HEAP;
use itertools::Itertools;

use crate::axis::{Dimension, Extent};
use crate::figure::{Panel, Point};
use crate::panels::{Layer, Points};
use crate::quantity::{self, Quantity};
use crate::subject::Subject;

/// Values must be below this, since the search for rare values keeps a count for each.
const VALUE_LIMIT: f64 = 1e7;
/// Beyond this, a heap as an `f64` could not be told from the next.
const HEAP_LIMIT: f64 = 1e15;

/// The values of consecutive heaps.
pub(crate) struct Sequence {
    /// From the heap `origin` on.
    values: Values,
    origin: usize,
    /// The table's first heap. If that is 1, the values start with the 0 of the empty heap.
    first_heap: usize,
    pub period: Option<KnownPeriod>,
    /// What the heap and the values are called.
    pub heap_name: String,
    label: String,
    /// What the axis of the heaps says.
    heap_label: String,
}

impl Sequence {
    /// The table as a sequence, if from row to row `heap` grows by one.
    pub fn read(subject: &Subject, heap: &Quantity) -> Result<Option<Self>> {
        if !subject.shows_own_values() {
            return Ok(None);
        }
        let Some(mut sequence) = Self::without_period(subject, heap)? else {
            return Ok(None);
        };
        sequence.period = sequence.find_period(subject)?;
        Ok(Some(sequence))
    }

    /// The same, for a chart that was asked for and has no other way. With it is a note on each
    /// column that is constant.
    pub fn require(subject: &Subject) -> Result<(Self, Vec<String>)> {
        let coordinates = subject.coordinates()?;
        let extents = quantity::extents_of_many(subject.rows, &coordinates.iter().collect_vec())?;
        let (varying, fixed): (Vec<_>, Vec<_>) = coordinates
            .iter()
            .zip(extents)
            .partition(|(_, extent)| extent.span() > 0.0);
        let sequence = match varying[..] {
            [(heap, _)] => Self::read(subject, heap)?,
            _ => None,
        };
        let Some(sequence) = sequence else {
            reject!([
                "this chart needs one heap that grows by 1 from row to row, ",
                "and its values, each from 0 to 10^7, with no ",
                Setting::X,
                " or ",
                Setting::Y
            ])
        };
        let note =
            |(column, extent): &(&Quantity, Extent)| format!("{} = {}", column.label, extent.low);
        Ok((sequence, fixed.iter().map(note).collect()))
    }

    /// Those that the table has.
    pub fn heaps(&self) -> Range<usize> {
        self.first_heap..self.origin + self.values.len()
    }

    pub fn value(&self, heap: usize) -> usize {
        self.values.get(heap - self.origin)
    }

    /// The values of the heaps 0, 1, 2, …, if it has them.
    pub fn values_from_zero(&self) -> Option<&Values> {
        (self.origin == 0).then_some(&self.values)
    }

    /// The values as points, from `least_heap` on. `stands_out` takes a heap and its value.
    pub fn panel(
        &self,
        least_heap: usize,
        stands_out: impl Fn(usize, usize) -> bool,
    ) -> Result<Panel> {
        let heaps = self.first_heap.max(least_heap)..self.heaps().end;
        let values = Extent::of(self.values.iter().map(|value| value as f64));
        let mut points = Points::new(
            Dimension::new(
                &self.heap_label,
                Extent::new(heaps.start as f64, heaps.end as f64 - 1.0),
            ),
            Dimension::new(&self.label, values),
        )?;
        for heap in heaps {
            let value = self.value(heap);
            let point = Point::new(heap as f64, value as f64);
            points.add(point, Layer::accent_if(stands_out(heap, value)));
        }
        Ok(points.panel())
    }

    /// None if a heap is missing or out of order, or a value is not one that a heap can have.
    fn without_period(subject: &Subject, heap: &Quantity) -> Result<Option<Self>> {
        let context = subject.rows.context();
        let is_whole_game =
            subject.schema().is_one_heap() && subject.schema().coordinates.len() == 1;
        let mut sequence = Self {
            values: Values::default(),
            origin: 0,
            first_heap: 0,
            period: None,
            heap_name: heap.label.clone(),
            label: subject.y.label.clone(),
            heap_label: match heap.label.as_str() {
                HEAP if subject.family_sizes.is_empty() => "heap n".to_owned(),
                name => name.to_owned(),
            },
        };
        let mut is_sequence = true;
        let mut room = Ok(());
        quantity::visit(subject.rows, [heap, &subject.y], |[heap, value]| {
            if sequence.values.is_empty() {
                sequence.first_heap = heap as usize;
                // Published tables often leave out the empty heap.
                if heap == 1.0 && is_whole_game {
                    sequence.values.push(0);
                } else {
                    sequence.origin = sequence.first_heap;
                }
            }
            let is_value = (0.0..VALUE_LIMIT).contains(&value) && value.fract() == 0.0;
            is_sequence &= is_value && heap < HEAP_LIMIT && heap == sequence.heaps().end as f64;
            if is_sequence && room.is_ok() {
                sequence.values.push(value as usize);
                let bytes = sequence.values.len() * sequence.values.bytes_each();
                room = context.hold_memory(bytes as f64, "holding these values");
            }
        })?;
        room?;
        Ok((is_sequence && !sequence.values.is_empty()).then_some(sequence))
    }

    /// The period that a theorem about the game proves, or else one that the values show.
    fn find_period(&self, subject: &Subject) -> Result<Option<KnownPeriod>> {
        let goal = subject.goal().unwrap_or_default();
        let is_whole_game = self.origin == 0 && subject.schema().coordinates.len() == 1;
        let rule = match (&subject.game, goal) {
            (Some(game), Goal::Values) if game.piles().is_some() && is_whole_game => {
                game.heap_rule()
            }
            _ => None,
        };
        let terms = Terms {
            values: &self.values,
            len: self.values.len(),
            goal,
        };
        if let Some(rule) = rule
            && let Ok(proof) = terms.prove(rule)
            && agrees_with_rule(&self.values, rule, proof.last_heap, subject.rows.context())?
        {
            return Ok(Some(KnownPeriod {
                period: proof.period,
                evidence: Evidence::Proved,
                heap_name: self.heap_name.clone(),
            }));
        }
        Ok(terms.observed(rule).map(|period| KnownPeriod {
            period: Period {
                preperiod: period.preperiod + self.origin as u64,
                ..period
            },
            evidence: Evidence::Observed,
            heap_name: self.heap_name.clone(),
        }))
    }
}

/// A period, and how well it is known.
pub(crate) struct KnownPeriod {
    pub period: Period,
    evidence: Evidence,
    heap_name: String,
}

impl Display for KnownPeriod {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "period {}", words::grouped(self.period.period))?;
        if self.period.saltus > 0 {
            write!(out, " with saltus {}", words::grouped(self.period.saltus))?;
        }
        let start = words::grouped(self.period.preperiod);
        write!(
            out,
            " from {} = {start} ({})",
            self.heap_name, self.evidence
        )
    }
}

/// Whether the heaps up to `last_heap` have the values that `rule` gives them. Warns if not.
///
/// A side file can name any game, so the values that a proof rests on are computed again.
fn agrees_with_rule(
    values: &Values,
    rule: &HeapRule,
    last_heap: u64,
    context: &Context,
) -> Result<bool> {
    let mut computed = Heaps::new(rule, context);
    computed.reach(last_heap, context)?;
    let differs = |&heap: &u64| computed.value(heap) != values.get(heap as usize) as u64;
    let Some(heap) = (0..=last_heap).find(differs) else {
        return Ok(true);
    };
    context.warn(format!(
        "the table is said to be of {rule}, but has another value at heap {}; \
         its period is only observed",
        words::grouped(heap)
    ));
    Ok(false)
}
