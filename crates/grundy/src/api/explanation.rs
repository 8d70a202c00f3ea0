//! Which method a table gets, why, and how long it would take.

use std::fmt::{self, Display};

use grundy_core::{ErrorKind, words};
use grundy_enumerate::count::count;
use grundy_games::Technique;
use serde::Serialize;

use super::error::{Error, Result};
use super::settings::Settings;
use super::table::Table;

/// How long the work is run for, to see how long all of it would take.
const SAMPLE_SECONDS: f64 = 1.5;

impl Table {
    /// Says which method computes its rows and why, with an estimate for [counting](Self::count)
    /// them. It takes about two seconds at most, however large the table is.
    pub fn explain(&self, settings: &Settings) -> Result<Explanation> {
        let rows = self.open(settings)?;
        let context = rows.context();
        let Some(approach) = rows.approach()? else {
            return Err(Error::input(
                "these rows are read, and not computed by any method",
            ));
        };
        let mut failure = None;
        let estimate = context.sample(SAMPLE_SECONDS, |sampling| {
            let counted = self
                .open_in(settings, sampling)
                .and_then(|rows| count(&rows, None));
            counted
                .map(drop)
                .inspect_err(|error| failure = Some(error.clone()))
        })?;
        let refusal = match failure {
            None => None,
            Some(error) => match error.kind() {
                ErrorKind::OutOfTime => None,
                ErrorKind::Limit | ErrorKind::Memory => Some(context.word(error.message())),
                _ => return Err(error.into()),
            },
        };
        Ok(Explanation {
            subject: rows.describe(),
            method: approach.technique,
            reasons: approach.reasons,
            seconds: estimate
                .filter(|_| refusal.is_none())
                .map(|estimate| estimate.likely),
            bytes: approach.bytes.map(|bytes| bytes as u64),
            refusal,
        })
    }
}

/// How the rows of a table are computed. It displays as `grundy explain` prints it.
///
/// A later release may choose a quicker method, and word its reasons otherwise.
///
/// ```
/// use grundy::{Game, Settings, Space, Technique};
///
/// let settings = Settings::new();
/// let table = "wythoff".parse::<Game>()?.table(&Space::up_to(500), &settings)?;
/// assert_eq!(table.explain(&settings)?.method, Technique::RunningSets);
///
/// let losing = table.filter(&"lose".parse()?);
/// assert_eq!(losing.explain(&settings)?.method, Technique::Sparse);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The game, the space and any filter.
    pub subject: String,
    /// The method.
    pub method: Technique,
    /// Sentences on what it does with this game, and on why no quicker one applies.
    pub reasons: Vec<String>,
    /// About how long counting the rows takes. None if a short trial did not show that.
    pub seconds: Option<f64>,
    /// About the most memory that the method takes, if that is known.
    pub bytes: Option<u64>,
    /// Why the work would be refused at once, if it would.
    pub refusal: Option<String>,
}

impl Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}\nMethod: {}", self.subject, self.method)?;
        for reason in &self.reasons {
            write!(out, "\n  {}", reason.replace('\n', "\n  "))?;
        }
        match (&self.refusal, self.seconds) {
            (Some(refusal), _) => write!(out, "\nRefused: {refusal}")?,
            (None, Some(..1.0)) => write!(out, "\nTime: under a second")?,
            (None, Some(seconds)) => write!(out, "\nTime: about {}", words::duration(seconds))?,
            (None, None) => write!(
                out,
                "\nTime: more than a second; a short trial did not show how much"
            )?,
        }
        match self.bytes {
            Some(bytes) => write!(out, "\nMemory: about {}", words::bytes(bytes as f64)),
            None => Ok(()),
        }
    }
}
