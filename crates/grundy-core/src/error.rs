//! The one error type.

use std::fmt::{self, Display};
use std::io;

use crate::message;
use crate::message::{Mention, Message, neutral};

/// The result of anything that can fail.
pub type Result<T, Failure = Error> = std::result::Result<T, Failure>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A game, position, formula, option or file that makes no sense.
    Input,
    /// Work past a limit on rows, time or disk.
    Limit,
    /// Work past the memory limit.
    Memory,
    /// The time allowed to one part of the work has run out. Whoever set that time catches this.
    #[doc(hidden)]
    OutOfTime,
    /// A failed read or write.
    Io,
    /// The reader of the output went away.
    ClosedPipe,
    /// The caller asked to stop.
    Interrupted,
}

/// What refused work was estimated to need.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Need {
    /// Seconds on this machine.
    Seconds(f64),
    /// Bytes of memory.
    Memory(f64),
    /// Rows to go through.
    Rows(f64),
}

/// A failure, with a message that names the cause and the way out.
#[derive(Clone, Debug)]
pub struct Error(Box<Failure>);

#[derive(Clone, Debug)]
struct Failure {
    kind: ErrorKind,
    message: Message,
    /// Lines of the user's text with the fault marked, shown below the message.
    excerpt: Option<String>,
    need: Option<Need>,
}

impl Error {
    /// An error of any kind.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self(Box::new(Failure {
            kind,
            message: message.into(),
            excerpt: None,
            need: None,
        }))
    }

    /// Input that makes no sense.
    pub fn input(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// Work past a limit other than that on memory.
    pub fn limit(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// `action` completes "cannot …", as in "write out.csv".
    pub fn io(action: impl Display, cause: &io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::new(ErrorKind::ClosedPipe, cause),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                let message = message![
                    "cannot {action}: the disk is full ({cause}); ",
                    "free some space or write elsewhere"
                ];
                Self::new(ErrorKind::Io, message)
            }
            _ => Self::new(ErrorKind::Io, format!("cannot {action}: {cause}")),
        }
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause and the way out, without any excerpt.
    pub fn message(&self) -> &Message {
        &self.0.message
    }

    /// The estimate for which the work was refused, if there is one.
    pub fn need(&self) -> Option<Need> {
        self.0.need
    }

    /// Records the estimate for which the work is refused.
    pub fn needing(mut self, need: Need) -> Self {
        self.0.need = Some(need);
        self
    }

    /// Adds lines that show where in the user's text the fault lies, below any that it has.
    pub fn with_excerpt(mut self, excerpt: &str) -> Self {
        self.0.excerpt = Some(match self.0.excerpt.take() {
            Some(inner) => format!("{inner}\n{excerpt}"),
            None => excerpt.to_owned(),
        });
        self
    }

    /// The same error, with more said around its message.
    pub fn reworded(mut self, reword: impl FnOnce(Message) -> Message) -> Self {
        self.0.message = reword(std::mem::take(&mut self.0.message));
        self
    }

    /// Says where the failure happened: in a file, on a row, or in a setting.
    pub fn at(self, place: impl Into<Message>) -> Self {
        match self.kind() {
            ErrorKind::Interrupted | ErrorKind::ClosedPipe => self,
            _ => self.reworded(|cause| message![place, ": ", cause]),
        }
    }

    /// The whole text, with each mention as `wording` spells it.
    pub fn worded(&self, wording: impl Fn(&Mention) -> String) -> String {
        let message = self.0.message.worded(wording);
        match &self.0.excerpt {
            Some(excerpt) => format!("{message}\n{excerpt}"),
            None => message,
        }
    }
}

/// For tests and debugging. Text for a user comes from [`Error::worded`].
impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.worded(neutral))
    }
}

impl std::error::Error for Error {}

/// Returns an input error. It takes the pieces of a [`message!`](crate::message!)
/// in square brackets, or else the arguments of `format!`.
#[macro_export]
macro_rules! reject {
    ([$($pieces:tt)*]) => {
        return Err($crate::Error::input($crate::message![$($pieces)*]))
    };
    ($($arguments:tt)*) => {
        return Err($crate::Error::input(format!($($arguments)*)))
    };
}
