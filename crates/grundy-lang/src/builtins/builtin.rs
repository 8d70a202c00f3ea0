//! The list of functions, with the name and the number of arguments of each.

use std::ops::RangeInclusive;

use super::on_graphs::GraphFunction;
use crate::feature::Feature;

/// A function of the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Builtin {
    /// `abs(n)`
    Abs,
    /// `all(items)`
    All,
    /// `any(items)`
    Any,
    /// `binomial(n, k)`
    Binomial,
    /// `bit(n, k)`: the binary digit of `n` that is worth 2^k.
    Bit,
    /// `bits(items)`: the places of binary digits, up to the highest that some item has.
    Bits,
    /// `combinations(items, size)`
    Combinations,
    /// `items.count(item)`
    Count,
    /// One of the divisors of a number, by its place. Only a compiled loop over them has it.
    Divisor,
    /// How many divisors a number has. Only a compiled loop over them has it.
    DivisorCount,
    /// `divisors(n)`, ascending.
    Divisors,
    /// `enumerate(items)` or `enumerate(items, start)`.
    Enumerate,
    /// What a name such as `degrees` stands for. It takes the cell of a position.
    Feature(Feature),
    /// `fib(n)`: a Fibonacci number, where `fib(0)` is 0.
    Fib,
    /// `floor_phi(n)`: `n` times the golden ratio, rounded down.
    FloorPhi,
    /// `floor_sqrt(n, d)`: `n` times the square root of `d`, rounded down.
    FloorSqrt,
    /// `gcd(items)`
    Gcd,
    /// A function that only the moves of a game on graphs have.
    Graph(GraphFunction),
    /// `G(game, position…)`: a Grundy value of another game.
    Grundy,
    /// `items[index]`
    Index,
    /// `int(value)`
    Int,
    /// `int(text, base)`
    IntInBase,
    /// `isqrt(n)`: the square root, rounded down.
    Isqrt,
    /// `len(items)`
    Len,
    /// `list(items)` or `tuple(items)`.
    List,
    /// `max(items)`
    Max,
    /// `max(items, default=…)`
    MaxOr,
    /// `mex(items)`: the least natural number that is not among them.
    Mex,
    /// `min(items)`
    Min,
    /// `min(items, default=…)`
    MinOr,
    /// `nim_product(a, b)`
    NimProduct,
    /// `popcount(n)`: the number of ones in binary.
    Popcount,
    /// `prod(items)`
    Prod,
    /// `range(stop)`, `range(start, stop)` or `range(start, stop, step)`.
    Range,
    /// `recurrence(weights, first_terms, index)`: a term of a linear recurrence.
    Recurrence,
    /// `reversed(items)`
    Reversed,
    /// `runs(string)`: the lengths of its runs of `+`.
    Runs,
    /// `set(items)` or `{a, b}`.
    Set,
    /// `items[start:stop:step]`, with `None` for each bound that is left out.
    Slice,
    /// `sorted(items)`
    Sorted,
    /// `subsets(items)`, smallest first.
    Subsets,
    /// `sum(items)` or `sum(items, start)`.
    Sum,
    /// `v2(n)`: the number of times that 2 divides `n`.
    V2,
    /// `xor(items)`
    Xor,
    /// `zeckendorf(n)`: the Fibonacci numbers, no two of them neighbours, whose sum is `n`.
    Zeckendorf,
    /// `zip(items…)`
    Zip,
}

/// A name by which a builtin is called.
pub(crate) struct Function {
    pub name: &'static str,
    pub builtin: Builtin,
    /// How many arguments it takes.
    pub arguments: RangeInclusive<usize>,
}

/// The most arguments of a function that takes any number.
const MANY: usize = usize::MAX;

/// Every function, in the order in which an error lists them.
pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("sum", Builtin::Sum, 1..=MANY),
    Function::new("min", Builtin::Min, 1..=MANY),
    Function::new("max", Builtin::Max, 1..=MANY),
    Function::new("len", Builtin::Len, 1..=1),
    Function::new("any", Builtin::Any, 1..=1),
    Function::new("all", Builtin::All, 1..=1),
    Function::new("sorted", Builtin::Sorted, 1..=1),
    Function::new("range", Builtin::Range, 1..=3),
    Function::new("abs", Builtin::Abs, 1..=1),
    Function::new("xor", Builtin::Xor, 1..=MANY),
    Function::new("mex", Builtin::Mex, 1..=MANY),
    Function::new("gcd", Builtin::Gcd, 1..=MANY),
    Function::new("binomial", Builtin::Binomial, 2..=2),
    Function::new("divisors", Builtin::Divisors, 1..=1),
    Function::new("nim_product", Builtin::NimProduct, 2..=2),
    Function::new("isqrt", Builtin::Isqrt, 1..=1),
    Function::new("popcount", Builtin::Popcount, 1..=1),
    Function::new("v2", Builtin::V2, 1..=1),
    Function::new("bit", Builtin::Bit, 2..=2),
    Function::new("bits", Builtin::Bits, 1..=MANY),
    Function::new("fib", Builtin::Fib, 1..=1),
    Function::new("zeckendorf", Builtin::Zeckendorf, 1..=1),
    Function::new("floor_phi", Builtin::FloorPhi, 1..=1),
    Function::new("floor_sqrt", Builtin::FloorSqrt, 2..=2),
    Function::new("G", Builtin::Grundy, 2..=MANY),
    Function::new("prod", Builtin::Prod, 1..=MANY),
    Function::new("int", Builtin::Int, 1..=2),
    Function::new("list", Builtin::List, 1..=1),
    Function::new("tuple", Builtin::List, 1..=1),
    Function::new("set", Builtin::Set, 1..=1),
    Function::new("reversed", Builtin::Reversed, 1..=1),
    Function::new("enumerate", Builtin::Enumerate, 1..=2),
    Function::new("zip", Builtin::Zip, 1..=MANY),
    Function::new("combinations", Builtin::Combinations, 2..=2),
    Function::new("subsets", Builtin::Subsets, 1..=1),
    Function::new("recurrence", Builtin::Recurrence, 3..=3),
    Function::new("runs", Builtin::Runs, 1..=1),
];

/// The functions that the moves of a game on graphs have besides.
pub(crate) const GRAPH_FUNCTIONS: &[Function] = &[
    Function::new(
        "neighbours",
        Builtin::Graph(GraphFunction::Neighbours),
        1..=1,
    ),
    Function::new(
        "neighbors",
        Builtin::Graph(GraphFunction::Neighbours),
        1..=1,
    ),
    Function::new("degree", Builtin::Graph(GraphFunction::Degree), 1..=1),
    Function::new("edges", Builtin::Graph(GraphFunction::EdgesAt), 1..=1),
    Function::new("edge", Builtin::Graph(GraphFunction::Edge), 2..=2),
    Function::new("ends", Builtin::Graph(GraphFunction::Ends), 1..=1),
];

impl Function {
    const fn new(name: &'static str, builtin: Builtin, arguments: RangeInclusive<usize>) -> Self {
        Self {
            name,
            builtin,
            arguments,
        }
    }

    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        FUNCTIONS.iter().find(|function| function.name == name)
    }

    /// How many arguments it takes, as an error says it.
    pub(crate) fn arguments_in_words(&self) -> String {
        let fewest = *self.arguments.start();
        match *self.arguments.end() {
            MANY => format!("at least {fewest}"),
            most if most == fewest => most.to_string(),
            most => format!("{fewest} to {most}"),
        }
    }
}

impl Builtin {
    /// The name by which it is called. An index and a slice have none, and get a description.
    pub fn name(self) -> &'static str {
        let mut functions = FUNCTIONS.iter().chain(GRAPH_FUNCTIONS);
        if let Some(function) = functions.find(|known| known.builtin == self) {
            return function.name;
        }
        match self {
            Self::Feature(feature) => feature.name(),
            Self::Graph(_) => "an order",
            Self::MaxOr => "max",
            Self::MinOr => "min",
            Self::IntInBase => "int",
            Self::Count => "count",
            Self::Divisor | Self::DivisorCount => "divisors",
            Self::Slice => "a slice",
            _ => "an index",
        }
    }

    /// Whether it takes either one list or several values, as `max(p)` and `max(a, b)` do.
    pub fn folds(self) -> bool {
        matches!(
            self,
            Self::Sum | Self::Prod | Self::Min | Self::Max | Self::Xor | Self::Gcd | Self::Mex
        )
    }

    /// Whether it takes one or two numbers and gives a number.
    pub fn takes_numbers(self) -> bool {
        matches!(
            self,
            Self::Abs
                | Self::Binomial
                | Self::Bit
                | Self::Fib
                | Self::FloorPhi
                | Self::FloorSqrt
                | Self::Int
                | Self::Isqrt
                | Self::NimProduct
                | Self::Popcount
                | Self::V2
        )
    }
}
