//! The search for one piece.
//!
//! Conditions are added one at a time, until only members are left. A *draft* is scored by the bits
//! that it saves in telling its members from the other rows, less the bits that it takes to state.
//! Only the best few drafts of each length are taken further.

use std::ops::Range;

use grundy_core::{Context, Result};
use grundy_lang::syntax::Comparison;
use itertools::Itertools;

use crate::guess::condition::{Condition, Piece, Test};
use crate::guess::data::Data;
use crate::guess::forms::Form;

const MOST_CONDITIONS: usize = 6;
/// The drafts of each length that are taken further.
const WIDTH: usize = 20;
/// The best pieces of each length that are offered, and as many of the briefest, whose images may
/// cover more.
const MOST_FINISHED: usize = 30;
/// A piece with fewer members is better listed.
const FEWEST_MEMBERS: u32 = 3;

/// No form is compared with a constant further from 0.
const LARGEST_CONSTANT: i64 = 24;
/// A value has the *level* of its place among those constants, with one more level at each end.
const LEVELS: usize = 2 * LARGEST_CONSTANT as usize + 3;
const MODULI: [i64; 5] = [2, 3, 4, 5, 6];
/// A multiple of them all.
const COMMON_MODULUS: usize = 60;

/// What any condition takes to state, beside its form and its numbers.
const BITS_OF_A_CONDITION: f64 = 3.0;

/// All that a test can tell of the value of a form.
#[derive(Clone, Copy)]
struct Reading {
    level: u8,
    residue: u8,
}

impl Reading {
    fn of(value: i64) -> Self {
        let beyond = LARGEST_CONSTANT + 1;
        Self {
            level: (value.clamp(-beyond, beyond) + beyond) as u8,
            residue: value.rem_euclid(COMMON_MODULUS as i64) as u8,
        }
    }

    fn passes(self, test: Test) -> bool {
        test.passes(match test.modulus {
            Some(_) => self.residue.into(),
            None => i64::from(self.level) - LARGEST_CONSTANT - 1,
        })
    }
}

/// Each form on each row of a sample.
pub(super) struct Readings<'a> {
    forms: &'a [Form],
    by_form: Vec<Vec<Reading>>,
    /// A larger constant would only say where the sample ends.
    largest_constant: i64,
}

/// A condition whose form is given by its place.
#[derive(Clone, Copy)]
struct Step {
    form: usize,
    test: Test,
}

/// Some conditions, and the rows that meet them.
struct Draft {
    steps: Vec<Step>,
    bits: f64,
    members: Vec<usize>,
    others: Vec<usize>,
}

/// A draft with one more condition, whose rows have only been counted.
struct Extension<'d> {
    draft: &'d Draft,
    step: Step,
    count: Count,
    bits: f64,
    score: f64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Count {
    members: u32,
    others: u32,
}

impl Count {
    fn plus(self, more: &Self) -> Self {
        Self {
            members: self.members + more.members,
            others: self.others + more.others,
        }
    }

    fn minus(self, part: Self) -> Self {
        Self {
            members: self.members - part.members,
            others: self.others - part.others,
        }
    }

    /// The bits that it takes to point out a member among these rows.
    fn surprise(self) -> f64 {
        (f64::from(self.members + self.others) / f64::from(self.members)).log2()
    }
}

impl<'a> Readings<'a> {
    pub fn new(data: &Data, forms: &'a [Form], rows: &[&[i64]], context: &Context) -> Result<Self> {
        let read = |form: &Form| {
            context.spend(rows.len() as u64)?;
            Ok(rows
                .iter()
                .map(|row| Reading::of(form.value(data, row)))
                .collect())
        };
        Ok(Self {
            forms,
            by_form: forms.iter().map(read).collect::<Result<_>>()?,
            largest_constant: LARGEST_CONSTANT.min(data.max / 2 + 1),
        })
    }

    /// Some pieces with many of `members` and none of `others`. Each is worth stating.
    pub fn good_pieces(
        &self,
        members: &[usize],
        others: &[usize],
        context: &Context,
    ) -> Result<Vec<Piece<'a>>> {
        let whole = Draft {
            steps: Vec::new(),
            bits: 0.0,
            members: members.to_vec(),
            others: others.to_vec(),
        };
        let surprise = whole.count().surprise();
        let mut pieces = Vec::new();
        let mut best_score: f64 = 0.0;
        let mut beam = vec![whole];
        for _ in 0..MOST_CONDITIONS {
            let mut extensions = Vec::new();
            for draft in &beam {
                context.poll()?;
                extensions.extend(self.extensions(draft, surprise));
            }
            // Of equal ones, the earlier has the plainer form.
            extensions.sort_by(|first, second| second.score.total_cmp(&first.score));
            let is_finished = |one: &&Extension| one.count.others == 0 && one.score > 0.0;
            let by_score = extensions.iter().filter(is_finished);
            let by_brevity = by_score
                .clone()
                .sorted_by(|first, second| first.bits.total_cmp(&second.bits));
            for finished in by_score
                .take(MOST_FINISHED)
                .chain(by_brevity.take(MOST_FINISHED))
            {
                best_score = best_score.max(finished.score);
                let steps = [&finished.draft.steps[..], &[finished.step]].concat();
                pieces.push(self.piece(steps, others));
            }
            let may_do_better = |one: &&Extension| {
                let at_most = f64::from(one.count.members) * surprise - one.bits;
                one.count.others > 0 && at_most > best_score + BITS_OF_A_CONDITION
            };
            // Drafts with equal counts are mostly images of one another, or have the very same rows.
            beam = (extensions.iter().filter(may_do_better))
                .unique_by(|extension| extension.count)
                .take(WIDTH)
                .map(|extension| self.extended(extension))
                .collect();
        }
        Ok(pieces)
    }

    /// For each form, its best test of each sort, and its best one that leaves only members.
    fn extensions<'d>(&self, draft: &'d Draft, surprise: f64) -> Vec<Extension<'d>> {
        let all = draft.count();
        let mut extensions = Vec::new();
        for (form, readings) in self.by_form.iter().enumerate() {
            let histogram = Histogram::of(draft, readings);
            let bits_so_far = draft.bits + self.forms[form].weight() as f64;
            let is_quadratic = self.forms[form].is_quadratic();
            let mut best: [Option<Extension>; Sort::COUNT] = Default::default();
            histogram.each_test(self.largest_constant, all, |test, count| {
                let is_idle = count.members < FEWEST_MEMBERS || count.others == all.others;
                if is_idle || (is_quadratic && !test.is_of_sign()) {
                    return;
                }
                let bits = bits_so_far + bits_of(test);
                let score = f64::from(count.members) * (surprise - count.surprise()) - bits;
                let best = &mut best[Sort::of(test, count) as usize];
                if best.as_ref().is_none_or(|best| score > best.score) {
                    let step = Step { form, test };
                    *best = Some(Extension {
                        draft,
                        step,
                        count,
                        bits,
                        score,
                    });
                }
            });
            extensions.extend(best.into_iter().flatten());
        }
        extensions
    }

    fn passes(&self, step: Step, row: usize) -> bool {
        self.by_form[step.form][row].passes(step.test)
    }

    fn extended(
        &self,
        &Extension {
            draft, step, bits, ..
        }: &Extension,
    ) -> Draft {
        let passing = |rows: &[usize]| {
            let rows = rows.iter().copied();
            rows.filter(|&row| self.passes(step, row)).collect()
        };
        Draft {
            steps: [&draft.steps[..], &[step]].concat(),
            bits,
            members: passing(&draft.members),
            others: passing(&draft.others),
        }
    }

    /// Without the steps that later ones have made needless.
    fn piece(&self, mut steps: Vec<Step>, others: &[usize]) -> Piece<'a> {
        for place in (0..steps.len()).rev() {
            let step = steps.remove(place);
            let gets_in = |&row: &usize| steps.iter().all(|&other| self.passes(other, row));
            if others.iter().any(gets_in) {
                steps.insert(place, step);
            }
        }
        let condition = |Step { form, test }| Condition {
            form: &self.forms[form],
            test,
        };
        let in_order = steps
            .into_iter()
            .sorted_by_key(|step| (Sort::of_test(step.test), step.form));
        Piece(in_order.map(condition).collect())
    }
}

impl Draft {
    fn count(&self) -> Count {
        Count {
            members: self.members.len() as u32,
            others: self.others.len() as u32,
        }
    }
}

/// Each sort of extension has a best one, so that no sort crowds out the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Equation,
    Inequality,
    Congruence,
    /// It leaves only members.
    Finishing,
}

impl Sort {
    const COUNT: usize = Self::Finishing as usize + 1;

    fn of(test: Test, count: Count) -> Self {
        match count.others {
            0 => Self::Finishing,
            _ => Self::of_test(test),
        }
    }

    fn of_test(test: Test) -> Self {
        match (test.modulus, test.comparison) {
            (Some(_), _) => Self::Congruence,
            (None, Comparison::Equal) => Self::Equation,
            (None, _) => Self::Inequality,
        }
    }
}

/// About what it takes to state.
fn bits_of(test: Test) -> f64 {
    let of_number = |number: i64| 2.0 * f64::from((1 + number.unsigned_abs()).ilog2());
    let of_numbers = match test.modulus {
        Some(modulus) => of_number(modulus),
        None => of_number(test.constant),
    };
    let of_negation = BITS_OF_A_CONDITION * f64::from(test.comparison == Comparison::NotEqual);
    BITS_OF_A_CONDITION + of_numbers + of_negation
}

/// The rows of a draft, counted by what one form reads on them.
struct Histogram {
    levels: [Count; LEVELS],
    residues: [Count; COMMON_MODULUS],
}

impl Histogram {
    /// Nearly all the time of a search is spent here.
    fn of(draft: &Draft, readings: &[Reading]) -> Self {
        let mut levels = [Count::default(); LEVELS];
        let mut residues = [Count::default(); COMMON_MODULUS];
        for &row in &draft.members {
            levels[usize::from(readings[row].level)].members += 1;
            residues[usize::from(readings[row].residue)].members += 1;
        }
        for &row in &draft.others {
            levels[usize::from(readings[row].level)].others += 1;
            residues[usize::from(readings[row].residue)].others += 1;
        }
        Self { levels, residues }
    }

    fn within(&self, levels: Range<usize>) -> Count {
        self.levels[levels]
            .iter()
            .fold(Count::default(), Count::plus)
    }

    /// Visits each test, with the rows that pass it. There are `all` rows.
    fn each_test(&self, largest_constant: i64, all: Count, mut visit: impl FnMut(Test, Count)) {
        let level_of = |constant| usize::from(Reading::of(constant).level);
        let mut below = self.within(0..level_of(-largest_constant));
        for constant in -largest_constant..=largest_constant {
            let equal = self.levels[level_of(constant)];
            let test = |comparison| Test {
                modulus: None,
                comparison,
                constant,
            };
            visit(test(Comparison::Equal), equal);
            visit(test(Comparison::GreaterOrEqual), all.minus(below));
            below = below.plus(&equal);
            visit(test(Comparison::LessOrEqual), below);
            visit(test(Comparison::NotEqual), all.minus(equal));
        }
        for modulus in MODULI {
            for constant in 0..modulus {
                let class = self.residues[constant as usize..]
                    .iter()
                    .step_by(modulus as usize);
                let equal = class.fold(Count::default(), Count::plus);
                let test = |comparison| Test {
                    modulus: Some(modulus),
                    comparison,
                    constant,
                };
                visit(test(Comparison::Equal), equal);
                visit(test(Comparison::NotEqual), all.minus(equal));
            }
        }
    }
}
