//! A game whose rules are a Python function.

use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use grundy::{Error, Options, Position, Ruleset};
use pyo3::prelude::{
    Bound, FromPyObject, Py, PyAny, PyAnyMethods, PyDictMethods, PyErr, PyResult, Python,
};
use pyo3::types::{PyDict, PyTuple};

use crate::call::Raised;
use crate::watch::lock;

/// The fields of the Python class `Ruleset`, with no default left out.
#[derive(FromPyObject)]
pub struct Rules {
    options: Py<PyAny>,
    position: Py<PyAny>,
    name: String,
}

/// A position, and its number among all that have been met.
///
/// The solver compares only the numbers, so it needs no GIL while it holds a lock of its own.
#[derive(Clone)]
pub struct Numbered {
    number: usize,
    object: Arc<Py<PyAny>>,
}

impl PartialEq for Numbered {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Numbered {}

impl Hash for Numbered {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.number.hash(hasher);
    }
}

/// Python's `repr`.
impl Debug for Numbered {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Python::attach(|py| self.object.bind(py).fmt(out))
    }
}

/// Takes positions between Python and the library.
pub struct Positions {
    /// The number of each position that has been met.
    numbers: Py<PyDict>,
    /// The Python class `Sum`.
    sum: Py<PyAny>,
}

impl Positions {
    pub fn new(py: Python<'_>) -> PyResult<Self> {
        Ok(Self {
            numbers: PyDict::new(py).unbind(),
            sum: py.import("grundy._games")?.getattr("Sum")?.unbind(),
        })
    }

    /// The independent parts of a position or a `Sum`.
    pub fn parts(&self, object: &Bound<'_, PyAny>) -> PyResult<Vec<Numbered>> {
        if !object.is_instance(self.sum.bind(object.py()))? {
            return Ok(vec![self.numbered(object)?]);
        }
        let parts = object.getattr("parts")?.try_iter()?;
        parts.map(|part| self.numbered(&part?)).collect()
    }

    /// The Python object for a position that came from [`Self::parts`] and the game's moves.
    pub fn object(&self, py: Python<'_>, position: &Position) -> PyResult<Py<PyAny>> {
        let parts: &[Numbered] = match position {
            Position::Custom(custom) => custom.parts().unwrap_or_default(),
            _ => &[],
        };
        if let [only] = parts {
            return Ok(only.object.clone_ref(py));
        }
        let objects = parts.iter().map(|part| part.object.bind(py));
        self.sum.call1(py, PyTuple::new(py, objects)?)
    }

    fn numbered(&self, object: &Bound<'_, PyAny>) -> PyResult<Numbered> {
        let numbers = self.numbers.bind(object.py());
        let number = match numbers.get_item(object)? {
            Some(number) => number.extract()?,
            None => {
                let number = numbers.len();
                numbers.set_item(object, number)?;
                number
            }
        };
        let object = Arc::new(object.clone().unbind());
        Ok(Numbered { number, object })
    }
}

pub struct Function {
    pub rules: Rules,
    pub piles: Option<usize>,
    pub positions: Arc<Positions>,
    pub raised: Raised,
}

impl Function {
    /// Keeps an exception, to be raised again when its error has come back through the library.
    fn carry(&self, raised: PyErr) -> Error {
        let error = Error::input(&raised);
        *lock(&self.raised) = Some(raised);
        error
    }

    /// Adds each option of the sum of `parts` that changes the one at `place`.
    fn move_in_part(
        &self,
        py: Python<'_>,
        parts: &[Numbered],
        place: usize,
        options: &mut Options<Numbered>,
    ) -> grundy::Result<()> {
        let others = parts[..place].iter().chain(&parts[place + 1..]);
        let returned = self.rules.options.bind(py).call1((&*parts[place].object,));
        let returned = returned.and_then(|returned| returned.try_iter());
        // They are taken one at a time, so that an endless generator meets the limits.
        for option in returned.map_err(|raised| self.carry(raised))? {
            let left = option.and_then(|option| self.positions.parts(&option));
            let left = left.map_err(|raised| self.carry(raised))?;
            options.push_sum(others.clone().cloned().chain(left))?;
        }
        Ok(())
    }
}

impl Ruleset for Function {
    type Position = Numbered;

    fn options(&self, from: &Numbered, options: &mut Options<Numbered>) -> grundy::Result<()> {
        Python::attach(|py| {
            // A row of a table may stand for a `Sum`, which the user's function must not be given.
            let parts = self.positions.parts(from.object.bind(py));
            let parts = parts.map_err(|raised| self.carry(raised))?;
            (0..parts.len()).try_for_each(|place| self.move_in_part(py, &parts, place, options))
        })
    }

    fn position(&self, row: &[u64]) -> grundy::Result<Numbered> {
        let position = Python::attach(|py| {
            let object = self.rules.position.bind(py).call1(PyTuple::new(py, row)?)?;
            self.positions.numbered(&object)
        });
        position.map_err(|raised| self.carry(raised))
    }

    fn piles(&self) -> Option<usize> {
        self.piles
    }

    fn name(&self) -> String {
        self.rules.name.clone()
    }
}
