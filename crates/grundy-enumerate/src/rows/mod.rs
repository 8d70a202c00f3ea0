//! A source, a filter, and the run that goes through them.

mod graphs;
mod piles;
mod scan;

use std::path::Path;
use std::sync::Arc;

use grundy_core::{Context, Error, Goal, Mention, Message, Result, Setting, given, message, words};
use grundy_games::{Approach, Bounds, Game, OwnGame, ThinSet, WHY_NO_VALUES, resolver};
use grundy_lang::{Column, Feature, Formula, RowError, Scope};
use itertools::Itertools;

use crate::block::Block;
use crate::label::Label;
use crate::read::Reading;
use crate::recipe::Recipe;
use crate::rule_files::RuleFiles;
use crate::schema::{GRUNDY, Schema};
use crate::source::{Demand, Source};
use crate::sources::{Held, TableFile};

/// The rows of a table, ready to be scanned, with the names that formulas may use.
///
/// Nothing is computed or read until [`scan`](Self::scan), which has an example.
pub struct Rows {
    source: Arc<dyn Source>,
    schema: Schema,
    scope: Scope,
    /// A row must pass each in turn.
    filters: Vec<Formula>,
    /// All of them as one, for labels and for shortcuts.
    filter: Option<Formula>,
    context: Context,
}

/// The game of `source`, if that is known and the columns are those of its table.
fn own_game(source: &dyn Source, schema: &Schema) -> Option<OwnGame> {
    if let Some(recipe) = source.recipe() {
        return Some(OwnGame::Given(recipe.game.clone()));
    }
    let label = source
        .label()
        .filter(|label| label.select.is_none() && label.columns == schema.names)?;
    Some(OwnGame::Named {
        name: label.game?,
        rule_hash: label.rule_hash,
    })
}

/// The ways to make rows.
impl Rows {
    /// The rows of `source`. In formulas, `G` finds its games in `rules`.
    pub fn new(source: Arc<dyn Source>, rules: &RuleFiles, context: &Context) -> Self {
        let schema = source.schema();
        let mut rules = rules.clone();
        if let Some(recipe) = source.recipe() {
            rules.insert_that_of(&recipe.game, context);
        }
        let mut scope = schema.own_scope();
        if let Some(label) = source.label() {
            label.define_names(&schema, &mut scope);
        }
        schema.define_features(&mut scope);
        let own_game = own_game(&*source, &schema);
        match own_game {
            Some(_) => schema.define_misere(&mut scope),
            None => {
                let reason = "it needs the game, which only a whole table of grundy's own names; \
                              G(\"misere:GAME\", …) is the misère value in any game";
                for feature in Feature::OF_MISERE {
                    scope.explain_absence(feature.name(), reason);
                }
            }
        }
        scope.resolver = Some(resolver(rules, own_game, context));
        if source
            .recipe()
            .is_some_and(|recipe| !recipe.game.has_values())
        {
            for name in ["g", GRUNDY] {
                scope.explain_absence(name, format!("{WHY_NO_VALUES}; use `lose` and `win`"));
            }
        }
        Self {
            source,
            schema,
            scope,
            filters: Vec::new(),
            filter: None,
            context: context.clone(),
        }
    }

    /// Every position of `game` within `bounds`.
    pub fn computed(game: &Game, bounds: &Bounds, goal: Goal, context: &Context) -> Result<Self> {
        let files = RuleFiles::default();
        let recipe = Recipe::new(game, bounds, goal, &files, context)?;
        Ok(Self::new(Arc::new(recipe), &files, context))
    }

    /// The rows of a file.
    pub fn from_file(path: &Path, reading: &Reading, context: &Context) -> Result<Self> {
        let file = TableFile::open(path, reading, context)?;
        Ok(Self::new(Arc::new(file), &RuleFiles::default(), context))
    }

    /// The same rows, whose formulas from now on find these rule files with `G`.
    pub fn with_rules(self, rules: &RuleFiles) -> Self {
        Self {
            filters: self.filters,
            filter: self.filter,
            ..Self::new(self.source, rules, &self.context)
        }
    }

    /// Only the rows of which `filter` is true too.
    pub fn filtered(mut self, filter: Option<&str>) -> Result<Self> {
        let Some(text) = filter else {
            return Ok(self);
        };
        let mut filter = self
            .formula(text)
            .map_err(|error| error.at(Setting::Filter))?;
        self.filters.push(filter.clone());
        if let Some(earlier) = &self.filter {
            filter = self.formula(&format!("({}) and ({})", earlier.text(), filter.text()))?;
        }
        self.filter = Some(filter);
        Ok(self)
    }

    /// Goes through them once, and keeps them.
    pub fn hold(&self) -> Result<Held> {
        let mut pieces = Vec::new();
        let mut bytes = 0;
        let keep = |blocks: &mut Vec<Block>, block| {
            blocks.push(block);
            Ok(())
        };
        self.scan_owned(&[], keep, |blocks| {
            bytes += blocks.iter().map(Block::bytes).sum::<usize>();
            pieces.append(blocks);
            self.context.hold_memory(bytes as f64, "holding this table")
        })?;
        let label = self
            .recipe()
            .map_or_else(|| self.label(), |_| Some(self.label_of_copy()));
        Ok(Held::of_blocks(
            self.name(),
            self.schema.clone(),
            label,
            pieces,
        ))
    }
}

/// The facts about rows, which need no scan.
impl Rows {
    /// Their columns.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The names that formulas about them may use.
    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    /// The run that they belong to.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The claim that picks them from their source.
    pub fn filter(&self) -> Option<&Formula> {
        self.filter.as_ref()
    }

    /// The game and the space, if they are still to be computed.
    pub fn recipe(&self) -> Option<&Recipe> {
        self.source.recipe()
    }

    /// How their source says that it was made. The [filter](Self::filter) is no part of that.
    pub fn label(&self) -> Option<Label> {
        self.source.label()
    }

    /// The label for a file or an array that gets these rows.
    ///
    /// It names a game only if they are computed now, since a file's own label is hearsay.
    pub fn label_of_copy(&self) -> Label {
        Label {
            filter: self.filter().map(|filter| filter.text().to_owned()),
            goal: self.schema.goal(),
            columns: self.schema.names.clone(),
            ..self.recipe().map(Recipe::own_label).unwrap_or_default()
        }
    }

    /// What the user calls their source: a file's name, or a game and a space.
    pub fn source_name(&self) -> String {
        self.context.word(&self.source.name())
    }

    /// What they are, for a sentence.
    pub fn describe(&self) -> String {
        self.context.word(&self.name())
    }

    fn name(&self) -> Message {
        match self.filter() {
            Some(filter) => message![self.source.name(), " where ", filter.text()],
            None => self.source.name(),
        }
    }

    /// The number of rows to go through, if that is known. Fails if they are too many.
    pub fn admit(&self) -> Result<Option<u64>> {
        self.source.admit(self.demand(&[]))
    }

    /// How they are computed, if they are.
    pub fn approach(&self) -> Result<Option<Approach>> {
        let approach = |recipe: &Recipe| {
            let goal = recipe.goal_for(self.filter());
            // Outcomes are counted by listing the losing positions.
            let losing = (goal == Goal::Outcomes).then_some(ThinSet::UpTo(0));
            let set = recipe.thin_set(self.filter()).or(losing);
            recipe
                .game
                .approach(&*recipe.space, goal, set, &self.context)
        };
        self.recipe().map(approach).transpose()
    }

    fn demand<'a>(&'a self, formulas: &'a [Formula]) -> Demand<'a> {
        Demand {
            filter: self.filter(),
            formulas,
            context: &self.context,
        }
    }

    /// The settings that pick these rows from their file, if they come from one.
    pub fn file_settings(&self) -> Option<Vec<Mention>> {
        let filter = self
            .filter()
            .map(|filter| given(Setting::Filter, filter.text()));
        let settings = self.source.file_settings()?.iter().cloned();
        Some(settings.chain(filter).collect())
    }
}

/// Formulas about the rows.
impl Rows {
    /// Reads a formula about these rows.
    pub fn formula(&self, text: &str) -> Result<Formula> {
        Formula::parse(text, &self.scope)
    }

    /// The value of `formula` on each row of `block`.
    pub fn evaluate(&self, formula: &Formula, block: &Block) -> Result<Column> {
        let mut pace = block.pace(&self.context);
        let column = formula.on_block(&block.columns, block.rows, &mut pace);
        column.map_err(|fault| self.blame(block, fault))
    }

    /// The rows of `block` on which `formula` is true.
    pub fn rows_passing(&self, formula: &Formula, block: &Block) -> Result<Vec<usize>> {
        let mut pace = block.pace(&self.context);
        let rows = formula.rows_passing(&block.columns, block.rows, &mut pace);
        rows.map_err(|fault| self.blame(block, fault))
    }

    /// The rows of `block` on which `formula` is false.
    pub fn rows_failing(&self, formula: &Formula, block: &Block) -> Result<Vec<usize>> {
        let mut pace = block.pace(&self.context);
        let rows = formula.rows_failing(&block.columns, block.rows, &mut pace);
        rows.map_err(|fault| self.blame(block, fault))
    }

    /// Names the row that an error is about.
    pub fn blame(&self, block: &Block, RowError { row, error }: RowError) -> Error {
        let cells = self.schema.names.iter().zip(block.row(row));
        let cells = cells
            .map(|(name, value)| format!("{name}={value}"))
            .join(", ");
        let cells = words::shortened(&cells);
        match block.lines.get(row) {
            Some(line) => error.at(message![self.source.name(), ", line {line} ({cells})"]),
            None => error.at(format!("at the row {cells}")),
        }
    }
}
