//! `grundy games`

use clap::Args;
use grundy_core::{Context, Result, reject};
use grundy_games::Game;
use grundy_games::catalogue::{listings, rule_text};
use itertools::Itertools;
use serde_json::json;

use super::Answer;

#[derive(Args)]
pub(super) struct Games {
    /// Print this game's rule file
    name: Option<String>,
}

impl Games {
    pub(super) fn run(&self, context: &Context) -> Result<Answer> {
        if let Some(name) = &self.name {
            let Some(text) = rule_text(name.split(':').next().unwrap_or(name)) else {
                reject!(
                    "{} is built in, and has no rule file; `grundy games laskers-nim` prints one for a game of heaps",
                    Game::parse(name, &grundy_enumerate::RuleFiles::default(), context)?
                );
            };
            return Ok(Answer::new(
                text.trim_end(),
                json!({"name": name, "text": text}),
            ));
        }
        let games = listings();
        let width = games.iter().map(|game| game.name.len()).max().unwrap_or(0);
        let text = games
            .iter()
            .map(|game| format!("{:width$}  {}", game.name, game.rule))
            .join("\n");
        let json = games
            .iter()
            .map(|game| json!({"name": game.name, "rule": game.rule}))
            .collect_vec();
        Ok(Answer::new(text, json!({"games": json})))
    }
}
