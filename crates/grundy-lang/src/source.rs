//! Source text, and errors that underline a part of it.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use grundy_core::{Error, ErrorKind, Message, Result};

/// A part of a source text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The offset of its first byte.
    pub start: usize,
    /// The offset just past its last byte.
    pub end: usize,
}

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// From its own start to the end of `last`.
    pub(crate) fn to(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }

    /// Its part of `text`.
    pub(crate) fn of(self, text: &str) -> &str {
        &text[self.start..self.end]
    }

    /// An input error at this place.
    pub(crate) fn fault(self, message: impl Into<Message>) -> Fault {
        self.blame(Error::input(message))
    }

    /// Puts an error at this place.
    pub(crate) fn blame(self, error: Error) -> Fault {
        Fault(Box::new(Placed { span: self, error }))
    }
}

/// An error and its place. It is boxed, so that results stay small in the evaluator.
#[derive(Debug)]
pub(crate) struct Fault(Box<Placed>);

#[derive(Debug)]
struct Placed {
    span: Span,
    error: Error,
}

/// A result whose error has a place. [`Source::explain`] makes an ordinary error of it.
pub(crate) type Faulty<T> = std::result::Result<T, Fault>;

/// Gives the error of a result its place.
pub(crate) trait Blame<T> {
    fn blame(self, span: Span) -> Faulty<T>;
}

impl<T> Blame<T> for Result<T> {
    #[inline]
    fn blame(self, span: Span) -> Faulty<T> {
        self.map_err(|error| span.blame(error))
    }
}

/// The text of a formula or a rule file.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub text: String,
    pub path: Option<String>,
}

impl Source {
    /// A text that comes from no file.
    pub(crate) fn unnamed(text: &str) -> Self {
        let text = text.to_owned();
        Self { text, path: None }
    }

    /// The error of `fault`, with an excerpt in which its place is underlined.
    pub(crate) fn explain(&self, fault: Fault) -> Error {
        let Placed { span, error } = *fault.0;
        if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::OutOfTime) {
            return error;
        }
        let snippet = Snippet::source(&self.text).path(self.path.as_deref());
        let marked = snippet.annotation(AnnotationKind::Primary.span(span.start..span.end));
        let picture = Renderer::plain().render(&[Level::ERROR.primary_title("").element(marked)]);
        // The renderer's title line is dropped, since the error's own message takes its place.
        let excerpt = picture.split_once('\n').map_or("", |(_, rest)| rest);
        error.with_excerpt(excerpt)
    }
}
