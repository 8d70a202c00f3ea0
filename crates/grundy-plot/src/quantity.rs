//! Formulas on a table's rows, as numbers to chart.
//!
//! No chart keeps the rows. Most go through them twice: [`extents`] finds how
//! far the axes must reach, and then [`visit`] fills the bins.

use grundy_core::{Error, Result, Setting, message, reject};
use grundy_enumerate::{Block, Rows};
use grundy_lang::{Column, Formula, RowError, Value};

use crate::axis::{Dimension, Extent};

/// A formula, and its name on the chart.
pub(crate) struct Quantity {
    pub label: String,
    pub formula: Formula,
}

impl Quantity {
    /// The formula `text`, which is also its label.
    pub fn new(rows: &Rows, text: &str) -> Result<Self> {
        Ok(Self {
            label: text.trim().to_owned(),
            formula: rows.formula(text)?,
        })
    }

    /// A column, under the name that its rule file gives it if it has one.
    pub fn column(rows: &Rows, column: usize) -> Result<Self> {
        let name = &rows.schema().names[column];
        Ok(Self::new(rows, name)?.labelled(&rows.own_name(column)))
    }

    /// The Grundy value, for rows that have it.
    pub fn grundy_value(rows: &Rows) -> Result<Self> {
        Ok(Self::new(rows, "grundy")?.labelled("Grundy value"))
    }

    /// The outcome as a number, for rows that tell it.
    pub fn outcome(rows: &Rows) -> Result<Self> {
        Ok(Self::new(rows, "win")?.labelled("outcome (0 loses, 1 wins)"))
    }

    fn labelled(mut self, label: &str) -> Self {
        self.label = label.to_owned();
        self
    }

    /// This quantity as the dimension of an axis or a colour bar.
    pub fn over(&self, extent: Extent) -> Dimension {
        Dimension::new(&self.label, extent)
    }

    /// Its number in each row of `block`.
    fn numbers(&self, rows: &Rows, block: &Block) -> Result<Vec<f64>> {
        let column = rows.evaluate(&self.formula, block)?;
        if let Column::Ints(cells) = &column {
            return Ok(cells.iter().map(|&cell| cell as f64).collect());
        }
        let number_in = |row| {
            as_number(&column.get(row)).map_err(|cause| {
                let error = self.cannot_chart(cause);
                rows.blame(block, RowError { row, error })
            })
        };
        (0..block.rows).map(number_in).collect()
    }

    fn cannot_chart(&self, cause: Error) -> Error {
        let label = &self.label;
        cause.at(message![
            "cannot chart {label}; choose ",
            Setting::X,
            " and ",
            Setting::Y
        ])
    }
}

/// An empty cell is NaN.
fn as_number(value: &Value) -> Result<f64> {
    // A count that is too large for an integer is read as text.
    if let Value::Text(text) = value
        && let Ok(number) = text.parse()
    {
        return Ok(number);
    }
    match value {
        Value::None => Ok(f64::NAN),
        _ => Ok(value.int()? as f64),
    }
}

/// Calls `visitor` on each row that has a number for every quantity, in the table's order.
pub(crate) fn visit<const N: usize>(
    rows: &Rows,
    quantities: [&Quantity; N],
    mut visitor: impl FnMut([f64; N]) + Send,
) -> Result<()> {
    visit_many(rows, &quantities, |numbers| visitor(as_array(numbers)))
}

/// The extent of each quantity, over the rows that [`visit`] visits. Fails if there are none.
pub(crate) fn extents<const N: usize>(
    rows: &Rows,
    quantities: [&Quantity; N],
) -> Result<[Extent; N]> {
    Ok(as_array(&extents_of_many(rows, &quantities)?))
}

/// [`extents`], for a number of quantities that depends on the table.
pub(crate) fn extents_of_many(rows: &Rows, quantities: &[&Quantity]) -> Result<Vec<Extent>> {
    let mut extents = vec![Extent::EMPTY; quantities.len()];
    visit_many(rows, quantities, |numbers| {
        for (extent, &number) in extents.iter_mut().zip(numbers) {
            extent.include(number);
        }
    })?;
    if extents.contains(&Extent::EMPTY) {
        reject!("{} has no rows to chart", rows.describe());
    }
    Ok(extents)
}

fn as_array<T: Copy, const N: usize>(items: &[T]) -> [T; N] {
    std::array::from_fn(|place| items[place])
}

/// [`visit`], for a number of quantities that depends on the table.
pub(crate) fn visit_many(
    rows: &Rows,
    quantities: &[&Quantity],
    mut visitor: impl FnMut(&[f64]) + Send,
) -> Result<()> {
    // Threads evaluate their blocks into buffers of numbers, row after row.
    let evaluate = |buffer: &mut Vec<f64>, block: &Block| {
        let columns: Vec<Vec<f64>> = quantities
            .iter()
            .map(|quantity| quantity.numbers(rows, block))
            .collect::<Result<_>>()?;
        for row in 0..block.rows {
            buffer.extend(columns.iter().map(|column| column[row]));
        }
        Ok(())
    };
    let deliver = |buffer: &mut Vec<f64>| {
        for numbers in buffer.chunks(quantities.len()) {
            if !numbers.iter().any(|number| number.is_nan()) {
                visitor(numbers);
            }
        }
        buffer.clear();
        Ok(())
    };
    let formulas: Vec<Formula> = quantities
        .iter()
        .map(|quantity| quantity.formula.clone())
        .collect();
    rows.scan(&formulas, evaluate, deliver)
}
