//! One JSON object on each line. The keys of the first are the columns.

use std::borrow::Cow;

use grundy_core::{Error, Result, reject};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::read::cells::Cells;
use crate::read::grid::Grid;
use crate::read::header::Header;
use crate::read::lines::Line;
use crate::read::look::Look;
use crate::read::reading::Reading;
use crate::read::structure::{Reader, Structure};
use crate::schema::STRING;

pub(super) fn detect(grid: &Grid, reading: &Reading) -> Result<Option<Structure>> {
    let opening = grid.sample.opening();
    // An object whose keys are numbers has a row for each.
    let first_key = opening.trim_start_matches(['{', ' ', '"']);
    let is_by_position = first_key.starts_with(|first: char| first.is_ascii_digit());
    let is_one_object = object(opening).is_ok_and(|object| object.len() > 2);
    if !(opening.starts_with('{') && opening.contains("\":")) || is_by_position && is_one_object {
        return Ok(None);
    }
    let keys = object(opening)?.into_keys();
    let keys = keys.map(|key| key.0.into_owned()).collect_vec();
    let lines = grid.sample.lines.iter();
    let objects = lines
        .filter_map(|line| object(&line.text).ok())
        .collect_vec();
    let look_of =
        |key: &String| Look::of(objects.iter().filter_map(|object| cell(object, key).ok()));
    let looks = keys.iter().map(look_of).collect_vec();
    let header = Header::new(&keys, &looks, 0, reading.columns.as_deref())?;
    let keys = keys[header.skipped..].to_vec();
    Ok(Some(Structure::new(header, 1, move || Keys(keys.clone()))))
}

struct Keys(Vec<String>);

impl Reader for Keys {
    fn take(&mut self, line: &Line, rows: &mut Cells) -> Result<()> {
        if line.is_blank() || line.is_comment() {
            return Ok(());
        }
        let object = object(line.text)?;
        // Any other key that comes late is no column, but without a pile the position is another.
        let is_late_pile = |key: &&Key| is_pile(&key.0) && !self.0.iter().any(|own| *own == key.0);
        if object.len() > self.0.len()
            && let Some(Key(key)) = object.keys().find(is_late_pile)
        {
            reject!("the key `{key}` is not on the first line, so the rows differ in their piles");
        }
        for key in &self.0 {
            rows.push(&cell(&object, key)?);
        }
        rows.end_row(line.number)
    }
}

fn is_pile(key: &str) -> bool {
    let number = key.strip_prefix('p');
    number.is_some_and(|number| number.parse::<u32>().is_ok_and(|number| number > 0))
}

/// A key, which is copied only if it has escapes.
#[derive(Deserialize, PartialEq, Eq, Hash)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

/// The values stay as they are written, so that no number loses digits.
type Object<'a> = IndexMap<Key<'a>, &'a RawValue, rustc_hash::FxBuildHasher>;

fn object(line: &str) -> Result<Object<'_>> {
    serde_json::from_str(line)
        .map_err(|cause| Error::input(format!("expected one JSON object on each line ({cause})")))
}

fn cell<'a>(object: &Object<'a>, key: &str) -> Result<Cow<'a, str>> {
    let Some((_, json)) = object.iter().find(|(own, _)| own.0 == key) else {
        reject!("the key `{key}` is missing")
    };
    let json = json.get();
    if !json.starts_with('"') {
        return Ok(json.into());
    }
    let text: String = serde_json::from_str(json).map_err(Error::input)?;
    // A string in JSON is surely one, as a cell in brackets is.
    Ok(if key == STRING {
        format!("[{text}]")
    } else {
        text
    }
    .into())
}
