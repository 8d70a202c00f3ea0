//! The fast path: an expression on whole columns of 64-bit integers.
//!
//! It computes every branch on every row, and gives up on the block at anything unusual: an
//! overflow, an error, a text. The rows are then evaluated one at a time, which decides what they
//! mean. So here None is never an error.

use grundy_core::Context;

use super::lanes::Lanes;
use crate::column::Column;
use crate::syntax::{Builtin, Clause, Comparison, Kind, Node, Operator};
use crate::value::Value;

/// The most parts of an expression, with every loop unrolled, that are computed on one block.
const MOST_PARTS: usize = 20_000;
/// Each item of a list takes a column of memory, so a longer list is left to the rows.
const LONGEST_LIST: usize = 64;
/// One part on this many rows costs about as much as one step of the evaluator.
const ROWS_PER_STEP: u64 = 8;

/// The value of `node` on each of `rows` rows, unless it gives up.
pub(crate) fn evaluate(
    node: &Node,
    columns: &[Column],
    rows: usize,
    context: &Context,
) -> Option<Column> {
    let mut block = Block {
        columns,
        rows,
        locals: Vec::new(),
        parts_left: MOST_PARTS,
        context,
    };
    block.lanes(node).map(Lanes::into_column)
}

/// The rows that an expression is being computed on.
struct Block<'a> {
    columns: &'a [Column],
    rows: usize,
    /// The values of the loop variables, by slot.
    locals: Vec<Lanes<'a>>,
    parts_left: usize,
    context: &'a Context,
}

impl<'a> Block<'a> {
    fn constant(&self, number: i64) -> Lanes<'a> {
        Lanes::ints(vec![number; self.rows])
    }

    fn lanes(&mut self, node: &Node) -> Option<Lanes<'a>> {
        self.parts_left = self.parts_left.checked_sub(1)?;
        self.context.spend(self.rows as u64 / ROWS_PER_STEP).ok()?;
        match &node.kind {
            Kind::Constant(Value::Int(number)) => Some(self.constant((*number).try_into().ok()?)),
            Kind::Constant(Value::Bool(truth)) => {
                Some(Lanes::bools(vec![(*truth).into(); self.rows]))
            }
            Kind::Column(column) => match &self.columns[*column] {
                Column::Ints(cells) => Some(Lanes::ints(cells)),
                _ => None,
            },
            Kind::Local(slot) => Some(self.locals[*slot].clone()),
            Kind::Not(operand) => Some(self.lanes(operand)?.negation()),
            Kind::Binary(operator, left, right) => {
                self.lanes(left)?.binary(*operator, &self.lanes(right)?)
            }
            Kind::Compare(operands, comparisons) => self.comparison(operands, comparisons),
            Kind::And(operands) => {
                Lanes::merge(self.each(operands)?, |a, b| if a == 0 { a } else { b })
            }
            Kind::Or(operands) => {
                Lanes::merge(self.each(operands)?, |a, b| if a == 0 { b } else { a })
            }
            Kind::If(parts) => {
                let [condition, chosen, otherwise] = self.each(&**parts)?.try_into().ok()?;
                condition.choose(&chosen, &otherwise)
            }
            Kind::Call(builtin, arguments) => self.call(*builtin, arguments),
            _ => None,
        }
    }

    fn each(&mut self, nodes: &[Node]) -> Option<Vec<Lanes<'a>>> {
        nodes.iter().map(|node| self.lanes(node)).collect()
    }

    /// The items of a list whose length is the same on every row.
    fn items(&mut self, node: &Node) -> Option<Vec<Lanes<'a>>> {
        match &node.kind {
            Kind::List(items) if items.len() <= LONGEST_LIST => self.each(items),
            Kind::Generator(element, clauses) if let [clause] = clauses.as_slice() => {
                self.generate(element, clause)
            }
            _ => None,
        }
    }

    fn generate(&mut self, element: &Node, clause: &Clause) -> Option<Vec<Lanes<'a>>> {
        if clause.names.len() > 1 || !clause.conditions.is_empty() {
            return None;
        }
        let mut elements = Vec::new();
        for item in self.items(&clause.items)? {
            self.locals.truncate(clause.slot);
            self.locals.push(item);
            elements.push(self.lanes(element)?);
        }
        Some(elements)
    }

    fn comparison(&mut self, operands: &[Node], comparisons: &[Comparison]) -> Option<Lanes<'a>> {
        if let ([Comparison::Equal], [left, right]) = (comparisons, operands) {
            let special = self.outcome_test(left, right);
            if let Some(lanes) = special.or_else(|| self.list_test(left, right)) {
                return Some(lanes);
            }
        }
        let operands = self.each(operands)?;
        let mut links = Vec::new();
        for (&comparison, pair) in comparisons.iter().zip(operands.windows(2)) {
            links.push(pair[0].compare(comparison, &pair[1])?);
        }
        Lanes::merge(links, |a, b| a & b)
    }

    /// `outcome == "P"` or `"N"`, which are what `lose` and `win` mean in a table of outcomes.
    fn outcome_test(&self, left: &Node, right: &Node) -> Option<Lanes<'a>> {
        let (Kind::Column(column), Kind::Constant(Value::Text(text))) = (&left.kind, &right.kind)
        else {
            return None;
        };
        match (&self.columns[*column], &**text) {
            (Column::Outcomes(cells), "P") => Some(Lanes::ints(cells).negation()),
            (Column::Outcomes(cells), "N") => Some(Lanes::ints(cells).truth()),
            _ => None,
        }
    }

    /// `p == (a, b, c)`. A guess has one of these for each family of exceptions.
    fn list_test(&mut self, left: &Node, right: &Node) -> Option<Lanes<'a>> {
        let left = self.items(left)?;
        let right = self.items(right)?;
        if left.len() != right.len() {
            return None;
        }
        let pairs = left.iter().zip(&right);
        let equal = pairs.map(|(left, right)| left.compare(Comparison::Equal, right));
        Lanes::merge(equal.collect::<Option<_>>()?, |a, b| a & b)
    }

    fn call(&mut self, builtin: Builtin, arguments: &[Node]) -> Option<Lanes<'a>> {
        if builtin.takes_numbers() {
            let given = self.each(arguments)?;
            return given[0].try_zip(given.last()?, |a, b| {
                builtin.on_numbers(a.into(), b.into()).ok()?.try_into().ok()
            });
        }
        if let (Builtin::Len, Kind::Column(column)) = (builtin, &arguments[0].kind) {
            let Column::Strings { length, .. } = self.columns[*column] else {
                return None;
            };
            return Some(self.constant(length.into()));
        }
        let items = match arguments {
            [list] => self.items(list)?,
            several => self.each(several)?,
        };
        let truths = || items.iter().map(Lanes::truth).collect();
        match builtin {
            Builtin::Sum => self.fold(0, Operator::Add, &items),
            Builtin::Prod => self.fold(1, Operator::Multiply, &items),
            Builtin::Xor => self.fold(0, Operator::Xor, &items),
            Builtin::Len => Some(self.constant(items.len() as i64)),
            Builtin::All => Lanes::merge(truths(), |a, b| a & b),
            Builtin::Any => Lanes::merge(truths(), |a, b| a | b),
            Builtin::Min => Lanes::merge(items, i64::min),
            Builtin::Max => Lanes::merge(items, i64::max),
            _ => None,
        }
    }

    fn fold(&self, start: i64, operator: Operator, items: &[Lanes<'a>]) -> Option<Lanes<'a>> {
        let mut result = self.constant(start);
        for item in items {
            result = result.binary(operator, item)?;
        }
        Some(result)
    }
}
