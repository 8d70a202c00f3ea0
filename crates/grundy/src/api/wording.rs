//! Settings as a Rust program spells them.

use grundy_core::{Mention, Setting};

/// A setting as the method that sets it.
pub fn as_method(mention: &Mention) -> String {
    match mention {
        Mention::Setting(setting) => format!("`{}`", method(*setting)),
        Mention::Value(Setting::Filter, claim) => format!("filter({claim:?})"),
        Mention::Value(setting, value) => format!("{}({value})", setting.name()),
        Mention::RuleFile(game) => format!("`Game::catalogue_rules({game:?}, …)`"),
        _ => "`Game::catalogue`".to_owned(),
    }
}

fn method(setting: Setting) -> String {
    use Setting::*;
    let owner = match setting {
        Threads | Memory | Force => "Settings",
        Piles | Length | Range => "Space",
        Columns => "ReadOptions",
        Select | Format => "WriteOptions",
        X | Y | Period => "PlotOptions",
        Bits | Timeout | Emit => "ProveOptions",
        Seconds | Claim => "Sweep",
        Exceptions => "Table",
        Grundy => return "Detail::Value".to_owned(),
        Filter => return "Table::filter".to_owned(),
        By => return "Table::count_by".to_owned(),
        Show => return "Settings::counterexamples".to_owned(),
        Solver => return "ProveOptions::z3".to_owned(),
        // Several types have a method of this name.
        _ => return setting.name().to_owned(),
    };
    format!("{owner}::{}", setting.name())
}
