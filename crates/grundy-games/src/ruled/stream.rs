//! A sweep that keeps just ahead of the rows that are written, so that its table can be a ring.

use std::sync::{Arc, PoisonError, RwLock};

use grundy_core::{Context, Result};
use grundy_engine::sweep::{Keep, Plan, Request, Sweep};
use grundy_engine::{Halt, Moves};

use crate::kinds::Grid;
use crate::space::BLOCK_ROWS;

/// The rows that one thread may have taken and not yet valued, with room to spare.
const ROWS_PER_THREAD: f64 = 16.0 * BLOCK_ROWS as f64;
/// The sweep goes on by about this many rows at a time.
const ROWS_PER_ADVANCE: f64 = 65_536.0;

pub(super) struct Stream {
    moves: Arc<Moves>,
    context: Context,
    /// The slices that it goes on by, beyond those that are needed.
    lead: i64,
    /// None once it has failed.
    state: RwLock<Option<(Sweep, Request)>>,
}

/// The slices that a ring must keep for the threads that list the rows of `grid`.
pub(super) fn slices_to_keep(grid: &Grid, context: &Context) -> u64 {
    let rows = ROWS_PER_THREAD * context.threads() as f64 + ROWS_PER_ADVANCE;
    // The last slices of ascending piles are small.
    let at_the_end = match grid.ascending {
        0 | 1 => 0.0,
        piles => (piles as f64 * rows).powf(1.0 / piles as f64),
    };
    (rows / rows_per_slice(grid) + at_the_end) as u64 + 2
}

fn rows_per_slice(grid: &Grid) -> f64 {
    grid.for_engine().size() / (grid.high[0] - grid.low[0] + 1) as f64
}

impl Stream {
    /// `sweep` follows a plan for `request`.
    pub fn new(
        sweep: Sweep,
        request: Request,
        moves: &Arc<Moves>,
        grid: &Grid,
        context: &Context,
    ) -> Self {
        Self {
            moves: moves.clone(),
            context: context.clone(),
            lead: (ROWS_PER_ADVANCE / rows_per_slice(grid)) as i64,
            state: RwLock::new(Some((sweep, request))),
        }
    }

    /// The values of neighbouring rows. None if it has failed earlier.
    pub fn values(&self, columns: &[&[i64]]) -> Result<Option<Vec<i64>>, Halt> {
        let (Some(&first), Some(&last)) = (columns[0].first(), columns[0].last()) else {
            return Ok(Some(Vec::new()));
        };
        let has_all = |sweep: &Sweep| {
            [first, last]
                .iter()
                .all(|slice| sweep.slices_at_hand().contains(slice))
        };
        if let Some((sweep, _)) = &*self.state.read().unwrap_or_else(PoisonError::into_inner)
            && has_all(sweep)
        {
            return Ok(Some(sweep.table().values(columns)));
        }
        let mut state = self.state.write().unwrap_or_else(PoisonError::into_inner);
        let Some((mut sweep, mut request)) = state.take() else {
            return Ok(None);
        };
        while !has_all(&sweep) {
            if let Keep::Slices(kept) = request.keep
                && first < sweep.slices_at_hand().start
            {
                // The rows were further apart than foreseen, so it starts again with a larger ring.
                request.keep = Keep::Slices(4 * kept);
                sweep = Sweep::new(Plan::new(&self.moves, request.clone(), &self.context)?)?;
            }
            match sweep.plan().ring() {
                Some(_) => sweep.advance(last + 1 + self.lead, &self.context)?,
                None => sweep.finish(&self.context)?,
            }
        }
        let values = sweep.table().values(columns);
        *state = Some((sweep, request));
        Ok(Some(values))
    }
}
