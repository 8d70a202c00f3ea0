//! Going through rows in parallel.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use grundy_core::Result;
use grundy_core::pace::Pace;
use grundy_lang::Formula;

use super::Rows;
use crate::block::Block;
use crate::pipeline;
use crate::source::{Supply, Turn};

/// One thread's share of a scan, since its last turn.
#[derive(Default)]
struct Share<Buffer> {
    /// The rows that it has gone through, with those that the filter dropped.
    seen: u64,
    buffer: Buffer,
}

/// The pace of a scan, which all its threads report to.
struct SharedPace<'a> {
    pace: Mutex<Pace<'a>>,
    done: AtomicU64,
}

impl SharedPace<'_> {
    fn advance(&self, rows: u64, ahead: u64) -> Result<()> {
        let before = self.done.fetch_add(rows, Ordering::Relaxed);
        // If another thread is reporting, that will do.
        let Ok(mut pace) = self.pace.try_lock() else {
            return Ok(());
        };
        pace.expect(before + ahead);
        pace.reach(before + rows)
    }
}

impl Rows {
    /// Folds the blocks into buffers in parallel, and drains the buffers in table order.
    ///
    /// `formulas` are those that `fold` evaluates on every row.
    ///
    /// Each thread has one buffer. It folds a few blocks into it, waits for its turn, and then
    /// `drain` empties it. So `fold` should do the work, and `drain` as little as it can.
    ///
    /// ```
    /// use grundy_core::{Context, Goal};
    /// use grundy_enumerate::{Block, Rows};
    /// use grundy_games::{Bounds, Game, NoRuleFiles};
    ///
    /// let context = Context::default();
    /// let kayles = Game::parse("kayles", &NoRuleFiles, &context)?;
    /// let heaps = Bounds { max: Some(9999), ..Bounds::default() };
    /// let rows = Rows::computed(&kayles, &heaps, Goal::Values, &context)?;
    /// let rows = rows.filtered(Some("g == 3"))?;
    ///
    /// let count_block = |part: &mut usize, block: &Block| Ok(*part += block.rows);
    /// let mut total = 0;
    /// rows.scan(&[], count_block, |part| Ok(total += std::mem::take(part)))?;
    /// assert_eq!(total, 4);
    /// # Ok::<(), grundy_core::Error>(())
    /// ```
    pub fn scan<Buffer: Default>(
        &self,
        formulas: &[Formula],
        fold: impl Fn(&mut Buffer, &Block) -> Result<()> + Sync,
        drain: impl FnMut(&mut Buffer) -> Result<()> + Send,
    ) -> Result<()> {
        self.scan_owned(formulas, |buffer, block| fold(buffer, &block), drain)
    }

    /// The same, for a buffer that keeps its blocks.
    pub fn scan_owned<Buffer: Default>(
        &self,
        formulas: &[Formula],
        fold: impl Fn(&mut Buffer, Block) -> Result<()> + Sync,
        mut drain: impl FnMut(&mut Buffer) -> Result<()> + Send,
    ) -> Result<()> {
        let total = self.admit()?;
        let Supply { turns, pace } = self.source.supply(self.demand(formulas))?;
        let pace = SharedPace {
            pace: Mutex::new(pace),
            done: AtomicU64::new(0),
        };

        let work = |turn: Turn, share: &mut Share<Buffer>| {
            turn(&mut |block| {
                let rows = (block.rows + block.left_out) as u64;
                let ahead = block.ahead;
                share.seen += rows;
                fold(&mut share.buffer, self.kept(block)?)?;
                self.context.poll()?;
                pace.advance(rows, ahead)
            })
        };
        let mut progress = None;
        let mut done = 0;
        let deliver = |share: &mut Share<Buffer>| {
            done += std::mem::take(&mut share.seen);
            // The stage begins with the first rows, since making them may be a stage too.
            let stage = || self.context.watcher.stage("rows", total);
            progress.get_or_insert_with(stage).reach(done);
            drain(&mut share.buffer)
        };
        pipeline::run(&self.context, turns, work, deliver)
    }

    fn kept(&self, mut block: Block) -> Result<Block> {
        for filter in &self.filters {
            block = block.pick(&self.rows_passing(filter, &block)?);
        }
        Ok(block)
    }
}
