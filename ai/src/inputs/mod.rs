//! What a brain can ask. Each input is declared once, in [`table`]; what is costly is kept by the [`Appraisal`].

mod appraisal;
mod declare;
mod formulas;
mod origins;
mod table;

pub use self::{
    appraisal::{Answers, Appraisal, Memos, Sitings},
    formulas::is_cornered_now,
    origins::{Origin, origins},
    table::Input,
};
