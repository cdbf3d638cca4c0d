//! Place queries: where to stand or aim. Generators make candidates, place inputs measure them, and the gates and
//! curves that score them are the brain's YAML.

mod generators;
mod measures;
mod query;
mod runner;
mod site;
mod table;

pub use self::measures::clearance;
pub use self::{
    generators::{Anchor, Generator, MOST_PLACES, Radius},
    query::{Query, Siting, SitingId, Terms},
    runner::{Answer, Asking, Candidates, Kept, Place, answer, judge_all, survey},
    site::Surroundings,
    table::PlaceInput,
};
