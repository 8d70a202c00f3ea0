//! Saying which method a space of a rule file gets, and why.

use std::fmt::{self, Display};
use std::time::Duration;

use grundy_core::symmetry::Symmetry;
use grundy_core::{Goal, Result, words};
use grundy_engine::Obstacle;
use grundy_engine::sweep::{Plan, Sweep, Visit, Way};
use itertools::Itertools;

use super::choice::Objection;
use super::spaces::{Job, Purpose, Spaces};
use crate::approach::{Approach, Technique};
use crate::kinds::{STRING, grid_around, signed};
use crate::solver::{Explainer, ThinSet};
use crate::space::Space;

impl Display for Objection {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Obstacle(obstacle) => return obstacle.fmt(out),
            Self::Small => "the space is too small for it to pay",
            Self::Narrow => "the space is a small part of the box below it",
            Self::Rotations => "it would value every rotation of the piles",
            Self::Slower => "it is likely to be slower here",
        })
    }
}

impl Explainer for Spaces {
    fn explain(&self, space: &dyn Space, goal: Goal, set: Option<ThinSet>) -> Result<Approach> {
        if let Some(grid) = self.sums(space) {
            let mut approach = self.explain(&grid.of_one_column(), Goal::Values, None)?;
            approach
                .reasons
                .push("Each row is a sum of heaps, so only single heaps are solved.".to_owned());
            return Ok(approach);
        }
        let Some(job) = self.job(space)? else {
            return Ok(Approach::new(
                Technique::Search,
                self.why_interpreted(space)?,
            ));
        };
        let mut passed_over = Vec::new();
        if let Some(ThinSet::UpTo(most)) = set {
            match self.sparse(&job, most)? {
                Ok(sparse) => {
                    let reason = "Every move is a line or a single step, so each position that is \
                                  found marks those that can move to it.";
                    let bytes = Some(sparse.bytes());
                    return Ok(Approach {
                        bytes,
                        ..Approach::new(Technique::Sparse, reason)
                    });
                }
                Err(objection) => passed_over.push(format!("Not sparse: {objection}.")),
            }
        }
        let mut approach = match self.plan(&job, self.request(&job, goal, Purpose::Counts))? {
            Ok(plan) => self.of_trial(plan)?,
            Err(objection) => {
                passed_over.push(format!("Not a sweep: {objection}."));
                self.without_sweep(&job)
            }
        };
        approach
            .reasons
            .extend(symmetry_note(&job, approach.technique));
        approach.reasons.extend(passed_over);
        Ok(approach)
    }
}

impl Spaces {
    /// A sweep's first cells may be too narrow, which mostly shows at once.
    fn of_trial(&self, plan: Plan) -> Result<Approach> {
        const TRIAL: Duration = Duration::from_millis(100);
        let as_planned = of_sweep(&plan);
        let Ok(mut sweep) = Sweep::new(plan) else {
            return Ok(as_planned);
        };
        // However it ends, it has the plan that it had come to.
        let _ = sweep.finish(&self.context().unwatched().within(TRIAL));
        self.context().poll()?;
        Ok(of_sweep(sweep.plan()))
    }

    fn why_interpreted(&self, space: &dyn Space) -> Result<String> {
        let Some(grid) = grid_around(space) else {
            let reason = match space.names()[0] == STRING {
                true => "A game on strings is always searched.",
                false => "A space that is no box is solved position by position.",
            };
            return Ok(reason.to_owned());
        };
        let cells = self
            .positions
            .compiled
            .rules
            .width()
            .unwrap_or(grid.width());
        Ok(match self.positions.engine(cells)? {
            Ok(_) => format!("Each row is searched as a whole: {}.", Obstacle::MisereSums),
            Err(cause) => {
                let cause = self.context().word(cause.message());
                format!("The rules are interpreted, as they cannot be compiled: {cause}")
            }
        })
    }

    fn without_sweep(&self, job: &Job) -> Approach {
        let memory = self.context().memory as f64;
        let bytes = job
            .engine
            .on_demand()
            .map(|table| table.memory(&signed(&job.grid.high)));
        match bytes.and_then(|bytes| {
            if bytes <= memory {
                Ok(bytes)
            } else {
                Err(Obstacle::Memory(bytes))
            }
        }) {
            Ok(bytes) => Approach {
                bytes: Some(bytes),
                ..Approach::new(
                    Technique::OnDemand,
                    "Every option is looked up, and valued first if need be.",
                )
            },
            Err(obstacle) => Approach::new(Technique::Search, format!("No table: {obstacle}.")),
        }
    }
}

fn of_sweep(plan: &Plan) -> Approach {
    let ways = plan.ways();
    let has_sets = ways
        .iter()
        .any(|way| !matches!(way.visit, Visit::Listed(_)));
    let mut reasons = Vec::new();
    for (line, ways) in &ways.iter().chunk_by(|way| way.line) {
        reasons.push(format!("Line {line}: {}.", describe(&ways.collect_vec())));
    }
    if plan.goes_by_sum() {
        reasons
            .push("A move can raise a pile, so the positions are taken by their sum.".to_owned());
    }
    let cells = words::counted(plan.cell_bytes(), "byte");
    reasons.push(match plan.ring() {
        Some(slices) => {
            let slices = words::counted(slices, "value");
            format!("A cell has {cells}, and the table keeps {slices} of the first column.")
        }
        None => format!("A cell has {cells}."),
    });
    Approach {
        technique: if has_sets {
            Technique::RunningSets
        } else {
            Technique::Sweep
        },
        reasons,
        bytes: Some(plan.bytes()),
    }
}

/// What is done with the options of one move.
fn describe(ways: &[&Way]) -> String {
    let mut sets = Vec::new();
    let mut windows = Vec::new();
    let mut listed = None;
    for way in ways {
        let show = |step: &[i64]| format!("({})", step.iter().join(", "));
        match &way.visit {
            Visit::RunningSet(step) => sets.push(show(step)),
            Visit::Window(step) => windows.push(show(step)),
            Visit::Listed(turns) => *listed.get_or_insert(0.0) += turns.max(1.0),
        }
    }
    let along = |kind: &str, steps: Vec<String>| {
        let steps = steps.into_iter().unique().collect_vec();
        (!steps.is_empty()).then(|| format!("{kind} along {}", words::listed(&steps)))
    };
    let listed = listed.map(|turns: f64| {
        format!(
            "about {} for each position",
            words::counted(turns.round() as u64, "lookup")
        )
    });
    [
        along("running sets", sets),
        along("windows", windows),
        listed,
    ]
    .into_iter()
    .flatten()
    .join("; ")
}

fn symmetry_note(job: &Job, technique: Technique) -> Option<String> {
    let note = match job.engine.moves.symmetry() {
        _ if job.doubtful.is_some() => {
            "The declared symmetry is not proved, so each order of the piles is solved, and they are compared."
        }
        Symmetry::Unordered(2..) => {
            "The moves are proved symmetric, so one order of the piles is kept."
        }
        Symmetry::Cyclic(2..) if matches!(technique, Technique::OnDemand | Technique::Search) => {
            "The moves are proved cyclic, so one rotation of the piles is solved."
        }
        _ => return None,
    };
    Some(note.to_owned())
}
