//! The texts of rule files, carried along so that a game can be named where its file is not.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use grundy_core::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::read::read_text;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RuleFiles {
    texts: BTreeMap<String, String>,
    /// Where any other rule file is sought.
    #[serde(skip)]
    pub folder: PathBuf,
}

/// The path and the parameters in a name such as `my.game:2`.
pub(super) fn split(name: &str) -> Option<(&str, Option<&str>)> {
    let (path, parameters) = name
        .find(".game:")
        .map_or((name, None), |at| (&name[..at + 5], Some(&name[at + 6..])));
    path.ends_with(".game").then_some((path, parameters))
}

/// The rest of a name that begins with `misere:`.
pub(super) fn after_misere(name: &str) -> Option<&str> {
    let (head, rest) = name.trim().split_once(':')?;
    matches!(head, "misere" | "misère").then_some(rest.trim())
}

impl RuleFiles {
    fn read(&self, path: &str, context: &Context) -> Result<String> {
        let own = self.folder.join(path);
        // Manifests that rely on the current folder have been written, and must keep working.
        if !own.exists() && Path::new(path).exists() {
            context.watcher.warn(&format!(
                "there is no {}, so {path} is taken from the current folder",
                own.display()
            ));
            return read_text(Path::new(path), context);
        }
        read_text(&own, context)
    }

    /// Takes in the file that a game's name refers to, if it can be read.
    pub fn gather(&mut self, name: &str, context: &Context) {
        if let Some((path, _)) = split(after_misere(name).unwrap_or(name.trim()))
            && !self.texts.contains_key(path)
            && let Ok(text) = self.read(path, context)
        {
            self.insert(path, &text);
        }
    }

    /// Whether some file is in both, with different texts.
    pub fn contradicts(&self, other: &Self) -> bool {
        self.texts
            .iter()
            .any(|(path, text)| other.texts.get(path).is_some_and(|theirs| theirs != text))
    }

    pub fn insert(&mut self, path: &str, text: &str) {
        self.texts.insert(path.to_owned(), text.to_owned());
    }

    pub fn texts(&self) -> impl Iterator<Item = (String, String)> {
        self.texts.clone().into_iter()
    }

    pub(super) fn text(&self, path: &str, context: &Context) -> Result<String> {
        self.texts
            .get(path)
            .cloned()
            .map_or_else(|| self.read(path, context), Ok)
    }
}
