//! One row on each line, as in CSV or a b-file, perhaps under a title and a header.

use grundy_core::{Result, Setting, given, reject};
use itertools::Itertools;

use super::separator::Separator;
use crate::read::header::{Header, UNNAMED, standard_name};
use crate::read::layout::Layout;
use crate::read::numbers::{are_data, is_datum, is_outcome, is_signs, whole_number};
use crate::read::sample::{Sample, later_half};
use crate::schema::{GRUNDY, HEAP, OUTCOME, STRING};

/// Advice lists no more piles than this.
const MOST_PILES_ADVISED: usize = 11;

pub(super) fn detect(sample: &Sample, names: Option<&[String]>) -> Result<Option<Layout>> {
    let grid = Grid::new(sample);
    let first_row = grid.first_row();
    match (grid.header_above(first_row), first_row) {
        (Some(header), _) => grid.under_header(header, names).map(Some),
        (None, Some(first_row)) => grid.without_header(first_row, names).map(Some),
        (None, None) => Ok(None),
    }
}

/// A sample, split into cells. Its lines are counted from 0.
struct Grid<'a> {
    sample: &'a Sample,
    separator: Separator,
    lines: Vec<Vec<String>>,
    /// The commonest number of cells in a row.
    width: usize,
    /// The leading cells that are empty in every row.
    margin: usize,
}

impl<'a> Grid<'a> {
    fn new(sample: &'a Sample) -> Self {
        let separator = Separator::of(sample);
        let lines = sample
            .lines
            .iter()
            .map(|line| separator.cells_of(&line.text))
            .collect_vec();
        let rows = later_half(&lines);
        let widths = rows.iter().map(Vec::len).counts();
        let commonest = widths
            .into_iter()
            .max_by_key(|&(width, times)| (times, width));
        let margins = rows
            .iter()
            .map(|cells| cells.iter().take_while(|cell| cell.is_empty()).count());
        Self {
            sample,
            separator,
            width: commonest.map_or(1, |(width, _)| width),
            margin: margins.min().unwrap_or(0),
            lines,
        }
    }

    fn has_only_words(&self, cells: &[String]) -> bool {
        let is_lone_outcome = self.width == 1 && are_data(cells);
        !cells.iter().any(|cell| is_datum(cell)) && !is_lone_outcome
    }

    fn first_row(&self) -> Option<usize> {
        // Where every row has some text, as in a sweep's summary, a number must do.
        let is_mixed_row = |cells: &Vec<String>| {
            self.width > 2 && cells.len() + 1 >= self.width && !self.has_only_words(cells)
        };
        let of_data = self.lines.iter().position(|cells| are_data(cells));
        of_data.or_else(|| self.lines.iter().position(is_mixed_row))
    }

    fn could_be_header(&self, cells: &[String]) -> bool {
        // R leaves out the name of its index.
        let is_mostly_known =
            cells.len() + 1 >= self.width && 2 * known_names(cells) >= cells.len();
        // Rows may leave their last cells empty. With spaces, more words are more likely a title.
        let is_wider = cells.len() > self.width && self.separator != Separator::Spaces;
        self.has_only_words(cells) && (cells.len() == self.width || is_mostly_known || is_wider)
    }

    /// Of the lines that could be the header, the last of those with the most known names.
    fn header_above(&self, first_row: Option<usize>) -> Option<usize> {
        let above = 0..first_row.unwrap_or(self.lines.len());
        let mut candidates = above.filter(|&line| self.could_be_header(&self.lines[line]));
        match first_row {
            Some(_) => candidates.max_by_key(|&line| (known_names(&self.lines[line]), line)),
            // The rows are all words too, so they are no candidates.
            None => candidates.next(),
        }
    }

    fn under_header(&self, header: usize, names: Option<&[String]>) -> Result<Layout> {
        let mut cells = self.lines[header].clone();
        // R quotes the names of its rows. Unquoted, a cell too many is more
        // likely a comma inside a number.
        let mut rows = self.sample.lines[header + 1..].iter();
        let has_row_names =
            rows.all(|row| row.text.starts_with('"') && !row.text.starts_with("\"0"));
        if cells.len() + 1 == self.width && has_row_names {
            cells.insert(0, String::new());
        }
        let line = &self.sample.lines[header];
        Ok(Layout {
            splitter: Box::new(self.separator),
            first_line: line.number + 1,
            header_line: Some(line.text.clone()),
            header: Header::new(&cells, self.margin, names)?,
        })
    }

    fn without_header(&self, first_row: usize, names: Option<&[String]>) -> Result<Layout> {
        // A damaged first row must not pass for a title.
        let is_damaged_row = |cells: &Vec<String>| {
            self.width > 1 && cells.len() == self.width && cells.iter().any(|cell| is_datum(cell))
        };
        let first_row = self.lines[..first_row]
            .iter()
            .position(is_damaged_row)
            .unwrap_or(first_row);

        let comment = self
            .sample
            .comment
            .as_deref()
            .map(|comment| self.separator.cells_of(comment));
        let cells = match comment {
            Some(cells) if cells.len() == self.width && known_names(&cells) == self.width => cells,
            _ if names.is_some() => vec![UNNAMED.to_owned(); self.width],
            _ => {
                let margin = std::iter::repeat_n("", self.margin);
                margin
                    .chain(self.evident_names(first_row)?)
                    .map(str::to_owned)
                    .collect()
            }
        };
        Ok(Layout {
            splitter: Box::new(self.separator),
            first_line: self.sample.lines[first_row].number,
            header_line: None,
            header: Header::new(&cells, self.margin, names)?,
        })
    }

    /// Names for the columns, where their cells leave no doubt.
    fn evident_names(&self, first_row: usize) -> Result<Vec<&'static str>> {
        let column = |place: usize| {
            self.lines[first_row..]
                .iter()
                .filter_map(move |cells| cells.get(place))
        };
        let has_outcomes = column(self.width - 1).all(|cell| is_outcome(cell));
        let last = if has_outcomes { OUTCOME } else { GRUNDY };
        let leading = column(self.margin).filter_map(|cell| whole_number(cell));
        let is_rising = leading.is_sorted_by(|earlier, later| earlier < later);
        match self.width - self.margin {
            1 => Ok(vec![last]),
            2 if column(self.margin).any(|cell| is_signs(cell)) => Ok(vec![STRING, last]),
            2 if is_rising => Ok(vec![HEAP, last]),
            count => {
                let piles = match count {
                    2 => HEAP.to_owned(),
                    _ => (1..count)
                        .take(MOST_PILES_ADVISED)
                        .map(|pile| format!("p{pile}"))
                        .join(","),
                };
                reject!([
                    "its {count} columns have no header, so their meaning is unknown; ",
                    "name them, as in ",
                    given(Setting::Columns, format!("{piles},{last}"))
                ])
            }
        }
    }
}

/// How many cells name a column that has a meaning. `game` is that of a sweep's summary.
fn known_names(cells: &[String]) -> usize {
    let is_known = |cell: &&String| standard_name(cell).is_some() || *cell == "game";
    cells.iter().filter(is_known).count()
}
