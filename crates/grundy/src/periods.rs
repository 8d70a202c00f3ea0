//! The search for a period, with a checkpoint.
use crate::checkpoint::Checkpoint;
use grundy_core::heap::{Run, Values};
use grundy_core::words::counted;
use grundy_core::{Context, ErrorKind, Result};
use grundy_games::{
    Game,
    period::{Findings, admit, default_max, seek},
};
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(Clone, Debug, Default)]
pub struct PeriodOptions {
    pub max: Option<u64>,
    pub exhaust: bool,
    pub outcomes: bool,
    /// A file, and the least time between saves.
    pub checkpoint: Option<(PathBuf, Duration)>,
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
    let proof = seek(game, &mut values, run, context, &mut save_in_time);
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
    Ok(Findings::of_run(game, &values, run, proof?, context))
}
