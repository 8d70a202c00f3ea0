//! Forms that the field knows well: sums of bit columns, and Beatty sequences.

use itertools::{Itertools, iproduct};

use super::{Data, linear};

/// The quadratic irrational (whole + √root) / divisor.
#[derive(Clone, Copy)]
struct Surd {
    whole: i64,
    root: i64,
    divisor: i64,
}

impl Surd {
    fn all() -> impl Iterator<Item = Self> {
        let surds =
            iproduct!(2..=68i64, 1..=6, -8..=12).filter(|(root, ..)| root.isqrt().pow(2) != *root);
        // Simplest first: on few pairs, a complicated surd can pass for a simple one.
        let surds = surds.sorted_by_key(|(root, divisor, whole): &(i64, i64, i64)| {
            root + 3 * divisor + 2 * whole.abs()
        });
        surds.map(|(root, divisor, whole)| Self {
            whole,
            root,
            divisor,
        })
    }

    fn floor(self, n: i64) -> Option<i64> {
        Some(
            (self.whole.checked_mul(n)? + n.checked_mul(n)?.checked_mul(self.root)?.isqrt())
                .div_euclid(self.divisor),
        )
    }

    /// The first surd whose multiples give these pairs (n, ⌊n·surd⌋), as a formula in `n`.
    fn through(pairs: &[(i64, i64)], n: &str) -> Option<String> {
        let Self {
            whole,
            root,
            divisor,
        } = Self::all().find(|surd| {
            pairs.len() > 3 && pairs.iter().all(|&(n, floor)| surd.floor(n) == Some(floor))
        })?;
        let sum = format!(
            "isqrt({root}*{n}**2){}",
            if whole == 0 {
                String::new()
            } else {
                format!(" + {}", linear(whole, n, 0))
            }
        );
        Some(match (whole, root, divisor) {
            (1, 5, 2) => format!(
                "floor_phi({})",
                n.strip_prefix('(')
                    .and_then(|n| n.strip_suffix(')'))
                    .unwrap_or(n)
            ),
            (.., 1) => sum,
            _ => format!("({sum}) // {divisor}"),
        })
    }
}

pub(super) fn candidates(data: &Data) -> Vec<String> {
    let mut found = Vec::new();
    let losing = || {
        data.rows
            .iter()
            .zip(&data.targets)
            .filter(|(_, loses)| **loses != 0)
            .map(|(row, _)| row)
    };
    if let Some((name, _)) = data.sequence().filter(|(_, first)| *first >= 0) {
        if data.boolean {
            let heaps = losing().map(|row| row[0]).collect_vec();
            let first = i64::from(heaps.first() != Some(&0));
            let beatty = Surd::through(&(first..).zip(heaps).collect_vec(), "k");
            found.extend(
                beatty.map(|floor| format!("any({name} == {floor} for k in {first}..{name})")),
            );
        } else {
            found.extend(Surd::through(
                &data
                    .rows
                    .iter()
                    .map(|row| row[0])
                    .zip(data.targets.iter().copied())
                    .collect_vec(),
                name,
            ));
        }
    }
    if !data.boolean || data.piles != data.inputs.len() {
        return found;
    }
    for modulus in 3..=data.piles as i64 + 1 {
        let balanced = |row: &[i64]| {
            (0..63).all(|bit| row.iter().map(|pile| pile >> bit & 1).sum::<i64>() % modulus == 0)
        };
        if data
            .rows
            .iter()
            .zip(&data.targets)
            .all(|(row, &loses)| balanced(row) == (loses != 0))
        {
            found.push(format!(
                "all(sum(bit(x, b) for x in p) % {modulus} == 0 for b in range(63))"
            ));
        }
    }
    if data.piles == 2 {
        let gaps = losing()
            .map(|row| ((row[0] - row[1]).abs(), row[0].min(row[1])))
            .collect_vec();
        let spacing = gaps
            .iter()
            .map(|&(gap, _)| gap)
            .filter(|&gap| gap > 0)
            .min()
            .unwrap_or(1);
        let index = if spacing == 1 {
            "abs(p1 - p2)".to_owned()
        } else {
            format!("(abs(p1 - p2) // {spacing})")
        };
        let spaced = if spacing == 1 {
            String::new()
        } else {
            format!("(p1 - p2) % {spacing} == 0 and ")
        };
        let beatty = Surd::through(
            &gaps
                .iter()
                .map(|&(gap, least)| (gap / spacing, least))
                .collect_vec(),
            &index,
        );
        found.extend(beatty.map(|floor| format!("({spaced}min(p) == {floor})")));
    }
    found
}
