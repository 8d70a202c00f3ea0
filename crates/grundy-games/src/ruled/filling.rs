//! Valuing all positions of a space in a dense table.

use grundy_core::awake::Awake;
use grundy_core::dense::{Dense, Scratch, Stuck};
use grundy_core::pace::Pace;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use crate::kinds::Grid;

/// Fewer positions than this are not worth sharing among threads.
const FEWEST_SHARED: usize = 32;
/// The most positions between reports.
const BATCH: usize = 4096;

/// Gives the table's cell at an index its value.
type FillCell<'a> = &'a (dyn Fn(usize, &mut Scratch) -> Result<(), Stuck> + Sync);

/// Values the `rows` rows of `grid` in order of rising sum, each sum in parallel.
///
/// In most games every move lowers the sum, and then no thread waits for another.
pub(super) fn fill(
    table: &Dense,
    grid: &Grid,
    fill_cell: FillCell,
    pace: &mut Pace,
    rows: u64,
) -> Result<(), Stuck> {
    let context = pace.context();
    let progress = context.watcher.stage("positions", Some(rows));
    context.pool()?.install(|| {
        let _awake = Awake::start();
        let mut scratch = Scratch::default();
        let mut row = Vec::new();
        let mut level = Vec::new();
        let mut done = 0;
        let mut shown = 0;
        for sum in grid.sums() {
            level.clear();
            grid.for_each_with_sum(sum, &mut row, &mut |row| {
                level.push(table.index(row.iter().map(|&cell| cell as i64)));
            });
            for batch in level.chunks(BATCH) {
                if batch.len() < FEWEST_SHARED || context.threads() == 1 {
                    batch
                        .iter()
                        .try_for_each(|&index| fill_cell(index, &mut scratch))?;
                } else {
                    let shared = batch.par_iter();
                    shared.try_for_each_init(Scratch::default, |scratch, &index| {
                        fill_cell(index, scratch)
                    })?;
                }
                done += batch.len() as u64;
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
