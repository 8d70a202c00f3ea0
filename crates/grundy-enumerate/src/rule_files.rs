//! The texts of rule files and of files of graphs, carried along to be named where the files are not.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use grundy_core::{Context, Result};
use grundy_games::{Bounds, Game, RuleSource, rule_file_in};
use serde::{Deserialize, Serialize};

use crate::read::{read_long_text, read_text};

/// Some rule files by their paths. Any other is read from the disk.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RuleFiles {
    texts: BTreeMap<String, String>,
    /// Where any other rule file is sought.
    #[serde(skip)]
    pub folder: PathBuf,
}

impl RuleFiles {
    fn read(&self, path: &str, context: &Context) -> Result<String> {
        let own = self.folder.join(path);
        // Manifests that rely on the current folder have been written, and must keep working.
        if !own.exists() && Path::new(path).exists() {
            let own = own.display();
            context.warn(format!(
                "there is no {own}, so {path} is taken from the current folder"
            ));
            return read_text(Path::new(path), context);
        }
        read_text(&own, context)
    }

    /// Takes in the file that a game's name refers to, if it can be read.
    pub fn gather(&mut self, name: &str, context: &Context) {
        if let Some(path) = rule_file_in(name)
            && !self.texts.contains_key(path)
            && let Ok(text) = self.read(path, context)
        {
            self.insert(path, &text);
        }
    }

    /// Takes in the file of graphs that a space names, if it names one.
    pub fn gather_graphs(&mut self, bounds: &Bounds, context: &Context) -> Result<()> {
        if let Some(path) = bounds.graph_file() {
            let text = self.graphs(path, context)?;
            self.insert(path, &text);
        }
        Ok(())
    }

    /// Whether some file is in both, with different texts.
    pub fn contradicts(&self, other: &Self) -> bool {
        self.texts
            .iter()
            .any(|(path, text)| other.texts.get(path).is_some_and(|theirs| theirs != text))
    }

    /// Lets `path` stand for `text`, whatever the disk has there.
    pub fn insert(&mut self, path: &str, text: &str) {
        self.texts.insert(path.to_owned(), text.to_owned());
    }

    /// Lets the name of `game` stand for that very game, if it is made from a rule file.
    pub fn insert_that_of(&mut self, game: &Game, context: &Context) {
        if let Some(path) = rule_file_in(&game.to_string())
            && let Some(rules) = game.rule_file(context)
        {
            self.insert(path, rules.text());
        }
    }

    /// Each path that it holds, with its text.
    pub fn texts(&self) -> impl Iterator<Item = (String, String)> {
        self.texts.clone().into_iter()
    }
}

impl RuleSource for RuleFiles {
    fn text(&self, path: &str, context: &Context) -> Result<String> {
        match self.texts.get(path) {
            Some(text) => Ok(text.clone()),
            None => self.read(path, context),
        }
    }

    fn graphs(&self, path: &str, context: &Context) -> Result<String> {
        match self.texts.get(path) {
            Some(text) => Ok(text.clone()),
            None if path == "-" => read_long_text(Path::new(path), context),
            None => read_long_text(&self.folder.join(path), context),
        }
    }
}
