//! The tree of an expression.

use std::hash::{Hash, Hasher};

use crate::builtins::Builtin;
use crate::operator::{Comparison, Operator};
use crate::source::Span;
use crate::value::Value;

/// The deepest that an expression may nest. Trees are walked recursively, so this guards the stack.
pub const MAX_DEPTH: usize = 200;

/// An expression. Two are equal if they have the same tree, wherever they were written.
///
/// ```
/// use grundy_lang::syntax::{Comparison, Node, Operator};
///
/// let total = Node::binary(Operator::Add, Node::name("p1"), Node::name("p2"));
/// let residue = Node::binary(Operator::Remainder, total, Node::integer(3));
/// let claim = Node::compare(Comparison::Equal, Node::name("g"), residue);
/// assert_eq!(claim.to_string(), "g == (p1 + p2) % 3");
/// ```
#[derive(Clone, Debug)]
pub struct Node {
    /// What it is, with its parts.
    pub kind: Kind,
    /// Where it was written. Empty for a tree that was built in code.
    pub span: Span,
}

/// The kinds of expression.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A number, a text, `True`, `False` or `None`.
    Constant(Value),
    /// A name as it was written. Binding replaces each one by its meaning.
    Name(String),
    /// The cell of this column, in a bound tree.
    Column(usize),
    /// The loop variable or the name of a move in this slot, in a bound tree.
    Local(usize),
    /// `not a`
    Not(Box<Node>),
    /// `a + b` and the like. A sign is one too: `-a` is `0 - a`, and `~a` is `-1 - a`.
    Binary(Operator, Box<Node>, Box<Node>),
    /// A chain such as `a < b <= c`, with one more operand than comparisons.
    Compare(Vec<Node>, Vec<Comparison>),
    /// `a and b and …`
    And(Vec<Node>),
    /// `a or b or …`
    Or(Vec<Node>),
    /// The condition, the value if it holds, and the value otherwise.
    If(Box<[Node; 3]>),
    /// `[a, b]` or `(a, b)`.
    List(Vec<Node>),
    /// A function and its arguments. Indices, slices, sets and `a..b` are calls too.
    Call(Builtin, Vec<Node>),
    /// An element and the `for` clauses that follow it, outermost first.
    Generator(Box<Node>, Vec<Clause>),
}

/// `for names in items if conditions…`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clause {
    /// The loop variables. If there are several, each item is unpacked into them.
    pub names: Vec<String>,
    /// The local slot of the first name; the others follow it. Binding sets this.
    pub slot: usize,
    /// What the loop goes through.
    pub items: Node,
    /// An item is skipped unless all of these hold.
    pub conditions: Vec<Node>,
}

impl Node {
    /// Its direct parts.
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
                let mut parts = Vec::new();
                for clause in clauses {
                    parts.push(&clause.items);
                    parts.extend(&clause.conditions);
                }
                parts.push(element);
                parts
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
                let mut parts = Vec::new();
                for clause in clauses {
                    parts.push(&mut clause.items);
                    parts.extend(&mut clause.conditions);
                }
                parts.push(element);
                parts
            }
        }
    }

    /// Whether `test` holds of it or of any part.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    pub(crate) fn depth(&self) -> usize {
        let deepest_part = self.children().into_iter().map(Self::depth).max();
        1 + deepest_part.unwrap_or(0)
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.kind.hash(state);
    }
}
