//! `grundy guess`, `grundy families` and `grundy prove`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use grundy_core::words::{counted, parse_size};
use grundy_core::{Context, Result};
use grundy_enumerate::json_value;
use grundy_enumerate::write::csv_cell;
use grundy_patterns::prove::{self, Proof, ProveOptions};
use grundy_patterns::{families, guess};
use itertools::Itertools;
use serde_json::json;

use super::args::{Settings, Source, parse_seconds};
use super::{Answer, Status};

#[derive(Args)]
pub(super) struct Guess {
    /// A name from `grundy games`
    game: Option<String>,
    #[command(flatten)]
    source: Source,
}

impl Guess {
    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        let guesses = guess::guess(&self.source.open(self.game.as_deref(), settings, context)?)?;
        let status = if guesses.claims.is_empty() {
            Status::Undecided
        } else {
            Status::Done
        };
        Ok(Answer::new(&guesses, guesses.json()).with_status(status))
    }
}

#[derive(Args)]
pub(super) struct Families {
    /// A name from `grundy games`
    game: Option<String>,
    /// Fit on the rows with piles up to this, and test on the rest
    #[arg(long, value_name = "M", value_parser = parse_size)]
    fit: u64,
    #[command(flatten)]
    source: Source,
}

impl Families {
    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        let rows = self.source.open(self.game.as_deref(), settings, context)?;
        let (fit, names) = (
            families::fit_and_test(&rows, self.fit)?,
            &rows.schema().names,
        );
        let header = names
            .iter()
            .cloned()
            .chain(names.iter().map(|name| format!("{name}_step")))
            .join(",");
        let lines = fit.families.iter().map(|family| {
            format!(
                "{},{}",
                fit.start(family).iter().map(csv_cell).join(","),
                family.step.iter().join(",")
            )
        });
        let listed = fit
            .families
            .iter()
            .map(|family| json!({"start": fit.start(family).iter().map(json_value).collect_vec(), "step": family.step}))
            .collect_vec();
        let status = if fit.tested == 0 || fit.wrong > 0 {
            Status::Undecided
        } else {
            Status::Done
        };
        if status == Status::Undecided {
            context.watcher.warn(&format!(
                "on {} past the fit, the families are wrong {}",
                counted(fit.tested as u64, "row"),
                counted(fit.wrong as u64, "time")
            ));
        }
        let json = json!({"families": listed, "fitted": fit.fitted, "tested": fit.tested, "wrong": fit.wrong});
        Ok(Answer::new([header].into_iter().chain(lines).join("\n"), json).with_status(status))
    }
}

#[derive(Args)]
pub(super) struct Prove {
    /// A name from `grundy games`
    game: String,
    /// A claim such as 'g == sum(p)' or 'lose == (p1 == p2)'
    claim: String,
    /// The number of piles
    #[arg(long, value_name = "K", value_parser = parse_size)]
    piles: Option<u64>,
    /// Only for piles from this size up
    #[arg(long, value_name = "A", value_parser = parse_size)]
    min: Option<u64>,
    /// Show a claim with bit operations for piles and state below 2^W
    #[arg(long, value_name = "W", default_value_t = 16, value_parser = clap::value_parser!(u32).range(1..=62))]
    bits: u32,
    /// The z3 program
    #[arg(long, value_name = "PATH", default_value = "z3")]
    solver: PathBuf,
    /// The time allowed for each obligation
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = parse_seconds)]
    timeout: Duration,
    /// Write the obligations as SMT-LIB, with what they show
    #[arg(long, value_name = "FILE")]
    emit: Option<PathBuf>,
}

impl Prove {
    fn options(&self) -> ProveOptions {
        let mut options = ProveOptions::default()
            .with_bits(self.bits)
            .with_z3(&self.solver)
            .with_timeout(self.timeout);
        if let Some(piles) = self.piles {
            options = options.with_piles(piles);
        }
        if let Some(min) = self.min {
            options = options.with_min(min);
        }
        if let Some(file) = &self.emit {
            options = options.with_emit(file);
        }
        options
    }

    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        let game = settings.game(&self.game, context)?;
        let proof = prove::prove(&game, &self.claim, &self.options(), context)?;
        let status = match proof {
            Proof::Proved(_) => Status::Done,
            Proof::Refuted(_) => Status::False,
            _ => Status::Undecided,
        };
        Ok(Answer::of(proof).with_status(status))
    }
}
