//! The options of partitions, by compiled moves where there are any.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use grundy_core::{Context, Result};
use grundy_lang::partition;
use grundy_lang::rules::{Coverage, PartitionProgram, RuleFile, Walker};

/// The compiled moves may take one part in this many of the memory.
const MEMORY_PARTS: u64 = 8;
/// About what a cell or a step of a template takes, with the terms that it has to itself.
const BYTES_PER_TERM: u64 = 96;

/// The moves for each number of rows and of columns, compiled when first needed.
pub(super) struct Programs<'a> {
    rules: &'a RuleFile,
    /// No partition has so many rows or columns.
    side: usize,
    /// None where the moves are interpreted.
    programs: Vec<OnceLock<Option<PartitionProgram>>>,
    bytes: AtomicU64,
    context: &'a Context,
}

impl<'a> Programs<'a> {
    pub fn new(rules: &'a RuleFile, greatest_total: u64, context: &'a Context) -> Self {
        let side = greatest_total as usize + 1;
        Self {
            rules,
            side,
            programs: (0..side * side).map(|_| OnceLock::new()).collect(),
            bytes: AtomicU64::new(0),
            context,
        }
    }

    fn get(&self, rows: usize, columns: usize) -> Option<&PartitionProgram> {
        let compile = || {
            (self.bytes.load(Relaxed) < self.context.memory / MEMORY_PARTS).then_some(())?;
            let program = self
                .rules
                .compile_for_partitions(rows, columns, self.context)
                .ok()?;
            let templates = program.to_rows.iter().chain(&program.to_columns);
            let terms: usize = templates
                .map(|template| template.cells.len() + template.steps.len() + 1)
                .sum();
            self.bytes.fetch_add(terms as u64 * BYTES_PER_TERM, Relaxed);
            Some(program)
        };
        self.programs[rows * self.side + columns]
            .get_or_init(compile)
            .as_ref()
    }
}

/// Takes the rows of an option.
type Visit<'a> = &'a mut dyn FnMut(&[u64]);

/// It keeps its working space from partition to partition.
#[derive(Default)]
pub(super) struct Stepper {
    walker: Walker,
    variables: Vec<i64>,
    lengths: Vec<u64>,
    rows: Vec<u64>,
}

impl Stepper {
    /// It may visit an option twice.
    pub fn for_each_option(
        &mut self,
        programs: &Programs,
        rows: &[u64],
        visit: Visit,
    ) -> Result<()> {
        let columns = rows.first().map_or(0, |&first| first as usize);
        if let Some(program) = programs.get(rows.len(), columns)
            && self.walk(program, rows, programs, visit)? == Coverage::Whole
        {
            return Ok(());
        }
        programs
            .rules
            .for_each_move(rows, programs.context, &mut |parts, _| {
                visit(&parts[0]);
                Ok(())
            })
    }

    fn walk(
        &mut self,
        program: &PartitionProgram,
        given: &[u64],
        programs: &Programs,
        visit: Visit,
    ) -> Result<Coverage> {
        let Self {
            walker,
            variables,
            lengths,
            rows,
        } = self;
        variables.clear();
        let all = given.iter().copied().chain(partition::conjugate(given));
        variables.extend(all.map(|length| length as i64));
        // A length that no partition of the table has is left to the interpreter.
        let read = |cells: &[i64], lengths: &mut Vec<u64>| {
            lengths.clear();
            lengths.extend(cells.iter().map(|&cell| cell as u64));
            partition::normalise(lengths);
            lengths
                .first()
                .is_none_or(|&longest| longest < programs.side as u64)
                .then_some(())
        };
        let by_rows = walker.leavings(
            &program.to_rows,
            variables,
            programs.context,
            &mut |cells| {
                read(cells, rows)?;
                visit(rows);
                Some(())
            },
        )?;
        if by_rows == Coverage::Partial {
            return Ok(by_rows);
        }
        walker.leavings(
            &program.to_columns,
            variables,
            programs.context,
            &mut |cells| {
                read(cells, lengths)?;
                rows.clear();
                rows.extend(partition::conjugate(lengths));
                visit(rows);
                Some(())
            },
        )
    }
}
