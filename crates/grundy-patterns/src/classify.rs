//! Which misère classes a game is in, as far as some of its positions tell.

use std::collections::HashMap;
use std::fmt::{self, Display};

use grundy_core::misere::{CLASSES, Genus, MisereClass};
use grundy_core::words::counted;
use grundy_core::{Result, reject};
use grundy_enumerate::{Block, Rows};
use grundy_games::Position;
use serde::{Serialize, Serializer};

use crate::decision::Decision;
use crate::examine::size;

/// Tests every row of a computed table against each class.
pub fn classify(rows: &Rows) -> Result<Classification> {
    let Some(recipe) = rows.recipe() else {
        reject!(
            "only rows that are still to be computed can be classified; give a game and a space"
        );
    };
    let solver = recipe.game.nature_solver(rows.context())?;
    let examine_block = |part: &mut Survey, block: &Block| {
        for row in 0..block.rows {
            let mut cells = block.row(row);
            cells.pop();
            let position = recipe.game.shape().position(&cells)?;
            let nature = solver.nature(&position)?;
            let size = size(rows, block, row);
            for class in nature.breaches {
                let witness = Witness {
                    position: position.clone(),
                    genus: nature.genus.clone(),
                    size,
                };
                part.note(class, Breach { failed: 1, witness });
            }
        }
        part.rows += block.rows as u64;
        Ok(())
    };
    let mut survey = Survey::default();
    rows.scan(&[], examine_block, |part| {
        survey.rows += std::mem::take(&mut part.rows);
        for (class, breach) in part.breaches.drain() {
            survey.note(class, breach);
        }
        Ok(())
    })?;
    Ok(Classification {
        subject: rows.describe(),
        survey,
    })
}

/// What was found on some consecutive rows.
#[derive(Clone, Debug, Default)]
struct Survey {
    rows: u64,
    breaches: HashMap<MisereClass, Breach>,
}

impl Survey {
    /// Adds what later rows show against `class`.
    fn note(&mut self, class: MisereClass, later: Breach) {
        let Some(known) = self.breaches.get_mut(&class) else {
            self.breaches.insert(class, later);
            return;
        };
        known.failed += later.failed;
        if later.witness.size < known.witness.size {
            known.witness = later.witness;
        }
    }
}

/// The positions that do not fit one class.
#[derive(Clone, Debug)]
struct Breach {
    failed: u64,
    /// The smallest, and of those the first.
    witness: Witness,
}

#[derive(Clone, Debug)]
struct Witness {
    position: Position,
    genus: Genus,
    size: i128,
}

/// For each misère class, whether the positions of a space fit it.
///
/// It displays as the `classify` command prints it, and serialises to that command's JSON.
#[derive(Clone, Debug)]
pub struct Classification {
    subject: String,
    survey: Survey,
}

impl Classification {
    /// The number of positions that were tested.
    pub fn checked(&self) -> u64 {
        self.survey.rows
    }

    /// Whether all of them fit `class`. That proves nothing of any others.
    pub fn decision(&self, class: MisereClass) -> Decision {
        match (self.checked(), self.witness(class)) {
            (0, _) => Decision::Undecided,
            (_, None) => Decision::Checked,
            (_, Some(_)) => Decision::False,
        }
    }

    /// The smallest position that does not fit `class`.
    pub fn witness(&self, class: MisereClass) -> Option<&Position> {
        Some(&self.survey.breaches.get(&class)?.witness.position)
    }
}

impl Display for Classification {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{}: {}",
            self.subject,
            counted(self.checked(), "position")
        )?;
        for class in CLASSES {
            write!(out, "\n{:12}{}", class.to_string(), self.decision(class))?;
            if let Some(Breach { failed, witness }) = self.survey.breaches.get(&class) {
                let Witness {
                    position, genus, ..
                } = witness;
                write!(
                    out,
                    " at {}; the least is {position}, of genus {genus}",
                    counted(*failed, "position")
                )?;
            }
        }
        Ok(())
    }
}

impl Serialize for Classification {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct WitnessJson<'a> {
            position: &'a Position,
            grundy: u64,
            g_misere: u64,
            genus: String,
        }
        #[derive(Serialize)]
        struct ClassJson<'a> {
            class: MisereClass,
            holds: Decision,
            failed: u64,
            witness: Option<WitnessJson<'a>>,
        }
        #[derive(Serialize)]
        struct Json<'a> {
            checked: u64,
            classes: [ClassJson<'a>; CLASSES.len()],
        }
        let of_class = |class| {
            let breach = self.survey.breaches.get(&class);
            ClassJson {
                class,
                holds: self.decision(class),
                failed: breach.map_or(0, |breach| breach.failed),
                witness: breach.map(|Breach { witness, .. }| WitnessJson {
                    position: &witness.position,
                    grundy: witness.genus.grundy,
                    g_misere: witness.genus.misere(),
                    genus: witness.genus.to_string(),
                }),
            }
        };
        Json {
            checked: self.checked(),
            classes: CLASSES.map(of_class),
        }
        .serialize(serializer)
    }
}
