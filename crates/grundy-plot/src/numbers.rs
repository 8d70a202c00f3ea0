//! Formulas on a table's rows, as numbers to chart.

use grundy_core::{Error, Result, reject};
use grundy_enumerate::{Block, Rows};
use grundy_lang::{Column, Formula, RowError, Value};

use crate::axis::Extent;

/// A formula and its name on the chart.
pub(crate) struct Quantity {
    pub label: String,
    formula: Formula,
}

impl Quantity {
    pub(crate) fn new(rows: &Rows, text: &str) -> Result<Self> {
        Ok(Self {
            label: text.trim().to_owned(),
            formula: rows.formula(text)?,
        })
    }

    pub(crate) fn labelled(self, label: &str) -> Self {
        Self {
            label: label.to_owned(),
            ..self
        }
    }

    /// An empty cell is NaN.
    fn numbers(&self, rows: &Rows, block: &Block) -> Result<Vec<f64>> {
        let column = rows.evaluate(&self.formula, block)?;
        if let Column::Ints(cells) = &column {
            return Ok(cells.iter().map(|&cell| cell as f64).collect());
        }
        let number = |row: usize| match column.get(row) {
            Value::None => Ok(f64::NAN),
            Value::Text(text) if text.parse::<f64>().is_ok() => text.parse().map_err(Error::input),
            value => value.int().map(|number| number as f64).map_err(|error| {
                rows.blame(
                    block,
                    RowError {
                        row,
                        error: error.at(format!("cannot chart {}; choose --x and --y", self.label)),
                    },
                )
            }),
        };
        (0..block.rows).map(number).collect()
    }
}

/// Visits the rows that have a number for every quantity, in order.
pub(crate) fn visit(
    rows: &Rows,
    quantities: &[&Quantity],
    mut visit: impl FnMut(&[f64]) + Send,
) -> Result<()> {
    let fold = |cells: &mut Vec<f64>, block: &Block| {
        let columns: Vec<Vec<f64>> = quantities
            .iter()
            .map(|quantity| quantity.numbers(rows, block))
            .collect::<Result<_>>()?;
        (0..block.rows).for_each(|row| cells.extend(columns.iter().map(|column| column[row])));
        Ok(())
    };
    let formulas: Vec<Formula> = quantities
        .iter()
        .map(|quantity| quantity.formula.clone())
        .collect();
    rows.scan(&formulas, fold, |cells| {
        cells
            .chunks(quantities.len())
            .filter(|row| !row.iter().any(|cell| cell.is_nan()))
            .for_each(&mut visit);
        cells.clear();
        Ok(())
    })
}

pub(crate) fn extents(rows: &Rows, quantities: &[&Quantity]) -> Result<Vec<Extent>> {
    let mut extents = vec![Extent::EMPTY; quantities.len()];
    visit(rows, quantities, |row| {
        extents
            .iter_mut()
            .zip(row)
            .for_each(|(extent, &cell)| extent.include(cell))
    })?;
    if extents[0] == Extent::EMPTY {
        reject!("{} has no rows to chart", rows.describe());
    }
    Ok(extents)
}
