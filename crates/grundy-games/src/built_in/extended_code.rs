//! Octal codes with repeating digits, as in `0.[3]`, or with unequal parts, as in `4!.0`.
//!
//! The notation is CGSuite's. Such a code is turned into the text of a rule file.

use grundy_core::heap::{Code, HeapRule};
use grundy_core::{Result, reject, words};
use itertools::Itertools;

const OCTAL: u32 = 8;
/// Each digit becomes up to three moves.
const MOST_DIGITS: usize = 1000;

/// What an extended code stands for.
pub(crate) enum Meaning {
    /// A game that is built in.
    Heap(HeapRule),
    /// The text of a rule file.
    Rules(String),
}

#[derive(Clone, Copy)]
struct Digit {
    bits: u32,
    /// How much smaller one part of a split must be than the other.
    gap: u32,
}

/// Whether `code` has more than digits and a point.
pub(crate) fn is_extended(code: &str) -> bool {
    code.contains(['[', ']', '!'])
}

pub(crate) fn parse(code: &str) -> Result<Meaning> {
    let shown = words::shortened(code);
    let (fixed, repeating) = match code.strip_suffix(']').and_then(|open| open.split_once('[')) {
        Some((fixed, repeating)) if fixed.contains('.') && !repeating.is_empty() => {
            (fixed, repeating)
        }
        _ if code.contains(['[', ']']) => {
            reject!(
                "in `{shown}`, the digits that repeat must come last and in brackets, as in 0.[3]"
            )
        }
        _ => (code, ""),
    };
    // This finds all that would be wrong with a plain code.
    Code::parse(&[fixed, repeating].concat().replace('!', ""), OCTAL)?;
    let before_point = if fixed.starts_with('.') { "0" } else { "" };
    let (Some(fixed), Some(repeating)) =
        (digits(&format!("{before_point}{fixed}")), digits(repeating))
    else {
        reject!(
            "in `{shown}`, a `!` must follow a digit from 4 to 7, whose two parts it makes unequal"
        );
    };
    if fixed.len() + repeating.len() > MOST_DIGITS {
        reject!(
            "`{shown}` is too long: with `!` or brackets, a code has at most {MOST_DIGITS} digits"
        );
    }
    let amounts = (0..).map(|taken: usize| format!("t = {taken}; require t <= n"));
    let period = repeating.len();
    let progressions =
        (fixed.len()..).map(|first| format!("choose t in range({first}, n + 1, {period})"));
    let takes = fixed
        .iter()
        .zip(amounts)
        .chain(repeating.iter().zip(progressions));
    let moves = takes
        .flat_map(|(digit, take)| moves(*digit, &take))
        .join("\n");
    Ok(match moves.as_str() {
        "" => Meaning::Heap(HeapRule::Code(Code::new(vec![0]))),
        _ if code.trim_end_matches(['0', '.']) == "4!" => Meaning::Heap(HeapRule::Grundy),
        _ if code == "4.[3]" => Meaning::Heap(HeapRule::Lasker),
        _ => Meaning::Rules(format!("piles n\n{moves}\n")),
    })
}

/// None if a `!` is out of place.
fn digits(text: &str) -> Option<Vec<Digit>> {
    let mut digits: Vec<Digit> = Vec::new();
    for (before, symbol) in format!(" {text}").chars().tuple_windows() {
        match symbol.to_digit(OCTAL) {
            Some(bits) => digits.push(Digit { bits, gap: 0 }),
            None if symbol == '.' => {}
            None => {
                digits
                    .last_mut()
                    .filter(|_| ('4'..='7').contains(&before))?
                    .gap = 1
            }
        }
    }
    Some(digits)
}

/// The `move` lines of a digit. `take` sets t, the amount that is taken.
fn moves(digit: Digit, take: &str) -> Vec<String> {
    let gap = digit.gap;
    let leavings = [
        "require t == n; n = 0".to_owned(),
        "require t < n; n -= t".to_owned(),
        format!("choose a in 1..(n - t - {gap}) // 2; split a, n - t - a"),
    ];
    let allowed = (0..)
        .zip(leavings)
        .filter(|(heaps, _)| digit.bits >> heaps & 1 == 1);
    allowed
        .map(|(_, leaving)| format!("move {take}; {leaving}"))
        .collect()
}
