//! The formats graph6 and sparse6, which nauty's programs write.
//!
//! They are defined in the file `formats.txt` of nauty, by Brendan McKay. Each character holds six
//! bits, and the first give the number of vertices.

use std::ops::RangeInclusive;

use grundy_core::{Result, reject, words};
use itertools::Itertools;

use crate::graph::{Graph, admit_order};

/// The characters for 0 to 63.
const DIGITS: RangeInclusive<u8> = b'?'..=b'~';
const BITS: usize = 6;
/// As a first digit, this says that the number of vertices takes three more.
const LONGER: u8 = 63;
const HEADERS: [&str; 2] = [">>graph6<<", ">>sparse6<<"];

fn without_header(text: &str) -> &str {
    let mut rests = HEADERS
        .iter()
        .filter_map(|header| text.strip_prefix(header));
    rests.next().unwrap_or(text)
}

/// Whether `text` has only the characters of these formats, or of digraph6.
pub(super) fn has_its_characters(text: &str) -> bool {
    let digits = without_header(text).trim_start_matches([':', '&', ';']);
    !digits.is_empty() && digits.bytes().all(|byte| DIGITS.contains(&byte))
}

/// Reads one line of graph6, or of sparse6 if it begins with a colon.
pub(super) fn read(text: &str) -> Result<Graph> {
    let text = without_header(text.trim());
    let shown = || words::shortened(text);
    if text.starts_with(['&', ';']) {
        reject!(
            "`{}` is digraph6 or incremental sparse6; only graph6 and sparse6 are read",
            shown()
        );
    }
    let sparse = text.strip_prefix(':');
    let mut digits = Vec::with_capacity(text.len());
    for symbol in sparse.unwrap_or(text).chars() {
        match u8::try_from(symbol) {
            Ok(byte) if DIGITS.contains(&byte) => digits.push(byte - DIGITS.start()),
            _ => reject!(
                "`{}` is not graph6, which has no `{}`",
                shown(),
                symbol.escape_debug()
            ),
        }
    }
    let (order, rest) = match &digits[..] {
        [LONGER, LONGER, rest @ ..] if rest.len() >= 6 => rest.split_at(6),
        [LONGER, rest @ ..] if rest.len() >= 3 => rest.split_at(3),
        [..LONGER, ..] => digits.split_at(1),
        _ => reject!(
            "`{}` is not graph6: it ends before its number of vertices",
            shown()
        ),
    };
    let order = admit_order(number(bits(order)) as u128)?;
    match sparse {
        Some(_) => sparse_edges(order, rest),
        None => dense_edges(order, rest),
    }
    .map_err(|error| error.at(format!("`{}`", shown())))
}

fn bits(digits: &[u8]) -> impl Iterator<Item = bool> {
    let of_digit = |&digit: &u8| (0..BITS).rev().map(move |place| digit >> place & 1 == 1);
    digits.iter().flat_map(of_digit)
}

fn number(bits: impl Iterator<Item = bool>) -> u64 {
    bits.fold(0, |number, bit| number << 1 | u64::from(bit))
}

/// The pairs of vertices, in the order of graph6.
fn pairs(order: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..order).flat_map(|later| (0..later).map(move |earlier| [earlier, later]))
}

fn dense_edges(order: usize, digits: &[u8]) -> Result<Graph> {
    let pair_count = order * order.saturating_sub(1) / 2;
    let expected = pair_count.div_ceil(BITS);
    if digits.len() != expected {
        reject!(
            "graph6 for {order} vertices has {} for its edges, but this has {}",
            words::counted(expected as u64, "character"),
            digits.len()
        );
    }
    if bits(digits).skip(pair_count).any(|bit| bit) {
        reject!("the last character is not one that graph6 for {order} vertices can end in");
    }
    let edges = pairs(order)
        .zip(bits(digits))
        .filter(|&(_, is_edge)| is_edge);
    Ok(Graph::new(order, edges.map(|(pair, _)| pair)))
}

fn sparse_edges(order: usize, digits: &[u8]) -> Result<Graph> {
    let width = order.next_power_of_two().ilog2() as usize;
    let bits = bits(digits).collect_vec();
    let mut edges = Vec::new();
    let mut current = 0;
    for item in bits.chunks_exact(1 + width) {
        current += usize::from(item[0]);
        let other = number(item[1..].iter().copied()) as usize;
        if current >= order || other >= order {
            break;
        } else if other > current {
            current = other;
        } else {
            edges.push([other, current]);
        }
    }
    if edges.iter().any(|[one, other]| one == other) || !edges.iter().all_unique() {
        reject!("this has a loop or a double edge, and only simple graphs are read");
    }
    Ok(Graph::new(order, edges))
}

/// A graph in graph6, without its marks.
pub(crate) fn spell(graph: &Graph) -> String {
    let order = graph.order();
    let mut digits = match u8::try_from(order) {
        Ok(short @ ..LONGER) => vec![short],
        _ => vec![
            LONGER,
            0,
            (order >> BITS) as u8,
            (order % (1 << BITS)) as u8,
        ],
    };
    let is_edge = pairs(order).map(|[one, other]| graph.has_edge(one, other));
    for six in &is_edge.chunks(BITS) {
        digits.push(number(six.pad_using(BITS, |_| false)) as u8);
    }
    digits
        .into_iter()
        .map(|digit| char::from(digit + DIGITS.start()))
        .collect()
}
