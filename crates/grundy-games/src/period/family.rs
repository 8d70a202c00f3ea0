//! The period of a game along a family of graphs. No theorem here proves one.

use grundy_core::heap::Values;
use grundy_core::{Context, Goal, Result, Setting, given, reject};
use grundy_graphs::FamilyRange;

use super::findings::{Findings, Index};
use super::verdict::Verdict;
use crate::game::Game;

/// What the values show as the one free size of `graphs` grows.
pub fn along_family(game: &Game, graphs: &str, goal: Goal, context: &Context) -> Result<Findings> {
    if !game.is_on_graphs() {
        reject!([
            "{game} is not played on graphs, so it takes no ",
            Setting::Graphs
        ]);
    }
    let family = FamilyRange::parse(graphs).transpose()?;
    let Some((sizes, family)) = family.and_then(|family| Some((family.free_size()?, family)))
    else {
        reject!([
            "a period needs a family in which one size runs through a range, as in ",
            given(Setting::Graphs, "path:0..100"),
            " or ",
            given(Setting::Graphs, "grid:2x1..30")
        ])
    };
    let solver = game.solver(context)?;
    let progress = context
        .watcher
        .stage("graphs", Some(sizes.end() - sizes.start() + 1));
    let mut values = Values::default();
    for name in family.names() {
        let position = game.shape().parse(&name)?;
        let found = solver.entry(&position, goal);
        values.push(found.map_err(|error| error.at(name))? as usize);
        progress.reach(values.len() as u64);
    }
    let findings = Findings::new(
        game,
        &values,
        values.len() as u64 - 1,
        goal,
        Verdict::Open,
        None,
        context,
    );
    Ok(findings.along(Index::Size(family.to_string()), *sizes.start()))
}
