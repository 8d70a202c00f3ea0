//! Games, and what can be asked of one without a table.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use grundy::bindings::{GRACE, typed_position};
use grundy::{
    Analysis, Detail, PeriodOptions, Position, ProveOptions, QuotientOptions, ReadOptions, Table,
};
use pyo3::prelude::{
    Bound, FromPyObject, Py, PyAny, PyAnyMethods, PyResult, Python, pyclass, pyfunction, pymethods,
};
use pythonize::pythonize;

use crate::automaton::{Automaton, LearnArguments};
use crate::call::{Answer, Call, answer};
use crate::function::{Function, Positions, Rules};

#[pyfunction]
pub fn catalogue(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    Ok(pythonize(py, &grundy::Game::catalogue())?)
}

#[pyfunction]
pub fn catalogue_rules(py: Python<'_>, call: &Call, name: String) -> PyResult<String> {
    call.run(py, move |settings| {
        grundy::Game::catalogue_rules(&name, &settings)
    })
}

#[pyclass(frozen)]
pub struct Game {
    pub game: grundy::Game,
    /// For a game whose rules are a function.
    positions: Option<Arc<Positions>>,
}

/// How much `solve` is asked for.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Wanted {
    moves: bool,
    grundy: bool,
    outcomes: bool,
}

impl Wanted {
    fn detail(&self) -> Detail {
        match self {
            Self { moves: true, .. } => Detail::Options,
            Self { grundy: true, .. } => Detail::Value,
            Self { outcomes: true, .. } => Detail::Outcome,
            _ => Detail::QuickValue,
        }
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct QuotientArguments {
    max: Option<u64>,
    max_order: Option<usize>,
    seconds: Option<Duration>,
}

impl QuotientArguments {
    fn options(&self) -> QuotientOptions {
        let mut options = QuotientOptions::new();
        if let Some(heap) = self.max {
            options = options.max(heap);
        }
        if let Some(elements) = self.max_order {
            options = options.max_order(elements);
        }
        if let Some(time) = self.seconds {
            options = options.time(time);
        }
        options
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct PeriodArguments {
    max: Option<u64>,
    piles: Option<u64>,
    ranges: Vec<(String, (u64, u64))>,
    out: Vec<PathBuf>,
    graphs: Option<String>,
    exhaust: bool,
    outcomes: bool,
    checkpoint: Option<PathBuf>,
    checkpoint_every: Option<Duration>,
}

impl PeriodArguments {
    fn options(self) -> PeriodOptions {
        let mut options = PeriodOptions::new();
        if let Some(max) = self.max {
            options = options.max(max);
        }
        if let Some(piles) = self.piles {
            options = options.piles(piles);
        }
        for (column, (low, high)) in self.ranges {
            options = options.range(&column, low..=high);
        }
        if let Some(family) = self.graphs {
            options = options.graphs(family);
        }
        if self.exhaust {
            options = options.exhaust();
        }
        if self.outcomes {
            options = options.outcomes();
        }
        if let Some(path) = self.checkpoint {
            options = options.checkpoint(path);
        }
        if let Some(interval) = self.checkpoint_every {
            options = options.checkpoint_every(interval);
        }
        options
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ProveArguments {
    piles: Option<u64>,
    min: Option<u64>,
    bits: Option<u64>,
    solver: Option<PathBuf>,
    timeout: Option<Duration>,
    emit: Option<PathBuf>,
    prover: Option<String>,
}

impl ProveArguments {
    pub fn options(self) -> grundy::Result<ProveOptions> {
        let mut options = ProveOptions::new();
        if let Some(piles) = self.piles {
            options = options.piles(piles);
        }
        if let Some(min) = self.min {
            options = options.min(min);
        }
        if let Some(bits) = self.bits {
            options = options.bits(bits.try_into().unwrap_or(u32::MAX));
        }
        if let Some(program) = self.solver {
            options = options.z3(program);
        }
        if let Some(timeout) = self.timeout {
            options = options.timeout(timeout);
        }
        if let Some(path) = self.emit {
            options = options.emit(path);
        }
        if let Some(name) = self.prover {
            options = options.prover(name.parse()?);
        }
        Ok(options)
    }
}

#[pymethods]
impl Game {
    #[staticmethod]
    fn named(py: Python<'_>, call: &Call, name: String) -> PyResult<Self> {
        let game = call.run(py, move |settings| grundy::Game::named(&name, &settings))?;
        let positions = None;
        Ok(Self { game, positions })
    }

    /// `piles` is the length of a table's rows, or None for any length.
    #[staticmethod]
    fn custom(py: Python<'_>, call: &Call, rules: Rules, piles: Option<usize>) -> PyResult<Self> {
        let positions = Arc::new(Positions::new(py)?);
        let game = grundy::Game::custom(Function {
            rules,
            piles,
            positions: positions.clone(),
            raised: call.raised.clone(),
        });
        let positions = Some(positions);
        Ok(Self { game, positions })
    }

    fn misere(&self) -> Self {
        Self {
            game: self.game.clone().misere(),
            positions: self.positions.clone(),
        }
    }

    fn claim(&self) -> Option<String> {
        self.game.claim().map(|claim| claim.to_string())
    }

    /// `position` is a text, or one of a function's own positions.
    fn solve(&self, call: &Call, position: &Bound<'_, PyAny>, wanted: Wanted) -> PyResult<Answer> {
        let py = position.py();
        let Some(positions) = &self.positions else {
            let text: String = position.extract()?;
            let game = self.game.clone();
            let position = call.run(py, move |settings| typed_position(&game, &text, &settings))?;
            return answer(py, &self.analyse(py, call, position, wanted)?);
        };
        let position = Position::custom_sum(positions.parts(position)?);
        let analysis = self.analyse(py, call, position, wanted)?;
        let (text, fields) = answer(py, &analysis)?;
        restore_objects(fields.bind(py), &analysis, positions)?;
        Ok((text, fields))
    }

    fn solve_file(
        &self,
        py: Python<'_>,
        call: &Call,
        path: PathBuf,
        wanted: Wanted,
    ) -> PyResult<Answer> {
        let game = self.game.clone();
        let position = call.run(py, move |settings| game.load_position(path, &settings))?;
        answer(py, &self.analyse(py, call, position, wanted)?)
    }

    fn period(&self, py: Python<'_>, call: &Call, arguments: PeriodArguments) -> PyResult<Answer> {
        // A checkpoint is saved after Ctrl-C, however long that takes.
        let grace = match arguments.checkpoint {
            Some(_) => Duration::MAX,
            None => GRACE,
        };
        let game = self.game.clone();
        let seek = move |settings| {
            let files = arguments.out.clone();
            let found = game.periods(&arguments.options(), &settings)?;
            files
                .iter()
                .try_for_each(|path| found.save(path, &settings))?;
            Ok(found)
        };
        let found = call.run_with_grace(py, grace, seek)?;
        match found.only() {
            Some(only) => answer(py, only),
            None => answer(py, &found),
        }
    }

    /// The answer, and the same as LaTeX.
    fn quotient(
        &self,
        py: Python<'_>,
        call: &Call,
        arguments: QuotientArguments,
    ) -> PyResult<(Answer, String)> {
        let game = self.game.clone();
        let quotient = call.run(py, move |settings| {
            game.quotient(&arguments.options(), &settings)
        })?;
        Ok((answer(py, &quotient)?, quotient.latex()))
    }

    fn prove(
        &self,
        py: Python<'_>,
        call: &Call,
        claim: String,
        arguments: ProveArguments,
    ) -> PyResult<Answer> {
        let game = self.game.clone();
        let prove =
            move |settings| game.prove_with(&claim.parse()?, &arguments.options()?, &settings);
        answer(py, &call.run(py, prove)?)
    }

    fn prove_families(
        &self,
        py: Python<'_>,
        call: &Call,
        path: PathBuf,
        arguments: ProveArguments,
    ) -> PyResult<Answer> {
        let game = self.game.clone();
        let proof = call.run(py, move |settings| {
            let families = Table::load(&path, &ReadOptions::new(), &settings)?;
            game.prove_families(&families, &arguments.options()?, &settings)
        })?;
        answer(py, &proof)
    }

    fn learn(
        &self,
        py: Python<'_>,
        call: &Call,
        arguments: LearnArguments,
    ) -> PyResult<(Answer, Option<Automaton>)> {
        let game = self.game.clone();
        let learning = call.run(py, move |settings| {
            game.learn(&arguments.options()?, &settings)
        })?;
        Ok((answer(py, &learning)?, learning.automaton().map(Automaton)))
    }
}

impl Game {
    fn analyse(
        &self,
        py: Python<'_>,
        call: &Call,
        position: Position,
        wanted: Wanted,
    ) -> PyResult<Analysis> {
        let game = self.game.clone();
        call.run(py, move |settings| {
            game.solver(&settings)?.analyse(position, wanted.detail())
        })
    }
}

/// Puts a function's own positions in the `fields` of an analysis, where JSON has only their text.
fn restore_objects(
    fields: &Bound<'_, PyAny>,
    analysis: &Analysis,
    positions: &Positions,
) -> PyResult<()> {
    let object = |position| -> PyResult<Py<PyAny>> { positions.object(fields.py(), position) };
    fields.set_item("position", object(&analysis.position)?)?;
    if let Some(winning) = &analysis.winning_move {
        let entry = fields.get_item("winning_move")?;
        entry.set_item("to", object(&winning.to)?)?;
    }
    for (place, option) in analysis.moves.iter().flatten().enumerate() {
        let entry = fields.get_item("moves")?.get_item(place)?;
        entry.set_item("to", object(&option.to)?)?;
    }
    Ok(())
}
