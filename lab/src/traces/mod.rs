//! What the command line does with one battle's trace: chooses its detail, tells its story and reruns it.

mod account;
mod options;
mod verify;

pub use self::{
    account::Account,
    options::TraceOptions,
    verify::{Verified, verify},
};
