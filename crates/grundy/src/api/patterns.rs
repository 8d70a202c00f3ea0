//! Checking, guessing and proving. The results are plain data, so they need no wrappers.

use grundy_patterns::classify::{Classification, classify};
use grundy_patterns::families::{Families, fit_and_test};
use grundy_patterns::guess::{GuessOptions, Guesses, guess};
use grundy_patterns::prove::{Proof, ProveOptions, prove, prove_families};
use grundy_patterns::{Verdict, check, compare};

use super::claim::Claim;
use super::error::Result;
use super::game::Game;
use super::settings::Settings;
use super::table::Table;

impl Table {
    /// Tests a claim on every row.
    pub fn check(&self, claim: &Claim, settings: &Settings) -> Result<Verdict> {
        let rows = self.open(settings)?;
        Ok(check::check(&rows, &claim.text, settings.counterexamples)?)
    }

    /// Tests that every row has the value or the outcome that `game` gives its position.
    pub fn compare(&self, game: &Game, settings: &Settings) -> Result<Verdict> {
        let rows = self.open(settings)?;
        let shown = settings.counterexamples;
        Ok(compare::compare(&game.inner, &rows, shown)?)
    }

    /// Tests its positions against each class of misère play. Its rows must be still to be computed.
    ///
    /// ```
    /// use grundy::{Decision, Game, MisereClass, Settings, Space};
    ///
    /// let settings = Settings::new();
    /// let table = "nim".parse::<Game>()?.table(&Space::up_to(5).piles(2), &settings)?;
    /// let classes = table.classify(&settings)?;
    /// assert_eq!(classes.decision(MisereClass::Miserable), Decision::Checked);
    /// assert_eq!(classes.witness(MisereClass::Pet), Some(&[2, 2].into()));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn classify(&self, settings: &Settings) -> Result<Classification> {
        Ok(classify(&self.open(settings)?)?)
    }

    /// Seeks formulas for its values, from the numbers alone.
    ///
    /// They are fitted on the smaller rows, and kept only if they hold on the larger ones too.
    pub fn guess(&self, settings: &Settings) -> Result<Guesses> {
        self.guess_with(&GuessOptions::new(), settings)
    }

    /// The same with options: for the positions of one value, or with proofs.
    ///
    /// ```
    /// use grundy::{Evidence, Game, GuessOptions, ProveOptions, Settings, Space};
    ///
    /// let settings = Settings::new();
    /// let table = "nim".parse::<Game>()?.table(&Space::up_to(30).piles(2), &settings)?;
    /// let options = GuessOptions::new().value(1).prove(ProveOptions::new());
    /// let guesses = table.guess_with(&options, &settings)?;
    ///
    /// let best = guesses.best().expect("a condition fits");
    /// assert_eq!(best.to_string(), "(g == 1) == (xor(p) == 1)");
    /// assert_eq!(best.evidence(), Evidence::Proved);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn guess_with(&self, options: &GuessOptions, settings: &Settings) -> Result<Guesses> {
        Ok(guess(&self.open(settings)?, options)?)
    }

    /// Fits a thin set of rows, such as the losing ones, as a few arithmetic progressions.
    ///
    /// They are fitted on the rows with piles up to `fit`, and tested on the others.
    ///
    /// ```
    /// use grundy::{Game, Settings, Space};
    ///
    /// let settings = Settings::new();
    /// let table = "nim".parse::<Game>()?.table(&Space::up_to(40).piles(2), &settings)?;
    /// let families = table.filter(&"lose".parse()?).families(20, &settings)?;
    /// assert!(families.holds());
    /// assert_eq!(families.all()[0].step(), [1, 1, 0]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn families(&self, fit: u64, settings: &Settings) -> Result<Families> {
        Ok(fit_and_test(&self.open(settings)?, fit)?)
    }
}

impl Game {
    /// Tries to prove a claim for positions of every size.
    ///
    /// Proofs by a period and by automata need no other program. A proof by induction needs z3,
    /// and it is an error if that is missing and no other method decides the claim.
    ///
    /// ```
    /// use grundy::{Game, Proof, Settings};
    ///
    /// let settings = Settings::new();
    /// let kayles: Game = "kayles".parse()?;
    /// assert!(kayles.prove(&"g <= 8".parse()?, &settings)?.is_proved());
    ///
    /// match kayles.prove(&"g < 8".parse()?, &settings)? {
    ///     Proof::Refuted(refutation) => assert_eq!(refutation.position(), &[27].into()),
    ///     other => panic!("{other}"),
    /// }
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn prove(&self, claim: &Claim, settings: &Settings) -> Result<Proof> {
        self.prove_with(claim, &ProveOptions::new(), settings)
    }

    /// The same with options, such as the number of piles.
    pub fn prove_with(
        &self,
        claim: &Claim,
        options: &ProveOptions,
        settings: &Settings,
    ) -> Result<Proof> {
        let context = self.start(settings)?;
        Ok(prove(&self.inner, &claim.text, options, &context)?)
    }

    /// For MatchNim: decides whether some [`Families`] are exactly its exceptions, for piles of
    /// every size. The table has the columns that they display with, and includes the positions
    /// with empty piles. Of the options, only the number of piles applies, and it may be left out.
    ///
    /// ```
    /// use grundy::{Game, ProveOptions, ReadOptions, Settings, Space, Table};
    ///
    /// let settings = Settings::new();
    /// let matchnim: Game = "matchnim".parse()?;
    /// let table = matchnim.table(&Space::up_to(60).piles(5), &settings)?;
    /// let families = table.exceptions(&settings)?.families(40, &settings)?;
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("families.csv");
    /// std::fs::write(&path, families.to_string()).unwrap();
    ///
    /// let families = Table::load(&path, &ReadOptions::new(), &settings)?;
    /// assert!(matchnim.prove_families(&families, &ProveOptions::new(), &settings)?.is_proved());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn prove_families(
        &self,
        families: &Table,
        options: &ProveOptions,
        settings: &Settings,
    ) -> Result<Proof> {
        let rows = families.open(settings)?;
        Ok(prove_families(&self.inner, &rows, options)?)
    }
}
