//! What is known of where some rows came from.
//!
//! It may be nothing: rows need neither a game nor a file to be charted.

use grundy_enumerate::{Rows, RuleFiles};
use grundy_games::Game;

/// What the title calls the rows: their game if they have one, or else their source.
pub(crate) fn name(rows: &Rows) -> String {
    if let Some(recipe) = rows.recipe() {
        return recipe.game.to_string();
    }
    if let Some(game) = rows
        .label()
        .and_then(|label| label.game.or(label.custom_name))
    {
        return game;
    }
    let source = rows.source_name();
    let without_folders = source.rsplit(['/', '\\']).next();
    without_folders.unwrap_or_default().to_owned()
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

/// The claims that picked the rows: when their source was made, and now.
pub(crate) fn filters(rows: &Rows) -> impl Iterator<Item = String> {
    let earlier = rows.label().and_then(|label| label.filter);
    let present = rows.filter().map(|filter| filter.text().to_owned());
    earlier.into_iter().chain(present)
}

/// The command that writes the rows, if their label tells.
pub(crate) fn command(rows: &Rows) -> Option<String> {
    rows.label()?.command()
}
