//! What is known of where some rows came from.
//!
//! It may be nothing: rows need neither a game nor a file to be charted.

use std::path::Path;

use grundy_core::words::{shell_word, shortened};
use grundy_core::{Mention, Setting, given};
use grundy_enumerate::{Rows, RuleFiles, as_flag};
use grundy_games::{Game, names_a_graph, rule_file_in};
use itertools::Itertools;

/// What the commands on a page call files that have no names yet.
const UNSAVED_TABLE: &str = "table.csv";
const PAGE: &str = "report.html";

/// What the title calls the rows: their game, or else their file. It has no folder and no ending.
pub(crate) fn name(rows: &Rows) -> Option<String> {
    let label = rows.label().unwrap_or_default();
    let game = label.game.map(|game| match rule_file_in(&game) {
        Some(path) => game.replacen(path, &stem(path), 1),
        None => game,
    });
    let file = rows.file_settings().map(|_| stem(&rows.source_name()));
    game.or(label.custom_name).or(file)
}

fn file_name(path: &str) -> String {
    let name = Path::new(path).file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

fn stem(path: &str) -> String {
    let stem = Path::new(path).file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

/// The game whose values the rows are said to be. A label can be wrong about that.
pub(crate) fn game(rows: &Rows) -> Option<Game> {
    if let Some(recipe) = rows.recipe() {
        return Some(recipe.game.clone());
    }
    let label = rows.label()?;
    let is_whole_table = label.filter.is_none() && label.columns == rows.schema().names;
    if !is_whole_table {
        return None;
    }
    // The table is still worth a chart if its rule file has gone.
    Game::parse(&label.game?, &RuleFiles::default(), rows.context()).ok()
}

/// A note on the graphs of the rows, if they were given by a name.
pub(crate) fn family(rows: &Rows) -> Option<String> {
    let graphs = rows.label()?.space?.graphs?;
    (names_a_graph(&graphs) && !graphs.contains('\n')).then(|| format!("on {}", shortened(&graphs)))
}

/// The claims that picked the rows: when their source was made, and now.
pub(crate) fn filters(rows: &Rows) -> impl Iterator<Item = String> {
    let earlier = rows.label().and_then(|label| label.filter);
    let present = rows.filter().map(|filter| filter.text().to_owned());
    earlier.into_iter().chain(present)
}

/// The commands that make the page of these rows again. There are none for rows from nowhere.
pub(crate) fn commands(rows: &Rows) -> Vec<String> {
    let table_command = rows.label().and_then(|label| label.command());
    let (file, settings) = match rows.file_settings() {
        // A table that is made again goes in the current folder.
        Some(settings) if table_command.is_some() => (file_name(&rows.source_name()), settings),
        Some(settings) => (rows.source_name(), settings),
        None if table_command.is_some() => {
            let filter = rows
                .filter()
                .map(|filter| given(Setting::Filter, filter.text()));
            (UNSAVED_TABLE.to_owned(), Vec::from_iter(filter))
        }
        None => return Vec::new(),
    };
    let table_command = table_command.map(|command| format!("{command} -o {}", shell_word(&file)));
    table_command
        .into_iter()
        .chain([report_command(&file, &settings)])
        .collect()
}

/// The command that makes the page of a file or a folder.
pub fn report_command(source: &str, settings: &[Mention]) -> String {
    let flags = settings
        .iter()
        .map(|setting| format!(" {}", as_flag(setting)));
    format!(
        "grundy report {}{} -o {PAGE}",
        shell_word(source),
        flags.format("")
    )
}

/// The path and the text of the rule file that the rows were computed from, if it is still the same.
pub(crate) fn rule_file(rows: &Rows) -> Option<(String, String)> {
    let label = rows.label()?;
    let name = label.game?;
    let game = match rows.recipe() {
        Some(recipe) => recipe.game.clone(),
        None => Game::parse(&name, &RuleFiles::default(), rows.context()).ok()?,
    };
    let rules = game
        .rule_file(rows.context())
        .filter(|_| game.rule_hash() == label.rule_hash)?;
    Some((rule_file_in(&name)?.to_owned(), rules.text().to_owned()))
}
