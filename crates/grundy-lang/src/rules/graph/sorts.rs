//! What sort of thing each expression of a move gives.
//!
//! The interpreter holds a vertex as its number, and a set in the order of those numbers. A move
//! that passes this check can see neither, so it does the same on isomorphic graphs.

use itertools::Itertools;

use super::run::{EDGES, GRAPH};
use crate::builtins::{Builtin, GraphFunction};
use crate::source::{Fault, Faulty, Span};
use crate::syntax::{Clause, Comparison, Kind, Node, Operator};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    /// A number, a truth, or a list of those that is the same however the vertices are numbered.
    Plain,
    Vertex,
    Edge,
    Set(Box<Sort>),
    /// A list whose order depends on the numbering.
    Bag(Box<Sort>),
    /// A list as it is written, which is not plain. `[]` is one too.
    Tuple(Vec<Sort>),
}

impl Sort {
    fn set_of(item: Self) -> Self {
        Self::Set(item.into())
    }

    fn bag_of(item: Self) -> Self {
        Self::Bag(item.into())
    }

    fn is_empty(&self) -> bool {
        *self == Self::Tuple(Vec::new())
    }

    /// The sort of its items, if it has any and they are of one sort.
    pub(super) fn item(&self) -> Option<Self> {
        match self {
            Self::Plain => Some(Self::Plain),
            Self::Vertex | Self::Edge => None,
            Self::Set(item) | Self::Bag(item) => Some((**item).clone()),
            Self::Tuple(items) if items.is_empty() => Some(Self::Plain),
            Self::Tuple(items) => items.iter().all_equal_value().ok().cloned(),
        }
    }

    /// Whether all that it holds, at any depth, is of this sort.
    pub(super) fn holds_only(&self, sort: &Self) -> bool {
        match self {
            Self::Set(item) | Self::Bag(item) => item.holds_only(sort),
            Self::Tuple(items) => items.iter().all(|item| item.holds_only(sort)),
            _ => self == sort,
        }
    }

    /// Whether any of it is a number that is no vertex.
    pub(super) fn has_plain(&self) -> bool {
        match self {
            Self::Set(item) | Self::Bag(item) => item.has_plain(),
            Self::Tuple(items) => items.iter().any(Self::has_plain),
            _ => *self == Self::Plain,
        }
    }

    /// Whether `==` means the same for it under every numbering.
    fn can_be_compared(&self) -> bool {
        match self {
            Self::Bag(_) => false,
            Self::Tuple(items) => items.iter().all(Self::can_be_compared),
            _ => true,
        }
    }

    /// A sort that covers both.
    fn or(self, other: Self) -> Option<Self> {
        if self == other {
            return Some(self);
        }
        let items = [self, other].into_iter().filter(|sort| !sort.is_empty());
        let item = items.map(|sort| sort.item()).all_equal_value().ok()??;
        Some(Self::bag_of(item))
    }
}

fn sees_numbering(span: Span) -> Fault {
    span.fault(
        "this would depend on how the vertices are numbered: they have no order, and are no numbers; \
         to pick one, write `choose`",
    )
}

/// The sorts of the slots of a move.
pub(super) struct Sorts {
    pub locals: Vec<Sort>,
}

impl Sorts {
    /// The sort of `node`. Each function of the graph in it is given the graph.
    pub(super) fn of(&mut self, node: &mut Node) -> Faulty<Sort> {
        let span = node.span;
        let sort = match &mut node.kind {
            Kind::Constant(_) | Kind::Name(_) => Some(Sort::Plain),
            Kind::Column(EDGES) => Some(Sort::set_of(Sort::Edge)),
            Kind::Column(_) => Some(Sort::set_of(Sort::Vertex)),
            Kind::Local(slot) => Some(self.locals[*slot].clone()),
            Kind::Not(operand) => Some(self.condition(operand)?),
            Kind::And(operands) | Kind::Or(operands) => {
                for operand in operands {
                    self.condition(operand)?;
                }
                Some(Sort::Plain)
            }
            Kind::If(parts) => {
                let [condition, chosen, otherwise] = &mut **parts;
                self.condition(condition)?;
                let either = self.of(chosen)?.or(self.of(otherwise)?);
                return either
                    .ok_or_else(|| span.fault("the two values of this are of different sorts"));
            }
            Kind::Binary(operator, left, right) => {
                binary(*operator, self.of(left)?, self.of(right)?)
            }
            Kind::Compare(operands, comparisons) => {
                let sorts = self.of_each(operands)?;
                let mut pairs = sorts.iter().tuple_windows().zip(&*comparisons);
                let is_sound = pairs.all(|((left, right), &sign)| can_compare(sign, left, right));
                is_sound.then_some(Sort::Plain)
            }
            Kind::List(items) => match self.of_each(items)? {
                sorts if sorts.iter().all_equal_value() == Ok(&Sort::Plain) => Some(Sort::Plain),
                sorts => Some(Sort::Tuple(sorts)),
            },
            Kind::Generator(element, clauses) => Some(self.generator(element, clauses)?),
            Kind::Call(Builtin::Graph(function), arguments) => {
                let given = self.of_each(arguments)?;
                arguments.insert(0, Kind::Column(GRAPH).into());
                return of_graph(*function, &given)
                    .map_err(|wanted| span.fault(format!("this takes {wanted}")));
            }
            Kind::Call(builtin, arguments) => call(*builtin, &self.of_each(arguments)?),
        };
        sort.ok_or_else(|| sees_numbering(span))
    }

    fn of_each(&mut self, nodes: &mut [Node]) -> Faulty<Vec<Sort>> {
        nodes.iter_mut().map(|node| self.of(node)).collect()
    }

    /// Checks `node` as a condition, and makes it give no more than its truth.
    pub(super) fn condition(&mut self, node: &mut Node) -> Faulty<Sort> {
        match self.of(node)? {
            Sort::Plain => {}
            Sort::Vertex | Sort::Edge => {
                return Err(node.span.fault("a vertex or an edge is not true or false"));
            }
            _ => node.kind = (!!node.clone()).kind,
        }
        Ok(Sort::Plain)
    }

    /// The sort of `node`, and then that of its items.
    pub(super) fn items(&mut self, node: &mut Node) -> Faulty<(Sort, Sort)> {
        let whole = self.of(node)?;
        match whole.item() {
            Some(item) => Ok((whole, item)),
            None if whole == Sort::Edge => {
                Err(node.span.fault("write ends(…) for the ends of an edge"))
            }
            None => Err(node
                .span
                .fault("expected a set or a list of things of one sort")),
        }
    }

    fn generator(&mut self, element: &mut Node, clauses: &mut [Clause]) -> Faulty<Sort> {
        let mut is_in_order = true;
        for clause in clauses {
            let (whole, item) = self.items(&mut clause.items)?;
            is_in_order &= whole == Sort::Plain;
            self.locals.resize(clause.slot, Sort::Plain);
            match unpacked(item, clause.names.len()) {
                Some(sorts) => self.locals.extend(sorts),
                None => {
                    return Err(clause.items.span.fault(
                        "the ends of an edge and the items of a set have no order, so only `choose` \
                         can name them one by one; here write `for e in …`, and ends(e)",
                    ));
                }
            }
            for condition in &mut clause.conditions {
                self.condition(condition)?;
            }
        }
        Ok(match self.of(element)? {
            Sort::Plain if is_in_order => Sort::Plain,
            item => Sort::bag_of(item),
        })
    }
}

/// The sort of each of `count` names for one item. None if that would take an order which it lacks.
pub(super) fn unpacked(item: Sort, count: usize) -> Option<Vec<Sort>> {
    match item {
        _ if count == 1 => Some(vec![item]),
        Sort::Plain => Some(vec![Sort::Plain; count]),
        Sort::Tuple(sorts) if sorts.len() == count => Some(sorts),
        _ => None,
    }
}

fn binary(operator: Operator, left: Sort, right: Sort) -> Option<Sort> {
    match (operator, &left, &right) {
        (_, Sort::Plain, Sort::Plain) => Some(Sort::Plain),
        (Operator::Or | Operator::And | Operator::Xor | Operator::Subtract, Sort::Set(_), _) => {
            (left == right).then_some(left)
        }
        (Operator::Add, Sort::Bag(_) | Sort::Tuple(_), Sort::Bag(_) | Sort::Tuple(_)) => {
            left.or(right)?.item().map(Sort::bag_of)
        }
        _ => None,
    }
}

fn can_compare(comparison: Comparison, left: &Sort, right: &Sort) -> bool {
    match comparison {
        Comparison::In | Comparison::NotIn => {
            left.can_be_compared() && right.item().as_ref() == Some(left)
        }
        Comparison::Equal | Comparison::NotEqual => left.can_be_compared() && left == right,
        _ => matches!(left, Sort::Plain | Sort::Set(_)) && left == right,
    }
}

/// The error says what the function takes.
fn of_graph(function: GraphFunction, given: &[Sort]) -> Result<Sort, &'static str> {
    let are_vertices = given[0].holds_only(&Sort::Vertex);
    match function {
        GraphFunction::Neighbours if are_vertices => Ok(Sort::set_of(Sort::Vertex)),
        GraphFunction::EdgesAt if are_vertices => Ok(Sort::set_of(Sort::Edge)),
        GraphFunction::Neighbours | GraphFunction::EdgesAt => Err("a vertex, or some vertices"),
        GraphFunction::Degree if given == [Sort::Vertex] => Ok(Sort::Plain),
        GraphFunction::Degree => Err("one vertex"),
        GraphFunction::Edge if given == [Sort::Vertex, Sort::Vertex] => Ok(Sort::Edge),
        GraphFunction::Edge => Err("two vertices"),
        GraphFunction::Ends if given[0].holds_only(&Sort::Edge) => Ok(Sort::set_of(Sort::Vertex)),
        GraphFunction::Ends | GraphFunction::Orders => Err("an edge, or some edges"),
    }
}

/// None if the call could see the numbering.
fn call(builtin: Builtin, given: &[Sort]) -> Option<Sort> {
    let is_plain = |sort: &Sort| *sort == Sort::Plain;
    if given.iter().all(is_plain) {
        return Some(Sort::Plain);
    }
    let item = given[0].item()?;
    let is_rest_plain = given[1..].iter().all(is_plain);
    match builtin {
        Builtin::Count => can_compare(Comparison::In, &given[1], &given[0]).then_some(Sort::Plain),
        _ if !is_rest_plain => None,
        Builtin::Len => Some(Sort::Plain),
        Builtin::Any | Builtin::All | Builtin::Sorted | Builtin::MinOr | Builtin::MaxOr => {
            is_plain(&item).then_some(Sort::Plain)
        }
        // With a list to start from, `sum` would join lists in the order that they come.
        _ if builtin.folds() => (is_plain(&item) && given.len() == 1).then_some(Sort::Plain),
        Builtin::Set if is_plain(&item) => Some(Sort::Plain),
        Builtin::Set => item.can_be_compared().then(|| Sort::set_of(item)),
        Builtin::List => Some(Sort::bag_of(item)),
        Builtin::Combinations | Builtin::Subsets => Some(Sort::bag_of(Sort::bag_of(item))),
        _ => None,
    }
}
