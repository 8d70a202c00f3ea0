//! `sweep.json`, which says what a folder is for.

use std::fs;
use std::path::Path;

use grundy_core::{Context, Error, Goal, Message, Play, Result, message, reject};
use grundy_enumerate::files::write_whole;
use serde::{Deserialize, Serialize};

use crate::folder::LABEL;
use crate::games::Games;
use crate::pattern::as_first_released;
use crate::shard::Shard;
use crate::study::Study;

const FORMAT_VERSION: u64 = 1;

/// The study of a folder, and the part of it that the folder holds.
#[derive(Serialize, Deserialize)]
pub(crate) struct Label {
    format_version: u64,
    pub shard: Option<Shard>,
    pub study: Study,
    /// Of the games, which the journal names only by number. The first release wrote none.
    #[serde(default)]
    checksum: Option<u32>,
}

impl Label {
    pub(crate) fn new(study: Study, shard: Option<Shard>) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            shard,
            checksum: Some(checksum(&study)),
            study,
        }
    }

    /// The label of a folder, if it has one.
    pub(crate) fn find(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(LABEL);
        if !path.exists() {
            return Ok(None);
        }
        let json = fs::read(&path)
            .map_err(|cause| Error::io(format!("read {}", path.display()), &cause))?;
        Self::parse(&json, &path).map(Some)
    }

    /// The label of a folder that must have one.
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        match Self::find(folder)? {
            Some(label) => Ok(label),
            None => reject!(
                "{} is not a sweep's folder: it has no {LABEL}",
                folder.display()
            ),
        }
    }

    /// The version is read first and on its own, since another version may have other keys.
    fn parse(json: &[u8], path: &Path) -> Result<Self> {
        let path = path.display();
        let damaged = |cause: serde_json::Error| {
            Error::input(format!(
                "{path} is damaged ({cause}); the folder is left as it is"
            ))
        };
        let keys: serde_json::Value = serde_json::from_slice(json).map_err(damaged)?;
        if let Some(version) = keys["format_version"].as_u64()
            && version != FORMAT_VERSION
        {
            reject!(
                "{path} has format version {version}, and this grundy knows only {FORMAT_VERSION}"
            );
        }
        drop(keys);
        let mut label: Self = serde_json::from_slice(json).map_err(damaged)?;
        if label.checksum.is_none() {
            label.migrate_from_first_release();
        }
        if let Some(stored) = label.checksum
            && stored != checksum(&label.study)
        {
            reject!(
                "the games in {path} have been edited, so the folder's results are not about \
                 them; undo that, or sweep in another folder"
            );
        }
        Ok(label)
    }

    fn migrate_from_first_release(&mut self) {
        for job in &mut self.study.jobs {
            if let Games::Family(text) = &mut job.games {
                *text = as_first_released(text);
            }
        }
    }

    pub(crate) fn write(&self, folder: &Path, context: &Context) -> Result<()> {
        let json = serde_json::to_string_pretty(self).map_err(Error::input)? + "\n";
        write_whole(&folder.join(LABEL), json.as_bytes(), context)
    }

    /// Why its folder cannot be used for this shard of this study, if it cannot.
    pub(crate) fn objection(&self, study: &Study, shard: Option<Shard>) -> Option<Message> {
        let part = |shard: Option<Shard>| match shard {
            Some(shard) => format!("shard {shard}"),
            None => "the whole sweep".to_owned(),
        };
        study.difference(&self.study).or_else(|| {
            let other_part = message!["it holds ", part(self.shard), ", not ", part(shard)];
            (self.shard != shard).then_some(other_part)
        })
    }
}

/// Covers all that a period in the journal is a statement about. It is part of the format.
fn checksum(study: &Study) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for job in &study.jobs {
        for text in job.games.texts() {
            hasher.update(text.as_bytes());
            hasher.update(b"\n");
        }
        let switches = [job.play == Play::Misere, job.goal == Goal::Outcomes];
        hasher.update(&switches.map(u8::from));
    }
    hasher.finalize()
}
