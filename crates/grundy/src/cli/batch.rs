//! `grundy solve --batch`: a position on each line, or on each row of a table.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::Path;
use std::sync::Arc;

use grundy_core::pace::{Pace, Trend};
use grundy_core::words::counted;
use grundy_core::{Context, Error, Result};
use grundy_enumerate::read::{Input, Line, Lines, Reading, names_a_position, without_quotes};
use grundy_enumerate::write::csv_text;
use grundy_enumerate::{Block, Rows, RuleFiles, TableFile};
use grundy_games::PileShape;
use grundy_lang::RowError;
use grundy_patterns::solve::Answer;
use itertools::Itertools;

use super::answer::{Form, stdout_failed};
use crate::{Detail, Game, Position, Solver};

/// What a file may call a column of positions that are not piles.
const HEADERS: [&str; 4] = ["position", "string", "graph", "partition"];
/// A pipe's text is held as it is read, and once more as a table.
const COPIES_OF_A_PIPE: usize = 3;

pub struct Batch<'a> {
    pub game: &'a Game,
    pub solver: &'a Solver,
    pub detail: Detail,
    pub form: Form,
}

/// The lines of the answer, and what there is to say about them at the end.
struct Output {
    out: BufWriter<Stdout>,
    without_value: u64,
    /// How many answers rest on each proof.
    by_proof: BTreeMap<String, u64>,
}

impl Batch<'_> {
    /// Prints a line for each position in the file at `path`.
    pub fn solve(&self, path: &Path, context: &Context) -> Result<()> {
        let input = Input::once(path, context)?;
        let mut output = Output {
            out: BufWriter::new(io::stdout()),
            without_value: 0,
            by_proof: BTreeMap::new(),
        };
        if self.form == Form::Text {
            output.print("position,outcome,grundy")?;
        }
        self.solve_lines(&input, &mut output, context)?;
        output.flush()?;

        if output.without_value > 0
            && self.detail != Detail::Outcome
            && self.game.inner.has_values()
        {
            let values = counted(output.without_value, "Grundy value");
            context.warn(format!(
                "{values} left out as slow to compute; add --grundy to get them"
            ));
        }
        // The CSV has no column for that.
        for (proof, count) in output
            .by_proof
            .into_iter()
            .filter(|_| self.form == Form::Text)
        {
            let positions = counted(count, "position");
            context.warn(format!(
                "for {positions} too large to search, the answer rests on a proof: {proof}"
            ));
        }
        Ok(())
    }

    /// Answers each line as it comes, unless the first shows that the file is a table.
    fn solve_lines(&self, input: &Input, output: &mut Output, context: &Context) -> Result<()> {
        let mut lines = input.lines(context)?;
        let bytes = input.size().unwrap_or(0);
        let mut pace = Pace::new(context, &"solving these positions", bytes, Trend::Steady);
        let mut is_first = true;
        while let Some(line) = lines.next_line()? {
            context.poll()?;
            let number = line.number;
            let at_line = |error: Error| error.at(format!("{}, line {number}", input.name()));
            if self.may_be_position(&line) {
                let is_opening = !line.text.trim().is_empty() && std::mem::take(&mut is_first);
                match self.position_on(&line) {
                    _ if is_opening && self.is_lone_header(line.text) => {}
                    Ok(position) => self.solve_one(&position, output).map_err(at_line)?,
                    Err(error) if is_opening => {
                        let so_far = "\n".repeat(number as usize - 1) + line.text + "\n";
                        let table = table_of(input, so_far, &mut lines, context)?;
                        return self.solve_rows(&table.ok_or_else(|| at_line(error))?, output);
                    }
                    Err(error) => return Err(at_line(error)),
                }
            }
            // A program that feeds us a line at a time waits for each answer.
            if lines.is_drained() {
                output.flush()?;
            }
            pace.reach(lines.consumed())?;
        }
        Ok(())
    }

    fn solve_rows(&self, rows: &Rows, output: &mut Output) -> Result<()> {
        // The usual advice names a flag that `solve` does not have.
        let columns = rows.position_columns(&self.game.inner).map_err(|_| {
            Error::input(format!(
                "the columns {} of {} do not spell a position of {}; head them as in that game's own table",
                rows.schema().names.join(", "),
                rows.source_name(),
                self.game
            ))
        })?;
        let keep = |blocks: &mut Vec<Block>, block| {
            blocks.push(block);
            Ok(())
        };
        rows.scan_owned(&[], keep, |blocks| {
            for block in blocks.drain(..) {
                for row in 0..block.rows {
                    let position = block.position(row, &columns, self.game.inner.shape());
                    let solved = position.and_then(|position| self.solve_one(&position, output));
                    solved.map_err(|error| rows.blame(&block, RowError { row, error }))?;
                }
            }
            Ok(())
        })
    }

    fn may_be_position(&self, line: &Line) -> bool {
        if line.text.trim().is_empty() {
            // A blank line is the empty string, but no position of piles.
            return self.game.inner.shape().has_blank_position();
        }
        !line.is_comment()
    }

    /// Whether a line names the one column of a file.
    fn is_lone_header(&self, text: &str) -> bool {
        let name = text.trim().trim_matches('"');
        let is_name = |known: &str| known.eq_ignore_ascii_case(name);
        let is_of_piles = |shape: &PileShape| {
            let is_word = name.chars().all(char::is_alphanumeric);
            is_word && names_a_position(name) || shape.own_names.iter().any(|own| is_name(own))
        };
        HEADERS.into_iter().any(is_name) || self.game.inner.piles().is_some_and(is_of_piles)
    }

    fn position_on(&self, line: &Line) -> Result<Position> {
        let shape = self.game.inner.shape();
        match shape.parse(line.text) {
            Err(_) if line.text.contains('"') => shape.parse(&without_quotes(line)?),
            position => position,
        }
    }

    fn solve_one(&self, position: &Position, output: &mut Output) -> Result<()> {
        // The library would leave the reading and the printing out of the time.
        let desk = &self.solver.desk;
        match self.form {
            Form::Json => {
                let analysis = desk.analyse(position, self.detail)?;
                let line = serde_json::to_string(&analysis).map_err(Error::input)?;
                output.count(analysis.grundy, analysis.proof);
                output.print(&line)
            }
            // The CSV has no winning move, so none is sought.
            Form::Text => {
                let Answer { found, proof } = desk.assess(position, self.detail)?;
                output.count(found.grundy, proof);
                let grundy = found.grundy.iter().format("");
                // The name of a graph can have a comma.
                let position = csv_text(&position.to_string());
                output.print(&format!("{position},{},{grundy}", found.outcome))
            }
        }
    }
}

/// The rows of an input of which the text `so_far` has been read, if it has a header.
///
/// Without one, its lines of piles would be taken for heaps and their values.
fn table_of(
    input: &Input,
    mut so_far: String,
    rest: &mut Lines,
    context: &Context,
) -> Result<Option<Rows>> {
    while !input.is_file()
        && let Some(line) = rest.next_line()?
    {
        so_far.extend([line.text, "\n"]);
        let bytes = COPIES_OF_A_PIPE * so_far.len();
        context.hold_memory(
            bytes as f64,
            "holding a table from a pipe (a file is not held)",
        )?;
    }
    let quiet = context.unwatched();
    let file = TableFile::of(input.again(so_far), &Reading::default(), &quiet);
    context.poll()?;
    let file = file.ok().filter(TableFile::names_its_positions);
    Ok(file.map(|file| Rows::new(Arc::new(file), &RuleFiles::default(), context)))
}

impl Output {
    fn count(&mut self, grundy: Option<u64>, proof: Option<String>) {
        match proof {
            Some(proof) => *self.by_proof.entry(proof).or_insert(0) += 1,
            None => self.without_value += u64::from(grundy.is_none()),
        }
    }

    fn print(&mut self, line: &str) -> Result<()> {
        writeln!(self.out, "{line}").map_err(|cause| stdout_failed(cause).0)
    }

    fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(|cause| stdout_failed(cause).0)
    }
}
