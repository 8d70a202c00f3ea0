//! The games that ship inside the program.

use itertools::Itertools;
use serde::Serialize;

macro_rules! rule_files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../catalogue/", $name, ".game")))),*]
    };
}

/// Each name and text. Where a game of the same name is built in, that is the one
/// that is solved, and its rule file is what proofs work on.
const RULE_FILES: &[(&str, &str)] = rule_files![
    "nim",
    "moore",
    "wythoff",
    "wythoff-pass",
    "euclid",
    "maximum-nim",
    "delete-nim",
    "yama",
    "circular-nim",
    "greedy-nim",
    "fibonacci-nim",
    "mock-turtles",
    "welter",
    "flip-ring",
    "lctr",
    "downright",
    "chomp",
    "sato-welter",
    "rit",
    "pnim",
    "crim",
    "node-kayles",
    "arc-kayles",
    "cram",
    "domination",
    "trominoes",
    "matchnim",
    "flip",
    "laskers-nim",
];

/// The built-in games: each name, and its rule.
const BUILT_IN: &[(&str, &str)] = &[
    (
        "matchnim",
        "take t ≥ 1 matches from a pile, then burn up to t piles",
    ),
    ("flip", "turn ++ into -- in a string (Flip Game II)"),
    ("flip:K", "turn K adjacent + into -"),
    (
        "octal:CODE",
        "digit i of a code such as 0.07 says how taking i may leave the heap",
    ),
    (
        "hex:CODE",
        "the same, with splits into three heaps, as in hex:0.3F",
    ),
    (
        "subtraction:SET",
        "take a member of a set: 1,3,4; squares, cubes, triangular, primes, fibonacci, \
         factorials; or a formula in k",
    ),
    ("allbut:SET", "take any number but a member of a finite set"),
    ("grundys-game", "split a heap into two of different sizes"),
    ("laskers-nim", "take any number, or split a heap in two"),
];

/// The names that are made from something else.
const GENERAL: &[(&str, &str)] = &[
    (
        "FILE.game",
        "your own rules; wythoff's rule file is a good one to start from",
    ),
    (
        "misere:GAME",
        "any game, in which the last player to move loses",
    ),
];

/// A customary name for an octal game.
pub(crate) struct Alias {
    pub name: &'static str,
    pub code: &'static str,
    /// What someone who uses this name should know.
    pub caveat: Option<&'static str>,
}

const fn alias(name: &'static str, code: &'static str) -> Alias {
    Alias {
        name,
        code,
        caveat: None,
    }
}

pub(crate) const ALIASES: &[Alias] = &[
    alias("kayles", "0.77"),
    alias("dawsons-chess", "0.137"),
    alias("dawsons-kayles", "0.07"),
    alias("officers", "0.6"),
    Alias {
        caveat: Some("treblecross is octal:0.007, in which a strip of n cells is a heap of n + 2"),
        ..alias("treblecross", "0.007")
    },
];

/// The full name of each game that has a customary one, and that name.
pub fn aliases() -> impl Iterator<Item = (String, &'static str)> {
    ALIASES
        .iter()
        .map(|alias| (format!("octal:{}", alias.code), alias.name))
}

/// A game of the catalogue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// Its name, with capital letters for its parameters.
    pub name: String,
    /// Its rule in one line.
    pub rule: String,
}

impl Listing {
    fn new(&(name, rule): &(&str, &str)) -> Self {
        Self {
            name: name.to_owned(),
            rule: rule.to_owned(),
        }
    }

    /// A rule file of the catalogue begins with a comment such as `# Nim: take from one pile.`
    fn of_rule_file(&(name, text): &(&str, &str)) -> Self {
        let parameter = |line: &str| {
            Some(
                line.strip_prefix("param ")?
                    .split(' ')
                    .next()?
                    .to_uppercase(),
            )
        };
        let parameters = text.lines().filter_map(parameter).join(",");
        let title = text.lines().next().unwrap_or_default();
        let rule = title.split_once(": ").map_or("", |(_, rule)| rule);
        Self {
            name: format!("{name}:{parameters}")
                .trim_end_matches(':')
                .to_owned(),
            rule: rule.trim_end_matches('.').to_owned(),
        }
    }

    /// Its name without the parameters.
    pub(crate) fn head(&self) -> &str {
        self.name.split(':').next().unwrap_or_default()
    }
}

/// Every game that has a name.
pub fn listings() -> Vec<Listing> {
    let mut listings = BUILT_IN.iter().map(Listing::new).collect_vec();
    listings.extend(ALIASES.iter().map(|alias| Listing {
        name: alias.name.to_owned(),
        rule: format!("the same as octal:{}", alias.code),
    }));
    let is_built_in = |name: &str| BUILT_IN.iter().any(|(built_in, _)| *built_in == name);
    let others = RULE_FILES.iter().filter(|(name, _)| !is_built_in(name));
    listings.extend(others.map(Listing::of_rule_file));
    listings.extend(GENERAL.iter().map(Listing::new));
    listings
}

/// The rule file of the game `name`, which has no parameters.
pub fn rule_text(name: &str) -> Option<&'static str> {
    let found = RULE_FILES.iter().find(|(known, _)| *known == name);
    found.map(|(_, text)| *text)
}
