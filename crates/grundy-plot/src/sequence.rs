//! A table as the values of the heaps 0, 1, 2, …, with their period.

use std::fmt::{self, Display};

use grundy_core::heap::period::{Period, Terms};
use grundy_core::heap::{HeapRule, Heaps, Values};
use grundy_core::{Context, Evidence, Goal, Result, Setting, reject, words};

use crate::axis::{Dimension, Extent};
use crate::figure::{Panel, Point};
use crate::panels::{Layer, Points};
use crate::quantity::{self, Quantity};
use crate::subject::Subject;

/// Values must be below this, since the search for rare values keeps a count for each.
const VALUE_LIMIT: f64 = 1e7;

/// The values of the heaps from 0 on.
pub(crate) struct Sequence {
    pub values: Values,
    pub period: Option<KnownPeriod>,
    /// What the values are, for their axis.
    label: String,
}

impl Sequence {
    /// The table as a sequence, if its rows are the heaps from 0 or 1 on.
    pub fn read(subject: &Subject) -> Result<Option<Self>> {
        let schema = subject.schema();
        let is_heap_and_value = schema.is_one_heap() && schema.names.len() == 2;
        if !is_heap_and_value || !subject.shows_own_values() {
            return Ok(None);
        }
        let Some(values) = read_values(subject)? else {
            return Ok(None);
        };
        Ok(Some(Self {
            period: find_period(&values, subject)?,
            values,
            label: subject.y.label.clone(),
        }))
    }

    /// The same, for a chart that was asked for and has no other way.
    pub fn require(subject: &Subject) -> Result<Self> {
        match Self::read(subject)? {
            Some(sequence) => Ok(sequence),
            None => reject!([
                "this chart needs the values of the heaps n = 0, 1, 2, … in order, ",
                "each from 0 to 10^7, with no ",
                Setting::X,
                " or ",
                Setting::Y
            ]),
        }
    }

    /// The values from `first_heap` on as points. `stands_out` takes a heap and its value.
    pub fn panel(
        &self,
        first_heap: usize,
        stands_out: impl Fn(usize, usize) -> bool,
    ) -> Result<Panel> {
        let heaps = Extent::new(first_heap as f64, self.values.len() as f64 - 1.0);
        let values = Extent::of(self.values.iter().map(|value| value as f64));
        let mut points = Points::new(
            Dimension::new("heap n", heaps),
            Dimension::new(&self.label, values),
        )?;
        for (heap, value) in self.values.iter().enumerate().skip(first_heap) {
            let point = Point::new(heap as f64, value as f64);
            points.add(point, Layer::accent_if(stands_out(heap, value)));
        }
        Ok(points.panel())
    }
}

/// A period, and how well it is known.
#[derive(Clone, Copy)]
pub(crate) struct KnownPeriod {
    pub period: Period,
    evidence: Evidence,
}

impl Display for KnownPeriod {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "period {}", words::grouped(self.period.period))?;
        if self.period.saltus > 0 {
            write!(out, " with saltus {}", words::grouped(self.period.saltus))?;
        }
        let start = words::grouped(self.period.preperiod);
        write!(out, " from n = {start} ({})", self.evidence)
    }
}

/// None if a heap is missing or out of order, or a value is not one that a heap can have.
fn read_values(subject: &Subject) -> Result<Option<Values>> {
    let context = subject.rows.context();
    let heap = Quantity::new(subject.rows, "n")?;
    let mut values = Values::default();
    let mut is_sequence = true;
    let mut room = Ok(());
    quantity::visit(subject.rows, [&heap, &subject.y], |[heap, value]| {
        // Published tables often leave out the empty heap.
        if values.is_empty() && heap == 1.0 {
            values.push(0);
        }
        let is_value = (0.0..VALUE_LIMIT).contains(&value) && value.fract() == 0.0;
        is_sequence &= is_value && heap == values.len() as f64;
        if is_sequence && room.is_ok() {
            values.push(value as usize);
            let bytes = values.len() * values.bytes_each();
            room = context.hold_memory(bytes as f64, "holding these values");
        }
    })?;
    room?;
    Ok((is_sequence && !values.is_empty()).then_some(values))
}

/// The period that a theorem about the game proves, or else one that the values show.
fn find_period(values: &Values, subject: &Subject) -> Result<Option<KnownPeriod>> {
    let goal = subject.goal().unwrap_or_default();
    let rule = match (&subject.game, goal) {
        (Some(game), Goal::Values) if game.piles().is_some() => game.heap_rule(),
        _ => None,
    };
    let terms = Terms {
        values,
        len: values.len(),
        goal,
    };
    if let Some(rule) = rule
        && let Ok(proof) = terms.prove(rule)
        && agrees_with_rule(values, rule, proof.last_heap, subject.rows.context())?
    {
        return Ok(Some(KnownPeriod {
            period: proof.period,
            evidence: Evidence::Proved,
        }));
    }
    Ok(terms.observed(rule).map(|period| KnownPeriod {
        period,
        evidence: Evidence::Observed,
    }))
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
