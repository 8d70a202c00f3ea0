//! Python's ranges, indices and slices.

use grundy_core::{Result, reject};

use crate::arithmetic::exact;
use crate::operator::Operator;
use crate::value::Value;

/// `range(start, stop, step)`, which need not be listed to be counted or searched.
#[derive(Clone, Copy)]
pub(crate) struct Range {
    start: i128,
    step: i128,
    pub len: i128,
}

impl Range {
    /// From the one to three arguments of `range`.
    pub(crate) fn new(arguments: &[Value]) -> Result<Self> {
        if let [stop] = arguments {
            return Self::between(0, stop.int()?, 1);
        }
        let start = arguments[0].int()?;
        let stop = arguments[1].int()?;
        let step = arguments.get(2).map_or(Ok(1), Value::int)?;
        Self::between(start, stop, step)
    }

    fn between(start: i128, stop: i128, step: i128) -> Result<Self> {
        if step == 0 {
            reject!("the step is 0");
        }
        // The length is rounded up, which is done by rounding its negative down.
        let negative_len = Operator::Divide.apply(exact(start.checked_sub(stop))?, step)?;
        let len = exact(negative_len.checked_neg())?.max(0);
        Ok(Self { start, step, len })
    }

    /// The places that `items[start:stop:step]` means in a list of `len` items.
    pub(super) fn of_slice(start: &Value, stop: &Value, step: &Value, len: usize) -> Result<Self> {
        let given = |bound: &Value| match bound {
            Value::None => Ok(None),
            number => number.int().map(Some),
        };
        let len = len as i128;
        let step = given(step)?.unwrap_or(1);
        let (first, end) = if step < 0 { (len - 1, -1) } else { (0, len) };
        let clamp = |bound| from_start(bound, len).clamp(first.min(end), first.max(end));
        let start = given(start)?.map_or(first, clamp);
        let stop = given(stop)?.map_or(end, clamp);
        Self::between(start, stop, step)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = i128> {
        (0..self.len).map(move |place| self.start + place * self.step)
    }

    pub(crate) fn contains(self, number: i128) -> Result<bool> {
        let offset = exact(number.checked_sub(self.start))?;
        let place = Operator::Divide.apply(offset, self.step)?;
        Ok(Operator::Remainder.apply(offset, self.step)? == 0 && (0..self.len).contains(&place))
    }
}

/// A negative index counts from the end.
fn from_start(index: i128, len: i128) -> i128 {
    if index < 0 { index + len } else { index }
}

/// The place that `items[index]` means in a list of `len` items.
pub(crate) fn index_place(index: i128, len: usize) -> Result<usize> {
    match usize::try_from(from_start(index, len as i128)) {
        Ok(place) if place < len => Ok(place),
        _ => reject!("index {index} is outside a list of {len}; indices start at 0"),
    }
}
