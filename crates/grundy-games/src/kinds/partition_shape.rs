//! Positions that are partitions, held as their rows in descending order.

use std::sync::Arc;

use grundy_core::{Result, Setting, given, reject};
use grundy_lang::{Value, partition};

use super::by_total::{ByTotal, PARTITION};
use super::grid::Grid;
use super::partitions::Partitions;
use super::sizes::{pile, rows_in};
use crate::bounds::{Bounds, Span};
use crate::position::Position;
use crate::shape::{Shape, scale};
use crate::space::Space;

/// A diagram with more rows or columns would not fit a terminal.
const LARGEST_DRAWN: u64 = 50;

pub(crate) struct PartitionShape;

/// The rows of a position that has been admitted, in whatever order it has them.
pub(crate) fn rows_of(position: &Position) -> Vec<u64> {
    let mut rows = position.cells().to_vec();
    partition::normalise(&mut rows);
    rows
}

impl Shape for PartitionShape {
    fn parse(&self, text: &str) -> Result<Position> {
        rows_in(&Value::text(text)).map(Position::Piles)
    }

    fn position(&self, cells: &[Value]) -> Result<Position> {
        match cells {
            [only] => rows_in(only),
            several => rows_in(&Value::List(several.into())),
        }
        .map(Position::Piles)
    }

    fn admit(&self, position: &Position) -> Result<()> {
        let Some(rows) = position.piles() else {
            reject!("this game is played on a partition, and {position} is none")
        };
        rows.iter()
            .try_for_each(|&row| pile(&Value::Int(row.into())).map(drop))
    }

    fn space(&self, game: &str, bounds: &Bounds) -> Result<Arc<dyn Space>> {
        let in_box = bounds.piles.zip(bounds.max).map(|(rows, columns)| Span {
            low: 0,
            high: rows.saturating_mul(columns),
        });
        let has_other_bounds = bounds.length.is_some() || !bounds.ranges.is_empty();
        let Some(totals) = bounds.sum.or(in_box).filter(|_| !has_other_bounds) else {
            reject!([
                "{game} is played on partitions: give their totals, as in ",
                given(Setting::Sum, "1..20"),
                ", or the box that they fit in, as in ",
                given(Setting::Piles, 3),
                " ",
                given(Setting::Max, 10)
            ])
        };
        let partitions = Partitions::new(bounds.sizes()?, bounds.piles);
        let no_state = Grid::new(Vec::new(), &[], 0)?;
        Ok(Arc::new(ByTotal::of_partitions(
            partitions, no_state, totals,
        )?))
    }

    fn up_to(&self, bounds: &Bounds, size: u64) -> Bounds {
        Bounds {
            sum: Some(Span { low: 0, high: size }),
            ..bounds.clone()
        }
    }

    fn columns_among(&self, names: &[String], piles: &[usize]) -> Option<Vec<usize>> {
        match names.iter().position(|name| name == PARTITION) {
            Some(column) => Some(vec![column]),
            None => (!piles.is_empty()).then(|| piles.to_vec()),
        }
    }

    fn size(&self, position: &Position) -> u64 {
        let rows = position.cells();
        rows.iter().copied().fold(rows.len() as u64, u64::max)
    }

    fn scaled(&self, position: &Position, factor: f64) -> Position {
        let rows = rows_of(position);
        let kept = scale(rows.len() as u64, factor) as usize;
        let smaller = (0..kept).map(|place| scale(rows[place * rows.len() / kept], factor));
        Position::Piles(smaller.collect())
    }

    fn has_blank_position(&self) -> bool {
        false
    }

    /// The Young diagram, and beside it the one after the move.
    fn picture(&self, position: &Position, after: Option<&Position>) -> Option<Vec<String>> {
        let rows = rows_of(position);
        let later = after.map(rows_of);
        let is_small = |rows: &[u64]| self.size(&rows.into()) <= LARGEST_DRAWN;
        if !is_small(&rows) || !later.as_deref().is_none_or(is_small) {
            return None;
        }
        let drawn = |rows: &[u64], line: usize| {
            vec!["o"; rows.get(line).copied().unwrap_or(0) as usize].join(" ")
        };
        let Some(later) = later else {
            return Some((0..rows.len()).map(|line| drawn(&rows, line)).collect());
        };
        let width = 2 * rows.first().copied().unwrap_or(0) as usize;
        let side_by_side = |line: usize| {
            let arrow = if line == 0 { "->" } else { "  " };
            let both = format!(
                "{:width$} {arrow}  {}",
                drawn(&rows, line),
                drawn(&later, line)
            );
            both.trim_end().to_owned()
        };
        Some((0..rows.len().max(later.len())).map(side_by_side).collect())
    }
}
