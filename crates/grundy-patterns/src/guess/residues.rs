//! Targets that depend only on the residues of the inputs, within each of a few linear regions.
//!
//! For one modulus, rows with the same residues form a *class*. A region whose classes have mixed
//! targets is cut in two by the linear inequality that sorts them best, and so on.

use grundy_core::{Context, Result};
use grundy_lang::syntax::{Comparison, Node};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::amend::propose_amended;
use super::data::Data;
use super::forms::{Form, compared};
use super::lookup::Lookup;
use super::search::Search;
use super::shorthand::{Case, cascade, remainder};

const MODULI: [i64; 7] = [1, 2, 3, 4, 5, 6, 8];
/// Cuts within cuts, so that there are at most eight regions.
const MOST_DEPTH: usize = 3;
/// The forms whose inequalities may cut a region.
const MOST_FORMS: usize = 130;
const LARGEST_CONSTANT: i64 = 12;
/// The rows that the regions are fitted on.
const MOST_ROWS: usize = 6000;
/// With fewer rows for each class, or for each entry of the tables, they only repeat the rows.
const ROWS_PER_ENTRY: usize = 2;
const MOST_TARGETS: usize = 32;
/// A few residues of the lightest forms may tell as much as those of all inputs.
const MOST_FORMS_OF_KEYS: usize = 16;
const LONGEST_SHORT_KEY: usize = 3;

pub(super) fn guess(search: &mut Search) -> Result<()> {
    let data = search.data;
    if data.targets.iter().unique().nth(MOST_TARGETS).is_some() {
        return Ok(());
    }
    let forms = Form::lightest(data.inputs.len(), MOST_FORMS);
    for (start, modulus) in iproduct!(data.starts(), MODULI) {
        let rows = data.examples().skip(start).take(MOST_ROWS).collect_vec();
        let fit = Fit {
            data,
            forms: &forms,
            modulus,
            context: search.context,
        };
        let examples = fit.examples(&rows);
        let classes = examples.iter().map(|example| example.class + 1).max();
        if ROWS_PER_ENTRY * classes.unwrap_or(0) <= rows.len()
            && let Some(region) = fit.region(examples, MOST_DEPTH)?
            && ROWS_PER_ENTRY * region.entries() <= rows.len()
            && propose_amended(search, region.tree(data), |row| region.value(data, row))?
        {
            break;
        }
    }
    Ok(())
}

enum Region<'a> {
    Whole {
        key: Vec<Residue<'a>>,
        table: Lookup,
    },
    Cut {
        cut: Cut<'a>,
        sides: Box<[Self; 2]>,
    },
}

/// `form % modulus`
#[derive(Clone, Copy)]
struct Residue<'a> {
    form: &'a Form,
    modulus: i64,
}

/// `form <= constant`, which holds on the first side.
#[derive(Clone, Copy)]
struct Cut<'a> {
    form: &'a Form,
    constant: i64,
}

impl Cut<'_> {
    fn holds(self, data: &Data, row: &[i64]) -> bool {
        self.form.value(data, row) <= self.constant
    }
}

fn key_of(key: &[Residue], data: &Data, row: &[i64]) -> Vec<i64> {
    let value = |residue: &Residue| residue.form.value(data, row).rem_euclid(residue.modulus);
    key.iter().map(value).collect()
}

impl Region<'_> {
    fn value(&self, data: &Data, row: &[i64]) -> Option<i64> {
        match self {
            Self::Whole { key, table } => table.get(&key_of(key, data, row)),
            Self::Cut { cut, sides } => sides[usize::from(!cut.holds(data, row))].value(data, row),
        }
    }

    fn entries(&self) -> usize {
        match self {
            Self::Whole { table, .. } => table.len(),
            Self::Cut { sides, .. } => sides.iter().map(Self::entries).sum(),
        }
    }

    fn tree(&self, data: &Data) -> Node {
        match self {
            Self::Whole { key, table } => {
                let tree = |one: &Residue| remainder(one.form.tree(&data.inputs), one.modulus);
                table.tree(data, key.iter().map(tree).collect())
            }
            Self::Cut { cut, sides } => {
                let terms = cut.form.written(&data.inputs);
                let case = Case {
                    value: sides[0].tree(data),
                    condition: compared(terms, Comparison::LessOrEqual, cut.constant),
                };
                cascade([case].into_iter(), sides[1].tree(data))
            }
        }
    }
}

/// A row, with numbers for what is counted.
#[derive(Clone, Copy)]
struct Example<'a> {
    row: &'a [i64],
    target: i64,
    class: usize,
    /// The same for the rows of one class and one target.
    kind: usize,
}

/// The search for regions under one modulus.
struct Fit<'a> {
    data: &'a Data,
    forms: &'a [Form],
    modulus: i64,
    context: &'a Context,
}

impl<'a> Fit<'a> {
    fn examples<'r>(&self, rows: &[(&'r [i64], i64)]) -> Vec<Example<'r>> {
        let mut classes = FxHashMap::default();
        let mut kinds = FxHashMap::default();
        let example = |&(row, target): &(&'r [i64], i64)| {
            let residues = row.iter().map(|input| input % self.modulus).collect_vec();
            let [new_class, new_kind] = [classes.len(), kinds.len()];
            let class = *classes.entry(residues).or_insert(new_class);
            let kind = *kinds.entry((class, target)).or_insert(new_kind);
            Example {
                row,
                target,
                class,
                kind,
            }
        };
        rows.iter().map(example).collect()
    }

    /// None unless `depth` cuts within one another leave no class mixed.
    fn region(&self, examples: Vec<Example>, depth: usize) -> Result<Option<Region<'a>>> {
        let one_of_each = examples.iter().unique_by(|one| one.kind).collect_vec();
        if one_of_each.iter().map(|one| one.class).all_unique() {
            return Ok(self.with_shortest_key(&one_of_each));
        }
        if depth == 0 {
            return Ok(None);
        }
        let Some(cut) = self.best_cut(&examples)? else {
            return Ok(None);
        };
        let (first, second) = (examples.into_iter()).partition(|one| cut.holds(self.data, one.row));
        let Some(first) = self.region(first, depth - 1)? else {
            return Ok(None);
        };
        let second = self.region(second, depth - 1)?;
        Ok(second.map(|second| Region::Cut {
            cut,
            sides: [first, second].into(),
        }))
    }

    /// For each form, the rows cross from one side to the other as the constant rises.
    fn best_cut(&self, examples: &[Example]) -> Result<Option<Cut<'a>>> {
        /// A gain below this may be a rounding error, and the earlier cut is the plainer.
        const LEAST_GAIN: f64 = 1e-6;
        let empty = Side::empty_for(examples);
        let mut full = empty.clone();
        examples.iter().for_each(|example| full.change(example, 1));
        let largest = LARGEST_CONSTANT.min(self.data.max / 2 + 1);
        let mut best = None;
        let mut best_purity = full.purity;
        for form in self.forms {
            self.context.spend(examples.len() as u64)?;
            let level = |one: &&Example| form.value(self.data, one.row).max(-largest);
            let by_level = examples.iter().into_group_map_by(level);
            let [mut first, mut second] = [empty.clone(), full.clone()];
            for constant in -largest..=largest {
                for example in by_level.get(&constant).into_iter().flatten() {
                    first.change(example, 1);
                    second.change(example, -1);
                }
                if first.purity + second.purity > best_purity + LEAST_GAIN {
                    best_purity = first.purity + second.purity;
                    best = Some(Cut { form, constant });
                }
            }
        }
        Ok(best)
    }

    /// `examples` has one row of each class.
    fn with_shortest_key(&self, examples: &[&Example]) -> Option<Region<'a>> {
        let divisors = (2..=self.modulus).filter(|divisor| self.modulus % divisor == 0);
        let residues = iproduct!(self.forms.iter().take(MOST_FORMS_OF_KEYS), divisors)
            .map(|(form, modulus)| Residue { form, modulus })
            .collect_vec();
        let short = (0..=LONGEST_SHORT_KEY)
            .flat_map(|length| residues.iter().copied().combinations(length));
        // The lightest forms are the inputs themselves.
        let inputs = self.forms[..self.data.inputs.len()].iter();
        let modulus = self.modulus;
        let full = inputs.map(|form| Residue { form, modulus }).collect_vec();
        let entries = |key: &Vec<Residue>| key.iter().map(|one| one.modulus).product::<i64>();
        let mut keys = [full].into_iter().chain(short).sorted_by_key(entries);
        keys.find_map(|key| {
            let entry = |one: &&Example| (key_of(&key, self.data, one.row), one.target);
            let table = Lookup::new(examples.iter().map(entry))?;
            Some(Region::Whole { key, table })
        })
    }
}

/// The rows on one side of a cut.
#[derive(Clone)]
struct Side {
    of_kind: Vec<i64>,
    of_class: Vec<i64>,
    /// For each class, the sum of the squares of the counts of its kinds.
    squares: Vec<i64>,
    /// How many rows would get their own target from a random row of their class.
    purity: f64,
}

impl Side {
    fn empty_for(examples: &[Example]) -> Self {
        // There is a kind for each class, at the least.
        let kinds = examples.iter().map(|one| one.kind + 1).max().unwrap_or(0);
        Self {
            of_kind: vec![0; kinds],
            of_class: vec![0; kinds],
            squares: vec![0; kinds],
            purity: 0.0,
        }
    }

    /// Adds a row `times` times.
    fn change(&mut self, &Example { class, kind, .. }: &Example, times: i64) {
        self.purity -= self.purity_of(class);
        self.squares[class] -= self.of_kind[kind].pow(2);
        self.of_kind[kind] += times;
        self.of_class[class] += times;
        self.squares[class] += self.of_kind[kind].pow(2);
        self.purity += self.purity_of(class);
    }

    fn purity_of(&self, class: usize) -> f64 {
        self.squares[class] as f64 / self.of_class[class].max(1) as f64
    }
}
