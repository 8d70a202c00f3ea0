//! Values that are a nim-sum over the parts of a position, each with a value that its size decides.
//!
//! Each row says that the nim-sum of some of those unknown values is its own. That is a linear
//! system. Its solution is a sequence, for which a formula is then sought.

use grundy_core::heap::{Code, HeapRule, Heaps};
use grundy_core::{Goal, Result};
use grundy_lang::syntax::{Builtin, Clause, Node, Operator};
use itertools::Itertools;

use super::data::{Data, Lists};
use super::pile_function::{PileFunction, piles};
use super::search::Search;
use super::shorthand::{clause, generator, integers, written};
use super::{expressions, periodic};

/// A set of sizes, with a bit for each.
type Sizes = u128;
/// With fewer rows for each unknown value, a solution is no surprise.
const ROWS_PER_UNKNOWN: usize = 2;
const FEWEST_TERMS: usize = 4;
/// A sequence is compared with the octal games that have up to so many digits.
const MOST_DIGITS: usize = 3;
/// The octal games that agree with it, and are then proposed.
const MOST_CODES: usize = 8;

pub(super) fn suits(data: &Data) -> bool {
    data.goal == Goal::Values && (data.has_only_piles() || !data.lists.is_empty())
}

pub(super) fn guess(search: &mut Search) -> Result<()> {
    let data = search.data;
    if data.has_only_piles() && data.max == 1 {
        return guess_coins(search);
    }
    for parts in Parts::all(data) {
        if search.has_guess() {
            break;
        }
        let Some(system) = System::of(parts.equations(data)) else {
            continue;
        };
        // The rows may leave a value open, as when every position has an even number of parts.
        let sequences = parts
            .first_values()
            .into_iter()
            .filter_map(|free| system.sequence(free));
        for Solution { first, terms } in sequences.dedup() {
            if search.has_plain_guess() {
                break;
            }
            let examples = (first..).map(|size| [size]).zip(terms);
            let sequence = Data::of_examples(vec![parts.size()], examples, Goal::Values);
            search.seek_part(&sequence, |value| parts.nim_sum(value), guess_sequence)?;
        }
    }
    Ok(())
}

/// In a row of coins, each head has the value of its place.
fn guess_coins(search: &mut Search) -> Result<()> {
    let heads = |(row, target): (&[i64], i64)| Equation {
        sizes: row
            .iter()
            .positions(|&coin| coin == 1)
            .map(|place| place as i64)
            .collect(),
        nim_sum: target,
    };
    let system = System::of(search.data.examples().map(heads));
    if let Some(Solution { first: 0, terms }) = system.and_then(|system| system.sequence(0)) {
        let coins = Node::call(Builtin::Zip, [integers(terms), piles()]);
        let values = generator(written("v * x"), vec![clause(&["v", "x"], coins)]);
        search.propose(Node::call(Builtin::Xor, [values]))?;
    }
    Ok(())
}

fn guess_sequence(search: &mut Search) -> Result<()> {
    periodic::guess(search)?;
    expressions::guess_briefly(search)?;
    if !search.has_guess() {
        guess_octal_game(search)?;
    }
    if !search.has_guess() {
        expressions::guess(search)?;
    }
    Ok(())
}

/// `G("octal:0.07", x)`
fn guess_octal_game(search: &mut Search) -> Result<()> {
    let data = search.data;
    let mut proposed = 0;
    for code in short_codes() {
        let mut heaps = Heaps::new(&HeapRule::Code(code.clone()), search.context);
        heaps.reach(data.max as u64, search.context)?;
        let agrees = |(row, target): (&[i64], i64)| heaps.value(row[0] as u64) as i64 == target;
        if data.examples().all(agrees) {
            let arguments = [Node::text(&code.to_string()), data.inputs[0].clone()];
            proposed += 1;
            if search.propose(Node::call(Builtin::Grundy, arguments))? || proposed == MOST_CODES {
                break;
            }
        }
    }
    Ok(())
}

/// The shortest come first.
fn short_codes() -> impl Iterator<Item = Code> {
    let of_length = |length| std::iter::repeat_n(0..8, length).multi_cartesian_product();
    (1..=MOST_DIGITS)
        .flat_map(of_length)
        .filter(|digits| digits.last() != Some(&0))
        .map(|digits| Code::new([vec![0], digits].concat()))
}

/// What the parts of a position are.
#[derive(Clone, Copy)]
enum Parts<'a> {
    Listed(&'a Lists),
    Piles,
    /// The differences between two piles. The piles count too, as in Nim.
    Gaps,
}

impl<'a> Parts<'a> {
    fn all(data: &'a Data) -> Vec<Self> {
        match data.has_only_piles() {
            true => vec![Self::Piles, Self::Gaps],
            false => data.lists.iter().map(Self::Listed).collect(),
        }
    }

    fn equations(self, data: &'a Data) -> impl Iterator<Item = Equation> {
        let equation = move |(place, (row, target)): (usize, (&[i64], i64))| match self {
            Self::Listed(lists) => Equation {
                sizes: lists.of_rows[place].clone(),
                nim_sum: target,
            },
            Self::Piles => Equation {
                sizes: row.to_vec(),
                nim_sum: target,
            },
            Self::Gaps => Equation {
                sizes: row
                    .iter()
                    .tuple_combinations()
                    .map(|(a, b)| (a - b).abs())
                    .collect(),
                nim_sum: row.iter().fold(target, |sum, pile| sum ^ pile),
            },
        };
        data.examples().enumerate().map(equation)
    }

    /// The likely values of the least part, the likelier first.
    fn first_values(self) -> [i64; 2] {
        match self {
            Self::Listed(_) | Self::Piles => [0, 1],
            Self::Gaps => [1, 0],
        }
    }

    /// The formula for the size of a part.
    fn size(self) -> Node {
        match self {
            Self::Listed(_) | Self::Piles => Node::name("x"),
            Self::Gaps => written("abs(a - b)"),
        }
    }

    /// The whole formula, if each part has `value`.
    fn nim_sum(self, value: Node) -> Node {
        let over = |clause: Clause| Node::call(Builtin::Xor, [generator(value, vec![clause])]);
        match self {
            Self::Listed(lists) => over(clause(&["x"], lists.name.clone())),
            Self::Piles => over(clause(&["x"], piles())),
            Self::Gaps => {
                let of_gaps = over(clause(&["a", "b"], written("combinations(p, 2)")));
                Node::binary(Operator::Xor, PileFunction::Xor.tree(), of_gaps)
            }
        }
    }
}

/// The values of parts of these `sizes` have this nim-sum.
struct Equation {
    sizes: Vec<i64>,
    nim_sum: i64,
}

/// The values of the sizes from `first` on.
#[derive(PartialEq, Eq)]
struct Solution {
    first: i64,
    terms: Vec<i64>,
}

/// Equations in echelon form.
struct System {
    /// For each size, the equation whose largest size it is.
    by_largest: Vec<Option<Reduced>>,
    occurring: Sizes,
}

/// An equation in which each size occurs at most once.
#[derive(Clone, Copy)]
struct Reduced {
    sizes: Sizes,
    nim_sum: i64,
}

impl System {
    /// None if they contradict each other, or are few. One with a large size is left out.
    fn of(equations: impl Iterator<Item = Equation>) -> Option<Self> {
        let mut system = Self {
            by_largest: vec![None; Sizes::BITS as usize],
            occurring: 0,
        };
        let is_small = |size: &i64| (0..Sizes::BITS.into()).contains(size);
        let mut rows = 0;
        for Equation { sizes, nim_sum } in equations.filter(|one| one.sizes.iter().all(is_small)) {
            rows += 1;
            let sizes = sizes.iter().fold(0, |set, size| set ^ 1 << size);
            system.occurring |= sizes;
            system.add(Reduced { sizes, nim_sum })?;
        }
        (rows >= ROWS_PER_UNKNOWN * system.occurring.count_ones() as usize).then_some(system)
    }

    fn add(&mut self, mut equation: Reduced) -> Option<()> {
        while let Some(largest) = equation.sizes.checked_ilog2() {
            let Some(known) = self.by_largest[largest as usize] else {
                self.by_largest[largest as usize] = Some(equation);
                return Some(());
            };
            equation.sizes ^= known.sizes;
            equation.nim_sum ^= known.nim_sum;
        }
        (equation.nim_sum == 0).then_some(())
    }

    /// The values of the least sizes that occur, up to a gap. One that is open gets `free`.
    fn sequence(&self, free: i64) -> Option<Solution> {
        let first = self.occurring.trailing_zeros();
        let length = self.occurring.checked_shr(first)?.trailing_ones();
        let mut terms: Vec<i64> = Vec::new();
        for equation in &self.by_largest[first as usize..][..length as usize] {
            terms.push(equation.map_or(free, |Reduced { sizes, nim_sum }| {
                let smaller = (first..)
                    .zip(&terms)
                    .filter(|(size, _)| sizes >> size & 1 == 1);
                smaller.fold(nim_sum, |sum, (_, term)| sum ^ term)
            }));
        }
        (terms.len() >= FEWEST_TERMS).then(|| Solution {
            first: first.into(),
            terms,
        })
    }
}
