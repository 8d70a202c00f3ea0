//! The statements of a move, which the interpreter and the compiler both go through.
//!
//! A move keeps its values in numbered slots: the list of piles, then the state, then the names
//! that the move brings in. The names of generators come after all of these.

use crate::source::Span;
use crate::syntax::{Node, Operator};

/// The slot of the list `p`.
pub(super) const PILES_SLOT: usize = 0;
/// The slot of the first state cell. The others follow it.
pub(super) const FIRST_STATE_SLOT: usize = 1;
/// The number of slots for the piles, the state and a move's own names.
pub(super) const SLOTS: usize = 32;
/// The most choices and turns of loops in one move. Each is a recursive call.
pub(super) const MOST_CHOICES: usize = 200;

/// One `move` declaration.
#[derive(Clone, Debug)]
pub(super) struct MoveRule {
    pub span: Span,
    pub statements: Vec<Statement>,
    /// The statements that change the position, as a description of the move quotes them.
    pub changes: Vec<String>,
}

impl MoveRule {
    pub(super) fn splits(&self) -> bool {
        matches!(self.statements.last(), Some(Statement::Split(_)))
    }
}

#[derive(Clone, Debug)]
pub(super) enum Statement {
    Choose(Choice),
    Assign(Assignment),
    /// Drops the move unless this holds.
    Require(Node),
    For(Loop),
    /// Ends the move with a sum. Each item is a position, or a list of them.
    Split(Vec<Node>),
}

/// Where a value goes.
#[derive(Clone, Debug)]
pub(super) enum Target {
    Slot(usize),
    /// An item of the list in a slot.
    Item {
        slot: usize,
        index: Node,
    },
}

/// `choose targets in items`: the rest of the move is made once for each item.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub targets: Vec<Target>,
    pub items: Node,
    /// The targets, as a description of the move names them.
    pub label: String,
}

/// `targets = value`, or with an operator, `targets += value`.
#[derive(Clone, Debug)]
pub(super) struct Assignment {
    pub targets: Vec<Target>,
    pub operator: Option<Operator>,
    pub value: Node,
}

/// `for targets in items: body`: the body is done for every item in turn, within one move.
#[derive(Clone, Debug)]
pub(super) struct Loop {
    pub targets: Vec<Target>,
    pub items: Node,
    pub body: Vec<Statement>,
}

/// What is left to do of a move. A choice may stand inside a loop, and then each of its items goes
/// on with the later turns of that loop.
pub(super) struct Rest<'a, Item> {
    pub statements: &'a [Statement],
    /// The loop whose body these statements end, if there is one.
    pub turns: Option<&'a Turns<'a, Item>>,
}

/// The turns of a loop that are still to come.
pub(super) struct Turns<'a, Item> {
    pub of_loop: &'a Loop,
    pub items: &'a [Item],
    /// What follows the last turn.
    pub after: &'a Rest<'a, Item>,
}

impl<'a, Item> Rest<'a, Item> {
    pub(super) fn whole(rule: &'a MoveRule) -> Self {
        Self {
            statements: &rule.statements,
            turns: None,
        }
    }

    /// What follows the statement at `place`.
    pub(super) fn after(&self, place: usize) -> Self {
        Self {
            statements: &self.statements[place + 1..],
            turns: self.turns,
        }
    }
}

impl<'a, Item> Turns<'a, Item> {
    /// The item of the next turn, and the turns after that one.
    pub(super) fn split_first(&self) -> Option<(&'a Item, Self)> {
        let (item, items) = self.items.split_first()?;
        Some((item, Self { items, ..*self }))
    }

    /// Just these turns, and what follows them.
    pub(super) fn alone(&'a self) -> Rest<'a, Item> {
        Rest {
            statements: &[],
            turns: Some(self),
        }
    }

    /// The body of the loop once, and then these turns.
    pub(super) fn after_body(&'a self) -> Rest<'a, Item> {
        Rest {
            statements: &self.of_loop.body,
            turns: Some(self),
        }
    }
}
