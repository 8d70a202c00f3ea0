//! The lists that a compiled choice goes through with a counter, in place of a template for each item.

use crate::source::{Faulty, Span};
use crate::syntax::{Builtin, Kind, Node, Operator};
use crate::term::{self, Shared, Term, binary};
use crate::unroll::Unroller;

/// A known range up to this long gives a template for each number, so that it can be an index.
const LONGEST_UNROLLED: i128 = 64;

/// A counter that runs from `start` to below `stop`.
pub(super) struct Loop {
    pub start: Shared,
    pub stop: Shared,
    /// The item that the counter stands for.
    pub item: Shared,
}

impl Loop {
    /// The loop over `items`, in any order. None if they are not to be a loop.
    pub(super) fn over(
        items: &Node,
        counter: Shared,
        unroller: &mut Unroller,
    ) -> Faulty<Option<Self>> {
        let Kind::Call(builtin, arguments) = &items.kind else {
            return Ok(None);
        };
        let found = match (builtin, arguments.as_slice()) {
            (Builtin::List | Builtin::Reversed | Builtin::Sorted, [inner]) => {
                return Self::over(inner, counter, unroller);
            }
            (Builtin::Range, _) => Self::range(&numbers(arguments, items.span, unroller)?, counter),
            (Builtin::Divisors, _) => {
                Self::divisors(&numbers(arguments, items.span, unroller)?[0], counter)
            }
            _ => None,
        };
        Ok(found.filter(|found| !found.is_short()))
    }

    fn is_short(&self) -> bool {
        let ends = self.start.as_int().zip(self.stop.as_int());
        ends.is_some_and(|(start, stop)| i128::from(stop) - i128::from(start) <= LONGEST_UNROLLED)
    }

    fn range(arguments: &[Shared], counter: Shared) -> Option<Self> {
        let (start, stop) = match arguments {
            [stop] => (term::int(0), stop.clone()),
            [start, stop] => (start.clone(), stop.clone()),
            [start, stop, step] => return Self::stepped(start, stop, step, counter),
            _ => return None,
        };
        let item = counter;
        Some(Self { start, stop, item })
    }

    /// It has ⌈(stop − start) / step⌉ items. A step of 0 fails, as it does in `range`.
    fn stepped(start: &Shared, stop: &Shared, step: &Shared, counter: Shared) -> Option<Self> {
        let (distance, stride) = match step.as_int() {
            Some(backward @ ..0) => (
                binary(Operator::Subtract, stop.clone(), start.clone()),
                term::int(backward.checked_neg()?),
            ),
            _ => (
                binary(Operator::Subtract, start.clone(), stop.clone()),
                step.clone(),
            ),
        };
        let rounded_down = binary(Operator::Divide, distance, stride);
        let travel = binary(Operator::Multiply, step.clone(), counter);
        Some(Self {
            start: term::int(0),
            stop: binary(Operator::Subtract, term::int(0), rounded_down),
            item: binary(Operator::Add, start.clone(), travel),
        })
    }

    fn divisors(number: &Shared, counter: Shared) -> Option<Self> {
        number.as_int().is_none().then(|| Self {
            start: term::int(0),
            stop: Term::Call(Builtin::DivisorCount, number.clone(), number.clone()).into(),
            item: Term::Call(Builtin::Divisor, number.clone(), counter).into(),
        })
    }
}

fn numbers(arguments: &[Node], span: Span, unroller: &mut Unroller) -> Faulty<Vec<Shared>> {
    let number = |argument| unroller.value(argument)?.number(span);
    arguments.iter().map(number).collect()
}
