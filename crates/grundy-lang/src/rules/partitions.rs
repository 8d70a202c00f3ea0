//! Games on partitions, whose moves set the lengths of the rows or those of the columns.

use grundy_core::{Error, Result, words};

use super::file::RuleFile;
use super::lines::Declaration;
use super::read_move::{Dialect, MoveReader};
use super::statement::{
    CELLS_SLOT, CONJUGATE_SLOT, HOOKS_SLOT, MoveRule, PILES_SLOT, SLOTS, Statement,
};
use super::template::Template;
use crate::bind::Scope;
use crate::eval::MAX_STEPS;
use crate::feature::{Feature, PartitionFeature};
use crate::partition;
use crate::source::Faulty;
use crate::syntax::Kind;
use crate::value::Value;

/// What a move starts with, by slot.
const GIVEN: [PartitionFeature; 4] = [
    PartitionFeature::Parts,
    PartitionFeature::Conjugate,
    PartitionFeature::Cells,
    PartitionFeature::Hooks,
];

/// The moves from partitions of one number of rows and of columns.
///
/// Its variables are the lengths of the rows, and then those of the columns. A template leaves
/// lengths in any order, and some may be 0.
#[derive(Default)]
pub struct PartitionProgram {
    /// The moves that give the new rows.
    pub to_rows: Vec<Template>,
    /// The moves that give the new columns.
    pub to_columns: Vec<Template>,
}

/// The lengths that a move sets.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Rows,
    Columns,
}

impl Side {
    pub(super) fn set_by(rule: &MoveRule) -> Self {
        if rule.sets(CONJUGATE_SLOT) {
            Self::Columns
        } else {
            Self::Rows
        }
    }

    pub(super) fn slot(self) -> usize {
        match self {
            Self::Rows => PILES_SLOT,
            Self::Columns => CONJUGATE_SLOT,
        }
    }

    /// The partition that has these `lengths` on this side.
    pub(super) fn rows_of(self, mut lengths: Vec<u64>) -> Result<Vec<u64>> {
        partition::normalise(&mut lengths);
        match self {
            Self::Rows => Ok(lengths),
            Self::Columns if lengths.first() > Some(&MAX_STEPS) => {
                let limit = words::grouped(MAX_STEPS);
                Err(Error::limit(format!("this leaves more than {limit} rows")))
            }
            Self::Columns => Ok(partition::conjugate(&lengths).collect()),
        }
    }
}

pub(super) fn read_move(text: &str, declaration: &Declaration, scope: &Scope) -> Faulty<MoveRule> {
    let names = GIVEN.map(|given| Feature::OfPartition(given).name().to_owned());
    let rule = MoveReader::new(scope, Dialect::AnyPiles, names.into()).read(text, declaration)?;
    let sets_one_side = rule.sets(PILES_SLOT) != rule.sets(CONJUGATE_SLOT);
    if !sets_one_side || rule.sets(CELLS_SLOT) || rule.sets(HOOKS_SLOT) {
        return Err(rule.span.fault(
            "a move on a partition sets either its rows, `p`, or its columns, `conjugate`",
        ));
    }
    Ok(rule)
}

/// The compiler has no list of cells or hooks, since its length differs from partition to partition.
pub(super) fn can_be_compiled(rule: &MoveRule) -> bool {
    !rule.has(&|statement| {
        let chooses_a_cell = matches!(
            statement,
            Statement::Choose(choice) if choice.items.kind == Kind::Local(CELLS_SLOT)
        );
        statement.reads(HOOKS_SLOT) || statement.reads(CELLS_SLOT) && !chooses_a_cell
    })
}

impl RuleFile {
    /// The values that a move from this partition starts with. Those that no move uses are left out.
    pub(super) fn slots_for_partition(&self, rows: &[u64]) -> Result<Vec<Value>> {
        let mut slots = vec![Value::None; SLOTS];
        for (slot, given) in GIVEN.into_iter().enumerate() {
            let uses_it = |rule: &MoveRule| rule.sets(slot) || rule.has(&|one| one.reads(slot));
            if self.moves.iter().any(uses_it) {
                slots[slot] = given.of(rows)?;
            }
        }
        Ok(slots)
    }
}
