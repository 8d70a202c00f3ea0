//! What a search for formulas finds.

use std::fmt::{self, Display};

use grundy_core::Evidence;
use grundy_core::words::grouped;
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::automaton::GuessedAutomaton;
use super::claim::Claim;
use super::guessers::{Trial, Turnout};
use crate::prove::Proof;

/// The formulas that were found for a table, of which there may be none.
///
/// Each was fitted on the smaller rows alone, and then found to hold on the larger ones too. They
/// display as a line each and a closing sentence, and serialise as the JSON of `grundy guess`.
#[derive(Clone, Debug, Serialize)]
pub struct Guesses {
    pub(super) guesses: Vec<Guess>,
    pub(super) fitted: u64,
    pub(super) tested: u64,
    pub(super) automaton: Option<GuessedAutomaton>,
    pub(super) tried: Vec<Trial>,
    /// What the rows are, for a sentence.
    #[serde(skip)]
    pub(super) subject: String,
    /// If a set was sought, how many of the larger rows are in it.
    #[serde(skip)]
    pub(super) tested_members: Option<u64>,
    /// How the user asks for outcomes, if these rows have Grundy values.
    #[serde(skip)]
    pub(super) outcomes_setting: Option<String>,
    /// A sentence to end on.
    #[serde(skip)]
    pub(super) remark: Option<String>,
}

impl Guesses {
    /// The first guess, if there is any.
    pub fn best(&self) -> Option<&Guess> {
        self.guesses.first()
    }

    /// The guesses, the plainest first. If proofs were tried, the best known come first.
    pub fn all(&self) -> &[Guess] {
        &self.guesses
    }

    /// An automaton that agrees with every row. One is sought only if there is no formula.
    pub fn automaton(&self) -> Option<&GuessedAutomaton> {
        self.automaton.as_ref()
    }

    /// The number of rows that the search saw.
    pub fn fitted(&self) -> u64 {
        self.fitted
    }

    /// The number of larger rows that were kept from it, to test its formulas on.
    pub fn tested(&self) -> u64 {
        self.tested
    }

    fn write_failure(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fitted = grouped(self.fitted);
        let tested = grouped(self.tested);
        let subject = &self.subject;
        write!(
            out,
            "No closed form found: nothing fitted on the {fitted} smaller rows of {subject} \
             holds on the {tested} larger. More rows may help"
        )?;
        match &self.outcomes_setting {
            Some(outcomes) => write!(
                out,
                ", or {outcomes} may show a pattern in the losing positions."
            )?,
            None => write!(out, ".")?,
        }
        let headings = [
            (Turnout::Nothing, "Tried"),
            (Turnout::OutOfTime, "Out of time for"),
            (Turnout::TooFewRows, "Too few telling rows to test"),
        ];
        for (turnout, heading) in headings {
            let trials = self.tried.iter().filter(|trial| trial.turnout == turnout);
            let forms = trials.map(|trial| trial.form).collect_vec();
            if !forms.is_empty() {
                write!(out, "\n{heading}: {}.", forms.join("; "))?;
            }
        }
        if let Some(automaton) = &self.automaton {
            write!(
                out,
                "\nBut {automaton}. It was fitted on the smaller rows, then checked on the larger; \
                 not proved. `learn` seeks one with a proof."
            )?;
        }
        Ok(())
    }
}

impl Display for Guesses {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.guesses.is_empty() {
            return self.write_failure(out);
        }
        for guess in &self.guesses {
            if guess.standing() != Standing::Refuted {
                writeln!(out, "{guess}")?;
            }
        }
        let fitted = grouped(self.fitted);
        let tested = grouped(self.tested);
        let subject = &self.subject;
        write!(
            out,
            "Fitted on the {fitted} smaller rows of {subject}, then checked on {tested} larger ones"
        )?;
        // A thin set is tested mostly by these.
        if let Some(members) = self.tested_members {
            write!(out, ", {} of them in the set", grouped(members))?;
        }
        match self.guesses.iter().map(Guess::standing).min() {
            Some(Standing::Proved | Standing::Refuted) => write!(out, ".")?,
            _ => write!(out, "; not proved.")?,
        }
        for proof in self.guesses.iter().filter_map(Guess::proof) {
            write!(out, "\n{proof}")?;
        }
        if let Some(remark) = &self.remark {
            write!(out, "\n{remark}")?;
        }
        Ok(())
    }
}

/// A claim that holds on every row of a table.
///
/// It displays as the claim, such as `g == xor(p)`, which can be checked or proved as it stands.
#[derive(Clone, Debug)]
pub struct Guess {
    pub(super) claim: Claim,
    fitted: u64,
    tested: u64,
    pub(super) proof: Option<Proof>,
}

/// How well a guess is known, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Standing {
    Proved,
    Conditional,
    Bounded,
    Checked,
    Refuted,
}

impl Guess {
    pub(super) fn new(claim: Claim, fitted: u64, tested: u64) -> Self {
        Self {
            claim,
            fitted,
            tested,
            proof: None,
        }
    }

    /// How well the claim is known. One that is refuted beyond the table is still checked on it.
    pub fn evidence(&self) -> Evidence {
        match self.standing() {
            Standing::Proved => Evidence::Proved,
            _ => Evidence::Checked,
        }
    }

    /// What came of the attempt to [prove](super::GuessOptions::prove) it, if there was one.
    ///
    /// If the table has only some of a game's positions, a guess that is decided says so itself, as in
    /// `p1 != 3 or g == …`.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    pub(super) fn standing(&self) -> Standing {
        match self.proof {
            Some(Proof::Proved(_)) => Standing::Proved,
            Some(Proof::Conditional(_)) => Standing::Conditional,
            Some(Proof::Bounded(_)) => Standing::Bounded,
            Some(Proof::Refuted(_)) => Standing::Refuted,
            Some(Proof::Unknown(_)) | None => Standing::Checked,
        }
    }
}

impl Display for Guess {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.claim.fmt(out)
    }
}

impl Serialize for Guess {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Report<'a> {
            claim: &'a Claim,
            status: Standing,
            fitted: u64,
            tested: u64,
            #[serde(skip_serializing_if = "Option::is_none")]
            proof: Option<&'a Proof>,
        }
        let report = Report {
            claim: &self.claim,
            status: self.standing(),
            fitted: self.fitted,
            tested: self.tested,
            proof: self.proof(),
        };
        report.serialize(serializer)
    }
}
