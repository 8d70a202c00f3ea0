//! A game on a fixed number of piles, with its compiled rules.

use std::fmt::{self, Display};
use std::sync::Arc;

use grundy_core::heap::{Code, HeapRule};
use grundy_core::{Context, Goal, Play, Result, reject, words};
use grundy_enumerate::Rows;
use grundy_games::{Bounds, Game, PileCount};
use grundy_lang::Formula;
use grundy_lang::rules::{Program, RuleFile};
use grundy_lang::term::Shared;
use itertools::Itertools;

/// A game whose positions all have the same number of cells.
#[derive(Clone)]
pub(crate) struct Arena {
    pub game: Game,
    pub(super) program: Arc<Program>,
    /// How many of the first cells are piles. The others are state.
    pub piles: usize,
    /// The name of each cell, as in the game's table.
    pub names: Vec<String>,
    pub(super) extent: Extent,
    rules: Arc<RuleFile>,
}

/// Which of a game's positions an arena has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Whole,
    /// Those that a claim speaks of. They are a game of their own only if no move leads out.
    Region,
}

impl Arena {
    /// Fails if automata cannot follow this game, whatever the numeration.
    pub fn new(game: &Game, cells: usize, context: &Context) -> Result<Self> {
        let Some(shape) = game.piles() else {
            reject!("{game} is not played on piles, and automata need a fixed number of piles");
        };
        if !game.has_values() {
            reject!("{game} is a blocking game, and automata do not count losing options");
        }
        if shape.count == PileCount::Heaps && cells != 1 {
            reject!("the heaps of {game} are independent, so ask about one heap");
        }
        if game.play() == Play::Misere && game.splits() {
            reject!(
                "a move of {game} leaves a sum, and misère values do not follow from the parts"
            );
        }
        let piles = cells.saturating_sub(shape.state.len());
        let names = game.space(&bounds(piles, 0))?.names();
        let rules = rules_of(game, context)?;
        let program = rules.compile(cells, context);
        Ok(Self {
            game: game.clone(),
            program: Arc::new(program.map_err(|error| error.at("its rules do not compile"))?),
            piles,
            names,
            extent: Extent::Whole,
            rules,
        })
    }

    /// Its positions that meet `condition`, which is about them as tables list them.
    pub(super) fn region(&self, condition: Shared) -> Self {
        Self {
            program: Arc::new(self.program.restricted_to(condition)),
            extent: Extent::Region,
            ..self.clone()
        }
    }

    /// The number of a position's piles and state together.
    pub fn cells(&self) -> usize {
        self.names.len()
    }

    /// Whether its tables list only the positions whose piles ascend.
    pub fn is_unordered(&self) -> bool {
        self.game.piles().is_some_and(|shape| shape.is_unordered())
    }

    /// How many of the first cells ascend in its tables.
    pub fn ascending_piles(&self) -> usize {
        if self.is_unordered() { self.piles } else { 0 }
    }

    /// The positions with no pile above `largest`.
    pub fn up_to(&self, largest: u64) -> Bounds {
        bounds(self.piles, largest)
    }

    /// Whether `cells` are one of its positions.
    pub fn admits(&self, cells: &[u64]) -> bool {
        self.program
            .admits(&cells.iter().map(|&cell| cell as i64).collect_vec())
    }

    /// Reads a claim about it.
    pub fn formula(&self, text: &str, context: &Context) -> Result<Formula> {
        Rows::computed(&self.game, &self.up_to(0), Goal::Values, context)?.formula(text)
    }

    /// The claims of its rule file, which are about normal play.
    pub fn own_claims(&self) -> &[String] {
        match self.game.play() {
            Play::Normal => &self.rules.claims,
            Play::Misere => &[],
        }
    }

    /// Names alone do not tell, since a rule file can be given any.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.game.to_string() == other.game.to_string()
            && self.rules.text() == other.rules.text()
            && self.rules.parameters == other.rules.parameters
            && self.cells() == other.cells()
    }
}

/// As in "wythoff" or "nim on 3 piles".
impl Display for Arena {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.game)?;
        if self
            .game
            .piles()
            .is_some_and(|shape| shape.count == PileCount::Any)
        {
            write!(out, " on {}", words::counted(self.piles as u64, "pile"))?;
        }
        if self.extent == Extent::Region {
            write!(out, " where the claim speaks of them")?;
        }
        Ok(())
    }
}

fn bounds(piles: usize, largest: u64) -> Bounds {
    Bounds {
        piles: Some(piles as u64),
        max: Some(largest),
        ..Bounds::default()
    }
}

fn rules_of(game: &Game, context: &Context) -> Result<Arc<RuleFile>> {
    if let Some(rules) = game.rule_file(context) {
        return Ok(rules);
    }
    let Some(moves) = game.heap_moves().and_then(moves_of_heap) else {
        reject!("there is no rule file to read the moves of {game} from");
    };
    let text = format!("piles n\n{}", moves.join("\n"));
    RuleFile::parse(&text, &game.to_string(), &[], context).map(Arc::new)
}

/// The lines of a rule file for a game that is built in. An infinite set has none.
fn moves_of_heap(rule: &HeapRule) -> Option<Vec<String>> {
    Some(match rule {
        HeapRule::Code(code) => moves_of_code(code),
        HeapRule::Subtraction(set) => {
            let take = |taken| format!("move require n >= {taken}; n -= {taken}");
            set.iter().map(take).collect()
        }
        HeapRule::AllBut(set) => {
            let barred = set.iter().join(", ");
            vec![format!(
                "move choose t in 1..n if t not in [{barred}]; n -= t"
            )]
        }
        HeapRule::Grundy => vec!["move choose a in 1..(n - 1) // 2; split a, n - a".to_owned()],
        HeapRule::Infinite(_) | HeapRule::Lasker => return None,
    })
}

fn moves_of_code(code: &Code) -> Vec<String> {
    let line = |heaps: u32, taken: usize| match heaps {
        0 => format!("move require n == {taken}; n = 0"),
        1 => format!("move require n > {taken}; n -= {taken}"),
        2 => format!("move choose a in 1..n - {taken} - 1; split a, n - {taken} - a"),
        _ => format!(
            "move choose a in 1..n; choose b in 1..n - {taken} - a - 1; \
             split a, b, n - {taken} - a - b"
        ),
    };
    let leaving = |heaps| {
        let takes = code.takes(heaps).into_iter();
        takes.map(move |taken| line(heaps, taken))
    };
    (0..=3).flat_map(leaving).collect()
}
