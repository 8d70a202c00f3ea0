//! The choice of vector instructions, which is made at run time.

use fearless_simd::Level;
use itertools::Itertools;

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(pub(crate) Level);

impl InstructionSet {
    /// The most capable set.
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// What `fearless_simd` calls it.
    pub fn level(self) -> Level {
        self.0
    }

    /// Every set that the kernels can use here, so that tests can run each.
    pub fn all() -> Vec<Self> {
        let best = Level::new();
        let levels = [
            Some(best),
            Some(Level::baseline()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_avx2().map(Level::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_sse4_2().map(Level::Sse4_2),
        ];
        let distinct = levels
            .into_iter()
            .flatten()
            .unique_by(std::mem::discriminant);
        distinct.map(Self).collect()
    }
}
