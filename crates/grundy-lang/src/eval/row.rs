//! The value of an expression on one row. This defines the language.

use std::ops::ControlFlow;

use grundy_core::Context;
use smallvec::SmallVec;

use super::budget::{Budget, LONG_LIST, MAX_STEPS, too_many_items, uncounted_items};
use super::operators::{binary, holds};
use crate::bind::Resolver;
use crate::builtins::Range;
use crate::column::Column;
use crate::feature::Feature;
use crate::source::{Blame, Faulty, Span};
use crate::syntax::{Builtin, Clause, Comparison, Kind, Node};
use crate::value::Value;

/// The most values, at any depth, in a list that shares its items. Such a list takes little memory,
/// but comparing it goes through every one of them.
const MAX_SHARED: u64 = 4 * MAX_STEPS;

/// What is done with each item of a loop. It gets the evaluator back, to evaluate more.
type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Evaluator<'a>, Value) -> Faulty<ControlFlow<()>>;

/// Evaluates bound trees on the rows of one block, within a [`Budget`] for each row.
pub(crate) struct Evaluator<'a> {
    columns: &'a [Column],
    resolver: Option<&'a dyn Resolver>,
    row: usize,
    /// The values of the locals, by slot.
    pub locals: Vec<Value>,
    pub budget: Budget<'a>,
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
            budget: Budget::new(context),
        }
    }

    /// An evaluator for the expressions of a rule file, which see no table and no other game.
    pub(crate) fn without_table(context: &'a Context) -> Self {
        Self::new(&[], None, context)
    }

    /// The value of `node` on this row, with a fresh budget.
    pub(crate) fn on_row(&mut self, node: &Node, row: usize) -> Faulty<Value> {
        self.row = row;
        self.budget.reset();
        self.value(node)
    }

    #[inline]
    pub(crate) fn value(&mut self, node: &Node) -> Faulty<Value> {
        match node.kind {
            // These never make a number from a list, so they have no memory to release.
            // Checking them anyway slows every loop by a third.
            Kind::Constant(_) | Kind::Column(_) | Kind::Local(_) | Kind::Binary(..) => {
                self.compute(node)
            }
            _ => self.compute_and_release(node),
        }
    }

    /// Once a number is computed, the lists that went into it no longer count as memory in use.
    fn compute_and_release(&mut self, node: &Node) -> Faulty<Value> {
        let held = self.budget.lists.bytes();
        let value = self.compute(node);
        let is_number = |value: &Value| value.number().is_some();
        if self.budget.lists.bytes() > held && value.as_ref().is_ok_and(is_number) {
            self.budget.lists.shrink_to(held);
        }
        value
    }

    fn compute(&mut self, node: &Node) -> Faulty<Value> {
        let span = node.span;
        Ok(match &node.kind {
            Kind::Constant(value) => value.clone(),
            Kind::Name(name) => return Err(span.fault(format!("`{name}` is not bound"))),
            Kind::Column(column) => self.columns[*column].get(self.row),
            Kind::Local(slot) => self.local(*slot, span)?,
            Kind::Not(operand) => Value::Bool(!self.value(operand)?.truth()),
            Kind::Binary(operator, left, right) => {
                let left = self.value(left)?;
                let right = self.value(right)?;
                binary(*operator, &left, &right, span, &mut self.budget)?
            }
            Kind::Compare(operands, comparisons) => {
                Value::Bool(self.chain(operands, comparisons, span)?)
            }
            Kind::And(operands) => self.first_or_last(operands, |value| !value.truth())?,
            Kind::Or(operands) => self.first_or_last(operands, Value::truth)?,
            Kind::If(parts) => {
                let [condition, chosen, otherwise] = &**parts;
                let holds = self.value(condition)?.truth();
                self.value(if holds { chosen } else { otherwise })?
            }
            Kind::List(items) => Value::List(self.values(items)?.into_iter().collect()),
            Kind::Generator(..) => self.list_generator(node)?,
            Kind::Call(Builtin::Any, arguments) => {
                Value::Bool(self.has_item(&arguments[0], Value::truth)?)
            }
            Kind::Call(Builtin::All, arguments) => {
                Value::Bool(!self.has_item(&arguments[0], |item| !item.truth())?)
            }
            Kind::Call(Builtin::Grundy, arguments) => self.grundy_value(arguments, span)?,
            Kind::Call(Builtin::Feature(feature), arguments) => {
                self.feature(*feature, &arguments[0], span)?
            }
            Kind::Call(builtin, arguments) => {
                let arguments = self.values(arguments)?;
                self.call(*builtin, &arguments, span)?
            }
        })
    }

    fn values(&mut self, nodes: &[Node]) -> Faulty<SmallVec<[Value; 2]>> {
        nodes.iter().map(|node| self.value(node)).collect()
    }

    #[inline]
    fn local(&mut self, slot: usize, span: Span) -> Faulty<Value> {
        let value = self.locals[slot].clone();
        // Each use of a list pays for its items. Lists share them, so otherwise a few steps such
        // as `[x, x]` could build a vast one.
        if value.number().is_none() {
            self.budget.spend(value.weight(MAX_STEPS + 1) - 1, span)?;
        }
        Ok(value)
    }

    /// `and` or `or`: the value of the first operand that `decides`, or else of the last.
    fn first_or_last(
        &mut self,
        operands: &[Node],
        decides: impl Fn(&Value) -> bool,
    ) -> Faulty<Value> {
        let mut last = Value::None;
        for operand in operands {
            last = self.value(operand)?;
            if decides(&last) {
                break;
            }
        }
        Ok(last)
    }

    fn chain(&mut self, operands: &[Node], comparisons: &[Comparison], span: Span) -> Faulty<bool> {
        let mut left = self.value(&operands[0])?;
        // A range can be far too long to list, and it can be searched without that.
        if let [comparison @ (Comparison::In | Comparison::NotIn)] = comparisons
            && let Kind::Call(Builtin::Range, bounds) = &operands[1].kind
            && let Some(number) = left.number()
        {
            let range = Range::new(&self.values(bounds)?).blame(span)?;
            let is_inside = range.contains(number).blame(span)?;
            return Ok(is_inside == (*comparison == Comparison::In));
        }
        for (&comparison, operand) in comparisons.iter().zip(&operands[1..]) {
            let right = self.value(operand)?;
            if !holds(comparison, &left, &right).blame(span)? {
                return Ok(false);
            }
            left = right;
        }
        Ok(true)
    }

    fn grundy_value(&mut self, arguments: &[Node], span: Span) -> Faulty<Value> {
        let arguments = self.values(arguments)?;
        let (Value::Text(game), Some(resolver)) = (&arguments[0], self.resolver) else {
            return Err(span.fault("G takes a game's name in quotes, then a position"));
        };
        let value = resolver.value(game, &arguments[1..]).blame(span)?;
        Ok(Value::Int(value.into()))
    }

    fn feature(&mut self, feature: Feature, cell: &Node, span: Span) -> Faulty<Value> {
        let cell = self.value(cell)?;
        let Some(resolver) = self.resolver else {
            return Err(span.fault("this cannot be used here"));
        };
        let value = resolver.feature(feature, &cell).blame(span)?;
        self.budget.charge(value.weight(MAX_STEPS), span)?;
        Ok(value)
    }

    /// Pays for a call, and then makes it.
    fn call(&mut self, builtin: Builtin, arguments: &[Value], span: Span) -> Faulty<Value> {
        let listed = builtin.listed_values(arguments).blame(span)?;
        let listed = u64::try_from(listed).unwrap_or(u64::MAX);
        if listed > 0 {
            self.budget.spend(listed, span)?;
            self.budget.make_room(listed, span)?;
        }
        if let Value::List(items) | Value::Set(items) = &arguments[0] {
            let copied = items.len() * builtin.copies(arguments.len());
            self.budget.charge(items.len() as u64, span)?;
            self.budget.make_room(copied as u64, span)?;
        }
        let result = builtin.apply(arguments).blame(span)?;
        if builtin.repeats_items() && result.weight(MAX_SHARED) > MAX_SHARED {
            return Err(too_many_items(span));
        }
        Ok(result)
    }

    fn list_generator(&mut self, generator: &Node) -> Faulty<Value> {
        let mut items = Vec::new();
        // Many short lists take as much memory as a long one, so they are added up.
        let mut uncounted = 0;
        let _ = self.each(generator, &mut |evaluator, item| {
            uncounted += 1 + uncounted_items(&item);
            items.push(item);
            if uncounted >= LONG_LIST {
                evaluator.budget.make_room(uncounted, generator.span)?;
                uncounted = 0;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(Value::List(items.into()))
    }

    /// Whether some item passes `test`. The items after that one are not evaluated.
    fn has_item(&mut self, items: &Node, test: impl Fn(&Value) -> bool) -> Faulty<bool> {
        let flow = self.each(items, &mut |_, item| {
            if test(&item) {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(flow.is_break())
    }

    /// Visits the items of `node`, until `visit` breaks. Generators and ranges are not listed.
    pub(crate) fn each(&mut self, node: &Node, visit: Visit<'_, 'a>) -> Faulty<ControlFlow<()>> {
        let items: &mut dyn Iterator<Item = Value> = match &node.kind {
            Kind::Generator(element, clauses) => return self.generate(element, clauses, visit),
            Kind::Call(Builtin::Range, bounds) => {
                let range = Range::new(&self.values(bounds)?).blame(node.span)?;
                &mut range.iter().map(Value::Int)
            }
            _ => {
                let list = self.value(node)?.items().blame(node.span)?;
                &mut (0..list.len()).map(move |place| list[place].clone())
            }
        };
        for item in items {
            self.budget.spend(1, node.span)?;
            if visit(self, item)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Visits the value of `element` for each turn of the loops of `clauses`.
    fn generate(
        &mut self,
        element: &Node,
        clauses: &[Clause],
        visit: Visit<'_, 'a>,
    ) -> Faulty<ControlFlow<()>> {
        let Some((clause, inner_clauses)) = clauses.split_first() else {
            let item = self.value(element)?;
            return visit(self, item);
        };
        // If the items come from another generator, that one is still running, and its names have
        // the same slots as this clause's. So they are put back after each turn.
        let shares_slots = matches!(clause.items.kind, Kind::Generator(..));
        self.each(&clause.items, &mut |evaluator, item| {
            let saved_locals = shares_slots.then(|| evaluator.locals.clone());
            let flow = if evaluator.enter(clause, item)? {
                evaluator.generate(element, inner_clauses, visit)?
            } else {
                ControlFlow::Continue(())
            };
            if let Some(locals) = saved_locals {
                evaluator.locals = locals;
            }
            Ok(flow)
        })
    }

    /// Gives `item` to the names of `clause`, and says whether it meets the clause's conditions.
    #[inline]
    fn enter(&mut self, clause: &Clause, item: Value) -> Faulty<bool> {
        self.locals.resize(clause.slot, Value::None);
        if clause.names.len() == 1 {
            self.locals.push(item);
        } else {
            let parts = item.unpack(clause.names.len()).blame(clause.items.span)?;
            self.locals.extend_from_slice(&parts);
        }
        for condition in &clause.conditions {
            if !self.value(condition)?.truth() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
