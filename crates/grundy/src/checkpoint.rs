//! The values of a long run, saved so that a later run can go on.
//!
//! A file is a header line in JSON, then the values as little-endian numbers.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use grundy_core::heap::Values;
use grundy_core::{Context, Error, Result, reject};
use serde::{Deserialize, Serialize};

use grundy_enumerate::files::AtomicFile;
use grundy_games::Game;

const FORMAT: &str = "grundy-checkpoint";
const VERSION: u32 = 1;
/// Values converted at a time.
const PIECE: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    format_version: u32,
    game: String,
    heaps: u64,
    bytes_each: u64,
    /// CRC-32 of the game's name and the values.
    checksum: u32,
}

pub(crate) struct Checkpoint<'a> {
    path: PathBuf,
    game: String,
    /// The next version of the file. Holding it open keeps other runs off this checkpoint.
    next: Option<AtomicFile<'a>>,
    saved: usize,
    context: &'a Context,
}

fn pieces(values: &Values) -> impl Iterator<Item = Vec<u8>> {
    (0..values.len()).step_by(PIECE).map(move |start| {
        let heaps = start..values.len().min(start + PIECE);
        match values {
            Values::Narrow(values) => values[heaps]
                .iter()
                .flat_map(|value| value.to_le_bytes())
                .collect(),
            Values::Wide(values) => values[heaps]
                .iter()
                .flat_map(|value| value.to_le_bytes())
                .collect(),
        }
    })
}

impl<'a> Checkpoint<'a> {
    /// Claims `path`, and reads its values if it exists.
    pub(crate) fn open(path: &Path, game: &Game, context: &'a Context) -> Result<(Self, Values)> {
        if path.exists() && !path.is_file() {
            reject!("the checkpoint {} is not a regular file", path.display());
        }
        let mut checkpoint = Self {
            path: path.to_owned(),
            game: game.heap_rule().map_or_else(
                || {
                    game.rule_hash()
                        .map_or_else(|| game.to_string(), |hash| format!("{game} ({hash})"))
                },
                |rule| rule.to_string(),
            ),
            next: Some(AtomicFile::create(path, context)?),
            saved: 0,
            context,
        };
        let values = match File::open(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Values::default(),
            Err(cause) => return Err(Error::io(format!("read {}", path.display()), &cause)),
            Ok(file) => checkpoint.read(file, context)?,
        };
        checkpoint.saved = values.len();
        Ok((checkpoint, values))
    }

    fn checksum(&self, values: &Values) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(self.game.as_bytes());
        pieces(values).for_each(|piece| hasher.update(&piece));
        hasher.finalize()
    }

    fn read(&self, file: File, context: &Context) -> Result<Values> {
        let name = self.path.display();
        let refuse = |why: &str| {
            Error::input(format!(
                "{name} {why}; it is left as it is, so name another file or remove it"
            ))
        };
        let failed = |cause| Error::io(format!("read {name}"), &cause);
        let size = file.metadata().map_err(failed)?.len();
        let (mut file, mut line) = (BufReader::new(file), Vec::new());
        file.by_ref()
            .take(1 << 24)
            .read_until(b'\n', &mut line)
            .map_err(failed)?;
        let header = serde_json::from_slice::<Header>(&line)
            .ok()
            .filter(|header| header.format == FORMAT);
        let header =
            header.ok_or_else(|| refuse("is not a checkpoint, or its header is damaged"))?;
        if header.format_version != VERSION {
            return Err(refuse(&format!(
                "has format version {}, which this grundy does not know",
                header.format_version
            )));
        }
        if header.game != self.game {
            return Err(refuse(&format!(
                "is a checkpoint of {}, not of {}",
                header.game, self.game
            )));
        }
        let body = size - line.len() as u64;
        if !matches!(header.bytes_each, 2 | 4)
            || header.heaps.checked_mul(header.bytes_each) != Some(body)
        {
            return Err(refuse("is damaged: its length is not what its header says"));
        }
        context.need_memory(body as f64, format!("reading {name}"))?;
        let mut values = if header.bytes_each == 2 {
            Values::Narrow(Vec::new())
        } else {
            Values::Wide(Vec::new())
        };
        let mut piece = Vec::new();
        while file
            .by_ref()
            .take(4 * PIECE as u64)
            .read_to_end(&mut piece)
            .map_err(failed)?
            > 0
        {
            context.poll()?;
            match &mut values {
                Values::Narrow(values) => values.extend(
                    piece
                        .as_chunks()
                        .0
                        .iter()
                        .map(|&bytes| u16::from_le_bytes(bytes)),
                ),
                Values::Wide(values) => values.extend(
                    piece
                        .as_chunks()
                        .0
                        .iter()
                        .map(|&bytes| u32::from_le_bytes(bytes)),
                ),
            }
            piece.clear();
        }
        if self.checksum(&values) != header.checksum {
            return Err(refuse("is damaged: its checksum is wrong"));
        }
        Ok(values)
    }

    pub(crate) fn save(&mut self, values: &Values) -> Result<()> {
        if values.len() <= self.saved {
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
        let mut file = self
            .next
            .take()
            .map_or_else(|| AtomicFile::create(&self.path, self.context), Ok)?;
        file.write(
            format!(
                "{}\n",
                serde_json::to_string(&header).map_err(Error::input)?
            )
            .as_bytes(),
        )?;
        pieces(values).try_for_each(|piece| file.write(&piece))?;
        file.commit()?;
        (self.saved, self.next) = (
            values.len(),
            Some(AtomicFile::create(&self.path, self.context)?),
        );
        Ok(())
    }
}
