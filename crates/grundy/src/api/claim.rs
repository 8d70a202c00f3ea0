//! Statements about positions.

use std::fmt::{self, Display};
use std::str::FromStr;

use grundy_lang::syntax::Node;
use grundy_patterns::guess::Guess;

use super::error::{Error, Result};

/// A statement about a position and its value, such as `g == sum(p)`.
///
/// It is an expression as in Python, over exact integers. It may name the piles `p1`, `p2`, … or
/// the list `p` of them, the heap `n`, the Grundy value `g`, and the truths `lose` and `win`. The
/// manual's page on claims has the whole language.
///
/// Parsing checks the syntax. The names get their meaning from the table or game that it is put to.
///
/// ```
/// use grundy::{Claim, Game, Settings, Space};
///
/// let claim: Claim = "lose == (min(p) == floor_phi(abs(p1 - p2)))".parse()?;
/// assert!("lose == (".parse::<Claim>().is_err());
///
/// let settings = Settings::new();
/// let table = "wythoff".parse::<Game>()?.table(&Space::up_to(500), &settings)?;
/// assert!(table.check(&claim, &settings)?.holds());
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Claim {
    /// Errors and results quote it as it was written.
    pub(crate) text: String,
}

impl FromStr for Claim {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<Node>()?;
        let text = text.to_owned();
        Ok(Self { text })
    }
}

impl From<&Guess> for Claim {
    fn from(guess: &Guess) -> Self {
        let text = guess.to_string();
        Self { text }
    }
}

/// As it was written.
impl Display for Claim {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}
