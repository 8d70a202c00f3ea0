//! Graphs as lists of edges, with a name for each vertex.

use grundy_core::{Error, Result, reject, words};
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
    if let Some((first, rest)) = entries.split_first() {
        let is_named = |header: &[&str; 2]| {
            first
                .names
                .iter()
                .map(|name| name.to_lowercase())
                .eq(header.iter().copied())
        };
        if HEADERS.iter().any(is_named) {
            return figure(rest);
        }
        refuse_heading(first, rest)?;
    }
    figure(&entries)
}

fn names_on(line: &str) -> Result<Vec<&str>> {
    // networkx writes each edge's attributes after it.
    let bare = line.split(['{', '#']).next().unwrap_or_default().trim();
    let is_tuple = bare.starts_with('(');
    let names = if is_tuple {
        let tuples = bare
            .split_inclusive(')')
            .map(|part| part.trim_start_matches([' ', '\t', ',', '-']));
        match tuples.filter(|part| !part.is_empty()).collect_vec()[..] {
            // One pair is an edge, as Python prints it. Two are vertices, as those of a grid are.
            [pair] => words_of(pair.trim_matches(['(', ')'])),
            ref several => several.to_vec(),
        }
    } else {
        words_of(bare)
    };
    let shown = || words::shortened(line.trim());
    if bare.contains("->") {
        reject!(
            "`{}` is a directed edge, and only undirected graphs are read",
            shown()
        );
    }
    match names[..] {
        [one, other] if one == other => {
            reject!("`{}` is a loop, and only simple graphs are read", shown())
        }
        [_] | [_, _] if !names.iter().any(|name| name.ends_with(':')) => Ok(names),
        _ => reject!(
            "`{}` is not an edge such as `1 2`; weights and lists of neighbours are not read",
            shown()
        ),
    }
}

fn words_of(text: &str) -> Vec<&str> {
    let is_gap = |symbol: char| symbol.is_whitespace() || ",;".contains(symbol);
    let words = text
        .split(is_gap)
        .filter(|word| !word.chars().all(|symbol| symbol == '-'));
    match words
        .map(|word| word.trim_matches(['"', '\'']))
        .collect_vec()[..]
    {
        [only] if only.trim_matches('-').contains('-') => {
            only.split('-').filter(|name| !name.is_empty()).collect()
        }
        ref several => several.to_vec(),
    }
}

/// Fails if the first entry may be a header or the size of the graph, and not a part of it.
fn refuse_heading(first: &Entry, rest: &[Entry]) -> Result<()> {
    let numbers = |entry: &Entry| -> Option<Vec<usize>> {
        entry.names.iter().map(|name| name.parse().ok()).collect()
    };
    let is_all_edges = !rest.is_empty() && rest.iter().all(|entry| entry.names.len() == 2);
    let Some(ends) = rest
        .iter()
        .map(numbers)
        .collect::<Option<Vec<_>>>()
        .filter(|_| is_all_edges)
    else {
        return Ok(());
    };
    let ends = ends.concat();
    let are_within = |order: usize| {
        ends.iter().all(|&end| end < order) || ends.iter().all(|end| (1..=order).contains(end))
    };
    let reading = match numbers(first).as_deref() {
        Some(&[order, edges]) if edges == rest.len() && are_within(order) => {
            "the numbers of vertices and edges"
        }
        Some(&[order]) if are_within(order) => "the number of vertices",
        None if first
            .names
            .iter()
            .all(|name| name.parse::<usize>().is_err()) =>
        {
            "a header"
        }
        _ => return Ok(()),
    };
    reject!(
        "{}: `{}` could be {reading}, or a part of the graph. Put # before it if it is no part, \
         and else move it down; a vertex without edges gets a line of its own",
        first.place,
        first.names.join(" ")
    )
}

fn figure(entries: &[Entry]) -> Result<Figure> {
    let mut names = IndexSet::new();
    for Entry { place, names: own } in entries {
        names.extend(own.iter().copied());
        admit_order(names.len() as u128).map_err(|error: Error| error.at(place))?;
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
