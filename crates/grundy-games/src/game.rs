//! A game as the rest of the program sees it, and the one place where its solver is chosen.

use std::any::Any;
use std::fmt::{self, Display};
use std::sync::Arc;

use grundy_core::heap::HeapRule;
use grundy_core::search::Search;
use grundy_core::{Context, Goal, Method, Play, Result, Setting, message, reject};
use grundy_lang::rules::RuleFile;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::approach::{Approach, Technique};
use crate::bounds::Bounds;
use crate::catalogue;
use crate::kinds::{ByTotal, GraphShape, PARTITION, PileShape, Sifted};
use crate::nature::NatureSolver;
use crate::outcomes_only::OutcomesOnly;
use crate::plain::Searcher;
use crate::position::{Move, Position};
use crate::rehearsal::Rehearsal;
use crate::rule_source::RuleSource;
use crate::ruleset::{FastPaths, Origin, Performance, Profile, Ruleset, Setup, distinct_moves};
use crate::shape::Shape;
use crate::solver::{Counter, Lister, Solver, ThinSet, Valuer, row_by_row};
use crate::space::Space;

/// A ruleset, in normal or misère play. It is cheap to clone.
///
/// Its [`Shape`] reads positions and makes spaces of them. Its [`Solver`] values single positions,
/// and its [`Valuer`] the blocks of a space. Each is the quickest that the ruleset has for the run.
///
/// ```
/// use grundy_core::Context;
/// use grundy_games::{Bounds, Game, NoRuleFiles};
///
/// let context = Context::default();
/// let wythoff = Game::parse("wythoff", &NoRuleFiles, &context)?;
///
/// let position = wythoff.shape().parse("3 4")?;
/// assert_eq!(wythoff.solver(&context)?.value(&position)?, 2);
///
/// let space = wythoff.space(&Bounds { max: Some(3), ..Bounds::default() })?;
/// assert_eq!(space.names(), ["p1", "p2"]);
/// assert_eq!(space.admit(&context)?, 10);
/// # Ok::<(), grundy_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    ruleset: Arc<dyn Ruleset>,
    profile: Arc<Profile>,
    play: Play,
    caveat: Option<&'static str>,
}

/// The names that a rule file adds to those of every table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnNames {
    /// That of each pile. It is empty if they have none.
    pub piles: Vec<String>,
    /// Each parameter, with its value.
    pub parameters: Vec<(String, i64)>,
}

/// The facts about a game.
impl Game {
    pub(crate) fn new(ruleset: impl Ruleset + 'static) -> Self {
        Self {
            profile: Arc::new(ruleset.profile()),
            ruleset: Arc::new(ruleset),
            play: Play::Normal,
            caveat: None,
        }
    }

    pub(crate) fn with_caveat(self, caveat: Option<&'static str>) -> Self {
        Self { caveat, ..self }
    }

    /// The same game, in which the last player to move loses.
    pub fn misere(self) -> Self {
        Self {
            play: Play::Misere,
            ..self
        }
    }

    /// The same game, in which the last player to move wins.
    pub(crate) fn normal(self) -> Self {
        Self {
            play: Play::Normal,
            ..self
        }
    }

    /// Who wins when the moves run out.
    pub fn play(&self) -> Play {
        self.play
    }

    /// What someone who used its name should know.
    pub fn caveat(&self) -> Option<&'static str> {
        self.caveat
    }

    /// Whether a move can leave a sum of games.
    pub fn splits(&self) -> bool {
        self.profile.splits
    }

    /// Whether its positions have Grundy values. Those of a blocking game have only outcomes.
    pub fn has_values(&self) -> bool {
        !matches!(&self.profile.origin, Origin::File(rules) if rules.blocking.is_some())
    }

    /// The names of the first and the second player, if its story has any.
    pub fn players(&self) -> Option<[&'static str; 2]> {
        self.profile.players
    }

    /// What its positions look like.
    pub fn shape(&self) -> &dyn Shape {
        &*self.profile.shape
    }

    /// The same in detail, if it is played on piles.
    pub fn piles(&self) -> Option<&PileShape> {
        (self.shape() as &dyn Any).downcast_ref()
    }

    /// The one-heap game that it is, or that its runs are. In misère play there is none.
    pub fn heap_rule(&self) -> Option<&HeapRule> {
        self.heap_moves().filter(|_| self.play == Play::Normal)
    }

    /// The one-heap game whose moves it has, in either play.
    pub fn heap_moves(&self) -> Option<&HeapRule> {
        self.profile.heap_rule.as_ref()
    }

    /// Whether its rules are the user's code. Its name then stands for nothing elsewhere.
    pub fn is_custom(&self) -> bool {
        matches!(self.profile.origin, Origin::Code)
    }

    /// Its name in the catalogue, if it is built in and has one.
    pub fn built_in_name(&self) -> Option<&'static str> {
        match self.profile.origin {
            Origin::BuiltIn { catalogue_name } => catalogue_name,
            Origin::File(_) | Origin::Code => None,
        }
    }

    /// The rule file that states its moves, if one does.
    pub fn rule_file(&self, context: &Context) -> Option<Arc<RuleFile>> {
        match &self.profile.origin {
            Origin::File(rules) => Some(rules.clone()),
            Origin::BuiltIn { catalogue_name } => {
                let name = (*catalogue_name)?;
                let rules = RuleFile::parse(catalogue::rule_text(name)?, name, &[], context);
                rules.ok().map(Arc::new)
            }
            Origin::Code => None,
        }
    }

    /// The names that its rule file gives to its piles and its parameters.
    pub fn own_names(&self) -> OwnNames {
        match &self.profile.origin {
            Origin::File(rules) => OwnNames {
                piles: rules.pile_names.clone(),
                parameters: rules.parameters.clone(),
            },
            _ => OwnNames::default(),
        }
    }

    /// The checksum of its rule file, if it is made from one.
    pub fn rule_hash(&self) -> Option<String> {
        let Origin::File(rules) = &self.profile.origin else {
            return None;
        };
        Some(format!(
            "crc32:{:08x}",
            crc32fast::hash(rules.text().as_bytes())
        ))
    }

    /// Fails unless `position` is one of this game's.
    pub fn admit(&self, position: &Position) -> Result<()> {
        match position {
            // Only the game's own code can tell.
            Position::Custom(_) if self.is_custom() => Ok(()),
            _ => self.shape().admit(position),
        }
    }

    /// Whether it is played on graphs or boards.
    pub fn is_on_graphs(&self) -> bool {
        self.graph_shape().is_some()
    }

    fn graph_shape(&self) -> Option<&GraphShape> {
        (self.shape() as &dyn Any).downcast_ref()
    }

    /// Its positions within `bounds`, which name no graphs.
    pub fn space(&self, bounds: &Bounds) -> Result<Arc<dyn Space>> {
        let space = self.shape().space(&self.to_string(), bounds)?;
        let rules = match &self.profile.origin {
            Origin::File(rules) if rules.has_domain() => rules,
            _ => return Ok(space),
        };
        Ok(match (space.of_kind(), space.of_kind::<ByTotal>()) {
            (Some(grid), _) => Arc::new(Sifted::new(grid, rules)),
            (_, Some(by_total)) => Arc::new(by_total.in_domain_of(rules)),
            _ => space,
        })
    }

    /// Its positions within any `bounds`. `files` has any file of graphs that they name.
    pub fn read_space(
        &self,
        bounds: &Bounds,
        files: &dyn RuleSource,
        context: &Context,
    ) -> Result<Arc<dyn Space>> {
        match (self.graph_shape(), &bounds.graphs) {
            (Some(shape), _) => Ok(Arc::new(shape.graphs(
                &self.to_string(),
                bounds,
                files,
                context,
            )?)),
            (None, Some(_)) => reject!([
                "{self} is not played on graphs, so it takes no ",
                Setting::Graphs
            ]),
            (None, None) => {
                let space = self.space(bounds)?;
                let is_ordered = self.piles().is_some_and(|piles| !piles.is_unordered());
                if is_ordered && space.names()[0] == PARTITION {
                    context.warn(message![
                        "the piles of {self} are not declared `unordered`, but partitions have them only in \
                         descending order, and none empty; ",
                        Setting::Piles,
                        " gives every order"
                    ]);
                }
                Ok(space)
            }
        }
    }

    /// The moves to distinct positions. Fails if there are more than `most`.
    pub fn moves(&self, position: &Position, most: usize, context: &Context) -> Result<Vec<Move>> {
        distinct_moves(&*self.ruleset, position, most, context)
    }
}

/// The choice of its solvers.
impl Game {
    /// Fails unless it has the method that `context` asks for.
    pub fn check_method(&self, context: &Context) -> Result<()> {
        if self.play == Play::Misere && !self.has_values() {
            reject!(
                "a blocking game is only solved in normal play: its rule says when a position loses"
            );
        }
        let own = match self.play {
            Play::Normal => self.profile.methods,
            Play::Misere => &[],
        };
        let mut methods = [Method::Auto, Method::Plain].iter().chain(own);
        if !methods.clone().contains(&context.method) {
            let asked = context.method;
            reject!(
                "{self} has no method `{asked}`; its methods are {}",
                methods.join(", ")
            );
        }
        Ok(())
    }

    fn setup(&self, context: &Context) -> Setup {
        let game = self.clone();
        Setup {
            play: self.play,
            context: context.clone(),
            performance: Performance::InEarnest,
            rehearsal: Rehearsal {
                shape: self.profile.shape.clone(),
                new_solver: Arc::new(move |context| {
                    Ok(game.bare_solver(Setup {
                        performance: Performance::Rehearsed,
                        ..game.setup(context)
                    }))
                }),
            },
        }
    }

    fn fast_paths(&self, context: &Context) -> Result<FastPaths> {
        self.check_method(context)?;
        Ok(self.ruleset.clone().fast_paths(self.setup(context)))
    }

    /// The best solver for single positions.
    pub fn solver(&self, context: &Context) -> Result<Arc<dyn Solver>> {
        self.check_method(context)?;
        let solver = self.bare_solver(self.setup(context));
        Ok(if self.has_values() {
            solver
        } else {
            Arc::new(OutcomesOnly(solver))
        })
    }

    /// The same, but in a blocking game it gives the value 1 for a win.
    fn bare_solver(&self, setup: Setup) -> Arc<dyn Solver> {
        let fast = self.ruleset.clone().fast_paths(setup.clone()).solver;
        fast.unwrap_or_else(|| Arc::new(Searcher::new(self.ruleset.clone(), setup)))
    }

    /// Its solver for the genus, which is the same in either play.
    pub fn nature_solver(&self, context: &Context) -> Result<NatureSolver> {
        let misere = self.clone().misere();
        let context = context.clone().with_method(Method::Auto);
        misere.check_method(&context)?;
        Ok(NatureSolver::new(
            self.ruleset.searchable(),
            misere.setup(&context),
        ))
    }

    /// Its way to count positions without listing them, if it has one.
    pub fn counter(&self, context: &Context) -> Result<Option<Arc<dyn Counter>>> {
        Ok(self.fast_paths(context)?.counter)
    }

    /// Its way to list thin sets of positions, if it has one.
    pub fn lister(&self, context: &Context) -> Result<Option<Arc<dyn Lister>>> {
        Ok(self.fast_paths(context)?.lister)
    }

    /// The best way to value the blocks of `space`. Making it may be most of the work.
    pub fn valuer(&self, space: &dyn Space, goal: Goal, context: &Context) -> Result<Valuer> {
        let fast = self.fast_paths(context)?;
        if let Some(tabulator) = fast.tabulator
            && let Some(valuer) = tabulator.tabulate(space, goal)?
        {
            return Ok(valuer);
        }
        if let Some(solver) = fast.solver.filter(|solver| solver.suits(space)) {
            return Ok(row_by_row(solver, self.profile.shape.clone()));
        }
        let memory = Search::memory(self.ruleset.searchable().fewest_states(space));
        context.need_memory(memory, "searching this space move by move")?;
        let searcher = Searcher::new(self.ruleset.clone(), self.setup(context));
        Ok(row_by_row(Arc::new(searcher), self.profile.shape.clone()))
    }

    /// How `space` is solved, or only a thin set of it.
    pub fn approach(
        &self,
        space: &dyn Space,
        goal: Goal,
        set: Option<ThinSet>,
        context: &Context,
    ) -> Result<Approach> {
        let fast = self.fast_paths(context)?;
        let why_searched = match fast.explainer {
            Some(explainer) => return explainer.explain(space, goal, set),
            None if context.method == Method::Plain => "The plain method was asked for.",
            None if fast
                .solver
                .as_ref()
                .is_some_and(|solver| !solver.suits(space)) =>
            {
                "The game's own method does not suit this space."
            }
            None if fast.solver.is_some() && self.play == Play::Normal => {
                return Ok(Approach::new(
                    Technique::BuiltIn,
                    "This game has a method of its own.",
                ));
            }
            None if self.is_custom() => "The moves are in code, so nothing is known of their form.",
            None => "The game's own method is for normal play.",
        };
        Ok(Approach::new(Technique::Search, why_searched))
    }
}

/// Its name. Unless it is a game in code, that reads back as the same game.
impl Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.play == Play::Misere {
            out.write_str("misere:")?;
        }
        out.write_str(&self.profile.name)
    }
}
