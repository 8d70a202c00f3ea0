//! A game's compiled moves, and the proof that they have the symmetry which its file declares.
//!
//! The symmetry holds if renaming the piles leaves the set of the templates' normal forms as it is.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Result};

use super::template::{Step, Template};
use crate::term::{Form, Name};

/// A game's moves for one number of piles.
#[derive(Clone, Debug)]
pub struct Program {
    /// The forms of move.
    pub templates: Vec<Template>,
    /// The least and the greatest value of each cell.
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
        let is_proved = has_symmetry(&templates, declared, bounds.len(), context)?;
        Ok(Self {
            templates,
            bounds,
            proved_symmetry: is_proved.then_some(declared),
        })
    }
}

fn has_symmetry(
    templates: &[Template],
    symmetry: Symmetry,
    cells: usize,
    context: &Context,
) -> Result<bool> {
    let names = Name::cells(cells);
    let images = symmetry.generators(&names);
    if images.is_empty() {
        return Ok(true);
    }
    let mut normaliser = Normaliser {
        symmetry,
        ranges: HashMap::new(),
    };
    let own = normaliser.forms(templates, &names, context)?;
    for image in &images {
        if normaliser.forms(templates, image, context)? != own {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Equal for two templates only if they leave the same positions, up to a symmetry.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TemplateForm {
    /// The conditions and the variable of each loop, sorted.
    steps: Vec<Form>,
    /// The least image of each position that the move leaves, sorted.
    positions: Vec<Vec<Form>>,
}

struct Normaliser {
    symmetry: Symmetry,
    /// A number for each range of a loop, by which the loop's variable is named. If the name quoted
    /// the range instead, a form could double in size with each loop that depends on another.
    ranges: HashMap<Range<Form>, usize>,
}

impl Normaliser {
    fn forms(
        &mut self,
        templates: &[Template],
        cells: &[Name],
        context: &Context,
    ) -> Result<BTreeSet<TemplateForm>> {
        let mut forms = BTreeSet::new();
        for template in templates {
            context.poll()?;
            forms.insert(self.form(template, cells));
        }
        Ok(forms)
    }

    fn form(&mut self, template: &Template, cells: &[Name]) -> TemplateForm {
        let mut names = cells.to_vec();
        let mut steps = Vec::new();
        for step in &template.steps {
            match step {
                Step::Require(condition) => steps.push(condition.form(&names)),
                Step::Choose { start, stop } => {
                    let name = self.loop_name(start.form(&names)..stop.form(&names), &names);
                    names.push(name);
                    steps.push(Form::Variable(name));
                }
            }
        }
        let mut positions = Vec::new();
        for terms in template.cells.chunks(cells.len()) {
            let mut position: Vec<Form> = terms.iter().map(|cell| cell.form(&names)).collect();
            self.symmetry.normalise(&mut position);
            positions.push(position);
        }
        steps.sort();
        positions.sort();
        TemplateForm { steps, positions }
    }

    /// The name for the variable of a loop over `ends`, which differs from all that are `taken`.
    fn loop_name(&mut self, ends: Range<Form>, taken: &[Name]) -> Name {
        let unused = self.ranges.len();
        let range = *self.ranges.entry(ends).or_insert(unused);
        let has_range =
            |name: &&Name| matches!(name, Name::Chosen { range: own, .. } if *own == range);
        let copy = taken.iter().filter(has_range).count();
        Name::Chosen { range, copy }
    }
}
