//! The values of a long run, saved so that a later run can go on.
//!
//! A file is a header line in JSON, then the values as little-endian numbers.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use crc32fast::Hasher;
use grundy_core::heap::Values;
use grundy_core::{Context, Error, Result, reject};
use grundy_enumerate::files::AtomicFile;
use grundy_games::Game;
use serde::{Deserialize, Serialize};

const FORMAT: &str = "grundy-checkpoint";
const VERSION: u32 = 2;
/// In it no value takes less than two bytes, and the checksum leaves out how many they take.
const FIRST_VERSION: u32 = 1;
/// A header names the game, which may be a long list of subtrahends.
const LONGEST_HEADER: u64 = 1 << 24;
/// The bytes that are read at a time. It is a multiple of every width of a value.
const BUFFER: usize = 1 << 18;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    format_version: u32,
    game: String,
    heaps: u64,
    bytes_each: u64,
    /// CRC-32 of the game's name, `bytes_each` as one byte, and the values.
    checksum: u32,
}

/// A checkpoint file that this run has claimed.
pub struct Checkpoint<'a> {
    path: &'a Path,
    game: String,
    /// The next version of the file. Holding it open keeps other runs off this checkpoint.
    next: Option<AtomicFile<'a>>,
    saved_heaps: usize,
    last_save: Instant,
    context: &'a Context,
}

impl<'a> Checkpoint<'a> {
    /// Fails if `path` cannot be written, or another run has it.
    pub fn claim(path: &'a Path, game: &Game, context: &'a Context) -> Result<Self> {
        if game.is_custom() {
            reject!(
                "a game in code can have no checkpoint, since nothing would tell a later run \
                 whether the code has changed"
            );
        }
        if path.exists() && !path.is_file() {
            reject!("the checkpoint {} is not a regular file", path.display());
        }
        Ok(Self {
            path,
            game: identity(game),
            next: Some(AtomicFile::create(path, context)?),
            saved_heaps: 0,
            last_save: Instant::now(),
            context,
        })
    }

    /// The values that it holds. A new checkpoint has none.
    pub fn load(&mut self) -> Result<Values> {
        let values = match File::open(self.path) {
            Ok(file) => self.read(file)?,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Values::default(),
            Err(cause) => return Err(self.unreadable(cause)),
        };
        self.saved_heaps = values.len();
        self.last_save = Instant::now();
        Ok(values)
    }

    /// Saves `values` if the last save was at least `age` ago.
    pub fn save_if_older(&mut self, age: Duration, values: &Values) -> Result<()> {
        if self.last_save.elapsed() < age {
            return Ok(());
        }
        self.save(values)
    }

    /// Replaces the file, unless it has these values already.
    pub fn save(&mut self, values: &Values) -> Result<()> {
        if values.len() <= self.saved_heaps {
            return Ok(());
        }
        let header = Header {
            format: FORMAT.to_owned(),
            format_version: VERSION,
            game: self.game.clone(),
            heaps: values.len() as u64,
            bytes_each: values.bytes_each() as u64,
            checksum: self.checksum(values),
        };
        let header = serde_json::to_string(&header).map_err(Error::input)?;
        let mut file = match self.next.take() {
            Some(file) => file,
            None => AtomicFile::create(self.path, self.context)?,
        };
        file.write(format!("{header}\n").as_bytes())?;
        for bytes in encoded(values) {
            file.write(&bytes)?;
        }
        file.commit()?;
        self.saved_heaps = values.len();
        self.next = Some(AtomicFile::create(self.path, self.context)?);
        self.last_save = Instant::now();
        Ok(())
    }

    fn checksum(&self, values: &Values) -> u32 {
        let mut hasher = self.hasher(VERSION, values.bytes_each() as u64);
        for bytes in encoded(values) {
            hasher.update(&bytes);
        }
        hasher.finalize()
    }

    /// One that is ready for the values.
    fn hasher(&self, version: u32, bytes_each: u64) -> Hasher {
        let mut hasher = Hasher::new();
        hasher.update(self.game.as_bytes());
        if version > FIRST_VERSION {
            hasher.update(&[bytes_each as u8]);
        }
        hasher
    }

    fn read(&self, file: File) -> Result<Values> {
        let size = file
            .metadata()
            .map_err(|cause| self.unreadable(cause))?
            .len();
        let mut file = BufReader::new(file);
        let mut line = Vec::new();
        let read = file
            .by_ref()
            .take(LONGEST_HEADER)
            .read_until(b'\n', &mut line);
        read.map_err(|cause| self.unreadable(cause))?;
        let header = self.admit_header(&line)?;

        let body = size - line.len() as u64;
        let is_whole = header.heaps.checked_mul(header.bytes_each) == Some(body);
        let append = match header.bytes_each {
            1 if is_whole && header.format_version > FIRST_VERSION => Values::extend::<u8>,
            2 if is_whole => append_narrow,
            4 if is_whole => append_wide,
            _ => return Err(self.refusal("is damaged: its length is not what its header says")),
        };
        let work = format!("reading {}", self.path.display());
        self.context.need_memory(body as f64, work)?;
        let mut values = Values::default();
        let mut hasher = self.hasher(header.format_version, header.bytes_each);
        self.read_pieces(file, |bytes| {
            hasher.update(bytes);
            append(&mut values, bytes);
        })?;
        if hasher.finalize() != header.checksum {
            return Err(self.refusal("is damaged: its checksum is wrong"));
        }
        Ok(values)
    }

    fn admit_header(&self, line: &[u8]) -> Result<Header> {
        let header = match serde_json::from_slice::<Header>(line) {
            Ok(header) if header.format == FORMAT => header,
            _ => return Err(self.refusal("is not a checkpoint, or its header is damaged")),
        };
        if !(FIRST_VERSION..=VERSION).contains(&header.format_version) {
            let version = header.format_version;
            let why = format!("has format version {version}, which this grundy does not know");
            return Err(self.refusal(&why));
        }
        if header.game != self.game {
            let why = format!("is a checkpoint of {}, not of {}", header.game, self.game);
            return Err(self.refusal(&why));
        }
        Ok(header)
    }

    fn read_pieces(&self, mut file: impl Read, mut take: impl FnMut(&[u8])) -> Result<()> {
        let mut bytes = Vec::new();
        loop {
            self.context.poll()?;
            bytes.clear();
            let read = file.by_ref().take(BUFFER as u64).read_to_end(&mut bytes);
            if read.map_err(|cause| self.unreadable(cause))? == 0 {
                return Ok(());
            }
            take(&bytes);
        }
    }

    fn unreadable(&self, cause: io::Error) -> Error {
        Error::io(format!("read {}", self.path.display()), &cause)
    }

    fn refusal(&self, why: &str) -> Error {
        let name = self.path.display();
        Error::input(format!(
            "{name} {why}; it is left as it is, so name another file or remove it"
        ))
    }
}

/// What a checkpoint calls its game. Games with the same values share it, as Flip and 0.07 do, and
/// a rule file that is edited gets a new one.
fn identity(game: &Game) -> String {
    match (game.heap_rule(), game.rule_hash()) {
        (Some(rule), _) => rule.to_string(),
        (None, Some(hash)) => format!("{game} ({hash})"),
        (None, None) => game.to_string(),
    }
}

/// The bytes of `values` in the file, a piece at a time.
fn encoded(values: &Values) -> impl Iterator<Item = Vec<u8>> {
    values.pieces(values.len()).map(move |piece| match values {
        Values::Tiny(_) => piece.iter().map(|&value| value as u8).collect(),
        Values::Narrow(_) => piece
            .iter()
            .flat_map(|&value| (value as u16).to_le_bytes())
            .collect(),
        Values::Wide(_) => piece.iter().flat_map(|value| value.to_le_bytes()).collect(),
    })
}

fn append_narrow(values: &mut Values, bytes: &[u8]) {
    values.extend(&decoded(bytes, u16::from_le_bytes));
}

fn append_wide(values: &mut Values, bytes: &[u8]) {
    values.extend(&decoded(bytes, u32::from_le_bytes));
}

fn decoded<const WIDTH: usize, T>(bytes: &[u8], decode: impl Fn([u8; WIDTH]) -> T) -> Vec<T> {
    let (whole, _) = bytes.as_chunks();
    whole.iter().copied().map(decode).collect()
}
