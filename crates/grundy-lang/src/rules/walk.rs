//! Running [`Template`]s on one position, term by term.

use grundy_core::{Context, Error, Result, Setting, message, words};

use super::program::Program;
use super::run::at_position;
use super::template::{Step, Template};
use crate::eval::MAX_STEPS;

/// The most turns of loops that the compiled moves of one position may take.
/// A turn is far quicker than a step of the interpreter.
pub const MOST_TURNS: u64 = 64 * MAX_STEPS;
/// Turns are handed on to the run's budget in batches of this size.
const BATCH: u64 = 256;

/// The error for a position whose moves take more than [`MOST_TURNS`].
pub fn too_many_turns(position: &[i64]) -> Error {
    let limit = words::grouped(MOST_TURNS);
    let error = Error::limit(message![
        "the moves take more than {limit} steps to go through, the limit for one position; ",
        "narrow the choices, or add ",
        Setting::Force
    ]);
    at_position(error, position)
}

/// How many of a position's options were visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// All.
    Whole,
    /// Only some: the visitor ended the walk, or a move needs the interpreter. That is so if a
    /// term fails or passes 64 bits, or if the move leaves no position of the game.
    Partial,
}

/// Takes the cells of an option. It gives None to end the walk.
pub type VisitOption<'a> = &'a mut dyn FnMut(&[i64]) -> Option<()>;

/// Goes through templates. It keeps its working space from position to position.
#[derive(Default)]
pub struct Walker {
    variables: Vec<i64>,
    cells: Vec<i64>,
}

impl Walker {
    /// Visits the options that `program` gives `position`.
    pub fn options(
        &mut self,
        program: &Program,
        position: &[i64],
        context: &Context,
        visit: VisitOption,
    ) -> Result<Coverage> {
        self.leavings(&program.templates, position, context, &mut |cells| {
            let mut parts = cells.chunks(position.len());
            parts.all(|part| program.admits(part)).then_some(())?;
            visit(cells)
        })
    }

    /// Visits what `templates` leave of `position`, be it a position or not.
    pub fn leavings(
        &mut self,
        templates: &[Template],
        position: &[i64],
        context: &Context,
        visit: VisitOption,
    ) -> Result<Coverage> {
        self.variables.clear();
        self.variables.extend_from_slice(position);
        let mut walk = Walk {
            space: self,
            position,
            context,
            visit,
            turns: 0,
            failure: None,
        };
        let walked = templates
            .iter()
            .try_for_each(|template| walk.template(template, 0));
        if let Some(error) = walk.failure {
            return Err(error);
        }
        context.spend(walk.turns % BATCH + templates.len() as u64)?;
        Ok(match walked {
            Some(()) => Coverage::Whole,
            None => Coverage::Partial,
        })
    }
}

/// The walk from one position.
///
/// Its methods give None to end it: at a limit, at a term that fails, or when `visit` asks to.
struct Walk<'a> {
    space: &'a mut Walker,
    position: &'a [i64],
    context: &'a Context,
    visit: VisitOption<'a>,
    /// The turns of loops so far.
    turns: u64,
    /// What ended the walk, if that was a limit or the user.
    failure: Option<Error>,
}

impl Walk<'_> {
    #[inline]
    fn count_turn(&mut self) -> Option<()> {
        self.turns += 1;
        if self.turns.is_multiple_of(BATCH) {
            self.failure = self.context.spend(BATCH).err();
        }
        self.failure.is_none().then_some(())
    }

    /// Ends the walk if `more` turns would pass the limit for one position, unless that is lifted.
    #[inline]
    fn foresee(&mut self, more: u64) -> Option<()> {
        if self.turns.saturating_add(more) <= MOST_TURNS || self.context.force {
            return Some(());
        }
        self.failure = Some(too_many_turns(self.position));
        None
    }

    /// Takes the steps of `template` from `step` on.
    fn template(&mut self, template: &Template, step: usize) -> Option<()> {
        let Walker { variables, cells } = self.space;
        match template.steps.get(step) {
            None => {
                cells.clear();
                for cell in &template.cells {
                    cells.push(cell.value(variables)?);
                }
                (self.visit)(cells)
            }
            Some(Step::Require(condition)) if condition.value(variables)? == 0 => Some(()),
            Some(Step::Require(_)) => self.template(template, step + 1),
            Some(Step::Choose { start, stop }) => {
                let start = start.value(variables)?;
                let stop = stop.value(variables)?;
                let turns = stop.saturating_sub(start).max(0) as u64;
                let each = turns_of_fixed_loops(&template.steps[step + 1..], variables);
                self.foresee(turns.saturating_mul(each))?;
                for number in start..stop {
                    self.count_turn()?;
                    self.space.variables.push(number);
                    self.template(template, step + 1)?;
                    self.space.variables.pop();
                }
                Some(())
            }
        }
    }
}

/// The turns of the loops that `steps` begin with, as far as `variables` alone decide their ends.
fn turns_of_fixed_loops(steps: &[Step], variables: &[i64]) -> u64 {
    let turns = |step: &Step| match step {
        Step::Choose { start, stop }
            if !start.uses(variables.len()) && !stop.uses(variables.len()) =>
        {
            Some(
                stop.value(variables)?
                    .saturating_sub(start.value(variables)?)
                    .max(0) as u64,
            )
        }
        _ => None,
    };
    steps
        .iter()
        .map_while(turns)
        .fold(1, u64::saturating_mul)
        .max(1)
}
