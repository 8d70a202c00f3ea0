//! The guessers, in the order of their turns.

use grundy_core::{ErrorKind, Goal, Result};
use serde::Serialize;

use super::data::Data;
use super::judge::Judge;
use super::search::{Manner, Search};
use super::{
    beatty, bit_columns, blocks, exceptions, expressions, parts, periodic, recurrence, relations,
    residues, translations, unions,
};

pub(super) struct Guesser {
    /// What it looks for, as an item of a list in a sentence.
    form: &'static str,
    /// Whether it can say anything about such rows.
    suits: fn(&Data) -> bool,
    when: When,
    manner: Manner,
    guess: fn(&mut Search) -> Result<()>,
}

/// When a guesser is worth its time.
#[derive(Clone, Copy)]
enum When {
    Always,
    WithoutPlainGuess,
    WithoutGuess,
}

/// The quickest come first.
pub(super) const GUESSERS: &[Guesser] = &[
    Guesser {
        form: "periods",
        suits: |data| data.as_sequence().is_some(),
        when: When::Always,
        manner: Manner::Modest,
        guess: periodic::guess,
    },
    Guesser {
        form: "Beatty sequences",
        suits: beatty::suits,
        when: When::WithoutPlainGuess,
        manner: Manner::Modest,
        guess: beatty::guess,
    },
    Guesser {
        form: "columns of bits",
        suits: |data| data.goal == Goal::Outcomes && data.has_only_piles(),
        when: When::Always,
        manner: Manner::Modest,
        guess: bit_columns::guess,
    },
    Guesser {
        form: "families of exceptions",
        suits: Data::has_pile_list,
        when: When::Always,
        manner: Manner::Modest,
        guess: exceptions::guess,
    },
    // A periodic sequence has a recurrence too, but that hides its form.
    Guesser {
        form: "recurrences",
        suits: |data| data.goal == Goal::Values && data.as_sequence().is_some(),
        when: When::WithoutGuess,
        manner: Manner::Modest,
        guess: recurrence::guess,
    },
    Guesser {
        form: "small expressions",
        suits: Data::is_function,
        when: When::Always,
        manner: Manner::Modest,
        guess: expressions::guess,
    },
    Guesser {
        form: "linear and quadratic relations",
        suits: |data| data.goal == Goal::Outcomes && data.has_several_small_inputs(),
        when: When::Always,
        manner: Manner::Bold,
        guess: relations::guess,
    },
    Guesser {
        form: "nim-sums over parts",
        suits: parts::suits,
        when: When::WithoutGuess,
        manner: Manner::Bold,
        guess: parts::guess,
    },
    Guesser {
        form: "tables of residues",
        suits: Data::has_several_small_inputs,
        when: When::WithoutPlainGuess,
        manner: Manner::Bold,
        guess: residues::guess,
    },
    Guesser {
        form: "unions of linear pieces",
        suits: |data| data.goal == Goal::Outcomes && data.has_several_small_inputs(),
        when: When::WithoutPlainGuess,
        manner: Manner::Bold,
        guess: unions::guess,
    },
    Guesser {
        form: "periods in several dimensions",
        suits: translations::suits,
        when: When::WithoutPlainGuess,
        manner: Manner::Bold,
        guess: translations::guess,
    },
    Guesser {
        form: "quotients and remainders apart",
        suits: Data::has_several_small_inputs,
        when: When::WithoutPlainGuess,
        manner: Manner::Bold,
        guess: blocks::guess,
    },
    Guesser {
        form: "shifted arguments and rarer functions",
        suits: Data::is_function,
        when: When::WithoutGuess,
        manner: Manner::Bold,
        guess: expressions::guess_further,
    },
];

/// What came of looking for one form. Its fields are keys of the JSON.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Trial {
    pub form: &'static str,
    #[serde(rename = "result")]
    pub turnout: Turnout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Turnout {
    Found,
    Nothing,
    /// The unseen rows could not tell this form from noise.
    TooFewRows,
    OutOfTime,
}

impl Guesser {
    /// None if there is no call for it.
    pub fn take_turn(&self, search: &mut Search) -> Result<Option<Trial>> {
        let is_wanted = match self.when {
            When::Always => true,
            When::WithoutPlainGuess => !search.has_plain_guess(),
            When::WithoutGuess => !search.has_guess(),
        };
        if !is_wanted || !(self.suits)(search.data) {
            return Ok(None);
        }
        search.manner = self.manner;
        let judge = search.judge;
        let seek = || {
            let before = search.guesses();
            search.context.poll()?;
            (self.guess)(search)?;
            Ok(search.guesses() > before)
        };
        let turnout = match self.manner {
            Manner::Modest => Turnout::of(judge, seek)?,
            Manner::Bold => Turnout::of_bold(judge, seek)?,
        };
        Ok(Some(Trial {
            form: self.form,
            turnout,
        }))
    }
}

impl Turnout {
    /// Runs `seek`, which says whether it has found anything.
    fn of(judge: &Judge, seek: impl FnOnce() -> Result<bool>) -> Result<Self> {
        match seek() {
            Ok(true) => Ok(Self::Found),
            Ok(false) => Ok(Self::Nothing),
            // The deadline that has passed may be the caller's own.
            Err(error) if error.kind() == ErrorKind::OutOfTime => {
                judge.context().poll().map(|()| Self::OutOfTime)
            }
            Err(error) => Err(error),
        }
    }

    /// The same, unless nothing that it finds could be accepted.
    pub fn of_bold(judge: &Judge, seek: impl FnOnce() -> Result<bool>) -> Result<Self> {
        match judge.has_bold_try() {
            true => Self::of(judge, seek),
            false => Ok(Self::TooFewRows),
        }
    }
}
