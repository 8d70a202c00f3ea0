//! A study as a numbered list of units: one for each game, or for each game and space.
//!
//! The numbers run through the jobs, within a job through its games, and within a game through
//! its spaces or rows. A journal names units by these numbers, so the order is part of its format.

use std::ops::Range;

use grundy_core::{Context, Error, Result, words};
use itertools::Itertools;

use crate::classes::Classes;
use crate::columns;
use crate::expansion::MAX_GAMES;
use crate::family::Family;
use crate::games::Games;
use crate::job::Job;
use crate::shard::Shard;
use crate::study::Study;
use crate::unit::Unit;

/// A study, expanded.
pub(crate) struct Plan {
    pub study: Study,
    pub classes: Classes,
    /// Names are worked out when they are needed, which can mean running the user's formulas.
    pub context: Context,
    /// One for each job.
    sections: Vec<Section>,
}

/// The part of a plan that belongs to one job.
struct Section {
    units: Range<usize>,
    /// None if the job lists its games.
    family: Option<Family>,
}

impl Section {
    fn new(job: &Job, first: usize, context: &Context) -> Result<Self> {
        let family = match &job.games {
            Games::Family(pattern) => Some(Family::new(pattern, context)?),
            Games::List(_) => None,
        };
        let games = family.as_ref().map_or(job.games.texts().len(), Family::len);
        let units = first..first + games * units_per_game(job);
        Ok(Self { units, family })
    }
}

fn units_per_game(job: &Job) -> usize {
    job.spaces().len().max(job.along_rows.len()).max(1)
}

impl Plan {
    /// Expands a study. It does not ask whether the jobs can run.
    pub(crate) fn new(mut study: Study, context: &Context) -> Result<Self> {
        study.rules.folder = study.home().to_owned();
        let mut sections = Vec::new();
        let mut len = 0;
        for job in &study.jobs {
            let section = Section::new(job, len, context)?;
            len = section.units.end;
            if len > MAX_GAMES {
                let limit = words::grouped(MAX_GAMES);
                return Err(Error::limit(format!(
                    "the study has more than {limit} units of work; sweep it in parts"
                )));
            }
            sections.push(section);
        }
        let mut plan = Self {
            study,
            classes: Classes::default(),
            context: context.clone(),
            sections,
        };
        plan.classes = Classes::find((0..len).map(|unit| plan.unit(unit)), context)?;
        Ok(plan)
    }

    /// The number of units.
    pub(crate) fn len(&self) -> usize {
        self.sections.last().map_or(0, |last| last.units.end)
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        let families = self.sections.iter().flat_map(|section| &section.family);
        families.map(Family::bytes).sum::<usize>() + self.classes.bytes()
    }

    pub(crate) fn unit(&self, number: usize) -> Unit<'_> {
        let is_earlier = |section: &Section| section.units.end <= number;
        let job_index = self.sections.partition_point(is_earlier);
        let job = &self.study.jobs[job_index];
        let section = &self.sections[job_index];
        let place = number - section.units.start;
        Unit {
            job_index,
            job,
            family: section.family.as_ref(),
            game_index: place / units_per_game(job),
            space: job.spaces().get(place % units_per_game(job)),
            row: job.along_rows.get(place % units_per_game(job)),
            rules: &self.study.rules,
            context: &self.context,
        }
    }

    /// The last heap that a unit is to be taken to; 0 for a table.
    pub(crate) fn last_heap(&self, unit: usize) -> u64 {
        self.unit(unit).job.last_heap()
    }

    pub(crate) fn units_of_job(&self, job_index: usize) -> Range<usize> {
        self.sections[job_index].units.clone()
    }

    /// The units of a shard, or else all. A class stays together, in the shard of its leader.
    pub(crate) fn units_of_shard(&self, shard: Option<Shard>) -> impl Iterator<Item = usize> {
        (0..self.len())
            .filter(move |&unit| shard.is_none_or(|shard| shard.owns(self.classes.leader(unit))))
    }

    /// The columns of its summary.
    pub(crate) fn columns(&self) -> Vec<String> {
        let mut names = columns::summary(&self.parameter_names());
        if self.study.seeks_quotients() {
            names.extend(columns::OF_QUOTIENTS.map(str::to_owned));
        }
        if self.study.counts_work() {
            names.extend(columns::OF_DEEP_SEARCHES.map(str::to_owned));
        }
        names
    }

    /// The names of all jobs' parameters, each once.
    pub(crate) fn parameter_names(&self) -> Vec<String> {
        self.sections
            .iter()
            .filter_map(|section| section.units.clone().next())
            .flat_map(|first| self.unit(first).parameters())
            .map(|parameter| parameter.name.to_owned())
            .unique()
            .collect()
    }
}
