//! What the graphs of some rows have in common.

use grundy_core::Result;
use grundy_lang::{Feature, GraphFeature, Value};
use itertools::Itertools;

use super::Rows;
use crate::block::Block;

impl Rows {
    /// The names of the sizes that the graph of every row has, as grids have `m` and `n`.
    pub fn family_sizes(&self) -> Result<Vec<&'static str>> {
        if self.schema.graph().is_none() {
            return Ok(Vec::new());
        }
        let is_size =
            |feature: &Feature| matches!(feature, Feature::OfGraph(GraphFeature::Size(_)));
        let mut names = Feature::OF_GRAPHS
            .into_iter()
            .filter(is_size)
            .map(Feature::name)
            .collect_vec();
        let sizes: Vec<_> = names.iter().map(|&name| self.formula(name)).try_collect()?;
        let note_missing = |missing: &mut Vec<usize>, block: &Block| {
            for (place, size) in sizes.iter().enumerate() {
                if !missing.contains(&place) {
                    let column = self.evaluate(size, block)?;
                    let is_missing = (0..block.rows).any(|row| column.get(row) == Value::None);
                    missing.extend(is_missing.then_some(place));
                }
            }
            Ok(())
        };
        let all = names.clone();
        self.scan(&sizes, note_missing, |missing| {
            names.retain(|name| !missing.iter().any(|&place| all[place] == *name));
            Ok(())
        })?;
        Ok(names)
    }
}
