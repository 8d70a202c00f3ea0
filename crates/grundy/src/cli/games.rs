//! `grundy games`

use clap::Args;
use itertools::Itertools;
use serde::Serialize;

use super::answer::Answer;
use super::flags::Call;
use crate::{Game, Listing, Result};

#[derive(Args)]
pub struct GamesArgs {
    /// Print this game's rule file
    name: Option<String>,
}

#[derive(Serialize)]
struct Catalogue {
    games: Vec<Listing>,
}

#[derive(Serialize)]
struct RuleFile {
    name: String,
    text: String,
}

impl GamesArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        let Some(name) = self.name.clone() else {
            return Ok(catalogue());
        };
        let text = Game::catalogue_rules(&name, &call.settings)?;
        let printed = text.trim_end().to_owned();
        Ok(Answer::with_text(printed, RuleFile { name, text }))
    }
}

fn catalogue() -> Answer {
    let games = Game::catalogue();
    let width = games.iter().map(|game| game.name.len()).max().unwrap_or(0);
    let line = |game: &Listing| format!("{:width$}  {}", game.name, game.rule);
    let text = games.iter().map(line).join("\n");
    Answer::with_text(text, Catalogue { games })
}
