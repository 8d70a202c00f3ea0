//! What a search for formulas finds.

use std::fmt::{self, Display};

use grundy_core::words::grouped;
use grundy_core::{Evidence, Setting};
use grundy_enumerate::Rows;
use grundy_lang::syntax::{Node, Style};
use serde::{Serialize, Serializer};

use super::roles::Target;
use super::shorthand::equal;

/// The formulas that were found for a table, of which there may be none.
///
/// Each was fitted on the smaller rows alone, and then found to hold on the larger ones too. They
/// display as a line each and a closing sentence, and serialise as the JSON of `grundy guess`.
#[derive(Clone, Debug, Serialize)]
pub struct Guesses {
    guesses: Vec<Guess>,
    fitted: u64,
    tested: u64,
    /// What the rows are, for a sentence.
    #[serde(skip)]
    subject: String,
    /// How the user asks for outcomes, if these rows have Grundy values.
    #[serde(skip)]
    outcomes_setting: Option<String>,
}

impl Guesses {
    pub(super) fn new(
        claims: Vec<Claim>,
        fitted: usize,
        tested: usize,
        target: &Target,
        rows: &Rows,
    ) -> Self {
        let fitted = fitted as u64;
        let tested = tested as u64;
        let guess = |claim| Guess {
            claim,
            evidence: Evidence::Checked,
            fitted,
            tested,
        };
        let outcomes_setting = || rows.context().word(&Setting::Outcomes.into());
        Self {
            guesses: claims.into_iter().map(guess).collect(),
            fitted,
            tested,
            subject: rows.describe(),
            outcomes_setting: (*target == Target::Grundy).then(outcomes_setting),
        }
    }

    /// The shortest guess, if there is any.
    pub fn best(&self) -> Option<&Guess> {
        self.guesses.first()
    }

    /// The guesses, shortest first.
    pub fn all(&self) -> &[Guess] {
        &self.guesses
    }

    /// The number of rows that the search saw.
    pub fn fitted(&self) -> u64 {
        self.fitted
    }

    /// The number of larger rows that were kept from it, to test its formulas on.
    pub fn tested(&self) -> u64 {
        self.tested
    }
}

impl Display for Guesses {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fitted = grouped(self.fitted);
        let tested = grouped(self.tested);
        let subject = &self.subject;
        if self.guesses.is_empty() {
            write!(
                out,
                "No closed form found: nothing fitted on the {fitted} smaller rows of {subject} \
                 holds on the {tested} larger. More rows may help"
            )?;
            return match &self.outcomes_setting {
                Some(outcomes) => write!(
                    out,
                    ", or {outcomes} may show a pattern in the losing positions."
                ),
                None => write!(out, "."),
            };
        }
        for guess in &self.guesses {
            writeln!(out, "{guess}")?;
        }
        write!(
            out,
            "Fitted on the {fitted} smaller rows of {subject}, then checked on {tested} larger \
             ones; not proved."
        )
    }
}

/// A claim that holds on every row of a table.
///
/// It displays as the claim, such as `g == xor(p)`, which can be checked or proved as it stands.
#[derive(Clone, Debug, Serialize)]
pub struct Guess {
    claim: Claim,
    #[serde(rename = "status")]
    evidence: Evidence,
    fitted: u64,
    tested: u64,
}

impl Guess {
    /// How well the claim is known.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }
}

impl Display for Guess {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.claim.fmt(out)
    }
}

/// The claim that a formula gives the target. It displays and serialises as people write it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Claim(Node);

impl Claim {
    pub fn new(target: &Target, formula: Node) -> Self {
        Self(equal(target.tree(), formula))
    }

    /// How much there is to read.
    pub fn length(&self) -> usize {
        self.to_string().len()
    }
}

impl Display for Claim {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.printed(Style::Readable).fmt(out)
    }
}

impl Serialize for Claim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
