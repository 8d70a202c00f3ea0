//! A rule file's moves, interpreted. This defines what they mean.

use std::ops::ControlFlow;

use grundy_core::{Context, MAX_PILE, Result};
use itertools::Itertools;

use super::{Board, MoveRule, Rest, RuleFile, Statement, Target};
use crate::builtins::place;
use crate::eval::Evaluator;
use crate::source::{Faulty, Span};
use crate::syntax::Operator;
use crate::value::Value;

/// The choices within one move, past which the stack could run out.
pub(super) const MOST_CHOICES: usize = 200;
const LONGEST_STRING: usize = 1 << 20;

/// Gets the independent parts that a move leaves, and a way to word the move.
pub type Visit<'a> = &'a mut dyn FnMut(&[Vec<u64>], &dyn Fn() -> String) -> Result<()>;

struct Run<'a> {
    rules: &'a RuleFile,
    rule: &'a MoveRule,
    visit: Visit<'a>,
    choices: Vec<(String, Value)>,
    depth: usize,
    /// An error of the visitor's, which is not the file's fault.
    stopped: Option<grundy_core::Error>,
}

fn store(
    evaluator: &mut Evaluator,
    targets: &[Target],
    operator: Option<Operator>,
    value: Value,
    span: Span,
) -> Faulty<()> {
    let blame = |error| span.blame(error);
    let values = if targets.len() == 1 {
        [value].into()
    } else {
        value.unpack(targets.len()).map_err(blame)?
    };
    for (target, value) in targets.iter().zip(values.iter()) {
        let (slot, index) = match target {
            Target::Slot(slot) => (*slot, None),
            Target::Item(slot, index) => {
                (*slot, Some(evaluator.value(index)?.int().map_err(blame)?))
            }
        };
        let old = evaluator.locals[slot].clone();
        let mut combine = |old: &Value| {
            operator.map_or(Ok(value.clone()), |operator| {
                evaluator.binary(operator, old, value, span)
            })
        };
        let new = match index {
            None => combine(&old)?,
            Some(index) => {
                let mut items = old.items().map_err(blame)?.to_vec();
                let place = place(index, items.len()).map_err(blame)?;
                items[place] = combine(&items[place])?;
                Value::List(items.into())
            }
        };
        if let Value::List(copied) = &new {
            evaluator.charge(copied.len() as u64, span)?;
        }
        evaluator.locals[slot] = new;
    }
    Ok(())
}

impl Run<'_> {
    fn go(&mut self, evaluator: &mut Evaluator, rest: &Rest<Value>) -> Faulty<()> {
        self.depth += 1;
        if self.depth > MOST_CHOICES {
            return Err(self.rule.span.fault(format!(
                "a move may make at most {MOST_CHOICES} choices and turns of loops"
            )));
        }
        evaluator.charge(4, self.rule.span)?;
        let held = evaluator.lists.bytes();
        let done = self.statements(evaluator, rest);
        evaluator.lists.shrink_to(held);
        self.depth -= 1;
        done
    }

    fn statements(&mut self, evaluator: &mut Evaluator, rest: &Rest<Value>) -> Faulty<()> {
        for (place, statement) in rest.statements.iter().enumerate() {
            let after = Rest {
                statements: &rest.statements[place + 1..],
                looping: rest.looping,
            };
            match statement {
                Statement::Require(condition) if !evaluator.value(condition)?.truth() => {
                    return Ok(());
                }
                Statement::Require(_) => {}
                Statement::Assign {
                    targets,
                    operator,
                    value: node,
                } => {
                    let value = evaluator.value(node)?;
                    store(evaluator, targets, *operator, value, node.span)?;
                }
                Statement::Choose {
                    targets,
                    items,
                    label,
                } => {
                    let choose = &mut |evaluator: &mut Evaluator, item: Value| {
                        let before = evaluator.locals.clone();
                        self.choices.push((label.clone(), item.clone()));
                        store(evaluator, targets, None, item, items.span)?;
                        self.go(evaluator, &after)?;
                        self.choices.pop();
                        evaluator.locals = before;
                        Ok(ControlFlow::Continue(()))
                    };
                    return evaluator.each(items, choose).map(drop);
                }
                Statement::For {
                    targets,
                    items,
                    body,
                } => {
                    let items = evaluator
                        .value(items)?
                        .items()
                        .map_err(|error| items.span.blame(error))?;
                    return self.go(
                        evaluator,
                        &Rest {
                            statements: &[],
                            looping: Some((targets, &items, body, &after)),
                        },
                    );
                }
                Statement::Split(parts) => {
                    let parts = parts.iter().map(|part| match evaluator.value(part)? {
                        Value::List(cells) => self.cells(&cells, part.span),
                        single => self.cells(&[single], part.span),
                    });
                    let parts: Vec<_> = parts.collect::<Faulty<_>>()?;
                    return self.emit(&parts);
                }
            }
        }
        match rest.looping {
            Some((targets, [item, later @ ..], body, after)) => {
                store(evaluator, targets, None, item.clone(), self.rule.span)?;
                self.go(
                    evaluator,
                    &Rest {
                        statements: body,
                        looping: Some((targets, later, body, after)),
                    },
                )
            }
            Some((.., after)) => self.go(evaluator, after),
            None => {
                let piles = evaluator.locals[0]
                    .items()
                    .map_err(|error| self.rule.span.blame(error))?;
                let cells = self.cells(
                    &[&piles, &evaluator.locals[1..=self.rules.state_count()]].concat(),
                    self.rule.span,
                )?;
                self.emit(&[cells])
            }
        }
    }

    /// The cells of a position that a move leaves, if they are one.
    fn cells(&self, values: &[Value], span: Span) -> Faulty<Vec<u64>> {
        let fault = |why: &str| {
            span.fault(format!(
                "the move{} leaves ({}), {why}",
                self.choices(),
                values.iter().join(", ")
            ))
        };
        let size = |value: &Value| match value.number() {
            Some(..0) => Err(fault(
                "which has a negative pile; narrow the choice, or add a `require`",
            )),
            number => number
                .and_then(|number| u64::try_from(number).ok())
                .filter(|&size| size <= MAX_PILE)
                .ok_or_else(|| fault("but a pile is a whole number below 2^63")),
        };
        let cells: Vec<u64> = values.iter().map(size).collect::<Faulty<_>>()?;
        let Board::Piles { count, state, .. } = &self.rules.board else {
            return Ok(cells);
        };
        if count.is_some_and(|count| count + state.len() != cells.len()) {
            return Err(fault("which has the wrong number of piles"));
        }
        match state
            .iter()
            .rev()
            .zip(cells.iter().rev())
            .find(|&(own, &cell)| !own.allows(cell))
        {
            Some((own, _)) => Err(fault(&format!("where `{}` is out of its bounds", own.name))),
            None => Ok(cells),
        }
    }

    fn choices(&self) -> String {
        let choices = self
            .choices
            .iter()
            .map(|(name, value)| format!("{name} = {value}"))
            .join(", ");
        if choices.is_empty() {
            choices
        } else {
            format!(" with {choices}")
        }
    }

    fn emit(&mut self, parts: &[Vec<u64>]) -> Faulty<()> {
        let Self {
            rules,
            rule,
            choices,
            visit,
            ..
        } = self;
        let words = || {
            let lines = rules
                .source
                .slice(rule.span)
                .lines()
                .map(|line| line.split('#').next().unwrap_or_default());
            let statements = lines.flat_map(|line| line.split(';')).map(|statement| {
                statement
                    .trim()
                    .trim_start_matches("move")
                    .trim_start_matches([':', ' '])
            });
            let changes = statements.filter(|statement| {
                !statement.is_empty()
                    && !statement.starts_with("choose")
                    && !statement.starts_with("require")
            });
            let parts = [
                changes.collect_vec().join("; "),
                choices
                    .iter()
                    .map(|(name, value)| format!("{name} = {value}"))
                    .join(", "),
            ];
            parts.iter().filter(|part| !part.is_empty()).join(" with ")
        };
        visit(parts, &words)
            .map_err(|error| self.rule.span.blame(self.stopped.insert(error).clone()))
    }
}

impl RuleFile {
    /// Visits every move. A string's cells are its characters.
    pub fn for_each_move(&self, state: &[u64], context: &Context, visit: Visit) -> Result<()> {
        if let Board::Strings { ring, rewrites, .. } = &self.board {
            return rewrites
                .iter()
                .try_for_each(|(from, to)| rewrite(state, from, to, *ring, context, visit));
        }
        let (piles, beside) = state.split_at(state.len() - self.state_count());
        let number = |&cell: &u64| Value::Int(cell.into());
        let mut evaluator = Evaluator::new(&[], None, context);
        for rule in &self.moves {
            evaluator.locals = [Value::List(piles.iter().map(number).collect())]
                .into_iter()
                .chain(beside.iter().map(number))
                .collect();
            evaluator.locals.resize(self.slots, Value::None);
            let mut run = Run {
                rules: self,
                rule,
                visit,
                choices: Vec::new(),
                depth: 0,
                stopped: None,
            };
            if let Err(fault) = run.go(
                &mut evaluator,
                &Rest {
                    statements: &rule.statements,
                    looping: None,
                },
            ) {
                let position = grundy_core::words::shortened(&state.iter().join(", "));
                return Err(run.stopped.unwrap_or_else(|| {
                    self.source
                        .explain(fault)
                        .at(format!("at the position ({position})"))
                }));
            }
        }
        Ok(())
    }
}

fn rewrite(
    text: &[u64],
    from: &str,
    to: &str,
    ring: bool,
    context: &Context,
    visit: Visit,
) -> Result<()> {
    context.spend(1 + text.len() as u64 / 4)?;
    let starts = if ring && text.len() >= from.len() {
        text.len()
    } else {
        (text.len() + 1).saturating_sub(from.len())
    };
    if text.len() > LONGEST_STRING {
        grundy_core::reject!(
            "a string has grown past {LONGEST_STRING} characters, so play may never end"
        );
    }
    for start in (0..starts).filter(|start| {
        from.bytes()
            .zip(*start..)
            .all(|(symbol, at)| text[at % text.len()] == u64::from(symbol))
    }) {
        // A match that wraps round is rewritten with the ring turned to its start.
        let wrapped = (start + from.len()).saturating_sub(text.len());
        let mut after = text.to_vec();
        after.rotate_left(wrapped);
        after.splice(
            start - wrapped..start - wrapped + from.len(),
            to.bytes().map(u64::from),
        );
        after.rotate_right(wrapped.min(to.len()));
        visit(&[after], &|| {
            format!("rewrite {from} as {to} at character {}", start + 1)
        })?;
    }
    Ok(())
}
