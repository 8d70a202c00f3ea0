//! The compiler of a rule file's moves. It runs them on an unknown position, and records the steps.

use std::ops::Range;

use grundy_core::{Context, Result, reject};

use super::board::{Board, cell_bounds};
use super::file::RuleFile;
use super::program::Program;
use super::statement::{
    Choice, FIRST_STATE_SLOT, MOST_CHOICES, MoveRule, PILES_SLOT, Rest, SLOTS, Statement, Target,
    Turns,
};
use super::template::{Step, Template, count_loops};
use crate::builtins::index_place;
use crate::source::{Blame, Faulty, Span};
use crate::syntax::{Builtin, Kind, Node, Operator};
use crate::term::{self, Shared};
use crate::unroll::{self, Partial, Unroller};
use crate::value::Value;

/// Every position goes through every template, so a game with more is left to the interpreter.
const MOST_TEMPLATES: usize = 20_000;
/// A known range up to this long gives a template for each number, so that it can be an index.
const LONGEST_UNROLLED: i128 = 64;

impl RuleFile {
    /// The moves from positions of `cells` cells, or else what stands in the way.
    pub fn compile(&self, cells: usize, context: &Context) -> Result<Program> {
        let Board::Piles { state, .. } = &self.board else {
            reject!("a string has no fixed number of piles")
        };
        let mut compiler = Compiler {
            unroller: Unroller::new(Vec::new(), context),
            cells,
            state_cells: state.len(),
            span: Span::default(),
            steps: Vec::new(),
            depth: 0,
            templates: Vec::new(),
        };
        for rule in &self.moves {
            compiler
                .add_rule(rule)
                .map_err(|fault| self.source.explain(fault))?;
        }
        let bounds = cell_bounds(cells, state);
        Program::new(compiler.templates, bounds, self.symmetry(cells), context)
    }
}

/// How many steps and templates there were when a branch began.
struct Mark {
    steps: usize,
    templates: usize,
}

struct Compiler<'a> {
    unroller: Unroller<'a>,
    /// The cells of a position, piles and state together.
    cells: usize,
    state_cells: usize,
    /// The place of the rule at hand.
    span: Span,
    /// The steps that lead to the statement at hand.
    steps: Vec<Step>,
    /// The calls of [`Self::proceed`] that are under way.
    depth: usize,
    templates: Vec<Template>,
}

impl Compiler<'_> {
    fn add_rule(&mut self, rule: &MoveRule) -> Faulty<()> {
        let piles = self.cells - self.state_cells;
        let mut locals = vec![Partial::list((0..piles).map(Partial::variable).collect())];
        locals.extend((piles..self.cells).map(Partial::variable));
        locals.resize(SLOTS, Partial::Known(Value::None));
        self.unroller.locals = locals;
        self.span = rule.span;
        let start = self.mark();
        self.proceed(&Rest::whole(rule))?;
        self.back_to(start)
    }

    /// Makes a step of each waiting check. The interpreter fails even on a value that is not used.
    fn require_checks(&mut self) {
        let checks = self.unroller.checks.drain(..);
        self.steps.extend(checks.map(Step::Require));
    }

    fn value(&mut self, node: &Node) -> Faulty<Partial> {
        let value = self.unroller.value(node)?;
        self.require_checks();
        Ok(value)
    }

    /// Compiles the rest of the move, one level deeper.
    fn proceed(&mut self, rest: &Rest<Partial>) -> Faulty<()> {
        self.depth += 1;
        if self.depth > MOST_CHOICES || self.templates.len() > MOST_TEMPLATES {
            return Err(unroll::too_large(self.span));
        }
        self.unroller.spend(1, self.span)?;
        self.statements(rest)?;
        self.depth -= 1;
        Ok(())
    }

    /// Compiles the rest of the move with `targets` set to `item`, and then undoes its effects.
    fn branch(&mut self, targets: &[Target], item: Partial, rest: &Rest<Partial>) -> Faulty<()> {
        let saved_locals = self.unroller.locals.clone();
        let start = self.mark();
        self.assign(targets, None, item, self.span)?;
        self.proceed(rest)?;
        self.unroller.locals = saved_locals;
        self.back_to(start)
    }

    fn mark(&self) -> Mark {
        Mark {
            steps: self.steps.len(),
            templates: self.templates.len(),
        }
    }

    /// Drops the steps of the branch that began at `start`.
    ///
    /// The interpreter takes those steps even if they lead to no move. So if one can fail and no
    /// template has it, they are kept in a template whose last condition is false.
    fn back_to(&mut self, start: Mark) -> Faulty<()> {
        let gave_no_move = self.templates.len() == start.templates;
        if gave_no_move && self.steps[start.steps..].iter().any(Step::can_fail) {
            self.steps.push(Step::Require(term::int(0)));
            self.emit(&[(0..self.cells).map(Partial::variable).collect()])?;
        }
        self.steps.truncate(start.steps);
        Ok(())
    }

    fn statements(&mut self, rest: &Rest<Partial>) -> Faulty<()> {
        for (place, statement) in rest.statements.iter().enumerate() {
            match statement {
                Statement::Require(condition) => match self.value(condition)? {
                    Partial::Known(known) if known.truth() => {}
                    Partial::Known(_) => return Ok(()),
                    unknown => self.steps.push(Step::Require(unknown.truth())),
                },
                Statement::Assign(change) => {
                    let value = self.value(&change.value)?;
                    self.assign(&change.targets, change.operator, value, change.value.span)?;
                }
                Statement::Choose(choice) => return self.choose(choice, &rest.after(place)),
                Statement::For(of_loop) => {
                    let turns = Turns {
                        of_loop,
                        items: &self.value(&of_loop.items)?.items(of_loop.items.span)?,
                        after: &rest.after(place),
                    };
                    return self.proceed(&turns.alone());
                }
                Statement::Split(parts) => return self.split(parts),
            }
        }
        match rest.turns {
            Some(turns) => self.next_turn(turns),
            None => self.finish(),
        }
    }

    fn choose(&mut self, choice: &Choice, rest: &Rest<Partial>) -> Faulty<()> {
        if let Some(Range { start, end }) = self.as_loop(&choice.items)? {
            let chosen = Partial::variable(self.cells + count_loops(&self.steps));
            self.steps.push(Step::Choose { start, stop: end });
            return self.branch(&choice.targets, chosen, rest);
        }
        for item in self.value(&choice.items)?.items(choice.items.span)? {
            self.branch(&choice.targets, item, rest)?;
        }
        Ok(())
    }

    /// The ends of `items`, if it is a range that is to stay a loop.
    fn as_loop(&mut self, items: &Node) -> Faulty<Option<Range<Shared>>> {
        let Kind::Call(Builtin::Range, ends) = &items.kind else {
            return Ok(None);
        };
        let ends = match ends.as_slice() {
            [stop] => Partial::Known(Value::Int(0))..self.value(stop)?,
            [start, stop] => self.value(start)?..self.value(stop)?,
            _ => return Ok(None),
        };
        let start = ends.start.number(items.span)?;
        let stop = ends.end.number(items.span)?;
        if let (Some(start), Some(stop)) = (start.as_int(), stop.as_int())
            && i128::from(stop) - i128::from(start) <= LONGEST_UNROLLED
        {
            return Ok(None);
        }
        Ok(Some(start..stop))
    }

    fn next_turn(&mut self, turns: &Turns<Partial>) -> Faulty<()> {
        let Some((item, later)) = turns.split_first() else {
            return self.proceed(turns.after);
        };
        self.branch(&turns.of_loop.targets, item.clone(), &later.after_body())
    }

    /// Sets one target to `value`, or each of several to one of its items.
    fn assign(
        &mut self,
        targets: &[Target],
        operator: Option<Operator>,
        value: Partial,
        span: Span,
    ) -> Faulty<()> {
        for (target, value) in targets.iter().zip(value.unpack(targets.len(), span)?) {
            self.unroller.check(&value);
            self.require_checks();
            self.store(target, operator, value, span)?;
        }
        Ok(())
    }

    fn store(
        &mut self,
        target: &Target,
        operator: Option<Operator>,
        value: Partial,
        span: Span,
    ) -> Faulty<()> {
        let context = self.unroller.context;
        let combine = |old: &Partial| match operator {
            Some(operator) => unroll::binary(operator, old, &value, span, context),
            None => Ok(value),
        };
        let (Target::Slot(slot) | Target::Item { slot, .. }) = *target;
        let new = match target {
            Target::Slot(_) => combine(&self.unroller.locals[slot])?,
            Target::Item { index, .. } => {
                let mut items = self.unroller.locals[slot].items(span)?;
                let place = self.known_place(index, items.len())?;
                items[place] = combine(&items[place])?;
                Partial::list(items)
            }
        };
        self.unroller.locals[slot] = self.unroller.pay_for(new, span)?;
        Ok(())
    }

    /// The place that `index` means in a list of `len` items. It must not depend on the position.
    fn known_place(&mut self, index: &Node, len: usize) -> Faulty<usize> {
        let span = index.span;
        let number = self.value(index)?.known(span)?.int().blame(span)?;
        index_place(number, len).blame(span)
    }

    /// Ends the move with a sum of positions.
    fn split(&mut self, parts: &[Node]) -> Faulty<()> {
        let mut positions = Vec::new();
        for part in parts {
            let value = self.value(part)?;
            if value.is_list() {
                positions.push(value.items(part.span)?);
            } else {
                positions.push(vec![value]);
            }
        }
        self.emit(&positions)
    }

    /// Ends the move with the position that is in the slots.
    fn finish(&mut self) -> Faulty<()> {
        let locals = &self.unroller.locals;
        let mut position = locals[PILES_SLOT].items(self.span)?;
        position.extend_from_slice(&locals[FIRST_STATE_SLOT..][..self.state_cells]);
        self.emit(&[position])
    }

    fn emit(&mut self, positions: &[Vec<Partial>]) -> Faulty<()> {
        if positions.iter().any(|cells| cells.len() != self.cells) {
            return Err(self.span.fault("this move changes the number of piles"));
        }
        let cells = positions.iter().flatten();
        let cells: Faulty<_> = cells.map(|cell| cell.number(self.span)).collect();
        let context = self.unroller.context;
        let template = Template::new(self.steps.clone(), cells?, self.cells, context);
        self.templates.push(template.blame(self.span)?);
        Ok(())
    }
}
