//! One JSON object on each line. The keys of the first are the columns.

use grundy_core::{Error, Result, reject};
use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::value::RawValue;

use crate::read::header::Header;
use crate::read::layout::{Cells, Layout, Splitter};
use crate::read::sample::Sample;
use crate::schema::STRING;

pub(super) fn detect(sample: &Sample, names: Option<&[String]>) -> Result<Option<Layout>> {
    let opening = sample.opening();
    if !(opening.trim_start().starts_with('{') && opening.contains("\":")) {
        return Ok(None);
    }
    let keys = object(opening)?.keys().cloned().collect_vec();
    Ok(Some(Layout {
        header: Header::new(&keys, 0, names)?,
        splitter: Box::new(Keys(keys)),
        first_line: 0,
        header_line: None,
    }))
}

struct Keys(Vec<String>);

impl Splitter for Keys {
    fn split<'a>(&self, line: &'a str, cells: &mut Cells<'a>) -> Result<()> {
        let object = object(line)?;
        for key in &self.0 {
            let Some(json) = object.get(key).map(|value| value.get()) else {
                reject!("the key `{key}` is missing")
            };
            let text = json
                .starts_with('"')
                .then(|| serde_json::from_str::<String>(json));
            let cell = match text.transpose().map_err(Error::input)? {
                // A string in JSON is surely one, as a cell in brackets is.
                Some(text) if key == STRING => format!("[{text}]"),
                Some(text) => text,
                None => json.to_owned(),
            };
            cells.push(cell.into());
        }
        Ok(())
    }
}

/// The values stay as they are written, so that no number loses digits.
fn object(line: &str) -> Result<IndexMap<String, &RawValue>> {
    serde_json::from_str(line)
        .map_err(|cause| Error::input(format!("expected one JSON object on each line ({cause})")))
}
