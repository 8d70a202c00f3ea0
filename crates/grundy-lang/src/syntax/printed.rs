//! A tree as text that parses back to the same tree. Claims, guesses and rules all print this way.

use std::fmt::{self, Display, Formatter};

use super::printer::{Printer, Style};
use super::tree::Node;

/// A tree that is ready to display. [`Node::printed`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Printed<'a> {
    node: &'a Node,
    style: Style,
    columns: &'a [String],
    locals: &'a [String],
}

impl Node {
    /// Its text in a chosen style. Its own `Display` is [`Style::Plain`].
    pub fn printed(&self, style: Style) -> Printed<'_> {
        Printed {
            node: self,
            style,
            columns: &[],
            locals: &[],
        }
    }
}

impl<'a> Printed<'a> {
    /// Gives the names that a bound tree needs: of the columns, and of the locals by slot.
    /// Generators name their own locals.
    pub fn with_names(self, columns: &'a [String], locals: &'a [String]) -> Self {
        Self {
            columns,
            locals,
            ..self
        }
    }
}

impl Display for Printed<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mut printer = Printer {
            out,
            style: self.style,
            columns: self.columns,
            locals: self.locals.to_vec(),
        };
        printer.expression(self.node)
    }
}

impl Display for Node {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.printed(Style::Plain).fmt(out)
    }
}
