//! What a search for a period has found, as text and as JSON.

use std::fmt::{self, Display};

use grundy_core::heap::period::{Period, Proof, Terms, Theorem};
use grundy_core::heap::{HeapRule, Run, Summary, Values};
use grundy_core::words::grouped;
use grundy_core::{Context, Evidence, Goal, Mention, Setting, Wording};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::rare_heaps::RareHeaps;
use super::row::Row;
use super::verdict::Verdict;
use crate::game::Game;

/// To go through no more values than these is not worth waking a second thread.
const MOST_SERIAL_HEAPS: usize = 100_000;

/// What the first heaps of a game show.
#[derive(Clone, Debug)]
pub struct Findings {
    /// The game's name.
    pub game: String,
    /// Whether the period is that of the values or of the outcomes.
    pub goal: Goal,
    /// The theorem that proves the period, if one does.
    pub proof: Option<Proof>,
    /// The period, proved or observed.
    pub period: Option<Period>,
    /// The last heap that the answer rests on.
    pub computed: u64,
    /// The largest value up to there.
    pub max_value: u64,
    /// The first heap that has it.
    pub max_value_at: u64,
    /// The last heap of value 0 up to there.
    pub last_losing: Option<u64>,
    /// The rare heaps up to there, if the game has a sparse space and no proof.
    pub rare: Option<RareHeaps>,
    /// The CRC-32 of the values up to there, if the run has ended well.
    pub checksum: Option<u32>,
    /// Why no theorem proves a period, if one might have.
    obstacle: Option<String>,
    index: Index,
    wording: Wording,
}

/// What the terms of the sequence are numbered by.
#[derive(Clone, Debug)]
pub(super) enum Index {
    Heap,
    /// The free size of this range of graphs.
    Size(String),
    /// The column `along`, while the others are `fixed`.
    Column {
        along: String,
        fixed: IndexMap<String, u64>,
    },
}

impl Index {
    fn noun(&self) -> &str {
        match self {
            Self::Heap => "heap",
            Self::Size(_) => "size",
            Self::Column { along, .. } => along,
        }
    }

    /// As in "heap 1,000" or "p2 = 1,000".
    fn at(&self, number: u64) -> String {
        let sign = if let Self::Column { .. } = self {
            " ="
        } else {
            ""
        };
        format!("{}{sign} {}", self.noun(), grouped(number))
    }
}

impl Findings {
    /// From the values up to heap `last`, and a proof if one lies among them.
    pub(super) fn new(
        game: &Game,
        values: &Values,
        last: u64,
        goal: Goal,
        verdict: Verdict,
        rule: Option<&HeapRule>,
        context: &Context,
    ) -> Self {
        let len = last as usize + 1;
        let proof = verdict.proof();
        let period = match proof {
            Some(proof) => Some(proof.period),
            None => Terms { values, len, goal }.observed(rule),
        };
        let open_rule = rule.filter(|_| proof.is_none());
        let max_value = values.max(len);
        let max_value_at = values.first_with(max_value, len);
        let last_losing = values.last_with(0, len);
        Self {
            game: game.to_string(),
            goal,
            proof,
            period,
            computed: last,
            max_value: max_value as u64,
            max_value_at: max_value_at.unwrap_or(0) as u64,
            last_losing: last_losing.map(|heap| heap as u64),
            rare: open_rule.and_then(|rule| RareHeaps::find(rule, values, len)),
            checksum: None,
            obstacle: match verdict {
                Verdict::Blocked(why) => Some(context.word(&why)),
                _ => None,
            },
            index: Index::Heap,
            wording: context.wording,
        }
    }

    /// From what is left of a run that has dropped its values.
    pub(super) fn of_summary(game: &Game, summary: Summary, context: &Context) -> Self {
        let rare = summary.rare.filter(|_| summary.proof.is_none());
        Self {
            game: game.to_string(),
            goal: Goal::Values,
            proof: summary.proof,
            period: summary.period,
            computed: summary.computed,
            max_value: summary.max_value,
            max_value_at: summary.max_value_at,
            last_losing: summary.last_losing,
            rare: rare.map(|rare| RareHeaps::new(rare, summary.last_rare)),
            checksum: Some(summary.checksum),
            obstacle: None,
            index: Index::Heap,
            wording: context.wording,
        }
    }

    /// The same, for terms that are numbered by `index` from `first` on.
    pub(super) fn along(self, index: Index, first: u64) -> Self {
        Self {
            index,
            proof: self.proof.map(|proof| proof.counted_from(first)),
            period: self.period.map(|period| period.counted_from(first)),
            computed: first + self.computed,
            max_value_at: first + self.max_value_at,
            last_losing: self.last_losing.map(|last| first + last),
            ..self
        }
    }

    /// From the first values of `row`, up to the place `last` among them.
    pub(super) fn of_row(
        row: &Row,
        values: &Values,
        last: u64,
        goal: Goal,
        verdict: Verdict,
        context: &Context,
    ) -> Self {
        let index = match row.is_whole_game() {
            true => Index::Heap,
            false => Index::Column {
                along: row.along().to_owned(),
                fixed: row
                    .fixed()
                    .map(|(name, cell)| (name.to_owned(), cell))
                    .collect(),
            },
        };
        Self::new(
            &row.game,
            values,
            last,
            goal,
            verdict,
            row.heap_rule(),
            context,
        )
        .along(index, row.first)
    }

    /// Whether any values were computed, and not only outcomes.
    pub fn has_values(&self) -> bool {
        let is_by_quotient = self
            .proof
            .is_some_and(|proof| proof.theorem == Theorem::Quotient);
        self.goal == Goal::Values || !(matches!(self.index, Index::Size(_)) || is_by_quotient)
    }

    /// The name and the number of each fixed column of its row.
    pub fn fixed(&self) -> impl Iterator<Item = (&str, u64)> {
        let fixed = self.row().into_iter().flat_map(|(_, fixed)| fixed);
        fixed.map(|(name, &number)| (name.as_str(), number))
    }

    fn row(&self) -> Option<(&str, &IndexMap<String, u64>)> {
        match &self.index {
            Index::Column { along, fixed } => Some((along, fixed)),
            _ => None,
        }
    }

    /// The findings of a `run` that has ended well, with a checksum too.
    pub fn of_run(
        row: &Row,
        values: &Values,
        run: Run,
        verdict: Verdict,
        context: &Context,
    ) -> Self {
        let last = match verdict.proof() {
            Some(proof) if !run.exhaust => proof.last_heap,
            _ => run.max - row.first,
        };
        let len = last as usize + 1;
        let survey = || Self::of_row(row, values, last, run.goal, verdict, context);
        let sum_up = || Some(values.checksum(len));
        let (findings, checksum) = match (len > MOST_SERIAL_HEAPS).then(|| context.pool()) {
            Some(Ok(pool)) => pool.join(survey, sum_up),
            _ => (survey(), sum_up()),
        };
        Self {
            checksum,
            ..findings
        }
    }

    /// The first and the last heap at which the theorem has compared two values.
    pub fn window(&self) -> Option<[u64; 2]> {
        self.proof.map(window)
    }

    /// How well the period is known. None if none shows.
    pub fn evidence(&self) -> Option<Evidence> {
        match (self.proof, self.period) {
            (Some(_), _) => Some(Evidence::Proved),
            (None, Some(_)) => Some(Evidence::Observed),
            (None, None) => None,
        }
    }

    fn write_period(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = match self.goal {
            Goal::Values => "values",
            Goal::Outcomes => "outcomes",
        };
        let computed = self.index.at(self.computed);
        let Some((period, evidence)) = self.period.zip(self.evidence()) else {
            let larger = match self.index {
                Index::Heap | Index::Column { .. } => {
                    (self.wording)(&Mention::Setting(Setting::Max))
                }
                Index::Size(_) => "range".to_owned(),
            };
            return writeln!(
                out,
                "none. No period of the {subject} shows up to {computed}; \
                 a larger {larger} looks further."
            );
        };
        write!(
            out,
            "{evidence}. The {subject} have period {}",
            grouped(period.period)
        )?;
        if period.saltus > 0 {
            write!(out, ", saltus {}", grouped(period.saltus))?;
        }
        writeln!(out, ", preperiod {}.", grouped(period.preperiod))?;
        if let Some(proof) = self.proof {
            return self.write_proof(proof, out);
        }
        write!(
            out,
            "That holds up to {computed}, but no theorem proves it from there"
        )?;
        match &self.obstacle {
            Some(why) => writeln!(out, ": {why}."),
            None => writeln!(out, "."),
        }
    }

    fn write_proof(&self, proof: Proof, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "By {}", proof.theorem)?;
        if self.goal == Goal::Outcomes && proof.theorem.is_about_values_alone() {
            write!(out, ", applied to the values")?;
        }
        let function = match self.goal {
            Goal::Values => "G",
            Goal::Outcomes => "outcome",
        };
        let n = self.row().map_or("n", |(along, _)| along);
        write!(
            out,
            ":\n{function}({n} + {}) = {function}({n})",
            proof.period.period
        )?;
        if proof.period.saltus > 0 {
            write!(out, " + {}", proof.period.saltus)?;
        }
        let [first, last] = window(proof).map(grouped);
        write!(out, " was checked for {first} ≤ {n} ≤ {last}")?;
        match self.index {
            Index::Column { .. } => writeln!(out, ", and the rows that play reaches repeat too."),
            _ => writeln!(out, "."),
        }
    }

    fn write_extremes(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = self.index.noun();
        write!(out, "Up to {}, ", self.index.at(self.computed))?;
        if self.has_values() {
            let value = grouped(self.max_value);
            let first = self.index.at(self.max_value_at);
            write!(out, "the largest value is {value}, first at {first}, and ")?;
        }
        match self.last_losing {
            Some(last) => write!(out, "the last losing {noun} is {}.", grouped(last)),
            None => write!(out, "no {noun} loses."),
        }
    }
}

/// The first and last heap n at which the theorem asks G(n + period) to match G(n).
fn window(proof: Proof) -> [u64; 2] {
    [
        proof.period.preperiod,
        proof.last_heap - proof.period.period,
    ]
}

impl Display for Findings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.index {
            Index::Heap => write!(out, "{}: ", self.game)?,
            Index::Size(graphs) => write!(out, "{} on {graphs}: ", self.game)?,
            Index::Column { along, fixed } => {
                let fixed = fixed
                    .iter()
                    .map(|(name, number)| format!("{name} = {number}"));
                write!(
                    out,
                    "{} along {along}, with {}: ",
                    self.game,
                    fixed.format(", ")
                )?;
            }
        }
        self.write_period(out)?;
        self.write_extremes(out)?;
        match self.rare {
            Some(rare) => write!(out, "\n{rare}"),
            None => Ok(()),
        }
    }
}

/// The keys of `grundy period --json`.
#[derive(Serialize)]
struct Json<'a> {
    game: &'a str,
    status: Status,
    preperiod: Option<u64>,
    period: Option<u64>,
    saltus: Option<u64>,
    computed: u64,
    max_value: Option<u64>,
    max_value_at: Option<u64>,
    last_losing: Option<u64>,
    theorem: Option<String>,
    window: Option<Vec<u64>>,
    rare: Option<RareHeaps>,
    checksum: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    along: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<&'a IndexMap<String, u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    obstacle: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    None,
    #[serde(untagged)]
    Found(Evidence),
}

impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = Json {
            game: &self.game,
            status: self.evidence().map_or(Status::None, Status::Found),
            preperiod: self.period.map(|period| period.preperiod),
            period: self.period.map(|period| period.period),
            saltus: self.period.map(|period| period.saltus),
            computed: self.computed,
            max_value: self.has_values().then_some(self.max_value),
            max_value_at: self.has_values().then_some(self.max_value_at),
            last_losing: self.last_losing,
            theorem: self.proof.map(|proof| proof.theorem.to_string()),
            window: self.proof.map(|proof| window(proof).into()),
            rare: self.rare,
            checksum: self
                .checksum
                .map(|checksum| format!("crc32:{checksum:08x}")),
            along: self.row().map(|(along, _)| along),
            row: self.row().map(|(_, fixed)| fixed),
            obstacle: self.obstacle.as_deref(),
        };
        json.serialize(serializer)
    }
}
