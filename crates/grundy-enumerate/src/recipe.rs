//! A table that is still to be computed.

use std::sync::Arc;

use grundy_core::{Context, Goal, Result, Setting, given, reject};
use grundy_games::{Bounds, Game, Lister, PileShape, Space, ThinSet};
use grundy_lang::{Column, Formula};

use crate::label::Label;
use crate::rule_files::RuleFiles;
use crate::schema::{GRUNDY, OUTCOME, Schema};

/// A game, a space of its positions, and what is wanted of each.
#[derive(Clone)]
pub struct Recipe {
    /// The game.
    pub game: Game,
    /// The space, as the user gave it.
    pub bounds: Bounds,
    /// The positions.
    pub space: Arc<dyn Space>,
    /// What the last column holds.
    pub goal: Goal,
    /// Whether it has only the positions whose value is not the sum of their piles.
    pub exceptions: bool,
}

impl Recipe {
    /// Every position of `game` within `bounds`. `files` has any file of graphs that those name.
    pub fn new(
        game: &Game,
        bounds: &Bounds,
        goal: Goal,
        files: &RuleFiles,
        context: &Context,
    ) -> Result<Self> {
        Ok(Self {
            game: game.clone(),
            bounds: bounds.clone(),
            space: game.read_space(bounds, files, context)?,
            goal: if game.has_values() {
                goal
            } else {
                Goal::Outcomes
            },
            exceptions: false,
        })
    }

    /// Only the exceptions, which are listed without visiting the other positions.
    pub fn only_exceptions(self, context: &Context) -> Result<Self> {
        self.lister_of_exceptions(context)?;
        Ok(Self {
            exceptions: true,
            ..self
        })
    }

    pub(crate) fn lister_of_exceptions(&self, context: &Context) -> Result<Arc<dyn Lister>> {
        match self.lister_for(ThinSet::Exceptions, context)? {
            Some(lister) if self.goal == Goal::Values => Ok(lister),
            _ => reject!([
                Setting::Exceptions,
                " lists the values of matchnim in normal play, by a fast method; otherwise write ",
                given(Setting::Filter, "g != sum(p)")
            ]),
        }
    }

    /// The positions of small value, if `filter` is sure to keep no others.
    pub(crate) fn thin_set(&self, filter: Option<&Formula>) -> Option<ThinSet> {
        self.columns().greatest_value(filter?).map(ThinSet::UpTo)
    }

    /// A way to list the [thin set](Self::thin_set) without the other positions.
    pub(crate) fn lister_for(
        &self,
        set: ThinSet,
        context: &Context,
    ) -> Result<Option<Arc<dyn Lister>>> {
        match self.game.lister(context)? {
            Some(lister) if lister.offers(&*self.space, set)? => Ok(Some(lister)),
            _ => Ok(None),
        }
    }

    /// What must be found of each position. Outcomes can be far quicker, and they tell the value of
    /// a losing row.
    pub(crate) fn goal_for(&self, filter: Option<&Formula>) -> Goal {
        match self.thin_set(filter) {
            Some(ThinSet::UpTo(0)) => Goal::Outcomes,
            _ => self.goal,
        }
    }

    /// The columns of a position, and then that of its value or outcome.
    pub(crate) fn columns(&self) -> Schema {
        let last = match self.goal {
            Goal::Values => GRUNDY,
            Goal::Outcomes => OUTCOME,
        };
        let mut names = self.space.names();
        names.push(last.to_owned());
        Schema::new(names)
    }

    pub(crate) fn last_column(&self, values: Vec<i64>) -> Column {
        match self.goal {
            Goal::Values => Column::Ints(values),
            Goal::Outcomes => Column::Outcomes(values),
        }
    }

    pub(crate) fn own_label(&self) -> Label {
        // Whoever read the name of a game in code would take it for some other game.
        let has_name = !self.game.is_custom();
        let columns = self.columns();
        let is_unordered = self.game.piles().is_some_and(PileShape::is_unordered);
        Label {
            game: has_name.then(|| self.game.to_string()),
            custom_name: (!has_name).then(|| self.game.to_string()),
            names: self.game.own_names(),
            is_unordered: is_unordered && columns.piles.len() > 1,
            rule_hash: self.game.rule_hash(),
            space: Some(self.bounds.clone()),
            goal: self.goal,
            exceptions: self.exceptions,
            columns: columns.names,
            ..Label::default()
        }
    }
}
