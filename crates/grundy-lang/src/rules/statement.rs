//! The statements of a move, which the interpreter and the compiler both go through.
//!
//! A move keeps its values in numbered slots: the list of piles, then the state, then the names
//! that the move brings in. The names of generators come after all of these.

use crate::source::Span;
use crate::syntax::{Kind, Node, Operator};

/// The slot of the list `p`.
pub(super) const PILES_SLOT: usize = 0;
/// The slot of the first state cell. The others follow it.
pub(super) const FIRST_STATE_SLOT: usize = 1;
/// A move on a partition starts with `p`, and then these three lists.
pub(super) const CONJUGATE_SLOT: usize = 1;
pub(super) const CELLS_SLOT: usize = 2;
pub(super) const HOOKS_SLOT: usize = 3;
/// A move on a graph starts with empty lists, in which it gathers what it does.
pub(super) const REMOVED_SLOT: usize = 0;
pub(super) const CUT_SLOT: usize = 1;
pub(super) const MARKED_SLOT: usize = 2;
pub(super) const CHOSEN_SLOT: usize = 3;
pub(super) const CHOSEN_UNMARKED_SLOT: usize = 4;
/// The number of those lists.
pub(super) const GRAPH_SLOTS: usize = 5;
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

    /// Whether some statement sets `slot`, or an item of it.
    pub(super) fn sets(&self, slot: usize) -> bool {
        let is_it = |target: &Target| target.slot() == slot;
        any_statement(&self.statements, &|statement| {
            statement.targets().iter().any(is_it)
        })
    }

    /// Whether `test` holds of some statement, within loops too.
    pub(super) fn has(&self, test: &dyn Fn(&Statement) -> bool) -> bool {
        any_statement(&self.statements, test)
    }
}

fn any_statement(statements: &[Statement], test: &dyn Fn(&Statement) -> bool) -> bool {
    statements.iter().any(|statement| match statement {
        Statement::For(of_loop) => test(statement) || any_statement(&of_loop.body, test),
        _ => test(statement),
    })
}

impl Statement {
    /// Adds the list `items` to the one in `slot`.
    pub(super) fn append(slot: usize, items: Node) -> Self {
        Self::Assign(Assignment {
            targets: vec![Target::Slot(slot)],
            operator: Some(Operator::Add),
            value: items,
        })
    }

    fn targets(&self) -> &[Target] {
        match self {
            Self::Choose(Choice { targets, .. })
            | Self::Assign(Assignment { targets, .. })
            | Self::For(Loop { targets, .. }) => targets,
            Self::Require(_) | Self::Split(_) => &[],
        }
    }

    /// Whether one of its own expressions reads `slot`.
    pub(super) fn reads(&self, slot: usize) -> bool {
        let reads = |node: &Node| node.any(&|part| part.kind == Kind::Local(slot));
        let by_index =
            |target: &Target| matches!(target, Target::Item { index, .. } if reads(index));
        self.targets().iter().any(by_index)
            || match self {
                Self::Choose(Choice { items: node, .. })
                | Self::Assign(Assignment { value: node, .. })
                | Self::For(Loop { items: node, .. })
                | Self::Require(node) => reads(node),
                Self::Split(parts) => parts.iter().any(reads),
            }
    }
}

impl Target {
    pub(super) fn slot(&self) -> usize {
        let (Self::Slot(slot) | Self::Item { slot, .. }) = *self;
        slot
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
