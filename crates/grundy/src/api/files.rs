//! Tables from and to files, and from your own columns.

use std::io::Write;
use std::path::Path;

use grundy_core::Goal;
use grundy_enumerate::read::Reading;
use grundy_enumerate::write::{Export, ExportOptions};
use grundy_enumerate::{Cell, Format, Held, Layout, TableFile};
use grundy_lang::Column;

use super::error::Result;
use super::settings::Settings;
use super::table::Table;

impl Table {
    /// The table in a file: CSV, Markdown, JSON lines, a b-file, a list, a matrix, and the like.
    ///
    /// The file is read again by each call. The path `-` is standard input.
    ///
    /// ```
    /// use grundy::{Game, ReadOptions, Settings, Space, Table, WriteOptions};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("kayles.csv");
    /// let settings = Settings::new();
    /// let kayles: Game = "kayles".parse()?;
    /// let table = kayles.table(&Space::up_to(99), &settings)?;
    /// assert_eq!(table.save(&path, &WriteOptions::new(), &settings)?, 100);
    ///
    /// let saved = Table::load(&path, &ReadOptions::new(), &settings)?;
    /// assert!(saved.compare(&kayles, &settings)?.holds());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load(
        path: impl AsRef<Path>,
        options: &ReadOptions,
        settings: &Settings,
    ) -> Result<Self> {
        let context = settings.start();
        let file = TableFile::open(path.as_ref(), &options.reading, &context)?;
        Ok(Self::new(file, &context))
    }

    /// A table of your own columns. Their names and cells mean what they would in a file.
    ///
    /// ```
    /// use grundy::{Settings, Table};
    ///
    /// let settings = Settings::new();
    /// let columns = [("n", [0, 1, 2, 3, 4]), ("grundy", [0, 1, 2, 0, 1])];
    /// let table = Table::from_columns(columns, &settings)?;
    /// assert!(table.check(&"g == n % 3".parse()?, &settings)?.holds());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn from_columns<Name, Cells>(
        columns: impl IntoIterator<Item = (Name, Cells)>,
        settings: &Settings,
    ) -> Result<Self>
    where
        Name: Into<String>,
        Cells: IntoIterator<Item: Into<Cell>>,
    {
        let context = settings.start();
        let mut named = Vec::new();
        for (name, cells) in columns {
            let mut column = Column::Ints(Vec::new());
            for cell in cells {
                column.push(cell.into().to_value());
            }
            named.push((name.into(), column));
        }
        let held = Held::of_columns(named, &Reading::default(), None, &context)?;
        Ok(Self::new(held, &context))
    }

    /// Writes it to a file, and returns the number of rows.
    ///
    /// The file appears whole or not at all, and never replaces one that the table was made from.
    /// A side file, with `.json` added to its name, says how it was made.
    pub fn save(
        &self,
        path: impl AsRef<Path>,
        options: &WriteOptions,
        settings: &Settings,
    ) -> Result<u64> {
        let path = path.as_ref();
        let rows = self.open(settings)?;
        let options = options.or_format(Format::of(path));
        Ok(Export::new(&rows, &options)?.save(path, None)?)
    }

    /// Writes it to a stream, and returns the number of rows.
    pub fn write(
        &self,
        mut out: impl Write + Send,
        options: &WriteOptions,
        settings: &Settings,
    ) -> Result<u64> {
        let rows = self.open(settings)?;
        let options = options.or_format(Format::Csv);
        Ok(Export::new(&rows, &options)?.write(&mut out, "the output")?)
    }
}

/// What a file does not say of itself. Most need none of this.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(crate) reading: Reading,
}

impl ReadOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names its columns, in place of its own header.
    pub fn columns(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.reading.columns = Some(names.into_iter().map(Into::into).collect());
        self
    }

    /// Says how its values are arranged, where the file leaves a doubt.
    pub fn layout(mut self, layout: Layout) -> Self {
        self.reading.layout = Some(layout);
        self
    }

    /// Sets where the positions start, if the file has only values. The default is 0.
    pub fn offset(mut self, first_heap: i64) -> Self {
        self.reading.offset = Some(first_heap);
        self
    }

    /// Reads its Grundy values as outcomes.
    pub fn outcomes(mut self) -> Self {
        self.reading.goal = Goal::Outcomes;
        self
    }
}

/// What to write of a table, and how.
///
/// ```
/// use grundy::{Format, Game, Settings, Space, WriteOptions};
///
/// let settings = Settings::new();
/// let table = "wythoff".parse::<Game>()?.table(&Space::up_to(7), &settings)?;
/// let losing = table.filter(&"lose".parse()?);
///
/// let mut b_file = Vec::new();
/// let options = WriteOptions::new().select("p2").format(Format::Bfile).offset(0);
/// losing.write(&mut b_file, &options, &settings)?;
/// assert_eq!(b_file, b"0 0\n1 2\n2 5\n3 7\n");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct WriteOptions {
    pub(crate) select: Option<String>,
    format: Option<Format>,
    offset: Option<i64>,
    period: Option<u64>,
}

impl WriteOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes these formulas as the columns, as in `p1, gap = sum(p) - g`.
    pub fn select(mut self, formulas: impl Into<String>) -> Self {
        self.select = Some(formulas.into());
        self
    }

    /// Sets the format. The default is the one that the file's name suggests, or else CSV.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Sets the first index of a b-file that numbers its rows. The default is 1.
    pub fn offset(mut self, first_index: i64) -> Self {
        self.offset = Some(first_index);
        self
    }

    /// Folds one heap into a matrix of this width. The default is the period that it shows.
    pub fn period(mut self, width: u64) -> Self {
        self.period = Some(width);
        self
    }

    /// These options, with `format` if they have none.
    pub(crate) fn or_format(&self, format: Format) -> ExportOptions {
        ExportOptions {
            select: self.select.clone(),
            format: self.format.unwrap_or(format),
            offset: self.offset,
            period: self.period,
        }
    }
}
