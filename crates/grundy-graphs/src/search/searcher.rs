//! One thread's search.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use grundy_core::{Context, Error, ErrorKind, Result, Setting, message, words};

use super::arena::{Arena, Portion, hash};
use super::cache::Cache;
use super::candidates::Candidates;
use super::memo::{Key, Memo};
use super::options::{Options, Piece};
use super::sketch::Sketch;

/// A lesser part of up to this size is valued as soon as it is met, which may settle its option.
const LARGEST_AT_ONCE: u32 = 8;
/// An option of which something is known has had some of its own options searched.
const HEAD_START: i32 = 32;
/// A smaller part is done before another thread could gain by leaving it alone.
const SMALLEST_ANNOUNCED: u32 = 10;
/// A searcher reports after it has listed the options of so many parts.
pub(super) const POSITIONS_PER_REPORT: u64 = 1024;

/// What is to be found out about a list of options.
#[derive(Clone, Copy)]
pub(crate) enum Task {
    /// The value of its only option.
    Value,
    /// The number of an option of value 0, if there is one.
    FindLosing,
}

/// What is wanted of one part.
#[derive(Clone, Copy)]
enum Question {
    Value,
    Is(u16),
}

impl Question {
    #[inline]
    fn is_answered_by(self, known: Candidates) -> bool {
        known.value().is_some() || matches!(self, Self::Is(value) if !known.has(value))
    }

    /// The value to seek among the options next.
    fn next_target(self, known: Candidates) -> u16 {
        match self {
            // Most answers are no, and one option of this value shows that.
            Self::Is(value) if known.is_worth_testing(value) => value,
            _ => known.least(),
        }
    }
}

/// What the threads on one task have in common.
pub(super) struct Common<'a, Part> {
    pub arena: &'a dyn Arena<Part>,
    pub memo: &'a Memo,
    /// The hashes of parts that threads are working on. They only decide what is tried first.
    pub announced: &'a [AtomicU64],
    /// The memory for each thread's cache, and as much again for its stack of options.
    pub bytes_per_thread: usize,
    pub context: &'a Context,
}

pub(super) struct Searcher<'a, Part> {
    common: &'a Common<'a, Part>,
    /// It may end the search.
    report: &'a dyn Fn() -> Result<()>,
    cache: Cache<Part>,
    /// Those of the task, and then those of each part that waits for an answer.
    options: Options<Part>,
    /// The keys of those parts, one after another.
    keys: Vec<u8>,
    sketch: Sketch,
    /// The parts whose options it has listed.
    positions: u64,
}

fn out_of_memory(context: &Context) -> Error {
    let limit = words::bytes(context.memory as f64);
    let fewer_threads = match context.threads() {
        1 => message![""],
        _ => message![" or lower ", Setting::Threads],
    };
    let message = message![
        "the moves that a thread is searching need more than its share of the memory limit of {limit}; raise ",
        Setting::Memory,
        fewer_threads
    ];
    Error::new(ErrorKind::Memory, message)
}

impl<'a, Part: Portion> Searcher<'a, Part> {
    pub fn new(
        common: &'a Common<'a, Part>,
        options: Options<Part>,
        report: &'a dyn Fn() -> Result<()>,
    ) -> Self {
        Self {
            common,
            report,
            cache: Cache::new(common.bytes_per_thread, common.arena.part_bytes()),
            options,
            keys: Vec::new(),
            sketch: Sketch::default(),
            positions: 0,
        }
    }

    pub fn run(mut self, task: Task) -> Result<Option<usize>> {
        let all = 0..self.options.choices.len();
        match task {
            Task::Value => {
                self.value_sides(0, u32::MAX)?;
                self.ask_largest(0, Question::Value)?;
                Ok(self.options.choices[0].value().map(usize::from))
            }
            Task::FindLosing => {
                self.recall_losing(all.clone())?;
                self.options
                    .choices
                    .sort_by_key(|choice| (choice.value() != Some(0), choice.cost));
                let mut ruled_out = Candidates::ANY;
                let found = self.find(all, 0, Question::Is(0), &mut ruled_out)?;
                Ok(found.map(|place| self.options.choices[place].number as usize))
            }
        }
    }

    /// Fills in what the memo knows. After a search for the value, it has an option that loses.
    fn recall_losing(&mut self, places: Range<usize>) -> Result<()> {
        for place in places {
            while let Some(side) = self.next_side(place)
                && let Some(value) = self.recall(&side.part)?.value()
            {
                self.add_side(place, value);
            }
            if let Some(largest) = self.options.choices[place].largest.clone() {
                self.options.choices[place].known = self.recall(&largest.part)?;
            }
            if self.options.choices[place].value() == Some(0) {
                break;
            }
        }
        Ok(())
    }

    fn recall(&mut self, part: &Part) -> Result<Candidates> {
        let Common { arena, memo, .. } = self.common;
        let mut key = Vec::new();
        arena.spell(part, &mut self.sketch, &mut key);
        self.common.context.spend(key.len() as u64)?;
        Ok(memo.get(Key::new(&key)).and(arena.at_a_glance(part)))
    }

    /// Finds out enough about a part to answer `question`.
    fn ask(&mut self, piece: &Piece<Part>, question: Question) -> Result<Candidates> {
        let Common { arena, memo, .. } = self.common;
        let mut known = self.cache.get(&piece.likeness);
        if question.is_answered_by(known) {
            return Ok(known);
        }
        known = known.and(arena.at_a_glance(&piece.part));
        if !question.is_answered_by(known) {
            let key = self.keys.len();
            arena.spell(&piece.part, &mut self.sketch, &mut self.keys);
            self.common.context.spend((self.keys.len() - key) as u64)?;
            known = known.and(memo.get(Key::new(&self.keys[key..])));
            if !question.is_answered_by(known) {
                let earlier = self.positions;
                known = self.search(&piece.part, question, known)?;
                memo.add(Key::new(&self.keys[key..]), known, self.positions - earlier);
            }
            self.keys.truncate(key);
        }
        self.cache.put(&piece.likeness, known);
        Ok(known)
    }

    /// Narrows what is `known` of a part by its options, until that answers `question`.
    fn search(
        &mut self,
        part: &Part,
        question: Question,
        mut known: Candidates,
    ) -> Result<Candidates> {
        let sides = self.options.sides.len();
        let places = self.list(part)?;
        for place in places.clone() {
            if !self.options.choices[place].sides.is_empty() {
                self.value_sides(place, LARGEST_AT_ONCE)?;
            }
            if let Some(value) = self.options.choices[place].value() {
                known = known.without(value);
            }
        }
        if !question.is_answered_by(known) {
            let head_start = |known| {
                if known == Candidates::ANY {
                    0
                } else {
                    HEAD_START
                }
            };
            self.options.choices[places.clone()]
                .sort_unstable_by_key(|choice| choice.cost - head_start(choice.known));
        }
        while !question.is_answered_by(known) {
            let target = question.next_target(known);
            if self
                .find(places.clone(), target, question, &mut known)?
                .is_none()
            {
                known = known.up_to(target);
            }
        }
        self.options.truncate(places.start, sides);
        Ok(known)
    }

    /// Puts the options of a part on the stack, with what the cache knows of their largest parts.
    fn list(&mut self, part: &Part) -> Result<Range<usize>> {
        let Common {
            arena,
            context,
            bytes_per_thread,
            ..
        } = *self.common;
        self.positions += 1;
        if self.positions.is_multiple_of(POSITIONS_PER_REPORT) {
            (self.report)()?;
        }
        let first = self.options.choices.len();
        arena.options(part, &mut self.options)?;
        if self.options.bytes(arena.part_bytes()) + self.keys.len() > bytes_per_thread {
            return Err(out_of_memory(context));
        }

        let listed = &mut self.options.choices[first..];
        context.spend(listed.len() as u64)?;
        // In a loop of their own, the misses of the processor's cache overlap.
        for choice in listed {
            if let Some(largest) = &choice.largest {
                choice.known = self.cache.get(&largest.likeness);
            }
        }
        Ok(first..self.options.choices.len())
    }

    /// Seeks an option of value `target`, and rules the values that it meets out of `known`.
    ///
    /// Gives the place of the option at which it stops: one of that value, or one that answers
    /// `question`. None if no option has that value.
    fn find(
        &mut self,
        places: Range<usize>,
        target: u16,
        question: Question,
        known: &mut Candidates,
    ) -> Result<Option<usize>> {
        // An option that another thread is on is left till last, when the memo may have it.
        let mut postponed = Vec::new();
        let mut places = places;
        loop {
            let place = match places.next() {
                Some(place) if self.is_announced(place) => {
                    postponed.push(place);
                    continue;
                }
                Some(place) => place,
                None if postponed.is_empty() => return Ok(None),
                None => postponed.remove(0),
            };
            self.value_sides(place, u32::MAX)?;
            let wanted = target ^ self.options.choices[place].sum;
            self.ask_largest(place, Question::Is(wanted))?;
            if let Some(value) = self.options.choices[place].value() {
                *known = known.without(value);
                if value == target || question.is_answered_by(*known) {
                    return Ok(Some(place));
                }
            }
        }
    }

    /// Where a part is announced, and as what.
    #[inline]
    fn announcement(&self, piece: &Piece<Part>) -> Option<(&'a AtomicU64, u64)> {
        let announced = self.common.announced;
        if piece.size < SMALLEST_ANNOUNCED || announced.is_empty() {
            return None;
        }
        let hash = hash(&piece.likeness);
        Some((&announced[(hash >> 32) as usize % announced.len()], hash))
    }

    #[inline]
    fn is_announced(&self, place: usize) -> bool {
        let largest = self.options.choices[place].largest.as_ref();
        let announcement = largest.and_then(|piece| self.announcement(piece));
        announcement.is_some_and(|(slot, hash)| slot.load(Relaxed) == hash)
    }

    #[inline]
    fn ask_largest(&mut self, place: usize, question: Question) -> Result<()> {
        let choice = &self.options.choices[place];
        let Some(largest) = choice
            .largest
            .as_ref()
            .filter(|_| !question.is_answered_by(choice.known))
        else {
            return Ok(());
        };
        let largest = largest.clone();
        let announcement = self.announcement(&largest);
        if let Some((slot, hash)) = announcement {
            slot.store(hash, Relaxed);
        }
        let found = self.ask(&largest, question)?;
        if let Some((slot, _)) = announcement {
            slot.store(0, Relaxed);
        }
        let choice = &mut self.options.choices[place];
        choice.known = choice.known.and(found);
        Ok(())
    }

    /// Values the lesser parts of an option, up to the first that is unknown and past `largest`.
    #[inline]
    fn value_sides(&mut self, place: usize, largest: u32) -> Result<()> {
        while let Some(side) = self.next_side(place) {
            let known = match self.cache.get(&side.likeness) {
                known if known.value().is_some() => known,
                _ if side.size <= largest => self.ask(&side, Question::Value)?,
                _ => break,
            };
            self.add_side(place, known.least());
        }
        Ok(())
    }

    #[inline]
    fn next_side(&self, place: usize) -> Option<Piece<Part>> {
        let side = self.options.choices[place].sides.clone().next()?;
        Some(self.options.sides[side as usize].clone())
    }

    #[inline]
    fn add_side(&mut self, place: usize, value: u16) {
        let choice = &mut self.options.choices[place];
        choice.sum ^= value;
        choice.sides.start += 1;
    }
}
