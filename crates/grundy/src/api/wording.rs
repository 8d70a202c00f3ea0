//! Settings as a Rust program spells them.

use grundy_core::{Mention, Setting, neutral};

/// A setting as the method that sets it.
pub fn as_method(mention: &Mention) -> String {
    match mention {
        Mention::Setting(setting) => format!("`{}`", method(*setting)),
        Mention::Value(Setting::Filter, claim) => format!("filter({claim:?})"),
        Mention::Value(Setting::Graphs, graphs) => format!("graphs({graphs:?})"),
        Mention::Value(setting @ (Setting::Length | Setting::Sum), span) => {
            format!("{}({})", setting.name(), inclusive(span))
        }
        Mention::Value(Setting::Range, range)
            if let Some((column, span)) = range.split_once('=') =>
        {
            format!("range({column:?}, {})", inclusive(span))
        }
        Mention::Value(setting, value) => format!("{}({value})", setting.name()),
        Mention::RuleFile(game) => format!("`Game::catalogue_rules({game:?}, …)`"),
        Mention::Catalogue => "`Game::catalogue`".to_owned(),
        Mention::PeriodSearch => "`Game::period`".to_owned(),
        other => neutral(other),
    }
}

/// In a message `2..3` includes 3, and in Rust it does not.
fn inclusive(span: &str) -> String {
    let (low, high) = span.split_once("..").unwrap_or((span, span));
    format!("{low}..={high}")
}

fn method(setting: Setting) -> String {
    use Setting::*;
    let owner = match setting {
        Threads | Memory | Force => "Settings",
        Piles | Length | Range | Sum => "Space",
        Columns => "ReadOptions",
        Select | Format => "WriteOptions",
        X | Y | Period => "PlotOptions",
        Bits | Timeout | Emit => "ProveOptions",
        Claim => "Sweep",
        Exceptions => "Table",
        Seconds => return "Sweep::time_per_game".to_owned(),
        GrundyValue => return "Detail::Value".to_owned(),
        Filter => return "Table::filter".to_owned(),
        CountBy => return "Table::count_by".to_owned(),
        Counterexamples => return "Settings::counterexamples".to_owned(),
        Z3 => return "ProveOptions::z3".to_owned(),
        // Several types have a method of this name.
        _ => return setting.name().to_owned(),
    };
    format!("{owner}::{}", setting.name())
}
