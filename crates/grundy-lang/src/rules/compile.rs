//! The compiler of a rule file's moves. It runs them on an unknown position, and records the steps.

use std::sync::Arc;

use grundy_core::{Context, Result, reject};
use itertools::iproduct;

use super::board::{Board, cell_bounds};
use super::description::{Chosen, Description};
use super::file::{Condition, RuleFile};
use super::loops::Loop;
use super::partitions::{self, PartitionProgram, Side};
use super::program::Program;
use super::statement::{
    CELLS_SLOT, Choice, FIRST_STATE_SLOT, MOST_CHOICES, MoveRule, PILES_SLOT, Rest, SLOTS,
    Statement, Target, Turns,
};
use super::template::{Step, Template};
use crate::builtins::index_place;
use crate::source::{Blame, Faulty, Span};
use crate::syntax::{Clause, Comparison, Kind, Node, Operator};
use crate::term::{self, Shared, Term};
use crate::unroll::{self, Partial, Unroller};
use crate::value::Value;

/// Every position goes through every template, so a game with more is left to the interpreter.
const MOST_TEMPLATES: usize = 20_000;

impl RuleFile {
    /// The domain for positions of `cells` cells whose unordered piles ascend, if there is one.
    pub fn compile_domain(&self, cells: usize, context: &Context) -> Result<Option<Shared>> {
        let domain = Compiler::new(cells, self.state_count(), context).domain(&self.domain);
        domain.map_err(|fault| self.source.explain(fault))
    }

    /// The moves from positions of `cells` cells, or else what stands in the way.
    pub fn compile(&self, cells: usize, context: &Context) -> Result<Program> {
        let Board::Piles { state, .. } = &self.board else {
            reject!("this game is not played on piles")
        };
        if let Some(width) = self.width().filter(|&width| width != cells) {
            reject!("the moves are about positions of {width} numbers, and not of {cells}");
        }
        let mut compiler = Compiler::new(cells, state.len(), context);
        let explain = |fault| self.source.explain(fault);
        let domain = self.compile_domain(cells, context)?;
        let mut counted = 0;
        for rule in &self.moves {
            compiler.line += self.text()[counted..rule.span.start].matches('\n').count();
            counted = rule.span.start;
            compiler.add_rule(rule).map_err(explain)?;
        }
        let bounds = cell_bounds(cells, state);
        let symmetry = self.symmetry(cells);
        let mut program = Program::new(compiler.templates, bounds, domain, symmetry, context)?;
        // That proof takes an option's images for one, and a blocking game counts each.
        program
            .proved_symmetry
            .take_if(|_| self.blocking.is_some() && symmetry.piles() > 1);
        Ok(program)
    }

    /// The moves from partitions with so many rows and columns, or else what stands in the way.
    pub fn compile_for_partitions(
        &self,
        rows: usize,
        columns: usize,
        context: &Context,
    ) -> Result<PartitionProgram> {
        let mut program = PartitionProgram::default();
        for rule in &self.moves {
            if !partitions::can_be_compiled(rule) {
                reject!("a move uses `hooks`, or uses `cells` other than to choose one");
            }
            let side = Side::set_by(rule);
            let mut compiler = Compiler::new(rows + columns, columns, context);
            compiler.side = Some(side);
            let added = compiler.add_rule(rule);
            added.map_err(|fault| self.source.explain(fault))?;
            match side {
                Side::Rows => program.to_rows.append(&mut compiler.templates),
                Side::Columns => program.to_columns.append(&mut compiler.templates),
            }
        }
        Ok(program)
    }
}

/// How many steps and templates there were when a branch began.
struct Mark {
    steps: usize,
    templates: usize,
}

/// Compiles what follows the choice of one item.
type Body<'b, 'a> = &'b mut dyn FnMut(&mut Compiler<'a>, Partial) -> Faulty<()>;

struct Compiler<'a> {
    unroller: Unroller<'a>,
    /// The cells of a position, piles and state together.
    cells: usize,
    /// For a partition, the lengths of its columns take the place of state.
    state_cells: usize,
    /// For a partition, what the rule at hand sets.
    side: Option<Side>,
    /// The place of the rule at hand.
    span: Span,
    /// The line where it begins.
    line: usize,
    /// Its statements that change the position.
    changes: Arc<str>,
    /// The choices that lead to the statement at hand.
    choices: Vec<Chosen<Partial>>,
    /// The steps that lead there.
    steps: Vec<Step>,
    /// The calls of [`Self::proceed`] that are under way.
    depth: usize,
    templates: Vec<Template>,
}

impl<'a> Compiler<'a> {
    fn new(cells: usize, state_cells: usize, context: &'a Context) -> Self {
        Self {
            unroller: Unroller::new(Vec::new(), context),
            cells,
            state_cells,
            side: None,
            span: Span::default(),
            line: 1,
            changes: Arc::default(),
            choices: Vec::new(),
            steps: Vec::new(),
            depth: 0,
            templates: Vec::new(),
        }
    }

    /// Puts the unknown position in the slots.
    fn reset_slots(&mut self) {
        let piles = self.cells - self.state_cells;
        let mut locals = vec![Partial::list((0..piles).map(Partial::variable).collect())];
        let state = (piles..self.cells).map(Partial::variable);
        match self.side {
            Some(_) => locals.push(Partial::list(state.collect())),
            None => locals.extend(state),
        }
        locals.resize(SLOTS, Partial::Known(Value::None));
        self.unroller.locals = locals;
    }

    /// That all of `conditions` hold. None if there are none.
    fn domain(&mut self, conditions: &[Condition]) -> Faulty<Option<Shared>> {
        let mut terms = Vec::new();
        for condition in conditions {
            self.reset_slots();
            let value = self.unroller.value(&condition.test)?;
            terms.append(&mut self.unroller.checks);
            terms.push(value.truth());
        }
        Ok((!terms.is_empty()).then(|| Term::All(terms).into()))
    }

    fn add_rule(&mut self, rule: &MoveRule) -> Faulty<()> {
        self.reset_slots();
        self.span = rule.span;
        self.changes = rule.changes.join("; ").into();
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

    /// Runs `compile`, and then undoes its effects on the slots and the steps.
    fn branch(&mut self, compile: impl FnOnce(&mut Self) -> Faulty<()>) -> Faulty<()> {
        let saved_locals = self.unroller.locals.clone();
        let start = self.mark();
        compile(self)?;
        self.unroller.locals = saved_locals;
        self.back_to(start)
    }

    /// Compiles the rest of the move with `targets` set to `item`.
    fn proceed_with(
        &mut self,
        targets: &[Target],
        item: Partial,
        rest: &Rest<Partial>,
    ) -> Faulty<()> {
        self.assign(targets, None, item, self.span)?;
        self.proceed(rest)
    }

    /// Adds the step for `condition`. Says false if it is known to fail.
    fn require(&mut self, condition: &Node) -> Faulty<bool> {
        match self.value(condition)? {
            Partial::Known(known) => return Ok(known.truth()),
            unknown => self.steps.push(Step::Require(unknown.truth())),
        }
        Ok(true)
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
                Statement::Require(condition) => {
                    if !self.require(condition)? {
                        return Ok(());
                    }
                }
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
        self.for_each_item(&choice.items, &mut |compiler, item| {
            compiler.choices.push(Chosen {
                label: choice.label.clone(),
                item: item.clone(),
            });
            compiler.proceed_with(&choice.targets, item, rest)?;
            compiler.choices.pop();
            Ok(())
        })
    }

    /// Compiles `body` once for each item of a list, or once in all if the list is to stay a loop.
    fn for_each_item(&mut self, items: &Node, body: Body<'_, 'a>) -> Faulty<()> {
        if let Kind::Generator(element, clauses) = &items.kind {
            return self.generate(element, clauses, body);
        }
        if self.side.is_some() && items.kind == Kind::Local(CELLS_SLOT) {
            return self.for_each_cell(body);
        }
        let loops = self.steps.iter().filter(|step| step.is_loop()).count();
        let counter = term::variable(self.cells + loops);
        if let Some(Loop { start, stop, item }) = Loop::over(items, counter, &mut self.unroller)? {
            self.require_checks();
            self.steps.push(Step::Choose { start, stop });
            return self.branch(|compiler| body(compiler, Partial::Number(item)));
        }
        for item in self.value(items)?.items(items.span)? {
            self.branch(|compiler| body(compiler, item))?;
        }
        Ok(())
    }

    /// Compiles `body` for each cell that the partition may have, on the condition that it has it.
    fn for_each_cell(&mut self, body: Body<'_, 'a>) -> Faulty<()> {
        let rows = self.cells - self.state_cells;
        for (row, column) in iproduct!(0..rows, 0..self.state_cells) {
            let is_there = Term::Compare(
                Comparison::Less,
                term::int(column as i64),
                term::variable(row),
            );
            let cell = [row, column].map(|place| Value::Int(place as i128));
            self.branch(|compiler| {
                compiler.steps.push(Step::Require(is_there.into()));
                body(compiler, Partial::Known(Value::List(cell.into())))
            })?;
        }
        Ok(())
    }

    /// The clauses of a generator are loops and conditions like those of the move itself.
    fn generate(&mut self, element: &Node, clauses: &[Clause], body: Body<'_, 'a>) -> Faulty<()> {
        let Some((clause, inner_clauses)) = clauses.split_first() else {
            let item = self.value(element)?;
            return body(self, item);
        };
        self.for_each_item(&clause.items, &mut |compiler, item| {
            let span = clause.items.span;
            compiler.unroller.spend(1, span)?;
            compiler.unroller.check(&item);
            compiler.require_checks();
            let locals = &mut compiler.unroller.locals;
            locals.resize(clause.slot, Partial::Known(Value::None));
            locals.extend(item.unpack(clause.names.len(), span)?);
            for condition in &clause.conditions {
                if !compiler.require(condition)? {
                    return Ok(());
                }
            }
            compiler.generate(element, inner_clauses, body)
        })
    }

    fn next_turn(&mut self, turns: &Turns<Partial>) -> Faulty<()> {
        let Some((item, later)) = turns.split_first() else {
            return self.proceed(turns.after);
        };
        let targets = &turns.of_loop.targets;
        self.branch(|compiler| compiler.proceed_with(targets, item.clone(), &later.after_body()))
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
        let slot = target.slot();
        let new = match target {
            Target::Slot(_) => {
                let old = self.unroller.locals[slot].clone();
                self.combined(&old, operator, value, span)?
            }
            Target::Item { index, .. } => {
                let mut items = self.unroller.locals[slot].items(span)?;
                let place = self.known_place(index, items.len())?;
                items[place] = self.combined(&items[place], operator, value, span)?;
                Partial::list(items)
            }
        };
        self.unroller.locals[slot] = self.unroller.pay_for(new, span)?;
        Ok(())
    }

    /// What a target that was `old` becomes.
    fn combined(
        &mut self,
        old: &Partial,
        operator: Option<Operator>,
        value: Partial,
        span: Span,
    ) -> Faulty<Partial> {
        let new = match operator {
            Some(operator) => unroll::binary(operator, old, &value, span, self.unroller.context)?,
            None => value,
        };
        self.unroller.check(&new);
        self.require_checks();
        Ok(new)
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
            for position in self.positions_in(value, part.span)? {
                if position.is_list() {
                    positions.push(position.items(part.span)?);
                } else {
                    positions.push(vec![position]);
                }
            }
        }
        self.emit(&positions)
    }

    /// What an item of a `split` stands for: its own items if it is a list of positions, or itself.
    fn positions_in(&self, value: Partial, span: Span) -> Faulty<Vec<Partial>> {
        if value.is_list() {
            let items = value.items(span)?;
            if self.cells == 1 || items.iter().all(Partial::is_list) {
                return Ok(items);
            }
        }
        Ok(vec![value])
    }

    /// Ends the move with the position that is in the slots.
    fn finish(&mut self) -> Faulty<()> {
        let locals = &self.unroller.locals;
        if let Some(side) = self.side {
            return self.emit(&[locals[side.slot()].items(self.span)?]);
        }
        let mut position = locals[PILES_SLOT].items(self.span)?;
        position.extend_from_slice(&locals[FIRST_STATE_SLOT..][..self.state_cells]);
        self.emit(&[position])
    }

    fn emit(&mut self, positions: &[Vec<Partial>]) -> Faulty<()> {
        if self.side.is_none() && positions.iter().any(|cells| cells.len() != self.cells) {
            return Err(self.span.fault("this move changes the number of piles"));
        }
        let cells = positions.iter().flatten();
        let cells: Faulty<_> = cells.map(|cell| cell.number(self.span)).collect();
        self.templates.push(Template {
            steps: self.steps.clone(),
            cells: cells?,
            line: self.line,
            description: Description {
                changes: self.changes.clone(),
                choices: self.choices.as_slice().into(),
            },
        });
        Ok(())
    }
}
