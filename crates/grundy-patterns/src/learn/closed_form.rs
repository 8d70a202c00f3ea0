//! A formula that says what an automaton says.

use std::time::Duration;

use grundy_automata::Obligation;
use grundy_core::{Context, Goal, Result};
use grundy_enumerate::Rows;

use super::set::Target;
use crate::automatic::{Arena, Claim, Solved, Verdict};
use crate::guess::formulas_within;

/// For guessing, and as much again for the proofs of the guesses.
const TIME: Duration = Duration::from_millis(1500);
/// The table to guess from has about this many rows, or else this side.
const ROWS: u32 = 4000;
const LARGEST_PILE: u64 = 300;

/// The shortest guess that `solved` confirms, and the obligation which does that.
///
/// The theorem stands without it, so only a stop is an error.
pub(super) fn find(
    solved: &Solved,
    target: Target,
    context: &Context,
) -> Result<Option<(String, Obligation)>> {
    let arena = solved.main().arena();
    let context = &context.unwatched();
    let guesses = guesses(arena, target, context).unwrap_or_default();
    let hurried = context.clone().within(TIME);
    let confirmed = guesses.into_iter().find_map(|text| {
        let claim = Claim::new(
            arena.clone(),
            &arena.formula(&text, &hurried).ok()?,
            0,
            &hurried,
        );
        let claim = claim
            .ok()
            .filter(|claim| claim.is_within(target.demand()))?;
        let (verdict, obligation) = claim.judge(solved, &hurried).ok()?;
        (verdict == Verdict::True).then_some((text, obligation))
    });
    context.poll()?;
    Ok(confirmed)
}

fn guesses(arena: &Arena, target: Target, context: &Context) -> Result<Vec<String>> {
    let goal = match target {
        Target::Value(0) => Goal::Outcomes,
        _ => Goal::Values,
    };
    let fits = |&largest: &u64| {
        let space = arena.game.space(&arena.up_to(largest));
        space.is_ok_and(|space| space.count() <= ROWS.into())
    };
    let largest = (1..=LARGEST_PILE).take_while(fits).last().unwrap_or(1);
    let patient = context.clone().within(3 * TIME);
    let rows = Rows::computed(&arena.game, &arena.up_to(largest), goal, &patient)?;
    let mut claims = formulas_within(&rows, None, TIME)?;
    if let Target::Value(value @ 1..) = target {
        // A formula for all values says where each one is.
        for claim in &mut claims {
            let formula = claim.trim_start_matches("g == ");
            *claim = format!("(g == {value}) == ({formula} == {value})");
        }
        if claims.is_empty() {
            claims = formulas_within(&rows, Some(value), TIME)?;
        }
    }
    Ok(claims)
}
