//! Errors as exceptions, in Python's words.

use grundy::bindings::neutral;
use grundy::{Error, ErrorKind, Mention, Setting};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::{PyErr, import_exception};

import_exception!(grundy._errors, InputError);
import_exception!(grundy._errors, LimitError);
import_exception!(grundy._errors, FileError);

pub fn raise(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = error.worded(as_keyword);
    match error.kind() {
        ErrorKind::Limit | ErrorKind::Memory | ErrorKind::OutOfTime => LimitError::new_err(message),
        ErrorKind::Io | ErrorKind::ClosedPipe => FileError::new_err(message),
        ErrorKind::Interrupted => PyKeyboardInterrupt::new_err(()),
        _ => InputError::new_err(message),
    }
}

/// A setting as a keyword argument, and anything else as a call.
pub fn as_keyword(mention: &Mention) -> String {
    use Setting::{Claim, Exceptions, Force, GrundyValue, Misere, Outcomes};
    match mention {
        Mention::Setting(switch @ (Exceptions | Force | GrundyValue | Misere | Outcomes)) => {
            format!("{}=True", switch.name())
        }
        Mention::Setting(Claim) => "`claims`".to_owned(),
        Mention::Setting(setting) => format!("`{}`", setting.name()),
        Mention::Value(setting, value) if value.parse::<i128>().is_ok() => {
            format!("{}={value}", setting.name())
        }
        Mention::Value(setting, value) => format!("{}={value:?}", setting.name()),
        Mention::RuleFile(game) => format!("grundy.games({game:?})"),
        Mention::Catalogue => "grundy.games()".to_owned(),
        Mention::PeriodSearch => "grundy.period".to_owned(),
        other => neutral(other),
    }
}
