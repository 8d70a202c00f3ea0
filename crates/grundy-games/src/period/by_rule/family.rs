//! The options of all large positions of a row, as families.

use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Result};
use grundy_lang::rules::{Program, Step, Template};
use grundy_lang::term::{Shared, variable};
use itertools::Itertools;

use super::Obstacle;
use super::cone::{Cone, Linear};
use super::evaluate::{Doubt, Evaluator, TOO_LARGE};
use crate::period::row::Line;

/// The cones that are gone through for one proof, which take under a second.
const MOST_CONES: i128 = 300_000;
/// What one of them costs, in the steps of [`Context::spend`].
const STEPS_PER_CONE: u64 = 8;

/// For each choice of the free numbers, the position of this `size` has an option with these
/// `parts`. Any other parts of that option are the same for all choices.
#[derive(Clone, Debug)]
pub(super) struct Family {
    pub size: Linear,
    pub parts: Vec<Part>,
}

/// A position whose size grows with some free number.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub line: Line,
    pub size: Linear,
}

/// Runs the moves of a program on one line after another.
pub(super) struct Explorer<'a> {
    program: &'a Program,
    context: &'a Context,
    cones_left: i128,
    /// The families so far are just the options of the positions from this size on.
    pub threshold: i128,
}

/// The parts of a [`Template`] that are run.
#[derive(Clone, Copy)]
struct Move<'a> {
    steps: &'a [Step],
    cells: &'a [Shared],
}

/// A move that is under way.
struct Branch {
    cone: Cone,
    /// The place of its next step.
    step: usize,
    /// Whether that step is a loop whose variable is there, but not yet bounded above.
    is_choosing: bool,
}

/// What one step makes of a branch.
enum Progress {
    GoesOn,
    NoMove,
    Leaves(Vec<Part>),
}

impl<'a> Explorer<'a> {
    pub fn new(program: &'a Program, context: &'a Context) -> Self {
        Self {
            program,
            context,
            cones_left: MOST_CONES,
            threshold: 0,
        }
    }

    /// The outer error is that the run has ended.
    pub fn families(&mut self, line: &Line) -> Result<Result<Vec<Family>, Obstacle>> {
        let size = Linear::free(0);
        let cell = |&number: &u64| Linear::from(i128::from(number));
        let mut variables = line.fixed.iter().map(cell).collect_vec();
        variables.insert(line.place, size.clone());
        let whole = Cone {
            size,
            variables,
            places: 1,
        };

        let staying = Move {
            steps: &[],
            cells: &(0..self.program.width()).map(variable).collect_vec(),
        };
        if self.follow(staying, whole.clone())?.is_err() {
            return Ok(Err("a row may leave the domain".to_owned()));
        }
        let mut families = Vec::new();
        for Template {
            steps, cells, line, ..
        } in &self.program.templates
        {
            match self.follow(Move { steps, cells }, whole.clone())? {
                Ok(own) => families.extend(own),
                Err(why) => return Ok(Err(format!("the move on line {line} {why}"))),
            }
        }
        Ok(Ok(families))
    }

    fn follow(&mut self, template: Move, cone: Cone) -> Result<Result<Vec<Family>, String>> {
        let mut families = Vec::new();
        let mut branches = vec![Branch {
            cone,
            step: 0,
            is_choosing: false,
        }];
        self.cones_left -= 1;
        while let Some(mut branch) = branches.pop() {
            self.context.spend(STEPS_PER_CONE)?;
            if !branch.cone.variables.iter().all(Linear::is_small) {
                return Ok(Err(TOO_LARGE.to_owned()));
            }
            match self.take_step(template, &mut branch) {
                Ok(Progress::GoesOn) => branches.push(branch),
                Ok(Progress::NoMove) => {}
                Ok(Progress::Leaves(parts)) => families.push(Family {
                    size: branch.cone.size,
                    parts,
                }),
                Err(Doubt::Never(why)) => return Ok(Err(why)),
                Err(Doubt::Cut(cut)) => {
                    self.cones_left -= cut.pieces();
                    if self.cones_left < 0 {
                        return Ok(Err("has too many cases".to_owned()));
                    }
                    let pieces = branch.cone.cut(cut).into_iter();
                    branches.extend(pieces.map(|cone| Branch { cone, ..branch }));
                }
            }
        }
        Ok(Ok(families))
    }

    /// On a doubt, `branch` is as it was.
    fn take_step(&mut self, template: Move, branch: &mut Branch) -> Result<Progress, Doubt> {
        let mut evaluator = Evaluator {
            cone: &branch.cone,
            threshold: &mut self.threshold,
        };
        let is_allowed = match template.steps.get(branch.step) {
            None => return leavings(template, self.program, &mut evaluator).map(Progress::Leaves),
            Some(Step::Require(condition)) => evaluator.holds(condition)?,
            Some(Step::Choose { stop, .. }) if branch.is_choosing => {
                let chosen = branch.cone.variables.last().expect("it has been added");
                let stop = evaluator.value(stop)?;
                evaluator.is_negative(&(chosen - &stop))?
            }
            Some(Step::Choose { start, .. }) => {
                let chosen = evaluator
                    .value(start)?
                    .plus(&Linear::free(branch.cone.places));
                branch.cone.variables.push(chosen);
                branch.cone.places += 1;
                branch.is_choosing = true;
                return Ok(Progress::GoesOn);
            }
        };
        branch.step += 1;
        branch.is_choosing = false;
        Ok(if is_allowed {
            Progress::GoesOn
        } else {
            Progress::NoMove
        })
    }
}

/// The parts that grow, among those that a move leaves.
fn leavings(
    template: Move,
    program: &Program,
    evaluator: &mut Evaluator,
) -> Result<Vec<Part>, Doubt> {
    let mut parts = Vec::new();
    for terms in template.cells.chunks(program.width()) {
        let cells: Vec<Linear> = terms
            .iter()
            .map(|term| evaluator.value(term))
            .try_collect()?;
        if !is_position(&cells, program, evaluator)? {
            return Doubt::never("may leave something that is no position");
        }
        let mut growing = cells.iter().positions(|cell| cell.as_constant().is_none());
        let Some(place) = growing.next() else {
            continue;
        };
        if growing.next().is_some() {
            return Doubt::never("leaves a position with two numbers that have no bound");
        }
        let fixed = cells.iter().filter_map(Linear::as_constant);
        let fixed = fixed.map(|number| number as u64).collect();
        parts.push(Part {
            line: normal(Line { fixed, place }, program),
            size: cells[place].clone(),
        });
    }
    Ok(parts)
}

fn is_position(
    cells: &[Linear],
    program: &Program,
    evaluator: &mut Evaluator,
) -> Result<bool, Doubt> {
    for (cell, &(least, most)) in cells.iter().zip(&program.bounds) {
        let is_below = evaluator.is_negative(&(cell - &i128::from(least).into()))?;
        // The largest pile is a limit of the program, and not of the game.
        let is_above =
            most < i64::MAX && evaluator.is_negative(&(&Linear::from(i128::from(most)) - cell))?;
        if is_below || is_above {
            return Ok(false);
        }
    }
    let Some(domain) = &program.domain else {
        return Ok(true);
    };
    let mut on_cells = Evaluator {
        cone: &Cone {
            variables: cells.to_vec(),
            ..evaluator.cone.clone()
        },
        threshold: evaluator.threshold,
    };
    on_cells.holds(domain)
}

/// Of the lines that differ only in the order of unordered piles, that whose piles ascend.
pub(super) fn normal(mut line: Line, program: &Program) -> Line {
    if let Some(Symmetry::Unordered(piles)) = program.proved_symmetry {
        if line.place < piles {
            line.place = piles - 1;
        }
        let fixed_piles = piles - usize::from(line.place < piles);
        line.fixed[..fixed_piles].sort_unstable();
    }
    line
}
