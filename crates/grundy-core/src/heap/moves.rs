//! The moves of one-heap games, word for word.

use itertools::Itertools;

use super::HeapRule;
use crate::search::{Options, Rules};
use crate::{Context, Result};

/// A move in one heap, given by the non-empty heaps that it leaves, ascending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeapMove {
    pub heap: u64,
    pub left: Vec<u64>,
}

impl HeapMove {
    pub fn describe(&self) -> String {
        let (heap, taken) = (self.heap, self.heap - self.left.iter().sum::<u64>());
        match self.left.as_slice() {
            [] => format!("take the whole heap of {heap}"),
            [rest] => format!("take {taken} from the heap of {heap}, leaving {rest}"),
            [most @ .., last] => {
                let parts = format!("{} and {last}", most.iter().join(", "));
                match taken {
                    0 => format!("split the heap of {heap} into {parts}"),
                    _ => format!(
                        "take {taken} from the heap of {heap}, splitting the rest into {parts}"
                    ),
                }
            }
        }
    }
}

impl HeapRule {
    /// Visits what each move from `heap` leaves, until `visit` fails.
    pub fn for_each_move(
        &self,
        heap: u64,
        context: &Context,
        visit: &mut impl FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        let mut leave = |rest: u64| {
            if rest == 0 {
                visit(&[])
            } else {
                visit(&[rest])
            }
        };
        match self {
            Self::Subtraction(set) => set
                .iter()
                .filter_map(|&taken| heap.checked_sub(taken))
                .try_for_each(leave),
            Self::Infinite(set) => set
                .up_to(heap, context)?
                .iter()
                .try_for_each(|taken| leave(heap - taken)),
            Self::AllBut(set) => (0..heap)
                .filter(|rest| set.binary_search(&(heap - rest)).is_err())
                .try_for_each(leave),
            Self::Grundy => (1..heap.div_ceil(2)).try_for_each(|part| visit(&[part, heap - part])),
            Self::Lasker => {
                (0..heap).try_for_each(&mut leave)?;
                (1..=heap / 2).try_for_each(|part| visit(&[part, heap - part]))
            }
            Self::Code(code) => {
                for (digit, rest) in code.digits().iter().zip((0..=heap).rev()) {
                    if digit & 1 != 0 && rest == 0 {
                        visit(&[])?;
                    }
                    if digit & 2 != 0 && rest > 0 {
                        visit(&[rest])?;
                    }
                    if digit & 4 != 0 {
                        (1..=rest / 2).try_for_each(|part| visit(&[part, rest - part]))?;
                    }
                    if digit & 8 != 0 {
                        for least in 1..=rest / 3 {
                            let pair = rest - least;
                            (least..=pair / 2)
                                .try_for_each(|part| visit(&[least, part, pair - part]))?;
                        }
                    }
                }
                Ok(())
            }
        }
    }
}

/// A state is one heap.
impl Rules for HeapRule {
    fn options(&self, state: &[u64], out: &mut Options) -> Result<()> {
        self.for_each_move(state[0], out.context(), &mut |left| {
            out.push_sum(left.chunks(1))
        })
    }
}
