//! The values that the interpreter gives, by plain recursion.

use std::collections::{BTreeSet, HashMap};

use grundy_core::{Context, Play};
use grundy_lang::rules::RuleFile;

/// Deeper play than this is taken to be endless.
const DEEPEST: usize = 300;

pub struct Oracle<'a> {
    rules: &'a RuleFile,
    play: Play,
    context: &'a Context,
    known: HashMap<Vec<u64>, u64>,
}

impl<'a> Oracle<'a> {
    pub fn new(rules: &'a RuleFile, play: Play, context: &'a Context) -> Self {
        Self {
            rules,
            play,
            context,
            known: HashMap::new(),
        }
    }

    /// None if play from there meets an error, or need not end.
    pub fn value(&mut self, position: &[u64], depth: usize) -> Option<u64> {
        if let Some(&value) = self.known.get(position) {
            return Some(value);
        }
        (depth < DEEPEST).then_some(())?;
        let mut options = BTreeSet::new();
        let listed = self
            .rules
            .for_each_move(position, self.context, &mut |parts, _| {
                options.insert(parts.to_vec());
                Ok(())
            });
        listed.ok()?;
        let mut values = Vec::new();
        for parts in &options {
            let mut sum = 0;
            for part in parts {
                sum ^= self.value(part, depth + 1)?;
            }
            values.push(sum);
        }
        let losing = values.iter().filter(|&&value| value == 0).count() as u64;
        let value = match self.rules.blocking {
            Some(needed) => u64::from(losing >= needed),
            None if values.is_empty() && self.play == Play::Misere => 1,
            None => (0..).find(|value| !values.contains(value))?,
        };
        self.known.insert(position.to_vec(), value);
        Some(value)
    }
}
