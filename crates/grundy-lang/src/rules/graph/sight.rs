//! How the value of an expression changes as vertices are removed.
//!
//! This compares a graph with a later one that still has every vertex that the move has chosen.

use super::run::{EDGES, VERTICES};
use crate::builtins::{Builtin, GraphFunction};
use crate::syntax::{Clause, Comparison, Kind, Node, Operator};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sight {
    /// It is the same in both. Any vertex in it has been chosen.
    Fixed,
    /// It is a collection, and the later one has just those items whose vertices are all left.
    Thinning,
    /// Nothing is known.
    Changing,
}

/// The sight of `node`. `locals` has that of each slot.
pub(super) fn sight(node: &Node, locals: &mut Vec<Sight>) -> Sight {
    if let Kind::Generator(element, clauses) = &node.kind {
        return of_generator(element, clauses, locals);
    }
    let parts: Vec<Sight> = node
        .children()
        .into_iter()
        .map(|part| sight(part, locals))
        .collect();
    let worst = parts.iter().copied().max().unwrap_or(Sight::Fixed);
    match (&node.kind, &parts[..]) {
        (Kind::Local(slot), _) => locals[*slot],
        (Kind::Column(VERTICES | EDGES), _) => Sight::Thinning,
        (Kind::Column(_), _) => Sight::Changing,
        // The first argument of these is the graph.
        (Kind::Call(Builtin::Graph(function), _), [_, given @ ..]) => {
            let is_given_fixed = given.iter().all(|&one| one == Sight::Fixed);
            match function {
                GraphFunction::Degree => Sight::Changing,
                _ if !is_given_fixed => Sight::Changing,
                GraphFunction::Neighbours | GraphFunction::EdgesAt => Sight::Thinning,
                GraphFunction::Edge | GraphFunction::Ends | GraphFunction::Orders => Sight::Fixed,
            }
        }
        (_, _) if worst != Sight::Thinning => worst,
        (Kind::Compare(_, comparisons), [Sight::Fixed, _])
            if matches!(comparisons[0], Comparison::In | Comparison::NotIn) =>
        {
            Sight::Fixed
        }
        (
            Kind::Binary(Operator::Or | Operator::And | Operator::Xor | Operator::Subtract, ..),
            _,
        )
        | (Kind::Call(Builtin::Set | Builtin::List | Builtin::Subsets, _), _)
        | (Kind::Call(Builtin::Combinations, _), [_, Sight::Fixed]) => Sight::Thinning,
        _ => Sight::Changing,
    }
}

/// Only one that picks some items of a collection is thinning: other items may outlast their source.
fn of_generator(element: &Node, clauses: &[Clause], locals: &mut Vec<Sight>) -> Sight {
    let mut sources = Sight::Fixed;
    let mut rest = Sight::Fixed;
    for clause in clauses {
        sources = sources.max(sight(&clause.items, locals));
        locals.resize(clause.slot, Sight::Changing);
        locals.extend(clause.names.iter().map(|_| Sight::Fixed));
        for condition in &clause.conditions {
            rest = rest.max(sight(condition, locals));
        }
    }
    rest = rest.max(sight(element, locals));
    let picks = matches!(clauses, [only] if only.names.len() == 1 && element.kind == Kind::Local(only.slot));
    match (sources, rest) {
        (Sight::Fixed, Sight::Fixed) => Sight::Fixed,
        (Sight::Thinning, Sight::Fixed) if picks => Sight::Thinning,
        _ => Sight::Changing,
    }
}
