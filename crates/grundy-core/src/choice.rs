//! Choosing one of a few things by its name.

use std::fmt::{self, Display};

use itertools::Itertools;

use crate::words;

/// The error for a text that names no method, format or kind of chart. It lists those there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    message: String,
}

impl Display for UnknownName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for UnknownName {}

/// The one of `choices` that displays as `name`. `noun` says what they are.
pub fn choose<T: Copy + Display>(noun: &str, name: &str, choices: &[T]) -> Result<T, UnknownName> {
    if let Some(&found) = choices.iter().find(|choice| choice.to_string() == name) {
        return Ok(found);
    }
    let name = words::shortened(name);
    let names = choices.iter().join(", ");
    let message = format!("there is no {noun} `{name}`; the {noun}s are {names}");
    Err(UnknownName { message })
}
