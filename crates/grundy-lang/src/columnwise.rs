//! The fast path: an expression on whole columns of 64-bit integers.
//!
//! It computes every branch on every row, and gives up on the block at anything unusual:
//! an overflow, an error, a text. [`crate::eval`] then decides what those rows mean.

use std::borrow::Cow;

use grundy_core::Context;

use crate::column::Column;
use crate::syntax::{Builtin, Comparison, Kind, Node, Operator};
use crate::value::Value;

/// The most parts, with every loop unrolled, that are computed on one block. A row at a time has its own limit.
const MOST_PARTS: usize = 20_000;

#[derive(Clone)]
struct Lanes<'a> {
    cells: Cow<'a, [i64]>,
    /// Whether the cells are `True` and `False`.
    boolean: bool,
}

fn ints<'a>(cells: Vec<i64>) -> Lanes<'a> {
    Lanes {
        cells: cells.into(),
        boolean: false,
    }
}

fn bools<'a>(cells: Vec<i64>) -> Lanes<'a> {
    Lanes {
        cells: cells.into(),
        boolean: true,
    }
}

fn zip(left: &Lanes, right: &Lanes, mut combine: impl FnMut(i64, i64) -> i64) -> Vec<i64> {
    left.cells
        .iter()
        .zip(right.cells.iter())
        .map(|(&a, &b)| combine(a, b))
        .collect()
}

fn try_zip<'a>(
    left: &Lanes,
    right: &Lanes,
    combine: impl Fn(i64, i64) -> Option<i64>,
) -> Option<Lanes<'a>> {
    let mut failed = false;
    let cells = zip(left, right, |a, b| {
        let result = combine(a, b);
        failed |= result.is_none();
        result.unwrap_or(0)
    });
    (!failed).then(|| ints(cells))
}

fn binary<'a>(operator: Operator, left: &Lanes, right: &Lanes) -> Option<Lanes<'a>> {
    let bitwise = |cells: Vec<i64>| {
        Some(Lanes {
            cells: cells.into(),
            boolean: left.boolean && right.boolean,
        })
    };
    let wide = |a: i64, b: i64| operator.apply(a.into(), b.into()).ok()?.try_into().ok();
    match operator {
        Operator::Add => try_zip(left, right, i64::checked_add),
        Operator::Subtract => try_zip(left, right, i64::checked_sub),
        Operator::Multiply => try_zip(left, right, i64::checked_mul),
        Operator::Divide => try_zip(left, right, |a, b| {
            if b > 0 {
                Some(a.div_euclid(b))
            } else {
                wide(a, b)
            }
        }),
        Operator::Remainder => try_zip(left, right, |a, b| {
            if b > 0 {
                Some(a.rem_euclid(b))
            } else {
                wide(a, b)
            }
        }),
        Operator::And => bitwise(zip(left, right, |a, b| a & b)),
        Operator::Or => bitwise(zip(left, right, |a, b| a | b)),
        Operator::Xor => bitwise(zip(left, right, |a, b| a ^ b)),
        Operator::Power | Operator::ShiftLeft | Operator::ShiftRight => try_zip(left, right, wide),
    }
}

fn compare(comparison: Comparison, left: &Lanes, right: &Lanes) -> Option<Vec<i64>> {
    Some(match comparison {
        Comparison::Equal => zip(left, right, |a, b| (a == b).into()),
        Comparison::NotEqual => zip(left, right, |a, b| (a != b).into()),
        Comparison::Less => zip(left, right, |a, b| (a < b).into()),
        Comparison::LessOrEqual => zip(left, right, |a, b| (a <= b).into()),
        Comparison::Greater => compare(Comparison::Less, right, left)?,
        Comparison::GreaterOrEqual => compare(Comparison::LessOrEqual, right, left)?,
        Comparison::In | Comparison::NotIn => return None,
    })
}

/// Combines lanes of one type into that type.
fn merge<'a>(all: Vec<Lanes<'a>>, combine: impl Fn(i64, i64) -> i64) -> Option<Lanes<'a>> {
    let mut all = all.into_iter();
    let first = all.next()?;
    all.try_fold(first, |so_far, next| {
        (so_far.boolean == next.boolean).then(|| Lanes {
            cells: zip(&so_far, &next, &combine).into(),
            ..so_far
        })
    })
}

struct Block<'a> {
    columns: &'a [Column],
    rows: usize,
    locals: Vec<Lanes<'a>>,
    parts_left: usize,
    context: &'a Context,
}

impl<'a> Block<'a> {
    fn filled(&self, number: i64) -> Vec<i64> {
        vec![number; self.rows]
    }

    fn all(&mut self, nodes: &[Node]) -> Option<Vec<Lanes<'a>>> {
        nodes.iter().map(|node| self.lanes(node)).collect()
    }

    /// The items of a list whose length is the same on every row.
    fn items(&mut self, node: &Node) -> Option<Vec<Lanes<'a>>> {
        match &node.kind {
            Kind::List(items) if items.len() <= 64 => self.all(items),
            Kind::Generator(element, clauses) => {
                let [clause] = clauses.as_slice() else {
                    return None;
                };
                if clause.names.len() > 1 || !clause.conditions.is_empty() {
                    return None;
                }
                let items = self.items(&clause.items)?.into_iter().map(|item| {
                    self.locals.truncate(clause.slot);
                    self.locals.push(item);
                    self.lanes(element)
                });
                items.collect()
            }
            _ => None,
        }
    }

    fn lanes(&mut self, node: &Node) -> Option<Lanes<'a>> {
        self.parts_left = self.parts_left.checked_sub(1)?;
        self.context.spend(self.rows as u64 / 8).ok()?;
        match &node.kind {
            Kind::Constant(Value::Int(number)) => {
                Some(ints(self.filled((*number).try_into().ok()?)))
            }
            Kind::Constant(Value::Bool(truth)) => Some(bools(self.filled((*truth).into()))),
            Kind::Column(column) => match &self.columns[*column] {
                Column::Ints(cells) => Some(Lanes {
                    cells: cells.into(),
                    boolean: false,
                }),
                _ => None,
            },
            Kind::Local(slot) => Some(self.locals[*slot].clone()),
            Kind::Not(operand) => Some(bools(
                self.lanes(operand)?
                    .cells
                    .iter()
                    .map(|&cell| (cell == 0).into())
                    .collect(),
            )),
            Kind::Binary(operator, left, right) => {
                binary(*operator, &self.lanes(left)?, &self.lanes(right)?)
            }
            Kind::Compare(operands, comparisons) => self
                .outcome_test(operands, comparisons)
                .or_else(|| self.list_test(operands, comparisons))
                .or_else(|| {
                    let operands = self.all(operands)?;
                    let links = comparisons
                        .iter()
                        .zip(operands.windows(2))
                        .map(|(&how, pair)| compare(how, &pair[0], &pair[1]).map(bools));
                    merge(links.collect::<Option<_>>()?, |a, b| a & b)
                }),
            Kind::And(operands) => merge(self.all(operands)?, |a, b| if a == 0 { a } else { b }),
            Kind::Or(operands) => merge(self.all(operands)?, |a, b| if a == 0 { b } else { a }),
            Kind::If(nodes) => {
                let [condition, chosen, otherwise] = self.all(&**nodes)?.try_into().ok()?;
                let cells = (0..self.rows).map(|row| {
                    if condition.cells[row] != 0 {
                        chosen.cells[row]
                    } else {
                        otherwise.cells[row]
                    }
                });
                (chosen.boolean == otherwise.boolean).then(|| Lanes {
                    cells: cells.collect(),
                    boolean: chosen.boolean,
                })
            }
            Kind::Call(builtin, arguments) => self.call(*builtin, arguments),
            _ => None,
        }
    }

    /// `p == (a, b, c)`, of which a guess has one for each family of exceptions.
    fn list_test(&mut self, operands: &[Node], comparisons: &[Comparison]) -> Option<Lanes<'a>> {
        let ([Comparison::Equal], [left, right]) = (comparisons, operands) else {
            return None;
        };
        let (left, right) = (self.items(left)?, self.items(right)?);
        let same = left
            .iter()
            .zip(&right)
            .map(|(left, right)| compare(Comparison::Equal, left, right).map(bools));
        merge(
            same.collect::<Option<_>>()
                .filter(|_| left.len() == right.len())?,
            |a, b| a & b,
        )
    }

    /// `lose` and `win` in a table of outcomes.
    fn outcome_test(&self, operands: &[Node], comparisons: &[Comparison]) -> Option<Lanes<'a>> {
        let (Kind::Column(column), Kind::Constant(Value::Text(text))) =
            (&operands[0].kind, &operands[1].kind)
        else {
            return None;
        };
        let (Column::Outcomes(cells), [Comparison::Equal], "P" | "N") =
            (&self.columns[*column], comparisons, &**text)
        else {
            return None;
        };
        let losing = &**text == "P";
        Some(bools(
            cells
                .iter()
                .map(|&cell| ((cell == 0) == losing).into())
                .collect(),
        ))
    }

    fn call(&mut self, builtin: Builtin, arguments: &[Node]) -> Option<Lanes<'a>> {
        if builtin.takes_numbers() {
            let given = self.all(arguments)?;
            return try_zip(&given[0], given.last()?, |a, b| {
                builtin.on_numbers(a.into(), b.into()).ok()?.try_into().ok()
            });
        }
        if let (Builtin::Len, Kind::Column(column)) = (builtin, &arguments[0].kind) {
            let Column::Strings { length, .. } = self.columns[*column] else {
                return None;
            };
            return Some(ints(self.filled(length.into())));
        }
        let items = if arguments.len() == 1 {
            self.items(&arguments[0])
        } else {
            self.all(arguments)
        }?;
        let fold = |operator, start| {
            items
                .iter()
                .try_fold(ints(self.filled(start)), |so_far, item| {
                    binary(operator, &so_far, item)
                })
        };
        let truths = || {
            items
                .iter()
                .map(|item| bools(item.cells.iter().map(|&cell| (cell != 0).into()).collect()))
                .collect()
        };
        match builtin {
            Builtin::Sum => fold(Operator::Add, 0),
            Builtin::Prod => fold(Operator::Multiply, 1),
            Builtin::Xor => fold(Operator::Xor, 0),
            Builtin::Len => Some(ints(self.filled(items.len() as i64))),
            Builtin::All => merge(truths(), |a, b| a & b),
            Builtin::Any => merge(truths(), |a, b| a | b),
            Builtin::Min => merge(items, i64::min),
            Builtin::Max => merge(items, i64::max),
            _ => None,
        }
    }
}

pub(crate) fn evaluate(
    node: &Node,
    columns: &[Column],
    rows: usize,
    context: &Context,
) -> Option<Column> {
    let lanes = Block {
        columns,
        rows,
        locals: Vec::new(),
        parts_left: MOST_PARTS,
        context,
    }
    .lanes(node)?;
    Some(if lanes.boolean {
        Column::Bools(lanes.cells.into_owned())
    } else {
        Column::Ints(lanes.cells.into_owned())
    })
}
