//! Estimating the work of loops from a few positions.

use fastrand::Rng;
use grundy_lang::rules::{Step, Template};

use crate::space::Space;

const POSITIONS: usize = 48;
/// The mean of each of these groups is taken, and then their median. So one position with vast
/// loops does not decide.
const GROUPS: usize = 3;
/// Any will do. It is fixed so that a game always gets the same method.
const SEED: u64 = 1;

/// Rows from all over a space.
pub(crate) struct Sample {
    rows: Vec<Vec<i64>>,
}

impl Sample {
    pub fn new(space: &Space) -> Self {
        let mut random = Rng::with_seed(SEED);
        let mut row = |_| {
            let ends = space.low.iter().zip(&space.high);
            let mut row: Vec<i64> = ends.map(|(&low, &high)| random.i64(low..=high)).collect();
            row[..space.ascending].sort_unstable();
            row
        };
        Self {
            rows: (0..POSITIONS).map(&mut row).collect(),
        }
    }

    /// The share of the rows that pass `test`.
    pub fn share(&self, test: impl Fn(&[i64]) -> bool) -> f64 {
        let passing = self.rows.iter().filter(|row| test(row)).count();
        passing as f64 / POSITIONS as f64
    }

    /// About how many turns the loops of `template` take for one row.
    pub fn turns(&self, template: &Template) -> f64 {
        if !template.steps.iter().any(Step::is_loop) {
            return 0.0;
        }
        let mut random = Rng::with_seed(SEED);
        let mut variables = Vec::new();
        let mut mean = |rows: &[Vec<i64>]| {
            let mut turns = 0.0;
            for row in rows {
                variables.clone_from(row);
                probe(template, &mut variables, &mut random, &mut turns);
            }
            turns / rows.len() as f64
        };
        let mut means: Vec<f64> = self
            .rows
            .chunks(POSITIONS / GROUPS)
            .map(&mut mean)
            .collect();
        means.sort_by(f64::total_cmp);
        means[GROUPS / 2]
    }
}

/// Knuth's estimate of the size of a tree: it goes down one random path, and takes the others to
/// be alike. It stops where a term fails.
fn probe(
    template: &Template,
    variables: &mut Vec<i64>,
    random: &mut Rng,
    turns: &mut f64,
) -> Option<()> {
    let mut paths = 1.0;
    for step in &template.steps {
        match step {
            Step::Require(condition) => (condition.value(variables)? != 0).then_some(())?,
            Step::Choose { start, stop } => {
                let range = start.value(variables)?..stop.value(variables)?;
                (!range.is_empty()).then_some(())?;
                paths *= range.end.abs_diff(range.start) as f64;
                *turns += paths;
                variables.push(random.i64(range));
            }
        }
    }
    Some(())
}
