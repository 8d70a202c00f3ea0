//! Putting every row to a test, and keeping the smallest that fail.

use std::sync::Arc;

use grundy_core::{Context, Result, Setting, message};
use grundy_enumerate::{Block, Rows};
use grundy_lang::{Column, Feature, Formula, GraphFeature, PartitionFeature, Value};
use itertools::Itertools;

use crate::decision::Decision;
use crate::verdict::{Counterexample, Side, Verdict};

/// The counterexamples may be too many by one part in this many before they are cut down.
/// Otherwise a long list would be sorted again for every block.
const SURPLUS_PARTS: usize = 8;
/// The places that a counterexample takes in its list: its own, one for the list to grow into,
/// and one for sorting.
const PLACES_IN_LIST: usize = 3;

/// Something that each row passes or fails.
pub(crate) trait RowTest: Sync {
    /// What is true if every row passes.
    fn claim(&self) -> String;

    /// The formulas that it evaluates on every row, from which its cost is foreseen.
    fn formulas(&self) -> &[Formula];

    /// The rows of `block` that fail, in order.
    fn failing(&self, block: &Block) -> Result<Vec<usize>>;

    /// The values that show why a row fails.
    fn sides(&self, block: &Block, row: usize) -> Vec<Side>;
}

/// Tests every row, and keeps the `shown` smallest counterexamples.
pub(crate) fn examine(rows: &Rows, test: &impl RowTest, shown: usize) -> Result<Verdict> {
    let schema = rows.schema();
    let columns: Arc<[String]> = schema.names.as_slice().into();
    let examine_block = |part: &mut Examined, block: &Block| {
        let failing = test.failing(block)?;
        let sized = failing.iter().map(|&row| (size(rows, block, row), row));
        let smallest = sized.k_smallest(shown.min(failing.len()));
        let explained = smallest.map(|(size, row)| Counterexample {
            columns: columns.clone(),
            row: block.row(row).into(),
            sides: test.sides(block, row).into(),
            size,
        });
        let found = Examined::new(block.rows, failing.len(), explained.collect());
        part.append(found, shown);
        Ok(())
    };

    let total_rows = rows.admit()?;
    let mut examined = Examined::default();
    rows.scan(test.formulas(), examine_block, |part| {
        examined.append(std::mem::take(part), shown);
        examined.need_memory(shown, total_rows, rows.context())
    })?;
    examined.keep_smallest(shown);
    Ok(Verdict {
        claim: test.claim(),
        decision: examined.decision(),
        rows: examined.rows,
        failures: examined.failures,
        counterexamples: examined.counterexamples,
        hint: None,
        subject: rows.describe(),
    })
}

/// What was found on some consecutive rows.
#[derive(Default)]
struct Examined {
    rows: u64,
    failures: u64,
    /// Those of equal size are in table order.
    counterexamples: Vec<Counterexample>,
    /// The memory that the counterexamples take.
    bytes: usize,
}

impl Examined {
    fn new(rows: usize, failures: usize, counterexamples: Vec<Counterexample>) -> Self {
        Self {
            rows: rows as u64,
            failures: failures as u64,
            bytes: counterexamples.iter().map(bytes).sum(),
            counterexamples,
        }
    }

    /// Adds what was found on the rows that come next.
    fn append(&mut self, later: Self, shown: usize) {
        self.rows += later.rows;
        self.failures += later.failures;
        self.bytes += later.bytes;
        self.counterexamples.extend(later.counterexamples);
        if self.counterexamples.len() > shown.saturating_add(shown / SURPLUS_PARTS) {
            self.keep_smallest(shown);
        }
    }

    fn decision(&self) -> Decision {
        match (self.rows, self.failures) {
            (0, _) => Decision::Undecided,
            (_, 0) => Decision::Checked,
            _ => Decision::False,
        }
    }

    fn keep_smallest(&mut self, shown: usize) {
        self.counterexamples.sort_by_key(|found| found.size);
        self.counterexamples.truncate(shown);
        self.bytes = self.counterexamples.iter().map(bytes).sum();
    }

    /// Fails once the counterexamples outgrow the memory. The error says what they would need in
    /// the end, if the remaining rows fail as often.
    fn need_memory(&self, shown: usize, total_rows: Option<u64>, context: &Context) -> Result<()> {
        if self.bytes as u64 <= context.memory {
            return Ok(());
        }
        let scale = total_rows.map_or(1.0, |total| total as f64 / self.rows as f64);
        let kept_in_the_end = (self.failures as f64 * scale).min(shown as f64);
        let growth = (kept_in_the_end / self.counterexamples.len() as f64).max(1.0);
        let work = message![
            "keeping as many counterexamples as ",
            Setting::Counterexamples,
            " asks for"
        ];
        context.need_memory(self.bytes as f64 * growth, work)
    }
}

/// The sum of a row's piles or of its partition, the length of its string, or its graph's vertices.
pub(crate) fn size(rows: &Rows, block: &Block, row: usize) -> i128 {
    let schema = rows.schema();
    let of_partition = schema
        .partition()
        .map(|column| (Feature::OfPartition(PartitionFeature::Total), column));
    let of_graph = schema
        .graph()
        .map(|column| (Feature::OfGraph(GraphFeature::Vertices), column));
    if let (Some((feature, column)), Some(resolver)) =
        (of_partition.or(of_graph), &rows.scope().resolver)
    {
        let size = resolver.feature(feature, &block.columns[column].get(row));
        return size.ok().and_then(|size| size.number()).unwrap_or(0);
    }
    let measure = |&column: &usize| match &block.columns[column] {
        Column::Strings { length, .. } => (*length).into(),
        cells => match cells.get(row) {
            Value::Text(text) => text.chars().count() as i128,
            other => other.number().unwrap_or(0),
        },
    };
    let position = schema.piles.iter().chain(&schema.string);
    position.map(measure).fold(0, i128::saturating_add)
}

/// The memory that keeping a counterexample takes, erring on the high side.
fn bytes(counterexample: &Counterexample) -> usize {
    let side_bytes = |side: &Side| 2 * (Value::ALLOCATION + side.value.bytes()) + side.text.len();
    let row: usize = counterexample.row.iter().map(Value::bytes).sum();
    let sides: usize = counterexample.sides.iter().map(side_bytes).sum();
    let places = PLACES_IN_LIST * size_of::<Counterexample>();
    places + (Value::ALLOCATION + row) + (Value::ALLOCATION + sides)
}
