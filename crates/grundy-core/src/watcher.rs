//! Showing a run to its user.

/// Receives the progress and the warnings of a run, to show them as it likes.
///
/// Its methods may be called from any thread, and work waits until they return.
pub trait Watcher: Send + Sync {
    /// A stage of the run begins.
    ///
    /// `unit` is a plural noun for what the stage counts, such as `"heaps"`.
    /// `total` is how many there will be, if that is known.
    fn stage(&self, unit: &'static str, total: Option<u64>) -> Box<dyn Progress>;

    /// There is something that the user should know, though the run goes on.
    fn warn(&self, message: &str);

    /// There is something that a person who is waiting may like to know, such as why the run is
    /// slow. By default this is ignored.
    fn hint(&self, _message: &str) {}
}

/// The progress of one stage of a run. It is dropped when the stage ends.
///
/// A stage can end short of its total, as when a period is proved early.
pub trait Progress: Send + Sync {
    /// `done` units are done, counted from the start of the stage.
    fn reach(&self, done: u64);

    /// The stage turns out to have another total. By default this is ignored.
    fn expect(&self, _total: u64) {}
}

/// A watcher that shows nothing.
pub struct Unwatched;

impl Watcher for Unwatched {
    fn stage(&self, _unit: &'static str, _total: Option<u64>) -> Box<dyn Progress> {
        Box::new(Unwatched)
    }

    fn warn(&self, _message: &str) {}
}

impl Progress for Unwatched {
    fn reach(&self, _done: u64) {}
}
