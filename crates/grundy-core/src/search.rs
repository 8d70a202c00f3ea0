//! The general solver: the mex rule, searched with a shared memo.
//!
//! It knows nothing of a game but its moves, which makes it the plain solver that
//! every fast path is tested against. The search keeps its own stack, so the length
//! of a play is limited by memory alone.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use dashmap::DashMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::mex::mex;
use crate::pace::Lookout;
use crate::{Context, Error, ErrorKind, Play, Result, Setting, message, words};

/// A game as a list of moves. A state is whatever numbers the game likes.
pub trait Rules: Send + Sync {
    fn options(&self, state: &[u64], out: &mut Options) -> Result<()>;

    fn show(&self, state: &[u64]) -> String {
        format!("({})", state.iter().join(", "))
    }
}

/// The options of one state. Each is a sum of independent parts, most often one.
pub struct Options<'a> {
    /// Per option: its number of parts, then each part's length and cells.
    cells: Vec<u64>,
    room: usize,
    context: &'a Context,
}

impl<'a> Options<'a> {
    pub fn new(context: &'a Context) -> Self {
        // A vector may hold twice what it uses, and each thread has its own.
        let room = context.memory / 32 / context.threads() as u64;
        Self {
            cells: Vec::new(),
            room: room.try_into().unwrap_or(usize::MAX),
            context,
        }
    }

    pub fn context(&self) -> &'a Context {
        self.context
    }

    pub fn push(&mut self, state: &[u64]) -> Result<()> {
        self.push_sum([state])
    }

    pub fn push_sum<'p>(&mut self, parts: impl IntoIterator<Item = &'p [u64]>) -> Result<()> {
        let head = self.cells.len();
        self.cells.push(0);
        for part in parts {
            self.cells[head] += 1;
            self.cells.push(part.len() as u64);
            self.cells.extend_from_slice(part);
        }
        if self.cells.len() > self.room {
            let message = message![
                "the moves being searched do not fit in memory: ",
                "there are too many, or play never ends; ask for less, or raise ",
                Setting::Memory
            ];
            return Err(Error::new(ErrorKind::Memory, message));
        }
        self.context.spend((self.cells.len() - head) as u64)
    }

    /// The part that starts at `at`, and where the next thing starts.
    fn part(&self, at: usize) -> (&[u64], usize) {
        let end = at + 1 + self.cells[at] as usize;
        (&self.cells[at + 1..end], end)
    }
}

/// A slot of the memo is 33 bytes, in a table that is under half full after it doubles.
const BYTES_PER_STATE: u64 = 80;

type Key = SmallVec<[u8; 16]>;

/// Seven bits to a byte, so that most states need no allocation.
fn key(state: &[u64]) -> Key {
    let mut key = Key::new();
    for &cell in state {
        let mut rest = cell;
        while rest >= 128 {
            key.push(rest as u8 | 128);
            rest >>= 7;
        }
        key.push(rest as u8);
    }
    key
}

/// A state whose options are being valued. All fields are places in the search's stacks.
struct Frame {
    state: usize,
    options: usize,
    next: usize,
    values: usize,
}

pub struct Search {
    rules: Arc<dyn Rules>,
    play: Play,
    memo: DashMap<Key, u64, FxBuildHasher>,
    memo_bytes: AtomicU64,
    context: Context,
}

impl Search {
    pub fn new(rules: Arc<dyn Rules>, play: Play, context: &Context) -> Self {
        // Misère values do not xor, so there a sum is one position.
        let rules: Arc<dyn Rules> = if play == Play::Misere {
            Arc::new(WholeSums { rules })
        } else {
            rules
        };
        Self {
            rules,
            play,
            memo: DashMap::default(),
            memo_bytes: AtomicU64::new(0),
            context: context.clone(),
        }
    }

    /// The least memory limit under which a search can value this many states. Its memo gets half.
    pub fn memory(states: f64) -> f64 {
        2.0 * BYTES_PER_STATE as f64 * states
    }

    /// The value of a sum of states.
    pub fn value(&self, parts: &[Vec<u64>], lookout: &mut Lookout) -> Result<u64> {
        if self.play == Play::Misere {
            return self.state_value(&join(parts.iter().map(Vec::as_slice).collect()), lookout);
        }
        parts
            .iter()
            .try_fold(0, |sum, part| Ok(sum ^ self.state_value(part, lookout)?))
    }

    fn known(&self, state: &[u64]) -> Option<u64> {
        self.memo.get(&key(state)).map(|value| *value)
    }

    fn state_value(&self, root: &[u64], lookout: &mut Lookout) -> Result<u64> {
        if let Some(value) = self.known(root) {
            return Ok(value);
        }
        let mut stack = Options::new(&self.context);
        let mut frames: Vec<Frame> = Vec::new();
        let mut values: Vec<u64> = Vec::new();
        stack.push(root)?;
        let mut unknown = Some(1);
        let mut value = 0;
        loop {
            if let Some(state) = unknown.take() {
                lookout.check()?;
                self.reject_cycle(&stack, &frames, state)?;
                let (cells, options) = (stack.part(state).0.to_vec(), stack.cells.len());
                frames.push(Frame {
                    state,
                    options,
                    next: options,
                    values: values.len(),
                });
                self.rules.options(&cells, &mut stack)?;
            }
            let Some(frame) = frames.last_mut() else {
                return Ok(value);
            };
            while frame.next < stack.cells.len() && unknown.is_none() {
                self.context.spend(1)?;
                match self.option_value(&stack, frame.next) {
                    Ok((value, next)) => {
                        values.push(value);
                        frame.next = next;
                    }
                    Err(part) => unknown = Some(part),
                }
            }
            if unknown.is_none() {
                let reached = &values[frame.values..];
                value = if self.play == Play::Misere && reached.is_empty() {
                    1
                } else {
                    mex(reached)
                };
                self.remember(stack.part(frame.state).0, value)?;
                values.truncate(frame.values);
                stack.cells.truncate(frame.options);
                frames.pop();
            }
        }
    }

    /// An option's value and the next option's place, or else the place of a part not yet valued.
    fn option_value(
        &self,
        stack: &Options,
        option: usize,
    ) -> std::result::Result<(u64, usize), usize> {
        (0..stack.cells[option]).try_fold((0, option + 1), |(sum, at), _| {
            let (part, next) = stack.part(at);
            self.known(part).map(|value| (sum ^ value, next)).ok_or(at)
        })
    }

    fn remember(&self, state: &[u64], value: u64) -> Result<()> {
        let key = key(state);
        let size = BYTES_PER_STATE
            + if key.spilled() {
                key.capacity() as u64 + 16
            } else {
                0
            };
        if self.memo_bytes.fetch_add(size, Ordering::Relaxed) > self.context.memory / 2 {
            let (seen, limit) = (
                words::grouped(self.memo.len()),
                words::bytes(self.context.memory as f64),
            );
            let message = message![
                "the search has met {seen} positions, all that fit in {limit}; ",
                "ask for less, or raise ",
                Setting::Memory
            ];
            return Err(Error::new(ErrorKind::Memory, message));
        }
        self.memo.insert(key, value);
        Ok(())
    }

    /// Brent's test: a search caught in a cycle repeats it, and so meets the state at a power-of-two depth again.
    fn reject_cycle(&self, stack: &Options, frames: &[Frame], state: usize) -> Result<()> {
        let Some(power) = frames.len().checked_ilog2() else {
            return Ok(());
        };
        let path = &frames[(1 << power) - 1..];
        if stack.part(path[0].state).0 != stack.part(state).0 {
            return Ok(());
        }
        let places = path.iter().map(|frame| frame.state).take(12);
        let mut shown = places
            .map(|at| self.rules.show(stack.part(at).0))
            .collect_vec();
        if path.len() > shown.len() {
            shown.push("…".to_owned());
        }
        shown.push(shown[0].clone());
        let moves = words::counted(path.len() as u64, "move");
        crate::reject!(
            "play need not end, so there is no Grundy value: a cycle of {moves}, {}",
            shown.join(" -> ")
        )
    }
}

/// A game whose states are whole sums of another game's states.
struct WholeSums {
    rules: Arc<dyn Rules>,
}

fn join(mut parts: Vec<&[u64]>) -> Vec<u64> {
    parts.sort_unstable();
    let mut whole = Vec::new();
    for part in parts {
        whole.push(part.len() as u64);
        whole.extend_from_slice(part);
    }
    whole
}

fn split(mut whole: &[u64]) -> Vec<&[u64]> {
    let mut parts = Vec::new();
    while let Some((&length, rest)) = whole.split_first() {
        let (part, rest) = rest.split_at(length as usize);
        parts.push(part);
        whole = rest;
    }
    parts
}

impl Rules for WholeSums {
    fn options(&self, state: &[u64], out: &mut Options) -> Result<()> {
        let parts = split(state);
        let mut inner = Options::new(out.context());
        for (place, part) in parts.iter().enumerate() {
            if place > 0 && parts[place - 1] == *part {
                continue;
            }
            inner.cells.clear();
            self.rules.options(part, &mut inner)?;
            let mut at = 0;
            while at < inner.cells.len() {
                let mut after = parts.clone();
                after.remove(place);
                let count = inner.cells[at];
                at += 1;
                for _ in 0..count {
                    let (part, next) = inner.part(at);
                    after.push(part);
                    at = next;
                }
                out.push(&join(after))?;
            }
        }
        Ok(())
    }

    fn show(&self, state: &[u64]) -> String {
        split(state)
            .iter()
            .map(|part| self.rules.show(part))
            .join(" + ")
    }
}
