//! What a command has to say, both for people and for programs.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

use grundy_core::Context;
use serde::Serialize;

use crate::{Error, Result};

const BUFFER: usize = 1 << 16;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    False = 1,
    Failed = 2,
    Undecided = 3,
    /// The shell's status for a command that Ctrl-C has ended.
    Interrupted = 130,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Text,
    Json,
}

/// It is written as it is made, and only in one form, since it can be larger than the memory.
trait Body {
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

/// Data that has no text of its own, with one that the command gives it.
#[derive(Serialize)]
#[serde(transparent)]
struct WithText<T> {
    #[serde(skip)]
    text: String,
    data: T,
}

impl<T> Display for WithText<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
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

pub struct Answer {
    /// None if the command has written its own output.
    body: Option<Box<dyn Body>>,
    pub status: Status,
    /// A part of the work that failed, though the rest is answered.
    pub failure: Option<String>,
}

impl Answer {
    /// The answer of a command that has written its own output.
    pub fn written() -> Self {
        Self {
            body: None,
            status: Status::Done,
            failure: None,
        }
    }

    pub fn of(result: impl Display + Serialize + 'static) -> Self {
        Self {
            body: Some(Box::new(result)),
            ..Self::written()
        }
    }

    pub fn with_text(text: impl Into<String>, data: impl Serialize + 'static) -> Self {
        let text = text.into();
        Self::of(WithText { text, data })
    }

    pub fn with_status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    pub fn with_failure(self, failure: Option<String>) -> Self {
        Self { failure, ..self }
    }

    /// Writes its lines, if it has any. `name` says what `out` is.
    pub fn write(
        &self,
        form: Form,
        out: &mut dyn Write,
        name: &str,
        context: &Context,
    ) -> Result<()> {
        let Some(body) = &self.body else {
            return Ok(());
        };
        let out = Polled {
            out,
            context,
            is_blank: true,
        };
        if let Err(cause) = write_lines(&**body, form, out) {
            // The write fails too when the run is stopped, and then that is the cause.
            context.poll()?;
            return Err(grundy_core::Error::io(format!("write {name}"), &cause).into());
        }
        Ok(())
    }
}

fn write_lines(body: &dyn Body, form: Form, out: Polled) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER, out);
    body.write(form, &mut out)?;
    let is_blank = out.get_ref().is_blank && out.buffer().is_empty();
    if !is_blank {
        writeln!(out)?;
    }
    out.flush()
}

pub fn stdout_failed(cause: io::Error) -> Error {
    grundy_core::Error::io("write the output", &cause).into()
}
