//! Doing a sweep on machines that share no disk.
//!
//! A [`Coordinator`] keeps the folder. A scheduler, such as Dask, takes batches of tasks from it
//! and has workers [`perform`] them. What travels is JSON and bytes, so the scheduler needs no
//! `grundy`. That JSON is no stored format: the workers must have the coordinator's version.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use grundy_core::{Context, Error, Result};
use grundy_enumerate::files::write_whole;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::folder;
use crate::forecast::Reviews;
use crate::journal::Entries;
pub use crate::queue::Standing;
use crate::record::Record;
use crate::request::Request;
use crate::sweep::Sweep;
use crate::task::{Brief, Task};
use crate::totals::Totals;

/// Tasks on their way to a worker.
#[derive(Clone, Debug)]
pub struct Batch {
    /// A JSON array. Any part of its items makes a batch too.
    pub tasks: String,
    /// The number of its items.
    pub count: usize,
}

/// What a worker sends back for a batch.
#[derive(Clone, Debug)]
pub struct Delivery {
    /// What became of each game, as JSON.
    pub records: String,
    /// The tables and charts that the tasks have made.
    pub files: Vec<Attachment>,
}

/// A file on its way to the sweep's folder.
#[derive(Clone, Debug)]
pub struct Attachment {
    /// Its path within the folder.
    pub path: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// What a worker needs for any task of one sweep.
#[derive(Serialize, Deserialize)]
struct Orders {
    brief: Brief,
    memory: u64,
    force: bool,
}

/// A sweep whose tasks are done elsewhere. Its folder is locked until this is dropped.
pub struct Coordinator {
    sweep: Sweep,
    reviews: Reviews,
    context: Context,
}

impl Coordinator {
    /// Starts a sweep in `folder`, or resumes the same one there.
    pub fn open(request: &Request, folder: &Path, context: &Context) -> Result<Self> {
        Ok(Self {
            sweep: Sweep::open(request.plan(context)?, request.shard, folder, context)?,
            reviews: Reviews::start(),
            context: context.clone(),
        })
    }

    /// What a worker needs beside a batch, as JSON. It is the same for every batch.
    pub fn orders(&self) -> Result<String> {
        to_json(&Orders {
            brief: self.sweep.brief(),
            memory: self.context.memory,
            force: self.context.force,
        })
    }

    /// How far the sweep has come. More tasks may be waiting after a delivery.
    pub fn standing(&self) -> Standing {
        self.sweep.standing()
    }

    /// Hands out up to `most` tasks, all of one depth.
    pub fn take(&mut self, most: usize) -> Result<Batch> {
        let tasks = self.sweep.take(most)?;
        Ok(Batch {
            tasks: to_json(&tasks)?,
            count: tasks.len(),
        })
    }

    /// Stores what a worker has sent.
    pub fn accept(&mut self, delivery: &Delivery) -> Result<()> {
        for file in &delivery.files {
            let path = folder::make_way(self.sweep.folder(), &file.path)?;
            write_whole(&path, &file.bytes, &self.context)?;
        }
        let records = from_json(&delivery.records)?;
        self.sweep.accept(Entries::new(records)?)
    }

    /// Gives up on the tasks of a batch. Their rows say that they failed, and give `cause`.
    pub fn fail(&mut self, tasks: &str, cause: &str) -> Result<()> {
        let tasks: Vec<Task> = from_json(tasks)?;
        let records = tasks.iter().flat_map(|task| task.failed(cause));
        self.sweep.accept(Entries::new(records.collect())?)
    }

    /// Whether it is time for a [`review`](Self::review).
    pub fn review_is_due(&self) -> bool {
        self.reviews.is_due()
    }

    /// Fails if `threads` as fast as this one would not finish the sweep within the time limit.
    ///
    /// This can take seconds. Setting `stop` ends it.
    pub fn review(&mut self, threads: usize, stop: Arc<AtomicBool>) -> Result<()> {
        let mut context = self.context.clone().with_threads(1);
        context.stop = stop;
        self.sweep.sample()?.judge(threads, &context)?;
        self.reviews.postpone();
        Ok(())
    }

    /// Writes the summary, once no task is waiting or being done. Setting `stop` ends that.
    pub fn finish(mut self, stop: Arc<AtomicBool>) -> Result<Totals> {
        self.context.stop = stop;
        self.sweep.finish(&self.context)
    }
}

/// Does the tasks of a batch on one thread of a worker. Setting `stop` ends them.
///
/// `scratch` is an empty folder. `spare_memory` is the number of bytes that this machine can spare
/// for one thread, if that is known.
pub fn perform(
    orders: &str,
    tasks: &str,
    scratch: &Path,
    spare_memory: Option<u64>,
    stop: Arc<AtomicBool>,
) -> Result<Delivery> {
    let mut orders: Orders = from_json(orders)?;
    let spare_memory = spare_memory.unwrap_or(u64::MAX);
    orders.brief.limit_memory(spare_memory);

    // The time is kept by the coordinator.
    let mut context = Context::default().with_threads(1).with_time_lifted();
    context.memory = orders.memory.min(spare_memory);
    context.force = orders.force;
    context.stop = stop;

    let mut records = Vec::new();
    for task in from_json::<Vec<Task>>(tasks)? {
        let performed = crate::perform::perform(&task, &orders.brief, scratch, &context)?;
        records.extend(performed);
    }
    let paths = records.iter().flat_map(Record::files);
    let files = paths.map(|path| attach(scratch, path));
    Ok(Delivery {
        records: to_json(&records)?,
        files: files.collect::<Result<_>>()?,
    })
}

fn attach(scratch: &Path, path: &str) -> Result<Attachment> {
    let bytes =
        fs::read(scratch.join(path)).map_err(|cause| Error::io(format!("read {path}"), &cause))?;
    let path = path.to_owned();
    Ok(Attachment { path, bytes })
}

fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(Error::input)
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(Error::input)
}
