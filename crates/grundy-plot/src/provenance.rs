//! What is known of where some rows came from.
//!
//! It may be nothing: rows need neither a game nor a file to be charted.

use grundy_enumerate::write::side::Side;
use grundy_enumerate::{Game, Rows};

/// What the title calls the rows: their game if they have one, or else their file.
pub(crate) fn name(rows: &Rows) -> Option<String> {
    if let Some((game, ..)) = rows.recipe() {
        return Some(game.to_string());
    }
    if let Some(game) = side_file(rows).and_then(|side| side.game.as_ref()) {
        return Some(game.clone());
    }
    let path = rows.file()?.name();
    path.rsplit(['/', '\\']).next().map(str::to_owned)
}

/// The game whose values the rows are said to be. A side file can be wrong about that.
pub(crate) fn game(rows: &Rows) -> Option<Game> {
    if let Some((game, ..)) = rows.recipe() {
        return Some(game.clone());
    }
    let side = side_file(rows)?;
    let is_whole_table = side.filter.is_none() && side.columns == rows.schema().names;
    if !is_whole_table {
        return None;
    }
    // The table is still worth a chart if its rule file has gone.
    Game::parse(side.game.as_ref()?, rows.context()).ok()
}

/// The claims that picked the rows: when their file was written, and now.
pub(crate) fn filters(rows: &Rows) -> impl Iterator<Item = &str> {
    let earlier = side_file(rows).and_then(|side| side.filter.as_deref());
    let present = rows.filter().map(|filter| filter.text());
    earlier.into_iter().chain(present)
}

/// The command that writes the rows' file, if its side file tells.
pub(crate) fn command(rows: &Rows) -> Option<String> {
    side_file(rows)?.command()
}

fn side_file(rows: &Rows) -> Option<&Side> {
    rows.file()?.side()
}
