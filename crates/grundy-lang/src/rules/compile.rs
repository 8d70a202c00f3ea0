//! A rule file's moves as templates, by running them on an unknown position.

use grundy_core::{Context, Result};

use super::run::MOST_CHOICES;
use super::template::{Program, Step, Template};
use super::{Board, Rest, RuleFile, Statement, Target};
use crate::builtins::place;
use crate::source::{Faulty, Span};
use crate::syntax::{Builtin, Kind, Node, Operator};
use crate::term::{self, Shared, Term};
use crate::unroll::{self, Partial, Unroller};
use crate::value::Value;

const MOST_SCHEMAS: usize = 20_000;
/// A known range up to this long gives a template for each number, which can then be used as an index.
const LONGEST_UNROLLED: i128 = 64;

struct Compiler<'a> {
    unroller: Unroller<'a>,
    span: Span,
    cells: usize,
    state: usize,
    steps: Vec<Step>,
    depth: usize,
    templates: Vec<Template>,
}

impl Compiler<'_> {
    /// The interpreter fails on an undefined value even if nothing uses it.
    fn require_conditions(&mut self) {
        self.steps
            .extend(self.unroller.conditions.drain(..).map(Step::Require));
    }

    fn value(&mut self, node: &Node) -> Faulty<Partial> {
        let value = self.unroller.value(node)?;
        self.require_conditions();
        Ok(value)
    }

    fn store(
        &mut self,
        targets: &[Target],
        operator: Option<Operator>,
        value: Partial,
        span: Span,
    ) -> Faulty<()> {
        let values = if targets.len() == 1 {
            vec![value]
        } else {
            value.items(span)?
        };
        if values.len() != targets.len() {
            return Err(span.fault("this cannot be unpacked"));
        }
        for (target, value) in targets.iter().zip(values) {
            self.unroller.evaluates(&value);
            self.require_conditions();
            let context = self.unroller.context;
            let combine = |old: &Partial| {
                operator.map_or(Ok(value.clone()), |operator| {
                    unroll::binary(operator, old, &value, span, context)
                })
            };
            match target {
                Target::Slot(slot) => {
                    let combined = combine(&self.unroller.locals[*slot])?;
                    self.unroller.locals[*slot] = self.unroller.admit(combined, span)?;
                }
                Target::Item(slot, index) => {
                    let mut items = self.unroller.locals[*slot].items(span)?;
                    let place = self
                        .value(index)?
                        .known(index.span)?
                        .int()
                        .and_then(|index| place(index, items.len()));
                    let place = place.map_err(|error| index.span.blame(error))?;
                    items[place] = combine(&items[place])?;
                    self.unroller.locals[*slot] =
                        self.unroller.admit(Partial::list(items), span)?;
                }
            }
        }
        Ok(())
    }

    /// Goes on with `targets` set, then undoes all that followed.
    fn branch(&mut self, targets: &[Target], item: Partial, rest: &Rest<Partial>) -> Faulty<()> {
        let (locals, steps) = (self.unroller.locals.clone(), self.steps.len());
        self.store(targets, None, item, self.span)?;
        self.go(rest)?;
        self.unroller.locals = locals;
        self.steps.truncate(steps);
        Ok(())
    }

    fn go(&mut self, rest: &Rest<Partial>) -> Faulty<()> {
        self.depth += 1;
        if self.depth > MOST_CHOICES || self.templates.len() > MOST_SCHEMAS {
            return Err(unroll::too_large(self.span));
        }
        self.unroller.spend(1, self.span)?;
        self.statements(rest)?;
        self.depth -= 1;
        Ok(())
    }

    /// The ends of a range that is to stay a loop.
    fn loop_over(&mut self, items: &Node) -> Faulty<Option<(Shared, Shared)>> {
        let Kind::Call(Builtin::Range, ends) = &items.kind else {
            return Ok(None);
        };
        let (start, stop) = match &ends[..] {
            [stop] => (Partial::Known(Value::Int(0)), self.value(stop)?),
            [start, stop] => (self.value(start)?, self.value(stop)?),
            _ => return Ok(None),
        };
        let (start, stop) = (start.number(items.span)?, stop.number(items.span)?);
        let short = matches!((&*start, &*stop), (Term::Int(start), Term::Int(stop)) if i128::from(*stop) - i128::from(*start) <= LONGEST_UNROLLED);
        Ok((!short).then_some((start, stop)))
    }

    fn statements(&mut self, rest: &Rest<Partial>) -> Faulty<()> {
        for (place, statement) in rest.statements.iter().enumerate() {
            let after = Rest {
                statements: &rest.statements[place + 1..],
                looping: rest.looping,
            };
            match statement {
                Statement::Require(condition) => match self.value(condition)? {
                    Partial::Known(known) if !known.truth() => return Ok(()),
                    Partial::Known(_) => {}
                    unknown => self.steps.push(Step::Require(unknown.truth())),
                },
                Statement::Assign {
                    targets,
                    operator,
                    value: node,
                } => {
                    let value = self.value(node)?;
                    self.store(targets, *operator, value, node.span)?;
                }
                Statement::Choose { targets, items, .. } => {
                    let Some((start, stop)) = self.loop_over(items)? else {
                        return self
                            .value(items)?
                            .items(items.span)?
                            .into_iter()
                            .try_for_each(|item| self.branch(targets, item, &after));
                    };
                    let chosen = self.cells
                        + self
                            .steps
                            .iter()
                            .filter(|step| matches!(step, Step::Choose { .. }))
                            .count();
                    self.steps.push(Step::Choose { start, stop });
                    return self.branch(targets, Partial::Number(term::variable(chosen)), &after);
                }
                Statement::For {
                    targets,
                    items,
                    body,
                } => {
                    let items = self.value(items)?.items(items.span)?;
                    return self.go(&Rest {
                        statements: &[],
                        looping: Some((targets, &items, body, &after)),
                    });
                }
                Statement::Split(parts) => {
                    let parts = parts.iter().map(|part| {
                        self.value(part)
                            .map(|value| value.items(part.span).unwrap_or(vec![value]))
                    });
                    let parts = parts.collect::<Faulty<Vec<_>>>()?;
                    return self.emit(&parts);
                }
            }
        }
        match rest.looping {
            Some((targets, [item, later @ ..], body, after)) => self.branch(
                targets,
                item.clone(),
                &Rest {
                    statements: body,
                    looping: Some((targets, later, body, after)),
                },
            ),
            Some((.., after)) => self.go(after),
            None => self.emit(&[[
                &self.unroller.locals[0].items(self.span)?,
                &self.unroller.locals[1..=self.state],
            ]
            .concat()]),
        }
    }

    fn emit(&mut self, parts: &[Vec<Partial>]) -> Faulty<()> {
        if parts.iter().any(|part| part.len() != self.cells) {
            return Err(self.span.fault("this move changes the number of piles"));
        }
        let cells = parts
            .iter()
            .flatten()
            .map(|cell| cell.number(self.span))
            .collect::<Faulty<_>>()?;
        let template = Template::new(self.steps.clone(), cells, self.cells, self.unroller.context);
        self.templates
            .push(template.map_err(|error| self.span.blame(error))?);
        Ok(())
    }
}

impl RuleFile {
    /// The moves from positions of `cells` cells, or else what stands in the way.
    pub fn compile(&self, cells: usize, context: &Context) -> Result<Program> {
        let Board::Piles { state, .. } = &self.board else {
            grundy_core::reject!("a string has no fixed number of piles")
        };
        let mut compiler = Compiler {
            unroller: Unroller::new(Vec::new(), context),
            span: Span::default(),
            cells,
            state: state.len(),
            steps: Vec::new(),
            depth: 0,
            templates: Vec::new(),
        };
        let mut unknown: Vec<Partial> = (0..cells)
            .map(|cell| Partial::Number(term::variable(cell)))
            .collect();
        let beside = unknown.split_off(cells - state.len());
        let mut locals = [vec![Partial::list(unknown)], beside].concat();
        locals.resize(self.slots, Partial::Known(Value::None));
        for rule in &self.moves {
            (compiler.span, compiler.unroller.locals) = (rule.span, locals.clone());
            compiler.steps.clear();
            compiler
                .go(&Rest {
                    statements: &rule.statements,
                    looping: None,
                })
                .map_err(|fault| self.source.explain(fault))?;
        }
        let piles = std::iter::repeat_n(None, cells - state.len());
        let bounds = piles
            .chain(state.iter().map(|own| own.bounds.clone()))
            .map(|bounds| {
                bounds.map_or((0, i64::MAX), |bounds| {
                    (*bounds.start() as i64, *bounds.end() as i64)
                })
            });
        Program::new(
            compiler.templates,
            bounds.collect(),
            self.symmetry(cells),
            context,
        )
    }
}
