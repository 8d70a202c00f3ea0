//! Telling which notation a text is in.

use grundy_core::{Result, reject, words};
use grundy_lang::nearest;
use itertools::Itertools;

use super::family::{Family, FamilyRange, Member};
use super::figure::Figure;
use super::{drawing, edge_list, graph6};
use crate::board::Surface;

/// After a graph, this word begins the list of its marked vertices.
pub(crate) const MARKED: &str = " marked ";
/// The words before a colon that name no family.
const PREFIXES: [&str; 3] = ["g6", "board", "edges"];

/// A graph, and which of a family it is if it is named as one.
pub(crate) struct Reading {
    pub figure: Figure,
    pub member: Option<Member>,
}

impl<Plain: Into<Figure>> From<Plain> for Reading {
    fn from(plain: Plain) -> Self {
        Self {
            figure: plain.into(),
            member: None,
        }
    }
}

/// Whether `text` begins as the name of a graph does, and so is no path of a file.
pub fn is_notation(text: &str) -> bool {
    let has_prefix =
        |(word, _): (&str, &str)| PREFIXES.contains(&word.trim().to_lowercase().as_str());
    text.split_once(':').is_some_and(has_prefix) || FamilyRange::parse(text).is_some()
}

/// The lines of `text` that are neither blank nor comments, each with its number.
pub(crate) fn lines_of(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    // A row of a board may begin with a hole.
    let is_drawing = text.lines().any(drawing::looks_like_row);
    let lines = (1..).zip(text.lines().map(str::trim));
    lines.filter(move |(_, line)| {
        !line.is_empty() && (!is_comment(line) || is_drawing && drawing::is_row(line))
    })
}

/// nauty's programs begin their own reports with `>A` and `>Z`.
fn is_comment(line: &str) -> bool {
    ["#", "%", ">A ", ">Z "]
        .iter()
        .any(|sign| line.starts_with(sign))
}

/// Whether `text` has a graph on each line, and is not one graph on many.
pub(crate) fn is_one_to_a_line(text: &str) -> bool {
    /// Enough that a damaged line does not decide, nor a list of lone vertices.
    const LINES_SEEN: usize = 2000;
    let is_row_of_a_board =
        |line: &str| drawing::looks_like_row(line) && !line.contains(['/', ':']);
    if text.lines().take(LINES_SEEN).any(is_row_of_a_board) {
        return false;
    }
    let lines = || {
        text.lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !is_comment(line))
            .take(LINES_SEEN)
    };
    let is_graph = |line: &&str| {
        is_notation(line) || drawing::looks_like_row(line) || graph6::read(line).is_ok()
    };
    let is_pair = |line: &&str| !is_notation(line) && line.contains([' ', '\t', ',']);
    let graphs = lines().filter(is_graph).count();
    if graphs == 0 {
        return lines().all(|line| graph6::has_its_characters(line) && !drawing::is_row(line));
    }
    graphs > lines().filter(is_pair).count()
}

/// Reads one graph, on one line or on several.
pub(crate) fn read(text: &str) -> Result<Reading> {
    if !text.contains('\n') && !text.trim().is_empty() {
        return read_line(text.trim());
    }
    let lines = lines_of(text);
    let placed = lines
        .clone()
        .map(|(number, line)| (format!("line {number}"), line));
    match lines.clone().collect_vec()[..] {
        [] => reject!("there is no graph in this; on a board, a free cell is a dot"),
        [(number, only)] if is_one_to_a_line(text) || drawing::is_row(only) => {
            read_line(only).map_err(|error| error.at(format!("line {number}")))
        }
        [(first, opening), (number, _), ..] if is_one_to_a_line(text) => {
            read_line(opening).map_err(|error| error.at(format!("line {first}")))?;
            reject!("line {number} is a second graph; a table takes many, and so does a batch")
        }
        _ if lines.clone().any(|(_, line)| drawing::looks_like_row(line)) => {
            refuse_gap(text)?;
            drawing::read(placed, Surface::Plane).map(Reading::from)
        }
        _ => edge_list::read(placed).map(Reading::from),
    }
}

/// Fails if a blank line stands between two others, where it may part two graphs.
pub(crate) fn refuse_gap(text: &str) -> Result<()> {
    let all = text.lines().collect_vec();
    for ((earlier, _), (later, _)) in lines_of(text).tuple_windows() {
        if all[earlier..later - 1]
            .iter()
            .any(|line| line.trim().is_empty())
        {
            reject!(
                "line {later} follows a blank one, so it may begin a second graph; take that line out, \
                 or give each graph a line of its own, as graph6, edges:1-2,2-3 or board:..#/..."
            );
        }
    }
    Ok(())
}

fn read_line(text: &str) -> Result<Reading> {
    let Some((graph, marks)) = text.split_once(MARKED) else {
        return read_unmarked(text);
    };
    let mut reading = read_unmarked(graph.trim())?;
    let figure = &mut reading.figure;
    let names = (0..figure.graph.order())
        .map(|vertex| figure.vertex_name(vertex))
        .collect_vec();
    for name in marks.split_whitespace() {
        match names.iter().position(|known| known == name) {
            Some(vertex) => figure.graph.marked.push(vertex),
            None => reject!(
                "`{}` is marked, but is no vertex of this graph",
                words::shortened(name)
            ),
        }
    }
    figure.graph.marked.sort_unstable();
    figure.graph.marked.dedup();
    Ok(reading)
}

fn read_unmarked(text: &str) -> Result<Reading> {
    let (word, rest) = text.split_once(':').unwrap_or(("", text));
    match word.trim().to_lowercase().as_str() {
        "g6" => return graph6::read(rest).map(Reading::from),
        "board" => return drawing::read_line(rest, Surface::Plane).map(Reading::from),
        "torus" if drawing::is_row(rest) => {
            return drawing::read_line(rest, Surface::Torus).map(Reading::from);
        }
        "edges" => {
            let entries = rest
                .split([',', ';', ' '])
                .filter(|entry| !entry.is_empty());
            let placed = (1..).map(|number| format!("edge {number}")).zip(entries);
            return edge_list::read_inline(placed).map(Reading::from);
        }
        _ => {}
    }
    if let Some(range) = FamilyRange::parse(text) {
        let range = range?;
        let Ok(member) = range.members().exactly_one() else {
            reject!(
                "{range} is a range of graphs, but a position, and any graph with marks, is just one"
            )
        };
        return Ok(Reading {
            figure: member.figure(),
            member: Some(member),
        });
    }
    if drawing::is_row(text) && drawing::looks_like_row(text) {
        return drawing::read_line(text, Surface::Plane).map(Reading::from);
    }
    if graph6::has_its_characters(text) {
        return graph6::read(text).map(Reading::from);
    }
    let names = Family::ALL.map(Family::name);
    let hint = match nearest(word, names.into_iter().chain(PREFIXES)) {
        Some(near) => format!("did you mean `{near}:`? "),
        None => String::new(),
    };
    reject!(
        "`{}` is no graph; {hint}write {}, g6:TEXT, edges:1-2,2-3 or board:..#/...",
        words::shortened(text),
        Family::ALL.map(Family::pattern).join(", ")
    )
}
