//! Showing a run to its user.

/// One stage of a run. It ends when dropped.
pub trait Progress: Send + Sync {
    fn reach(&self, done: u64);

    /// The stage turns out to have another size.
    fn expect(&self, _total: u64) {}
}

/// Whoever shows a run to its user.
pub trait Watcher: Send + Sync {
    /// A stage of `total` `unit`s begins.
    fn stage(&self, unit: &'static str, total: Option<u64>) -> Box<dyn Progress>;
    /// Something that the user should know, though the run goes on.
    fn warn(&self, message: &str);
}

/// Shows nothing.
pub struct Unwatched;

impl Progress for Unwatched {
    fn reach(&self, _done: u64) {}
}

impl Watcher for Unwatched {
    fn stage(&self, _unit: &'static str, _total: Option<u64>) -> Box<dyn Progress> {
        Box::new(Unwatched)
    }

    fn warn(&self, _message: &str) {}
}
