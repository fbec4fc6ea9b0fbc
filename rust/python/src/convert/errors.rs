//! Rust's errors as the exceptions of `forehand.errors`.

use std::collections::TryReserveError;

use forehand_core::text::ParseError;
use forehand_core::{DealError, IllegalAction, OptionError};
use forehand_search::learn::states::Refusal;
use forehand_search::runtime::work::Halt;
use forehand_search::sample::SampleError;
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyTimeoutError, PyTypeError};
use pyo3::prelude::*;

use crate::convert::args;
use crate::runtime::shutdown;

mod classes {
    pyo3::import_exception!(forehand.errors, ForehandError);
    pyo3::import_exception!(forehand.errors, ParseError);
    pyo3::import_exception!(forehand.errors, RulesError);
    pyo3::import_exception!(forehand.errors, DealError);
    pyo3::import_exception!(forehand.errors, IllegalActionError);
}

/// An exception. It is a type of our own so that `?` can make one from any crate's error, and
/// boxed so that results stay small on the hot paths.
pub struct Error(Box<PyErr>);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// A count or other argument out of range, which is about neither rules nor cards.
    pub fn value(message: impl Into<String>) -> Error {
        classes::ForehandError::new_err(message.into()).into()
    }

    pub fn no_memory(count: usize, things: &str) -> Error {
        Error::value(format!(
            "there is not enough memory for {count} {things}: do the work in smaller parts"
        ))
    }

    /// An id that cannot be played in one of many rows, which are each called a `noun`.
    pub fn refused(noun: &str, Refusal { row, id, reason }: Refusal, actions: usize) -> Error {
        let reason =
            reason.map_or_else(|| args::no_such_id(id, actions), |reason| reason.to_string());
        Error::illegal(format!("{noun} {row}: {reason}"))
    }

    pub fn parse(message: impl Into<String>) -> Error {
        classes::ParseError::new_err(message.into()).into()
    }

    pub fn rules(message: impl Into<String>) -> Error {
        classes::RulesError::new_err(message.into()).into()
    }

    pub fn deal(message: impl Into<String>) -> Error {
        classes::DealError::new_err(message.into()).into()
    }

    pub fn illegal(message: impl Into<String>) -> Error {
        classes::IllegalActionError::new_err(message.into()).into()
    }

    /// "`what` must be `expected`, not (the type of `given`)".
    pub fn wrong_type(what: &str, expected: &str, given: &Bound<'_, PyAny>) -> Error {
        match given.get_type().name() {
            Ok(name) => PyTypeError::new_err(format!("{what} must be {expected}, not {name}")),
            Err(error) => error,
        }
        .into()
    }
}

/// Raises `MemoryError` unless `bytes` can be allocated. Call it before code that would panic or
/// abort for want of them.
pub fn check_room(bytes: usize) -> Result<()> {
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(bytes)?;
    std::hint::black_box(room);
    Ok(())
}

impl From<Error> for PyErr {
    fn from(error: Error) -> PyErr {
        shutdown::guard_thread();
        *error.0
    }
}

/// The command line words a missing keyword as a flag, so it is given the parts of that message.
fn deal_error(error: DealError) -> PyErr {
    let exception = classes::DealError::new_err(error.to_string());
    let DealError::Missing { place, keyword, reason } = error else { return exception };
    shutdown::guard_thread();
    let noted =
        Python::attach(|py| exception.value(py).setattr("missing", (place, keyword, reason)));
    noted.err().unwrap_or(exception)
}

macro_rules! convert {
    ($($source:ty => |$error:pat_param| $exception:expr;)*) => {$(
        impl From<$source> for Error {
            #[cold]
            fn from($error: $source) -> Error {
                Error(Box::new($exception.into()))
            }
        }
    )*};
}

convert! {
    PyErr => |error| error;
    pyo3::CastError<'_, '_> => |error| error;
    numpy::AsSliceError => |error| error;
    pyo3::CastIntoError<'_> => |error| error;
    pyo3::pycell::PyBorrowError => |error| error;
    pyo3::pycell::PyBorrowMutError => |error| error;
    ParseError => |error| classes::ParseError::new_err(error.to_string());
    DealError => |error| deal_error(error);
    Box<IllegalAction> => |error| Error::illegal(error.to_string());
    OptionError => |error| if matches!(error, OptionError::Refused { wrong_type: true, .. }) {
        PyTypeError::new_err(error.to_string())
    } else {
        Error::rules(error.to_string()).into()
    };
    Halt => |halt| match halt {
        Halt::TimedOut => PyTimeoutError::new_err("the timeout passed before the work was done"),
        Halt::Interrupted => PyKeyboardInterrupt::new_err(()),
        Halt::OutOfMemory => PyMemoryError::new_err(()),
    };
    SampleError => |error| match error {
        SampleError::Deal(error) => Error::from(error),
        SampleError::Halt(halt) => Error::from(halt),
    };
    TryReserveError => |_| PyMemoryError::new_err(());
}
