//! A study as a numbered list of units: one for each game, or each game and space.

use std::ops::Range;

use grundy_core::heap::HeapRule;
use grundy_core::{Context, Error, Result, words};
use grundy_enumerate::write::Selection;
use grundy_enumerate::{RuleFiles, Schema};
use grundy_games::{Bounds, Game, period};
use grundy_lang::{Formula, quoted_texts};
use itertools::Itertools;
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use rustc_hash::FxHashMap;

use crate::family::{Family, MAX_GAMES};
use crate::study::{DEFAULT_MAX, Games, Job, Shard, Study};
use crate::summary;
use crate::task::{Member, Task};

/// The lines of a listing that are made at a time.
const LISTED_AT_ONCE: usize = 4096;

pub struct Plan {
    pub study: Study,
    /// For each job: its first unit, and its family unless it lists its games.
    jobs: Vec<(usize, Option<Family>)>,
    len: usize,
    /// For a code that is another unit's game shifted: that unit, and by how many heaps.
    leaders: FxHashMap<usize, (usize, u64)>,
    followers: FxHashMap<usize, Vec<usize>>,
    /// Names are worked out when they are needed, which can take the user's formulas.
    context: Context,
}

pub(crate) struct Unit<'a> {
    pub job_index: usize,
    pub job: &'a Job,
    family: Option<&'a Family>,
    game: usize,
    pub space: Option<&'a Bounds>,
    context: &'a Context,
}

impl Unit<'_> {
    /// The game as the study spells it.
    pub(crate) fn spelling(&self) -> Result<String> {
        let name = match (self.family, &self.job.games) {
            (Some(family), _) => family.name(self.game, self.context)?,
            (None, Games::List(names)) => names[self.game].clone(),
            (None, Games::Family(pattern)) => pattern.clone(),
        };
        Ok(if self.job.misere && !name.starts_with("misere:") {
            format!("misere:{name}")
        } else {
            name
        })
    }

    /// The family's parameters, then the space's.
    pub(crate) fn parameters(&self) -> Vec<(&str, i128)> {
        let own = self
            .family
            .into_iter()
            .flat_map(|family| family.names.iter().zip(family.parameters(self.game)));
        let spatial = self.space.into_iter().flat_map(|space| {
            [
                ("piles", space.piles),
                ("min", space.min),
                ("max", space.max),
                ("length", space.length.map(|span| span.high)),
            ]
        });
        let own = own.map(|(name, &value)| (name.as_str(), value.into()));
        own.chain(spatial.filter_map(|(name, value)| Some((name, value?.into()))))
            .collect()
    }

    /// The name of its files, without an ending.
    pub(crate) fn stem(&self) -> String {
        let listed =
            matches!(self.job.games, Games::List(_)).then(|| format!("game{}", self.game + 1));
        let parameters = self
            .parameters()
            .into_iter()
            .map(|(name, value)| format!("{name}{value}"));
        [self.job.name.clone()]
            .into_iter()
            .chain(listed)
            .chain(parameters)
            .join("-")
    }
}

impl Plan {
    /// Expands a study that a folder has stored.
    pub(crate) fn stored(mut study: Study, context: &Context) -> Result<Self> {
        study.rules.folder = study.home().to_owned();
        let mut plan = Self {
            study,
            jobs: Vec::new(),
            len: 0,
            leaders: FxHashMap::default(),
            followers: FxHashMap::default(),
            context: context.clone(),
        };
        for job in &plan.study.jobs {
            let (games, family) = match &job.games {
                Games::List(names) => (names.len(), None),
                Games::Family(pattern) => {
                    Family::parse(pattern, context).map(|family| (family.len(), Some(family)))?
                }
            };
            plan.jobs.push((plan.len, family));
            plan.len += games * job.tables.as_ref().map_or(1, |tables| tables.spaces.len());
            if plan.len > MAX_GAMES {
                return Err(Error::limit(format!(
                    "the study has more than {} units of work; sweep it in parts",
                    words::grouped(MAX_GAMES)
                )));
            }
        }
        plan.with_equivalences()
    }

    /// Expands a new study, reads its rule files into it, and rejects what could never run.
    pub fn new(study: Study, context: &Context) -> Result<Self> {
        let mut plan = Self::stored(study, context)?;
        plan.study.rules = plan.gather_rules()?;
        for (index, job) in plan.study.jobs.iter().enumerate() {
            let named = |error: Error| {
                if plan.study.manifest.is_some() {
                    error.at(format!("job `{}`", job.name))
                } else {
                    error
                }
            };
            plan.vet(index, context).map_err(named)?;
        }
        Ok(plan)
    }

    /// The study's rule files: those of its games, and those that its formulas name for `G`.
    fn gather_rules(&self) -> Result<RuleFiles> {
        let mut rules = self.study.rules.clone();
        for (index, job) in self.study.jobs.iter().enumerate() {
            let may_name_files = match &job.games {
                Games::Family(pattern) => pattern.contains(".game"),
                Games::List(_) => true,
            };
            if may_name_files {
                for unit in self.units_of(index) {
                    self.context.spend(4)?;
                    rules.gather(&self.unit(unit).spelling()?, &self.context);
                }
            }
            job.formulas()
                .flat_map(quoted_texts)
                .for_each(|name| rules.gather(&name, &self.context));
        }
        Ok(rules)
    }

    fn units_of(&self, job: usize) -> Range<usize> {
        self.jobs[job].0..self.jobs.get(job + 1).map_or(self.len, |(first, _)| *first)
    }

    /// A job passes if one of its units can start: a single bad game is only a failed row.
    fn vet(&self, index: usize, context: &Context) -> Result<()> {
        let job = &self.study.jobs[index];
        let scope_of = |unit: usize| {
            let (game, unit) = (self.game(unit)?, self.unit(unit));
            let (Some(space), Some(tables)) = (unit.space, &job.tables) else {
                period::admit(&game).map_err(|error| {
                    error.at("to sweep tables instead of periods, give --piles or --length")
                })?;
                return Ok(Schema::new(summary::columns(self)).scope(&self.study.rules, context));
            };
            let rows = job.rows(&game, space, &self.study.rules, context)?;
            Selection::new(&rows, tables.select.as_deref())?;
            Ok(rows.scope().clone())
        };
        let units = self.units_of(index);
        let first = units.start;
        // The last unit has the most piles, and so all the names.
        let scope = units
            .rev()
            .take_while(|_| context.spend(16).is_ok())
            .find_map(|unit| scope_of(unit).ok());
        context.poll()?;
        let scope = scope.map_or_else(|| scope_of(first), Ok)?;
        job.charts
            .iter()
            .try_for_each(|chart| chart.options().map(drop))?;
        let charted = job
            .charts
            .iter()
            .flat_map(|chart| chart.x.iter().chain(&chart.y));
        job.claims
            .iter()
            .chain(charted)
            .try_for_each(|text| Formula::parse(text, &scope).map(drop))
    }

    fn with_equivalences(mut self) -> Result<Self> {
        let mut classes: FxHashMap<_, Vec<(u64, usize)>> = FxHashMap::default();
        for index in 0..self.len {
            self.context.spend(4)?;
            let unit = self.unit(index);
            let may_be_code = |name: String| name.contains('.') || !name.contains(',');
            if unit.space.is_none()
                && unit.spelling().is_ok_and(may_be_code)
                && let Some(HeapRule::Code(code)) = self
                    .game(index)
                    .ok()
                    .and_then(|game| game.heap_rule().cloned())
            {
                let (standard, shift) = code.standard_form();
                classes
                    .entry((unit.job_index, standard))
                    .or_default()
                    .push((shift, index));
            }
        }
        for mut class in classes.into_values() {
            class.sort_unstable();
            let (least, leader) = class[0];
            for &(shift, follower) in &class[1..] {
                self.leaders.insert(follower, (leader, shift - least));
                self.followers.entry(leader).or_default().push(follower);
            }
        }
        self.context.poll()?;
        Ok(self)
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        const BYTES_PER_FOLLOWER: usize = 100;
        let families = self.jobs.iter().filter_map(|(_, family)| family.as_ref());
        families.map(Family::bytes).sum::<usize>() + BYTES_PER_FOLLOWER * self.leaders.len()
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn unit(&self, index: usize) -> Unit<'_> {
        let job_index = self.jobs.partition_point(|(first, _)| *first <= index) - 1;
        let ((first, family), job) = (&self.jobs[job_index], &self.study.jobs[job_index]);
        let spaces = job.tables.as_ref().map_or(&[][..], |tables| &tables.spaces);
        let (game, space) = (
            (index - first) / spaces.len().max(1),
            (index - first) % spaces.len().max(1),
        );
        Unit {
            job_index,
            job,
            family: family.as_ref(),
            game,
            space: spaces.get(space),
            context: &self.context,
        }
    }

    pub(crate) fn game(&self, index: usize) -> Result<Game> {
        Game::parse(
            &self.unit(index).spelling()?,
            &self.study.rules,
            &self.context,
        )
    }

    /// The game's full name, or its spelling if there is no such game.
    pub(crate) fn name(&self, index: usize) -> String {
        self.game(index).map_or_else(
            |_| self.unit(index).spelling().unwrap_or_default(),
            |game| game.to_string(),
        )
    }

    /// The names of all jobs' parameters.
    pub(crate) fn parameter_names(&self) -> Vec<String> {
        let of_job = |(first, _): &(usize, _)| {
            self.unit(*first)
                .parameters()
                .into_iter()
                .map(|(name, _)| name.to_owned())
                .collect_vec()
        };
        self.jobs.iter().flat_map(of_job).unique().collect()
    }

    pub(crate) fn leader(&self, index: usize) -> Option<(usize, u64)> {
        self.leaders.get(&index).copied()
    }

    /// A unit, and those that are solved with it.
    pub(crate) fn class(&self, leader: usize) -> impl Iterator<Item = usize> + Clone {
        [leader]
            .into_iter()
            .chain(self.followers.get(&leader).into_iter().flatten().copied())
    }

    pub(crate) fn owned(&self, shard: Option<Shard>) -> impl Iterator<Item = usize> {
        (0..self.len).filter(move |&unit| {
            shard.is_none_or(|shard| {
                shard.owns(self.leader(unit).map_or(unit, |(leader, _)| leader))
            })
        })
    }

    /// The last heap that a unit is to be taken to; 0 for a table.
    pub(crate) fn max(&self, index: usize) -> u64 {
        let job = self.unit(index).job;
        if job.tables.is_some() {
            0
        } else {
            job.budget.max.unwrap_or(DEFAULT_MAX)
        }
    }

    pub(crate) fn task(&self, leader: usize, bound: u64) -> Result<Task> {
        let member = |unit: usize| {
            Ok(Member {
                unit,
                game: self.unit(unit).spelling()?,
                shift: self.leader(unit).map_or(0, |(_, shift)| shift),
            })
        };
        let unit = self.unit(leader);
        let table = unit.space.map(|space| (space.clone(), unit.stem()));
        Ok(Task {
            job: unit.job_index,
            members: self.class(leader).map(member).collect::<Result<_>>()?,
            bound,
            table,
        })
    }

    fn line(&self, index: usize) -> String {
        let describe = |game: &Game| match self.unit(index).space {
            Some(spec) => Ok(format!(
                "{game} {spec}: {} rows",
                words::grouped(game.space(spec)?.count()),
                spec = spec.message().worded(grundy_enumerate::as_flag)
            )),
            None => period::admit(game).map(|()| {
                format!(
                    "{game}: period, up to heap {}",
                    words::grouped(self.max(index))
                )
            }),
        };
        let described = self.game(index).and_then(|game| describe(&game));
        let line = described.unwrap_or_else(|error| {
            format!(
                "{}: will fail: {}",
                self.name(index),
                error.worded(self.context.wording)
            )
        });
        match self.leader(index) {
            Some((leader, shift)) => {
                format!("{line}, from {} shifted by {shift}", self.name(leader))
            }
            None => line,
        }
    }

    /// A line for each unit, for `--dry-run`. They are made as they are asked for, since they can be millions.
    pub fn listing(&self, shard: Option<Shard>) -> Result<impl Iterator<Item = String>> {
        let pool = self.context.pool()?;
        let batches = self.owned(shard).batching(|units| {
            Some(units.take(LISTED_AT_ONCE).collect_vec()).filter(|some| !some.is_empty())
        });
        Ok(batches.flat_map(move |units| {
            pool.install(|| {
                units
                    .into_par_iter()
                    .map(|unit| self.line(unit))
                    .collect::<Vec<_>>()
            })
        }))
    }
}
