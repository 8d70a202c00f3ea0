//! Sets that are a union of a few *pieces*, up to a symmetry and a few exceptions.
//!
//! A piece is what some equations, inequalities and congruences have in common, and it must have
//! only members. The pieces are chosen one after another, each to cover many members that the
//! earlier ones and their images have left.

mod beam;
mod images;
mod sample;

use grundy_core::{Context, Result};
use grundy_lang::syntax::Node;
use itertools::{Itertools, iproduct};

use super::amend::{MOST_EXCEPTIONS, propose_amended};
use super::condition::Piece;
use super::data::{Data, Example};
use super::forms::{Form, Monomial};
use super::pile_function::PileFunction;
use super::search::Search;
use beam::Readings;
use images::Images;

const MOST_PIECES: usize = 8;
/// What one more piece costs a reader, beside the weight of its conditions.
const WEIGHT_OF_A_PIECE: i64 = 10;
/// How many samples are tried.
const ROUNDS: usize = 4;
/// The rows that one round may add to the sample.
const MOST_NEW_ROWS: usize = 500;
/// That reaches `a + b == c + d` on six piles.
const MOST_LINEAR_FORMS: usize = 700;
/// The values of forms that are held, which bounds the rows that pieces are fitted on.
const MOST_READINGS: usize = 6_000_000;
/// Forms with products, or with the twos in a difference, are only tried for so few inputs.
const MOST_INPUTS_OF_PRODUCTS: usize = 3;
/// The functions of all piles that conditions may test.
const OF_PILES: [PileFunction; 5] = [
    PileFunction::Sum,
    PileFunction::Min,
    PileFunction::Max,
    PileFunction::Xor,
    PileFunction::CountOfMax,
];

pub(super) fn guess(search: &mut Search) -> Result<()> {
    let data = search.data;
    let forms = forms(data);
    let images = Images::most_respected_by(data);
    for start in data.starts() {
        let rows = data.examples().skip(start).collect_vec();
        if let Some(union) = Union::fit_to_all(data, &forms, images, &rows, search.context)? {
            let has = |row: &[i64]| Some(union.has(row).into());
            if propose_amended(search, union.tree(), has)? {
                break;
            }
        }
    }
    Ok(())
}

/// The plainest come first.
fn forms(data: &Data) -> Vec<Form> {
    let inputs = data.inputs.len();
    let mut forms = Vec::new();
    if data.has_pile_list() {
        forms.extend(OF_PILES.map(|function| Form::new(&[1], [Monomial::OfPiles(function)])));
    }
    if data.piles > 2 {
        // These say that a pile is the least or the greatest.
        for (pile, function) in iproduct!(0..data.piles, [PileFunction::Min, PileFunction::Max]) {
            let monomials = [Monomial::Input(pile), Monomial::OfPiles(function)];
            forms.push(Form::new(&[1, -1], monomials));
        }
    }
    forms.extend(Form::lightest(inputs, MOST_LINEAR_FORMS));
    let triples = (0..inputs).array_combinations();
    forms.extend(triples.map(|triple| Form::new(&[1], [Monomial::Xor(triple)])));
    if inputs <= MOST_INPUTS_OF_PRODUCTS {
        let pairs = (0..inputs).array_combinations();
        forms.extend(pairs.map(|pair| Form::new(&[1], [Monomial::TwosInGap(pair)])));
        // The sign of a² - ab - b² says whether a / b is above the golden ratio.
        for (a, b) in (0..inputs).permutations(2).map(|pair| (pair[0], pair[1])) {
            let products = [(a, a), (a, b), (b, b)].map(|(x, y)| Monomial::Product(x, y));
            forms.push(Form::new(&[1, -1, -1], products));
        }
    }
    forms
}

struct Union<'a> {
    data: &'a Data,
    pieces: Vec<Piece<'a>>,
    images: Images,
}

impl<'a> Union<'a> {
    /// Fits a sample of `rows`. Those that refute the result join the sample, for another round.
    fn fit_to_all(
        data: &'a Data,
        forms: &'a [Form],
        images: Images,
        rows: &[Example],
        context: &Context,
    ) -> Result<Option<Self>> {
        let mut sample = sample::of(rows, images, MOST_READINGS / forms.len());
        for _ in 0..ROUNDS {
            let union = Self::fit(data, forms, images, &sample, context)?;
            let is_wrong = |&(row, target): &Example| union.has(row) != (target != 0);
            let left_out = sample.iter().copied().filter(is_wrong).count();
            if union.pieces.is_empty() || left_out > MOST_EXCEPTIONS {
                break;
            }
            let wrong = rows.iter().copied().filter(is_wrong).collect_vec();
            if wrong.len() <= left_out {
                return Ok(Some(union.with_fewest_images(&sample)));
            }
            sample.extend(sample::spread(&wrong, images, MOST_NEW_ROWS));
        }
        Ok(None)
    }

    /// It may leave out some members of `sample`, but has no other row of it.
    fn fit(
        data: &'a Data,
        forms: &'a [Form],
        images: Images,
        sample: &[Example],
        context: &Context,
    ) -> Result<Self> {
        let rows = sample.iter().map(|&(row, _)| row).collect_vec();
        let readings = Readings::new(data, forms, &rows, context)?;
        let (mut uncovered, others): (Vec<usize>, Vec<usize>) =
            (0..rows.len()).partition(|&row| sample[row].1 != 0);
        let mut union = Self {
            data,
            pieces: Vec::new(),
            images,
        };
        while union.pieces.len() < MOST_PIECES
            && let pieces = readings.good_pieces(&uncovered, &others, context)?
            && let Some(piece) = union.best_of(pieces, uncovered.iter().map(|&row| rows[row]))
        {
            union.pieces.push(piece);
            let before = uncovered.len();
            uncovered.retain(|&row| !union.has(rows[row]));
            // Each piece covers about the most that one can, so the rest would take too many.
            if (before - uncovered.len()) * 2 * MOST_PIECES < uncovered.len() {
                break;
            }
        }
        union.drop_needless_pieces(&rows);
        Ok(union)
    }

    /// The one whose images cover the most of `members`, for its weight.
    fn best_of<'r>(
        &self,
        pieces: Vec<Piece<'a>>,
        members: impl Iterator<Item = &'r [i64]> + Clone,
    ) -> Option<Piece<'a>> {
        let worth = |piece: &Piece| {
            let is_covered =
                |row: &&[i64]| self.images.any(row, |image| piece.has(self.data, image));
            members.clone().filter(is_covered).count() as f64
                / (WEIGHT_OF_A_PIECE + piece.weight()) as f64
        };
        let rated = pieces.into_iter().map(|piece| (worth(&piece), piece));
        // Of equals, the first has the plainer forms.
        rated
            .min_by(|first, second| second.0.total_cmp(&first.0))
            .map(|(_, piece)| piece)
    }

    fn has(&self, row: &[i64]) -> bool {
        let is_in_a_piece = |image: &[i64]| {
            let mut pieces = self.pieces.iter();
            pieces.any(|piece| piece.has(self.data, image))
        };
        self.images.any(row, is_in_a_piece)
    }

    /// Later pieces may have covered all of an earlier one.
    fn drop_needless_pieces(&mut self, rows: &[&[i64]]) {
        let covered = rows.iter().filter(|row| self.has(row)).collect_vec();
        for place in (0..self.pieces.len()).rev() {
            let piece = self.pieces.remove(place);
            if !covered.iter().all(|row| self.has(row)) {
                self.pieces.insert(place, piece);
            }
        }
    }

    /// The pieces may have some of the symmetry themselves.
    fn with_fewest_images(mut self, sample: &[Example]) -> Self {
        let rows = sample.iter().map(|&(row, _)| row);
        let covered = rows.filter(|row| self.has(row)).collect_vec();
        let all = self.images;
        for images in all.and_fewer() {
            self.images = images;
            if covered.iter().all(|row| self.has(row)) {
                break;
            }
        }
        self
    }

    fn tree(&self) -> Node {
        let names = self.images.names(self.data);
        let pieces = self.pieces.iter().map(|piece| piece.tree(&names));
        self.images.some_meets(Node::or(pieces), self.data)
    }
}
