//! A normal form of the bound tree, in which different spellings of one formula are equal.
//!
//! Formulas with equal normal forms agree on every row where both have a value. One may fail
//! where the other does not, since the operands of `and`, `or` and `+` are sorted. Each cell is
//! taken to be a whole number or a text.

use std::collections::BTreeSet;

use crate::syntax::{Builtin, Comparison, Kind, Node, Operator};
use crate::value::Value;

/// An expression as a value. The derived order only serves to sort operands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    /// This comes first, so a constant sorts to the left of `==`.
    Constant(Value),
    Name(String),
    Column(usize),
    Local(usize),
    /// A sum of numbers, in ascending order.
    Sum(Vec<Form>),
    /// `True` or `False`.
    Truth(Box<Condition>),
    /// Anything else, with its parts in the order of [`Node::children`].
    Compound(Head, Vec<Form>),
}

/// A compound expression without its parts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Head {
    Binary(Operator),
    And,
    Or,
    If,
    List,
    Call(Builtin),
    Generator(Vec<ClauseShape>),
}

/// A `for` clause without the spelling of its names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ClauseShape {
    names: usize,
    conditions: usize,
}

/// An expression of which only the truth matters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Condition {
    /// Never `>` or `>=`. An order against an integer is `x <= 3` or `3 < x`.
    Compare(Comparison, Form, Form),
    IsTrue(Form),
    IsFalse(Form),
    /// Its parts are not `All` themselves. With no parts, it is true.
    All(BTreeSet<Condition>),
    /// Its parts are not `Any` themselves. With no parts, it is false.
    Any(BTreeSet<Condition>),
}

impl Condition {
    /// The conditions that it joins by `and`, or else itself.
    pub(crate) fn conjuncts(self) -> BTreeSet<Self> {
        match self {
            Self::All(parts) => parts,
            single => [single].into(),
        }
    }

    /// A number that the cell of `column` is at most, wherever it holds.
    pub(crate) fn upper_bound(&self, column: usize) -> Option<i128> {
        let bound_of = |part: &Self| part.upper_bound(column);
        let greatest = |bounds: Option<Vec<i128>>| bounds?.into_iter().max();
        match self {
            Self::All(parts) => parts.iter().filter_map(bound_of).min(),
            Self::Any(parts) => greatest(parts.iter().map(bound_of).collect()),
            Self::Compare(Comparison::Equal, bound, Form::Column(own))
            | Self::Compare(Comparison::LessOrEqual, Form::Column(own), bound)
                if *own == column =>
            {
                bound.as_constant_number()
            }
            Self::Compare(Comparison::In, Form::Column(own), Form::Compound(Head::List, items))
                if *own == column =>
            {
                greatest(items.iter().map(Form::as_constant_number).collect())
            }
            _ => None,
        }
    }

    fn disjuncts(self) -> BTreeSet<Self> {
        match self {
            Self::Any(parts) => parts,
            single => [single].into(),
        }
    }

    fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = parts.into_iter().flat_map(Self::conjuncts);
        Self::joined(parts.collect(), Self::All)
    }

    fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = parts.into_iter().flat_map(Self::disjuncts);
        Self::joined(parts.collect(), Self::Any)
    }

    fn joined(parts: BTreeSet<Self>, join: fn(BTreeSet<Self>) -> Self) -> Self {
        match parts.first() {
            Some(only) if parts.len() == 1 => only.clone(),
            _ => join(parts),
        }
    }
}

impl Form {
    fn integer(number: i128) -> Self {
        Self::Constant(Value::Int(number))
    }

    fn is_boolean(&self) -> bool {
        matches!(self, Self::Truth(_) | Self::Constant(Value::Bool(_)))
    }

    fn as_constant_number(&self) -> Option<i128> {
        match self {
            Self::Constant(value) => value.number(),
            _ => None,
        }
    }

    /// `True` and `False` compare as 1 and 0.
    fn for_comparison(self) -> Self {
        self.as_constant_number().map_or(self, Self::integer)
    }

    /// The terms of a sum whose value is known to be a number.
    fn into_terms(self) -> Vec<Self> {
        match self {
            Self::Sum(terms) => terms,
            Self::Compound(Head::Binary(Operator::Add), terms) => {
                terms.into_iter().flat_map(Self::into_terms).collect()
            }
            single => vec![single],
        }
    }

    fn sum(operands: Vec<Self>) -> Self {
        let mut terms: Vec<Self> = operands.into_iter().flat_map(Self::into_terms).collect();
        terms.sort();
        match terms.as_slice() {
            [Self::Column(only)] => Self::Column(*only),
            _ => Self::Sum(terms),
        }
    }
}

/// Makes normal forms.
pub(crate) struct Normaliser<'a> {
    /// The columns that are known to hold numbers. Others may hold texts, whose sum has an order.
    pub number_columns: &'a [usize],
}

impl Normaliser<'_> {
    fn value(&self, node: &Node) -> Form {
        let parts = || -> Vec<Form> {
            let children = node.children().into_iter();
            children.map(|child| self.value(child)).collect()
        };
        match &node.kind {
            Kind::Constant(value) => Form::Constant(value.clone()),
            Kind::Name(name) => Form::Name(name.clone()),
            Kind::Column(column) => Form::Column(*column),
            Kind::Local(slot) => Form::Local(*slot),
            Kind::Not(operand) => Form::Truth(self.negation(self.condition(operand)).into()),
            Kind::Compare(_, comparisons) => Form::Truth(self.chain(&parts(), comparisons).into()),
            Kind::Binary(operator, ..) => self.binary(*operator, parts()),
            Kind::And(_) => self.junction(Head::And, parts()),
            Kind::Or(_) => self.junction(Head::Or, parts()),
            Kind::If(_) => Form::Compound(Head::If, parts()),
            Kind::List(_) => Form::Compound(Head::List, parts()),
            Kind::Call(builtin, _) => call(*builtin, parts()),
            Kind::Generator(_, clauses) => {
                let shapes = clauses.iter().map(|clause| ClauseShape {
                    names: clause.names.len(),
                    conditions: clause.conditions.len(),
                });
                Form::Compound(Head::Generator(shapes.collect()), parts())
            }
        }
    }

    pub(crate) fn condition(&self, node: &Node) -> Condition {
        self.truth(self.value(node))
    }

    /// Whether its value is sure to be a number, counting `True` and `False`.
    fn is_number(&self, form: &Form) -> bool {
        let is_number = |part| self.is_number(part);
        match form {
            Form::Constant(value) => value.number().is_some(),
            Form::Column(column) => self.number_columns.contains(column),
            Form::Sum(_) | Form::Truth(_) => true,
            // A number times a list is a list. No other operator mixes the two.
            Form::Compound(Head::Binary(Operator::Multiply), parts) => parts.iter().all(is_number),
            Form::Compound(Head::Binary(_), parts) => parts.iter().any(is_number),
            Form::Compound(Head::Call(builtin), _) => {
                builtin.takes_numbers() || matches!(builtin, Builtin::Len | Builtin::Count)
            }
            _ => false,
        }
    }

    /// Whether its value is sure not to be a list, a set or `None`.
    fn is_simple(&self, form: &Form) -> bool {
        matches!(form, Form::Column(_)) || self.is_number(form)
    }

    fn binary(&self, operator: Operator, operands: Vec<Form>) -> Form {
        // This makes a constant of `-1`, which is parsed as `0 - 1`.
        if let [Form::Constant(left), Form::Constant(right)] = operands.as_slice()
            && let (Value::Int(left), Value::Int(right)) = (left, right)
            && let Ok(result) = operator.apply(*left, *right)
        {
            return Form::integer(result);
        }
        let on_truths = operands.iter().all(Form::is_boolean);
        let on_numbers = operands.iter().any(|operand| self.is_number(operand));
        match operator {
            Operator::Add if on_numbers => Form::sum(operands),
            Operator::And if on_truths => self.junction(Head::And, operands),
            Operator::Or if on_truths => self.junction(Head::Or, operands),
            _ => Form::Compound(Head::Binary(operator), operands),
        }
    }

    /// `and` and `or` give one of their operands, so the order matters unless all are truths.
    fn junction(&self, head: Head, operands: Vec<Form>) -> Form {
        let on_truths = operands.iter().all(Form::is_boolean);
        let form = Form::Compound(head, operands);
        if on_truths {
            Form::Truth(self.truth(form).into())
        } else {
            form
        }
    }

    fn truth(&self, form: Form) -> Condition {
        let truths = |parts: Vec<Form>| parts.into_iter().map(|part| self.truth(part));
        match form {
            Form::Truth(condition) => *condition,
            Form::Constant(value) if value.truth() => Condition::all([]),
            Form::Constant(_) => Condition::any([]),
            Form::Compound(Head::And, parts) => Condition::all(truths(parts)),
            Form::Compound(Head::Or, parts) => Condition::any(truths(parts)),
            _ if self.is_simple(&form) => {
                self.compare(Comparison::NotEqual, form, Form::integer(0))
            }
            _ => Condition::IsTrue(form),
        }
    }

    fn negation(&self, condition: Condition) -> Condition {
        let negations = |parts: BTreeSet<_>| parts.into_iter().map(|part| self.negation(part));
        match condition {
            Condition::IsTrue(form) => Condition::IsFalse(form),
            Condition::IsFalse(form) => self.truth(form),
            Condition::All(parts) => Condition::any(negations(parts)),
            Condition::Any(parts) => Condition::all(negations(parts)),
            // Sets are ordered by inclusion, so `not a < b` need not mean `a >= b`.
            Condition::Compare(Comparison::Less | Comparison::LessOrEqual, ref left, ref right)
                if !self.is_simple(left) && !self.is_simple(right) =>
            {
                Condition::IsFalse(Form::Truth(condition.into()))
            }
            Condition::Compare(comparison, left, right) => {
                self.compare(comparison.opposite(), left, right)
            }
        }
    }

    fn chain(&self, operands: &[Form], comparisons: &[Comparison]) -> Condition {
        let link = |(&comparison, pair): (&Comparison, &[Form])| {
            let left = pair[0].clone().for_comparison();
            let right = pair[1].clone().for_comparison();
            self.compare(comparison, left, right)
        };
        Condition::all(comparisons.iter().zip(operands.windows(2)).map(link))
    }

    fn compare(&self, comparison: Comparison, left: Form, right: Form) -> Condition {
        let one_less =
            |form: &Form| Some(Form::integer(form.as_constant_number()?.checked_sub(1)?));
        match comparison {
            Comparison::Greater => self.compare(Comparison::Less, right, left),
            Comparison::GreaterOrEqual => self.compare(Comparison::LessOrEqual, right, left),
            Comparison::Less if let Some(most) = one_less(&right) => {
                Condition::Compare(Comparison::LessOrEqual, left, most)
            }
            Comparison::LessOrEqual if let Some(below) = one_less(&left) => {
                Condition::Compare(Comparison::Less, below, right)
            }
            Comparison::Equal | Comparison::NotEqual if left > right => {
                self.equality(comparison, right, left)
            }
            Comparison::Equal | Comparison::NotEqual => self.equality(comparison, left, right),
            _ => Condition::Compare(comparison, left, right),
        }
    }

    /// `==` or `!=` of sorted operands. A truth that is compared with 0 or 1 stands alone.
    fn equality(&self, comparison: Comparison, left: Form, right: Form) -> Condition {
        match (comparison, left.as_constant_number(), right) {
            (Comparison::Equal, Some(1), Form::Truth(condition))
            | (Comparison::NotEqual, Some(0), Form::Truth(condition)) => *condition,
            (_, Some(0 | 1), Form::Truth(condition)) => self.negation(*condition),
            (.., right) => Condition::Compare(comparison, left, right),
        }
    }
}

fn call(builtin: Builtin, arguments: Vec<Form>) -> Form {
    match (builtin, arguments.as_slice()) {
        (Builtin::Sum, [Form::Compound(Head::List, items)]) => Form::sum(items.clone()),
        _ => Form::Compound(Head::Call(builtin), arguments),
    }
}
