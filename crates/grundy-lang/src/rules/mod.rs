//! Rule files. `docs/rules.md` describes the language.
//!
//! [`run`] interprets a move and defines its meaning. [`compile`] turns the moves, for one
//! number of piles, into [`Template`]s, which are fast to run and can be reasoned about.

mod compile;
mod parse;
mod run;
mod template;
mod walk;

use std::ops::RangeInclusive;

use grundy_core::symmetry::Symmetry;

pub use template::{Program, Step, Template};

use crate::column::Alphabet;
use crate::source::{Source, Span};
use crate::syntax::{Node, Operator};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Ordered,
    Unordered,
    Cyclic,
}

/// A number of a position that is not a pile, such as whether a pass is left.
#[derive(Clone, Debug)]
pub struct StateCell {
    pub name: String,
    pub bounds: Option<RangeInclusive<u64>>,
}

impl StateCell {
    /// Whether it can have this value.
    pub fn allows(&self, value: u64) -> bool {
        self.bounds
            .as_ref()
            .is_none_or(|bounds| bounds.contains(&value))
    }
}

#[derive(Clone, Debug)]
pub enum Board {
    Piles {
        count: Option<usize>,
        order: Order,
        state: Vec<StateCell>,
    },
    Strings {
        alphabet: Alphabet,
        ring: bool,
        rewrites: Vec<(String, String)>,
    },
}

/// Where a value goes. Slot 0 holds the piles, and the state follows.
#[derive(Clone, Debug)]
enum Target {
    Slot(usize),
    Item(usize, Node),
}

#[derive(Clone, Debug)]
enum Statement {
    /// Goes on once for each item. `label` is how a move's description names it.
    Choose {
        targets: Vec<Target>,
        items: Node,
        label: String,
    },
    Assign {
        targets: Vec<Target>,
        operator: Option<Operator>,
        value: Node,
    },
    Require(Node),
    /// Does the body for every item in turn.
    For {
        targets: Vec<Target>,
        items: Node,
        body: Vec<Statement>,
    },
    Split(Vec<Node>),
}

#[derive(Clone, Debug)]
struct MoveRule {
    span: Span,
    statements: Vec<Statement>,
}

/// A game's rules, with its parameters filled in.
#[derive(Clone, Debug)]
pub struct RuleFile {
    source: Source,
    pub board: Board,
    pub parameters: Vec<(String, i64)>,
    /// Empty if the piles have no names.
    pub pile_names: Vec<String>,
    /// What the file says is true of the game.
    pub claims: Vec<String>,
    moves: Vec<MoveRule>,
    /// The slots that the statements of a move use.
    slots: usize,
}

/// What is left to do: statements, then the turns of the loops around them.
struct Rest<'a, Item> {
    statements: &'a [Statement],
    looping: Option<Looping<'a, Item>>,
}

/// A loop's targets, its remaining items and its body; then what follows the loop.
type Looping<'a, Item> = (
    &'a [Target],
    &'a [Item],
    &'a [Statement],
    &'a Rest<'a, Item>,
);

impl RuleFile {
    pub fn text(&self) -> &str {
        &self.source.text
    }

    pub fn state_count(&self) -> usize {
        if let Board::Piles { state, .. } = &self.board {
            state.len()
        } else {
            0
        }
    }

    /// What the file declares, for a position of this many cells.
    pub fn symmetry(&self, cells: usize) -> Symmetry {
        match self.board {
            Board::Piles {
                order: Order::Unordered,
                ..
            } => Symmetry::Unordered(cells - self.state_count()),
            Board::Piles {
                order: Order::Cyclic,
                ..
            } => Symmetry::Cyclic(cells - self.state_count()),
            _ => Symmetry::Ordered,
        }
    }

    pub fn splits(&self) -> bool {
        self.moves
            .iter()
            .any(|rule| matches!(rule.statements.last(), Some(Statement::Split(_))))
    }
}
