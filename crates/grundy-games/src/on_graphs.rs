//! A rule file on graphs or boards as a ruleset. The crate `grundy-graphs` does the searching.

use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use grundy_core::search::{Options, Rules};
use grundy_core::{Context, Goal, Outcome, Result, words};
use grundy_graphs::GraphPosition;
use grundy_lang::Value;
use grundy_lang::rules::{GraphMove, RuleFile};

use crate::approach::{Approach, Technique};
use crate::kinds::{GraphShape, Graphs, HardRows};
use crate::position::{Move, Position};
use crate::ruleset::{FastPaths, Origin, Profile, Ruleset, Searchable, Setup, VisitMove};
use crate::shape::Shape;
use crate::solver::{Explainer, Solver, Tabulator, ThinSet, Valuer};
use crate::space::Space;

/// The value of a row that has taken this long is kept with its space.
const HARD: Duration = Duration::from_millis(1);

pub(crate) struct OnGraphs {
    name: String,
    rules: Arc<RuleFile>,
}

impl OnGraphs {
    pub fn new(name: String, rules: RuleFile) -> Self {
        let rules = Arc::new(rules);
        Self { name, rules }
    }
}

fn made(played: &GraphMove, graph: &GraphPosition) -> Move {
    Move {
        to: Position::Graph(graph.after(played)),
        description: graph.describe(played),
    }
}

impl Ruleset for OnGraphs {
    fn profile(&self) -> Profile {
        let shape = GraphShape(self.rules.clone());
        Profile {
            splits: true,
            ..Profile::new(&self.name, shape, Origin::File(self.rules.clone()))
        }
    }

    fn moves(&self, position: &Position, context: &Context, visit: VisitMove) -> Result<()> {
        for played in grundy_graphs::moves(&self.rules, position.graph(), context)? {
            let found = made(&played, position.graph());
            let key = found.to.clone();
            visit(found, key)?;
        }
        Ok(())
    }

    fn searchable(&self) -> Arc<dyn Searchable> {
        Arc::new(ByName(self.rules.clone()))
    }

    fn fast_paths(self: Arc<Self>, setup: Setup) -> FastPaths {
        if setup.is_plain() {
            return FastPaths::default();
        }
        let components = Arc::new(ByComponents {
            solver: Arc::new(grundy_graphs::Solver::new(
                self.rules.clone(),
                setup.play,
                &setup.context,
            )),
            rules: self.rules.clone(),
        });
        FastPaths {
            solver: Some(components.clone()),
            tabulator: Some(components.clone()),
            explainer: Some(components),
            ..FastPaths::default()
        }
    }
}

/// For the plain search, a state is the characters of a whole position's name.
struct ByName(Arc<RuleFile>);

fn state_of(graph: &GraphPosition) -> Vec<u64> {
    graph.to_string().bytes().map(u64::from).collect()
}

fn name_in(state: &[u64]) -> String {
    state
        .iter()
        .map(|&symbol| char::from(symbol as u8))
        .collect()
}

impl Rules for ByName {
    fn options(&self, state: &[u64], out: &mut Options) -> Result<()> {
        let graph = GraphPosition::parse(&name_in(state))?;
        for played in grundy_graphs::moves(&self.0, &graph, out.context())? {
            out.push(&state_of(&graph.after(&played)))?;
        }
        Ok(())
    }

    fn show(&self, state: &[u64]) -> String {
        words::shortened(&name_in(state))
    }
}

impl Searchable for ByName {
    fn states(&self, position: &Position) -> Result<Vec<Vec<u64>>> {
        Ok(vec![state_of(position.graph())])
    }
}

#[derive(Clone)]
struct ByComponents {
    solver: Arc<grundy_graphs::Solver>,
    rules: Arc<RuleFile>,
}

impl Solver for ByComponents {
    fn value(&self, position: &Position) -> Result<u64> {
        self.solver.value(position.graph())
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Move>> {
        let played = self.solver.winning_move(position.graph())?;
        Ok(played.map(|played| made(&played, position.graph())))
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        self.solver.outcome(position.graph())
    }
}

impl ByComponents {
    fn of_row(&self, name: Value, goal: Goal, hard_rows: &HardRows) -> Result<i64> {
        let hard_rows = || hard_rows.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (goal, name);
        if let Some(&known) = hard_rows().get(&key) {
            return Ok(known);
        }
        let started = Instant::now();
        let position = GraphShape(self.rules.clone()).position(std::slice::from_ref(&key.1))?;
        let found = self
            .entry(&position, goal)
            .map_err(|error| error.at(words::shortened(&position.to_string())))?
            as i64;
        if started.elapsed() >= HARD {
            hard_rows().insert(key, found);
        }
        Ok(found)
    }
}

impl Tabulator for ByComponents {
    fn tabulate(&self, space: &dyn Space, goal: Goal) -> Result<Option<Valuer>> {
        let Some(Graphs { hard_rows, .. }) = space.of_kind() else {
            return Ok(None);
        };
        let hard_rows = hard_rows.clone();
        let solver = self.clone();
        Ok(Some(Box::new(move |block, pace| {
            let mut values = Vec::with_capacity(block[0].len());
            for row in 0..block[0].len() {
                pace.reach(row as u64)?;
                values.push(solver.of_row(block[0].get(row), goal, &hard_rows)?);
            }
            Ok(values)
        })))
    }
}

impl Explainer for ByComponents {
    fn explain(&self, _space: &dyn Space, _goal: Goal, _set: Option<ThinSet>) -> Result<Approach> {
        Ok(Approach {
            technique: Technique::Search,
            reasons: self
                .solver
                .explanation()
                .into_iter()
                .map(str::to_owned)
                .collect(),
            bytes: None,
        })
    }
}
