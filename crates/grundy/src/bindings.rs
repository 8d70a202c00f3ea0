//! What the Python package needs beyond the library: whole columns, and sweeps on other machines.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use grundy_core::words::{parse_bytes, parse_seconds, parse_size, parse_span};
pub use grundy_core::{GRACE, STACK, neutral};
use grundy_enumerate::files::AtomicFile;
use grundy_enumerate::write::{Export, Selection};
use grundy_enumerate::{Format, Held, count};
pub use grundy_enumerate::{Label, write::Sink};
pub use grundy_games::ColumnRange;
use grundy_games::Position;
pub use grundy_lang::{Alphabet, Column};
pub use grundy_sweep::{Shard, cluster};

use crate::api::counts::{Count, Counts};
use crate::api::error::Result;
use crate::api::files::{ReadOptions, WriteOptions};
use crate::api::game::Game;
use crate::api::settings::{Settings, Stop};
use crate::api::space::Space;
use crate::api::sweep::Sweep;
use crate::api::table::Table;

/// Settings whose calls share their limits, as the steps of one command do.
pub fn for_one_command(settings: Settings) -> Settings {
    settings.for_one_command()
}

/// The flag that `stop` sets.
pub fn flag_of(stop: &Stop) -> Arc<AtomicBool> {
    stop.flag.clone()
}

/// A position as it is given to `solve`, where a graph may be the path of a file.
pub fn typed_position(game: &Game, text: &str, settings: &Settings) -> Result<Position> {
    game.typed_position(text, settings)
}

/// A table of whole columns. `label` says how they were made, if that is known.
pub fn table_of(
    columns: Vec<(String, Column)>,
    label: Option<Label>,
    options: &ReadOptions,
    settings: &Settings,
) -> Result<Table> {
    let context = settings.start();
    let held = Held::of_columns(columns, &options.reading, label, &context)?;
    Ok(Table::new(held, &context))
}

/// Gives the columns of `table` to `sink`. In the same pass, it saves them in `file`.
pub fn gather(
    table: &Table,
    sink: &mut dyn Sink,
    file: Option<&Path>,
    options: &WriteOptions,
    settings: &Settings,
) -> Result<()> {
    let rows = table.open(settings)?;
    match file {
        Some(path) => {
            let options = options.or_format(Format::of(path));
            Export::new(&rows, &options)?.save(path, Some(sink))?;
        }
        None => Selection::new(&rows, options.select.as_deref())?.gather(sink)?,
    }
    Ok(())
}

/// Counts the rows of `table`, and saves the counts in `file` as CSV.
pub fn count_into(
    table: &Table,
    by: Option<&str>,
    file: &Path,
    settings: &Settings,
) -> Result<Counts> {
    let rows = table.open(settings)?;
    let mut file = AtomicFile::create(file, rows.context())?;
    let counts = count::count(&rows, by)?;
    file.write(format!("{counts}\n").as_bytes())?;
    file.commit()?;
    Ok(Counts(counts))
}

/// The bytes of `count`, from the lowest.
pub fn bytes_of(count: &Count) -> Vec<u8> {
    count.0.to_bytes_le()
}

/// A sweep of periods if `space` has no bound but its largest pile, and else of tables.
pub fn sweep_within(source: String, space: &Space) -> Sweep {
    Sweep::new(source).within(space)
}

/// Opens the folder of `sweep`, for someone else to schedule its tasks.
pub fn coordinate(
    sweep: &Sweep,
    folder: &Path,
    settings: &Settings,
) -> Result<cluster::Coordinator> {
    let request = sweep.request(settings)?;
    let context = settings.start();
    Ok(cluster::Coordinator::open(&request, folder, &context)?)
}
