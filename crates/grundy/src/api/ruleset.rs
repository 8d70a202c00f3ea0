//! Games in code.

use std::fmt::{self, Debug};
use std::hash::Hash;

use grundy_games::custom::{UserRules, VisitOption};

use super::error::Result;

/// The rules of a game that no rule file can state.
///
/// [`Game::custom`](crate::Game::custom) makes a game of them, which has the memoised solver,
/// misère play, tables, checks, guesses and charts. It has no proofs: those need a rule file.
///
/// A position can be of any type. A table's rows are numbers, so [`position`](Self::position) says
/// which position each row stands for.
///
/// In Node Kayles, a move takes a vertex of a graph, and its neighbours with it. Here a position
/// is the set of vertices that are left of a cycle, and the row `n` is the whole cycle:
///
/// ```
/// use std::collections::BTreeSet;
/// use grundy::{Game, Options, Position, Result, Ruleset, Settings, Space};
///
/// struct NodeKayles;
///
/// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
/// struct Cycle {
///     length: u64,
///     left: BTreeSet<u64>,
/// }
///
/// impl Ruleset for NodeKayles {
///     type Position = Cycle;
///
///     fn options(&self, cycle: &Cycle, options: &mut Options<Cycle>) -> Result<()> {
///         for vertex in &cycle.left {
///             let mut after = cycle.clone();
///             for step in [cycle.length - 1, 0, 1] {
///                 after.left.remove(&((vertex + step) % cycle.length));
///             }
///             options.push(after)?;
///         }
///         Ok(())
///     }
///
///     fn position(&self, row: &[u64]) -> Result<Cycle> {
///         let length = row[0];
///         let left = (0..length).collect();
///         Ok(Cycle { length, left })
///     }
/// }
///
/// let settings = Settings::new();
/// let table = Game::custom(NodeKayles).table(&Space::up_to(14).min(3), &settings)?;
///
/// // The first move leaves a path, which plays as Dawson's chess.
/// let claim = "win == (G('dawsons-chess', n - 3) == 0)".parse()?;
/// assert!(table.check(&claim, &settings)?.holds());
///
/// // A position that is no row can be solved too.
/// let path = Cycle { length: 9, left: [0, 1, 2].into() };
/// let analysis = Game::custom(NodeKayles).solve(Position::custom(path), &settings)?;
/// assert_eq!(analysis.grundy, Some(2));
/// # Ok::<(), grundy::Error>(())
/// ```
pub trait Ruleset: Send + Sync + 'static {
    /// A position. Equal ones are solved once, so a canonical form saves work.
    ///
    /// Results show it, in JSON too, as its `Debug` does.
    type Position: Clone + Eq + Hash + Debug + Send + Sync + 'static;

    /// Adds each position that one move leads to. Repeats do no harm.
    ///
    /// A position must always have the same options, and play must end. If it can go round in a
    /// cycle, the call that meets the cycle fails and shows it.
    fn options(&self, from: &Self::Position, options: &mut Options<Self::Position>) -> Result<()>;

    /// The position that a row of a table stands for. It has [`piles`](Self::piles) numbers.
    fn position(&self, row: &[u64]) -> Result<Self::Position>;

    /// How many numbers a row has, or `None` if the [`Space`](crate::Space) is to say.
    ///
    /// The default is one, the column `n`.
    fn piles(&self) -> Option<usize> {
        Some(1)
    }

    /// What results and charts call the game.
    fn name(&self) -> String {
        "custom".to_owned()
    }
}

/// Takes the options of a position from a [`Ruleset`].
///
/// Its methods fail when the call is stopped or reaches a limit. Pass that error on.
pub struct Options<'a, P> {
    visit: VisitOption<'a, P>,
}

impl<P> Options<'_, P> {
    /// Adds a move to `position`.
    pub fn push(&mut self, position: P) -> Result<()> {
        self.push_sum([position])
    }

    /// Adds a move that leaves independent `parts`, or nothing at all.
    ///
    /// In normal play each part is solved on its own, which is far quicker than solving the whole.
    pub fn push_sum(&mut self, parts: impl IntoIterator<Item = P>) -> Result<()> {
        Ok((self.visit)(parts.into_iter().collect())?)
    }
}

impl<P> Debug for Options<'_, P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Options").finish_non_exhaustive()
    }
}

/// A ruleset as the solvers take it.
pub(super) struct Adapter<R>(pub R);

impl<R: Ruleset> UserRules for Adapter<R> {
    type Position = R::Position;

    fn name(&self) -> String {
        self.0.name()
    }

    fn piles(&self) -> Option<usize> {
        self.0.piles()
    }

    fn position(&self, piles: &[u64]) -> grundy_core::Result<R::Position> {
        self.0.position(piles).map_err(|error| error.0)
    }

    fn options(
        &self,
        position: &R::Position,
        visit: VisitOption<R::Position>,
    ) -> grundy_core::Result<()> {
        // A ruleset that drops an error has left options out, so its values would be wrong.
        let mut failure = None;
        let mut visit = |parts| visit(parts).inspect_err(|error| failure = Some(error.clone()));
        let listed = self.0.options(position, &mut Options { visit: &mut visit });
        match failure {
            Some(error) => Err(error),
            None => listed.map_err(|error| error.0),
        }
    }
}
