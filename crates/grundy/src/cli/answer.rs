//! What a command has to say, both for people and for programs.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use grundy_core::{Context, Error, Result};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Done = 0,
    False = 1,
    Failed = 2,
    Undecided = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Text,
    Json,
}

/// It is written as it is made, and only in the form that is wanted, since it can be larger than the memory.
pub(super) trait Body {
    fn write(&self, form: Form, out: &mut dyn Write) -> io::Result<()>;
}

impl<T: Display + Serialize> Body for T {
    fn write(&self, form: Form, out: &mut dyn Write) -> io::Result<()> {
        match form {
            Form::Text => write!(out, "{self}"),
            Form::Json => Ok(serde_json::to_writer(out, self)?),
        }
    }
}

/// A body that is small enough to be made in both forms.
struct Short {
    text: String,
    json: serde_json::Value,
}

impl Body for Short {
    fn write(&self, form: Form, out: &mut dyn Write) -> io::Result<()> {
        match form {
            Form::Text => out.write_all(self.text.as_bytes()),
            Form::Json => write!(out, "{}", self.json),
        }
    }
}

/// Ends a long write when the run is stopped.
struct Polled<'a> {
    out: &'a mut dyn Write,
    context: &'a Context,
    is_blank: bool,
}

impl Write for Polled<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.context.poll().map_err(io::Error::other)?;
        self.is_blank &= bytes.is_empty();
        self.context.wait(|| self.out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub(super) struct Answer {
    /// None if the command has written its own output.
    body: Option<Box<dyn Body>>,
    pub status: Status,
    /// A part of the work that failed, though the rest is answered.
    pub failure: Option<String>,
}

impl Answer {
    pub(super) fn of(body: impl Body + 'static) -> Self {
        Self {
            body: Some(Box::new(body)),
            status: Status::Done,
            failure: None,
        }
    }

    pub(super) fn new(text: impl ToString, json: serde_json::Value) -> Self {
        Self::of(Short {
            text: text.to_string(),
            json,
        })
    }

    pub(super) fn written() -> Self {
        Self {
            body: None,
            status: Status::Done,
            failure: None,
        }
    }

    pub(super) fn with_status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    pub(super) fn with_failure(self, failure: Option<String>) -> Self {
        Self { failure, ..self }
    }

    /// Writes its lines, if it has any. `name` says what `out` is.
    pub(super) fn write(
        &self,
        form: Form,
        out: &mut dyn Write,
        name: &str,
        context: &Context,
    ) -> Result<()> {
        let Some(body) = &self.body else {
            return Ok(());
        };
        let mut out = BufWriter::with_capacity(
            1 << 16,
            Polled {
                out,
                context,
                is_blank: true,
            },
        );
        let written = body.write(form, &mut out).and_then(|()| {
            if !(out.get_ref().is_blank && out.buffer().is_empty()) {
                writeln!(out)?;
            }
            out.flush()
        });
        written.or_else(|cause| {
            context
                .poll()
                .and(Err(Error::io(format!("write {name}"), &cause)))
        })
    }
}
