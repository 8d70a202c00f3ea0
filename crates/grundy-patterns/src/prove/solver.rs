//! z3, run as a separate program.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use grundy_core::{Context, Error, Result};
use rayon::prelude::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use super::obligations::{Obligation, Preamble};

/// A model or a version is far shorter.
const MOST_PRINTED: u64 = 1 << 20;
/// Fewer runs go on at once than would leave each less memory than this.
const LEAST_SHARE: u64 = 512 << 20;
/// The time that a program has to say that it is z3.
const GREETING_TIME: Duration = Duration::from_secs(20);

pub(super) enum Answer {
    /// It fails, but only at a position that is too large to hold.
    FailsFarOut,
    /// The position at which the obligation fails.
    Fails(Vec<u64>),
    Open(String),
}

pub(super) struct Solver {
    program: PathBuf,
    timeout: Duration,
    pub version: String,
}

/// The numbers in `((c1 5) (c2 #x0a) (c3 #b11))`.
fn numbers(model: &str, count: usize) -> Option<Vec<u64>> {
    let number = |word: &str| match word.split_at_checked(2) {
        Some(("#x", digits)) => u64::from_str_radix(digits, 16).ok(),
        Some(("#b", digits)) => u64::from_str_radix(digits, 2).ok(),
        _ => word.parse().ok(),
    };
    let numbers: Vec<u64> = model
        .split(['(', ')', ' ', '\n'])
        .filter_map(number)
        .filter(|&cell| cell <= grundy_core::MAX_PILE)
        .collect();
    (numbers.len() == count).then_some(numbers)
}

impl Solver {
    pub(super) fn find(program: &Path, timeout: Duration, context: &Context) -> Result<Self> {
        let solver = Self {
            program: program.to_owned(),
            timeout,
            version: String::new(),
        };
        let printed = solver
            .run(&["--version"], "", GREETING_TIME, &|| {
                context.poll().is_err()
            })
            .ok()
            .flatten();
        context.poll()?;
        let version = printed.as_deref().and_then(|printed| {
            printed
                .strip_prefix("Z3 version ")?
                .split_whitespace()
                .next()
        });
        let version = version.ok_or_else(|| {
            Error::input(format!("this proof needs z3, and `{}` is not it; get it with `pip install z3-solver`, or name it with --solver", program.display()))
        })?;
        Ok(Self {
            version: format!("z3 {version}"),
            ..solver
        })
    }

    /// z3's answer to `script`, unless the time runs out or `given_up` says so.
    fn ask(
        &self,
        script: &str,
        timeout: Duration,
        mebibytes: u64,
        given_up: &dyn Fn() -> bool,
    ) -> Result<Option<String>> {
        // Its own limit on time ends it even if this process is killed.
        let seconds = format!("-T:{}", timeout.as_secs() + 2);
        self.run(
            &["-smt2", "-in", &seconds, &format!("-memory:{mebibytes}")],
            script,
            timeout,
            given_up,
        )
    }

    fn run(
        &self,
        flags: &[&str],
        script: &str,
        timeout: Duration,
        given_up: &dyn Fn() -> bool,
    ) -> Result<Option<String>> {
        let failed = |cause| Error::io(format!("run {}", self.program.display()), &cause);
        let mut command = Command::new(&self.program);
        command
            .args(flags)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().map_err(failed)?;
        let (input, started) = (child.stdin.take(), Instant::now());
        // It tells of too little memory on its standard error, and then ends.
        let output = child
            .stdout
            .take()
            .zip(child.stderr.take())
            .map(|(out, err)| out.chain(err).take(MOST_PRINTED));
        std::thread::scope(|scope| {
            // If z3 stops reading, its output says why.
            scope.spawn(|| input.map(|mut input| input.write_all(script.as_bytes())));
            let reader = scope.spawn(|| {
                let mut printed = String::new();
                output?.read_to_string(&mut printed).ok().map(|_| printed)
            });
            while !reader.is_finished() && started.elapsed() < timeout && !given_up() {
                std::thread::sleep(Duration::from_millis(2));
            }
            let finished = reader.is_finished();
            child.kill().and_then(|()| child.wait()).map_err(failed)?;
            Ok(reader.join().ok().flatten().filter(|_| finished))
        })
    }

    /// None if the obligation is discharged.
    fn discharge(
        &self,
        preamble: &Preamble,
        obligation: &Obligation,
        mebibytes: u64,
        given_up: &dyn Fn() -> bool,
    ) -> Result<Option<Answer>> {
        let commands = preamble.commands(obligation);
        let script = |extra: &str, command: &str| {
            format!(
                "{}{}{extra}{command}\n(get-value ({}))\n",
                preamble.text,
                obligation.failure,
                preamble.cells.join(" ")
            )
        };
        let model = |printed: &str| numbers(printed.strip_prefix("sat")?, preamble.cells.len());
        let mut why = format!(
            "no answer in {} s; --timeout allows more",
            self.timeout.as_secs()
        );
        for command in commands.iter().take_while(|_| !given_up()) {
            let Some(printed) = self.ask(
                &script("", command),
                self.timeout / commands.len() as u32,
                mebibytes,
                given_up,
            )?
            else {
                continue;
            };
            match printed.lines().next().map(str::trim) {
                Some("unsat") => return Ok(None),
                Some("sat") => {
                    // The game's solver has to confirm a counterexample, so a small one is worth more.
                    let small: String = preamble
                        .cells
                        .iter()
                        .map(|cell| {
                            format!("(assert (below {cell} {}))\n", preamble.theory.number(250))
                        })
                        .collect::<Vec<_>>()
                        .concat();
                    let smaller = self
                        .ask(
                            &script(&small, command),
                            self.timeout / 10,
                            mebibytes,
                            given_up,
                        )?
                        .and_then(|printed| model(&printed));
                    return Ok(Some(
                        smaller
                            .or_else(|| model(&printed))
                            .map_or(Answer::FailsFarOut, Answer::Fails),
                    ));
                }
                _ if printed.contains("memory") => {
                    why = format!(
                        "z3 needs more than its {mebibytes} MiB; raise --memory, or lower --threads"
                    );
                }
                other => why = format!("z3 says: {}", other.unwrap_or("nothing")),
            }
        }
        Ok(Some(Answer::Open(why)))
    }

    /// Runs the obligations in parallel, until one fails.
    pub(super) fn first_failure<'a>(
        &self,
        preamble: &Preamble,
        obligations: &'a [Obligation],
        context: &Context,
    ) -> Result<Option<(&'a Obligation, Answer)>> {
        let (progress, done) = (
            context
                .watcher
                .stage("obligations", Some(obligations.len() as u64)),
            AtomicU64::new(0),
        );
        let over = AtomicBool::new(false);
        let at_once = context
            .threads()
            .min(obligations.len())
            .min((context.memory / LEAST_SHARE) as usize)
            .max(1);
        let mebibytes = ((context.memory >> 20) / at_once as u64).clamp(1, u32::MAX.into());
        let attempt = |obligation: &'a Obligation| {
            let given_up = || over.load(Ordering::Relaxed) || context.poll().is_err();
            let answer = self
                .discharge(preamble, obligation, mebibytes, &given_up)
                .transpose();
            progress.reach(done.fetch_add(1, Ordering::Relaxed) + 1);
            // Only the first to fail reports; it is what made the others give up.
            answer
                .filter(|_| !over.swap(true, Ordering::Relaxed))
                .map(|answer| answer.map(|answer| (obligation, answer)))
        };
        let next = AtomicUsize::new(0);
        let work = || {
            std::iter::from_fn(|| obligations.get(next.fetch_add(1, Ordering::Relaxed)))
                .find_map(attempt)
        };
        let failure = context.pool()?.install(|| {
            (0..at_once)
                .into_par_iter()
                .with_max_len(1)
                .find_map_any(|_| work())
        });
        context.poll()?;
        failure.transpose()
    }
}
