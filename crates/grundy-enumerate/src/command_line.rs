//! Settings as the command line spells them.
//!
//! That is not only one front end's wording: a report gives the command that
//! makes its table, whoever made the report.

use grundy_core::words::shell_word;
use grundy_core::{Mention, Setting, neutral};

/// A setting as a flag, and anything else as a command.
pub fn as_flag(mention: &Mention) -> String {
    let flag = |setting: &Setting| format!("--{}", setting.name().replace('_', "-"));
    match mention {
        Mention::Setting(setting) => flag(setting),
        Mention::Value(setting, value) => format!("{} {}", flag(setting), shell_word(value)),
        Mention::RuleFile(game) => format!("`grundy games {game}`"),
        Mention::Catalogue => "`grundy games`".to_owned(),
        Mention::PeriodSearch => "`grundy period`".to_owned(),
        other => neutral(other),
    }
}
