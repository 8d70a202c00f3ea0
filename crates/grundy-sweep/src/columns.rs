//! The columns of a sweep's CSV files. Scripts depend on their names.

/// The columns of the summary that come before the parameters.
const LEADING: [&str; 7] = [
    "game",
    "status",
    "preperiod",
    "period",
    "saltus",
    "computed",
    "max_value",
];
/// The columns of the summary that come after the parameters.
const TRAILING: [&str; 7] = ["stop", "same_as", "shift", "job", "rows", "losing", "error"];
/// Those that it ends with, if it has quotients.
pub(crate) const OF_QUOTIENTS: [&str; 2] = ["order", "p_portion"];
/// Those that it ends with, if it has a budget of work.
pub(crate) const OF_DEEP_SEARCHES: [&str; 2] = ["rare_heaps", "last_rare"];
/// A space's bounds are parameters too.
const OF_SPACES: [&str; 4] = ["piles", "min", "max", "length"];
/// Names that mean something to whoever reads the summary as a table.
const OF_TABLES: [&str; 6] = ["g", "grundy", "outcome", "string", "value", "index"];

pub(crate) const CLAIMS: [&str; 7] = [
    "job",
    "subject",
    "claim",
    "verdict",
    "checked",
    "failed",
    "counterexample",
];
pub(crate) const TIMINGS: [&str; 2] = ["game", "microseconds"];

/// The columns of a summary whose games have these parameters.
pub(crate) fn summary(parameters: &[String]) -> Vec<String> {
    let parameters = parameters.iter().map(String::as_str);
    let names = LEADING.into_iter().chain(parameters).chain(TRAILING);
    names.map(str::to_owned).collect()
}

/// Whether `name` is taken, so that a family's parameter cannot have it.
pub(crate) fn is_reserved(name: &str) -> bool {
    let groups: [&[&str]; 4] = [&LEADING, &TRAILING, &OF_SPACES, &OF_TABLES];
    groups.iter().any(|group| group.contains(&name))
}
