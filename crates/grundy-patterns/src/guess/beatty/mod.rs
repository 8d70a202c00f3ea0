//! Beatty sequences: the numbers ⌊n·α⌋ for an irrational α, as in Wythoff's game, perhaps shifted.

mod sequence;

use grundy_core::{Goal, Result};
use grundy_lang::syntax::{Builtin, Node, Operator};
use itertools::Itertools;
use num_integer::Integer;

use super::amend::propose_amended;
use super::data::{Data, Sequence};
use super::pile_function::PileFunction;
use super::search::Search;
use super::shorthand::{equal, quotient, remainder};
use sequence::{Beatty, Term};

/// The sequences through the same terms that are proposed.
const MOST_FITS: usize = 4;
/// How many of the first losing pairs may be exceptions. Each number is a try.
const OPENINGS: [usize; 5] = [0, 1, 2, 4, 8];

pub(super) fn suits(data: &Data) -> bool {
    sequence(data).is_some() || has_losing_pairs(data)
}

fn sequence(data: &Data) -> Option<Sequence<'_>> {
    data.as_sequence().filter(|sequence| sequence.first >= 0)
}

fn has_losing_pairs(data: &Data) -> bool {
    data.goal == Goal::Outcomes && data.inputs.len() == 2 && data.has_several_small_inputs()
}

pub(super) fn guess(search: &mut Search) -> Result<()> {
    let data = search.data;
    let formulas = match (data.goal, sequence(data)) {
        (Goal::Values, Some(sequence)) => of_values(data, sequence),
        (Goal::Outcomes, Some(sequence)) => of_losing_heaps(data, sequence),
        _ => return guess_losing_pairs(search),
    };
    for formula in formulas {
        if search.propose(formula)? {
            break;
        }
    }
    Ok(())
}

fn simplest(terms: &[Term]) -> impl Iterator<Item = Beatty> + use<> {
    let fits = Beatty::through(terms, 1).into_iter();
    fits.sorted_by_key(|fit| fit.complexity()).take(MOST_FITS)
}

/// `⌊n·α⌋`
fn of_values(data: &Data, sequence: Sequence) -> Vec<Node> {
    let terms = data
        .examples()
        .map(|(row, value)| Term { n: row[0], value });
    let fits = simplest(&terms.collect_vec());
    fits.map(|fit| fit.tree(sequence.index.clone())).collect()
}

/// `any(n == ⌊k·α⌋ for k in 0..n)`
fn of_losing_heaps(data: &Data, sequence: Sequence) -> Vec<Node> {
    let heaps = data.members().map(|row| row[0]).collect_vec();
    let first = if heaps.first() == Some(&0) { 0 } else { 1 };
    let terms = (first..).zip(heaps).map(|(n, value)| Term { n, value });
    let heap = sequence.index;
    let formula = |fit: Beatty| {
        let is_term = equal(heap.clone(), fit.tree(Node::name("k")));
        let indices = Node::inclusive_range(Node::integer(first), heap.clone());
        Node::call(Builtin::Any, [Node::generator(is_term, "k", indices)])
    };
    simplest(&terms.collect_vec()).map(formula).collect()
}

fn guess_losing_pairs(search: &mut Search) -> Result<()> {
    let data = search.data;
    let pairs = data.members().map(Pair::of).unique().collect_vec();
    let later_pairs = OPENINGS.iter().filter_map(|&opening| pairs.get(opening..));
    // A plain sequence with some exceptions is likelier than an odd one without.
    let fits = later_pairs.flat_map(Pairs::through).unique();
    for fit in fits
        .sorted_by_key(|fit| fit.lesser.complexity())
        .take(OPENINGS.len() * MOST_FITS)
    {
        let loses = |row: &[i64]| Some(fit.has(Pair::of(row)).into());
        if propose_amended(search, fit.tree(data), loses)? {
            break;
        }
    }
    Ok(())
}

/// Two piles, in either order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pair {
    lesser: i64,
    gap: i64,
}

impl Pair {
    fn of(row: &[i64]) -> Self {
        Self {
            lesser: row[0].min(row[1]),
            gap: (row[0] - row[1]).abs(),
        }
    }
}

/// The pairs whose gap is `k*spacing + residue`, and whose lesser pile is a term of a sequence.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pairs {
    spacing: i64,
    residue: i64,
    /// The term is that of the gap divided by this, which is the spacing or 1.
    unit: i64,
    lesser: Beatty,
}

impl Pairs {
    fn through(pairs: &[Pair]) -> Vec<Self> {
        let first = pairs.first().map_or(0, |pair| pair.gap);
        let steps = pairs.iter().map(|pair| pair.gap - first);
        let spacing = steps.fold(0, |shared, step| step.gcd(&shared)).max(1);
        let with_unit = |unit: i64| {
            let terms = pairs.iter().map(|pair| Term {
                n: pair.gap / unit,
                value: pair.lesser,
            });
            let fits = Beatty::through(&terms.collect_vec(), spacing / unit).into_iter();
            fits.map(move |lesser| Self {
                spacing,
                residue: first % spacing,
                unit,
                lesser,
            })
        };
        [spacing, 1]
            .into_iter()
            .dedup()
            .flat_map(with_unit)
            .collect()
    }

    fn has(self, pair: Pair) -> bool {
        pair.gap % self.spacing == self.residue
            && self.lesser.term(pair.gap / self.unit) == Some(pair.lesser)
    }

    fn tree(self, data: &Data) -> Node {
        let pile = |place: usize| data.inputs[place].clone();
        let difference = Node::binary(Operator::Subtract, pile(0), pile(1));
        let gap = Node::call(Builtin::Abs, [difference.clone()]);
        let index = quotient(gap.clone(), self.unit);
        let lesser = match data.has_only_piles() {
            true => PileFunction::Min.tree(),
            false => Node::call(Builtin::Min, [pile(0), pile(1)]),
        };
        let is_term = equal(lesser, self.lesser.tree(index));
        if self.spacing == 1 {
            return is_term;
        }
        let dividend = if self.residue == 0 { difference } else { gap };
        let residue = Node::integer(self.residue);
        Node::and([equal(remainder(dividend, self.spacing), residue), is_term])
    }
}
