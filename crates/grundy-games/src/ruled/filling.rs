//! Valuing all positions of a space in a table that is filled on demand.

use grundy_core::awake::Awake;
use grundy_core::pace::{Lookout, Pace, Trend};
use grundy_core::{Context, Result};
use grundy_engine::demand::OnDemand;
use grundy_engine::{Halt, Moves, Obstacle};
use rayon::prelude::{ParallelIterator, ParallelSlice};

use crate::kinds::{Grid, signed, unsigned};
use crate::position::Position;
use crate::ruleset::Setup;
use crate::space::Space;

/// The positions that a thread takes at a time. Fewer than two such shares are not shared.
const SHARE: usize = 16;
/// The most positions between reports.
const BATCH: usize = 4096;

/// Values the rows of `grid` in order of rising sum, each sum in parallel.
///
/// In most games every move lowers the sum, and then no thread waits for another.
pub(super) fn fill(
    table: &OnDemand,
    moves: &Moves,
    grid: &Grid,
    setup: &Setup,
) -> Result<(), Halt> {
    let context = &setup.context;
    let width = grid.width();
    if !moves.has_total_domain(&grid.for_engine()) {
        return Err(Obstacle::FailingDomain.into());
    }
    table.expect(&signed(&grid.high), context)?;
    let value_all = |positions: &[i64]| {
        let smaller = |factor: f64, context: &Context| {
            let position = Position::Piles(unsigned(&positions[..width]));
            setup.rehearsal.solve_scaled(&position, factor, context)
        };
        let mut lookout = Lookout::new(context, grid.largest(), &smaller);
        table.values(positions, &mut lookout, context).map(drop)
    };

    let rows = (grid as &dyn Space).approximate_count() as u64;
    let mut pace = Pace::new(
        context,
        &"going through every move of this space",
        rows,
        Trend::Rising,
    );
    let progress = context.watcher.stage("positions", Some(rows));
    context.pool()?.install(|| {
        let _awake = Awake::start();
        let mut row = Vec::new();
        let mut level = Vec::new();
        let mut done = 0;
        let mut shown = 0;
        for sum in grid.sums() {
            level.clear();
            grid.for_each_with_sum(sum, &mut row, &mut |row| {
                level.extend(row.iter().map(|&cell| cell as i64));
                let start = level.len() - width;
                if !moves.program().admits(&level[start..]) {
                    level.truncate(start);
                    done += 1;
                }
            });
            for batch in level.chunks(BATCH * width) {
                if batch.len() < 2 * SHARE * width || context.threads() == 1 {
                    value_all(batch)?;
                } else {
                    batch.par_chunks(SHARE * width).try_for_each(value_all)?;
                }
                done += (batch.len() / width) as u64;
                pace.reach(done)?;
                if done - shown >= BATCH as u64 {
                    progress.reach(done);
                    shown = done;
                }
            }
        }
        Ok(())
    })
}
