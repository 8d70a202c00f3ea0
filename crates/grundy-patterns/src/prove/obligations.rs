//! What must be shown for a formula to be the Grundy function, as problems that must have no solution.

use grundy_core::Context;
use grundy_core::symmetry::Symmetry;
use grundy_lang::rules::{Program, Step, Template};
use grundy_lang::term::{Shared, Term};
use itertools::Itertools;

use super::smt::{Theory, all, any, needs_bits, written_size};
use super::statement::Statement;
use super::width::wide_enough;
use super::{Attempt, unknown};

pub(super) struct Obligation {
    /// Completes "it is true that …".
    pub meaning: String,
    /// Assertions that together say that it fails.
    pub failure: String,
    /// Whether those have a quantifier.
    pub quantified: bool,
}

pub(super) struct Preamble {
    pub text: String,
    /// The names of the position's cells.
    pub cells: Vec<String>,
    pub theory: Theory,
}

pub(super) struct Obligations {
    pub preamble: Preamble,
    pub all: Vec<Obligation>,
    /// Ways to show that play ends, of which one is enough.
    pub measures: Vec<(&'static str, Obligation)>,
    /// Set if the proof covers only small positions.
    pub bound: Option<Bound>,
}

/// The positions that a proof in bit-vectors covers.
pub(super) struct Bound {
    /// They have every cell below 2 to this power.
    pub bits: u32,
    /// That the claim speaks of none of them. This one must fail, or the others show nothing.
    pub vacuity: Obligation,
}

/// What is to be proved.
pub(super) struct Problem<'a> {
    pub program: &'a Program,
    /// How many of the last cells are state, and not piles.
    pub state: usize,
    pub statement: &'a Statement,
    /// The smallest pile that the claim is about.
    pub min: u64,
    /// The smallest pile that the induction takes in, which may be smaller.
    pub from: u64,
    pub misere: bool,
    pub bits: u32,
}

impl Problem<'_> {
    fn terms(&self) -> impl Iterator<Item = &Shared> {
        self.program
            .templates
            .iter()
            .flat_map(terms)
            .chain([&self.statement.formula, &self.statement.excused])
    }

    /// Bit-vectors in which nothing wraps.
    fn bit_vectors(&self) -> Attempt<Theory> {
        let bits = self.bits;
        let least = self
            .program
            .bounds
            .iter()
            .map(|&(low, _)| low as u64)
            .fold(self.min, u64::max);
        if least >> bits > 0 {
            return unknown(format!(
                "with bit operations or splits a proof covers only numbers below 2^{bits}, and every position has one of {least} or more, so none is covered; raise --bits"
            ));
        }
        let width = wide_enough(self.program, self.statement, bits);
        width.map_or_else(
            || unknown("its numbers need more than 120 bits; lower --bits"),
            |width| Ok(Theory { width: Some(width) }),
        )
    }
}

/// One template in SMT-LIB.
struct Form {
    chosen: Vec<String>,
    legal: String,
    /// Every expression that the move evaluates has a value.
    defined: String,
    parts: Vec<Vec<String>>,
}

fn terms(template: &Template) -> impl Iterator<Item = &Shared> {
    let steps = template.steps.iter().flat_map(|step| match step {
        Step::Choose { start, stop } => vec![start, stop],
        Step::Require(condition) => vec![condition],
    });
    steps.chain(&template.cells)
}

fn form(template: &Template, cells: &[String], theory: Theory) -> Attempt<Form> {
    let (mut names, mut legal, mut defined) = (cells.to_vec(), Vec::new(), Vec::new());
    let mut need = |term: &Term, names: &[String], legal: &[String]| {
        let own = theory.defined(term, names)?;
        defined.extend((own != "true").then(|| format!("(=> {} {own})", all(legal.to_vec()))));
        Ok::<_, super::Setback>(())
    };
    for step in &template.steps {
        match step {
            Step::Require(condition) => {
                need(condition, &names, &legal)?;
                legal.push(theory.truth(condition, &names)?);
            }
            Step::Choose { start, stop } => {
                [start, stop]
                    .into_iter()
                    .try_for_each(|end| need(end, &names, &legal))?;
                let name = format!("t{}", names.len() - cells.len());
                legal.push(format!(
                    "(not (below {name} {})) (below {name} {})",
                    theory.value(start, &names)?,
                    theory.value(stop, &names)?
                ));
                names.push(name);
            }
        }
    }
    template
        .cells
        .iter()
        .try_for_each(|cell| need(cell, &names, &legal))?;
    let results: Vec<String> = template
        .cells
        .iter()
        .map(|cell| theory.value(cell, &names))
        .try_collect()?;
    Ok(Form {
        chosen: names.split_off(cells.len()),
        legal: all(legal),
        defined: all(defined),
        parts: results
            .chunks(cells.len())
            .map(<[String]>::to_vec)
            .collect(),
    })
}

impl Form {
    fn value(&self) -> String {
        let values = self
            .parts
            .iter()
            .map(|part| format!("(value {})", part.join(" ")));
        values
            .reduce(|sum, value| format!("(bvxor {sum} {value})"))
            .unwrap_or_default()
    }

    fn never(&self, sort: &str, condition: &str) -> String {
        let body = format!("(not (and {} {condition}))", self.legal);
        if self.chosen.is_empty() {
            body
        } else {
            format!(
                "(forall ({}) {body})",
                self.chosen
                    .iter()
                    .map(|name| format!("({name} {sort})"))
                    .join(" ")
            )
        }
    }

    /// Instances of [`Self::never`] that solvers are slow to find: the moves that would reach `v` if values were sums or xors.
    fn hints(&self, theory: Theory, condition: &str) -> Vec<String> {
        let ([chosen], [part]) = (&self.chosen[..], &self.parts[..]) else {
            return Vec::new();
        };
        let at = |choice: &str, body: &str| format!("(let (({chosen} {choice})) {body})");
        let (zero, instance) = (
            theory.number(0),
            format!("(not (and {} {condition}))", self.legal),
        );
        let folded = |cells: &mut dyn Iterator<Item = &String>, operator: &str| {
            cells.fold(zero.clone(), |so_far, cell| {
                format!("({operator} {so_far} {cell})")
            })
        };
        let mut hints = Vec::new();
        for (place, moving) in part
            .iter()
            .enumerate()
            .filter(|(_, cell)| cell.contains(chosen.as_str()))
        {
            let others = || {
                part.iter()
                    .enumerate()
                    .filter(|(other, _)| *other != place)
                    .map(|(_, cell)| cell)
            };
            let mut targets = vec![format!("(minus v {})", folded(&mut others(), "plus"))];
            targets.extend(
                theory
                    .width
                    .map(|_| format!("(bvxor v {})", folded(&mut others(), "bvxor"))),
            );
            for target in targets {
                let choice = if moving == chosen {
                    target
                } else {
                    format!("(minus {moving} {target})")
                };
                hints.push(at(&at(&zero, &choice), &instance));
            }
        }
        hints
    }
}

/// The conditions of a formula's cases, which together cover everything.
fn cases(mut formula: &Term, cells: &[String], theory: Theory) -> Attempt<Vec<String>> {
    let (mut cases, mut earlier) = (Vec::new(), Vec::new());
    while let Term::If(condition, _, otherwise) = formula {
        let condition = theory.truth(condition, cells)?;
        cases.push(all(earlier.iter().cloned().chain([condition.clone()])));
        earlier.push(format!("(not {condition})"));
        formula = otherwise;
    }
    cases.push(all(earlier));
    Ok(cases)
}

impl Obligations {
    pub(super) fn derive(problem: &Problem, context: &Context) -> Attempt<Self> {
        let Problem {
            program,
            state,
            statement,
            from: min,
            misere,
            bits,
            ..
        } = *problem;
        let writing = "writing out the obligations";
        context.need_memory(
            problem.terms().map(|term| written_size(term)).sum(),
            writing,
        )?;
        let Some(symmetry) = program.proved_symmetry else {
            return unknown(
                "the declared symmetry does not show in the form of the moves; write each move once for each pile, or drop the declaration",
            );
        };
        let width = program.bounds.len();
        let splits = program
            .templates
            .iter()
            .any(|template| template.cells.len() > width);
        if splits && (misere || statement.outcomes) {
            return unknown(
                "a move splits the position, and only values in normal play follow from the parts",
            );
        }
        let bits = (splits || problem.terms().any(|term| needs_bits(term))).then_some(bits);
        let theory = if bits.is_some() {
            problem.bit_vectors()?
        } else {
            Theory { width: None }
        };
        let cells = (1..=width).map(|cell| format!("c{cell}")).collect_vec();
        let mut forms = Vec::new();
        for template in &program.templates {
            context.poll()?;
            forms.push(form(template, &cells, theory)?);
        }
        let (sort, zero, one, position) = (
            theory.sort(),
            theory.number(0),
            theory.number(1),
            cells.join(" "),
        );

        // A claim speaks of unordered piles in ascending order, as tables list them.
        // Sorting is dear in bit-vectors, and needless if the order cannot matter to the claim or to its errors.
        let total = |term: &Term| {
            theory
                .defined(term, &cells)
                .is_ok_and(|defined| defined == "true")
        };
        let indifferent = bits.is_some()
            && [&statement.formula, &statement.excused]
                .iter()
                .all(|term| term.has_symmetry(symmetry, width) && total(term));
        let ascending = match symmetry {
            Symmetry::Unordered(piles) if !indifferent => &cells[..piles],
            _ => &[],
        };
        let parameters = cells
            .iter()
            .map(|cell| format!("({cell} {sort})"))
            .join(" ");
        let define = |name: &str, result: &str, body: &str| {
            format!("(define-fun {name} ({parameters}) {result} {body})\n")
        };
        let in_bounds = all(cells.iter().zip(&program.bounds).enumerate().flat_map(
            |(place, (cell, &(low, high)))| {
                let low = if place < width - state {
                    min.into()
                } else {
                    low.into()
                };
                let high = (high < i64::MAX)
                    .then_some(i128::from(high))
                    .into_iter()
                    .chain(bits.map(|bits| (1 << bits) - 1))
                    .min();
                let low = high.map_or(low, |high| i128::min(low, high + 1));
                [
                    Some(format!("(not (below {cell} {}))", theory.number(low))),
                    high.map(|high| format!("(not (below {} {cell}))", theory.number(high))),
                ]
                .into_iter()
                .flatten()
            },
        ));
        let (excused, formula) = (
            theory.truth(&statement.excused, &cells)?,
            theory.value(&statement.formula, &cells)?,
        );
        let mut text = theory.prelude()
            + &define("formula", &sort, &formula)
            + &define(
                "value",
                &sort,
                &Theory::sorted(ascending, &format!("(formula {position})")),
            );
        text += &define(
            "covered",
            "Bool",
            &all([
                in_bounds.clone(),
                Theory::sorted(ascending, &format!("(not {excused})")),
            ]),
        );
        let chosen = forms
            .iter()
            .map(|form| &form.chosen)
            .max_by_key(|chosen| chosen.len())
            .into_iter()
            .flatten();
        text.extend(
            cells
                .iter()
                .chain(chosen)
                .chain([&"v".to_owned()])
                .map(|name| format!("(declare-const {name} {sort})\n")),
        );
        text += &format!(
            "(assert {})\n",
            all([in_bounds].into_iter().chain(
                ascending
                    .windows(2)
                    .map(|pair| format!("(not (below {} {}))", pair[1], pair[0]))
            ))
        );

        let own = format!("(formula {position})");
        let obligation = |meaning: String, assertions: Vec<String>| {
            let failure = [format!("(not {excused})")]
                .iter()
                .chain(&assertions)
                .map(|assertion| format!("(assert {assertion})\n"))
                .join("");
            Obligation {
                meaning,
                quantified: failure.contains("(forall"),
                failure,
            }
        };
        let sound = all([
            theory.defined(&statement.formula, &cells)?,
            format!("(not (below {own} {zero}))"),
        ]);
        let mut list = vec![
            Obligation {
                meaning: "the claim's conditions are always defined".to_owned(),
                failure: format!(
                    "(assert (not {}))\n",
                    theory.defined(&statement.excused, &cells)?
                ),
                quantified: false,
            },
            obligation(
                "the formula is always defined and never negative".to_owned(),
                vec![format!("(not {sound})")],
            ),
            obligation(
                "every expression in the rules is defined".to_owned(),
                vec![any(forms
                    .iter()
                    .map(|form| format!("(not {})", form.defined)))],
            ),
        ];
        let some_move = |forms: &[Form], condition: &dyn Fn(&Form) -> String| {
            any(forms
                .iter()
                .map(|form| format!("(and {} {})", form.legal, condition(form))))
        };
        let leaves = |form: &Form| {
            any(form
                .parts
                .iter()
                .map(|part| format!("(not (covered {}))", part.join(" "))))
        };
        list.push(obligation(
            "no move leaves the positions that the claim is about".to_owned(),
            vec![some_move(&forms, &leaves)],
        ));
        for some in forms.chunks(8) {
            let keeps = some_move(some, &|form| format!("(= {} {own})", form.value()));
            list.push(match statement.outcomes {
                true => obligation(
                    "no move leads from a losing position to another".to_owned(),
                    vec![format!("(= {own} {zero})"), keeps],
                ),
                false => obligation("no move keeps the formula's value".to_owned(), vec![keeps]),
            });
        }
        if misere {
            let stuck = forms
                .iter()
                .map(|form| form.never(&sort, "true"))
                .chain([format!("(not (= {own} {one}))")]);
            list.push(obligation(
                "a position without moves has the value 1".to_owned(),
                stuck.collect(),
            ));
        }
        let reaches = |form: &Form| format!("(= {} v)", form.value());
        let unreached = forms
            .iter()
            .flat_map(|form| {
                form.hints(theory, &reaches(form))
                    .into_iter()
                    .chain([form.never(&sort, &reaches(form))])
            })
            .collect_vec();
        let meaning = if statement.outcomes {
            "every winning position has a move to a losing one"
        } else {
            "every smaller value is reached by some move"
        };
        let cases = cases(&statement.formula, &cells, theory)?;
        context.need_memory(
            (2 * cases.len() * unreached.iter().map(String::len).sum::<usize>()) as f64,
            writing,
        )?;
        for case in cases {
            context.poll()?;
            let premises = [
                case,
                format!("(and (not (below v {zero})) (below v {own}))"),
            ]
            .into_iter()
            .chain(misere.then(|| some_move(&forms, &|_| "true".to_owned())));
            list.push(obligation(
                meaning.to_owned(),
                premises.chain(unreached.iter().cloned()).collect(),
            ));
        }

        let sum = |cells: &[String]| {
            cells
                .iter()
                .fold(zero.clone(), |sum, cell| format!("(plus {sum} {cell})"))
        };
        let measures = [
            ("the sum of the piles", 0),
            ("the sum of the piles, or else that of the state", state),
        ];
        let measures = measures
            .into_iter()
            .take(1 + state.min(1))
            .map(|(name, counted)| {
                let shrinks = |part: &Vec<String>| {
                    let [before, after] = [&cells, part].map(|cells| {
                        (sum(&cells[..width - state]), sum(&cells[width - counted..]))
                    });
                    format!(
                        "(or (below {0} {1}) (and (= {0} {1}) (below {2} {3})))",
                        after.0, before.0, after.1, before.1
                    )
                };
                let grows = |form: &Form| format!("(not {})", all(form.parts.iter().map(shrinks)));
                (
                    name,
                    obligation(
                        format!("every move lowers {name}"),
                        vec![some_move(&forms, &grows)],
                    ),
                )
            });
        let measures = measures.collect();
        let bound = bits.map(|bits| {
            let large = |pile: &String| {
                format!("(not (below {pile} {}))", theory.number(problem.min.into()))
            };
            let meaning = "the claim excuses every position that is covered".to_owned();
            Bound {
                bits,
                vacuity: obligation(meaning, cells[..width - state].iter().map(large).collect()),
            }
        });
        Ok(Self {
            preamble: Preamble {
                text,
                cells,
                theory,
            },
            all: list,
            measures,
            bound,
        })
    }

    /// Everything in one text, for a referee to run. `sizes` are the positions that it covers.
    pub(super) fn script(&self, sizes: &str) -> String {
        let last = self.measures.last().map(|(_, obligation)| obligation);
        let problems = self.all.iter().chain(last).map(|obligation| {
            format!(
                "; Unsat shows that {}.\n{}{}{}\n(reset)\n",
                obligation.meaning,
                self.preamble.text,
                obligation.failure,
                self.preamble.commands(obligation)[0]
            )
        });
        format!(
            "; Run this with z3. If every answer is unsat, the claim holds for {sizes}.\n\n{}",
            problems.format("\n")
        )
    }
}

impl Preamble {
    /// Ways to ask, best first.
    pub(super) fn commands(&self, obligation: &Obligation) -> &'static [&'static str] {
        match (obligation.quantified, self.theory.width) {
            (true, None) => &["(check-sat)", "(check-sat-using (then simplify qsat))"],
            _ => &["(check-sat)"],
        }
    }
}
