//! An automaton, from a table's numbers alone. It is for rows that have no short formula.

use std::fmt::{self, Display};

use grundy_automata::{Automaton, Diagram, Formula, Numeration, Relation, Variable};
use grundy_core::{Context, ErrorKind, Evidence, Goal, Result, words};
use grundy_lang::syntax::Kind;
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::data::Data;
use super::judge::Judge;
use super::roles::Target;
use super::split::Split;

/// An automaton has a transition for each column of digits.
const MOST_COLUMNS: u64 = 1024;
/// Numbers with fewer digits show no loop.
const FEWEST_DIGITS: usize = 3;
/// A larger automaton has mostly learned its rows by heart.
const MOST_STATES: usize = 2000;

/// An automaton that agrees with every row of a table. It is checked on them, and not proved.
///
/// It reads some numbers side by side, a digit of each at a time, from the most significant. It says
/// nothing of a position that the table would not list, such as unordered piles that descend.
#[derive(Clone, Debug)]
pub struct GuessedAutomaton {
    automaton: Automaton,
    tracks: Vec<String>,
    /// What holds of the rows that it accepts. None if the target is its last track.
    condition: Option<String>,
}

impl GuessedAutomaton {
    /// The names of the numbers that it reads. For values, the last is the value.
    pub fn tracks(&self) -> &[String] {
        &self.tracks
    }

    /// How they are written.
    pub fn numeration(&self) -> Numeration {
        self.automaton.system().numeration
    }

    /// The number of its states, with the one from which nothing is accepted.
    pub fn states(&self) -> usize {
        self.automaton.states()
    }

    /// Whether it accepts these numbers. It does not unless there is one for each track.
    pub fn accepts(&self, numbers: &[u64]) -> bool {
        numbers.len() == self.tracks.len() && self.automaton.accepts(numbers)
    }
}

impl Display for GuessedAutomaton {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = words::counted(self.states() as u64, "state");
        let numbers = self.tracks.join(", ");
        let numeration = self.numeration().in_words();
        write!(
            out,
            "an automaton of {states}, which reads {numbers} in {numeration}, "
        )?;
        match &self.condition {
            Some(condition) => write!(out, "tells `{condition}` on every row"),
            None => write!(out, "gives the value of every row"),
        }
    }
}

impl Serialize for GuessedAutomaton {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Report<'a> {
            status: Evidence,
            numeration: Numeration,
            states: usize,
            tracks: &'a [String],
            condition: Option<&'a str>,
            #[serde(flatten)]
            diagram: Diagram,
        }
        let report = Report {
            status: Evidence::Checked,
            numeration: self.numeration(),
            states: self.states(),
            tracks: &self.tracks,
            condition: self.condition.as_deref(),
            diagram: self.automaton.diagram(),
        };
        report.serialize(serializer)
    }
}

/// Whether the rows are columns of natural numbers.
pub(super) fn suits(Split { seen, unseen, .. }: &Split) -> bool {
    let is_natural = |data: &Data| {
        let mut numbers = data.rows.iter().flatten().chain(&data.targets);
        numbers.all(|&number| number >= 0)
    };
    let mut inputs = seen.inputs.iter();
    inputs.all(|input| matches!(input.kind, Kind::Name(_)))
        && is_natural(seen)
        && is_natural(unseen)
}

/// The smallest automaton that is learned from the seen rows, and agrees with all.
pub(super) fn learn(
    split: &Split,
    target: &Target,
    judge: &Judge,
    context: &Context,
) -> Result<Option<GuessedAutomaton>> {
    let seen = &split.seen;
    let mut tracks = seen.inputs.iter().map(ToString::to_string).collect_vec();
    let mut condition = Some(target.tree().to_string());
    if seen.goal == Goal::Values {
        tracks.extend(condition.take());
    }
    let members = seen
        .examples()
        .filter(|&(_, target)| seen.goal == Goal::Values || target != 0);
    let members = members
        .map(|(row, target)| word(row, target, seen.goal))
        .collect_vec();

    let mut candidates = Vec::new();
    for numeration in numerations(tracks.len()) {
        let fitting = numeration.weights().skip(1);
        let digits = fitting
            .take_while(|&weight| weight <= seen.max as u128 + 1)
            .count();
        if digits < FEWEST_DIGITS {
            continue;
        }
        let members = members.iter().map(Vec::as_slice);
        match grundy_automata::learn(numeration, tracks.len(), digits, members, context) {
            Ok(automaton) => candidates.push(automaton),
            Err(error) if matches!(error.kind(), ErrorKind::Memory | ErrorKind::Limit) => {
                context.poll()?
            }
            Err(error) => return Err(error),
        }
    }
    candidates.retain(|automaton| automaton.states() <= MOST_STATES);
    for automaton in candidates.into_iter().sorted_by_key(Automaton::states) {
        if agrees(&automaton, seen, context)?
            && (seen.goal == Goal::Outcomes || has_one_value_at_most(&automaton, context)?)
            && judge.take_bold_try()
            && agrees(&automaton, &split.unseen, context)?
        {
            return Ok(Some(GuessedAutomaton {
                automaton,
                tracks,
                condition,
            }));
        }
    }
    Ok(None)
}

fn numerations(tracks: usize) -> impl Iterator<Item = Numeration> {
    let usual = [Numeration::BINARY, Numeration::FIBONACCI, Numeration::PELL];
    let others = [
        Numeration::base(3),
        Numeration::ostrowski(3),
        Numeration::base(5),
    ];
    let all = usual.into_iter().chain(others.into_iter().flatten());
    all.filter(move |one| u64::from(one.radix()).saturating_pow(tracks as u32) <= MOST_COLUMNS)
}

/// The numbers that an automaton reads of a row.
fn word(row: &[i64], target: i64, goal: Goal) -> Vec<u64> {
    let value = (goal == Goal::Values).then_some(&target);
    row.iter()
        .chain(value)
        .map(|&number| number as u64)
        .collect()
}

fn agrees(automaton: &Automaton, data: &Data, context: &Context) -> Result<bool> {
    for (row, target) in data.examples() {
        context.spend(row.len() as u64)?;
        let is_member = data.goal == Goal::Values || target != 0;
        if automaton.accepts(&word(row, target, data.goal)) != is_member {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether no position is accepted with two values. Accepting the right one is not enough.
fn has_one_value_at_most(automaton: &Automaton, context: &Context) -> Result<bool> {
    let position = (1..automaton.tracks())
        .map(|_| Variable::fresh())
        .collect_vec();
    let relation = Relation::given("the position has the value", automaton.clone());
    let has = |value| relation.of(&[&position[..], &[value]].concat());
    let [lesser, greater] = [Variable::fresh(), Variable::fresh()];
    let has_two = Formula::all([has(lesser), has(greater), Formula::less(lesser, greater)?]);
    Ok(!has_two.is_satisfiable(automaton.system(), context)?)
}
