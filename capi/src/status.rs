//! Errors as codes with a message, and the edge that no panic crosses.

use std::{
    cell::RefCell,
    ffi::{CString, c_char},
    panic::{AssertUnwindSafe, catch_unwind},
};

use skirmish_battle::HostError;

/// What came of a call.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SkirmishStatus {
    Ok = 0,
    /// A pointer or a handle is null.
    Null = 1,
    /// A handle has been freed, or is of the wrong kind; or a unit has been removed, or was never added.
    Stale = 2,
    /// A number is NaN, infinite or out of its range, or text is not UTF-8.
    BadValue = 3,
    /// The world has no such team, creature, attack or door.
    NoSuchName = 4,
    /// The world cannot be loaded. The message gives the file and line.
    BadWorld = 5,
    /// The bytes are not a saved battle that can be restored.
    BadSave = 6,
    /// The trace cannot be written.
    Trace = 7,
    /// The buffer is too small.
    TooSmall = 8,
    /// A fault in Skirmish. The battle that it happened in can only be freed.
    Internal = 9,
}

pub struct Failure(pub SkirmishStatus, pub String);

impl From<HostError> for Failure {
    fn from(error: HostError) -> Self {
        let status = match error {
            HostError::World(_) => SkirmishStatus::BadWorld,
            HostError::NoSuchUnit(_) => SkirmishStatus::Stale,
            HostError::NoSuchName(_) => SkirmishStatus::NoSuchName,
            HostError::BadNumber(_) => SkirmishStatus::BadValue,
            HostError::BadSave(_) => SkirmishStatus::BadSave,
            HostError::Trace(_) => SkirmishStatus::Trace,
            _ => unreachable!("{error:?} has no status"),
        };
        Self(status, error.to_string())
    }
}

impl From<skirmish_worlds::Error> for Failure {
    fn from(error: skirmish_worlds::Error) -> Self {
        HostError::from(error).into()
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
pub fn edge(body: impl FnOnce() -> Result<(), Failure>) -> SkirmishStatus {
    let Failure(status, message) = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return SkirmishStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            Failure(SkirmishStatus::Internal, format!("a fault in Skirmish: {}", cause.unwrap_or("unknown")))
        }
    };
    // A thread that is ending has nowhere to keep it.
    _ = LAST_ERROR
        .try_with(|last| last.replace(CString::new(message.replace('\0', " ")).unwrap_or_default()));
    status
}

/// Why the last call that failed on this thread did. The text lasts until the next fails.
#[unsafe(no_mangle)]
pub extern "C" fn skirmish_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_its_message() {
        let cause = "an index is out of range";
        assert!(matches!(edge(|| panic!("{cause}")), SkirmishStatus::Internal));
        // SAFETY: the text lasts until the next failure.
        assert!(unsafe { CStr::from_ptr(skirmish_last_error()) }.to_str().unwrap().ends_with(cause));
    }
}
