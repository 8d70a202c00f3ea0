//! What a job does with rows: it writes and counts them, tests claims on them and charts them.

use std::path::Path;

use grundy_core::{Outcome, Result};
use grundy_enumerate::Cell;
use grundy_enumerate::files::write_whole;
use grundy_enumerate::write::{Export, ExportOptions};
use grundy_enumerate::{Format, Rows, count};
use grundy_lang::Value;
use grundy_patterns::Verdict;
use grundy_patterns::check::check;
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::folder;
use crate::job::Job;
use crate::record::{More, Record, Ruling, Stop};

/// A table or a summary, with the job that is about it.
pub(crate) struct Examination<'a> {
    pub rows: &'a Rows,
    pub job: &'a Job,
    /// The sweep's folder.
    pub folder: &'a Path,
    /// What the names of the files begin with.
    pub stem: &'a str,
}

impl Examination<'_> {
    /// Does all that the job asks of a table. If a step fails, `record` keeps the earlier ones.
    pub(crate) fn tabulate(&self, record: &mut Record) -> Result<()> {
        if let Some(format) = self.job.tables.as_ref().and_then(|tables| tables.format) {
            self.write(format, record.more_mut())?;
        }
        self.count(record)?;
        self.check_and_chart(record.more_mut())?;
        record.stop = Stop::End;
        Ok(())
    }

    /// Tests the job's claims, and draws its charts.
    pub(crate) fn check_and_chart(&self, more: &mut More) -> Result<()> {
        for claim in &self.job.claims {
            more.rulings.push(ruling(check(self.rows, claim, 1)?));
        }
        for (chart, number) in self.job.charts.iter().zip(1..) {
            let file = folder::chart_file(self.stem, number);
            let path = folder::make_way(self.folder, &file)?;
            let svg = grundy_plot::chart(self.rows, &chart.options()?)?.svg()?;
            write_whole(&path, svg.as_bytes(), self.rows.context())?;
            more.files.push(file);
        }
        Ok(())
    }

    fn write(&self, format: Format, more: &mut More) -> Result<()> {
        let options = ExportOptions {
            select: self.job.select().map(str::to_owned),
            format,
            ..ExportOptions::default()
        };
        let file = folder::table_file(self.stem, format);
        let export = Export::new(self.rows, &options)?;
        export.save(&folder::make_way(self.folder, &file)?, None)?;
        more.files.extend([folder::side_file(&file), file]);
        Ok(())
    }

    fn count(&self, record: &mut Record) -> Result<()> {
        let mut rows = BigUint::ZERO;
        let mut losing = BigUint::ZERO;
        for (key, count) in &count::count(self.rows, None)?.groups {
            let value = &key[0];
            rows += count;
            if is_losing(value) {
                losing += count;
            }
            let number = value.number().and_then(|number| number.to_u64());
            record.max_value = record.max_value.max(number);
        }
        let more = record.more_mut();
        more.rows = rows.to_u64();
        more.losing = losing.to_u64();
        Ok(())
    }
}

/// `value` is from a table's last column, which has Grundy values or outcomes.
fn is_losing(value: &Value) -> bool {
    *value == Value::Int(0) || *value == Value::text(Outcome::P.letter())
}

fn ruling(verdict: Verdict) -> Ruling {
    let counterexample = verdict.counterexamples().first().map(|smallest| {
        let cells = smallest.cells().filter(|(_, cell)| *cell != Cell::Empty);
        cells
            .map(|(name, cell)| format!("{name}={}", cell.to_value()))
            .join(" ")
    });
    Ruling {
        decision: verdict.decision(),
        checked: verdict.rows(),
        failed: verdict.failures(),
        counterexample,
        claim: verdict.claim().to_owned(),
    }
}
