//! The value of an expression on one row. This defines the language.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use grundy_core::{Context, Error, Holding, Result, words};
use itertools::{EitherOrBoth, Itertools};
use smallvec::SmallVec;

use crate::bind::Resolver;
use crate::builtins::Range;
use crate::column::Column;
use crate::source::{Fault, Faulty, Span};
use crate::syntax::{Builtin, Clause, Comparison, Kind, Node, Operator};
use crate::value::Value;

/// The most items that one evaluation may loop over or list.
pub(crate) const MAX_STEPS: u64 = 10_000_000;
/// The most values, at any depth, in a list that shares its items. It is small in memory, but as slow to compare.
const MAX_SHARED: u64 = 4 * MAX_STEPS;

/// A shorter list is not counted against the memory limit: it costs too little.
const LONG_LIST: u64 = 1024;

/// The items of `value` that were not counted against the memory limit. Many short lists cost as much as a long one.
fn in_short_lists(value: &Value) -> u64 {
    match value {
        Value::List(items) | Value::Set(items) if (items.len() as u64) < LONG_LIST => {
            items.iter().map(|item| 1 + in_short_lists(item)).sum()
        }
        _ => 0,
    }
}

type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Evaluator<'a>, Value) -> Faulty<ControlFlow<()>>;

pub(crate) struct Evaluator<'a> {
    columns: &'a [Column],
    resolver: Option<&'a dyn Resolver>,
    row: usize,
    pub locals: Vec<Value>,
    steps: u64,
    /// The long lists that may still be alive.
    pub lists: Holding<'a>,
    context: &'a Context,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(
        columns: &'a [Column],
        resolver: Option<&'a dyn Resolver>,
        context: &'a Context,
    ) -> Self {
        Self {
            columns,
            resolver,
            row: 0,
            locals: Vec::new(),
            steps: 0,
            lists: Holding::new(context),
            context,
        }
    }

    pub(crate) fn on_row(&mut self, node: &Node, row: usize) -> Faulty<Value> {
        (self.row, self.steps) = (row, 0);
        self.lists.shrink_to(0);
        self.value(node)
    }

    /// Counts items toward the limit for one position, and charges the run for them.
    fn spend(&mut self, steps: u64, span: Span) -> Faulty<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS {
            return Err(too_many_items(span));
        }
        self.charge(steps, span)
    }

    /// Charges the run alone.
    pub(crate) fn charge(&self, steps: u64, span: Span) -> Faulty<()> {
        self.context.spend(steps).map_err(|error| span.blame(error))
    }

    /// Makes sure that this many more items fit in memory.
    fn make_room(&mut self, items: u64, span: Span) -> Faulty<()> {
        if items < LONG_LIST {
            return Ok(());
        }
        // A list is copied once when it is complete.
        let bytes = items * 2 * size_of::<Value>() as u64;
        self.lists
            .grow(bytes, "holding such long lists")
            .map_err(|error| span.blame(error))
    }

    #[inline]
    pub(crate) fn value(&mut self, node: &Node) -> Faulty<Value> {
        match node.kind {
            // These turn no list into a number, and a look at their values would slow every loop by a third.
            Kind::Constant(_) | Kind::Column(_) | Kind::Local(_) | Kind::Binary(..) => {
                self.compute(node)
            }
            _ => self.compute_and_release(node),
        }
    }

    /// The lists that went into a number are gone, and so no longer count.
    fn compute_and_release(&mut self, node: &Node) -> Faulty<Value> {
        let held = self.lists.bytes();
        let value = self.compute(node);
        if self.lists.bytes() > held && value.as_ref().is_ok_and(|value| value.number().is_some()) {
            self.lists.shrink_to(held);
        }
        value
    }

    fn compute(&mut self, node: &Node) -> Faulty<Value> {
        let blame = |error| node.span.blame(error);
        Ok(match &node.kind {
            Kind::Constant(value) => value.clone(),
            Kind::Name(name) => return Err(node.span.fault(format!("`{name}` is not bound"))),
            Kind::Column(column) => self.columns[*column].get(self.row),
            Kind::Local(slot) => {
                let value = self.locals[*slot].clone();
                // Lists share their items, so a few steps could otherwise build a vast one.
                if value.number().is_none() {
                    self.spend(value.weight(MAX_STEPS + 1) - 1, node.span)?;
                }
                value
            }
            Kind::Not(operand) => Value::Bool(!self.value(operand)?.truth()),
            Kind::Binary(operator, left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.binary(*operator, &left, &right, node.span)?
            }
            Kind::Compare(operands, comparisons) => {
                Value::Bool(self.chain(operands, comparisons, node.span)?)
            }
            Kind::And(operands) | Kind::Or(operands) => {
                let decisive = matches!(node.kind, Kind::Or(_));
                let mut last = Value::None;
                for operand in operands {
                    last = self.value(operand)?;
                    if last.truth() == decisive {
                        break;
                    }
                }
                last
            }
            Kind::If(nodes) => {
                let branch = if self.value(&nodes[0])?.truth() { 1 } else { 2 };
                self.value(&nodes[branch])?
            }
            Kind::List(items) => Value::List(self.values(items)?.into_iter().collect()),
            Kind::Generator(..) => {
                let mut items = Vec::new();
                let mut uncounted = 0;
                let _ = self.each(node, &mut |evaluator, item| {
                    uncounted += 1 + in_short_lists(&item);
                    items.push(item);
                    if uncounted >= LONG_LIST {
                        evaluator.make_room(std::mem::take(&mut uncounted), node.span)?;
                    }
                    Ok(ControlFlow::Continue(()))
                })?;
                Value::List(items.into())
            }
            Kind::Call(builtin @ (Builtin::Any | Builtin::All), arguments) => {
                let decisive = *builtin == Builtin::Any;
                let decide = |item: Value| {
                    if item.truth() == decisive {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                };
                Value::Bool(
                    self.each(&arguments[0], &mut |_, item| Ok(decide(item)))?
                        .is_break()
                        == decisive,
                )
            }
            Kind::Call(Builtin::Grundy, arguments) => {
                let arguments = self.values(arguments)?;
                let (Value::Text(game), Some(resolver)) = (&arguments[0], self.resolver) else {
                    return Err(node
                        .span
                        .fault("G takes a game's name in quotes, then a position"));
                };
                Value::Int(resolver.value(game, &arguments[1..]).map_err(blame)?.into())
            }
            Kind::Call(builtin, arguments) => {
                let arguments = self.values(arguments)?;
                self.call(*builtin, &arguments, node.span)?
            }
        })
    }

    fn call(&mut self, builtin: Builtin, arguments: &[Value], span: Span) -> Faulty<Value> {
        let blame = |error| span.blame(error);
        if let listed @ 1.. = builtin
            .size(arguments)
            .map_err(blame)?
            .try_into()
            .unwrap_or(u64::MAX)
        {
            self.spend(listed, span)?;
            self.make_room(listed, span)?;
        }
        if let Value::List(items) | Value::Set(items) = &arguments[0] {
            self.charge(items.len() as u64, span)?;
            self.make_room((items.len() * builtin.copies(arguments.len())) as u64, span)?;
        }
        let result = builtin.apply(arguments).map_err(blame)?;
        if builtin.repeats_items() && result.weight(MAX_SHARED) > MAX_SHARED {
            return Err(too_many_items(span));
        }
        Ok(result)
    }

    fn values(&mut self, nodes: &[Node]) -> Faulty<SmallVec<[Value; 2]>> {
        nodes.iter().map(|node| self.value(node)).collect()
    }

    pub(crate) fn binary(
        &mut self,
        operator: Operator,
        left: &Value,
        right: &Value,
        span: Span,
    ) -> Faulty<Value> {
        let on_numbers =
            || -> Result<Value> { operator.apply(left.int()?, right.int()?).map(Value::Int) };
        Ok(match (operator, left, right) {
            (Operator::Add, Value::List(left), Value::List(right)) => {
                self.make_room((left.len() + right.len()) as u64, span)?;
                Value::List(left.iter().chain(right.iter()).cloned().collect())
            }
            (Operator::Add, Value::Text(left), Value::Text(right)) => {
                Value::text(&format!("{left}{right}"))
            }
            (Operator::Multiply, repeated @ (Value::List(_) | Value::Text(_)), times)
            | (Operator::Multiply, times, repeated @ (Value::List(_) | Value::Text(_))) => self
                .repeat(
                    repeated,
                    times.int().map_err(|error| span.blame(error))?,
                    span,
                )?,
            (
                Operator::And | Operator::Or | Operator::Xor | Operator::Subtract,
                Value::Set(left),
                Value::Set(right),
            ) => {
                self.charge((left.len() + right.len()) as u64, span)?;
                Value::Set(combine_sets(operator, left, right).collect())
            }
            (Operator::And | Operator::Or | Operator::Xor, Value::Bool(_), Value::Bool(_)) => {
                Value::Bool(on_numbers().map_err(|error| span.blame(error))?.truth())
            }
            _ => on_numbers().map_err(|error| span.blame(error))?,
        })
    }

    fn repeat(&mut self, repeated: &Value, times: i128, span: Span) -> Faulty<Value> {
        let times = u64::try_from(times.max(0)).unwrap_or(u64::MAX);
        self.spend(times.saturating_mul(repeated.weight(MAX_STEPS)), span)?;
        if let Value::Text(text) = repeated {
            return Ok(Value::text(&text.repeat(times as usize)));
        }
        let items = repeated.items().map_err(|error| span.blame(error))?;
        self.make_room(times * items.len() as u64, span)?;
        Ok(Value::List(
            (0..times).flat_map(|_| items.iter().cloned()).collect(),
        ))
    }

    fn chain(&mut self, operands: &[Node], comparisons: &[Comparison], span: Span) -> Faulty<bool> {
        let mut left = self.value(&operands[0])?;
        if let (
            [comparison @ (Comparison::In | Comparison::NotIn)],
            Kind::Call(Builtin::Range, bounds),
            Some(number),
        ) = (comparisons, &operands[1].kind, left.number())
        {
            let inside = Range::new(&self.values(bounds)?).and_then(|range| range.contains(number));
            return Ok(
                inside.map_err(|error| span.blame(error))? == (*comparison == Comparison::In)
            );
        }
        for (&comparison, operand) in comparisons.iter().zip(&operands[1..]) {
            let right = self.value(operand)?;
            if !holds(comparison, &left, &right).map_err(|error| span.blame(error))? {
                return Ok(false);
            }
            left = right;
        }
        Ok(true)
    }

    /// Visits the items of `node` without listing them first, until `visit` breaks.
    pub(crate) fn each(&mut self, node: &Node, visit: Visit<'_, 'a>) -> Faulty<ControlFlow<()>> {
        let blame = |error| node.span.blame(error);
        let items: &mut dyn Iterator<Item = Value> = match &node.kind {
            Kind::Generator(element, clauses) => return self.generate(element, clauses, visit),
            Kind::Call(Builtin::Range, bounds) => &mut Range::new(&self.values(bounds)?)
                .map_err(blame)?
                .iter()
                .map(Value::Int),
            _ => {
                let list = self.value(node)?.items().map_err(blame)?;
                &mut (0..list.len()).map(move |place| list[place].clone())
            }
        };
        for item in items {
            self.spend(1, node.span)?;
            if visit(self, item)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn generate(
        &mut self,
        element: &Node,
        clauses: &[Clause],
        visit: Visit<'_, 'a>,
    ) -> Faulty<ControlFlow<()>> {
        let Some((clause, inner)) = clauses.split_first() else {
            let item = self.value(element)?;
            return visit(self, item);
        };
        // A generator in `items` runs in the slots that this clause's names take, so its state is set aside.
        let lazy = matches!(clause.items.kind, Kind::Generator(..));
        self.each(&clause.items, &mut |evaluator, item| {
            let aside = lazy.then(|| evaluator.locals.clone());
            evaluator.assign(clause, item)?;
            let mut passes = true;
            for condition in &clause.conditions {
                passes = passes && evaluator.value(condition)?.truth();
            }
            let flow = if passes {
                evaluator.generate(element, inner, visit)?
            } else {
                ControlFlow::Continue(())
            };
            if let Some(locals) = aside {
                evaluator.locals = locals;
            }
            Ok(flow)
        })
    }

    pub(crate) fn assign(&mut self, clause: &Clause, item: Value) -> Faulty<()> {
        self.locals.resize(clause.slot, Value::None);
        if clause.names.len() == 1 {
            self.locals.push(item);
        } else {
            let parts = item
                .unpack(clause.names.len())
                .map_err(|error| clause.items.span.blame(error))?;
            self.locals.extend(parts.iter().cloned());
        }
        Ok(())
    }
}

fn too_many_items(span: Span) -> Fault {
    let limit = words::grouped(MAX_STEPS);
    span.blame(Error::limit(format!(
        "this goes through more than {limit} items, the limit for one position"
    )))
}

/// `&`, `|`, `^` or `-` on the ascending items of two sets.
fn combine_sets<'v>(
    operator: Operator,
    left: &'v [Value],
    right: &'v [Value],
) -> impl Iterator<Item = Value> {
    let kept = left
        .iter()
        .merge_join_by(right, Ord::cmp)
        .filter(move |item| match item {
            EitherOrBoth::Left(_) => operator != Operator::And,
            EitherOrBoth::Right(_) => matches!(operator, Operator::Or | Operator::Xor),
            EitherOrBoth::Both(..) => matches!(operator, Operator::And | Operator::Or),
        });
    kept.map(|item| item.into_left().clone())
}

/// Sets are ordered by inclusion, so two may have no order.
fn inclusion(left: &[Value], right: &[Value]) -> Option<Ordering> {
    let shared = combine_sets(Operator::And, left, right).count();
    (shared == left.len().min(right.len())).then(|| left.len().cmp(&right.len()))
}

pub(crate) fn holds(comparison: Comparison, left: &Value, right: &Value) -> Result<bool> {
    match comparison {
        Comparison::Equal | Comparison::NotEqual => {
            Ok(left.equals(right)? == (comparison == Comparison::Equal))
        }
        Comparison::In | Comparison::NotIn => {
            let inside = match (left, right) {
                (Value::Text(part), Value::Text(whole)) => whole.contains(&**part),
                _ => right.items()?.iter().try_fold(false, |found, item| {
                    Ok::<_, Error>(found || left.equals(item)?)
                })?,
            };
            Ok(inside == (comparison == Comparison::In))
        }
        _ if let (Value::Set(left), Value::Set(right)) = (left, right) => {
            Ok(inclusion(left, right).is_some_and(|order| comparison.admits(order)))
        }
        _ => Ok(comparison.admits(left.compare(right)?)),
    }
}
