//! Computing heap after heap, until a theorem proves a period.

use grundy_core::heap::period::{Proof, Terms};
use grundy_core::heap::{HeapRule, Heaps, Run, Values};
use grundy_core::pace::{Pace, Trend};
use grundy_core::{Context, ErrorKind, Goal, Play, Result, Setting, given, reject, words};

use super::findings::Findings;
use crate::game::Game;
use crate::kinds::PileShape;
use crate::outcomes_only::WHY_NO_VALUES;
use crate::position::Position;

/// Fails unless the game has one value for each heap, or for each run of a string.
pub fn admit(game: &Game) -> Result<()> {
    if game.is_on_graphs() {
        reject!([
            "{game} is played on graphs, so a period needs a family of them, as in ",
            given(Setting::Graphs, "path:0..100")
        ]);
    }
    if game.heap_rule().is_none() && !game.piles().is_some_and(PileShape::is_one_heap) {
        reject!(
            "a period needs a game that is always played on one heap, which {game} is not; \
             `guess` takes any game"
        );
    }
    Ok(())
}

/// A last heap that takes seconds to reach, not hours.
pub fn default_max(game: &Game) -> u64 {
    /// Every sum of heaps is searched.
    const MISERE_SPLITS: u64 = 40;
    /// The user's code may be slow.
    const IN_CODE: u64 = 1000;
    /// Every move is visited, and values may grow with the heap.
    const EVERY_MOVE: u64 = 10_000;
    /// A kernel serves, but no theorem can end the search early.
    const WITHOUT_THEOREM: u64 = 100_000;
    const WITH_THEOREM: u64 = 1_000_000;

    match game.heap_rule() {
        None if game.play() == Play::Misere && game.splits() => MISERE_SPLITS,
        None if game.is_custom() => IN_CODE,
        None | Some(HeapRule::Lasker) => EVERY_MOVE,
        Some(HeapRule::Code(code)) if !code.is_octal() => EVERY_MOVE,
        Some(HeapRule::Infinite(_) | HeapRule::Grundy) => WITHOUT_THEOREM,
        Some(_) => WITH_THEOREM,
    }
}

/// Adds to `values` as `run` says, and calls `pause` now and then.
///
/// On an error, they hold what was reached.
pub fn seek(
    game: &Game,
    values: &mut Values,
    run: Run,
    context: &Context,
    pause: &mut dyn FnMut(&Values) -> Result<()>,
) -> Result<Option<Proof>> {
    admit(game)?;
    if let Some(rule) = game.heap_rule() {
        let mut heaps = Heaps::resume(rule, std::mem::take(values), context);
        let proof = heaps.run(run, context, pause);
        *values = heaps.into_values();
        return proof;
    }

    if run.goal == Goal::Values && !game.has_values() {
        reject!(["{WHY_NO_VALUES}; add ", Setting::Outcomes]);
    }
    // No theorem here is about misère play or a user's rules, so their periods are only observed.
    context.need_memory(size_of::<u16>() as f64 * run.max as f64, "so many heaps")?;
    let solver = game.solver(context)?;
    let goal = if solver.has_values() {
        Goal::Values
    } else {
        Goal::Outcomes
    };
    solver.expect(&Position::Piles(vec![run.max]))?;
    let progress = context.watcher.stage("heaps", Some(run.max));
    let work = format!("computing {game} to heap {}", words::grouped(run.max));
    let mut pace = Pace::new(context, &work, run.max, Trend::Rising);
    for heap in values.len() as u64..=run.max {
        pace.reach(heap)?;
        let position = Position::Piles(vec![heap]);
        values.push(solver.entry(&position, goal)? as usize);
        progress.reach(heap);
        pause(values)?;
    }
    Ok(None)
}

/// Brings `values` up to heap `max`, even past a proof.
pub fn extend(game: &Game, values: &mut Values, max: u64, context: &Context) -> Result<()> {
    let run = Run {
        max,
        exhaust: true,
        ..Run::default()
    };
    seek(game, values, run, context, &mut |_| Ok(())).map(drop)
}

/// Seeks the period of the values up to the [`default_max`].
pub fn find(game: &Game, context: &Context) -> Result<Findings> {
    let run = Run {
        max: default_max(game),
        ..Run::default()
    };
    let mut values = Values::default();
    let proof = seek(game, &mut values, run, context, &mut |_| Ok(()))?;
    Ok(Findings::of_run(game, &values, run, proof, context))
}

/// What a search has reached. It may have been cut short.
pub struct Reached {
    /// What the heaps that were reached show. None if there are none, or the user has stopped it.
    pub findings: Option<Findings>,
    /// The error that cut it short.
    pub ended: Result<()>,
}

/// Goes on from `values` toward heap `max`, and reports what it has however it ends.
pub fn attempt(
    game: &Game,
    values: &mut Values,
    max: u64,
    goal: Goal,
    context: &Context,
) -> Reached {
    let run = Run {
        max,
        goal,
        exhaust: false,
        patient: true,
    };
    let sought = seek(game, values, run, context, &mut |_| Ok(()));
    let len = (values.len() as u64).min(max.saturating_add(1));
    let proof = match &sought {
        Ok(proof) => *proof,
        Err(error) if error.kind() == ErrorKind::Interrupted => {
            return Reached {
                findings: None,
                ended: sought.map(drop),
            };
        }
        // The last heaps before the error have not been looked at.
        Err(_) => {
            let terms = Terms {
                values,
                len: len as usize,
                goal,
            };
            game.heap_rule().and_then(|rule| terms.prove(rule).ok())
        }
    };
    let last = proof.map(|proof| proof.last_heap).or(len.checked_sub(1));
    Reached {
        findings: last.map(|last| Findings::new(game, values, last, goal, proof, context)),
        ended: sought.map(drop),
    }
}
