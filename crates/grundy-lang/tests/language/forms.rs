//! The parts of random expressions. `X` and `Y` stand for smaller expressions.

/// The two columns, and some constants.
pub const SMALL_LEAVES: &[&str] = &["alpha", "b", "0", "1", "-3", "True"];
/// With these, a shift or a product soon passes 64 bits.
pub const LARGE_LEAVES: &[&str] = &["63", "4611686018427387904"];

/// Forms that make no list, and do not fail on small numbers.
pub const SCALAR: &[&str] = &[
    "X + Y",
    "X - Y",
    "X * Y",
    "X & Y",
    "X | Y",
    "X ^ Y",
    "X < Y <= b",
    "X > Y",
    "X >= Y",
    "X == Y",
    "X != Y",
    "X and Y",
    "X or Y",
    "not X",
    "X if Y else b",
    "min(X, Y)",
    "xor(X, Y)",
    "prod(X, Y)",
    "gcd(X, Y)",
    "abs(X)",
    "int(X)",
    "-X",
    "~X",
];

/// Forms that fail on some small numbers.
pub const FALLIBLE: &[&str] = &[
    "X // Y",
    "X % Y",
    "X >> Y",
    "v2(X)",
    "bit(X, Y)",
    "isqrt(X)",
    "popcount(X)",
    "floor_phi(X)",
];

/// Forms that make a list, and do not fail on small numbers. Many never use `X`.
pub const LISTS: &[&str] = &[
    "max([X, Y])",
    "sum(x * X for x in p)",
    "any(x > X for x in p)",
    "all([X, Y])",
    "all(x > X for x in p if Y)",
    "len([X, Y])",
    "len(x for x in p if X)",
    "[X, Y][1]",
    "list(reversed([X, Y, b]))[1:][-1]",
    "X in []",
    "X in ''",
    "X in [Y, b]",
    "X in {1, 3}",
    "(X, Y) in [(0, 1), p]",
    "X not in 0..2",
    "not [X]",
    "p == (X, Y)",
    "p != (X, Y)",
    "[X, 1] == [Y]",
    "[].count(X)",
    "(p + [Y]).count(X)",
    "sorted([X, Y])[0]",
    "sum(p, X)",
    "sum(i * x for i, x in enumerate(p, X))",
    "sum(x for i, x in enumerate(p, X))",
    "sum(x * y - z for x, y, z in zip(p, [X, Y], p[::-1]))",
    "sum(sum(x - y for y in [X, b]) * x for x in p)",
    "sum(Y for x in p if X for y in range(1))",
    "sum(Y for x in p if X for y in [])",
    "prod(x for x in p if X if 0)",
    "sum(x - y for x, y in combinations([X, Y, b], 2))",
    "max(sum(part) for part in subsets([X, Y]))",
];

/// Forms on which a term may give up, though the expression has a value.
pub const HARD: &[&str] = &[
    "X ** Y",
    "X << Y",
    "len(X // x for x in p)",
    "[4, 5, 6][X]",
    "mex(X, Y)",
    "fib(X)",
    "binomial(X, Y)",
    "max(x for x in p if X)",
    "min([X], default=Y)",
    "X in 0..Y",
    "sum(y for x in p if x for y in [X // x])",
];

/// Forms beside [`SCALAR`] and [`FALLIBLE`] that can be computed on whole columns.
pub const COLUMNWISE: &[&str] = &[
    "X ** Y",
    "X << Y",
    "max([X, Y])",
    "sum(x * X for x in p)",
    "any(x > X for x in p)",
    "all([X, Y])",
    "len([X, Y])",
    "p == (X, Y)",
    "sum(sum(x - y for y in [X, b]) * x for x in p)",
];
