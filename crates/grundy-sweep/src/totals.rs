//! How a sweep ended.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use grundy_core::words;
use grundy_patterns::Decision;
use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::folder::{CLAIMS, SUMMARY};
use crate::record::{Record, Status, Stop};

/// The failures that are quoted. The summary has them all.
const QUOTED_ERRORS: usize = 5;

/// How a sweep or a merge ended: its games counted by status, and its claims by verdict.
///
/// It displays as a few lines for people. It serialises as below, where `statuses` and `claims`
/// have only the counts that are not zero:
///
/// ```json
/// {
///   "folder": "octal",
///   "games": 8,
///   "statuses": {"none": 1, "proved": 7},
///   "claims": {"checked": 1},
///   "cut_short": 0
/// }
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Totals {
    #[serde(serialize_with = "as_lossy_text")]
    folder: PathBuf,
    games: u64,
    statuses: Counts<Status>,
    claims: Counts<Decision>,
    cut_short: u64,
    #[serde(skip)]
    errors: Vec<String>,
}

impl Totals {
    /// The sweep's folder, as it was given. Its `summary.csv` has a row for each game.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The number of games, with those of earlier runs in the folder.
    ///
    /// A game counts once for each of its spaces. This is the sum of [`proved`](Self::proved),
    /// [`observed`](Self::observed), [`without_period`](Self::without_period),
    /// [`partial`](Self::partial), [`tabulated`](Self::tabulated) and [`failed`](Self::failed).
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The number of games whose period is proved.
    pub fn proved(&self) -> u64 {
        self.statuses.get(Status::Proved)
    }

    /// The number of games that show a period which no theorem has proved.
    pub fn observed(&self) -> u64 {
        self.statuses.get(Status::Observed)
    }

    /// The number of games of status `none`: no period showed, or their table was cut short.
    pub fn without_period(&self) -> u64 {
        self.statuses.get(Status::NoPeriod)
    }

    /// The number of games whose quotient is proved only for their first heaps.
    pub fn partial(&self) -> u64 {
        self.statuses.get(Status::Partial)
    }

    /// The number of spaces that were gone through to their end.
    pub fn tabulated(&self) -> u64 {
        self.statuses.get(Status::Tabulated)
    }

    /// The number of games that could not be done, such as those whose names make no sense.
    pub fn failed(&self) -> u64 {
        self.statuses.get(Status::Failed)
    }

    /// The number of games that ran out of their own time or memory.
    ///
    /// Each also counts as observed, as partial or as without a period.
    pub fn cut_short(&self) -> u64 {
        self.cut_short
    }

    /// The number of claims that held on every row. A claim about tables counts once for each.
    pub fn checked_claims(&self) -> u64 {
        self.claims.get(Decision::Checked)
    }

    /// The number of claims that failed on some row. `claims.csv` has a counterexample to each.
    pub fn false_claims(&self) -> u64 {
        self.claims.get(Decision::False)
    }

    /// The number of claims that had no row to be tested on.
    pub fn undecided_claims(&self) -> u64 {
        self.claims.get(Decision::Undecided)
    }

    /// If any game has failed, a message for people that says so and quotes the first few causes.
    pub fn failure_message(&self) -> Option<String> {
        if self.failed() == 0 {
            return None;
        }
        let games = words::counted(self.failed(), "game");
        let causes = self.errors.join("\n  ");
        Some(format!(
            "{games} failed; the rest is done, and the `error` column has every cause\n  {causes}"
        ))
    }
}

/// Counting.
impl Totals {
    pub(crate) fn new(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            games: 0,
            statuses: Counts(BTreeMap::new()),
            claims: Counts(BTreeMap::new()),
            cut_short: 0,
            errors: Vec::new(),
        }
    }

    pub(crate) fn add_game(&mut self, record: &Record) {
        self.games += 1;
        self.statuses.add(record.status());
        if matches!(record.stop, Stop::Time | Stop::Memory) {
            self.cut_short += 1;
        }
    }

    pub(crate) fn add_claim(&mut self, decision: Decision) {
        self.claims.add(decision);
    }

    pub(crate) fn add_error(&mut self, subject: &str, cause: &str) {
        if self.errors.len() < QUOTED_ERRORS {
            self.errors.push(format!("{subject}: {cause}"));
        }
    }
}

impl Display for Totals {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let summary = self.folder.join(SUMMARY);
        let rows = words::counted(self.games, "row");
        write!(out, "{}: {rows} ({})", summary.display(), self.statuses)?;
        if self.cut_short > 0 {
            let rows = words::counted(self.cut_short, "row");
            write!(
                out,
                "\n{rows} cut short by time or memory; see the `stop` column"
            )?;
        }
        if !self.claims.0.is_empty() {
            let claims = self.folder.join(CLAIMS);
            let rows = words::counted(self.claims.total(), "row");
            write!(out, "\n{}: {rows} ({})", claims.display(), self.claims)?;
        }
        Ok(())
    }
}

/// A path need not be Unicode, but JSON must.
fn as_lossy_text<S: Serializer>(path: &Path, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&path.to_string_lossy())
}

/// How often each kind of thing has occurred.
#[derive(Clone, Debug)]
struct Counts<K>(BTreeMap<K, u64>);

impl<K: Ord> Counts<K> {
    fn add(&mut self, kind: K) {
        *self.0.entry(kind).or_default() += 1;
    }

    fn get(&self, kind: K) -> u64 {
        self.0.get(&kind).copied().unwrap_or(0)
    }

    fn total(&self) -> u64 {
        self.0.values().sum()
    }
}

/// As in "1 none, 7 proved".
impl<K: Display> Display for Counts<K> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrase = |(kind, count)| format!("{} {kind}", words::grouped(count));
        write!(out, "{}", self.0.iter().map(phrase).format(", "))
    }
}

/// As an object whose keys are the same words.
impl<K: Display> Serialize for Counts<K> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(kind, count)| (kind.to_string(), count)))
    }
}
