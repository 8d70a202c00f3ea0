//! Proofs that a table of families has exactly MatchNim's exceptions.
//!
//! The argument is in [`grundy_core::matchnim::proof`]. This reads the table and words the verdict.

use grundy_core::matchnim::Family;
use grundy_core::matchnim::proof::{Fault, Finding, Induction, decide};
use grundy_core::{Context, Method, Outcome, Play, Result, Setting, reject, words};
use grundy_enumerate::{GRUNDY, Rows};
use grundy_games::{Game, Position};
use grundy_lang::Value;
use grundy_lang::syntax::Node;
use itertools::{Itertools, chain};

use super::method::ProofMethod;
use super::options::ProveOptions;
use super::proof::{Account, Certificate, Obstacle, Proof, Refutation, Row};
use super::setback::Setback;
use crate::families::step_column;
use crate::numbers;

/// Decides whether the families in `rows` are exactly the exceptions of `game`, which must be MatchNim.
///
/// A limit that is reached gives [`Proof::Unknown`].
pub fn prove_families(game: &Game, rows: &Rows, options: &ProveOptions) -> Result<Proof> {
    let context = rows.context();
    check_request(game, options, context)?;
    let table = FamilyTable::read(rows, options)?;
    let account = |reason, method| Account {
        claim: format!(
            "the families of {} are exactly the exceptions",
            rows.source_name()
        ),
        subject: format!("{game} on {}", words::counted(table.piles as u64, "pile")),
        reason,
        method,
    };
    let method = Some(ProofMethod::Listing);
    match decide(&table.families, table.piles, context).map_err(Setback::from) {
        Ok(Finding::Proved(induction)) => Ok(Proof::Proved(Certificate {
            account: account(argument(induction), method),
            bits: None,
        })),
        Ok(Finding::Refuted(fault)) => {
            let account = account(table.complaint(&fault), method);
            Ok(Proof::Refuted(table.refutation(&fault, account)))
        }
        Err(Setback::Unknown(why)) => {
            let account = account(why.worded(context.wording), None);
            Ok(Proof::Unknown(Obstacle { account }))
        }
        Err(Setback::Failed(error)) => Err(error),
        Err(Setback::Refuted(_)) => unreachable!("an error refutes nothing"),
    }
}

fn check_request(game: &Game, options: &ProveOptions, context: &Context) -> Result<()> {
    if game.built_in_name() != Some("matchnim") || game.play() != Play::Normal {
        reject!(
            "families can be proved only for matchnim in normal play; for {game}, give a claim"
        );
    }
    if options.min.is_some() {
        reject!([
            Setting::Min,
            " does not apply to families, which are proved for all piles"
        ]);
    }
    if options.emit.is_some() {
        reject!([
            Setting::Emit,
            " has nothing to write, since families are proved without obligations"
        ]);
    }
    if let Some(other) = options
        .method
        .filter(|&method| method != ProofMethod::Listing)
    {
        reject!("families are proved by the listing, not by {other}");
    }
    if !matches!(context.method, Method::Auto | Method::Exceptions) {
        let other = context.method;
        reject!("families are proved by the listing, which has no method `{other}`");
    }
    Ok(())
}

fn argument(induction: Induction) -> String {
    format!(
        "it holds for piles of every size, by induction on the value. The exceptions of values \
         below {} were listed, and for all larger values the listing was run on symbols, in {}.",
        words::grouped(induction.listed_below),
        words::counted(induction.cases, "case"),
    )
}

struct FamilyTable {
    piles: usize,
    families: Vec<Family>,
    /// Whether any family starts with an empty pile.
    has_empty_piles: bool,
}

/// The columns of a row of MatchNim's table.
fn columns(piles: usize) -> Vec<String> {
    let piles = (1..=piles).map(|number| format!("p{number}"));
    chain(piles, [GRUNDY.to_owned()]).collect()
}

impl FamilyTable {
    fn read(rows: &Rows, options: &ProveOptions) -> Result<Self> {
        let file = rows.source_name();
        let schema = rows.schema();
        let piles = schema.piles.len();
        let starts = columns(piles);
        let steps = starts.iter().map(|name| step_column(name)).collect_vec();
        let wanted = [starts, steps].concat();
        if piles == 0 || !wanted.iter().sorted().eq(schema.names.iter().sorted()) {
            reject!(
                "{file} needs the columns p1, p2, …, grundy, and then p1_step, p2_step, …, grundy_step, \
                 as `families matchnim` writes them; it has {}",
                schema.names.join(", ")
            );
        }
        if let Some(asked) = options.piles.filter(|&asked| asked != piles as u64) {
            reject!([
                Setting::Piles,
                " is {asked}, but the families of {file} have {piles}"
            ]);
        }

        let formulas = wanted.iter().map(|name| Node::name(name)).collect_vec();
        let mut table = Self {
            piles,
            families: Vec::new(),
            has_empty_piles: false,
        };
        for (number, row) in (1..).zip(numbers::read(rows, &formulas)?) {
            let natural = |(&cell, name): (&i128, &String)| match u64::try_from(cell) {
                Ok(cell) => Ok(cell),
                Err(_) => reject!(
                    "family {number} of {file} has {name} = {cell}, \
                     but starts and steps must be at least 0 and below 2^64"
                ),
            };
            let cells: Result<Vec<_>> = row.iter().zip(&wanted).map(natural).collect();
            table.add(&cells?);
        }
        Ok(table)
    }

    fn add(&mut self, cells: &[u64]) {
        self.families.push(Family::from_row(cells));
        self.has_empty_piles |= cells[..self.piles].contains(&0);
    }

    /// The words that lead up to the position.
    fn complaint(&self, fault: &Fault) -> String {
        let Some(claim) = fault.claim else {
            let lacks_empty_piles = fault.piles.len() < self.piles && !self.has_empty_piles;
            let hint = match lacks_empty_piles {
                true => "the positions with empty piles count too, and ",
                false => "",
            };
            return format!("{hint}no family has the exception");
        };
        let number = claim.family + 1;
        if fault.value == fault.piles.iter().sum::<u64>() {
            format!(
                "family {number} has a position that is no exception, since its value is its sum:"
            )
        } else {
            format!("family {number} gives the value {} to", claim.value)
        }
    }

    fn refutation(&self, fault: &Fault, account: Account) -> Refutation {
        let mut piles = fault.piles.clone();
        piles.resize(self.piles, 0);
        piles.reverse();
        let cells = chain(&piles, [&fault.value]).map(|&cell| Value::Int(cell.into()));
        Refutation {
            account,
            row: Row {
                names: columns(self.piles),
                cells: cells.collect(),
            },
            position: Position::Piles(piles),
            outcome: Outcome::of(fault.value),
            grundy: Some(fault.value),
        }
    }
}
