//! Short ways to say what every test needs.

use grundy::{Cell, Claim, Game, Settings, Space, Table};

pub fn game(name: &str) -> Game {
    name.parse().unwrap()
}

pub fn claim(text: &str) -> Claim {
    text.parse().unwrap()
}

pub fn table(game: &Game, space: Space) -> Table {
    game.table(&space, &Settings::new()).unwrap()
}

pub fn rows(table: &Table) -> Vec<Vec<Cell>> {
    table.rows(&Settings::new()).unwrap()
}
