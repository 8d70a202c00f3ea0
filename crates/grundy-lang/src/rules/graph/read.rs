//! Reading one move on a graph, and making it record what it does.

use itertools::Itertools;

use super::run::{EDGES, GRAPH, MARKED, UNMARKED, VERTICES};
use super::sight::{Sight, sight};
use super::sorts::{Sort, Sorts, unpacked};
use super::traits::{Dependence, GraphTraits, Reach};
use crate::bind::Scope;
use crate::builtins::{Builtin, GraphFunction};
use crate::rules::lines::Declaration;
use crate::rules::read_move::{Dialect, MoveReader};
use crate::rules::statement::{
    Assignment, CHOSEN_SLOT, CHOSEN_UNMARKED_SLOT, CUT_SLOT, Choice, GRAPH_SLOTS, MARKED_SLOT,
    MoveRule, REMOVED_SLOT, SLOTS, Statement, Target,
};
use crate::source::{Faulty, Span};
use crate::syntax::{Comparison, Kind, Node};

/// The sets that a move can name, with their columns.
const SETS: [(&str, usize); 4] = [
    ("vertices", VERTICES),
    ("edges", EDGES),
    ("marked", MARKED),
    ("unmarked", UNMARKED),
];
/// The slot of an item that is about to be unpacked in every order. No name has it.
const UNPACKED_SLOT: usize = GRAPH_SLOTS;

/// Reads a `move` declaration, and adds what its form shows to `traits`.
pub(in crate::rules) fn read_move(
    text: &str,
    declaration: &Declaration,
    parameters: &Scope,
    traits: &mut GraphTraits,
) -> Faulty<MoveRule> {
    let mut scope = parameters.clone();
    for (name, column) in SETS {
        scope.define(name, Kind::Column(column));
    }
    let unnamed = vec![String::new(); UNPACKED_SLOT + 1];
    let written = MoveReader::new(&scope, Dialect::Graph, unnamed).read(text, declaration)?;
    if !written.sets(REMOVED_SLOT) && !written.sets(MARKED_SLOT) {
        return Err(written
            .span
            .fault("this move changes nothing; end it with `remove` or `mark`"));
    }

    let reach = reach(&written.statements);
    let looks_at_marks = written.has(&looks_at_marks);
    let mut checker = Checker::new(written.span);
    for statement in written.statements {
        checker.statement(statement)?;
    }
    let rule = MoveRule {
        statements: checker.statements,
        ..written
    };
    let dependence = match [REMOVED_SLOT, CUT_SLOT, MARKED_SLOT].map(|slot| rule.sets(slot)) {
        [true, false, false] if checker.sight < Sight::Changing => Dependence::Removing,
        [false, false, true] if !looks_at_marks => Dependence::Marking,
        _ => Dependence::General,
    };
    traits.add_move(reach, dependence);
    Ok(rule)
}

fn expression(statement: &Statement) -> Option<&Node> {
    match statement {
        Statement::Choose(Choice { items: node, .. })
        | Statement::Assign(Assignment { value: node, .. })
        | Statement::Require(node) => Some(node),
        Statement::For(_) | Statement::Split(_) => None,
    }
}

/// Choosing from `unmarked` does not count, since the move records that.
fn looks_at_marks(statement: &Statement) -> bool {
    let is_of_marks = |node: &Node| matches!(node.kind, Kind::Column(MARKED | UNMARKED));
    match statement {
        Statement::Choose(choice) if choice.items.kind == Kind::Column(UNMARKED) => false,
        _ => expression(statement).is_some_and(|node| node.any(&is_of_marks)),
    }
}

/// A move stays in a component if all its vertices stem from one choice among those of the graph.
fn reach(statements: &[Statement]) -> Reach {
    let starts = |statement: &Statement| matches!(statement, Statement::Choose(choice) if matches!(choice.items.kind, Kind::Column(_)));
    let looks: usize = statements
        .iter()
        .filter_map(expression)
        .map(looks_at_all)
        .sum();
    if looks == 1 && statements.iter().any(starts) {
        Reach::Component
    } else {
        Reach::Graph
    }
}

/// How often `node` goes through a set of the whole graph. Asking if it has some vertex is not that.
fn looks_at_all(node: &Node) -> usize {
    let is_whole = |node: &Node| matches!(node.kind, Kind::Column(_));
    match &node.kind {
        Kind::Column(_) => 1,
        Kind::Compare(operands, comparisons)
            if matches!(comparisons[..], [Comparison::In | Comparison::NotIn])
                && is_whole(&operands[1]) =>
        {
            looks_at_all(&operands[0])
        }
        _ => node.children().into_iter().map(looks_at_all).sum(),
    }
}

/// Goes through the statements of a move in order.
struct Checker {
    span: Span,
    sorts: Sorts,
    /// That of each slot.
    sights: Vec<Sight>,
    /// The worst sight of anything that decides the move.
    sight: Sight,
    /// The statements so far, as they are to be run.
    statements: Vec<Statement>,
}

impl Checker {
    fn new(span: Span) -> Self {
        Self {
            span,
            sorts: Sorts {
                locals: vec![Sort::Plain; SLOTS],
            },
            sights: vec![Sight::Fixed; SLOTS],
            sight: Sight::Fixed,
            statements: Vec::new(),
        }
    }

    fn statement(&mut self, statement: Statement) -> Faulty<()> {
        match statement {
            Statement::Choose(choice) => self.choice(choice),
            Statement::Require(mut condition) => {
                self.sorts.condition(&mut condition)?;
                self.depend_on(&condition);
                self.statements.push(Statement::Require(condition));
                Ok(())
            }
            Statement::Assign(change) => match change.targets[0].slot() {
                slot @ (REMOVED_SLOT | MARKED_SLOT) => self.effect(slot, change.value),
                _ => self.naming(change),
            },
            Statement::For(_) | Statement::Split(_) => unreachable!("this dialect has neither"),
        }
    }

    fn depend_on(&mut self, node: &Node) {
        self.sight = self.sight.max(sight(node, &mut self.sights));
    }

    fn naming(&mut self, mut change: Assignment) -> Faulty<()> {
        let slot = change.targets[0].slot();
        self.sorts.locals[slot] = self.sorts.of(&mut change.value)?;
        self.sights[slot] = sight(&change.value, &mut self.sights);
        self.statements.push(Statement::Assign(change));
        Ok(())
    }

    /// `remove` or `mark`, with the list of its items.
    fn effect(&mut self, slot: usize, items: Node) -> Faulty<()> {
        for mut item in items.children().into_iter().cloned() {
            let sort = self.sorts.of(&mut item)?;
            let slot = match slot {
                _ if sort.holds_only(&Sort::Vertex) => slot,
                REMOVED_SLOT if sort.holds_only(&Sort::Edge) => CUT_SLOT,
                REMOVED_SLOT => {
                    return Err(item.span.fault("only vertices and edges can be removed"));
                }
                _ => return Err(item.span.fault("only vertices can be marked")),
            };
            self.depend_on(&item);
            // Later, some sets of vertices may be gone though others of their vertices are left.
            let is_flat = sort.item().is_none_or(|inner| inner == Sort::Vertex);
            if !is_flat && sight(&item, &mut self.sights) != Sight::Fixed {
                self.sight = Sight::Changing;
            }
            self.record(slot, item);
        }
        Ok(())
    }

    fn record(&mut self, slot: usize, item: Node) {
        let list = Node {
            span: item.span,
            kind: Kind::List(vec![item]),
        };
        self.statements.push(Statement::append(slot, list));
    }

    fn choice(&mut self, mut choice: Choice) -> Faulty<()> {
        if choice
            .targets
            .iter()
            .any(|target| matches!(target, Target::Item { .. }))
        {
            return Err(self
                .span
                .fault("a choice on a graph gives names, as in `choose u, v in edges`"));
        }
        let (_, item) = self.sorts.items(&mut choice.items)?;
        self.depend_on(&choice.items);
        let is_of_unmarked = choice.items.kind == Kind::Column(UNMARKED);
        let slots: Vec<usize> = choice.targets.iter().map(Target::slot).collect();
        if !slots.iter().all_unique() {
            // With `choose _, _, v in`, one vertex overwrites another before it can be recorded.
            self.sight = Sight::Changing;
        }
        let sorts = match unpacked(item.clone(), slots.len()) {
            Some(sorts) => {
                self.statements.push(Statement::Choose(choice));
                sorts
            }
            None => vec![self.choice_in_every_order(choice, item)?; slots.len()],
        };
        for (slot, sort) in slots.into_iter().zip(sorts) {
            let chosen = || Kind::Local(slot).into();
            if !sort.has_plain() {
                self.record(CHOSEN_SLOT, chosen());
            } else if !sort.holds_only(&Sort::Plain) {
                // Its vertices cannot be told from its numbers.
                self.sight = Sight::Changing;
            }
            if is_of_unmarked {
                self.record(CHOSEN_UNMARKED_SLOT, chosen());
            }
            self.sorts.locals[slot] = sort;
            self.sights[slot] = Sight::Fixed;
        }
        Ok(())
    }

    /// `choose u, v in edges` takes each edge both ways round. Gives the sort of each name.
    fn choice_in_every_order(&mut self, choice: Choice, item: Sort) -> Faulty<Sort> {
        let span = choice.items.span;
        let each = match item {
            Sort::Edge => Sort::Vertex,
            Sort::Set(each) | Sort::Bag(each) => *each,
            _ => return Err(span.fault("these items cannot be unpacked into so many names")),
        };
        let arguments = [Kind::Column(GRAPH), Kind::Local(UNPACKED_SLOT)].map(Node::from);
        let orders = Node::call(Builtin::Graph(GraphFunction::Orders), arguments);
        self.statements.push(Statement::Choose(Choice {
            targets: vec![Target::Slot(UNPACKED_SLOT)],
            items: choice.items,
            label: String::new(),
        }));
        self.statements.push(Statement::Choose(Choice {
            items: Node { span, ..orders },
            ..choice
        }));
        Ok(each)
    }
}
