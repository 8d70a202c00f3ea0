//! The moves of a game in SMT-LIB.

use grundy_core::Result;
use grundy_lang::rules::{Step, Template};
use grundy_lang::term::Term;
use itertools::Itertools;

use crate::prove::smt::{Number, Theory, Translator, Truth, Variable};

/// One form of move. It stands for a move for each legal value of its choices.
pub(super) struct MoveForm {
    theory: Theory,
    pub choices: Vec<Variable>,
    /// That the choices make a move.
    pub legal: Truth,
    /// That every expression that is evaluated on the way has a value.
    pub defined: Truth,
    /// The cells of each position of the sum that it leaves. Mostly there is one.
    pub parts: Vec<Vec<Number>>,
}

impl MoveForm {
    /// The moves that `template` gives from the position `cells`.
    pub fn new(template: &Template, cells: &[Number], theory: Theory) -> Result<Self> {
        let mut walk = Walk {
            theory,
            variables: cells.to_vec(),
            choices: Vec::new(),
            legal: Vec::new(),
            defined: Vec::new(),
        };
        for step in &template.steps {
            match step {
                Step::Require(condition) => walk.require(condition)?,
                Step::Choose { start, stop } => walk.choose(start, stop)?,
            }
        }
        for cell in &template.cells {
            walk.evaluate(cell)?;
        }
        let left = walk.translator().values(&template.cells)?;
        Ok(Self {
            theory,
            choices: walk.choices,
            legal: Truth::all(walk.legal),
            defined: Truth::all(walk.defined),
            parts: left.chunks(cells.len()).map(<[Number]>::to_vec).collect(),
        })
    }

    /// That no move of this form meets `condition`.
    pub fn never(&self, condition: &Truth) -> Truth {
        self.theory.for_all(&self.choices, self.misses(condition))
    }

    /// That the present choices make no move that meets `condition`.
    fn misses(&self, condition: &Truth) -> Truth {
        self.legal.and(condition).not()
    }

    /// Instances of [`Self::never`], which follow from it but which z3 is slow to find.
    ///
    /// They are the moves that would reach the value `target` if values were sums or xors of cells.
    pub fn hints(&self, condition: &Truth, target: &Number) -> Vec<Truth> {
        let (&[choice], [cells]) = (&self.choices[..], &self.parts[..]) else {
            return Vec::new();
        };
        let instance = self.misses(condition);
        let zero = self.theory.number(0);
        let mut hints = Vec::new();
        for place in cells.iter().positions(|cell| cell.mentions(choice)) {
            let moving = &cells[place];
            let others = || cells[..place].iter().chain(&cells[place + 1..]);
            let mut wanted_cells = vec![target.minus(&self.theory.sum(others()))];
            if self.theory.has_bits() {
                let nim_sum = others().fold(zero.clone(), |sum, cell| sum.xor(cell));
                wanted_cells.push(target.xor(&nim_sum));
            }
            for wanted in wanted_cells {
                // A move mostly chooses either what a cell becomes, or what is taken from it.
                let guess = if *moving == choice.into() {
                    wanted
                } else {
                    moving.minus(&wanted)
                };
                let guess = guess.with([(choice, zero.clone())]);
                hints.push(instance.with([(choice, guess)]));
            }
        }
        hints
    }
}

/// What is known after the first steps of a template.
struct Walk {
    theory: Theory,
    /// The cells, and then the choices.
    variables: Vec<Number>,
    choices: Vec<Variable>,
    /// The conditions for getting this far.
    legal: Vec<Truth>,
    /// The conditions for meeting no error on the way.
    defined: Vec<Truth>,
}

impl Walk {
    fn translator(&self) -> Translator<'_> {
        Translator {
            theory: self.theory,
            variables: &self.variables,
        }
    }

    /// Notes that `term` must have a value wherever the move gets this far.
    fn evaluate(&mut self, term: &Term) -> Result<()> {
        let defined = self.translator().defined(term)?;
        if !defined.is_plainly_true() {
            let gets_here = Truth::all(self.legal.iter().cloned());
            self.defined.push(gets_here.implies(&defined));
        }
        Ok(())
    }

    fn require(&mut self, condition: &Term) -> Result<()> {
        self.evaluate(condition)?;
        self.legal.push(self.translator().truth(condition)?);
        Ok(())
    }

    /// Chooses a number from `start` to below `stop`.
    fn choose(&mut self, start: &Term, stop: &Term) -> Result<()> {
        self.evaluate(start)?;
        self.evaluate(stop)?;
        let start = self.translator().value(start)?;
        let stop = self.translator().value(stop)?;

        let choice = Variable::Choice(self.choices.len());
        let chosen = Number::from(choice);
        self.legal
            .extend([chosen.at_least(&start), chosen.below(&stop)]);
        self.choices.push(choice);
        self.variables.push(chosen);
        Ok(())
    }
}
