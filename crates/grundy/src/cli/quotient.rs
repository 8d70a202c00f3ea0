//! `grundy quotient`

use std::time::Duration;

use clap::{Args, ValueEnum};
use grundy_core::words::{parse_seconds, parse_size};

use super::answer::{Answer, Status};
use super::flags::Call;
use crate::{QuotientOptions, Result};

#[derive(Args)]
pub struct QuotientArgs {
    /// A game on heaps, or a rule file with one pile
    game: String,
    /// The last heap [default: 10000]
    #[arg(long, value_name = "N", value_parser = parse_size, allow_negative_numbers = true)]
    max: Option<u64>,
    /// The most elements of a candidate on the way [default: 4000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    max_order: Option<u16>,
    /// The time for the search [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// How to write it
    #[arg(long, default_value = "text", conflicts_with = "json")]
    format: Notation,
}

#[derive(Clone, Copy, ValueEnum)]
enum Notation {
    Text,
    Latex,
}

impl QuotientArgs {
    pub fn run(&self, call: &Call) -> Result<Answer> {
        let quotient = call
            .game(&self.game)?
            .quotient(&self.options(), &call.settings)?;
        let status = match quotient.is_proved() {
            true => Status::Done,
            false => Status::Undecided,
        };
        let answer = match self.format {
            Notation::Text => Answer::of(quotient),
            Notation::Latex => Answer::with_text(quotient.latex(), quotient),
        };
        Ok(answer.with_status(status))
    }

    fn options(&self) -> QuotientOptions {
        let mut options = QuotientOptions::new();
        if let Some(max) = self.max {
            options = options.max(max);
        }
        if let Some(elements) = self.max_order {
            options = options.max_order(elements.into());
        }
        if let Some(time) = self.seconds {
            options = options.time(time);
        }
        options
    }
}
