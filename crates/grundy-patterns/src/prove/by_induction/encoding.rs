//! A problem in SMT-LIB: the position, the formula and the moves that obligations speak of.

use grundy_core::symmetry::Symmetry;
use grundy_core::{Context, Result};
use grundy_lang::term::Term;

use super::moves::MoveForm;
use super::problem::Problem;
use super::width;
use crate::prove::setback::Attempt;
use crate::prove::smt::{
    Boolean, Command, Function, Number, Numeric, Preamble, Theory, Translator, Truth, Variable,
};

/// The statement's formula, on cells as they stand.
const FORMULA: Function<Numeric> = Function::named("formula");
/// The value that the statement gives a position, whose piles may be out of order.
const VALUE: Function<Numeric> = Function::named("value");
/// Whether the induction takes in a position, whose piles may be out of order.
const COVERED: Function<Boolean> = Function::named("covered");
/// A value that some move may have to reach.
const TARGET: Variable = Variable::Letter('v');

/// A problem's terms, about one position that z3 is free to choose.
pub(super) struct Encoding<'a> {
    pub problem: &'a Problem,
    pub theory: Theory,
    /// Set if the position has every cell below 2 to this power.
    pub bound: Option<u32>,
    /// The position.
    pub cells: Vec<Number>,
    pub moves: Vec<MoveForm>,
    /// That the statement says nothing of the position.
    pub excused: Truth,
    symmetry: Symmetry,
}

impl<'a> Encoding<'a> {
    /// Fails if an induction would not be sound, or if some term cannot be translated.
    pub fn new(problem: &'a Problem, context: &Context) -> Attempt<Self> {
        let symmetry = problem.symmetry()?;
        problem.admit_splits()?;
        let bound = problem.bound();
        let theory = match bound {
            Some(_) => width::bit_vectors(problem)?,
            None => Theory::Integers,
        };

        let cells: Vec<Number> = cell_names(problem).map(Number::from).collect();
        let mut moves = Vec::new();
        for template in &problem.program.templates {
            context.poll()?;
            moves.push(MoveForm::new(template, &cells, theory)?);
        }
        let variables = &cells;
        let excused = Translator { theory, variables }.truth(&problem.statement.excused)?;
        Ok(Self {
            problem,
            theory,
            bound,
            cells,
            moves,
            excused,
            symmetry,
        })
    }

    /// Translates the terms of the statement.
    pub fn translator(&self) -> Translator<'_> {
        Translator {
            theory: self.theory,
            variables: &self.cells,
        }
    }

    /// The value that the statement gives the position.
    pub fn value(&self) -> Number {
        FORMULA.of(&self.cells)
    }

    /// The value that the statement gives to what a move leaves: the xor over its parts.
    pub fn value_after(&self, form: &MoveForm) -> Number {
        let values = form.parts.iter().map(|part| VALUE.of(part));
        let nim_sum = values.reduce(|sum, value| sum.xor(&value));
        nim_sum.unwrap_or_else(|| self.theory.number(0))
    }

    /// That the induction takes in the position with these cells.
    pub fn covers(&self, cells: &[Number]) -> Truth {
        COVERED.of(cells)
    }

    /// A value that z3 is free to choose.
    pub fn target(&self) -> Number {
        TARGET.into()
    }

    /// The definitions and unknowns that the terms above use, and the position's domain.
    pub fn preamble(&self) -> Result<Preamble> {
        let theory = self.theory;
        let cells: Vec<Variable> = cell_names(self.problem).collect();
        let ascending = self.ascending_piles();
        let sorted = &cells[..ascending];
        let in_bounds = self.in_bounds();

        let formula = self.translator().value(&self.problem.statement.formula)?;
        let is_claimed = self.excused.not().with_sorted(sorted);
        let in_domain = self.in_domain()?;
        let covered = Truth::all([
            in_bounds.clone(),
            in_domain.clone().with_sorted(sorted),
            is_claimed,
        ]);
        let mut script = theory.prelude();
        script.push(theory.define(FORMULA, &cells, &formula));
        script.push(theory.define(VALUE, &cells, &self.value().with_sorted(sorted)));
        script.push(theory.define(COVERED, &cells, &covered));

        // The forms of move share their unknowns, since no obligation is about two moves at once.
        let most_choices = self.moves.iter().map(|form| form.choices.len()).max();
        let choices = (0..most_choices.unwrap_or(0)).map(Variable::Choice);
        for unknown in cells.iter().copied().chain(choices).chain([TARGET]) {
            script.push(theory.declare(unknown));
        }

        let neighbours = self.cells[..ascending].windows(2);
        let in_order = neighbours.map(|pair| pair[0].at_most(&pair[1]));
        let domain = Truth::all([in_bounds, in_domain].into_iter().chain(in_order));
        script.push(Command::assert(&domain));
        Ok(Preamble {
            theory,
            cells,
            script,
        })
    }

    /// How many of the first cells are sorted before the statement is applied to them.
    ///
    /// A claim speaks of unordered piles in ascending order, as tables list them. But sorting
    /// is dear in bit-vectors, so there it is left out where it can make no difference.
    fn ascending_piles(&self) -> usize {
        let Symmetry::Unordered(piles) = self.symmetry else {
            return 0;
        };
        let domain = &self.problem.program.ascending_domain;
        let mut terms = self.problem.statement.terms().into_iter().chain(domain);
        if self.theory.has_bits() && terms.all(|term| self.ignores_order(term)) {
            return 0;
        }
        piles
    }

    /// Whether the order of the piles matters neither to `term`'s value nor to its having one.
    fn ignores_order(&self, term: &Term) -> bool {
        let never_fails = |defined: Truth| defined.is_plainly_true();
        term.has_symmetry(self.symmetry, self.cells.len())
            && self.translator().defined(term).is_ok_and(never_fails)
    }

    /// That the position is in the game's domain, if it has one. Its piles must be in order.
    fn in_domain(&self) -> Result<Truth> {
        let Some(domain) = &self.problem.program.ascending_domain else {
            return Ok(true.into());
        };
        let translator = self.translator();
        Ok(translator.defined(domain)?.and(&translator.truth(domain)?))
    }

    /// That each cell is within its range.
    fn in_bounds(&self) -> Truth {
        let mut conditions = Vec::new();
        for (place, cell) in self.cells.iter().enumerate() {
            let highest = self.highest(place);
            // Any lowest past the highest leaves the range empty, and this one cannot wrap.
            let lowest = self
                .lowest(place)
                .min(highest.map_or(i128::MAX, |highest| highest + 1));
            conditions.push(cell.at_least(&self.theory.number(lowest)));
            conditions.extend(highest.map(|highest| cell.at_most(&self.theory.number(highest))));
        }
        Truth::all(conditions)
    }

    fn lowest(&self, place: usize) -> i128 {
        let (declared, _) = self.problem.program.bounds[place];
        if place < self.problem.piles {
            self.problem.from.into()
        } else {
            declared.into()
        }
    }

    /// None if the cell can be of any size.
    fn highest(&self, place: usize) -> Option<i128> {
        let (_, declared) = self.problem.program.bounds[place];
        let declared = (declared < i64::MAX).then_some(declared.into());
        let bounded = self.bound.map(|bits| (1 << bits) - 1);
        declared.into_iter().chain(bounded).min()
    }
}

fn cell_names(problem: &Problem) -> impl Iterator<Item = Variable> {
    (0..problem.cell_count()).map(Variable::Cell)
}
