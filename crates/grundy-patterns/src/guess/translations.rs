//! Periods in several dimensions.
//!
//! A *translation* adds a vector to the inputs, and a saltus to the target. Taking it away as often
//! as possible brings every row into strips along the axes. If the strips repeat too, each along
//! its own axis, then a small table is all that is left.

use grundy_core::{Context, Goal, Result};
use grundy_lang::syntax::{Builtin, Node, Operator};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::data::Data;
use super::lookup::Lookup;
use super::search::Search;
use super::shorthand::{clause, generator, quotient, remainder, shifted, times};

const MOST_INPUTS: usize = 3;
/// The vectors that are tested, the shortest first.
const MOST_VECTORS: i64 = 20_000;
/// The translations that hold, and for which a table is then sought.
const MOST_TRANSLATIONS: usize = 4;
/// A translation must hold from this part of the largest size on.
const PART_OF_THE_MARGIN: i64 = 3;
/// A larger table is no formula.
const MOST_ENTRIES: i64 = 2000;
/// With fewer rows for each entry, the table only repeats them.
const ROWS_PER_ENTRY: usize = 2;
/// Names for the number of translations, of which an input may have taken some.
const NAMES: [&str; MOST_INPUTS + 1] = ["k", "j", "t", "u"];

pub(super) fn suits(data: &Data) -> bool {
    data.has_several_small_inputs() && data.inputs.len() <= MOST_INPUTS
}

pub(super) fn guess(search: &mut Search) -> Result<()> {
    let data = search.data;
    if propose(search, None)? {
        return Ok(());
    }
    let targets: FxHashMap<&[i64], i64> = data.examples().collect();
    let mut tried = 0;
    for vector in vectors(data) {
        if let Some(translation) = Translation::by(vector, data, &targets, search.context)? {
            tried += 1;
            if propose(search, Some(&translation))? || tried == MOST_TRANSLATIONS {
                break;
            }
        }
    }
    Ok(())
}

/// Those that lie along no axis, and fit twice into the rows.
fn vectors(data: &Data) -> impl Iterator<Item = Vec<i64>> {
    let inputs = data.inputs.len();
    let allowed = (MOST_VECTORS as f64).powf(1.0 / inputs as f64) as i64;
    let steps = 0..=allowed.min(data.max / 2);
    let vectors = std::iter::repeat_n(steps, inputs).multi_cartesian_product();
    vectors
        .filter(|vector| vector.iter().filter(|&&step| step > 0).count() > 1)
        .sorted_by_key(|vector| vector.iter().sum::<i64>())
}

/// Proposes the table that is left, if that is small, and says whether it is accepted.
fn propose(search: &mut Search, translation: Option<&Translation>) -> Result<bool> {
    let data = search.data;
    let reduced = |(row, target): (&[i64], i64)| match translation {
        Some(translation) => translation.reduced(row, target),
        None => (row.to_vec(), target),
    };
    let Some(mut table) = Lookup::new(data.examples().map(reduced)) else {
        return Ok(false);
    };
    let mut key = data.inputs.clone();
    if let Some(translation) = translation {
        key = translation.reduced_inputs(data);
    }
    for (axis, input) in key.iter_mut().enumerate() {
        if let Some((fold, folded)) = Fold::along(axis, &table, search.context)? {
            *input = fold.tree(input.clone());
            table = folded;
        }
    }
    let is_small = table.shape().into_iter().fold(1, i64::saturating_mul) <= MOST_ENTRIES;
    if !is_small || ROWS_PER_ENTRY * table.len() > data.rows.len() {
        return Ok(false);
    }
    let entry = table.tree(data, key);
    search.propose(match translation {
        Some(translation) => translation.around(entry, data),
        None => entry,
    })
}

struct Translation {
    vector: Vec<i64>,
    saltus: i64,
    /// It holds from the rows on whose moving inputs are all at least this.
    margin: i64,
}

impl Translation {
    /// None unless it holds on all rows but those near the axes.
    fn by(
        vector: Vec<i64>,
        data: &Data,
        targets: &FxHashMap<&[i64], i64>,
        context: &Context,
    ) -> Result<Option<Self>> {
        let moving = vector.iter().positions(|&step| step > 0).collect_vec();
        let mut saltus = (data.goal == Goal::Outcomes).then_some(0);
        let mut margin = 0;
        let mut earlier = vec![0; vector.len()];
        // The largest rows come first, since they show the saltus and refute a vector soonest.
        for (row, target) in data.examples().rev() {
            context.spend(1)?;
            for (input, step) in vector.iter().enumerate() {
                earlier[input] = row[input] - step;
            }
            let Some(gain) = targets
                .get(earlier.as_slice())
                .map(|before| target - before)
            else {
                continue;
            };
            if *saltus.get_or_insert(gain) != gain {
                let depth = moving.iter().map(|&input| earlier[input]).min();
                margin = margin.max(depth.unwrap_or(0) + 1);
                if margin > data.max / PART_OF_THE_MARGIN {
                    return Ok(None);
                }
            }
        }
        Ok(saltus.map(|saltus| Self {
            vector,
            saltus,
            margin,
        }))
    }

    /// The row that is left when it has been taken away as often as it holds.
    fn reduced(&self, row: &[i64], target: i64) -> (Vec<i64>, i64) {
        let with_steps = || row.iter().zip(&self.vector);
        let room = |(input, &step): (&i64, &i64)| (input - self.margin).checked_div(step);
        let turns = with_steps().filter_map(room).min().unwrap_or(0).max(0);
        let inputs = with_steps().map(|(input, step)| input - turns * step);
        (
            inputs.collect(),
            target.saturating_sub(turns.saturating_mul(self.saltus)),
        )
    }

    /// The same inputs as formulas.
    fn reduced_inputs(&self, data: &Data) -> Vec<Node> {
        let reduced = |(input, &step): (&Node, &i64)| match step {
            0 => input.clone(),
            _ => {
                let taken = times(step, Node::name(name_of_turns(data)));
                Node::binary(Operator::Subtract, input.clone(), taken)
            }
        };
        data.inputs.iter().zip(&self.vector).map(reduced).collect()
    }

    /// `any(entry for k in [turns])`, or for values `sum(entry + saltus*k for k in [turns])`.
    fn around(&self, mut entry: Node, data: &Data) -> Node {
        let name = name_of_turns(data);
        let moving = data
            .inputs
            .iter()
            .zip(&self.vector)
            .filter(|one| *one.1 > 0);
        let rooms =
            moving.map(|(input, &step)| quotient(shifted(input.clone(), -self.margin), step));
        let mut turns = Node::call(Builtin::Min, rooms);
        if self.margin > 0 {
            turns = Node::call(Builtin::Max, [turns, Node::integer(0)]);
        }
        if self.saltus != 0 {
            entry = Node::binary(Operator::Add, times(self.saltus, Node::name(name)), entry);
        }
        let lone_item = generator(entry, vec![clause(&[name], Node::list([turns]))]);
        match data.goal {
            Goal::Values => Node::call(Builtin::Sum, [lone_item]),
            Goal::Outcomes => Node::call(Builtin::Any, [lone_item]),
        }
    }
}

fn name_of_turns(data: &Data) -> &'static str {
    let mut names = NAMES.into_iter();
    let free = names.find(|name| !data.inputs.contains(&Node::name(name)));
    free.expect("there are more names than inputs")
}

/// Along one axis, a table repeats with `period` from `start` on.
#[derive(Clone, Copy)]
struct Fold {
    start: i64,
    period: i64,
}

impl Fold {
    /// The one whose first period ends soonest, if a second is seen, and the table that it leaves.
    fn along(axis: usize, table: &Lookup, context: &Context) -> Result<Option<(Self, Lookup)>> {
        let extent = table.shape()[axis];
        let by_falling_place = table
            .entries()
            .sorted_by_key(|entry| -entry.0[axis])
            .collect_vec();
        let mut best: Option<Self> = None;
        for period in 1..=extent / 2 {
            if best.is_some_and(|best| best.end() <= period) {
                break;
            }
            let differs = |&(key, target): &(&[i64], i64)| {
                let mut earlier = key.to_vec();
                earlier[axis] -= period;
                table.get(&earlier).is_some_and(|before| before != target)
            };
            let last_miss = by_falling_place.iter().position(differs);
            context.spend(last_miss.unwrap_or(table.len()) as u64 + 1)?;
            let start = last_miss.map_or(0, |miss| by_falling_place[miss].0[axis] - period + 1);
            let fold = Self { start, period };
            if fold.is_shown_within(extent) && best.is_none_or(|best| fold.end() < best.end()) {
                best = Some(fold);
            }
        }
        Ok(best.and_then(|fold| {
            let folded = |(key, target): (&[i64], i64)| {
                let mut key = key.to_vec();
                key[axis] = fold.apply(key[axis]);
                (key, target)
            };
            Some((fold, Lookup::new(table.entries().map(folded))?))
        }))
    }

    fn end(self) -> i64 {
        self.start + self.period
    }

    /// Whether a whole period has repeated, and more than a few places.
    fn is_shown_within(self, extent: i64) -> bool {
        const FEWEST_REPEATED: i64 = 3;
        extent - self.end() >= self.period.max(FEWEST_REPEATED)
    }

    fn apply(self, place: i64) -> i64 {
        place.min(self.start + (place - self.start).rem_euclid(self.period))
    }

    fn tree(self, place: Node) -> Node {
        let repeating = match (self.start, self.period) {
            (0, period) => return remainder(place, period),
            (start, 1) => Node::integer(start),
            (start, period) => shifted(remainder(shifted(place.clone(), -start), period), start),
        };
        Node::call(Builtin::Min, [place, repeating])
    }
}
