//! The flags that every command has.

use std::time::Duration;

use clap::Args;
use grundy_core::Goal;
use grundy_core::words::{parse_bytes, parse_seconds};
use grundy_enumerate::as_flag;

use super::answer::Form;
use super::terminal::Terminal;
use crate::{Game, Method, Play, Result, Settings, Stop};

#[derive(Args)]
pub struct Flags {
    /// Answer in JSON
    #[arg(long, global = true)]
    json: bool,
    /// Only who wins, not the Grundy value
    #[arg(long, global = true)]
    outcomes: bool,
    /// The last player to move loses
    #[arg(long, global = true)]
    misere: bool,
    /// How to compute: auto, plain, or a game's own (exceptions, bitset, portable)
    #[arg(long, global = true, default_value = "auto")]
    method: Method,
    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "T")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory to use
    #[arg(long, global = true, value_name = "SIZE", default_value = "4GiB")]
    #[arg(value_parser = parse_bytes)]
    memory: u64,
    /// The most time to use; work that would take longer is refused [default: 3600]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Lift the limits on time and rows
    #[arg(long, global = true)]
    force: bool,
    /// Show no progress
    #[arg(short, long, global = true)]
    quiet: bool,
}

impl Flags {
    pub fn call(&self, stop: &Stop) -> Call {
        Call {
            settings: self.settings().stop(stop),
            form: if self.json { Form::Json } else { Form::Text },
            goal: if self.outcomes {
                Goal::Outcomes
            } else {
                Goal::Values
            },
            play: if self.misere {
                Play::Misere
            } else {
                Play::Normal
            },
        }
    }

    fn settings(&self) -> Settings {
        let terminal = if self.quiet {
            Terminal::Quiet
        } else {
            Terminal::WithBars
        };
        let mut settings = Settings::new()
            .for_one_command()
            .wording(as_flag)
            .watcher(terminal)
            .method(self.method)
            .memory(self.memory);
        if let Some(threads) = self.threads {
            settings = settings.threads(threads.into());
        }
        if let Some(limit) = self.time_limit {
            settings = settings.time_limit(limit);
        }
        if self.force {
            settings = settings.force();
        }
        settings
    }
}

/// What those flags ask for.
pub struct Call {
    pub settings: Settings,
    pub form: Form,
    pub goal: Goal,
    pub play: Play,
}

impl Call {
    /// The game of this name, in the play that is asked for.
    pub fn game(&self, name: &str) -> Result<Game> {
        let game = Game::named(name, &self.settings)?;
        Ok(match self.play {
            Play::Normal => game,
            Play::Misere => game.misere(),
        })
    }
}
