//! z3, run as a separate program.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use grundy_core::{Context, Error, MAX_PILE, Result, Setting, reject};

use super::script::Script;

/// The most bytes that are read from z3. A solution or a version is far shorter.
const MOST_PRINTED: u64 = 1 << 20;
/// The time that a program has to say that it is z3.
const GREETING_TIME: Duration = Duration::from_secs(20);
/// How much later than ours z3's own limit on time is, so that ours is met first.
const SPARE_SECONDS: u64 = 2;
/// How often a run is looked at. Most obligations take only some tens of milliseconds.
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// A program that has said that it is z3.
pub(crate) struct Z3 {
    program: PathBuf,
    version: String,
}

/// What one run of z3 may use.
#[derive(Clone, Copy)]
pub(super) struct Allowance<'a> {
    pub time: Duration,
    pub mebibytes: u64,
    /// Whether the answer is no longer wanted.
    pub is_given_up: &'a dyn Fn() -> bool,
}

/// What z3 makes of a problem.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Reply {
    /// There is no solution.
    Unsat,
    /// There is one. These are the values that were asked for, less any that no pile can hold.
    Sat(Vec<u64>),
    /// The time ran out, or the answer was given up.
    Silence,
    OutOfMemory,
    /// The first line of anything else.
    Other(String),
}

impl Z3 {
    /// Fails unless `program` is z3.
    pub fn find(program: &Path, context: &Context) -> Result<Self> {
        let mut command = Command::new(program);
        command.arg("--version");
        let greeting = run(command, "", GREETING_TIME, &|| context.poll().is_err());
        context.poll()?;

        let greeting = greeting.ok().flatten().unwrap_or_default();
        let rest = greeting.strip_prefix("Z3 version ");
        let Some(version) = rest.and_then(|rest| rest.split_whitespace().next()) else {
            let program = program.display();
            reject!([
                "this proof needs z3, and `{program}` is not it; ",
                "get it with `pip install z3-solver`, or name it with ",
                Setting::Z3
            ]);
        };
        Ok(Self {
            program: program.to_owned(),
            version: version.to_owned(),
        })
    }

    /// As in `4.13.0`.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Runs `script`, which asks one question.
    pub(super) fn ask(&self, script: &Script, allowance: Allowance) -> Result<Reply> {
        let mut command = Command::new(&self.program);
        command.args(["-smt2", "-in"]);
        // Its own limit on time ends it even if this process is killed.
        command.arg(format!("-T:{}", allowance.time.as_secs() + SPARE_SECONDS));
        command.arg(format!("-memory:{}", allowance.mebibytes));

        let input = script.to_string();
        let printed = run(command, &input, allowance.time, allowance.is_given_up)
            .map_err(|cause| Error::io(format!("run {}", self.program.display()), &cause))?;
        Ok(printed.map_or(Reply::Silence, |printed| Reply::read(&printed)))
    }
}

impl Reply {
    /// Only the first line counts, so an `unsat` that follows an error is not taken for one.
    fn read(printed: &str) -> Self {
        match printed.lines().next().map(str::trim) {
            Some("unsat") => Self::Unsat,
            Some("sat") => {
                let words = printed.split(['(', ')', ' ', '\n']);
                let values = words.filter_map(literal).filter(|&value| value <= MAX_PILE);
                Self::Sat(values.collect())
            }
            _ if printed.contains("memory") => Self::OutOfMemory,
            line => Self::Other(line.unwrap_or("nothing").to_owned()),
        }
    }
}

/// Reads `5`, `#x0a` or `#b11`.
fn literal(word: &str) -> Option<u64> {
    match word.split_at_checked(2) {
        Some(("#x", digits)) => u64::from_str_radix(digits, 16).ok(),
        Some(("#b", digits)) => u64::from_str_radix(digits, 2).ok(),
        _ => word.parse().ok(),
    }
}

/// What `command` prints for `input`. None if `time` runs out first, or it is given up.
fn run(
    mut command: Command,
    input: &str,
    time: Duration,
    is_given_up: &dyn Fn() -> bool,
) -> io::Result<Option<String>> {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let started = Instant::now();
    let mut stdin = child.stdin.take().expect("it is piped");
    let stdout = child.stdout.take().expect("it is piped");
    let stderr = child.stderr.take().expect("it is piped");
    // z3 tells of too little memory on its standard error, and then ends.
    let output = stdout.chain(stderr).take(MOST_PRINTED);

    thread::scope(|scope| {
        // A failed write is let pass: if z3 stops reading, its output says why.
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        let reader = scope.spawn(|| io::read_to_string(output).ok());
        while !reader.is_finished() && started.elapsed() < time && !is_given_up() {
            thread::sleep(POLL_INTERVAL);
        }
        let has_finished = reader.is_finished();
        child.kill()?;
        child.wait()?;
        Ok(reader.join().ok().flatten().filter(|_| has_finished))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solution_is_read_in_any_base() {
        let reply = Reply::read("sat\n((c1 5)\n (c2 #x0a)\n (c3 #b11))\n");
        assert_eq!(reply, Reply::Sat(vec![5, 10, 3]));
    }

    #[test]
    fn unsat_after_an_error_shows_nothing() {
        let error = "(error \"unknown constant c9\")";
        let reply = Reply::read(&format!("{error}\nunsat\n"));
        assert_eq!(reply, Reply::Other(error.to_owned()));
    }
}
