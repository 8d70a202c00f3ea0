//! The flags that several commands share.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use grundy_core::words::{parse_bytes, parse_size, parse_span};
use grundy_core::{Context, Error, Method, Result, reject};
use grundy_enumerate::read::Reading;
use grundy_enumerate::{Rows, RuleFiles};
use grundy_games::{Bounds, Game};

use super::answer::Form;

#[derive(Args)]
pub(super) struct Settings {
    /// Answer in JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Only who wins, not the Grundy value
    #[arg(long, global = true)]
    pub outcomes: bool,
    /// The last player to move loses
    #[arg(long, global = true)]
    pub misere: bool,
    /// How to compute: auto, plain, or a game's own (exceptions, bitset, portable)
    #[arg(long, global = true, default_value = "auto")]
    method: Method,
    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory to use
    #[arg(long, global = true, value_name = "SIZE", default_value = "4GiB", value_parser = parse_bytes)]
    memory: u64,
    /// The most time to use; work that would take longer is refused [default: 3600]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Lift the limits on time and rows
    #[arg(long, global = true)]
    force: bool,
    /// Show no progress
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Rule files that are given as text.
    #[arg(skip)]
    pub rules: RuleFiles,
    /// Whether the answer goes to a program that has called the command, so that nothing is printed.
    #[arg(skip)]
    pub embedded: bool,
}

pub(super) fn parse_seconds(text: &str) -> Result<Duration> {
    let seconds = text
        .trim_end_matches('s')
        .parse()
        .ok()
        .filter(|&seconds| seconds < 1e9)
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| Error::input("expected seconds, such as 30 or 0.5"))
}

impl Settings {
    pub(super) fn context(&self) -> Context {
        let mut context = Context::default().with_method(self.method);
        context.memory = self.memory;
        context.wording = grundy_enumerate::as_flag;
        context.force = self.force;
        context.time_limit = self.time_limit.or(context.time_limit);
        match self.threads {
            Some(threads) => context.with_threads(threads.into()),
            None => context,
        }
    }

    pub(super) fn form(&self) -> Form {
        if self.json { Form::Json } else { Form::Text }
    }

    pub(super) fn game(&self, name: &str, context: &Context) -> Result<Game> {
        let game = Game::parse(name, &self.rules, context)?;
        let game = if self.misere { game.misere() } else { game };
        game.caveat().inspect(|caveat| context.watcher.warn(caveat));
        game.check_method(context)?;
        Ok(game)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Space")]
pub(super) struct SpaceArgs {
    /// The number of piles
    #[arg(long, value_name = "K", value_parser = parse_size, allow_negative_numbers = true)]
    piles: Option<u64>,
    /// The smallest pile [default: 0]
    #[arg(long, value_name = "A", value_parser = parse_size, allow_negative_numbers = true)]
    min: Option<u64>,
    /// The largest pile or heap
    #[arg(long, value_name = "M", value_parser = parse_size, allow_negative_numbers = true)]
    max: Option<u64>,
    /// The length of the strings: L, or A..B with both ends
    #[arg(long, value_name = "L", value_parser = parse_span, allow_negative_numbers = true)]
    length: Option<(u64, u64)>,
    /// Narrow one column, as in p1=10 or p2=0..1e6; repeatable
    #[arg(long, value_name = "COLUMN=A..B", value_parser = str::parse::<grundy_games::ColumnRange>)]
    range: Vec<grundy_games::ColumnRange>,
}

impl SpaceArgs {
    pub(super) fn spec(&self) -> Bounds {
        Bounds {
            piles: self.piles,
            min: self.min,
            max: self.max,
            length: self.length.map(Into::into),
            ranges: self.range.clone(),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rows")]
pub(super) struct RowArgs {
    /// Keep only the rows of which this is true
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Names for a file's columns, as in n,grundy
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Option<Vec<String>>,
    /// The first index: of a bare column that is read [default: 0], or of a b-file that is written [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub offset: Option<i64>,
}

impl RowArgs {
    pub(super) fn is_used(&self) -> bool {
        self.filter.is_some() || self.columns.is_some() || self.offset.is_some()
    }

    pub(super) fn read(
        &self,
        path: &Path,
        offset: Option<i64>,
        settings: &Settings,
        context: &Context,
    ) -> Result<Rows> {
        let options = Reading {
            columns: self.columns.clone(),
            offset,
            goal: if settings.outcomes {
                grundy_core::Goal::Outcomes
            } else {
                grundy_core::Goal::Values
            },
        };
        Rows::from_file(path, &options, context)?
            .with_rules(&settings.rules)
            .filtered(self.filter.as_deref())
    }
}

/// Rows that are computed or read.
#[derive(Args)]
pub(super) struct Source {
    /// Read the rows from a file instead of computing them; - is standard input
    #[arg(long, value_name = "FILE")]
    pub table: Option<PathBuf>,
    /// Only MatchNim's positions whose value is not their sum
    #[arg(long, conflicts_with = "table")]
    exceptions: bool,
    #[command(flatten)]
    pub space: SpaceArgs,
    #[command(flatten)]
    pub rows: RowArgs,
}

impl Source {
    pub(super) fn open(
        &self,
        game: Option<&str>,
        settings: &Settings,
        context: &Context,
    ) -> Result<Rows> {
        self.open_with(game, self.rows.offset, settings, context)
    }

    /// `offset` is `--offset`, unless that is about the output.
    pub(super) fn open_with(
        &self,
        game: Option<&str>,
        offset: Option<i64>,
        settings: &Settings,
        context: &Context,
    ) -> Result<Rows> {
        let spec = self.space.spec();
        match (game, &self.table) {
            (Some(_), None) if self.rows.columns.is_some() || offset.is_some() => {
                reject!("--columns and --offset describe a file, but these rows are computed")
            }
            (Some(name), None) => {
                let mut recipe = grundy_enumerate::Recipe::new(
                    &settings.game(name, context)?,
                    &spec,
                    if settings.outcomes {
                        grundy_core::Goal::Outcomes
                    } else {
                        grundy_core::Goal::Values
                    },
                )?;
                if self.exceptions {
                    recipe = recipe.only_exceptions(context)?;
                }
                Rows::new(std::sync::Arc::new(recipe), &settings.rules, context)
                    .filtered(self.rows.filter.as_deref())
            }
            (None, Some(_)) if settings.misere => {
                reject!("--misere is about a game, but these rows are read from a file")
            }
            (None, Some(path)) if spec == Bounds::default() => {
                self.rows.read(path, offset, settings, context)
            }
            (None, Some(_)) => {
                reject!([
                    "`",
                    spec.message(),
                    "` describes a computed space; pick rows of a file with --where"
                ])
            }
            (Some(_), Some(_)) => {
                reject!(
                    "give a game or --table, not both; `grundy compare` tests a file against a game"
                )
            }
            (None, None) => reject!("give a game and a space, or --table FILE"),
        }
    }
}

/// Rewrites the positions and claims that would be taken for flags.
pub(super) fn protect(mut words: Vec<OsString>) -> Vec<OsString> {
    let is_signs = |word: &OsString| {
        word.to_str()
            .is_some_and(|word| !word.is_empty() && word.chars().all(|sign| "+-−–".contains(sign)))
    };
    if words.iter().any(|word| word == "solve") {
        // Before another word, `--` is the usual end of the flags.
        let ends_flags = |pair: &[OsString]| {
            pair[0] == "--" && (is_signs(&pair[1]) || !pair[1].to_string_lossy().starts_with('-'))
        };
        if let Some(place) = words.windows(2).position(ends_flags) {
            words.remove(place);
        }
        for place in 1..words.len() {
            if is_signs(&words[place])
                && words[place - 1] != "--batch"
                && words[place - 1] != "--file"
            {
                words[place] = format!(" {}", words[place].to_string_lossy()).into();
            }
        }
    }
    for word in &mut words {
        if let Some(claim) = word.to_str().filter(|word| {
            word.starts_with('-') && !word.starts_with("--") && word.contains(['=', '<', '>'])
        }) {
            *word = format!(" {claim}").into();
        }
    }
    words
}
