//! The rule files that ship inside the program.

macro_rules! catalogue {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../catalogue/", $name, ".game")))),*]
    };
}

/// Each name and text. A built-in solver of the same name comes first; its rule file serves `games` and `prove`.
pub(super) const CATALOGUE: &[(&str, &str)] = catalogue![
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
    "matchnim",
    "flip",
    "laskers-nim",
];

pub fn rule_text(name: &str) -> Option<&'static str> {
    CATALOGUE
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, text)| *text)
}
