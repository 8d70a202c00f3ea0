//! A stream of rows, computed or read, in blocks.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use grundy_core::pace::{Pace, Trend};
use grundy_core::{Context, Error, Result, reject, words};
use grundy_lang::syntax::Kind;
use grundy_lang::{Column, Formula, RowError, Scope, Value};
use itertools::Itertools;

use crate::games::{Tabulator, ThinSet};
use crate::preview::Preview;
use crate::read::{ReadOptions, TableFile};
use crate::schema::ValueColumn;
use crate::space::{BLOCK_ROWS, Cursor, ramp};
use crate::{Game, Position, RuleFiles, Schema, Shape, Space, SpaceSpec, pipeline, resolver};

/// Blocks to a unit of work: enough that handing over costs little.
const BLOCKS_PER_TURN: usize = 8;
pub(crate) const WORK: &str = "going through these rows";

#[derive(Clone, Debug)]
pub struct Block {
    pub columns: Vec<Column>,
    pub rows: usize,
    /// For a file, the line of each row.
    pub lines: Vec<u64>,
    /// About how many rows there are from its first to the end of the table.
    pub ahead: u64,
}

impl Block {
    pub(crate) fn computed(columns: Vec<Column>, ahead: u64) -> Self {
        Self {
            rows: columns[0].len(),
            columns,
            lines: Vec::new(),
            ahead,
        }
    }

    /// For work on its rows one at a time, which may be so slow that this block alone must speak for the rest.
    pub fn pace<'a>(&self, context: &'a Context) -> Pace<'a> {
        Pace::new(context, &WORK, self.ahead, Trend::Steady)
            .repeated(1.0 / context.threads() as f64)
    }

    pub fn pick(&self, rows: &[usize]) -> Self {
        let lines = if self.lines.is_empty() {
            Vec::new()
        } else {
            rows.iter().map(|&row| self.lines[row]).collect()
        };
        let ahead = self.ahead / self.rows.max(1) as u64 * rows.len() as u64;
        Self {
            columns: self
                .columns
                .iter()
                .map(|column| column.pick(rows))
                .collect(),
            rows: rows.len(),
            lines,
            ahead,
        }
    }

    pub fn row(&self, row: usize) -> Vec<Value> {
        self.columns.iter().map(|column| column.get(row)).collect()
    }

    /// The position that the `columns` of a row spell.
    pub fn position(&self, row: usize, columns: &[usize], shape: &Shape) -> Result<Position> {
        if let [only] = columns
            && let Value::Text(text) = self.columns[*only].get(row)
        {
            return Position::parse(&text, shape);
        }
        let piles = columns
            .iter()
            .map(|&column| resolver::pile(&self.columns[column].get(row)));
        let position = Position::Piles(piles.collect::<Result<_>>()?);
        shape.admit(&position).map(|()| position)
    }
}

/// The blocks of a space of `total` rows, a unit of work at a time. Each comes with the rows from it to the end.
fn turns(space: &Space, total: u64) -> impl Iterator<Item = Vec<(Cursor, u64)>> + Send {
    let mut cursors = space.cursors();
    let mut done = 0;
    std::iter::from_fn(move || {
        let end = done + ramp(done, BLOCKS_PER_TURN * BLOCK_ROWS) as u64;
        let mut turn = Vec::new();
        while done < end
            && let Some(cursor) = cursors.next()
        {
            let ahead = total - done;
            done += cursor.rows as u64;
            turn.push((cursor, ahead));
        }
        (!turn.is_empty()).then_some(turn)
    })
}

#[allow(clippy::large_enum_variant, reason = "there is one for each command")]
enum Origin {
    Computed {
        game: Game,
        spec: SpaceSpec,
        space: Space,
    },
    File(TableFile),
}

/// Where the blocks of one scan come from.
enum Supply<'a> {
    Space(&'a Space, Tabulator),
    Listed(Vec<Vec<i64>>),
    File(&'a TableFile),
}

pub struct Rows {
    origin: Origin,
    schema: Schema,
    scope: Scope,
    filter: Option<Formula>,
    exceptions: bool,
    context: Context,
}

impl Rows {
    pub fn computed(
        game: &Game,
        spec: &SpaceSpec,
        outcomes: bool,
        context: &Context,
    ) -> Result<Self> {
        let space = Space::new(game, spec)?;
        let mut names = match &space {
            Space::Numbers { names, .. } => names.clone(),
            Space::Strings { .. } => vec!["string".to_owned()],
        };
        names.push(if outcomes { "outcome" } else { "grundy" }.to_owned());
        Ok(Self::new(
            Origin::Computed {
                game: game.clone(),
                spec: spec.clone(),
                space,
            },
            Schema::new(names),
            context,
        ))
    }

    pub fn from_file(options: &ReadOptions, context: &Context) -> Result<Self> {
        let file = TableFile::open(options, context)?;
        let schema = file.schema().clone();
        Ok(Self::new(Origin::File(file), schema, context))
    }

    fn new(origin: Origin, schema: Schema, context: &Context) -> Self {
        let mut scope = schema.scope(&RuleFiles::default(), context);
        if let Origin::Computed { game, .. } = &origin
            && let Some(rules) = game.rule_set(context)
        {
            rules.parameters.iter().for_each(|(name, value)| {
                scope.define(name, Kind::Constant(Value::Int((*value).into())))
            });
            rules
                .pile_names
                .iter()
                .zip(&schema.piles)
                .for_each(|(name, &column)| scope.define(name, Kind::Column(column)));
        }
        Self {
            origin,
            scope,
            schema,
            filter: None,
            exceptions: false,
            context: context.clone(),
        }
    }

    /// Lets the formulas that are read from now on find these rule files with `G`.
    pub fn with_rules(mut self, rules: &RuleFiles) -> Self {
        self.scope.resolver = Some(resolver::new(rules, &self.context));
        self
    }

    /// Keeps only the rows of which `filter` is true.
    pub fn filtered(mut self, filter: Option<&str>) -> Result<Self> {
        self.filter = filter
            .map(|text| self.formula(text).map_err(|error| error.at("--where")))
            .transpose()?;
        Ok(self)
    }

    /// Keeps only MatchNim's positions whose value is not their sum, which are listed without visiting the others.
    pub fn exceptions(self) -> Result<Self> {
        if !self
            .recipe()
            .is_some_and(|(game, ..)| game.has_thin_rows(&self.context))
            || self.schema.grundy.is_none()
        {
            reject!(
                "--exceptions lists the values of matchnim in normal play, by a fast method; otherwise write --where 'g != sum(p)'"
            );
        }
        Ok(Self {
            exceptions: true,
            ..self
        })
    }

    pub fn is_exceptions(&self) -> bool {
        self.exceptions
    }

    /// Whether the filter is just that the position loses.
    pub(crate) fn keeps_losing(&self) -> bool {
        self.filter.as_ref().is_some_and(|filter| {
            ["lose", "g==0", "notwin"].contains(&filter.text().replace(' ', "").as_str())
        })
    }

    fn thin_set(&self) -> Option<ThinSet> {
        let listable = self
            .recipe()
            .is_some_and(|(game, ..)| game.has_thin_rows(&self.context));
        let begins_losing = |filter: &Formula| {
            matches!(filter.node().kind, Kind::And(_)) && filter.text().starts_with("lose and ")
        };
        let losing =
            listable && (self.keeps_losing() || self.filter.as_ref().is_some_and(begins_losing));
        self.exceptions
            .then_some(ThinSet::Exceptions)
            .or(losing.then_some(ThinSet::Losing))
    }

    /// The number of rows to go through, if that is known. Fails if they are too many.
    pub fn admit(&self) -> Result<Option<u64>> {
        self.recipe()
            .filter(|_| self.thin_set().is_none())
            .map(|(.., space)| space.admit(&self.context))
            .transpose()
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    pub fn filter(&self) -> Option<&Formula> {
        self.filter.as_ref()
    }

    /// The game and space, unless the rows come from a file.
    pub fn recipe(&self) -> Option<(&Game, &SpaceSpec, &Space)> {
        match &self.origin {
            Origin::Computed { game, spec, space } => Some((game, spec, space)),
            Origin::File(_) => None,
        }
    }

    pub fn file(&self) -> Option<&TableFile> {
        match &self.origin {
            Origin::Computed { .. } => None,
            Origin::File(file) => Some(file),
        }
    }

    /// What the rows are, for a sentence.
    pub fn describe(&self) -> String {
        let filter = self
            .filter
            .as_ref()
            .map_or(String::new(), |filter| format!(" where {}", filter.text()));
        match &self.origin {
            Origin::Computed { game, spec, .. } => {
                format!(
                    "{game} {spec}{}{filter}",
                    if self.exceptions { " --exceptions" } else { "" }
                )
            }
            Origin::File(file) => format!("{}{filter}", file.name()),
        }
    }

    pub fn formula(&self, text: &str) -> Result<Formula> {
        Formula::parse(text, &self.scope)
    }

    pub fn evaluate(&self, formula: &Formula, block: &Block) -> Result<Column> {
        formula
            .on_block(&block.columns, block.rows, &mut block.pace(&self.context))
            .map_err(|fault| self.blame(block, fault))
    }

    pub fn rows_where(&self, formula: &Formula, wanted: bool, block: &Block) -> Result<Vec<usize>> {
        formula
            .rows_where(
                wanted,
                &block.columns,
                block.rows,
                &mut block.pace(&self.context),
            )
            .map_err(|fault| self.blame(block, fault))
    }

    /// Names the row that an error is about.
    pub fn blame(&self, block: &Block, RowError { row, error }: RowError) -> Error {
        let cells = self
            .schema
            .names
            .iter()
            .zip(block.row(row))
            .map(|(name, value)| format!("{name}={value}"))
            .join(", ");
        let cells = words::shortened(&cells);
        match (self.file(), block.lines.get(row)) {
            (Some(file), Some(line)) => error.at(format!("{}, line {line} ({cells})", file.name())),
            _ => error.at(format!("at the row {cells}")),
        }
    }

    /// The columns that spell a position of `game`.
    pub fn position_columns(&self, game: &Game) -> Result<Vec<usize>> {
        let (schema, shape) = (&self.schema, game.shape());
        let mut columns = match shape {
            Shape::Strings(_) => schema.string.into_iter().collect(),
            _ => schema.piles.clone(),
        };
        let mut missing = columns.is_empty();
        if let Shape::Piles { state, .. } = &shape {
            columns.extend(state.iter().filter_map(|(name, _)| schema.place(name)));
            missing |= columns.len() < schema.piles.len() + state.len();
        }
        match (missing, schema.place("position")) {
            (false, _) => Ok(columns),
            (true, Some(place)) => Ok(vec![place]),
            (true, None) => reject!(
                "the columns {} do not spell a position of {game}; name them as `grundy table` would, with --columns",
                schema.names.join(", ")
            ),
        }
    }

    /// A rise in the cost of rows is followed only where it is known when it ends.
    fn pace(&self) -> Pace<'_> {
        let pace = |trend: Trend| Pace::new(&self.context, &WORK, 0, trend);
        match &self.origin {
            Origin::Computed {
                space: Space::Numbers { grid, .. },
                ..
            } if self.thin_set().is_none() => pace(Trend::Rising).nested(grid.first_turns()),
            Origin::File(_) if self.schema.is_one_heap() && self.schema.state.is_empty() => {
                pace(Trend::Rising)
            }
            _ => pace(Trend::Steady),
        }
    }

    fn value_column(&self) -> ValueColumn {
        if self.schema.outcome.is_some() {
            ValueColumn::Outcome
        } else {
            ValueColumn::Grundy
        }
    }

    /// Makes the values, unless `formulas` show beforehand that the rows would take too long.
    fn supply(&self, formulas: &[Formula]) -> Result<Supply<'_>> {
        let (game, space) = match &self.origin {
            Origin::Computed { game, space, .. } => (game, space),
            Origin::File(file) => return Ok(Supply::File(file)),
        };
        if let Some(listed) = self
            .thin_set()
            .and_then(|set| game.thin_rows(space, set, &self.context))
        {
            return listed.map(Supply::Listed);
        }
        let preview = Preview {
            game,
            space,
            value_column: self.value_column(),
            filter: self.filter(),
            formulas,
        };
        preview.judge(space.admit(&self.context)?, &self.context)?;
        Ok(Supply::Space(
            space,
            game.tabulator(space, self.schema.outcome.is_some(), &self.context)?,
        ))
    }

    /// Folds the blocks into buffers in parallel, and drains the buffers in table order.
    ///
    /// `formulas` are those that `fold` evaluates on every row.
    pub fn scan<Buffer: Default>(
        &self,
        formulas: &[Formula],
        fold: impl Fn(&mut Buffer, &Block) -> Result<()> + Sync,
        drain: impl FnMut(&mut Buffer) -> Result<()> + Send,
    ) -> Result<()> {
        self.scan_owned(formulas, |buffer, block| fold(buffer, &block), drain)
    }

    /// The same, for a buffer that keeps its blocks.
    pub fn scan_owned<Buffer: Default>(
        &self,
        formulas: &[Formula],
        fold: impl Fn(&mut Buffer, Block) -> Result<()> + Sync,
        mut drain: impl FnMut(&mut Buffer) -> Result<()> + Send,
    ) -> Result<()> {
        let total = self.admit()?;
        let supply = self.supply(formulas)?;

        // Only now is the clock started, since making the values is no part of a row's cost.
        let pace = Mutex::new(self.pace());
        let folded = AtomicU64::new(0);
        let take = |(seen, buffer): &mut (u64, Buffer), block: Block| {
            let (rows, ahead) = (block.rows as u64, block.ahead);
            *seen += rows;
            match &self.filter {
                Some(filter) => fold(buffer, block.pick(&self.rows_where(filter, true, &block)?))?,
                None => fold(buffer, block)?,
            }
            self.context.poll()?;
            let before = folded.fetch_add(rows, Ordering::Relaxed);
            // If another thread is reporting, that will do.
            pace.try_lock().map_or(Ok(()), |mut pace| {
                pace.expect(before + ahead);
                pace.reach(before + rows)
            })
        };
        let mut progress = None;
        let mut done = 0;
        let deliver = |(seen, buffer): &mut (u64, Buffer)| {
            done += std::mem::take(seen);
            progress
                .get_or_insert_with(|| self.context.watcher.stage("rows", total))
                .reach(done);
            drain(buffer)
        };
        let last_column = |values| self.value_column().of(values);
        match supply {
            Supply::Space(space, values) => {
                let turns = turns(space, total.unwrap_or(0));
                let work = |turn: Vec<(Cursor, u64)>, buffer: &mut _| {
                    turn.into_iter().try_for_each(|(cursor, ahead)| {
                        let mut block = Block::computed(space.columns(cursor), ahead);
                        let values = values(&block)?;
                        block.columns.push(last_column(values));
                        take(buffer, block)
                    })
                };
                pipeline::run(&self.context, turns, work, deliver)
            }
            Supply::Listed(listed) => {
                let work = |(number, rows): (usize, &[Vec<i64>]), buffer: &mut _| {
                    let cells = |column: usize| rows.iter().map(|row| row[column]).collect_vec();
                    let piles = rows[0].len() - 1;
                    let columns = (0..piles)
                        .map(|column| Column::Ints(cells(column)))
                        .chain([last_column(cells(piles))]);
                    take(
                        buffer,
                        Block::computed(
                            columns.collect(),
                            (listed.len() - number * BLOCK_ROWS) as u64,
                        ),
                    )
                };
                pipeline::run(
                    &self.context,
                    listed.chunks(BLOCK_ROWS).enumerate(),
                    work,
                    deliver,
                )
            }
            Supply::File(file) => pipeline::run(
                &self.context,
                file.batches()?,
                |batch, buffer| take(buffer, file.parse(&batch?)?),
                deliver,
            ),
        }
    }
}
