//! Random rule files.

use fastrand::Rng;
use grundy_core::Play;
use itertools::Itertools;

/// Moves on the piles X and Y, with small numbers A and B. These go along lines, or take one step.
const LINES: &[&str] = &[
    "choose t in 1..X; X -= t",
    "choose X in range(X)",
    "choose t in A..X; X -= t",
    "choose t in 1..X - B; X -= t",
    "choose t in 1..min(X, Y); X -= t; Y -= t",
    "choose t in 1..min(X // A, Y // B); X -= A * t; Y -= B * t",
    "choose t in 1..X if t % 3 != A; X -= t",
    "choose t in range(A, X + 1, B); X -= t",
    "choose t in [2 * k for k in 1..X // 2]; X -= t",
    "choose k in 1..X; choose l in 1..Y if abs(k - l) < A; X -= k; Y -= l",
    "choose k in 1..X; choose l in max(1, 2 * k - 1)..min(Y, 2 * k + A); X -= k; Y -= l",
    "choose t in 0..X - 1; X = t; Y = min(Y, t)",
    "choose t in range(X) if t != Y; X = t",
    "choose t in 1..X; X -= t; Y = 0",
    "require X > Y; choose t in 1..X; X -= t",
    "require (X + Y) % 2 == 0; choose t in 1..X; X -= t",
    "require Y >= B; choose t in 0..X; X -= t; Y -= B",
    "require X >= A and Y >= B; X -= A; Y -= B",
    "require X >= A or Y == 2 and X > 0; X -= 1",
];

/// Windows, boxes, and moves with no form to speak of.
const OTHERS: &[&str] = &[
    "choose t in 1..min(X, 3 * A); X -= t",
    "choose t in 1..(X - 1) // A; X -= t",
    "choose t in 1..isqrt(X); X -= t",
    "choose t in X // 3 + 1..X // 2; X -= t",
    "choose t in 1..min(X, Y + A); X -= t",
    "choose t in 1..max(X, Y) if t <= X; X -= t",
    "choose X in range(X); choose Y in range(Y)",
    "choose s in 0..X; choose t in 0..Y; require s + t > 0; X -= s; Y -= t",
    "choose s in 1..min(X, 4); choose t in 0..min(Y, 5); X -= s; Y -= t",
    "choose s in 1..X; choose t in 0..min(Y, A * s); X -= s; Y -= t",
    "choose s in 1..X; choose t in 1..Y if max(s, t) < 2 * min(s, t) + A; X -= s; Y -= t",
    "choose t in 2..X; X -= t; Y += 1",
    "choose t in 1..X; choose r in 0..t - 1; X -= t; Y += r",
    "choose t in range(X); X, Y = t, X - 1 - t",
    "choose t in 1..X; X, Y = Y, X - t",
    "require X > 0; choose m in 1..Y // X; Y -= m * X",
    "choose t in 1..X if (t * Y) % 5 != A; X -= t",
    "choose t in 1..X if popcount(t) == A or gcd(t, Y) == 1; X -= t",
    "choose t in 1..X if Y % t == 0; X -= t",
    "choose d in divisors(X); X -= d",
    "choose k in 1..isqrt(X); X -= k ** 2",
    "require X > 0; X //= A + 1",
    "require X > Y > 0; X %= Y",
    "require X > 0; X = X - 1 if Y % 2 else X // 2",
    "require v2(X + 1) == A - 1; choose t in 1..X; X -= t",
    "choose t in 1..X; X = (X - t) & (X | Y) ^ 0",
    "require X % 2 == 1; X += 1; Y //= 2; require Y > 0",
];

/// Each is an error at some position, or makes play endless.
const FAULTS: &[&str] = &[
    "require X == 7; choose t in 1..X + 1; X -= t",
    "choose t in 1..X; require 1 // (X + Y - t - 9) < 5; X -= t",
    "require X == 6 and Y == 5; X, Y = Y, X; X += 1; Y -= 1",
    "require X > 5; require (X * 2 ** 61) ** 3 > 0; X -= 1",
];

/// `s` is a state from 0 to 2.
const WITH_STATE: &[&str] = &[
    "require s > 0 and sum(p) > 0; s -= 1",
    "require s > 0; s -= 1; X += A",
    "choose t in 1..X; X -= t; s = t % 3",
    "require s == 1; choose t in 1..X; X -= t; s = 2",
    "choose t in 1..X - s; X -= t; choose s in 0..1",
];

/// What a random game may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variety {
    /// Only moves along lines and single steps.
    Lines,
    Any,
}

#[derive(Debug)]
pub struct Game {
    pub text: String,
    pub play: Play,
    pub piles: usize,
    pub width: usize,
}

fn pick<T: Copy>(items: &[T], random: &mut Rng) -> T {
    items[random.usize(..items.len())]
}

pub fn game(variety: Variety, random: &mut Rng) -> Game {
    let piles = pick(&[1, 2, 2, 2, 3, 3], random);
    let order = pick(
        &["ordered", "ordered", "unordered", "unordered", "cyclic"],
        random,
    );
    let has_state = random.u8(..5) == 0;
    let mut lines = vec![format!("piles {piles} {order}")];
    lines.extend(has_state.then(|| "state s in 0..2".to_owned()));
    if order != "cyclic" && random.u8(..8) == 0 {
        let domain = pick(
            &["p[0] >= p[-1]", "sum(p) <= 14", "p[0] != 9", "max(p) < 11"],
            random,
        );
        lines.push(format!("domain {domain}"));
    }
    let is_blocking = variety == Variety::Any && random.u8(..8) == 0;
    lines.extend(is_blocking.then(|| format!("blocking {}", random.u8(1..4))));

    for number in 0..random.u8(1..5) {
        let mut form = match (variety, random.u8(..20)) {
            (Variety::Lines, _) if number == 0 => pick(&LINES[..4], random).to_owned(),
            (_, 0..4) if has_state => pick(WITH_STATE, random).to_owned(),
            (Variety::Any, 4..12) => pick(OTHERS, random).to_owned(),
            (_, 12) if random.u8(..3) == 0 => pick(FAULTS, random).to_owned(),
            (Variety::Any, 13) if !is_blocking => split(piles, has_state, random),
            _ => pick(LINES, random).to_owned(),
        };
        for name in ["A", "B"] {
            form = form.replace(name, &random.u8(1..4).to_string());
        }
        let pairs = (0..piles)
            .cartesian_product(0..piles)
            .filter(|&(x, y)| match order {
                _ if piles == 1 => true,
                "unordered" => x != y,
                "cyclic" => y == (x + 1) % piles,
                _ => x != y && (number == 0 || random.bool()),
            });
        for (x, y) in pairs {
            let form = form
                .replace('X', &format!("p[{x}]"))
                .replace('Y', &format!("p[{y}]"));
            lines.push(format!("move {form}"));
        }
    }
    // A symmetry that has been broken must not be proved.
    if random.u8(..6) == 0 && lines.iter().filter(|line| line.starts_with("move")).count() > 1 {
        lines.pop();
    }
    Game {
        text: lines.join("\n"),
        play: if !is_blocking && random.u8(..4) == 0 {
            Play::Misere
        } else {
            Play::Normal
        },
        piles,
        width: piles + usize::from(has_state),
    }
}

/// A move that leaves two positions, or none.
fn split(piles: usize, has_state: bool, random: &mut Rng) -> String {
    let state = if has_state { " + [s]" } else { "" };
    let rest = format!("[0] * {}{state}", piles - 1);
    match random.u8(..3) {
        0 => "require sum(p) == A; split".to_owned(),
        1 => format!("choose a in 1..X - A; X -= a; split p{state}, [a - 1] + {rest}"),
        _ => format!(
            "choose a in 0..X - 1; choose b in 0..X - 1 - a; split [[c] + {rest} for c in (a, b)]"
        ),
    }
}
