//! What one row of a summary is about: a game, or a game and a space.

use grundy_core::{Context, Play, Result};
use grundy_enumerate::RuleFiles;
use grundy_games::period::Row;
use grundy_games::{Bounds, Game, in_misere_play};

use crate::family::Family;
use crate::job::Job;

/// One unit of a plan.
pub(crate) struct Unit<'a> {
    /// The place of its job in the study.
    pub job_index: usize,
    pub job: &'a Job,
    /// None if the job lists its games.
    pub family: Option<&'a Family>,
    /// The place of its game in the family or the list.
    pub game_index: usize,
    /// None if the game's period is sought.
    pub space: Option<&'a Bounds>,
    /// If that is sought along a row, the bounds that fix it.
    pub row: Option<&'a Bounds>,
    pub rules: &'a RuleFiles,
    pub context: &'a Context,
}

/// A number that tells a unit from the others of its job. The summary has a column for each.
pub(crate) struct Parameter<'a> {
    pub name: &'a str,
    pub value: i128,
}

impl<'a> Unit<'a> {
    /// The game as the study spells it.
    pub(crate) fn spelling(&self) -> Result<String> {
        let name = match self.family {
            Some(family) => family.name(self.game_index, self.context)?,
            None => self.job.games.texts()[self.game_index].clone(),
        };
        Ok(match self.job.play {
            Play::Normal => name,
            Play::Misere => in_misere_play(&name),
        })
    }

    pub(crate) fn game(&self) -> Result<Game> {
        Game::parse(&self.spelling()?, self.rules, self.context)
    }

    /// The row whose period is sought. A game on one heap is its own row.
    pub(crate) fn row_of(&self, game: &Game) -> Result<Row> {
        Row::within(game, self.row.unwrap_or(&Bounds::default()), self.context)
    }

    /// What sets it apart from the other units of its game.
    pub(crate) fn bounds(&self) -> Option<&'a Bounds> {
        self.space.or(self.row)
    }

    /// The game's full name, or its spelling if there is no such game.
    pub(crate) fn name(&self) -> String {
        match self.game() {
            Ok(game) => game.to_string(),
            Err(_) => self.spelling().unwrap_or_default(),
        }
    }

    /// The family's parameters, then those of the space or the row.
    pub(crate) fn parameters(&self) -> Vec<Parameter<'a>> {
        let mut parameters = Vec::new();
        let mut add = |name, value| parameters.push(Parameter { name, value });
        if let Some(family) = self.family {
            for (name, value) in family.parameters(self.game_index) {
                add(name, i128::from(value));
            }
        }
        if let Some(space) = self.bounds() {
            let bounds = [
                ("piles", space.piles),
                ("min", space.min),
                ("max", space.max),
                ("length", space.length.map(|span| span.high)),
                ("sum", space.sum.map(|span| span.high)),
            ];
            for (name, bound) in bounds {
                if let Some(bound) = bound {
                    add(name, i128::from(bound));
                }
            }
        }
        for range in self.row.into_iter().flat_map(|row| &row.ranges) {
            add(&range.column, i128::from(range.span.low));
        }
        parameters
    }

    /// The name of its files without an ending, such as `small-piles3-max10`.
    pub(crate) fn stem(&self) -> String {
        let mut stem = self.job.name.clone();
        if self.family.is_none() {
            stem += &format!("-game{}", self.game_index + 1);
        }
        for Parameter { name, value } in self.parameters() {
            stem += &format!("-{name}{value}");
        }
        stem
    }
}
