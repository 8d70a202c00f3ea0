//! Positions of a type that only the user's code knows.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use itertools::Itertools;

/// A position of a game in code: one of that game's own positions, or a sum of them.
#[derive(Clone)]
pub struct CustomPosition(
    // The parts are never changed, so a panic cannot leave them half done.
    Arc<AssertUnwindSafe<Box<dyn Parts>>>,
);

impl CustomPosition {
    /// The sum of `parts`.
    pub(crate) fn new<P: Eq + Hash + Debug + Send + Sync + 'static>(parts: Vec<P>) -> Self {
        Self(Arc::new(AssertUnwindSafe(Box::new(parts))))
    }

    /// Its independent parts, most often one. None if they are not of type `P`.
    pub fn parts<P: 'static>(&self) -> Option<&[P]> {
        let parts: &dyn Any = self.erased();
        parts.downcast_ref::<Vec<P>>().map(Vec::as_slice)
    }

    fn erased(&self) -> &dyn Parts {
        &*self.0.0
    }
}

/// What `Eq`, `Hash` and `Debug` do, in a form that a trait object can have.
trait Parts: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn feed(&self, hasher: &mut dyn Hasher);
    fn show(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result;
}

impl<P: Eq + Hash + Debug + Send + Sync + 'static> Parts for Vec<P> {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }

    fn show(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return out.write_str("[]");
        }
        write!(out, "{:?}", self.iter().format(" + "))
    }
}

impl PartialEq for CustomPosition {
    fn eq(&self, other: &Self) -> bool {
        self.erased().equals(other.erased())
    }
}

impl Eq for CustomPosition {}

impl Hash for CustomPosition {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.erased().feed(hasher);
    }
}

impl Display for CustomPosition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.erased().show(out)
    }
}

impl Debug for CustomPosition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.erased().show(out)
    }
}
