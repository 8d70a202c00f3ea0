//! What the form of a game's moves shows about the game.

/// What the moves of a game on graphs have in common.
#[derive(Clone, Copy, Debug, Default)]
pub struct GraphTraits {
    /// Whether the components of a graph are games of their own.
    pub reach: Reach,
    /// None until there is a move.
    dependence: Option<Dependence>,
}

/// How much of a graph one move can see and change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// It starts at one vertex or edge, and gets to others only along edges.
    #[default]
    Component,
    /// It looks at all vertices or edges again, so a graph is one game even if it falls apart.
    Graph,
}

/// How the moves of a later position follow from those of an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dependence {
    /// A move only removes vertices. It stays a move while all that it chooses are there, and
    /// removes those of its vertices that are left.
    Removing,
    /// A move only marks vertices. It stays a move while those that it chooses from `unmarked` are
    /// so, and marks the same vertices.
    Marking,
    /// They must be found anew in each position.
    General,
}

impl GraphTraits {
    /// How the moves of a later position follow from those of an earlier one.
    pub fn dependence(self) -> Dependence {
        self.dependence.unwrap_or(Dependence::General)
    }

    pub(super) fn add_move(&mut self, reach: Reach, dependence: Dependence) {
        self.reach = self.reach.max(reach);
        self.dependence = Some(match self.dependence {
            Some(earlier) if earlier != dependence => Dependence::General,
            _ => dependence,
        });
    }
}
