//! Machine code that marks the values of one position's options.

use std::sync::Arc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use grundy_core::{Context, Result};
use grundy_lang::rules::Template;

use super::attempt::{MOST_QUEUED, Seen};
use crate::algebra::Extent;
use crate::machine::{Code, Exit, Kernel, Lookup, TurnLimit, Workspace};
use crate::moves::Moves;
use crate::setback::Planned;
use crate::table::{Table, Width};

/// The time to compile a function grows faster than its size.
const TEMPLATES_PER_KERNEL: usize = 32;

/// All the moves, compiled for one table.
pub(super) struct Marker {
    kernels: Vec<Kernel>,
    /// The offset in a workspace of the number of options without a value, and then their indices.
    queue: i64,
    /// The table's cells hold less than this, which is a power of two.
    limit: usize,
    ascending: usize,
}

impl Marker {
    pub fn new(
        moves: &Moves,
        table: &Arc<Table>,
        limit: usize,
        context: &Context,
    ) -> Result<Planned<Self>> {
        let mut arguments: Vec<Extent> = table
            .high
            .iter()
            .map(|&high| Extent::new(0, high))
            .collect();
        // The address of the slots for the values that are seen, and the stamp for them.
        arguments.extend([Extent::new(0, i64::MAX); 2]);
        let mut marker = Self {
            kernels: Vec::new(),
            queue: 0,
            limit,
            ascending: table.ascending,
        };
        for templates in moves.program.templates.chunks(TEMPLATES_PER_KERNEL) {
            context.poll()?;
            let write = |code: &mut Code| {
                let lookup = Lookup::new(table, moves, code);
                write(code, &lookup, templates, limit)
            };
            match Kernel::new(arguments.clone(), write) {
                Ok((kernel, queue)) => {
                    marker.kernels.push(kernel);
                    marker.queue = queue;
                }
                Err(obstacle) => return Ok(Err(obstacle)),
            }
        }
        Ok(Ok(marker))
    }

    /// Puts the values of the options in `seen`, and the indices of those that have none in
    /// `pending`. Says false if some option or term is irregular.
    ///
    /// `position` gets two more numbers for the time being. Its unordered piles must ascend.
    pub fn mark(
        &self,
        position: &mut Vec<i64>,
        seen: &mut Seen,
        pending: &mut Vec<usize>,
        workspace: &mut Workspace,
        context: &Context,
    ) -> Result<bool> {
        // The code reads and writes memory on the strength of these two.
        assert!(position[..self.ascending].is_sorted() && seen.slots.len() >= self.limit);
        let width = position.len();
        position.extend([seen.slots.as_mut_ptr() as i64, seen.stamp.into()]);
        let mut limit = TurnLimit::default();
        let mut listen = |report| context.poll().and_then(|()| limit.hear(report, context));
        let mut exit = Ok(Exit::Done);
        for kernel in &self.kernels {
            kernel.fit(workspace);
            exit = kernel.run(position, workspace, &mut listen);
            let (queued, indices) = workspace.at(self.queue).split_at_mut(1);
            let queued = std::mem::take(&mut queued[0]) as usize;
            pending.extend(indices[..queued].iter().map(|&index| index as usize));
            if !matches!(exit, Ok(Exit::Done)) {
                break;
            }
        }
        position.truncate(width);
        Ok(exit.map_err(|error| limit.explain(error, position))? == Exit::Done)
    }
}

/// Gives the offset of the queue, which is the same for all kernels of a table.
fn write<'a>(code: &mut Code<'a>, lookup: &Lookup, templates: &[Template], limit: usize) -> i64 {
    let queue = code.reserve((MOST_QUEUED as i64 + 1) * Width::Eight.bytes());
    let arguments = code.arguments();
    let [position @ .., slots, stamp] = &arguments[..] else {
        unreachable!("there are two arguments after the position")
    };
    let read = |code: &mut Code<'a>, index: Value| {
        let entry = lookup.load(code, index);
        let is_unknown = code.test(IntCC::Equal, entry, 0);
        code.rarely(is_unknown, |code| enqueue(code, queue, index));
        // An unknown value marks any slot, since the try is then in vain.
        let value = code.plus(entry, -1);
        code.masked(value, limit as i64 - 1)
    };
    for template in templates {
        lookup.for_each_value(code, template, position, &read, &mut |code, value| {
            let slot = code.item(slots.word, value, Width::Four);
            code.store(Width::Four, slot, stamp.word);
        });
    }
    queue
}

/// Once the queue is full, its last place is written over.
fn enqueue(code: &mut Code, queue: i64, index: Value) {
    let length = code.in_workspace(queue);
    let queued = code.load(Width::Eight, length);
    let longer = code.plus(queued, 1);
    let most = code.word(MOST_QUEUED as i64);
    let queued = code.ins().umin(longer, most);
    code.store(Width::Eight, length, queued);
    let place = code.item(length, queued, Width::Eight);
    code.store(Width::Eight, place, index);
}
