//! The tree of an expression.

pub use crate::arithmetic::{Comparison, Operator};
pub use crate::builtins::Builtin;
pub use crate::source::Span;
use crate::value::Value;

/// The deepest that an expression may nest.
pub const MAX_DEPTH: usize = 200;

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Constant(Value),
    /// Binding turns every name into something else.
    Name(String),
    Column(usize),
    Local(usize),
    Not(Box<Node>),
    Binary(Operator, Box<Node>, Box<Node>),
    /// One more operand than comparisons.
    Compare(Vec<Node>, Vec<Comparison>),
    And(Vec<Node>),
    Or(Vec<Node>),
    /// The condition, then the two branches.
    If(Box<[Node; 3]>),
    List(Vec<Node>),
    Call(Builtin, Vec<Node>),
    Generator(Box<Node>, Vec<Clause>),
}

/// `for names in items if conditions…`
#[derive(Clone, Debug)]
pub struct Clause {
    pub names: Vec<String>,
    /// The local slot of the first name; the others follow it.
    pub slot: usize,
    pub items: Node,
    pub conditions: Vec<Node>,
}

impl Node {
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::Constant(_) | Kind::Name(_) | Kind::Column(_) | Kind::Local(_) => Vec::new(),
            Kind::Not(operand) => vec![operand],
            Kind::Binary(_, left, right) => vec![left, right],
            Kind::Compare(nodes, _)
            | Kind::And(nodes)
            | Kind::Or(nodes)
            | Kind::List(nodes)
            | Kind::Call(_, nodes) => nodes.iter().collect(),
            Kind::If(nodes) => nodes.iter().collect(),
            Kind::Generator(element, clauses) => {
                let parts = clauses
                    .iter()
                    .flat_map(|clause| [&clause.items].into_iter().chain(&clause.conditions));
                parts.chain([&**element]).collect()
            }
        }
    }

    pub(crate) fn children_mut(&mut self) -> Vec<&mut Self> {
        match &mut self.kind {
            Kind::Constant(_) | Kind::Name(_) | Kind::Column(_) | Kind::Local(_) => Vec::new(),
            Kind::Not(operand) => vec![operand],
            Kind::Binary(_, left, right) => vec![left, right],
            Kind::Compare(nodes, _)
            | Kind::And(nodes)
            | Kind::Or(nodes)
            | Kind::List(nodes)
            | Kind::Call(_, nodes) => nodes.iter_mut().collect(),
            Kind::If(nodes) => nodes.iter_mut().collect(),
            Kind::Generator(element, clauses) => {
                let parts = clauses.iter_mut().flat_map(|clause| {
                    [&mut clause.items]
                        .into_iter()
                        .chain(&mut clause.conditions)
                });
                parts.chain([&mut **element]).collect()
            }
        }
    }

    /// Whether `test` holds of it or of any part.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    pub(crate) fn depth(&self) -> usize {
        1 + self
            .children()
            .into_iter()
            .map(Self::depth)
            .max()
            .unwrap_or(0)
    }
}
