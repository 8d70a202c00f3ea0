//! The periods of several rows, as a table.

use std::fmt::{self, Display};
use std::path::Path;

use grundy_enumerate::Cell;
use grundy_enumerate::write::csv_cell;
use grundy_games::period::Findings;
use grundy_plot::{ImageFormat, PlotOptions};
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::error::{Error, Result};
use super::files::WriteOptions;
use super::periodicity::Periodicity;
use super::settings::Settings;
use super::table::Table;

/// The columns that follow those of the row. A sweep's summary has them too.
const COLUMNS: [&str; 6] = [
    "status",
    "preperiod",
    "period",
    "saltus",
    "computed",
    "max_value",
];

/// What the search for a period has found on each of some rows.
///
/// It displays as its [table](Self::table) in CSV, and serialises as the JSON of `grundy period`.
#[derive(Clone, Debug)]
pub struct Periods {
    pub(super) rows: Vec<Periodicity>,
    /// Whether no range of rows was asked for.
    is_single: bool,
}

impl Periods {
    pub(super) fn single(findings: Findings) -> Self {
        Self {
            rows: vec![Periodicity(findings)],
            is_single: true,
        }
    }

    pub(super) fn several(findings: Vec<Findings>) -> Self {
        Self {
            rows: findings.into_iter().map(Periodicity).collect(),
            is_single: false,
        }
    }

    /// Each row, in the order of the fixed columns. There is at least one.
    pub fn rows(&self) -> &[Periodicity] {
        &self.rows
    }

    /// The one row, unless a range of them was asked for.
    pub fn only(&self) -> Option<&Periodicity> {
        self.rows.first().filter(|_| self.is_single)
    }

    /// Whether a theorem proves the period of each.
    pub fn is_proved(&self) -> bool {
        self.rows.iter().all(Periodicity::is_proved)
    }

    /// The fixed columns, and then `status`, `preperiod`, `period`, `saltus`, `computed` and
    /// `max_value`. Its [chart](Table::chart) has a panel for each part of the period.
    pub fn table(&self, settings: &Settings) -> Result<Table> {
        let rows = self.rows.iter().map(cells).collect_vec();
        let column = |place: usize| rows.iter().map(move |row| row[place].clone());
        let columns = self
            .names()
            .enumerate()
            .map(|(place, name)| (name, column(place)));
        Table::from_columns(columns, settings)
    }

    /// Writes the chart if `path` ends as a picture does, and otherwise the table.
    pub fn save(&self, path: impl AsRef<Path>, settings: &Settings) -> Result<()> {
        let table = self.table(settings)?;
        if ImageFormat::of(path.as_ref()).is_err() {
            return table.save(path, &WriteOptions::new(), settings).map(drop);
        }
        if self.is_single {
            let why = "a chart of periods needs a range of rows; `plot` shows the values of one";
            return Err(Error::input(why));
        }
        let title = format!("{}: periods along rows", self.rows[0].0.game);
        table.plot(path, &PlotOptions::new().title(title), settings)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.rows[0].row().map(|(name, _)| name).chain(COLUMNS)
    }
}

fn status(found: &Periodicity) -> String {
    found
        .period()
        .map_or("none".to_owned(), |period| period.evidence.to_string())
}

fn cells(found: &Periodicity) -> Vec<Cell> {
    let number = |number: Option<u64>| number.map_or(Cell::Empty, Cell::from);
    let period = found.period();
    let own = [
        Cell::from(status(found).as_str()),
        number(period.map(|period| period.preperiod)),
        number(period.map(|period| period.period)),
        number(period.map(|period| period.saltus)),
        number(Some(found.computed())),
        number(found.max_value()),
    ];
    found
        .row()
        .map(|(_, fixed)| Cell::from(fixed))
        .chain(own)
        .collect()
}

impl Display for Periods {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.names().format(","))?;
        for row in &self.rows {
            let mut cells = cells(row)
                .into_iter()
                .map(|cell| csv_cell(&cell.to_value()));
            write!(out, "\n{}", cells.join(","))?;
        }
        Ok(())
    }
}

impl Serialize for Periods {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Report<'a> {
            game: &'a str,
            /// The weakest of any row.
            status: String,
            rows: &'a [Periodicity],
        }
        let strength = |row: &&Periodicity| (row.period().is_some(), row.is_proved());
        let weakest = self
            .rows
            .iter()
            .min_by_key(strength)
            .unwrap_or(&self.rows[0]);
        let report = Report {
            game: &weakest.0.game,
            status: status(weakest),
            rows: &self.rows,
        };
        report.serialize(serializer)
    }
}
