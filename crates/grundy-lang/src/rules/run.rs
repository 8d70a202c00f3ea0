//! The interpreter of a rule file's moves. This defines what they mean.

use std::ops::ControlFlow;

use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Error, MAX_PILE, Result, reject, words};
use itertools::Itertools;

use super::board::Board;
use super::description::{Chosen, with_choices};
use super::file::RuleFile;
use super::graph;
use super::partitions::Side;
use super::statement::{
    Choice, FIRST_STATE_SLOT, MOST_CHOICES, MoveRule, PILES_SLOT, Rest, SLOTS, Statement, Target,
    Turns,
};
use super::strings::Rewrite;
use crate::builtins::index_place;
use crate::column::Column;
use crate::eval::{self, Evaluator};
use crate::source::{Blame, Fault, Faulty, Span};
use crate::syntax::{Node, Operator};
use crate::value::Value;

/// What a choice or a turn of a loop costs, beside its expressions.
const STEPS_PER_CHOICE: u64 = 4;

/// Gets the independent parts that a move leaves, and a way to describe the move.
pub type Visit<'a> = &'a mut dyn FnMut(&mut [Vec<u64>], &dyn Fn() -> String) -> Result<()>;

impl RuleFile {
    /// Visits every move from the position with the cells `state`. A string's cells are its
    /// characters.
    ///
    /// `visit` gets the independent parts that the move leaves, and a way to describe the move.
    pub fn for_each_move(&self, state: &[u64], context: &Context, visit: Visit) -> Result<()> {
        let Board::Strings { ring, rewrites, .. } = &self.board else {
            self.admit(state, context)?;
            let slots = match self.board {
                Board::Partition => self.slots_for_partition(state)?,
                _ => self.slots_for(state),
            };
            let place = |error| at_position(error, state);
            return self.run_moves(&slots, &[], context, visit, &place);
        };
        for (from, to) in rewrites {
            let wraps = *ring;
            let rewrite = Rewrite { from, to, wraps };
            for start in rewrite.starts(state, context)? {
                visit(&mut [rewrite.apply(state, start)], &|| {
                    rewrite.describe(start)
                })?;
            }
        }
        Ok(())
    }

    /// The text of the first `domain` line that `cells` do not meet, if there is one.
    pub fn unmet_domain(&self, cells: &[u64], context: &Context) -> Result<Option<&str>> {
        if !self.has_domain() {
            return Ok(None);
        }
        let mut as_listed = cells.to_vec();
        if let unordered @ Symmetry::Unordered(_) = self.symmetry(cells.len()) {
            unordered.normalise(&mut as_listed);
        }
        let mut evaluator = Evaluator::without_table(context);
        for condition in &self.domain {
            evaluator.locals = self.slots_for(&as_listed);
            match evaluator.value(&condition.test) {
                Ok(value) if value.truth() => {}
                Ok(_) => return Ok(Some(condition.span.of(self.text()))),
                Err(fault) => return Err(at_position(self.source.explain(fault), cells)),
            }
        }
        Ok(None)
    }

    /// Fails unless `cells` are in the domain.
    pub fn admit(&self, cells: &[u64], context: &Context) -> Result<()> {
        if let Some(condition) = self.unmet_domain(cells, context)? {
            let position = words::shortened(&cells.iter().join(", "));
            let order = match self.symmetry(cells.len()) {
                Symmetry::Unordered(2..) => ", for piles in ascending order",
                _ => "",
            };
            reject!(
                "({position}) is not a position of this game, whose domain is {condition}{order}"
            );
        }
        Ok(())
    }

    /// The values that a move from the position with these cells starts with.
    fn slots_for(&self, cells: &[u64]) -> Vec<Value> {
        let (piles, state) = cells.split_at(cells.len() - self.state_count());
        let number = |&cell: &u64| Value::Int(cell.into());
        let mut slots = Vec::with_capacity(SLOTS);
        slots.push(Value::List(piles.iter().map(number).collect()));
        slots.extend(state.iter().map(number));
        slots.resize(SLOTS, Value::None);
        slots
    }

    /// Runs each move from these `slots`. `place` says at which position a move has failed.
    pub(super) fn run_moves(
        &self,
        slots: &[Value],
        columns: &[Column],
        context: &Context,
        visit: Visit,
        place: &dyn Fn(Error) -> Error,
    ) -> Result<()> {
        let mut evaluator = Evaluator::new(columns, None, context);
        for rule in &self.moves {
            slots.clone_into(&mut evaluator.locals);
            let mut run = Run {
                rules: self,
                rule,
                context,
                visit,
                choices: Vec::new(),
                depth: 0,
                visitor_error: None,
            };
            if let Err(fault) = run.proceed(&mut evaluator, &Rest::whole(rule)) {
                let explained = || place(self.source.explain(fault));
                return Err(run.visitor_error.unwrap_or_else(explained));
            }
        }
        Ok(())
    }
}

/// Says at which position the moves failed.
pub(super) fn at_position(error: Error, cells: &[impl std::fmt::Display]) -> Error {
    let position = words::shortened(&cells.iter().join(", "));
    error.at(format!("at the position ({position})"))
}

/// The search through the moves of one rule, from one position.
struct Run<'a> {
    rules: &'a RuleFile,
    rule: &'a MoveRule,
    context: &'a Context,
    visit: Visit<'a>,
    /// The choices that lead to the move at hand.
    choices: Vec<Chosen<Value>>,
    /// The calls of [`Self::proceed`] that are under way.
    depth: usize,
    /// An error from `visit`. It is not the file's fault, so it gets no excerpt.
    visitor_error: Option<Error>,
}

impl Run<'_> {
    /// Does the rest of the move, one level deeper.
    fn proceed(&mut self, evaluator: &mut Evaluator, rest: &Rest<Value>) -> Faulty<()> {
        self.depth += 1;
        if self.depth > MOST_CHOICES {
            return Err(self.rule.span.fault(format!(
                "a move may make at most {MOST_CHOICES} choices and turns of loops"
            )));
        }
        evaluator.budget.charge(STEPS_PER_CHOICE, self.rule.span)?;
        let held = evaluator.budget.lists.bytes();
        let done = self.statements(evaluator, rest);
        evaluator.budget.lists.shrink_to(held);
        self.depth -= 1;
        done
    }

    fn statements(&mut self, evaluator: &mut Evaluator, rest: &Rest<Value>) -> Faulty<()> {
        for (place, statement) in rest.statements.iter().enumerate() {
            match statement {
                Statement::Require(condition) => {
                    if !evaluator.value(condition)?.truth() {
                        return Ok(());
                    }
                }
                Statement::Assign(change) => {
                    let value = evaluator.value(&change.value)?;
                    let span = change.value.span;
                    assign(evaluator, &change.targets, change.operator, &value, span)?;
                }
                Statement::Choose(choice) => {
                    return self.choose(evaluator, choice, &rest.after(place));
                }
                Statement::For(of_loop) => {
                    let items = evaluator.value(&of_loop.items)?;
                    let turns = Turns {
                        of_loop,
                        items: &items.items().blame(of_loop.items.span)?,
                        after: &rest.after(place),
                    };
                    return self.proceed(evaluator, &turns.alone());
                }
                Statement::Split(parts) => return self.split(evaluator, parts),
            }
        }
        match rest.turns {
            Some(turns) => self.next_turn(evaluator, turns),
            None => self.finish(evaluator),
        }
    }

    fn choose(
        &mut self,
        evaluator: &mut Evaluator,
        choice: &Choice,
        rest: &Rest<Value>,
    ) -> Faulty<()> {
        let _ = evaluator.each(&choice.items, &mut |evaluator, item| {
            let saved_locals = evaluator.locals.clone();
            assign(evaluator, &choice.targets, None, &item, choice.items.span)?;
            let label = choice.label.clone();
            self.choices.push(Chosen { label, item });
            self.proceed(evaluator, rest)?;
            self.choices.pop();
            evaluator.locals = saved_locals;
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(())
    }

    fn next_turn(&mut self, evaluator: &mut Evaluator, turns: &Turns<Value>) -> Faulty<()> {
        let Some((item, later)) = turns.split_first() else {
            return self.proceed(evaluator, turns.after);
        };
        let targets = &turns.of_loop.targets;
        assign(evaluator, targets, None, item, self.rule.span)?;
        self.proceed(evaluator, &later.after_body())
    }

    /// Ends the move with a sum of positions.
    fn split(&mut self, evaluator: &mut Evaluator, parts: &[Node]) -> Faulty<()> {
        let mut positions = Vec::with_capacity(parts.len());
        for part in parts {
            let value = evaluator.value(part)?;
            for position in self.positions_in(&value) {
                positions.push(match position {
                    Value::List(cells) => self.position(cells, part.span)?,
                    one_pile => self.position(std::slice::from_ref(one_pile), part.span)?,
                });
            }
        }
        self.emit(&mut positions)
    }

    /// What an item of a `split` stands for: its own items if it is a list of positions, or itself.
    fn positions_in<'v>(&self, value: &'v Value) -> &'v [Value] {
        let is_position = |item: &Value| matches!(item, Value::List(_));
        match value {
            Value::List(items)
                if self.rules.width() == Some(1) || items.iter().all(is_position) =>
            {
                items
            }
            one => std::slice::from_ref(one),
        }
    }

    /// Ends the move with the position that is in the slots.
    fn finish(&mut self, evaluator: &Evaluator) -> Faulty<()> {
        match self.rules.board {
            Board::Graph(_) => self.emit(&mut graph::gathered(&evaluator.locals)),
            Board::Partition => self.finish_on_partition(evaluator),
            _ => self.finish_on_piles(evaluator),
        }
    }

    fn finish_on_partition(&mut self, evaluator: &Evaluator) -> Faulty<()> {
        let span = self.rule.span;
        let side = Side::set_by(self.rule);
        let lengths = evaluator.locals[side.slot()].items().blame(span)?;
        let lengths = self.position(&lengths, span)?;
        self.emit(&mut [side.rows_of(lengths).blame(span)?])
    }

    fn finish_on_piles(&mut self, evaluator: &Evaluator) -> Faulty<()> {
        let span = self.rule.span;
        let piles = evaluator.locals[PILES_SLOT].items().blame(span)?;
        let state = &evaluator.locals[FIRST_STATE_SLOT..][..self.rules.state_count()];
        let position = self.position(&[&piles, state].concat(), span)?;
        self.emit(&mut [position])
    }

    /// The cells that a move leaves, if they are a position of the game.
    fn position(&self, values: &[Value], span: Span) -> Faulty<Vec<u64>> {
        let fault = |why: &str| self.not_a_position(values, why, span);
        let mut cells = Vec::with_capacity(values.len());
        for value in values {
            match value.number() {
                Some(..0) => {
                    let why = "which has a negative pile; narrow the choice, or add a `require`";
                    return Err(fault(why));
                }
                Some(size) if size <= MAX_PILE.into() => cells.push(size as u64),
                _ => return Err(fault("but a pile is a whole number below 2^63")),
            }
        }
        let Board::Piles { count, state, .. } = &self.rules.board else {
            return Ok(cells);
        };
        if count.is_some_and(|count| count + state.len() != cells.len()) {
            return Err(fault("which has the wrong number of piles"));
        }
        for (own, &cell) in state.iter().rev().zip(cells.iter().rev()) {
            if !own.allows(cell) {
                return Err(fault(&format!("where `{}` is out of its bounds", own.name)));
            }
        }
        if let Some(condition) = self.rules.unmet_domain(&cells, self.context).blame(span)? {
            return Err(fault(&format!("which is outside the domain {condition}")));
        }
        Ok(cells)
    }

    #[cold]
    fn not_a_position(&self, values: &[Value], why: &str, span: Span) -> Fault {
        let culprit = with_choices("the move", &self.choices);
        let cells = values.iter().join(", ");
        span.fault(format!("{culprit} leaves ({cells}), {why}"))
    }

    fn emit(&mut self, parts: &mut [Vec<u64>]) -> Faulty<()> {
        let describe = || with_choices(&self.rule.changes.join("; "), &self.choices);
        if let Err(error) = (self.visit)(parts, &describe) {
            self.visitor_error = Some(error.clone());
            return Err(self.rule.span.blame(error));
        }
        Ok(())
    }
}

/// Sets one target to `value`, or each of several to one of its items.
fn assign(
    evaluator: &mut Evaluator,
    targets: &[Target],
    operator: Option<Operator>,
    value: &Value,
    span: Span,
) -> Faulty<()> {
    if let [only] = targets {
        return store(evaluator, only, operator, value, span);
    }
    let items = value.unpack(targets.len()).blame(span)?;
    for (target, item) in targets.iter().zip(items.iter()) {
        store(evaluator, target, operator, item, span)?;
    }
    Ok(())
}

fn store(
    evaluator: &mut Evaluator,
    target: &Target,
    operator: Option<Operator>,
    value: &Value,
    span: Span,
) -> Faulty<()> {
    let combine = |old: &Value, budget| match operator {
        Some(operator) => eval::binary(operator, old, value, span, budget),
        None => Ok(value.clone()),
    };
    let slot = target.slot();
    let new = match target {
        Target::Slot(_) => combine(&evaluator.locals[slot], &mut evaluator.budget)?,
        Target::Item { index, .. } => {
            let index = evaluator.value(index)?.int().blame(span)?;
            let mut items = evaluator.locals[slot].items().blame(span)?.to_vec();
            let place = index_place(index, items.len()).blame(span)?;
            items[place] = combine(&items[place], &mut evaluator.budget)?;
            Value::List(items.into())
        }
    };
    if let Value::List(copied) = &new {
        evaluator.budget.charge(copied.len() as u64, span)?;
    }
    evaluator.locals[slot] = new;
    Ok(())
}
