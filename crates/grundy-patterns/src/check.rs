//! A claim, tested on every row.

use std::slice;
use std::sync::atomic::{AtomicBool, Ordering};

use grundy_core::{ErrorKind, Result, reject};
use grundy_enumerate::{Block, Rows};
use grundy_lang::Formula;

use crate::examine::{RowTest, examine};
use crate::verdict::{Side, Verdict};

/// Tests `claim` on every row, and keeps the `shown` smallest counterexamples.
pub fn check(rows: &Rows, claim: &str, shown: usize) -> Result<Verdict> {
    let test = ClaimTest {
        rows,
        text: claim.trim(),
        formula: rows.formula(claim)?,
    };
    examine(rows, &test, shown)
}

/// Whether `claim` is true of every row. It stops at the first where it is false or has no value.
pub(crate) fn holds_throughout(rows: &Rows, claim: &Formula) -> Result<bool> {
    let has_failed = AtomicBool::new(false);
    let test_block = |(): &mut (), block: &Block| match rows.rows_failing(claim, block) {
        Ok(failing) if failing.is_empty() => Ok(()),
        Err(error) if error.kind() != ErrorKind::Input => Err(error),
        _ => {
            has_failed.store(true, Ordering::Relaxed);
            // An error is the only way to end a scan early.
            reject!("the claim is false")
        }
    };
    let scanned = rows.scan(slice::from_ref(claim), test_block, |()| Ok(()));
    if has_failed.into_inner() {
        return Ok(false);
    }
    scanned.map(|()| true)
}

struct ClaimTest<'a> {
    rows: &'a Rows,
    /// The claim as the user wrote it.
    text: &'a str,
    formula: Formula,
}

impl RowTest for ClaimTest<'_> {
    fn claim(&self) -> String {
        self.text.to_owned()
    }

    fn formulas(&self) -> &[Formula] {
        slice::from_ref(&self.formula)
    }

    fn failing(&self, block: &Block) -> Result<Vec<usize>> {
        self.rows.rows_failing(&self.formula, block)
    }

    fn sides(&self, block: &Block, row: usize) -> Vec<Side> {
        let sides = self.formula.sides(&block.columns, row, self.rows.context());
        let side = |(text, value)| Side { text, value };
        sides.into_iter().map(side).collect()
    }
}
