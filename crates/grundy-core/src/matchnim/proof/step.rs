//! The step of the induction: if the families are right below a large value v, they are at v.
//!
//! That is so if two things hold, by induction on the sum of a position:
//!
//! 1. Each member of value v has no smaller value on any line, no ordinary option of sum v, and
//!    no option among the members of value v.
//! 2. Each position of a sum above v that has neither kind of option is a member, with a value of
//!    at most v. The listing's walks find all of those, from their tops.

use itertools::{Itertools, chain};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use super::affine::{Affine, settle};
use super::class::Class;
use super::large::{Halt, LargeLevel};
use super::lines::{Line, Lines, Measure};
use crate::matchnim::ceiling::FEWEST_PILES;
use crate::matchnim::listing::level::Level;
use crate::matchnim::listing::piles::{Piles, is_legal};
use crate::matchnim::listing::subsets::Subsets;
use crate::matchnim::listing::tops::{Lister, short_tops};
use crate::matchnim::listing::walk::for_each_candidate;
use crate::{Context, Error};

/// The step holds for every value from some one on.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub from: u64,
    /// The number of runs on symbols that this rests on.
    pub cases: u64,
}

impl Shown {
    fn and(self, other: Self) -> Self {
        Self {
            from: self.from.max(other.from),
            cases: self.cases + other.cases,
        }
    }
}

pub(super) enum NotShown {
    /// The step fails at this value. So, unless a walk was given up, the families are wrong there
    /// or before.
    FailsAt(u64),
    Stopped(Error),
}

/// A part of the step. Each involves few lines, and so needs v only modulo a small number.
#[derive(Clone, Copy)]
enum Duty<'a> {
    /// The first condition, for one line.
    Members(&'a Line),
    /// The second, for the tops that lead to a line's member of sum v.
    TopsLeadingTo(&'a Line),
    /// The second, for the other tops that have this many piles.
    OtherTops(usize),
}

pub(super) struct Step<'a> {
    pub lines: &'a Lines,
    /// The most piles in a position.
    pub piles: usize,
    /// A value past the sum of every family's first member.
    pub least_value: i32,
    pub context: &'a Context,
}

impl Step<'_> {
    pub fn show(&self) -> Result<Shown, NotShown> {
        let duties = chain!(
            short_tops(self.piles).map(Duty::OtherTops),
            self.lines.all().iter().map(Duty::TopsLeadingTo),
            self.lines.all().iter().map(Duty::Members),
        );
        let duties = duties.collect_vec();
        let pool = self.context.pool().map_err(NotShown::Stopped)?;
        let discharge = |&duty| self.discharge(duty, self.values_for(duty));
        pool.install(|| {
            let all = duties.par_iter().map(discharge);
            all.try_reduce(|| self.nothing(), |one, other| Ok(one.and(other)))
        })
    }

    fn nothing(&self) -> Shown {
        Shown {
            from: self.least_value as u64,
            cases: 0,
        }
    }

    /// The values at which `duty` has something to show.
    fn values_for(&self, duty: Duty) -> Class {
        let term = match duty {
            Duty::Members(line) => line.term(Measure::Value),
            Duty::TopsLeadingTo(line) => line.term(Measure::Sum),
            Duty::OtherTops(_) => return Class::new(self.least_value, 0, 1),
        };
        Class::new(self.least_value, term.start, term.step)
    }

    /// Does `duty` for the values of `class`, which is split whenever a question asks for that.
    fn discharge(&self, duty: Duty, class: Class) -> Result<Shown, NotShown> {
        let settled = settle(|| self.attempt(duty, class.value()));
        let failure = NotShown::FailsAt(class.at(settled.from));
        match settled.result {
            Ok(()) => {
                let last_unsettled = (settled.from > 0).then(|| class.at(settled.from - 1));
                Ok(Shown {
                    from: last_unsettled.map_or(0, |value| value + 1),
                    cases: 1,
                })
            }
            Err(Halt::Undecided(modulus)) => {
                let parts = class.split(modulus).ok_or(failure)?;
                let mut all = parts.map(|part| self.discharge(duty, part));
                all.fold_ok(self.nothing(), Shown::and)
            }
            Err(Halt::Failed) => Err(failure),
            Err(Halt::Stopped(error)) => Err(NotShown::Stopped(error)),
        }
    }

    fn attempt(&self, duty: Duty, value: Affine) -> Result<(), Halt> {
        let level = LargeLevel::new(value, self.lines, self.context);
        let member = |line: &Line, measure| {
            let member = line.member(measure, value);
            member.ok().flatten().expect("the class is the line's own")
        };
        match duty {
            Duty::Members(line) => self.deserves_value(&member(line, Measure::Value), &level),
            Duty::TopsLeadingTo(line) => {
                let exception = member(line, Measure::Sum);
                (FEWEST_PILES..=self.piles).try_for_each(|count| {
                    let mut lister = Lister::new(&level, count);
                    lister.add_leading_to(&exception);
                    self.candidates_are_members(lister, count, &level)
                })
            }
            Duty::OtherTops(top_piles) => {
                let counts = FEWEST_PILES..=self.piles;
                let mut counts = counts.filter(|&count| short_tops(count).contains(&top_piles));
                counts.try_for_each(|count| {
                    let mut lister = Lister::new(&level, count);
                    lister.add_leading_to_no_exception(top_piles)?;
                    self.candidates_are_members(lister, count, &level)
                })
            }
        }
    }

    /// The first condition. A move keeps some piles, and it is best to cut the largest other one.
    fn deserves_value(&self, member: &Piles<Affine>, level: &LargeLevel) -> Result<(), Halt> {
        let value = level.value();
        let nothing = Affine::default();
        let claimed = self.lines.values_of(member)?;
        require(claimed.iter().all(|&own| own >= value))?;
        for places in (0..member.count()).powerset() {
            level.spend()?;
            let Some(cut) = (0..member.count()).find(|place| !places.contains(place)) else {
                continue;
            };
            let kept = Piles::of(places.iter().map(|&place| member.sizes()[place]));
            let burned = (member.count() - kept.count() - 1) as i32;
            let can_leave = |left| left >= nothing && is_legal(member.sizes()[cut] - left, burned);

            let lacking = value - kept.sum();
            if can_leave(lacking) {
                require(self.lines.special_sizes(&kept, value)?.contains(&lacking))?;
            }
            let last_piles = self.lines.last_piles(&kept, value)?;
            require(!last_piles.into_iter().any(can_leave))?;
        }
        Ok(())
    }

    /// The second condition, for the candidates of `count` piles with the tops of `lister`.
    fn candidates_are_members(
        &self,
        lister: Lister<LargeLevel>,
        count: usize,
        level: &LargeLevel,
    ) -> Result<(), Halt> {
        let mut is_member = |candidate| {
            let values = self.lines.values_of(&candidate)?;
            require(values.iter().any(|&own| own <= level.value()))
        };
        let mut subsets = Subsets::default();
        for tops in lister.finish() {
            for_each_candidate(&tops, count, level, &mut subsets, &mut is_member)?;
        }
        Ok(())
    }
}

fn require(holds: bool) -> Result<(), Halt> {
    if holds { Ok(()) } else { Err(Halt::Failed) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matchnim::family::{Family, Progression};

    /// The starts and steps of four piles, and then those of the value.
    type Row = [(u64, u64); 5];

    const TRUE_ROWS: [Row; 4] = [
        [(0, 0), (1, 1), (1, 1), (1, 1), (0, 1)],
        [(1, 1), (1, 1), (1, 1), (1, 1), (1, 2)],
        [(1, 1), (1, 1), (1, 1), (3, 2), (3, 3)],
        [(1, 1), (2, 1), (2, 1), (2, 1), (0, 1)],
    ];

    /// There is no base here, which would catch every fault below first.
    fn holds(rows: &[Row]) -> bool {
        let family = |row: &Row| {
            let [piles @ .., value] = row.map(|(start, step)| Progression { start, step });
            Family::new(piles, value)
        };
        let step = Step {
            lines: &Lines::of(&rows.iter().map(family).collect_vec()),
            piles: 4,
            least_value: 20,
            context: &Context::default(),
        };
        step.show().is_ok()
    }

    #[test]
    fn the_step_alone_finds_a_line_that_is_missing() {
        assert!(holds(&TRUE_ROWS));
        for others in TRUE_ROWS.into_iter().combinations(3) {
            assert!(!holds(&others), "{others:?}");
        }
    }

    #[test]
    fn the_step_alone_finds_a_line_too_many() {
        let with_ordinary_option = [(1, 1), (1, 1), (2, 1), (2, 1), (1, 3)];
        let with_option_of_its_value = [(0, 0), (1, 1), (1, 1), (2, 1), (0, 1)];
        let with_smaller_value = [(1, 1), (1, 1), (1, 1), (1, 1), (2, 2)];
        for extra in [
            with_ordinary_option,
            with_option_of_its_value,
            with_smaller_value,
        ] {
            assert!(!holds(&[&TRUE_ROWS[..], &[extra]].concat()), "{extra:?}");
        }
    }
}
