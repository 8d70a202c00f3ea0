//! How far a timing can be trusted.

/// Shorter times say more about starting up than about the work.
pub(super) const SHORTEST_SECONDS: f64 = 0.0005;

/// A measure may be too high by this factor, through a busy machine or a full cache.
pub(super) const NOISE: f64 = 1.15;

/// Asserts that the likely time is near `seconds`, and that the least time is at
/// least `least_share` of that and hardly more.
#[cfg(test)]
pub(super) fn assert_close(estimate: crate::Estimate, seconds: f64, least_share: f64) {
    let likely = estimate.likely / seconds;
    let least = estimate.least / seconds;
    assert!((0.7..1.3).contains(&likely), "{estimate:?} for {seconds}");
    assert!(
        (least_share..1.05).contains(&least),
        "{estimate:?} for {seconds}"
    );
}
