//! Where the files that names and spaces refer to come from.

use grundy_core::{Context, Result, reject};

/// Finds the text of the file that a name refers to.
pub trait RuleSource: Send + Sync {
    /// The text of the file at `path`.
    fn text(&self, path: &str, context: &Context) -> Result<String>;

    /// The text of a file of graphs, which may be long.
    fn graphs(&self, path: &str, context: &Context) -> Result<String> {
        self.text(path, context)
    }
}

/// For names that must not lead to a file.
pub struct NoRuleFiles;

impl RuleSource for NoRuleFiles {
    fn text(&self, path: &str, _context: &Context) -> Result<String> {
        reject!("the rule file {path} is not at hand")
    }
}
