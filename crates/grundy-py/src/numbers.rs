//! Sizes as people type them, such as `1e6` or `4GiB`, and the spaces that they bound.

use std::time::Duration;

use grundy::bindings::{self, ColumnRange, Shard};
use pyo3::{PyResult, pyclass, pyfunction, pymethods};

use crate::errors::raise;

/// A first and a last number.
type Span = (u64, u64);

#[pyfunction]
pub fn size(text: &str) -> PyResult<u64> {
    bindings::parse_size(text).map_err(raise)
}

#[pyfunction]
pub fn span(text: &str) -> PyResult<Span> {
    bindings::parse_span(text).map_err(raise)
}

#[pyfunction]
pub fn column_range(text: &str) -> PyResult<(String, Span)> {
    let ColumnRange { column, span } = text.parse().map_err(raise)?;
    Ok((column, span.into()))
}

#[pyfunction]
pub fn memory(text: &str) -> PyResult<u64> {
    bindings::parse_bytes(text).map_err(raise)
}

#[pyfunction]
pub fn seconds(text: &str) -> PyResult<Duration> {
    bindings::parse_seconds(text).map_err(raise)
}

#[pyfunction]
pub fn shard(text: &str) -> PyResult<(u64, u64)> {
    let shard: Shard = text.parse().map_err(raise)?;
    Ok((shard.index(), shard.count()))
}

#[pyclass(frozen)]
pub struct Space {
    pub space: grundy::Space,
    piles: Option<u64>,
}

#[pymethods]
impl Space {
    #[new]
    #[pyo3(signature = (*, piles, min, max, length, ranges, sum, graphs))]
    fn new(
        piles: Option<u64>,
        min: Option<u64>,
        max: Option<u64>,
        length: Option<Span>,
        ranges: Vec<(String, Span)>,
        sum: Option<Span>,
        graphs: Option<String>,
    ) -> Self {
        let mut space = grundy::Space::new();
        if let Some(piles) = piles {
            space = space.piles(piles);
        }
        if let Some(min) = min {
            space = space.min(min);
        }
        if let Some(max) = max {
            space = space.max(max);
        }
        if let Some((shortest, longest)) = length {
            space = space.length(shortest..=longest);
        }
        if let Some((least, greatest)) = sum {
            space = space.sum(least..=greatest);
        }
        if let Some(graphs) = graphs {
            space = space.graphs(graphs);
        }
        for (column, (low, high)) in ranges {
            space = space.range(&column, low..=high);
        }
        Self { space, piles }
    }

    fn piles(&self) -> Option<u64> {
        self.piles
    }

    fn has_bounds(&self) -> bool {
        self.space != grundy::Space::new()
    }
}
