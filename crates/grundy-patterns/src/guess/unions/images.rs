//! The symmetry of a set, as its members show it.

use grundy_lang::syntax::{Builtin, Node};
use rustc_hash::FxHashSet;

use crate::guess::data::Data;
use crate::guess::shorthand::{clause, generator, written};

/// The names of the piles of an image. The letter g is taken.
const LETTERS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "h", "j"];

/// Which rearrangements of a row stand for it. Each kind has those of the earlier kinds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Images {
    /// Only the row itself.
    Own,
    /// Its piles, turned as a ring. For two piles, that exchanges them.
    Turned,
    /// Also turned over.
    TurnedAndMirrored,
}

impl Images {
    const ALL: [Self; 3] = [Self::Own, Self::Turned, Self::TurnedAndMirrored];

    /// The most under which every image of a member is a member.
    pub fn most_respected_by(data: &Data) -> Self {
        if !data.has_only_piles() {
            return Self::Own;
        }
        let members: FxHashSet<&[i64]> = data.members().collect();
        let is_respected = |images: &Self| {
            let has_stray_image = |row| images.any(row, |image| !members.contains(image));
            !members.iter().copied().any(has_stray_image)
        };
        Self::ALL
            .into_iter()
            .rfind(is_respected)
            .unwrap_or(Self::Own)
    }

    /// The kinds up to this one.
    pub fn and_fewer(self) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |&kind| kind <= self)
    }

    /// Whether some image of `row` passes `test`.
    pub fn any(self, row: &[i64], mut test: impl FnMut(&[i64]) -> bool) -> bool {
        if self == Self::Own {
            return test(row);
        }
        let mut passes_when_turned = |ring: &mut [i64]| {
            (0..ring.len()).any(|_| {
                ring.rotate_left(1);
                test(ring)
            })
        };
        let mut ring = row.to_vec();
        if passes_when_turned(&mut ring) {
            return true;
        }
        ring.reverse();
        self == Self::TurnedAndMirrored && passes_when_turned(&mut ring)
    }

    /// The least `key` of any image of `row`.
    pub fn least(self, row: &[i64], key: impl Fn(&[i64]) -> u64) -> u64 {
        let mut least = u64::MAX;
        self.any(row, |image| {
            least = least.min(key(image));
            false
        });
        least
    }

    /// What a condition calls the inputs of an image.
    pub fn names(self, data: &Data) -> Vec<Node> {
        match self {
            Self::Own => data.inputs.clone(),
            _ => LETTERS[..data.piles]
                .iter()
                .copied()
                .map(Node::name)
                .collect(),
        }
    }

    /// That some image meets `condition`.
    pub fn some_meets(self, condition: Node, data: &Data) -> Node {
        let piles = |images| clause(&LETTERS[..data.piles], written(images));
        let turns = clause(
            &["i"],
            Node::call(Builtin::Range, [Node::integer(data.piles as i64)]),
        );
        let clauses = match self {
            Self::Own => return condition,
            _ if data.piles == 2 => vec![piles("[p, p[::-1]]")],
            Self::Turned => vec![turns, piles("[p[i:] + p[:i]]")],
            Self::TurnedAndMirrored => vec![
                clause(&["q"], written("[p, p[::-1]]")),
                turns,
                piles("[q[i:] + q[:i]]"),
            ],
        };
        Node::call(Builtin::Any, [generator(condition, clauses)])
    }
}
