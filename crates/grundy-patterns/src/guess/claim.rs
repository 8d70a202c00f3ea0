//! A guess as a claim, and how hard it is to read.

use std::fmt::{self, Display};

use grundy_lang::syntax::{Builtin, Kind, Node, Operator, Style};
use serde::{Serialize, Serializer};

use super::pile_function::PileFunction;

/// A trick costs its reader as much as so many characters.
const EFFORT_OF_A_TRICK: usize = 40;
/// A claim without tricks that is no longer than this needs no better form.
const LONGEST_PLAIN: usize = 140;

/// A claim about the rows. It displays and serialises as people write it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Claim(pub Node);

impl Claim {
    /// How much it takes to read, in characters.
    pub fn effort(&self) -> usize {
        self.to_string().len() + EFFORT_OF_A_TRICK * tricks(&self.0)
    }

    pub fn has_tricks(&self) -> bool {
        tricks(&self.0) > 0
    }

    /// Whether it is not far harder to read than one that says the same.
    pub fn is_worth_reading_after(&self, best: &Self) -> bool {
        let is_needless_trick = self.has_tricks() && !best.has_tricks();
        !is_needless_trick && self.effort() <= LONGEST_PLAIN.max(best.effort() * 3 / 2)
    }

    pub fn is_plain(&self) -> bool {
        !self.has_tricks() && self.effort() <= LONGEST_PLAIN
    }
}

/// Counts the operations that can hide a simple fact, as `1 // n` stands for `n == 1`.
fn tricks(node: &Node) -> usize {
    let is_trick = match &node.kind {
        Kind::Call(Builtin::V2 | Builtin::Popcount, _) | Kind::Binary(Operator::ShiftRight, ..) => {
            true
        }
        Kind::Binary(Operator::Divide | Operator::Remainder, _, divisor) => !is_constant(divisor),
        Kind::Binary(Operator::And | Operator::Xor, _, mask) => is_constant(mask),
        // The carries of a sum are a roundabout way to speak of parities.
        Kind::Binary(Operator::Add | Operator::Subtract, left, right) => {
            (is_nim_sum(left) && !is_constant(right)) || (is_nim_sum(right) && !is_constant(left))
        }
        Kind::Compare(sides, _) => {
            let is_sum = |side: &Node| {
                matches!(
                    side.kind,
                    Kind::Binary(Operator::Add | Operator::Subtract, ..)
                )
            };
            sides.iter().any(is_nim_sum) && sides.iter().any(is_sum)
        }
        _ => false,
    };
    usize::from(is_trick) + node.children().into_iter().map(tricks).sum::<usize>()
}

fn is_constant(node: &Node) -> bool {
    matches!(node.kind, Kind::Constant(_))
}

fn is_nim_sum(node: &Node) -> bool {
    *node == PileFunction::Xor.tree()
}

impl Display for Claim {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.printed(Style::Readable).fmt(out)
    }
}

impl Serialize for Claim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
