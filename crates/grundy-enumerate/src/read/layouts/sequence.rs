//! The values of one heap after another: a list in brackets, or lines that go on from each other.

use grundy_core::{Result, reject};
use itertools::Itertools;

use crate::read::cells::Cells;
use crate::read::furniture::{Ending, is_ellipsis, is_rule};
use crate::read::grid::{Grid, list_positions};
use crate::read::header::Header;
use crate::read::lines::Line;
use crate::read::lists::{OPENING, label_before, list_in};
use crate::read::look::Look;
use crate::read::names::{is_known, names_a_position};
use crate::read::numbers::{is_value, outcome_named, truth_named};
use crate::read::reading::Reading;
use crate::read::sample::SampledLine;
use crate::read::separator::Separator;
use crate::read::structure::{Reader, Structure};
use crate::schema::GRUNDY;

/// Two values on a line are a row of a b-file.
const FEWEST_ON_A_LINE: usize = 3;
/// Lines of uneven lengths that are shorter than this may be rows with a cell too few.
const FEWEST_ON_A_WRAPPED_LINE: usize = 8;
/// A matrix has at most so many lines for each of its columns.
const TALLEST_MATRIX: usize = 4;

pub(super) fn detect(grid: &Grid, reading: &Reading) -> Result<Option<Structure>> {
    let lines = &grid.sample.lines;
    let Some(first) = lines.iter().position(opens_sequence) else {
        return Ok(None);
    };
    let (titles, lines) = lines.split_at(first);
    let is_asked_for = reading.layout.is_some();
    let names_columns = reading
        .columns
        .as_ref()
        .is_some_and(|names| names.len() > 1);
    if !is_asked_for && (names_columns || has_header(titles, &lines[0]) || !is_evident(grid, lines))
    {
        return Ok(None);
    }
    let values = lines.iter().flat_map(|line| terms(&line.text));
    let look = Look::of(values.take(Look::CELLS));
    let header = Header::inferred(&[GRUNDY], &[look], reading.columns.as_deref())?;
    let doubtful = titles
        .iter()
        .filter(|title| terms(&title.text).any(is_value));
    let structure = Structure::new(header, lines[0].number, Terms::default);
    Ok(Some(
        structure.warning(doubtful.map(SampledLine::taken_for_a_title)),
    ))
}

/// The terms on a line, without the name, the brackets and the quotes around them.
pub(super) fn terms(line: &str) -> impl Iterator<Item = &str> {
    let is_between = |symbol: char| symbol.is_whitespace() || ",;|[](){}'\"".contains(symbol);
    let list = list_part(line);
    // NumPy prints a list of its numbers as `[np.int64(0), …]`.
    list.split(is_between)
        .filter(|term| !term.is_empty() && !term.starts_with("np."))
}

fn list_part(line: &str) -> &str {
    r_index(line).map_or_else(|| list_in(line), |(_, rest)| rest)
}

/// `array([` opens one list, and `np.int64(` none.
fn lists_opened(line: &str) -> usize {
    let list = list_part(line);
    let later = list.trim_start_matches(OPENING).matches(OPENING).count();
    (usize::from(list.starts_with(OPENING)) + later).saturating_sub(list.matches("np.").count())
}

/// R begins each line of a vector with the place of its first term, as in `[13] 4 1 2`.
fn r_index(line: &str) -> Option<(u64, &str)> {
    let (place, rest) = line.trim_start().strip_prefix('[')?.split_once("] ")?;
    Some((place.parse().ok()?, rest))
}

pub(super) fn is_term(word: &str) -> bool {
    is_value(word) || outcome_named(word).is_some() || truth_named(word).is_some()
}

/// Whether a line has terms and little else, or only opens the list.
fn opens_sequence(line: &SampledLine) -> bool {
    let mut terms = terms(&line.text).peekable();
    if terms.peek().is_none() {
        return is_bracketed(line);
    }
    // A damaged term is reported when it is read.
    let (known, other): (Vec<&str>, Vec<&str>) =
        terms.take(Look::CELLS).partition(|term| is_term(term));
    known.len() > 2 * other.len() && known.iter().any(|term| is_value(term) || known.len() > 2)
}

fn is_bracketed(line: &SampledLine) -> bool {
    list_in(&line.text).starts_with(OPENING)
}

/// Whether one of the `titles` names the columns of the line `below`.
fn has_header(titles: &[SampledLine], below: &SampledLine) -> bool {
    let is_header = |title: &SampledLine| {
        let words = terms(&title.text).collect_vec();
        let are_names = words.iter().all(|word| is_known(word))
            && words.iter().any(|word| names_a_position(word));
        let has_separator = Separator::first_in(&title.text) != Separator::Spaces;
        let has_width = words.len() == terms(&below.text).count();
        words.len() > 1 && (are_names || has_separator && has_width)
    };
    titles.iter().any(is_header)
}

/// Whether `lines` can be nothing but one sequence.
fn is_evident(grid: &Grid, lines: &[SampledLine]) -> bool {
    if is_bracketed(&lines[0]) {
        let openings: usize = lines.iter().map(|line| lists_opened(&line.text)).sum();
        return grid.separator != Separator::Brackets && openings <= 1;
    }
    let widths = lines
        .iter()
        .map(|line| terms(&line.text).count())
        .collect_vec();
    let (last, others) = widths.split_last().expect("there is a first line");
    let rows = grid
        .records
        .iter()
        .filter(|row| row.line >= lines[0].number);
    let whole_rows = rows.filter(|row| row.cells.len() == widths[0]);
    if widths[0] < FEWEST_ON_A_LINE || lines.iter().any(|line| is_rule(&line.text)) {
        return false;
    }
    if others.is_empty() {
        return true;
    }
    if others.len() > 1 && list_positions(whole_rows.map(|row| &row.cells[..])) {
        return false;
    }
    let is_triangle = widths
        .iter()
        .tuple_windows()
        .all(|(upper, lower)| upper.abs_diff(*lower) == 1);
    let is_uneven = !widths.iter().all_equal() && (!is_triangle || others.len() == 1);
    let goes_on = |line: &SampledLine| line.text.trim_end().ends_with(',');
    let all_go_on = lines[..others.len()].iter().all(goes_on);
    let last_ends = !goes_on(&lines[others.len()]);
    let are_long = others
        .iter()
        .all(|&width| width >= FEWEST_ON_A_WRAPPED_LINE);
    let is_wrapped = are_long && others.iter().any(|width| width >= last);
    let is_too_tall_for_a_matrix =
        !grid.sample.is_whole && lines.len() > TALLEST_MATRIX * widths[0];
    all_go_on && (last_ends || is_too_tall_for_a_matrix) || is_uneven && (all_go_on || is_wrapped)
}

#[derive(Default)]
struct Terms {
    count: u64,
    ending: Ending,
}

impl Reader for Terms {
    fn take(&mut self, line: &Line, rows: &mut Cells) -> Result<()> {
        if line.is_blank() || line.is_comment() {
            return Ok(());
        }
        let mut pieces = line.text.trim_matches([',', ' ', '\t']).split(',');
        if pieces.any(|piece| piece.trim().is_empty()) {
            reject!("a value is missing between two commas");
        }
        if r_index(line.text).is_some_and(|(place, _)| place != self.count + 1) {
            reject!("R has begun another vector here, and the file should have one");
        }
        if self.count > 0 && label_before(line.text, list_in(line.text)).is_some() {
            reject!("the line has a label, which a sequence would leave unread");
        }
        for term in terms(line.text) {
            if is_ellipsis(term) {
                self.ending.trail_off();
                continue;
            }
            self.ending.admit_more()?;
            self.count += 1;
            // A sentence may end with the sequence.
            rows.push(
                term.strip_suffix("...")
                    .unwrap_or(term)
                    .trim_end_matches('.'),
            );
            rows.end_row(line.number)?;
        }
        Ok(())
    }
}
