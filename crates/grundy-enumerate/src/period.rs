//! The search for a game's period, and all that is known when it ends.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use grundy_core::heap::period::{Period, Proof, Terms, Theorem};
use grundy_core::heap::{HeapRule, Heaps, RareValues, Run, Values};
use grundy_core::pace::{Pace, Trend};
use grundy_core::words::{counted, grouped};
use grundy_core::{Context, ErrorKind, Result, reject};
use serde_json::json;

use crate::checkpoint::Checkpoint;
use crate::{Game, Position, Shape};

#[derive(Clone, Debug, Default)]
pub struct PeriodOptions {
    pub max: Option<u64>,
    pub exhaust: bool,
    pub outcomes: bool,
    /// A file, and the least time between saves.
    pub checkpoint: Option<(PathBuf, Duration)>,
}

/// Fails unless the game has one value for each heap, or each run of a string.
pub fn admit(game: &Game) -> Result<()> {
    match game.shape() {
        Shape::Heaps => Ok(()),
        Shape::Piles {
            count: Some(1),
            state,
            ..
        } if state.is_empty() => Ok(()),
        _ if game.heap_rule().is_some() => Ok(()),
        _ => reject!(
            "a period needs a game that is always played on one heap, which {game} is not; `grundy guess` takes any game"
        ),
    }
}

/// A bound that takes seconds, not hours.
fn default_max(game: &Game) -> u64 {
    match game.heap_rule() {
        None if game.is_misere() && game.splits() => 40,
        None | Some(HeapRule::Lasker) => 10_000,
        Some(HeapRule::Code(code)) if !code.is_octal() => 10_000,
        Some(HeapRule::Infinite(_) | HeapRule::Grundy) => 100_000,
        _ => 1_000_000,
    }
}

/// Brings `values` up to heap `max`. On an error they hold what was reached.
pub fn extend(game: &Game, values: &mut Values, max: u64, context: &Context) -> Result<()> {
    advance(
        game,
        values,
        Run {
            max,
            exhaust: true,
            ..Run::default()
        },
        context,
        &mut |_| Ok(()),
    )
    .map(drop)
}

fn advance(
    game: &Game,
    values: &mut Values,
    run: Run,
    context: &Context,
    pause: &mut dyn FnMut(&Values) -> Result<()>,
) -> Result<Option<Proof>> {
    admit(game)?;
    if let Some(rule) = game.heap_rule() {
        let mut heaps = Heaps::resume(&rule, std::mem::take(values), context);
        let proof = heaps.run(run, context, pause);
        *values = heaps.into_values();
        return proof;
    }
    // No theorem here is about misère play or a rule file, so these are only ever observed.
    context.need_memory(2.0 * run.max as f64, "so many heaps")?;
    let (solver, progress) = (
        game.solver(context)?,
        context.watcher.stage("heaps", Some(run.max)),
    );
    solver.expect(&Position::Piles(vec![run.max]))?;
    let work = format!("computing {game} to heap {}", grouped(run.max));
    let mut pace = Pace::new(context, &work, run.max, Trend::Rising);
    for heap in values.len() as u64..=run.max {
        pace.reach(heap)?;
        values.push(solver.value(&Position::Piles(vec![heap]))? as usize);
        progress.reach(heap);
        pause(values)?;
    }
    Ok(None)
}

/// A search that reports what it has even if it is cut short, beside the error that cut it.
pub fn search(
    game: &Game,
    values: &mut Values,
    max: u64,
    outcomes: bool,
    context: &Context,
) -> (Option<Findings>, Result<()>) {
    let ended = advance(
        game,
        values,
        Run {
            max,
            goal: if outcomes {
                grundy_core::Goal::Outcomes
            } else {
                grundy_core::Goal::Values
            },
            exhaust: false,
            patient: true,
        },
        context,
        &mut |_| Ok(()),
    );
    let len = values
        .len()
        .min(usize::try_from(max).map_or(usize::MAX, |max| max.saturating_add(1)));
    if ended
        .as_ref()
        .is_err_and(|error| error.kind() == ErrorKind::Interrupted)
    {
        return (None, ended.map(drop));
    }
    let proof = ended.clone().unwrap_or_else(|_| {
        Terms {
            values,
            len,
            goal: if outcomes {
                grundy_core::Goal::Outcomes
            } else {
                grundy_core::Goal::Values
            },
        }
        .prove(&game.heap_rule()?)
        .ok()
    });
    let last = proof
        .map(|proof| proof.last_heap)
        .or((len as u64).checked_sub(1));
    (
        last.map(|last| Findings::new(game, values, last, outcomes, proof)),
        ended.map(drop),
    )
}

#[derive(Clone, Debug)]
pub struct Findings {
    pub game: String,
    pub outcomes: bool,
    pub proof: Option<Proof>,
    /// Proved or observed.
    pub period: Option<Period>,
    /// The last heap that the answer rests on.
    pub computed: u64,
    pub max_value: u64,
    pub max_value_at: u64,
    pub last_losing: Option<u64>,
    rare: Option<(RareValues, Option<usize>)>,
    checksum: Option<u32>,
}

impl Findings {
    /// From the values up to `last`, and a proof if one lies among them.
    fn new(game: &Game, values: &Values, last: u64, outcomes: bool, proof: Option<Proof>) -> Self {
        let len = last as usize + 1;
        let observed = || {
            Terms {
                values,
                len,
                goal: if outcomes {
                    grundy_core::Goal::Outcomes
                } else {
                    grundy_core::Goal::Values
                },
            }
            .observed(game.heap_rule().as_ref())
        };
        let max_value = values.max(len);
        Self {
            game: game.to_string(),
            outcomes,
            proof,
            period: proof.map(|proof| proof.period).or_else(observed),
            computed: last,
            max_value: max_value as u64,
            max_value_at: values
                .iter()
                .position(|value| value == max_value)
                .unwrap_or(0) as u64,
            last_losing: (0..len)
                .rfind(|&heap| values.get(heap) == 0)
                .map(|heap| heap as u64),
            rare: None,
            checksum: None,
        }
    }

    pub fn status(&self) -> &'static str {
        match (self.proof, self.period) {
            (Some(_), _) => "proved",
            (None, Some(_)) => "observed",
            (None, None) => "none",
        }
    }

    /// The heaps n at which the theorem asks for G(n + period) to match G(n).
    fn window(&self) -> Option<(u64, u64)> {
        let Proof {
            period, last_heap, ..
        } = self.proof?;
        Some((period.preperiod, last_heap - period.period))
    }

    pub fn json(&self) -> serde_json::Value {
        let rare = self.rare.map(|(rare, last)| json!({"mask": rare.mask, "uses_heap_parity": rare.swapped_parity.is_some(), "heaps": rare.heaps, "last": last}));
        json!({
            "game": self.game,
            "status": self.status(),
            "preperiod": self.period.map(|period| period.preperiod),
            "period": self.period.map(|period| period.period),
            "saltus": self.period.map(|period| period.saltus),
            "computed": self.computed,
            "max_value": self.max_value,
            "max_value_at": self.max_value_at,
            "last_losing": self.last_losing,
            "theorem": self.proof.map(|proof| proof.theorem.to_string()),
            "window": self.window(),
            "rare": rare,
            "checksum": self.checksum.map(|checksum| format!("crc32:{checksum:08x}")),
        })
    }
}

impl Display for Findings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (subject, computed) = (
            if self.outcomes { "outcomes" } else { "values" },
            grouped(self.computed),
        );
        write!(out, "{}: ", self.game)?;
        match self.period {
            None => writeln!(
                out,
                "none. No period of the {subject} shows up to heap {computed}; a larger --max looks further."
            )?,
            Some(Period {
                preperiod,
                period,
                saltus,
            }) => {
                let saltus = if saltus > 0 {
                    format!(", saltus {}", grouped(saltus))
                } else {
                    String::new()
                };
                writeln!(
                    out,
                    "{}. The {subject} have period {}{saltus}, preperiod {}.",
                    self.status(),
                    grouped(period),
                    grouped(preperiod)
                )?;
            }
        }
        if let (
            Some(Proof {
                period, theorem, ..
            }),
            Some((first, last)),
        ) = (self.proof, self.window())
        {
            let function = if self.outcomes { "outcome" } else { "G" };
            let saltus = if period.saltus > 0 {
                format!(" + {}", period.saltus)
            } else {
                String::new()
            };
            let via = if self.outcomes && theorem != Theorem::Subtraction {
                ", applied to the values"
            } else {
                ""
            };
            writeln!(out, "By {theorem}{via}:")?;
            writeln!(
                out,
                "{function}(n + {}) = {function}(n){saltus} was checked for {} ≤ n ≤ {}.",
                period.period,
                grouped(first),
                grouped(last)
            )?;
        } else if self.period.is_some() {
            writeln!(
                out,
                "That holds up to heap {computed}, but no theorem proves it from there."
            )?;
        }
        write!(
            out,
            "Up to heap {computed}, the largest value is {}, first at heap {}",
            grouped(self.max_value),
            grouped(self.max_value_at)
        )?;
        match self.last_losing {
            Some(heap) => write!(out, ", and the last losing heap is {}.", grouped(heap))?,
            None => write!(out, ", and no heap loses.")?,
        }
        if let Some((rare, last)) = self.rare {
            let parity = if rare.swapped_parity.is_some() {
                " and the heap's parity"
            } else {
                ""
            };
            let last = last.map_or(String::new(), |heap| {
                format!(", the last at {}", grouped(heap))
            });
            write!(
                out,
                "\nUnder the mask {:#b}{parity} there are {}{last}.",
                rare.mask,
                counted(rare.heaps, "rare heap")
            )?;
        }
        Ok(())
    }
}

/// The CRC-32 of the first `len` values as 32-bit little-endian numbers, for comparing runs.
fn checksum(values: &Values, len: usize) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    values.pieces(len).for_each(|piece| {
        hasher.update(
            piece
                .iter()
                .map(|value| value.to_le_bytes())
                .collect::<Vec<_>>()
                .as_flattened(),
        )
    });
    hasher.finalize()
}

pub fn period(game: &Game, options: &PeriodOptions, context: &Context) -> Result<Findings> {
    admit(game)?;
    // With a checkpoint a run is meant to go on until it is stopped, and then loses nothing.
    let context = &if options.checkpoint.is_some() {
        context.with_time_lifted()
    } else {
        context.clone()
    };
    let max = options.max.unwrap_or_else(|| default_max(game));
    let opened = options
        .checkpoint
        .as_ref()
        .map(|(path, _)| Checkpoint::open(path, game, context))
        .transpose()?;
    let (mut checkpoint, mut values) = opened
        .map_or((None, Values::default()), |(checkpoint, values)| {
            (Some(checkpoint), values)
        });
    let mut last_save = Instant::now();
    let mut save_in_time = |values: &Values| {
        if let (Some(checkpoint), Some((_, interval))) = (&mut checkpoint, &options.checkpoint)
            && last_save.elapsed() >= *interval
        {
            checkpoint.save(values)?;
            last_save = Instant::now();
        }
        Ok(())
    };
    let run = Run {
        max,
        exhaust: options.exhaust,
        goal: if options.outcomes {
            grundy_core::Goal::Outcomes
        } else {
            grundy_core::Goal::Values
        },
        patient: options.checkpoint.is_some(),
    };
    let proof = advance(game, &mut values, run, context, &mut save_in_time);
    if let Some(checkpoint) = checkpoint.as_mut().filter(|_| {
        !proof
            .as_ref()
            .is_err_and(|error| error.kind() == ErrorKind::Io)
    }) {
        checkpoint.save(&values)?;
        if proof.is_err() && !values.is_empty() {
            context.watcher.warn(&format!(
                "the checkpoint holds {}; the same command goes on from there",
                counted(values.len() as u64, "heap")
            ));
        }
    }
    let proof = proof?;
    let last = proof
        .filter(|_| !options.exhaust)
        .map_or(max, |proof| proof.last_heap);
    let (values, len) = (&values, last as usize + 1);

    let rare = (proof.is_none()
        && game.heap_rule().is_some_and(|rule| {
            matches!(rule, HeapRule::Grundy)
                || matches!(rule, HeapRule::Code(code) if code.is_octal() && game.splits())
        }))
    .then(|| RareValues::find(values, len))
    .flatten();
    Ok(Findings {
        rare: rare.map(|rare| {
            (
                rare,
                (1..len)
                    .filter(|&heap| rare.is_rare(heap, values.get(heap)))
                    .take(rare.heaps as usize)
                    .last(),
            )
        }),
        checksum: Some(checksum(values, len)),
        ..Findings::new(game, values, last, options.outcomes, proof)
    })
}
