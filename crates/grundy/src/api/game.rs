//! Games, and the ways to make one.

use std::fmt::{self, Debug, Display};
use std::path::Path;
use std::str::FromStr;

use grundy_core::{Context, Mention, Play, message};
use grundy_enumerate::read::Input;
use grundy_games::catalogue::{self, Listing};
use grundy_games::{Position, names_a_graph};

use super::claim::Claim;
use super::error::{Error, Result};
use super::ruleset::{Adapter, Ruleset};
use super::settings::{Inputs, Settings};

/// The name of a game whose rule file is only a text.
const UNNAMED_RULES: &str = "rule.game";
/// A position that is loaded is held as a line, as the whole text, and as a position.
const COPIES_OF_A_POSITION: usize = 3;

/// An impartial game: its rules, and who wins when the moves run out. It is cheap to clone.
///
/// A game comes from a name, from the text of a rule file, or from a [`Ruleset`] in Rust.
///
/// ```
/// use grundy::{Game, Outcome, Settings};
///
/// let settings = Settings::new();
///
/// let wythoff: Game = "wythoff".parse()?;
/// assert_eq!(wythoff.solve([3, 5], &settings)?.outcome, Outcome::P);
///
/// let halving = Game::from_rules("piles n\nmove choose t in 1..n // 2; n -= t")?;
/// assert_eq!(halving.solve([10], &settings)?.grundy, Some(5));
///
/// let misere_nim = "nim".parse::<Game>()?.misere();
/// assert_eq!(misere_nim.solve([1, 1], &settings)?.outcome, Outcome::N);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    pub(crate) inner: grundy_games::Game,
    pub(crate) inputs: Inputs,
}

impl Game {
    /// The game of this name, such as `octal:0.77`, `misere:moore:2` or `path/to/my.game`.
    ///
    /// Parsing a name does the same with the default settings.
    pub fn named(name: &str, settings: &Settings) -> Result<Self> {
        let context = settings.start();
        let inner = grundy_games::Game::parse(name, &settings.rules, &context)?;
        if let Some(caveat) = inner.caveat() {
            context.warn(caveat);
        }
        let inputs = context.inputs();
        Ok(Self { inner, inputs })
    }

    /// The game that the text of a rule file states, with the defaults of its parameters.
    ///
    /// For other parameters, give the text a name with [`Settings::rule_file`].
    pub fn from_rules(text: &str) -> Result<Self> {
        let settings = Settings::new().rule_file(UNNAMED_RULES, text);
        Self::named(UNNAMED_RULES, &settings)
    }

    /// The game whose rules are your own code.
    pub fn custom(ruleset: impl Ruleset) -> Self {
        Self {
            inner: grundy_games::Game::custom(Adapter(ruleset)),
            inputs: Inputs::new(),
        }
    }

    /// Every game that has a name, with its rule in one line.
    pub fn catalogue() -> Vec<Listing> {
        catalogue::listings()
    }

    /// The rule file of a game of the catalogue, to start your own from.
    pub fn catalogue_rules(name: &str, settings: &Settings) -> Result<String> {
        let without_parameters = name.split(':').next().unwrap_or(name);
        if let Some(text) = catalogue::rule_text(without_parameters) {
            return Ok(text.to_owned());
        }
        let game = Self::named(name, settings)?;
        let message = message![
            "{game} is built in, and has no rule file; ",
            Mention::RuleFile("laskers-nim".to_owned()),
            " gives one for a game of heaps"
        ];
        Err(grundy_core::Error::input(message).into())
    }

    /// The same game, in which the last player to move loses.
    #[must_use]
    pub fn misere(self) -> Self {
        let inner = self.inner.misere();
        Self { inner, ..self }
    }

    /// Who wins when the moves run out.
    pub fn play(&self) -> Play {
        self.inner.play()
    }

    /// What its rule file claims of it. Such claims are about normal play alone.
    pub fn claim(&self) -> Option<Claim> {
        if self.play() != Play::Normal {
            return None;
        }
        let rules = self.inner.rule_file(&Context::default())?;
        let text = match &rules.claims[..] {
            [] => return None,
            [only] => only.clone(),
            several => format!("({})", several.join(") and (")),
        };
        Some(Claim { text })
    }

    /// Reads one of its positions as people type it, such as `1 3 3`, `++-+` or `grid:3x4`.
    pub fn position(&self, text: &str) -> Result<Position> {
        Ok(self.inner.shape().parse(text)?)
    }

    /// Reads the one position in a file, which may have many lines. The path `-` is standard input.
    pub fn load_position(&self, path: impl AsRef<Path>, settings: &Settings) -> Result<Position> {
        let context = settings.start();
        let input = Input::once(path.as_ref(), &context)?;
        let mut lines = input.lines(&context)?;
        let mut text = String::new();
        while let Some(line) = lines.next_line()? {
            // A row of a board can look like a comment, and errors in a graph name their lines.
            if !line.is_comment() || self.inner.is_on_graphs() {
                text.extend([line.text, "\n"]);
            }
            let bytes = COPIES_OF_A_POSITION * text.len();
            context.need_memory(bytes as f64, "so long a position")?;
        }
        let position = self.inner.shape().parse(&text);
        Ok(position.map_err(|error| match self.inner.is_on_graphs() {
            true => error.at(input.name()),
            false => error,
        })?)
    }

    /// A position as it is given to `solve`, where a graph may be the path of a file.
    pub(crate) fn typed_position(&self, text: &str, settings: &Settings) -> Result<Position> {
        let path = text.trim();
        let may_be_path = self.inner.is_on_graphs() && !names_a_graph(path) && !text.contains('\n');
        if !may_be_path {
            return self.position(text);
        }
        if path == "-" || Path::new(path).is_file() {
            return self.load_position(path, settings);
        }
        match self.position(text) {
            // The error should then say that the file is missing.
            Err(_) if looks_like_a_file_name(path) => self.load_position(path, settings),
            position => position,
        }
    }

    /// The context of a call on it. Fails if it lacks the method that `settings` ask for.
    pub(crate) fn start(&self, settings: &Settings) -> Result<Context> {
        let context = settings.start_from(&self.inputs);
        self.inner.check_method(&context)?;
        Ok(context)
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::named(name, &Settings::new())
    }
}

/// Its name in the standard form, such as `octal:0.77` for Kayles.
impl Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.inner, out)
    }
}

impl Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Game").field(&self.to_string()).finish()
    }
}

/// Whether it has an ending such as `.txt`, and no colon as the name of a graph has.
fn looks_like_a_file_name(text: &str) -> bool {
    let ending = Path::new(text).extension().unwrap_or_default();
    ending.to_string_lossy().starts_with(char::is_alphanumeric) && !text.contains(':')
}
