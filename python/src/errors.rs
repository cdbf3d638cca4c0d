//! Skirmish's errors as Python exceptions.

use pyo3::{create_exception, exceptions::PyValueError, prelude::*};
use skirmish_lab::questions::Mistake;

create_exception!(
    skirmish,
    Error,
    PyValueError,
    "Skirmish cannot do what it was asked. The message says why."
);
create_exception!(skirmish, WorldError, Error, "A world does not load. The message gives the file and line.");

pub fn raise(mistake: impl Into<Mistake>) -> PyErr {
    let mistake = mistake.into();
    let message = mistake.to_string().trim_end().to_owned();
    if mistake.is::<skirmish_worlds::Error>() {
        WorldError::new_err(message)
    } else {
        Error::new_err(message)
    }
}
