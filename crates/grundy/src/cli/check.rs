//! `grundy check` and `grundy compare`

use std::path::PathBuf;

use clap::Args;
use grundy_core::{Context, Result, reject};
use grundy_games::Game;
use grundy_patterns::{Verdict, check, compare};

use super::args::{RowArgs, Settings, Source};
use super::{Answer, Status};

#[derive(Args)]
#[command(
    override_usage = "grundy check <GAME> <CLAIM> <SPACE>\n       grundy check --table <FILE> <CLAIM>"
)]
pub(super) struct Check {
    /// A game, unless --table is given, then a claim in quotes such as 'g == sum(p)' [default: the claims of the game's rule file]
    #[arg(value_name = "GAME CLAIM", required = true)]
    words: Vec<String>,
    /// How many counterexamples to show
    #[arg(long, value_name = "N", default_value_t = 10)]
    show: usize,
    #[command(flatten)]
    source: Source,
}

fn answer(verdict: Verdict) -> Answer {
    let status = match verdict.decision() {
        Some(true) => Status::Done,
        Some(false) => Status::False,
        None => Status::Undecided,
    };
    Answer::of(verdict).with_status(status)
}

/// What a game's rule file claims of its normal play.
fn own_claims(game: &str, settings: &Settings, context: &Context) -> Result<Option<String>> {
    let game = Game::parse(game, &settings.rules, context)?;
    let rules = game
        .rule_file(context)
        .filter(|_| !game.play().eq(&grundy_core::Play::Misere) && !settings.misere);
    Ok(match rules.map(|rules| rules.claims.clone()).as_deref() {
        None | Some([]) => None,
        Some([only]) => Some(only.clone()),
        Some(several) => Some(format!("({})", several.join(") and ("))),
    })
}

impl Check {
    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        let (game, claim) = match &self.words[..] {
            [game, claim] => (Some(game.as_str()), claim.clone()),
            [claim] if self.source.table.is_some() => (None, claim.clone()),
            [game] if let Some(claim) = own_claims(game, settings, context)? => {
                (Some(game.as_str()), claim)
            }
            _ => reject!(
                "give a game and one claim in quotes, as in: grundy check matchnim 'g == sum(p)' --piles 3 --max 20"
            ),
        };
        let rows = self.source.open(game, settings, context)?;
        Ok(answer(check::check(&rows, &claim, self.show)?))
    }
}

#[derive(Args)]
pub(super) struct Compare {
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

impl Compare {
    pub(super) fn run(&self, settings: &Settings, context: &Context) -> Result<Answer> {
        let game = settings.game(&self.game, context)?;
        let rows = self
            .rows
            .read(&self.file, self.rows.offset, settings, context)?;
        Ok(answer(compare::compare(&game, &rows, self.show)?))
    }
}
