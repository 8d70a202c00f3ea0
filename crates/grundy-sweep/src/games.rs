//! The games of a job: a family, or a list in a file.

use std::path::Path;

use grundy_core::{Context, Result, reject};
use grundy_enumerate::read::Input;
use grundy_games::rule_file_in;
use serde::{Deserialize, Serialize};

/// The path that stands for standard input.
const STANDARD_INPUT: &str = "-";

/// The games of a job, as the user has written them. A folder's label stores this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Games {
    /// A pattern such as `octal:0.???`. One game's name is a pattern too.
    Family(String),
    /// The name of each game.
    List(Vec<String>),
}

impl Games {
    /// `source` is a family, or the path from `folder` of a file with a game on each line.
    pub(crate) fn read(source: &str, folder: &Path, context: &Context) -> Result<Self> {
        if source == STANDARD_INPUT {
            return Self::read_list(Path::new(STANDARD_INPUT), context);
        }
        let path = folder.join(source);
        // A missing `.txt` file is reported as that, and not as an unknown game.
        if source.ends_with(".txt") || (path.is_file() && rule_file_in(source).is_none()) {
            return Self::read_list(&path, context);
        }
        Ok(Self::Family(source.to_owned()))
    }

    fn read_list(path: &Path, context: &Context) -> Result<Self> {
        let input = Input::once(path, context)?;
        let mut lines = input.lines(context)?;
        let mut names = Vec::new();
        while let Some(line) = lines.next_line()? {
            names.extend(listed_name(line.text).map(str::to_owned));
        }
        if names.is_empty() {
            reject!("{} names no game", input.name());
        }
        Ok(Self::List(names))
    }

    /// The pattern, or else each name.
    pub(crate) fn texts(&self) -> &[String] {
        match self {
            Self::Family(pattern) => std::slice::from_ref(pattern),
            Self::List(names) => names,
        }
    }
}

/// The game on a line of a list. The list may be a column of a CSV file, with quotes and a header.
fn listed_name(line: &str) -> Option<&str> {
    let uncommented = line.split_once('#').map_or(line, |(before, _)| before);
    let name = uncommented.trim().trim_matches('"');
    let is_header = name.eq_ignore_ascii_case("game");
    (!name.is_empty() && !is_header).then_some(name)
}
