//! Proofs of claims for positions of every size. `docs/proving.md` gives the argument.

mod by_period;
mod obligations;
mod smt;
mod solver;
mod statement;
mod width;

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::path::PathBuf;
use std::time::Duration;

use grundy_core::{Context, ErrorKind, Result, words};
use grundy_enumerate::files::AtomicFile;
use grundy_enumerate::{Rows, json_value};
use grundy_games::{Bounds, Game, Position};
use grundy_lang::{Column, Formula, Value};
use itertools::Itertools;
use serde_json::json;

use self::obligations::{Obligation, Obligations, Problem};
use self::solver::{Answer, Solver};
use self::statement::Statement;
use crate::check::check;

/// The rows searched for a counterexample before any proof is tried.
const FIRST_ROWS: u32 = 20_000;
/// The time for that search, and for confirming a counterexample.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub struct ProveOptions {
    pub piles: Option<u64>,
    pub min: Option<u64>,
    /// Claims with bit operations are shown for piles and state below 2 to this power.
    pub bits: u32,
    pub solver: PathBuf,
    /// For each obligation.
    pub timeout: Duration,
    pub emit: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Proved,
    Bounded,
    Conditional,
    Refuted,
    Unknown,
}

pub struct Conclusion {
    pub status: Status,
    claim: String,
    subject: String,
    /// How it was shown, what is assumed, or what stood in the way.
    reason: String,
    counterexample: Option<Vec<(String, Value)>>,
}

impl Conclusion {
    pub fn json(&self) -> serde_json::Value {
        let row = |row: &Vec<(String, Value)>| {
            row.iter()
                .map(|(name, value)| (name.clone(), json_value(value)))
                .collect::<serde_json::Map<_, _>>()
        };
        let status = format!("{:?}", self.status).to_lowercase();
        json!({"status": status, "claim": self.claim, "reason": self.reason, "counterexample": self.counterexample.as_ref().map(row)})
    }
}

impl Display for Conclusion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{:?}: {}\nFor {}: {}",
            self.status, self.claim, self.subject, self.reason
        )?;
        self.counterexample.iter().try_for_each(|row| {
            write!(
                out,
                " {}",
                row.iter()
                    .map(|(name, value)| format!("{name} = {value}"))
                    .join(", ")
            )
        })
    }
}

/// Why an attempt ended without a proof.
enum Setback {
    /// A row on which the game's solver disagrees with the claim.
    Refuted(Vec<Value>),
    Unknown(String),
    Failed(grundy_core::Error),
}

impl From<grundy_core::Error> for Setback {
    fn from(error: grundy_core::Error) -> Self {
        if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::Io) {
            Self::Failed(error)
        } else {
            Self::Unknown(error.worded(|mention| {
                mention
                    .setting()
                    .map_or_else(String::new, |setting| format!("--{}", setting.name()))
            }))
        }
    }
}

type Attempt<T> = std::result::Result<T, Setback>;

fn unknown<T>(reason: impl Display) -> Attempt<T> {
    Err(Setback::Unknown(reason.to_string()))
}

struct Prover<'a> {
    game: &'a Game,
    options: &'a ProveOptions,
    /// A small space, for its columns and names.
    rows: Rows,
    claim: Formula,
    /// The argument for a referee, if one is wanted and has been made.
    script: RefCell<Option<String>>,
    context: &'a Context,
}

/// The largest box of up to [`FIRST_ROWS`] rows.
fn small_space(game: &Game, options: &ProveOptions, context: &Context) -> Result<Rows> {
    let given = Bounds {
        piles: options.piles,
        min: options.min,
        ..Bounds::default()
    };
    let spec = |size: u64| game.shape().up_to(&given, size);
    let fits = |size: &u64| {
        game.space(&spec(*size))
            .is_ok_and(|space| space.count() <= FIRST_ROWS.into())
    };
    let most = if game.play().eq(&grundy_core::Play::Misere) && game.splits() {
        16
    } else {
        500
    };
    Rows::computed(
        game,
        &spec((1..=most).take_while(fits).last().unwrap_or(0)),
        grundy_core::Goal::Values,
        context,
    )
}

fn hurried(context: &Context) -> Context {
    context.unwatched().within(PATIENCE)
}

/// A line of comment in SMT-LIB, which no user's text can end.
fn comment(text: &str) -> String {
    format!(
        "; {}\n",
        text.split(|symbol: char| symbol.is_whitespace() || symbol.is_control())
            .filter(|word| !word.is_empty())
            .join(" ")
    )
}

/// What a referee must know of obligations that are not a finished proof.
fn caveat(attempted: &Attempt<(Status, String)>) -> &'static str {
    match attempted {
        Ok((Status::Conditional, _)) => {
            "; Conditional: the last answer was not unsat. The others show the claim if play always ends.\n"
        }
        Ok(_) => "",
        Err(Setback::Refuted(_)) => "; Refuted: the claim is false, so this is no proof.\n",
        Err(_) => {
            "; Unknown: not every obligation was discharged, so this is no proof as it stands.\n"
        }
    }
}

pub fn prove(
    game: &Game,
    claim: &str,
    options: &ProveOptions,
    context: &Context,
) -> Result<Conclusion> {
    let rows = small_space(game, options, &hurried(context))?;
    let (formula, names) = (rows.formula(claim)?, rows.schema().names.clone());
    let piles = options.piles.map_or(String::new(), |piles| {
        format!(" on {}", words::counted(piles, "pile"))
    });
    let subject = format!(
        "{game}{piles}{}",
        options
            .min
            .map_or(String::new(), |min| format!(" from {min} up"))
    );
    let count = rows.schema().piles.len();
    let ascending = count > 1 && game.piles().is_some_and(|piles| piles.is_unordered());
    let subject = if ascending {
        format!(
            "{subject}, written with p1 ≤ {}p{count}",
            if count > 2 { "… ≤ " } else { "" }
        )
    } else {
        subject
    };
    context.note_input(&options.solver);
    // The file is claimed first, so that a bad name is not found after a long proof.
    let emitted = options
        .emit
        .as_deref()
        .map(|path| AtomicFile::create(path, context))
        .transpose()?;
    let prover = Prover {
        game,
        options,
        rows,
        claim: formula,
        script: RefCell::default(),
        context,
    };
    let attempted = prover.attempt();
    let is_interrupted =
        matches!(&attempted, Err(Setback::Failed(error)) if error.kind() == ErrorKind::Interrupted);
    match (emitted.filter(|_| !is_interrupted), prover.script.take()) {
        (Some(mut file), Some(script)) => {
            file.write(
                (comment(&format!("{subject}: {claim}")) + caveat(&attempted) + &script).as_bytes(),
            )?;
            file.commit()?;
        }
        (Some(_), None) => context
            .watcher
            .warn("--emit writes nothing, since no obligations were derived"),
        (None, _) => {}
    }
    let (status, reason, row) = match attempted {
        Ok((status, reason)) => (status, reason, None),
        Err(Setback::Refuted(row)) => (
            Status::Refuted,
            "the game's solver contradicts it at".to_owned(),
            Some(row),
        ),
        Err(Setback::Unknown(reason)) => (Status::Unknown, reason, None),
        Err(Setback::Failed(error)) => return Err(error),
    };
    Ok(Conclusion {
        status,
        claim: claim.trim().to_owned(),
        subject,
        reason,
        counterexample: row.map(|row| names.into_iter().zip(row).collect()),
    })
}

impl Prover<'_> {
    fn attempt(&self) -> Attempt<(Status, String)> {
        let searched = match check(&self.rows, self.claim.text(), 1) {
            Ok(verdict) => verdict
                .counterexamples
                .into_iter()
                .next()
                .map_or(Ok(()), |first| Err(Setback::Refuted(first.row.into()))),
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::OutOfTime | ErrorKind::Memory | ErrorKind::Limit
                ) =>
            {
                Ok(())
            }
            Err(error) => Err(error.into()),
        };
        if searched.is_err() && self.options.emit.is_some() {
            // A referee may want the obligations of a false claim too; without them there is still a verdict.
            let _ = self.obligations(self.options.min.unwrap_or(0));
        }
        searched?;
        if self.game.piles().is_none() {
            return unknown(
                "no counterexample is among the short strings, but proofs need a fixed number of piles; `check` tests longer strings",
            );
        }
        if self.rows.schema().is_one_heap()
            && let Some(reason) = by_period::decide(self)?
        {
            return Ok((Status::Proved, reason));
        }
        // Moves mostly leave the piles from --min up, so the stronger claim is tried as well.
        match self.by_induction(self.options.min.unwrap_or(0)) {
            Err(Setback::Unknown(first)) if self.options.min > Some(0) => {
                let first_script = self.script.take();
                self.by_induction(0).map_err(|setback| match setback {
                    Setback::Unknown(_) => {
                        self.script.replace(first_script);
                        Setback::Unknown(first)
                    }
                    other => other,
                })
            }
            ended => ended,
        }
    }

    /// The obligations of an induction over the positions with piles of at least `from`.
    fn obligations(&self, from: u64) -> Attempt<Obligations> {
        let cells = self.rows.schema().names.len() - 1;
        if self
            .game
            .piles()
            .is_some_and(|piles| piles.count == grundy_games::PileCount::Heaps)
            && cells > 1
        {
            return unknown("this game's heaps are independent, so prove the claim about one heap");
        }
        let Some(rules) = self.game.rule_file(self.context) else {
            return unknown(
                "no period is proved by a short search (`grundy period` looks further), and there is no rule file to derive obligations from",
            );
        };
        let program = rules
            .compile(cells, self.context)
            .map_err(|error| error.at("its rules cannot be turned into obligations"))?;
        let statement = Statement::of(
            &self
                .claim
                .unroll(cells + 1, self.context)
                .map_err(|error| error.at("the claim is not supported"))?,
            cells,
        )?;
        let problem = Problem {
            program: &program,
            state: rules.state_count(),
            statement: &statement,
            min: self.options.min.unwrap_or(0),
            from,
            misere: self.game.play().eq(&grundy_core::Play::Misere),
            bits: self.options.bits,
        };
        let obligations = Obligations::derive(&problem, self.context)?;
        if self.options.emit.is_some() {
            self.script
                .replace(Some(obligations.script(&self.sizes(&obligations))));
        }
        Ok(obligations)
    }

    /// The positions that the obligations cover, in words.
    fn sizes(&self, obligations: &Obligations) -> String {
        let Some(bound) = &obligations.bound else {
            return "positions of every size".to_owned();
        };
        let schema = self.rows.schema();
        let state = schema
            .state
            .iter()
            .map(|&column| format!("`{}`", schema.names[column]))
            .join(", ");
        let cells = if state.is_empty() {
            "piles".to_owned()
        } else {
            format!("piles and state ({state})")
        };
        format!("all {cells} below 2^{}", bound.bits)
    }

    /// Fails unless a proof with a bound would cover some position that the claim speaks of.
    fn require_domain(&self, obligations: &Obligations, solver: &Solver) -> Attempt<()> {
        let Some(bound) = &obligations.bound else {
            return Ok(());
        };
        let vacuity = std::slice::from_ref(&bound.vacuity);
        let why = match solver.first_failure(&obligations.preamble, vacuity, self.context)? {
            Some((_, Answer::Fails(_) | Answer::FailsFarOut)) => return Ok(()),
            Some((_, Answer::Open(why))) => {
                format!(
                    "the solver could not decide whether {} ({why})",
                    bound.vacuity.meaning
                )
            }
            None => format!(
                "with bit operations or splits a proof covers only {}, and the claim speaks of none of those; raise --bits",
                self.sizes(obligations)
            ),
        };
        self.script.take();
        unknown(why)
    }

    fn by_induction(&self, from: u64) -> Attempt<(Status, String)> {
        let obligations = self.obligations(from)?;
        let solver = Solver::find(&self.options.solver, self.options.timeout, self.context)
            .map_err(|error| {
                if error.kind() == ErrorKind::Input {
                    Setback::Failed(error)
                } else {
                    error.into()
                }
            })?;
        self.require_domain(&obligations, &solver)?;
        if let Some((obligation, answer)) =
            solver.first_failure(&obligations.preamble, &obligations.all, self.context)?
        {
            return self.explain(obligation, answer);
        }
        let shown = format!(
            "{} discharged {}",
            solver.version,
            words::counted(obligations.all.len() as u64, "obligation")
        );
        let sizes = self.sizes(&obligations);
        for (measure, shrinks) in &obligations.measures {
            if solver
                .first_failure(
                    &obligations.preamble,
                    std::slice::from_ref(shrinks),
                    self.context,
                )?
                .is_none()
            {
                let status = if obligations.bound.is_some() {
                    Status::Bounded
                } else {
                    Status::Proved
                };
                return Ok((
                    status,
                    format!(
                        "it holds for {sizes}. {shown}, and play ends because every move lowers {measure}."
                    ),
                ));
            }
        }
        Ok((
            Status::Conditional,
            format!("it holds for {sizes} if play always ends, which was not shown. {shown}."),
        ))
    }

    /// A failed obligation means that the claim may be wrong at its position or at an option. The solver decides.
    fn explain<T>(&self, obligation: &Obligation, answer: Answer) -> Attempt<T> {
        let cells = match answer {
            Answer::Fails(cells) => cells,
            Answer::FailsFarOut => {
                return unknown(format!(
                    "it is not true that {}, at some position past 2^63",
                    obligation.meaning
                ));
            }
            Answer::Open(why) => {
                return unknown(format!(
                    "the solver could not decide whether {} ({why})",
                    obligation.meaning
                ));
            }
        };
        let width = cells.len();
        let position = Position::Piles(cells);
        let options = self
            .game
            .moves(&position, 20_000, self.context)
            .unwrap_or_default()
            .into_iter()
            .map(|step| step.to);
        self.refute(
            [position.clone()]
                .into_iter()
                .chain(options)
                .flat_map(|option| {
                    option
                        .piles()
                        .chunks(width)
                        .map(<[u64]>::to_vec)
                        .collect_vec()
                }),
        )?;
        unknown(format!(
            "it is not true that {}: see ({}). That alone does not refute the claim",
            obligation.meaning,
            position.piles().iter().join(", ")
        ))
    }

    /// Fails with the first of `positions` on which the game's solver contradicts the claim.
    fn refute(&self, positions: impl Iterator<Item = Vec<u64>>) -> Attempt<()> {
        let (solver, piles) = (
            self.game.solver(&hurried(self.context))?,
            self.rows.schema().piles.len(),
        );
        for mut cells in positions.filter(|cells| {
            cells[..piles]
                .iter()
                .all(|&pile| Some(pile) >= self.options.min)
        }) {
            if self.game.piles().is_some_and(|piles| piles.is_unordered()) {
                cells[..piles].sort_unstable();
            }
            // A position that is too large to solve is no evidence.
            let Ok(value) = solver.value(&Position::Piles(cells.clone())) else {
                break;
            };
            let columns = cells
                .iter()
                .chain([&value])
                .map(|&cell| Column::Ints(vec![cell as i64]))
                .collect_vec();
            if !self.claim.on_row(&columns, 0, self.context)?.truth() {
                return Err(Setback::Refuted(
                    columns.iter().map(|column| column.get(0)).collect(),
                ));
            }
        }
        Ok(self.context.poll()?)
    }
}
