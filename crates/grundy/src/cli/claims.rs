//! `grundy check`, `compare`, `families` and `prove`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use grundy_core::words::{parse_seconds, parse_size};

use super::answer::{Answer, Status};
use super::flags::Call;
use super::source::{RowArgs, SourceArgs};
use crate::{
    Claim, Decision, Error, Game, Proof, ProofMethod, ProveOptions, ReadOptions, Result, Table,
    Verdict,
};

#[derive(Args)]
#[command(override_usage = "grundy check <GAME> <CLAIM> <SPACE>\n       \
                            grundy check --table <FILE> <CLAIM>")]
pub struct CheckArgs {
    /// A game, unless --table is given, then a claim in quotes such as 'g == sum(p)' [default: the
    /// claims of the game's rule file]
    #[arg(value_name = "GAME CLAIM", required = true)]
    words: Vec<String>,
    /// How many counterexamples to show
    #[arg(long, value_name = "N", default_value_t = 10)]
    show: usize,
    #[command(flatten)]
    source: SourceArgs,
}

impl CheckArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        let (table, claim) = self.table_and_claim(call)?;
        let settings = call.settings.clone().counterexamples(self.show);
        Ok(answer_of(table.check(&claim, &settings)?))
    }

    fn table_and_claim(&self, call: &Call) -> Result<(Table, Claim)> {
        let source = &self.source;
        match &self.words[..] {
            [game, claim] => Ok((source.open(Some(game), call)?, claim.parse()?)),
            [claim] if source.table.is_some() => Ok((source.open(None, call)?, claim.parse()?)),
            [game] => {
                let game = call.game(game)?;
                let claim = game.claim().ok_or_else(check_usage)?;
                Ok((source.compute(&game, call)?, claim))
            }
            _ => Err(check_usage()),
        }
    }
}

fn check_usage() -> Error {
    Error::input(
        "give a game and one claim in quotes, as in: \
         grundy check matchnim 'g == sum(p)' --piles 3 --max 20",
    )
}

fn answer_of(verdict: Verdict) -> Answer {
    let status = match verdict.decision() {
        Decision::Checked => Status::Done,
        Decision::False => Status::False,
        Decision::Undecided => Status::Undecided,
    };
    Answer::of(verdict).with_status(status)
}

#[derive(Args)]
pub struct CompareArgs {
    /// A name from `grundy games`
    game: String,
    /// A table or a b-file; - is standard input
    file: PathBuf,
    /// How many differences to show
    #[arg(long, value_name = "N", default_value_t = 10)]
    show: usize,
    #[command(flatten)]
    rows: RowArgs,
}

impl CompareArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        let game = call.game(&self.game)?;
        let table = self.rows.read(&self.file, call)?;
        let settings = call.settings.clone().counterexamples(self.show);
        Ok(answer_of(table.compare(&game, &settings)?))
    }
}

#[derive(Args)]
pub struct FamiliesArgs {
    /// A name from `grundy games`
    game: Option<String>,
    /// Fit on the rows with piles up to this, and test on the rest
    #[arg(long, value_name = "M", value_parser = parse_size)]
    fit: u64,
    #[command(flatten)]
    source: SourceArgs,
}

impl FamiliesArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        let table = self.source.open(self.game.as_deref(), call)?;
        let families = table.families(self.fit, &call.settings)?;
        let status = if families.holds() {
            Status::Done
        } else {
            Status::Undecided
        };
        Ok(Answer::of(families).with_status(status))
    }
}

#[derive(Args)]
pub struct ProveArgs {
    /// A name from `grundy games`
    game: String,
    /// A claim such as 'g == sum(p)' or 'lose == (p1 == p2)' [default: the claims of the game's rule
    /// file]
    claim: Option<String>,
    /// In place of a claim: that these are exactly MatchNim's exceptions; FILE is as `families`
    /// writes it, and - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "claim")]
    families: Option<PathBuf>,
    /// The number of piles
    #[arg(long, value_name = "K", value_parser = parse_size)]
    piles: Option<u64>,
    /// Only for piles from this size up
    #[arg(long, value_name = "A", value_parser = parse_size)]
    min: Option<u64>,
    /// How far an induction with bit operations reaches: to piles and state below 2^W
    #[arg(long, value_name = "W", default_value_t = 16)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=62))]
    bits: u32,
    /// The z3 program
    #[arg(long, value_name = "PATH", default_value = "z3")]
    solver: PathBuf,
    /// The time for each of z3's obligations; the search for automata has a third of it
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = parse_seconds)]
    timeout: Duration,
    /// Write the obligations: for MONA if FILE ends in .mona, and else as SMT-LIB
    #[arg(long, value_name = "FILE")]
    emit: Option<PathBuf>,
    /// Use only this method: period, induction, automata, or search for small counterexamples
    #[arg(long, value_name = "METHOD")]
    prover: Option<ProofMethod>,
}

impl ProveArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        let game = call.game(&self.game)?;
        let proof = match &self.families {
            Some(path) => {
                let families = Table::load(path, &ReadOptions::new(), &call.settings)?;
                game.prove_families(&families, &self.options(), &call.settings)?
            }
            None => self.prove_claim(&game, call)?,
        };
        let status = match proof {
            Proof::Proved(_) => Status::Done,
            Proof::Refuted(_) => Status::False,
            _ => Status::Undecided,
        };
        Ok(Answer::of(proof).with_status(status))
    }

    fn prove_claim(&self, game: &Game, call: &Call) -> Result<Proof> {
        let claim = match &self.claim {
            Some(text) => text.parse()?,
            None => game.claim().ok_or_else(|| no_claim(game))?,
        };
        let proof = game.prove_with(&claim, &self.options(), &call.settings)?;
        if self.claim.is_none() && matches!(proof, Proof::Unknown(_)) {
            warn_of_several_claims(game, call);
        }
        Ok(proof)
    }

    fn options(&self) -> ProveOptions {
        let mut options = ProveOptions::new()
            .bits(self.bits)
            .z3(&self.solver)
            .timeout(self.timeout);
        if let Some(piles) = self.piles {
            options = options.piles(piles);
        }
        if let Some(min) = self.min {
            options = options.min(min);
        }
        if let Some(file) = &self.emit {
            options = options.emit(file);
        }
        if let Some(method) = self.prover {
            options = options.prover(method);
        }
        options
    }
}

fn warn_of_several_claims(game: &Game, call: &Call) {
    let context = call.settings.start();
    let claims = game
        .inner
        .rule_file(&context)
        .map_or(0, |rules| rules.claims.len());
    if claims > 1 {
        context.warn(format!(
            "the {claims} claims of {game} were taken together; one alone may be provable"
        ));
    }
}

fn no_claim(game: &Game) -> Error {
    Error::input(format!(
        "{game} has no claim of its own; give one in quotes, such as 'g == sum(p)', \
         or let `grundy learn` seek a theorem"
    ))
}
