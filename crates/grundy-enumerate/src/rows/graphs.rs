//! What the graphs of some rows have in common.

use grundy_core::Result;
use grundy_lang::{Feature, GraphFeature, SizeLetter, Value};
use itertools::Itertools;

use super::Rows;
use crate::block::Block;

impl Rows {
    /// The names of the sizes that the graph of every row has, as grids have `m` and `n`.
    pub fn family_sizes(&self) -> Result<Vec<&'static str>> {
        if self.schema.graph().is_none() {
            return Ok(Vec::new());
        }
        let names = [SizeLetter::M, SizeLetter::N, SizeLetter::K]
            .map(|letter| Feature::OfGraph(GraphFeature::Size(letter)).name());
        let sizes: Vec<_> = names.iter().map(|name| self.formula(name)).try_collect()?;
        let note_missing = |missing: &mut Vec<&'static str>, block: &Block| {
            for (name, size) in names.into_iter().zip(&sizes) {
                if missing.contains(&name) {
                    continue;
                }
                let column = self.evaluate(size, block)?;
                if (0..block.rows).any(|row| column.get(row) == Value::None) {
                    missing.push(name);
                }
            }
            Ok(())
        };
        let mut common = names.to_vec();
        self.scan(&sizes, note_missing, |missing| {
            common.retain(|name| !missing.contains(name));
            Ok(())
        })?;
        Ok(common)
    }
}
