//! Following a search, whose work cannot be counted in advance.

use std::time::{Duration, Instant};

use super::overhead;
use super::rungs::{RUNG_SPACING, Rung, next_scale, time_at_full_scale};
use crate::{Context, ErrorKind, Result};

/// The first review comes after this share of the run's [sample](Context::sample_seconds).
const FIRST_REVIEW_SHARE: f64 = 1.0 / 3.0;
/// Each review comes this much later than the one before.
const REVIEW_SPACING: f64 = 4.0;
/// A rung may clear the search once it takes this share of the search's time so far.
/// The share is small, so that reviews cost little.
const CLEARING_SHARE: f64 = 1.0 / 32.0;
/// A rung may refuse the search only if it also takes this share of the run's sample.
const DECIDING_SHARE: f64 = 1.0 / 6.0;
/// A rung is cut off after this many times the seconds that let it refuse the search.
const PATIENCE: f64 = 5.0;
/// An estimate below this share of the time limit clears the search.
const SAFE_SHARE: f64 = 1.0 / 4.0;
/// The largest number in the first of the smaller positions.
const FIRST_SIZE: f64 = 2.0;

/// Solves the position that is being searched, scaled down by a factor from 0 to 1.
pub type ScaledSearch<'a> = &'a dyn Fn(f64, &Context) -> Result<()>;

/// Watches one search, and refuses it if it would pass the time limit.
///
/// Whenever the search has gone on for long, the lookout *reviews* it: it times ever
/// larger copies of the position, until their times show what the real one will take.
pub struct Lookout<'a> {
    context: &'a Context,
    /// The largest number in the position.
    size: u64,
    search: ScaledSearch<'a>,
    /// When the search began, in seconds on the run's clock.
    started: f64,
    /// When the next review is due, in seconds since `started`.
    next_review: f64,
}

impl<'a> Lookout<'a> {
    /// Begins to watch the search below a position whose largest number is `size`.
    pub fn new(context: &'a Context, size: u64, search: ScaledSearch<'a>) -> Self {
        let next_review = match context.sample_seconds() {
            Some(sample) => sample * FIRST_REVIEW_SHARE,
            None => f64::INFINITY,
        };
        Self {
            context,
            size,
            search,
            started: context.spent_seconds(),
            next_review,
        }
    }

    /// For a search that has no smaller form. Only the time limit itself ends it.
    pub fn blind(context: &'a Context) -> Self {
        Self::new(context, 0, &|_, _| Ok(()))
    }

    /// Reviews the search if that is due. This is cheap enough to call for each position.
    #[inline]
    pub fn check(&mut self) -> Result<()> {
        let seconds = self.context.spent_seconds() - self.started;
        if seconds < self.next_review {
            return Ok(());
        }
        self.next_review = seconds * REVIEW_SPACING;
        self.review(seconds)
    }

    /// Times ever larger positions, after `seconds` of the real search.
    ///
    /// A quick rung may clear the search, but only a slow one may refuse it.
    /// If the first slow one does neither, one more is timed.
    #[cold]
    fn review(&self, seconds: f64) -> Result<()> {
        let context = self.context;
        let sample = context.sample_seconds().unwrap_or_default();
        let safe_seconds = context.allowed_seconds().unwrap_or(f64::INFINITY) * SAFE_SHARE;
        let clearing_seconds = seconds * CLEARING_SHARE;
        let deciding_seconds = clearing_seconds.max(sample * DECIDING_SHARE);
        let patience = Duration::from_secs_f64(PATIENCE * deciding_seconds);

        let mut rungs = Vec::new();
        let mut scale = FIRST_SIZE / self.size as f64;
        while scale < 1.0
            && let Some(rung) = self.time_rung(scale, patience)?
        {
            rungs.push(rung);
            if let Some(estimate) = time_at_full_scale(&rungs) {
                let clears = rung.seconds >= clearing_seconds && estimate.likely < safe_seconds;
                if clears || rung.seconds >= deciding_seconds {
                    context.judge(estimate, "searching below this position")?;
                }
                if clears {
                    break;
                }
            }
            if rung.seconds >= RUNG_SPACING * deciding_seconds {
                break;
            }
            scale = next_scale(&rungs);
        }
        Ok(())
    }

    /// Times one smaller position, for at most `patience`.
    /// `None` if its search fails, since that tells nothing about the time.
    fn time_rung(&self, scale: f64, patience: Duration) -> Result<Option<Rung>> {
        let context = self
            .context
            .unwatched()
            .without_foresight()
            .within(patience);
        let earlier_overhead = overhead::so_far();
        let started = Instant::now();
        let ended = (self.search)(scale, &context);
        let whole = started.elapsed();
        self.context.poll()?;
        let time = match ended {
            Ok(()) => whole.saturating_sub(overhead::so_far() - earlier_overhead),
            Err(error) if error.kind() == ErrorKind::OutOfTime => whole,
            Err(_) => return Ok(None),
        };
        let seconds = time.as_secs_f64();
        Ok(Some(Rung { scale, seconds }))
    }
}
