//! How long a period must be seen, for a rule to keep it for ever.

use std::collections::BTreeSet;
use std::sync::Arc;

use grundy_core::heap::period::{Period, Terms, Theorem};
use grundy_core::{Context, Play, Result, words};
use grundy_lang::rules::{Program, RuleFile};
use indexmap::IndexSet;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::Obstacle;
use super::cone::Linear;
use super::family::{Explorer, Family, normal};
use crate::game::Game;
use crate::period::row::Line;

/// The values of each are computed and compared, so there must be few.
const MOST_LINES: usize = 2000;

/// What the theorem needs to know of a rule, for one row.
pub(crate) struct RegularRows {
    /// That row, and those that play reaches from its large positions.
    pub lines: IndexSet<Line>,
    /// From this size on, the options on each line are just those of its families.
    pub threshold: u64,
    /// Of each family, all that the window depends on.
    outlines: BTreeSet<Outline>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Outline {
    /// The size of the position at which all free numbers are 0.
    least_size: i128,
    freedoms: Vec<Freedom>,
}

/// One free number of a family.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Freedom {
    /// What it adds to the size of the position when it grows by 1.
    step: i128,
    /// The parts that it makes grow.
    parts: Vec<Growth>,
}

/// The size of a part is at least `least_size + k·step`, for the free number k.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Growth {
    least_size: i128,
    step: i128,
}

/// The most by which a part on one line is larger than the position on another that it comes from.
type Gains = FxHashMap<Passage, i128>;

/// From one line to another, by their places.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Passage {
    from: usize,
    to: usize,
}

/// What the theorem makes of a row.
pub(crate) enum Derivation {
    Regular(RegularRows),
    Blocked(Obstacle),
    /// No rule file states the moves of its positions.
    Inapplicable,
}

impl RegularRows {
    pub fn derive(game: &Game, line: &Line, context: &Context) -> Result<Derivation> {
        let cells = line.fixed.len() + 1;
        // Several piles of a game on one heap are a sum, which its rule does not speak of.
        let is_about_them =
            |rules: &Arc<RuleFile>| rules.width().is_none_or(|width| width == cells);
        let rules = game.rule_file(context).filter(is_about_them);
        let Some(rules) = rules.filter(|_| game.piles().is_some()) else {
            return Ok(Derivation::Inapplicable);
        };
        let compiled = rules.compile(cells, context);
        context.poll()?;
        let why = match compiled {
            _ if !game.has_values() => "the theorem is not about blocking games",
            Ok(program) if game.play() == Play::Misere && program.splits() => {
                "in misère play the parts of a split have no nim-sum"
            }
            Ok(program) if program.proved_symmetry.is_none() => {
                "the moves do not show the symmetry that the rule declares; leave that word out"
            }
            Ok(program) => {
                let derived = Self::of(&program, line, context)?;
                return Ok(derived.map_or_else(Derivation::Blocked, Derivation::Regular));
            }
            Err(_) => "the moves cannot be compiled; `explain` says why",
        };
        Ok(Derivation::Blocked(why.to_owned()))
    }

    fn of(program: &Program, line: &Line, context: &Context) -> Result<Result<Self, Obstacle>> {
        let mut explorer = Explorer::new(program, context);
        let mut lines = IndexSet::from([normal(line.clone(), program)]);
        let mut outlines = BTreeSet::new();
        let mut gains = Gains::default();
        let mut from = 0;
        while let Some(line) = lines.get_index(from) {
            let families = match explorer.families(line)? {
                Ok(families) => families,
                Err(obstacle) => return Ok(Err(obstacle)),
            };
            for family in families {
                outlines.insert(Outline::of(&family));
                for part in family.parts {
                    let Some(gain) = greatest(&(&part.size - &family.size)) else {
                        return Ok(Err("a move can add to a size without bound".to_owned()));
                    };
                    let (to, _) = lines.insert_full(part.line);
                    let known = gains.entry(Passage { from, to }).or_insert(gain);
                    *known = gain.max(*known);
                }
            }
            if lines.len() > MOST_LINES {
                let most = words::grouped(MOST_LINES);
                return Ok(Err(format!("play reaches more than {most} other rows")));
            }
            from += 1;
        }
        if may_go_round(&gains, lines.len(), context)? {
            return Ok(Err(
                "play may come back to a row with no smaller size".to_owned()
            ));
        }
        // A family without a free number is one position.
        let lone = outlines
            .iter()
            .filter(|outline| outline.freedoms.is_empty());
        let threshold = lone.fold(explorer.threshold, |most, one| most.max(one.least_size + 1));
        Ok(Ok(Self {
            lines,
            threshold: threshold.try_into().unwrap_or(u64::MAX),
            outlines,
        }))
    }

    pub fn theorem(&self) -> Theorem {
        match self
            .outlines
            .iter()
            .all(|outline| outline.freedoms.len() <= 1)
        {
            true => Theorem::WindowOfRule,
            false => Theorem::GuySmithOfRule,
        }
    }

    /// A period that `terms` show for long enough, with the last size that it needs.
    ///
    /// They begin at the size `first`. The preperiod is a size too, and is at least `start`, which
    /// must not be below the threshold.
    pub fn sufficient(&self, terms: Terms, first: u64, start: u64) -> Option<(Period, u64)> {
        terms.repeats().find_map(|repeat| {
            let preperiod = start.max(first + repeat.preperiod);
            let period = Period {
                preperiod,
                ..repeat
            };
            let last_size = self.last_size(period)?;
            (last_size < first + terms.len as u64).then_some((period, last_size))
        })
    }

    /// The size up to which all lines must have `period`. None if that is past all bounds.
    fn last_size(
        &self,
        Period {
            preperiod, period, ..
        }: Period,
    ) -> Option<u64> {
        let [preperiod, period] = [preperiod, period].map(i128::from);
        let mut stride = period;
        for freedom in self.outlines.iter().flat_map(|outline| &outline.freedoms) {
            let own = freedom.stride(period);
            stride = (stride / stride.gcd(&own)).checked_mul(own)?;
        }
        let stride = i128::from(u64::try_from(stride).ok()?);
        let last_of = |outline: &Outline| {
            let room = |one: &Freedom| one.step * (one.settling(preperiod) - 1) + stride;
            outline.least_size + outline.freedoms.iter().map(room).sum::<i128>()
        };
        let lasts = self.outlines.iter().map(last_of);
        // One size less would do, but then no two values need have been compared.
        lasts.fold(preperiod + stride, i128::max).try_into().ok()
    }
}

/// Its greatest value, if it has one.
fn greatest(number: &Linear) -> Option<i128> {
    number
        .slopes
        .iter()
        .all(|&slope| slope <= 0)
        .then_some(number.constant)
}

impl Outline {
    fn of(family: &Family) -> Self {
        let freedom = |(place, &step): (usize, &i128)| {
            let growths = family.parts.iter().map(|part| Growth {
                least_size: part.size.constant,
                step: part.size.slope(place),
            });
            let parts = growths.filter(|growth| growth.step > 0).collect();
            Freedom { step, parts }
        };
        let freedoms = family.size.slopes.iter().enumerate().map(freedom);
        Self {
            least_size: family.size.constant,
            freedoms: freedoms.filter(|freedom| freedom.step > 0).collect(),
        }
    }
}

impl Freedom {
    /// The least that it can add to the size, while it adds whole periods to each part.
    fn stride(&self, period: i128) -> i128 {
        let shared = self
            .parts
            .iter()
            .fold(period, |shared, part| shared.gcd(&part.step));
        self.step * (period / shared)
    }

    /// Its least value at which each part that it makes grow is past the preperiod.
    fn settling(&self, preperiod: i128) -> i128 {
        let needed = |part: &Growth| Integer::div_ceil(&(preperiod - part.least_size), &part.step);
        self.parts.iter().map(needed).fold(0, i128::max)
    }
}

/// Whether some round trip among the lines has gains that add up to 0 or more.
///
/// This is the method of Bellman and Ford. Each passage counts for a little more than its gain, so
/// that such a trip goes on raising the best totals.
fn may_go_round(gains: &Gains, lines: usize, context: &Context) -> Result<bool> {
    let scale = lines as i128 + 1;
    let mut best = vec![0; lines];
    for _ in 0..=lines {
        context.spend(gains.len() as u64)?;
        let mut has_risen = false;
        for (&Passage { from, to }, gain) in gains {
            let total = best[from] + gain * scale + 1;
            has_risen |= total > best[to];
            best[to] = total.max(best[to]);
        }
        if !has_risen {
            return Ok(false);
        }
    }
    Ok(true)
}
