//! Graphs as lists of edges, with a name for each vertex.

use grundy_core::{Result, reject, words};
use indexmap::IndexSet;
use itertools::Itertools;

use super::figure::{Figure, Layout};
use crate::graph::{Graph, admit_order};

/// What tables of edges are headed with.
const HEADERS: [[&str; 2]; 6] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
    ["start", "end"],
];

/// A line with an edge, or with a vertex alone.
struct Entry<'a> {
    place: String,
    names: Vec<&'a str>,
}

fn entries<'a>(texts: impl Iterator<Item = (String, &'a str)>) -> Result<Vec<Entry<'a>>> {
    let entry = |(place, text): (String, &'a str)| {
        let names = names_on(text).map_err(|error| error.at(&place))?;
        Ok(Entry { place, names })
    };
    texts.map(entry).collect()
}

/// Reads the items of `edges:1-2,2-3`, each with its place for messages.
pub(super) fn read_inline<'a>(items: impl Iterator<Item = (String, &'a str)>) -> Result<Figure> {
    figure(&entries(items)?)
}

/// Reads the lines of a file, each with its place for messages.
pub(super) fn read<'a>(lines: impl Iterator<Item = (String, &'a str)>) -> Result<Figure> {
    let entries = entries(lines)?;
    if entries.iter().all(|entry| entry.names.len() == 1) {
        reject!(
            "no line is an edge such as `1 2`, or a row of a board with . for a free cell and # for a hole"
        );
    }
    let first = &entries[0];
    let is_named = |header: &[&str; 2]| {
        let names = first.names.iter().map(|name| name.to_lowercase());
        names.sorted().eq(header.iter().copied().sorted())
    };
    if HEADERS.iter().any(is_named) {
        return figure(&entries[1..]);
    }
    if let Some(reading) = as_sizes(&entries).or_else(|| as_header(&entries)) {
        reject!(
            "{}: `{}` could be {reading}, or a part of the graph. Put # before it if it is no part, \
             and else move it down; a vertex without edges gets a line of its own",
            first.place,
            first.names.join(" ")
        );
    }
    figure(&entries)
}

/// `line` without its comment, and without the attributes that networkx writes after an edge.
fn bare(line: &str) -> &str {
    let line = line.trim();
    let attributes = line.find(" {").filter(|_| line.ends_with('}'));
    let comment = [" #", "\t#"]
        .iter()
        .filter_map(|sign| line.find(sign))
        .min();
    line[..attributes
        .into_iter()
        .chain(comment)
        .min()
        .unwrap_or(line.len())]
        .trim_end_matches([' ', '\t', ',', ';'])
}

fn names_on(line: &str) -> Result<Vec<&str>> {
    let shown = || words::shortened(line.trim());
    let text = bare(line);
    if text.contains("->") {
        reject!(
            "`{}` is a directed edge, and only undirected graphs are read",
            shown()
        );
    }
    let brackets = text
        .split_inclusive([')', ']'])
        .map(|part| part.trim_start_matches([' ', '\t', ',', '-']));
    let names = match brackets.collect_vec()[..] {
        // Two pairs are vertices, as those of a grid are. One is an edge, as Python prints it.
        [one, other]
            if [one, other]
                .iter()
                .all(|name| name.starts_with('(') && name.ends_with(')')) =>
        {
            return Ok(vec![one, other]);
        }
        [pair] if pair.starts_with(['(', '[']) => fields(pair.trim_matches(['(', ')', '[', ']'])),
        _ => fields(text),
    };
    let is_name = |name: &&str| {
        name.contains(char::is_alphanumeric)
            && name
                .chars()
                .all(|symbol| symbol.is_alphanumeric() || " _-.'#+".contains(symbol))
    };
    if !(1..=2).contains(&names.len()) || !names.iter().all(is_name) {
        reject!(
            "`{}` is not an edge such as `1 2`; weights, matrices and lists of neighbours are not read",
            shown()
        );
    }
    Ok(names)
}

/// A name may have spaces if something else parts it from the next.
fn fields(text: &str) -> Vec<&str> {
    let is_dashed = text.trim_start_matches('-').contains('-');
    let parts = match ["--", ",", ";", "\t", " - "]
        .into_iter()
        .find(|sign| text.contains(sign))
    {
        Some(sign) => text.split(sign).collect_vec(),
        None if is_dashed && !text.contains(' ') => text.split('-').collect(),
        None => text.split(' ').collect(),
    };
    let names = parts
        .into_iter()
        .map(|part| part.trim().trim_matches(['"', '\'']));
    names.filter(|name| !name.is_empty()).collect()
}

/// What else the first entries may be, if they are numbers as a contest's input begins with.
fn as_sizes(entries: &[Entry]) -> Option<&'static str> {
    let numbers = |entry: &Entry| entry.names.iter().map(|name| name.parse().ok()).collect();
    let lines: Vec<Vec<usize>> = entries.iter().map(numbers).collect::<Option<_>>()?;
    let lone = lines.iter().take_while(|line| line.len() == 1).count();
    if lines[lone..].iter().any(|line| line.len() == 1) {
        return None;
    }
    let ends = lines[1..].concat();
    let are_within = |order: usize| {
        ends.iter().all(|&end| end < order) || ends.iter().all(|end| (1..=order).contains(end))
    };
    match lines[0][..] {
        [order, edges] if edges == lines.len() - 1 && are_within(order) => {
            Some("the numbers of vertices and edges")
        }
        [_] if lone <= 2 => Some("a count"),
        _ => None,
    }
}

/// The same, if the first is words that stand apart from a graph whose other edges meet.
fn as_header(entries: &[Entry]) -> Option<&'static str> {
    let (first, rest) = entries.split_first()?;
    let later = || rest.iter().flat_map(|entry| &entry.names);
    let is_number = |name: &&str| name.parse::<i64>().is_ok();
    let stands_apart = first
        .names
        .iter()
        .all(|name| !is_number(name) && !later().contains(name));
    let is_odd = !rest.is_empty() && (later().all(is_number) || !later().all_unique());
    (stands_apart && is_odd).then_some("a header")
}

fn figure(entries: &[Entry]) -> Result<Figure> {
    let mut names = IndexSet::new();
    for Entry { place, names: own } in entries {
        if let [one, other] = own[..]
            && one == other
        {
            reject!("{place}: `{one} {other}` is a loop, and only simple graphs are read");
        }
        names.extend(own.iter().copied());
        admit_order(names.len() as u128).map_err(|error| error.at(place))?;
    }
    // Numbers keep their order, so that the graph is numbered as its writer has it.
    if names.iter().all(|name| name.parse::<i64>().is_ok()) {
        names.sort_by_cached_key(|name| name.parse::<i64>().ok());
    }
    let edges = entries.iter().filter_map(|entry| {
        let ends = entry
            .names
            .iter()
            .filter_map(|name| names.get_index_of(name));
        ends.collect_array()
    });
    Ok(Figure {
        graph: Graph::new(names.len(), edges),
        layout: Layout::Named(names.iter().map(ToString::to_string).collect()),
    })
}
