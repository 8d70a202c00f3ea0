//! The graphs of a table.

use std::fmt::Write;

use grundy_core::{Context, Result, reject};

use crate::notation::{self, FamilyRange};
use crate::position::GraphPosition;

/// Graphs in order, each by its name. The millions that `geng` lists take some 25 bytes each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct GraphList {
    names: String,
    /// Where each name ends.
    ends: Vec<usize>,
}

impl GraphList {
    /// Reads a file that has a graph or a range of them on each line, or one graph in all.
    pub fn read(text: &str, context: &Context) -> Result<Self> {
        let mut list = Self::default();
        if !notation::is_one_to_a_line(text) {
            notation::refuse_gap(text)?;
            list.push(&GraphPosition::parse(&format!("{text}\n"))?);
            return Ok(list);
        }
        for (number, line) in notation::lines_of(text) {
            context.spend(line.len() as u64)?;
            list.add(line)
                .map_err(|error| error.at(format!("line {number}")))?;
            context.hold_memory((text.len() + list.bytes()) as f64, "holding these graphs")?;
        }
        if list.is_empty() {
            reject!("there is no graph in this");
        }
        Ok(list)
    }

    /// The graphs of a name such as `grid:3x1..12`.
    pub fn of_one_name(text: &str) -> Result<Self> {
        let mut list = Self::default();
        list.add(text)?;
        Ok(list)
    }

    /// Adds one graph, or a range of them, from its text.
    fn add(&mut self, text: &str) -> Result<()> {
        match FamilyRange::parse(text) {
            Some(Ok(range)) => {
                for name in range.names() {
                    self.push(&name);
                }
            }
            _ => self.push(&GraphPosition::parse(text)?),
        }
        Ok(())
    }

    fn push(&mut self, name: &impl std::fmt::Display) {
        write!(self.names, "{name}").expect("a string takes any text");
        self.ends.push(self.names.len());
    }

    /// The number of graphs.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The name of one graph.
    pub fn name(&self, place: usize) -> &str {
        let start = place.checked_sub(1).map_or(0, |earlier| self.ends[earlier]);
        &self.names[start..self.ends[place]]
    }

    fn bytes(&self) -> usize {
        self.names.capacity() + size_of::<usize>() * self.ends.capacity()
    }
}
