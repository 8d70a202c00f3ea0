//! JSON that is safe inside a `<script>` element.

use std::fmt::{self, Display};

use serde::Serialize;

/// `data` as JSON with no `<` in it, so that no text can end the element that holds it.
pub(super) fn embedded(data: &impl Serialize) -> String {
    let json = serde_json::to_string(data).expect("a page's data has only text for keys");
    json.replace('<', "\\u003c")
}

/// A JSON array that is kept as text. It displays as that array.
#[derive(Default)]
pub(super) struct JsonArray {
    /// With commas between them.
    items: String,
    len: usize,
}

impl JsonArray {
    pub fn push(&mut self, item: &impl Serialize) {
        if self.len > 0 {
            self.items.push(',');
        }
        self.items += &embedded(item);
        self.len += 1;
    }

    /// How many items it has.
    pub fn len(&self) -> usize {
        self.len
    }

    /// How much memory they take.
    pub fn bytes(&self) -> usize {
        self.items.len()
    }
}

impl Display for JsonArray {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "[{}]", self.items)
    }
}
