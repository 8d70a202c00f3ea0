//! Compiled moves: loops and conditions over terms, whose innermost loops are lattices.

use std::collections::{BTreeSet, HashMap};

use grundy_core::lattice::Lattice;
use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Result};
use itertools::Itertools;

use crate::term::Shared;

#[derive(Clone, Debug)]
pub enum Step {
    /// The next variable takes each number from `start` to below `stop`.
    Choose {
        start: Shared,
        stop: Shared,
    },
    Require(Shared),
}

/// One form of move.
#[derive(Clone, Debug)]
pub struct Template {
    pub steps: Vec<Step>,
    /// The cells of what it leaves: one position, or several of a sum.
    pub cells: Vec<Shared>,
    /// The first step of the lattice: from there on all are loops in which the cells are affine.
    pub(super) lattice: usize,
    /// For each of those loops, each cell's slope.
    slopes: Vec<Shared>,
}

impl Template {
    pub(super) fn new(
        steps: Vec<Step>,
        cells: Vec<Shared>,
        width: usize,
        context: &Context,
    ) -> Result<Self> {
        let variables = width
            + steps
                .iter()
                .filter(|step| matches!(step, Step::Choose { .. }))
                .count();
        'candidates: for lattice in 0..steps.len() {
            let Some(first) = variables.checked_sub(steps.len() - lattice) else {
                continue;
            };
            let independent = |step: &Step| matches!(step, Step::Choose { start, stop } if !start.uses(first) && !stop.uses(first));
            if !steps[lattice..].iter().all(independent) {
                continue;
            }
            let mut slopes = Vec::new();
            for (variable, cell) in itertools::iproduct!(first..variables, &cells) {
                context.spend(cell.size(usize::MAX) as u64)?;
                let Some(slope) = cell.slope(variable, first) else {
                    continue 'candidates;
                };
                slopes.push(slope);
            }
            return Ok(Self {
                steps,
                cells,
                lattice,
                slopes,
            });
        }
        Ok(Self {
            lattice: steps.len(),
            steps,
            cells,
            slopes: Vec::new(),
        })
    }

    /// False if the lattice is empty.
    pub(super) fn fill(&self, lattice: &mut Lattice) -> Option<bool> {
        let Lattice {
            start: first,
            counts,
            steps,
            variables,
            ..
        } = lattice;
        counts.clear();
        for step in &self.steps[self.lattice..] {
            let Step::Choose { start, stop } = step else {
                return None;
            };
            let start = start.value(variables)?;
            counts.push(stop.value(variables)?.checked_sub(start)?);
            if counts[counts.len() - 1] <= 0 {
                return Some(false);
            }
            variables.push(start);
        }
        for (terms, numbers) in [(&self.cells, first), (&self.slopes, steps)] {
            numbers.clear();
            for term in terms {
                numbers.push(term.value(variables)?);
            }
        }
        Some(true)
    }

    /// A text that is equal for two templates only if they leave the same positions, up to `symmetry`.
    ///
    /// `ranges` numbers the ranges of loops, so that a loop whose bounds use another does not quote it in full.
    fn normal_form(
        &self,
        cells: &[String],
        symmetry: Symmetry,
        ranges: &mut HashMap<String, usize>,
    ) -> String {
        let (mut names, mut conditions) = (cells.to_vec(), Vec::new());
        for step in &self.steps {
            match step {
                Step::Require(condition) => conditions.push(condition.normal_form(&names)),
                Step::Choose { start, stop } => {
                    // A variable is named by its range, so that the order of loops does not matter.
                    let bounds =
                        format!("{}:{}", start.normal_form(&names), stop.normal_form(&names));
                    let unused = ranges.len();
                    let range = format!("[{}]", ranges.entry(bounds).or_insert(unused));
                    names.push(format!(
                        "{range}{}",
                        names.iter().filter(|name| name.starts_with(&range)).count()
                    ));
                    conditions.push(names[names.len() - 1].clone());
                }
            }
        }
        let parts = self.cells.chunks(cells.len()).map(|part| {
            let mut part = part
                .iter()
                .map(|cell| cell.normal_form(&names))
                .collect_vec();
            symmetry.normalise(&mut part);
            part.join(" ")
        });
        format!(
            "{} -> {}",
            conditions.iter().sorted().join(" "),
            parts.sorted().join(" + ")
        )
    }
}

/// A game's moves for one number of piles.
#[derive(Clone, Debug)]
pub struct Program {
    pub templates: Vec<Template>,
    /// The least and the greatest of each cell.
    pub bounds: Vec<(i64, i64)>,
    /// The declared symmetry, if rearranging the piles only rearranges the templates.
    pub proved_symmetry: Option<Symmetry>,
}

impl Program {
    pub(super) fn new(
        templates: Vec<Template>,
        bounds: Vec<(i64, i64)>,
        declared: Symmetry,
        context: &Context,
    ) -> Result<Self> {
        let cells = (0..bounds.len())
            .map(|cell| format!("#{cell}"))
            .collect_vec();
        let mut ranges = HashMap::new();
        let mut forms = |cells: &[String]| {
            let form = |template: &Template| {
                context
                    .poll()
                    .map(|()| template.normal_form(cells, declared, &mut ranges))
            };
            templates.iter().map(form).collect::<Result<BTreeSet<_>>>()
        };
        let images = declared.generators(&cells);
        let mut holds = true;
        if !images.is_empty() {
            let own = forms(&cells)?;
            for image in &images {
                holds = holds && forms(image)? == own;
            }
        }
        Ok(Self {
            templates,
            bounds,
            proved_symmetry: holds.then_some(declared),
        })
    }
}
