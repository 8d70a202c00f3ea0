//! What the user can choose about a proof.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use grundy_core::{Result, Setting, reject};
use grundy_games::{Bounds, ColumnRange};

use super::method::ProofMethod;

const DEFAULT_BITS: u32 = 16;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);
/// Two to the power of any of these is a pile that a position can hold.
const ALLOWED_BITS: RangeInclusive<u32> = 1..=62;
/// A much longer time would overflow a clock, or z3's own limit. This is over 30 years.
pub(crate) const LONGEST_TIMEOUT: Duration = Duration::from_secs(1_000_000_000);

/// Which positions a claim is about, and how its proof is sought.
///
/// ```
/// # use grundy_patterns::prove::ProveOptions;
/// use std::time::Duration;
///
/// let options = ProveOptions::new()
///     .piles(4)
///     .timeout(Duration::from_secs(600))
///     .emit("four-piles.smt2");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ProveOptions {
    pub(super) piles: Option<u64>,
    pub(super) min: Option<u64>,
    /// The claim must say itself that it is about no position outside these.
    pub(super) ranges: Vec<ColumnRange>,
    pub(super) bits: u32,
    pub(super) z3: PathBuf,
    pub(super) timeout: Duration,
    pub(super) emit: Option<PathBuf>,
    pub(super) method: Option<ProofMethod>,
}

impl Default for ProveOptions {
    fn default() -> Self {
        Self {
            piles: None,
            min: None,
            ranges: Vec::new(),
            bits: DEFAULT_BITS,
            z3: PathBuf::from("z3"),
            timeout: DEFAULT_TIMEOUT,
            emit: None,
            method: None,
        }
    }
}

impl ProveOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the number of piles, for a game that is played on any number of them.
    pub fn piles(mut self, piles: u64) -> Self {
        self.piles = Some(piles);
        self
    }

    /// Makes the claim only for piles from this size up. By default it is made for all.
    pub fn min(mut self, min: u64) -> Self {
        self.min = Some(min);
        self
    }

    /// Sets how far a [bounded](super::Proof::Bounded) proof reaches: to piles and state below
    /// `2^bits`. The default is 16. A proof with fewer than 1 or more than 62 is refused.
    pub fn bits(mut self, bits: u32) -> Self {
        self.bits = bits;
        self
    }

    /// Names the z3 program. By default it is `z3`, looked for on the `PATH`.
    pub fn z3(mut self, program: impl Into<PathBuf>) -> Self {
        self.z3 = program.into();
        self
    }

    /// Sets the time that z3 has for each obligation. The default is two minutes.
    /// The search for automata has a third of it.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout.min(LONGEST_TIMEOUT);
        self
    }

    /// Writes the obligations to this file, for a referee. If its name ends in `.mona`, they are
    /// for MONA. Otherwise they are SMT-LIB, for z3.
    pub fn emit(mut self, file: impl Into<PathBuf>) -> Self {
        self.emit = Some(file.into());
        self
    }

    /// Uses only this method, after the search among small positions. By default all take turns.
    pub fn prover(mut self, method: ProofMethod) -> Self {
        self.method = Some(method);
        self
    }

    /// The same, for the piles of a table, and with no file to write.
    ///
    /// They then suit only a claim that is true, by its own words, outside `ranges`.
    pub(crate) fn for_space(&self, bounds: &Bounds, ranges: Vec<ColumnRange>) -> Self {
        Self {
            ranges,
            piles: bounds.piles,
            min: bounds.min,
            emit: None,
            ..self.clone()
        }
    }

    /// The smallest pile that the claim is about.
    pub(super) fn smallest_pile(&self) -> u64 {
        self.min.unwrap_or(0)
    }

    /// Fails if they make no sense for any game.
    pub(super) fn admit(&self) -> Result<()> {
        if !ALLOWED_BITS.contains(&self.bits) {
            let (fewest, most) = ALLOWED_BITS.into_inner();
            let bits = self.bits;
            reject!([
                Setting::Bits,
                " must be from {fewest} to {most}, not {bits}"
            ]);
        }
        Ok(())
    }
}
