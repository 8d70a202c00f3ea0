//! An expression as a [`Term`], once the number of piles is known.
//!
//! Whatever does not depend on the position is computed now. Lists must have a known
//! length; anything else is declined, with the part that is to blame.

use std::sync::Arc;

use grundy_core::Context;
use itertools::Itertools;

use crate::eval::{Evaluator, holds};
use crate::source::{Fault, Faulty, Span};
use crate::syntax::{Builtin, Clause, Comparison, Kind, Node, Operator};
use crate::term::{self, Shared, Term};
use crate::value::{DEEPEST_LIST, Value};

const MOST_STEPS: usize = 2_000_000;
const LARGEST_TERM: usize = 20_000;
const LONGEST_LIST: i128 = 100_000;
/// The most items that are folded into one term, which nests as deep.
const LONGEST_FOLD: usize = LARGEST_TERM / 32;
/// Parts of a value are quick to go through: this many count as one step.
const PARTS_PER_STEP: usize = 8;

#[derive(Clone, Debug)]
pub(crate) enum Partial {
    Known(Value),
    Number(Shared),
    /// With some item unknown.
    List(Arc<[Partial]>),
}

impl Partial {
    pub(crate) fn list(items: Vec<Self>) -> Self {
        let known = items.iter().map(|item| {
            if let Self::Known(value) = item {
                Some(value.clone())
            } else {
                None
            }
        });
        known.collect::<Option<_>>().map_or_else(
            || Self::List(items.into()),
            |values| Self::Known(Value::List(values)),
        )
    }

    pub(crate) fn number(&self, span: Span) -> Faulty<Shared> {
        match self {
            Self::Number(term) => Ok(term.clone()),
            Self::Known(value) => value
                .number()
                .and_then(|number| number.try_into().ok())
                .map(term::int)
                .ok_or_else(|| span.fault("this is not a 64-bit number")),
            Self::List(_) => Err(span.fault("a list stands where a number is needed")),
        }
    }

    pub(crate) fn items(&self, span: Span) -> Faulty<Vec<Self>> {
        match self {
            Self::Known(value) => Ok(value
                .items()
                .map_err(|error| span.blame(error))?
                .iter()
                .cloned()
                .map(Self::Known)
                .collect()),
            Self::List(items) => Ok(items.to_vec()),
            Self::Number(_) => Err(span.fault("a number stands where a list is needed")),
        }
    }

    fn is_list(&self) -> bool {
        matches!(self, Self::List(_) | Self::Known(Value::List(_)))
    }

    pub(crate) fn known(&self, span: Span) -> Faulty<&Value> {
        if let Self::Known(value) = self {
            Ok(value)
        } else {
            Err(span.fault("this must not depend on the position"))
        }
    }

    /// Its parts, with a shared one counted each time that it occurs. None if they are more than `limit`.
    fn size(&self, depth: usize, limit: usize) -> Option<usize> {
        let size = match self {
            Self::Known(value) => value.weight(limit as u64) as usize,
            Self::Number(term) => {
                Some(term.size(LARGEST_TERM)).filter(|&size| size <= LARGEST_TERM)?
            }
            Self::List(_) if depth > DEEPEST_LIST => return None,
            Self::List(items) => items.iter().try_fold(1, |sum, item| {
                Some(sum + item.size(depth + 1, limit.checked_sub(sum)?)?)
            })?,
        };
        (size <= limit).then_some(size)
    }

    /// A term that is not 0 where this is true.
    pub(crate) fn truth(&self) -> Shared {
        match self {
            Self::Known(value) => term::int(value.truth().into()),
            Self::Number(term) => term.clone(),
            Self::List(_) => term::int(1),
        }
    }
}

fn number(term: Term) -> Partial {
    Partial::Number(Arc::new(term))
}

fn negated(term: Shared) -> Term {
    Term::Compare(Comparison::Equal, term, term::int(0))
}

/// An item of a generator, and the conditions under which it is there.
type Guarded = (Vec<Shared>, Partial);

pub(crate) struct Unroller<'a> {
    pub columns: Vec<Partial>,
    pub locals: Vec<Partial>,
    /// That the items of the lists at hand are defined. A list fails if an item does, even one that is never used.
    pub conditions: Vec<Shared>,
    steps: usize,
    pub context: &'a Context,
}

pub(crate) fn too_large(span: Span) -> Fault {
    span.fault("this is too large to unroll")
}

impl<'a> Unroller<'a> {
    pub(crate) fn new(columns: Vec<Partial>, context: &'a Context) -> Self {
        Self {
            columns,
            locals: Vec::new(),
            conditions: Vec::new(),
            steps: 0,
            context,
        }
    }

    pub(crate) fn spend(&mut self, steps: usize, span: Span) -> Faulty<()> {
        self.steps += steps;
        if self.steps > MOST_STEPS {
            return Err(too_large(span));
        }
        self.context
            .spend(steps as u64)
            .map_err(|error| span.blame(error))
    }

    /// Pays for a value by its size, so that nothing which goes through it can take long.
    pub(crate) fn admit(&mut self, value: Partial, span: Span) -> Faulty<Partial> {
        let size = value.size(0, MOST_STEPS).ok_or_else(|| too_large(span))?;
        self.spend(1 + size / PARTS_PER_STEP, span).map(|()| value)
    }

    pub(crate) fn value(&mut self, node: &Node) -> Faulty<Partial> {
        let outer = self.conditions.len();
        let mut value = self.unchecked(node)?;
        if self.conditions.len() > outer
            && let Ok(term) = value.number(node.span)
        {
            let defined = Term::All(self.conditions.split_off(outer));
            value = number(Term::If(defined.into(), term.clone(), term));
        }
        self.admit(value, node.span)
    }

    /// Notes that `value` is evaluated, whatever becomes of it.
    pub(crate) fn evaluates(&mut self, value: &Partial) {
        if let Partial::Number(term) = value
            && term.can_fail()
        {
            self.conditions.push(term::is_defined(term));
        }
    }

    fn list(&mut self, items: Vec<Partial>) -> Partial {
        items.iter().for_each(|item| self.evaluates(item));
        Partial::list(items)
    }

    fn all(&mut self, nodes: &[Node]) -> Faulty<Vec<Partial>> {
        nodes.iter().map(|node| self.value(node)).collect()
    }

    fn unchecked(&mut self, node: &Node) -> Faulty<Partial> {
        let span = node.span;
        Ok(match &node.kind {
            Kind::Constant(value) => Partial::Known(value.clone()),
            Kind::Name(_) => return Err(span.fault("this name is not bound")),
            Kind::Column(column) => self.columns[*column].clone(),
            Kind::Local(slot) => self.locals[*slot].clone(),
            Kind::Not(operand) => match self.value(operand)? {
                Partial::Known(value) => Partial::Known(Value::Bool(!value.truth())),
                other => number(negated(other.truth())),
            },
            Kind::Binary(operator, left, right) => binary(
                *operator,
                &self.value(left)?,
                &self.value(right)?,
                span,
                self.context,
            )?,
            Kind::Compare(operands, comparisons) => self.chain(operands, comparisons, span)?,
            Kind::And(operands) => self.junction(operands, false)?,
            Kind::Or(operands) => self.junction(operands, true)?,
            Kind::If(nodes) => match self.value(&nodes[0])? {
                Partial::Known(condition) => {
                    self.value(&nodes[if condition.truth() { 1 } else { 2 }])?
                }
                condition => number(Term::If(
                    condition.truth(),
                    self.value(&nodes[1])?.number(span)?,
                    self.value(&nodes[2])?.number(span)?,
                )),
            },
            Kind::List(items) => self.all(items).map(|items| self.list(items))?,
            Kind::Generator(..) => {
                unguarded(self.guarded(node)?, span).map(|items| self.list(items))?
            }
            Kind::Call(builtin, arguments) => self.call(*builtin, arguments, span)?,
        })
    }

    /// `or` if `decisive`, else `and`.
    fn junction(&mut self, operands: &[Node], decisive: bool) -> Faulty<Partial> {
        let mut terms = Vec::new();
        for (place, operand) in operands.iter().enumerate() {
            let value = self.value(operand)?;
            let decides = matches!(&value, Partial::Known(known) if known.truth() == decisive)
                || place + 1 == operands.len();
            if decides && terms.is_empty() {
                return Ok(value);
            }
            if decides || !matches!(value, Partial::Known(_)) {
                terms.push(value.number(operand.span)?);
            }
            if decides {
                break;
            }
        }
        if terms.iter().all(|term| term.is_boolean()) {
            return Ok(number(if decisive {
                Term::Any(terms)
            } else {
                Term::All(terms)
            }));
        }
        if terms.len() > LONGEST_FOLD {
            return Err(too_large(operands[0].span));
        }
        let choose = |later: Shared, first: Shared| {
            Arc::new(if decisive {
                Term::If(first.clone(), first, later)
            } else {
                Term::If(first.clone(), later, first)
            })
        };
        Ok(Partial::Number(
            terms
                .into_iter()
                .rev()
                .reduce(choose)
                .unwrap_or_else(|| term::int(0)),
        ))
    }

    fn chain(
        &mut self,
        operands: &[Node],
        comparisons: &[Comparison],
        span: Span,
    ) -> Faulty<Partial> {
        let (mut left, mut links) = (self.value(&operands[0])?, Vec::new());
        for (&comparison, operand) in comparisons.iter().zip(&operands[1..]) {
            let right = self.value(operand)?;
            if matches!(&right, Partial::Known(Value::List(items) | Value::Set(items)) if items.is_empty())
            {
                self.evaluates(&left);
            }
            match (&left, &right) {
                (Partial::Known(left), Partial::Known(right))
                    if holds(comparison, left, right).map_err(|error| span.blame(error))? => {}
                (Partial::Known(_), Partial::Known(_)) if links.is_empty() => {
                    return Ok(Partial::Known(Value::Bool(false)));
                }
                _ => links.push(compare(comparison, &left, &right, span)?),
            }
            left = right;
        }
        Ok(match links.len() {
            0 => Partial::Known(Value::Bool(true)),
            1 => Partial::Number(links.remove(0)),
            _ => number(Term::All(links)),
        })
    }

    pub(crate) fn assign(
        &mut self,
        slot: usize,
        names: usize,
        item: Partial,
        span: Span,
    ) -> Faulty<()> {
        let parts = if names == 1 {
            vec![item]
        } else {
            item.items(span)?
        };
        if parts.len() != names {
            return Err(span.fault("this cannot be unpacked"));
        }
        self.locals.resize(slot, Partial::Known(Value::None));
        self.locals.extend(parts);
        Ok(())
    }

    fn guarded(&mut self, node: &Node) -> Faulty<Vec<Guarded>> {
        let Kind::Generator(element, clauses) = &node.kind else {
            return Ok(self
                .value(node)?
                .items(node.span)?
                .into_iter()
                .map(|item| (Vec::new(), item))
                .collect());
        };
        let mut items = Vec::new();
        self.generate(element, clauses, Vec::new(), &mut items)
            .map(|()| items)
    }

    fn generate(
        &mut self,
        element: &Node,
        clauses: &[Clause],
        guards: Vec<Shared>,
        items: &mut Vec<Guarded>,
    ) -> Faulty<()> {
        let Some((clause, inner)) = clauses.split_first() else {
            return self.value(element).map(|item| items.push((guards, item)));
        };
        'items: for item in self.value(&clause.items)?.items(clause.items.span)? {
            self.spend(1, clause.items.span)?;
            self.assign(clause.slot, clause.names.len(), item, clause.items.span)?;
            let mut guards = guards.clone();
            for condition in &clause.conditions {
                match self.value(condition)? {
                    Partial::Known(known) if known.truth() => {}
                    Partial::Known(_) => continue 'items,
                    unknown => guards.push(unknown.truth()),
                }
            }
            self.generate(element, inner, guards, items)?;
        }
        Ok(())
    }

    fn call(&mut self, builtin: Builtin, nodes: &[Node], span: Span) -> Faulty<Partial> {
        let blame = |error| span.blame(error);
        let declined = || span.fault(format!("{} cannot be unrolled here", builtin.name()));
        let reduces =
            builtin.folds() || matches!(builtin, Builtin::Any | Builtin::All | Builtin::Len);
        let arguments = if reduces && nodes.len() == 1 {
            let items = self.guarded(&nodes[0])?;
            if builtin == Builtin::Len && matches!(nodes[0].kind, Kind::Generator(..)) {
                items.iter().for_each(|(_, item)| self.evaluates(item));
            }
            if items.iter().any(|(guards, _)| !guards.is_empty()) {
                return reduce_guarded(builtin, items, span)?.ok_or_else(declined);
            }
            vec![Partial::list(unguarded(items, span)?)]
        } else {
            self.all(nodes)?
        };
        if let Partial::Known(Value::List(known)) = Partial::list(arguments.clone()) {
            if builtin == Builtin::Grundy || builtin.size(&known).map_err(blame)? > LONGEST_LIST {
                return Err(declined());
            }
            return builtin.apply(&known).map(Partial::Known).map_err(blame);
        }
        if builtin.takes_numbers() {
            return Ok(number(Term::Call(
                builtin,
                arguments[0].number(span)?,
                arguments[arguments.len() - 1].number(span)?,
            )));
        }
        if matches!(
            builtin,
            Builtin::Range | Builtin::Grundy | Builtin::IntInBase
        ) {
            return Err(declined());
        }
        let items = match (builtin, &arguments[..]) {
            (Builtin::Sum, [list, start]) if list.is_list() => {
                [vec![start.clone()], list.items(span)?].concat()
            }
            (_, [_, _, ..]) if builtin.folds() => arguments.clone(),
            _ => arguments[0].items(span)?,
        };
        let numbers = || {
            items
                .iter()
                .map(|item| item.number(span))
                .collect::<Faulty<Vec<_>>>()
        };
        Ok(match builtin {
            // Each sorted item quotes all the others, and a gcd nests as deep as its list is long.
            Builtin::Sorted | Builtin::Gcd if items.len() > LONGEST_FOLD => {
                return Err(too_large(span));
            }
            Builtin::Min => number(Term::Ranked(0, numbers()?)),
            Builtin::Max => number(Term::Ranked(items.len() - 1, numbers()?)),
            Builtin::Sorted => numbers().map(|all| {
                Partial::list(
                    (0..all.len())
                        .map(|rank| number(Term::Ranked(rank, all.clone())))
                        .collect(),
                )
            })?,
            Builtin::Gcd => Partial::Number(numbers()?.into_iter().fold(term::int(0), |a, b| {
                Arc::new(Term::Call(Builtin::Gcd, a, b))
            })),
            Builtin::Count => {
                let equal = items.iter().map(|item| {
                    Ok((
                        Vec::new(),
                        Partial::Number(compare(Comparison::Equal, item, &arguments[1], span)?),
                    ))
                });
                reduce_guarded(Builtin::Sum, equal.collect::<Faulty<_>>()?, span)?
                    .ok_or_else(declined)?
            }
            Builtin::Index if let Partial::Number(index) = &arguments[1] => {
                let constants = numbers()?
                    .iter()
                    .map(|item| {
                        if let Term::Int(number) = **item {
                            Some(number)
                        } else {
                            None
                        }
                    })
                    .collect::<Option<_>>();
                number(Term::Pick(index.clone(), constants.ok_or_else(declined)?))
            }
            // These only rearrange, so they can be run on the items' places.
            Builtin::Index
            | Builtin::Slice
            | Builtin::Reversed
            | Builtin::List
            | Builtin::Combinations
            | Builtin::Subsets => {
                let places = Value::List((0..items.len() as i128).map(Value::Int).collect());
                let known: Vec<Value> = [Ok(places)]
                    .into_iter()
                    .chain(
                        arguments[1..]
                            .iter()
                            .map(|argument| argument.known(span).cloned()),
                    )
                    .collect::<Faulty<_>>()?;
                if builtin.size(&known).map_err(blame)? > LONGEST_LIST {
                    return Err(declined());
                }
                at_places(&builtin.apply(&known).map_err(blame)?, &items)
            }
            Builtin::Enumerate => {
                let start = arguments
                    .get(1)
                    .map_or(Ok(term::int(0)), |start| start.number(span))?;
                let numbered = |(place, item)| {
                    let number = term::binary(Operator::Add, start.clone(), term::int(place));
                    let number = if let Term::Int(known) = *number {
                        Partial::Known(Value::Int(known.into()))
                    } else {
                        Partial::Number(number)
                    };
                    Partial::list(vec![number, item])
                };
                Partial::list((0..).zip(items).map(numbered).collect())
            }
            Builtin::Zip => {
                let lists: Vec<_> = arguments
                    .iter()
                    .map(|list| list.items(span))
                    .try_collect()?;
                let shortest = lists.iter().map(Vec::len).min().unwrap_or(0);
                let across = |place: usize| {
                    Partial::list(lists.iter().map(|list| list[place].clone()).collect())
                };
                Partial::list((0..shortest).map(across).collect())
            }
            Builtin::Len => Partial::Known(Value::Int(items.len() as i128)),
            _ => reduce_guarded(
                builtin,
                items.into_iter().map(|item| (Vec::new(), item)).collect(),
                span,
            )?
            .ok_or_else(declined)?,
        })
    }
}

fn at_places(places: &Value, items: &[Partial]) -> Partial {
    match places {
        Value::List(places) => {
            Partial::list(places.iter().map(|place| at_places(place, items)).collect())
        }
        place => items[place.number().unwrap_or(0) as usize].clone(),
    }
}

fn unguarded(items: Vec<Guarded>, span: Span) -> Faulty<Vec<Partial>> {
    let plain = |(guards, item): Guarded| {
        if guards.is_empty() {
            Ok(item)
        } else {
            Err(span.fault("the length of this list depends on the position"))
        }
    };
    items.into_iter().map(plain).collect()
}

/// A reduction in which an absent item counts as the neutral one, if there is one.
fn reduce_guarded(builtin: Builtin, items: Vec<Guarded>, span: Span) -> Faulty<Option<Partial>> {
    let (operator, neutral) = match builtin {
        _ if items.len() > LONGEST_FOLD => return Ok(None),
        Builtin::Sum | Builtin::Len | Builtin::Any => (Operator::Add, 0),
        Builtin::Xor => (Operator::Xor, 0),
        Builtin::Prod | Builtin::All => (Operator::Multiply, 1),
        _ => return Ok(None),
    };
    let present = |(guards, item): Guarded| {
        let item = if builtin == Builtin::Len {
            term::int(1)
        } else {
            item.number(span)?
        };
        Ok(if guards.is_empty() {
            item
        } else {
            Arc::new(Term::If(
                Arc::new(Term::All(guards)),
                item,
                term::int(neutral),
            ))
        })
    };
    let terms: Vec<Shared> = items.into_iter().map(present).collect::<Faulty<_>>()?;
    Ok(Some(match builtin {
        Builtin::Any => number(Term::Any(terms)),
        Builtin::All => number(Term::All(terms)),
        _ => Partial::Number(terms.into_iter().fold(term::int(neutral), |so_far, item| {
            term::binary(operator, so_far, item)
        })),
    }))
}

pub(crate) fn binary(
    operator: Operator,
    left: &Partial,
    right: &Partial,
    span: Span,
    context: &Context,
) -> Faulty<Partial> {
    Ok(match (left, right) {
        (Partial::Known(left), Partial::Known(right)) => {
            Partial::Known(Evaluator::new(&[], None, context).binary(operator, left, right, span)?)
        }
        _ if operator == Operator::Add && left.is_list() && right.is_list() => {
            Partial::list([left.items(span)?, right.items(span)?].concat())
        }
        _ => Partial::Number(term::binary(
            operator,
            left.number(span)?,
            right.number(span)?,
        )),
    })
}

fn compare(comparison: Comparison, left: &Partial, right: &Partial, span: Span) -> Faulty<Shared> {
    let equal = |(left, right): (&Partial, &Partial)| compare(Comparison::Equal, left, right, span);
    Ok(Arc::new(match comparison {
        Comparison::In => Term::Any(
            right
                .items(span)?
                .iter()
                .map(|item| equal((left, item)))
                .collect::<Faulty<_>>()?,
        ),
        Comparison::NotIn => negated(compare(Comparison::In, left, right, span)?),
        Comparison::NotEqual if left.is_list() => negated(equal((left, right))?),
        Comparison::Equal if left.is_list() && right.is_list() => {
            let (left, right) = (left.items(span)?, right.items(span)?);
            if left.len() == right.len() {
                Term::All(left.iter().zip(&right).map(equal).try_collect()?)
            } else {
                Term::Int(0)
            }
        }
        _ => Term::Compare(comparison, left.number(span)?, right.number(span)?),
    }))
}
