//! An expression, parsed and bound to the columns of a table.

use std::sync::Arc;

use grundy_core::pace::Pace;
use grundy_core::{Context, Error, Holding, Result};

use crate::bind::{Resolver, Scope};
use crate::column::Column;
use crate::columnwise;
use crate::eval::Evaluator;
use crate::normal::Normaliser;
use crate::parse::Parser;
use crate::source::{Faulty, Source, Span};
use crate::syntax::{Kind, Node};
use crate::term::{self, Shared};
use crate::unroll::{Partial, Unroller};
use crate::value::Value;

/// What a row costs beside the loops of its formula.
const ROW_STEPS: u64 = 4;
/// A smaller value is not counted against the memory limit, since all threads share that count.
const LEAST_COUNTED_BYTES: usize = 256;

/// An error on one row of a block. Only the caller can name that row.
#[derive(Debug)]
pub struct RowError {
    pub row: usize,
    pub error: Error,
}

#[derive(Clone)]
pub struct Formula {
    source: Arc<Source>,
    node: Node,
    resolver: Option<Arc<dyn Resolver>>,
    number_columns: Vec<usize>,
}

impl Formula {
    pub fn parse(text: &str, scope: &Scope) -> Result<Self> {
        Self::read(text, scope, |parser| Ok(vec![(None, parser.expression()?)]))
            .map(|mut all| all.remove(0).1)
    }

    /// Binds a tree that was built in code. It gets a text, for its errors to point into.
    pub fn from_tree(tree: &Node, scope: &Scope) -> Result<Self> {
        Self::parse(&tree.to_string(), scope)
    }

    /// Reads `a, b, name = c`. A formula without a name is named by its text.
    pub fn parse_list(text: &str, scope: &Scope) -> Result<Vec<(String, Self)>> {
        Self::read(text, scope, |parser| {
            let mut items = Vec::new();
            while items.is_empty() || parser.eat(",") {
                let name = parser.sees(1, "=").then(|| parser.name()).transpose()?;
                if name.is_some() {
                    parser.expect("=")?;
                }
                items.push((name, parser.expression()?));
            }
            Ok(items)
        })
    }

    fn read(
        text: &str,
        scope: &Scope,
        parse: impl FnOnce(&mut Parser) -> Faulty<Vec<(Option<String>, Node)>>,
    ) -> Result<Vec<(String, Self)>> {
        let source = Arc::new(Source {
            text: text.to_owned(),
            path: None,
        });
        let formulas = || {
            let mut parser = Parser::new(
                text,
                Span {
                    start: 0,
                    end: text.len(),
                },
            )?;
            let items = parse(&mut parser)?;
            parser.finish()?;
            let bind = |(name, mut node): (Option<String>, Node)| {
                scope.bind(&mut node, &mut Vec::new())?;
                let formula = Self {
                    source: source.clone(),
                    node,
                    resolver: scope.resolver.clone(),
                    number_columns: scope.number_columns.clone(),
                };
                Ok((name.unwrap_or_else(|| formula.text().to_owned()), formula))
            };
            items.into_iter().map(bind).collect::<Faulty<_>>()
        };
        formulas().map_err(|fault| source.explain(fault))
    }

    pub fn text(&self) -> &str {
        self.source.slice(self.node.span)
    }

    pub fn node(&self) -> &Node {
        &self.node
    }

    /// Whether the two differ only in spelling, as `sum(p)` and `p2 + p1` do.
    ///
    /// If so, they are equal on every row where both have a value. This takes both to be bound in
    /// one scope, and each cell to be a whole number or a text. When in doubt it says false.
    pub fn is_same_value(&self, other: &Formula) -> bool {
        let normaliser = self.normaliser();
        normaliser.value(&self.node) == normaliser.value(&other.node)
    }

    /// Like [`Self::is_same_value`], but only their truth counts, as for `not g` and `0 == g`.
    pub fn is_same_condition(&self, other: &Formula) -> bool {
        let normaliser = self.normaliser();
        normaliser.condition(&self.node) == normaliser.condition(&other.node)
    }

    /// Whether this is the condition `other`, perhaps joined with more by `and`.
    ///
    /// It takes the same for granted as [`Self::is_same_value`].
    pub fn implies(&self, other: &Formula) -> bool {
        let normaliser = self.normaliser();
        let given = normaliser.condition(&self.node).conjuncts();
        let wanted = normaliser.condition(&other.node).conjuncts();
        wanted.is_subset(&given)
    }

    fn normaliser(&self) -> Normaliser<'_> {
        let number_columns = &self.number_columns;
        Normaliser { number_columns }
    }

    /// As a term whose variables are the first `columns` columns.
    pub fn unroll(&self, columns: usize, context: &Context) -> Result<Shared> {
        let variables = (0..columns).map(|column| Partial::Number(term::variable(column)));
        let mut unroller = Unroller::new(variables.collect(), context);
        unroller
            .value(&self.node)
            .and_then(|value| value.number(self.node.span))
            .map_err(|fault| self.source.explain(fault))
    }

    pub fn reads_columns(&self) -> bool {
        self.node.any(&|node| matches!(node.kind, Kind::Column(_)))
    }

    fn evaluator<'a>(&'a self, columns: &'a [Column], context: &'a Context) -> Evaluator<'a> {
        Evaluator::new(columns, self.resolver.as_deref(), context)
    }

    pub fn on_row(&self, columns: &[Column], row: usize, context: &Context) -> Result<Value> {
        context.spend(ROW_STEPS)?;
        self.evaluator(columns, context)
            .on_row(&self.node, row)
            .map_err(|fault| self.source.explain(fault))
    }

    /// Its value on each of the `rows` rows. Where they are taken one at a time, `pace` follows them.
    pub fn on_block(
        &self,
        columns: &[Column],
        rows: usize,
        pace: &mut Pace,
    ) -> std::result::Result<Column, RowError> {
        if let Kind::Column(column) = self.node.kind {
            return Ok(columns[column].clone());
        }
        let context = pace.context();
        if let Some(column) = columnwise::evaluate(&self.node, columns, rows, context) {
            return Ok(column);
        }
        let mut evaluator = self.evaluator(columns, context);
        let mut column = Column::Ints(Vec::with_capacity(rows));
        let mut lists = Holding::new(context);
        for row in 0..rows {
            let failed = |error| RowError { row, error };
            pace.reach(row as u64).map_err(failed)?;
            let value = evaluator
                .on_row(&self.node, row)
                .map_err(|fault| failed(self.source.explain(fault)))?;
            let bytes = value.heap_bytes();
            if bytes >= LEAST_COUNTED_BYTES {
                lists
                    .grow(bytes as u64, "holding the lists that this gives")
                    .map_err(failed)?;
            }
            column.push(value);
        }
        Ok(column)
    }

    /// The rows on which it is `wanted`. A list or a text is neither true nor false: it is a slip.
    pub fn rows_where(
        &self,
        wanted: bool,
        columns: &[Column],
        rows: usize,
        pace: &mut Pace,
    ) -> std::result::Result<Vec<usize>, RowError> {
        let column = self.on_block(columns, rows, pace)?;
        if let Column::Ints(cells) | Column::Bools(cells) = &column {
            return Ok((0..rows)
                .filter(|&row| (cells[row] != 0) == wanted)
                .collect());
        }
        let matching = (0..rows).filter_map(|row| match column.get(row) {
            value @ (Value::None | Value::Bool(_) | Value::Int(_)) => {
                (value.truth() == wanted).then_some(Ok(row))
            }
            other => {
                let fault = self.node.span.fault(format!(
                    "expected True or False, found {}",
                    other.described()
                ));
                Some(Err(RowError {
                    row,
                    error: self.source.explain(fault),
                }))
            }
        });
        matching.collect()
    }

    /// The sides of the comparison that makes it false on a row, each with its text.
    pub fn sides(&self, columns: &[Column], row: usize, context: &Context) -> Vec<(String, Value)> {
        let mut evaluator = self.evaluator(columns, context);
        let mut value = |node: &Node| evaluator.on_row(node, row).ok();
        let mut node = &self.node;
        loop {
            node = match &node.kind {
                Kind::If(nodes) => {
                    &nodes[if value(&nodes[0]).is_some_and(|chosen| chosen.truth()) {
                        1
                    } else {
                        2
                    }]
                }
                Kind::And(operands) => {
                    match operands
                        .iter()
                        .find(|operand| value(operand).is_some_and(|value| !value.truth()))
                    {
                        Some(failed) => failed,
                        None => return Vec::new(),
                    }
                }
                Kind::Or(operands) => &operands[operands.len() - 1],
                Kind::Not(operand) => operand,
                // `lose` is a comparison too, but all of its parts have its one span.
                Kind::Compare(operands, _) if operands[0].span != node.span => {
                    let side = |operand: &Node| {
                        Some((self.source.slice(operand.span).to_owned(), value(operand)?))
                    };
                    return operands.iter().filter_map(side).collect();
                }
                _ => return Vec::new(),
            };
        }
    }
}
