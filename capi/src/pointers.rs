//! Reading and writing through the caller's pointers.
//!
//! Each function is safe if its pointer is null, or points to as much as it is said to for the length of the call.

use std::ffi::{CStr, c_char};

use crate::status::{Failure, SkirmishStatus};

fn null(what: &str) -> Failure {
    Failure(SkirmishStatus::Null, format!("`{what}` is null"))
}

pub unsafe fn text<'a>(what: &str, pointer: *const c_char) -> Result<&'a str, Failure> {
    if pointer.is_null() {
        return Err(null(what));
    }
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|_| Failure(SkirmishStatus::BadValue, format!("`{what}` is not UTF-8")))
}

pub unsafe fn items<'a, T>(what: &str, pointer: *const T, count: usize) -> Result<&'a [T], Failure> {
    match count {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(null(what)),
        _ if count > isize::MAX as usize / size_of::<T>() => {
            Err(Failure(SkirmishStatus::BadValue, format!("`{what}` cannot have {count} items")))
        }
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer, count) }),
    }
}

/// A place for a result. It is checked before the work, so that a call that fails has changed nothing.
pub unsafe fn output<T>(what: &str, pointer: *mut T) -> Result<impl FnOnce(T), Failure> {
    if pointer.is_null() { Err(null(what)) } else { Ok(move |value| unsafe { pointer.write(value) }) }
}

/// Gives the `count` of some items, and the items too if they fit.
pub unsafe fn fill<T: Copy>(
    items: &[T],
    buffer: *mut T,
    capacity: usize,
    count: *mut usize,
) -> Result<(), Failure> {
    (unsafe { output("count", count) })?(items.len());
    if items.len() > capacity {
        return Err(Failure(
            SkirmishStatus::TooSmall,
            format!("there are {} items, and room for {capacity}", items.len()),
        ));
    } else if !items.is_empty() && buffer.is_null() {
        return Err(null("buffer"));
    }
    items.iter().enumerate().for_each(|(index, &item)| unsafe { buffer.add(index).write(item) });
    Ok(())
}
