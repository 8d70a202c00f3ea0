//! Sequences that repeat in the end, perhaps gaining a fixed *saltus* with each period.

use std::collections::BTreeMap;

use grundy_core::{Context, Goal, Result};
use grundy_lang::syntax::{Comparison, Node, Operator};

use super::data::{Data, Sequence};
use super::search::Search;
use super::shorthand::{
    Case, cascade, integers, linear, one_of, quotient, remainder, shifted, times,
};

/// A period counts once this many terms have repeated, and at least half of it.
const FEWEST_REPEATED: usize = 3;
/// Each value among the exceptions nests the formula deeper. Past this many, one list has them all.
const MOST_CASES: usize = 100;
/// How many terms are compared in one step of [`Context::spend`].
const TERMS_PER_STEP: usize = 8;

pub(super) fn guess(search: &mut Search) -> Result<()> {
    let data = search.data;
    if let Some(sequence) = data.as_sequence()
        && let Some(repeat) = Repeat::soonest(data, search.context)?
        && let Some(formula) = formula(data, sequence, repeat)
    {
        match (repeat.period, repeat.saltus) {
            (1, 0) => search.propose_list(formula, repeat.start)?,
            _ => search.propose(formula)?,
        };
    }
    Ok(())
}

/// From the term in place `start` on, each term plus `saltus` is the one `period` places later.
#[derive(Clone, Copy)]
struct Repeat {
    start: usize,
    period: usize,
    saltus: i64,
}

impl Repeat {
    /// The one whose first period ends soonest.
    fn soonest(data: &Data, context: &Context) -> Result<Option<Self>> {
        let terms = &data.targets;
        let mut best: Option<Self> = None;
        for period in 1..=terms.len() / 2 {
            if best.is_some_and(|best| best.end() <= period) {
                break;
            }
            let repeat = Self::longest(terms, period);
            let repeated = terms.len() - repeat.end();
            context.spend(1 + (repeated / TERMS_PER_STEP) as u64)?;
            let is_convincing = repeated >= FEWEST_REPEATED.max(period / 2);
            let suits_goal = repeat.saltus == 0 || data.goal == Goal::Values;
            if is_convincing && suits_goal && best.is_none_or(|best| repeat.end() < best.end()) {
                best = Some(repeat);
            }
        }
        Ok(best)
    }

    /// The one with this period that goes back furthest from the last term.
    fn longest(terms: &[i64], period: usize) -> Self {
        let gain = |place: usize| terms[place + period] - terms[place];
        let last = terms.len() - 1 - period;
        let saltus = gain(last);
        let last_miss = (0..last).rfind(|&place| gain(place) != saltus);
        Self {
            start: last_miss.map_or(0, |place| place + 1),
            period,
            saltus,
        }
    }

    /// The place after its first period.
    fn end(self) -> usize {
        self.start + self.period
    }
}

/// The regular terms, with the exceptions among the first ones as cases.
fn formula(data: &Data, sequence: Sequence, repeat: Repeat) -> Option<Node> {
    let pattern = Pattern::of(&data.targets, sequence.first, repeat)?;
    let regular = pattern.tree(data, sequence.index.clone());

    let opening = &data.targets[..repeat.start];
    let mut exceptions: BTreeMap<i64, Vec<i64>> = BTreeMap::new();
    for (n, &term) in (sequence.first..).zip(opening) {
        if pattern.term(n) != Some(term) {
            exceptions.entry(term).or_default().push(n);
        }
    }
    if exceptions.len() > MOST_CASES {
        let Case { value, condition } = listed_opening(opening, sequence);
        return Some(Node::conditional(condition, value, regular));
    }
    let case = |(term, indices): (i64, Vec<i64>)| Case {
        value: data.constant(term),
        condition: one_of(
            sequence.index.clone(),
            indices.into_iter().map(Node::integer),
        ),
    };
    Some(cascade(exceptions.into_iter().map(case), regular))
}

/// `[a, b, c][n] if n < 3`
fn listed_opening(opening: &[i64], Sequence { index, first }: Sequence) -> Case {
    let place = shifted(index.clone(), -first);
    let end = Node::integer(first + opening.len() as i64);
    Case {
        value: Node::index(integers(opening.iter().copied()), place),
        condition: Node::compare(Comparison::Less, index.clone(), end),
    }
}

/// The sequence `saltus*(n // period) + offsets[n % period]`.
struct Pattern {
    saltus: i64,
    offsets: Vec<i64>,
}

impl Pattern {
    /// `first` is the index of the first of `terms`. There is no pattern if it overflows.
    fn of(terms: &[i64], first: i64, repeat: Repeat) -> Option<Self> {
        let mut pattern = Self {
            saltus: repeat.saltus,
            offsets: vec![0; repeat.period],
        };
        let indexed = (first..).zip(terms);
        for (n, term) in indexed.skip(repeat.start).take(repeat.period) {
            let residue = pattern.residue(n);
            pattern.offsets[residue] = term.checked_sub(pattern.rise(n)?)?;
        }
        Some(pattern)
    }

    fn period(&self) -> i64 {
        self.offsets.len() as i64
    }

    fn residue(&self, n: i64) -> usize {
        n.rem_euclid(self.period()) as usize
    }

    /// What the whole periods before `n` have added.
    fn rise(&self, n: i64) -> Option<i64> {
        self.saltus.checked_mul(n.div_euclid(self.period()))
    }

    fn term(&self, n: i64) -> Option<i64> {
        self.rise(n)?.checked_add(self.offsets[self.residue(n)])
    }

    /// The shortest of the usual ways to write it.
    fn tree(&self, data: &Data, n: Node) -> Node {
        let period = self.period();
        let residue = remainder(n.clone(), period);
        let offsets = self.offsets.iter().copied();
        match self.saltus {
            0 if period == 1 => data.constant(self.offsets[0]),
            saltus if period == 1 => linear(saltus, n, self.offsets[0]),
            0 if data.goal == Goal::Outcomes => {
                let losing = (0..period).filter(|&residue| self.offsets[residue as usize] != 0);
                one_of(residue, losing.map(Node::integer))
            }
            0 if offsets.clone().eq(0..period) => residue,
            0 => Node::index(integers(offsets), residue),
            saltus if saltus == period => {
                let excess = |(offset, residue): (i64, i128)| i128::from(offset) - residue;
                let excesses = integers(offsets.zip(0..).map(excess));
                Node::binary(Operator::Add, n, Node::index(excesses, residue))
            }
            saltus => {
                let rise = times(saltus, quotient(n, period));
                Node::binary(Operator::Add, rise, Node::index(integers(offsets), residue))
            }
        }
    }
}
