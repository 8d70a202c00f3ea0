//! Source text, and errors that underline a part of it.

use std::fmt::Display;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use grundy_core::{Error, ErrorKind};

/// Byte offsets into a source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub(crate) fn to(self, last: Self) -> Self {
        Self {
            start: self.start,
            end: last.end,
        }
    }

    pub(crate) fn fault(self, message: impl Display) -> Fault {
        self.blame(Error::input(message))
    }

    pub(crate) fn blame(self, error: Error) -> Fault {
        Fault(Box::new((self, error)))
    }
}

/// An error and its place. Boxed, so that results stay small in the evaluator.
#[derive(Debug)]
pub(crate) struct Fault(Box<(Span, Error)>);

pub(crate) type Faulty<T> = Result<T, Fault>;

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub text: String,
    pub path: Option<String>,
}

impl Source {
    pub(crate) fn slice(&self, span: Span) -> &str {
        &self.text[span.start..span.end]
    }

    pub(crate) fn explain(&self, fault: Fault) -> Error {
        let (span, error) = *fault.0;
        if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::OutOfTime) {
            return error;
        }
        let snippet = Snippet::source(&self.text).path(self.path.as_deref());
        let marked = snippet.annotation(AnnotationKind::Primary.span(span.start..span.end));
        let picture = Renderer::plain().render(&[Level::ERROR.primary_title("").element(marked)]);
        // The caller words the first line, to which it may add a row or a file.
        let picture = picture.split_once('\n').map_or("", |(_, rest)| rest);
        error.with_excerpt(picture)
    }
}

/// The name most like `word`, if any is close enough to be a slip.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let distances = names.into_iter().map(|name| {
        (
            strsim::damerau_levenshtein(&word, &name.to_lowercase()),
            name,
        )
    });
    let close = distances.filter(|(distance, _)| *distance <= word.len().div_ceil(3));
    close
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}
